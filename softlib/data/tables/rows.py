"""From the text of a table to rows of cells."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from softlib.data.tables.cells import MISSING, is_number, is_word
from softlib.language import _

COMMENTS = ("#", "%", "//")
SAMPLE = 24  # lines from the top of a long file, and as many from all over it, decide its layout
SHORT = 4000  # characters; a shorter file is its own sample
BLOCK = 2**16  # characters that are worked on at a time


class Row(NamedTuple):
    line: int
    cells: list[str]
    is_comment: bool = False

    def quoted(self) -> str:
        return repr(" ".join(self.cells).strip()[:60])


class Dialect(NamedTuple):
    """How a table is written. A space as `separator` stands for any run of spaces and tabs."""

    separator: str
    comments: tuple[str, ...] = COMMENTS

    def split(self, lines: Iterable[str], first: int = 1) -> Iterator[Row]:
        """The rows that hold anything. `first` is the number of the first line."""
        if self.separator == " ":
            lines = (line.replace("\t", " ").strip() for line in lines)
        ended = (line + "\n" for line in lines)
        reader = csv.reader(ended, delimiter=self.separator, skipinitialspace=True)
        line = first
        try:
            for cells in reader:
                if cells and any(cells := [cell.strip() for cell in cells]):
                    if reader.line_num + first > line + 1 and any(map(_spans_rows, cells)):
                        raise csv.Error
                    is_marked = cells[0].startswith(self.comments)
                    yield Row(line, cells, is_marked and not MISSING.fullmatch(cells[0]))
                line = reader.line_num + first
        except csv.Error:  # also raised for too long a cell
            raise ValueError(
                _("line {line} opens a quotation mark that is not closed", line=line)
            ) from None


def _spans_rows(cell: str) -> bool:
    return cell.count("\n") > 1 or bool(re.search(r"\n.*\d[,;\t ]", cell))


def blocks_of(text: str, size: int = BLOCK) -> Iterator[str]:
    """The text in pieces of whole lines, so that a long file is never split all at once."""
    start = 0
    while start < len(text):
        end = _line_end(text, start + size)
        if text.find('"', start, end) >= 0 and text.count('"', start, end) % 2:
            end = _line_end(text, end + 1)  # a quoted cell may go on in the next line
        yield text[start:end]
        start = end + 1


def lines_of(text: str) -> Iterator[str]:
    return chain.from_iterable(block.split("\n") for block in blocks_of(text, SHORT))


def _line_end(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end


def sample_lines(text: str) -> list[str]:
    """The first lines, the last, and others at even steps. No quoted cell runs out of its line."""
    if len(text) <= SHORT:
        lines = text.split("\n")
    else:
        starts = {0}
        for _unused in range(SAMPLE):
            starts.add(_line_end(text, max(starts)) + 1)
        starts |= {text.rfind("\n", 0, len(text) * k // SAMPLE) + 1 for k in range(1, SAMPLE + 1)}
        lines = [text[start : _line_end(text, start)] for start in sorted(starts)]
    return [line.replace('"', "") if line.count('"') % 2 else line for line in lines]


def find_dialect(sample: Sequence[str], decimal: str | None, doubts: list[str]) -> Dialect:
    """The likeliest separator. A guess is added to `doubts`."""
    found = Dialect(_find_separator(sample))
    if found.separator == "," and _is_one_column(list(found.split(sample)), decimal, doubts):
        return Dialect(";")
    return found


def _find_separator(sample: Sequence[str]) -> str:
    """The one that splits most rows into complete numbers, with no two left in one cell."""

    def fits(cells: list[str], separator: str) -> bool:
        joined = (
            all(map(is_number, pieces)) and (separator == "," or not is_number(cell))
            for cell in cells
            if len(pieces := re.split(r"[\s;|]+", cell)) > 1
        )
        may_be_joined = re.search(r"[\s;|]", "".join(cells))
        return len(cells) > 1 and any(map(is_number, cells)) and not (may_be_joined and any(joined))

    text = "".join(sample)
    scores = {
        separator: sum(fits(row.cells, separator) for row in Dialect(separator).split(sample))
        for separator in "\t;|, "
        if separator in text.replace("\t", "\t ")
    }
    # Commas and spaces also occur inside cells, so an earlier separator wins if it does well.
    good = (separator for separator, score in scores.items() if score > 0.6 * max(scores.values()))
    return next(good, "\t")


def _is_one_column(rows: Sequence[Row], decimal: str | None, doubts: list[str]) -> bool:
    """Whether rows such as 1,5 hold one number with a decimal comma, rather than two."""
    if len(rows[-1].cells) > 2 or any("." in cell for cell in rows[-1].cells):
        return False
    named = [row for row in rows if any(map(is_word, row.cells))]
    data = [",".join(row.cells) for row in rows if not any(map(is_word, row.cells))]
    if not all(re.fullmatch(r"[-+−]?\d+(,\d+([eE][-+]?\d+)?)?%?", each) for each in data):
        return False
    if any(len(row.cells) > 1 for row in named) or decimal:
        return decimal == "," and all(len(row.cells) == 1 for row in named)
    if any(re.search(r",0\d", each) for each in data):
        return True
    one = bool(named) or not all("," in each for each in data)
    taken, other = (_("one number"), ".") if one else (_("two numbers"), ",")
    example = max(data, key=len, default="")
    doubts.append(
        _(
            "rows such as {example!r} were read as {taken}; if not, pass decimal={other!r}",
            example=example,
            taken=taken,
            other=other,
        )
    )
    return one
