"""The one look of every workbook: cream cells to type in, grey cells that owxl works out."""

import textwrap
from typing import NamedTuple

from owxl.records.columns import DATE, DECIMAL, PERCENT, TEXT, WHOLE, Column

INK, SLATE, STEEL, MUTED, WHITE = "1F2933", "263645", "56697A", "5F6B76", "FFFFFF"
AMBER, CREAM, PAPER, RULE = "8A5A00", "FFF9E3", "F3F5F7", "D3D9DF"
LIT = "FFE699"  # A cream cell that is asked for now.
GREEN, PALE_GREEN, RED, PALE_RED, BLUE = "1E5B34", "E4F2E8", "A4231B", "FDE7E4", "12408F"
# A cell's format decides how typing is read. A percent cell adds % to it, and a General cell becomes a
# percent or a date cell once one is typed. A fraction cell takes 4/7, 0.5, 1 and 50% each for what it says.
FRACTION = "# ?/???"
STEADY = "General;-General"
HEADER_ROW = 5  # Below the title, the help, the banner and the first problem.
ROW_HEIGHT = 17
_TALLEST_ROW = 400


class Look(NamedTuple):
    colour: str = INK
    fill: str = ""
    size: int = 11
    bold: bool = False
    boxed: bool = False
    wrap: bool = False
    format: str = DECIMAL
    align: str = "left"

    def holding(self, column: Column) -> "Look":
        """This look, for a column's kind of value."""
        return self.over(column)._replace(format=column.format)

    def taking(self, column: Column) -> "Look":
        """This look, for typing a column's kind of value."""
        format = {PERCENT: FRACTION, DECIMAL: STEADY}.get(column.format, column.format)
        return self.over(column)._replace(format=format)

    def over(self, column: Column) -> "Look":
        """This look, lined up with a column's values."""
        return self._replace(align="left" if column.format == TEXT else "right")

    def height(self, words: str, width: int) -> float:
        """The height at which wrapped words fit a column, since LibreOffice fits none on opening."""
        broad = 1.25 if words.isupper() else 1.08 if self.bold else 1
        letters = max(int((width - 2) * 12.4 / self.size / broad), 1)
        lines = 1 if len(words) <= letters else len(textwrap.wrap(words, letters))
        return min(max(lines * (self.size + 3) + 3, ROW_HEIGHT), _TALLEST_ROW)


TITLE = Look(WHITE, SLATE, 16, bold=True)
HELP = Look(MUTED, size=10)
BANNER = Look(GREEN, PALE_GREEN, bold=True)
TOTALS = Look(INK, LIT, bold=True)
ALERT = Look(RED, size=10)
HEADING = Look(WHITE, STEEL, bold=True, wrap=True)
SECTION = Look(WHITE, STEEL, bold=True)
INPUT_HEADING = Look(WHITE, AMBER, bold=True, wrap=True)
INPUT = Look(BLUE, CREAM, boxed=True, wrap=True)
LABEL = Look(boxed=True, wrap=True)
RESULT = Look(fill=PAPER, boxed=True, wrap=True)
FIGURE = RESULT._replace(bold=True, align="right")
NOTE = Look(MUTED, size=10, boxed=True, wrap=True)
PROBLEM = Look(RED, PAPER, size=10, boxed=True, wrap=True)


def width(column: Column) -> int:
    """Room for a column's values and for its heading's longest word."""
    usual = {TEXT: 18, DATE: 12}.get(column.format, 14 if "[Red]" in column.format else 8)
    return max(column.width or usual, *(len(word) + 2 for word in column.title.split())) + 2


def padded(format: str, spaces: int) -> str:
    """A format with a margin on its right, where LibreOffice drops an indent from some cells of a column."""
    return ";".join(part + "_ " * spaces for part in format.split(";"))


def format_for(value: object) -> str:
    """A number format that suits a sample value."""
    return WHOLE if type(value) is int and abs(value) >= 10_000 else DECIMAL
