"""Keeps a record of each force's rounds as they were printed, and finds what has changed in them since.

The record lies in the folder that they were printed to.
"""

import json
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from owxl.core.errors import Problem, quoted
from owxl.core.files import replace_file
from owxl.core.names import fold
from owxl.paperwork.output import taking_turns
from owxl.records.standings import FileSummary, Finding, RoundRow

RECORD = ".owxl-printed"
_CURE = "Undo that, or accept the change when you print again."
_NAMED_CELLS = 3  # Of a row, which are enough to know it by.

Printed = Mapping[str, Sequence[RoundRow]]  # By the force's folded name.


def records_in(folders: Iterable[Path]) -> list[Path]:
    """In these folders, or a little below them."""
    return [path for folder in folders for depth in range(3) for path in folder.glob("*/" * depth + RECORD)]


class _Printing(NamedTuple):
    """One force's entry in a record."""

    time: float  # When it was printed. A file's own date changes when it is copied.
    rows: Sequence[RoundRow]


def read(records: Iterable[Path]) -> Printed:
    """Where several records have one force, its latest printing holds."""
    every = (each for path in records for each in _printings(path).items())
    return {name: printing.rows for name, printing in sorted(every, key=lambda each: each[1].time)}


def _printings(record: Path) -> dict[str, _Printing]:
    try:
        forces = json.loads(record.read_bytes()).items()
        return {name: _Printing(float(when), [_row(*row) for row in rows]) for name, (when, rows) in forces}
    except (OSError, ValueError, TypeError, AttributeError):  # The next print mends a damaged one.
        return {}


def _row(scenario: int, round: int, sheet: str, row: int, cells: Mapping[str, str]) -> RoundRow:
    return RoundRow(int(scenario), int(round), str(sheet), int(row), dict(cells))


def record(folder: Path, files: Iterable[FileSummary]) -> None:
    """Add to a folder's record those of these forces that have played."""
    played = {
        fold(file.name): _Printing(time.time(), file.digest.rows)
        for file in files
        if file.digest and file.digest.rounds
    }
    if played:
        with taking_turns(folder):
            replace_file(folder / RECORD, json.dumps(_printings(folder / RECORD) | played).encode())


def changes(file: FileSummary, printed: Printed) -> Iterator[Finding]:
    """Rows are matched by what they hold, so one that only moved, as in an upgrade, is no change."""
    if not file.digest or not (before := printed.get(fold(file.name))):
        return
    last = max(row.scenario for row in before)
    now = [row for row in file.digest.rows if row.scenario <= last]
    for sheet in dict.fromkeys(row.sheet for row in (*before, *now)):
        old, new = ([row for row in rows if row.sheet == sheet] for rows in (before, now))
        matcher = SequenceMatcher(None, list(map(_content, old)), list(map(_content, new)), autojunk=False)
        for verdict, start, end, new_start, new_end in matcher.get_opcodes():
            for was, row in zip_longest(old[start:end], new[new_start:new_end]) if verdict != "equal" else ():
                # Spending goes on until the next game, so rows may still follow the last that was printed.
                follows = not was and end == len(old) and row.scenario == last
                yield Finding(file.path, _change(was, row, follows), follows)


def _content(row: RoundRow) -> tuple[object, ...]:
    return row.scenario, *sorted(row.cells.items())


def _change(was: RoundRow | None, row: RoundRow | None, follows: bool) -> Problem:
    place = was or row
    assert place
    printed = f"Round {place.round} was printed" if place.round else "The starting force was printed"
    if not row:
        return Problem(f"{printed} with row {place.row}, {_told(place)}, which is gone. {_CURE}", place.sheet)
    if not was:
        return Problem(
            f"{printed} without this row, {_told(row)}. {_CURE * (not follows)}".strip(), row.sheet, row.row
        )
    gaps = [
        f"{title} is {row.cells.get(title, 'blank')} but was {was.cells.get(title, 'blank')}"
        for title in {**was.cells, **row.cells}
        if was.cells.get(title) != row.cells.get(title)
    ]
    if was.scenario != row.scenario:
        gaps.insert(0, f"its scenario is {row.scenario} but was {was.scenario}")
    return Problem(f"{printed}, and this row has changed: {'; '.join(gaps)}. {_CURE}", row.sheet, row.row)


def _told(row: RoundRow) -> str:
    values = list(row.cells.values())
    return quoted(", ".join([*values[:-1][: _NAMED_CELLS - 1], *values[-1:]]), 90)
