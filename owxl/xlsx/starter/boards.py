"""A board: its line of totals, each section under its own headings, and any list below them."""

from collections.abc import Sequence
from typing import Any

from owxl.records import live
from owxl.records.boards import CHOSEN, FAULT, Board, Section, look_ups
from owxl.records.columns import TEXT, Field
from owxl.records.layout import Kind
from owxl.records.rows import Grid, letters
from owxl.sheets import look
from owxl.sheets.contents import UNIT_NAMES, Contents, UnitFacts, board_look_up
from owxl.sheets.look import HEADER_ROW
from owxl.sheets.ranges import cells_name
from owxl.sheets.references import area
from owxl.xlsx.starter import computed
from owxl.xlsx.starter.calc import Calc, Stretch
from owxl.xlsx.starter.dress import PICKED
from owxl.xlsx.starter.inputs import choices, guide
from owxl.xlsx.starter.new_workbook import Formula, Page
from owxl.xlsx.starter.room import room
from owxl.xlsx.starter.tables import value_of

_INSERTIONS = 8  # Rows that a user may insert. Each result costs time at every edit.


def grid_of(kind: Kind, board: Board, contents: Contents, facts: UnitFacts) -> Grid:
    """Its input range, with what the Units sheet fills in."""
    records = {
        section.name: [
            {field.name: value_of(field, record, facts) for field in section.fields}
            for record in contents.get(section.name, ())
        ]
        for section in board.sections
    }
    return board.grid(records, HEADER_ROW, len(kind.fields_of(f"{board.part}.rows")))


def board(page: Page, calc: Calc, sheet: Board, grid: Grid, contents: Contents, has_prices: bool) -> None:
    grey, cream = calc.kind.fields_of(f"{sheet.part}.rows"), len(grid.rows[0])
    last, right = HEADER_ROW + len(grid.rows) - 1, len(grey) + cream - 1
    widths = [*(look.width(field.column) for field in grey), *sheet.widths, *sheet.widths[-1:] * cream]
    page.open_with(sheet.name, sheet.help, widths[: right + 1], look.AMBER)
    names = [field.name for field in grey]
    stretch = calc.add(
        live.INPUT, sheet.name, f"{sheet.part}.rows", len(grid.rows) + _INSERTIONS, names, len(grey)
    )
    line = calc.add(live.FIGURES, sheet.name, sheet.part, 1, ["line"])
    page.band(HEADER_ROW, line.fixed(0, "line"), look.TOTALS, 22)
    page.alarm(area(HEADER_ROW, 0, HEADER_ROW, right), _starts(f"$A${HEADER_ROW}", FAULT))
    _colour(page, HEADER_ROW + 1, last, right, len(grey) - 1)
    formulas = {(each.row, each.column): each for each in look_ups(sheet, grid)} if has_prices else {}
    for section, typed in zip(sheet.sections, sheet.typed(grid, []).values(), strict=True):
        rows, records = range(typed[0][0].row, typed[-1][0].row + 1), contents.get(section.name, ())
        _grey_cells(page, stretch, section, grey, rows)
        naming = {field.column.catalog[0] for field in section.fields if field.column.catalog and has_prices}
        for column, field in enumerate(section.fields, len(grey)):
            page.put(
                rows[0] - 1,
                column,
                field.column.title,
                look.INPUT_HEADING.over(field.column)._replace(wrap=False),
            )
            for row, record in zip(rows, (*records, *[{}] * len(rows)), strict=False):
                value: Any = grid.rows[row - HEADER_ROW][column - len(grey)]
                if (found := formulas.get((row, column))) and record.get(field.name) in (None, ""):
                    value = Formula(
                        board_look_up(found),
                        value if isinstance(value, str) else float(value) if value else "",
                    )
                page.put(row, column, value, look.INPUT.taking(field.column)._replace(wrap=False))
            offered = UNIT_NAMES if field.name in naming else choices(calc, field)
            guide(page, area(rows[0], column, rows[-1], column), field, field.help, offered)
    page.freeze(f"{letters(len(grey))}{HEADER_ROW + 2}", columns=0)
    page.name(cells_name(sheet.name), area(HEADER_ROW, len(grey), last, right))
    if sheet.listed:
        _listed(page, calc, sheet, last + 1)


def _grey_cells(page: Page, stretch: Stretch, section: Section, grey: Sequence[Field], rows: range) -> None:
    titles = section.headings or [field.column.title for field in grey]
    for column, (field, title) in enumerate(zip(grey, (*titles, *[""] * len(grey)), strict=False)):
        page.put(rows[0] - 1, column, title, look.HEADING.over(field.column))
        for row in rows:
            page.put(row, column, stretch.beside(row, field.name), computed.result_look(field))


def _listed(page: Page, calc: Calc, sheet: Board, top: int) -> None:
    path = f"{sheet.part}.listed"
    fields, rows = calc.kind.fields_of(path), room(sheet.listed, len(live.part(calc.report, path)), 0)
    stretch = calc.add(live.LIST, sheet.name, path, rows, [field.name for field in fields])
    for column, field in enumerate(fields):
        page.put(top, column, field.column.title, look.HEADING.over(field.column))
        style = computed.result_look(field)._replace(wrap=field.column.format == TEXT)
        for item in range(rows):
            page.put(top + 1 + item, column, stretch.fixed(item, field.name), style)
    _colour(page, top + 1, top + rows, len(fields) - 1, len(fields) - 1)


def _colour(page: Page, top: int, bottom: int, right: int, telling: int) -> None:
    """Rows turn red or green by the first letters of one column."""
    told = f"${letters(telling)}{top}"
    page.alarm(grey := area(top, 0, bottom, telling), _starts(told, FAULT))
    page.alarm(grey, _starts(told, CHOSEN), PICKED)
    if right > telling:
        page.alarm(area(top, telling + 1, bottom, right), _starts(told, FAULT))


def _starts(cell: str, words: str) -> str:
    return f'LEFT({cell},{len(words)})="{words}"'
