"""Counts the DropShip's bays that some units fill, against its limits."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from owxl.core.exact import Exact, figure, up
from owxl.core.quirks import COMPACT, listed
from owxl.systems.outworlds.rules.bays import BayType, space
from owxl.systems.outworlds.rules.tables import Tables
from owxl.systems.outworlds.workbook.unit import Unit


class Excess(NamedTuple):
    bay: BayType | None  # The type whose limit is broken, or None for the DropShip's total.
    words: str


class Hull(NamedTuple):
    """A DropShip under Full DropShip Customization."""

    cargo: Exact  # Tons.
    in_levels: Exact
    bays: Mapping[BayType, int]  # Empty until the force sets out, with the bays that it then fills.


class BaySpace:
    def __init__(
        self,
        tables: Tables,
        shifts: Mapping[BayType, int],
        quirks: bool,
        units: Iterable[Unit],
        hull: Hull | None = None,
    ) -> None:
        self.tables, self.shifts, self.quirks, self.hull = tables, shifts, quirks, hull
        self._filled: dict[BayType, Exact] = {}
        self._infantry_tons: list[Exact] = []
        for unit in units:
            self.load(unit)

    def taken_by(self, unit: Unit) -> Exact:
        if not unit.unit_type:
            return 0
        share = space(self.tables, unit.unit_type, unit.tons, self.quirks and COMPACT in listed(unit.quirks))
        return max(share, 1) if unit.supports else share

    def load(self, unit: Unit) -> None:
        if bay := unit.bay:
            self._filled[bay] = self._filled.get(bay, 0) + self.taken_by(unit)
        if bay is BayType.INFANTRY:
            self._infantry_tons.append(unit.tons)

    def used(self, bay: BayType) -> int:
        # Infantry of unknown weight still need a bay.
        return max(up(self._filled[bay]), 1) if bay in self._filled else 0

    def limit(self, bay: BayType) -> int:
        if self.hull:
            return self.hull.bays[bay] if self.hull.bays else self.used(bay)
        return self.tables.construction.bays[bay].limit + self.shifts.get(bay, 0)

    def tons(self, bay: BayType) -> Exact:
        """What a hull's bays of one type take. An infantry bay grows to the weight of a heavier unit."""
        each = self.tables.full_dropship.bays[bay].tons
        heavier = self._infantry_tons if bay is BayType.INFANTRY else ()
        return self.limit(bay) * each + sum(max(tons - each, 0) for tons in heavier)

    @property
    def tons_free(self) -> Exact:
        return self.hull.cargo - self.hull.in_levels - sum(map(self.tons, BayType)) if self.hull else 0

    @property
    def total(self) -> int:
        return sum(map(self.used, self._filled))

    def excess(self, bay: BayType) -> Excess | None:
        if self.used(bay) > self.limit(bay):
            return Excess(bay, f"{self.used(bay)} {bay} bays, and the limit is {self.limit(bay)}")
        if self.hull and self.tons_free < 0:
            cargo = self.hull.cargo
            return Excess(None, f"{figure(cargo - self.tons_free)} tons, and the hull has {figure(cargo)}")
        if not self.hull and self.total > (most := self.tables.construction.total_bays):
            return Excess(None, f"{self.total} bays in all, and the DropShip has {most}")
        return None
