"""A whole workbook in one call: its input ranges in, one column of results out.

The Calc sheet's layout table lists what each stretch of that column holds, by the report's own field names.
A saved workbook therefore keeps working when a later release adds a field or a sheet.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from owxl.core import exact
from owxl.core.errors import Problem, RuleError, quoted
from owxl.core.names import shortened
from owxl.core.quote import Answer, Quote, shown
from owxl.core.values import serial_number, text
from owxl.records.layout import Kind, Report
from owxl.records.rows import Grid
from owxl.records.rules_sheet import RULES_SHEET

FORMAT = 2
INPUT, FIGURES, LIST, POINTS = "input", "figures", "list", "points"
PROBLEM = "problem"  # The last field beside an input row.
WORKING = ":working"  # Ends the name of a figure's working.
TOLD = "working:told"  # An input row's working, with its problems and its help.
_MOST_RESULTS = 1_000_000


class ResultBlock(NamedTuple):
    """One row of the layout table, and one stretch of results: `rows` times its fields."""

    role: str
    sheet: str
    top: int  # The row and the column at which an input range starts, both counted from 1.
    left: int
    part: str  # The list or the figures of the report.
    rows: int
    fields: str

    @property
    def names(self) -> list[str]:
        return self.fields.split()

    @property
    def size(self) -> int:
        return self.rows * len(self.names)


RESULTS_COLUMN = len(ResultBlock._fields) + 1  # On the Calc sheet, counted from 0.


def known_format(version: object) -> int:
    if (format := exact.whole(version)) > FORMAT:
        raise RuleError("This workbook is from a newer owxl. Install the latest release.")
    return format


def read_layout(layout: Any) -> tuple[str, int, list[ResultBlock]]:
    """The kind, the format and the blocks that a Calc sheet's table gives."""
    try:
        (_, name, version, *_), *rows = layout
        blocks = [
            ResultBlock(
                role,
                sheet or "",
                exact.whole(top or 0),
                exact.whole(left or 0),
                part or "",
                exact.whole(count),
                fields,
            )
            for role, sheet, top, left, part, count, fields in rows
        ]
    except (TypeError, ValueError):
        raise RuleError("The Calc sheet has been changed. Use owxl's Upgrade on this workbook.") from None
    return text(name), known_format(version), blocks


def recalculate(
    kind_named: Callable[[str], Kind], layout: Any = None, rules: Any = None, *ranges: Any
) -> list[list[float | str]]:
    name, format, blocks = read_layout(layout)
    if sum(block.size for block in blocks) > _MOST_RESULTS:
        raise RuleError(f"A workbook holds at most {_MOST_RESULTS:,} results. Split it in two.")
    given = iter(ranges)
    grids = {
        block.sheet: Grid.live(
            block.sheet,
            rules if block.sheet == RULES_SHEET else next(given, None),
            block.top,
            block.left - 1,
            format,
        )
        for block in blocks
        if block.role == INPUT
    }
    grids = {sheet: grid for sheet, grid in grids.items() if grid.top}  # The others' cells were deleted.
    return [[value] for value in results(kind_named(name).run(grids), blocks)]


def results(report: Report, blocks: Sequence[ResultBlock]) -> list[float | str]:
    cells: list[float | str] = []
    for block in blocks:
        values = list({INPUT: _beside, POINTS: _points}.get(block.role, _listed)(report, block))
        cells += [*values, *[""] * (block.size - len(values))]
    return cells


def _beside(report: Report, block: ResultBlock) -> Iterator[float | str]:
    """The results of each row of an input range, and its problems."""
    items = {item.row: item for item in _items(report, block)}
    said, hints = _by_row(notes(report), block.sheet), _by_row(report._hints, block.sheet)
    names, used = block.names, {*items, *said, *hints}
    blank = [""] * len(names)
    for row in range(block.top, block.top + block.rows):
        if row not in used:
            yield from blank
            continue
        item, problem = items.get(row), said.get(row, "")
        parts = problem, getattr(item, "working", ""), hints.get(row)
        words = {PROBLEM: problem, TOLD: "\n".join(filter(None, parts))}
        yield from (_cell(words[name] if name in words else _field(item, name)) for name in names)


def _by_row(found: Sequence[Problem], sheet: str) -> dict[int, str]:
    said: dict[int, list[str]] = {}
    for note in found:
        if note.sheet == sheet:
            said.setdefault(note.row, []).append(note.message)
    return {row: " ".join(messages) for row, messages in said.items()}


def _listed(report: Report, block: ResultBlock) -> Iterator[float | str]:
    items, names = _items(report, block), block.names
    fitting = items if len(items) <= block.rows else items[: block.rows - 1]
    for item in fitting:
        yield from (_cell(_field(item, name)) for name in names)
    if len(fitting) < len(items):
        yield f"…and {len(items) - len(fitting):,} more: use owxl's Upgrade for more rows"


def _points(report: Report, block: ResultBlock) -> Iterator[float | str]:
    """A chart's points. The last is repeated to fill the block, as a blank would be drawn as 0."""
    points: list[tuple[float, float]] = []
    for place, item in enumerate(_items(report, block), 1):
        x, y = (_cell(_field(item, name)) for name in block.names)
        points += [] if isinstance(y, str) else [(float(place) if isinstance(x, str) else x, y)]
    points = points[-block.rows :] or [(0.0, 0.0)]
    for point in *points, *[points[-1]] * (block.rows - len(points)):
        yield from point


def _items(report: Report, block: ResultBlock) -> Sequence[Any]:
    if block.role == FIGURES:
        return [part(report, block.part) if block.part else report]
    return notes(report) if block.part == "problems" else part(report, block.part) if block.part else ()


def item_at(report: Report, block: ResultBlock, index: int) -> Any:
    """The part of the report that one row of a block shows, or None."""
    items = _items(report, block)
    if block.role == INPUT:
        return next((item for item in items if item.row == block.top + index), None)
    return items[index] if 0 <= index < len(items) else None


def notes(report: Report) -> list[Problem]:
    """The problems, then the remarks."""
    return [*report.problems, *(note._replace(message=f"Note: {note.message}") for note in report.remarks)]


def part(report: Report, path: str) -> Any:
    found: Any = report
    for name in path.split("."):
        found = _field(found, name)
    return found


def _field(item: Any, name: str) -> Any:
    if name.endswith(WORKING):
        figure = _field(item, name.removesuffix(WORKING))
        return figure.working if isinstance(figure, Quote | Answer) else None
    if item is None:
        return None
    if name.startswith("_") or not hasattr(item, name):
        raise RuleError(f"The Calc sheet asks for {quoted(name)}, which is unknown. Use owxl's Upgrade.")
    return getattr(item, name)


def _cell(value: object) -> float | str:
    if value is None:
        return ""
    if type(value) is str:
        return shortened(value)  # Excel turns a whole array from VBA into #VALUE! if it holds longer text.
    if type(value) is int:
        return float(value)
    if isinstance(value, date):
        return float(serial_number(value))
    value = shown(value)
    if isinstance(value, int | float):
        return float(value)
    return shortened(str(value))
