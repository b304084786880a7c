"""What a command has between two rows of its Log: its people, machines and ships, its money and its contract.

People and machines come in groups, each under a name of its own. A group is a tuple of records that differ
only in their state, such as a platoon's fit and its wounded, so that an event can befall some of them.
"""

from collections import ChainMap
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import Any, TypeVar, cast

from owxl.core.errors import RuleError
from owxl.core.exact import Exact
from owxl.core.names import fold, twin_name, unknown
from owxl.records.imported import some_of
from owxl.records.state import State
from owxl.systems.mercenaries.rules.tables import Tables
from owxl.systems.mercenaries.workbook.combat_record import CombatRecord
from owxl.systems.mercenaries.workbook.inputs import Condition, Identity, Machine, Person, Ship, Status
from owxl.systems.mercenaries.workbook.people import paid_member
from owxl.systems.mercenaries.workbook.roster import hours_of, maintenance_of
from owxl.systems.mercenaries.workbook.service import Service

Holding = Person | Machine | Ship
H = TypeVar("H", bound=Holding)
States = Sequence[Status | Condition]  # Those that an event can befall, in the order in which it takes them.
_GONE = (Status.DEAD, Status.DEPARTED, Condition.SOLD)


def state_of(held: Holding) -> Status | Condition:
    return held.status or Status.ACTIVE  # Which equals the Condition of that name.


def changed(held: H, **changes: Any) -> H:
    return cast(H, held.model_copy(update=changes))


def biweekly_cost(tables: Tables, held: Holding) -> Exact:
    if held.faulty or not held.serving:
        return 0
    if isinstance(held, Ship):
        return 0 if held.chartered else held.upkeep
    if isinstance(held, Machine):
        return maintenance_of(tables, held).amount
    return paid_member(tables, held).cost


def known_cost(tables: Tables, held: Holding) -> Exact:
    """As far as it can be worked out. What cannot is reported with the roster."""
    with suppress(RuleError):
        return biweekly_cost(tables, held)
    return known_cost(tables, changed(held, second_job="")) if getattr(held, "second_job", "") else 0


@dataclass
class Career(State):
    tables: Tables
    identity: Identity
    cash: Exact = 0
    debt: Exact = 0
    today: date | None = None
    month: int = 1  # Of the Log.
    record: CombatRecord = field(default_factory=CombatRecord)
    service: Service | None = None
    latest: Service | None = None  # The last contract that is over.
    # The groups, by their folded labels.
    people: dict[str, tuple[Person, ...]] = field(default_factory=dict)
    machines: dict[str, tuple[Machine, ...]] = field(default_factory=dict)
    ships: dict[str, tuple[Ship, ...]] = field(default_factory=dict)
    # The machines that a crew's name, or a name from before a refit, has stood for. The latest is last.
    nicknames: dict[str, tuple[str, ...]] = field(default_factory=dict)
    twins: dict[str, int] = field(default_factory=dict)
    biweekly: Exact = 0  # Payroll and maintenance, kept up to date so that a month needs no recount.

    @property
    def monthly_cost(self) -> Exact:
        return self.tables.monthly(self.biweekly)

    @property
    def upkeep(self) -> Exact:
        """What this month will cost."""
        typed = self.service.typed_upkeep if self.service else None
        return self.monthly_cost if typed is None else typed

    @property
    def when(self) -> str:
        return self.today.isoformat() if self.today else f"Month {self.month}"

    def use_tables(self, tables: Tables) -> None:
        if tables is not self.tables:
            self.tables = tables
            self.biweekly = sum(known_cost(tables, held) for held in self.everything())

    def under_way(self) -> Service:
        if not self.service:
            over = f"{self.latest.offer.name} is over. Date this earlier" if self.latest else "Sign one first"
            raise RuleError(f"No contract is under way. {over}.", "action")
        return self.service

    def everything(self) -> Iterator[Holding]:
        for groups in self.people, self.machines, self.ships:
            for parts in groups.values():
                yield from parts

    def all_ships(self) -> list[Ship]:
        return [ship for (ship,) in self.ships.values()]

    def person(self, name: str) -> tuple[Person, ...]:
        if not (found := self.people.get(fold(name))):
            raise unknown(name, (parts[0].label for parts in self.people.values()), "name", "name")
        return found

    def hardware(self, name: str) -> tuple[Machine, ...] | tuple[Ship, ...]:
        """A group of machines, or a ship."""
        if found := self.machines.get(fold(name)) or self.ships.get(fold(name)):
            return found
        if len(crewed := self.crewed_by(name)) > 1:
            labels = some_of([parts[0].label for parts in crewed])
            raise RuleError(f"{name} is the crew of {labels}. Name the machine.", "name")
        if meant := crewed or self._nicknamed(name):
            return meant[-1]
        known = (parts[0].label for groups in (self.machines, self.ships) for parts in groups.values())
        raise unknown(name, known, "machine or ship", "name")

    def nickname(self, name: str, label: str) -> None:
        earlier = (key for key in self.nicknames.get(fold(name), ()) if key != fold(label))
        self.nicknames[fold(name)] = (*earlier, fold(label))

    def _nicknamed(self, name: str) -> list[tuple[Machine, ...]]:
        return [self.machines[key] for key in self.nicknames.get(fold(name), ()) if key in self.machines]

    def crewed_by(self, crew: str) -> list[tuple[Machine, ...]]:
        return [parts for parts in self._nicknamed(crew) if fold(parts[0].pilot) == fold(crew)]

    def found(self, held: H) -> H:
        """Give a newcomer a label of its own, and a place. Its cost is not yet counted."""
        taken = self.people if isinstance(held, Person) else ChainMap[str, Any](self.machines, self.ships)
        held = changed(held, label=twin_name(_usual_name(held), taken, self.twins))
        if held.status not in _GONE:
            self._groups(held)[fold(held.label)] = (held,)
            if isinstance(held, Machine) and fold(held.pilot):
                self.nickname(held.pilot, held.label)
        return held

    def add(self, held: H) -> H:
        self._add_cost(held)
        return self.found(held)

    def join(self, held: Holding) -> None:
        """Put some into the group of their label."""
        if held.status in _GONE:
            return
        self._add_cost(held)
        groups, key = self._groups(held), fold(held.label)
        parts = {_likeness(part): part for part in groups.get(key, ())}
        if alike := parts.get(_likeness(held)):
            held = changed(held, count=held.count + alike.count)
        groups[key] = tuple({**parts, _likeness(held): held}.values())

    def change(self, parts: Sequence[H], count: int, states: States, step: Callable[[H], H]) -> list[H]:
        """Change the state of some of a group. Returns them as they were."""
        taken = self._take(parts, count, states)
        for part in taken:
            self.join(step(part))
        self._drop_if_empty(parts[0])
        return taken

    def remake(self, parts: Sequence[H], count: int, states: States, step: Callable[[H], H]) -> list[H]:
        """Change what some of a group are. Unless that is all, they form a new group. Returns them anew."""
        first, *others = map(step, self._take(parts, count, states))
        if self._groups(first)[fold(first.label)] or first.name != parts[0].name:
            self._drop_if_empty(parts[0])
            first = self.add(first)
        else:
            self.join(first)
        others = [changed(part, label=first.label) for part in others]
        for part in others:
            self.join(part)
        return [first, *others]

    def _take(self, parts: Sequence[H], count: int, states: States) -> list[H]:
        label = parts[0].label
        fit = [part for state in states for part in parts if state_of(part) == state]
        if not (most := sum(part.count for part in fit)):
            now = " or ".join(dict.fromkeys(state_of(part).lower() for part in parts))
            raise RuleError(f"{label} is {now}, so this cannot happen. Check the name and the event.", "name")
        if count > most or (most > 1 and not count):
            raise RuleError(f"This can apply to {most:,} of {label}. Type how many under Count.", "count")
        wanted, taken, left = count or 1, [], {id(part): part for part in parts}
        for part in fit:
            if number := min(wanted, part.count):
                wanted -= number
                taken.append(changed(part, count=number))
                left[id(part)] = changed(part, count=part.count - number)
        self._groups(parts[0])[fold(label)] = tuple(part for part in left.values() if part.count)
        self.biweekly -= sum(known_cost(self.tables, part) for part in taken)
        return taken

    def _add_cost(self, held: Holding) -> None:
        """Only what can be paid for and maintained may serve."""
        self.biweekly += biweekly_cost(self.tables, held)
        if isinstance(held, Machine) and held.serving and not held.faulty:
            hours_of(self.tables, held)

    def _drop_if_empty(self, held: Holding) -> None:
        groups, key = self._groups(held), fold(held.label)
        if groups[key]:
            return
        del groups[key]
        if isinstance(held, Machine):  # Another may take its label, but not its nicknames.
            for name, keys in self.nicknames.items():
                if key in keys:
                    self.nicknames[name] = tuple(each for each in keys if each != key)

    def _groups(self, held: Holding) -> dict[str, Any]:
        if isinstance(held, Person):
            return self.people
        return self.machines if isinstance(held, Machine) else self.ships


def _usual_name(held: Holding) -> str:
    if isinstance(held, Person):
        names = held.name, held.position
    elif isinstance(held, Machine):
        names = held.name, held.unit_type or ""
    else:
        names = held.name, held.dropship or held.vessel or ""
    return next((str(name) for name in names if fold(name)), "Unnamed")


def _likeness(held: Holding) -> tuple[str, Exact]:
    return state_of(held), 0 if isinstance(held, Person) else held.cover
