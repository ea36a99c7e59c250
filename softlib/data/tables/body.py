"""Reading the rows of data. NumPy parses the plain lines, and Python only those that it refuses."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import compress, count, islice
from operator import length_hint
from typing import Any, NamedTuple

import numpy as np

from softlib._core.checks import Array, Indices, Mask
from softlib.data.tables.cells import MISSING, SPELLINGS, as_numbers, is_number
from softlib.data.tables.decimals import DecimalMark
from softlib.data.tables.layout import Layout, trimmed
from softlib.data.tables.rows import Dialect, Row, blocks_of, lines_of

_SWAP = bytes.maketrans(b",.", b".,")


class Body(NamedTuple):
    """The rows of data, in the order of the file."""

    values: Array  # NaN for a faulty cell; in the column of labels, a place in `labels`
    lines: Sequence[range | Indices]  # the rows' line numbers, block by block
    ragged: list[int]  # the lines that have too few or too many cells, and are not in `values`
    has_text: set[int]  # columns in which something other than a number was seen
    labels: list[str]
    decimal: str


class BodyReader:
    """Reads the `numbers` columns and the `label` column of a table whose layout is known."""

    def __init__(
        self, dialect: Dialect, layout: Layout, numbers: list[int], label: int | None
    ) -> None:
        self.dialect, self.numbers, self.label = dialect, numbers, label
        self.width = len(layout.numeric)
        self.first_line = layout.head[0].line
        self.head = [row for row in layout.head if len(row.cells) == self.width]
        self.percentages = {k for k in numbers if _are_percentages([r.cells[k] for r in self.head])}

    def read(self, text: str, mark: DecimalMark) -> Body:
        """Start again if a number far down the file shows that it has the other decimal mark."""
        mark.study(self.head[:3], self.numbers)
        body = self._read(text, mark)
        if mark.is_in_doubt:
            rows = islice(lines_of(text), self.first_line - 1, None)
            mark.study(self._full(self.dialect.split(rows, self.first_line), []), self.numbers)
        return body if body.decimal == mark.certain() else self._read(text, mark)

    def _read(self, text: str, mark: DecimalMark) -> Body:
        self.decimal = mark.likeliest
        self.codes: dict[str, int] = defaultdict(count().__next__)
        self.load = self._loader()
        # Room for every line that could be a row, since joining the blocks would double the memory.
        values = np.empty((min(text.count("\n"), len(text) // self.width) + 1, self.width))
        filled, lines = 0, []
        ragged: list[int] = []
        has_text = {k for row in self.head for k in compress(count(), row.cells)}
        line = self.first_line
        for block in blocks_of(text.split("\n", line - 1)[-1]):
            plain, odd, total = self._plain_rows(block)
            numbers: Any = range(line, line + total)
            if odd:
                rows = list(self._full(self._odd_rows(block, odd, line), ragged))
                mark.study(rows, self.numbers)
                has_text.update(k for row in rows for k in compress(count(), row.cells))
                found = np.array([row.line for row in rows], dtype=np.intp)
                numbers = np.append(np.delete(np.arange(total), odd) + line, found)
                plain = np.vstack([plain, self._values(rows)])[numbers.argsort()]
                numbers.sort()
            values[filled : filled + len(plain)] = plain
            filled += len(plain)
            lines.append(numbers)
            line += total
            if mark.likeliest != self.decimal:
                break
        labels = [self._with_points(label).strip() for label in self.codes]
        return Body(values[:filled], lines, ragged, has_text, labels, self.decimal)

    def _with_points(self, text: str) -> str:
        """NumPy reads only decimal points. Swapping the marks can be undone, for the labels."""
        return text if self.decimal == "." else text.encode().translate(_SWAP).decode()

    def _loader(self) -> Callable[[Any], Any]:
        # Every column is converted, because with `usecols` NumPy would not notice a surplus cell.
        converters: dict[int, Any] = dict.fromkeys(range(self.width), len)
        gaps = {k: [row.cells[k] for row in self.head] for k in self.numbers}
        gaps = {k: list(filter(MISSING.fullmatch, cells)) for k, cells in gaps.items()}
        # The fullest column is read strictly, so that a blank row is never taken for data.
        fullest = min(gaps, key=lambda k: len(gaps[k]), default=None)
        for k in self.numbers:
            del converters[k]
            allowed = set() if k == fullest else set(map(self._with_points, gaps[k]))
            if k in self.percentages:
                converters[k] = partial(_percentage_or_gap, allowed)
            elif allowed:
                converters[k] = partial(_number_or_gap, allowed)
        if self.label is not None:
            converters[self.label] = self.codes.__getitem__
        separator = self._with_points(self.dialect.separator)
        return partial(
            np.loadtxt,
            dtype=[("row", float, (self.width,))],
            delimiter=None if separator == " " else separator,
            converters=converters,
            comments=None,
            quotechar='"',
            ndmin=1,
        )

    def _plain_rows(self, block: str) -> tuple[Array, list[int], int]:
        """The values of the plain lines, the places of the others, and the number of lines."""
        lines = self._with_points(block).split("\n")
        # NumPy would keep the quotation marks of a cell that starts with a space.
        traps = [*self.dialect.comments, *[' "'] * (self.dialect.separator != " ")]
        traps = [trap for trap in traps if trap[-1] in block and trap in block]
        if not traps and block.strip():
            try:
                values = self.load(lines)["row"]
                if len(values) == len(lines):
                    return values, [], len(lines)
            except ValueError:
                pass
        is_plain = list(map(bool, map(str.strip, lines)))
        if traps or '"' in block:
            for k, line in enumerate(lines):
                is_comment = line.lstrip(' \t"').startswith(self.dialect.comments)
                if is_comment or line.count('"') % 2 or (' "' in traps and ' "' in line):
                    is_plain[k] = False
        plain = list(compress(count(), is_plain))
        refused = self._refused(list(compress(lines, is_plain)))
        kept: Mask = np.array(is_plain)
        kept[[plain[k] for k in refused]] = False
        values = np.empty((0, self.width))
        if kept.any():
            values = self.load(compress(lines, kept.tolist()))["row"]
        return values, np.flatnonzero(~kept).tolist(), len(lines)

    def _refused(self, lines: list[str]) -> Sequence[int]:
        """The places of the lines that NumPy refuses, or of all if Python would be quicker."""
        refused: list[int] = []
        rest = iter(lines)
        while length_hint(rest):
            try:
                self.load(rest)
            except ValueError:
                refused.append(len(lines) - length_hint(rest) - 1)
                if len(refused) > 10 + refused[-1] / 4:
                    return range(len(lines))
        return refused

    def _odd_rows(self, block: str, odd: list[int], first_line: int) -> Iterator[Row]:
        lines = block.split("\n")
        for run in np.split(odd, np.flatnonzero(np.diff(odd) > 1) + 1):
            yield from self.dialect.split(lines[run[0] : run[-1] + 1], first_line + int(run[0]))

    def _full(self, rows: Iterator[Row], ragged: list[int]) -> Iterator[Row]:
        """The rows that have a cell for each column. The others' lines are added to `ragged`."""
        for row in rows:
            if row.is_comment:
                continue
            if len(trimmed(row.cells, self.width)) == self.width:
                yield row
            else:
                ragged.append(row.line)

    def _values(self, rows: list[Row]) -> Array:
        values = np.zeros((len(rows), self.width))
        cells = [row.cells[k] for row in rows for k in self.numbers]
        if cells:
            values[:, self.numbers] = as_numbers(cells, self.decimal).reshape(len(rows), -1)
        if self.percentages or "%" in "".join(cells):
            for k in self.numbers:  # among percentages, 30 may mean 30 or 0.3, so it is a fault
                is_stray = [row.cells[k].endswith("%") != (k in self.percentages) for row in rows]
                values[is_stray, k] = math.nan
        if self.label is not None:
            labels = (self._with_points(row.cells[self.label]) for row in rows)
            values[:, self.label] = [self.codes[label] for label in labels]
        return values


def _number_or_gap(gaps: set[str], cell: str) -> float:
    """For a column with many gaps, whose every line NumPy would otherwise refuse."""
    cell = cell.strip()
    if cell in gaps:
        return math.nan
    if not SPELLINGS["."].fullmatch(cell):
        raise ValueError(cell)
    return float(cell)


def _percentage_or_gap(gaps: set[str], cell: str) -> float:
    cell = cell.strip()
    if cell in gaps:
        return math.nan
    if not cell.endswith("%") or not SPELLINGS["."].fullmatch(cell):
        raise ValueError(cell)
    return float(cell[:-1].rstrip() + "e-2")


def _are_percentages(cells: list[str]) -> bool:
    if "%" not in "".join(cells):  # the usual case, which must be quick in a wide table
        return False
    signs = [cell.endswith("%") for cell in cells if is_number(cell)]
    return sum(signs) > len(signs) / 2
