"""Finds the cells, sizes, charts and captions of a template's sheet, as openpyxl holds it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from openpyxl.cell.cell import Cell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.styles.cell_style import StyleArray
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.formula import ArrayFormula

from owxl.core.errors import Problem
from owxl.xlsx.forms.source import PlainCell

_POINTS_PER_CHARACTER = 5.25
_USUAL_WIDTH = 8.7


class Caption(NamedTuple):
    """Text outside the cells: a corner of a page's header or footer, or a run of a chart's title."""

    owner: Any
    attribute: str
    on_page: bool

    @property
    def text(self) -> str:
        return getattr(self.owner, self.attribute) or ""


class TemplateSheet:
    """A worksheet, with the look-ups that openpyxl lacks. Only they use its private members."""

    def __init__(
        self, worksheet: Any, merged: Iterable[CellRange] = (), plain: Iterable[PlainCell] = ()
    ) -> None:
        self.worksheet = worksheet
        self.title: str = worksheet.title
        cells, formats = worksheet._cells, worksheet.parent._cell_styles
        for row, column, format, text in plain:
            cell = cells.setdefault((row, column), Cell(worksheet, row, column))  # A link or a note made one.
            cell._style = StyleArray(formats[format])
            if text:
                cell._value, cell.data_type = text, "s"
        for area in merged:
            self.merge(area)

    def merge(self, area: CellRange) -> None:
        """Each cell keeps its own borders, but only the first its value."""
        for place in list(area.cells)[1:]:
            if (cell := self.at(*place)) and cell.value is not None:
                cell.value = None
        self.worksheet.merged_cells.ranges.add(area)

    def at(self, row: int, column: int) -> Cell | None:
        """A cell, without creating it."""
        cell: Cell | None = self.worksheet._cells.get((row, column))
        return cell

    def filled(self) -> list[Cell]:
        return [cell for _, cell in sorted(self.worksheet._cells.items()) if cell.value is not None]

    @cached_property
    def _merges(self) -> dict[tuple[int, int], CellRange]:
        return {(each.min_row, each.min_col): each for each in self.worksheet.merged_cells.ranges}

    def extent(self, row: int, column: int) -> CellRange:
        """A cell with all that is merged into it."""
        return self._merges.get((row, column)) or CellRange(None, column, row, column, row)

    @cached_property
    def _widths(self) -> dict[int, float]:
        return {
            column: 0 if each.hidden else each.width
            for each in self.worksheet.column_dimensions.values()
            if each.min
            for column in range(each.min, each.max + 1)
        }

    def characters(self, column: int) -> float:
        return self._widths.get(column, self.worksheet.sheet_format.defaultColWidth or _USUAL_WIDTH)

    def width(self, column: int) -> float:
        return _POINTS_PER_CHARACTER * self.characters(column)

    def height(self, row: int) -> float:
        stated = self.worksheet.row_dimensions.get(row)
        return float((stated and stated.height) or self.worksheet.sheet_format.defaultRowHeight)

    def size(self, area: CellRange) -> tuple[float, float]:
        """Width and height in points."""
        return (
            sum(map(self.width, range(area.min_col, area.max_col + 1))),
            sum(map(self.height, range(area.min_row, area.max_row + 1))),
        )

    @property
    def charts(self) -> list[Any]:
        return list(self.worksheet._charts)

    def remove(self, chart: Any) -> None:
        self.worksheet._charts = [each for each in self.charts if each is not chart]

    def captions(self) -> Iterator[Caption]:
        for name in self.worksheet.HeaderFooter.__elements__:
            item = getattr(self.worksheet, name)
            yield from (Caption(corner, "text", True) for corner in (item.left, item.center, item.right))
        for chart in self.charts:
            for titled in chart, *chart._axes.values():
                rich = titled.title and titled.title.tx and titled.title.tx.rich
                yield from (Caption(run, "t", False) for line in (rich.p if rich else ()) for run in line.r)

    def problem(self, message: str, cell: Cell | None = None) -> Problem:
        place = (cell.row, cell.column_letter) if cell else (0, "")
        return Problem(message, self.title, *place)


def charts_on_own_sheets(workbook: Any) -> list[tuple[str, Any]]:
    """The charts that have a sheet to themselves, each with that sheet's name."""
    return [(sheet.title, chart) for sheet in workbook.chartsheets for chart in sheet._charts]


def chart_references(chart: Any) -> Iterator[Any]:
    """Each reference from a chart's series to cells. Its formula is `f`."""
    for series in (series for layer in chart._charts for series in layer.series):
        for name in "cat", "val", "xVal", "yVal", "bubbleSize", "tx":
            source = getattr(series, name, None)
            kinds = "numRef", "strRef", "multiLvlStrRef"
            yield from filter(None, (getattr(source, kind, None) for kind in kinds))


def formula_of(cell: Cell | None) -> str:
    if cell is None or cell.data_type != "f":
        return ""
    return str(cell.value.text if isinstance(cell.value, ArrayFormula) else cell.value)


def text_of(cell: Cell | None) -> str:
    if cell is None or cell.data_type == "f":
        return ""
    return str(cell.value) if isinstance(cell.value, str | CellRichText) else ""
