"""The profit that each next Bargaining Point would buy, right by right.

Each step is priced in points as the negotiation would price it, and in C-bills by pricing the whole contract
again with that one term changed. A right that is not yet on the table starts from the book's opening figure.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from owxl.core.exact import Exact, counted, figure, nearest, percent
from owxl.records.layout import Inputs
from owxl.systems.mercenaries.rules import prices
from owxl.systems.mercenaries.rules.bargaining import (
    PERCENTAGE_POINT,
    CommandRights,
    Level,
    SalvageRights,
    buyback,
)
from owxl.systems.mercenaries.rules.names import in_months
from owxl.systems.mercenaries.rules.negotiation import RENEGOTIABLE
from owxl.systems.mercenaries.rules.negotiation_state import Negotiation
from owxl.systems.mercenaries.rules.rights import Choice, Right, Side, Subject, Terms
from owxl.systems.mercenaries.workbook import transport_costs
from owxl.systems.mercenaries.workbook.contract import Deal, attempt, payment_under
from owxl.systems.mercenaries.workbook.contract_report import Basis, Gain
from owxl.systems.mercenaries.workbook.inputs import Ship
from owxl.systems.mercenaries.workbook.service import Service

_MILLION = 1_000_000


class Step(NamedTuple):
    subject: str
    words: str
    points: Exact
    before: Terms
    after: Terms
    note: str = ""
    is_known: bool = True  # Whether its worth can be told from what is typed.


class Bargainer:
    def __init__(self, service: Service, negotiation: Negotiation, ships: list[Ship]) -> None:
        self.service, self.negotiation, self.ships = service, negotiation, ships
        self.table, self.terms = service.tables.bargaining, negotiation.terms

    def is_open(self, right: Right) -> bool:
        state = self.negotiation
        return not state.renegotiating and (right in state.left or right is state.on_table)

    def steps(self) -> Iterator[Step]:
        makers = {
            Right.LENGTH: self._length,
            Right.PAYMENT: self._payment,
            Right.COMMAND: self._command,
            Right.REMUNERATION: self._remuneration,
            Right.SALVAGE: self._salvage,
            Right.SUPPORT: self._support,
            Right.TRANSPORT: self._transport,
        }
        state = self.negotiation
        for right, make in makers.items():
            if self.is_open(right) or (
                state.renegotiating and state.on_table in (None, right) and right in RENEGOTIABLE
            ):
                yield from make()
            elif right in RENEGOTIABLE and not state.renegotiating:
                note = "Settled: only by renegotiating, which first halves the pool"
                yield from (step._replace(note=f"{step.note}. {note}".lstrip(". ")) for step in make())
        points = self.table.points_per_bonus / (self.table.renegotiation_keeps if state.renegotiating else 1)
        after = replace(self.terms, bonus=PERCENTAGE_POINT)
        yield Step("Signing bonus", "1% more", points, self.terms, after, "What points left over are worth")

    def _length(self) -> Iterator[Step]:
        opening, months = self.negotiation.opening_months, self.terms.months
        rate = self.table.trades["length"]
        if opening < self.table.fixed_from and months + rate.step <= opening + self.table.most_months:
            after = replace(self.terms, months=int(months + rate.step))
            words = f"{months} to {in_months(after.months)}"
            yield Step(Subject.LENGTH, words, -rate.points, self.terms, after, "After the added upkeep")

    def _payment(self) -> Iterator[Step]:
        rate, moves = self.table.trades["pay_raised"], self.negotiation.about(Subject.PAYMENT)
        ours = sum(move.bid.figure for move in moves if move.bid.side is Side.UNIT)
        if ours + rate.step <= self.table.most_pay_change:
            after = replace(self.terms, adjustment=self.terms.adjustment + rate.step)
            yield Step(Subject.PAYMENT, f"Multiplier +{figure(rate.step)}", -rate.points, self.terms, after)

    def _remuneration(self) -> Iterator[Step]:
        if self.terms.remuneration is None:
            points, after = self.table.remuneration, replace(self.terms, remuneration=True)
            note = f"It costs {points}, where leaving it out gains {points}"
            yield Step(Subject.REMUNERATION, "Included", 2 * points, self.terms, after, note)

    def _better(self, right: Right, levels: list[str], now: str | None) -> Iterator[Step]:
        """Levels run from the best. Before the employer's offer, that is taken to be the worst."""
        start, field = now or levels[-1], right.lower()
        for level in reversed(levels[: levels.index(start)]):
            points = buyback(self.service.tables, Level(start), Level(level)).amount
            points *= 1 if self.is_open(right) else self.table.renegotiation_multiplier
            yield Step(
                right, f"{start} to {level}", points, self._with(field, start), self._with(field, level)
            )

    def _command(self) -> Iterator[Step]:
        for step in list(self._better(Right.COMMAND, list(CommandRights), self.terms.command))[:1]:
            yield step._replace(note="It buys a say in the field, and no C-bills")

    def _salvage(self) -> Iterator[Step]:
        for step in self._better(Right.SALVAGE, list(SalvageRights), self.terms.salvage):
            by_share = step.before.salvage in prices.BY_SHARE or step.after.salvage in prices.BY_SHARE
            if not self.service.offer.wrecks:
                yield step._replace(note="Type Expected salvage on Contracts", is_known=False)
            elif by_share and not self.service.salvage_share:
                yield step._replace(note="Type the Salvage share on Agreed terms", is_known=False)
            else:
                yield step._replace(note=f"If the wrecks are worth {figure(self.service.offer.wrecks)}")

    def _raised(
        self, subject: Subject, field: str, start: Fraction, most: Exact, trade: str, renegotiated: str
    ) -> Iterator[Step]:
        """One step up in a percentage. Once its right is settled, the rate is that of `renegotiated`."""
        is_open = self.is_open(subject.right or Right.SUPPORT)
        rate = self.table.trades[trade if is_open else renegotiated]
        if (end := min(start + rate.step, most)) > start:
            words = f"{percent(start)} to {percent(end)}"
            yield Step(subject, words, -rate.points, self._with(field, start), self._with(field, end))

    def _support(self) -> Iterator[Step]:
        terms, table, losses = self.terms, self.table, self.service.offer.losses
        if terms.support is not Choice.BATTLE_LOSS:
            start = terms.straight if terms.support else table.straight_start
            yield from self._raised(
                Subject.STRAIGHT, "straight", start, 1, "straight_raised", "straight_renegotiated"
            )
        if terms.support is not Choice.STRAIGHT:
            start = terms.battle_loss or table.loss_least
            is_cut = len(self.negotiation.about(Subject.BATTLE_LOSS)) > 1
            trades = "loss_restored" if is_cut else "loss_asked", "loss_renegotiated"
            for step in self._raised(Subject.BATTLE_LOSS, "battle_loss", start, table.loss_most, *trades):
                each = figure(nearest((step.after.battle_loss - start) * _MILLION))
                unknown = f"{each} for each {_MILLION:,} lost. Type Expected losses on Contracts"
                yield step._replace(
                    note=f"If you lose {figure(losses)}" if losses else unknown, is_known=bool(losses)
                )

    def _transport(self) -> Iterator[Step]:
        terms, table, fleet = self.terms, self.table, transport_costs.Fleet(self.ships)
        if not (self.service.offer.jumps and fleet.dropships):
            return
        rejecting, is_open = terms.transport_offered, self.is_open(Right.TRANSPORT)
        if (fleet.own or fleet.collars) and (is_open or terms.owned):
            first = table.owned_start_rejecting if rejecting else table.owned_start
            most = first + table.owned_most_raise if is_open else 1
            trades = "owned_raised", "transport_renegotiated"
            yield from self._raised(Subject.OWNED, "owned", terms.owned or first, most, *trades)
        if (fleet.hired or fleet.collars < len(fleet.dropships)) and (is_open or terms.chartered):
            first = table.chartered_start_rejecting if rejecting else table.chartered_start
            most = first + table.chartered_most_raise if is_open else 1
            trades = "chartered_raised", "transport_renegotiated"
            yield from self._raised(Subject.CHARTERED, "chartered", terms.chartered or first, most, *trades)

    def _with(self, field: str, value: Any) -> Terms:
        return replace(self.terms, **{field: value})


def gains(inputs: Inputs, deal: Deal, ships: list[Ship], upkeep: Exact, profit: Exact | None) -> list[Gain]:
    """The offer as it stands, then each step, the best buy first."""
    negotiation, basis, name = deal.negotiation, deal.contract.basis, deal.contract.name
    if not (deal.signing and basis):
        return [Gain(name, "", None, None, None, "It cannot be priced yet. See the Problems sheet")]
    if not negotiation or negotiation.signed:
        return [Gain(name, "As agreed", None, profit, None, "Its terms are settled. Sign it in the Log")]
    service, found = deal.signing.service, []
    scratch = Inputs({}, inputs.league)  # What is wrong with terms that nobody has agreed is no problem.
    for step in Bargainer(service, negotiation, ships).steps():
        before, after = (
            _worth(scratch, service, basis, each, ships, upkeep) for each in (step.before, step.after)
        )
        gain = nearest(after - before) if step.is_known and before is not None and after is not None else None
        each = nearest(Fraction(gain, step.points)) if gain is not None and step.points else None
        notes = [step.note]
        if step.points > negotiation.pool and step.subject != Subject.REMUNERATION:
            notes.append(f"The pool lacks {counted(step.points - negotiation.pool, 'point')}")
        found.append(Gain(step.subject, step.words, step.points, gain, each, ". ".join(filter(None, notes))))
    note = "The pool, and the profit so far" if basis.pool else "Nobody negotiates: choose a freelancer"
    best_first = sorted(found, key=lambda gain: (gain.each is None, -(gain.each or 0)))
    return [Gain(name, "As it stands", negotiation.pool, profit, None, note), *best_first]


def _worth(
    inputs: Inputs, service: Service, basis: Basis, terms: Terms, ships: list[Ship], upkeep: Exact
) -> Exact | None:
    """All of the profit that depends on the terms."""
    tables, offer = service.tables, service.offer
    costs = attempt(inputs, offer, lambda: transport_costs.price(inputs, tables, offer, terms, ships, 0))
    net = payment_under(inputs, tables, offer, basis, terms, costs).net
    if not costs or net is None:
        return None
    share = prices.own_share(SalvageRights(terms.salvage or SalvageRights.NONE), service.salvage_share)
    expected = terms.battle_loss * offer.losses + share * offer.wrecks
    return net - costs.bill.amount - terms.months * upkeep + expected
