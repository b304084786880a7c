"""The support staff that a command needs, and the man-hours that it supplies (Step 6)."""

from fractions import Fraction
from typing import Annotated

from owxl.core.exact import up
from owxl.core.quote import Quote
from owxl.core.values import Count, Flag, Quantity
from owxl.systems.mercenaries.rules.names import in_thirds
from owxl.systems.mercenaries.rules.payroll import ASTECH, Expertise, job
from owxl.systems.mercenaries.rules.tables import Tables

Technicians = Annotated[Count, "Technicians and mechanics, without astechs"]


def _one_for_each(count: int, what: str, each: int, rule: str) -> Quote:
    return Quote.of(f"{count:,} {what} / {each}", Fraction(count, each), rule).rounded(up)


def technician_hours(
    tables: Tables,
    quality: Annotated[Expertise, "Astech, Green, Regular, Veteran or Elite"],
    unassisted: Annotated[Flag, "Yes if no astech assists"] = False,
    warrior_in_combat: Annotated[Flag, "Yes for a warrior on double duty in a combat theater"] = False,
) -> Quote:
    """The man-hours that a technician, mechanic or astech supplies in a standard week
    (Hiring Technicians)."""
    grade = job(tables, "Technician", quality).quality
    hours = Quote.of(grade, tables.technicians[grade].hours, "Technician Table")
    if unassisted and grade != ASTECH:
        hours = hours.plus(
            "No astech", -min(tables.staff.unassisted_loss, hours.amount), "Hiring Technicians"
        )
    share = tables.staff.second_job_hours_in_combat if warrior_in_combat else 1
    return hours.times("In a combat theater", share, "Double Duty")


def astechs(tables: Tables, technicians: Technicians) -> Quote:
    """The astechs needed for every technician and mechanic to work at full effect (Hiring Technicians)."""
    return _one_for_each(
        technicians, "technicians", tables.staff.technicians_per_astech, "Hiring Technicians"
    )


def administrators(
    tables: Tables,
    companies: Annotated[Quantity, "Companies of machines, plus infantry platoons"],
    technicians: Technicians,
) -> Quote:
    """The administrative officers that a command should have (Personnel Support)."""
    each = tables.staff.technicians_per_administrator
    needed = Quote.of(f"{in_thirds(companies)} companies and platoons", up(companies), "Personnel Support")
    return needed.plus(f"{technicians:,} technicians / {each}", up(Fraction(technicians, each)), "")


def medics(tables: Tables, members: Annotated[Count, "Everyone in the command"]) -> Quote:
    """The medics that a command should have (Personnel Support)."""
    return _one_for_each(members, "members", tables.staff.members_per_medic, "Personnel Support")
