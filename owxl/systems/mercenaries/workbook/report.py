"""What a mercenary commander reads about the command."""

from dataclasses import dataclass
from typing import Annotated

from owxl.core.exact import Exact
from owxl.core.quote import Answer, Quote
from owxl.records.columns import CENTS, MONEY, PERCENT, WHOLE, Column
from owxl.records.layout import Each, Report
from owxl.systems.mercenaries.rules.upkeep import Classification
from owxl.systems.mercenaries.workbook.contract_report import (
    Basis,
    Contract,
    EventLine,
    Gain,
    Month,
    MoveLine,
    OfferLine,
    Payment,
    Prospects,
    Rights,
    SalvageAccount,
)
from owxl.systems.mercenaries.workbook.inputs import Condition, Identity

HOURS = "#,##0.0"


@dataclass(frozen=True)
class PersonLine:
    row: int
    name: str
    title: str  # Rank and name.
    position: str
    count: int
    assignment: str
    piloting: int | None
    gunnery: int | None
    remarks: str
    quality: Annotated[str, Column("Paid as", width=10)]
    biweekly: Annotated[Exact | None, Column("Biweekly", CENTS, 11)]
    monthly: Annotated[Exact | None, Column("Monthly", CENTS, 11)]
    hours: Annotated[Exact | None, Column("Man-hours", HOURS, 8)]
    working: Annotated[str, Column("Working", width=56)]


@dataclass(frozen=True)
class AssetLine:
    row: int
    name: str
    kind: str
    count: int
    tons: Exact | None
    tech: str
    assignment: str
    pilot: str
    remarks: str
    monthly: Exact | None
    biweekly: Annotated[Exact | None, Column("Biweekly cost", MONEY, 10)]
    hours: Annotated[Exact | None, Column("Man-hours", HOURS, 8)]
    crew: Annotated[Exact | None, Column("Crew needed", WHOLE, 8)]
    risk: Annotated[Answer | None, Column("Breakdown risk", PERCENT, 11)]
    working: Annotated[str, Column("Working", width=56)]


@dataclass(frozen=True)
class ShipLine:
    row: int
    name: str
    vessel: str
    dropship: str
    tenure: str
    capacity: int
    upkeep: Exact | None
    monthly: Exact | None
    remarks: str
    price: Annotated[Exact | None, Column("Rate for the contract", MONEY, 14)]
    working: Annotated[str, Column("Working", width=56)]


@dataclass(frozen=True)
class Founding:
    """The command as the Log begins."""

    people: list[PersonLine]
    equipment: list[AssetLine]
    ships: list[ShipLine]


@dataclass(frozen=True)
class RosterLine:
    name: Annotated[str, Column("Name", width=28)]
    kind: Annotated[str, Column("What", width=26)]
    count: Annotated[int, Column("Count", WHOLE, 6)]
    status: Annotated[str, Column("Status", width=12)]
    assignment: Annotated[str, Column("Assignment", width=22)]
    pilot: Annotated[str, Column("Crew", width=18)]
    monthly: Annotated[Exact | None, Column("Cost a month", CENTS, 11)]
    mending: Annotated[Exact | None, Column("To repair or replace", MONEY, 11)]


@dataclass(frozen=True)
class MachineLine:
    """Machines as a battle meets them."""

    name: str
    first_name: str  # If a refit has changed it.
    design: str
    kind: Classification | None
    count: int
    status: Condition
    troops: int | None
    pilot: str
    crew_size: int  # Of those who serve under that name.
    crew_needed: int  # For one machine.
    piloting: int | None
    gunnery: int | None


@dataclass(frozen=True)
class HistoryLine:
    row: int  # On History. A contract of the Log's has 0.
    year: str
    name: str
    employer: str
    mission: str
    outcome: str
    profit: Exact
    record: Annotated[Exact, Column("Combat record", MONEY, 10)]
    balance: Annotated[Exact, Column("War chest", MONEY, 13)]


@dataclass(frozen=True)
class Strength:
    name: Annotated[str, Column("Sub-unit", width=36)]
    quality: Annotated[str, Column("Quality", width=10)]
    people: Annotated[int, Column("People", WHOLE)]
    units: Annotated[int, Column("Units", WHOLE)]
    tons: Annotated[Exact, Column("Tons", WHOLE)]
    payroll_monthly: Annotated[Exact, Column("Payroll a month", CENTS, 17)]
    maintenance_monthly: Annotated[Exact, Column("Maintenance a month", MONEY, 22)]
    hours_needed: Annotated[Exact, Column("Man-hours needed", HOURS, 19)]
    hours_supplied: Annotated[Exact, Column("Man-hours supplied", HOURS, 20)]


@dataclass(frozen=True)
class PersonList:
    """One list of people on a form."""

    lines: list[PersonLine]
    count: int
    biweekly: Exact
    monthly: Exact
    hours: Exact


@dataclass(frozen=True)
class Formation:
    """What one SF 3068 covers."""

    name: str
    level: str
    officer: str
    strength: Strength
    warriors: PersonList
    staff: PersonList
    assets: list[AssetLine]
    assets_biweekly: Exact
    assets_monthly: Exact
    idle_month: Exact


@dataclass(frozen=True)
class Post:
    name: Annotated[str, Column("Post", width=30)]
    needed: Annotated[Exact, Column("Needed", WHOLE)]
    serving: Annotated[int, Column("Serving", WHOLE)]
    short: Annotated[Exact | None, Column("Short by", WHOLE)]
    working: Annotated[str, Column("Working", width=70)]


@dataclass(frozen=True)
class Dragoons:
    average: Annotated[Answer | None, Column("Average quality")]
    quality: Annotated[Quote, Column("Quality", MONEY)]
    command: Annotated[Quote, Column("Command", MONEY)]
    record: Annotated[Quote, Column("Combat record", MONEY)]
    transport: Annotated[Quote, Column("Transportation", MONEY)]
    technology: Annotated[Quote, Column("Technology", MONEY)]
    support: Annotated[Quote, Column("Support", MONEY)]
    points: Annotated[int, Column("Total points", MONEY)]
    letter: Annotated[Answer, Column("Letter")]
    to_next: Annotated[Quote, Column("Points to the next letter", WHOLE)]


@dataclass(frozen=True)
class TechnicalSupport:
    needed: Annotated[Exact, Column("Man-hours needed", HOURS), "In a week"]
    supplied: Annotated[Quote, Column("Man-hours usable", HOURS)]
    share: Annotated[Exact | None, Column("Share covered", PERCENT), "Below 30%, machines break down"]
    shortages: Annotated[str, Column("Posts short"), "The Staffing sheet has each post"]


@dataclass(frozen=True)
class Outfit:
    technology: Annotated[Answer | None, Column("Technology rating", PERCENT)]
    equipment: Annotated[Answer | None, Column("Equipment rating")]
    level_2: Annotated[Answer | None, Column("Level 2 machines", PERCENT)]
    clan: Annotated[Answer | None, Column("Clantech machines", PERCENT)]
    stockpile: Annotated[Quote | None, Column("Stockpile", MONEY)]
    war_chest: Annotated[Quote | None, Column("War chest by the formula", MONEY)]


@dataclass(frozen=True)
class Workweek:
    staff: Annotated[Quote, Column("Staff man-hours", HOURS)]
    freelance: Annotated[Quote, Column("Freelance man-hours", HOURS)]
    spare: Annotated[Quote, Column("Man-hours to spare", "#,##0.0;[Red]-#,##0.0")]
    fees: Annotated[Quote, Column("Freelance fees", MONEY)]
    advice: Annotated[Answer, Column("Risk of breakdowns")]


@dataclass(frozen=True)
class Totals:
    as_of: Annotated[str, Column("As of"), "The Log's last row. A month's upkeep is paid when it ends"]
    situation: Annotated[str, Column("Now")]
    balance: Annotated[Exact, Column("War chest", MONEY), "The cash now. Cash flow has each month"]
    debt: Annotated[Exact, Column("Debt", MONEY), "Loans not yet repaid"]
    trust: Annotated[Exact, Column("In trust", MONEY), "What the Commission still holds for you"]
    damaged: Annotated[Answer, Column("Damaged or wrecked", WHOLE)]
    rating: Annotated[str, Column("Dragoons Rating")]
    rating_points: Annotated[int, Column("Rating points", MONEY)]
    units: Annotated[int, Column("Units", WHOLE), "Machines, squads of battle armor and platoons"]
    people: Annotated[int, Column("People", WHOLE), "Only the active and the wounded count"]
    payroll_monthly: Annotated[Exact, Column("Monthly payroll", CENTS), "Two pay periods"]
    maintenance_monthly: Annotated[Exact, Column("Monthly maintenance", MONEY)]
    idle_month: Annotated[Exact, Column("An idle month", CENTS), "Payroll plus maintenance"]
    contract_profit: Annotated[
        Exact | None, Column("Current contract's profit", MONEY), "See the Payment sheet"
    ]


@dataclass(frozen=True, kw_only=True)
class CommandReport(Report):
    identity: Identity
    totals: Annotated[Totals, "The command today"]
    rating: Annotated[Dragoons, "Dragoons Rating"]
    support: Annotated[TechnicalSupport, "Technical support"]
    outfit: Annotated[Outfit, "What a new command with the founding roster starts with"]
    workshop: Annotated[Workweek | None, "This week"]
    founding: Founding
    people: list[PersonLine]
    equipment: list[AssetLine]
    ships: list[ShipLine]
    roster: list[RosterLine]
    out_of_action: list[RosterLine]
    machines: list[MachineLine]
    log: list[EventLine]
    history: list[HistoryLine]
    posts: list[Post]
    whole: Formation
    sub_unit: Annotated[list[Formation], Each]
    organization: list[Strength]
    contract: Annotated[list[Contract], Each]  # All but those declined.
    offers: list[OfferLine]
    all_moves: list[MoveLine]
    gains: list[Gain]
    cash_flow: list[Month]
    # The rest is of the current contract: the one under way, or else the latest.
    basis: Annotated[Basis | None, "Where you stand"]
    rights: Annotated[Rights | None, "The terms"]
    payment: Annotated[Payment | None, "What the contract pays"]
    prospects: Annotated[Prospects | None, "What is left"]
    salvage: Annotated[SalvageAccount | None, "Salvage"]
    moves: list[MoveLine]
    ledger: list[EventLine]
