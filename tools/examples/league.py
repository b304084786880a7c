"""The example league's own workbook. Its organizer is fiction."""

from pathlib import Path
from typing import Any

from owxl.records.league.report import LeagueReport
from owxl.records.standings import LeagueFacts
from owxl.sheets.contents import LOGO, Contents
from owxl.systems.kinds import kind_named
from owxl.systems.outworlds.standings import STANDINGS, standings
from owxl.xlsx.starter.kind import grids
from tools.examples import forces
from tools.examples.force_season import Game


def _fixture(game: Game) -> dict[str, Any]:
    names = (side.force for side in (game.winner, game.loser, *game.teammates))
    sides = zip(("force", "opponent", "teammate", "opponents_teammate"), names, strict=False)
    return {"game": game.game, "round": game.round, "date": game.date, **dict(sides)}


def _standings(contents: Contents) -> list[dict[str, Any]]:
    """As the menu would write them."""
    report = kind_named("league").run(grids(kind_named("league"), contents))
    assert isinstance(report, LeagueReport)
    league, seasons = LeagueFacts(report=report), []
    for name, (kind, force) in forces.EXAMPLES.items():
        cells = grids(kind_named(kind), force)
        seasons.append(STANDINGS.digest(kind_named(kind).run(cells), Path(name), cells, league).season)
    places = standings(seasons, league).places
    return [{name: getattr(place, name) for name in place.model_fields_set} for place in places]


CONTENTS: Contents = {
    "League": [{"name": "Wastes Frontier League", "organizer": "Precentor Quillon", "season": "Autumn 2026"}],
    "Forces": [{"name": name, "commander": force.commander} for name, force in forces.FORCES.items()],
    "Games": list(map(_fixture, forces.GAMES)),
    "Rules": forces.LEAGUE_RULES,
    LOGO: [{"image": Path(__file__).with_name("logo.png").read_bytes()}],
}

EXAMPLES = {"league.xlsx": ("league", {**CONTENTS, "Standings": _standings(CONTENTS)})}
