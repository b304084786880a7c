"""The room that units take aboard the DropShip (Force Construction)."""

from fractions import Fraction
from typing import Annotated

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, figure, up
from owxl.core.names import Name
from owxl.core.quote import Quote
from owxl.core.units import UnitType
from owxl.core.values import Flag, Quantity, Size
from owxl.systems.outworlds.rules.crews import TypeOfUnit
from owxl.systems.outworlds.rules.tables import Tables


class BayType(Name):
    MECH = "'Mech"
    VEHICLE = "Vehicle"
    AEROSPACE = "Aerospace"
    PROTOMECH = "ProtoMech"
    INFANTRY = "Infantry"


_BAYS = {
    UnitType.MECH: BayType.MECH,
    UnitType.AEROSPACE: BayType.AEROSPACE,
    UnitType.PROTOMECH: BayType.PROTOMECH,
    UnitType.BATTLE_ARMOR: BayType.INFANTRY,
    UnitType.INFANTRY: BayType.INFANTRY,
}


def bay_of(unit_type: UnitType) -> BayType:
    return _BAYS.get(unit_type, BayType.VEHICLE)


def require_allowed(tables: Tables, unit_type: UnitType | None, tons: Exact) -> None:
    if unit_type is UnitType.SUPPORT:
        raise RuleError("Support units are not allowed in a force. Choose another unit.", "unit_type")
    if tons > (heaviest := tables.construction.heaviest):
        raise RuleError(
            f"At {figure(tons)} tons it is over the limit of {heaviest}. Choose another unit.", "tons"
        )


def space(tables: Tables, unit_type: UnitType, tons: Exact = 0, compact: bool = False) -> Exact:
    """The share of a bay that one unit fills."""
    rules, bay = tables.construction, bay_of(unit_type)
    holds = rules.bays[bay].holds
    share = 1 if holds == 1 else Fraction(1, holds)  # Most units take a whole bay, and an int adds faster.
    if bay is BayType.INFANTRY:
        return min(share * tons, 1)
    if tons > rules.double_space_above:
        return 2 * share
    return Fraction(share, rules.compact_per_bay) if compact and bay is BayType.MECH else share


def bays(
    tables: Tables,
    unit_type: TypeOfUnit,
    units: Annotated[Size, "How many such units"],
    tons: Annotated[Quantity, "One unit's tons: needed for infantry, and above 100 tons"] = Fraction(0),
    compact: Annotated[Flag, "Yes for 'Mechs with the Compact 'Mech quirk"] = False,
) -> Quote:
    """DropShip bays that some units of one type and weight fill (Force Construction)."""
    require_allowed(tables, unit_type, tons)
    if not (each := space(tables, unit_type, tons, compact)):
        raise RuleError("Infantry fill bays by weight. Give one unit's tons.", "tons")
    return Quote.of(f"{units} x {figure(each)} of a bay", units * each, "Force Construction").rounded(up)
