"""What an MWMEL commander reads."""

from dataclasses import dataclass, field
from datetime import date
from typing import Annotated

from owxl.core.exact import Exact
from owxl.core.quote import Quote
from owxl.records.columns import MONEY, WHOLE, Column
from owxl.records.layout import Each, Report
from owxl.systems.mwmel.workbook.inputs import Contract, UnitDetails

Change = Annotated[Exact, Column("Change", MONEY, 12)]
Balance = Annotated[Exact, Column("Balance", MONEY, 13)]
Working = Annotated[str, Column("Working", width=70)]


@dataclass(frozen=True)
class MatchLine:
    row: int
    number: int
    day: date | None
    opponent: str
    planet: str
    operation: str
    limit: Exact
    result: Annotated[str, Column("Result", width=15)]
    change: Change
    balance: Balance
    working: Working


@dataclass(frozen=True)
class DropLine:
    row: int
    recovered: Annotated[Exact, Column("Tons recovered", WHOLE, 11)]
    working: Annotated[str, Column("Working", width=38)]


@dataclass(frozen=True)
class OrderLine:
    row: int
    change: Change
    balance: Balance
    working: Annotated[str, Column("Working", width=38)]


@dataclass(frozen=True)
class AccountLine:
    item: Annotated[str, Column("Item", width=48)]
    when: Annotated[str, Column("When", width=16)]
    rule: Annotated[str, Column("Rule", width=8)]
    amount: Change
    balance: Balance


@dataclass(frozen=True)
class RegimentLine:
    row: int
    name: str
    mechs: int
    tons: Exact
    losses: Annotated[Exact, Column("Tons to replace", WHOLE, 10)]
    garrison: Annotated[str, Column("Garrison now", width=18)]
    state: Annotated[str, Column("State", width=15)]
    worth: Annotated[Exact, Column("Worth", MONEY, 15)]


@dataclass(frozen=True)
class ShipLine:
    name: Annotated[str, Column("Class", width=22)]
    size: Annotated[str, Column("Type", width=20)]
    count: Annotated[int, Column("Ships", WHOLE)]
    mechs: Annotated[int | None, Column("'Mechs", WHOLE)]
    cargo: Annotated[int | None, Column("Cargo tons", WHOLE)]
    collars: Annotated[int | None, Column("Collars", WHOLE)]
    cost: Annotated[Exact, Column("Value", MONEY, 15)]


@dataclass(frozen=True)
class InterventionLine:
    planet: Annotated[str, Column("Planet", width=22)]
    kind: Annotated[str, Column("Operation", width=22)]
    won: Annotated[int, Column("Battles won", WHOLE)]
    lost: Annotated[int, Column("Battles lost", WHOLE)]
    counted: Annotated[str, Column("Counts as", width=14)]
    working: Working


@dataclass(frozen=True)
class BalanceLine:
    match: Annotated[int, Column("After match", WHOLE, 24)]
    balance: Annotated[Exact, Column("Balance of assets", MONEY, 18)]


@dataclass(frozen=True)
class Clauses:
    """A figure for each clause that has one."""

    payment: Exact
    benefits: Exact
    recovery: Exact
    repair: Exact
    transport: Exact
    duration: Exact


@dataclass(frozen=True)
class ContractLine:
    row: int
    name: str
    terms: Contract
    role: Annotated[str, Column("We are", width=12)]
    played: Annotated[int, Column("Played", WHOLE, 8)]
    value: Annotated[Quote, Column("Most it costs", MONEY, 13)]
    change: Annotated[Exact, Column("Our result", MONEY, 13)]
    used: Clauses
    left: Clauses
    matches: list[MatchLine]


@dataclass(frozen=True)
class Totals:
    balance: Annotated[Quote, Column("Balance of assets", MONEY)]
    cbills: Annotated[Exact, Column("C-bills", MONEY), "With multipurpose tonnage and stock-assets"]
    successes: Annotated[
        int, Column("Successful interventions", WHOLE), "PSI, the first test of the rankings"
    ]
    negligences: Annotated[int, Column("Negligences", WHOLE), "N"]
    failures: Annotated[int, Column("Unsuccessful interventions", WHOLE), "PUI"]
    matches: Annotated[int, Column("Computed matches", WHOLE), "CM"]
    conquests: Annotated[int, Column("Planets conquered", WHOLE), "SPA"]
    victories: Annotated[int, Column("Victories", WHOLE), "Decorations need as many as defeats"]
    defeats: Annotated[int, Column("Defeats", WHOLE)]
    sectors: Annotated[str, Column("Sectors")]


@dataclass(frozen=True)
class Stores:
    spheran: Annotated[Exact, Column("Spheran mechanized", WHOLE)]
    peripheric: Annotated[Exact, Column("Peripheric mechanized", WHOLE)]
    mercenary: Annotated[Exact, Column("Mercenary mechanized", WHOLE)]
    alternative: Annotated[Exact, Column("Alternative mechanized", WHOLE)]
    universal: Annotated[Exact, Column("Universal mechanized", WHOLE)]
    naval: Annotated[Exact, Column("Naval", WHOLE)]
    consumable: Annotated[Exact, Column("Consumable", WHOLE)]
    losses: Annotated[Exact, Column("'Mechs to replace", WHOLE), "Rebuild them on the Logistics sheet"]
    cargo: Annotated[int, Column("Cargo space", WHOLE), "Mechanized tonnage beyond this is converted"]


@dataclass(frozen=True)
class Combat:
    battle: Annotated[int, Column("Team Battle", WHOLE)] = 0
    destruction: Annotated[int, Column("Team Destruction", WHOLE)] = 0
    coop: Annotated[int, Column("Coop", WHOLE)] = 0
    mission: Annotated[int, Column("Mission Play", WHOLE)] = 0


@dataclass(frozen=True)
class Season:
    """All that the rankings need of one unit."""

    name: str
    sectors: tuple[str, ...] = ()
    successes: int = 0
    negligences: int = 0
    failures: int = 0
    matches: int = 0
    conquests: int = 0
    balance: Exact = 0
    victories: int = 0
    defeats: int = 0
    combat: Combat = field(default_factory=Combat)
    olympic_coop: bool = False
    olympic_battle: bool = False
    gladiator: bool = False
    complete: bool = True  # Its workbook has no problem.


@dataclass(frozen=True, kw_only=True)
class MwmelReport(Report):
    unit: UnitDetails
    market: str
    totals: Annotated[Totals, "The season so far"]
    stores: Annotated[Stores, "Tons"]
    combat: Annotated[Combat, "Victories by game type"]
    matches: list[MatchLine]
    drops: list[DropLine]
    orders: list[OrderLine]
    accounts: list[AccountLine]
    regiments: list[RegimentLine]
    fleet: list[ShipLine]
    interventions: list[InterventionLine]
    balances: list[BalanceLine]
    mwmel_contract: Annotated[list[ContractLine], Each]
    season: Season
