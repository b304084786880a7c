"""What repairs, refits, sales and salvage come to.

The book leaves these prices to other books. Ours are house rules that start at the figures of Outworlds
Wastes, and each working says so.
"""

from fractions import Fraction
from typing import Annotated

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, figure, nearest, percent, up
from owxl.core.quote import Quote
from owxl.core.values import Cost, Flag, Money, Share, named
from owxl.systems.mercenaries.rules.bargaining import SalvageRights
from owxl.systems.mercenaries.rules.names import NONE
from owxl.systems.mercenaries.rules.payment import share_of
from owxl.systems.mercenaries.rules.tables import Tables

_SOURCE = "house rule, after Outworlds Wastes"
_RIGHTS = "Salvage Rights"
BY_SHARE = (SalvageRights.SHARED, SalvageRights.EXCHANGE)
TO_THE_EMPLOYER = (SalvageRights.NONE, SalvageRights.EXCHANGE)


def _part_of(rate: Fraction, cost: Exact) -> Quote:
    return Quote.share(rate, cost, _SOURCE).rounded(up)


def repair(tables: Tables, cost: Cost) -> Quote:
    """C-bills to repair a damaged machine or ship. The rate is a house rule (Maintenance)."""
    return _part_of(tables.prices.repair, cost)


def replacement(tables: Tables, cost: Cost) -> Quote:
    """C-bills to replace a destroyed machine, or to rebuild a salvaged wreck. The rate is a house rule
    (Maintenance)."""
    return _part_of(tables.prices.replace, cost)


def refit(
    tables: Tables, cost: Cost, new_cost: Annotated[Cost, "The new variant's list price in C-bills"]
) -> Quote:
    """C-bills to refit a machine: the difference in price, up or down, with a minimum. The figures are house
    rules (Maintenance)."""
    table = tables.prices
    least = min(table.least_refit, table.least_refit_share * cost)
    bill = Quote.of("The difference in price", abs(Fraction(new_cost - cost)), _SOURCE)
    bill = bill.times(f"At {percent(table.refit)}", table.refit, "")
    return bill.at_least("Up to the minimum", least, "").rounded(up)


def wreck_value(tables: Tables, cost: Cost) -> Quote:
    """What a wreck is worth, in a sale or in sharing salvage. The rate is a house rule (Salvage Rights)."""
    return _part_of(tables.prices.wreck, cost)


def sale(tables: Tables, cost: Cost, damaged: Annotated[Flag, "Yes if damaged or wrecked"] = False) -> Quote:
    """C-bills for selling a machine or a ship. The rates are house rules (Maintenance)."""
    return wreck_value(tables, cost) if damaged else _part_of(tables.prices.sale, cost)


def own_share(rights: SalvageRights, share: Fraction) -> Fraction:
    """The part of all salvage's value that is the command's."""
    return share if rights in BY_SHARE else Fraction(rights is SalvageRights.FULL)


def salvage_balance(
    tables: Tables,
    rights: Annotated[SalvageRights, named(SalvageRights), "None, Exchange, Shared or Full"],
    total: Annotated[Money, "The value of all the wrecks taken"],
    share: Annotated[Share, "The command's share under Exchange or Shared rights, such as 40%"] = NONE,
    kept: Annotated[Money, "The value of the wrecks that the command keeps"] = 0,
) -> Quote:
    """What the employer pays for a contract's salvage. A negative result is what the command pays for keeping
    more than its share (Salvage Rights)."""
    if rights in BY_SHARE and not share:
        raise RuleError(f"{rights} rights need the command's Salvage share. Type it, such as 40%.", "share")
    if kept > total:
        raise RuleError(f"Only {figure(total)} was taken. Count what is kept in the total too.", "kept")
    if kept and rights in TO_THE_EMPLOYER:
        raise RuleError(
            f"With salvage rights of {rights}, the employer takes every wreck. Keep none.", "kept"
        )
    if rights is SalvageRights.EXCHANGE:
        return share_of(share, total, _RIGHTS)
    ours = own_share(rights, share)
    if (excess := kept - nearest(ours * total)) > 0:
        return Quote.of(f"{figure(kept)} kept, above {percent(ours)} of {figure(total)}", -excess, _RIGHTS)
    return Quote.of("Nothing is due either way", 0, _RIGHTS)
