"""Ranges given in place of single values: the one shape that they share, and an answer for each element."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from owxl.core.errors import RuleError
from owxl.core.exact import counted
from owxl.core.names import fold
from owxl.core.quote import Answer, Quote
from owxl.core.values import ZERO_OR_BLANK, is_blank
from owxl.systems import SYSTEMS
from owxl.systems.function import MOST_ANSWERS

Rows = Sequence[Sequence[Any]]
Show = Callable[[Quote | Answer], Any]

BLANK = Answer("", "")
_RULES_SEARCHED = 50


def rows_of(cells: Sequence[Any]) -> Rows:
    """A flat list is a column."""
    return cells if cells and isinstance(cells[0], list | tuple) else [(cell,) for cell in cells]


def single(cells: Any) -> Any:
    """A range of one cell as that cell's value. Some hosts send every argument as a range."""
    if isinstance(cells, (list, tuple)) and len(cells) == 1:
        row = cells[0]
        if not isinstance(row, (list, tuple)):
            return row
        if len(row) == 1:
            return row[0]
    return cells


def element_by_element(
    ranges: Mapping[str, Rows], work: Callable[[tuple[Any, ...]], Quote | Answer], show: Show
) -> list[list[Any]]:
    """`work` gets one cell of each range. A refusal stands in its element's place.

    Each result is shown at once, as the garbage collector would go over a long column's workings many times.
    """

    def result(cells: tuple[Any, ...]) -> Any:
        if all(map(is_blank, cells)):
            return show(BLANK)
        try:
            return show(work(cells))
        except RuleError as error:
            return show(BLANK) if all(cell is ZERO_OR_BLANK for cell in cells) else error

    aligned = _of_one_shape(ranges)
    results = [list(map(result, zip(*rows, strict=True))) for rows in zip(*aligned, strict=True)]
    if len(results) > 1 and isinstance(first := results[0][0], RuleError) and _is_word(aligned[0][0][0]):
        results[0][0] = RuleError(f"{first} If this is a heading, leave it out of the range.", first.field)
    return results


def _is_word(cell: Any) -> bool:
    return isinstance(cell, str) and cell[:1].isalpha()


def _of_one_shape(ranges: Mapping[str, Rows]) -> list[Rows]:
    shapes = {name: _shape(name, rows) for name, rows in ranges.items()}
    first = next((name for name, shape in shapes.items() if shape != (1, 1)), next(iter(shapes)))
    height, width = shapes[first]
    for name, shape in shapes.items():
        if shape not in ((height, width), (1, 1)):
            raise RuleError(
                f"{first} has {_in_words(height, width)}, but {name} has {_in_words(*shape)}. "
                "Give ranges of one size, or a single value.",
                name,
            )
    if height * width > MOST_ANSWERS:  # Such as F:F, whose answer ends with its last filled row.
        height = max(map(_filled_height, ranges.values()))
    if height * width > MOST_ANSWERS:
        raise RuleError(f"{first}: One formula gives at most {MOST_ANSWERS:,} answers. Split it.", first)
    return [
        [list(rows[0]) * width] * height if shapes[name] == (1, 1) else rows[:height]
        for name, rows in ranges.items()
    ]


def _shape(name: str, rows: Rows) -> tuple[int, int]:
    all_rows = all(issubclass(kind, list | tuple) for kind in set(map(type, rows)))
    if not all_rows or len(widths := set(map(len, rows))) > 1 or 0 in widths:
        raise RuleError(f"{name}: A range is a list of rows that are all of one length.", name)
    width = widths.pop() if widths else 1
    if width > 1 and any(_starts_a_rule(row[0]) for row in rows[:_RULES_SEARCHED]):
        raise RuleError(
            f"{name}: This looks like Rules. Rules goes last, after commas for what you skip.", name
        )
    return len(rows), width


def _starts_a_rule(cell: Any) -> bool:
    if not isinstance(cell, str):
        return False
    system, dot, _ = cell.partition(".")
    return fold(system) in SYSTEMS if dot else fold(cell) == "key"


def _in_words(height: int, width: int) -> str:
    return f"{counted(height, 'row')} and {counted(width, 'column')}"


def _filled_height(rows: Rows) -> int:
    height = len(rows)
    if all(map(is_blank, last := rows[-1])):
        while height > 1 and rows[height - 1] == last:
            height -= 1
    return height
