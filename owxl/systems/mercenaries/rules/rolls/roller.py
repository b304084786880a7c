"""Seeded dice that consult tables, and keep each step for printing."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from owxl.core.dice import Dice
from owxl.core.quote import Answer
from owxl.core.tables import MissingRowError

T = TypeVar("T")


class Rolled(NamedTuple, Generic[T]):
    value: T | None  # None when our copy lacks the row.
    total: int
    dice: str


class RollLine(NamedTuple):
    depth: int
    label: str
    result: str
    dice: str = ""


@dataclass
class Roller:
    seed: int
    known_only: bool = False
    steps: list[RollLine] = field(default_factory=list)
    lacking: dict[str, set[str]] = field(default_factory=dict)  # The house-rule keys wanted, by table.
    rerolled: dict[str, int] = field(default_factory=dict)  # The rolls on missing rows set aside, by table.

    def __post_init__(self) -> None:
        self._dice = Dice(self.seed)

    def throw(self, count: int, accept: Callable[[int], bool] = lambda total: True) -> Rolled[int]:
        """Roll until a total is accepted, or once if none can be. Rejected dice stand in brackets."""
        possible = any(map(accept, range(count, 6 * count + 1)))
        start = len(self._dice.fallen)
        while not accept(total := self._dice.roll(count, "")) and possible:
            pass
        *rejected, kept = (fallen.removeprefix(": ") for fallen in self._dice.fallen[start:])
        return Rolled(total, total, f"({' '.join(rejected)}) {kept}" if rejected else kept)

    def consult(self, count: int, table: str, look: Callable[[int], T]) -> Rolled[T]:
        """Roll on a table that may lack rows."""
        start = len(self._dice.fallen)
        _, total, dice = self.throw(count, lambda total: not self.known_only or _has_row(look, total))
        if rerolls := len(self._dice.fallen) - start - 1:
            self.rerolled[table] = self.rerolled.get(table, 0) + rerolls
        try:
            return Rolled(look(total), total, dice)
        except MissingRowError as error:
            self.lacking.setdefault(table, set()).add(error.key)
            return Rolled(None, total, dice)

    def note(self, depth: int, label: str, result: object, dice: str = "") -> None:
        self.steps.append(RollLine(depth, label, str(result), dice))

    def answer(self, value: str) -> Answer:
        """A result for a cell, which refuses to stand on a missing row."""
        for keys in self.lacking.values():
            raise MissingRowError(min(keys), "known_only")
        working = "; ".join(f"{step.label} [{step.dice}]: {step.result}" for step in self.steps if step.dice)
        return Answer(value, f"{working} (missing rows rerolled)" if self.rerolled else working)


def _has_row(look: Callable[[int], object], total: int) -> bool:
    try:
        look(total)
    except MissingRowError:
        return False
    return True
