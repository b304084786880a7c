"""Looks ahead from the Log's last row: the contract under way to its end, and each open offer after that."""

from dataclasses import dataclass

from owxl.core.exact import figure
from owxl.core.names import fold
from owxl.systems.mercenaries.workbook import gains
from owxl.systems.mercenaries.workbook.cash_flow import Account, Books
from owxl.systems.mercenaries.workbook.contract_report import Contract, Gain, Month, Stage
from owxl.systems.mercenaries.workbook.log_inputs import Action
from owxl.systems.mercenaries.workbook.replay import CareerReplay


@dataclass(frozen=True)
class Outlook:
    contracts: list[Contract]  # The signed ones, then the open offers.
    current: Contract | None  # The one under way, or else the last of those.
    months: list[Month]
    gains: list[Gain]  # For the last open offer.


def outlook(replay: CareerReplay) -> Outlook:
    """This plays the books on, so take what is needed of today first."""
    books, inputs = replay.books, replay.inputs
    serving, service = books.account, books.career.service
    if service and books.career.upkeep != (actual := books.career.monthly_cost):
        rates = f"The roster costs {figure(actual)} a month, not {figure(books.career.upkeep)}."
        inputs.remark(service.offer, f"{rates} Log New upkeep, in the month that it changed.", "upkeep")
    books.forecast()
    books.catch_up_with_rules()
    accounts = list(books.accounts)
    contracts = [each.statement(Stage.SIGNED if each is serving else _ending(each)) for each in accounts]
    offers = list(replay.open.values())
    months, advice, trial = books.months, list[Gain](), None
    for papers in offers:
        career = books.career.copy()
        deal, ships, upkeep = replay.deal(career, papers), career.all_ships(), career.upkeep
        contract, trial = deal.contract, None
        if deal.signing and contract.rights:
            trial = Books(career, books.league, entries=dict(books.entries))
            trial.sign(contract, deal.signing)
            trial.is_forecast = True
            trial.forecast()
            accounts += trial.accounts
            contract = trial.accounts[0].statement(contract.rights.status)
        contracts.append(contract)
        if papers is offers[-1]:
            advice = gains.gains(inputs, deal, ships, upkeep, contract.profit)
    if trial and not serving:
        months = months + trial.months
    elif replay.lines and not serving:
        books.end_month()
    for account in accounts:
        _remark_on(replay, account)
    current = contracts[len(books.accounts) - 1] if serving else contracts[-1] if contracts else None
    return Outlook(contracts, current, months, advice)


def _ending(account: Account) -> Stage:
    if Action.BREACH in account.outcomes:
        return Stage.BREACHED
    return Stage.ENDED if account.last and account.last.stage is Stage.ENDED else Stage.COMPLETED


def _remark_on(replay: CareerReplay, account: Account) -> None:
    inputs, offer, months = replay.inputs, account.contract.offer, account.months
    if short := next((month for month in months if month.status and month.balance < 0), None):
        cure = (
            "a Forced renegotiation"
            if short is months[0] and account.signing.costs.bill.amount
            else "withdrawals"
        )
        message = f"The war chest runs out at {short.name}, by {figure(-short.balance)}."
        inputs.remark(offer, f"{message} Try a larger advance, a Loan, or {cure}.", "advance")
    if not (months[-1].status or account.outcomes):
        message = "This is over, with no outcome. Add one to the Log, such as Success, before the next Sign."
        inputs.remark(offer, message, "name")
    if any(line.profit and fold(line.name) == fold(offer.name) for line in replay.history):
        inputs.remark(offer, "History has a profit for this contract too. Keep only one of the two.", "name")
