"""The repairs, replacements, recruits, training and wrecks that yield the most undamaged BV for the money.

Each unit and wreck is a group of options for the knapsack search. Those that compete for something besides
money, such as free repairs, bays or an event's BV, are first joined into one group of the combinations that
fit. The chosen events are then played in order, so the plan's figures are the ones that the Log will show.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple

from owxl.core import knapsack
from owxl.core.errors import RuleError
from owxl.core.exact import Exact, counted, down
from owxl.core.quote import Quote
from owxl.records.events import Event
from owxl.systems.outworlds.workbook import actions, bills, events, names
from owxl.systems.outworlds.workbook.force import Force
from owxl.systems.outworlds.workbook.plan_options import Option, Pricing, Skills, mendings, subject

ANY_TRAINING = (1, 1)
MOST_WRECKS = 20
_STEPS_IN_A_PLAY = 300  # Keeping a wreck takes about as long as so many steps of the search.

_Needs = tuple[int, ...]  # What some options need besides money, sorted.


class _Member(NamedTuple):
    option: knapsack.Option
    need: int | None = None
    bv: int = 0  # That it adds to the force at an event, where wrecks and damaged units count too.


_Group = list[_Member]


class PlannedRow(NamedTuple):
    event: Event  # `event.cells()` is its row of the Log.
    change: Quote  # To the balance.
    gain: int  # In undamaged BV.


class Choices(NamedTuple):
    """All that could be done for one unit or wreck."""

    options: list[Option]
    chosen: Option | None


@dataclass(frozen=True)
class Plan:
    rows: list[PlannedRow]  # In the order to log them, below the last scenario's rows.
    units: list[Choices]  # Of each unit for which something could be done.
    wrecks: list[Choices]  # In the order offered. The first option is to sell, and the second to keep.
    force: Force  # Once the rows are logged.


def plan(
    force: Force,
    *,
    reserve: Exact = 0,
    wrecks: Sequence[events.KeepSalvage] = (),
    best_skills: Skills = ANY_TRAINING,
    barred: Collection[str] = (),
) -> Plan:
    """The plan with the most undamaged BV that leaves the reserve, and the cheapest such.

    `wrecks` are on offer and not yet logged. No crew trains past `best_skills`, and nothing is spent on the
    `barred` units. If the reserve is out of reach, the plan sells the wrecks and does only what is free.
    """
    _require_offered(force, len(wrecks))
    left_alone = {force.unit(name).name for name in barred}
    plans = [_Planner(force, wrecks, best_skills, left_alone).plan(max(reserve, 0))]
    for name, work in _machine_shop_mendings(force, left_alone) if wrecks else ():
        with suppress(RuleError):  # Such as for want of money.
            first = _Playing(force, Pricing(force, best_skills))
            for event in work:
                first.play(event)
            rest = _Planner(first.force, wrecks, best_skills, left_alone).plan(max(reserve, 0))
            if rest.force.balance >= min(reserve, plans[0].force.balance):
                mended = Option(
                    name, work, down(force.balance - first.force.balance), sum(row.gain for row in first.rows)
                )
                plans.append(
                    replace(rest, rows=first.rows + rest.rows, units=[Choices([mended], mended), *rest.units])
                )
    return max(plans, key=lambda each: (sum(row.gain for row in each.rows), each.force.balance))


def _require_offered(force: Force, offered: int) -> None:
    if offered > MOST_WRECKS:
        raise RuleError(f"A plan weighs at most {MOST_WRECKS} wrecks. Log the sale of some first.")
    wrecks, taken = force.current.scenario.wrecks, len(force.current.wrecks)
    if 0 < wrecks < taken + offered:
        raise RuleError(
            f"This scenario has {counted(wrecks - taken, 'wreck')} left, not {offered}. "
            "Check Wrecks in the game's row."
        )


def _machine_shop_mendings(force: Force, left_alone: set[str]) -> Iterator[tuple[str, tuple[Event, ...]]]:
    """Mending a recovery vehicle first changes the price of every wreck, so that is a plan of its own."""
    for unit in force.units.values():
        if unit.supports is names.Option.MACHINE_SHOP and unit.name not in left_alone:
            yield from ((unit.name, work) for work in mendings(force, unit))


class _Playing:
    """Plays the rows of a plan on a copy of the force."""

    def __init__(self, force: Force, pricing: Pricing) -> None:
        self.force, self.pricing = force.copy(), pricing
        self.rows: list[PlannedRow] = []

    def play(self, event: Event) -> str:
        """Returns the name of the event's unit, which for a kept wreck may have a number."""
        unit = self.force.unit(event.unit) if isinstance(event, events.UnitEvent) else None
        before = self.pricing.worth(self.force, unit) if unit else 0
        change = actions.play(self.force, event)
        unit = subject(self.force, event)
        self.rows.append(
            PlannedRow(event, change, self.pricing.worth(self.force, unit) - before if unit else 0)
        )
        return unit.name if unit else ""


class _Planner:
    def __init__(
        self, force: Force, wrecks: Sequence[events.KeepSalvage], best_skills: Skills, left_alone: set[str]
    ) -> None:
        self.force, self.pricing, self.steps = force, Pricing(force, best_skills), 0
        self.wrecks = wrecks
        units = (
            unit for unit in force.units.values() if not (force.before_season or unit.name in left_alone)
        )
        self.of_units = [options for unit in units if (options := self.pricing.of_unit(unit))]
        self.of_wrecks = [self.pricing.of_wreck(wreck) for wreck in wrecks]
        self.numbered: list[tuple[list[Option], Option]] = []  # By their bits in the search.

    def plan(self, reserve: Exact) -> Plan:
        groups = self._groups()
        cheapest = sum(min(group)[0] for group in groups)
        bits = knapsack.best_rows(groups, max(down(self.force.balance - reserve), cheapest)) or 0
        chosen = {
            id(options): option for bit, (options, option) in enumerate(self.numbered) if bits >> bit & 1
        }
        units, wrecks = (
            [Choices(options, chosen.get(id(options))) for options in listed]
            for listed in (self.of_units, self.of_wrecks)
        )
        # Sales bring the money in, and the free repairs must go to those that were meant to have them.
        work = [
            *sorted((each.chosen for each in wrecks if each.chosen), key=lambda option: option.cost >= 0),
            *sorted(
                (each.chosen for each in units if each.chosen), key=lambda option: not option.free_repairs
            ),
        ]
        if self.force.at_event:  # A new crew lowers the force's BV, which may be what lets a wreck in.
            work.sort(key=lambda option: any(isinstance(each, events.KeepSalvage) for each in option.work))
        playing, trainings = _Playing(self.force, self.pricing), []
        for option in work:
            name = option.subject
            for event in option.work:
                name = playing.play(event)
            if option.skills:
                trainings.append(events.Train(name, *option.skills))
        for training in trainings:
            playing.play(training)
        return Plan(playing.rows, units, wrecks, playing.force)

    def _groups(self) -> list[list[knapsack.Option]]:
        if not self.force.at_event:
            return [*self._unit_groups(), *self._joined(*self._wreck_groups())]
        adjusted, units = self.force.adjusted_bv(), []
        for options in self.of_units:
            unit = self.force.unit(options[0].subject)
            counted_bv = 0 if self.force.is_undamaged(unit) else adjusted.get(unit.name, 0)
            units.append(self._group(options, [None] * len(options), counted_bv))
        wrecks, fits = self._wreck_groups()
        return self._joined(
            units + wrecks, fits, max(self.force.tables.event.most_bv - sum(adjusted.values()), 0)
        )

    def _group(self, options: list[Option], needs: Iterable[int | None], counted_bv: int = 0) -> _Group:
        """`counted_bv` is what its unit counts at an event although it is not whole."""
        group = [_Member(knapsack.NOTHING)]
        for option, need in zip(options, needs, strict=True):
            if not option.refusal:
                bv = option.gain - counted_bv if self.force.at_event else 0
                group.append(_Member(knapsack.option(option.cost, option.gain, len(self.numbered)), need, bv))
                self.numbered.append((options, option))
        return group

    def _unit_groups(self) -> Iterator[list[knapsack.Option]]:
        """An option needs so many of its category's free repairs."""
        rivals: dict[names.Option | None, list[_Group]] = {}
        for options in self.of_units:
            group = self._group(options, (option.free_repairs or None for option in options))
            if _need(group) is None:
                yield [member.option for member in group]
            else:
                rivals.setdefault(self.force.unit(options[0].subject).maintained_by, []).append(group)
        for category, groups in rivals.items():
            yield from self._joined(groups, partial(self._has_free_repairs, category))

    def _has_free_repairs(self, category: names.Option | None, needs: _Needs) -> bool:
        return sum(needs) <= bills.free_repairs_left(self.force, category)

    def _wreck_groups(self) -> tuple[list[_Group], Callable[[_Needs], bool]]:
        """An option needs room for a wreck, which it names by its place among those on offer.

        Also gives the test of whether there is room for some of them together.
        """

        @cache
        def having_kept(wrecks: _Needs) -> Force | None:
            if not wrecks:
                return self.pricing.rich
            self.steps += _STEPS_IN_A_PLAY
            with suppress(RuleError):
                if force := having_kept(wrecks[:-1]):
                    return force.after(actions.play, self.wrecks[wrecks[-1]])[0]
            return None

        # Wrecks that take the same room stand for each other, so that few sets of them need to be played.
        space, groups = self.force.bay_space(()), []
        first_alike: dict[object, int] = {}
        for place, options in enumerate(self.of_wrecks):
            need = None
            if (
                not options[1].refusal
                and (kept := having_kept((place,)))
                and (unit := subject(kept, self.wrecks[place]))
            ):
                room = unit.bay, space.taken_by(unit), unit.tons if unit.is_infantry else 0
                need = first_alike.setdefault((room, kept.is_unique(unit)), place)
            groups.append(self._group(options, [None, *[need] * len(options[1:])]))
        return groups, lambda needs: having_kept(needs) is not None

    def _joined(
        self, groups: Sequence[_Group], fits: Callable[[_Needs], bool], spare_bv: int = 0
    ) -> list[list[knapsack.Option]]:
        """The groups as they are if all their needs fit together, or else one of the combinations that do."""
        all_needs = tuple(sorted(need for need in map(_need, groups) if need is not None))
        if sum(max(member.bv for member in group) for group in groups) <= spare_bv and fits(all_needs):
            return [[member.option for member in group] for group in groups]
        fronts: dict[tuple[_Needs, int], list[knapsack.Option]] = {((), 0): [knapsack.NOTHING]}
        spare_bv -= sum(min(member.bv for member in group) for group in groups)
        for group in groups:
            spare_bv += min(member.bv for member in group)  # The groups still to come may give some back.
            sums: dict[tuple[_Needs, int], list[knapsack.Option]] = {}
            for (needs, bv), combinations in fronts.items():
                for (more_cost, more_negated, more_rows), need, more_bv in group:
                    more = needs if need is None else tuple(sorted((*needs, need)))
                    if bv + more_bv <= spare_bv and fits(more):
                        self.steps += len(combinations)
                        sums.setdefault((more, bv + more_bv), []).extend(
                            (cost + more_cost, negated + more_negated, rows + more_rows)
                            for cost, negated, rows in combinations
                        )
                if self.steps > knapsack.MOST_STEPS:
                    raise RuleError("There are too many ways to plan this. Log some repairs or wrecks first.")
            fronts = {key: knapsack.front(options) for key, options in sums.items()}
        return [[option for options in fronts.values() for option in options]]


def _need(group: _Group) -> int | None:
    """A group's options need one thing, or nothing."""
    return next((member.need for member in group if member.need is not None), None)
