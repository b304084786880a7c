"""owxl's looks as openpyxl's styles."""

from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.styles.differential import DifferentialStyle

from owxl.records.columns import DECIMAL, TEXT
from owxl.sheets.look import FRACTION, GREEN, LIT, PALE_GREEN, PALE_RED, RED, RULE, STEADY, Look, padded

ALARM = DifferentialStyle(font=Font(color=RED), fill=PatternFill(bgColor=PALE_RED))
PICKED = DifferentialStyle(font=Font(color=GREEN), fill=PatternFill(bgColor=PALE_GREEN))
LIGHT = DifferentialStyle(fill=PatternFill(bgColor=LIT))


def dress(cell: Cell, look: Look) -> None:
    side = Side("thin", color=RULE) if look.boxed else Side()
    cell.font = Font(name="Calibri", size=look.size, bold=look.bold, color=look.colour)
    cell.fill = PatternFill("solid", fgColor=look.fill) if look.fill else PatternFill()
    cell.border = Border(left=side, right=side, top=side, bottom=side)
    pads = look.align == "right" and look.format not in (DECIMAL, STEADY, FRACTION, TEXT)
    cell.alignment = Alignment(look.align, "center", wrap_text=look.wrap, indent=int(not pads))
    cell.number_format = padded(look.format, 3) if pads else look.format
