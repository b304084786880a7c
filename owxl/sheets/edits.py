"""Changes as lists of edits. A host makes them in an open workbook; `xlsx.patch` puts `Values` in a copy.

`cells` is a range in A1 form, without its sheet. A host that has no means for a `Style`, a `Width` or a
`Dropdown` may pass it over.
"""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import product
from typing import Any, NamedTuple

from owxl.core.errors import RuleError
from owxl.core.names import printable
from owxl.core.quote import shown
from owxl.core.values import serial_number
from owxl.records.boards import LookUp, look_ups
from owxl.records.imported import Summary
from owxl.records.layout import FormSheet, Table
from owxl.records.rows import Typed, header
from owxl.sheets.book import Book, named_range
from owxl.sheets.contents import UNIT_FACTS, UNIT_NAMES, Contents, board_look_up
from owxl.sheets.look import Look
from owxl.sheets.references import area, parsed, sheet_prefix


class Values(NamedTuple):
    """Fills a block of cells, whose formats stay. Text stays text, though it reads as a formula or a date."""

    sheet: str
    row: int  # Of its first cell, both counted from 1.
    column: int
    rows: Sequence[Sequence[Any]]  # Of one length.

    @property
    def cells(self) -> str:
        return area(
            self.row, self.column - 1, self.row + len(self.rows) - 1, self.column + len(self.rows[0]) - 2
        )

    @property
    def plain(self) -> list[list[float | str]]:
        """The rows as a spreadsheet holds them. Empty text clears a cell."""
        return [list(map(_plain, row)) for row in self.rows]

    def each(self) -> Iterator[tuple[tuple[int, int], float | str]]:
        for row, values in enumerate(self.plain, self.row):
            yield from (((row, column), value) for column, value in enumerate(values, self.column))


class Formula(NamedTuple):
    """Gives each cell the same formula of owxl's own, whose references are all absolute."""

    sheet: str
    cells: str
    text: str  # As a file spells it, without the equals sign.

    @property
    def row(self) -> int:
        return next(self.each())[0][0]

    def each(self) -> Iterator[tuple[tuple[int, int], str]]:
        cells = parsed(self.cells)
        assert cells
        return ((place, self.text) for place in product(cells.rows, cells.columns))


class NewSheet(NamedTuple):
    """Adds a sheet after the last."""

    sheet: str


class Name(NamedTuple):
    """Defines a name for the whole workbook, or moves it."""

    sheet: str
    cells: str
    name: str

    @property
    def reference(self) -> str:
        return sheet_prefix(self.sheet) + self.cells


class Style(NamedTuple):
    sheet: str
    cells: str
    look: Look


class Width(NamedTuple):
    """Sets the width of these cells' columns."""

    sheet: str
    cells: str
    characters: int


class Dropdown(NamedTuple):
    """Offers a list in place of any other, and lets in whatever is typed."""

    sheet: str
    cells: str
    source: str  # As Excel's own dialog takes it: "=UnitNames" or "yes,no".


Edit = Values | Formula | NewSheet | Name | Style | Width | Dropdown


def _plain(value: object) -> float | str:
    value = serial_number(value) if isinstance(value, date) else shown(value)
    if isinstance(value, int | float):
        return float(value)
    return "" if value is None else printable(str(value))


class Change(NamedTuple):
    edits: Sequence[Values | Formula]
    summary: Summary


class NoRoomError(RuleError):
    """A sheet lacks the rows or the columns for a change, until the workbook is upgraded."""

    def __init__(self, sheet: str, rows: int) -> None:
        super().__init__(f"{sheet} has no room for this. Use owxl's Upgrade first.")
        self.rows = rows


def appended(book: Book[Any], additions: Contents) -> list[Values]:
    """The edits that add records to the ends of a workbook's tables."""
    typed, edits = book.typed(), []
    for table in book.kind.inputs:
        if not isinstance(table, Table) or not (records := additions.get(table.name)):
            continue
        no_room = NoRoomError(table.name, max(map(len, additions.values())))
        if not (grid := book.grids.get(table.name)):
            raise no_room
        index, columns = header(grid, table.model)
        last = typed[table.name][-1][0].row if typed[table.name] else grid.top + index
        # The range's own last row lies below the prepared ones.
        if (prepared := book.areas.get(table.name)) and last + len(records) >= prepared.end.row:
            raise no_room
        for row, record in enumerate(records, last + 1):
            cells = {name: value for name, value in record.items() if value not in (None, "")}
            if not cells.keys() <= columns.keys():
                raise no_room
            edits += [
                Values(grid.sheet, row, grid.left + columns[name] + 1, [[cells[name]]]) for name in cells
            ]
    return edits


def entered_on_boards(book: Book[Any], entries: Sequence[Typed]) -> Iterator[Values | Formula]:
    """The edits that type these cells. One that is cleared gets its look-up back, if it had one."""
    has_prices = book.workbook and named_range(book.workbook, UNIT_FACTS)
    looked_up = {
        (board.name, cell.row, cell.column): cell
        for board in (book.boards if has_prices else ())
        for cell in look_ups(board, book.board_grid(board))
    }
    for source, typed in entries:
        sheet = book.grids[source.sheet].sheet
        for name, value in typed.items():
            column = source.cells[name][1]
            cell = looked_up.get((source.sheet, source.row, column))
            yield (
                _look_up(sheet, cell)
                if cell and value == ""
                else Values(sheet, source.row, column + 1, [[value]])
            )


def look_ups_for_boards(book: Book[Any]) -> Iterator[Edit]:
    """A look-up for each cell of a board that is blank, and the names to choose from."""
    for board in book.boards:
        sheet, cells = book.grids[board.name].sheet, list(look_ups(board, book.board_grid(board)))
        yield from (_look_up(sheet, cell) for cell in cells if cell.is_blank)
        for column, rows in dict.fromkeys((cell.naming, cell.rows) for cell in cells):
            yield Dropdown(sheet, area(rows[0], column, rows[-1], column), f"={UNIT_NAMES}")


def _look_up(sheet: str, cell: LookUp) -> Formula:
    return Formula(sheet, area(cell.row, cell.column, cell.row, cell.column), board_look_up(cell))


def filled_in(book: Book[Any], contents: Contents) -> list[Values]:
    """The edits that fill the blanks of a workbook's forms."""
    typed, edits = book.typed(), []
    for form in (
        each.name for each in book.kind.inputs if isinstance(each, FormSheet) and each.name in typed
    ):
        ((source, cells),) = typed[form]
        for name, value in (pair for record in contents.get(form, ()) for pair in record.items()):
            if value and name not in cells and name in source.cells:
                down, column = source.cells[name]
                edits.append(Values(source.sheet, source.row + down, column + 1, [[value]]))
    return edits
