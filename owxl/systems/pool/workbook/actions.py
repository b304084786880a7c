"""What each event does to an army. Each step returns the change to the pool."""

from collections.abc import Callable

from owxl.core.errors import RuleError
from owxl.core.names import fold
from owxl.core.quote import Quote
from owxl.systems.pool.rules import aftermath, battle
from owxl.systems.pool.rules.tables import Tables
from owxl.systems.pool.workbook.army import FIGHTING, Army, Battle, Condition, NoSalvage, Unit, points_of
from owxl.systems.pool.workbook.inputs import Action, EventRow

Step = Callable[[Tables, Army, EventRow], Quote]


def _buy(tables: Tables, army: Army, event: EventRow) -> Quote:
    unit = army.newcomer(event)
    cost = army.afford(Quote.of("Its point value", unit.points, "Setup"))
    return cost + army.join(unit._replace(new_after=army.battles))


def _start_battle(tables: Tables, army: Army, event: EventRow) -> Quote:
    if not army.value:
        raise RuleError(
            "You have no unit to field. Buy one first, after Restart army if yours was destroyed."
        )
    for unit in list(army.units.values()):
        if unit.condition not in FIGHTING:
            army.remove(unit)
    army.battles += 1
    army.last_battle = Battle(event.note or event.unit, event.points, army.value)
    return Quote.note(f"Battle {army.battles} begins")


def _cut_down(tables: Tables, army: Army, event: EventRow) -> Quote:
    fought = army.last_battle
    if fought.opponent_points <= 0:
        raise RuleError("Type the opposing army's Points in this battle's Start battle row.")
    most = battle.mismatch(tables, fought.own_points, fought.opponent_points).amount
    if event.points > most:
        raise RuleError(
            f"Against {fought.opponent_points} points you may field {most}. Cut further.", "points"
        )
    fought.cut_to, fought.fielded_known = points_of(event) if event.points else most, bool(event.points)
    return Quote.note(f"Field at most {most}; {tables.mismatch_points} points follow the battle", "Setup")


def _take_enemy(tables: Tables, army: Army, event: EventRow) -> Quote:
    unit = army.newcomer(event)
    if event.action is Action.CAPTURE:  # A surrendered unit has no ransom.
        unit = unit._replace(taken_in=army.battles)
    return battle.capture(tables, unit.points) + army.join(unit, Condition.CAPTIVE)


def _captive_lost(tables: Tables, army: Army, event: EventRow) -> Quote:
    army.remove(army.unit(event, Condition.CAPTIVE))
    return Quote.note("Freed by its owner; the points stay scored", "Scoring")


def _free(tables: Tables, army: Army, event: EventRow) -> Quote:
    unit = army.unit(event, Condition.CAPTURED)
    score = battle.free(tables, unit.points, points_of(event))
    army.put(unit)
    return score


def _damaged(tables: Tables, army: Army, event: EventRow) -> Quote:
    unit = army.unit(event, *FIGHTING, Condition.CAPTIVE, Condition.CAPTURED)
    army.put(unit._replace(damaged=True), None if unit.condition in FIGHTING else unit.condition)
    return Quote()


def _destroyed(tables: Tables, army: Army, event: EventRow) -> Quote:
    unit = army.unit(event, *FIGHTING, Condition.CAPTIVE, Condition.CAPTURED)
    if unit.condition is Condition.CAPTIVE:
        army.remove(unit)
        return Quote.note("It had not yet joined you, so it cannot be salvaged", "Aftermath")
    army.put(unit, Condition.DESTROYED)
    return Quote()


def _captured(tables: Tables, army: Army, event: EventRow) -> Quote:
    army.put(army.unit(event, *FIGHTING), Condition.CAPTURED)
    return Quote()


def _surrender(tables: Tables, army: Army, event: EventRow) -> Quote:
    army.put(army.unit(event, *FIGHTING), Condition.SURRENDERED)
    return Quote()


def _retreat(tables: Tables, army: Army, event: EventRow) -> Quote:
    army.last_battle.no_salvage = NoSalvage.RETREATED
    return -battle.retreat_cost(tables, int(army.pool))


def _end_battle(tables: Tables, army: Army, ended_by: Action) -> Quote:
    fought = army.last_battle
    fought.ended_by = ended_by
    fought.wiped_out, fought.no_salvage = not army.value, fought.no_salvage or army.why_no_salvage()
    for unit in list(army.units.values()):
        if unit.condition is Condition.CAPTIVE:
            army.put(unit)
    award = Quote.of("Taking part", tables.battle_points, "Setup")
    return award.plus("Cutting down", tables.mismatch_points, "Setup") if fought.cut_to else award


def _repair(tables: Tables, army: Army, event: EventRow) -> Quote:
    unit = army.unit(event, *FIGHTING)
    if not unit.damaged and unit.new_after == army.battles:
        raise RuleError(
            f"{unit.name} has not fought since it was bought, mended or upgraded. "
            "Remove this row, or move it above the upgrade.",
            "unit",
        )
    cost = army.afford(aftermath.repair(tables, unit.points, army.repairs_free(unit)))
    army.renew(unit)
    return cost


def _salvage(tables: Tables, army: Army, event: EventRow) -> Quote:
    unit = army.unit(event, Condition.DESTROYED)
    if refusal := army.last_battle.no_salvage:
        raise RuleError(refusal)
    if not event.roll:
        raise RuleError("Roll one die and type it under Roll.", "roll")
    army.remove(unit)
    if event.roll >= tables.unsalvageable_from:
        return Quote.note(f"Unsalvageable on a {event.roll}", "Aftermath")
    cost = aftermath.salvage(tables, unit.points, event.roll)
    if cost.amount > army.pool:
        return -cost.becomes("Cannot be paid: the pool and the unit are lost", army.pool, "Aftermath")
    army.renew(unit)
    return -cost


def _pay_ransom(tables: Tables, army: Army, event: EventRow) -> Quote:
    unit = army.unit(event, Condition.CAPTURED)
    cost = army.afford(aftermath.ransom(tables, unit.points))
    army.put(unit)
    return cost


def _replace(tables: Tables, army: Army, event: EventRow) -> Quote:
    unit = army.unit(event, Condition.CAPTURED, Condition.SURRENDERED)
    cost = army.afford(aftermath.replace(tables, unit.points))
    army.renew(unit._replace(taken_in=0))
    return cost


def _take_ransom(tables: Tables, army: Army, event: EventRow) -> Quote:
    unit = army.unit(event, *FIGHTING)
    if not unit.taken_in or unit.taken_in != army.battles:
        raise RuleError(
            f"You did not capture {unit.name} in the last battle, and a surrender brings no ransom. "
            "Disband it instead.",
            "unit",
        )
    army.remove(unit)
    return aftermath.ransom(tables, unit.points)


def _upgrade(tables: Tables, army: Army, event: EventRow) -> Quote:
    unit = army.unit(event, *FIGHTING)
    cost = army.afford(aftermath.upgrade(tables, unit.points, points_of(event)))
    army.remove(unit)
    name, role = event.new_name if fold(event.new_name) else unit.name, event.role or unit.role
    return cost + army.join(Unit(name, role, event.points, damaged=unit.damaged, new_after=army.battles))


def _disband(tables: Tables, army: Army, event: EventRow) -> Quote:
    unit = army.unit(event, *FIGHTING)
    army.remove(unit)
    return aftermath.disband(tables, unit.points)


def _restart(tables: Tables, army: Army, event: EventRow) -> Quote:
    if not army.last_battle.wiped_out:
        raise RuleError("Only an army destroyed in its last battle starts again, once. Remove this row.")
    army.last_battle.wiped_out = False
    return Quote.of("A new army", tables.starting_army, "Setup")


def _ruling(tables: Tables, army: Army, event: EventRow) -> Quote:
    if not event.note:
        raise RuleError("Type the ruling's reason under Note.", "note")
    ruling = Quote.of(event.note, event.points, "Organizer's ruling")
    return ruling.at_least("The pool stops at 0", -army.pool, "Combat")


def _objective(tables: Tables, army: Army, event: EventRow) -> Quote:
    if event.role is None:
        return Quote.of("Objective", points_of(event), "Scoring")
    return Quote.note("The unit is the award", "Scoring") + army.join(army.newcomer(event), Condition.CAPTIVE)


IN_BATTLE: dict[Action, Step] = {
    Action.CUT_DOWN: _cut_down,
    Action.OBJECTIVE: _objective,
    Action.KILL: lambda tables, army, event: battle.kill(tables, points_of(event)),
    Action.CAPTURE: _take_enemy,
    Action.CAPTIVE_LOST: _captive_lost,
    Action.FREE: _free,
    Action.DAMAGED: _damaged,
    Action.DESTROYED: _destroyed,
    Action.CAPTURED: _captured,
    Action.ENEMY_RETREATS: lambda tables, army, event: battle.retreat_award(tables, points_of(event)),
    Action.ENEMY_SURRENDERS: _take_enemy,
    Action.RETREAT: _retreat,
    Action.SURRENDER: _surrender,
    Action.END: lambda tables, army, event: Quote(),
}
ENDINGS = {
    Action.ENEMY_RETREATS: "Enemy retreated",
    Action.ENEMY_SURRENDERS: "Enemy surrendered",
    Action.RETREAT: "Retreated",
    Action.SURRENDER: "Surrendered",
    Action.END: "Fought to the end",
}
BETWEEN_BATTLES: dict[Action, Step] = {
    Action.ATTEND: lambda tables, army, event: Quote.of("Attending", tables.attendance_points, "Setup"),
    Action.SIT_OUT: lambda tables, army, event: Quote.of("Sitting out", tables.sit_out_points, "Setup"),
    Action.BUY: _buy,
    Action.BATTLE: _start_battle,
    Action.REPAIR: _repair,
    Action.SALVAGE: _salvage,
    Action.PAY_RANSOM: _pay_ransom,
    Action.REPLACE: _replace,
    Action.TAKE_RANSOM: _take_ransom,
    Action.UPGRADE: _upgrade,
    Action.DISBAND: _disband,
    Action.RESTART: _restart,
    Action.RULING: _ruling,
}


def play(tables: Tables, army: Army, event: EventRow) -> Quote:
    """Apply an event to an army, and return the change to its pool."""
    action, in_battle = event.action, army.in_battle
    assert action  # A row without one is faulty, and is not played.
    if not (step := (IN_BATTLE if in_battle else BETWEEN_BATTLES).get(action)):
        when, lacking = ("between battles", Action.END) if in_battle else ("during a battle", Action.BATTLE)
        raise RuleError(f'{action} happens {when}. Add a row for "{lacking}" above this one.', "action")
    change = step(tables, army, event)
    if in_battle:
        army.last_battle.score += max(change.amount, 0)
        if action in ENDINGS:
            award = _end_battle(tables, army, action)
            # A working that begins with a cost is told as a bill.
            change = award + change if action is Action.RETREAT else change + award
        army.last_battle.pool_after = army.pool + change.amount
    army.pool += change.amount
    return change
