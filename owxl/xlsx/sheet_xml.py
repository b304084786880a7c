"""The little that owxl does to a sheet's XML, where no library will.

Patterns stand in for a parser here. A limit must be enforced before anything is parsed, and every sheet is
searched for its few errors and formulas, which a parser would take far longer to find.
"""

import posixpath
import re
from collections.abc import Iterator
from html import escape, unescape
from typing import NamedTuple

from lxml import etree

from owxl.core.errors import RuleError
from owxl.core.names import printable
from owxl.records.rows import column_number, letters
from owxl.sheets.references import filled, parsed
from owxl.sheets.workbook import CellFormula
from owxl.xlsx.package import Parts

_LONGEST_TEXT = 32_767
MOST_VALUES = 1_000_000
MOST_CELLS = 12_000_000  # In the rectangle from A1 to a sheet's last value. A full Calc sheet has 11,000,000.

# No pattern reads past the next tag or cell, so that a damaged sheet takes no longer than a sound one.
_FILLED = re.compile(rb'<(?:\w+:)?c (?:[^<>]*? )?r="([A-Z]{1,9})(\d{1,9})"[^<>]*+(?<!/)>(?!</)')
_FAR_OUT = re.compile(rb' r="[A-Z](?:[A-Z]{2}|[A-Z]\d{4}|\d{6})')
_CELL = re.compile(rb"<((?:\w+:)?c) ([^<>]*+)(?<!/)>((?:[^<]++|<(?!/?\1[ >]))*+)</\1>")
_PLACE = re.compile(rb'\br="([A-Z]{1,9})(\d{1,9})"')
_FORMULA = re.compile(rb"<(?:\w+:)?f\b[^<>]*?(?:/>|>([^<]*)</(?:\w+:)?f>)")
_SHARED = re.compile(rb'^[^>]* si="(\d+)"')
_ARRAY = re.compile(rb'^(?=[^>]* t="array")[^>]* ref="([A-Z\d:]+)"')
_VALUE = re.compile(rb"<(?:\w+:)?v(?: [^>]*)?>([^<]+)")
# A formula's end that no value follows. Empty text is saved as t="str" with an empty value.
_WITHOUT_VALUE = re.compile(rb"f>(?<!<f>)(?!<(?:\w+:)?v(?: [^>/]*)?>[^<])")
_CODE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")  # Spreadsheets read _x0041_ as A.
_OWN_ROWS = b'<sheetData xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
_ROWS = re.compile(rb"<((?:\w+:)?sheetData)\b[^<>]*?(/?)>")


class SavedCell(NamedTuple):
    row: int  # Both counted from 0.
    column: int
    formula: str | None
    error: str
    unsaved: bool


def unexpected_xml(what: str) -> RuleError:
    """The error for when a pattern misses what openpyxl wrote, since going on would give a wrong file."""
    return RuleError(
        f"openpyxl wrote {what} in a way that owxl does not know. Install owxl again, or report this."
    )


def sheet_parts(parts: Parts) -> dict[str, str]:
    """The part that holds each sheet, by the sheet's name."""
    try:
        links = etree.fromstring(parts["xl/_rels/workbook.xml.rels"])
        targets = {link.get("Id"): link.get("Target", "") for link in links}
        return {
            sheet.get("name", ""): posixpath.join("/xl", targets[str(link)]).lstrip("/")
            for sheet in etree.fromstring(parts["xl/workbook.xml"]).iter("{*}sheet")
            for attribute, link in sheet.items()
            if str(attribute).endswith("}id")
        }
    except (KeyError, etree.XMLSyntaxError):
        raise RuleError("This workbook is damaged. Open it in a spreadsheet program and save it.") from None


def require_within_limits(name: str, xml: bytes, corner: tuple[int, int] | None = None) -> None:
    """A reader takes memory for every cell up to the farthest value, so one stray value could exhaust it.

    `corner` is that value's row and column, where they are known.
    """
    if xml.count(b"v>") + xml.count(b"is>") > 2 * MOST_VALUES:
        raise RuleError(f"The sheet {name} is over the limit of {MOST_VALUES:,} values. Split it in two.")
    row, column = corner or _far_corner(xml)
    if column * row > MOST_CELLS:
        raise RuleError(
            f"The sheet {name} reaches column {letters(column - 1)} and row {row:,}, over the limit of "
            f"{MOST_CELLS:,} cells. Clear the stray values far below or to the right."
        )


def _far_corner(xml: bytes) -> tuple[int, int]:
    """The last row and column with a value, unless the sheet is plainly small."""
    places = _FILLED.findall(xml) if _FAR_OUT.search(xml) else []
    columns = (column_number(each.decode()) for each in {column for column, _ in places})
    return max((int(row) for _, row in places), default=1), max(columns, default=1)


def _saved(cell: re.Match[bytes]) -> SavedCell | None:
    _, attributes, content = cell.groups()
    if not (place := _PLACE.search(attributes)):
        return None
    formula, value = _FORMULA.search(content), _VALUE.search(content)
    return SavedCell(
        int(place[2]) - 1,
        column_number(place[1].decode()) - 1,
        unescape((formula[1] or b"").decode(errors="replace")) if formula else None,
        value[1].decode(errors="replace") if value and b't="e"' in attributes else "",
        bool(formula and not value and b't="str"' not in attributes),
    )


def formulas(xml: bytes) -> Iterator[CellFormula]:
    """Excel writes a filled formula only in the first of its cells, so the others are derived from that."""
    firsts: dict[bytes, CellFormula] = {}
    for cell in _CELL.finditer(xml):
        if (written := _FORMULA.search(cell[3])) and (saved := _saved(cell)):
            found = CellFormula(saved.row, saved.column, saved.formula or "")
            if shared := _SHARED.search(written[0]):
                row, column, text, *_ = firsts.setdefault(shared[1], found)
                found = found._replace(text=filled(text, found.row - row, found.column - column))
            if (array := _ARRAY.search(written[0])) and (filling := parsed(array[1].decode())):
                found = found._replace(rows=len(filling.rows), columns=len(filling.columns))
            yield found


def valueless(xml: bytes) -> Iterator[SavedCell]:
    """The error cells and the formulas with no saved value, which calamine would read as blanks."""
    for cell in _CELL.finditer(xml) if b't="e"' in xml or _WITHOUT_VALUE.search(xml) else ():
        if b't="str"' not in cell[2] and (saved := _saved(cell)) and (saved.error or saved.unsaved):
            yield saved


def cut_at_cells(xml: bytes) -> tuple[bytes, bytes, bytes]:
    """What a sheet has before its rows, its rows, and what follows them."""
    if not (opening := _ROWS.search(xml)):
        return xml, b"", b""
    tag, is_empty = opening.groups()
    if is_empty:
        return xml[: opening.start()] + b"<%s>" % tag, b"", b"</%s>" % tag + xml[opening.end() :]
    end = max(xml.rfind(b"</" + tag), opening.end())
    return xml[: opening.end()], xml[opening.end() : end], xml[end:]


def with_rows(frame: bytes, *rows: bytes) -> bytes:
    """A sheet that had no rows, with these. Their tags have no prefix, though the frame's may."""
    before, _, after = cut_at_cells(frame)
    before, after = before[: before.rindex(b"<")], after[after.index(b">") + 1 :]
    return b"".join([before, _OWN_ROWS, *rows, b"</sheetData>", after])


def text_xml(text: str) -> str:
    """Text as it stands in a cell's XML."""
    return _CODE.sub("_x005F_", escape(printable(text[:_LONGEST_TEXT]), quote=False))


def cached_value(formula: str, value: float | str) -> str:
    """A cell's XML after its address and its format. `formula` is XML, or nothing inside an array."""
    if value == "" and formula:
        # LibreOffice recalculates a formula whose cached text is empty, which fails without the add-in.
        return f' t="str">{formula}<v xml:space="preserve"> </v></c>'
    if isinstance(value, str):
        return f' t="str">{formula}<v>{escape(printable(value), False)}</v></c>'
    return f">{formula}<v>{value:.15g}</v></c>"
