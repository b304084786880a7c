"""An .xlsx file as its parts. The same parts always give the same bytes."""

import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from lxml import etree

from owxl.core.errors import RuleError
from owxl.core.files import MEGABYTE

if TYPE_CHECKING:  # Reading a workbook never pays for the import.
    from openpyxl import Workbook

Parts = dict[str, bytes]

LARGEST_UNPACKED = 200 * MEGABYTE
MOST_PARTS = 2_000
_TIMESTAMPS = re.compile(rb"<dcterms:(created|modified)\b.*?</dcterms:\1>")
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)
# The order that Microsoft's validator wants, and openpyxl does not keep.
_FONT_ORDER = (
    *("b", "i", "strike", "condense", "extend", "outline", "shadow", "u", "vertAlign"),
    *("sz", "color", "name", "family", "charset", "scheme"),
)
_PLAIN_OPENING = re.compile(rb'(<\?xml version="1.0" encoding="UTF-8"[^>]*>\s*)?<[A-Za-z]')
_USUAL_OPENING = 1_024  # Bytes. A part is read whole only if its first element is not among them.
_OLE = b"\xd0\xcf\x11\xe0"
SAVE_AS = "Open it and use Save As, with the type Excel Workbook (.xlsx)"


def unpack(data: bytes) -> Parts:
    """The parts of a user's file, within the limits."""
    if data.startswith(_OLE):
        # The file is refused either way, so a search for this stream's name will do to choose the words.
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise RuleError("This workbook has a password. Save a copy without one.")
        raise RuleError(f"This is an old .xls workbook. {SAVE_AS}.")
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = archive.infolist()
            if len(members) > MOST_PARTS or sum(member.file_size for member in members) > LARGEST_UNPACKED:
                limit = f"{LARGEST_UNPACKED // MEGABYTE} MB in {MOST_PARTS:,} parts"
                raise RuleError(f"This workbook unpacks to over the limit of {limit}. Remove unused sheets.")
            # Reading only the stated size keeps a false size from passing the limit.
            parts = {member.filename: archive.open(member).read(member.file_size) for member in members}
    except _DAMAGE:
        raise RuleError(f"This is not an .xlsx workbook, or it is damaged. {SAVE_AS}.") from None
    if "content.xml" in parts:
        raise RuleError(f"This is an .ods workbook. {SAVE_AS}.")
    if "xl/workbook.xml" not in parts:
        raise RuleError(f"This is not an .xlsx workbook. {SAVE_AS}.")
    if any(_has_doctype(part) for name, part in parts.items() if name.endswith((".xml", ".rels"))):
        raise RuleError(f"This workbook defines XML entities, which owxl never expands. {SAVE_AS}.")
    return parts


class _Opening:
    """Is told by a parser what an XML file begins with: a document type, or else its first element."""

    first = ""

    def doctype(self, *_: object) -> None:
        self.first = self.first or "doctype"

    def start(self, *_: object) -> None:
        self.first = self.first or "element"

    def close(self) -> None:
        pass


def _has_doctype(xml: bytes) -> bool:
    """Only a document type can define entities. A damaged part is left for its reader to refuse."""
    if _PLAIN_OPENING.match(xml):
        return False
    opening = _Opening()
    parser = etree.XMLParser(target=cast(Any, opening), resolve_entities=False)
    for text in xml[:_USUAL_OPENING], xml:
        with suppress(etree.XMLSyntaxError):
            etree.fromstring(text, parser)
        if opening.first:
            break
    return opening.first == "doctype"


def peek(path: Path, name: str) -> bytes:
    """The start of one part, or nothing if the file cannot give it."""
    try:
        with ZipFile(path) as archive:
            return archive.open(name).read(MEGABYTE)
    except (OSError, KeyError, *_DAMAGE):
        return b""


def pack(parts: Parts) -> bytes:
    return pack_in_turn(parts.items())


def pack_in_turn(parts: Iterable[tuple[str, bytes]]) -> bytes:
    """For parts that are made one at a time, so that only one is ever held."""
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, part in parts:
            member = ZipInfo(name)
            member.create_system = 0
            archive.writestr(member, part, ZIP_DEFLATED)
    return file.getvalue()


def saved(workbook: "Workbook") -> Parts:
    """The parts that openpyxl writes, without the time of writing."""
    from openpyxl.writer.excel import ExcelWriter

    workbook.properties.creator = "owxl"
    workbook.calculation.fullCalcOnLoad = None
    file = BytesIO()
    ExcelWriter(workbook, ZipFile(file, "w")).save()  # Unlike `workbook.save`, this compresses nothing.
    with ZipFile(file) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts["docProps/core.xml"] = _TIMESTAMPS.sub(b"", parts["docProps/core.xml"])
    styles = etree.fromstring(parts["xl/styles.xml"])
    for font in styles.iter("{*}font"):
        font[:] = sorted(font, key=lambda detail: _FONT_ORDER.index(etree.QName(detail).localname))
    return parts | {"xl/styles.xml": etree.tostring(styles)}


def is_workbook(data: bytes, suffix: str) -> bool:
    """Whether a file is meant as a workbook, as opposed to a table of text."""
    return data.startswith((b"PK\x03\x04", _OLE)) or suffix.lower() in (".xlsx", ".xlsm")
