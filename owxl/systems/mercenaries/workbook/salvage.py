"""Wrecks taken from the field, and each contract's running account of them under its salvage rights."""

from owxl.core.errors import RuleError
from owxl.core.exact import figure, nearest
from owxl.core.names import fold
from owxl.core.quote import Quote
from owxl.systems.mercenaries.rules import prices
from owxl.systems.mercenaries.rules.bargaining import SalvageRights
from owxl.systems.mercenaries.workbook.career import Career
from owxl.systems.mercenaries.workbook.contract_inputs import TERMS
from owxl.systems.mercenaries.workbook.contract_report import SalvageAccount
from owxl.systems.mercenaries.workbook.hardware import billed, newcomer
from owxl.systems.mercenaries.workbook.inputs import Condition
from owxl.systems.mercenaries.workbook.log_inputs import Action, LogRow
from owxl.systems.mercenaries.workbook.service import Service


def account(service: Service) -> SalvageAccount | None:
    """None while the rights, or the share that they need, are unknown."""
    rights, share = SalvageRights.match(service.terms.salvage or ""), service.salvage_share
    if not rights or (rights in prices.BY_SHARE and not share):
        return None
    total, ours = service.kept + service.handed, prices.own_share(rights, share)
    due = prices.salvage_balance(service.tables, rights, total, share, service.kept).amount
    value = nearest(ours * total)
    return SalvageAccount(
        ours, total, value, total - value, service.kept, service.handed, max(due, 0), max(-due, 0)
    )


def take(career: Career, row: LogRow) -> Quote:
    """Keep a wreck, sell it or hand it over. C-bills are its value."""
    wreck = newcomer(row, Condition.DESTROYED)
    value = billed(row, [wreck], lambda each: prices.wreck_value(career.tables, each.price))
    if row.action is Action.SELL_SALVAGE:
        change = value
    else:
        fate = f"Kept as {career.add(wreck).label}" if row.action is Action.KEEP_SALVAGE else "Handed over"
        change = Quote.note(f"{fate}, worth {value.working}")
    names_last_contract = career.latest and fold(row.name) == fold(career.latest.offer.name)
    if not (career.service or names_last_contract or row.action is Action.HAND_OVER):
        return change + Quote.note("With no contract, it is all yours")
    service = career.under_way()
    if not (before := account(service)):
        lacking = "Salvage share" if service.terms.salvage else "Salvage rights"
        raise RuleError(f"{service.offer.name} has no {lacking}. Type that on {TERMS.name}.", "action")
    if row.action is Action.HAND_OVER:
        career.service = service._replace(handed=service.handed + value.amount)
    elif service.terms.salvage in prices.TO_THE_EMPLOYER:
        rights = f"With salvage rights of {service.terms.salvage}, the employer takes every wreck."
        raise RuleError(f"{rights} Choose {Action.HAND_OVER}.", "action")
    else:
        career.service = service._replace(kept=service.kept + value.amount)
    after = account(career.service) or before
    words = f"Your share so far is {figure(after.ours)} of {figure(after.total)}"
    if after.excess:
        words += f", and you keep {figure(after.excess)} too much"
    return change.plus("Paid in exchange", after.paid - before.paid, "Salvage Rights") + Quote.note(words)
