"""Checks a league's list of games against its list of forces."""

from collections import Counter, defaultdict
from dataclasses import replace

from owxl.core.errors import RuleError
from owxl.core.names import fold, unknown
from owxl.houserules.clock import round_named
from owxl.records.layout import Inputs
from owxl.records.league.inputs import DETAILS, ENTRANTS, FIXTURES, MOST_PLAYERS, Entrant, Fixture
from owxl.records.league.report import ForceLine, LeagueReport, ListedGame, Totals

_BYE = "bye"  # What people type for no opponent.


def replay(inputs: Inputs) -> LeagueReport:
    details, entrants = inputs.form(DETAILS), _entrants(inputs)
    fixtures, byes = [], []
    games: dict[str, ListedGame] = {}
    played: dict[tuple[str, str], Fixture] = {}
    met: set[tuple[str, str]] = set()
    for fixture in (row for row in inputs.rows(FIXTURES) if not row.faulty):
        with inputs.checking(fixture):
            row, key = _listed(fixture, entrants, played), fold(fixture.game)
            if row.opponents:
                games[key] = _joined(games[key], row) if key in games else row
            else:
                byes.append(row)
            if again := next((pair for pair in row.meetings() if pair in met), None):
                inputs.remark(fixture, f"{' and '.join(again)} have met before.", "opponent")
            met.update(row.meetings())
            played |= {(key, name): fixture for name in row.forces}
            fixtures.append(fixture)
    schedule = sorted([*games.values(), *byes], key=lambda game: game.round)
    return LeagueReport(
        name=details.name,
        details=details,
        totals=Totals(len(entrants), len(games), max((game.round for game in schedule), default=0)),
        forces=_lines(entrants, schedule),
        fixtures=fixtures,
        _schedule=schedule,
    )


def _entrants(inputs: Inputs) -> dict[str, Entrant]:
    entrants: dict[str, Entrant] = {}
    teams: Counter[str] = Counter()
    for entrant in (row for row in inputs.rows(ENTRANTS) if row.name):
        if (first := entrants.setdefault(fold(entrant.name), entrant)) is not entrant:
            inputs.refuse(entrant, f"{first.name} is already in row {first.source.row}. Rename one.", "name")
        elif (team := fold(entrant.team)) and not entrant.withdrawn:
            teams[team] += 1
            if teams[team] > MOST_PLAYERS:
                inputs.refuse(entrant, f"{entrant.team} has two forces already. Choose another team.", "team")
    return entrants


def _listed(
    fixture: Fixture, entrants: dict[str, Entrant], played: dict[tuple[str, str], Fixture]
) -> ListedGame:
    names: dict[str, str] = {}
    for field in "force", "teammate", "opponent", "opponents_teammate":
        key = fold(typed := getattr(fixture, field))
        if key not in entrants:
            if not typed or (field, key) == ("opponent", _BYE):
                continue
            known = (entrant.name for entrant in entrants.values())
            raise unknown(typed, known, "force", field, "Or add it on the Forces sheet.")
        if (name := entrants[key].name) in names.values():
            raise RuleError(f"{name} is in this game twice. Choose another force.", field)
        if earlier := played.get((fold(fixture.game), name)):
            raise RuleError(
                f"{name} plays this game in row {earlier.source.row}. Name this one anew.", "game"
            )
        names[field] = name
    side = tuple(name for field, name in names.items() if field in ("force", "teammate"))
    round = fixture.round or round_named(fixture.game)
    return ListedGame(fixture.game, round, fixture.date, side, tuple(names.values())[len(side) :])


def _joined(game: ListedGame, row: ListedGame) -> ListedGame:
    """Two a side may also be typed as two rows with one identifier."""
    game = replace(game, side=game.side + row.side, opponents=game.opponents + row.opponents)
    if max(len(game.side), len(game.opponents)) > MOST_PLAYERS:
        raise RuleError(f"Game {game.game} has its two a side already. Name this one anew.", "game")
    return game


def _lines(entrants: dict[str, Entrant], schedule: list[ListedGame]) -> list[ForceLine]:
    games = Counter(name for game in schedule if game.opponents for name in game.forces)
    byes = Counter(name for game in schedule if not game.opponents for name in game.forces)
    opponents, teammates = defaultdict(list), defaultdict(list)
    for game in schedule:
        for name, other in game.meetings():
            opponents[name].append(other)
        for name, other in game.teammates():
            teammates[name].append(other)
    return [
        ForceLine(
            each.name,
            each.commander,
            games[each.name],
            byes[each.name],
            ", ".join(opponents[each.name]),
            ", ".join(teammates[each.name]),
            each.withdrawn,
            each.team,
        )
        for each in entrants.values()
    ]
