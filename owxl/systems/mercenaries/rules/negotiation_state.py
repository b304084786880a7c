"""A negotiation as it stands between two moves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, TypeVar

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, counted, percent, up
from owxl.core.quote import Quote
from owxl.systems.mercenaries.rules.rights import Choice, Right, Side, Subject, Terms
from owxl.systems.mercenaries.rules.tables import Tables

N = TypeVar("N", bound=Exact)


class Bid(NamedTuple):
    side: Side
    subject: Subject
    choice: Choice | None = None
    figure: Fraction = Fraction(0)

    @property
    def share(self) -> Fraction:
        """The figure as a percentage, typed as 60 or as 60%."""
        return self.figure / 100 if self.figure > 1 else self.figure

    def one_of(self, choices: Sequence[Choice]) -> Choice:
        if self.choice is None or self.choice not in choices:
            raise RuleError(f"{self.subject} needs a level. Choose from: {', '.join(choices)}.", "choice")
        return self.choice


class PastMove(NamedTuple):
    bid: Bid
    terms: Terms  # As the move left them.


@dataclass(frozen=True)
class Negotiation:
    opening_pool: Exact
    opening_months: int
    pool: Exact
    terms: Terms
    past: tuple[PastMove, ...] = ()
    chosen: tuple[tuple[Right, Side], ...] = ()  # Each right so far, and who put it on the table.
    on_table: Right | None = None
    turn: Side = Side.UNIT  # Who chooses the next right.
    seized: int = 0  # Times in a row.
    renegotiating: bool = False
    forced: bool = False
    signed: bool = False

    @staticmethod
    def open(pool: Exact, months: int) -> "Negotiation":
        return Negotiation(pool, months, pool, Terms(months))

    def about(self, subject: Subject) -> list[PastMove]:
        return [move for move in self.past if move.bid.subject is subject]

    @property
    def left(self) -> list[Right]:
        """The rights that nobody has chosen yet."""
        settled = {right for right, _ in self.chosen}
        if self.forced:
            settled.add(Right.TRANSPORT)
        return [right for right in Right if right not in settled]


def within(value: N, lowest: Exact, highest: Exact, show: Callable[[Exact], str] = percent) -> N:
    if not lowest <= value <= highest:
        allowed = show(lowest) if lowest == highest else f"from {show(lowest)} to {show(highest)}"
        raise RuleError(f"{show(value)} is not allowed here. This move can give {allowed}.", "figure")
    return value


def trade(
    tables: Tables, name: str, change: Exact, show: Callable[[Exact], str] = percent, part_step: bool = False
) -> Quote:
    """What a change of whole steps does to the pool. `part_step` lets a last, short step reach a limit."""
    rate = tables.bargaining.trades[name]
    size = abs(Fraction(change))
    steps = size / rate.step
    if steps.denominator != 1 and not part_step:
        raise RuleError(
            f"This changes in steps of {show(rate.step)}, not by {show(size)}. Type whole steps.",
            "figure",
        )
    each = f"{show(rate.step)} at {counted(abs(rate.points), 'point')}"
    label = f"{counted(up(steps), 'step')} of {each}"
    return Quote().plus(label, up(steps) * rate.points, "")
