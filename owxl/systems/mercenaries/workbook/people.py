"""What each row of people is paid. The People sheet and MERC_PAYROLL share this."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from owxl.core.exact import Exact
from owxl.core.quote import Quote
from owxl.records.layout import Inputs
from owxl.systems.mercenaries.rules import payroll
from owxl.systems.mercenaries.rules.payroll import Job
from owxl.systems.mercenaries.rules.rating import quality_of
from owxl.systems.mercenaries.rules.tables import Tables
from owxl.systems.mercenaries.workbook.inputs import Person


@dataclass(frozen=True, slots=True)
class Member:
    """A serving row of people, with the biweekly pay of one of them."""

    person: Person
    job: Job
    pay: Quote
    second_job: Job | None
    second_pay: Quote

    @property
    def jobs(self) -> tuple[Job, ...]:
        return (self.job, self.second_job) if self.second_job else (self.job,)

    @property
    def cost(self) -> Exact:
        """The whole row's pay."""
        return (self.pay.amount + self.second_pay.amount) * self.person.count

    @property
    def biweekly(self) -> Quote:
        """The cost, with its working."""
        return (self.pay + self.second_pay).times(f"{self.person.count:,} people", self.person.count, "")


def paid_members(inputs: Inputs, tables: Tables, people: Iterable[Person]) -> Iterator[Member]:
    pay = cache(partial(_jobs_and_pay, tables))  # A regiment has hundreds of people on a dozen pay scales.
    for person in people:
        if person.serving and not person.faulty:
            with inputs.checking(person):
                first_job = _first_job(tables, person)
                member = Member(person, *pay(*first_job, "", ""))
                if person.second_job:
                    with inputs.checking(person):  # If it is refused, the first job is still paid.
                        member = Member(person, *pay(*first_job, person.second_job, person.second_quality))
                yield member


def paid_member(tables: Tables, person: Person) -> Member:
    first_job = _first_job(tables, person)
    return Member(person, *_jobs_and_pay(tables, *first_job, person.second_job, person.second_quality))


def _first_job(tables: Tables, person: Person) -> tuple[str, str, bool]:
    quality = person.quality
    if not quality and person.gunnery and person.piloting:
        quality = quality_of(tables, person.gunnery, person.piloting).value
    return person.position, quality, person.anti_mech


def _jobs_and_pay(
    tables: Tables, position: str, quality: str, anti_mech: bool, second_job: str, second_quality: str
) -> tuple[Job, Quote, Job | None, Quote]:
    job = payroll.job(tables, position, quality)
    second = payroll.double_duty(tables, job, second_job, second_quality) if second_job else None
    second_pay = payroll.double_duty_pay(tables, second) if second else Quote()
    return job, payroll.biweekly_pay(tables, job, anti_mech), second, second_pay


def payroll_of(members: Iterable[Member]) -> Quote:
    """The biweekly payroll, with a line for each position."""
    heads, pay = Counter[str](), dict[str, Exact]()
    for member in members:
        position = member.job.position
        heads[position] += member.person.count
        pay[position] = pay.get(position, 0) + member.cost
    return Quote.total(
        Quote.of(f"{count:,} {position}", pay[position], "") for position, count in heads.items()
    )
