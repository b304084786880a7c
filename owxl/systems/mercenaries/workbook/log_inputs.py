"""The Log: all that happens to a command, in order."""

from collections.abc import Mapping
from typing import Annotated

from owxl.core.errors import RuleError
from owxl.core.exact import Exact
from owxl.core.names import Name
from owxl.core.values import Count, Day, Flag, Money, Quantity, Text, between, named
from owxl.records.columns import DATE, DECIMAL, MONEY, WHOLE, Column
from owxl.records.layout import Table
from owxl.records.order import RowOrder
from owxl.records.rows import Record
from owxl.systems.mercenaries.rules.names import NONE
from owxl.systems.mercenaries.rules.outfit import Tech
from owxl.systems.mercenaries.rules.payroll import Expertise
from owxl.systems.mercenaries.rules.upkeep import Classification
from owxl.systems.mercenaries.workbook.inputs import AmountOrNothing


class Action(Name):
    """In the order of the dropdown: the commonest first."""

    TIME = "Time passes"
    SIGN = "Sign"
    SUCCESS = "Success"
    PARTIAL = "Partial success"
    FAILURE = "Failure"
    GARRISON = "Uneventful garrison"
    DAMAGED = "Damaged"
    DESTROYED = "Destroyed"
    ABANDONED = "Abandoned"
    REPAIR = "Repair"
    REPLACE = "Replace"
    KEEP_SALVAGE = "Keep salvage"
    SELL_SALVAGE = "Sell salvage"
    HAND_OVER = "Hand over salvage"
    WOUNDED = "Wounded"
    KILLED = "Killed"
    MISSING = "Missing"
    CAPTURED = "Captured"
    RETURNED = "Back on duty"
    HIRE = "Hire"
    PROMOTE = "Promote"
    DISMISS = "Dismiss"
    ASSIGN = "Assign"
    SECOND_JOB = "Second job"
    ANTI_MECH = "Anti-'Mech training"
    INFLUENCE = "Influence"
    BUY = "Buy"
    SELL = "Sell"
    REFIT = "Refit"
    STORE = "Store"
    REACTIVATE = "Reactivate"
    CHARTER = "Charter"
    RELEASE = "Release"
    STAY = "Stay behind"
    TRAVEL = "Travel"
    BUY_DROPSHIP = "Buy DropShip"
    BUY_JUMPSHIP = "Buy JumpShip"
    BUY_WARSHIP = "Buy WarShip"
    EXPENSE = "Expense"
    INCOME = "Income"
    LOAN = "Loan"
    REPAYMENT = "Repayment"
    WITHDRAWAL = "Withdrawal"
    EARLY_DRAW = "Early draw"
    CLAIM = "Battle-loss claim"
    ASSISTANCE = "Employer's assistance"
    UPKEEP = "New upkeep"
    EXTENSION = "Emergency extension"
    END = "End early"
    BREACH = "Breach"
    DECLINE = "Decline"

    @classmethod
    def aliases(cls) -> Mapping[str, "Action"]:
        others = {
            cls.TIME: "Wait, Idle, Next month",
            cls.DAMAGED: "Damage",
            cls.DESTROYED: "Destroy",
            cls.REPLACE: "Rebuild",
            cls.KEEP_SALVAGE: "Salvage",
            cls.WOUNDED: "Wound, Injured",
            cls.KILLED: "Dead, KIA, Lose",
            cls.MISSING: "MIA",
            cls.RETURNED: "Recovered, Returned, Ransom",
            cls.HIRE: "Recruit",
            cls.DISMISS: "Retire, Departed",
            cls.STORE: "Mothball",
            cls.REPAYMENT: "Repay",
            cls.EXTENSION: "Extend, Extension",
        }
        return {other: action for action, names in others.items() for other in names.split(", ")}


class LogRow(Record):
    date: Annotated[
        Day | None,
        Column("Date", DATE, 10),
        "Such as 3059-04-12. Blank means as in the row above. A later month pays the upkeep of those before",
    ] = None
    action: Annotated[Action | None, named(Action), Column("Event", width=15, aliases=("Action",))] = None
    name: Annotated[
        Text,
        Column("Name", width=20, suggest="roster.name"),
        "The person, machine, ship or contract. A crew's name stands for its machine. For Hire, the new name",
    ] = ""
    what: Annotated[
        Text,
        Column("What", width=18),
        "The unit to buy, salvage or refit to: a name from the Units sheet fills in its figures. "
        "Or the position to hire, the new rank, the machine's new crew, or the class of ship",
    ] = ""
    quality: Annotated[
        Expertise, Column("Quality", width=7), "For Hire and Promote. Or type Piloting/Gunnery, such as 5/4"
    ] = ""
    count: Annotated[
        Count,
        between(0, 100_000),
        Column("Count", WHOLE, 6),
        "How many of a group. Or the months that pass, a ship's capacity, the jumps of a Travel "
        "or the commander's new Influence",
    ] = 0
    amount: Annotated[
        AmountOrNothing | None,
        Column("C-bills", MONEY, 10, ("Amount",)),
        "The sum, where owxl cannot know it. On a repair, purchase, sale or wreck it replaces the price. "
        'For 0, type "none"',
    ] = None
    price: Annotated[
        Money,
        Column("Price", MONEY, 10, catalog=("what", "Cost")),
        "The list price of What. Or of one of yours, the first time that it is needed",
    ] = 0
    note: Annotated[Text, Column("Note", width=22)] = ""
    place: Annotated[
        Text,
        Column("Sub-unit", width=20),
        "For Hire, Buy and Assign: the company, then any lance, with a comma. A battalion goes first",
    ] = ""
    unit_type: Annotated[
        Classification | None, named(Classification), Column("Type", width=14, catalog=("what", "Type"))
    ] = None
    tons: Annotated[Quantity, Column("Tons", DECIMAL, 5, catalog=("what", "Tons"))] = NONE
    tech: Annotated[
        Tech | None,
        named(Tech),
        Column("Technology", width=9, catalog=("what", "Tech")),
        "Blank means Level 1",
    ] = None
    omni: Annotated[Flag, Column("Omni", width=5, catalog=("what", "Omni"))] = False
    troops: Annotated[
        Count,
        Column("Suits", WHOLE, 5, catalog=("what", "Troops")),
        "A squad's suits, or a platoon's troopers",
    ] = 0
    armor: Annotated[Count, Column("Armor", WHOLE, 5), "For battle armor: one suit's armor value"] = 0
    undecided: Annotated[
        Text, Column("To decide", width=30), "A question from owxl. The row counts once you clear it"
    ] = ""
    row_order: RowOrder = 0

    @property
    def sum(self) -> Exact:
        """The C-bills of an event that needs them."""
        if self.amount is None:
            raise RuleError(f"{self.action} needs its amount. Type it.", "amount")
        return self.amount


LOG = Table(
    "Log",
    "All that happens, in order. Pay, payroll and maintenance need no row: they follow from the dates.",
    LogRow,
    rows=200,
    results="log",
)
