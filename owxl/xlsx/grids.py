"""A saved workbook or CSV file as grids of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from io import BytesIO, StringIO
from itertools import islice
from pathlib import Path
from typing import Any

from lxml import etree
from python_calamine import CalamineError, CalamineWorkbook

from owxl.core.errors import RuleError
from owxl.core.files import MEGABYTE, read_bytes
from owxl.core.values import UNSAVED
from owxl.records.rows import Grid
from owxl.sheets.references import area, parsed, sheet_prefix
from owxl.sheets.workbook import CellFormula
from owxl.xlsx import sheet_xml
from owxl.xlsx.package import is_workbook, peek, unpack
from owxl.xlsx.saved_file import SavedFile

LARGEST_CSV = 20 * MEGABYTE
_MOST_LINES = 200_000
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]  # What spreadsheets save.
_SEPARATORS = ",;\t|"
_SAMPLE = 100
_PROTECTED_SHEET = re.compile(rb'sheetProtection [^<>]*?\bsheet="(?:1|true)"')
_PROTECTED_STRUCTURE = re.compile(rb'workbookProtection [^<>]*?\blockStructure="(?:1|true)"')
_AS_UTF_8 = 'choose the type "CSV UTF-8" in Excel, or the character set "Unicode (UTF-8)" in LibreOffice.'
_OLD_ENCODING = (
    "This file is not in UTF-8, so it was read as Western European (Windows-1252). "
    f"If a name looks wrong, use Save As and {_AS_UTF_8}"
)


class SavedWorkbook:
    """Reads a sheet only when it is asked for."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.parts = unpack(data)
        self.sheets = {
            name: self.parts[part]
            for name, part in sheet_xml.sheet_parts(self.parts).items()
            if part in self.parts
        }

    @cached_property
    def _values(self) -> CalamineWorkbook:
        return CalamineWorkbook.from_filelike(BytesIO(self.data))

    def cells(self, name: str) -> tuple[list[list[Any]], list[sheet_xml.SavedCell]]:
        """A sheet's values from A1, and the cells whose value is an error or was never saved."""
        sheet_xml.require_within_limits(name, self.sheets[name])
        try:
            sheet = self._values.get_sheet_by_name(name, load_merged_cells=False)
            rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
        except CalamineError:
            raise RuleError(f"The sheet {name} is damaged. Open it in a spreadsheet and save it.") from None
        if valueless := list(sheet_xml.valueless(self.sheets[name])):
            width = max(len(rows[0]) if rows else 0, *(cell.column + 1 for cell in valueless))
            rows += [[] for _ in range(len(rows), max(cell.row for cell in valueless) + 1)]
            rows = [row + [""] * (width - len(row)) for row in rows]
            for cell in valueless:
                rows[cell.row][cell.column] = cell.error or UNSAVED
        return rows, valueless

    def grid(self, sheet: str) -> Grid:
        return Grid(sheet, self.cells(sheet)[0])

    def formulas(self, sheet: str, mentioning: Sequence[str] = ()) -> Iterator[CellFormula]:
        xml = self.sheets[sheet]
        # A search of the bytes spares reading a sheet that cannot hold one. Callers parse what they get.
        folded = xml.lower() if mentioning else b""
        wanted = not mentioning or any(word.lower().encode() in folded for word in mentioning)
        return sheet_xml.formulas(xml if wanted else b"")

    def is_protected(self, sheet: str) -> bool:
        return bool(_PROTECTED_SHEET.search(self.sheets.get(sheet, b"")))

    @property
    def has_protected_structure(self) -> bool:
        return bool(_PROTECTED_STRUCTURE.search(self.parts["xl/workbook.xml"]))

    @cached_property
    def names(self) -> dict[str, str]:
        found = etree.fromstring(self.parts["xl/workbook.xml"]).iter("{*}definedName")
        # A copied sheet gets names of its own, which the live call never sees.
        whole = (each for each in found if each.get("localSheetId") is None)
        return {each.get("name", "").casefold(): each.text or "" for each in whole}

    @cached_property
    def tables(self) -> dict[str, str]:
        file, found = SavedFile(self.parts), {}
        for sheet, part in sheet_xml.sheet_parts(self.parts).items():
            for table in map(file.xml, file.linked(part, "table")):
                if not (whole := parsed(table.get("ref", ""))):
                    continue
                name, prefix, left = table.get("displayName", ""), sheet_prefix(sheet), whole.start.column - 1
                top = whole.start.row + int(table.get("headerRowCount", 1))
                bottom = whole.end.row - int(table.get("totalsRowCount", 0))
                found[name] = prefix + area(top, left, bottom, whole.end.column - 1)
                for at, column in enumerate(table.iter("{*}tableColumn"), left):
                    found[f"{name}[{column.get('name')}]"] = prefix + area(top, at, bottom, at)
        return {name.casefold(): cells for name, cells in found.items()}


def read_grids(path: Path) -> list[Grid]:
    """Each sheet of a workbook, or the one table of a CSV file."""
    data = read_bytes(path)
    if not is_workbook(data, path.suffix):
        return [csv_grid(path.name, data)]
    workbook = SavedWorkbook(data)
    return [workbook.grid(name) for name in workbook.sheets]


def names_in(path: Path) -> set[str]:
    """The names of a file's sheets and ranges, in lower case. A bad file is left for its reader to refuse."""
    parser = etree.XMLParser(recover=True, resolve_entities=False)  # It is given only the start of the part.
    root = None
    with suppress(etree.XMLSyntaxError):
        root = etree.fromstring(peek(path, "xl/workbook.xml"), parser)
    named = () if root is None else root.iter("{*}sheet", "{*}definedName")
    return {each.get("name", "").strip().casefold() for each in named}


def decoded(data: bytes) -> str:
    return _decoded(data)[0]


def _decoded(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    from charset_normalizer import from_bytes  # Only text files pay for the import.

    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1)
    # They come likeliest first, but UTF-8 with names in two scripts looks less likely than it is.
    best = min(readings, key=lambda each: each.encoding != "utf_8" or "\0" in str(each), default=None)
    if best is None or "\0" in (text := str(best)):
        raise RuleError(
            f"This is neither a workbook nor text that owxl can read. Save it as .xlsx, or {_AS_UTF_8}"
        )
    return text, best.encoding


def csv_grid(name: str, data: bytes) -> Grid:
    if len(data) > LARGEST_CSV:
        raise RuleError(f"This table is over the limit of {LARGEST_CSV // MEGABYTE} MB. Save a smaller one.")
    text, encoding = _decoded(data)

    def rows(separator: str, most: int) -> list[list[str]]:
        reader = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        return list(islice(reader, most))

    def regularity(separator: str) -> tuple[int, int]:
        widths = Counter(len(row) for row in rows(separator, _SAMPLE) if len(row) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    try:
        separator = max(_SEPARATORS, key=regularity)
        table = rows(separator, _MOST_LINES + 1)
    except csv.Error:
        raise RuleError("A value in this table is far too long. Look for an unclosed quote.") from None
    if len(table) > _MOST_LINES:
        raise RuleError(f"This table is over the limit of {_MOST_LINES:,} lines. Save a smaller one.")
    grid = Grid(name, table, notice=_OLD_ENCODING if encoding == "cp1252" and not text.isascii() else "")
    if '"' in text:
        _require_closed_quotes(grid, separator, text)
    return grid


def _require_closed_quotes(grid: Grid, separator: str, text: str) -> None:
    """A value that opens a quote runs on to the next one, or to the end, and swallows the rows between."""
    width = max(map(len, grid.rows[:_SAMPLE]))
    for down, row in enumerate(grid.rows):
        for across, cell in enumerate(row):
            swallowed_row = len(cell.splitlines()) > 1 and cell.count(separator) >= max(width - 1, 1)
            at_the_end = (down + 1, across + 1) == (len(grid.rows), len(row))
            if swallowed_row or (at_the_end and cell and text.endswith(f'"{cell}')):
                message = "A quote opens here and does not close on its line. Close it, or remove it."
                raise RuleError(str(grid.problem(message, down, across)))
