"""Prices a contract for the command as it stands. A bad cell blanks only the figures that need it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeVar

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, figure, percent
from owxl.core.names import fold, typed_list, unknown
from owxl.core.quote import Quote
from owxl.records.layout import Inputs
from owxl.records.rows import Record
from owxl.systems.mercenaries.rules import bargaining, payment, rating
from owxl.systems.mercenaries.rules.names import Duty, Quality, in_months
from owxl.systems.mercenaries.rules.negotiation_state import Negotiation
from owxl.systems.mercenaries.rules.rights import Terms
from owxl.systems.mercenaries.rules.tables import Tables
from owxl.systems.mercenaries.workbook import negotiating, transport_costs
from owxl.systems.mercenaries.workbook.contract_inputs import Offer
from owxl.systems.mercenaries.workbook.contract_report import Basis, Contract, MoveLine, Payment, Stage
from owxl.systems.mercenaries.workbook.formations import company_of
from owxl.systems.mercenaries.workbook.inputs import Ship
from owxl.systems.mercenaries.workbook.offers import Papers
from owxl.systems.mercenaries.workbook.roster import HEADQUARTERS, Placed, Roster
from owxl.systems.mercenaries.workbook.service import Service
from owxl.systems.mercenaries.workbook.transport_costs import TransportCosts

T = TypeVar("T")


@dataclass(frozen=True)
class Signing:
    """What signing a contract sets going."""

    service: Service
    costs: TransportCosts
    fee: Exact  # A freelance negotiator's.
    cash: Quote  # What changes hands on the day.


@dataclass(frozen=True)
class Deal:
    """A contract as far as it could be priced."""

    contract: Contract
    negotiation: Negotiation | None = None
    signing: Signing | None = None


def attempt(inputs: Inputs, record: Record, work: Callable[[], T]) -> T | None:
    with inputs.checking(record):
        return work()
    return None


def priced(inputs: Inputs, papers: Papers, roster: Roster, ships: list[Ship], points: int) -> Deal:
    tables, offer, contract = roster.tables, papers.offer, Contract(papers.name, papers.offer)
    if offer.faulty or not (basis := attempt(inputs, offer, lambda: _basis(inputs, roster, offer, points))):
        return Deal(contract)
    contract = replace(contract, basis=basis)
    if not (agreement := attempt(inputs, offer, lambda: _terms(inputs, tables, papers, basis))):
        return Deal(contract)
    stage, terms, negotiation, moves = agreement
    load = _load(roster, offer)
    costs = attempt(inputs, offer, lambda: transport_costs.price(inputs, tables, offer, terms, ships, load))
    if costs and costs.bill.amount and negotiation and negotiation.signed and terms.chartered is None:
        message = "These jumps need hired ships. Add a Chartered transport move to the Negotiation."
        inputs.refuse(offer, message, "jumps")
    money = payment_under(inputs, tables, offer, basis, terms, costs)
    contract = replace(
        contract, rights=negotiating.rights(offer.name, stage, terms), moves=moves, payment=money
    )
    contract = replace(contract, ship_rates=costs.prices) if costs else contract
    if not (costs and money.monthly and money.advance and money.bonus and money.net is not None):
        return Deal(contract, negotiation)
    trust = money.net - money.bonus.amount - money.advance.amount
    service = Service(
        offer,
        tables,
        terms,
        papers.agreed.share,
        rating.letter(tables, basis.points).value,
        money.monthly.amount,
        basis.support_costs.amount,
        trust,
        length=terms.months,
        month=1 - offer.travel,
        way_back=offer.travel,
        opening_trust=trust,
        typed_upkeep=offer.upkeep or None,
    )
    fee = bargaining.negotiator_fee(tables, offer.freelancer).amount if offer.freelancer else 0
    cash = Quote().plus("Advance", money.advance.amount, "").plus("Signing bonus", money.bonus.amount, "")
    cash = cash.plus("Negotiator", -fee, "").plus("Charters", -costs.bill.amount, "")
    return Deal(contract, negotiation, Signing(service, costs, fee, cash))


def _load(roster: Roster, offer: Offer) -> int:
    """The lances and platoons to carry. That is unknown for a contract that another roster signed."""
    with suppress(RuleError):
        going = _detachment(roster, offer.formations)
        if offer.salaries in (None, roster.tables.monthly(going.combat_salaries)):
            return going.sub_units
    return 0


def _detachment(roster: Roster, names: str) -> Roster:
    """The sub-units that take the contract."""
    wanted = {fold(name): name for name in typed_list(names)}
    if not wanted:
        return roster

    def places(placed: Placed) -> list[str]:
        whole = company_of(placed).replace(",", "")
        return list(filter(None, (placed.battalion, placed.company, whole or HEADQUARTERS)))

    everyone: list[Placed] = [*roster.people, *(asset.machine for asset in roster.assets)]
    known = {fold(name): name for placed in everyone for name in places(placed)}
    if stranger := next((name for folded, name in wanted.items() if folded not in known), None):
        raise unknown(stranger, known.values(), "battalion or company", "formations")
    parts = roster.divided(lambda placed: "Going" if wanted.keys() & map(fold, places(placed)) else "")
    return parts["Going"]


def _as_signed(typed: Exact | None, today: Quote) -> Quote:
    """The roster's working stands for as long as it gives the same figure."""
    return today if typed is None or typed == today.amount else Quote.of("At signing", typed, "")


def _basis(inputs: Inputs, roster: Roster, offer: Offer, points: int) -> Basis:
    tables = roster.tables
    # The sub-units that signed may since have been lost or renamed.
    going = (
        roster
        if offer.salaries and offer.support_costs is not None
        else _detachment(roster, offer.formations)
    )
    points, quality = points if offer.points is None else int(offer.points), offer.quality or roster.quality()
    salaries = Quote.of("Combat staff", tables.monthly(going.combat_salaries), "Payment")
    costs = Quote.of("Maintenance", tables.monthly(going.maintenance), "Straight Support")
    costs = costs.plus("Technical staff and medics", tables.monthly(going.support_salaries), "")
    staff = [
        Quality(job.quality)
        for member in roster.members
        for job in member.jobs
        if job.duty is Duty.NEGOTIATOR
    ]
    negotiator = offer.freelancer or offer.negotiator or max(staff, key=list(Quality).index, default=None)
    ours = theirs = pool = None
    if negotiator and quality:
        ours = bargaining.negotiator_target(tables, negotiator, freelance=bool(offer.freelancer))
        theirs = bargaining.opposing_target(tables, quality, offer.employer)
        pool = bargaining.bargaining_pool(tables, points, int(ours.amount), int(theirs.amount))
    return Basis(
        points=points,
        rating=rating.letter(tables, points),
        quality=quality or "",
        salaries=_as_signed(offer.salaries, salaries),
        support_costs=_as_signed(offer.support_costs, costs),
        target=ours,
        employer_target=theirs,
        pool=pool,
        negotiator=negotiator or "",
    )


def _terms(
    inputs: Inputs, tables: Tables, papers: Papers, basis: Basis
) -> tuple[Stage, Terms, Negotiation | None, list[MoveLine]] | None:
    """The contract's stage, its terms, and any negotiation with the moves that led to them."""
    months, agreed = papers.offer.months, papers.agreed
    if not months:
        raise RuleError("Type the contract's length in months.", "months")
    if not basis.salaries.amount:
        raise RuleError("A contract pays by its combat staff's salaries. List them on People.", "name")
    if agreed.faulty:
        return None
    if agreed.typed and papers.moves:
        message = "The Negotiation sheet has moves, which set the terms. Clear one of the two."
        inputs.refuse(agreed, message, agreed.typed[0])
        return None
    if agreed.typed:
        terms = attempt(inputs, agreed, lambda: negotiating.typed_terms(tables, agreed, months))
        return (Stage.AGREED, terms, None, []) if terms else None
    opening = Negotiation.open(basis.pool.amount if basis.pool else 0, months)
    if not papers.moves:
        return Stage.OFFER, opening.terms, opening, []
    if basis.pool is None:
        raise RuleError(
            "Nobody negotiates. Choose a freelancer here, or list a Negotiator on People.", "freelancer"
        )
    negotiation, moves = negotiating.negotiate(inputs, tables, opening, papers.moves)
    return Stage.AGREED if negotiation.signed else Stage.NEGOTIATING, negotiation.terms, negotiation, moves


def payment_under(
    inputs: Inputs,
    tables: Tables,
    offer: Offer,
    basis: Basis,
    terms: Terms,
    costs: TransportCosts | None,
) -> Payment:
    letter = rating.letter(tables, basis.points).value
    factor = monthly = pay = transport = None
    with inputs.checking(offer):
        factor = payment.multiplier(
            tables,
            offer.employer,
            offer.mission,
            offer.vs_clans,
            terms.adjustment,
            employer_multiplier=offer.employer_multiplier,
            mission_multiplier=offer.mission_multiplier,
        )
        monthly = payment.monthly_pay(tables, basis.salaries.amount, letter, factor)
        pay = Quote.of(
            f"{in_months(terms.months)} x {figure(monthly.amount)}",
            terms.months * monthly.amount,
            "Total Payment",
        )
    if costs:
        shares = (
            (terms.owned, costs.owned_rate, "own ships"),
            (terms.chartered, costs.chartered_rate, "charters"),
        )
        by_ships = Quote.total(
            payment.share_of(share, rate.amount, what)
            for share, rate, what in shares
            if share and rate.amount
        )
        transport = by_ships if terms.carried_by_employer else _as_signed(offer.transport, by_ships)
        if transport.amount != by_ships.amount:
            message = f"These ships would earn {figure(by_ships.amount)}, and the charter bill is theirs."
            cure = "If you signed with others, list those on Ships, and put the changes in the Log."
            inputs.remark(offer, f"{message} {cure}", "transport")
    support = payment.support_pay(tables, basis.support_costs.amount, terms.months, terms.straight)
    money = Payment(
        rating_multiplier=payment.rating_multiplier(tables, letter),
        multiplier=factor,
        monthly=monthly,
        pay=pay,
        support=support,
        owned_rate=costs.owned_rate if costs else None,
        chartered_rate=costs.chartered_rate if costs else None,
        transport=transport,
    )
    if pay is None or transport is None:
        return money
    total = pay.amount + support.amount + transport.amount
    base = payment.fee_base(tables, pay.amount, total)
    commission = payment.commission(tables, base)
    overhead = payment.overhead(tables, base, bool(terms.remuneration))
    bonus = payment.share_of(terms.bonus, base, "Signing Bonus")
    return replace(
        money,
        total=total,
        commission=commission,
        overhead=overhead,
        bonus=bonus,
        net=total - commission.amount - overhead.amount + bonus.amount,
        most_advance=payment.advance(tables, base),
        advance=attempt(inputs, offer, lambda: _advance(tables, offer.advance, base)),
    )


def _advance(tables: Tables, share: Fraction, base: Exact) -> Quote:
    if share > tables.contract.advance:
        raise RuleError(f"The advance is at most {percent(tables.contract.advance)}. Type less.", "advance")
    return payment.share_of(share, base, "Advances")
