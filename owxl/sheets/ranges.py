"""Finds the cells that a workbook's live call reads, so that `owxl check` reads the very same ones.

Each input sheet has a named range, which the spreadsheet stretches and shrinks as the user edits. What can go
wrong with it is told twice in the same words: here for a saved file, and by formulas on the Calc sheet.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from itertools import islice
from typing import Any

from owxl.core.errors import Problem
from owxl.core.values import serial_number
from owxl.records.rows import Grid, letters
from owxl.records.rules_sheet import RULES_SHEET
from owxl.sheets.references import Reference

ROWS_WATCHED = 5_000  # How far under a table a stray row is noticed.
GONE = "This sheet's cells were deleted. Undo that, or give a copy its name and use owxl's Upgrade."
RENAMED = "The sheet that owxl reads has lost this name. Give it back, or use owxl's Upgrade for a copy."
CIRCULAR = "A grey column stands among the cream ones, and would be worked out from itself. Move it back."
BELOW = "What is typed below the prepared rows is not counted. Move it up, or use owxl's Upgrade for more."


def identifier(words: str) -> str:
    return re.sub(r"\W", "_", words)


def cells_name(sheet: str) -> str:
    """The defined name of a sheet's input range."""
    return RULES_SHEET if sheet == RULES_SHEET else f"{identifier(sheet)}_cells"


def live_grid(name: str, sheet: Grid, area: Reference) -> Grid:
    """An area's cells as a spreadsheet hands them over."""
    rows = [list(map(handed_over, row)) for row in _cells(sheet, area.rows, area.columns)]
    return Grid(name, rows, area.start.row, area.start.column - 1, format=sheet.format)


def grey_among_cream(grid: Grid, grey_headings: Collection[str]) -> list[Problem]:
    header = grid.rows[0] if grid.rows else ()
    return [grid.problem(CIRCULAR, 0, across) for across, cell in enumerate(header) if cell in grey_headings]


def _cells(sheet: Grid, rows: range, columns: range) -> list[Sequence[Any]]:
    within = sheet.rows[rows.start - sheet.top : rows.stop - sheet.top]
    return [row[columns.start - 1 : columns.stop - 1] for row in within]


def handed_over(cell: Any) -> Any:
    return serial_number(cell) if isinstance(cell, date) else cell


def typed_below(name: str, sheet: Grid, area: Reference) -> list[Problem]:
    """The first cell under an area that holds something."""
    return [Problem(BELOW, name, row, letters(column - 1)) for row, column in islice(_below(sheet, area), 1)]


def with_rows_below(sheet: Grid, area: Reference) -> Reference:
    """An area, made long enough for all that is typed under it."""
    last = max((row for row, _ in _below(sheet, area)), default=area.end.row)
    return area._replace(end=area.end._replace(row=last))


def _below(sheet: Grid, area: Reference) -> Iterator[tuple[int, int]]:
    below = range(area.rows.stop, area.rows.stop + ROWS_WATCHED)
    for row, cells in zip(below, _cells(sheet, below, area.columns), strict=False):
        yield from (
            (row, column) for column, cell in zip(area.columns, cells, strict=False) if str(cell).strip()
        )
