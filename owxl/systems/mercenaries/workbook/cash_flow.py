"""The war chest through a contract, month by month."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, figure, nearest
from owxl.core.quote import Answer, Quote
from owxl.core.working import Line
from owxl.records.layout import Inputs
from owxl.records.replay import Replay
from owxl.records.state import State
from owxl.systems.mercenaries.rules import bargaining, payment
from owxl.systems.mercenaries.rules.names import Rating, in_months
from owxl.systems.mercenaries.rules.rights import Terms
from owxl.systems.mercenaries.rules.tables import Tables
from owxl.systems.mercenaries.workbook.contract_inputs import LedgerRow, Offer, Transaction
from owxl.systems.mercenaries.workbook.contract_report import Basis, EventLine, Month, Prospects

_WORKED_OUT = (Transaction.EARLY_DRAW, Transaction.EXTENSION)


@dataclass(frozen=True)
class PricedContract:
    """What the cash flow needs of a priced contract."""

    tables: Tables
    offer: Offer
    basis: Basis
    terms: Terms
    monthly: Exact
    advance: Exact
    bonus: Exact
    trust: Exact  # What the Commission holds after its fees and the advance.
    charters: Quote
    upkeep: Exact  # A month's payroll and maintenance, with today's roster.


@dataclass
class Funds(State):
    cash: Exact
    trust: Exact
    upkeep: Exact
    debt: Exact = 0
    allowance: Exact = 0  # What may still be withdrawn this month.
    period: list[Line] = field(default_factory=list)
    kept: Counter[Exact] = field(default_factory=Counter)  # Months paid, at each rate of upkeep.
    months: list[Month] = field(default_factory=list)

    def take(self, label: str, amount: Exact) -> None:
        self.cash += amount
        if amount:
            self.period.append(Line(label, amount, ""))

    def pay_upkeep(self) -> None:
        self.kept[self.upkeep] += 1
        self.take("Payroll and maintenance", -self.upkeep)

    def draw(self, amount: Exact) -> Exact:
        self.trust -= amount
        self.allowance = min(max(self.allowance - amount, 0), self.trust)
        return amount

    def close(self, name: str) -> None:
        amounts = [line.amount for line in self.period]
        income, outgo = sum(each for each in amounts if each > 0), -sum(each for each in amounts if each < 0)
        self.months.append(
            Month(name, income, outgo, self.cash, self.trust, "; ".join(map(str, self.period)))
        )
        self.period = []


def forecast(
    inputs: Inputs, contract: PricedContract, opening: Exact, events: list[LedgerRow]
) -> tuple[Prospects, list[EventLine], list[Month]]:
    offer, agreed = contract.offer, contract.terms.months
    funds = Funds(opening, contract.trust, offer.upkeep or contract.upkeep)
    schedule, served = _schedule(inputs, contract, events)
    ledger = []

    def follow_upkeep(month: int) -> None:
        for event in schedule.get(month, ()):
            if event.kind is Transaction.UPKEEP:
                funds.upkeep = event.amount

    def book(month: int) -> Funds:
        replay = Replay(inputs, funds)
        for event, change in replay.play(schedule.get(month, ()), partial(_transact, contract, month)):
            replay.state.take(str(event.kind), change.amount)
            facts = event.source.row, month, str(event.kind)
            ledger.append(EventLine(*facts, change.amount, replay.state.cash, change.working))
        return replay.state

    def travel(way: str) -> None:
        for month in range(1, offer.travel + 1):
            funds.pay_upkeep()
            funds.close(f"{way} {month}")

    fee = bargaining.negotiator_fee(contract.tables, offer.freelancer).amount if offer.freelancer else 0
    funds.take("Advance", contract.advance)
    funds.take("Signing bonus", contract.bonus)
    funds.take("Negotiator", -fee)
    funds.take("Charters", -contract.charters.amount)
    follow_upkeep(0)
    funds = book(0)
    funds.close("Signing")
    travel("Outbound")
    for month in range(1, served + 1):
        follow_upkeep(month)
        if month <= agreed and funds.upkeep:
            funds.allowance = payment.withdrawal(
                contract.tables, funds.trust, month, agreed, funds.upkeep
            ).amount
        funds.pay_upkeep()
        funds = book(month)
        funds.take("Withdrawal", funds.draw(funds.allowance) if offer.withdraw else 0)
        funds.close(f"Month {month}")
        if month == agreed and funds.trust:
            funds.take("The rest of the payment", funds.draw(funds.trust))
            funds.close("Settlement")
    travel("Return")

    if funds.upkeep != contract.upkeep:
        rates = f"Today's roster costs {figure(contract.upkeep)} a month, not {figure(funds.upkeep)}."
        inputs.remark(offer, f"{rates} Add New upkeep to the Ledger, in the month that it changed.", "upkeep")
    upkeep = Quote.total(
        Quote.of(f"{in_months(months)} x {figure(rate)}", months * rate, "")
        for rate, months in funds.kept.items()
    )
    profit = funds.cash - funds.debt - opening
    planned = (
        contract.trust + contract.advance + contract.bonus - fee - contract.charters.amount - upkeep.amount
    )
    low = min(funds.months, key=lambda month: month.balance)
    prospects = Prospects(
        opening=opening,
        charters=contract.charters,
        negotiator=fee,
        upkeep=upkeep,
        events=profit - planned,
        profit=nearest(profit),
        lowest=Answer(nearest(low.balance), low.name),
        debt=funds.debt,
        closing=nearest(funds.cash),
    )
    return prospects, ledger, funds.months


def _schedule(
    inputs: Inputs, contract: PricedContract, events: list[LedgerRow]
) -> tuple[dict[int, list[LedgerRow]], int]:
    """The events of each month, and how many months are served with the extensions."""
    schedule: dict[int, list[LedgerRow]] = {}
    served = contract.terms.months
    sound = (event for event in events if not event.faulty)
    for event in sorted(sound, key=lambda event: event.kind is not Transaction.EXTENSION):
        with inputs.checking(event):
            month = event.month
            if event.kind in _WORKED_OUT and event.amount:
                raise RuleError("The rules set this amount. Clear the cell.", "amount")
            if event.kind not in _WORKED_OUT and not event.amount:
                raise RuleError(f"{event.kind} needs its amount. Type it.", "amount")
            if event.kind is Transaction.EXTENSION:
                payment.extension_pay(contract.tables, contract.monthly, served + 1 - contract.terms.months)
                if month not in (0, served + 1):
                    raise RuleError(f"This extension is month {served + 1}. Type that.", "month")
                month = served = served + 1
            if month > served:
                raise RuleError(
                    f"The contract ends with month {served}. Type that or an earlier one.", "month"
                )
            schedule.setdefault(month, []).append(event)
    return schedule, served


def _transact(contract: PricedContract, month: int, funds: Funds, event: LedgerRow) -> Quote:
    """An event's change to the war chest. It may also change the trust or the debt."""
    tables, amount, label = contract.tables, event.amount, event.note or str(event.kind)
    match event.kind:
        case Transaction.CLAIM:
            if not contract.terms.battle_loss:
                raise RuleError("This contract has no battle-loss compensation. Remove this row.", "kind")
            return payment.battle_loss(tables, amount, contract.terms.battle_loss)
        case Transaction.WITHDRAWAL:
            if amount > funds.allowance:
                allowed = figure(funds.allowance)
                raise RuleError(
                    f"Month {month} allows {allowed} more. Withdraw less, or take a Loan.", "amount"
                )
            return Quote.of(label, funds.draw(amount), "Advances")
        case Transaction.EARLY_DRAW:
            if contract.basis.rating.value is not Rating.A:
                raise RuleError(
                    "Only an A-rated command may draw early. Take a Withdrawal or a Loan.", "kind"
                )
            return payment.early_draw(tables, funds.draw(funds.trust))
        case Transaction.EXTENSION:
            return _extension(contract, month - contract.terms.months)
        case Transaction.ASSISTANCE:
            held = min(amount, funds.trust)
            funds.trust -= held
            funds.allowance = min(funds.allowance, funds.trust)
            return Quote.of(label, -amount, "Keeping Fit").plus("Taken from the trust", held, "")
        case Transaction.UPKEEP:
            return Quote.of(f"{figure(amount)} a month from now on", 0, "")
        case Transaction.LOAN:
            funds.debt += amount
        case Transaction.REPAYMENT:
            if amount > funds.debt:
                raise RuleError(f"You owe {figure(funds.debt)}. Enter any interest as an Expense.", "amount")
            funds.debt -= amount
    return Quote.of(label, amount if event.kind in (Transaction.INCOME, Transaction.LOAN) else -amount, "")


def _extension(contract: PricedContract, number: int) -> Quote:
    tables, terms = contract.tables, contract.terms
    pay = payment.extension_pay(tables, contract.monthly, number)
    support = payment.support_pay(tables, contract.basis.support_costs.amount, 1, terms.straight).amount
    base = payment.fee_base(tables, pay.amount, pay.amount + support)
    fees = payment.commission(tables, base) + payment.overhead(tables, base, bool(terms.remuneration))
    return pay.plus("Support", support, "").plus("Fees", -fees.amount, "")
