"""The qualities, ratings, pay periods and duties that all of Field Manual: Mercenaries uses."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated

from owxl.core.exact import Exact, counted, figure
from owxl.core.names import Name
from owxl.core.values import NOT_NEGATIVE, Number, named


class Quality(Name):
    GREEN = "Green"
    REGULAR = "Regular"
    VETERAN = "Veteran"
    ELITE = "Elite"


class Rating(Name):
    """A Dragoons Rating, best first."""

    A = "A"
    B = "B"
    C = "C"
    D = "D"
    F = "F"


class Period(Name):
    BIWEEKLY = "biweekly"
    MONTHLY = "monthly"
    YEARLY = "yearly"

    @classmethod
    def aliases(cls) -> Mapping[str, "Period"]:
        return {"fortnightly": cls.BIWEEKLY, "month": cls.MONTHLY, "year": cls.YEARLY, "annual": cls.YEARLY}


class Duty(Name):
    """What a position does, which decides where its salary and its hours count."""

    MECH = "'Mech"
    AEROSPACE = "Aerospace"
    VEHICLE = "Vehicle"
    INFANTRY = "Infantry"
    VESSEL = "Vessel"
    TECHNICIAN = "Technician"
    MECHANIC = "Mechanic"
    MEDIC = "Medic"
    ADMINISTRATOR = "Administrator"
    SPECIALIST = "Specialist"
    NEGOTIATOR = "Negotiator"


Hours = Annotated[Number, NOT_NEGATIVE]  # Of a whole command, so they have no upper limit.
NONE = Fraction(0)  # What a blank share or multiplier stands for.
ARMS = (Duty.MECH, Duty.AEROSPACE, Duty.VEHICLE, Duty.INFANTRY)
TECHNICAL = (Duty.TECHNICIAN, Duty.MECHANIC)

AverageQuality = Annotated[Quality, named(Quality), "The average quality: Green, Regular, Veteran or Elite"]
PayPeriod = Annotated[Period, named(Period), "biweekly, monthly or yearly"]


def in_thirds(number: Exact) -> str:
    """Companies come in thirds, which a decimal would show as 0.333."""
    whole, thirds = divmod(3 * number, 3)
    if thirds not in (1, 2):
        return figure(number)
    return f"{whole:,} {thirds}/3".removeprefix("0 ")


def in_months(number: Exact) -> str:
    return counted(number, "month")
