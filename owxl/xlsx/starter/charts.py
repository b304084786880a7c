"""A summary's chart: a line whose axis grows with the season, so that a few games fill it as many do."""

from typing import Any

from openpyxl.chart import Reference, ScatterChart
from openpyxl.chart.series_factory import SeriesFactory
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.text import CharacterProperties, Paragraph, ParagraphProperties

from owxl.records import live
from owxl.records.columns import WHOLE
from owxl.records.layout import Chart
from owxl.sheets import look
from owxl.sheets.look import HEADER_ROW
from owxl.xlsx.starter.calc import Calc
from owxl.xlsx.starter.new_workbook import Page

_LEFT = 4  # The chart's first column. Its points are kept behind it, unseen.
_UNSEEN = look.Look(format=";;;")
_MOST_TICKS = 25


def chart(page: Page, calc: Calc, wanted: Chart) -> None:
    listed = next(each.block for each in calc.stretches if each.block.sheet == wanted.listing)
    points = calc.add(live.POINTS, page.sheet.title, listed.part, listed.rows, [wanted.x, wanted.y])
    for column, name in enumerate(points.block.names, _LEFT):
        page.put_down(HEADER_ROW + 1, column, points.fixed_down(range(listed.rows), name), _UNSEEN)
    x, y = (
        Reference(page.sheet, column, HEADER_ROW + 1, column, HEADER_ROW + listed.rows)
        for column in (_LEFT + 1, _LEFT + 2)
    )
    line = SeriesFactory(y, x)
    line.smooth, line.marker.symbol, line.marker.size = False, "circle", 7
    line.graphicalProperties = GraphicalProperties(ln=LineProperties(solidFill=look.STEEL, w=22_000))
    line.marker.graphicalProperties = GraphicalProperties(solidFill=look.STEEL)
    drawn: Any = ScatterChart(scatterStyle="lineMarker")
    drawn.series.append(line)
    drawn.title, drawn.legend, drawn.width, drawn.height = wanted.title, None, 11.5, 8.5
    drawn.title.overlay = drawn.roundedCorners = drawn.varyColors = False
    drawn.title.tx.rich.p[0].pPr = ParagraphProperties(defRPr=CharacterProperties(sz=1200, b=True))
    for axis in drawn.x_axis, drawn.y_axis:
        axis.delete, axis.tickLblPos, axis.number_format = False, "low", WHOLE
        small = ParagraphProperties(defRPr=CharacterProperties(sz=900))
        axis.txPr = RichText(p=[Paragraph(pPr=small)])
    drawn.x_axis.majorGridlines, drawn.x_axis.majorUnit = None, 1 + listed.rows // _MOST_TICKS
    drawn.y_axis.majorGridlines.spPr = GraphicalProperties(ln=LineProperties(solidFill=look.RULE))
    page.sheet.column_dimensions["D"].width = 2
    page.sheet.add_chart(drawn, f"E{HEADER_ROW}")
