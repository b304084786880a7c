"""What people are paid (Step 6)."""

from typing import Annotated, NamedTuple

from owxl.core.errors import RuleError
from owxl.core.exact import figure, percent
from owxl.core.names import fold, unknown
from owxl.core.quote import Quote
from owxl.core.values import Flag, OneOf, Text
from owxl.systems.mercenaries.rules.names import ARMS, TECHNICAL, Duty, PayPeriod, Period, Quality
from owxl.systems.mercenaries.rules.tables import Tables, cited

ASTECH = "Astech"  # Both a position and the lowest quality of a technician or mechanic.
_PAID_AS = {"Battle Armor": "Specialist Infantry", "Negotiator": "Specialist"}
_OTHER_NAMES = {
    fold(other): position
    for position, others in {
        "MechWarrior": "MekWarrior, Mech Pilot",
        "Aerospace Pilot": "Fighter Pilot, Aero Pilot",
        "Vehicle Crewman": "Vehicle Crew, Vehicle Crewmen",
        "Regular Infantry": "Infantry",
        "Battle Armor": "Battle Armour, Armored Infantry",
        "Technician": "Tech",
        "Administrative": "Administrator, Admin",
        "Specialist": "High-level Administrator",
        "Medic": "Medical, Doctor",
    }.items()
    for other in others.split(", ")
}

Position = Annotated[Text, OneOf("mercenaries.positions"), "Such as MechWarrior, Technician or Medic"]
Expertise = Annotated[
    Text, OneOf("mercenaries.technicians"), "Green, Regular, Veteran or Elite. An astech needs none"
]
AntiMech = Annotated[Flag, "Yes for infantry with anti-'Mech training"]


class Job(NamedTuple):
    position: str
    duty: Duty
    quality: str

    def __str__(self) -> str:
        return ASTECH if self.position == ASTECH else f"{self.quality} {self.position}"


def job(
    tables: Tables, position: str, quality: str, fields: tuple[str, str] = ("position", "quality")
) -> Job:
    """A position and a quality as the book prints them. `fields` places a refusal of either."""
    if position not in tables.positions:  # A house rule may have taken one of the other names.
        position = _OTHER_NAMES.get(fold(position), position)
    if position not in tables.positions and position in tables.salaries:
        raise RuleError(
            f"{position} has a salary but no duty. On the Rules sheet set {tables.positions.key}.{position} "
            "to a duty such as Infantry.",
            fields[0],
        )
    position, duty = tables.positions.row(position, "position", fields[0])
    if duty in TECHNICAL and fold(quality) == fold(ASTECH):
        return Job(position, duty, ASTECH)
    if not (known := Quality.match(quality)) and (quality or position != ASTECH):
        raise unknown(quality, Quality, "quality", fields[1])
    return Job(position, duty, ASTECH if position == ASTECH else str(known))


def is_combat(tables: Tables, duty: Duty) -> bool:
    return duty in ARMS or (duty is Duty.VESSEL and tables.ship_crews_are_combat_staff)


def biweekly_pay(tables: Tables, held: Job, anti_mech: bool = False) -> Quote:
    if anti_mech and held.duty is not Duty.INFANTRY:
        raise RuleError(f"Anti-'Mech training is for infantry. Clear it for this {held}.", "anti_mech")
    if held.duty in TECHNICAL:
        grade = tables.technicians[held.quality]
        rate = grade.technician if held.duty is Duty.TECHNICIAN else grade.mechanic
        return Quote.of(f"{held}, biweekly", rate, "Technician Table")
    paid_as = (
        held.position if held.position in tables.salaries else _PAID_AS.get(held.position, held.position)
    )
    position, rate = tables.salaries.row(paid_as, "salaried position", "position")
    multiplier = tables.quality_multipliers[held.quality]
    pay = Quote.of(f"{position}, biweekly", rate, cited("Salary Table", position))
    pay = pay.times(f"{held.quality} x{figure(multiplier)}", multiplier, "")
    trained = tables.anti_mech_multiplier if anti_mech else 1
    return pay.times(f"Anti-'Mech x{figure(trained)}", trained, "")


def double_duty(tables: Tables, first: Job, position: str, quality: str) -> Job:
    """A job done on double duty, at Green unless another quality is given."""
    held = job(tables, position, quality or Quality.GREEN, ("second_job", "second_quality"))
    if held.duty in (*ARMS, Duty.VESSEL):
        raise RuleError(
            f"A second job is a support job. Make {held.position} the position instead.",
            "second_job",
        )
    if held.duty is Duty.NEGOTIATOR and {first.quality, held.quality} & {Quality.VETERAN, Quality.ELITE}:
        raise RuleError(
            "Only Green or Regular personnel negotiate on double duty. Clear the second job.", "second_job"
        )
    return held


def double_duty_pay(tables: Tables, held: Job) -> Quote:
    share = tables.second_job_share
    return Quote.of(f"{percent(share)} as {held}", share * biweekly_pay(tables, held).amount, "Double Duty")


def for_period(tables: Tables, biweekly: Quote, period: Period) -> Quote:
    periods = tables.pay_periods[period]
    return biweekly.times(f"{figure(periods)} pay periods", periods, "")


def salary(
    tables: Tables,
    position: Position,
    quality: Expertise,
    period: PayPeriod,
    anti_mech: AntiMech = False,
    *,
    second_job: Annotated[Position, "A second job on double duty, such as Astech or Medic"] = "",
    second_quality: Annotated[Expertise, "Quality in the second job. Blank means Green"] = "",
) -> Quote:
    """One person's salary: warrior, technician, mechanic, astech, administrator, specialist or medic
    (Step 6, Payroll)."""
    first = job(tables, position, quality)
    pay = biweekly_pay(tables, first, anti_mech)
    if second_job:
        pay += double_duty_pay(tables, double_duty(tables, first, second_job, second_quality))
    return for_period(tables, pay, period)
