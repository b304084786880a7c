"""What a commander reads."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

from owxl.core.exact import Exact
from owxl.core.quote import Quote
from owxl.core.units import UnitType
from owxl.records.columns import DECIMAL, MONEY, WHOLE, Column
from owxl.records.layout import Each, Report
from owxl.systems.outworlds.rules.bays import BayType
from owxl.systems.outworlds.workbook.inputs import Setup
from owxl.systems.outworlds.workbook.names import Action, CostGroup, Format


@dataclass(frozen=True)
class RosterLine:
    row: int
    adjusted_bv: Annotated[Exact | None, Column("Adjusted BV", WHOLE, 9)]
    name: Annotated[str, Column("Name in the Log", width=30)]


@dataclass(frozen=True)
class LogLine:
    row: int
    action: Action
    subject: str
    heading: CostGroup
    amount: Annotated[Exact, Column("Amount", MONEY, 10)]
    balance: Annotated[Exact, Column("Balance", MONEY, 11)]
    working: Annotated[str, Column("Working", width=38)]
    quote: Quote


@dataclass(frozen=True)
class Wreck:
    designation: str
    row: int  # In the Log.
    kept: bool


@dataclass(frozen=True)
class Game:
    row: int
    number: Annotated[int, Column("Number", WHOLE, 7)]
    game: str
    date: date | None
    opponent: str
    limit: int
    format: Format  # BV or PV.
    players: int
    primary: Exact
    objective_pay: Exact  # As received, without base pay or High Risk.
    destroyed: list[str]  # Designations of the force's own units.
    wrecks: list[Wreck]
    pay: Annotated[Exact, Column("Pay", MONEY, 11)]
    fame: Annotated[Exact, Column("Fame", DECIMAL, 6)]
    working: Annotated[str, Column("Working", width=31)]
    at_event: bool = False  # Played before the force joined the league.


@dataclass(frozen=True)
class ScenarioAccount:
    """A scenario and all that follows it until the next. Spending is negative."""

    name: str
    number: Annotated[int, Column("Scenario", WHOLE)]
    opponent: Annotated[str, Column("Opponent", width=24)]
    opening: Annotated[Exact, Column("Starting balance", MONEY, 12)]
    objectives: Annotated[Exact, Column("Objectives", MONEY, 12)]
    training: Annotated[Exact, Column("Training", MONEY, 11)]
    maintenance: Annotated[Exact, Column("Maintenance", MONEY, 13)]
    refits: Annotated[Exact, Column("Refits", MONEY, 11)]
    purchases: Annotated[Exact, Column("Purchases", MONEY, 12)]
    salvage: Annotated[Exact, Column("Salvage and sales", MONEY, 12)]
    other: Annotated[Exact, Column("Other", MONEY, 11)]
    closing: Annotated[Exact, Column("Closing balance", MONEY, 12)]
    game: Game
    mission: str
    edition: str
    entries: list[LogLine]
    spent: Exact  # The sum of the entries.


@dataclass(frozen=True)
class UnitLine:
    name: Annotated[str, Column("Unit", width=32)]  # As the Log names it.
    unit_type: Annotated[UnitType | None, Column("Type", width=14)]
    pilot: Annotated[str, Column("Pilot", width=18)]
    gunnery: Annotated[int, Column("Gunnery", WHOLE)]
    piloting: Annotated[int, Column("Piloting", WHOLE)]
    skill: Annotated[Exact, Column("AS skill", WHOLE, 6)]
    status: Annotated[str, Column("Status", width=24)]
    adjusted_bv: Annotated[Exact | None, Column("Adjusted BV", WHOLE, 9)]
    pv: Annotated[int | None, Column("PV", WHOLE, 5), "As typed: not adjusted for skill"]
    bay: BayType | None
    space: Annotated[Exact | None, Column("Bay space", "0.0#", 6)]
    cost: Annotated[Exact | None, Column("Price", MONEY, 11)]
    repair: Annotated[
        Exact | None, Column("To repair", MONEY, 11), "Or to recruit the troops that it has lost"
    ]
    replace: Annotated[Exact | None, Column("To replace", MONEY, 11)]
    sell: Annotated[Exact | None, Column("If sold", MONEY, 11)]
    notes: Annotated[str, Column("Notes", width=37)]
    designation: str
    bv: int | None
    megamek_id: str
    joined_as: str
    ready: bool  # To take the field.
    abilities: str
    damaged: bool
    destroyed: bool
    troops: int
    troops_lost: int
    wounds: int  # That its pilot brings to the next scenario.
    last_wounds: int  # That its pilot had at the end of the last.


@dataclass(frozen=True)
class EventAccount(ScenarioAccount):
    """A scenario at an event, with the force before and after it."""

    before: list[UnitLine]
    after: list[UnitLine]
    bv_before: int
    bv_after: int
    most_bv: int


@dataclass(frozen=True)
class BayLine:
    name: str
    units: int
    used: int
    limit: int | None  # An event has none.
    shifted: int
    tons: Exact | None  # Under Full DropShip Customization.
    adjusted_bv: Exact
    cost: Exact


@dataclass(frozen=True)
class CategoryLine:
    name: Annotated[str, Column("Category", width=26)]
    level: Annotated[int | None, Column("Level", "0"), "With any support bay"]
    points: Annotated[Exact | None, Column("Points spent", "0")]
    next_level: Annotated[Exact | None, Column("Points to raise", "0")]
    tons: Annotated[Exact | None, Column("Tons", DECIMAL, 6), "Under Full DropShip Customization"]
    benefit: Annotated[str, Column("Effect", width=70)]


@dataclass(frozen=True)
class Cargo:
    """The hull's tons, under Full DropShip Customization."""

    tons: Exact
    in_bays: Exact
    used: Exact
    free: Exact


@dataclass(frozen=True)
class RulesInForce:
    edition: Annotated[str, Column("Edition"), "Set outworlds.edition on the Rules sheet"]
    optional: Annotated[
        str, Column("Optional rules", width=320), "Set outworlds.optional… on the Rules sheet"
    ]


@dataclass(frozen=True)
class Totals:
    balance: Annotated[Exact, Column("Balance", MONEY), "C-bills in hand"]
    adjusted_bv: Annotated[Exact, Column("Adjusted BV", WHOLE), "Every unit, wrecks too"]
    ready_bv: Annotated[Exact, Column("Ready BV", WHOLE), "Units that can take the field next"]
    undamaged_bv: Annotated[Exact, Column("Undamaged BV", WHOLE), "Those with no damage and all their troops"]
    units: Annotated[int, Column("Units", WHOLE)]
    bays: Annotated[int, Column("Bays used", WHOLE)]
    open_damage: Annotated[
        Exact, Column("Open damage", MONEY), "To repair, replace and recruit all that needs it"
    ]
    scenarios: Annotated[int, Column("Scenarios played", WHOLE)]
    fame: Annotated[Exact, Column("Fame", DECIMAL), "From objective pay"]
    repair_and_replace: Annotated[
        Exact, Column("Repairs and replacements", MONEY), "Paid so far: the lower breaks a tie"
    ]
    dropship_points: Annotated[Exact, Column("DropShip points", WHOLE), "Not yet spent"]
    edition: Annotated[str, Column("Edition"), "Of the Outworlds Wastes rules"]


@dataclass(frozen=True, kw_only=True)
class ForceReport(Report):
    setup: Setup  # With today's era and faction.
    totals: Annotated[Totals, "The force today"]
    rules: Annotated[RulesInForce, "Rules in force"]
    employer: str
    value: Exact  # The list price of all its units.
    roster: list[RosterLine]
    games: list[Game]
    entries: list[LogLine]
    units: list[UnitLine]
    bays: list[BayLine]
    categories: list[CategoryLine]
    refittings: list[LogLine]  # The entries that changed the DropShip.
    scenario: Annotated[list[ScenarioAccount], Each]
    keeps_wounds: bool  # From one scenario to the next.
    customizes_dropship: bool  # With points.
    cargo: Cargo | None
    event: Annotated[list[EventAccount], Each]  # Its scenarios, until it joins a league.

    def omits(self, form: str) -> bool:
        used = {
            "dropship-sheet": self.customizes_dropship,
            "full-dropship-sheet": self.cargo,
            "logistics-sheet": not self.event,
        }
        return not used.get(form, True)
