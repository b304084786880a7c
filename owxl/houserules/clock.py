"""The one clock that tells a replay which house rules are in force as its season goes on.

A numbered rule starts with the game of that round, and governs all that follows it. A game's round is its
number, until an identifier such as R3-A says otherwise, as it does for a late joiner or after a bye. A dated
rule starts with the first row dated on or after its day. A row with no date has that of the row before it.
"""

import re
from collections.abc import Callable
from datetime import date
from typing import Generic

from owxl.houserules.league import HouseRule, League, T

_ROUND = re.compile(r"(?:r|rd|round)[ .]*(\d{1,2})(?!\d)", re.IGNORECASE)


def round_named(identifier: str) -> int:
    """The round in a game's identifier, or else 0."""
    return int(found[1]) if (found := _ROUND.match(identifier.strip())) else 0


class Rounds:
    """Tells the round of each game in turn. One whose identifier names none counts on from the last."""

    def __init__(self) -> None:
        self._missed = 0

    def of(self, game: int, identifier: str = "") -> int:
        if named := round_named(identifier):
            self._missed = named - game
        return game + self._missed


class Clock(Generic[T]):
    """`tables` holds one system's figures as they stand. It starts at the opening, which has no date."""

    def __init__(self, league: League, model: type[T]) -> None:
        self._league, self._model = league, model
        self._rounds = Rounds()
        self._today: date | None = None
        self._dated_since_game = False
        self._most_rules = league.at(0)
        self.tables = self._most_rules.tables(model)

    @property
    def furthest(self) -> T:
        """The figures with every rule that has started, even if the last game was played out of turn."""
        return self._most_rules.tables(self._model)

    def move_to(self, game: int, day: date | None, identifier: str = "") -> T:
        """The figures for a row in or after a game. Refused when a dated rule has no date to go by."""
        if day:
            self._today, self._dated_since_game = day, True
        in_force = self._league.at(self._rounds.of(game, identifier), self._today)
        self._most_rules = max(in_force, self._most_rules, key=lambda league: len(league.rules))
        self.tables = in_force.tables(self._model)
        return self.tables

    def start_game(
        self, game: int, day: date | None, remark: Callable[[str, str], None], identifier: str = ""
    ) -> T:
        """The figures for a game.

        Where the last game's date keeps a rule from starting, `remark` gets a note and the field at fault.
        """
        self.move_to(game, day, identifier)
        if self._today and not self._dated_since_game and (rule := self._next_rule(self._today)):
            taken = f"With no date this counts as {self._today}, before {rule.key} starts on {rule.since}."
            remark(f"{taken} Type the date if it was later.", "date")
        self._dated_since_game = False
        return self.tables

    def _next_rule(self, day: date) -> HouseRule | None:
        rules = self._league.rules
        return next((rule for rule in rules if isinstance(rule.since, date) and rule.since > day), None)
