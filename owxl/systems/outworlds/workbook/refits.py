"""The steps that change a unit's variant, design, size or quirks."""

from owxl.core.errors import RuleError
from owxl.core.exact import Exact
from owxl.core.quirks import listed
from owxl.core.quote import Quote
from owxl.systems.outworlds.rules import quirks, refit
from owxl.systems.outworlds.workbook import events, slim_resources, workshop
from owxl.systems.outworlds.workbook.force import Force
from owxl.systems.outworlds.workbook.names import Option
from owxl.systems.outworlds.workbook.required import needed
from owxl.systems.outworlds.workbook.unit import Unit

_NewVariant = events.Refit | events.Customize


def _prices(force: Force, event: _NewVariant, unit: Unit) -> tuple[Exact, Exact, str, int]:
    new_cost = needed(event, max(event.cost, 0), "the new price under C-bills", "cost")
    needed(event, event.bv, "the new BV under BV", "bv")
    return force.price(unit), force.price(unit, new_cost), force.quirks(unit), force.level(unit.maintained_by)


def _change_variant(force: Force, event: _NewVariant, unit: Unit) -> None:
    slim_resources.refit(force, force.price(unit, event.cost))
    unit = workshop.worked_on(force, unit, "Refit", event.rush)
    if unit.needs_repair:  # Damage is still priced on the variant that took it.
        unit = unit._replace(fielded_cost=unit.fielded_cost or unit.cost)
    unit = unit._replace(cost=event.cost, has_twins_price=False, bv=event.bv, pv=event.pv)
    force.put(unit)
    if event.variant and event.variant != unit.designation:
        force.rename(unit, event.variant)


def refit_unit(force: Force, event: events.Refit) -> Quote:
    unit = force.surviving(event)
    advanced = isinstance(event, events.AdvancedRefit) or event.unique or event.off_list
    if advanced and not (unit.omni and force.tables.optional.advanced_omni_refit):
        force.require("advanced_refit")
    needed(event, event.variant, "the new variant under What", "what")
    if event.unique:
        force.require("advanced_refit", "option")
        force.require_unique_place(unit)
    traits = unit.traits | {Option.UNIQUE} if event.unique else unit.traits - {Option.UNIQUE}
    new = unit._replace(quirks=event.quirks or unit.quirks, traits=traits, custom_level=0)
    quirks.recognized(force.tables, force.quirks(new))
    if new.quirks != unit.quirks:
        force.require_room(new)
    prices, rush = _prices(force, event, unit), workshop.rushed(force, event.rush)
    _change_variant(force, event, new)
    return force.afford(refit.refit(force.tables, *prices, advanced=advanced, rush=rush))


def customize(force: Force, event: events.Customize) -> Quote:
    unit, highest = force.surviving(event), force.tables.optional.custom_units
    level = needed(event, event.level, "the level of customization under Count", "count")
    if level > highest:
        raise RuleError(
            f"The league allows customization up to level {highest}. Choose lesser changes.", "count"
        )
    if level >= force.tables.custom_unique_from:
        force.require_unique_place(unit)
    prices, rush = _prices(force, event, unit), workshop.rushed(force, event.rush)
    _change_variant(force, event, unit._replace(custom_level=max(unit.custom_level, level)))
    return force.afford(refit.customize(force.tables, *prices, rush=rush))


def resize(force: Force, event: events.ResizeSquad) -> Quote:
    unit = force.surviving(event)
    if not (unit.is_infantry and unit.troops and unit.is_whole):
        raise RuleError(
            "Only infantry or battle armor at full strength is resized. Type its Troops on the Roster, "
            "and Recruit any that it has lost.",
            "unit",
        )
    troops = needed(event, event.troops, "the new number of troops under Count", "count")
    new = unit.resized(troops)._replace(bv=needed(event, event.bv, "the new BV under BV", "bv"), pv=event.pv)
    if troops > unit.troops:
        force.require_room(new)
        slim_resources.refit(force, force.price(new))
    rush = workshop.rushed(force, event.rush)
    bill = refit.resize(force.tables, force.price(unit), unit.troops, troops, event.off_list, rush=rush)
    force.put(workshop.worked_on(force, new, "Refit" if bill.amount else None, rush))
    return force.afford(bill)


def add_quirk(force: Force, event: events.AddQuirk) -> Quote:
    unit = force.surviving(event)
    force.require("design_quirks")
    if force.without_quirks:
        raise RuleError("This force opts out of Design Quirks. Clear that on Setup to buy one.", "action")
    added = needed(event, listed(event.quirks), "under What a positive quirk, then the negative ones", "what")
    quirk, flaws = added[0], ", ".join(added[1:])
    bill = quirks.custom_quirk(force.tables, force.price(unit), quirk, flaws, event.points, event.flaw_points)
    slim_resources.refit(force)
    points = unit.quirk_points + quirks.positive_points(force.tables, quirk, event.points)
    force.put(unit._replace(quirk_points=points, bought_quirks=(*unit.bought_quirks, *added)))
    return force.afford(bill)
