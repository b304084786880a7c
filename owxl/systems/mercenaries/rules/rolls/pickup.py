"""A whole pick-up game, rolled from a seed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from owxl.core.exact import counted
from owxl.core.quote import Answer
from owxl.systems.mercenaries.rules.names import Quality, Rating
from owxl.systems.mercenaries.rules.rolls import forces, scenarios
from owxl.systems.mercenaries.rules.rolls.names import ScenarioType, WeightClass
from owxl.systems.mercenaries.rules.rolls.roller import Roller
from owxl.systems.mercenaries.rules.rolls.tables import weights
from owxl.systems.mercenaries.rules.tables import Tables

ANY_TERRAIN = "Random"
ATTACKER, DEFENDER = "Attacker", "Defender"
_COMPANY = 3
_LEVELS = list(Quality)
_LARGER_SIDE = {
    ScenarioType.HIDE_AND_SEEK: ATTACKER,
    ScenarioType.HOLD_THE_LINE: ATTACKER,
    ScenarioType.CHASE: DEFENDER,
}
_NO_COVER = ("Large Lakes", "Lake Area")


@dataclass(frozen=True)
class Choices:
    """What the players settle instead of rolling. `lances` is the size of the smaller side."""

    lances: int = 1
    scenario_type: ScenarioType | None = None
    terrain: str = ""
    rating: Rating | None = None
    quality: Quality | None = None


def roll_game(tables: Tables, roller: Roller, choices: Choices) -> None:
    kind, sides, _ = roll_battlefield(tables, roller, choices)
    holding = kind is ScenarioType.HOLD_THE_LINE
    quality = choices.quality
    for side, lances in sides.items():
        roller.note(0, side, counted(lances, "lance"))
        rating = choices.rating or _roll_rating(tables, roller)
        if choices.rating:
            roller.note(1, "Equipment", rating)
        if holding and side == DEFENDER and quality:
            quality = _LEVELS[_LEVELS.index(quality) + 1]
            roller.note(1, "Experience", f"{quality}, a level above the attacker")
        else:
            quality = _experience(tables, roller, choices.quality, holding)
        for number in range(0, lances, _COMPANY):
            for weight in _lance_weights(tables, roller, min(lances - number, _COMPANY)):
                roll_lance(tables, roller, weight, rating, quality)


def roll_battlefield(
    tables: Tables, roller: Roller, choices: Choices
) -> tuple[ScenarioType, dict[str, int], list[str]]:
    """The type of scenario, each side's lances, and the mapsheets."""
    figures = tables.rolls.scenarios
    kind, dice = choices.scenario_type, ""
    if not kind:
        _, roll, dice = roller.throw(1)
        kind = figures.types.at(roll)
    roller.note(0, "Scenario", kind, dice)
    larger = _LARGER_SIDE.get(kind)
    sides = {
        side: choices.lances * (figures.outnumbering if side == larger else 1)
        for side in (ATTACKER, DEFENDER)
    }
    terrain, dice = choices.terrain, ""
    if not terrain:
        _, roll, dice = roller.throw(1)
        terrain = figures.terrains.at(roll)
    if terrain.casefold() != ANY_TERRAIN.casefold():
        terrain = figures.terrain_maps.name(terrain, "terrain", "terrain")
    roller.note(0, "Terrain", terrain, dice)
    sheets: list[str] = []

    def suits(sheet: str) -> bool:
        return sheet not in sheets and not (
            kind is ScenarioType.HIDE_AND_SEEK and sheet.startswith(_NO_COVER)
        )

    count = scenarios.mapsheet_count(tables, sum(sides.values()) * forces.LANCE_SIZE, kind).amount
    while len(sheets) < count and (rolled := _roll_mapsheet(tables, roller, terrain, suits)):
        sheets.append(rolled[0])
        roller.note(1, f"Mapsheet {len(sheets)}", *rolled)
    if len(sheets) < count:
        roller.note(1, "Mapsheets", f"The tables are used up: choose {count - len(sheets)} more")
    return kind, sides, sheets


def _roll_mapsheet(
    tables: Tables, roller: Roller, terrain: str, suits: Callable[[str], bool]
) -> tuple[str, str] | None:
    """A mapsheet not yet in use, and its dice: from the terrain's table while it has one, then from any."""
    figures = tables.rolls.scenarios
    if terrain in figures.terrain_maps:
        table = figures.terrain_maps[terrain]
        if any(suits(table.at(roll)) for roll in range(1, 7)):
            _, roll, dice = roller.throw(1, lambda roll: suits(table.at(roll)))
            return table.at(roll), dice
    left = {
        (first, second): sheet
        for first in range(1, 7)
        for second in range(1, 7)
        if (sheet := figures.random_maps[first].known().get(str(second))) and suits(sheet)
    }
    rejected = ""
    while left:
        pair = roller.throw(1).total, roller.throw(1).total
        if pair in left:
            return left[pair], f"{rejected}table {pair[0]}, {pair[1]}"
        rejected += f"({pair[0]},{pair[1]}) "
    return None


def _roll_rating(tables: Tables, roller: Roller) -> Rating:
    _, roll, dice = roller.throw(1, lambda roll: roll <= len(Rating))
    rating = forces.random_rating(tables, roll).value
    roller.note(1, "Equipment", rating, dice)
    return rating


def _experience(tables: Tables, roller: Roller, quality: Quality | None, below_elite: bool) -> Quality:
    dice = ""
    if not quality:
        _, roll, dice = roller.throw(2)
        quality = tables.rolls.forces.experience.at(roll)
    lowered = below_elite and quality is Quality.ELITE
    roller.note(1, "Experience", "Veteran, to stay below the defender" if lowered else quality, dice)
    return Quality.VETERAN if lowered else quality


def _lance_weights(tables: Tables, roller: Roller, lances: int) -> list[WeightClass | None]:
    """A whole company's lances are rolled together; None leaves a lance to roll its own."""
    if lances < _COMPANY:
        return [None] * lances
    _, roll, dice = roller.throw(1)
    composition = tables.rolls.forces.company_types.at(roll)
    roller.note(1, "Company", composition, dice)
    return list(weights(composition))


def roll_lance(
    tables: Tables, roller: Roller, weight: WeightClass | None, rating: Rating, quality: Quality
) -> list[str]:
    """Each 'Mech of one lance, with its warrior's skills."""
    dice = ""
    if not weight:
        _, roll, dice = roller.throw(2)
        weight, dice = tables.rolls.forces.lance_types.at(roll), f"{dice}; "
    _, roll, die = roller.throw(1)
    roller.note(1, f"{weight} lance", forces.lance(tables, weight, roll).value, dice + die)
    members = weights(tables.rolls.forces.lances[weight].at(roll))
    return [_roll_mech(tables, roller, member, rating, quality) for member in members]


def _roll_mech(tables: Tables, roller: Roller, weight: WeightClass, rating: Rating, quality: Quality) -> str:
    designs, roll, dice = roller.consult(
        2, forces.MECH_TABLE, partial(forces.designs, tables, weight, rating)
    )
    name = designs[0] if designs else f"? (row {roll}, column {rating})"
    if designs and len(designs) > 1:
        _, roll, die = roller.throw(1)
        name, dice = forces.either(designs, roll), f"{dice}, {die}"
    rules: dict[str, Callable[[Tables, Quality, int], Answer]] = {
        "Piloting": forces.random_piloting,
        "Gunnery": forces.random_gunnery,
    }
    for skill, rule in rules.items():
        found, _, die = roller.consult(1, "Random Skills Table", partial(rule, tables, quality))
        name, dice = f"{name}, {skill} {found.value if found else '?'}", f"{dice}; {die}"
    roller.note(2, weight, name, dice)
    return name
