"""The steps that record what happened to a unit in a scenario. None of them costs anything."""

from owxl.core.errors import RuleError
from owxl.core.exact import counted
from owxl.core.quote import Quote
from owxl.systems.outworlds.rules import dropship, refit
from owxl.systems.outworlds.rules.bays import BayType
from owxl.systems.outworlds.rules.crews import FATAL_HITS
from owxl.systems.outworlds.workbook import events
from owxl.systems.outworlds.workbook.bills import usual_sections
from owxl.systems.outworlds.workbook.force import Force
from owxl.systems.outworlds.workbook.names import Option
from owxl.systems.outworlds.workbook.required import needed, two_dice
from owxl.systems.outworlds.workbook.unit import Absence, Damage, Fate, FieldedAs, Unit

WITHOUT_PILOT = (BayType.VEHICLE, BayType.INFANTRY)
MENDS_FREE = Quote.note("Survivors mend free; only dead troops cost, under Recruit", "4.1 Recruit")


def absence(force: Force, unit: Unit) -> Absence | None:
    """Why a unit cannot have been in the last scenario, if it cannot."""
    if unit.worked_on_in == force.played:
        return unit.absence_before_work
    if unit.destroyed and unit.destroyed_in < force.played:
        return Absence.DESTROYED
    if unit.joined_in == force.played:
        return Absence.JOINED_LATER
    if unit.in_shop_until >= force.played:
        return Absence.IN_SHOP
    if unit.crew.fate is not Fate.ABOARD and unit.fielded_in < force.played:
        return Absence.NO_CREW
    return None


def on_field(force: Force, unit: Unit) -> Unit:
    """The unit, marked as having fought in the last scenario. Refused if it cannot have."""
    if reason := absence(force, unit):
        raise RuleError(f"{unit.name} cannot have been in this scenario: {reason}.", "unit")
    force.current.fought.setdefault(unit.joined_as)
    if unit.fielded_in == force.played:
        return unit
    crew = unit.crew._replace(fought_in=force.played)
    if unit.worked_on_in == force.played:
        return unit._replace(fielded_in=force.played, crew=crew)
    return unit._replace(fielded_in=force.played, crew=crew, fielded_cost=0, asset_bv=0)


def _unmended(force: Force, event: events.UnitEvent) -> Unit:
    """The unit on the field, for an event that changes a bill and so must come before the work."""
    unit = on_field(force, force.unit(event.unit))
    if unit.worked_on_in == force.played:
        raise RuleError(
            f"{unit.name} was already mended or refitted after this scenario. Move this row above that one, "
            "remove it if it is a repeat, or type the next scenario's number under After.",
            "unit",
        )
    return unit


def fielded(force: Force, event: events.Fielded) -> Quote:
    force.put(unit := on_field(force, force.unit(event.unit)))
    if event.off_board:
        force.current.fought[unit.joined_as] = FieldedAs()
        return Quote.note("Gave support, which is outside the limit")
    force.current.lists_fielded = True
    return Quote.note("Took part")


def omni_refit(force: Force, event: events.OmniRefit) -> Quote:
    unit = _unmended(force, event)
    if not unit.omni:
        raise RuleError(f"{unit.name} is not marked Omni. Mark it where it joined, or use Refit.", "unit")
    if event.off_list:
        force.require("advanced_omni_refit", "option")
    cost = needed(event, max(event.cost, 0), "the variant's price under C-bills", "cost")
    force.put(unit._replace(fielded_cost=cost))
    force.current.fought[unit.joined_as] = FieldedAs(event.bv, event.pv)
    free = refit.omni_refit(force.tables, force.price(unit), cost)
    return free + Quote.note("It fought this scenario as that variant")


def as_asset(force: Force, event: events.FieldedAsAsset) -> Quote:
    unit = _unmended(force, event)
    if unit.bay is BayType.MECH or not unit.bv:
        raise RuleError("An Asset is a unit with a known BV that is not a 'Mech. Check the unit.", "unit")
    asset_bv = needed(event, event.asset_bv, "the Asset's BV at skill 6 under Count", "count")
    force.put(unit._replace(asset_bv=asset_bv))
    force.current.fought[unit.joined_as] = FieldedAs(asset_bv, unit.pv, is_asset=True)
    return Quote.note(f"Repairs are scaled by {asset_bv:,} of {unit.bv:,} BV", "5.5.2 Assets")


def damaged(force: Force, event: events.Damaged) -> Quote:
    unit = _unmended(force, event)
    damage, sections = unit.damage, _sections(force, unit, event)
    if 0 < sections < event.sections:
        raise RuleError(
            f"{event.sections} sections of {sections} cannot be damaged. Check Count and Of.", "count"
        )
    damage = damage._replace(structure=True, sections_hit=damage.sections_hit + event.sections)
    if not event.sections:
        damage = damage._replace(uncounted_row=event.row)
    return _record(force, unit, damage, sections)


def critical_hits(force: Force, event: events.CriticalHits) -> Quote:
    unit = _unmended(force, event)
    sections_hit = unit.damage.sections_hit + (not force.current.alpha_strike)
    damage = unit.damage._replace(criticals=unit.damage.criticals + event.hits, sections_hit=sections_hit)
    return _record(force, unit, damage, _sections(force, unit, event))


def motive_hits(force: Force, event: events.MotiveHits) -> Quote:
    unit = _unmended(force, event)
    if unit.bay is not BayType.VEHICLE:
        raise RuleError(f"{unit.name} is not a vehicle. Use Damaged or Critical hits.", "action")
    damage = unit.damage._replace(motive=unit.damage.motive + event.hits)
    return _record(force, unit, damage, _sections(force, unit, event))


def _sections(force: Force, unit: Unit, event: events.Damaged | events.Hits) -> int:
    return event.all_sections or unit.damage.sections or usual_sections(force, unit)


def _record(force: Force, unit: Unit, damage: Damage, sections: int) -> Quote:
    """Give a unit its new damage, counted on a record sheet or card with so many sections."""
    earlier, alpha_strike = unit.damage, force.current.alpha_strike
    if force.tables.optional.granular_repair and earlier.sections_hit and earlier.bubbles != alpha_strike:
        raise RuleError(
            f"{unit.name} has open damage from the other format, and sections do not add to bubbles. "
            "Type all its damage in that earlier row, and remove this one.",
            "count",
        )
    if unit.is_infantry and not (alpha_strike or unit.asset_bv):
        force.put(unit)
        return MENDS_FREE
    force.put(unit._replace(damage=damage._replace(sections=sections, bubbles=alpha_strike)))
    return Quote.note("Recorded for Repair")


def troops_lost(force: Force, event: events.TroopsLost) -> Quote:
    unit = _unmended(force, event)
    if not unit.is_infantry:
        raise RuleError(f"{unit.name} is not infantry or battle armor. Use Damaged or Repair.", "action")
    troops = needed(event, unit.troops or event.full_strength, "the unit's full strength under Of", "out_of")
    lost = needed(event, event.lost, "their number under Count", "count")
    if lost > (left := troops - unit.troops_lost):
        raise RuleError(f"{unit.name} has only {left} troops left. Check Count.", "count")
    force.put(unit._replace(troops=troops, troops_lost=unit.troops_lost + lost))
    if lost == left and not unit.destroyed:
        return destroyed(force, events.Destroyed(unit.name))
    return Quote.note(f"{left - lost} of {troops} left, until you Recruit")


def destroyed(force: Force, event: events.Destroyed | events.Abandoned) -> Quote:
    unit = _unmended(force, event)
    if unit.destroyed:
        raise RuleError(f"{unit.name} is already destroyed. Remove this row, or name its twin.", "unit")
    unit = unit._replace(destroyed=True, destroyed_in=force.played)
    force.current.destroyed.append(unit.designation)
    if unit.is_infantry:
        unit, note = unit.with_fate(Fate.KILLED), Quote.note("Lost with all its troops")
    elif isinstance(event, events.Abandoned):
        note = Quote.note("Lost, as the enemy holds the field; its crew got out", "4.1 Replace")
    elif unit.crew_shares_fate:
        unit, note = unit.with_fate(Fate.KILLED), Quote.note("Lost with its crew, as it was not Abandoned")
    else:
        note = Quote.note("Lost; its crew lives unless a Crew killed row says otherwise")
    force.put(unit)
    return note


def crew_lost(force: Force, event: events.CrewKilled | events.CrewCaptured) -> Quote:
    unit = _unmended(force, event)
    if unit.is_infantry:
        raise RuleError(f"{unit.name} has troops, not a crew. Use Troops lost or Destroyed.", "action")
    if isinstance(event, events.CrewKilled):
        captive = None if unit.crew.fate is Fate.CAPTURED else unit.captive  # An earlier crew stays held.
        force.put(unit.with_fate(Fate.KILLED)._replace(captive=captive))
    elif unit.destroyed:
        force.put(unit.with_fate(Fate.CAPTURED)._replace(captive=unit.crew))
    else:
        raise RuleError(
            "Only a lost unit's crew is captured. Add its Destroyed or Abandoned row above.", "unit"
        )
    return Quote.note("Repair or Replace brings a new crew")


def wounded(force: Force, event: events.Wounded) -> Quote:
    if not force.keeps_wounds:
        force.require("timetables")
    unit = _unmended(force, event)
    if unit.bay in WITHOUT_PILOT or unit.crew.fate is not Fate.ABOARD:
        raise RuleError(f"{unit.name} has no pilot to take hits. Check the unit.", "unit")
    if (hits := force.hits(unit.crew, force.played) + event.hits) >= FATAL_HITS:
        raise RuleError(
            f"That makes {hits} hits, which kills a pilot. Check Count, or use Crew killed.", "count"
        )
    crew = unit.crew._replace(hits=hits, wounded_in=force.played)
    force.put(unit._replace(crew=crew))
    left = force.hits(crew, force.played + 1)
    return Quote.note(f"Has {counted(hits, 'hit')}, and starts the next scenario with {left}", "Wounds")


def medical_roll(force: Force, event: events.MedicalRoll) -> Quote:
    unit = _unmended(force, event)
    if not (unit.crew_shares_fate and unit.destroyed and unit.crew.fate is Fate.KILLED):
        raise RuleError(
            "This roll is for a vehicle's or ProtoMech's crew. Add its Destroyed row above.", "unit"
        )
    if unit.medical_roll_in == force.played:
        raise RuleError(f"{unit.name} has had its roll. Remove this row.", "unit")
    survives = dropship.medical_roll(force.tables, force.level(Option.MEDICAL_BAY), two_dice(event.roll))
    fate = Fate.ABOARD if survives.value else Fate.KILLED
    force.put(unit.with_fate(fate)._replace(medical_roll_in=force.played))
    return Quote.note(f"{survives.working}. The crew is {fate}")
