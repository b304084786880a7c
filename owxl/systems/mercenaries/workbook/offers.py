"""Gathers each contract's rows from the Contracts, Agreed terms and Negotiation sheets."""

from dataclasses import dataclass, field
from typing import TypeVar

from owxl.core.names import fold, look_up
from owxl.records.layout import Inputs
from owxl.systems.mercenaries.workbook.contract_inputs import (
    CONTRACTS,
    NEGOTIATION,
    TERMS,
    Agreed,
    MoveRow,
    Offer,
)

Row = TypeVar("Row", Agreed, MoveRow)


@dataclass
class Papers:
    """All that is typed about one contract."""

    offer: Offer
    agreed: Agreed = field(default_factory=Agreed)
    moves: list[MoveRow] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.offer.name


def papers_in(inputs: Inputs) -> dict[str, Papers]:
    """By the contract's folded name, in the order of the sheet."""
    found: dict[str, Papers] = {}
    for offer in inputs.rows(CONTRACTS):
        name = offer.name or ", ".join(filter(None, (offer.employer, offer.mission))) or "Contract"
        if twin := found.get(fold(name)):
            message = f"Row {twin.offer.source.row} has this name too. Give each contract its own."
            inputs.refuse(offer, message, "name")
        else:
            found[fold(name)] = Papers(offer.model_copy(update={"name": name}))
    for papers, move in _with_contracts(inputs, found, inputs.rows(NEGOTIATION)):
        papers.moves.append(move)
    for papers, agreed in _with_contracts(inputs, found, inputs.rows(TERMS)):
        if papers.agreed.source.row:
            message = f"Row {papers.agreed.source.row} has the terms of {papers.name}. Name another contract."
            inputs.refuse(agreed, message, "contract")
        else:
            papers.agreed = agreed
    return found


def _with_contracts(
    inputs: Inputs, contracts: dict[str, Papers], rows: list[Row]
) -> list[tuple[Papers, Row]]:
    """Each row with its contract. A blank means as in the row above, or at the top the first contract."""
    name, pairs = next(iter(contracts), ""), []
    for row in rows:
        name = row.contract or name
        with inputs.checking(row):
            pairs.append((look_up(name, contracts, "contract", "contract"), row))
    return pairs
