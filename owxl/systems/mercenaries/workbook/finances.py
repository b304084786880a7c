"""What the Log's events do to the war chest, the debt and the contract under way."""

from owxl.core.errors import RuleError
from owxl.core.exact import figure
from owxl.core.quote import Quote
from owxl.systems.mercenaries.rules import payment
from owxl.systems.mercenaries.rules.names import Rating, in_months
from owxl.systems.mercenaries.workbook import hardware
from owxl.systems.mercenaries.workbook.career import Career
from owxl.systems.mercenaries.workbook.contract_report import Stage
from owxl.systems.mercenaries.workbook.inputs import Outcome
from owxl.systems.mercenaries.workbook.log_inputs import Action, LogRow
from owxl.systems.mercenaries.workbook.service import Service


def _label(row: LogRow) -> str:
    return row.note or row.what or row.name or str(row.action)


def spend(career: Career, row: LogRow) -> Quote:
    return -Quote.of(_label(row), row.sum, "")


def earn(career: Career, row: LogRow) -> Quote:
    return Quote.of(_label(row), row.sum, "")


def borrow(career: Career, row: LogRow) -> Quote:
    career.debt += row.sum
    return earn(career, row) + Quote.note(f"You owe {figure(career.debt)}")


def repay(career: Career, row: LogRow) -> Quote:
    if row.sum > career.debt:
        raise RuleError(f"You owe {figure(career.debt)}. Enter any interest as an Expense.", "amount")
    career.debt -= row.sum
    return spend(career, row) + Quote.note(f"You owe {figure(career.debt)}")


def withdraw(career: Career, row: LogRow) -> Quote:
    service = career.under_way()
    if row.sum > (allowed := service.allowance()):
        message = f"{service.period} allows {figure(allowed)} more. Withdraw less, or take a Loan."
        raise RuleError(message, "amount")
    career.service = service.drawing(row.sum)
    return Quote.of(_label(row), row.sum, "Advances")


def draw_early(career: Career, row: LogRow) -> Quote:
    if (service := career.under_way()).rating is not Rating.A:
        raise RuleError("Only an A-rated command may draw early. Take a Withdrawal or a Loan.", "action")
    career.service = service.drawing(service.trust)
    return payment.early_draw(service.tables, service.trust)


def claim(career: Career, row: LogRow) -> Quote:
    """For a loss that no Repair or Replace row covers, such as ammunition or a wreck that stays one."""
    if not (service := career.under_way()).terms.battle_loss:
        raise RuleError("This contract has no battle-loss compensation. Remove this row.", "action")
    paid = payment.battle_loss(service.tables, row.sum, service.terms.battle_loss)
    return paid + hardware.compensated(career, row)


def take_assistance(career: Career, row: LogRow) -> Quote:
    service = career.under_way()
    held = min(row.sum, service.trust)
    career.service = service._replace(trust=service.trust - held)
    return -Quote.of(_label(row), row.sum, "Keeping Fit").plus("Taken from the trust", -held, "")


def type_upkeep(career: Career, row: LogRow) -> Quote:
    """For a change from before the Log's roster. A blank goes back to the roster's."""
    career.service = career.under_way()._replace(typed_upkeep=row.amount)
    return Quote.note(f"{figure(career.upkeep)} a month, until the roster changes or the contract is over")


def _running(career: Career) -> Service:
    if not (service := career.under_way()).is_running:
        raise RuleError(f"The service under {service.offer.name} has ended. Date this earlier.", "action")
    return service


def extend(career: Career, row: LogRow) -> Quote:
    service = _running(career)
    career.service = service._replace(length=service.length + 1)
    pay = service.extension(career.service.length - service.terms.months)
    return Quote.note(f"Month {career.service.length} is added. At its end it pays {pay.working}")


def end_early(career: Career, row: LogRow, stage: Stage = Stage.ENDED) -> Quote:
    """This month is the last of service. C-bills are a settlement, in place of the rest of the pay."""
    service = _running(career)
    extensions = range(
        max(service.month - service.terms.months, 1), service.length - service.terms.months + 1
    )
    rest = service.trust + sum(service.extension(number).amount for number in extensions)
    way_back = service.way_back + min(service.month, 0)  # Turning back halfway out takes as long again.
    career.service = service._replace(trust=0, length=service.month, way_back=way_back, stage=stage)
    if row.amount is None:
        return Quote.of("The rest of the payment", rest, "")
    return Quote.of(f"Settlement, in place of {figure(rest)}", row.amount, "as typed")


def breach(career: Career, row: LogRow) -> Quote:
    """The Commission may also find one after the service has ended."""
    if row.amount is None:
        message = 'A breach needs its settlement. Type what you get, a negative sum that you pay, or "none".'
        raise RuleError(message, "amount")
    if career.service and career.service.is_running:
        return end_early(career, row, Stage.BREACHED) + conclude(career, row)
    return Quote.of("Settlement", row.amount, "as typed") + conclude(career, row)


def conclude(career: Career, row: LogRow) -> Quote:
    """A mission's outcome, for the contract under way or else the last."""
    service, outcome = career.service or career.latest or career.under_way(), Outcome(str(row.action))
    months = 0
    if row.action is Action.GARRISON:
        already = career.record.garrison_of(service.offer.name)
        months = min(service.month, service.length) - already
        if row.count > (most := max(service.length - already, 0)):
            raise RuleError(f"{service.offer.name} has {in_months(most)} left to count. Type fewer.", "count")
    career.record.add(service.offer.name, outcome, row.count or max(months, 0))
    return Quote.note(
        f"{service.offer.name}. The combat record is now {career.record.value(career.tables).amount}"
    )
