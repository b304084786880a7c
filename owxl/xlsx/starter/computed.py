"""The sheets that only show results."""

from collections.abc import Sequence

from owxl.core.annotations import bare, extra
from owxl.core.quote import Answer, Quote
from owxl.records import live
from owxl.records.columns import TEXT, Field, shown_fields
from owxl.records.layout import Kind, Listing, Summary
from owxl.sheets import look
from owxl.sheets.look import HEADER_ROW
from owxl.sheets.ranges import identifier
from owxl.sheets.references import area
from owxl.xlsx.starter.calc import Calc
from owxl.xlsx.starter.new_workbook import Page

_PROBLEM_ROWS = 40
_TWO_LINES = 29
_BANNER = 116  # Characters that the line of chief totals needs.
_LONG_TEXT = 36  # A column this wide holds sentences, which read better in smaller type.


def suggestions_name(path: str) -> str:
    return f"Names_{identifier(path)}"


def offer(page: Page, kind: Kind, path: str, column: int, rows: int) -> None:
    """Names a column, if some other column's dropdown suggests its values."""
    if any(field.column.suggest == path for sheet in kind.inputs for field in shown_fields(sheet.model)):
        page.name(suggestions_name(path), area(HEADER_ROW + 1, column, HEADER_ROW + rows, column))


def result_look(field: Field) -> look.Look:
    style = look.RESULT.holding(field.column)
    return style._replace(size=9, colour=look.MUTED) if field.column.width > _LONG_TEXT else style


def _is_worked(field: Field) -> bool:
    return bare(field.annotation) in (Quote, Answer)


def figures(page: Page, calc: Calc, parts: Sequence[str], row: int) -> None:
    """Each part's figures under its heading, each with its working or its help."""
    for path in parts:
        fields = calc.kind.fields_of(path)
        worked = {each.name: each.name + live.WORKING for each in fields if _is_worked(each)}
        stretch = calc.add(
            live.FIGURES, page.sheet.title, path, 1, [*(each.name for each in fields), *worked.values()]
        )
        heading = (
            extra(calc.kind.annotation(path), str) or path.rpartition(".")[2].replace("_", " ").capitalize()
        )
        for column in range(3):
            page.put(row, column, None if column else heading, look.SECTION)
        for field in fields:
            row += 1
            note = stretch.fixed(0, worked[field.name]) if field.name in worked else field.help
            page.put(row, 0, field.column.title, look.LABEL)
            style = look.FIGURE._replace(format=field.column.format)
            if field.column.format == TEXT and field.column.width > _LONG_TEXT:
                style = style._replace(size=9, bold=False, align="left")
                page.make_room(row, style.height("x" * field.column.width, page.widths[1]))
            page.put(row, 1, stretch.fixed(0, field.name), style)
            page.put(row, 2, note, look.NOTE)
            if field.name in worked:
                page.make_room(row, _TWO_LINES)  # Its working grows without the row being edited.
        row += 2


def summary(page: Page, calc: Calc, sheet: Summary) -> None:
    worked = any(_is_worked(field) for path in sheet.figures for field in calc.kind.fields_of(path))
    widths = (28, 22, 50) if not worked else (27, 17, 58) if sheet.chart else (28, 22, 100)
    page.open_with(sheet.name, sheet.help, widths, look.STEEL)
    page.sheet.freeze_panes = f"A{HEADER_ROW}"
    page.sheet.page_setup.fitToHeight = 1
    figures(page, calc, sheet.figures, HEADER_ROW)


def listing(page: Page, calc: Calc, sheet: Listing, rows: int) -> None:
    fields = calc.kind.fields_of(sheet.items)
    stretch = calc.add(live.LIST, sheet.name, sheet.items, rows, [field.name for field in fields])
    widths = [look.width(field.column) for field in fields]
    if sum(widths) < _BANNER:
        widths.append(_BANNER - sum(widths))
    page.open_with(sheet.name, sheet.help, widths, look.STEEL)
    page.headings([(each.column.title, look.HEADING.over(each.column)) for each in fields])
    page.freeze(f"A{HEADER_ROW + 1}")
    for column, field in enumerate(fields):
        page.put_down(HEADER_ROW + 1, column, stretch.fixed_down(range(rows), field.name), result_look(field))
        offer(page, calc.kind, f"{sheet.items}.{field.name}", column, rows)


def problems(page: Page, calc: Calc) -> None:
    rows = max(_PROBLEM_ROWS, len(live.notes(calc.report)))
    stretch = calc.add(live.LIST, page.sheet.title, "problems", rows, ["where", "message"])
    help = "Each problem and its cure. A row with a problem is left out of the totals."
    page.open_with(page.sheet.title, help, (22, 125), look.RED)
    page.headings([("Where", look.HEADING), ("What to do", look.HEADING)])
    for item in range(rows):
        page.make_room(HEADER_ROW + 1 + item, _TWO_LINES + 2)
        for column, name in enumerate(stretch.block.names):
            page.put(
                HEADER_ROW + 1 + item, column, stretch.fixed(item, name), look.RESULT._replace(format=TEXT)
            )
