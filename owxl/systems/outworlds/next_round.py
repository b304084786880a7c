"""Works out how far a league has got, and who plays whom next."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import permutations, product

from owxl.core.names import fold
from owxl.records.league.report import LeagueReport, ListedGame
from owxl.records.rows import letters
from owxl.systems.outworlds import audit
from owxl.systems.outworlds.rounds import by_identifier
from owxl.systems.outworlds.season import Season
from owxl.systems.outworlds.swiss import BYE, Table, pairings, team_pairings


class History:
    """The rounds that have been played, by the league's list and by the commanders' own. Names are folded."""

    def __init__(self, seasons: Sequence[Season], schedule: Sequence[ListedGame]) -> None:
        self.games = audit.games(seasons)
        listed = by_identifier(schedule)
        self.rounds = _rounds_played(self.games, listed)
        self.listed = [game for game in schedule if game.round <= self.rounds]
        self.met: dict[str, Counter[str]] = defaultdict(Counter)
        self.teamed: dict[str, Counter[str]] = defaultdict(Counter)
        self._counted: set[object] = set()  # The list and each commander tell of the same game.
        for game in self.listed:
            self._add(fold(game.game), game.side, game.opponents or (BYE,))
        for number, accounts in enumerate(self.games):
            key = fold(accounts[0].identifier)
            for each in (each for each in accounts if fold(each.game.opponent)):
                self._add(key or number, [each.force.name], [each.game.opponent])
            if not audit.is_crowded(accounts):
                sides = audit.sides(accounts, listed.get(key))
                self._add(key or number, *([each.force.name for each in side] for side in sides))
        self.veterans = {fold(season.name) for season in seasons if season.games}
        self.veterans |= {fold(name) for game in self.listed if game.opponents for name in game.forces}

    def _add(self, game: object, side: Sequence[str], opponents: Sequence[str]) -> None:
        seats = [(fold(name), team) for team, names in enumerate((side, opponents)) for name in names]
        for (one, team), (other, other_team) in permutations(seats, 2):
            if (key := (game, one, other, team == other_team)) not in self._counted:
                self._counted.add(key)
                (self.teamed if team == other_team else self.met)[one][other] += 1

    def is_repeat(self, game: ListedGame) -> bool:
        pairs = product(game.side, game.opponents or (BYE,))
        return any(fold(other) in self.met[fold(one)] for one, other in pairs)

    def unreported(self) -> dict[int, list[str]]:
        """By round, the forces that have yet to report a game that the league lists."""
        reported = {(fold(each.identifier), fold(each.force.name)) for game in self.games for each in game}
        found: dict[int, list[str]] = defaultdict(list)
        for game in (game for game in self.listed if game.opponents and game.round):
            found[game.round] += [
                name for name in game.forces if (fold(game.game), fold(name)) not in reported
            ]
        return found


def _rounds_played(games: Sequence[audit.Side], listed: Mapping[str, ListedGame]) -> int:
    """A game against an outsider begins no round, and only a game of its own begins one that is listed."""

    def latest(among: Sequence[audit.Side]) -> int:
        return max((each.round for accounts in among for each in accounts), default=0)

    on_list = [each for each in games if fold(each[0].identifier) in listed]
    among_members = [each for each in games if each[1:]]
    begun = latest(on_list)
    before_unbegun = (game.round - 1 for game in listed.values() if game.round > begun)
    return min([latest(on_list + among_members or games), *before_unbegun])


def paired(ranked: Sequence[str], history: History, league: LeagueReport | None) -> list[ListedGame]:
    """The next round's games. Where the league lists its forces, just those play, with a workbook or not."""
    entrants = {fold(force.name): force for force in (league.forces if league else ())}
    names = {fold(name): name for name in ranked} | {key: force.name for key, force in entrants.items()}
    playing = [key for key in names if not entrants or (key in entrants and not entrants[key].withdrawn)]
    newcomers = set(playing) - history.veterans
    tables: list[Table]
    if league and league.details.players > 1:
        members = defaultdict(list)
        for key in (key for key in playing if key in entrants and fold(entrants[key].team)):
            members[fold(entrants[key].team)].append(key)
        teams = [tuple(team) for team in members.values() if len(team) == 2]
        tables = team_pairings(playing, history.met, history.teamed, teams, newcomers)
    else:
        pairs = sorted(pairings(playing, history.met, newcomers), key=lambda pair: pair[1] == BYE)
        tables = [((one,), (other,) if other != BYE else ()) for one, other in pairs]
    round = history.rounds + 1
    return [
        ListedGame(
            f"R{round}-{letters(table)}",
            round,
            None,
            *(tuple(map(names.__getitem__, each)) for each in sides),
        )
        for table, sides in enumerate(tables)
    ]
