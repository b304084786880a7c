"""What a mercenary commander types about the command as it stands when the Log begins."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated

from pydantic import PlainValidator

from owxl.core import exact
from owxl.core.names import Name, fold
from owxl.core.values import (
    Amount,
    Count,
    Flag,
    Money,
    OneOf,
    Quantity,
    Size,
    Skill,
    Text,
    Whole,
    between,
    named,
    text,
)
from owxl.records.columns import DECIMAL, MONEY, PERCENT, WHOLE, Column
from owxl.records.imported_files import ImportedFiles
from owxl.records.layout import FormSheet, Table
from owxl.records.order import RowOrder
from owxl.records.rows import Record
from owxl.records.shares import TypedShare
from owxl.systems.mercenaries.rules.names import NONE, Quality
from owxl.systems.mercenaries.rules.outfit import Lower, Tech, Years
from owxl.systems.mercenaries.rules.payroll import AntiMech, Expertise, Position
from owxl.systems.mercenaries.rules.transport import DropShip
from owxl.systems.mercenaries.rules.upkeep import Classification
from owxl.systems.mercenaries.rules.workshop import RepairWeek, WeeksMissed

NOTHING = "none"  # Typed for 0 where a blank means something else.


class MainBody(Name):
    MECH = "'Mech"
    AEROSPACE = "Aerospace"
    VEHICLE = "Vehicle"
    INFANTRY = "Infantry"


class Status(Name):
    ACTIVE = "Active"
    WOUNDED = "Wounded"
    MISSING = "Missing"
    CAPTURED = "Captured"
    DEAD = "Dead"
    DEPARTED = "Departed"

    @classmethod
    def aliases(cls) -> Mapping[str, "Status"]:
        return {
            "Injured": cls.WOUNDED,
            "MIA": cls.MISSING,
            "POW": cls.CAPTURED,
            **dict.fromkeys(("KIA", "Killed", "Deceased"), cls.DEAD),
            **dict.fromkeys(("Retired", "Left", "Resigned", "Dismissed", "Deserted"), cls.DEPARTED),
        }


class Condition(Name):
    ACTIVE = "Active"
    DAMAGED = "Damaged"
    STORED = "Stored"
    LAID_UP = "Stored, damaged"
    DESTROYED = "Destroyed"
    ABANDONED = "Abandoned"
    SOLD = "Sold"

    @classmethod
    def aliases(cls) -> Mapping[str, "Condition"]:
        return {"Mothballed": cls.STORED, **dict.fromkeys(("Wreck", "Salvage", "Salvaged"), cls.DESTROYED)}


IN_SERVICE = (Condition.ACTIVE, Condition.DAMAGED, None)


class Vessel(Name):
    DROPSHIP = "DropShip"
    JUMPSHIP = "JumpShip"
    WARSHIP = "WarShip"


class Tenure(Name):
    OWNED = "Owned"
    AUXILIARY = "Auxiliary"
    CHARTERED = "Chartered"


class Outcome(Name):
    SUCCESS = "Success"
    PARTIAL = "Partial success"
    FAILURE = "Failure"
    BREACH = "Breach"
    GARRISON = "Uneventful garrison"
    IDLE = "Idle"
    OTHER = "Other"


def _or_nothing(value: object) -> exact.Exact:
    return 0 if fold(text(value)) == NOTHING else exact.amount(value)


AmountOrNothing = Annotated[exact.Exact, PlainValidator(_or_nothing)]
Battalion = Annotated[Text, Column("Battalion", width=13), "Blank if it belongs to none"]
Company = Annotated[Text, Column("Company", width=16), "Blank for the headquarters"]
Lance = Annotated[Text, Column("Lance", width=14, aliases=("Platoon",)), "Its lance or platoon"]
HowMany = Annotated[
    Size,
    between(1, 100_000),
    Column("Count", WHOLE, 7, ("Number", "Quantity", "Qty")),
    "For several alike. Blank means 1",
]

Price = Annotated[Money, "Its list price, for repairs and sales"]


class Held(Record):
    """People, machines or a ship. The Log's events make changed copies of it."""

    label: str = ""  # What the Log calls it, which nothing else is called.


class Hardware(Held):
    cover: Fraction = NONE  # The share of mending its damage that an employer owes.


class Identity(Record):
    name: Annotated[Text, Column("Command name", required=True), "As it should print on the forms"] = ""
    commander: Annotated[Text, Column("Commanding officer"), "Rank and name"] = ""
    base: Annotated[Text, Column("Home base"), "For the SF 3068"] = ""
    founded: Annotated[Text, Column("Founded"), "The year, for the SF 3068"] = ""
    insignia: Annotated[Text, Column("Insignia and colors"), "For the SF 3068"] = ""
    story: Annotated[Text, Column("Brief history"), "A few sentences for the SF 3068"] = ""
    influence: Annotated[Whole, Column("Commander's Influence", WHOLE), "Each point is 3 rating points"] = 0
    skills: Annotated[
        Count,
        Column("Leadership + Tactics + Strategy", WHOLE),
        "Under MechWarrior II only: these skill levels replace Influence",
    ] = 0
    main_body: Annotated[
        MainBody | None, named(MainBody), Column("Main body"), "Blank means 'Mechs, or else the largest arm"
    ] = None
    war_chest: Annotated[
        AmountOrNothing | None,
        Column("Founding war chest", MONEY),
        'Blank takes the formula below. For 0, type "none"',
    ] = None
    years: Annotated[Years, Column("Years of mission experience", WHOLE), "Before play began"] = 0
    connected: Annotated[Flag, Column("Title or Well-Connected"), "Yes if the commander has either"] = False
    clantech: Annotated[
        TypedShare,
        Column("Rating given to Clantech", PERCENT),
        "Of the starting technology rating, such as 20%",
    ] = NONE
    lower: Annotated[Lower, Column("Take the lower rating")] = False
    by_company: Annotated[
        Flag,
        Column("SF 3068 for each company"),
        "Blank gives one for each battalion, and each company in none",
    ] = False
    imported_files: ImportedFiles = ""


class Person(Held):
    name: Annotated[Text, Column("Name", width=26, aliases=("Pilot",)), "A person's, or a group's"] = ""
    rank: Annotated[Text, Column("Rank", width=12), "The first with a rank in a sub-unit commands it"] = ""
    position: Annotated[Position, Column("Position", width=18, aliases=("Role", "Job"), required=True)] = ""
    quality: Annotated[
        Expertise,
        Column("Quality", width=10, aliases=("Quality rating", "Experience")),
        "Blank takes it from Piloting and Gunnery. An astech needs none",
    ] = ""
    count: HowMany = 1
    battalion: Battalion = ""
    company: Company = ""
    lance: Lance = ""
    piloting: Annotated[Skill, Column("Piloting", WHOLE, 9), "The book lists Piloting first"] = 0
    gunnery: Annotated[Skill, Column("Gunnery", WHOLE, 9)] = 0
    anti_mech: Annotated[AntiMech, Column("Anti-'Mech", width=11, aliases=("Anti-'Mech training",))] = False
    second_job: Annotated[
        Position,
        Column("Second job", width=14, aliases=("Double duty",)),
        "On double duty, for half its salary",
    ] = ""
    second_quality: Annotated[Expertise, Column("Second quality", width=10), "Blank means Green"] = ""
    status: Annotated[
        Status | None,
        named(Status),
        Column("Status", width=10),
        "When the Log begins. Only the active and the wounded are paid and counted",
    ] = None

    @property
    def title(self) -> str:
        return f"{self.rank} {self.name}".strip()

    @property
    def serving(self) -> bool:
        return self.status in (None, Status.ACTIVE, Status.WOUNDED)


class Machine(Hardware):
    name: Annotated[
        Text,
        Column("Unit", width=28, aliases=("Name", "Model")),
        "A name from the Units sheet fills its figures",
    ] = ""
    unit_type: Annotated[
        Classification | None,
        named(Classification),
        Column("Type", width=18, aliases=("Unit type",), required=True, catalog=("name", "Type")),
    ] = None
    tons: Annotated[
        Quantity,
        Column("Tons", DECIMAL, 7, ("Tonnage",), catalog=("name", "Tons")),
        "For motorized infantry, its vehicle's. Other infantry need none",
    ] = NONE
    omni: Annotated[Flag, Column("Omni", width=7, catalog=("name", "Omni")), "An Omni costs more to keep"] = (
        False
    )
    troops: Annotated[
        Count,
        Column("Suits", WHOLE, 7, ("Troops",), catalog=("name", "Troops")),
        "Battle armor: the suits in the squad, or blank for 1. A platoon: its troopers, or blank for 28",
    ] = 0
    armor: Annotated[Count, Column("Armor", WHOLE, 7), "For battle armor: one suit's armor value"] = 0
    tech: Annotated[
        Tech | None,
        named(Tech),
        Column("Technology", width=11, catalog=("name", "Tech")),
        "Blank means Level 1. Mixed counts as Level 2",
    ] = None
    price: Annotated[
        Price, Column("Price", MONEY, 12, ("Cost", "List price"), catalog=("name", "Cost"), since=2)
    ] = 0
    count: HowMany = 1
    battalion: Battalion = ""
    company: Company = ""
    lance: Lance = ""
    pilot: Annotated[Text, Column("Crew", width=22, aliases=("Pilot",)), "For the SF 3068"] = ""
    weeks_missed: Annotated[WeeksMissed, Column("Weeks missed", WHOLE, 8)] = 0
    repair_week: Annotated[RepairWeek, Column("Repair week", WHOLE, 8)] = 0
    status: Annotated[
        Condition | None,
        named(Condition),
        Column("Status", width=10),
        "When the Log begins. Only the active and the damaged are kept up and rated. A wreck is Destroyed",
    ] = None
    note: Annotated[Text, Column("Note", width=20)] = ""
    first_label: str = ""  # If a refit has changed it.

    @property
    def serving(self) -> bool:
        return self.status in IN_SERVICE


class Ship(Hardware):
    name: Annotated[Text, Column("Ship", width=20, aliases=("Name",))] = ""
    vessel: Annotated[Vessel | None, named(Vessel), Column("Type", width=11, required=True)] = None
    dropship: Annotated[DropShip, Column("Class", width=11), "A DropShip's class gives its charter rate"] = ""
    capacity: Annotated[
        Count,
        Column("Capacity", WHOLE),
        "A DropShip: the lances and platoons of yours that it can carry. Other ships: how many DropShips",
    ] = 0
    tenure: Annotated[
        Tenure | None,
        named(Tenure),
        Column("Held as", width=11),
        "Blank means Owned. Chartered is for the first contract. A JumpShip is hired by itself if needed",
    ] = None
    stays: Annotated[Flag, Column("Stays behind", width=9), "Yes if it sits out the first contract"] = False
    rate: Annotated[Money, Column("Charter rate", MONEY, 10), "For one jump, in place of the book's"] = 0
    upkeep: Annotated[
        Money,
        Column("Biweekly upkeep", MONEY, 9),
        "Our copy of the rules has none for ships; type any you use",
    ] = 0
    price: Annotated[Price, Column("Price", MONEY, 12, ("Cost", "List price"), since=2)] = 0
    status: Annotated[
        Condition | None,
        named(Condition),
        Column("Status", width=10, since=2),
        "When the Log begins. A stored or destroyed ship is not kept up or rated, and makes no jump",
    ] = None
    count: int = 1
    paid: bool = False  # Its passage on the contract under way has been paid for.

    @property
    def serving(self) -> bool:
        return self.status in IN_SERVICE

    @property
    def chartered(self) -> bool:
        return self.tenure is Tenure.CHARTERED


class Engagement(Record):
    year: Annotated[Text, Column("When", width=10, aliases=("Year",)), "Such as 3057"] = ""
    name: Annotated[Text, Column("Contract", width=28), "The missions of one contract share its name"] = ""
    employer: Annotated[Text, OneOf("mercenaries.employers"), Column("Employer", width=24)] = ""
    mission: Annotated[Text, OneOf("mercenaries.missions"), Column("Mission", width=18)] = ""
    months: Annotated[
        Count, Column("Months", WHOLE), "Three years of uneventful garrison are one success"
    ] = 0
    outcome: Annotated[
        Outcome | None,
        named(Outcome),
        Column("Outcome", width=20, required=True),
        "Idle is time without a contract. Other is money in or out, such as a purchase",
    ] = None
    profit: Annotated[
        Amount, Column("Profit", MONEY, 13), "What it added to the war chest; a loss is negative"
    ] = 0
    row_order: RowOrder = 0


class Week(Record):
    in_combat: Annotated[
        Flag, Column("In a combat theater"), "Warriors on double duty then give half their man-hours"
    ] = False
    week: Annotated[
        Count, Column("Staff working week", WHOLE), "Blank means 40. Up to 60, or 80 in combat"
    ] = 0
    repairs: Annotated[Quantity, Column("Man-hours of repairs", DECIMAL), "Repairs and extensive checks"] = (
        NONE
    )
    freelancers: Annotated[Count, Column("Freelance technicians", WHOLE), "How many you hire this week"] = 0
    quality: Annotated[
        Quality | None, named(Quality), Column("Freelancers' quality"), "Regular, Veteran or Elite"
    ] = None
    freelance_week: Annotated[Count, Column("Freelancers' working week", WHOLE), "Blank means 40"] = 0


COMMAND = FormSheet(
    "Command",
    "Who you are. Then fill in People and Equipment, and go on in the Log.",
    Identity,
    figures=("outfit",),
)
PEOPLE = Table(
    "People",
    "Who serves when the Log begins: a person, or a group with its Count. Log all later changes.",
    Person,
    rows=100,
    results="founding.people",
)
EQUIPMENT = Table(
    "Equipment",
    "Each machine, battle armor squad and platoon when the Log begins. Log all later changes.",
    Machine,
    rows=60,
    results="founding.equipment",
)
SHIPS = Table(
    "Ships",
    "Your ships when the Log begins. Log all later charters, purchases and losses.",
    Ship,
    rows=15,
    results="founding.ships",
)
WORKSHOP = FormSheet(
    "Workshop", "Plan one week's work. It changes no other sheet.", Week, figures=("workshop",)
)
HISTORY = Table(
    "History",
    "Only missions from before the Log begins. They count in your combat record and your war chest.",
    Engagement,
    rows=25,
    results="history",
)
