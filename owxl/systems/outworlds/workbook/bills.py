"""What it would cost now to mend or sell a unit. The Log and the Force sheet ask the same questions."""

from fractions import Fraction
from typing import TypedDict

from owxl.core.errors import RuleError
from owxl.core.quote import Quote
from owxl.core.units import UnitType
from owxl.systems.outworlds.rules import dropship, market, repair
from owxl.systems.outworlds.rules.bays import BayType
from owxl.systems.outworlds.workbook.force import Force
from owxl.systems.outworlds.workbook.names import Option
from owxl.systems.outworlds.workbook.unit import Fate, Unit


class _Cover(TypedDict, total=False):
    contract: str
    support: Fraction
    battle_support: Fraction


def _cover(force: Force) -> _Cover:
    """The options by which the employer shares a bill."""
    if terms := force.current.chaos_terms:
        return {"support": terms.support, "battle_support": terms.battle_support}
    return {"contract": force.current.contract}


def free_repairs(force: Force, unit: Unit) -> int:
    """How many of the DropShip's free repairs would waive this unit's bill; 0 if they cannot."""
    tables, damage = force.tables, unit.damage
    if damage.structure or unit.asset_bv or unit.crew.fate is not Fate.ABOARD:
        return 0
    granular = tables.optional.granular_repair
    if damage.motive and tables.in_edition.motive_is_free and granular:  # Motive damage is then charged.
        return 0
    motive = 0 if granular else damage.motive  # No section, so there is nothing to waive.
    wanted = int(dropship.free_repairs_needed(tables, damage.criticals, motive).amount)
    return wanted if wanted <= free_repairs_left(force, unit.maintained_by) else 0


def free_repairs_left(force: Force, category: Option | None) -> int:
    granted = dropship.free_repairs(force.tables, force.level(category)).amount
    return int(granted) - force.current.free_repairs_used.get(category, 0)


def to_repair(force: Force, unit: Unit, rush: bool = False) -> Quote:
    tables, damage, cover = force.tables, unit.damage, _cover(force)
    if used := free_repairs(force, unit):
        return Quote.note(f"Waived by {used} of the DropShip's free repairs", "4.3 Maintenance")
    cost = force.price(unit, unit.fielded_cost if unit.needs_repair else 0)
    extinct = Option.EXTINCT in unit.traits
    omni, level = unit.omni and tables.optional.omni_repair, unit.custom_level
    if unit.asset_bv and unit.needs_repair:
        return repair.asset_repair(
            tables,
            cost,
            unit.bv,
            unit.asset_bv,
            custom_level=level,
            extinct=extinct,
            omni=omni,
            rush=rush,
            **cover,
        )
    quirks, maintenance = force.quirks(unit), force.level(unit.maintained_by)
    if tables.optional.granular_repair and unit.needs_repair:
        return repair.granular_repair(
            tables,
            cost,
            *_sections(force, unit),
            quirks,
            maintenance,
            custom_level=level,
            quirk_points=unit.quirk_points,
            extinct=extinct,
            omni=omni,
            rush=rush,
            **cover,
        )
    motive_only = (
        bool(damage.motive) and not (damage.structure or damage.criticals) and unit.crew.fate is Fate.ABOARD
    )
    return repair.repair(
        tables,
        cost,
        quirks,
        maintenance,
        motive_only=motive_only,
        custom_level=level,
        quirk_points=unit.quirk_points,
        extinct=extinct,
        omni=omni,
        rush=rush,
        **cover,
    )


def usual_sections(force: Force, unit: Unit) -> int:
    """A 'Mech's sections on the BattleTech record sheet. Other units, and Alpha Strike cards, vary."""
    classic = not force.current.alpha_strike
    return force.tables.mech_sections if classic and unit.unit_type is UnitType.MECH else 0


def _sections(force: Force, unit: Unit) -> tuple[int, int]:
    damage = unit.damage
    has_motive_section = (
        force.tables.in_edition.motive_is_free and unit.bay is BayType.VEHICLE and not damage.bubbles
    )
    motive_hit = has_motive_section and bool(damage.motive)
    if damage.uncounted_row is not None:
        raise RuleError(
            f"Granular Repair needs the sections damaged. Type the Count in row {damage.uncounted_row}."
        )
    if not damage.sections and (damage.sections_hit or motive_hit):
        raise RuleError(
            f"Granular Repair needs all the sections or bubbles of {unit.name}. "
            "Type them under Of in the row of its damage."
        )
    hit = min(damage.sections_hit, damage.sections) + motive_hit
    return hit, max(damage.sections + has_motive_section, 1)


def to_replace(force: Force, unit: Unit, rush: bool = False) -> Quote:
    tables, cost, cover = force.tables, force.price(unit), _cover(force)
    extinct, conscripts, level = Option.EXTINCT in unit.traits, force.conscripted(unit), unit.custom_level
    if unit.asset_bv and unit.destroyed and not conscripts:
        return repair.asset_replace(
            tables,
            cost,
            unit.bv,
            unit.asset_bv,
            custom_level=level,
            extinct=extinct,
            rush=rush,
            **cover,
        )
    return repair.replace(
        tables,
        cost,
        force.quirks(unit),
        force.level(unit.maintained_by),
        conscripts=conscripts,
        custom_level=level,
        quirk_points=unit.quirk_points,
        extinct=extinct,
        rush=rush,
        **cover,
    )


def to_recruit(force: Force, unit: Unit, troops: int) -> Quote:
    return repair.recruit(
        force.tables,
        force.price(unit),
        unit.troops,
        troops,
        force.level(Option.QUARTERS),
        extinct=Option.EXTINCT in unit.traits,
        conscripts=force.conscripted(unit),
        **_cover(force),
    )


def if_sold(force: Force, unit: Unit) -> Quote:
    return market.sell(force.tables, force.price(unit), not unit.is_whole)
