"""What an organizer reads in the league's own workbook."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations, product
from typing import Annotated

from owxl.records.columns import WHOLE, Column
from owxl.records.layout import Report
from owxl.records.league.inputs import Details, Fixture


@dataclass(frozen=True)
class ListedGame:
    """One game or bye, whose forces are named as the Forces sheet spells them."""

    game: str
    round: int
    date: datetime.date | None
    side: tuple[str, ...]
    opponents: tuple[str, ...]  # None for a bye.

    @property
    def forces(self) -> tuple[str, ...]:
        return self.side + self.opponents

    def meetings(self) -> Iterator[tuple[str, str]]:
        """Each force with each of its opponents."""
        yield from product(self.side, self.opponents)
        yield from product(self.opponents, self.side)

    def teammates(self) -> Iterator[tuple[str, str]]:
        """Each force with its teammate."""
        yield from permutations(self.side, 2)
        yield from permutations(self.opponents, 2)


@dataclass(frozen=True)
class ForceLine:
    name: Annotated[str, Column("Force", width=26)]
    commander: Annotated[str, Column("Commander", width=20)]
    games: Annotated[int, Column("Games", WHOLE)]
    byes: Annotated[int, Column("Byes", WHOLE)]
    opponents: Annotated[str, Column("Has met", width=80)]
    teammates: Annotated[str, Column("Teamed with", width=30)]
    withdrawn: bool
    team: str


@dataclass(frozen=True)
class Totals:
    forces: Annotated[int, Column("Forces", WHOLE)]
    games: Annotated[int, Column("Games", WHOLE)]
    rounds: Annotated[int, Column("Rounds", WHOLE)]


@dataclass(frozen=True, kw_only=True)
class LeagueReport(Report):
    details: Details
    totals: Totals
    forces: list[ForceLine]
    fixtures: list[Fixture]  # The rows as typed.
    _schedule: list[ListedGame]

    def schedule(self) -> list[ListedGame]:
        return self._schedule
