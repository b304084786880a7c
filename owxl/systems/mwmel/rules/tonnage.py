"""Tonnage: its markets, its worth, and the balance of assets."""

from typing import Annotated

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, figure
from owxl.core.names import typed_list
from owxl.core.quote import Answer, Quote
from owxl.core.values import Amount, Money, Text
from owxl.systems.mwmel.rules.names import AnyMarket, AnyResource, Market, Resource, Tons
from owxl.systems.mwmel.rules.ships import Ships, lift, read_fleet
from owxl.systems.mwmel.rules.tables import Tables


def multipurpose(tables: Tables, resource: AnyResource, tons: Tons) -> Quote:
    """The multipurpose tons into which other tonnage converts (§11, §16)."""
    rate = tables.consumable_rate if resource is Resource.CONSUMABLE else 1
    return Quote.of(f"{figure(tons)} {resource} tons at {figure(rate)}", tons * rate, "§16")


def cash(tables: Tables, resource: AnyResource, tons: Tons) -> Quote:
    """The C-bills into which tonnage converts (§11, §16)."""
    price = multipurpose(tables, resource, 1).amount * tables.ton_price
    return Quote.of(f"{figure(tons)} {resource} tons at {figure(price)}", tons * price, "§16")


def fuel_cost(
    tables: Tables,
    tons: Annotated[Tons, "The consumable tons that the route burns"],
    held: Annotated[Tons, "The consumable tons that the unit holds"] = 0,
) -> Quote:
    """The C-bills for the fuel that a unit's own consumable tonnage does not cover (§6, §16)."""
    bought = max(tons - held, 0)
    return Quote.of(f"{figure(bought)} tons at {figure(tables.fuel_price)}", bought * tables.fuel_price, "§6")


def wreck_market(
    tables: Tables,
    own: Annotated[AnyMarket, "Your unit's market"],
    opponent: Annotated[AnyMarket, "The opponent's market"],
    suppliers: Annotated[Text, "The markets that supply the wrecked 'Mech, with commas between"] = "",
) -> Answer:
    """The market of the mechanized tonnage that a wreck yields (§11)."""
    markets = {Market.parse(name) for name in typed_list(suppliers)}
    for market, reason in ((own, "Your market"), (opponent, "The opponent's market")):
        if market in markets:
            return Answer(market, f"{reason} supplies it (§11)")
    if markets == {Market.ALTERNATIVE}:
        return Answer(Market.ALTERNATIVE, "Only the alternative market supplies it (§11)")
    return Answer(Market.UNIVERSAL, "Neither side's market supplies it (§11)")


def can_build(
    tables: Tables,
    tonnage: Annotated[AnyMarket, "The market of the mechanized tonnage"],
    market: Annotated[AnyMarket, "A market that supplies the 'Mech"],
) -> Answer[bool]:
    """Whether mechanized tonnage converts into a market's 'Mechs: yes or no (§11)."""
    if tonnage is Market.UNIVERSAL:
        allowed, builds = market is not Market.ALTERNATIVE, "any market but the alternative"
    else:
        allowed, builds = market is tonnage, "its own market alone"
    return Answer(allowed, f"{tonnage} tonnage builds the 'Mechs of {builds} (§11)")


def rebuild(
    tables: Tables,
    tons: Annotated[Tons, "The tons of 'Mechs to replace"],
    mechanized: Annotated[Tons, "The mechanized tons to use for it"] = 0,
) -> Quote:
    """The C-bills to replace the 'Mechs that mechanized tonnage does not cover (§17)."""
    bought = max(tons - mechanized, 0)
    return Quote.of(f"{figure(bought)} tons at {figure(tables.ton_price)}", bought * tables.ton_price, "§17")


def assets(
    tables: Tables, cbills: Exact, stores: dict[Resource, Exact], ships: Exact, losses: Exact
) -> Quote:
    total = Quote.of("C-bills", cbills, "")
    for resource, tons in stores.items():
        total = total.plus(resource.title(), cash(tables, resource, tons).amount, "")
    total = total.plus("Ships gained or lost", ships, "")
    return total.plus("'Mechs to replace", -rebuild(tables, losses).amount, "")


def balance(
    tables: Tables,
    cbills: Annotated[Amount, "C-bills, with multipurpose tonnage and stock-assets"],
    mechanized: Annotated[Tons, "Mechanized tons of all markets"] = 0,
    naval: Annotated[Tons, "Naval tons"] = 0,
    consumable: Annotated[Tons, "Consumable tons"] = 0,
    *,
    ships_gained: Annotated[Ships, "Ships held beyond the regiments' transport groups"] = "",
    ships_lost: Annotated[Ships, "Ships that the transport groups lack"] = "",
    losses: Annotated[Tons, "Tons of 'Mechs not yet replaced"] = 0,
) -> Quote:
    """The balance of assets in C-bills: all that a unit holds beyond its regiments and their transport, less
    what they lack (§2)."""
    gained = lift(tables, read_fleet(tables, ships_gained, "ships_gained")).cost
    lost = lift(tables, read_fleet(tables, ships_lost, "ships_lost")).cost
    stores = {Resource.MECHANIZED: mechanized, Resource.NAVAL: naval, Resource.CONSUMABLE: consumable}
    return assets(tables, cbills, stores, gained - lost, losses)


def contract_value(
    tables: Tables,
    payment: Annotated[Money, "3rd clause: C-bills"],
    recovery: Annotated[Tons, "5th clause: mechanized tons"] = 0,
    repair: Annotated[Tons, "6th clause: mechanized tons"] = 0,
    transport: Annotated[Money, "7th clause: C-bills"] = 0,
) -> Quote:
    """The most that a contract or a co-operation costs its employer, besides the benefits of the drops that
    it gives up (§23, §24)."""
    value = Quote.of("Payment", payment, "§24")
    for clause, tons in (("Recovery", recovery), ("Repair", repair)):
        value = value.plus(f"{clause}, {figure(tons)} tons", tons * tables.ton_price, "§24")
    return value.plus("Transport", transport, "§24")


def require_held(tons: Exact, held: Exact, what: str) -> None:
    if tons > held:
        raise RuleError(
            f"You hold {figure(held)} {what} tons, {figure(tons - held)} short. Type fewer.", "tons"
        )
