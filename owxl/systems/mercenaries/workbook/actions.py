"""Plays one event of the Log: which step each takes, and which cells it reads."""

from collections.abc import Callable
from typing import NamedTuple

from owxl.core.errors import RuleError
from owxl.core.quote import Quote
from owxl.records.layout import title_of
from owxl.systems.mercenaries.workbook import finances, hardware, personnel, salvage
from owxl.systems.mercenaries.workbook.career import Career
from owxl.systems.mercenaries.workbook.log_inputs import Action, LogRow

_CELLS = ("what", "quality", "count", "amount", "place")  # Those that would be lost on an event without them.
_COLUMNS = {"position": "what", "second_job": "what", "dropship": "what", "second_quality": "quality"}
_SETTLEMENTS = (Action.END, Action.BREACH)


class Step(NamedTuple):
    play: Callable[[Career, LogRow], Quote]  # It gives the change to the war chest.
    cells: str = ""
    is_trade: bool = False  # Its money is outside a contract's profit.


def _nothing(career: Career, row: LogRow) -> Quote:
    return Quote()


_NEW = "what count amount place"
STEPS: dict[Action | None, Step] = {
    # The replay itself passes time, signs and declines.
    Action.TIME: Step(_nothing, "count"),
    **dict.fromkeys((None, Action.SIGN, Action.DECLINE), Step(_nothing)),
    **dict.fromkeys((Action.SUCCESS, Action.PARTIAL, Action.FAILURE), Step(finances.conclude)),
    Action.GARRISON: Step(finances.conclude, "count"),
    **dict.fromkeys(hardware.HARMS, Step(hardware.harm, "count")),
    **dict.fromkeys((Action.REPAIR, Action.REPLACE), Step(hardware.mend, "count amount")),
    **dict.fromkeys((Action.KEEP_SALVAGE, Action.SELL_SALVAGE, Action.HAND_OVER), Step(salvage.take, _NEW)),
    **dict.fromkeys(personnel.FATES, Step(personnel.befall, "count amount")),
    Action.HIRE: Step(personnel.hire, f"{_NEW} quality"),
    Action.PROMOTE: Step(personnel.promote, "what quality count amount"),
    Action.ASSIGN: Step(personnel.assign, "what count place"),
    Action.SECOND_JOB: Step(personnel.second_job, "what quality count"),
    Action.ANTI_MECH: Step(personnel.train_anti_mech, "count amount"),
    Action.INFLUENCE: Step(personnel.set_influence, "count"),
    Action.BUY: Step(hardware.buy, _NEW, is_trade=True),
    Action.SELL: Step(hardware.sell, "count amount", is_trade=True),
    Action.REFIT: Step(hardware.refit, "what count amount", is_trade=True),
    Action.STORE: Step(hardware.store, "count"),
    Action.REACTIVATE: Step(hardware.reactivate, "count"),
    Action.CHARTER: Step(hardware.charter, "what count amount"),
    Action.RELEASE: Step(hardware.release),
    Action.STAY: Step(hardware.stay_behind),
    Action.TRAVEL: Step(hardware.travel, "what count amount"),
    **dict.fromkeys(hardware.VESSELS, Step(hardware.buy_ship, "what count amount", is_trade=True)),
    Action.EXPENSE: Step(finances.spend, "what amount"),
    Action.INCOME: Step(finances.earn, "what amount"),
    Action.LOAN: Step(finances.borrow, "amount"),
    Action.REPAYMENT: Step(finances.repay, "amount"),
    Action.WITHDRAWAL: Step(finances.withdraw, "amount"),
    Action.EARLY_DRAW: Step(finances.draw_early),
    Action.CLAIM: Step(finances.claim, "what amount"),
    Action.ASSISTANCE: Step(finances.take_assistance, "what amount"),
    Action.UPKEEP: Step(finances.type_upkeep, "amount"),
    Action.EXTENSION: Step(finances.extend),
    Action.END: Step(finances.end_early, "amount"),
    Action.BREACH: Step(finances.breach, "amount"),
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
