"""What a unit does between matches. Each step returns the change to the balance of assets."""

from collections.abc import Callable
from types import MappingProxyType

from owxl.core.errors import RuleError, quoted
from owxl.core.exact import Exact, figure
from owxl.core.names import fold
from owxl.core.quote import Quote
from owxl.systems.mwmel.rules import campaigns, ships, tonnage
from owxl.systems.mwmel.rules.names import Resource, UnitKind
from owxl.systems.mwmel.rules.ships import Fleet, lift, listed
from owxl.systems.mwmel.workbook.choices import FRONTS, Action, Stock
from owxl.systems.mwmel.workbook.holdings import Regiment
from owxl.systems.mwmel.workbook.inputs import Order, RegimentRow
from owxl.systems.mwmel.workbook.unit import LeagueUnit


def open_season(unit: LeagueUnit) -> Quote:
    details, holdings = unit.details, unit.holdings
    opening = holdings.earn("Opening C-bills", details.cbills, "")
    stocks = {
        unit.market: details.mechanized,
        Stock.NAVAL: details.naval,
        Stock.CONSUMABLE: details.consumable,
    }
    for stock, tons in stocks.items():
        opening += holdings.store(unit.tables, "at the start", stock, tons, "")
    return unit.book(opening)


def add_regiment(unit: LeagueUnit, row: RegimentRow) -> Quote:
    holdings = unit.holdings
    if fold(row.name) in holdings.regiments or not fold(row.name):
        raise RuleError("Each regiment needs a name of its own. Change this one.", "name")
    price = campaigns.regiment_value(unit.tables, row.tons, row.ships).amount
    if row.founded and not campaigns.may_found(unit.tables, holdings.balance, price).value:
        raise RuleError(
            f"It costs {figure(price)}, and must leave your balance of {figure(holdings.balance)} "
            "positive. Found it later.",
            "founded",
        )
    group, additional = MappingProxyType(ships.read_fleet(unit.tables, row.ships)), bool(holdings.regiments)
    holdings.add(Regiment(row.source.row, row.name, row.mechs, row.tons, group, row.garrison, additional))
    return holdings.earn(f"{row.name} founded", -price if row.founded else 0, "§22")


def rebuild(unit: LeagueUnit, order: Order) -> Quote:
    tables, holdings = unit.tables, unit.holdings
    regiment = holdings.regiment(order.regiment)
    tons = _tons(order, regiment.losses)
    if tons > regiment.losses:
        raise RuleError(f"{regiment.name} is short only {figure(regiment.losses)} tons. Type fewer.", "tons")
    if order.stock and order.stock.resource is not Resource.MECHANIZED:
        raise RuleError("Only mechanized tonnage becomes 'Mechs. Choose a market.", "stock")
    if order.cbills < 0:
        raise RuleError("Type the price without a minus sign.", "cbills")
    used = min(tons, holdings.stocks[order.stock]) if order.stock else 0
    usual = tonnage.rebuild(tables, tons, used).amount
    price = order.cbills or usual
    if regiment.annihilated and (holdings.balance + usual <= price or tons < regiment.losses):
        raise RuleError(
            "An annihilated regiment is rebuilt whole, and on a positive balance. Wait.", "action"
        )
    holdings.put(regiment._replace(annihilated=False))
    change = holdings.wreck(tables, "rebuilt", regiment.name, -tons, "§17")
    if order.stock:
        change += holdings.store(tables, "used", order.stock, -used, "§17")
    return change + holdings.earn(f"{figure(tons - used)} t bought", -price, "§17")


def convert(unit: LeagueUnit, order: Order) -> Quote:
    if not order.stock:
        raise RuleError("Choose the Stock to convert into C-bills.", "stock")
    tons = _tons(order, unit.holdings.stocks[order.stock])
    tonnage.require_held(tons, unit.holdings.stocks[order.stock], order.stock.lower())
    return unit.holdings.convert(unit.tables, "sold", order.stock, tons, "§16")


def buy_fuel(unit: LeagueUnit, order: Order) -> Quote:
    tons = _tons(order, 0)
    paid = unit.holdings.earn("Price paid", -tonnage.fuel_cost(unit.tables, tons).amount, "§9")
    return paid + unit.holdings.store(unit.tables, "at its cash value", Stock.CONSUMABLE, tons, "§16")


def buy(unit: LeagueUnit, order: Order) -> Quote:
    tables, holdings = unit.tables, unit.holdings
    price, fleet = ships.cost(tables, order.ships).amount, ships.read_fleet(tables, order.ships)
    if (unit.kind is UnitKind.LINE or holdings.balance < 0) and not holdings.needs(tables, fleet):
        who = "A unit of line" if unit.kind is UnitKind.LINE else "A unit whose balance is negative"
        raise RuleError(f"{who} buys only the transport that it lacks (§8). Buy fewer ships.", "ships")
    return holdings.gain(tables, "bought", fleet, "§8") + holdings.earn("Price paid", -price, "§8")


def buy_naval(unit: LeagueUnit, order: Order) -> Quote:
    tables, holdings = unit.tables, unit.holdings
    fleet, left = ships.read_fleet(tables, order.ships), holdings.stocks[Stock.NAVAL]
    if not fleet or any(name in tables.jumpships for name in fleet):
        raise RuleError("Naval tonnage buys DropShips. Name one, and no JumpShip.", "ships")
    try:
        for name in fleet.elements():
            left = ships.naval_purchase(tables, name, left).amount
    except RuleError as error:
        raise RuleError(str(error), "ships") from None
    paid = holdings.store(tables, "used", Stock.NAVAL, -lift(tables, fleet).tons, "§15")
    return holdings.gain(tables, "obtained", fleet, "§15") + paid


def sell(unit: LeagueUnit, order: Order) -> Quote:
    if unit.kind is UnitKind.LINE:
        raise RuleError("A unit of line does not sell ships (§8). Remove this row.", "action")
    tables, holdings = unit.tables, unit.holdings
    price, fleet = ships.cost(tables, order.ships).amount, holdings.own(tables, order.ships)
    return holdings.lose(tables, "sold", fleet, "§8") + holdings.earn("Price received", price, "§8")


def travel(unit: LeagueUnit, order: Order) -> Quote:
    if not order.jumps:
        raise RuleError("Type the route's Jumps.", "jumps")
    unit.holdings.own(unit.tables, order.ships)
    return unit.holdings.burn(unit.tables, ships.route_fuel(unit.tables, order.ships, order.jumps).amount)


def move(unit: LeagueUnit, order: Order) -> Quote:
    regiment = unit.holdings.regiment(order.regiment)
    if not order.planet:
        raise RuleError("Type the Planet to which the garrison goes.", "planet")
    for campaign in unit.career.campaigns.values():
        if regiment.name in campaign.mechs_lost:
            raise RuleError(
                f"{regiment.name} is engaged on {campaign.planet}. End that campaign first.", "action"
            )
    fuel = Quote()
    if order.jumps:
        group = order.ships or listed(_ships_left(unit, regiment))
        fuel = travel(unit, order.model_copy(update={"ships": group}))
    unit.holdings.put(regiment._replace(garrison=order.planet))
    if order.sector:
        unit.career.sectors[FRONTS[order.sector]] = order.sector
    return Quote.note(f"{regiment.name} moves to {order.planet}", "§20") + fuel


def relocate(unit: LeagueUnit, order: Order) -> Quote:
    if not unit.career.just_intervened:
        raise RuleError("A garrison relocates right after an intervention ends. Check After match.", "after")
    allowed = campaigns.may_relocate(unit.tables, unit.kind, unit.career.streak)
    if not allowed.value:
        raise RuleError(f"{allowed.working}. Relocate later.", "action")
    return move(unit, order)


def relay(unit: LeagueUnit, order: Order) -> Quote:
    if not order.sector or not fold(order.note):
        raise RuleError("Choose the New sector, and name the unit relayed under Note.", "sector")
    if fold(order.note) == unit.career.last_attacked:
        raise RuleError(f"You attacked {quoted(order.note)} in your last match (§3). Relay another.", "note")
    return move(unit, order)


def defend(unit: LeagueUnit, order: Order) -> Quote:
    if order.sector and order.sector not in unit.career.sectors.values():
        raise RuleError("Only a battalion may defend in another sector (§20). Use Travel.", "sector")
    return move(unit, order)


def dismantle(unit: LeagueUnit, order: Order) -> Quote:
    tables, holdings = unit.tables, unit.holdings
    regiment = holdings.regiment(order.regiment)
    if not regiment.additional:
        raise RuleError("Only an additional regiment is dismantled. Name one.", "regiment")
    left = _ships_left(unit, regiment)
    value = campaigns.regiment_value(tables, regiment.tons, listed(regiment.group))
    del holdings.regiments[fold(regiment.name)]
    holdings.fleet -= left
    holdings.groups -= regiment.group
    # What the regiment had lost already stands against the balance, and is now written off.
    holdings.cbills += (
        lift(tables, left).cost + tonnage.rebuild(tables, regiment.tons - regiment.losses).amount
    )
    return Quote.of(f"{regiment.name} dismantled", value.amount, "§21")


def negligence(unit: LeagueUnit, order: Order) -> Quote:
    unit.career.negligences += 1
    return Quote.note("One negligence", "§2")


def ruling(unit: LeagueUnit, order: Order) -> Quote:
    tables, holdings = unit.tables, unit.holdings
    if not order.note:
        raise RuleError("Type the ruling's reason under Note.", "note")
    if bool(order.tons) != bool(order.stock):
        raise RuleError("Type both Tons and their Stock, or neither.", "stock")
    fleet, change = ships.read_fleet(tables, order.ships), Quote()
    if order.stock:
        tonnage.require_held(-order.tons, holdings.stocks[order.stock], order.stock.lower())
        change = holdings.store(tables, f"for {order.note}", order.stock, order.tons, "Ruling")
    change += holdings.gain(tables, f"for {order.note}", fleet, "Ruling")
    return change + holdings.earn(order.note, order.cbills, "Ruling")


def _ships_left(unit: LeagueUnit, regiment: Regiment) -> Fleet:
    """What is left of a regiment's transport group, once the other regiments have theirs."""
    return regiment.group & (unit.holdings.fleet - (unit.holdings.groups - regiment.group))


def _tons(order: Order, default: Exact) -> Exact:
    if (tons := order.tons or default) <= 0:
        raise RuleError(f"{order.action} has no tons to work on. Check Tons, or remove the row.", "tons")
    return tons


STEPS: dict[Action, Callable[[LeagueUnit, Order], Quote]] = {
    Action.REBUILD: rebuild,
    Action.CONVERT: convert,
    Action.BUY_FUEL: buy_fuel,
    Action.BUY: buy,
    Action.BUY_NAVAL: buy_naval,
    Action.SELL: sell,
    Action.TRAVEL: travel,
    Action.RELOCATE: relocate,
    Action.RELAY: relay,
    Action.DEFEND: defend,
    Action.DISMANTLE: dismantle,
    Action.NEGLIGENCE: negligence,
    Action.RULING: ruling,
}


def play(unit: LeagueUnit, row: RegimentRow | Order) -> Quote:
    if isinstance(row, RegimentRow):
        return unit.book(add_regiment(unit, row))
    assert row.action  # A row without one is faulty, and is not played.
    return unit.book(STEPS[row.action](unit, row) + unit.holdings.keep_what_fits(unit.tables))
