"""DropShip customization (4.3)."""

from typing import Annotated

from owxl.core.dice import TwoD6
from owxl.core.exact import figure, up
from owxl.core.quote import Answer, Quote
from owxl.core.values import Cost, Count
from owxl.systems.outworlds.rules.pricing import Level, Maintenance
from owxl.systems.outworlds.rules.tables import Tables

MedicalBay = Annotated[Level, "The DropShip's Medical Bay level, -2 to 3"]
_RULE = "4.3 DropShip"


def points(
    tables: Tables,
    level: Annotated[Level, "The category's level now, -2 to 3"],
    new_level: Annotated[Level, "Its level afterwards"],
) -> Quote:
    """Customization points to change a category's level. A negative answer is points earned (4.3 DropShip
    Customization)."""
    low, high = sorted((level, new_level))
    steps = [
        Quote.of(f"Between levels {step - 1} and {step}", tables.dropship.level_points[step], _RULE)
        for step in range(low + 1, high + 1)
    ]
    total = Quote.total(steps) if steps else Quote.of("No change", 0, _RULE)
    return total if new_level >= level else -total


def reallocation(
    tables: Tables,
    level: Annotated[Level, "The category's level now, -2 to 3"],
    new_level: Annotated[Level, "Its level afterwards"],
) -> Quote:
    """C-bills to change a category's level. One fee covers all that are lowered between two scenarios;
    spending reserved points is free (4.3 DropShip Customization)."""
    if new_level >= level:
        return Quote.of("No level is lowered", 0, _RULE)
    return Quote.of("Reallocation", tables.dropship.reallocation, _RULE).rounded(up)


def free_repairs(tables: Tables, maintenance: Maintenance) -> Quote:
    """Free repairs of critical or motive hits after each scenario, for one type of unit (4.3 Maintenance)."""
    return Quote.of(f"Maintenance {maintenance}", tables.dropship.free_repairs.at(maintenance), _RULE)


def free_repairs_needed(
    tables: Tables,
    criticals: Annotated[Count, "Its through-armor critical hits"],
    motive: Annotated[Count, "Its motive hits"] = 0,
) -> Quote:
    """Free repairs that it takes to waive the bill of a unit with no other damage (4.3 Maintenance)."""
    needed, edition = Quote.of("Critical hits", criticals, _RULE), tables.in_edition
    if edition.motive_is_free:
        return needed
    return needed.plus(f"{motive} motive hits", -(-motive // edition.motive_hits_per_free_repair), _RULE)


def ejection(tables: Tables, medical_bay: MedicalBay) -> Quote:
    """The modifier to a 'Mech pilot's ejection PSR (4.3 Medical Bay)."""
    return Quote.of(f"Medical Bay {medical_bay}", -medical_bay * tables.dropship.ejection_step, _RULE)


def medical_roll(tables: Tables, medical_bay: MedicalBay, roll: TwoD6) -> Answer[bool]:
    """Whether the crew of a destroyed vehicle or ProtoMech survives: yes or no (4.3 Medical Bay)."""
    if medical_bay not in tables.dropship.survival:
        return Answer(False, f"Medical Bay {medical_bay} gives no roll")
    target = tables.dropship.survival[medical_bay]
    return Answer(roll >= target, f"Rolled {roll}; Medical Bay {medical_bay} needs {target}")


def support_bay(tables: Tables, cost: Annotated[Cost, "The recovery or MASH vehicle's list price"]) -> Quote:
    """C-bills to use a vehicle as a support bay: what its price lacks of 500,000 (4.3 Support Bays)."""
    least = tables.dropship.support_cost
    label = f"What {figure(cost)} lacks of {figure(least)}"
    return Quote.of(label, max(least - cost, 0), "4.3 Support Bays").rounded(up)
