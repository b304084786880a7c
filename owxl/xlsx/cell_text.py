"""The cells of a new workbook, written as XML text and read back from it. Rows count from 1.

openpyxl and lxml keep an object for each cell, which takes most of the time and the memory of a long sheet.
So openpyxl writes only a sheet's frame, which is all but its cells.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from html import escape, unescape
from io import BytesIO
from itertools import pairwise, starmap, zip_longest
from math import isfinite
from typing import NamedTuple

from owxl.records.rows import column_number, letters
from owxl.xlsx.sheet_xml import cached_value, cut_at_cells, text_xml, unexpected_xml

NO_CELL = "/>"  # It has neither a format nor a value, so it is left out.
_ROW = re.compile(rb'<row r="(\d+)"([^>]*?)/?>')
_DIMENSION = re.compile(rb'(?<=<dimension ref=")[^"]*')
_FORMAT = re.compile(r'(?: s="\d+")?')
_FORMATTED = re.compile(rb'(<c r="\w+" s=")(\d+)')
_SPILL = re.compile(rb' cm="1"(?=><f)')
_CELL = re.compile(
    r'<c r="([A-Z]+)\d+"(?: s="(\d+)")?( t="\w+")?[^>]*>'
    r"(?:<f[^>]*>([^<]*)</f>)?(?:(?:<is><t|<v)[^>]*>([^<]*))?"
)


def constant(value: float | str | None) -> str:
    """A cell's XML after its address and its format."""
    if isinstance(value, str) and value:
        text = text_xml(value)
        spacing = "" if text == text.strip() else ' xml:space="preserve"'
        text = text.replace("\r", "&#13;")
        return f' t="inlineStr"><is><t{spacing}>{text}</t></is></c>'
    return f"><v>{value:.16g}</v></c>" if isinstance(value, int | float) and isfinite(value) else NO_CELL


def formula(text: str, cached: float | str, array: str = "") -> str:
    """The same for a formula, which fills the cells of `array` if there are any."""
    fills = f' t="array" ref="{array}"' if array else ""
    return cached_value(f"<f{fills}>{escape(text, False)}</f>", cached)


class NewCells:
    """One sheet's cells, each as its XML after its address. Cells that are alike may share one text."""

    def __init__(self) -> None:
        self._columns: dict[int, list[str]] = defaultdict(list)

    @property
    def last_row(self) -> int:
        return max(map(len, self._columns.values()), default=1)

    def put(self, row: int, column: int, cells: Sequence[str]) -> None:
        """From a row downwards. Columns count from 0. A cell without a format keeps that of its place."""
        held, top = self._columns[column], row - 1
        held += [NO_CELL] * (top - len(held))
        replaced = held[top : top + len(cells)]
        held[top : top + len(cells)] = cells
        for index, old in enumerate(replaced, top):
            if not _format_of(held[index]):
                held[index] = _format_of(old) + held[index]

    def framed(self, frame: bytes, heights: Mapping[int, float], usual: float) -> bytes:
        """The whole sheet. Its `heights` are only those to start from, so that a row can still grow."""
        before, rows, after = cut_at_cells(frame)
        corner = f"A1:{letters(max(self._columns, default=0))}{self.last_row}"
        before, found = _DIMENSION.subn(corner.encode(), before)
        if not found:
            raise unexpected_xml("a sheet's size")
        settings = {int(row): attributes.decode() for row, attributes in _ROW.findall(rows)}
        columns = (_addressed(letters(column), cells) for column, cells in sorted(self._columns.items()))
        framing = [""] * max(settings, default=0)  # A row with settings is written even below the last cell.
        file = BytesIO()
        file.write(before)
        for row, across in enumerate(zip_longest(framing, *columns, fillvalue=""), 1):
            cells, attributes = "".join(across), settings.get(row, "")
            if cells or attributes:
                if heights and ' ht="' not in attributes:
                    attributes += f' ht="{heights.get(row, usual):g}"'
                file.write(f'<row r="{row}"{attributes}>{cells}</row>'.encode())
        file.write(after)
        return file.getvalue()


def _addressed(column: str, cells: Sequence[str]) -> Iterator[str]:
    return ("" if cell == NO_CELL else f'<c r="{column}{row}"{cell}' for row, cell in enumerate(cells, 1))


def _format_of(cell: str) -> str:
    return found[0] if (found := _FORMAT.match(cell)) else ""


class WrittenCell(NamedTuple):
    value: float | str | None  # Text of spaces alone is none.
    formula: str
    format: str


def row_spans(rows: bytes) -> dict[int, slice]:
    """Where each row's XML lies, by its number."""
    starts = {int(found[1]): found.start() for found in _ROW.finditer(rows)}
    return dict(zip(starts, starmap(slice, pairwise([*starts.values(), len(rows)])), strict=True))


def cells_in(row: bytes) -> dict[int, WrittenCell]:
    """By their columns, counted from 1."""
    return {
        column_number(column): WrittenCell(
            None
            if not value.strip()
            else unescape(value).replace("_x005F_", "_")
            if is_text
            else float(value),
            unescape(text),
            format,
        )
        for column, format, is_text, text, value in _CELL.findall(row.decode())
    }


def with_formats(cells: bytes, numbers: Mapping[bytes, bytes]) -> bytes:
    """Cells with other numbers for their formats."""
    pieces = _FORMATTED.split(cells)
    pieces[2::3] = map(numbers.__getitem__, pieces[2::3])
    return b"".join(pieces)


def without_spills(cells: bytes) -> bytes:
    """Cells whose arrays are all fixed, for a file that has no means of marking the others."""
    return _SPILL.sub(b"", cells)
