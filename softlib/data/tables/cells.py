"""What a cell holds: a number in either spelling, a reading that is no number, or a word."""

import re
from collections.abc import Sequence

import numpy as np

from softlib._core.checks import Array

SPACES = " \u00a0\u202f'’"  # what may stand between thousands, besides the other decimal mark
# What people, spreadsheets and meters write where there is no value.
MISSING = re.compile(
    r"|[?.–—]|--?|n/?a|nan|null|none|[-+]?(inf|[o0]\.?l|ovld|over(load|flow|range)?|err)"
    r"|#(n/a|[\w/]+[!?]|##+)",
    re.IGNORECASE,
)
# Fewer words mean a missing label, because "none" or "-" can name a class.
NO_LABEL = re.compile(r"|\?|NA|N/A|n/a|nan|NaN|NULL|null|#(N/A|[\w/]+[!?])")
_UNIT = (
    r"[pnuµμmcdhkKMG]?(?:[VAWFHSsmgNJKClLTΩΩ]|V(?:pp|rms|[AD]C|A)|[AW]h|Hz|Pa|Nm|bar|[Oo]hmi?)"
    r"|dB\w{0,2}|[°º][CF]?|%|rad|deg|rpm|ppm|lx|min|h|sec"
)
# What a row of units holds: [anything], a dash, a symbol such as m/s², or a name.
UNIT = re.compile(
    rf"[(\[].*[)\]]|-?|(?:{_UNIT}|rot|1)[²³]?(?:[/·⋅.*^].+)?"
    r"|(?i:(?:mill?i|micro|kilo)?(?:volt|amp|amper|ohm|watt|second|secund|degree|grad|count)[sei]?"
    r"|hertz|celsius|kelvin|percent|volţi|volți|deg ?c|a\.u\.)"
)
# Such as 0.5V, 10 kΩ, 4k7 and <0.1.
QUANTITY = re.compile(rf"[<>~±]?[-+−]?[.,]?\d[\d.,]* ?(?:{_UNIT}|[pnuµμmkKMGR]\d*)?")


def _spelling(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{thousands}{SPACES}]\d{{3}})+"
    digits = rf"(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(rf"[-+−]?(?:{digits})(?:[eE][-+−]?\d+|[{SPACES}]?%)?", re.ASCII)


SPELLINGS = {".": _spelling(".", ","), ",": _spelling(",", ".")}
_TO_PYTHON = {
    ".": str.maketrans("−", "-", "," + SPACES),
    ",": str.maketrans("−,", "-.", "." + SPACES),
}


def is_number(cell: str) -> bool:
    return bool(SPELLINGS["."].fullmatch(cell) or SPELLINGS[","].fullmatch(cell))


def is_word(cell: str) -> bool:
    return not is_number(cell) and not MISSING.fullmatch(cell)


def as_numbers(cells: Sequence[str], decimal: str) -> Array:
    """The cells' values, with NaN for each that is no number with that decimal mark.

    20% is 0.2, as a workbook stores it.
    """
    is_spelt_right = SPELLINGS[decimal].fullmatch
    # One long translation is far quicker than many short ones.
    text = "\n".join(cell if is_spelt_right(cell) else "nan" for cell in cells)
    return np.fromstring(text.translate(_TO_PYTHON[decimal]).replace("%", "e-2"), sep="\n")
