"""What could be done for each unit and each wreck, priced by playing it on a copy of the force."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from owxl.core.errors import RuleError
from owxl.core.exact import LARGEST
from owxl.records.events import Event
from owxl.systems.outworlds.rules.tables import Tables
from owxl.systems.outworlds.workbook import actions, bills, events, names
from owxl.systems.outworlds.workbook.force import Force, network_bv
from owxl.systems.outworlds.workbook.unit import Unit

Skills = tuple[int, int]  # Gunnery and Piloting.

# Training's prices last from one recalculation to the next. Keeping a league's tables keeps their id unique.
_TRAININGS: dict[int, tuple[Tables, dict[tuple[object, ...], list[tuple[Skills, int]]]]] = {}
_MOST_LEAGUES = 8


class Option(NamedTuple):
    """One of the things that could be done for a unit or a wreck. A plan takes at most one of them."""

    subject: str  # The unit's name, or the wreck's.
    work: tuple[Event, ...]
    cost: int = 0  # Negative for a sale.
    gain: int = 0  # In undamaged BV.
    skills: Skills | None = None  # To which the crew then trains.
    free_repairs: int = 0  # Of the DropShip's, that it uses.
    refusal: str = ""  # Why it cannot be done, if it cannot. It then has no cost or gain.

    @property
    def words(self) -> str:
        """Such as "Repair, train to 3/4"."""
        parts = [
            f"{each.action} (Rush)" if getattr(each, "rush", False) else each.action for each in self.work
        ]
        if self.skills:
            parts.append("train to {}/{}".format(*self.skills))
        if self.free_repairs:
            parts.append("with a free repair")
        words = ", ".join(parts)
        return words[0].upper() + words[1:]


def mendings(force: Force, unit: Unit) -> list[tuple[Event, ...]]:
    """The ways to make a unit whole."""
    rushes = (False, True) if force.tables.optional.timetables else (False,)
    if unit.destroyed:
        return [(events.Replace(unit.name, rush=rush),) for rush in rushes]
    recruit = (events.Recruit(unit.name),) if unit.troops_lost else ()
    if unit.needs_repair:
        return [(*recruit, events.Repair(unit.name, rush=rush)) for rush in rushes]
    return [recruit] if recruit else []


class Pricing:
    """Prices each option alone, as if money were no object."""

    def __init__(self, force: Force, best_skills: Skills) -> None:
        self.best_skills, self._networks = best_skills, network_bv(force.units.values())
        self.rich = force.copy()
        self.rich.balance = LARGEST
        self.rich.current.lists_fielded = True  # A plan never presumes that a crew has fought.
        if (
            force.at_event
        ):  # The search keeps to its BV limit, which one option may pass until another is taken.
            unlimited = force.tables.event.model_copy(update={"most_bv": LARGEST})
            self.rich.tables = force.tables.model_copy(update={"event": unlimited})
        self._paying = self.rich.copy()
        self._paying.current.free_repairs_used = dict.fromkeys((*names.MAINTENANCE, None), LARGEST)
        if id(force.tables) not in _TRAININGS and len(_TRAININGS) >= _MOST_LEAGUES:
            _TRAININGS.clear()
        self._trainings = _TRAININGS.setdefault(id(force.tables), (force.tables, {}))[1]

    def worth(self, force: Force, unit: Unit, skills: Skills | None = None) -> int:
        """What a unit adds to undamaged BV, at its own skills or at others."""
        if not (unit.bv and force.is_undamaged(unit)):
            return 0
        return unit.bv_by_network(force.tables, skills)(self._networks.get(unit.name, 0))

    def of_unit(self, unit: Unit) -> list[Option]:
        if unit.is_whole:
            return list(self._trained(self.rich, unit, Option(unit.name, ())))
        ways = mendings(self.rich, unit)
        options = [each for work in ways for each in self._played(self._paying, Option(unit.name, work))]
        if not unit.destroyed and (free := bills.free_repairs(self.rich, unit)):
            options += self._played(self.rich, Option(unit.name, ways[0], free_repairs=free))
        return options

    def of_wreck(self, wreck: events.KeepSalvage) -> list[Option]:
        """Selling it, then keeping it, and then keeping it with each training."""
        sale = events.SellSalvage(wreck.designation, wreck.cost, wreck.trait, wreck.unit_type)
        return [
            each
            for event in (sale, wreck)
            for each in self._played(self.rich, Option(wreck.designation, (event,)))
        ]

    def _played(self, force: Force, option: Option) -> list[Option]:
        try:
            after = force.copy()
            cost = -sum(int(actions.play(after, event).amount) for event in option.work)
        except RuleError as error:
            return [option._replace(refusal=str(error))]
        if not (unit := subject(after, option.work[-1])):
            return [option._replace(cost=cost)]
        option = option._replace(cost=cost, gain=self.worth(after, unit))
        return [option, *self._trained(after, unit, option)]

    def _trained(self, force: Force, unit: Unit, option: Option) -> Iterator[Option]:
        """An option followed by each training that gains something."""
        if before := self.worth(force, unit):
            for skills, cost in self._training_prices(force, unit):
                gain = self.worth(force, unit, skills) - before
                yield option._replace(cost=option.cost + cost, gain=option.gain + gain, skills=skills)

    def _training_prices(self, force: Force, unit: Unit) -> Sequence[tuple[Skills, int]]:
        """Most crews are alike in all that training depends on, and are priced once."""
        crew = unit.crew
        is_proven = crew.fought_in == force.played and force.played not in (unit.joined_in, crew.joined_in)
        terms = self.best_skills, force.level(names.Option.SIMULATORS), force.conscripted(unit)
        alike = crew.gunnery, crew.piloting, is_proven, unit.fixed_piloting, terms
        if alike not in self._trainings:
            caps = force.tables.best_skills if is_proven else force.tables.best_unproven_skills
            gunneries = {crew.gunnery, *range(max(self.best_skills[0], caps.gunnery), crew.gunnery)}
            pilotings = {crew.piloting, *range(max(self.best_skills[1], caps.piloting), crew.piloting)}
            prices = []
            for skills in sorted(product(gunneries, pilotings), reverse=True)[1:]:
                with suppress(RuleError):
                    _, change = force.after(actions.play, events.Train(unit.name, *skills))
                    prices.append((skills, -int(change.amount)))
            self._trainings[alike] = prices
        return self._trainings[alike]


def subject(force: Force, event: Event) -> Unit | None:
    """The unit for which an event has just been played. A wreck that was sold is none."""
    if isinstance(event, events.UnitEvent):
        return force.unit(event.unit)
    return next(reversed(force.units.values())) if isinstance(event, events.KeepSalvage) else None
