"""Eight forces, five rounds into a league. Two joined late. Their commanders and pilots are fiction."""

from typing import NamedTuple

from owxl.sheets.contents import Contents
from tools.examples import force_season as season
from tools.examples.force_season import DECISIONS, GAMES, ROUNDS, Row, Side, do
from tools.examples.force_units import UNITS

__all__ = ["EXAMPLES", "FORCES", "GAMES", "LEAGUE_RULES"]

TEAM_LIMIT = 10_000
ERA = "Renaissance"
LEAGUE_RULES = [
    {"key": f"outworlds.optional.{rule}", "value": "yes"}
    for rule in ("capture", "retrain", "allegiance", "design_quirks", "spas", "dropship")
]


class Force(NamedTuple):
    commander: str
    faction: str
    dropship: str
    mechs: str  # Each as unit: pilot. The first is the commander's, at 3/4.
    others: tuple[str, ...]


FORCES = {
    season.LANCERS: Force(
        "Imogen Hale",
        "Federated Suns",
        "Second Wind",
        "Marauder MAD-3R: Imogen Hale; Wolverine WVR-6M: Dev Okoro; Enforcer ENF-4R: Lucy Marsh; "
        "Centurion CN9-A: Pieter Vos; Centurion CN9-A: Ana Quill; Valkyrie VLK-QA: Jun Abara",
        (season.MANTICORE, season.WARRIOR, season.WARRIOR, "Foot Platoon (MG)"),
    ),
    season.CRANES: Force(
        "Reiko Amano",
        "Draconis Combine",
        "Thousandth Fold",
        "Dragon DRG-1N: Reiko Amano; Grasshopper GHR-5H: Goro Lind; Catapult CPLT-K2: Mina Sato; "
        "Jenner JR7-D: Kenji Roos; Panther PNT-9R: Aki Berg; Panther PNT-9R: Noor Ito",
        (season.SALADIN, season.SALADIN, "Sparrowhawk SPR-H5", "Foot Platoon (SRM)"),
    ),
    season.TINSMITHS: Force(
        "Otto Brandl",
        "Lyran Commonwealth",
        "Balance Sheet",
        "Zeus ZEU-6S: Otto Brandl; Atlas AS7-D: Greta Voll; Griffin GRF-1N: Lars Eck; "
        "Hunchback HBK-4G: Mila Dorn; Commando COM-2D: Finn Auer",
        (season.MANTICORE, season.SCORPION, season.SCORPION, season.RECOVERY),
    ),
    season.TALONS: Force(
        "Stavros Petrak",
        "Free Worlds League",
        "Quorum",
        "Awesome AWS-8Q: Stavros Petrak; Orion ON1-K: Ilka Rao; Trebuchet TBT-5N: Bela Nunes; "
        "Hunchback HBK-4G: Sami Kovac; Hermes II HER-2S: Tia Moreau",
        (season.MANTICORE, season.SCORPION, season.WARRIOR, "Foot Platoon (MG)"),
    ),
    season.FERRYMEN: Force(
        "Lian Sorokin",
        "Capellan Confederation",
        "Last Obol",
        "Warhammer WHM-6R: Lian Sorokin; Catapult CPLT-C1: Wen Baxter; Vindicator VND-1R: Yuri Tan; "
        "Vindicator VND-1R: Mei Orlov; UrbanMech UM-R60: Old Bo; Locust LCT-1E: Pia Zhou",
        (season.SCORPION, season.SCORPION, season.SALADIN, "Foot Platoon (MG)", "Foot Platoon (MG)"),
    ),
    season.BUCKETS: Force(
        "Zoë O’Neil",
        "Mercenary",
        "Mostly Paid For",
        "Archer ARC-2R: Zoë O’Neil; Warhammer WHM-6R: Cal Mbeki; Griffin GRF-1N: Rosa Finch; "
        "Jenner JR7-F: Dutch Ames; Locust LCT-1E: Wick Tully; Locust LCT-1E: Bea Tully",
        (season.MANTICORE, season.WARRIOR, "Sparrowhawk SPR-H5", "Foot Platoon (SRM)"),
    ),
    season.HERONS: Force(
        "Maren Tolliver",
        "Outworlds Alliance",
        "Late Tide",
        "Orion ON1-K: Maren Tolliver; Wolverine WVR-6M: Idris Bell; Griffin GRF-1N: Oona Park; "
        "Commando COM-2D: Teo Vance",
        (season.MANTICORE, season.WARRIOR, "Sparrowhawk SPR-H5"),
    ),
    season.MULES: Force(
        "Baltasar Quist",
        "Taurian Concordat",
        "Stubborn",
        "Marauder MAD-3R: Baltasar Quist; Hunchback HBK-4G: Nell Garza; Archer ARC-2R: Ravi Holt; "
        "Locust LCT-1E: Suki Dray",
        (season.MANTICORE, season.SCORPION, "Foot Platoon (MG)"),
    ),
}


def _facts(designation: str) -> Row:
    return {name: value for name, value in UNITS[designation]._asdict().items() if value}


def _roster(force: Force) -> list[Row]:
    crewed = (mech.split(": ") for mech in force.mechs.split("; "))
    rows = [{"unit": unit, "pilot": pilot} for unit, pilot in crewed] + [
        {"unit": unit} for unit in force.others
    ]
    roster = [row | {"gunnery": 4, "piloting": 5} | _facts(row["unit"]) for row in rows]
    roster[0] |= {"gunnery": 3, "piloting": 4}
    return roster


def _aftermath(side: Side, wreck: str) -> list[Row]:
    rows = [do("Damaged", side.damaged), *[do("Destroyed", side.lost)] * bool(side.lost)]
    if wreck:
        rows.append(do("Keep salvage" if side.keeps else "Sell salvage", what=wreck.partition(" #")[0]))
    return [*rows, do("Repair", side.damaged), *[do("Replace", side.lost)] * bool(side.lost)]


def _priced(row: Row) -> Row:
    names_a_unit = row.get("what") in UNITS and row["action"] != "Swap crews"
    return row | _facts(row["what"]) if names_a_unit else row


def _contents(name: str, force: Force) -> Contents:
    scenarios, log = [], list(DECISIONS[name][0])
    for game in GAMES:
        for team, enemy in game.teams, game.teams[::-1]:
            for side in (side for side in team if side.force == name):
                number = len(scenarios) + 1
                played = {
                    "number": number,
                    "game": game.game,
                    "opponent": " and ".join(other.force for other in enemy),
                    **ROUNDS[game.round]._asdict(),
                    **({"players": 2, "limit": TEAM_LIMIT} if game.teammates else {}),
                }
                played |= {"scored": side.scored, "secondary": side.secondary}
                scenarios.append({column: value for column, value in played.items() if value})
                rows = _aftermath(side, game.loser.lost if side is game.winner else "")
                rows += DECISIONS[name].get(game.round, [])
                log += [{"scenario": number, **_priced(row)} for row in rows]
    setup = {
        "name": name,
        "commander": force.commander,
        "faction": force.faction,
        "era": ERA,
        "dropship": force.dropship,
    }
    return {
        "Setup": [setup],
        "Roster": _roster(force),
        "Scenarios": scenarios,
        "Log": log,
        "Rules": LEAGUE_RULES,
    }


EXAMPLES = {
    f"{name.lower().replace(' ', '-')}.xlsx": ("force", _contents(name, force))
    for name, force in FORCES.items()
}
