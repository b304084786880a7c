"""What one move of a negotiation does to the terms and to the Bargaining Pool (Bargaining System)."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from owxl.core.errors import RuleError
from owxl.core.exact import down, figure, percent
from owxl.core.quote import Quote
from owxl.systems.mercenaries.rules.bargaining import PERCENTAGE_POINT, Level, buyback
from owxl.systems.mercenaries.rules.names import in_months
from owxl.systems.mercenaries.rules.negotiation_state import Bid, Negotiation, trade, within
from owxl.systems.mercenaries.rules.rights import (
    COMMAND_LEVELS,
    SALVAGE_LEVELS,
    SUPPORT_TYPES,
    YES_OR_NO,
    Choice,
    Side,
    Subject,
    Terms,
)
from owxl.systems.mercenaries.rules.tables import Tables

MoveRule = Callable[[Tables, Negotiation, Bid], tuple[Terms, Quote]]


def _generous(tables: Tables, negotiation: Negotiation, offer: str, points: int, rule: str) -> Quote:
    most = tables.bargaining.most_of_pool
    taken = Quote.of(f"{offer} offered", points, rule)
    return -taken.at_most(f"At most {percent(most)} of the pool", most * negotiation.pool, "")


def _length(tables: Tables, negotiation: Negotiation, bid: Bid) -> tuple[Terms, Quote]:
    table, opening, now = tables.bargaining, negotiation.opening_months, negotiation.terms.months
    months = bid.figure or now
    if months == now:
        return negotiation.terms, Quote()
    if opening >= table.fixed_from:
        raise RuleError(f"A contract of {opening} months has a fixed length. Clear the figure.", "figure")
    if bid.side is Side.UNIT:
        within(months, max(opening - table.most_months, 1), opening + table.most_months, in_months)
    else:
        within(months, min(opening, now), max(opening, now), in_months)
    change = trade(tables, "length" if bid.side is Side.UNIT else "length_negated", months - now, in_months)
    return replace(negotiation.terms, months=int(months)), change


def _payment(tables: Tables, negotiation: Negotiation, bid: Bid) -> tuple[Terms, Quote]:
    most = tables.bargaining.most_pay_change
    within(bid.figure, -most if bid.side is Side.UNIT else 0, most, figure)
    name = "pay_offered" if bid.side is Side.EMPLOYER else "pay_raised" if bid.figure > 0 else "pay_cut"
    terms = replace(negotiation.terms, adjustment=negotiation.terms.adjustment + bid.figure)
    return terms, trade(tables, name, bid.figure, figure)


def _level(tables: Tables, negotiation: Negotiation, bid: Bid) -> tuple[Terms, Quote]:
    is_command = bid.subject is Subject.COMMAND
    level = bid.one_of(COMMAND_LEVELS if is_command else SALVAGE_LEVELS)
    offered = negotiation.terms.command if is_command else negotiation.terms.salvage
    terms = (
        replace(negotiation.terms, command=level) if is_command else replace(negotiation.terms, salvage=level)
    )
    table, rule = tables.bargaining, f"{bid.subject} Rights"
    if offered is None:
        if (cost := table.levels[level].cost) < 0:
            return terms, _generous(tables, negotiation, level, table.generous_offer, rule)
        return terms, Quote.of(f"{level} offered", cost, rule)
    try:
        price = buyback(tables, Level(offered), Level(level))
    except RuleError as error:
        raise RuleError(str(error), "choice") from None
    if not negotiation.renegotiating:
        return terms, -price
    if price.amount <= 0:
        raise RuleError(f"A renegotiation must improve on {offered}. Choose a better level.", "choice")
    return terms, -price.times("Renegotiated", table.renegotiation_multiplier, "Leftover Points")


def _remuneration(tables: Tables, negotiation: Negotiation, bid: Bid) -> tuple[Terms, Quote]:
    if bid.side is not (chooser := negotiation.chosen[-1][1]):
        raise RuleError(f"The side that chooses Remuneration decides it, and that is the {chooser}.", "side")
    included, points = bid.one_of(YES_OR_NO) is Choice.PROVIDED, tables.bargaining.remuneration
    change = Quote.of("Included" if included else "Left out", -points if included else points, "Remuneration")
    return replace(negotiation.terms, remuneration=included), change


def _support(tables: Tables, negotiation: Negotiation, bid: Bid) -> tuple[Terms, Quote]:
    table, offered, wanted = tables.bargaining, negotiation.terms.support, bid.one_of(SUPPORT_TYPES)
    if negotiation.about(Subject.STRAIGHT) or negotiation.about(Subject.BATTLE_LOSS):
        raise RuleError("The type of support comes before its percentages. Move this row up.", "subject")
    straight = Fraction(0) if wanted is Choice.BATTLE_LOSS else table.straight_start
    terms, rule = replace(negotiation.terms, support=wanted, straight=straight), "Support Rights"
    if offered is None and wanted is Choice.BOTH:
        return terms, _generous(tables, negotiation, wanted, table.both_supports_offered, rule)
    if offered in (None, wanted):
        return terms, Quote()
    if offered is Choice.BOTH:
        return terms, Quote.of("One type rejected", table.reject_support, rule)
    if wanted is Choice.BOTH:
        return terms, Quote.of("Both types", -table.add_support, rule)
    return terms, Quote.of(f"Changed to {wanted}", -table.change_support, rule)


def _require_support(negotiation: Negotiation, wanted: Choice) -> None:
    if negotiation.terms.support not in (wanted, Choice.BOTH):
        raise RuleError(f"This contract has no {wanted.lower()}. Win it first, in a Support row.", "subject")


def _straight(tables: Tables, negotiation: Negotiation, bid: Bid) -> tuple[Terms, Quote]:
    _require_support(negotiation, Choice.STRAIGHT)
    now = negotiation.terms.straight
    share = bid.share or now
    if bid.side is Side.EMPLOYER:
        within(share, now, tables.bargaining.straight_employer_most)
        name = "straight_offered"
    elif negotiation.renegotiating:
        within(share, now, 1)
        name = "straight_renegotiated"
    else:
        within(share, 0, 1)
        name = "straight_raised" if share > now else "straight_cut"
    return replace(negotiation.terms, straight=share), trade(tables, name, share - now, part_step=share == 1)


def _battle_loss(tables: Tables, negotiation: Negotiation, bid: Bid) -> tuple[Terms, Quote]:
    _require_support(negotiation, Choice.BATTLE_LOSS)
    table, now = tables.bargaining, negotiation.terms.battle_loss
    earlier = negotiation.about(Subject.BATTLE_LOSS)
    share = bid.share or now
    terms = replace(negotiation.terms, battle_loss=share)
    if negotiation.renegotiating or not earlier:
        within(share, max(now, table.loss_least), table.loss_most)
        name = "loss_renegotiated" if negotiation.renegotiating else "loss_asked"
        return terms, trade(tables, name, share - now)
    asked = earlier[0].terms.battle_loss
    cheap_cut = down(asked * (1 - table.loss_cut_to) / PERCENTAGE_POINT) * PERCENTAGE_POINT
    if bid.side is Side.EMPLOYER:
        within(share, max(asked * table.loss_deep_cut_to, table.loss_least), asked)
        cheap = min(asked - share, cheap_cut)
        deep = asked - share - cheap
        return terms, trade(tables, "loss_cut", cheap) + trade(tables, "loss_cut_deeply", deep)
    if share != now and asked - now <= cheap_cut:
        raise RuleError("You may raise it again only after a cut of over half. Remove this row.", "figure")
    within(share, now, asked)
    return terms, trade(tables, "loss_restored", share - now)


def _transport(tables: Tables, negotiation: Negotiation, bid: Bid) -> tuple[Terms, Quote]:
    if bid.one_of(YES_OR_NO) is Choice.PROVIDED:
        return replace(negotiation.terms, transport_offered=True), Quote()
    # The opening share for the command's own ships needs no move.
    terms = replace(negotiation.terms, transport_offered=False, owned=tables.bargaining.owned_start)
    return terms, Quote.of("No transport offered", tables.bargaining.no_transport, "Transport")


def _rejected_offer(negotiation: Negotiation, bid: Bid) -> bool:
    """Whether the employer's transport was turned down, which alone lets it cut a reimbursement."""
    if negotiation.terms.transport_offered is None:
        raise RuleError("The employer's Transport row comes first. Add it above.", "subject")
    if (
        not negotiation.terms.transport_offered
        and negotiation.about(bid.subject)
        and not negotiation.renegotiating
    ):
        raise RuleError("With no transport offered, the mercenaries' first figure stands. Remove this row.")
    return negotiation.terms.transport_offered


def _renegotiated_transport(tables: Tables, now: Fraction | None, bid: Bid) -> tuple[Fraction, Quote]:
    if now is None:
        raise RuleError(f"This contract has no {bid.subject.lower()} to improve. Choose another.", "subject")
    within(bid.share, now, 1)
    return bid.share, trade(tables, "transport_renegotiated", bid.share - now)


def _owned(tables: Tables, negotiation: Negotiation, bid: Bid) -> tuple[Terms, Quote]:
    table, now = tables.bargaining, negotiation.terms.owned
    start = table.owned_start_rejecting if _rejected_offer(negotiation, bid) else table.owned_start
    if negotiation.renegotiating:
        share, change = _renegotiated_transport(tables, now, bid)
        return replace(negotiation.terms, owned=share), change
    ours = "owned_restored" if negotiation.about(Subject.OWNED) else "owned_raised"
    name = "owned_cut" if bid.side is Side.EMPLOYER else ours
    now = start if now is None else now
    share = bid.share or now
    if bid.side is Side.EMPLOYER:
        within(share, start, now)
    else:
        within(share, now, start + table.owned_most_raise)
    return replace(negotiation.terms, owned=share), trade(tables, name, share - now)


def _chartered(tables: Tables, negotiation: Negotiation, bid: Bid) -> tuple[Terms, Quote]:
    table, now = tables.bargaining, negotiation.terms.chartered
    start = table.chartered_start_rejecting if _rejected_offer(negotiation, bid) else table.chartered_start
    if negotiation.renegotiating:
        share, change = _renegotiated_transport(tables, now, bid)
    elif now is None:
        share = within(bid.share or start, start, start + table.chartered_most_raise)
        change = Quote.of("Chartering", -table.charter, "Transport")
        change += trade(tables, "chartered_raised", share - start)
    else:
        share = within(bid.share or now, start, now)
        change = trade(tables, "chartered_cut", share - now)
    return replace(negotiation.terms, chartered=share), change


_US, _THEM = Side.UNIT, Side.EMPLOYER
# For each subject: its rule, the order of the sides' moves, and whether the first of them must be made.
MOVE_RULES: dict[Subject, tuple[MoveRule, tuple[Side, ...], bool]] = {
    Subject.LENGTH: (_length, (_THEM, _US, _THEM), False),
    Subject.PAYMENT: (_payment, (_THEM, _US), False),
    Subject.COMMAND: (_level, (_THEM, _US), True),
    Subject.REMUNERATION: (_remuneration, (), False),
    Subject.SALVAGE: (_level, (_THEM, _US), True),
    Subject.SUPPORT: (_support, (_THEM, _US), True),
    Subject.STRAIGHT: (_straight, (_THEM, _US), False),
    Subject.BATTLE_LOSS: (_battle_loss, (_US, _THEM, _US), True),
    Subject.TRANSPORT: (_transport, (_THEM,), True),
    Subject.OWNED: (_owned, (_US, _THEM, _US), True),
    Subject.CHARTERED: (_chartered, (_US, _THEM), True),
}
