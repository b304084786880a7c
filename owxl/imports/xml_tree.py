"""Reads the XML of MegaMek, MekBay and MekHQ into a tree, within limits, and reads its attributes.

Every name is put in lower case, as MegaMek ignores case. A large file is read piece by piece, and only the
parts that are wanted are kept.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple, Union
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from owxl.core.errors import RuleError
from owxl.core.files import MEGABYTE

LONGEST_TAG = 10 * MEGABYTE
_LONGEST_TEXT = 200
_INTEGER = re.compile(r"-?[0-9]{1,9}")

# The children to keep, and what to keep of each. None keeps all.
Wanted = Union[Mapping[str, "Wanted"], None]  # noqa: UP007


class Limits(NamedTuple):
    elements: int
    kept: int  # Of those elements.
    depth: int


def tree(pieces: Iterable[str], limits: Limits, wanted: Wanted = None) -> Element:
    """`wanted` is for the root's children. A refusal lacks its cure, which the caller knows."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    open_kept: list[Wanted] = []
    depth = count = kept = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, count, kept
        depth, count = depth + 1, count + 1
        if depth > limits.depth or count > limits.elements:
            raise RuleError(
                f"This XML is over the limit of {limits.elements:,} elements, {limits.depth} deep."
            )
        if depth > len(open_kept) + 1:
            return
        tag = tag.lower()
        siblings = open_kept[-1] if open_kept else {tag: wanted}
        if siblings is not None and tag not in siblings:
            parser.CharacterDataHandler = None
            return
        if (kept := kept + 1) > limits.kept:
            raise RuleError(f"This XML is over the limit of {limits.kept:,} elements that owxl reads.")
        open_kept.append(None if siblings is None else siblings[tag])
        builder.start(tag, {name.lower(): value.strip() for name, value in attributes.items()})

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        if depth < len(open_kept):
            open_kept.pop()
            builder.end(tag.lower())
        elif depth == len(open_kept):
            parser.CharacterDataHandler = builder.data

    def refuse_entities(*_: object) -> None:
        raise RuleError("This XML has a document type, whose entities owxl never expands.")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, refuse_entities
    parser.buffer_text = True
    unread = 0
    try:
        for number, piece in enumerate(pieces):
            before = parser.CurrentByteIndex
            parser.Parse(piece if number else piece.lstrip("\ufeff \t\r\n"), False)
            # The parser holds an unfinished tag whole, and scans it again with each piece.
            unread = unread + len(piece) if parser.CurrentByteIndex == before else 0
            if unread > LONGEST_TAG:
                raise RuleError(f"This XML has a tag over the limit of {LONGEST_TAG // MEGABYTE} MB.")
        parser.Parse("", True)
    except expat.ExpatError as error:
        raise RuleError(f"The XML is damaged or cut short at line {error.lineno}.") from None
    return builder.close()


def leaves(*tags: str) -> dict[str, Wanted]:
    """Children of which only the text and the attributes are wanted."""
    return {tag: {} for tag in tags}


def words(element: Element, path: str) -> str:
    """A child's text, on one line and short enough for a name."""
    return " ".join(element.findtext(path, "").strip()[:_LONGEST_TEXT].split())


def integer(text: str | None) -> int | None:
    return int(text) if text and _INTEGER.fullmatch(text := text.strip()) else None


def number(element: Element | None, attribute: str) -> int | None:
    return None if element is None else integer(element.get(attribute))


def is_true(element: Element, attribute: str) -> bool:
    return element.get(attribute, "").lower() in ("true", "1")
