"""A list of units, and the ways of finding one: by id, by any of its names, or by a likeness."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import TypeVar

from owxl.core.designs import VEHICLES, Unit, chassis_and_model, family, key, spellings
from owxl.core.units import UnitType

K = TypeVar("K")
T = TypeVar("T")

_WORD = re.compile(r"[^\s,()\[\]]+")
_ABBREVIATIONS = {"ba": "battlearmor", "std": "standard"}
_MARK = re.compile(r"\b([IVX]{2,}C?|Mk)\b|[\d(]")  # Tells one vehicle from another of the same name.
_LIKENESS = 70
_SHORTLIST = 50


class Catalog:
    def __init__(self, units: Iterable[Unit] = (), credits: Iterable[str] = (), notice: str = "") -> None:
        self.units = _named_apart(units)
        self.credits = list(dict.fromkeys(credits))
        self.notice = notice  # How its file was read.

    @property
    def credit(self) -> str:
        return " ".join(self.credits)

    def over(self, older: "Catalog") -> "Catalog":
        """Both lists as one. Where both give a figure, this one's stands."""
        if not self.units or not older.units:
            return self if self.units else older
        units = {unit.name: unit for unit in older.units}
        added, met = [], set()
        for unit in self.units:
            if (same := older.identify(unit)) and same.name not in met:
                met.add(same.name)
                units[same.name] = unit.completed_by(same)
            else:
                added.append(unit)
        return Catalog([*units.values(), *added], [*older.credits, *self.credits])

    def identify(self, unit: Unit, types: Collection[UnitType] = ()) -> Unit | None:
        """The one unit that an id or a name means. A likeness is never enough."""
        types = types or family(unit.type)
        for link in unit.link_uuid, unit.link_id:
            if link and (found := self._by_link.get(link.casefold())):
                return found
        names = spellings(unit)
        candidates = [
            *(self._by_name.get(key(name), []) for name in names),
            # A custom variant or another squad size may carry its original's number.
            [each for each in self._by_number.get(unit.mul_id, []) if unit.bv in (None, each.bv)],
        ]
        for found_under in candidates:
            fitting = [each for each in found_under if each.could_be(types)]
            as_spelt = [each for each in fitting if each.name.casefold() == unit.name.casefold()]
            numbered = [each for each in fitting if unit.mul_id and each.mul_id == unit.mul_id]
            for choice in (fitting, as_spelt, numbered):
                if len(choice) == 1:
                    return choice[0]
        return None

    def lengthened(self, name: str, types: Collection[UnitType]) -> Unit | None:
        """The one vehicle that went by this name in older files: "Burke" is the Burke Defense Tank."""
        found = [unit for unit in self._by_short_name.get(key(name), []) if unit.type in types]
        return found[0] if len(found) == 1 else None

    def search(self, query: str) -> list[Unit]:
        """The units with every word of the query in a name, else those most like it. The best come first."""
        from rapidfuzz import fuzz, process  # Only a search pays for the import.

        words = _words(query)
        wanted, names = "".join(words), list(self._by_name)
        if not (found := [name for name in names if all(map(name.__contains__, words))]):
            alike = process.extract(wanted, names, scorer=fuzz.WRatio, limit=None, score_cutoff=_LIKENESS)
            found = [name for name, _, _ in alike]

        def likeness(name: str) -> float:
            return fuzz.ratio(wanted, name) + fuzz.ratio(wanted, name[: len(wanted)])

        found.sort(key=likeness, reverse=True)
        return list(dict.fromkeys(unit for name in found for unit in self._by_name[name])) if wanted else []

    def suggestion(self, unit: Unit, types: Collection[UnitType]) -> Unit | None:
        """What an unknown unit may be. Among likely names, the same BV is a strong hint."""
        likely = [each for each in self.search(unit.name)[:_SHORTLIST] if each.could_be(types)]
        return next(
            (each for each in likely if unit.bv and each.bv == unit.bv), likely[0] if likely else None
        )

    @cached_property
    def _by_link(self) -> dict[str, Unit]:
        return {
            link.casefold(): unit for unit in self.units for link in (unit.link_id, unit.link_uuid) if link
        }

    @cached_property
    def _by_number(self) -> dict[int | None, list[Unit]]:
        return grouped((unit.mul_id, unit) for unit in self.units if unit.mul_id)

    @cached_property
    def _by_name(self) -> dict[str, list[Unit]]:
        return grouped(
            (name, unit) for unit in self.units for name in dict.fromkeys(map(key, spellings(unit)))
        )

    @cached_property
    def _by_short_name(self) -> dict[str, list[Unit]]:
        vehicles = (unit for unit in self.units if unit.type in VEHICLES)
        return grouped((key(name), unit) for unit in vehicles for name in _short_names(unit))


def grouped(pairs: Iterable[tuple[K, T]]) -> dict[K, list[T]]:
    groups = defaultdict(list)
    for label, item in pairs:
        groups[label].append(item)
    return dict(groups)


def _words(query: str) -> list[str]:
    return [_ABBREVIATIONS.get(word, word) for word in map(key, _WORD.findall(query)) if word]


def _short_names(unit: Unit) -> Iterator[str]:
    chassis, model = chassis_and_model(unit._replace(megamek_name=unit.name))
    words = chassis.split()
    for kept in range(1, len(words)):
        if not _MARK.search(" ".join(words[kept:])):
            yield " ".join([*words[:kept], model])


def _named_apart(units: Iterable[Unit]) -> list[Unit]:
    """A look-up goes by name alone, so two units of one name each get their type added to it."""
    distinct = list(dict.fromkeys(units))
    uses = Counter(unit.name.casefold() for unit in distinct)
    named = []
    for unit in distinct:
        if uses[unit.name.casefold()] > 1:
            name = f"{unit.name} ({unit.type or unit.kind or 'variant'})"
            while uses[name.casefold()]:
                uses[name.casefold()] += 1
                name = f"{name} #{uses[name.casefold()]}"
            uses[name.casefold()] = 1
            unit = unit._replace(name=name, megamek_name=unit.name)
        named.append(unit)
    return sorted(named, key=lambda unit: unit.name.casefold())
