"""Plays a move of a negotiation, by the rules of turns, renegotiation and signing (Bargaining System)."""

from dataclasses import replace
from fractions import Fraction

from owxl.core.errors import RuleError
from owxl.core.exact import figure, percent
from owxl.core.quote import Quote
from owxl.systems.mercenaries.rules.bargaining import agenda_cost, signing_bonus
from owxl.systems.mercenaries.rules.moves import MOVE_RULES
from owxl.systems.mercenaries.rules.negotiation_state import Bid, Negotiation, PastMove
from owxl.systems.mercenaries.rules.rights import Choice, Right, Side, Subject, Terms
from owxl.systems.mercenaries.rules.tables import Tables

RENEGOTIABLE = (Right.COMMAND, Right.SALVAGE, Right.SUPPORT, Right.TRANSPORT)
_NEED_NO_MOVE = (Right.LENGTH, Right.PAYMENT)  # The offer as it stands settles these.
_BY_LEVEL = (Subject.COMMAND, Subject.REMUNERATION, Subject.SALVAGE, Subject.SUPPORT, Subject.TRANSPORT)


def play(tables: Tables, negotiation: Negotiation, bid: Bid) -> tuple[Negotiation, Quote]:
    """The negotiation after a move, and the change to the pool. An illegal move raises `RuleError`."""
    right = bid.subject.right
    if negotiation.signed and bid.subject is not Subject.FORCED:
        raise RuleError("The contract is signed. Move this row above Sign, or remove it.", "subject")
    if bid.choice and bid.subject not in _BY_LEVEL:
        raise RuleError(f"{bid.subject} takes no level. Clear it.", "choice")
    if bid.figure and (not right or bid.subject in _BY_LEVEL):
        raise RuleError(f"{bid.subject} takes no figure. Clear it.", "figure")
    if (
        bid.side is not Side.UNIT
        and bid.subject is not Subject.SIGN
        and (not right or negotiation.renegotiating)
    ):
        raise RuleError(f"Only the {Side.UNIT} make this move. Change the side, or remove the row.", "side")
    after, change = (
        _move_on_right(tables, negotiation, bid, right)
        if right
        else _PROCEDURE[bid.subject](tables, negotiation)
    )
    if negotiation.pool + change.amount < 0:
        raise RuleError(
            f"This costs {figure(-change.amount)} points and the pool holds {figure(negotiation.pool)}. "
            "Ask for less, or concede something first."
        )
    return replace(after, pool=negotiation.pool + change.amount), change


def _move_on_right(
    tables: Tables, negotiation: Negotiation, bid: Bid, right: Right
) -> tuple[Negotiation, Quote]:
    if right is not negotiation.on_table:
        negotiation = (
            _reopen(negotiation, right) if negotiation.renegotiating else _choose(negotiation, right)
        )
    if negotiation.renegotiating and bid.subject in (Subject.SUPPORT, Subject.TRANSPORT):
        raise RuleError(
            "A renegotiation improves only the percentages. Choose one of those moves.", "subject"
        )
    rule, order, opens = MOVE_RULES[bid.subject]
    if not negotiation.renegotiating:
        _check_order([move.bid.side for move in negotiation.about(bid.subject)], bid, order, opens)
    terms, change = rule(tables, negotiation, bid)
    return replace(negotiation, terms=terms, past=(*negotiation.past, PastMove(bid, terms))), change


def _check_order(moved: list[Side], bid: Bid, order: tuple[Side, ...], opens: bool) -> None:
    if opens and not moved and bid.side is not order[0]:
        raise RuleError(f"The first move on {bid.subject} is by the {order[0]}. Add it above.", "side")
    turns = iter(order or [bid.side])
    if not all(side in turns for side in (*moved, bid.side)):
        sequence = ", then ".join(order) or "one side only"
        raise RuleError(
            f"Out of turn. On {bid.subject} the moves are by: {sequence}. Put each whole move in one row.",
            "side",
        )


def _choose(negotiation: Negotiation, right: Right) -> Negotiation:
    if right is Right.TRANSPORT and negotiation.forced:
        raise RuleError(
            "A forced renegotiation accepts the employer's transport. Remove this row.", "subject"
        )
    if right not in negotiation.left:
        raise RuleError(f"{right} is already settled. Keep its rows together, or Renegotiate.", "subject")
    ours = negotiation.turn is Side.UNIT
    return replace(
        negotiation,
        chosen=(*negotiation.chosen, (right, negotiation.turn)),
        on_table=right,
        turn=Side.EMPLOYER if ours else Side.UNIT,
        seized=negotiation.seized if ours else 0,
    )


def _reopen(negotiation: Negotiation, right: Right) -> Negotiation:
    if negotiation.on_table:
        raise RuleError(
            f"Only one right is renegotiated, and it is {negotiation.on_table}. Remove this row.", "subject"
        )
    if right not in RENEGOTIABLE:
        raise RuleError(f"{right} cannot be renegotiated. Choose from: {', '.join(RENEGOTIABLE)}.", "subject")
    return replace(negotiation, on_table=right)


def _seize(tables: Tables, negotiation: Negotiation) -> tuple[Negotiation, Quote]:
    if negotiation.renegotiating or not negotiation.left:
        raise RuleError("No right is left to choose. Remove this row.", "subject")
    # The book's negotiator pays for the very first choice, though it is hers anyway.
    if negotiation.turn is Side.UNIT and (negotiation.chosen or negotiation.seized):
        raise RuleError("The next choice is already yours. Remove this row.", "subject")
    seized = negotiation.seized + 1
    return replace(negotiation, turn=Side.UNIT, seized=seized, on_table=None), -agenda_cost(tables, seized)


def _require_settled(tables: Tables, negotiation: Negotiation) -> None:
    if unsettled := [right for right in negotiation.left if right not in _NEED_NO_MOVE]:
        raise RuleError(f"Still to be negotiated: {', '.join(unsettled)}. Add the rows above.", "subject")
    terms = negotiation.terms
    if terms.support in (Choice.BATTLE_LOSS, Choice.BOTH) and not terms.battle_loss:
        least = percent(tables.bargaining.loss_least)
        raise RuleError(
            f"Battle loss is at least {least}. Add your demand among the Support rows.", "subject"
        )


def _renegotiate(tables: Tables, negotiation: Negotiation) -> tuple[Negotiation, Quote]:
    if negotiation.renegotiating:
        raise RuleError("A contract is renegotiated only once. Remove this row.", "subject")
    _require_settled(tables, negotiation)
    lost = 1 - tables.bargaining.renegotiation_keeps
    change = Quote.of(f"{percent(lost)} of the pool", -lost * negotiation.pool, "Leftover Points")
    return replace(negotiation, renegotiating=True, on_table=None), change


def _sign(tables: Tables, negotiation: Negotiation) -> tuple[Negotiation, Quote]:
    _require_settled(tables, negotiation)
    bonus = signing_bonus(tables, Fraction(negotiation.pool), negotiation.renegotiating)
    terms = replace(negotiation.terms, bonus=Fraction(bonus.value))
    return replace(negotiation, terms=terms, signed=True), Quote.of(bonus.working, -negotiation.pool, "")


def _force(tables: Tables, negotiation: Negotiation) -> tuple[Negotiation, Quote]:
    if not negotiation.signed or negotiation.terms.carried_by_employer:
        raise RuleError(
            "This is for a signed contract whose transport you cannot pay. Remove this row.",
            "subject",
        )
    loss, months = tables.bargaining.forced_loss, negotiation.opening_months
    change = Quote.of("The opening pool again", negotiation.opening_pool, "Transportation")
    anew = replace(
        Negotiation.open(negotiation.opening_pool, months),
        terms=Terms(months, transport_offered=True),
        forced=True,
    )
    return anew, change.times(f"Less {percent(loss)}", 1 - loss, "")


_PROCEDURE = {
    Subject.SEIZE: _seize,
    Subject.RENEGOTIATE: _renegotiate,
    Subject.SIGN: _sign,
    Subject.FORCED: _force,
}
