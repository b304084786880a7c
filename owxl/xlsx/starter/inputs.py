"""A sheet of labelled cells to fill in, and what all input sheets share."""

from io import BytesIO
from typing import Any

from openpyxl.drawing.image import Image

from owxl.core.errors import RuleError
from owxl.records import columns, live
from owxl.records.columns import PERCENT, Field, shown_fields
from owxl.records.layout import FormSheet, Table
from owxl.records.rows import ENTRY, Grid, letters
from owxl.sheets import look
from owxl.sheets.look import HEADER_ROW
from owxl.sheets.ranges import cells_name
from owxl.sheets.references import area
from owxl.xlsx.starter import computed
from owxl.xlsx.starter.calc import Calc
from owxl.xlsx.starter.new_workbook import Page

PROBLEM = Field(live.PROBLEM, columns.PROBLEM, str)
INSERTIONS = 30  # Rows that a user may insert before the results run out.
_PICTURE_HEIGHT = 120


def looks_up(sheet: FormSheet[Any] | Table[Any]) -> bool:
    return any(field.column.catalog for field in shown_fields(sheet.model))


def form(page: Page, calc: Calc, sheet: FormSheet[Any], grid: Grid) -> None:
    fields = shown_fields(sheet.model)
    stretch = calc.add(live.INPUT, sheet.name, "", len(fields) + INSERTIONS, [live.PROBLEM])
    page.open_with(sheet.name, sheet.help, (32, 34, 66, 50), look.AMBER)
    titles = ("Fill in", look.HEADING), (ENTRY, look.INPUT_HEADING), ("Help", look.HEADING)
    page.headings([*titles, (PROBLEM.column.title, look.HEADING)])
    last = HEADER_ROW + len(fields)
    flag_problems(page, last, 1, 3)
    for row, (field, (title, value)) in enumerate(zip(fields, grid.rows[1:], strict=True), HEADER_ROW + 1):
        page.put(row, 0, title, look.LABEL)
        page.put(row, 1, value, look.INPUT.taking(field.column)._replace(align="left"))
        page.put(row, 2, field.help, look.NOTE)
        page.put(row, 3, stretch.beside(row, live.PROBLEM), look.PROBLEM)
        guide(page, f"B{row}", field, "", choices(calc, field))
    page.freeze(f"B{HEADER_ROW + 1}", columns=0)
    page.name(cells_name(sheet.name), area(HEADER_ROW, 0, last, 1))
    computed.figures(page, calc, sheet.figures, last + 2)


def guide(page: Page, cells: str, field: Field, help: str, choices: str) -> None:
    page.guide(cells, field.column.title, help, choices)
    if field.column.format == PERCENT:
        page.show_as(cells, PERCENT)


def flag_problems(page: Page, last: int, right: int, problem_column: int) -> None:
    """Call this before `guide`, as LibreOffice obeys only a cell's first condition."""
    problem = f"${letters(problem_column)}{HEADER_ROW + 1}"
    page.alarm(area(HEADER_ROW + 1, 0, last, right), is_problem(problem))


def is_problem(cell: str) -> str:
    return f'AND(TRIM({cell})<>"",LEFT({cell},5)<>"Note:")'


def choices(calc: Calc, field: Field) -> str:
    return (
        computed.suggestions_name(field.column.suggest)
        if field.column.suggest
        else calc.workbook.choices(field.annotation)
    )


def picture(page: Page, data: bytes) -> None:
    try:
        image = Image(BytesIO(data))
    except OSError:
        raise RuleError("The logo is not a picture. Use a PNG or JPEG file.") from None
    image.width, image.height = image.width * _PICTURE_HEIGHT // image.height, _PICTURE_HEIGHT
    page.sheet.add_image(image, f"B{page.cells.last_row + 2}")
