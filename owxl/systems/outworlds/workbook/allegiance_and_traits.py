"""The steps that change a force's allegiance, era or faction, or a unit's traits. None costs anything."""

from owxl.core.errors import RuleError
from owxl.core.quote import Quote
from owxl.systems.outworlds.workbook import events
from owxl.systems.outworlds.workbook.force import Force
from owxl.systems.outworlds.workbook.required import needed
from owxl.systems.outworlds.workbook.trade import require_trait


def declare(force: Force, event: events.DeclareAllegiance) -> Quote:
    if force.employer:
        raise RuleError(f"You already serve {force.employer}. End that allegiance first.", "action")
    force.employer = needed(event, event.employer, "the employer under What", "what")
    force.sworn_in = force.played
    return Quote.note("Applies from the next scenario", "4.3 Allegiance")


def renounce(force: Force, event: events.EndAllegiance) -> Quote:
    if not force.employer:
        raise RuleError("You have declared no allegiance. Remove this row.", "action")
    if (served := force.played - force.sworn_in) < (term := force.tables.allegiance_term):
        raise RuleError(
            f"Allegiance lasts {term} scenarios and you have played {served}. Play on first.", "action"
        )
    force.employer = ""
    return Quote.note("Independent from the next scenario", "4.3 Allegiance")


def change_era(force: Force, event: events.ChangeEra) -> Quote:
    force.era = force.tables.eras.name(event.era, "era", "what")
    return Quote.note("From the next scenario. Mark any unit that is now Extinct", "4.4 Changing Eras")


def change_faction(force: Force, event: events.ChangeFaction) -> Quote:
    force.faction = needed(event, event.faction, "the faction under What", "what")
    return Quote.note(f"Buys from the list of {force.faction}", "4.4 Changing Eras")


def mark(force: Force, event: events.Mark) -> Quote:
    unit, traits = force.unit(event.unit), needed(event, event.traits, "a trait under Option", "option")
    for trait in traits:
        require_trait(force, unit, trait)
    force.put(unit._replace(traits=unit.traits.union(traits)))
    return Quote.note(f"Now {' and '.join(traits)}")


def unmark(force: Force, event: events.Unmark) -> Quote:
    unit = force.unit(event.unit)
    if not (event.traits and unit.traits.issuperset(event.traits)):
        raise RuleError(
            f"{unit.name} has no such trait. Choose one from its Notes on the Force sheet.", "option"
        )
    force.put(unit._replace(traits=unit.traits.difference(event.traits)))
    return Quote.note(f"No longer {' or '.join(event.traits)}")


def set_network(force: Force, event: events.SetC3Network) -> Quote:
    force.put(force.unit(event.unit)._replace(network=event.network))
    return Quote.note(f"In network {event.network}" if event.network else "In no network")


def set_tag(force: Force, event: events.SetTagBV) -> Quote:
    force.put(force.unit(event.unit)._replace(tag=event.bv))
    return Quote.note(f"TAG adds {event.bv} BV")


def set_pv(force: Force, event: events.SetPV) -> Quote:
    pv = needed(event, event.pv or event.count, "the unit's PV under PV", "pv")
    force.put(force.unit(event.unit)._replace(pv=pv))
    return Quote.note(f"Now {pv:,} PV")
