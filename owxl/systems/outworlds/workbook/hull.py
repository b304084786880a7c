"""The steps that fit out a hull under Full DropShip Customization, for cargo tons and C-bills."""

from owxl.core.errors import RuleError
from owxl.core.exact import counted, figure
from owxl.core.quote import Quote
from owxl.core.units import UnitType
from owxl.systems.outworlds.rules import full_dropship
from owxl.systems.outworlds.rules.bays import BayType, bay_of
from owxl.systems.outworlds.workbook import events
from owxl.systems.outworlds.workbook.force import Force
from owxl.systems.outworlds.workbook.names import Option

NO_LIMITS = "A fully customized DropShip has no bay limits to change. Use Buy bay."


def set_out(force: Force) -> None:
    """The bays that a force fills when the rule first applies come with its hull."""
    if force.tables.optional.full_dropship and not force.built:
        space = force.bay_space()
        force.built = {bay: space.used(bay) for bay in BayType}


def _unit_type(event: events.BayChange) -> UnitType:
    if unit_type := UnitType.match(event.holds) or event.unit_type:
        return unit_type
    raise RuleError(f"Under What, type one of: {', '.join(BayType)}.", "what")


def _fitted(force: Force, bill: Quote, state: str) -> Quote:
    if (free := force.bay_space().tons_free) < 0:
        raise RuleError(f"The hull is {figure(-free)} tons short. Remove a bay, or lower a level, first.")
    return force.afford(bill) + Quote.note(f"Now {state}, with {figure(free)} tons free")


def buy_bay(force: Force, event: events.BuyBay) -> Quote:
    bay = bay_of(unit_type := _unit_type(event))
    force.built[bay] += event.bays
    bill = full_dropship.bay_cost(force.tables, unit_type, event.bays)
    return _fitted(force, bill, counted(force.built[bay], f"{bay} bay"))


def remove_bay(force: Force, event: events.RemoveBay) -> Quote:
    bay = bay_of(_unit_type(event))
    if event.bays > (empty := force.built[bay] - force.bay_space().used(bay)):
        raise RuleError(f"The hull has {counted(empty, f'empty {bay} bay')}. Sell a unit first.", "what")
    force.built[bay] -= event.bays
    return _fitted(force, Quote(), counted(force.built[bay], f"{bay} bay"))


def set_level(force: Force, category: Option, new_level: int) -> Quote:
    if category is Option.BAY_LIMITS:
        raise RuleError(NO_LIMITS, "option")
    level, force.levels[category] = force.levels[category], new_level
    return _fitted(force, full_dropship.level_cost(force.tables, level, new_level), f"level {new_level}")
