"""Cuts the XML that openpyxl saved at its slots, once, and joins values into it for each document.

Patterns do this in place of a parser, so that all else keeps its bytes. They know only how openpyxl writes,
and so compiling raises an error wherever they meet anything else.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from html import unescape
from typing import NamedTuple

from owxl.core.values import serial_number
from owxl.xlsx.forms.placeholders import Data
from owxl.xlsx.package import Parts
from owxl.xlsx.sheet_xml import sheet_parts, text_xml, unexpected_xml

# Gives the value for one place in a document. The number counts the copies of a repeated row.
Slot = Callable[[Data, int], object]

_OPEN, _CLOSE = "owxl_slot_", "_"
_SLOT = re.compile(f"{_OPEN}(\\d+){_CLOSE}")
_SHEET = re.compile(r"(.*?<sheetData>)(.*)(</sheetData>.*)", re.DOTALL)
_ROW = re.compile(r'<row r="(\d+)"((?: [\w:]+="[^"]*")*) ?(?:/>|>(.*?)</row>)', re.DOTALL)
_CELL = re.compile(r'<c r="([A-Z]+)\d+"( s="\d+")?( t="\w+")? ?(?:/>|>(.*?)</c>)', re.DOTALL)
_ALONE = re.compile(f"<is><t>{_SLOT.pattern}</t></is>")
_HEIGHT = re.compile(r' (ht|customHeight)="[^"]*"')
_MERGES = re.compile(r"<mergeCells[^>]*>(.*?)</mergeCells>")
_MERGE = re.compile(r'<mergeCell ref="([A-Z]+)(\d+):([A-Z]+)(\d+)" ?/>')
_DIMENSION = re.compile("<dimension [^>]*/>")
_HIDDEN = ' hidden="1"'
_MAY_HOLD_SLOTS = "xl/workbook.xml", "xl/charts/"  # Besides the sheets.
_TAG = re.compile(r"<[^>]*>")
_ROW_NUMBER = "\0"  # Stands for it until a row is written. No XML holds this character.
_TEXT = '<t xml:space="preserve">'


def slot_text(number: int) -> str:
    """What stands for a slot in the workbook that openpyxl saves."""
    return f"{_OPEN}{number}{_CLOSE}"


def _matches(pattern: re.Pattern[str], xml: str, what: str) -> list[re.Match[str]]:
    """Every match, where the XML must consist of nothing else."""
    found = list(pattern.finditer(xml))
    if sum(len(each[0]) for each in found) != len(xml):
        raise unexpected_xml(what)
    return found


@dataclass
class RowPlan:
    """How one sheet's rows change with their values."""

    heights: dict[str, Callable[[str], float]] = field(default_factory=dict)  # Of a cell's row; 0 if it fits.
    spare: set[int] = field(default_factory=set)  # Hidden rows that appear when they hold a value.
    repeated: range = range(0)  # The last rows, which are written `copies` times.
    copies: Callable[[Data], int] = lambda data: 0


class _Text:
    """XML with slots in it."""

    def __init__(self, xml: str, slots: Sequence[Slot]) -> None:
        self.start, *rest = _SLOT.split(xml)
        self.slots = [slots[int(number)] for number in rest[::2]]
        self.between = rest[1::2]

    def values(self, data: Data, copy: int = 0) -> list[str]:
        return [text_xml(str(slot(data, copy))) for slot in self.slots]

    def joined(self, values: list[str]) -> str:
        return self.start + "".join(map(str.__add__, values, self.between))


class _Cell(NamedTuple):
    before: str  # The row's XML since the last such cell, and this one's opening.
    kind: str
    content: Slot | _Text
    height: Callable[[str], float] | None


class _Row:
    def __init__(self, found: re.Match[str], plan: RowPlan, slots: Sequence[Slot]) -> None:
        self.number, self.attributes = int(found[1]), found[2]
        self.spare = self.number in plan.spare
        if " hidden=" in self.attributes.replace(_HIDDEN, ""):
            raise unexpected_xml("a hidden row")
        self.cells: list[_Cell] = []
        self.rest = ""
        for cell in _matches(_CELL, found[3] or "", "a cell"):
            column, style, kind, content = cell.groups("")
            self.rest += f'<c r="{column}{_ROW_NUMBER}"{style}'
            if _OPEN not in content:
                self.rest += f"{kind}>{content}</c>" if content else "/>"
                continue
            alone = _ALONE.fullmatch(content)
            if not alone and _SLOT.fullmatch(_TAG.sub("", content)):  # A number would become text.
                raise unexpected_xml("a cell's text")
            filling = slots[int(alone[1])] if alone else _Text(content.replace("<t>", _TEXT), slots)
            self.cells.append(_Cell(self.rest, kind, filling, plan.heights.get(f"{column}{self.number}")))
            self.rest = ""

    def xml(self, data: Data, copy: int = 0, down: int = 0) -> str:
        pieces, tallest, used = [], 0.0, False
        for before, kind, content, height in self.cells:
            if isinstance(content, _Text):
                xml, words = _text_cell(content, kind, data, copy)
            else:
                xml, words = _value_cell(content(data, copy))
            pieces.append(before + xml)
            used = used or xml != "/>"
            if words and height:
                tallest = max(tallest, height(words))
        attributes = self.attributes.replace(_HIDDEN, "") if used and self.spare else self.attributes
        if tallest:
            attributes = f'{_HEIGHT.sub("", attributes)} ht="{tallest:g}" customHeight="1"'
        xml = f'<row r="{_ROW_NUMBER}"{attributes}>{"".join(pieces)}{self.rest}</row>'
        return xml.replace(_ROW_NUMBER, str(self.number + down))


def _value_cell(value: object) -> tuple[str, str]:
    """The rest of a cell that holds one value, and any words in it. Text is never a formula."""
    if value is None or value == "":
        return "/>", ""
    if isinstance(value, date) and value.year > 1900:
        value = serial_number(value)
    if isinstance(value, int | float):
        return f"><v>{value!r}</v></c>", ""
    words = str(value)
    return f' t="inlineStr"><is>{_TEXT}{text_xml(words)}</t></is></c>', words


def _text_cell(content: _Text, kind: str, data: Data, copy: int) -> tuple[str, str]:
    """The rest of a cell that holds a formula or a sentence. Bare punctuation is left out."""
    values = content.values(data, copy)
    xml = content.joined(values)
    words = unescape(_TAG.sub("", xml)) if "inlineStr" in kind else ""
    if not any(values) and not any(map(str.isalnum, words)):
        return "/>", ""
    return f"{kind}>{xml}</c>", words


def _merges_in(xml: str) -> list[tuple[str, ...]]:
    section = _MERGES.search(xml)
    if not section and "<mergeCell" in xml:
        raise unexpected_xml("merged cells")
    return [each.groups() for each in _matches(_MERGE, section[1] if section else "", "merged cells")]


class _Sheet:
    def __init__(self, head: str, rows: str, tail: str, plan: RowPlan, slots: Sequence[Slot]) -> None:
        self.plan, self.tail = plan, _Text(tail, slots)
        # A reader trusts the stated size, which repeated rows outgrow.
        self.head = _DIMENSION.sub("", head) if plan.repeated else head
        if plan.repeated and "<dimension" in self.head:
            raise unexpected_xml("a sheet's size")
        self.merges = _merges_in(tail) if plan.repeated else []
        every = [_Row(row, plan, slots) for row in _matches(_ROW, rows, "a row")]
        self.repeated = [row for row in every if row.number in plan.repeated]
        self.rows = [row if row.cells else row.xml({}) for row in every if row.number not in plan.repeated]

    def xml(self, data: Data) -> str:
        rows = [row if isinstance(row, str) else row.xml(data) for row in self.rows]
        tail = self.tail.joined(self.tail.values(data))
        if self.repeated:
            step, copies = len(self.plan.repeated), self.plan.copies(data)
            rows += [row.xml(data, copy, copy * step) for copy in range(copies) for row in self.repeated]
            tail = _MERGES.sub(f"<mergeCells>{''.join(self._repeated_merges(copies))}</mergeCells>", tail)
        return self.head + "".join(rows) + tail

    def _repeated_merges(self, copies: int) -> Iterator[str]:
        step = len(self.plan.repeated)
        for left, top, right, bottom in self.merges:
            for down in range(0, copies * step, step) if int(top) in self.plan.repeated else (0,):
                yield f'<mergeCell ref="{left}{int(top) + down}:{right}{int(bottom) + down}"/>'


class CompiledTemplate:
    """The parts of a document, ready for its values. `row_plans` has every sheet that holds cells."""

    def __init__(self, parts: Parts, row_plans: Mapping[str, RowPlan], slots: Sequence[Slot]) -> None:
        self._parts = parts
        self._sheets: dict[str, _Sheet] = {}
        names = sheet_parts(parts)
        for title, plan in row_plans.items():
            if not (found := _SHEET.fullmatch(parts[names[title]].decode())):
                raise unexpected_xml("a sheet")
            self._sheets[names[title]] = _Sheet(found[1], found[2], found[3], plan, slots)
        self._others = {
            name: _Text(part.decode(), slots)
            for name, part in parts.items()
            if name.endswith(".xml") and name not in self._sheets and _OPEN.encode() in part
        }
        for name, text in self._others.items():
            if text.slots and not name.startswith(_MAY_HOLD_SLOTS):
                raise unexpected_xml(name)

    def fill(self, data: Data) -> Parts:
        filled = {name: sheet.xml(data).encode() for name, sheet in self._sheets.items()}
        filled |= {name: text.joined(text.values(data)).encode() for name, text in self._others.items()}
        return self._parts | filled
