"""The tables on which players roll.

A row of several columns is one text, its cells separated by semicolons, so that a row which our copy
lacks takes one line of the Rules sheet.
"""

import re
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator

from owxl.core.errors import RuleError, quoted
from owxl.core.tables import Bands, Figures, Lookup, MissingRowError, OpenLookup
from owxl.core.values import Modifier, Percentage, SmallCount, SmallSize, Text, Whole, between, named, text
from owxl.systems.mercenaries.rules.names import Quality, Rating
from owxl.systems.mercenaries.rules.rolls.names import EmployerType, MemberCategory, ScenarioType, WeightClass

T = TypeVar("T")

SPECIAL = "Special"  # The column of the Master Contracts Table to which the others may refer.


def _columns(*names: str) -> BeforeValidator:
    def split(row: Any) -> Any:
        if isinstance(row, dict):
            return row
        cells = [cell.strip() for cell in re.split("[;,]", text(row))]
        if len(cells) != len(names) or not all(cells):
            raise RuleError(f"Type the row's {len(names)} cells with semicolons between: {'; '.join(names)}.")
        return dict(zip(names, cells, strict=True))

    return BeforeValidator(split)


def weights(composition: str) -> list[WeightClass]:
    """Each member of a composition such as "3 Light, 1 Medium"."""
    groups = [re.fullmatch(r"\s*([1-9])\s*(\D+)", group) for group in re.split("[;,]", composition)]
    if not all(groups) or len(groups) > len(WeightClass):
        raise RuleError(f"{quoted(composition)} is not a composition. Type it like 3 Light, 1 Medium.")
    return [WeightClass.parse(group[2]) for group in groups if group for _ in range(int(group[1]))]


def _composition(typed: str) -> str:
    weights(typed)
    return typed


def numbered(table: OpenLookup[T], number: int, field: str = "roll") -> T:
    """A row of a table whose end our copy lacks, so that no row may stand in for those after it."""
    if number not in table:
        raise MissingRowError(f"{table.key}.{number}", field)
    return table.row(number, field=field)[1]


class Background(Figures):
    years: SmallCount
    piloting: Modifier
    gunnery: Modifier
    modifiers: Lookup[Modifier]


class Mission(Figures):
    outcome: Text
    lowest: SmallCount
    highest: SmallCount
    quality: SmallCount


class Skills(Figures):
    piloting: Annotated[Whole, between(0, 8)]
    gunnery: Annotated[Whole, between(0, 8)]


Composition = Annotated[Text, AfterValidator(_composition)]
NamedQuality = Annotated[Quality, named(Quality)]
NamedRating = Annotated[Rating, named(Rating)]


class Founding(Figures):
    starting_age: Annotated[Bands[SmallCount], "Commander's Background: age at which training starts, by 2D6"]
    training: Annotated[Lookup[Background], "Training and Service Table: each type of training"]
    service: Annotated[Lookup[Background], "Training and Service Table: military service, by terms"]
    clan_years: Annotated[Percentage, "Clan Origins: share of the age modifiers that applies"]
    advantage_points: Annotated[SmallCount, "Special Advantages: points that every character may spend"]
    advantages: Annotated[
        OpenLookup[Annotated[Lookup[Modifier], _columns("Cost", *MemberCategory, "Influence")]],
        "Advantage Modifiers Table. A row is: cost; Family; Friends; Unit; Influence",
    ]
    members: Annotated[
        OpenLookup[Annotated[Lookup[SmallCount], _columns(*MemberCategory)]],
        "Founding Members Table, by modified roll. A row is: Family; Friends; Unit. Add higher rolls too",
    ]
    special_recruit: Annotated[SmallCount, "Special Recruits: Influence Points for one"]
    advantaged_recruit: Annotated[SmallCount, "Special Recruits: Influence Points for one with advantages"]
    warrior_types: Annotated[Bands[Text], "Identification Table: warrior type, by 1D6"]
    qualities: Annotated[OpenLookup[NamedQuality], "Identification Table: quality rating, by modified roll"]
    quality_bonus: Annotated[
        Lookup[SmallCount], "Identifying Forces: added to the quality roll, by commander"
    ]
    weight_classes: Annotated[
        Bands[Annotated[WeightClass, named(WeightClass)]], "Identification Table: weight class, by 1D6"
    ]
    infantry_types: Annotated[Bands[Text], "Identification Table: infantry type, by 1D6"]
    missions: Annotated[
        Lookup[Annotated[Mission, _columns(*Mission.__annotations__)]],
        "Mission Experience Table, by 2D6. A row is: outcome; lowest and highest personnel target; "
        "quality target, as in Raid/Defeat; 6; 11; 9. Type 0 for a dash",
    ]
    victories_a_step: Annotated[SmallSize, "Unit Specialization: campaign victories for each step"]
    campaigns_to_lapse: Annotated[SmallSize, "Unit Specialization: campaigns unused that lose an advantage"]


class Recruiting(Figures):
    target: Annotated[SmallCount, "The Recruiting Roll: the base target number"]
    loans_a_point: Annotated[SmallSize, "The Recruiting Roll: loaned Influence Points that are worth one"]
    types: Annotated[Lookup[Modifier], "Recruiting Modifiers Table: type"]
    weights: Annotated[Lookup[Modifier], "Recruiting Modifiers Table: weight class"]
    technology: Annotated[OpenLookup[Modifier], "Recruiting Modifiers Table: technology level"]
    infantry: Annotated[OpenLookup[Modifier], "Recruiting Modifiers Table: infantry type"]
    extras: Annotated[Lookup[Modifier], "Recruiting Modifiers Table: further options"]
    quality: Annotated[
        Lookup[Modifier], "Recruiting Modifiers Table: quality rating, by levels above the company commander"
    ]


class Ships(Figures):
    dropships: Annotated[
        OpenLookup[Annotated[Lookup[SmallCount], _columns("Obsolete", "Current", "Crew")]],
        "DropShip Availability Table. A row is: obsolete target; current target; crew. Add other classes too",
    ]
    jumpships: Annotated[
        OpenLookup[Annotated[Lookup[SmallCount], _columns("Target", "Crew")]],
        "JumpShip Availability Table. A row is: target; crew",
    ]
    most_advantage: Annotated[SmallCount, "DropShips: the most that advantages take off a target number"]
    owning_share: Annotated[
        Percentage, "DropShips: share of the modifiers with which a roll wins the ship itself"
    ]
    free_search: Annotated[SmallCount, "Free DropShip Search: taken off the target number"]
    bargaining_chip: Annotated[SmallCount, "JumpShips: added to the roll for offering a DropShip"]


class Scenarios(Figures):
    types: Annotated[Bands[Annotated[ScenarioType, named(ScenarioType)]], "Scenario Type Table, by 1D6"]
    units_a_mapsheet: Annotated[SmallSize, "Selecting Mapsheets: units for each mapsheet"]
    hiding_share: Annotated[Percentage, "Hide and Seek: share of the usual mapsheets"]
    breakthrough_mapsheets: Annotated[SmallCount, "Breakthrough and The Chase: extra mapsheets"]
    outnumbering: Annotated[SmallSize, "Hide and Seek, Hold the Line, The Chase: the larger side's multiple"]
    terrains: Annotated[Bands[Text], "Terrain-Specific Mapsheet Tables: the terrain, by 1D6"]
    terrain_maps: Annotated[Lookup[Bands[Text]], "Terrain-Specific Mapsheet Tables, by 1D6"]
    random_maps: Annotated[Lookup[OpenLookup[Text]], "Random Mapsheet Tables, by two rolls of 1D6"]
    exit_points: Annotated[SmallCount, "Breakthrough Victory Points Table: an attacker that exits"]
    kill_points: Annotated[SmallCount, "Breakthrough Victory Points Table: a defender destroyed"]
    stop_points: Annotated[SmallCount, "Breakthrough Victory Points Table: an attacker destroyed or crippled"]
    forced_off_points: Annotated[
        SmallCount, "Breakthrough Victory Points Table: an attacker forced off the map"
    ]
    slow_off_map: Annotated[
        SmallSize, "Unit Briefs Database: multiple of off-map travel time for the inexpert"
    ]


class Forces(Figures):
    lance_types: Annotated[
        Bands[Annotated[WeightClass, named(WeightClass)]], "Random Weight-Class Table: a lance, by 2D6"
    ]
    company_types: Annotated[Bands[Composition], "Random Weight-Class Table: a company, by 1D6"]
    lances: Annotated[Lookup[Bands[Composition]], "Lance Composition Table, by 1D6"]
    mechs: Annotated[
        Lookup[Lookup[Annotated[Lookup[Text], _columns(*Rating)]]],
        "Random 'Mech Assignment Table, by 2D6. A row is: A; B; C; D; F. Keep the slash between two 'Mechs",
    ]
    experience: Annotated[Bands[NamedQuality], "Random Experience Level Table, by 2D6"]
    skills: Annotated[
        Lookup[Bands[Annotated[Skills, _columns(*Skills.__annotations__)]]],
        "Random Skills Table, from this roll up. A row is: Piloting; Gunnery",
    ]
    clan_bonus: Annotated[SmallCount, "Experience Level and Skills: added to a Clan MechWarrior's rolls"]
    commands: Annotated[OpenLookup[NamedRating], "Unit Briefs Database: each command's equipment rating"]


class Offers(Figures):
    counts: Annotated[Bands[Annotated[Whole, between(0, 20)]], "Contract Offers Table, by modified 2D6"]
    modifiers: Annotated[Lookup[Modifier], "Contract Offers Table: the Dragoons Rating's modifier"]
    employer_types: Annotated[
        Bands[Annotated[EmployerType, named(EmployerType)]], "Master Employer Table A, by 2D6"
    ]
    employers: Annotated[
        Lookup[Annotated[Lookup[Text], _columns(EmployerType.INNER_SPHERE, EmployerType.PERIPHERY)]],
        "Master Employer Table B, by 2D6. A row is: Inner Sphere state; Periphery state",
    ]
    missions: Annotated[
        Lookup[Annotated[Lookup[Text], _columns(*EmployerType, SPECIAL)]],
        "Master Contracts Table, by 2D6. A row is: Inner Sphere; Periphery; Corporation; Special. Keep any *",
    ]


class RollTables(Figures):
    founding: Founding
    recruiting: Recruiting
    ships: Ships
    scenarios: Scenarios
    forces: Forces
    offers: Offers
