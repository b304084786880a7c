"""Keeps the pictures, charts, shapes and notes of one of owxl's sheets beside the same cells."""

import re
from copy import deepcopy

from owxl.sheets.references import references
from owxl.xlsx.carry.moves import SheetMove
from owxl.xlsx.saved_file import RELATED, Element, SavedFile, remove
from owxl.xlsx.worksheet import Place, Worksheet, address, areas_in

# Excel's outlines of notes are not always well-formed XML, so they are changed as text.
_OUTLINE = re.compile(rb"<(\w+:)?ClientData\b.*?</(\w+:)?ClientData>", re.DOTALL)
_NUMBERS = re.compile(rb"(<(?:\w+:)?(Row|Column|Anchor)>)([\d,\s]+)")


def move_drawings(file: SavedFile, part: str, move: SheetMove) -> None:
    for root in file.xml(part), *map(file.xml, file.linked(part, "drawing")):
        for start in root.iterfind(".//{*}from[{*}row]"):
            down, across = _shift(move, int(start.findtext("{*}row")), int(start.findtext("{*}col")))
            for corner in start.getparent().iterchildren("{*}from", "{*}to"):
                for number, by in (corner.find("{*}row"), down), (corner.find("{*}col"), across):
                    number.text = str(int(number.text) + by)
    for notes in *file.linked(part, "comments"), *file.linked(part, "threadedComment"):
        for note in file.xml(notes).iter("{*}comment", "{*}threadedComment"):
            for area in areas_in(note.get("ref", "")):
                note.set("ref", address(move.place(area.start[:2])))
    for outlines in file.linked(part, "vmlDrawing"):
        file.parts[outlines] = _OUTLINE.sub(
            lambda found: _moved_outline(found[0], move), file.parts[outlines]
        )


def _shift(move: SheetMove, row: int, column: int) -> Place:
    """How far a cell moves. Drawings count rows and columns from 0."""
    down, across = move.place((row + 1, column + 1))
    return down - row - 1, across - column - 1


def _moved_outline(outline: bytes, move: SheetMove) -> bytes:
    numbers = {kind: list(map(int, re.findall(rb"\d+", text))) for _, kind, text in _NUMBERS.findall(outline)}
    # An anchor is the column and the row of two corners, each followed by an offset.
    anchor = [*numbers.get(b"Anchor", ()), 0, 0, 0]
    down, across = _shift(move, (numbers.get(b"Row") or anchor[2:])[0], (numbers.get(b"Column") or anchor)[0])
    shifts = {b"Row": [down], b"Column": [across], b"Anchor": [across, 0, down, 0] * 2}

    def moved(found: re.Match[bytes]) -> bytes:
        pairs = zip(numbers[found[2]], shifts[found[2]], strict=False)
        return found[1] + b", ".join(b"%d" % max(number + by, 0) for number, by in pairs)

    return _NUMBERS.sub(moved, outline)


def add_owxl_charts(file: SavedFile, part: str, sheet: Worksheet, fresh: SavedFile, fresh_part: str) -> None:
    """A chart that the sheet already has stays as the user left it. One of an earlier layout is replaced."""
    for link in fresh.links(fresh_part, "drawing"):
        if not (drawings := file.linked(part, "drawing")):
            sheet.section("drawing").set(f"{RELATED}id", file.adopt(part, fresh, link).id)
            continue
        drawn = [_plotted(file.xml(chart)) for chart in file.linked(drawings[0], "chart")]
        for chart in fresh.links(link.target, "chart"):
            if not any(_plotted(fresh.xml(chart.target)) <= each for each in drawn):
                (anchor,) = (
                    each for each in fresh.xml(link.target) if _chart_in(each).get(f"{RELATED}id") == chart.id
                )
                _remove_charts(file, drawings[0], _title(fresh.xml(chart.target)))
                file.xml(drawings[0]).append(anchor := deepcopy(anchor))
                _chart_in(anchor).set(f"{RELATED}id", file.adopt(drawings[0], fresh, chart).id)
                shapes = list(file.xml(drawings[0]).iter("{*}cNvPr"))
                shapes[-1].set("id", str(1 + max(int(each.get("id")) for each in shapes)))


def _remove_charts(file: SavedFile, drawing: str, title: str) -> None:
    for link in file.links(drawing, "chart"):
        if _title(file.xml(link.target)) == title:
            for anchor in file.xml(drawing).xpath("*[.//*[local-name()='chart'][@*=$id]]", id=link.id):
                remove(anchor)
            file.unlink(drawing, link)


def _title(chart: Element) -> str:
    return "".join(each.text or "" for each in chart.iterfind("{*}chart/{*}title//{*}t"))


def _chart_in(anchor: Element) -> Element:
    return anchor.find(".//{*}chart")


def _plotted(chart: Element) -> set[tuple[str, Place]]:
    return {
        (each.sheet, each.start[:2])
        for source in chart.iter("{*}f")
        for each in references(source.text or "")
    }
