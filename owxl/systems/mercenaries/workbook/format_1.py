"""Reads a format 1 command, which held one contract on its Contract, Terms and Ledger sheets.

The offer and its terms each become a row of today's tables. A contract that was signed gets a Sign row in the
Log, followed by the Ledger's rows in the order of their months, with the time that passes between them. Each
row keeps its old cells as its source, so that results and problems still appear beside them.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any

from pydantic import create_model

from owxl.core import exact
from owxl.core.errors import RuleError, quoted
from owxl.core.values import is_blank
from owxl.records.columns import Column
from owxl.records.layout import FormSheet, InputSheet, Table
from owxl.records.rows import Record, Source, Typed
from owxl.systems.mercenaries.rules.rights import Subject
from owxl.systems.mercenaries.workbook.contract_inputs import CONTRACTS, NEGOTIATION, TERMS
from owxl.systems.mercenaries.workbook.log_inputs import LOG, Action


def _model(name: str, /, **titles: str) -> type[Record]:
    """Only the headings matter: today's tables check what is typed."""
    fields: dict[str, Any] = {field: (Annotated[Any, Column(title)], None) for field, title in titles.items()}
    return create_model(name, __base__=Record, **fields)


_CONTRACT = FormSheet(
    "Contract",
    "",
    _model(
        "Contract",
        name="Contract name",
        employer="Employer",
        mission="Mission",
        world="World",
        objective="Primary objectives",
        date="Date signed",
        months="Length in months",
        vs_clans="Against the Clans",
        employer_multiplier="Employer's multiplier",
        mission_multiplier="Mission's multiplier",
        formations="Sub-units taking it",
        freelancer="Freelance negotiator",
        jumps="Jumps",
        travel="Months of travel each way",
        optimum_number="Optimum DropShips",
        optimum_cost="Optimum DropShip cost",
        jump_fee="Recharge-station fee",
        advance="Advance drawn",
        withdraw="Withdraw all allowed",
        points="Rating points at signing",
        quality="Quality at signing",
        negotiator="Negotiator at signing",
        salaries="Combat salaries at signing",
        support_costs="Support costs at signing",
        transport="Transport paid at signing",
        upkeep="Upkeep at signing",
    ),
)
_TERMS = FormSheet(
    "Terms",
    "",
    _model(
        "Terms",
        adjustment="Change to the multiplier",
        command="Command rights",
        salvage="Salvage rights",
        remuneration="Remuneration",
        straight="Straight support",
        battle_loss="Battle loss",
        carried="Employer's transport",
        owned="Owned transport",
        chartered="Chartered transport",
        bonus="Signing bonus",
    ),
)
_LEDGER = Table(
    "Ledger", "", _model("Ledger", month="Month", action="Event", amount="Amount", note="Note"), 0, "ledger"
)
RETIRED = (_CONTRACT, _TERMS, _LEDGER)
NOTICE = (
    "The war chest is the cash as of the Ledger's last month. Changing Ships changes a signed contract's "
    "charter bill. Use owxl's Upgrade for a career's Log, and make such changes there."
)


def _filled(forms: list[Typed]) -> list[Typed]:
    return [
        (source, cells)
        for source, cells in forms
        if any(each and not is_blank(each) for each in cells.values())
    ]


def _number(cell: Any) -> int | None:
    """None for a cell that today's tables will refuse."""
    with suppress(RuleError):
        return number if (number := 0 if is_blank(cell) else exact.whole(cell)) >= 0 else None
    return None


def convert(read: Callable[[InputSheet], list[Typed]]) -> dict[str, list[Typed]]:
    forms, terms, ledger = read(_CONTRACT), _filled(read(_TERMS)), read(_LEDGER)
    moves = [(Subject.match(str(cells.get("subject"))), cells) for _, cells in read(NEGOTIATION)]
    if not (_filled(forms) or terms or ledger or moves):
        return {CONTRACTS.name: [], TERMS.name: [], LOG.name: []}
    source, cells = forms[0] if forms else (Source(_CONTRACT.name), {})
    offer = {name: cell for name, cell in cells.items() if name != "date"} or {"name": "Contract"}
    months, is_signed = _number(offer.get("months")) or 0, False
    for subject, move in moves:
        if subject is Subject.LENGTH:
            months = _number(move.get("figure")) or months
        elif subject is Subject.FORCED:
            months = _number(offer.get("months")) or 0
        is_signed = subject is Subject.SIGN or (is_signed and subject is not Subject.FORCED)
    log: list[Typed] = []
    if is_signed or terms or ledger or cells.get("date"):
        sign = {"date": cells.get("date"), "action": Action.SIGN.value, "name": offer.get("name")}
        log = [(source, {name: cell for name, cell in sign.items() if cell})]
        log += _events(ledger, months, _number(offer.get("travel")) or 0)
    return {CONTRACTS.name: [(source, offer)], TERMS.name: terms, LOG.name: log}


def _events(ledger: list[Typed], months: int, travel: int) -> list[Typed]:
    extends = [Action.match(str(cells.get("action"))) is Action.EXTENSION for _, cells in ledger]
    served, dated = months + sum(extends), []
    for (source, cells), is_extension in zip(ledger, extends, strict=True):
        row, month = (
            {name: cell for name, cell in cells.items() if name != "month"},
            _number(cells.get("month")),
        )
        if month is None or month > served:
            row["undecided"] = f"Month {quoted(cells['month'])} is not one of the contract's {served}."
            source, month = source._replace(cells={**source.cells, "undecided": source.cells["month"]}), 0
        # An extension is agreed before the month that it adds.
        dated.append((min(max(month - 1, 0), months) if is_extension else month, source, row))
    log: list[Typed] = []
    now = 1 - travel
    for month, source, row in sorted(dated, key=lambda entry: entry[0]):
        if month and month > now:
            log.append((source, {"action": Action.TIME.value, "count": month - now}))
            now = month
        log.append((source, row))
    return log
