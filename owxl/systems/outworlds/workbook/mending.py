"""The steps that repair, replace, recruit and rearm.

A Repair, Replace or Recruit row is enough alone: if no row above has recorded the loss, it does so first.
"""

from collections.abc import Callable
from fractions import Fraction

from owxl.core.errors import RuleError
from owxl.core.quote import Quote
from owxl.systems.outworlds.rules import repair as repair_rules
from owxl.systems.outworlds.workbook import battle, bills, events, workshop
from owxl.systems.outworlds.workbook.force import Force
from owxl.systems.outworlds.workbook.inputs import LogRow
from owxl.systems.outworlds.workbook.names import Action
from owxl.systems.outworlds.workbook.unit import Damage, Fate, Unit


def repair(force: Force, event: events.Repair) -> Quote:
    unit, assumed = force.surviving(event), Quote()
    if not unit.damage and (event.sections or not unit.needs_repair):  # It may need only a new crew.
        _require_no_twin_with_loss(force, unit, Action.DAMAGED, lambda twin: twin.damage)
        sections = events.Damaged.whole(event.sections, LogRow, "count")
        battle.damaged(force, events.Damaged(unit.name, sections, event.all_sections, row=event.row))
        unit = force.surviving(event)
        assumed = Quote.note("Taken as structure damage in this scenario") if unit.damage else Quote()
    if not unit.needs_repair:  # Only infantry take damage that leaves nothing to repair.
        if unit.troops_lost:
            raise RuleError(f"{unit.name} has lost troops, which Repair does not bring back. Use Recruit.")
        return battle.MENDS_FREE
    unit, rush = force.priced(unit, event.cost), workshop.rushed(force, event.rush)
    bill = force.afford(bills.to_repair(force, unit, rush))
    is_work = bill.amount or _costs_the_employer(force, unit)
    if waived := bills.free_repairs(force, unit):
        used = force.current.free_repairs_used
        used[unit.maintained_by] = used.get(unit.maintained_by, 0) + waived
    unit = workshop.worked_on(force, unit, "Repair" if is_work else None, rush)
    return bill + restore(force, unit) + assumed


def _costs_the_employer(force: Force, unit: Unit) -> bool:
    """A repair that a contract pays for in full still takes its time."""
    alone = force.copy()
    alone.current.contract, alone.current.chaos_terms = "", None
    return bool(bills.to_repair(alone, unit).amount)


def replace(force: Force, event: events.Replace) -> Quote:
    unit, assumed = force.unit(event.unit), Quote()
    if not unit.destroyed:
        survived = unit.fielded_in == force.played and (unit.damage or unit.troops_lost)
        if survived or (unit.is_infantry and event.troops):
            cure = "Recruit its lost troops" if unit.is_infantry and not unit.damage else "Repair it"
            raise RuleError(f"{unit.name} is not destroyed. {cure}, or add its Destroyed row above.", "unit")
        _require_no_twin_with_loss(force, unit, Action.DESTROYED, lambda twin: twin.destroyed)
        battle.destroyed(force, events.Destroyed(unit.name))
        unit, assumed = force.unit(unit.name), Quote.note("Taken as destroyed in this scenario")
    unit, rush = force.priced(unit, event.cost), workshop.rushed(force, event.rush)
    bill = force.afford(bills.to_replace(force, unit, rush))
    unit = workshop.worked_on(force, unit, "Replace", rush)
    return bill + restore(force, unit._replace(troops_lost=0)) + assumed


def recruit(force: Force, event: events.Recruit) -> Quote:
    unit, assumed = force.surviving(event), Quote()
    if not unit.troops_lost:
        _require_no_twin_with_loss(force, unit, Action.TROOPS_LOST, lambda twin: twin.troops_lost)
        battle.troops_lost(force, events.TroopsLost(unit.name, event.troops, event.full_strength))
        unit, assumed = force.surviving(event), Quote.note("Taken as lost in this scenario")
    if (troops := event.troops or unit.troops_lost) > unit.troops_lost:
        raise RuleError(
            f"{unit.name} has lost only {unit.troops_lost} troops. Check Count, or clear it for all.", "count"
        )
    unit = force.priced(unit, event.cost)
    bill = force.afford(bills.to_recruit(force, unit, troops))
    force.put(workshop.worked_on(force, unit)._replace(troops_lost=unit.troops_lost - troops))
    return bill + assumed


def rearm(force: Force, event: events.Rearm) -> Quote:
    force.surviving(event)
    ammunition, tons = "Specialty" if event.specialty else "Standard", event.ammunition or event.tons
    return force.afford(repair_rules.rearm(force.tables, ammunition, Fraction(tons), max(event.ton_cost, 0)))


def _require_no_twin_with_loss(
    force: Force, unit: Unit, loss: Action, has_it: Callable[[Unit], object]
) -> None:
    """No loss is assumed while a twin has one on record: the row more likely names the wrong twin."""
    for twin in force.others(unit):
        if twin.designation == unit.designation and has_it(twin):
            raise RuleError(
                f"It is {twin.name} that needs this. Name it, or add a {loss} row for {unit.name}.", "unit"
            )


def restore(force: Force, unit: Unit) -> Quote:
    """Make a unit whole, with a new crew if it has lost its own."""
    unit = unit._replace(damage=Damage(), destroyed=False, fielded_cost=0, asset_bv=0)
    if unit.crew.fate is Fate.ABOARD:
        force.put(unit)
        return Quote()
    crew = force.new_crew(unit, force.tables.replacement_skills)
    force.put(unit._replace(crew=crew))
    return Quote.note(f"New {'troops' if unit.is_infantry else 'crew'} at {crew.gunnery}/{crew.piloting}")
