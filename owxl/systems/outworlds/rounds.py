"""Finds each of a force's scenarios among the league's games, which tells its round."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from owxl.core.names import fold
from owxl.houserules.clock import Rounds, round_named
from owxl.houserules.league import PRINTED
from owxl.records.layout import Inputs
from owxl.records.league.report import ListedGame
from owxl.records.standings import Grids, LeagueFacts
from owxl.systems.outworlds.workbook import scenarios
from owxl.systems.outworlds.workbook.inputs import SETUP, Scenario
from owxl.systems.outworlds.workbook.report import Game


class PlacedScenario(NamedTuple):
    number: int
    scenario: Scenario
    own_round: int  # As the workbook alone can tell.
    round: int
    listed: ListedGame | None


def placed(grids: Grids, schedule: Sequence[ListedGame]) -> Iterator[PlacedScenario]:
    """A scenario with no identifier is the force's first game against that opponent that is still free."""
    inputs, own, missed = Inputs(grids, PRINTED), Rounds(), 0
    name, numbered = fold(inputs.form(SETUP).name), scenarios.numbered(inputs)
    games = {fold(game.game): game for game in schedule if game.opponents and name in map(fold, game.forces)}
    typed = {fold(scenario.game) for scenario in numbered.values()}
    free = [game for key, game in games.items() if key not in typed]
    for number, scenario in numbered.items():
        listed = games.get(fold(scenario.game))
        if not scenario.game and (listed := _first_against(name, scenario, free)):
            free.remove(listed)
        own_round = own.of(number, scenario.game)
        if round := (listed and listed.round) or round_named(scenario.game):
            missed = round - own_round
        yield PlacedScenario(number, scenario, own_round, own_round + missed, listed)


def _first_against(name: str, scenario: Scenario, games: Sequence[ListedGame]) -> ListedGame | None:
    for game in games:
        if any(fold(one) == name and names_opponent(scenario, other) for one, other in game.meetings()):
            return game
    return None


def names_opponent(scenario: Scenario | Game, force: str) -> bool:
    """With two a side, the cell may hold both opponents' names."""
    typed = fold(scenario.opponent)
    return typed == fold(force) or (scenario.players > 1 and fold(force) in typed)


def both_counts(grids: Grids, league: LeagueFacts) -> list[tuple[int, int]]:
    return [(each.own_round, each.round) for each in placed(grids, league.schedule)]
