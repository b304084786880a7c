"""Declare a form and get its template, in the one look that all the stock forms share. See `pool.py`.

A value is a placeholder's path ("force.name"), text with placeholders in braces ("{{a}}/{{b}}"), or "" for a
box to fill in by hand. Give numbers and dates a `format` from `owxl.records.columns`. Widths are shares of
their row. Heights in points: a section 22, `Fields` 28, a list's heading 15 and each row 15, a `Figure` 15.
A portrait page holds about 650 below its masthead and a landscape page 470; a fuller one is shrunk to fit.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple, Protocol

from openpyxl import Workbook

from owxl.records.columns import DATE, TEXT
from owxl.xlsx.package import pack, saved
from tools.forms.page import GRID, TYPEFACE, Look, Page, Plot, Span

_LINE = 15
_PORTRAIT, _LANDSCAPE = (530, 712), (730, 532)  # Points that both Letter and A4 can print.
_SMALLEST_SCALE = 0.8
_LABEL = Look(6.5, ink="404040", edges="tt-t", down="top")
_HEADING = Look(7, bold=True, fill="E3E3E3", edges="tgtg")
_CELL = Look(edges="gggg")
_TOTAL = Look(bold=True, fill="F2F2F2", edges="tgtg")
_SMALL = Look(7.5, ink="404040")


class Part(Protocol):
    def draw(self, page: Page, row: int, span: Span, numbers: Iterator[int]) -> int:
        """Draw from a row down, and return the next free row."""


def _braced(value: str, prefix: str = "") -> str:
    """A path, or each path in a text, as a placeholder."""
    return value.replace("{{", "{{" + prefix) if "{{" in value or not value else f"{{{{{prefix}{value}}}}}"


def _formatted(look: Look, format: str, across: str = "") -> Look:
    format = "" if format == TEXT else format
    return replace(look, format=format, across=across or ("right" if format not in ("", DATE) else "left"))


def _framed(look: Look, box: Span, whole: Span, last: bool = False) -> Look:
    """Black where a box lies on the outside of its table."""
    top, right, bottom, left = list(look.edges)
    right, left = "t" if box.right == whole.right else right, "t" if box.left == whole.left else left
    return replace(look, edges=top + right + ("t" if last else bottom) + left)


class Field(NamedTuple):
    label: str
    value: str = ""
    width: float = 1
    format: str = ""
    strong: bool = False  # For the figure that the reader came for.


class Fields:
    """One row of boxes, each a small label over its value. `lines` makes room for a paragraph."""

    def __init__(self, *fields: Field, lines: int = 1) -> None:
        self.fields, self.lines = fields, lines

    def draw(self, page: Page, row: int, span: Span, numbers: Iterator[int]) -> int:
        for field, box in zip(self.fields, span.split([field.width for field in self.fields]), strict=True):
            fill = _TOTAL.fill if field.strong else ""
            look = Look(12 if field.strong else 10, bold=field.strong, fill=fill, edges="-ttt")
            look = replace(_formatted(look, field.format, "left"), down="top" if self.lines > 1 else "center")
            page.put(row, box, field.label.upper(), replace(_LABEL, fill=fill), 10)
            page.put(row + 1, box, _braced(field.value), look, 5 + 13 * self.lines)
        return row + 2


class Figure(NamedTuple):
    label: str  # May hold placeholders in braces.
    value: str = ""
    format: str = ""
    note: str = ""  # Small print between the two: plain text, with any placeholders in braces.
    strong: bool = False


class Figures:
    """A calculation, a line for each figure. `widths` are those of the labels, the notes and the values."""

    def __init__(self, *figures: Figure, widths: tuple[float, float, float] = (3, 5, 2)) -> None:
        self.figures, self.widths = figures, widths

    def draw(self, page: Page, row: int, span: Span, numbers: Iterator[int]) -> int:
        label, note, value = span.split(self.widths)
        noted = any(figure.note for figure in self.figures)
        if not noted:
            label, value = span.split((self.widths[0], self.widths[2]))
        for at, figure in enumerate(self.figures, row):
            look = _TOTAL if figure.strong else _CELL
            boxes = [
                (label, figure.label, look),
                (value, _braced(figure.value), _formatted(look, figure.format, "right")),
                *[(note, figure.note, replace(_SMALL, edges=look.edges, fill=look.fill))] * noted,
            ]
            for box, text, style in boxes:
                page.put(at, box, text, _framed(style, box, span, at == row + len(self.figures) - 1), _LINE)
        return row + len(self.figures)


class Col(NamedTuple):
    title: str
    value: str = ""  # Within the list's item: "name", "{{gunnery}}/{{piloting}}", or "#" for its number.
    width: float = 1
    format: str = ""
    total: str = ""  # A whole path, printed under the column.
    small: bool = False  # For workings and notes.
    centred: bool = False


class Rows:
    """A list's block of ruled rows. `reserve` more appear when needed, then a continuation sheet.

    A blank form also shows the first `by_hand` of the reserve.
    """

    def __init__(
        self, items: str, *columns: Col, rows: int, reserve: int = 0, by_hand: int = 0, total: str = "Total"
    ) -> None:
        self.items, self.columns, self.rows, self.reserve, self.total = items, columns, rows, reserve, total
        self.by_hand = by_hand

    def draw(self, page: Page, row: int, span: Span, numbers: Iterator[int]) -> int:
        boxes = span.split([column.width for column in self.columns])
        end = row + 1 + self.rows + self.reserve
        words = next((column for column in self.columns if column.small), None)
        for column, box in zip(self.columns, boxes, strict=True):
            look = replace(_CELL, size=_SMALL.size) if column.small else _CELL
            look = _formatted(look, column.format, "center" * column.centred)
            heading = _framed(replace(_HEADING, across=look.across), box, span)
            fits = len(column.title) <= 1.3 * (box.right - box.left)
            page.put(
                row, box, column.title.upper(), heading, _LINE if fits or " " not in column.title else 21
            )
            for at in range(row + 1, end):
                by_hand = column is words and 0 <= at - (end - self.reserve) < self.by_hand
                value = _braced(column.value, f"{self.items}.") + "{{paper.blank}}" * by_hand
                page.put(at, box, value, _framed(look, box, span), _LINE)
        page.hidden.update(range(end - self.reserve, end))
        totalled = [index for index, column in enumerate(self.columns) if column.total]
        if not totalled:
            page.put(end, span, "", Look(edges="t---"), 1)
            return end + 1
        if totalled[0]:
            label = Span(span.left, boxes[totalled[0]].left)
            page.put(end, label, self.total, _framed(_TOTAL, label, span), _LINE)
        for column, box in list(zip(self.columns, boxes, strict=True))[totalled[0] :]:
            look = _formatted(_TOTAL, column.format, "center" * column.centred)
            page.put(end, box, _braced(column.total), _framed(look, box, span), _LINE)
        return end + 1


@dataclass(frozen=True)
class Chart:
    """Columns drawn from two columns of a `Rows` on the same page. Its height is in rows of a list."""

    items: str
    x: str
    y: str
    rows: int = 9
    format: str = "#,##0"

    def draw(self, page: Page, row: int, span: Span, numbers: Iterator[int]) -> int:
        page.put(row, span, "", Look(edges="tttt"), _LINE, self.rows)
        x, y = (_braced(name, f"{self.items}.") for name in (self.x, self.y))
        page.plots.append(Plot(row, self.rows, span, x, y, self.format))
        return row + self.rows


@dataclass(frozen=True)
class Note:
    """Small print: plain text, with any placeholders in braces."""

    text: str
    lines: int = 1

    def draw(self, page: Page, row: int, span: Span, numbers: Iterator[int]) -> int:
        page.put(row, span, self.text, replace(_SMALL, italic=True), 4 + 10 * self.lines)
        return row + 1


class Signatures(Fields):
    """A box to sign and date for each signer. A signer may hold placeholders in braces."""

    def __init__(self, *signers: str) -> None:
        super().__init__(*(box for who in signers for box in (Field(who, width=3), Field("Date"))), lines=2)


class Section:
    """A numbered bar over its parts."""

    def __init__(self, title: str, *parts: Part) -> None:
        self.title, self.parts = title, parts

    def draw(self, page: Page, row: int, span: Span, numbers: Iterator[int]) -> int:
        page.need(row, 7)
        bar = Look(8.5, bold=True, ink="FFFFFF", fill="262626", edges="tttt")
        page.put(row + 1, span, f"{next(numbers)}.  {self.title.upper()}", bar, _LINE)
        row += 2
        for part in self.parts:
            row = part.draw(page, row, span, numbers)
        return row


class Beside:
    """Parts side by side. They share the sheet's rows, so pair `Fields` only with `Fields`."""

    def __init__(self, *parts: Part, widths: Sequence[float] = ()) -> None:
        self.parts, self.widths = parts, widths or [1] * len(parts)

    def draw(self, page: Page, row: int, span: Span, numbers: Iterator[int]) -> int:
        boxes = [Span(left, right - 1) for left, right in Span(span.left, span.right + 1).split(self.widths)]
        return max(part.draw(page, row, box, numbers) for part, box in zip(self.parts, boxes, strict=True))


class PageBreak(NamedTuple):
    name: str  # Of the next page's tab.


def _masthead(page: Page, number: str, title: str, subject: str) -> int:
    words, logo, badge = Span(0, GRID).split((50, 9, 13))
    page.put(1, words, "{{paper.league}}", Look(8, bold=True, ink="404040", edges="m---"), 14)
    page.put(2, words, title.upper(), Look(18 if len(title) < 30 else 14, bold=True), 25)
    page.put(3, words, _braced(subject), Look(11, edges="--m-"), 18)
    page.put(1, logo, "{{paper.logo}}", Look(6.5, edges="m-m-", across="center"), 0, rows=3)
    black = Look(7, bold=True, ink="FFFFFF", fill="000000", across="center")
    page.put(1, badge, "FORM", replace(black, edges="m---", down="bottom"), 0)
    page.put(2, badge, number, replace(black, size=15, edges="--m-", format=TEXT), 0, rows=2)
    page.put(4, Span(0, GRID), "{{paper.incomplete}}", Look(bold=True, ink="B00000"), 2)
    return 5


def form(number: str, title: str, subject: str, *parts: Part | PageBreak, landscape: bool = False) -> bytes:
    """A template. `subject` is the value under the title on each page, such as "force.name"."""
    pages, numbers = [Page(title[:31])], count(1)
    row = _masthead(pages[0], number, title, subject)
    for part in parts:
        if isinstance(part, PageBreak):
            pages.append(Page(part.name))
            row = _masthead(pages[-1], number, title, subject)
        else:
            row = part.draw(pages[-1], row, Span(0, GRID), numbers)
    width, height = _LANDSCAPE if landscape else _PORTRAIT
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    workbook.properties.title = title
    for page in pages:
        if page.height * _SMALLEST_SCALE > height:
            raise ValueError(f"{page.name} is {page.height:.0f} points tall, for {height}. Add a PageBreak.")
        sheet = workbook.create_sheet(page.name)
        page.write(sheet, width)
        sheet.page_setup.orientation = "landscape" if landscape else "portrait"
        footer = sheet.oddFooter
        for corner, text in (footer.left, f"{number}  {title}"), (footer.right, "Page &P of &N"):
            corner.text, corner.font, corner.size = text, f"{TYPEFACE},Regular", 7
    return pack(saved(workbook))
