"""The cells of one sheet of a saved file, to be read and changed in place. Rows and columns count from 1."""

from copy import deepcopy

from lxml import etree

from owxl.core.names import printable
from owxl.records.rows import column_number
from owxl.sheets.references import LAST_COLUMN, Corner, Reference, filled, parsed
from owxl.xlsx.saved_file import MAIN, Element, insert, remove, section

Place = tuple[int, int]
SharedFormulas = dict[str, tuple[Corner, str]]  # The first cell and the text of each filled formula.

# The order that the file format wants among a sheet's parts.
SHEET_ORDER = (
    *("sheetPr", "dimension", "sheetViews", "sheetFormatPr", "cols", "sheetData", "sheetCalcPr"),
    *("sheetProtection", "protectedRanges", "scenarios", "autoFilter", "sortState", "dataConsolidate"),
    *("customSheetViews", "mergeCells", "phoneticPr", "conditionalFormatting", "dataValidations"),
    *("hyperlinks", "printOptions", "pageMargins", "pageSetup", "headerFooter", "rowBreaks", "colBreaks"),
    *("customProperties", "cellWatches", "ignoredErrors", "smartTags", "drawing", "legacyDrawing"),
    *("legacyDrawingHF", "drawingHF", "picture", "oleObjects", "AlternateContent", "controls"),
    *("webPublishItems", "tableParts", "extLst"),
)
_LISTS = "cols", "mergeCells", "dataValidations", "hyperlinks", "tableParts"
_CELL, FORMULA, VALUE = f"{MAIN}c", f"{MAIN}f", f"{MAIN}v"


def address(place: Place) -> str:
    return Corner(*place).written(place[0])


def keep_value_only(cell: Element) -> None:
    """Turn a formula into the value that it last showed."""
    remove(cell.find(FORMULA))
    cell.attrib.pop("cm", None)
    if cell.get("t") == "str" or not cell.findtext(VALUE):
        write_text(cell, cell.findtext(VALUE, "").strip())


def write_text(cell: Element, text: str) -> None:
    """Make a cell hold this text, or nothing. Its format stays."""
    cell[:] = []
    cell.attrib.pop("t", None)
    if text:
        cell.set("t", "inlineStr")
        words = etree.SubElement(etree.SubElement(cell, f"{MAIN}is"), f"{MAIN}t")
        words.text = printable(text)
        words.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")


class Worksheet:
    """Call `tidy` after the last change."""

    def __init__(self, root: Element, last_row: int = 0, shared: SharedFormulas | None = None) -> None:
        """For a stretch of a sheet's rows, `last_row` and `shared` are from the stretches before it."""
        self.root = root
        self.rows: dict[int, Element] = {}
        self.cells: dict[Place, Element] = {}
        self._changed: set[int] = set()
        number = last_row
        for row in root.iterfind(f"{MAIN}sheetData/{MAIN}row"):
            # A file may leave out the address of a row or a cell that follows another.
            number = int(row.get("r", number + 1))
            row.set("r", str(number))
            self._take_in(number, row)
        self._unshare_formulas({} if shared is None else shared)

    def _take_in(self, number: int, row: Element) -> None:
        self.rows[number], column = row, 0
        for cell in row.iterchildren(_CELL):
            if (written := cell.get("r")) is None:
                cell.set("r", written := address((number, column + 1)))
            column = _column_of(written, column + 1)
            self.cells[number, column] = cell

    def format_at(self, place: Place) -> str:
        return self.cells[place].get("s", "0") if place in self.cells else "0"

    def formulas(self) -> dict[Place, str]:
        places = {cell: place for place, cell in self.cells.items()}
        found = (each for each in self.root.iter(FORMULA) if each.text and each.getparent() in places)
        return {places[each.getparent()]: each.text for each in found}

    def row(self, number: int) -> Element:
        """A row, which is added if the sheet lacks it."""
        self._changed.add(number)
        if number not in self.rows:
            self.rows[number] = etree.SubElement(self.section("sheetData"), f"{MAIN}row", r=str(number))
        return self.rows[number]

    def cell(self, place: Place) -> Element:
        """A cell, which is added if the sheet lacks it."""
        self.row(place[0])
        return self.cells[place] if place in self.cells else self.put(place, etree.Element(_CELL))

    def put(self, place: Place, cell: Element) -> Element:
        """Put a copy of a cell of the same workbook here."""
        row = self.row(place[0])
        if place in self.cells:
            remove(self.cells[place])
        self.cells[place] = copy = deepcopy(cell)
        copy.set("r", address(place))
        row.append(copy)
        return copy

    def section(self, tag: str) -> Element:
        return section(self.root, tag, SHEET_ORDER)

    def add(self, element: Element) -> Element:
        """Add a copy of one of a sheet's parts, such as a conditional format."""
        return insert(self.root, element, SHEET_ORDER)

    def tidy(self) -> None:
        """Put rows and cells in order, and make the sheet's stated size true."""
        for number in self._changed:
            self.rows[number].attrib.pop("spans", None)
            self.rows[number][:] = sorted(
                self.rows[number], key=lambda cell: _column_of(cell.get("r", ""), LAST_COLUMN)
            )
        if self._changed:
            self.section("sheetData")[:] = [self.rows[number] for number in sorted(self.rows)]
        corner = max(self.rows, default=1), max((column for _, column in self.cells), default=1)
        self.section("dimension").set("ref", f"A1:{address(corner)}")

    def _unshare_formulas(self, first: SharedFormulas) -> None:
        """Excel writes a filled formula once for all its cells. Each gets its own, so that it can change."""
        for formula in self.root.iterfind(f".//{FORMULA}[@t='shared']"):
            here = areas_in(formula.getparent().get("r"))[0].start
            there, text = first.setdefault(formula.get("si"), (here, formula.text or ""))
            formula.text = formula.text or filled(text, here.row - there.row, here.column - there.column)
            for attribute in "t", "si", "ref":
                formula.attrib.pop(attribute, None)


def areas_in(text: str, sheet: str = "") -> list[Reference]:
    """The ranges of a list such as "A1:B2 D4"."""
    return [area for each in text.split() if (area := parsed(each, sheet))]


def tidy_lists(root: Element) -> None:
    """A sheet's lists state their lengths, and none may be empty."""
    for found in list(root.iterchildren(*(MAIN + tag for tag in _LISTS))):
        if not len(found):
            remove(found)
        elif "count" in found.attrib:
            found.set("count", str(len(found)))


def _column_of(written: str, otherwise: int) -> int:
    return column_number(written.rstrip("0123456789")) or otherwise
