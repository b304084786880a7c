"""An army and its pool as they stand between two events."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from owxl.core.errors import RuleError
from owxl.core.exact import Exact
from owxl.core.names import fold, look_up, twin_name
from owxl.core.quote import Quote
from owxl.records.state import State
from owxl.systems.pool.workbook.inputs import Action, EventRow, Role


class Condition(StrEnum):
    READY = "Ready"
    DAMAGED = "Damaged"
    DESTROYED = "Destroyed"
    CAPTURED = "Captured"
    SURRENDERED = "Surrendered"
    CAPTIVE = "Captive"  # An enemy unit, which joins the army when the battle ends.


FIGHTING = (Condition.READY, Condition.DAMAGED)
MOST_UNITS = 300  # It bounds the work for one row.
_ROW_FOR = {
    Condition.DESTROYED: Action.DESTROYED,
    Condition.CAPTURED: Action.CAPTURED,
    Condition.CAPTIVE: Action.CAPTURE,
}


class NoSalvage(StrEnum):
    """Why no salvage may follow a battle, as the refusal says it."""

    RETREATED = "You cannot salvage, as you retreated. Remove this row."
    NONE_LEFT = "You cannot salvage, as you had no unit left on the field. Remove this row."
    UNSURE = "Salvage needs a unit left on the field. Type the Points fielded in the Cut down row."


class Unit(NamedTuple):
    name: str
    role: Role
    points: int
    condition: Condition = Condition.READY
    damaged: bool = False  # It stays so in anyone's hands.
    taken_in: int = 0  # The battle in which it was taken from an enemy.
    new_after: int = 0  # The battle after which it was bought, mended or upgraded.


@dataclass
class Battle(State):
    opponent: str = ""
    opponent_points: int = 0
    own_points: int = 0
    score: Exact = 0
    pool_after: Exact = 0
    cut_to: Exact = 0  # After cutting down: the points fielded, or else the most allowed.
    fielded_known: bool = False
    ended_by: Action | None = None
    no_salvage: NoSalvage | None = None
    wiped_out: bool = False  # Until the army starts again.


@dataclass
class Army(State):
    pool: Exact
    units: dict[str, Unit] = field(default_factory=dict)
    battles: int = 0
    last_battle: Battle = field(default_factory=Battle)
    value: int = 0  # Of the units that can fight; kept as they change, so that no event recounts them.
    _twin_numbers: dict[str, int] = field(default_factory=dict)

    @property
    def in_battle(self) -> bool:
        return self.battles > 0 and not self.last_battle.ended_by

    def unit(self, event: EventRow, *conditions: Condition) -> Unit:
        """The unit that an event names, which must be in one of the conditions."""
        unit = look_up(event.unit, self.units, "unit", "unit")
        if unit.condition not in conditions:
            if unit.condition is Condition.SURRENDERED:
                raise RuleError(
                    f"{unit.name} was surrendered, so it has no ransom. Use Replace, or remove this row.",
                    "unit",
                )
            row = _ROW_FOR.get(conditions[0])
            raise RuleError(
                f"{unit.name} is {unit.condition.lower()}, so {event.action} cannot apply. Check the name"
                + (f', or add its "{row}" row to the battle.' if row else "."),
                "unit",
            )
        return unit

    def newcomer(self, event: EventRow) -> Unit:
        """The unit that an event would add."""
        if not fold(event.unit):
            raise RuleError("Type the unit's name.", "unit")
        if event.role is None:
            raise RuleError("Choose the unit's type: it decides whether its repairs are free.", "role")
        if len(self.units) >= MOST_UNITS:
            raise RuleError(f"An army holds at most {MOST_UNITS} units. Disband one first.")
        return Unit(event.unit, event.role, points_of(event))

    def join(self, unit: Unit, condition: Condition | None = None) -> Quote:
        """Add a unit under a name of its own, and say so if that is Scout Car #2."""
        name = twin_name(unit.name, self.units, self._twin_numbers)
        self.put(unit._replace(name=name), condition)
        return Quote() if name == unit.name else Quote.note(f"Joins as {name}")

    def put(self, unit: Unit, condition: Condition | None = None) -> None:
        """Keep a unit in place of the one with its name, in a condition; with none given, it can fight."""
        self.remove(unit)
        condition = condition or (Condition.DAMAGED if unit.damaged else Condition.READY)
        self.units[fold(unit.name)] = unit._replace(condition=condition)
        if condition in FIGHTING:
            self.value += unit.points

    def renew(self, unit: Unit) -> None:
        self.put(unit._replace(damaged=False, new_after=self.battles))

    def remove(self, unit: Unit) -> None:
        if (kept := self.units.pop(fold(unit.name), None)) and kept.condition in FIGHTING:
            self.value -= kept.points

    def why_no_salvage(self) -> NoSalvage | None:
        """As a battle ends, what rules out its salvage, if anything. Benched units are not on the field."""
        fought = self.last_battle
        room = fought.cut_to or fought.own_points
        room -= sum(unit.points for unit in self._in(Condition.DESTROYED, Condition.CAPTURED))
        # The victor may have picked a benched unit.
        room -= sum(unit.points for unit in self._in(Condition.SURRENDERED) if unit.points <= room)
        if not any(unit.points <= room for unit in self._in(*FIGHTING)):
            return NoSalvage.NONE_LEFT
        return NoSalvage.UNSURE if fought.cut_to and not fought.fielded_known else None

    def _in(self, *conditions: Condition) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.condition in conditions]

    def repairs_free(self, unit: Unit) -> bool:
        helper = Role.MASH if unit.role is Role.INFANTRY else Role.RECOVERY
        return any(each.role is helper for each in self._in(*FIGHTING))

    def afford(self, cost: Quote) -> Quote:
        if cost.amount > self.pool:
            raise RuleError(
                f"This costs {cost.amount} and the pool holds {self.pool}: {cost.amount - self.pool} short. "
                "Earn points or disband a unit first."
            )
        return -cost


def points_of(event: EventRow) -> int:
    if event.points <= 0:
        raise RuleError(f"{event.action} needs its Points. Type a number above 0.", "points")
    return event.points
