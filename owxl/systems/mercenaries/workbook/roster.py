"""The people, machines and ships that serve at one time, each with its cost and its man-hours."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, up
from owxl.core.names import fold
from owxl.core.quote import Answer, Quote
from owxl.records.layout import Inputs
from owxl.systems.mercenaries.rules import rating, staff, upkeep
from owxl.systems.mercenaries.rules.names import ARMS, TECHNICAL, Duty, Period, Quality
from owxl.systems.mercenaries.rules.payroll import ASTECH, Job, is_combat
from owxl.systems.mercenaries.rules.tables import Tables
from owxl.systems.mercenaries.rules.upkeep import Classification
from owxl.systems.mercenaries.workbook.inputs import Machine, Person, Ship
from owxl.systems.mercenaries.workbook.people import Member, paid_members

Placed = Person | Machine
HEADQUARTERS = "Headquarters"
_SUPPORTED = (*TECHNICAL, Duty.MEDIC)  # Whose salaries straight support covers.
PLATOONS = (Classification.PLATOON, Classification.MOTORIZED)


@dataclass(frozen=True)
class Asset:
    """A serving row of equipment. What could not be worked out is None, and has been reported."""

    machine: Machine
    kind: Classification | None = None
    biweekly: Quote | None = None
    hours: Quote | None = None

    @property
    def arm(self) -> Duty | None:
        return self.kind.arm if self.kind else None

    @property
    def tons(self) -> Exact:
        """Of 'Mechs, vehicles and fighters."""
        return 0 if self.arm in (None, Duty.INFANTRY) else self.machine.tons * self.machine.count


@dataclass(frozen=True)
class JobHours:
    """The weekly man-hours of one row of people in one job."""

    member: Member
    job: Job
    hours: Exact


def total(quotes: Iterable[Quote | None]) -> Exact:
    return sum(quote.amount for quote in quotes if quote)


@dataclass(frozen=True)
class Roster:
    tables: Tables
    people: list[Person]  # Also those whose pay is refused.
    members: list[Member]
    assets: list[Asset]
    ships: list[Ship]  # Not the chartered ones.
    job_hours: list[JobHours]

    @staticmethod
    def serving(
        inputs: Inputs, tables: Tables, people: list[Person], machines: list[Machine], ships: list[Ship]
    ) -> "Roster":
        members = list(paid_members(inputs, tables, people))
        return Roster(
            tables,
            [person for person in people if person.serving],
            members,
            [_asset(inputs, tables, machine) for machine in machines if machine.serving],
            [ship for ship in ships if ship.serving and not ship.faulty and not ship.chartered],
            _job_hours(tables, members, in_combat=False),
        )

    def divided(self, group: Callable[[Placed], str]) -> dict[str, "Roster"]:
        """Its parts by name, which add up to it. Ships, and all that has no group, are the headquarters."""
        parts: dict[str, tuple[str, Roster]] = {}

        def part(name: str) -> Roster:
            name = name or HEADQUARTERS
            if fold(name) not in parts:
                parts[fold(name)] = name, Roster(self.tables, [], [], [], [], [])
            return parts[fold(name)][1]

        for person in self.people:
            part(group(person)).people.append(person)
        for member in self.members:
            part(group(member.person)).members.append(member)
        for work in self.job_hours:
            part(group(work.member.person)).job_hours.append(work)
        for asset in self.assets:
            part(group(asset.machine)).assets.append(asset)
        for ship in self.ships:
            part("").ships.append(ship)
        return dict(parts.values())

    def in_combat(self) -> "Roster":
        return replace(self, job_hours=_job_hours(self.tables, self.members, in_combat=True))

    @property
    def headcount(self) -> int:
        return sum(person.count for person in self.people)

    @property
    def units(self) -> int:
        return sum(asset.machine.count for asset in self.assets)

    @property
    def payroll(self) -> Exact:
        """Biweekly, like the other costs."""
        return sum(member.cost for member in self.members)

    @property
    def maintenance(self) -> Exact:
        return total(asset.biweekly for asset in self.assets) + sum(ship.upkeep for ship in self.ships)

    @property
    def combat_salaries(self) -> Exact:
        fighting = (member for member in self.members if is_combat(self.tables, member.job.duty))
        return sum(member.pay.amount * member.person.count for member in fighting)

    @property
    def support_salaries(self) -> Exact:
        """Of technical staff and medics, with any second job of theirs, and of others who double as such."""
        return sum(
            member.cost if member.job.duty in _SUPPORTED else member.second_pay.amount * member.person.count
            for member in self.members
            if any(job.duty in _SUPPORTED for job in member.jobs)
        )

    @property
    def hours_needed(self) -> Exact:
        return total(asset.hours for asset in self.assets)

    @property
    def hours_supplied(self) -> Exact:
        return sum(work.hours for work in self.job_hours)

    @property
    def hours_usable(self) -> Quote:
        """Mechanics work only on conventional vehicles."""
        vehicles = total(asset.hours for asset in self.assets if asset.arm is Duty.VEHICLE)
        mechanics = sum(work.hours for work in self.job_hours if work.job.duty is Duty.MECHANIC)
        supplied = Quote.of("Technical staff", self.hours_supplied, "Hiring Technicians")
        return supplied.plus("Mechanics with no vehicle to work on", min(vehicles - mechanics, 0), "")

    def serving_as(self, *duties: Duty, astech: bool = False) -> int:
        """How many do one of these jobs, on double duty too."""
        return sum(
            member.person.count
            for member in self.members
            if any(job.duty in duties and (job.quality == ASTECH) == astech for job in member.jobs)
        )

    def quality(self, *arms: Duty) -> Quality | None:
        average = self.average(*arms)
        return average.value if average else None

    def average(self, *arms: Duty) -> Answer[Quality] | None:
        """The average of the warriors in these arms, or in all."""
        warriors: Counter[Quality] = Counter()
        for member in self.members:
            if member.job.duty in arms if arms else is_combat(self.tables, member.job.duty):
                warriors[Quality(member.job.quality)] += member.person.count
        return rating.average_of(warriors) if warriors else None

    def machines(self, *arms: Duty) -> int:
        return sum(asset.machine.count for asset in self.assets if asset.arm in arms)

    @property
    def platoons(self) -> int:
        return sum(asset.machine.count for asset in self.assets if asset.kind in PLATOONS)

    @property
    def sub_units(self) -> int:
        return self.lances + self.platoons

    @cached_property
    def lances(self) -> int:
        """Those that are named, and as many as the other machines of each arm would fill."""
        rows: Counter[tuple[str, ...]] = Counter()
        for asset in self.assets:
            if asset.arm in ARMS and asset.kind not in PLATOONS:
                machine = asset.machine
                place = (machine.battalion, machine.company, machine.lance) if machine.lance else (asset.arm,)
                rows[tuple(map(fold, place))] += machine.count
        size = self.tables.staff.machines_per_lance
        return sum(up(Fraction(count, size)) if len(place) == 1 else 1 for place, count in rows.items())


def _asset(inputs: Inputs, tables: Tables, machine: Machine) -> Asset:
    if machine.faulty or machine.unit_type is None:
        return Asset(machine)
    if not machine.tech and _classified(machine)[0] in (Classification.OMNIMECH, Classification.OMNIFIGHTER):
        inputs.remark(machine, "An Omni is never Level 1, as a blank counts. Choose its Technology.", "tech")
    biweekly = hours = None
    with inputs.checking(machine):
        biweekly = maintenance_of(tables, machine)
    with inputs.checking(machine):
        hours = hours_of(tables, machine)
    return Asset(machine, _classified(machine)[0], biweekly, hours)


def _classified(machine: Machine) -> tuple[Classification, int]:
    """Its row of the Maintenance Table, and how many times that row counts."""
    if machine.unit_type is None:
        raise RuleError("Its type is unknown. Choose a name from the Units sheet, or a Type.", "unit_type")
    kind = machine.unit_type.omni() if machine.omni else machine.unit_type
    return kind, machine.count * (machine.troops or 1 if kind is Classification.SUIT else 1)


def maintenance_of(tables: Tables, machine: Machine) -> Quote:
    kind, number = _classified(machine)
    return upkeep.maintenance(tables, kind, Period.BIWEEKLY).times(f"x{number}", number, "")


def hours_of(tables: Tables, machine: Machine) -> Quote:
    kind, number = _classified(machine)
    return upkeep.support_hours(tables, kind, machine.tons, machine.armor).times(f"x{number}", number, "")


def _job_hours(tables: Tables, members: list[Member], in_combat: bool) -> list[JobHours]:
    """Astechs assist technicians before mechanics, and full-time staff before those on double duty."""
    jobs = [(member, job) for member in members for job in member.jobs if job.duty in TECHNICAL]
    jobs.sort(key=lambda held: (held[1] is not held[0].job, held[1].duty is Duty.MECHANIC))
    astechs = sum(member.person.count for member, job in jobs if job.quality == ASTECH)
    places = astechs * tables.staff.technicians_per_astech
    job_hours = []
    for member, job in jobs:
        count, doubling = member.person.count, in_combat and job is not member.job
        assisted = count if job.quality == ASTECH else min(count, places)
        places -= 0 if job.quality == ASTECH else assisted
        helped, alone = (
            staff.technician_hours(tables, job.quality, each, doubling) for each in (False, True)
        )
        job_hours.append(JobHours(member, job, helped.amount * assisted + alone.amount * (count - assisted)))
    return job_hours
