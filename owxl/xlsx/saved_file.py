"""A saved workbook, opened to be changed in a copy. Every part that is not touched keeps its bytes."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from itertools import count
from typing import Any, NamedTuple
from urllib.parse import unquote

from lxml import etree

from owxl.core.errors import RuleError
from owxl.xlsx.package import Parts, pack_in_turn
from owxl.xlsx.sheet_xml import cut_at_cells, with_rows

Element = Any  # lxml's stubs leave much of an element untyped.

OPEN_XML = "http://schemas.openxmlformats.org"
MAIN = f"{{{OPEN_XML}/spreadsheetml/2006/main}}"
RELATED = f"{{{OPEN_XML}/officeDocument/2006/relationships}}"
ROOT, WORKBOOK = "", "xl/workbook.xml"
ON = "1", "true"  # How an attribute says yes.
NEWEST_EXCEL = 191029  # Its calculation engine. Excel recalculates a file from an older one as it opens.
_LINKS = f"{OPEN_XML}/package/2006/relationships"
_TYPES = "[Content_Types].xml"


class Link(NamedTuple):
    """A relationship from one part to another, or to an address outside the file."""

    id: str
    type: str
    target: str
    external: bool = False

    @property
    def kind(self) -> str:
        return self.type.rpartition("/")[2]


class SavedFile:
    def __init__(self, parts: Parts) -> None:
        self.parts = dict(parts)
        self._trees: dict[str, Element] = {}
        self._unlinked: list[str] = []
        # What gives the XML of a sheet's rows, where they were cut from its part.
        self.rows: dict[str, Callable[[], Iterable[bytes]]] = {}

    def xml(self, part: str) -> Element:
        """A part's root, which may be changed in place."""
        if part not in self._trees:
            try:
                self._trees[part] = etree.fromstring(self.parts[part])
            except (KeyError, etree.XMLSyntaxError):
                cure = "Open it in a spreadsheet program and save it."
                raise RuleError(f"This workbook is damaged in {part}. {cure}") from None
        return self._trees[part]

    def replace(self, part: str, data: bytes) -> None:
        self.parts[part] = data
        self._trees.pop(part, None)

    def cut_rows(self, part: str) -> bytes:
        """Take the rows out of a sheet that is not yet parsed, as their tree is twenty times their size."""
        before, rows, after = cut_at_cells(self.parts[part])
        self.replace(part, before + after)
        return rows

    def links(self, owner: str, kind: str = "") -> list[Link]:
        found = []
        for each in self.xml(_links_part(owner)) if _links_part(owner) in self.parts else ():
            target, external = each.get("Target", ""), each.get("TargetMode") == "External"
            if not external:
                target = posixpath.normpath(posixpath.join("/", posixpath.dirname(owner), target)).lstrip("/")
                target = target if target in self.parts else unquote(target)
            found.append(Link(each.get("Id"), each.get("Type", ""), target, external))
        return [link for link in found if kind in ("", link.kind)]

    def linked(self, owner: str, kind: str = "") -> list[str]:
        """The parts that a part refers to."""
        return [each.target for each in self.links(owner, kind) if each.target in self.parts]

    def target(self, owner: str, identity: str | None) -> str:
        return next((link.target for link in self.links(owner) if link.id == identity), "")

    def jumps(self, owner: str) -> list[Element]:
        """The entries of the links whose `Target` is a place in this workbook, such as #Log!A1."""
        entries = self.xml(_links_part(owner)) if _links_part(owner) in self.parts else ()
        return [each for each in entries if each.get("Target", "").startswith("#")]

    def unlink(self, owner: str, link: Link) -> None:
        """A part that nothing refers to any longer is left out of the copy."""
        links = self.xml(_links_part(owner))
        links[:] = [each for each in links if each.get("Id") != link.id]
        self._unlinked.append(link.target)

    def adopt(self, owner: str, other: "SavedFile", link: Link) -> Link:
        """Give `owner` a copy of what a link of another file leads to."""
        target = link.target if link.external else self._copied(other, link.target)
        taken = {each.id for each in self.links(owner)}
        link = link._replace(
            id=next(each for each in _numbered("rId", "") if each not in taken), target=target
        )
        self._link(owner, link)
        return link

    def content_type(self, part: str) -> str:
        types = {
            (each.get("PartName") or each.get("Extension", "")).casefold(): each.get("ContentType")
            for each in self.xml(_TYPES)
        }
        return str(types.get(f"/{part}".casefold()) or types.get(part.rpartition(".")[2].casefold(), ""))

    def declare(self, part: str, content_type: str) -> None:
        types = self.xml(_TYPES)
        types[:] = [each for each in types if each.get("PartName") != f"/{part}"]
        tag = etree.QName(types.nsmap[types.prefix], "Override")
        etree.SubElement(types, tag, PartName=f"/{part}", ContentType=content_type)

    def packed(self) -> bytes:
        unused = self._reached(*self._unlinked) - self._reached(ROOT)
        unused |= set(map(_links_part, unused))
        types = self.xml(_TYPES)
        types[:] = [each for each in types if each.get("PartName", "/")[1:] not in unused]
        return pack_in_turn((part, self._whole(part)) for part in self.parts if part not in unused)

    def _reached(self, *owners: str) -> set[str]:
        """Some parts, and all that they refer to at any remove."""
        found, newest = set(owners), set(owners)
        while newest := {each for part in newest for each in self.linked(part)} - found:
            found |= newest
        return found

    def _whole(self, part: str) -> bytes:
        return with_rows(self._bytes(part), *self.rows[part]()) if part in self.rows else self._bytes(part)

    def _bytes(self, part: str) -> bytes:
        if part not in self._trees:
            return self.parts[part]
        return etree.tostring(self._trees[part], encoding="UTF-8", xml_declaration=True, standalone=True)

    def _copied(self, other: "SavedFile", part: str) -> str:
        stem, ending = posixpath.splitext(part)
        taken = {each.casefold() for each in self.parts}
        name = part
        if name.casefold() in taken:
            numbered = _numbered(re.sub(r"\d+$", "", stem), ending)
            name = next(each for each in numbered if each.casefold() not in taken)
        self.parts[name] = other._bytes(part)
        if part in other.rows:
            self.rows[name] = other.rows[part]
        self.declare(name, other.content_type(part))
        for link in other.links(part):
            self._link(
                name, link if link.external else link._replace(target=self._copied(other, link.target))
            )
        return name

    def _link(self, owner: str, link: Link) -> None:
        self.parts.setdefault(_links_part(owner), f'<Relationships xmlns="{_LINKS}"/>'.encode())
        entry = etree.SubElement(self.xml(_links_part(owner)), f"{{{_LINKS}}}Relationship")
        entry.attrib.update({"Id": link.id, "Type": link.type})
        if link.external:
            entry.attrib.update({"Target": link.target, "TargetMode": "External"})
        else:
            entry.set("Target", posixpath.relpath(f"/{link.target}", posixpath.dirname(f"/{owner}")))


def _links_part(owner: str) -> str:
    folder, name = posixpath.split(owner)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _numbered(before: str, after: str) -> Iterator[str]:
    return (f"{before}{number}{after}" for number in count(1))


def tag_of(element: Element) -> str:
    """An element's name without its namespace."""
    return str(element.tag).rpartition("}")[2]


def remove(element: Element) -> None:
    element.getparent().remove(element)


def insert(parent: Element, child: Element, order: Sequence[str]) -> Element:
    """Add a copy of a child where the file format's `order` wants it, after any others of its name."""
    later = order[order.index(tag_of(child)) + 1 :]
    child = deepcopy(child)
    parent.insert(next((at for at, each in enumerate(parent) if tag_of(each) in later), len(parent)), child)
    return child


def keep_saved_values(calculation: Element) -> None:
    """Stops Excel from calculating as the file opens, before owxl's functions exist, into #NAME?."""
    calculation.attrib.pop("fullCalcOnLoad", None)
    calculation.set("calcId", str(NEWEST_EXCEL))


def section(parent: Element, tag: str, order: Sequence[str]) -> Element:
    """The child of this name, which is added if there is none."""
    found = parent.find(MAIN + tag)
    return insert(parent, etree.Element(MAIN + tag), order) if found is None else found
