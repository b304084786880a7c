"""What a mercenary commander types about each contract: the offer, and its terms or its negotiation."""

from typing import Annotated

from pydantic import AfterValidator

from owxl.core.exact import whole
from owxl.core.values import NOT_NEGATIVE, Count, Day, Flag, Money, Multiplier, Number, Text, between, named
from owxl.records.columns import CENTS, DECIMAL, MONEY, PERCENT, WHOLE, Column
from owxl.records.layout import Table
from owxl.records.order import RowOrder
from owxl.records.rows import Record
from owxl.records.shares import MinorShare, TypedShare
from owxl.systems.mercenaries.rules.bargaining import CommandRights, SalvageRights
from owxl.systems.mercenaries.rules.names import NONE, Quality
from owxl.systems.mercenaries.rules.payment import Adjustment, Employer, Mission, VsClans
from owxl.systems.mercenaries.rules.rights import Choice, Side, Subject
from owxl.systems.mercenaries.rules.transport import JumpFee
from owxl.systems.mercenaries.workbook.inputs import AmountOrNothing

_EARLIER = "Leave it blank, unless this was signed before the Log begins, with another roster"
_Points = Annotated[AmountOrNothing, AfterValidator(whole)]
_Cost = Annotated[AmountOrNothing, NOT_NEGATIVE]
_Contract = Annotated[
    Text,
    Column("Contract", width=20, suggest="offers.name", since=2),
    "Its name on Contracts. Blank means as in the row above, or at the top the first contract",
]


class Offer(Record):
    name: Annotated[Text, Column("Contract", width=22), "A name of its own, such as Operation Long Dusk"] = ""
    employer: Annotated[Employer, Column("Employer", width=21)] = ""
    mission: Annotated[Mission, Column("Mission", width=17)] = ""
    months: Annotated[
        Count,
        between(1, 240),
        Column("Months", WHOLE, 6),
        "The employer's opening offer, or the agreed length if you type the terms",
    ] = 0
    travel: Annotated[
        Count, between(0, 24), Column("Travel", WHOLE, 6), "Months each way: unpaid, while your payroll runs"
    ] = 0
    jumps: Annotated[Count, Column("Jumps", WHOLE, 6), "Out, under contract and back to Outreach"] = 0
    advance: Annotated[MinorShare, Column("Advance", PERCENT), "Up to 25% of the total, on signing"] = NONE
    withdraw: Annotated[
        Flag,
        Column("Withdraw", width=8),
        "Yes draws what the Commission allows each month. Up to six months: a month's upkeep, in month 2",
    ] = False
    vs_clans: Annotated[VsClans, Column("Clans", width=5)] = False
    freelancer: Annotated[
        Quality | None,
        named(Quality),
        Column("Freelance negotiator", width=10),
        "Blank uses your best on staff",
    ] = None
    world: Annotated[Text, Column("World", width=12), "Where it takes you"] = ""
    objective: Annotated[Text, Column("Primary objectives", width=44), "For the worksheet"] = ""
    formations: Annotated[
        Text, Column("Sub-units taking it"), "Battalions or companies, with commas. Blank means everyone"
    ] = ""
    employer_multiplier: Annotated[
        Multiplier,
        Column("Employer's multiplier", DECIMAL),
        "Blank takes the book's. Type a corporation's here",
    ] = NONE
    mission_multiplier: Annotated[
        Multiplier, Column("Mission's multiplier", DECIMAL), "Blank takes the book's"
    ] = NONE
    optimum_number: Annotated[
        Count,
        Column("Optimum DropShips", WHOLE),
        "3 x the fewest that carry a third of you. Blank means those that fly",
    ] = 0
    optimum_cost: Annotated[
        Money,
        Column("Optimum DropShip cost", MONEY),
        "The cheapest charter for all the jumps. Blank means those that fly",
    ] = 0
    jump_fee: Annotated[JumpFee, Column("Recharge-station fee", MONEY)] = 0
    losses: Annotated[
        Money, Column("Expected losses", MONEY), "Your guess at repairs and replacements, for Bargaining only"
    ] = 0
    wrecks: Annotated[
        Money, Column("Expected salvage", MONEY), "Your guess at the value of all wrecks, for Bargaining only"
    ] = 0
    points: Annotated[_Points | None, Column("Rating points at signing", MONEY), _EARLIER] = None
    quality: Annotated[Quality | None, named(Quality), Column("Quality at signing", width=11), _EARLIER] = (
        None
    )
    negotiator: Annotated[
        Quality | None, named(Quality), Column("Negotiator at signing", width=11), _EARLIER
    ] = None
    salaries: Annotated[_Cost | None, Column("Combat salaries at signing", CENTS), _EARLIER] = None
    support_costs: Annotated[_Cost | None, Column("Support costs at signing", CENTS), _EARLIER] = None
    transport: Annotated[_Cost | None, Column("Transport paid at signing", MONEY), _EARLIER] = None
    upkeep: Annotated[_Cost | None, Column("Upkeep at signing", CENTS), _EARLIER] = None
    row_order: RowOrder = 0
    date: Annotated[Day | None, "The date of its Sign row in the Log"] = None


class MoveRow(Record):
    contract: _Contract = ""
    side: Annotated[Side | None, named(Side), Column("By", width=11, required=True), "Who makes the move"] = (
        None
    )
    subject: Annotated[
        Subject | None,
        named(Subject),
        Column("Move", width=19, required=True),
        "The first row about a right puts it on the table, as the choice of the side whose turn it is",
    ] = None
    choice: Annotated[
        Choice | None,
        named(Choice),
        Column("Level", width=14),
        "For Command, Salvage or Support: the level. For Remuneration or Transport: Provided or Not provided",
    ] = None
    figure: Annotated[
        Number,
        Column("Figure", DECIMAL, 6),
        "Length: the new months. Payment: the change, such as 0.2. Support or transport: the new percentage, "
        "such as 60. Blank leaves it as it stands",
    ] = NONE
    note: Annotated[Text, Column("Note", width=14)] = ""
    row_order: RowOrder = 0


class Agreed(Record):
    contract: Annotated[_Contract, "Its name on Contracts"] = ""
    command: Annotated[CommandRights | None, named(CommandRights), Column("Command rights", width=11)] = None
    salvage: Annotated[SalvageRights | None, named(SalvageRights), Column("Salvage rights", width=9)] = None
    share: Annotated[
        TypedShare,
        Column("Salvage share", PERCENT, 7),
        "Yours, under Exchange or Shared rights. For a contract on Negotiation, type only this",
    ] = NONE
    straight: Annotated[TypedShare, Column("Straight support", PERCENT), "The employer's share"] = NONE
    battle_loss: Annotated[TypedShare, Column("Battle loss", PERCENT, 6), "The employer's share"] = NONE
    carried: Annotated[Flag, Column("Employer's transport", width=9), "Yes if you travel on its ships"] = (
        False
    )
    owned: Annotated[TypedShare, Column("Owned transport", PERCENT), "The employer's share"] = NONE
    chartered: Annotated[TypedShare, Column("Chartered transport", PERCENT), "The employer's share"] = NONE
    remuneration: Annotated[
        Flag, Column("Remuneration", width=9), "Yes if the employer covers the overhead"
    ] = False
    adjustment: Annotated[Adjustment, Column("Multiplier change", DECIMAL), "Such as 0.2 or -0.1"] = NONE
    bonus: Annotated[MinorShare, Column("Signing bonus", PERCENT, 7), "Of the total payment"] = NONE

    @property
    def typed(self) -> list[str]:
        """The terms that are filled in, of those that a negotiation would set."""
        return sorted(self.model_fields_set - {"source", "faulty", "contract", "share"})


CONTRACTS = Table(
    "Contracts",
    "A row for each offer. Type its Agreed terms, or bargain on Negotiation. Then Sign it in the Log.",
    Offer,
    rows=20,
    results="offers",
)
TERMS = Table("Agreed terms", "A row for each contract whose terms you agreed at the table.", Agreed, rows=20)
NEGOTIATION = Table(
    "Negotiation",
    "A row for each move. You choose the first right, then the sides take turns. End with Sign.",
    MoveRow,
    rows=100,
    results="all_moves",
)
