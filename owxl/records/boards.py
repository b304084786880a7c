"""A board is a sheet to work on, and no part of the record: a few short tables, one under another.

Its grey columns stand first, and its cream ones are one input range. Each section is found in that range by
its own row of headings. What is wrong on a board is told there, and leaves the workbook's totals whole.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from owxl.core.errors import Problem
from owxl.core.names import fold
from owxl.core.values import is_blank
from owxl.records.columns import Field
from owxl.records.rows import Grid, Source, Typed

FAULT, CHOSEN = "Problem: ", "✓ "  # Start what a board says of a row that is to turn red, or green.


@dataclass(frozen=True)
class Section:
    name: str  # Stands for it in a workbook's contents, as a sheet's name does.
    fields: tuple[Field, ...]
    rows: int = 1  # Prepared in a new workbook.
    headings: tuple[str, ...] = ()  # Above its grey columns, if those are not the usual ones.

    @cached_property
    def _names(self) -> dict[str, str]:
        return {fold(field.column.title): field.name for field in self.fields}

    def columns_in(self, row: Sequence[Any]) -> dict[str, int]:
        """Each field's column, if this row has most of the section's headings."""
        words = ((fold(cell), at) for at, cell in enumerate(row) if cell and isinstance(cell, str))
        found = {self._names[word]: at for word, at in reversed(list(words)) if word in self._names}
        return found if 2 * len(found) > len(self.fields) else {}


@dataclass(frozen=True)
class Board:
    name: str
    help: str
    sections: tuple[Section, ...]
    part: str  # Of the report. It has `line`, which heads the sheet, and `rows`, whose items have `row`.
    widths: tuple[int, ...]  # Of the first cream columns. The rest are as wide as the last of these.
    listed: int = 0  # Rows below the sections, for the part's list `listed`.

    def grid(self, contents: Mapping[str, Sequence[Mapping[str, Any]]], top: int = 1, left: int = 0) -> Grid:
        """Its input range, holding these records of each section. The first row is that of its line."""
        rows: list[list[Any]] = [[]]
        for section in self.sections:
            records = contents.get(section.name, ())
            rows.append([field.column.title for field in section.fields])
            padded = *records, *[{}] * (section.rows - len(records))
            rows += [[record.get(field.name) for field in section.fields] for record in padded]
        width = max(map(len, rows))
        return Grid(self.name, [[*row, *[None] * (width - len(row))] for row in rows], top, left)

    def typed(self, grid: Grid, problems: list[Problem]) -> dict[str, list[Typed]]:
        """Every row of each section, the empty ones too. If a heading is gone, no section has any."""
        heads, start = [], 0
        for section in self.sections:
            below = ((at, section.columns_in(grid.rows[at])) for at in range(start, len(grid.rows)))
            start, columns = next((each for each in below if each[1]), (start, {}))
            if lost := [field.column.title for field in section.fields if field.name not in columns]:
                cure = "Undo what changed or moved it, or type it again."
                problems.append(grid.problem(f'The heading "{lost[0]}" is gone. {cure}', start))
                return {section.name: [] for section in self.sections}
            heads.append((start, columns))
        # A copy of the values alone has no range to tell the last section from the list below it.
        last = start + 1 + self.sections[-1].rows if self.listed else len(grid.rows)
        ends = [*(at for at, _ in heads[1:]), min(last, len(grid.rows))]
        return {
            section.name: list(_rows(grid, range(at + 1, end), columns))
            for section, (at, columns), end in zip(self.sections, heads, ends, strict=True)
        }


def _rows(grid: Grid, rows: range, columns: Mapping[str, int]) -> Iterator[Typed]:
    places = {name: (0, grid.left + column) for name, column in columns.items()}
    for down in rows:
        row = grid.rows[down]
        cells = ((name, row[at]) for name, at in columns.items() if at < len(row)) if any(row) else ()
        typed = {name: cell for name, cell in cells if cell and not is_blank(cell)}
        yield Source(grid.sheet, grid.top + down, places), typed


class LookUp(NamedTuple):
    """A cream cell that the Units sheet fills in. Columns count from 0."""

    row: int
    column: int
    naming: int  # The column that names the unit.
    title: str  # Of the figure on the Units sheet.
    rows: range  # Of its section.
    is_blank: bool


def look_ups(board: Board, grid: Grid) -> Iterator[LookUp]:
    for section, typed in zip(board.sections, board.typed(grid, []).values(), strict=True):
        for (source, cells), field in product(typed, section.fields):
            if field.column.catalog:
                naming, title = field.column.catalog
                columns = source.cells[field.name][1], source.cells[naming][1]
                rows = range(typed[0][0].row, typed[-1][0].row + 1)
                yield LookUp(source.row, *columns, title, rows, field.name not in cells)
