"""The reader's table again, with each row's prediction, as a file for a spreadsheet."""

import csv
import io
import re

import numpy as np

from softlib.data.tables.cells import is_number
from softlib.data.tables.rows import lines_of
from softlib.workbench.designer.document import to_system
from softlib.workbench.designer.links import read_fragment
from softlib.workbench.fit.plan import choose_examples, split_rows
from softlib.workbench.fit.table import Json, load
from softlib.workbench.fit.training import predict

# A spreadsheet runs a cell that starts so, and in another locale it may split cells elsewhere.
_FORMULA = re.compile(r'(^|[,;\t\n])(?=[\s"]*[=+\-@])')


def as_csv(
    source: Json, choices: Json, fragment: str, words: dict[str, str], local_decimal: str = "."
) -> str:
    """`words` are the page's, for the new columns' headings and for the parts of the split.

    A row that lacks only its target is predicted too. The numbers keep the file's decimal mark.
    A workbook has none, so its numbers get the `local_decimal`, which the reader's Excel expects.
    """
    table = load(source)
    contents = table.contents
    decimal = local_decimal if contents.sheet else contents.body.decimal
    marks = str.maketrans(".,", ".," if decimal == contents.body.decimal else ",.")
    examples = choose_examples(table, choices)
    has_inputs = ~np.isnan(examples.x).any(axis=1)
    predicted = np.full(len(table.lines), np.nan)
    predicted[has_inputs] = predict(to_system(read_fragment(fragment)), examples.x[has_inputs])
    part = np.full(len(table.lines), words["unused"], dtype=object)
    for name, rows in split_rows(examples, choices)._asdict().items():
        part[rows] = words[name]

    columns = sorted(contents.numbers + contents.words)
    cells = {row.line: row.cells for row in contents.dialect.split(lines_of(contents.text))}
    ragged = set(contents.body.ragged)
    text = io.StringIO()
    writer = csv.writer(text, delimiter="," if decimal == "." else ";")
    names = [words["line"], *(table.names[k] for k in columns), words["predicted"], words["part"]]
    writer.writerow(map(_as_text, names))
    for line, value, role in zip(table.lines.tolist(), predicted.tolist(), part, strict=True):
        own = ["" if line in ragged else cells[line][k] for k in columns]
        own = [cell.translate(marks) if is_number(cell) else _as_text(cell) for cell in own]
        shown = "" if np.isnan(value) else repr(value).replace(".", decimal)
        writer.writerow([line, *own, shown, role])
    return "\ufeff" + text.getvalue()  # without the mark, Excel misreads accents


def _as_text(cell: str) -> str:
    return cell if is_number(cell) else _FORMULA.sub(r"\1'", cell)
