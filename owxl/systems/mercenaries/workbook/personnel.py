"""What the Log's events do to people."""

import re
from typing import Any

from owxl.core.errors import RuleError
from owxl.core.exact import figure
from owxl.core.names import fold
from owxl.core.quote import Quote
from owxl.systems.mercenaries.rules.names import Quality
from owxl.systems.mercenaries.workbook.career import Career, States, changed, known_cost
from owxl.systems.mercenaries.workbook.inputs import Condition, Machine, Person, Status
from owxl.systems.mercenaries.workbook.log_inputs import Action, LogRow
from owxl.systems.mercenaries.workbook.people import paid_member

_SERVING = (Status.ACTIVE, Status.WOUNDED)
_AWAY = (Status.MISSING, Status.CAPTURED)
_ANY = (*_SERVING, *_AWAY)
_SKILLS = re.compile(r"([1-8]) */ *([1-8])")
# For each fate: whom it can befall, and what it leaves them.
FATES: dict[Action | None, tuple[States, Status]] = {
    Action.WOUNDED: (_SERVING, Status.WOUNDED),
    Action.KILLED: (_ANY, Status.DEAD),
    Action.MISSING: (_SERVING, Status.MISSING),
    Action.CAPTURED: ((*_SERVING, Status.MISSING), Status.CAPTURED),
    Action.RETURNED: ((Status.WOUNDED, *_AWAY), Status.ACTIVE),
    Action.DISMISS: (_ANY, Status.DEPARTED),
}


def placed(row: LogRow) -> dict[str, str]:
    """The battalion, company and lance that a row names."""
    names = [name.strip() for name in row.place.split(",")] if row.place else []
    if len(names) > 3:
        raise RuleError("Type at most a battalion, a company and a lance.", "place")
    if len(names) < 3 and not (names and "battalion" in fold(names[0])):
        names.insert(0, "")
    return dict(zip(("battalion", "company", "lance"), [*names, "", ""], strict=False))


def _quality_or_skills(row: LogRow) -> dict[str, Any]:
    """A quality replaces the skills, which it may no longer match."""
    if skills := _SKILLS.fullmatch(row.quality):
        return {"quality": "", "piloting": int(skills[1]), "gunnery": int(skills[2])}
    return {"quality": row.quality, "piloting": 0, "gunnery": 0} if row.quality else {}


def _with_new_pay(career: Career, row: LogRow, people: list[Person]) -> Quote:
    """Any sum that goes with the event, and what these people are now."""
    member = paid_member(career.tables, people[0])
    biweekly = sum(known_cost(career.tables, person) for person in people)
    monthly = figure(career.tables.monthly(biweekly))
    jobs = " and ".join(map(str, member.jobs))
    return _sum_paid(row) + Quote.note(f"{people[0].label}: {jobs}, {monthly} a month")


def _sum_paid(row: LogRow) -> Quote:
    return -Quote().plus("Paid", row.amount or 0, "as typed")


def hire(career: Career, row: LogRow) -> Quote:
    """Under the name of a group, with no other facts, the newcomers join that group."""
    count, group = row.count or 1, career.people.get(fold(row.name))
    if group and not (row.what or row.quality or row.place):
        career.join(person := changed(group[0], count=count, status=None))
        return _with_new_pay(career, row, [person])
    facts = {"name": row.name, "position": row.what, "count": count, **_quality_or_skills(row), **placed(row)}
    return _with_new_pay(career, row, [career.add(changed(Person(source=row.source), **facts))])


def _remake(career: Career, row: LogRow, **changes: Any) -> Quote:
    people = career.remake(
        career.person(row.name), row.count, _SERVING, lambda each: changed(each, **changes)
    )
    return _with_new_pay(career, row, people)


def promote(career: Career, row: LogRow) -> Quote:
    if not (row.quality or row.what):
        raise RuleError("Type the new Quality, or the new rank under What.", "quality")
    if not row.quality and (Quality.match(row.what) or _SKILLS.fullmatch(row.what)):
        raise RuleError(f"Here {row.what} would be a rank, with no new pay. Move it under Quality.", "what")
    return _remake(career, row, **_quality_or_skills(row), **({"rank": row.what} if row.what else {}))


def second_job(career: Career, row: LogRow) -> Quote:
    """A blank ends it."""
    return _remake(career, row, second_job=row.what, second_quality=row.quality)


def train_anti_mech(career: Career, row: LogRow) -> Quote:
    return _remake(career, row, anti_mech=True)


def assign(career: Career, row: LogRow) -> Quote:
    """A person to a sub-unit, or a machine to a sub-unit or a crew."""
    if not (row.place or row.what):
        raise RuleError("Type the new Sub-unit, or a machine's new crew under What.", "place")
    if fold(row.name) in career.people and not row.what:
        return _remake(career, row, **placed(row))
    machines = [each for each in career.hardware(row.name) if isinstance(each, Machine)]
    if not machines:
        raise RuleError("A ship belongs to the headquarters. Name a person or a machine.", "name")
    changes = (placed(row) if row.place else {}) | ({"pilot": row.what} if row.what else {})
    machine, *_ = career.remake(machines, row.count, list(Condition), lambda each: changed(each, **changes))
    if row.what:
        move_crew(career, machine)
    return Quote.note(f"{machine.label}: {', '.join(filter(None, changes.values()))}")


def befall(career: Career, row: LogRow) -> Quote:
    states, status = FATES[row.action]
    parts = career.person(row.name)
    befallen = career.change(parts, row.count, states, lambda each: changed(each, status=status))
    count = sum(each.count for each in befallen)
    if fold(row.name) not in career.people:
        _vacate(career, career.crewed_by(row.name))
    who = parts[0].label if sum(each.count for each in parts) == 1 else f"{count:,} of {parts[0].label}"
    pay = {Status.ACTIVE: "", Status.WOUNDED: ", and still paid"}.get(status, ", and off the payroll")
    return _sum_paid(row) + Quote.note(f"{who}: {status.lower()}{pay}")


def move_crew(career: Career, machine: Machine) -> None:
    """Its crew leaves its former machine. A group that crews several keeps them all."""
    former = [parts for parts in career.crewed_by(machine.pilot) if parts[0].label != machine.label]
    if len(former) == 1:
        _vacate(career, former)
    career.nickname(machine.pilot, machine.label)


def _vacate(career: Career, groups: list[tuple[Machine, ...]]) -> None:
    """Take the crew's name off these machines. The Log may still call the last of them by it."""
    for parts in groups:
        career.machines[fold(parts[0].label)] = tuple(changed(each, pilot="") for each in parts)


def set_influence(career: Career, row: LogRow) -> Quote:
    figure_name = "skills" if career.identity.skills else "influence"
    career.identity = career.identity.model_copy(update={figure_name: row.count})
    return Quote.note(f"The commander's {figure_name}: {row.count}", "Command Value")
