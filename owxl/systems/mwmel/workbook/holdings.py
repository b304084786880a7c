"""All that a unit owns. Each change returns its effect on the balance of assets.

A change's `how` ends the words of its line, as "burnt" does in "36 t of fuel burnt".
"""

from dataclasses import dataclass, field
from types import MappingProxyType
from typing import NamedTuple

from owxl.core.errors import RuleError, quoted
from owxl.core.exact import Exact, figure
from owxl.core.names import fold, look_up
from owxl.core.quote import Quote
from owxl.records.state import State
from owxl.systems.mwmel.rules import ships, tonnage
from owxl.systems.mwmel.rules.names import Resource
from owxl.systems.mwmel.rules.ships import Fleet, lift, listed
from owxl.systems.mwmel.rules.tables import Tables
from owxl.systems.mwmel.workbook.choices import Stock

# Fuel is worth twice what it sells for, so it is loaded first and converted last.
_LOADING_ORDER = tuple(reversed(Stock))


class Regiment(NamedTuple):
    row: int
    name: str
    mechs: int
    tons: Exact
    ships: MappingProxyType[str, int]
    garrison: str
    additional: bool
    losses: Exact = 0  # Tons not yet replaced.
    annihilated: bool = False

    @property
    def group(self) -> Fleet:
        """Its transport group."""
        return Fleet(self.ships)


@dataclass
class Holdings(State):
    cbills: Exact = 0
    stocks: dict[Stock, Exact] = field(default_factory=lambda: dict.fromkeys(Stock, 0))
    fleet: Fleet = field(default_factory=Fleet)
    groups: Fleet = field(default_factory=Fleet)  # What the regiments' transport groups should hold.
    regiments: dict[str, Regiment] = field(default_factory=dict)
    balance: Exact = 0

    def regiment(self, name: str) -> Regiment:
        if not self.regiments:
            raise RuleError("The unit has no regiment. Add one on the Regiments sheet.", "regiment")
        first = next(iter(self.regiments.values()))
        return look_up(name, self.regiments, "regiment", "regiment") if fold(name) else first

    def own(self, tables: Tables, typed: str) -> Fleet:
        """The ships that a cell names, which the unit must have."""
        fleet = ships.read_fleet(tables, typed)
        if lacking := fleet - self.fleet:
            raise RuleError(f"Your fleet lacks {quoted(listed(lacking))}. See the Fleet sheet.", "ships")
        return fleet

    def put(self, regiment: Regiment) -> None:
        """Keep a regiment in place of the one with its name."""
        self.regiments[fold(regiment.name)] = regiment

    def add(self, regiment: Regiment) -> None:
        self.put(regiment)
        self.fleet += regiment.group
        self.groups += regiment.group

    def held(self, resource: Resource) -> Exact:
        return sum(tons for stock, tons in self.stocks.items() if stock.resource is resource)

    def earn(self, label: str, cbills: Exact, rule: str) -> Quote:
        self.cbills += cbills
        return Quote().plus(label, cbills, rule)

    def store(self, tables: Tables, how: str, stock: Stock, tons: Exact, rule: str) -> Quote:
        self.stocks[stock] += tons
        value = tonnage.cash(tables, stock.resource, tons).amount
        return Quote().plus(f"{figure(max(tons, -tons))} t of {stock.noun} {how}", value, rule)

    def convert(self, tables: Tables, how: str, stock: Stock, tons: Exact, rule: str) -> Quote:
        value = tonnage.cash(tables, stock.resource, tons).amount
        self.stocks[stock] -= tons
        self.cbills += value
        return Quote.note(f"{figure(tons)} t of {stock.noun} {how} for {figure(value)} C-bills", rule)

    def burn(self, tables: Tables, tons: Exact) -> Quote:
        held = self.stocks[Stock.CONSUMABLE]
        bought = -tonnage.fuel_cost(tables, tons, held).amount
        burnt = self.store(tables, "burnt", Stock.CONSUMABLE, -min(tons, held), "§5")
        return burnt + self.earn(f"{figure(tons - held)} t of fuel bought", bought, "§5")

    def gain(self, tables: Tables, how: str, fleet: Fleet, rule: str) -> Quote:
        self.fleet += fleet
        return Quote().plus(_ships_line(fleet, how), lift(tables, fleet).cost, rule)

    def lose(self, tables: Tables, how: str, fleet: Fleet, rule: str) -> Quote:
        self.fleet -= fleet
        return Quote().plus(_ships_line(fleet, how), -lift(tables, fleet).cost, rule)

    def wreck(self, tables: Tables, how: str, name: str, tons: Exact, rule: str) -> Quote:
        """Add to the losses of the regiment with this name."""
        regiment = self.regiment(name)
        self.put(regiment._replace(losses=regiment.losses + tons))
        return Quote().plus(f"{figure(max(tons, -tons))} t of 'Mechs {how}", -tons * tables.ton_price, rule)

    def convert_excess(self, tables: Tables, tons: dict[Stock, Exact], space: Exact, rule: str) -> Quote:
        """Convert what does not fit into a cargo space."""
        converted = Quote()
        for stock in _LOADING_ORDER:
            if (excess := tons.get(stock, 0) - space) > 0:
                converted += self.convert(tables, "had no cargo space, and was sold", stock, excess, rule)
            space = max(-excess, 0)
        return converted

    def keep_what_fits(self, tables: Tables) -> Quote:
        mechanized = {
            stock: tons for stock, tons in self.stocks.items() if stock.resource is Resource.MECHANIZED
        }
        return self.convert_excess(tables, mechanized, lift(tables, self.fleet).cargo, "§11")

    def needs(self, tables: Tables, bought: Fleet) -> bool:
        """Whether each of some ships, even the last, makes up for transport that the unit lacks."""
        wanted = lift(tables, self.groups)
        for name in bought:
            ship, rest = lift(tables, Fleet([name])), lift(tables, self.fleet + bought - Fleet([name]))
            if not (
                (ship.mechs and rest.mechs < wanted.mechs)
                or (ship.cargo and rest.cargo < wanted.cargo)
                or (ship.collars and rest.collars < max(wanted.collars, rest.dropships))
            ):
                return False
        return True


def _ships_line(fleet: Fleet, how: str) -> str:
    """Without commas, which part the lines of a working."""
    return f"{listed(fleet).replace(', ', ' and ')} {how}"
