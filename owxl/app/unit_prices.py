"""Gives any workbook a Units sheet, and an owxl workbook the look-ups that read it."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from owxl.catalog.index import Catalog
from owxl.core.errors import RuleError
from owxl.records.columns import shown_fields
from owxl.records.headings import fields_in
from owxl.records.imported import sheet_row
from owxl.records.layout import Table
from owxl.records.rows import header
from owxl.sheets.book import Book, named_range, owxl_book
from owxl.sheets.contents import UNIT_FACTS, UNIT_NAMES, UNITS_SHEET, UnitRow, is_look_up, look_up
from owxl.sheets.edits import Dropdown, Edit, Formula, Name, Values, look_ups_for_boards
from owxl.sheets.look import HEADER_ROW
from owxl.sheets.ranges import live_grid, typed_below
from owxl.sheets.reference_sheets import UNITS
from owxl.sheets.references import area
from owxl.sheets.workbook import Workbook, unused_sheet


class Prices(NamedTuple):
    edits: list[Edit]
    sheet: str
    added: int  # Units.


def prices_added(workbook: Workbook, catalog: Catalog) -> Prices:
    """A unit that the workbook lists already keeps its figures, which its past games were priced by."""
    fields, book = shown_fields(UnitRow), owxl_book(workbook)
    if (cells := named_range(workbook, UNIT_FACTS)) and len(cells.columns) == len(fields_in(UnitRow, 1)):
        fields = fields[: len(cells.columns)]  # Format 1 lists fewer figures.
    rows = [[facts[field.name] or None for field in fields] for facts in map(sheet_row, catalog.units)]
    if not cells:
        sheet, top, left = unused_sheet(workbook, UNITS_SHEET, "Unit prices"), HEADER_ROW + 1, 0
        edits, end = UNITS.edits(sheet, rows, catalog.credit), top
    else:
        sheet, top, left, grid = (
            cells.sheet,
            cells.start.row,
            cells.start.column - 1,
            workbook.grid(cells.sheet),
        )
        if len(cells.columns) != len(fields) or typed_below(sheet, grid, cells):
            cure = "Undo what was added beside or below owxl's units, and try again."
            raise RuleError(f"The list on {sheet} cannot be made longer. {cure}")
        names = [str(row[0]).casefold() if row else "" for row in live_grid(sheet, grid, cells).rows]
        listed, end = set(names), top + max((at for at, name in enumerate(names, 1) if name), default=0)
        if not (rows := [row for row in rows if str(row[0]).casefold() not in listed]):
            return Prices([], sheet, 0)
        edits = [*UNITS.looks(sheet, end, left, len(rows)), Values(sheet, end, left + 1, rows)]
    # One row more than is used lets a user add a unit by inserting at the end.
    edits += [
        Name(sheet, area(top, left, end + len(rows), left + len(fields) - 1), UNIT_FACTS),
        Name(sheet, area(top, left, end + len(rows), left), UNIT_NAMES),
    ]
    if book and not cells:
        edits += [*_look_ups(book), *look_ups_for_boards(book)]
    return Prices(edits, sheet, len(rows))


def _look_ups(book: Book[Any]) -> Iterator[Edit]:
    """A look-up for each prepared cell in which nothing is typed, and the names to choose from."""
    for table in book.kind.inputs:
        if not isinstance(table, Table) or not (cells := book.areas.get(table.name)):
            continue
        grid, prepared = book.grids[table.name], cells.rows[1:-1]
        columns = header(grid, table.model)[1]
        sources = {
            each.name: each.column.catalog for each in shown_fields(table.model) if each.column.catalog
        }
        for name, (naming, title) in sources.items():
            if {name, naming} <= columns.keys():
                column, text = columns[name], look_up(title, columns[naming], cells.start.row, cells.end.row)
                for is_used, run in groupby(prepared, _used_rows(book, table.name, column).__contains__):
                    if not is_used and (rows := list(run)):
                        yield Formula(grid.sheet, area(rows[0], column, rows[-1], column), text)
        for column in {columns[naming] for naming, _ in sources.values() if naming in columns}:
            yield Dropdown(grid.sheet, area(prepared[0], column, prepared[-1], column), f"={UNIT_NAMES}")


def _used_rows(book: Book[Any], sheet: str, column: int) -> set[int]:
    """Those with something of the user's in one column. A look-up left from a deleted Units sheet is not."""
    grid = book.grids[sheet]
    typed = {
        at
        for at, row in enumerate(grid.rows, grid.top)
        if "".join(map(str, row[column : column + 1])).strip()
    }
    formulas = {each.row + 1: each.text for each in book.formulas(sheet) if each.column == column}
    return {row for row in typed | formulas.keys() if not is_look_up(formulas.get(row, ""))}
