"""The steps that train crews, move them between units and ransom them."""

from owxl.core.errors import RuleError, quoted
from owxl.core.names import fold, unknown
from owxl.core.quote import Quote
from owxl.core.units import UnitType
from owxl.systems.outworlds.rules import crews
from owxl.systems.outworlds.workbook import events
from owxl.systems.outworlds.workbook.battle import absence, on_field
from owxl.systems.outworlds.workbook.force import Force
from owxl.systems.outworlds.workbook.names import Option
from owxl.systems.outworlds.workbook.required import needed, two_dice
from owxl.systems.outworlds.workbook.trade import agreed, require_trait
from owxl.systems.outworlds.workbook.unit import Crew, Fate, Unit


def train(force: Force, event: events.Train) -> Quote:
    unit = force.crewed(event.unit)
    crew, tables = unit.crew, force.tables
    needed(event, event.gunnery or event.piloting, "the new skills under Gun and Pil", "gunnery")
    skills = event.gunnery or crew.gunnery, event.piloting or crew.piloting
    new = force.played in (unit.joined_in, crew.joined_in)
    unsure = not new and crew.fought_in < force.played and not absence(force, unit)
    presumed = unsure and not force.current.lists_fielded
    try:
        bill = crews.train(
            tables,
            crew.gunnery,
            crew.piloting,
            *skills,
            force.level(Option.SIMULATORS),
            unproven=new or not (presumed or crew.fought_in == force.played),
            fixed_piloting=unit.fixed_piloting,
            conscripts=force.conscripted(unit),
        )
    except crews.UnprovenError as error:
        raise RuleError(
            f"{error}{' If it fought, add its Fielded row above.' * unsure}", error.field
        ) from None
    change = force.afford(bill)
    if presumed and crews.past(tables.best_unproven_skills, *skills, crew.gunnery, crew.piloting):
        change += Quote.note("Taken to have fought in this scenario")
    force.put(unit._replace(crew=crew._replace(gunnery=skills[0], piloting=skills[1])))
    return change


def name_crew(force: Force, event: events.NameCrew) -> Quote:
    unit, name = force.crewed(event.unit), needed(event, event.name, "the name under What", "what")
    force.put(unit._replace(crew=unit.crew._replace(name=name)))
    return Quote.note(f"Crewed by {name}")


def _retraining(force: Force, crew: Crew, old_type: UnitType | None, unit: Unit) -> Quote:
    if old_type is not unit.unit_type:
        raise RuleError(
            f"A crew retrains only to its own type, and {unit.name} is no {old_type}. Check both units.",
            "unit",
        )
    if unit.fixed_piloting:
        crews.require_fit(force.tables, crew.gunnery, crew.piloting, fixed_piloting=True)
    if force.conscripted(unit):
        require_trait(force, unit._replace(crew=crew), Option.CONSCRIPTS)
    return crews.retrain(force.tables, crew.gunnery, crew.piloting, bool(crew.spas))


def retrain(force: Force, event: events.RetrainCrew) -> Quote:
    unit, waiting = force.surviving(event), force.current.sold
    key = fold(event.sold_unit)
    meant = [name for name, sold in waiting.items() if not key or key in sold.short_names]
    key = meant[0] if len(meant) == 1 and key not in waiting else key
    if not (sold := waiting.get(key)) or sold.crew.fate is not Fate.ABOARD:
        raise RuleError(
            "Under What, name a unit whose crew lives and that a row above sold since the last scenario.",
            "what",
        )
    if unit.joined_in < force.played:
        raise RuleError(f"{unit.name} is not a new unit. Purchase one first, or use Swap crews.", "unit")
    bill = force.afford(_retraining(force, sold.crew, sold.unit_type, unit))
    force.put(unit._replace(crew=waiting.pop(key).crew))
    return bill


def swap_crews(force: Force, event: events.SwapCrews) -> Quote:
    one, other = force.crewed(event.unit), force.crewed(event.other_unit, "what")
    if one is other:
        raise RuleError("Name a second unit under What.", "what")
    there = _retraining(force, one.crew, one.unit_type, other)
    bill = force.afford(there + _retraining(force, other.crew, other.unit_type, one))
    force.put(one._replace(crew=other.crew))
    force.put(other._replace(crew=one.crew))
    return bill


def bondsman(force: Force, event: events.TakeBondsman) -> Quote:
    unit = force.surviving(event)
    needed(event, event.gunnery and event.piloting, "the captive's skills under Gun and Pil", "gunnery")
    old_type = needed(event, event.old_type, "the Type of the captive's old unit", "unit_type")
    crews.require_fit(force.tables, event.gunnery, event.piloting, unit.fixed_piloting)
    spas = (needed(event, event.spa, "the SPA's name under Note", "note"),) if event.has_spa else ()
    crew = Crew(event.gunnery, event.piloting, event.name, spas, joined_in=force.played)
    force.put(unit._replace(crew=crew))
    return force.afford(_retraining(force, crew, old_type, unit))


def pay_ransom(force: Force, event: events.PayRansom) -> Quote:
    unit = force.unit(event.unit)
    if not unit.captive:
        raise RuleError(f"No crew of {unit.name} is held. Add its Crew captured row above.", "unit")
    bill = force.afford(Quote.of("Agreed ransom", abs(agreed(event)) if event.amount else 0, "4.3 Capture"))
    force.put(unit._replace(crew=unit.captive, captive=None).with_fate(Fate.ABOARD))
    return bill


def take_ransom(force: Force, event: events.TakeRansom) -> Quote:
    return Quote.of("Agreed ransom", abs(agreed(event)), "4.3 Capture")


def spa_roll(force: Force, event: events.SpaRoll) -> Quote:
    unit = force.crewed(event.unit)
    crew = unit.crew
    if unit.destroyed_in == force.played or force.conscripted(unit) or crew.joined_in == force.played:
        raise RuleError(
            "Only a unit that survived rolls for an SPA, and no conscripts. Remove this row.", "unit"
        )
    if crew.rolled_in == force.played:
        raise RuleError(f"{unit.name} has had its roll for this scenario. Remove this row.", "unit")
    earned = crews.spa_roll(
        force.tables, two_dice(event.roll), bool(crew.spas), force.level(Option.SIMULATORS)
    )
    gained = ""
    if earned.value and event.d666:
        unit_type = needed(event, unit.unit_type, "the unit's Type on the Roster", "unit")
        if (gained := crews.ability(force.tables, unit_type, event.d666).value) in crew.spas:
            raise RuleError(f"{unit.name} already has {gained}. Roll the D666 again.", "out_of")
    if crew.fought_in < force.played:
        unit = on_field(force, unit)
    spas = (*crew.spas, gained) if gained else crew.spas
    force.put(unit._replace(crew=unit.crew._replace(rolled_in=force.played, spas=spas)))
    if gained:
        return Quote.note(f"{earned.working}. Gains {gained}")
    outcome = "To take an SPA, type the D666 under Of" if earned.value else "No SPA"
    return Quote.note(f"{earned.working}. {outcome}")


def remove_spa(force: Force, event: events.RemoveSpa) -> Quote:
    unit = force.crewed(event.unit)
    crew = unit.crew
    if not (spa := next((spa for spa in crew.spas if fold(spa) == fold(event.spa)), "")):
        raise unknown(event.spa, crew.spas, "SPA", "what")
    if crew.rolled_in < force.played:
        raise RuleError(
            f"{quoted(spa)} can go only after this scenario's roll. Add the SPA roll row above.", "action"
        )
    force.put(unit._replace(crew=crew._replace(spas=tuple(each for each in crew.spas if each != spa))))
    return Quote.note(f"Loses {spa}")
