"""One unit and its crew, as they stand between two events. A step replaces them, and never changes them."""

from collections.abc import Callable
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from owxl.core.exact import Exact
from owxl.core.names import fold
from owxl.core.units import UnitType
from owxl.systems.outworlds.rules import crews
from owxl.systems.outworlds.rules.bays import BayType, bay_of
from owxl.systems.outworlds.rules.tables import Tables
from owxl.systems.outworlds.workbook.names import Option

_MAINTAINED_BY = {
    UnitType.MECH: Option.MECHS,
    UnitType.VEHICLE: Option.VEHICLES,
    UnitType.WIGE: Option.VEHICLES,
    UnitType.NAVAL: Option.VEHICLES,
    UnitType.VTOL: Option.VTOLS,
    UnitType.AEROSPACE: Option.AEROSPACE,
    UnitType.PROTOMECH: Option.PROTOMECHS,
}


class Fate(StrEnum):
    ABOARD = "aboard"
    KILLED = "killed"
    CAPTURED = "captured"


class Absence(StrEnum):
    """Why a unit cannot have been in a scenario, as the refusal says it."""

    DESTROYED = "it was already destroyed. Replace it before the scenario"
    JOINED_LATER = "it joined afterwards, undamaged. Check the number under After"
    IN_SHOP = "it was being worked on. Rush that work, or check the number under After"
    NO_CREW = "it had no crew. Repair it before the scenario"


class Crew(NamedTuple):
    """Here and in `Unit`, a field such as `joined_in` counts scenarios played, whatever their numbers."""

    gunnery: int
    piloting: int
    name: str = ""
    spas: tuple[str, ...] = ()
    fate: Fate = Fate.ABOARD
    joined_in: int = 0
    fought_in: int = 0
    rolled_in: int = 0  # For an SPA.
    hits: int = 0
    wounded_in: int = 0


class Damage(NamedTuple):
    structure: bool = False
    sections_hit: int = 0
    uncounted_row: int | None = None  # A Log row that gave structure damage without saying how much.
    sections: int = 0
    bubbles: bool = False  # Counted on an Alpha Strike card.
    criticals: int = 0
    motive: int = 0

    def __bool__(self) -> bool:
        return self.structure or bool(self.criticals or self.motive)


class FieldedAs(NamedTuple):
    """What a unit counted in one game, in place of its own figures. 0 is unknown, or nothing."""

    bv: int = 0
    pv: int = 0
    is_asset: bool = False


class Unit(NamedTuple):
    designation: str
    unit_type: UnitType | None
    crew: Crew
    bv: int = 0
    pv: int = 0  # As typed, since the rulebook has no figures for adjusting it.
    cost: Exact = 0
    tons: Exact = 0  # Of the whole squad, for infantry.
    quirks: str = ""
    omni: bool = False
    troops: int = 0
    traits: frozenset[Option] = frozenset()
    tag: int = 0
    network: str = ""
    megamek_id: str = ""

    name: str = ""  # Its own within the force, once it has joined.
    has_twins_price: bool = False  # So one that is typed for it still counts.
    former_names: frozenset[str] = frozenset()  # Folded.
    joined_as: str = ""  # Its first name and the scenario, which no refit changes and no other unit has.
    joined_in: int = 0
    place: int = 0  # Its row of the Line-up sheet, from 1, which no sort, sale or refit changes.
    custom_level: int = 0
    quirk_points: int = 0
    bought_quirks: tuple[str, ...] = ()
    supports: Option | None = None
    captive: Crew | None = None  # Its crew in enemy hands.

    damage: Damage = Damage()
    troops_lost: int = 0
    destroyed: bool = False
    destroyed_in: int = 0
    medical_roll_in: int = 0
    fielded_in: int = 0
    fielded_cost: Exact = 0  # The price of the variant that took the damage, if it is another.
    asset_bv: int = 0
    in_shop_until: int = 0  # The last scenario that it misses.
    worked_on_in: int = 0  # The scenario after which it was last mended or refitted.
    absence_before_work: Absence | None = None

    @property
    def bay(self) -> BayType | None:
        return bay_of(self.unit_type) if self.unit_type else None

    @property
    def is_infantry(self) -> bool:
        return self.bay is BayType.INFANTRY

    @property
    def maintained_by(self) -> Option | None:
        return _MAINTAINED_BY.get(self.unit_type) if self.unit_type else None

    @property
    def crew_shares_fate(self) -> bool:
        return self.bay in (BayType.VEHICLE, BayType.PROTOMECH)

    @property
    def fixed_piloting(self) -> bool:
        untrained = self.unit_type is UnitType.INFANTRY and Option.ANTI_MECH not in self.traits
        return untrained or self.unit_type is UnitType.PROTOMECH

    @property
    def needs_repair(self) -> bool:
        return bool(self.damage) or self.crew.fate is not Fate.ABOARD

    @property
    def is_whole(self) -> bool:
        return not (self.destroyed or self.needs_repair or self.troops_lost)

    @property
    def short_names(self) -> set[str]:
        """Folded: Griffin GRF-1N #2 is also Griffin, GRF-1N and Griffin #2."""
        words, number = self.designation.split(), self.name.removeprefix(self.designation) or "#1"
        parts = [part for cut in range(1, len(words)) for part in (words[:cut], words[cut:])]
        return {fold(" ".join(part) + end) for part in parts for end in ("", f" {number}")} - {""}

    def bv_by_network(self, tables: Tables, skills: tuple[int, int] | None = None) -> Callable[[int], int]:
        """Gives its adjusted BV, at its own skills or at others, for the total BV of its C3 network."""
        return crews.bv_by_network(
            tables, self.bv, *(skills or (self.crew.gunnery, self.crew.piloting)), self.tag
        )

    def with_fate(self, fate: Fate) -> "Unit":
        return self._replace(crew=self.crew._replace(fate=fate))

    def resized(self, troops: int) -> "Unit":
        ratio = Fraction(troops, self.troops)
        return self._replace(
            cost=self.cost * ratio, tons=self.tons * ratio, troops=troops, has_twins_price=False
        )
