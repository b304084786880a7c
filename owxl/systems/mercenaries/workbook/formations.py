"""The command's rosters, whole and by sub-unit."""

from dataclasses import replace
from typing import TypeVar

from owxl.core.exact import Exact
from owxl.records.layout import Inputs
from owxl.systems.mercenaries.rules import upkeep, workshop
from owxl.systems.mercenaries.rules.names import ARMS, Duty
from owxl.systems.mercenaries.rules.outfit import Tech
from owxl.systems.mercenaries.rules.tables import Tables
from owxl.systems.mercenaries.rules.upkeep import Classification
from owxl.systems.mercenaries.workbook.inputs import Condition, Person, Status
from owxl.systems.mercenaries.workbook.people import Member
from owxl.systems.mercenaries.workbook.report import AssetLine, Formation, PersonLine, PersonList, Strength
from owxl.systems.mercenaries.workbook.roster import HEADQUARTERS, PLATOONS, Asset, Placed, Roster, total

Line = TypeVar("Line", PersonLine, AssetLine)


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def company_of(placed: Placed) -> str:
    return _joined(placed.battalion, placed.company)


def _short(name: str) -> str:
    """Short enough for one line of a form."""
    return name.replace("Battalion", "Bn").replace("Company", "Co")


def assignment(placed: Placed) -> str:
    return _joined(_short(company_of(placed)), placed.lance)


def _within(name: str, lines: list[Line]) -> list[Line]:
    """The lines of a sub-unit's own form, which need not name it."""
    own = _short(name)
    return [
        replace(line, assignment=line.assignment.removeprefix(own).removeprefix(", "))
        if f"{line.assignment}, ".startswith(f"{own}, ")
        else line
        for line in lines
    ]


def _person_lines(roster: Roster) -> dict[int, PersonLine]:
    """By the `id` of each row of people, as the parts of one group share their name and their row."""
    members = {id(member.person): member for member in roster.members}
    hours: dict[int, Exact] = {}
    for work in roster.job_hours:
        key = id(work.member.person)
        hours[key] = hours.get(key, 0) + work.hours
    return {
        id(person): _person_line(roster, person, members.get(id(person)), hours.get(id(person)))
        for person in roster.people
    }


def _person_line(roster: Roster, person: Person, member: Member | None, hours: Exact | None) -> PersonLine:
    pay = member.biweekly if member else None
    skilled = person.gunnery or person.piloting
    return PersonLine(
        row=person.source.row,
        name=person.name,
        title=person.title,
        position=member.job.position if member else person.position,
        count=person.count,
        assignment=assignment(person),
        piloting=person.piloting if skilled else None,
        gunnery=person.gunnery if skilled else None,
        remarks=_joined(
            "Wounded" if person.status is Status.WOUNDED else "",
            "Anti-'Mech" if person.anti_mech else "",
            f"+ {member.second_job.position}" if member and member.second_job else "",
        ),
        quality=member.job.quality if member else "",
        biweekly=pay.amount if pay else None,
        monthly=roster.tables.monthly(pay.amount) if pay else None,
        hours=hours,
        working=pay.working if pay else "",
    )


def crew_of(tables: Tables, asset: Asset) -> Exact:
    """The warriors that a row of equipment needs."""
    machine = asset.machine
    if asset.arm is Duty.INFANTRY:
        usual = tables.staff.troopers_per_platoon if asset.kind in PLATOONS else 1
        return (machine.troops or usual) * machine.count
    if asset.arm is Duty.VEHICLE and machine.tons:
        return upkeep.crew(tables, machine.tons).amount * machine.count
    return machine.count if asset.arm in (Duty.MECH, Duty.AEROSPACE) else 0


def _asset_line(inputs: Inputs, tables: Tables, asset: Asset) -> AssetLine:
    machine, risk = asset.machine, None
    if machine.weeks_missed or machine.repair_week:
        with inputs.checking(machine):
            risk = workshop.breakdown_risk(tables, machine.weeks_missed, machine.repair_week)
    workings = (("Cost", asset.biweekly), ("Hours", asset.hours))
    suits = asset.kind is Classification.SUIT and machine.troops
    return AssetLine(
        row=machine.source.row,
        name=machine.name,
        kind=f"Battle Armor x{suits}" if suits else asset.kind or machine.unit_type or "",
        count=machine.count,
        tons=asset.tons or None,
        tech=machine.tech or (Tech.LEVEL_1 if asset.tons else ""),
        assignment=assignment(machine),
        pilot=machine.pilot,
        remarks="Damaged" if machine.status is Condition.DAMAGED else "",
        monthly=tables.monthly(asset.biweekly.amount) if asset.biweekly else None,
        biweekly=asset.biweekly.amount if asset.biweekly else None,
        hours=asset.hours.amount if asset.hours else None,
        crew=crew_of(tables, asset) or None,
        risk=risk,
        working=". ".join(f"{label}: {quote.working}" for label, quote in workings if quote),
    )


def strength(name: str, roster: Roster) -> Strength:
    return Strength(
        name=name,
        quality=roster.quality() or "",
        people=roster.headcount,
        units=roster.units,
        tons=sum(asset.tons for asset in roster.assets),
        payroll_monthly=roster.tables.monthly(roster.payroll),
        maintenance_monthly=roster.tables.monthly(roster.maintenance),
        hours_needed=roster.hours_needed,
        hours_supplied=roster.hours_supplied,
    )


def strengths(roster: Roster) -> list[Strength]:
    parts = roster.divided(company_of)
    if list(parts) == [HEADQUARTERS]:
        parts = {"Whole command": roster}
    return [strength(name, part) for name, part in parts.items()]


def _person_list(lines: list[PersonLine]) -> PersonList:
    return PersonList(
        lines,
        count=sum(line.count for line in lines),
        biweekly=sum(line.biweekly or 0 for line in lines),
        monthly=sum(line.monthly or 0 for line in lines),
        hours=sum(line.hours or 0 for line in lines),
    )


class Lines:
    """The line of each row of a roster, worked out once for all the lists and forms that show it."""

    def __init__(self, inputs: Inputs, roster: Roster) -> None:
        self.people = _person_lines(roster)
        self.assets = {id(each.machine): _asset_line(inputs, roster.tables, each) for each in roster.assets}


def formation(name: str, level: str, officer: str, roster: Roster, lines: Lines) -> Formation:
    # Someone whose row is refused is still listed, among the warriors.
    staff = {id(each.person) for each in roster.members if each.job.duty not in (*ARMS, Duty.VESSEL)}
    people = list(map(id, roster.people))
    maintenance = total(asset.biweekly for asset in roster.assets)
    return Formation(
        name=name,
        level=level,
        officer=officer,
        strength=strength(name, roster),
        warriors=_person_list(_within(name, [lines.people[each] for each in people if each not in staff])),
        staff=_person_list(_within(name, [lines.people[each] for each in people if each in staff])),
        assets=_within(name, [lines.assets[id(asset.machine)] for asset in roster.assets]),
        assets_biweekly=maintenance,
        assets_monthly=roster.tables.monthly(maintenance),
        idle_month=upkeep.idle_month(roster.tables, roster.payroll, roster.maintenance).amount,
    )


def sub_units(roster: Roster, by_company: bool, lines: Lines) -> list[Formation]:
    """Formations that add up to the command: battalions, or companies, and the headquarters."""
    groups = roster.divided(company_of if by_company else lambda placed: placed.battalion or placed.company)
    if list(groups) == [HEADQUARTERS]:
        return []
    return [_sub_unit(name, part, by_company, lines) for name, part in groups.items()]


def _sub_unit(name: str, part: Roster, by_company: bool, lines: Lines) -> Formation:
    placed: list[Placed] = [*part.people, *(asset.machine for asset in part.assets)]
    is_battalion = any(each.battalion and not (by_company and each.company) for each in placed)
    level = (
        "Battalion" if is_battalion else "Company" if any(each.company for each in placed) else HEADQUARTERS
    )
    officer = next((person.title for person in part.people if person.rank), "")
    return formation(name, level, officer, part, lines)
