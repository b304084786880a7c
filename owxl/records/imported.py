"""A force or a battle that was read from another program, and how a rule system takes it in."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from owxl.core.designs import Unit
from owxl.core.errors import RuleError
from owxl.core.quirks import listed, real_quirk
from owxl.core.quote import shown
from owxl.core.units import UnitType
from owxl.records.imported_people import Member
from owxl.records.own_rosters import pair_for
from owxl.records.rows import Grid

Rows = list[dict[str, Any]]
MOST_UNITS = 2_000
REGULAR = (4, 5)  # The gunnery and piloting of a crew that has none stated.


@dataclass
class ImportedDamage:
    """What a file shows of one unit's state. Armor is free to mend, so it is not here."""

    destroyed: str = ""  # The reason.
    sections: list[str] = field(default_factory=list)  # With structure damage or a critical hit.
    structure: bool = False
    hits: dict[str, int] = field(default_factory=dict)  # Critical hits, by section or else by system.
    motive: bool = False
    crew_dead: bool = False
    crew_captured: bool = False  # Or so it seems: someone not of its side picked them up.
    abandoned: bool = False
    troops_left: int | None = None
    troops_lost: int = 0
    doubts: list[str] = field(default_factory=list)  # What the file cannot decide.
    # Figures that seem whole, but only a record sheet knows.
    to_check: str = field(default="", compare=False)

    def __bool__(self) -> bool:
        return self != ImportedDamage()

    def count_troops(self, troops: int | None) -> None:
        """A platoon's file gives its survivors, and a squad's its dead."""
        if troops and self.troops_left is not None:
            self.troops_lost, self.troops_left = max(troops - self.troops_left, 0), None
        if troops and self.troops_lost >= troops:
            self.destroyed = "no troops left"
        elif self.troops_left:
            self.doubts.append(
                f"{self.troops_left} troops are left, of an unknown number. How many were lost?"
            )

    @property
    def may_be_wreck(self) -> bool:
        return bool(self.destroyed or self.crew_dead or self.doubts)

    @property
    def needs_repair(self) -> bool:
        return bool(self.structure or self.hits or self.motive)


@dataclass
class Entry:
    """One unit of a force."""

    unit: Unit
    types: tuple[UnitType, ...] = ()  # What it may be, the likeliest first. Empty if it may be anything.
    label: str = ""  # The user's own name for it.
    pilot: str = ""
    gunnery: int | None = None
    piloting: int | None = None
    wounds: int = 0  # The hits that its living pilot has taken.
    formations: tuple[str, ...] = ()  # From its own lance up, without the whole force.
    tag_bv: int | None = None
    megamek_id: str = ""
    damage: ImportedDamage = field(default_factory=ImportedDamage)
    notes: list[str] = field(default_factory=list)
    whose: str = ""  # The question to ask, if it is not certain which unit this is.
    crewed: bool = True
    stored: bool = False  # In mothballs.
    possible_types: tuple[UnitType, ...] = ()  # If `types` is only a guess, all that the source allows.
    ship: str = ""  # The kind of ship that it seems to be. The catalogue knows better.
    # These two are for a unit of a workbook.
    first_label: str = ""  # If a refit has changed its label. Its id in an export is made from this.
    absence: str = ""  # Why it cannot take the field, if it cannot.

    @property
    def group(self) -> str:
        return self.formations[0] if self.formations else ""

    @property
    def described(self) -> str:
        return f"{self.unit.name} ({self.pilot})" if self.pilot else self.unit.name

    @property
    def skills(self) -> tuple[int, int]:
        return (
            REGULAR[0] if self.gunnery is None else self.gunnery,
            REGULAR[1] if self.piloting is None else self.piloting,
        )

    def mark_missing(self, **figures: object) -> None:
        if missing := [name for name, figure in figures.items() if not figure]:
            self.notes.append(f"Missing: {', '.join(missing)}.")


@dataclass
class ImportedForce:
    entries: list[Entry]
    name: str = ""
    remarks: list[str] = field(default_factory=list)
    file_code: str = ""  # Of a file that could also be taken in as a battle.
    # Only a campaign has these. Its people include the crews.
    people: list[Member] = field(default_factory=list)
    commander: str = ""
    funds: int | None = None
    day: date | None = None


@dataclass
class ImportedBattle:
    losses: list[Entry] = field(default_factory=list)  # Labelled with our unit's name, if it is known.
    wrecks: list[Entry] = field(default_factory=list)
    fielded: list[str] = field(default_factory=list)
    wounds: dict[str, int] = field(default_factory=dict)  # Of our pilots, by their unit's name.
    passed_over: list[str] = field(default_factory=list)
    already_destroyed: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # The use case shows these.
    file_code: str = ""


class Summary(NamedTuple):
    """What to tell the user about an import."""

    headline: str
    notes: list[str]  # One for each unit or row that needs a look.
    remarks: list[str]


@dataclass(frozen=True)
class BattleLog:
    """How a system's workbook takes a battle. Both functions are given that workbook's report.

    `rows` need not look for a repeat: it is for `app/battle.py` to know a file that was taken in before.
    """

    units: Callable[[Any], list[Entry]]  # The force today, labelled as there. An export lists these too.
    rows: Callable[[ImportedBattle, Any, Mapping[str, Grid], int | None], tuple[dict[str, Rows], Summary]]


@dataclass(frozen=True)
class Importer:
    """How a system's workbook takes what was read from another program."""

    contents: Callable[[ImportedForce], dict[str, Rows]]
    battles: BattleLog | None = None
    takes_campaigns: bool = False  # It has a place for their people and funds.


def listing(heading: str, names: Sequence[object], most: int = 8) -> list[str]:
    """A remark, if there is anything to list."""
    return [f"{heading}: {some_of(names, most)}."] if names else []


def some_of(names: Sequence[object], most: int = 8) -> str:
    return ", ".join(map(str, names[:most])) + (
        f" and {len(names) - most:,} more" if len(names) > most else ""
    )


def check_unit_count(
    count: int, cure: str = " If it is a price list, use Add unit prices or owxl catalog import."
) -> None:
    if count > MOST_UNITS:
        raise RuleError(f"This is over the limit of {MOST_UNITS:,} units in one force.{cure}")


def with_single_skill(entry: Entry, skill: int) -> Entry:
    entry.gunnery, entry.piloting = pair_for(skill)
    entry.notes.append(f"Alpha Strike skill {skill} is taken as {entry.gunnery}/{entry.piloting}.")
    return entry


def sheet_row(unit: Unit) -> dict[str, Any]:
    return {
        "name": unit.name,
        "type": shown(unit.type),
        "tons": unit.tons,
        "bv": unit.bv,
        "cost": unit.cost,
        "quirks": known_quirks(unit.quirks) or None,
        "omni": "yes" if unit.omni else None,
        "troops": unit.troops,
        "pv": unit.pv,
        "tech": unit.technology or None,
    }


@lru_cache(maxsize=4096)
def known_quirks(quirks: str) -> str:
    """The books' names. A quirk newer than owxl has no price in its rules, and would only be refused."""
    return ", ".join(dict.fromkeys(name for name in listed(quirks) if real_quirk(name)))
