"""Reading a table of numbers from a text file or a workbook, as people write them."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from softlib._core.checks import Array, check_choice
from softlib.data.tables.cells import SPELLINGS
from softlib.data.tables.contents import Contents, first_few, read_contents
from softlib.data.tables.workbook import UNCALCULATED
from softlib.language import _


class TableWarning(UserWarning):
    """A file could be read in two ways, and the likelier was taken."""


@dataclass(frozen=True, repr=False, eq=False)
class DataTable:
    """What :func:`read_table` returns. ``table["name"]`` is one column.

    Attributes:
        names: The columns' names; x1, x2, … where the file gives none.
        values: A (rows, columns) array of finite numbers.
        left_out: In words, each part of the file that is not in the table.
        labels: Each row's label, as text or as a number, if a column was named in ``labels=``.
    """

    names: tuple[str, ...]
    values: Array
    left_out: tuple[str, ...]
    labels: NDArray[Any] | None = None

    def __getitem__(self, name: str) -> Array:
        return check_choice("column", name, dict(zip(self.names, self.values.T, strict=True)))

    def __repr__(self) -> str:
        labelled = "" if self.labels is None else _(", with labels")
        title = _(
            "<DataTable: {count} row(s) of {names}{labelled}>",
            count=len(self.values),
            names=", ".join(self.names),
            labelled=labelled,
        )
        return _("\nLeft out: ").join([title, *self.left_out])


def read_table(
    path: str | PathLike[str],
    *,
    columns: Sequence[str | int] | None = None,
    labels: str | int | None = None,
    sheet: str | int | None = None,
    drop_text: bool = False,
    drop_incomplete: bool = False,
    header: bool | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> DataTable:
    """Read an ``.xlsx`` workbook, or numbers separated by commas, semicolons, tabs or spaces.

    A header is optional. Titles, units, blank rows and comments are passed over. A column of text,
    or a cell that is missing or is no number, raises a ValueError that says where it is and how
    to leave it out. In a column of percentages, 20% is read as 0.2.

    Args:
        path: A workbook or a text file, of at most 20 MB.
        columns: Those to read, in the order wanted, by name or by position from 0.
        labels: The column that gives each row's class. It goes into ``labels``, not ``values``.
        sheet: A workbook's sheet, by name or position. By default, the first with a table.
        drop_text: Leave out the columns of text.
        drop_incomplete: Leave out the rows in which a number or the label is missing or faulty.
        header: Whether the first row holds the names, for a file in which they look like numbers.
        decimal: ``"."`` or ``","``, for a file whose numbers do not show which it has.
        encoding: Such as ``"cp1250"``, in place of the guess for a file that is not UTF-8.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "lab.csv").write_text("U;I\\n0,6;1,5\\n0,7;12\\n")
    ...     table = read_table(pathlib.Path(folder, "lab.csv"))
    >>> table.names, table.values.tolist()
    (('U', 'I'), [[0.6, 1.5], [0.7, 12.0]])
    """
    if decimal is not None:
        check_choice("decimal mark", decimal, SPELLINGS)
    if not isinstance(header, bool | None):
        raise ValueError(f"header must be True, False or None, not {header!r}")
    path = Path(path)
    try:
        contents = read_contents(
            path,
            columns=columns,
            labels=labels,
            sheet=sheet,
            header=header,
            decimal=decimal,
            encoding=encoding,
        )
        table, doubts = _select(contents, columns is None, drop_text, drop_incomplete)
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None
    if sheet is None and contents.sheet and len(contents.sheet.sheets) > 1:
        sheets = first_few(map(repr, contents.sheet.sheets))
        doubts.append(f"read {contents.sheet.name!r} of the sheets {sheets}; sheet= picks another")
    for doubt in doubts:
        warnings.warn(doubt, TableWarning, stacklevel=2)
    return table


def _select(
    contents: Contents, all_columns: bool, drop_text: bool, drop_incomplete: bool
) -> tuple[DataTable, list[str]]:
    """The sound part of the table, and the guesses that were made. Nothing else goes unasked."""
    chosen, names = contents.numbers, contents.names
    left_out, doubts, faults = contents.left_out(), contents.doubts.copy(), []
    if contents.sheet:
        doubts += [f"left out {notes}" for notes in contents.sheet.left_out]
    if all_columns and _has_row_labels(contents):
        chosen = chosen[1:]
        left_out.append("the first column, which only numbers the rows")
        doubts.append(f"left out {left_out[-1]}; to keep it, list it in columns=")
    if contents.words:
        first = contents.cells(contents.line(0))
        listed = first_few(f"{names[k]!r} ({first[k][:30]!r}, …)" for k in contents.words)
        left_out.append(f"{len(contents.words)} column(s) of text or blanks: {listed}")
        if not drop_text:
            faults.append(f"{left_out[-1]}; drop_text=True leaves them out")
            if contents.label is None:
                name = names[contents.words[-1]]
                faults[-1] += f", and labels={name!r} takes one as the rows' classes"
    complete = contents.complete(chosen)
    if gaps := contents.faults(chosen, complete):
        count = len(contents.body.ragged) + (~complete).sum()
        listed = first_few(f"line {line} has {gap}" for line, gap in gaps.items())
        left_out.append(f"{count} incomplete row(s): {listed}")
        if not drop_incomplete:
            faults.append(f"{left_out[-1]}; drop_incomplete=True leaves them out")
            if not contents.layout.header and contents.layout.head[0].line in gaps:
                faults.append("if the first holds the names, pass header=True")
    if not faults and not (chosen and complete.any()):
        faults.append(f"nothing is left after leaving out {'; '.join(left_out) or 'every column'}")
    if faults:
        if contents.sheet and UNCALCULATED in contents.text:
            faults.append("some formulas have no results yet; open the workbook and save it again")
        raise ValueError("\n".join(faults))
    values = contents.body.values
    if not complete.all():
        values = values[complete]
    if chosen != list(range(len(names))):
        values = values.take(chosen, axis=1)
    labels = None if contents.label is None else contents.labels(complete)
    return DataTable(tuple(names[k] for k in chosen), values, tuple(left_out), labels), doubts


def _has_row_labels(contents: Contents) -> bool:
    """Whether the first column only counts the rows.

    R and pandas write a count under no name, or as the only quoted number. A lab sheet heads it
    "Nr. crt." or "No.", and there it stays if it is the only input.
    """
    header = contents.layout.header
    if len(contents.names) < 2 or not contents.first_column_counts():
        return False
    if header is None:
        return bool(re.search(r'^"1"[\t ,;]+[-\d]', contents.text[:100_000], re.MULTILINE))
    name = re.sub(r"\W", "", header[0]).lower()
    return not header[0] or (len(header) > 2 and name in {"nrcrt", "nr", "no"})
