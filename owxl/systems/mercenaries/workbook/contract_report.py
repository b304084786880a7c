"""What a mercenary commander reads about a contract. A figure that is refused is None."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from owxl.core.exact import Exact
from owxl.core.quote import Answer, Quote
from owxl.records.columns import CENTS, DECIMAL, MONEY, PERCENT, WHOLE, Column
from owxl.systems.mercenaries.workbook.contract_inputs import Offer

CHANGE = "+General;-General;0"


@dataclass(frozen=True)
class Basis:
    points: Annotated[int, Column("Rating points", MONEY)]
    rating: Annotated[Answer, Column("Dragoons Rating")]
    quality: Annotated[str, Column("Average quality")]
    salaries: Annotated[Quote, Column("Combat salaries a month", CENTS)]
    support_costs: Annotated[Quote, Column("Support costs a month", CENTS)]
    target: Annotated[Quote | None, Column("Your negotiator's target", WHOLE)]
    employer_target: Annotated[Quote | None, Column("Employer's negotiator's target", WHOLE)]
    pool: Annotated[Quote | None, Column("Opening Bargaining Pool", WHOLE)]
    negotiator: str


@dataclass(frozen=True)
class MoveLine:
    row: int
    side: str
    subject: str
    terms: Annotated[str, Column("Result", width=15)]
    change: Annotated[Exact, Column("Points", CHANGE, 6)]
    pool: Annotated[Exact, Column("Pool", DECIMAL, 6)]
    turn: Annotated[str, Column("Next choice", width=11)]
    working: Annotated[str, Column("Working", width=60)]


class Stage(StrEnum):
    OFFER = "An offer"
    NEGOTIATING = "In negotiation"
    AGREED = "Ready to sign"
    DECLINED = "Declined"
    SIGNED = "Signed"
    COMPLETED = "Completed"
    ENDED = "Ended early"
    BREACHED = "Breached"


@dataclass(frozen=True)
class Rights:
    name: Annotated[str, Column("Contract")]
    status: Annotated[Stage, Column("Status")]
    months: Annotated[int, Column("Length in months", WHOLE)]
    adjustment: Annotated[Exact, Column("Change to the multiplier", CHANGE)]
    command: Annotated[str, Column("Command rights")]
    remuneration: Annotated[str, Column("Remuneration")]
    salvage: Annotated[str, Column("Salvage rights")]
    straight: Annotated[Exact, Column("Straight support", PERCENT)]
    battle_loss: Annotated[Exact, Column("Battle-loss compensation", PERCENT)]
    transport: Annotated[str, Column("Employer's transport")]
    owned: Annotated[Exact | None, Column("Owned transport", PERCENT)]
    chartered: Annotated[Exact | None, Column("Chartered transport", PERCENT)]
    bonus: Annotated[Exact, Column("Signing bonus", PERCENT)]


@dataclass(frozen=True)
class Payment:
    rating_multiplier: Annotated[Exact, Column("Rating multiplier", DECIMAL)]
    multiplier: Annotated[Quote | None, Column("Payment multiplier", DECIMAL)]
    monthly: Annotated[Quote | None, Column("Monthly pay", MONEY)]
    pay: Annotated[Quote | None, Column("Contract pay", MONEY)]
    support: Annotated[Quote, Column("Support pay", MONEY)]
    owned_rate: Annotated[Quote | None, Column("Full rate, own ships", MONEY)]
    chartered_rate: Annotated[Quote | None, Column("Full rate, charters", MONEY)]
    transport: Annotated[Quote | None, Column("Transport reimbursement", MONEY)]
    total: Annotated[Exact | None, Column("Total payment", MONEY), "Pay, support and transport"] = None
    commission: Annotated[Quote | None, Column("Commission's charge", MONEY)] = None
    overhead: Annotated[Quote | None, Column("Overhead", MONEY)] = None
    bonus: Annotated[Quote | None, Column("Bonus paid on signing", MONEY)] = None
    net: Annotated[Exact | None, Column("Net payment", MONEY), "The total less both fees, plus the bonus"] = (
        None
    )
    most_advance: Annotated[Quote | None, Column("Largest advance", MONEY)] = None
    advance: Annotated[Quote | None, Column("Advance drawn", MONEY)] = None


@dataclass(frozen=True)
class Prospects:
    opening: Annotated[Exact, Column("War chest before", MONEY)]
    charters: Annotated[Quote, Column("Charter bill", MONEY)]
    negotiator: Annotated[Exact, Column("Negotiator's fee", MONEY)]
    upkeep: Annotated[Quote, Column("Payroll and maintenance", MONEY)]
    events: Annotated[Exact, Column("Other items", MONEY), "Repairs, salvage, extensions, an early end"]
    profit: Annotated[Exact, Column("Profit", MONEY), "Until the contract is over, this is a forecast"]
    trade: Annotated[Exact, Column("Bought, sold, refitted", MONEY), "Like loans, this is outside the profit"]
    lowest: Annotated[Answer, Column("Lowest point", MONEY)]
    debt: Annotated[Exact, Column("Loans outstanding", MONEY)]
    closing: Annotated[Exact, Column("War chest after", MONEY)]


@dataclass(frozen=True)
class SalvageAccount:
    share: Annotated[Exact, Column("Your share", PERCENT)]
    total: Annotated[Exact, Column("Value of all wrecks", MONEY)]
    ours: Annotated[Exact, Column("Your share of that", MONEY)]
    theirs: Annotated[Exact, Column("The employer's share", MONEY)]
    kept: Annotated[Exact, Column("Wrecks kept or sold", MONEY)]
    handed: Annotated[Exact, Column("Wrecks handed over", MONEY)]
    paid: Annotated[Exact, Column("Paid to you in exchange", MONEY)]
    excess: Annotated[Exact, Column("Excess to pay", MONEY), "Kept above your share. It is paid at the end"]


@dataclass(frozen=True)
class EventLine:
    row: int
    when: str  # Its date, or else the month of the career.
    month: int  # Of its contract's service.
    kind: str
    subject: str
    change: Annotated[Exact, Column("Cash", MONEY, 10)]
    balance: Annotated[Exact, Column("War chest", MONEY, 11)]
    working: Annotated[str, Column("Working", width=33)]


@dataclass(frozen=True)
class Month:
    """A month of the career, or a signing or a settlement within one."""

    month: Annotated[str, Column("Month", width=8)]
    elapsed: int  # Months since the Log began, which a chart needs as a number.
    name: Annotated[str, Column("When", width=11)]
    contract: Annotated[str, Column("Contract", width=20)]
    income: Annotated[Exact, Column("In", MONEY, 10)]
    outgo: Annotated[Exact, Column("Out", MONEY, 10)]
    balance: Annotated[Exact, Column("War chest", MONEY, 11)]
    trust: Annotated[Exact, Column("In trust", MONEY, 10)]
    debt: Annotated[Exact, Column("Debt", MONEY, 10)]
    status: Annotated[str, Column("Status", width=8)]
    working: Annotated[str, Column("Working", width=44)]


@dataclass(frozen=True)
class OfferLine:
    row: int
    name: str
    status: Annotated[str, Column("Status", DECIMAL, 12)]
    profit: Annotated[Exact | None, Column("Profit", MONEY, 11)]
    monthly: Annotated[Quote | None, Column("Monthly pay", MONEY, 11)]
    pool: Annotated[Quote | None, Column("Opening pool", WHOLE)]


@dataclass(frozen=True)
class Gain:
    """What a few more Bargaining Points would buy."""

    right: Annotated[str, Column("Right", width=20)]
    step: Annotated[str, Column("Next step", width=24)]
    points: Annotated[Exact | None, Column("Points", DECIMAL, 6)]
    profit: Annotated[Exact | None, Column("Profit", MONEY, 11)]
    each: Annotated[Exact | None, Column("Profit for each point", MONEY, 11)]
    note: Annotated[str, Column("Note", width=66)]


@dataclass(frozen=True)
class Contract:
    """What one contract worksheet covers."""

    name: str
    offer: Offer
    basis: Basis | None = None
    rights: Rights | None = None
    moves: list[MoveLine] = field(default_factory=list)
    payment: Payment | None = None
    prospects: Prospects | None = None
    salvage: SalvageAccount | None = None
    ledger: list[EventLine] = field(default_factory=list)
    cash_flow: list[Month] = field(default_factory=list)
    signed: bool = False
    outcome: str = ""  # Of each of its missions.
    ship_rates: dict[str, Quote] = field(default_factory=dict)  # By the ship's name.

    @property
    def profit(self) -> Exact | None:
        return self.prospects.profit if self.prospects else None
