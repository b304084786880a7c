"""Unit Generation: the forces of a pick-up game."""

from typing import Annotated

from owxl.core.dice import D6, TwoD6
from owxl.core.errors import RuleError
from owxl.core.quote import Answer
from owxl.core.values import Flag, OneOf, Text
from owxl.systems.mercenaries.rules.names import Rating
from owxl.systems.mercenaries.rules.rolls.names import Weight
from owxl.systems.mercenaries.rules.rolls.tables import NamedQuality, NamedRating, Skills, weights
from owxl.systems.mercenaries.rules.tables import Tables

LANCE_SIZE = 4
MECH_TABLE = "Random 'Mech Assignment Table"
_RATINGS = list(Rating)
_ANY_MECH = 13  # What the Dragoons' bonus makes of a 12.

Equipment = Annotated[NamedRating, "The force's equipment rating: A, B, C, D or F"]
Experience = Annotated[NamedQuality, "Green, Regular, Veteran or Elite"]
Clan = Annotated[Flag, "Yes for a Clan MechWarrior"]


def lance_type(tables: Tables, roll: TwoD6) -> Answer:
    """The weight class of a lance (Random Weight-Class Table)."""
    found = tables.rolls.forces.lance_types.at(roll)
    return Answer(found, f"Roll {roll}: {found} (Random Weight-Class Table)")


def company_type(tables: Tables, roll: D6) -> Answer:
    """The weight classes of a company's three lances (Random Weight-Class Table)."""
    found = tables.rolls.forces.company_types.at(roll)
    return Answer(found, f"Roll {roll}: {found} (Random Weight-Class Table)")


def lance(tables: Tables, weight: Weight, roll: D6) -> Answer:
    """The weight classes of a lance's 'Mechs. Three rows are misprinted with five, and say so
    (Lance Composition Table)."""
    row = tables.rolls.forces.lances[weight].at(roll)
    count = len(weights(row))
    found = row if count == LANCE_SIZE else f"{row} (as printed: {count} 'Mechs, a misprint)"
    return Answer(found, f"{weight} lance, roll {roll}: {found} (Lance Composition Table)")


def random_rating(tables: Tables, roll: D6) -> Answer[Rating]:
    """An equipment rating for a force that has none (Assigning 'Mechs)."""
    if roll > len(_RATINGS):
        raise RuleError(f"A {roll} gives no rating. Roll again.", "roll")
    return Answer(_RATINGS[roll - 1], f"Roll {roll}: {_RATINGS[roll - 1]} (Assigning 'Mechs)")


def named_rating(
    tables: Tables,
    command: Annotated[Text, OneOf("mercenaries.rolls.forces.commands"), "Such as Kell Hounds"],
) -> Answer[Rating]:
    """The equipment rating of a named mercenary command, which all its regiments share
    (Unit Briefs Database)."""
    commands = tables.rolls.forces.commands
    parent = command.partition(":")[0].strip().removeprefix("1st ").removeprefix("2nd ")
    spelling = next((each for each in (command, parent, f"The {parent}") if each in commands), parent)
    name, rating = commands.row(spelling, "command", "command")
    return Answer(rating, f"{name}: {rating} (Unit Briefs Database)")


def newcomer_rating(
    tables: Tables,
    land_grant: Annotated[Flag, "Yes if the character has the Land Grant advantage"] = False,
    title: Annotated[Flag, "Yes if the character has the Title advantage"] = False,
) -> Answer:
    """The equipment rating for the 'Mech of a character who has never served in a unit (Assigning 'Mechs)."""
    steps = land_grant + title
    rating = _RATINGS[-1 - steps]
    return Answer(rating, f"F, raised {steps} for Land Grant and Title: {rating} (Assigning 'Mechs)")


def designs(tables: Tables, weight: Weight, rating: Rating, roll: int) -> list[str]:
    """The one or two 'Mechs in a cell of the table."""
    return [name.strip() for name in tables.rolls.forces.mechs[weight][roll][rating].split("/", 1)]


def either(pair: list[str], roll: int) -> str:
    return pair[0] if roll <= 3 else pair[-1]


def mech(
    tables: Tables,
    weight: Weight,
    rating: Equipment,
    roll: TwoD6,
    second_roll: Annotated[D6, "The 1D6 that decides between two 'Mechs"] = 0,
    dragoons: Annotated[Flag, "Yes to add the 1 that Wolf's Dragoons may add"] = False,
) -> Answer:
    """The 'Mech of one warrior (Random 'Mech Assignment Table)."""
    result = roll + dragoons
    found = (
        [f"Any {weight.lower()} 'Mech"] if result == _ANY_MECH else designs(tables, weight, rating, result)
    )
    if len(found) > 1 and not second_roll:
        raise RuleError(f"It is {' or '.join(found)}. Roll 1D6 for second_roll.", "second_roll")
    name = either(found, second_roll)
    return Answer(name, f"{weight}, rating {rating}, result {result}: {name} ({MECH_TABLE})")


def experience(tables: Tables, roll: TwoD6) -> Answer:
    """The experience level of a force (Random Experience Level Table)."""
    found = tables.rolls.forces.experience.at(roll)
    return Answer(found, f"Roll {roll}: {found} (Random Experience Level Table)")


def _skills(tables: Tables, quality: NamedQuality, roll: int, clan: bool) -> tuple[Skills, str]:
    result = roll + tables.rolls.forces.clan_bonus * clan
    found = tables.rolls.forces.skills[quality].at(result, "roll")
    return found, f"{quality}, result {result} (Random Skills Table)"


def random_piloting(tables: Tables, quality: Experience, roll: D6, clan: Clan = False) -> Answer:
    """A MechWarrior's Piloting skill, from the first of two dice (Random Skills Table)."""
    skills, working = _skills(tables, quality, roll, clan)
    return Answer(skills.piloting, f"{working}: Piloting {skills.piloting}")


def random_gunnery(tables: Tables, quality: Experience, roll: D6, clan: Clan = False) -> Answer:
    """A MechWarrior's Gunnery skill, from the second of two dice (Random Skills Table)."""
    skills, working = _skills(tables, quality, roll, clan)
    return Answer(skills.gunnery, f"{working}: Gunnery {skills.gunnery}")
