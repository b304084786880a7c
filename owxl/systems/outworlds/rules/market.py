"""Buying, salvaging and selling."""

from typing import Annotated

from owxl.core.errors import RuleError
from owxl.core.exact import down, percent, up
from owxl.core.quote import Quote
from owxl.core.values import Cost, Count, Flag
from owxl.systems.outworlds.rules import chaos
from owxl.systems.outworlds.rules.pricing import ContractName, Level, PriceChange, discount, priced, terms
from owxl.systems.outworlds.rules.quirks import Quirks, quirk_changes
from owxl.systems.outworlds.rules.repair import Conscripts, Extinct
from owxl.systems.outworlds.rules.tables import Tables

MachineShop = Annotated[Level, "The DropShip's Machine Shop level, -2 to 3"]


def purchase(tables: Tables, cost: Cost, quirks: Quirks = "") -> Quote:
    """C-bills to buy a unit, with a 4/5 crew (4.1 Purchase)."""
    changes = quirk_changes(tables, quirks, "purchase")
    return priced(tables, cost, tables.purchase_rate, "4.1 Purchase", changes).rounded(up)


def salvage(
    tables: Tables,
    cost: Cost,
    quirks: Quirks = "",
    machine_shop: MachineShop = 0,
    *,
    extinct: Extinct = False,
    custom: Annotated[Flag, "Yes for a custom unit"] = False,
    conscripts: Conscripts = False,
    salvage_rights: Annotated[chaos.SalvageRights, "They limit the wrecks kept, and leave this price"] = None,
) -> Quote:
    """C-bills to add an enemy wreck to your force: 50% of its price (4.1 Salvage)."""
    if conscripts:
        raise RuleError("Conscripts join a force only by purchase. Purchase them instead.", "conscripts")
    if extinct or custom:
        kind, rule = ("extinct", "Changing Eras") if extinct else ("custom", "Custom Units")
        raise RuleError(
            f"An enemy's {kind} unit cannot join your force ({rule}). Sell the wreck instead.", kind
        )
    changes = [*quirk_changes(tables, quirks, "salvage"), _shop(tables, machine_shop)]
    return priced(tables, cost, tables.salvage_rate, "4.1 Salvage", changes).rounded(up)


def salvage_sale(
    tables: Tables,
    cost: Cost,
    machine_shop: MachineShop = 0,
    *,
    contract: ContractName = "",
    conscripts: Conscripts = False,
    salvage_rights: chaos.SalvageRights = None,
) -> Quote:
    """C-bills earned by selling an enemy wreck: 25% of its price (4.1 Salvage)."""
    if conscripts:
        raise RuleError("Conscripts cannot be sold as salvage. Leave them out.", "conscripts")
    shop = _shop(tables, machine_shop)
    sale = priced(tables, cost, tables.salvage_sale_rate, "4.1 Salvage", [shop._replace(share=-shop.share)])
    if salvage_rights is not None:
        chaos.require_no_contract(contract)
        return sale.scaled(
            f"{percent(salvage_rights)} Salvage Rights", salvage_rights - 1, chaos.RULE
        ).rounded(up)
    sale = sale.scaled("Salvage rights", terms(tables, contract).salvage - 1, "Contracts").rounded(up)
    return sale + Quote.note("No Salvage Rights given, so 100%") if tables.optional.chaos_campaign else sale


def wrecks_kept(
    tables: Tables,
    wrecks: Annotated[Count, "The enemy wrecks to salvage"],
    contract: ContractName = "",
    *,
    salvage_rights: chaos.SalvageRights = None,
) -> Quote:
    """How many enemy wrecks a contract lets you keep (edition 3.1, Contracts and Chaos Campaign)."""
    if salvage_rights is not None:
        chaos.require_no_contract(contract)
        kept = Quote.share(salvage_rights, wrecks, chaos.RULE).rounded(down)
        return kept.at_least("The minimum", min(tables.chaos_campaign.least_wrecks, wrecks), chaos.RULE)
    if not contract:
        raise RuleError("Give the contract, A to D, or the option salvage_rights.", "contract")
    return Quote.share(terms(tables, contract).salvage, wrecks, "Contracts").rounded(up)


def sell(
    tables: Tables, cost: Cost, destroyed: Annotated[Flag, "Yes if it is destroyed or damaged"] = False
) -> Quote:
    """C-bills earned by selling your unit: 50% of its price, or 25% if damaged or destroyed (4.1 Sell)."""
    return priced(
        tables, cost, tables.sell_destroyed_rate if destroyed else tables.sell_rate, "4.1 Sell"
    ).rounded(up)


def anti_mech_cost(tables: Tables, cost: Cost) -> Quote:
    """The price of anti-'Mech infantry in a league that lowers it. Use it as their cost in the other
    functions (4.3 Anti-'Mech Costs)."""
    return priced(tables, cost, tables.anti_mech_factor, "4.3 Anti-'Mech Costs")


def _shop(tables: Tables, level: int) -> PriceChange:
    return discount("Machine Shop", level, tables.in_edition.machine_shop_step)
