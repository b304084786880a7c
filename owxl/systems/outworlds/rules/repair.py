"""Repairing, replacing, recruiting and rearming."""

from fractions import Fraction
from typing import Annotated

from owxl.core.errors import RuleError
from owxl.core.exact import down, figure, nearest, up
from owxl.core.quote import Quote
from owxl.core.values import Cost, Count, Flag, Money, OneOf, Quantity, Size, Text, Whole, between
from owxl.systems.outworlds.rules.chaos import BattleSupport, Support
from owxl.systems.outworlds.rules.pricing import (
    ContractName,
    Level,
    Maintenance,
    PriceChange,
    Rush,
    coverage,
    discount,
    maintenance_discount,
    priced,
    rushed,
)
from owxl.systems.outworlds.rules.quirks import Quirks, quirk_changes
from owxl.systems.outworlds.rules.tables import Tables

CustomLevel = Annotated[Whole, between(0, 5), "Its level of customization, 1 to 5"]
BoughtPoints = Annotated[Count, "Points of positive quirks bought for it"]
Extinct = Annotated[Flag, "Yes if no variant of its chassis survives in this era"]
Omni = Annotated[Flag, "Yes for an Omni unit, under Omni Repair"]
Conscripts = Annotated[Flag, "Yes for conscript foot infantry"]
FullBV = Annotated[Size, "The unit's BV at 4/5 under the full rules"]
AssetBV = Annotated[Size, "The Asset's BV at skill 6"]

_FREE_CONSCRIPTS = Quote.of("Conscripts are free", 0, "4.3 Conscripts")


def repair(
    tables: Tables,
    cost: Cost,
    quirks: Quirks = "",
    maintenance: Maintenance = 0,
    *,
    custom_level: CustomLevel = 0,
    quirk_points: BoughtPoints = 0,
    extinct: Extinct = False,
    omni: Omni = False,
    contract: ContractName = "",
    support: Support = Fraction(0),
    battle_support: BattleSupport = Fraction(0),
    rush: Rush = False,
    motive_only: Annotated[Flag, "Yes if its only damage is motive, which edition 3.1 mends free"] = False,
) -> Quote:
    """C-bills to repair a damaged unit: 25% of its price. Armor is free (4.1 Repair)."""
    changes = _discounts(tables, quirks, maintenance, "repair")
    if motive_only and tables.in_edition.motive_is_free:
        return Quote.of("Motive damage is free", 0, f"Edition {tables.edition}")
    points = _upkeep(tables, custom_level, quirk_points, extinct)
    bill = priced(tables, cost, tables.repair_rate, "4.1 Repair", changes, points)
    covered = coverage(tables, contract, support, battle_support)
    return _settled(tables, bill, covered, rush, omni).rounded(up)


def granular_repair(
    tables: Tables,
    cost: Cost,
    damaged: Annotated[Count, "Sections with structure damage or a critical hit, or structure bubbles lost"],
    sections: Annotated[
        Size, "All its sections (8 for a 'Mech) or bubbles. In edition 3.1 a motive system is one more"
    ],
    quirks: Quirks = "",
    maintenance: Maintenance = 0,
    *,
    custom_level: CustomLevel = 0,
    quirk_points: BoughtPoints = 0,
    extinct: Extinct = False,
    omni: Omni = False,
    contract: ContractName = "",
    support: Support = Fraction(0),
    battle_support: BattleSupport = Fraction(0),
    rush: Rush = False,
) -> Quote:
    """C-bills to repair a unit by the share damaged: that share of 50% of its price (4.3 Granular Repair)."""
    if damaged > sections:
        raise RuleError(f"{damaged} sections of {sections} cannot be damaged. Check both numbers.", "damaged")
    changes = _discounts(tables, quirks, maintenance, "repair")
    points = _upkeep(tables, custom_level, quirk_points, extinct)
    bill = priced(tables, cost, tables.granular_rate, "4.3 Granular Repair", changes, points)
    bill = bill.times(f"{damaged} of {sections} damaged", Fraction(damaged, sections), "4.3 Granular Repair")
    covered = coverage(tables, contract, support, battle_support)
    return _settled(tables, bill, covered, rush, omni).rounded(nearest)


def replace(
    tables: Tables,
    cost: Cost,
    quirks: Quirks = "",
    maintenance: Maintenance = 0,
    *,
    custom_level: CustomLevel = 0,
    quirk_points: BoughtPoints = 0,
    extinct: Extinct = False,
    conscripts: Conscripts = False,
    contract: ContractName = "",
    support: Support = Fraction(0),
    battle_support: BattleSupport = Fraction(0),
    rush: Rush = False,
) -> Quote:
    """C-bills to replace a destroyed unit: 50% of its price (4.1 Replace)."""
    _require_in_production(extinct)
    changes = _discounts(tables, quirks, maintenance, "replace")
    points = _upkeep(tables, custom_level, quirk_points)
    bill = priced(tables, cost, tables.replace_rate, "4.1 Replace", changes, points)
    covered = coverage(tables, contract, support, battle_support, replacing=True)
    return _settled(tables, _FREE_CONSCRIPTS if conscripts else bill, covered, rush).rounded(up)


def recruit(
    tables: Tables,
    cost: Annotated[Cost, "The whole unit's list price in C-bills"],
    troops: Annotated[Size, "Its troops at full strength"],
    lost: Annotated[Count, "The troops to recruit"],
    quarters: Annotated[Level, "The DropShip's Infantry Quarters level, -2 to 3"] = 0,
    *,
    extinct: Extinct = False,
    conscripts: Conscripts = False,
    contract: ContractName = "",
    support: Support = Fraction(0),
    battle_support: BattleSupport = Fraction(0),
) -> Quote:
    """C-bills to recruit infantry or battle armor troops: 50% of their share of its price (4.1 Recruit)."""
    if lost >= troops:
        cure = "An extinct unit is then gone for good." if extinct else "Replace it instead."
        raise RuleError(f"A unit that loses {lost} of {troops} troops is destroyed. {cure}", "lost")
    changes = [discount("Quarters", quarters, tables.in_edition.quarters_step)]
    rule, price = f"4.1 Recruit, {lost} of {troops} troops", cost * Fraction(lost, troops)
    bill = priced(tables, price, tables.recruit_rate, rule, changes, _upkeep(tables, extinct=extinct))
    covered = coverage(tables, contract, support, battle_support)
    return (_FREE_CONSCRIPTS if conscripts else bill).scaled(*covered).rounded(up)


def asset_repair(
    tables: Tables,
    cost: Cost,
    bv: FullBV,
    asset_bv: AssetBV,
    *,
    custom_level: CustomLevel = 0,
    extinct: Extinct = False,
    omni: Omni = False,
    contract: ContractName = "",
    support: Support = Fraction(0),
    battle_support: BattleSupport = Fraction(0),
    rush: Rush = False,
) -> Quote:
    """C-bills to repair a unit fielded as an Asset, scaled by its BV. No discount applies (5.5.2)."""
    points = _upkeep(tables, custom_level, extinct=extinct)
    bill = priced(tables, cost, tables.repair_rate, "4.1 Repair", points=points)
    covered = coverage(tables, contract, support, battle_support)
    return _settled(tables, _as_asset(bill, bv, asset_bv), covered, rush, omni).rounded(down)


def asset_replace(
    tables: Tables,
    cost: Cost,
    bv: FullBV,
    asset_bv: AssetBV,
    *,
    custom_level: CustomLevel = 0,
    extinct: Extinct = False,
    contract: ContractName = "",
    support: Support = Fraction(0),
    battle_support: BattleSupport = Fraction(0),
    rush: Rush = False,
) -> Quote:
    """C-bills to replace a unit fielded as an Asset, scaled by its BV. No discount applies (5.5.2)."""
    _require_in_production(extinct)
    bill = priced(tables, cost, tables.replace_rate, "4.1 Replace", points=_upkeep(tables, custom_level))
    covered = coverage(tables, contract, support, battle_support, replacing=True)
    return _settled(tables, _as_asset(bill, bv, asset_bv), covered, rush).rounded(down)


def rearm(
    tables: Tables,
    ammunition: Annotated[Text, OneOf("outworlds.rearm"), "Standard or Specialty"],
    tons: Annotated[Quantity, "Tons bought, when buying by the ton"] = Fraction(0),
    ton_cost: Annotated[Money, "The price of one ton, from the TechManual"] = 0,
) -> Quote:
    """C-bills to rearm one unit, at the flat rate or by the ton (4.3 Rearm)."""
    name, flat_rate = tables.rearm.row(ammunition, "ammunition", "ammunition")
    if bool(tons) != bool(ton_cost):
        lacking = "ton_cost" if tons else "tons"
        raise RuleError(
            "Buying by the ton needs the tons and the price of one. Give both or neither.", lacking
        )
    if tons:
        return Quote.of(f"{figure(tons)} tons at {figure(ton_cost)}", tons * ton_cost, "4.3 Rearm").rounded(
            up
        )
    return Quote.of(f"{name} ammunition", flat_rate, "4.3 Rearm").rounded(up)


def downtime(
    tables: Tables,
    work: Annotated[Text, OneOf("outworlds.downtime"), "Repair, Replace or Refit"],
    rush: Rush = False,
) -> Quote:
    """Scenarios that a unit misses while it is worked on (edition 3.1, Timetables)."""
    name, scenarios = tables.downtime.row(work, "work", "work")
    return Quote.of(name, scenarios, "Timetables").plus("Rushed", -min(int(rush), scenarios), "Timetables")


def _discounts(tables: Tables, quirks: str, maintenance: int, work: str) -> list[PriceChange]:
    changes = quirk_changes(tables, quirks, work)
    return [*changes, maintenance_discount(tables, maintenance)] if maintenance else changes


def _upkeep(
    tables: Tables, custom_level: int = 0, quirk_points: int = 0, extinct: bool = False
) -> list[PriceChange]:
    if not (custom_level or quirk_points or extinct):
        return []
    return [
        PriceChange(
            f"Custom level {custom_level}",
            max(custom_level - 1, 0) * tables.custom_level_upkeep,
            "4.3 Custom Units",
        ),
        PriceChange("Bought quirks", quirk_points * tables.quirk_point_upkeep, "4.3 Custom Design Quirks"),
        PriceChange("Extinct", extinct * tables.extinct_upkeep, "4.4 Changing Eras"),
    ]


def _settled(tables: Tables, bill: Quote, covered: PriceChange, rush: bool, omni: bool = False) -> Quote:
    if omni:
        bill = bill.scaled("Omni Repair", tables.omni_repair_factor - 1, "Omni Repair")
    return rushed(tables, bill.scaled(*covered), rush)


def _as_asset(bill: Quote, bv: int, asset_bv: int) -> Quote:
    ratio = Fraction(min(asset_bv, bv), bv)
    return bill.times(f"Asset with {asset_bv:,} of {bv:,} BV", ratio, "5.5.2 Assets")


def _require_in_production(extinct: bool) -> None:
    if extinct:
        raise RuleError("An extinct unit cannot be replaced. Sell the wreck instead.", "extinct")
