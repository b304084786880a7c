"""Finds each of a force's games among the league's, which tells its round. An event's games have none."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from owxl.core.names import fold
from owxl.houserules.clock import Rounds, round_named
from owxl.records.league.report import ListedGame
from owxl.records.standings import LeagueFacts
from owxl.systems.outworlds.workbook.report import ForceReport, Game


class PlacedGame(NamedTuple):
    game: Game
    own_round: int  # As the workbook alone can tell.
    round: int
    listed: ListedGame | None


def by_identifier(schedule: Sequence[ListedGame]) -> dict[str, ListedGame]:
    """The league's games without its byes. The keys are folded."""
    return {fold(game.game): game for game in schedule if game.opponents}


def placed(report: ForceReport, schedule: Sequence[ListedGame]) -> Iterator[PlacedGame]:
    """A game with no identifier is the force's first against that opponent that is still free."""
    name, own, missed = fold(report.name), Rounds(), 0
    in_league = [game for game in report.games if not game.at_event]
    its_games = {key: each for key, each in by_identifier(schedule).items() if name in map(fold, each.forces)}
    typed = {fold(game.game) for game in in_league}
    free = [each for key, each in its_games.items() if key not in typed]
    for game in in_league:
        listed = its_games.get(fold(game.game))
        if not game.game and (listed := _first_against(name, game, free)):
            free.remove(listed)
        own_round = own.of(game.number - (len(report.games) - len(in_league)), game.game)
        if round := (listed and listed.round) or round_named(game.game):
            missed = round - own_round
        yield PlacedGame(game, own_round, own_round + missed, listed)


def _first_against(name: str, game: Game, schedule: Sequence[ListedGame]) -> ListedGame | None:
    for listed in schedule:
        if any(fold(one) == name and names_opponent(game, other) for one, other in listed.meetings()):
            return listed
    return None


def names_opponent(game: Game, force: str) -> bool:
    """With two a side, the cell may hold both opponents' names."""
    typed = fold(game.opponent)
    return typed == fold(force) or (game.players > 1 and fold(force) in typed)


def both_counts(report: ForceReport, league: LeagueFacts) -> list[tuple[int, int]]:
    """Each game's round as its workbook counts, and as the league does."""
    return [(each.own_round, each.round) for each in placed(report, league.schedule)]
