"""The formats of a saved file. Formats are only ever added, so that every cell keeps its own."""

from copy import deepcopy
from typing import NamedTuple

from lxml import etree

from owxl.xlsx.saved_file import MAIN, Element, section

_ORDER = (
    *("numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "cellStyles", "dxfs"),
    *("tableStyles", "colors", "extLst"),
)
_FIRST_CUSTOM_FORMAT = 164
_DETAILS = {"fontId": "fonts", "fillId": "fills", "borderId": "borders"}
_OFF = "0", "false", "none"


class Marking(NamedTuple):
    """What people change to mark a cell, read alike whichever program saved the file."""

    fill: str
    colour: str
    emphasis: tuple[str, ...]


class Palette(NamedTuple):
    """All that one workbook's cell formats and conditional formats look like."""

    markings: set[Marking]
    effects: set[tuple[Marking, str]]


class Styles:
    def __init__(self, root: Element) -> None:
        self.root = root
        self._indexes: dict[str, dict[str, int]] = {}
        self._markings: dict[str, Marking] = {}

    def adopt_all(self, other: "Styles") -> tuple[list[str], list[str]]:
        """Add another file's cell formats and conditional formats, and return their numbers here."""
        codes = {each.get("numFmtId"): each.get("formatCode") for each in other._list("numFmts")}
        cells = []
        for style in map(deepcopy, other._list("cellXfs")):
            for attribute, kind in _DETAILS.items():
                style.set(attribute, self._add(kind, other._item(kind, style.get(attribute))))
            if code := codes.get(style.get("numFmtId")):
                style.set("numFmtId", self._number_format(code))
            cells.append(self._add("cellXfs", style))
        return cells, [self._add("dxfs", each) for each in other._list("dxfs")]

    def marking_of(self, number: str) -> Marking:
        if number not in self._markings:
            style = self._item("cellXfs", number)
            font, fill = self._item("fonts", style.get("fontId")), self._item("fills", style.get("fillId"))
            self._markings[number] = _marking(font, fill.find("*[@patternType='solid']/{*}fgColor"))
        return self._markings[number]

    def effect(self, number: str | None) -> tuple[Marking, str]:
        """What a conditional format does: its marking and its number format."""
        style = self._item("dxfs", number)
        code = next((each.get("formatCode") for each in style.iterfind("{*}numFmt")), "")
        return _marking(style.find("{*}font"), style.find("{*}fill/*/{*}bgColor")), code

    def marked_like(self, cell: Element, other: Element) -> str:
        """The number of a cell's format, with the lettering and the fill of another cell."""
        style, model = deepcopy(self._item("cellXfs", cell.get("s"))), self._item("cellXfs", other.get("s"))
        style.attrib.update({name: model.get(name, "0") for name in ("fontId", "fillId")})
        style.attrib.update({"applyFont": "1", "applyFill": "1"})
        return self._add("cellXfs", style)

    def _list(self, kind: str) -> list[Element]:
        return list(self.root.iterfind(f"{MAIN}{kind}/*"))

    def _item(self, kind: str, number: str | None) -> Element:
        """Spreadsheets take a number that is out of range for no format at all."""
        items, index = self.root.find(MAIN + kind), int(number or 0)
        return items[index] if items is not None and index < len(items) else etree.Element(f"{MAIN}xf")

    def _add(self, kind: str, item: Element) -> str:
        items = section(self.root, kind, _ORDER)
        if kind not in self._indexes:
            self._indexes[kind] = {_spelled(each): index for index, each in enumerate(items)}
        if (key := _spelled(item)) not in self._indexes[kind]:
            self._indexes[kind][key] = len(items)
            items.append(deepcopy(item))
            items.set("count", str(len(items)))
        return str(self._indexes[kind][key])

    def _number_format(self, code: str) -> str:
        known = {each.get("formatCode"): int(each.get("numFmtId")) for each in self._list("numFmts")}
        if code not in known:
            used = (int(each.get("numFmtId")) + 1 for each in self.root.iter(f"{MAIN}numFmt"))
            known[code] = max([_FIRST_CUSTOM_FORMAT, *used])
            self._add("numFmts", etree.Element(f"{MAIN}numFmt", numFmtId=str(known[code]), formatCode=code))
        return str(known[code])


def _spelled(item: Element) -> str:
    return repr([(each.tag, sorted(each.items())) for each in item.iter()])


def _marking(font: Element | None, fill: Element | None) -> Marking:
    details = {} if font is None else {etree.QName(each).localname: each for each in font}
    emphasis = (each for each in ("b", "i", "u", "strike") if each in details)
    colour = _colour(details.get("color"))
    return Marking(
        _colour(fill),
        "" if colour in ("000000", "theme 1") else colour,
        tuple(each for each in emphasis if details[each].get("val") not in _OFF),
    )


def _colour(colour: Element | None) -> str:
    if colour is None or colour.get("auto"):
        return ""
    if "rgb" in colour.attrib:
        return str(colour.get("rgb"))[-6:].upper()
    return f"theme {colour.get('theme')}" if "theme" in colour.attrib else f"index {colour.get('indexed')}"
