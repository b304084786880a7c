"""What a kind of workbook offers for an evening's game, as the commands of the menu ask for it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from owxl.records.boards import Board
from owxl.records.rows import Typed


class Proposal(NamedTuple):
    """A change to a workbook."""

    rows: Mapping[str, Sequence[Mapping[str, Any]]]  # For the ends of its tables.
    entries: list[Typed]  # For the rows of its boards. Empty text clears a cell.
    words: str  # What to tell the user.
    cursor: tuple[str, str] | None = None  # The sheet and the cell where the user goes on.


@dataclass(frozen=True)
class GameNight:
    """Each function is given the workbook's report, and refuses what cannot be done."""

    start: Callable[[Any], Proposal]
    record: Callable[[Any], Proposal]
    apply_plan: Callable[[Any], Proposal]
    line_up: Callable[[Any], list[str]]  # The names of the units that are chosen, if any are.
    plan: Board  # Its first section has the field `reserve`.
