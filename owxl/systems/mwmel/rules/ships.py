"""Ships: what they weigh, cost, carry and burn."""

import re
from collections import Counter
from typing import Annotated, NamedTuple

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, figure, percent
from owxl.core.names import fold, unknown
from owxl.core.quote import Quote
from owxl.core.values import Count, OneOf, Size, Text
from owxl.systems.mwmel.rules.names import Tons
from owxl.systems.mwmel.rules.tables import DropShip, JumpShip, Tables

Fleet = Counter[str]  # How many of each class, by its printed name.
Ships = Annotated[Text, 'Classes with commas between, such as "Invader, 2 Union, Seeker"']
DropShipName = Annotated[Text, OneOf("mwmel.dropships"), "The DropShip's class, such as Union"]
Jumps = Annotated[Size, "The jumps of the route"]

_COUNT_FIRST = re.compile(r"(?P<count>\d{1,3}) ?(?:[x×] ?)?(?P<name>\D.*)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<name>.+) [x×(] ?(?P<count>\d{1,3})\)?", re.IGNORECASE)


class Lift(NamedTuple):
    """A fleet's sums."""

    tons: int = 0
    cost: Exact = 0
    mechs: int = 0
    cargo: int = 0
    collars: int = 0
    dropships: int = 0


def read_fleet(tables: Tables, ships: str, field: str = "ships") -> Fleet:
    classes = {fold(name): name for name in (*tables.dropships, *tables.jumpships)}
    fleet = Fleet()
    for entry in filter(fold, re.split("[,;+\n]", ships)):
        name, count = " ".join(entry.split()), 1
        if fold(name) not in classes and (
            found := _COUNT_FIRST.fullmatch(name) or _COUNT_LAST.fullmatch(name)
        ):
            name, count = found["name"], int(found["count"])
        if not (printed := classes.get(fold(name)) or classes.get(fold(name).removesuffix("s"))):
            raise unknown(name, classes.values(), "class of ship", field)
        fleet[printed] += count
    return +fleet


def listed(fleet: Fleet) -> str:
    return ", ".join(name if count == 1 else f"{count} {name}" for name, count in fleet.items())


def _ship_class(tables: Tables, name: str) -> DropShip | JumpShip:
    return tables.jumpships.get(name) or tables.dropships[name]


def lift(tables: Tables, fleet: Fleet) -> Lift:
    ships = [(_ship_class(tables, name), count) for name, count in fleet.items()]
    dropships = [(ship, count) for ship, count in ships if isinstance(ship, DropShip)]
    return Lift(
        tons=sum(ship.tons * count for ship, count in ships),
        cost=sum(ship.cost * count for ship, count in ships),
        mechs=sum(ship.mechs * count for ship, count in dropships),
        cargo=sum(ship.cargo * count for ship, count in dropships),
        collars=sum(ship.collars * count for ship, count in ships if isinstance(ship, JumpShip)),
        dropships=sum(count for _, count in dropships),
    )


def _sum_of(tables: Tables, ships: str, what: str) -> Quote:
    """Adds up one field of `Lift`, with a line for each class."""
    if not (fleet := read_fleet(tables, ships)):
        raise RuleError("Name at least one ship, such as Union.", "ships")
    groups = (Fleet({name: count}) for name, count in fleet.items())
    return Quote.total(
        Quote.of(listed(group), getattr(lift(tables, group), what), "§6, §7") for group in groups
    )


def weight(tables: Tables, ships: Ships) -> Quote:
    """The weight of DropShips and JumpShips, in tons (§6, §7)."""
    return _sum_of(tables, ships, "tons")


def cost(tables: Tables, ships: Ships) -> Quote:
    """The C-bills for which DropShips and JumpShips are bought or sold (§6 to §8)."""
    return _sum_of(tables, ships, "cost")


def mech_lift(tables: Tables, ships: Ships) -> Quote:
    """The 'Mechs that DropShips carry (§6)."""
    return _sum_of(tables, ships, "mechs")


def cargo(tables: Tables, ships: Ships) -> Quote:
    """The tons of cargo that DropShips carry (§6)."""
    return _sum_of(tables, ships, "cargo")


def collars(tables: Tables, ships: Ships) -> Quote:
    """The JumpShips' free collars. Below 0, that many DropShips cannot travel (§7)."""
    return _sum_of(tables, ships, "collars").plus(
        "DropShips", -_sum_of(tables, ships, "dropships").amount, "§7"
    )


def dropship_fuel(tables: Tables, ship: DropShipName) -> Quote:
    """The consumable tons that a DropShip burns on a route, however many its jumps (§6)."""
    name, row = tables.dropships.row(ship, "DropShip", "ship")
    return Quote.of(
        f"{name}, {percent(tables.dropship_fuel)} of {row.tons:,}", row.tons * tables.dropship_fuel, "§6"
    )


def jumpship_fuel(
    tables: Tables,
    ship: Annotated[Text, OneOf("mwmel.jumpships"), "The JumpShip's class, such as Invader"],
    jumps: Jumps,
) -> Quote:
    """The consumable tons that a JumpShip burns on a route (§7)."""
    name, row = tables.jumpships.row(ship, "JumpShip", "ship")
    each = row.tons * tables.jumpship_fuel
    return Quote.of(f"{name}, {jumps} × {figure(each)}", each * jumps, "§7")


def route_fuel(tables: Tables, ships: Ships, jumps: Jumps) -> Quote:
    """The consumable tons that a group of ships burns on one route (§5)."""
    if (free := collars(tables, ships).amount) < 0:
        raise RuleError(f"The JumpShips are {-free} short of collars. Add one, or leave DropShips.", "ships")
    total = Quote()
    for name, count in read_fleet(tables, ships).items():
        one = jumpship_fuel(tables, name, jumps) if name in tables.jumpships else dropship_fuel(tables, name)
        total += one.plus(f"{count - 1} more {name}", one.amount * (count - 1), "")
    return total


def naval_purchase(
    tables: Tables, ship: DropShipName, held: Annotated[Tons, "The naval tonnage that the unit holds"]
) -> Quote:
    """The naval tons left after obtaining a DropShip, which must weigh less than those held (§15)."""
    name, row = tables.dropships.row(ship, "DropShip", "ship")
    if row.tons >= held:
        raise RuleError(
            f"A {name} needs more than {row.tons:,} naval tons, and you hold {figure(held)}. "
            "Choose a lighter ship.",
            "ship",
        )
    return Quote.of("Held", held, "§15").plus(name, -row.tons, "§15")


def excess(tables: Tables, tons: Annotated[Tons, "The tons to carry away"], ships: Ships) -> Quote:
    """The tons for which there is no cargo space, and which must be converted (§11, §19)."""
    left = Quote.of("To carry", tons, "§19").plus("Cargo space", -cargo(tables, ships).amount, "§6")
    return left.at_least("All fits", 0, "§19")


def stranded(
    tables: Tables,
    mechs: Annotated[Count, "The defeated attacker's surviving 'Mechs"],
    ships: Annotated[Ships, "Its ships that are left after forfeits"] = "",
) -> Quote:
    """The 'Mechs that a defeated attacker cannot evacuate, which the defender captures (§18)."""
    bays = lift(tables, read_fleet(tables, ships)).mechs
    return Quote.of("To evacuate", mechs, "§18").plus("Lift", -bays, "§6").at_least("All fit", 0, "§18")
