"""What a match does to a unit: its losses, its winnings, its contract and its record."""

from collections.abc import Iterator

from owxl.core.errors import RuleError, quoted
from owxl.core.exact import Exact, figure
from owxl.core.names import fold, look_up
from owxl.core.quote import Quote
from owxl.systems.mwmel.rules import raids, tonnage
from owxl.systems.mwmel.rules.names import MatchResult, Modality, Operation, Result
from owxl.systems.mwmel.rules.ships import Fleet, lift, listed
from owxl.systems.mwmel.workbook.battle import Battle, is_ccfc
from owxl.systems.mwmel.workbook.career import Career
from owxl.systems.mwmel.workbook.choices import Agreement, Side, Stock
from owxl.systems.mwmel.workbook.contracts import HiredShare, RunningContract, share_of
from owxl.systems.mwmel.workbook.holdings import Holdings, Regiment
from owxl.systems.mwmel.workbook.inputs import Contract
from owxl.systems.mwmel.workbook.match_inputs import Match
from owxl.systems.mwmel.workbook.transport import Voyage, forfeits_ships, voyage
from owxl.systems.mwmel.workbook.unit import LeagueUnit

Remark = tuple[str, str]  # A note, and the column that it is about.
Benefit = tuple[
    str, Stock | None, Exact
]  # How it was won, its stock unless it is multipurpose, and its tons.


def play(unit: LeagueUnit, battle: Battle) -> tuple[Quote, list[Remark]]:
    """Apply a match to a unit. Returns the change to its balance of assets, and any notes on the match."""
    match, tables, holdings, career = battle.match, battle.tables, unit.holdings, unit.career
    contract = _contract(unit, match)
    regiment = holdings.regiment(match.regiment)
    _check(battle, career, contract, regiment)
    campaign = career.campaign(battle)
    trip = voyage(battle, holdings, contract.fights)
    career.begin_raid(match)

    beaten = battle.result is MatchResult.LOST
    given_up = trip.forfeited if beaten else Fleet()
    prizes = trip.forfeited if battle.operation is Operation.EXTRACTION and not beaten else Fleet()
    change = Quote()
    if contract.fights:
        change = (
            holdings.burn(tables, trip.fuel)
            + holdings.wreck(tables, "lost", regiment.name, battle.total("tons_lost"), "§10")
            + holdings.wreck(tables, "stranded", regiment.name, battle.tons_stranded, "§18")
            + holdings.lose(tables, "forfeited", given_up, "§13")
            + holdings.gain(tables, "captured", prizes, "§13")
        )
    before = dict(holdings.stocks)
    change += _winnings(unit, battle, contract, trip.forfeited)
    afloat = trip.assigned + prizes - given_up if trip.assigned else holdings.fleet
    haul = {stock: tons - before[stock] for stock, tons in holdings.stocks.items()}
    change += holdings.convert_excess(tables, haul, lift(tables, afloat).cargo, "§19")

    remarks = [*_ship_remarks(battle, trip, afloat, contract), *career.remarks(battle, campaign)]
    if battle.finished and career.record(battle, campaign, contract, regiment):
        holdings.put(holdings.regiment(regiment.name)._replace(annihilated=True))
        remarks.append((f"{regiment.name} is annihilated (§21).", "regiment"))
    return unit.book(change + holdings.keep_what_fits(tables)), remarks


def _contract(unit: LeagueUnit, match: Match) -> RunningContract:
    if match.contract:
        return look_up(match.contract, unit.contracts, "contract", "contract")
    if match.side is Side.GUEST:
        return RunningContract(Contract(kind=Agreement.COOPERATION), hired=True)
    return RunningContract(Contract())


def _check(battle: Battle, career: Career, contract: RunningContract, regiment: Regiment) -> None:
    match = battle.match
    if len(battle.games) < match.joined:
        raise RuleError(f"This match has only {len(battle.drops)} drops. Type fewer.", "joined")
    if match.continues:
        career.check_same_match(match)
    if contract.terms.name and contract.matches >= contract.terms.duration:
        raise RuleError(
            f"This contract's {contract.terms.duration} matches are played. Sign another.", "contract"
        )
    if contract.cooperation and match.modality is not Modality.ENVIRONMENT:
        raise RuleError("Units co-operate only in Unit vs environment. Choose that.", "modality")
    if match.side is Side.GUEST and not contract.guest:
        raise RuleError("Under this contract you are not the guest. Choose Attacker or Defender.", "side")
    if contract.fights and regiment.annihilated:
        raise RuleError(f"{regiment.name} is annihilated. Rebuild it, or send another.", "regiment")
    lost = regiment.losses + battle.total("tons_lost") + battle.tons_stranded
    if contract.fights and lost > regiment.tons:
        raise RuleError(
            f"{regiment.name} would be short {figure(lost)} of its {figure(regiment.tons)} tons. "
            "Add a Rebuild on the Logistics sheet.",
            "regiment",
        )
    if (battle.operation is Operation.EXTRACTION) != bool(match.resource):
        raise RuleError("Choose a Resource for an Extraction Raid, and for no other.", "resource")
    if swaps := sum(bool(drop.swap) for drop in battle.drops):
        if fold(match.origin) not in career.conquered or match.side is Side.DEFENDER:
            raise RuleError(
                f"A swap needs an attack from a planet that you conquered. Check {quoted(match.origin)}.",
                "origin",
            )
        if swaps > 1:
            raise RuleError("One drop a match may be swapped. Clear the others' Swap for.", "origin")


def _benefits(battle: Battle, career: Career, forfeited: Fleet) -> Iterator[Benefit]:
    tables, match, drops_won = battle.tables, battle.match, battle.count(Result.WON)
    swaps = [drop.swap for drop in battle.drops if drop.swap]
    for resource in swaps:
        tons = raids.extraction(tables, resource, match.limit, 1).amount
        yield "from a swap", Stock.extracted(resource), tons
    if battle.result is MatchResult.WON and match.resource:
        if match.side is not Side.DEFENDER or tables.defender_extracts:
            tons = raids.extraction(tables, match.resource, match.limit, drops_won - len(swaps)).amount
            yield "extracted", Stock.extracted(match.resource), tons
    elif battle.result is MatchResult.WON and forfeited:
        yield f"for destroying {listed(forfeited)}", None, raids.bounty(tables, listed(forfeited)).amount
    if is_ccfc(match):
        yield "of CCFC reward", None, raids.ccfc_reward(tables, match.limit, drops_won).amount
    if not career.waves_paid and (bonus := raids.wave_bonus(tables, match.limit, battle.wave_drops).amount):
        career.waves_paid = True
        yield "of wave bonus", None, bonus


def _winnings(unit: LeagueUnit, battle: Battle, contract: RunningContract, forfeited: Fleet) -> Quote:
    tables, match, holdings = battle.tables, battle.match, unit.holdings
    wrecks = [("from wrecks", stock, tons) for stock, tons in battle.wrecks(unit.market).items()]
    spoils = sum(tons for *_, tons in wrecks) if battle.operation is Operation.DEPLETION else 0
    if battle.result is MatchResult.WON and match.market:
        wrecks.append(("from captured 'Mechs", Stock(match.market), match.stranded))
    benefits = list(_benefits(battle, unit.career, forfeited))
    drops = battle.count(Result.WON) if spoils or any(tons for *_, tons in benefits) else 0
    share = contract.share(drops, spoils, sum(tons for *_, tons in wrecks), battle.total("tons_lost"))
    if contract.name:
        unit.contracts[fold(contract.name)] = contract.after(share)

    # The hired unit keeps its spoils in their own markets. Its recovery comes in the contract's.
    change, owed = Quote(), share.spoils if contract.hired else share.spoils + share.recovery
    for how, market, tons in wrecks:
        theirs = min(tons, owed)
        change += holdings.store(tables, how, market, theirs if contract.hired else tons - theirs, "§10")
        owed -= theirs
    for how, stock, tons in benefits:
        theirs = share_of(tons, share.benefits)
        ours = theirs if contract.hired else tons - theirs
        if stock:
            change += holdings.store(tables, how, stock, ours, "§14")
        else:
            change += holdings.earn(f"{figure(ours)} t {how}", ours * tables.ton_price, "§14")
    return change + _settle(battle, holdings, contract, share)


def _settle(battle: Battle, holdings: Holdings, contract: RunningContract, share: HiredShare) -> Quote:
    tables, market = battle.tables, Stock(contract.terms.market)
    fee = holdings.earn("Payment and transport", share.fee if contract.hired else -share.fee, "§24")
    if contract.hired:
        recovery = holdings.store(tables, "by the recovery clause", market, share.recovery, "§24")
        return fee + recovery + holdings.store(tables, "by the repair clause", market, share.repair, "§24")
    repair = tonnage.rebuild(tables, share.repair).amount
    return fee + holdings.earn(f"{figure(share.repair)} t paid by the repair clause", -repair, "§24")


def _ship_remarks(battle: Battle, trip: Voyage, afloat: Fleet, contract: RunningContract) -> Iterator[Remark]:
    if not forfeits_ships(battle):
        return
    if battle.result is MatchResult.LOST:
        if contract.fights and not trip.assigned:
            yield "You forfeit nothing only if you assigned no ships. List any that you did.", "ships"
        return
    if not trip.forfeited and battle.match.modality is Modality.UNITS:
        yield "If the loser had assigned DropShips, name those that it forfeits.", "forfeited"
    group = lift(battle.tables, afloat)
    captured = trip.forfeited and contract.fights and battle.operation is Operation.EXTRACTION
    if captured and group.dropships > group.collars:
        yield (
            f"Your JumpShips lack a collar for {group.dropships - group.collars} of the prizes.",
            "forfeited",
        )
