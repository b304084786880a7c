"""Fitting out a civilian DropShip, whose cargo tons are exchanged for bays and levels (edition 3.1)."""

from fractions import Fraction
from typing import Annotated

from owxl.core.exact import counted, figure, up
from owxl.core.quote import Quote
from owxl.core.values import Quantity, Size, Whole, between
from owxl.systems.outworlds.rules.bays import BayType, bay_of
from owxl.systems.outworlds.rules.crews import TypeOfUnit
from owxl.systems.outworlds.rules.pricing import HIGHEST_LEVEL
from owxl.systems.outworlds.rules.tables import Fitting, Tables

RULE = "Full DropShip Customization"
Bays = Annotated[Size, "How many bays"]
Level = Annotated[Whole, between(0, HIGHEST_LEVEL), "The category's level now, 0 to 3"]
NewLevel = Annotated[Level, "Its level afterwards"]

_NOTHING = Fitting.model_construct(tons=0, cost=0)


def bay_cost(tables: Tables, unit_type: TypeOfUnit, bays: Bays) -> Quote:
    """C-bills to build bays for one type of unit (edition 3.1, Full DropShip Customization)."""
    bay = bay_of(unit_type)
    each = tables.full_dropship.bays[bay].cost
    return Quote.of(f"{counted(bays, f'{bay} bay')} at {figure(each)}", bays * each, RULE).rounded(up)


def bay_tons(
    tables: Tables,
    unit_type: TypeOfUnit,
    bays: Bays,
    tons: Annotated[Quantity, "An infantry unit's weight, if it is over 15 tons"] = Fraction(0),
) -> Quote:
    """Cargo tons that bays for one type of unit take (edition 3.1, Full DropShip Customization)."""
    bay = bay_of(unit_type)
    each = max(tables.full_dropship.bays[bay].tons, tons if bay is BayType.INFANTRY else 0)
    return Quote.of(f"{counted(bays, f'{bay} bay')} of {figure(each)} tons", bays * each, RULE)


def fitting(tables: Tables, level: int) -> Fitting:
    """All that a category has taken to reach a level."""
    return tables.full_dropship.levels.get(level) or _NOTHING


def level_cost(tables: Tables, level: Level, new_level: NewLevel) -> Quote:
    """C-bills to raise a category: the difference between the two levels' prices. Lowering one is free, and
    refunds nothing (edition 3.1, Full DropShip Customization)."""
    if new_level <= level:
        return Quote.of("No level is raised", 0, RULE)
    bill = Quote.of(f"Level {new_level}", fitting(tables, new_level).cost, RULE)
    return bill.plus(f"level {level}", -fitting(tables, level).cost, RULE).rounded(up)


def level_tons(tables: Tables, level: Level, new_level: NewLevel) -> Quote:
    """Cargo tons that a change of level takes. A negative answer is tons freed (edition 3.1, Full DropShip
    Customization)."""
    tons = Quote.of(f"Level {new_level}", fitting(tables, new_level).tons, RULE)
    return tons.plus(f"level {level}", -fitting(tables, level).tons, RULE)
