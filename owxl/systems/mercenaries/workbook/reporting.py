"""Turns a played career into its report."""

from collections.abc import Mapping

from owxl.core.exact import figure
from owxl.core.names import fold
from owxl.core.quote import Answer, Quote
from owxl.records.imported import some_of
from owxl.records.layout import Inputs
from owxl.systems.mercenaries.workbook import assessment, formations, hardware
from owxl.systems.mercenaries.workbook.career import Career, Holding, changed, known_cost, state_of
from owxl.systems.mercenaries.workbook.cash_flow import Account
from owxl.systems.mercenaries.workbook.contract import attempt
from owxl.systems.mercenaries.workbook.contract_inputs import Offer
from owxl.systems.mercenaries.workbook.contract_report import Contract, OfferLine, Stage
from owxl.systems.mercenaries.workbook.inputs import WORKSHOP, Condition, Machine, Person, Ship, Tenure
from owxl.systems.mercenaries.workbook.outlook import outlook
from owxl.systems.mercenaries.workbook.replay import CareerReplay
from owxl.systems.mercenaries.workbook.report import (
    CommandReport,
    Founding,
    HistoryLine,
    MachineLine,
    RosterLine,
    ShipLine,
    Totals,
)
from owxl.systems.mercenaries.workbook.roster import Asset

_BROKEN = (Condition.DAMAGED, Condition.LAID_UP, Condition.DESTROYED)


def report(inputs: Inputs) -> CommandReport:
    replay = CareerReplay(inputs)
    replay.play()
    today, service = replay.career.copy(), replay.career.service
    finished = [account for account in replay.books.accounts if account.last]
    identity, plan, roster = today.identity, inputs.form(WORKSHOP), replay.roster(today)
    ahead = outlook(replay)
    current = ahead.current or Contract("", Offer())
    first_rates = ahead.contracts[0].ship_rates if ahead.contracts else {}

    rating = assessment.dragoons(roster, identity, today.record.value(today.tables))
    posts = assessment.posts(roster)
    support = assessment.support(roster, posts)
    assessment.warn_of_neglect(inputs, roster, identity, support.share)
    lines = formations.Lines(inputs, roster)
    first = lines if roster is replay.founders else formations.Lines(inputs, replay.founders)
    whole = formations.formation(identity.name, "Whole command", identity.commander, roster, lines)
    listed = [
        (held, _roster_line(today, held, lines))
        for held in today.everything()
        if held.status is not Condition.ABANDONED
    ]
    broken = [line for held, line in listed if held.status in _BROKEN]
    contracts = {fold(each.name): each for each in ahead.contracts}
    return CommandReport(
        name=identity.name,
        identity=identity,
        totals=Totals(
            as_of=today.when if replay.lines else "",
            situation=f"{service.period} of {service.offer.name}" if service else "No contract",
            balance=today.cash,
            debt=today.debt,
            trust=service.trust if service else 0,
            damaged=Answer(sum(line.count for line in broken), some_of([line.name for line in broken])),
            rating=str(rating.letter.value),
            rating_points=rating.points,
            units=roster.units,
            people=roster.headcount,
            payroll_monthly=whole.strength.payroll_monthly,
            maintenance_monthly=whole.strength.maintenance_monthly,
            idle_month=whole.idle_month,
            contract_profit=current.profit,
        ),
        rating=rating,
        support=support,
        outfit=replay.outfit,
        workshop=None if plan.faulty else attempt(inputs, plan, lambda: assessment.workweek(roster, plan)),
        founding=Founding(
            list(first.people.values()),
            list(first.assets.values()),
            [_ship_line(today, ship, first_rates) for ship in replay.founding_ships],
        ),
        people=list(lines.people.values()),
        equipment=whole.assets,
        ships=[_ship_line(today, ship, current.ship_rates) for ship in today.all_ships() if ship.serving],
        roster=[line for _, line in listed],
        out_of_action=[line for held, line in listed if not held.serving or held.status in _BROKEN],
        machines=[_machine_line(today, held) for held, _ in listed if isinstance(held, Machine)],
        log=replay.lines,
        history=[*replay.history, *map(_history_line, ahead.contracts, finished)],
        posts=posts,
        whole=whole,
        sub_unit=formations.sub_units(roster, identity.by_company, lines),
        organization=formations.strengths(roster),
        contract=ahead.contracts,
        offers=[
            _offer_line(each.offer.source.row, each.name, contracts.get(key))
            for key, each in replay.papers.items()
        ],
        all_moves=[move for contract in ahead.contracts for move in contract.moves],
        gains=ahead.gains,
        cash_flow=ahead.months,
        basis=current.basis,
        rights=current.rights,
        payment=current.payment,
        prospects=current.prospects,
        salvage=current.salvage,
        moves=current.moves,
        ledger=current.ledger,
    )


def _offer_line(row: int, name: str, contract: Contract | None) -> OfferLine:
    if not contract:
        return OfferLine(row, name, Stage.DECLINED, None, None, None)
    return OfferLine(
        row,
        name,
        contract.rights.status if contract.rights else Stage.OFFER,
        contract.profit,
        contract.payment.monthly if contract.payment else None,
        contract.basis.pool if contract.basis else None,
    )


def _history_line(contract: Contract, account: Account) -> HistoryLine:
    offer, last = contract.offer, account.months[-1]
    return HistoryLine(
        row=0,
        year=str(offer.date.year) if offer.date else "",
        name=contract.name,
        employer=offer.employer,
        mission=offer.mission,
        outcome=contract.outcome,
        profit=contract.profit or 0,
        record=account.record,
        balance=last.balance,
    )


def _ship_line(career: Career, ship: Ship, rates: Mapping[str, Quote]) -> ShipLine:
    price = rates.get(ship.label)
    return ShipLine(
        row=ship.source.row,
        name=ship.name,
        vessel=ship.vessel or "",
        dropship=ship.dropship,
        tenure=ship.tenure or Tenure.OWNED,
        capacity=ship.capacity,
        upkeep=ship.upkeep or None,
        monthly=career.tables.monthly(ship.upkeep) or None,
        remarks="Damaged" if ship.status is Condition.DAMAGED else "",
        price=price.amount if price else None,
        working=price.working if price else "",
    )


def _machine_line(career: Career, machine: Machine) -> MachineLine:
    crew = [person for person in career.people.get(fold(machine.pilot), ()) if person.serving]
    one = Asset(changed(machine, count=1), machine.unit_type)
    return MachineLine(
        name=machine.label,
        first_name=machine.first_label,
        design=machine.name,
        kind=machine.unit_type,
        count=machine.count,
        status=machine.status or Condition.ACTIVE,
        troops=machine.troops or None,
        pilot=machine.pilot,
        crew_size=sum(person.count for person in crew),
        crew_needed=int(formations.crew_of(career.tables, one)) or 1,
        piloting=crew[0].piloting or None if crew else None,
        gunnery=crew[0].gunnery or None if crew else None,
    )


def _roster_line(career: Career, held: Holding, lines: formations.Lines) -> RosterLine:
    status = "Wreck" if held.status is Condition.DESTROYED else str(state_of(held))
    if isinstance(held, Person):
        person = lines.people.get(id(held))
        kind = f"{person.quality} {person.position}".removeprefix("Astech ") if person else held.position
        monthly = person.monthly if person else None
        return RosterLine(
            held.label, kind, held.count, status, formations.assignment(held), "", monthly, None
        )
    mending = hardware.mending_price(career, held)
    if isinstance(held, Ship):
        kind = " ".join(filter(None, (held.tenure, held.dropship, held.vessel)))
        monthly = career.tables.monthly(known_cost(career.tables, held)) or None
        return RosterLine(held.label, kind, 1, status, "", "", monthly, mending)
    asset = lines.assets.get(id(held))
    kind = ", ".join(filter(None, (held.unit_type, f"{figure(held.tons)} t" if held.tons else "", held.tech)))
    place, monthly = formations.assignment(held), asset.monthly if asset else None
    return RosterLine(held.label, kind, held.count, status, place, held.pilot, monthly, mending)
