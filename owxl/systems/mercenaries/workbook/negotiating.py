"""Plays the Negotiation sheet's moves in order, or takes the terms as typed."""

from owxl.core.errors import RuleError
from owxl.core.exact import figure, percent
from owxl.records.layout import Inputs
from owxl.systems.mercenaries.rules.names import in_months
from owxl.systems.mercenaries.rules.negotiation import play
from owxl.systems.mercenaries.rules.negotiation_state import Bid, Negotiation
from owxl.systems.mercenaries.rules.rights import Subject, Terms
from owxl.systems.mercenaries.rules.tables import Tables
from owxl.systems.mercenaries.workbook.contract_inputs import Agreed, MoveRow
from owxl.systems.mercenaries.workbook.contract_report import MoveLine, Rights, Stage


def negotiate(
    inputs: Inputs, tables: Tables, negotiation: Negotiation, moves: list[MoveRow]
) -> tuple[Negotiation, list[MoveLine]]:
    lines = []
    for move in moves:
        if move.faulty or move.side is None or move.subject is None:
            continue
        with inputs.checking(move):
            negotiation, change = play(
                tables, negotiation, Bid(move.side, move.subject, move.choice, move.figure)
            )
            choosing = negotiation.left and not (negotiation.signed or negotiation.renegotiating)
            lines.append(
                MoveLine(
                    row=move.source.row,
                    side=move.side,
                    subject=move.subject,
                    terms=move.choice or _result(move.subject, negotiation.terms),
                    change=change.amount,
                    pool=negotiation.pool,
                    turn=negotiation.turn if choosing else "",
                    working=change.working,
                )
            )
    return negotiation, lines


def _result(subject: Subject, terms: Terms) -> str:
    return {
        Subject.LENGTH: in_months(terms.months),
        Subject.PAYMENT: f"Multiplier {'+' if terms.adjustment >= 0 else ''}{figure(terms.adjustment)}",
        Subject.STRAIGHT: percent(terms.straight),
        Subject.BATTLE_LOSS: percent(terms.battle_loss),
        Subject.OWNED: percent(terms.owned or 0),
        Subject.CHARTERED: percent(terms.chartered or 0),
        Subject.SIGN: f"Bonus {percent(terms.bonus)}",
    }.get(subject, "")


def typed_terms(tables: Tables, agreed: Agreed, months: int) -> Terms:
    if 0 < agreed.battle_loss < (least := tables.bargaining.loss_least):
        raise RuleError(f"Battle loss is at least {percent(least)}. Type that, or nothing.", "battle_loss")
    if agreed.carried and (agreed.owned or agreed.chartered):
        raise RuleError("On the employer's ships there is no transport to reimburse. Clear one.", "carried")
    return Terms(
        months,
        adjustment=agreed.adjustment,
        command=agreed.command,
        remuneration=agreed.remuneration,
        salvage=agreed.salvage,
        straight=agreed.straight,
        battle_loss=agreed.battle_loss,
        transport_offered=agreed.carried,
        owned=agreed.owned or None,
        chartered=agreed.chartered or None,
        bonus=agreed.bonus,
    )


def rights(name: str, stage: Stage, terms: Terms) -> Rights:
    offered = "Accepted" if terms.carried_by_employer else "Declined"
    return Rights(
        name=name,
        status=stage,
        months=terms.months,
        adjustment=terms.adjustment,
        command=terms.command or "",
        remuneration={True: "Included", False: "Not included", None: ""}[terms.remuneration],
        salvage=terms.salvage or "",
        straight=terms.straight,
        battle_loss=terms.battle_loss,
        transport={True: offered, False: "None", None: ""}[terms.transport_offered],
        owned=terms.owned,
        chartered=terms.chartered,
        bonus=terms.bonus,
    )
