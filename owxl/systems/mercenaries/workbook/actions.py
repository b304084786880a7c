"""Plays one event of the Log: which step each takes, and which cells it reads."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from owxl.core.errors import RuleError
from owxl.core.quote import Quote
from owxl.records.layout import title_of
from owxl.systems.mercenaries.workbook import finances, hardware, personnel, salvage, ships
from owxl.systems.mercenaries.workbook.career import Career
from owxl.systems.mercenaries.workbook.log_inputs import Action, LogRow

_CELLS = ("what", "quality", "count", "amount", "place")  # Those that would be lost on an event without them.
_COLUMNS = {"position": "what", "second_job": "what", "dropship": "what", "second_quality": "quality"}
_SETTLEMENTS = (Action.END, Action.BREACH)
# These may have C-bills but need none, and have no list price: a sum typed under Price would be lost.
_WITHOUT_PRICE = (*personnel.FATES, Action.HIRE, Action.PROMOTE, Action.ANTI_MECH, Action.TRAVEL, Action.END)


class Step(NamedTuple):
    play: Callable[[Career, LogRow], Quote]  # It gives the change to the war chest.
    cells: Mapping[str, str]  # Those that it reads, each with its meaning if the heading does not say.


def _nothing(career: Career, row: LogRow) -> Quote:
    return Quote()


def _cells(plain: str = "", /, **meanings: str) -> dict[str, str]:
    return dict.fromkeys(plain.split(), "") | meanings


_SOME = _cells("name count")
_SUM = _cells("amount")
_BILL = _cells(amount="Only in place of owxl's price")
_BONUS = _cells("quality", amount="Any bonus")
_UNIT = "count place price unit_type tons tech omni troops armor"
_DROPSHIP = _cells("name", what="Its class", count="The lances and platoons that it carries")
_CARRIER = _DROPSHIP | _cells(count="The DropShips that it carries")
_SHIP_BILL = _BILL | _cells("price")
TRADES = (Action.BUY, Action.SELL, Action.REFIT, *ships.VESSELS)  # These are outside a contract's profit.
STEPS: dict[Action | None, Step] = {
    # The replay itself passes time, signs and declines.
    None: Step(_nothing, {}),
    Action.TIME: Step(_nothing, _cells(count="The months. Blank means 1")),
    **dict.fromkeys((Action.SIGN, Action.DECLINE), Step(_nothing, _cells("name"))),
    **dict.fromkeys((Action.SUCCESS, Action.PARTIAL, Action.FAILURE), Step(finances.conclude, {})),
    Action.GARRISON: Step(finances.conclude, _cells(count="The months. Blank means all so far")),
    **dict.fromkeys(hardware.HARMS, Step(hardware.harm, _SOME)),
    **dict.fromkeys((Action.REPAIR, Action.REPLACE), Step(hardware.mend, _SOME | _BILL)),
    **dict.fromkeys(
        (Action.KEEP_SALVAGE, Action.SELL_SALVAGE, Action.HAND_OVER),
        Step(salvage.take, _cells(_UNIT, what="The wreck's design") | _BILL),
    ),
    **dict.fromkeys(personnel.FATES, Step(personnel.befall, _SOME | _cells(amount="Any sum that you pay"))),
    Action.HIRE: Step(personnel.hire, _SOME | _BONUS | _cells("place", what="The position")),
    Action.PROMOTE: Step(personnel.promote, _SOME | _BONUS | _cells(what="Any new rank")),
    Action.ASSIGN: Step(personnel.assign, _SOME | _cells("place", what="A machine's new crew")),
    Action.SECOND_JOB: Step(personnel.second_job, _SOME | _cells("quality", what="The job. Blank ends it")),
    Action.ANTI_MECH: Step(personnel.train_anti_mech, _SOME | _cells(amount="Any fee")),
    Action.INFLUENCE: Step(personnel.set_influence, _cells(count="The commander's new Influence")),
    Action.BUY: Step(hardware.buy, _cells(_UNIT, name="Its crew", what="The unit") | _BILL),
    Action.SELL: Step(hardware.sell, _SOME | _BILL),
    Action.REFIT: Step(hardware.refit, _SOME | _BILL | _cells("price tech", what="The new variant")),
    Action.STORE: Step(hardware.store, _SOME),
    Action.REACTIVATE: Step(hardware.reactivate, _SOME),
    Action.CHARTER: Step(ships.charter, _DROPSHIP | _cells(amount="One jump's rate, if not the book's")),
    Action.RELEASE: Step(ships.release, _cells("name")),
    Action.STAY: Step(ships.stay_behind, _cells("name")),
    Action.TRAVEL: Step(ships.travel, _cells(what="Where to", count="The jumps") | _BILL),
    Action.BUY_DROPSHIP: Step(ships.buy_ship, _DROPSHIP | _SHIP_BILL),
    **dict.fromkeys((Action.BUY_JUMPSHIP, Action.BUY_WARSHIP), Step(ships.buy_ship, _CARRIER | _SHIP_BILL)),
    Action.EXPENSE: Step(finances.spend, _cells("what amount")),
    Action.INCOME: Step(finances.earn, _cells("what amount")),
    Action.LOAN: Step(finances.borrow, _SUM),
    Action.REPAYMENT: Step(finances.repay, _SUM),
    Action.WITHDRAWAL: Step(finances.withdraw, _SUM),
    Action.EARLY_DRAW: Step(finances.draw_early, {}),
    Action.CLAIM: Step(finances.claim, _cells("name what count", amount="The whole loss")),
    Action.ASSISTANCE: Step(finances.take_assistance, _cells("what", amount="What it cost the employer")),
    Action.UPKEEP: Step(finances.type_upkeep, _cells(amount="A month's. Blank takes the roster's")),
    Action.EXTENSION: Step(finances.extend, {}),
    Action.END: Step(finances.end_early, _cells(amount="Any settlement, in place of the rest of the pay")),
    Action.BREACH: Step(finances.breach, _cells(amount="The settlement, negative if you pay it")),
}


def check(row: LogRow) -> None:
    """Refuse a row that is not ready to be played, or that holds more than its event reads."""
    if row.undecided:
        raise RuleError(f"{row.undecided} Settle it, then clear this cell.", "undecided")
    stray = [name for name in _CELLS if getattr(row, name) and name not in STEPS[row.action].cells]
    if not row.action and (stray or row.name):
        raise RuleError("The Event is blank. Choose one.", "action")
    if stray:
        raise RuleError(f"{row.action} takes no {title_of(LogRow, stray[0])}. Clear the cell.", stray[0])
    if row.price and row.action in _WITHOUT_PRICE:
        raise RuleError(f"{row.action} takes no Price. Move the sum under C-bills.", "price")
    if (row.amount or 0) < 0 and row.action not in _SETTLEMENTS:
        raise RuleError("The event says which way the money goes. Type it without its sign.", "amount")


def play(career: Career, row: LogRow) -> Quote:
    biweekly = career.biweekly
    try:
        change = STEPS[row.action].play(career, row)
    except RuleError as error:
        field = _COLUMNS.get(error.field, error.field)
        raise RuleError(str(error), field if field in LogRow.model_fields else "action") from None
    if career.service and career.biweekly != biweekly:
        career.service = career.service._replace(typed_upkeep=None)
    return change
