"""A force, its money and its DropShip as they stand between two events."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count

from owxl.core.errors import RuleError, quoted
from owxl.core.exact import Exact, figure
from owxl.core.names import fold, twin_name, unknown
from owxl.core.quote import Quote
from owxl.core.units import UnitType
from owxl.records.state import State
from owxl.systems.outworlds.rules import chaos, crews, full_dropship
from owxl.systems.outworlds.rules.bays import BayType
from owxl.systems.outworlds.rules.pricing import HIGHEST_LEVEL
from owxl.systems.outworlds.rules.tables import Skills, Tables
from owxl.systems.outworlds.workbook.bay_space import BaySpace, Hull
from owxl.systems.outworlds.workbook.events import UnitEvent
from owxl.systems.outworlds.workbook.inputs import Scenario
from owxl.systems.outworlds.workbook.names import CATEGORIES, FACILITIES, SUPPORT_BAYS, Format, Option
from owxl.systems.outworlds.workbook.report import Wreck
from owxl.systems.outworlds.workbook.unit import Crew, Fate, FieldedAs, Unit

MOST_UNITS = 200  # Far above what the bays hold. It bounds the work for one row.


@dataclass
class CurrentScenario(State):
    """What is remembered from one scenario until the next."""

    scenario: Scenario = field(default_factory=Scenario)
    contract: str = ""
    chaos_terms: chaos.Terms | None = None
    purchases: int = 0
    refits: int = 0
    destroyed: list[str] = field(default_factory=list)
    wrecks: list[Wreck] = field(default_factory=list)
    sold: dict[str, Unit] = field(default_factory=dict)  # Their crews may still retrain.
    vacated: list[int] = field(default_factory=list)  # The places of the units that have left.
    fought: dict[str, FieldedAs | None] = field(default_factory=dict)  # By `joined_as`, in the Log's order.
    lists_fielded: bool = False  # A Fielded row was typed, so a unit without one sat out.
    free_repairs_used: dict[Option | None, int] = field(default_factory=dict)
    reallocation_row: int | None = None
    freed_points: int = 0  # By that reallocation: until the next scenario, only `raised` may have them.
    raised: Option | None = None

    @property
    def alpha_strike(self) -> bool:
        return self.scenario.format not in (None, Format.BV)

    @property
    def salvage_rights(self) -> Fraction | None:
        return self.chaos_terms.salvage_rights if self.chaos_terms else None


@dataclass
class Force(State):
    tables: Tables
    balance: Exact
    points: int  # For the DropShip, not yet spent.
    era: str
    faction: str
    without_quirks: bool
    units: dict[str, Unit] = field(default_factory=dict)  # By folded name, in the roster's order.
    levels: dict[Option, int] = field(default_factory=lambda: dict.fromkeys(CATEGORIES, 0))
    shifts: dict[BayType, int] = field(default_factory=dict)
    cargo: Exact = 0  # The tons of its hull, and the bays built in it, under Full DropShip Customization.
    built: dict[BayType, int] = field(default_factory=dict)
    played: int = 0  # Scenarios.
    league_tables: Tables | None = None  # While it is at an event, those that it will have on joining.
    waiting: tuple[Unit, ...] = ()  # The Roster's units that it will then gain.
    played_at_event: int = 0  # Once it has joined.
    current: CurrentScenario = field(default_factory=CurrentScenario)
    employer: str = ""
    sworn_in: int = 0
    chaos_terms: chaos.Terms = field(default_factory=chaos.Terms)  # For the next scenario.
    _twin_numbers: dict[str, int] = field(default_factory=dict)
    _names_given: frozenset[str] = frozenset()  # Folded.
    _list_prices: dict[str, frozenset[tuple[int, Exact]]] = field(default_factory=dict)  # With their troops.

    def unit(self, typed: str, column: str = "unit") -> Unit:
        """The unit with this name. Or the only one whose old name, pilot or short name it is."""
        if unit := self.units.get(key := fold(typed)):
            return unit
        units = self.units.values()
        others = [unit for unit in units if key and (key in unit.former_names or key == fold(unit.crew.name))]
        if not others and key not in self._names_given:  # A sold unit's name never passes to a namesake.
            others = [unit for unit in units if key in unit.short_names]
        if not others:
            raise unknown(typed, (unit.name for unit in units), "unit", column)
        if len(others) > 1:
            names = " or ".join(unit.name for unit in others[:2]) + " or another" * (len(others) > 2)
            raise RuleError(f"{quoted(typed)} could be {names}. Type the whole name.", column)
        return others[0]

    def surviving(self, event: UnitEvent) -> Unit:
        """The unit that an event names, which must not be a wreck."""
        unit = self.unit(event.unit)
        if unit.destroyed:
            raise RuleError(
                f"{unit.name} is destroyed, so {event.action} cannot apply. Replace or sell it.", "unit"
            )
        return unit

    def crewed(self, typed: str, column: str = "unit") -> Unit:
        unit = self.unit(typed, column)
        if unit.crew.fate is not Fate.ABOARD:
            cure = "Replace" if unit.destroyed else "Repair"
            raise RuleError(
                f"The crew of {unit.name} was {unit.crew.fate}. {cure} it first, for a new one.", column
            )
        return unit

    def put(self, unit: Unit) -> None:
        """Keep a unit in place of the one with its name."""
        self.units[fold(unit.name)] = unit

    def add(self, unit: Unit) -> Unit:
        """Add a unit, and return it with the name that it gets."""
        name = twin_name(unit.designation, self.units, self._twin_numbers)
        names = {fold(name), fold(f"{name} #1")}
        self._names_given |= names
        joined_as = unit.joined_as or f"{name} from {self.played}"
        # A refit may have freed the name since the last scenario.
        while self.played and any(other.joined_as == joined_as for other in self.units.values()):
            joined_as += " again"
        place = unit.place or self._free_place()
        unit = unit._replace(
            name=name, joined_as=joined_as, former_names=unit.former_names | names, place=place
        )
        self.put(unit)
        return unit

    def _free_place(self) -> int:
        """One that was left since the last scenario may still have a tick beside it."""
        taken = {*self.current.vacated, *(unit.place for unit in self.units.values())}
        return next(place for place in count(1) if place not in taken)

    def priced(self, unit: Unit, typed: Exact = 0) -> Unit:
        """The unit at its own price, or else a typed one, or else its twins'."""
        if typed > 0 and (unit.has_twins_price or not unit.cost):
            self.share_prices([unit := unit._replace(cost=typed, has_twins_price=False)])
        return unit if unit.cost else unit._replace(cost=self._twins_price(unit), has_twins_price=True)

    def share_prices(self, units: Iterable[Unit]) -> None:
        """Remember the list prices of these units, and give them to the twins that have none."""
        for unit in (unit for unit in units if unit.cost):
            key = fold(unit.designation)
            self._list_prices[key] = self._list_prices.get(key, frozenset()) | {(unit.troops, unit.cost)}
        for unit in [unit for unit in self.units.values() if not unit.cost]:
            self.put(self.priced(unit))

    def _twins_price(self, unit: Unit) -> Exact:
        """0 unless they agree. A squad of another size is no twin."""
        listed = self._list_prices.get(fold(unit.designation), ())
        prices = {cost for troops, cost in listed if troops == unit.troops or not (troops and unit.troops)}
        return prices.pop() if len(prices) == 1 else 0

    def remove(self, unit: Unit) -> None:
        del self.units[fold(unit.name)]
        self.current.vacated.append(unit.place)

    def rename(self, unit: Unit, designation: str) -> None:
        """The unit keeps its place on the roster."""
        order = list(self.units.values())
        self.remove(unit)
        renamed = self.add(unit._replace(designation=designation))
        order = [renamed if each.name == unit.name else each for each in order]
        self.units = {fold(each.name): each for each in order}

    def new_crew(self, unit: Unit, skills: Skills) -> Crew:
        piloting = self.tables.fixed_piloting if unit.fixed_piloting else skills.piloting
        return Crew(skills.gunnery, piloting, joined_in=self.played)

    def afford(self, bill: Quote) -> Quote:
        """A bill as a change to the balance. Refused if the force cannot pay it."""
        if bill.amount and self.before_season:
            raise RuleError(
                "C-bills can be spent only after the first scenario. Type its number under After.", "scenario"
            )
        if bill.amount > max(self.balance, 0):
            raise RuleError(
                f"This costs {figure(bill.amount)} and the balance is {figure(self.balance)}: "
                f"{figure(bill.amount - self.balance)} short. Sell something first, or wait for more pay."
            )
        return -bill

    def require(self, rule: str, column: str = "action") -> None:
        if self.at_event:
            raise RuleError(
                "An event has no optional rules. Remove this, or put it after Join league.", column
            )
        if not (self.has_levels if rule == "dropship" else getattr(self.tables.optional, rule)):
            raise RuleError(
                "The league has this optional rule off. "
                f"Remove it here, or set outworlds.optional.{rule} on the Rules sheet.",
                column,
            )

    @property
    def at_event(self) -> bool:
        return self.league_tables is not None

    @property
    def before_season(self) -> bool:
        """Before its first scenario, or its first since it joined the league."""
        return self.played == self.played_at_event

    @property
    def has_levels(self) -> bool:
        """Whether the DropShip can be customized, by either rule."""
        return self.tables.optional.dropship or self.tables.optional.full_dropship

    @property
    def has_points(self) -> bool:
        return self.tables.optional.dropship and not self.tables.optional.full_dropship

    @property
    def hull(self) -> Hull | None:
        if not self.tables.optional.full_dropship:
            return None
        in_levels = sum(map(self.tons_in, FACILITIES))
        return Hull(self.cargo or self.tables.full_dropship.cargo, in_levels, self.built)

    def tons_in(self, category: Option) -> int:
        return full_dropship.fitting(self.tables, self.levels[category]).tons

    @property
    def keeps_wounds(self) -> bool:
        """Under no other rules do wounds outlast the scenario."""
        return self.tables.optional.timetables or self.tables.optional.chaos_campaign

    @property
    def uses_quirks(self) -> bool:
        return self.tables.optional.design_quirks and not self.without_quirks

    def quirks(self, unit: Unit) -> str:
        return unit.quirks if self.uses_quirks else ""

    def price(self, unit: Unit, cost: Exact = 0) -> Exact:
        """The price that the rules work from: of the unit, or of another variant of it."""
        if (cost := cost or unit.cost) <= 0:
            place = "on the Roster, or in the row where it joined" if unit.name else "under C-bills"
            raise RuleError(
                f"The price of {unit.name or unit.designation} is unknown. Type it {place}.", "cost"
            )
        cheaper = (
            self.tables.optional.anti_mech_costs
            and unit.unit_type in (UnitType.INFANTRY, None)  # A wreck that is sold needs no type.
            and Option.ANTI_MECH in unit.traits
        )
        return cost * self.tables.anti_mech_factor if cheaper else cost

    def conscripted(self, unit: Unit) -> bool:
        return self.tables.optional.conscripts and Option.CONSCRIPTS in unit.traits

    def level(self, category: Option | None) -> int:
        """A category's level, with its support bay if that is in working order."""
        if not self.has_levels or category is None:
            return 0
        supported = category in SUPPORT_BAYS and any(
            unit.supports is category and unit.is_whole for unit in self.units.values()
        )
        return min(self.levels[category] + supported, HIGHEST_LEVEL)

    def bay_space(self, units: Iterable[Unit] | None = None) -> BaySpace:
        aboard = self.units.values() if units is None else units
        return BaySpace(self.tables, self.shifts, self.uses_quirks, aboard, self.hull)

    def others(self, unit: Unit) -> list[Unit]:
        return [other for other in self.units.values() if other.name != unit.name]

    def require_room(self, unit: Unit) -> None:
        """Refuse a new or changed unit that would overfill the bays."""
        if unit.bay and (excess := self.bay_space([*self.others(unit), unit]).excess(unit.bay)):
            cure = "Add a Buy bay row above, or sell" if self.hull and excess.bay else "Sell"
            raise RuleError(f"This would fill {excess.words}. {cure} a unit or a wreck first.")

    def is_ready(self, unit: Unit) -> bool:
        """Whether it can take the field in the next scenario."""
        return not unit.destroyed and unit.crew.fate is Fate.ABOARD and unit.in_shop_until <= self.played

    def is_undamaged(self, unit: Unit) -> bool:
        """Whether it can take the field with no damage and all its troops."""
        return unit.is_whole and self.is_ready(unit)

    def hits(self, crew: Crew, scenario: int) -> int:
        """Those that a pilot has not yet healed in a scenario."""
        if not crew.hits or crew.fate is not Fate.ABOARD:
            return 0
        return int(crews.wounds(self.tables, crew.hits, scenario - crew.wounded_in).amount)

    def is_unique(self, unit: Unit) -> bool:
        return Option.UNIQUE in unit.traits or unit.custom_level >= self.tables.custom_unique_from

    def require_unique_place(self, unit: Unit) -> None:
        rivals = [other.name for other in self.others(unit) if self.is_unique(other)]
        if len(rivals) >= (most := self.tables.construction.unique_units):
            raise RuleError(
                f"A force may have {most} unique, experimental or heavily customized unit. "
                f"Sell or refit {rivals[0] if rivals else 'this one'} first.",
                "option",
            )

    def adjusted_bv(self, units: Collection[Unit] | None = None) -> dict[str, int]:
        """Of each unit whose BV is known, by its name. Given some units, C3 links only those."""
        units = self.units.values() if units is None else units
        networks = network_bv(units)
        return {
            unit.name: unit.bv_by_network(self.tables)(networks.get(unit.name, 0))
            for unit in units
            if unit.bv
        }


def network_bv(units: Iterable[Unit]) -> dict[str, int]:
    """The total BV of its C3 network, for each of these units that is linked to another of them."""
    networks: dict[str, list[Unit]] = {}
    for unit in units:
        if unit.bv and (network := fold(unit.network)):
            networks.setdefault(network, []).append(unit)
    totals = {network: sum(unit.bv + unit.tag for unit in members) for network, members in networks.items()}
    return {
        unit.name: totals[network] for network, members in networks.items() if members[1:] for unit in members
    }
