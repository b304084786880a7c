"""Checks a template's size, and takes its merged and its plain cells apart before openpyxl loads the rest.

openpyxl would spend nine tenths of its time redrawing the borders of merged cells, which the file already
holds, and most of what is left on cells that have only a format or a line of text.
"""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from lxml import etree
from openpyxl.worksheet.cell_range import CellRange

from owxl.core.errors import RuleError
from owxl.xlsx.saved_file import MAIN, Element, SavedFile, remove
from owxl.xlsx.sheet_xml import sheet_parts
from owxl.xlsx.worksheet import Worksheet

MOST_CELLS = 200_000
DAMAGED = "This template is damaged. Open it in a spreadsheet program and save it."
_CELL = re.compile(rb"<(?:\w+:)?c[\s/>]")


class PlainCell(NamedTuple):
    row: int
    column: int
    format: int
    text: str | None


class TemplateSource(NamedTuple):
    data: bytes  # The file, with no merged cells and no plain ones.
    merged: dict[str, list[CellRange]]  # Both by sheet.
    plain: dict[str, list[PlainCell]]


def source_of(file: SavedFile) -> TemplateSource:
    """The cells are taken out of `file` itself."""
    sheets = {title: part for title, part in sheet_parts(file.parts).items() if part in file.parts}
    try:
        cells = _count_cells([file.parts[part] for part in sheets.values()])
        parsed = sheets if cells <= MOST_CELLS else {}
        merged = {title: _take_merged(file.xml(part)) for title, part in parsed.items()}
        plain = {title: _take_plain(file.xml(part)) for title, part in parsed.items()}
    except (etree.XMLSyntaxError, TypeError, ValueError):
        raise RuleError(DAMAGED) from None
    cells += sum(area.size["rows"] * area.size["columns"] for areas in merged.values() for area in areas)
    if cells > MOST_CELLS:
        raise RuleError(f"This template has over the limit of {MOST_CELLS:,} cells. Delete the unused ones.")
    return TemplateSource(file.packed(), merged, plain)


def _count_cells(sheets: Sequence[bytes]) -> int:
    """Before any is parsed, as a sheet far past the limit could exhaust the memory."""
    cells = (cell for xml in sheets for cell in _CELL.finditer(xml))
    return sum(1 for _ in islice(cells, MOST_CELLS + 1))


def _take_plain(sheet: Element) -> list[PlainCell]:
    found = []
    for (row, column), cell in Worksheet(sheet).cells.items():
        text = _plain_text(cell) if len(cell) else None
        if text != "":
            found.append(PlainCell(row, column, int(cell.get("s") or 0), text))
            remove(cell)
    return found


def _plain_text(cell: Element) -> str:
    """A cell's own text, if that has one lettering and no code for a character, such as _x000D_."""
    inner = list(cell.iterdescendants())
    is_plain = cell.get("t") == "inlineStr" and [each.tag for each in inner] == [f"{MAIN}is", f"{MAIN}t"]
    text = inner[-1].text or "" if is_plain else ""
    return "" if "_x0" in text else text


def _take_merged(sheet: Element) -> list[CellRange]:
    areas = [each.get("ref", "") for each in sheet.iterfind("{*}mergeCells/{*}mergeCell")]
    for section in sheet.findall("{*}mergeCells"):
        remove(section)
    return [CellRange(area) for area in areas if ":" in area]
