"""Contract Offers: how many, from whom and for what."""

from typing import Annotated

from owxl.core.dice import TwoD6
from owxl.core.errors import RuleError
from owxl.core.names import fold
from owxl.core.quote import Answer
from owxl.core.values import Text
from owxl.systems.mercenaries.rules.rolls.names import EmployerType
from owxl.systems.mercenaries.rules.rolls.tables import SPECIAL, NamedRating
from owxl.systems.mercenaries.rules.tables import Tables

Dragoons = Annotated[NamedRating, "The command's Dragoons Rating: A, B, C, D or F"]


def offers(tables: Tables, roll: TwoD6, rating: Dragoons) -> Answer[int]:
    """The contract offers that a command receives in a month (Contract Offers Table)."""
    modifier = tables.rolls.offers.modifiers[rating]
    count = tables.rolls.offers.counts.at(roll + modifier)
    return Answer(count, f"Roll {roll} {modifier:+} for rating {rating}: {count} (Contract Offers Table)")


def employer_type(tables: Tables, roll: TwoD6) -> Answer[EmployerType]:
    """Where an offer comes from: Inner Sphere, Periphery or Corporation (Master Employer Table A)."""
    found = tables.rolls.offers.employer_types.at(roll)
    return Answer(found, f"Roll {roll}: {found} (Master Employer Table A)")


def employer(
    tables: Tables,
    roll: Annotated[TwoD6, "The 2D6 roll on Table A"],
    state_roll: Annotated[TwoD6, "The 2D6 roll on Table B, which a corporation does not need"] = 0,
) -> Answer:
    """Who offers a contract (Master Employer Tables A and B)."""
    kind = employer_type(tables, roll)
    if kind.value is EmployerType.CORPORATION:
        return kind
    if not state_roll:
        raise RuleError(f"The employer is in the {kind.value}. Roll 2D6 for state_roll.", "state_roll")
    state = tables.rolls.offers.employers[state_roll][kind.value]
    return Answer(state, f"{kind.working}; roll {state_roll}: {state} (Table B)")


def listed_mission(tables: Tables, column: str, roll: int) -> str:
    """A cell of the Master Contracts Table, with its footnote spelled out."""
    found = tables.rolls.offers.missions[roll][column]
    if fold(found) == fold(SPECIAL):
        return SPECIAL
    return f"{found[:-1].strip()}, then Planetary Assault" if found.endswith("*") else found


def _column(tables: Tables, name: str) -> str:
    rows = tables.rolls.offers.employers.known().values()
    columns = {fold(state): column for row in rows for column, state in row.known().items()}
    return columns.get(fold(name)) or EmployerType.parse(name)


def mission(
    tables: Tables,
    employer: Annotated[Text, "Inner Sphere, Periphery, Corporation, or a state of Master Employer Table B"],
    roll: TwoD6,
    special_roll: Annotated[TwoD6, "The further 2D6 that Special calls for"] = 0,
) -> Answer:
    """The mission that an employer offers (Master Contracts Table)."""
    column = _column(tables, employer)
    found, rolls = listed_mission(tables, column, roll), f"{column}, roll {roll}"
    if found == SPECIAL:
        if not special_roll:
            raise RuleError("The mission is Special. Roll 2D6 for special_roll.", "special_roll")
        found, rolls = listed_mission(tables, SPECIAL, special_roll), f"{rolls}: Special; roll {special_roll}"
    return Answer(found, f"{rolls}: {found} (Master Contracts Table)")
