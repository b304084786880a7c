"""A workbook being written, in which text stays text and each formula has its cached value."""

import textwrap
from collections.abc import Callable, Iterable, Sequence
from datetime import date, time, timedelta
from functools import lru_cache, partial
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.formatting.rule import Rule
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.styles.numbers import BUILTIN_FORMATS_REVERSE, NumberFormat
from openpyxl.utils import quote_sheetname
from openpyxl.utils.datetime import to_excel
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.views import Selection
from openpyxl.worksheet.worksheet import Worksheet

from owxl.core.annotations import extra
from owxl.core.names import shortened
from owxl.core.quote import shown
from owxl.core.values import OneOf, fixed_choices
from owxl.houserules.league import League
from owxl.records.columns import DATE, DECIMAL, TEXT
from owxl.records.rows import letters
from owxl.sheets import look
from owxl.sheets.contents import LISTS_SHEET
from owxl.sheets.look import HEADER_ROW, Look
from owxl.sheets.references import area
from owxl.systems import RULEBOOKS
from owxl.xlsx import cell_text, package, sheet_xml
from owxl.xlsx.saved_file import NEWEST_EXCEL
from owxl.xlsx.starter.dress import ALARM, dress

T = TypeVar("T")

SCREEN = 140  # Characters that a laptop shows with room to spare.
_MOST_FROZEN = 85
_NAME = 24  # A column this wide names its row.
_PROMPT_WIDTH = 44


class Formula(NamedTuple):
    text: str
    cached: float | str


def _frozen_columns(widths: Sequence[int]) -> int:
    """Enough to keep each row's name in view, if that leaves room to scroll."""
    reach = list(accumulate(widths))
    named = next((index for index, width in enumerate(widths) if width >= _NAME), len(widths) - 1)
    return named + 1 if reach[-1] > SCREEN and reach[named] <= _MOST_FROZEN else 0


def _for_each(work: Callable[[Any], T], values: Sequence[Any]) -> list[T]:
    """Prepared rows repeat, so what was worked out for a value is used again."""
    return list(map(lru_cache(typed=True)(work) if len(values) > 1 else work, values))


def _height(style: Look, width: int, value: Any) -> float:
    return style.height(words, width) if isinstance(words := shown(value), str) else 0


class Page:
    """One sheet. Its cells go in through `put`, as `sheet` gives the file only what lies around them."""

    def __init__(self, workbook: "NewWorkbook", sheet: Worksheet) -> None:
        self.workbook, self.sheet = workbook, sheet
        self.cells = cell_text.NewCells()
        self.widths: Sequence[int] = ()
        self.heights: dict[int, float] = {}

    @property
    def columns(self) -> int:
        return len(self.widths)

    def put(self, row: int, column: int, value: Any = None, style: Look | None = None) -> None:
        self.put_down(row, column, [value], style)

    def put_down(self, row: int, column: int, values: Sequence[Any], style: Look | None = None) -> None:
        """Cells from a row downwards, which is far quicker than a `put` for each."""
        self.cells.put(row, column, _for_each(partial(self._written, style), values))
        if style and style.wrap:
            words = [value.cached if isinstance(value, Formula) else value for value in values]
            heights = _for_each(partial(_height, style, self.widths[column]), words)
            for place, height in enumerate(heights, row):
                if height:
                    self.make_room(place, height)

    def put_data(self, row: int, column: int, values: Sequence[Any], style: Look | None) -> None:
        """The same for plain data, whose blanks get no cell and whose rows keep their height."""
        cells = _for_each(lambda value: self._written(style, value) if value else cell_text.NO_CELL, values)
        self.cells.put(row, column, cells)

    def _written(self, style: Look | None, value: Any) -> str:
        if isinstance(value, Formula):
            if style and style.format == TEXT:
                style = style._replace(format=DECIMAL)  # Excel would stop calculating it once it is edited.
            return self._format(style) + cell_text.formula(*value)
        if isinstance(value := shown(value), (date, time, timedelta)):
            style, value = style or Look(format=DATE), to_excel(value)  # type: ignore[no-untyped-call]
        return self._format(style) + cell_text.constant(value)

    def _format(self, style: Look | None) -> str:
        if (found := self.workbook.formats.get(style)) is None and style:
            dress(model := Cell(self.sheet, 1, 1), style)
            found = self.workbook.formats[style] = f' s="{model.style_id}"'
        return found or ""

    def make_room(self, row: int, height: float) -> None:
        self.heights[row] = max(height, self.heights.get(row, 0))

    def put_array(self, row: int, column: int, formula: str, values: Sequence[float | str]) -> None:
        cells = f"{letters(column)}{row}:{letters(column)}{row + len(values) - 1}"
        rest = _for_each(partial(sheet_xml.cached_value, ""), values[1:])
        self.cells.put(row, column, [cell_text.formula(formula, values[0], cells), *rest])

    def band(self, row: int, value: Any, style: Look, height: float | None = None) -> None:
        """One value that runs across the sheet."""
        for column in range(self.columns):
            self.put(row, column, None if column else value, style)
        self.sheet.row_dimensions[row].height = height

    def open_with(self, title: str, help: str, widths: Sequence[int], tab: str) -> None:
        """The head of a visible sheet, and how it prints."""
        sheet, self.widths = self.sheet, widths
        for column, width in enumerate(widths):
            sheet.column_dimensions[letters(column)].width = width
        self.band(1, f"{title} · {self.workbook.title}", look.TITLE, 30)
        self.band(2, help, look.HELP, 20)
        sheet.sheet_view.showGridLines = False
        sheet.sheet_properties.tabColor = tab
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
        sheet.page_margins.left = sheet.page_margins.right = 0.4
        sheet.page_margins.top = sheet.page_margins.bottom = 0.5

    def headings(self, titles: Sequence[tuple[str, Look]]) -> None:
        """The header row, which stays in view and repeats in print."""
        for column, (title, style) in enumerate(titles):
            self.put(HEADER_ROW, column, title, style)
        self.sheet.freeze_panes = f"A{HEADER_ROW + 1}"
        self.sheet.print_title_rows = f"{HEADER_ROW}:{HEADER_ROW}"

    def freeze(self, cursor: str, columns: int | None = None) -> None:
        """Keeps the header in view, and these columns or else each row's name. It opens at `cursor`."""
        columns = _frozen_columns(self.widths) if columns is None else columns
        self.sheet.sheet_view.selection = [Selection()]
        self.sheet.freeze_panes = f"{letters(columns)}{HEADER_ROW + 1}"
        selected = self.sheet.sheet_view.selection[-1]
        selected.activeCell = selected.sqref = cursor

    def name(self, name: str, cells: str) -> str:
        reference = f"{quote_sheetname(self.sheet.title)}!{cells}"
        self.workbook.openpyxl.defined_names[name] = DefinedName(name, attr_text=reference)
        return name

    def guide(self, cells: str, title: str, help: str, choices: str = "") -> None:
        """A prompt and a dropdown. Any entry is let in, as owxl's own message says more than a refusal."""
        if help or choices:
            guide = DataValidation(
                type="list" if choices else None, formula1=choices or None, allow_blank=True
            )
            if help:
                guide.showInputMessage, guide.promptTitle = True, shortened(title, 32)
                guide.prompt = shortened(textwrap.fill(help, _PROMPT_WIDTH))  # LibreOffice never wraps one.
            guide.add(cells.replace("$", ""))
            self.sheet.add_data_validation(guide)

    def show_as(self, cells: str, format: str) -> None:
        """Shows numbers in another format than their cells', which still decides how typing is read."""
        cells = cells.replace("$", "")
        style = DifferentialStyle(numFmt=NumberFormat(BUILTIN_FORMATS_REVERSE[format], format))
        rule = Rule(type="expression", dxf=style, formula=[f"ISNUMBER({cells.partition(':')[0]})"])
        self.sheet.conditional_formatting.add(cells, rule)

    def alarm(self, cells: str, condition: str, style: DifferentialStyle = ALARM) -> None:
        """Turns cells red, or gives them another style, while a condition holds."""
        rule = Rule(type="expression", dxf=style, formula=[condition])
        self.sheet.conditional_formatting.add(cells.replace("$", ""), rule)


class NewWorkbook:
    def __init__(self, title: str, league: League) -> None:
        self.title, self.league = title, league
        self.openpyxl = Workbook()
        self.openpyxl.remove(self.openpyxl.worksheets[0])
        self.pages: dict[str, Page] = {}
        self.formats: dict[Look | None, str] = {}  # How a cell's XML names each.
        self._lists: dict[tuple[str, ...], str] = {}
        self._list_columns = 0

    def page(self, name: str, hidden: bool = False) -> Page:
        """The sheet of this name, which is added when it is first asked for."""
        if name not in self.pages:
            self.pages[name] = Page(self, self.openpyxl.create_sheet(name))
            self.pages[name].sheet.sheet_state = "hidden" if hidden else "visible"
        return self.pages[name]

    def stash(self, name: str, rows: Sequence[Sequence[Any]]) -> str:
        """Keeps rows on a hidden sheet, under a defined name."""
        page, left = self.page(LISTS_SHEET, hidden=True), self._list_columns
        self._list_columns += max(map(len, rows))
        for row, values in enumerate(rows, 1):
            for column, value in enumerate(values, left):
                page.put(row, column, value)
        return page.name(name, area(1, left, len(rows), self._list_columns - 1))

    def choices(self, annotation: Any) -> str:
        """The name of a range that lists what a type may hold, if it has such a list."""
        table = extra(annotation, OneOf)
        return self.listed(self.league.figure(table.table, RULEBOOKS) if table else fixed_choices(annotation))

    def listed(self, choices: Iterable[str]) -> str:
        """The name of a range that holds these, if there are any."""
        names = tuple(choices)
        if names and names not in self._lists:
            self._lists[names] = self.stash(f"Choices_{len(self._lists) + 1}", [[name] for name in names])
        return self._lists.get(names, "")

    def finish(self, opening: str = "") -> bytes:
        """The file, which opens on the sheet named or else on its first."""
        for name, page in self.pages.items():
            page.sheet.sheet_view.tabSelected = name == (opening or self.openpyxl.sheetnames[0])
            if page.sheet.sheet_state == "hidden":
                self.openpyxl.move_sheet(name, len(self.pages))
        self.openpyxl.active = self.openpyxl.sheetnames.index(opening) if opening else 0
        self.openpyxl.properties.title = self.title
        self.openpyxl.calculation.calcId = NEWEST_EXCEL
        parts = package.saved(self.openpyxl)
        for name, part in sheet_xml.sheet_parts(parts).items():
            page = self.pages[name]
            parts[part] = page.cells.framed(parts[part], page.heights, look.ROW_HEIGHT)
        return package.pack(parts)
