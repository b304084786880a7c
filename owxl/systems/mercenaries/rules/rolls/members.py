"""Steps 2 and 3: founding members, open recruiting and mission experience. Also unit specialization."""

from typing import Annotated

from owxl.core.dice import D6, TwoD6
from owxl.core.errors import RuleError
from owxl.core.quote import Answer, Quote
from owxl.core.values import Count, Flag, OneOf, Text, Whole, named
from owxl.systems.mercenaries.rules.names import Quality
from owxl.systems.mercenaries.rules.rolls.names import MemberCategory, WeightClass
from owxl.systems.mercenaries.rules.rolls.tables import NamedQuality, numbered
from owxl.systems.mercenaries.rules.tables import Tables

_LEVELS = list(Quality)
_IDENTIFICATION = "Identification Table"
_RECRUITING = "Recruiting Modifiers Table"
_MISSIONS = "Mission Experience Table"

MissionRoll = Annotated[TwoD6, "The commander's 2D6 roll for the mission"]


def founders(
    tables: Tables,
    category: Annotated[MemberCategory, named(MemberCategory), "Family, Friends or Unit"],
    roll: D6,
    rating: Annotated[Whole, "The character's Member Rating in this category"] = 0,
    halved: Annotated[
        Flag, "Yes for a special recruit who lacks either advantages or a command post"
    ] = False,
) -> Answer:
    """The warriors whom a character brings from family, friends or a former unit (Founding Members Table)."""
    result = (roll + rating) // (2 if halved else 1)
    count = numbered(tables.rolls.founding.members, max(result, 0))[category]
    modified = f"Roll {roll} {rating:+}{', halved,' if halved else ''} is {result}"
    return Answer(count, f"{modified}: {count} under {category} (Founding Members Table)")


def special_recruits(
    tables: Tables,
    recruits: Annotated[Count, "Special recruits without special advantages"],
    advantaged: Annotated[Count, "Special recruits with special advantages"] = 0,
) -> Quote:
    """The Influence Points that a commander spends on special recruits (Special Recruits)."""
    founding = tables.rolls.founding
    cost = Quote.of(f"{recruits} without advantages", recruits * founding.special_recruit, "Special Recruits")
    return cost.plus(f"{advantaged} with them", advantaged * founding.advantaged_recruit, "Special Recruits")


def identify_type(tables: Tables, roll: D6) -> Answer:
    """Whether a group of four recruits is of the Same, a Complementary or a Distant type to its recruiter
    (Identification Table)."""
    found = tables.rolls.founding.warrior_types.at(roll)
    return Answer(found, f"Roll {roll}: {found} ({_IDENTIFICATION})")


def identify_quality(
    tables: Tables,
    roll: D6,
    recruiter: Annotated[NamedQuality, "The quality of the character who recruited them"],
) -> Answer:
    """The quality of a group of four recruits, never above their recruiter's (Identification Table)."""
    bonus = tables.rolls.founding.quality_bonus[recruiter]
    rolled = numbered(tables.rolls.founding.qualities, roll + bonus)
    found = min(rolled, recruiter, key=_LEVELS.index)
    capped = f", but no better than the recruiter's {found}" if found != rolled else ""
    return Answer(found, f"Roll {roll} {bonus:+}: {rolled}{capped} ({_IDENTIFICATION})")


def identify_weight(
    tables: Tables, roll: D6, fighters: Annotated[Flag, "Yes for aerospace fighters"] = False
) -> Answer:
    """The weight class of a group of four recruits' machines (Identification Table)."""
    rolled = tables.rolls.founding.weight_classes.at(roll)
    found = WeightClass.HEAVY if fighters and rolled is WeightClass.ASSAULT else rolled
    capped = ", Heavy for fighters" if found != rolled else ""
    return Answer(found, f"Roll {roll}: {rolled}{capped} ({_IDENTIFICATION})")


def identify_infantry(
    tables: Tables, roll: D6, second_roll: Annotated[D6, "The further roll that Anti-'Mech calls for"] = 0
) -> Answer:
    """The type of a recruited infantry platoon (Identification Table)."""
    types = tables.rolls.founding.infantry_types
    found, rolls = types.at(roll), f"Roll {roll}"
    if found == "Anti-'Mech":
        if not second_roll or types.at(second_roll) == found:
            raise RuleError(
                f"The platoon is {found}. Roll again for its type, as second_roll.", "second_roll"
            )
        found, rolls = f"{found} {types.at(second_roll)}", f"{rolls}, then {second_roll}"
    return Answer(found, f"{rolls}: {found} ({_IDENTIFICATION})")


def recruiting_target(
    tables: Tables,
    recruit: Annotated[
        Text,
        OneOf("mercenaries.rolls.recruiting.types"),
        "Infantry, Vehicle Crewman, MechWarrior or Fighter Pilot",
    ],
    weight: Annotated[Text, "The machine's weight class, or Dispossessed; for infantry, its type"],
    quality: Annotated[NamedQuality, "The recruit's quality"],
    commander: Annotated[
        NamedQuality, "The quality of the company commander to whom the recruit will report"
    ],
    technology: Annotated[
        Text, OneOf("mercenaries.rolls.recruiting.technology"), "Level 1 (if blank), Level 2 or Clan"
    ] = "",
    influence: Annotated[Count, "Influence Points spent beyond the one that the attempt costs"] = 0,
    loaned: Annotated[Count, "Influence Points that others lend to lower the target"] = 0,
    *,
    specific_design: Annotated[Flag, "Yes to name the recruit's design"] = False,
    anti_mech: Annotated[Flag, "Yes for infantry with anti-'Mech training"] = False,
) -> Quote:
    """The 2D6 target number to recruit one warrior. To settle for less, change the choices until it is no
    higher than the roll (The Recruiting Roll)."""
    table = tables.rolls.recruiting
    kind, modifier = table.types.row(recruit, "type of recruit", "recruit")
    if kind == "Infantry":
        rows = [table.infantry.row(weight, "infantry type", "weight")]
    else:
        rows = [table.weights.row(weight, "weight class", "weight")]
    if technology:
        level = f"Level {technology}" if technology.isdecimal() else technology
        rows.append(table.technology.row(level, "technology level", "technology"))
    extras = {"Specific Design": specific_design, "Anti-'Mech Training": anti_mech}
    rows += [table.extras.row(name) for name, chosen in extras.items() if chosen]
    above = _LEVELS.index(quality) - _LEVELS.index(commander)
    rows.append((f"{quality} under {commander}", table.quality.row(above, field="quality")[1]))
    target = Quote.of("Base", table.target, "The Recruiting Roll").plus(kind, modifier, _RECRUITING)
    for name, modifier in rows:
        target = target.plus(name, modifier, _RECRUITING)
    return target.plus("Influence", -influence - loaned // table.loans_a_point, "The Recruiting Roll")


def mission_outcome(tables: Tables, roll: MissionRoll) -> Answer:
    """The mission of one year of a new command's history, and how it ended (Mission Experience Table)."""
    mission = tables.rolls.founding.missions[roll]
    personnel = f"{mission.lowest}-{mission.highest}" if mission.highest else "none"
    targets = f"personnel target {personnel}, quality target {mission.quality or 'none'}"
    return Answer(mission.outcome, f"Roll {roll}: {mission.outcome}; {targets} ({_MISSIONS})")


def mission_personnel(
    tables: Tables, roll: MissionRoll, personnel_roll: Annotated[TwoD6, "The company's 2D6 Personnel Roll"]
) -> Answer:
    """The members that a company gains on a mission, or loses if negative (Mission Experience Table)."""
    mission = tables.rolls.founding.missions[roll]
    if not mission.highest:
        return Answer(0, f"{mission.outcome} has no Personnel Roll ({_MISSIONS})")
    change = min(personnel_roll - mission.lowest, 0) + max(personnel_roll - mission.highest, 0)
    against = f"{personnel_roll} against {mission.lowest}-{mission.highest}"
    return Answer(change, f"{mission.outcome}: {against} is {change:+} ({_MISSIONS})")


def mission_advances(
    tables: Tables, roll: MissionRoll, quality_roll: Annotated[TwoD6, "The company's 2D6 Quality Roll"]
) -> Answer:
    """The members of a company who advance one quality rating on a mission (Mission Experience Table)."""
    mission = tables.rolls.founding.missions[roll]
    if not mission.quality:
        return Answer(0, f"{mission.outcome} has no Quality Roll ({_MISSIONS})")
    margin = max(quality_roll - mission.quality, 0)
    against = f"{quality_roll} against {mission.quality}"
    return Answer(margin, f"{mission.outcome}: {against} advances {margin} ({_MISSIONS})")


def specialization(
    tables: Tables,
    victories: Annotated[Count, "Campaign victories won while practising the specialty"],
    unused: Annotated[Count, "Campaigns in a row since the advantage was last used"] = 0,
) -> Answer:
    """The modifier of a command that is learning a specialty: -1 at first, then 0, +1, +2 and so on
    (Unit Specialization)."""
    founding = tables.rolls.founding
    modifier, progress = divmod(victories - founding.victories_a_step, founding.victories_a_step)
    if modifier > 0 and unused >= founding.campaigns_to_lapse:
        return Answer(0, f"Unused for {unused} campaigns, the advantage is lost (Unit Specialization)")
    ahead = f"{founding.victories_a_step - progress} more for {modifier + 1:+}"
    return Answer(modifier, f"{victories} victories give {modifier:+}; {ahead} (Unit Specialization)")
