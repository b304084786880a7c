"""Prices the ships of one journey, and the rates of which an employer pays a share."""

from dataclasses import dataclass, field

from owxl.core.errors import RuleError
from owxl.core.exact import counted
from owxl.core.quote import Quote
from owxl.records.layout import Inputs
from owxl.systems.mercenaries.rules import transport
from owxl.systems.mercenaries.rules.rights import Terms
from owxl.systems.mercenaries.rules.tables import Tables
from owxl.systems.mercenaries.workbook.contract_inputs import Offer
from owxl.systems.mercenaries.workbook.inputs import Ship, Vessel


@dataclass(frozen=True)
class TransportCosts:
    owned_rate: Quote = field(default_factory=Quote)
    chartered_rate: Quote = field(default_factory=Quote)
    bill: Quote = field(default_factory=Quote)
    prices: dict[str, Quote] = field(default_factory=dict)  # By the ship's label.


class Fleet:
    """The ships that make a journey."""

    def __init__(self, ships: list[Ship]) -> None:
        self.ships = [ship for ship in ships if ship.serving and not ship.stays]
        self.dropships = [ship for ship in self.ships if ship.vessel is Vessel.DROPSHIP]
        self.hired = [ship for ship in self.dropships if ship.chartered]
        self.own = [ship for ship in self.dropships if not ship.chartered]
        self.carriers = [
            each for each in self.ships if each.vessel is not Vessel.DROPSHIP and not each.chartered
        ]
        # Every JumpShip carries one DropShip, if no more.
        self.collars = sum(ship.capacity or int(ship.vessel is Vessel.JUMPSHIP) for ship in self.carriers)


def charter(tables: Tables, ship: Ship, jumps: int) -> Quote:
    return transport.charter(tables, ship.dropship, jumps, rate=ship.rate)


def passage(tables: Tables, ships: list[Ship], jumps: int) -> Quote:
    """The bill for the DropShips whose journey has not been paid for."""
    fleet = Fleet(ships)
    if not (unpaid := [ship for ship in fleet.dropships if not ship.paid]):
        raise RuleError(
            "No DropShip is left to pay for. Charter one, or type the fare under C-bills.", "amount"
        )
    bill = Quote.total(charter(tables, ship, jumps) for ship in unpaid if ship.chartered)
    if (hired := min(len(unpaid), len(fleet.dropships) - fleet.collars)) > 0:
        return bill + transport.jumpship_fee(tables, hired, jumps)
    return bill + Quote.note("Your own ships make the jumps")


def price(
    inputs: Inputs, tables: Tables, offer: Offer, terms: Terms, ships: list[Ship], load: int
) -> TransportCosts | None:
    """None when a ship's row is refused. `load` is the lances and platoons to carry."""
    fleet = Fleet(ships)
    if terms.carried_by_employer:
        for ship in fleet.hired:
            inputs.remark(ship, "You travel on the employer's ships, so this one is not hired.", "tenure")
        return TransportCosts()
    for ship in fleet.ships:
        if ship.rate and ship.vessel is not Vessel.DROPSHIP:
            message = "Only a DropShip's rate counts. For cheaper jumps, type a Recharge-station fee."
            inputs.remark(ship, message, "rate")
    if not offer.jumps:
        if fleet.hired or terms.chartered or (terms.owned and fleet.own):
            raise RuleError("Transport is priced by the jump. Type the number of jumps.", "jumps")
        return TransportCosts()
    if not fleet.dropships:
        if terms.transport_offered is None:
            return TransportCosts()
        raise RuleError(
            "No DropShip makes these jumps. Charter one in the Log, or list it on Ships.", "jumps"
        )
    # A rate that our copy lacks matters for an own ship only when a figure depends on it.
    priced = fleet.hired + fleet.own if terms.owned or offer.optimum_cost else fleet.hired
    prices = {}
    for ship in priced:
        with inputs.checking(ship):
            prices[ship.label] = charter(tables, ship, offer.jumps)
    if len(prices) < len(priced) or any(ship.faulty for ship in fleet.ships):
        return None
    _check_capacity(inputs, offer, fleet, load)
    chartered_cost = sum(prices[ship.label].amount for ship in fleet.hired)
    actual_cost, actual = sum(price.amount for price in prices.values()), len(fleet.dropships)
    convoy = transport.Convoy(
        jumps=offer.jumps,
        dropships=actual,
        collars=fleet.collars,
        owned_cost=actual_cost - chartered_cost,
        chartered_cost=chartered_cost,
        optimum_number=min(offer.optimum_number or actual, actual),
        optimum_cost=offer.optimum_cost or actual_cost,
        jump_fee=offer.jump_fee,
    )
    return TransportCosts(
        transport.owned_rate(tables, convoy) if terms.owned else Quote(),
        transport.chartered_rate(tables, convoy),
        transport.charter_bill(tables, convoy),
        prices,
    )


def _check_capacity(inputs: Inputs, offer: Offer, fleet: Fleet, load: int) -> None:
    """The ships that there are still get their price, as the rest of the career hangs on it."""
    if fleet.collars < len(fleet.dropships):
        for ship in fleet.carriers:
            if ship.vessel is Vessel.JUMPSHIP and not ship.capacity:
                inputs.refuse(ship, "Type its Capacity: how many DropShips it carries.", "capacity")
    if (lift := sum(ship.capacity for ship in fleet.dropships)) >= load:
        return
    if blank := next((ship for ship in fleet.dropships if not ship.capacity), None):
        inputs.refuse(blank, "Type its Capacity: how many lances and platoons it carries.", "capacity")
    else:
        short = f"The DropShips carry {lift} of the {counted(load, 'sub-unit')} that go."
        inputs.refuse(offer, f"{short} Charter another, or store machines, before you sign.", "jumps")
