"""What a commander types."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Annotated

from pydantic import WrapValidator

from owxl.core.units import UnitType
from owxl.core.values import Amount, Count, Day, Flag, Money, Quantity, Text, named, text
from owxl.records.columns import DATE, DECIMAL, MONEY, PERCENT, WHOLE, Column
from owxl.records.imported_files import ImportedFiles
from owxl.records.layout import FormSheet, Table
from owxl.records.order import RowOrder
from owxl.records.own_rosters import QUANTITY, ReversedSkills, Skills, pair_for
from owxl.records.rows import Record
from owxl.records.shares import TypedShare
from owxl.systems.outworlds.rules.crews import Gunnery, Piloting
from owxl.systems.outworlds.rules.pay import Available, Award, Era, Mission, Scored, Secondary
from owxl.systems.outworlds.rules.pricing import ContractName
from owxl.systems.outworlds.rules.quirks import Quirks
from owxl.systems.outworlds.workbook.names import Action, Format, Option, Options

_TONS = "For bays: needed above 100 tons, and for infantry or battle armor, as the whole unit's weight"
_PV = "For Alpha Strike. It counts as typed: adjust it for skill yourself"
Kind = Annotated[UnitType | None, named(UnitType)]
_BETWEEN_OPTIONS = re.compile(r"[,;+&/\n]|\band\b", re.IGNORECASE)


def _each_option(cell: object, read: Callable[[str], Option]) -> Options:
    names = (name.strip() for name in _BETWEEN_OPTIONS.split(text(cell)))
    return Options(dict.fromkeys(read(name) for name in names if name))


class Setup(Record):
    name: Annotated[Text, Column("Force name", required=True), "As it should print on the roster"] = ""
    commander: Annotated[Text, Column("Commander"), "The player"] = ""
    faction: Annotated[Text, Column("Faction"), "Whose unit list you buy from"] = ""
    era: Annotated[Era, Column("Era"), "At the start of the season. The Log can change it later"] = ""
    dropship: Annotated[Text, Column("DropShip name"), "For the DropShip sheet"] = ""
    cargo: Annotated[
        Count,
        Column("Cargo tons", WHOLE, since=2),
        "Under Full DropShip Customization, those of your hull. Blank means a Danais",
    ] = 0
    without_quirks: Annotated[
        Flag, Column("Opt out of quirks"), "Yes to ignore Design Quirks although the league allows them"
    ] = False
    event: Annotated[
        Flag,
        Column("Starts at an event", since=2),
        "Yes for Event play, with 3,000 BV. It lasts until the Log's action Join league",
    ] = False
    imported_files: ImportedFiles = ""


class StartingUnit(Record):
    unit: Annotated[
        Text,
        Column(
            "Unit",
            width=32,
            required=True,
            aliases=("Unit Name", "Designation", "Name", "Variant", "Model", "Mech"),
        ),
        "Chassis and model. A name from the Units sheet fills in the figures. Two units may share one",
    ] = ""
    unit_type: Annotated[
        Kind, Column("Type", width=15, aliases=("Unit Type", "Bay", "Bay Type"), catalog=("unit", "Type"))
    ] = None
    pilot: Annotated[
        Text,
        Column("Pilot", width=20, aliases=("Pilot Name", "Crew", "MechWarrior", "Warrior")),
        "Or the crew's name",
    ] = ""
    gunnery: Annotated[
        Gunnery, Column("Gunnery", WHOLE, aliases=("Gunnery Skill", "Gun", "G", "GS")), "Blank means 4"
    ] = 4
    piloting: Annotated[
        Piloting,
        Column(
            "Piloting",
            WHOLE,
            aliases=("Piloting Skill", "Pilot Skill", "Piloting/Driving", "Driving", "Pil", "P", "PS"),
        ),
        "Or Driving, or Anti-'Mech. Blank means 5",
    ] = 5
    bv: Annotated[
        Count,
        Column("BV", WHOLE, 7, ("Base BV", "Battle Value", "BV2", "BV 2.0"), catalog=("unit", "BV")),
        "At 4/5, before any adjustment",
    ] = 0
    pv: Annotated[
        Count,
        Column("PV", WHOLE, 5, ("Point Value", "Points Value", "Base PV"), catalog=("unit", "PV"), since=2),
        _PV,
    ] = 0
    cost: Annotated[
        Money,
        Column("Cost", MONEY, 12, ("C-bills", "C-bill Cost", "Price"), catalog=("unit", "Cost")),
        "Its list price in C-bills",
    ] = 0
    tons: Annotated[
        Quantity,
        Column("Tons", DECIMAL, 6, ("Tonnage", "Weight", "Mass"), catalog=("unit", "Tons")),
        _TONS,
    ] = Fraction(0)
    quirks: Annotated[
        Quirks, Column("Quirks", width=34, aliases=("Design Quirks",), catalog=("unit", "Quirks"))
    ] = ""
    omni: Annotated[
        Flag,
        Column("Omni", width=6, catalog=("unit", "Omni")),
        "Yes for an Omni unit, or battle armor with modular mounts",
    ] = False
    troops: Annotated[
        Count,
        Column("Troops", WHOLE, 7, ("Troopers", "Squad Size"), catalog=("unit", "Troops")),
        "Of infantry or battle armor at full strength",
    ] = 0
    unique: Annotated[
        Flag,
        Column("Unique", width=7, aliases=("Experimental",)),
        "Yes if unique or experimental: a force has one",
    ] = False
    anti_mech: Annotated[
        Flag, Column("Anti-'Mech", width=7), "Yes for infantry with anti-'Mech equipment"
    ] = False
    conscripts: Annotated[
        Flag, Column("Conscripts", width=10), "Yes for basic foot infantry used as conscripts"
    ] = False
    tag: Annotated[Count, Column("TAG BV", WHOLE, 6), "BV added for TAG"] = 0
    network: Annotated[Text, Column("C3 network", width=9), "The same name for each of its units"] = ""
    after_event: Annotated[
        Flag,
        Column("After event", width=6, since=2),
        "For a force that starts at an event: yes for a unit that it gains when it joins the league",
    ] = False
    note: Annotated[Text, Column("Note", width=30, aliases=("Notes",))] = ""
    megamek_id: Annotated[
        Text, Column("MegaMek ID", width=38), "Filled by owxl import, to know the unit after a battle"
    ] = ""
    row_order: RowOrder = 0


class ListedUnit(StartingUnit):
    """A row of someone's own roster."""

    count: Annotated[Count, QUANTITY] = 1
    skills: Skills = ()
    reversed_skills: ReversedSkills = ()

    def with_skills_apart(self) -> "ListedUnit":
        """A column of Gunnery or Piloting alone outranks one of both."""
        if not (pair := self.skills or self.reversed_skills[::-1]):
            return self
        skills = zip(("gunnery", "piloting"), pair if pair[1:] else pair_for(pair[0]), strict=True)
        return self.model_copy(
            update={name: skill for name, skill in skills if name not in self.model_fields_set}
        )


class Scenario(Record):
    number: Annotated[
        Count,
        Column("No.", WHOLE, 5, ("Scenario", "Round")),
        "The Log names a scenario by this. Blank means the next number",
    ] = 0
    date: Annotated[Day | None, Column("Date", DATE), "Needed only when a house rule starts on a date"] = None
    game: Annotated[
        Text,
        Column("Game", width=7),
        "The league's identifier, such as R3-A, which both commanders type. R3 tells house rules the round",
    ] = ""
    opponent: Annotated[Text, Column("Opponent", width=20), "The opposing force's name"] = ""
    limit: Annotated[
        Count, Column("Limit", WHOLE, 7, required=True), "One side's BV or PV limit, such as 6000"
    ] = 0
    format: Annotated[
        Format | None,
        named(Format),
        Column("Format", width=7),
        "What the limit counts: PV and Alpha Strike BV are for Alpha Strike. Blank means BV",
    ] = None
    primary: Annotated[
        TypedShare,
        Column("Primary", PERCENT, 8),
        "Your share of the primary objective, such as 50% or 4/7. Or give Mission and Scored",
    ] = Fraction(0)
    secondary: Annotated[Secondary, Column("Secondary", DECIMAL, 10)] = Fraction(0)
    award: Annotated[Award, Column("Award", MONEY, 10, ("Objective pay",), since=2)] = 0
    mission: Annotated[Mission, Column("Mission", width=21)] = ""
    scored: Annotated[Scored, Column("Scored", DECIMAL, 7)] = Fraction(0)
    available: Annotated[Available, Column("Out of", WHOLE, 5)] = 0
    players: Annotated[Count, Column("Players a side", WHOLE, 7), "1 or 2. Blank means 1"] = 0
    equipment: Annotated[
        Flag, Column("Won gear", width=6), "Yes if an objective awarded equipment, which rules out base pay"
    ] = False
    high_risk: Annotated[
        Count, Column("High Risk BV", WHOLE, 8), "For a last stand only: the BV that you brought"
    ] = 0
    contract: Annotated[ContractName, Column("Contract", width=9)] = ""
    wrecks: Annotated[
        Count,
        Column("Wrecks", WHOLE, 7),
        "Enemy wrecks to salvage. Needed when a contract limits those you keep",
    ] = 0
    row_order: RowOrder = 0


class LogRow(Record):
    scenario: Annotated[
        Count,
        Column("After", WHOLE, 5, ("Scenario",)),
        "The number of the scenario that this happened in or after. Blank means as in the row above; "
        "at the top, before the first scenario",
    ] = 0
    action: Annotated[
        Action | None,
        named(Action),
        Column("Action", width=15),
        "Repair, Replace or Recruit is enough alone. Any row on what happened to the unit goes above it",
    ] = None
    unit: Annotated[
        Text,
        Column("Unit", width=20, suggest="units.name"),
        "One of yours, as the Force sheet names it. Its pilot's name works too",
    ] = ""
    what: Annotated[
        Text,
        Column("What", width=16),
        "The unit to buy or salvage, or the new variant: a name from the Units sheet fills in its figures. "
        "Or the other unit, era, employer, crew, SPA or quirks that the action needs",
    ] = ""
    count: Annotated[
        Quantity,
        Column("Count", DECIMAL, 5),
        "Sections damaged, hits, troops lost, a 2D6 roll, levels, quirk points, an Asset's BV "
        "or tons of ammunition",
    ] = Fraction(0)
    out_of: Annotated[
        Count,
        Column("Of", WHOLE, 3, catalog=("what", "Troops")),
        "All its sections or bubbles, for Granular Repair; a new unit's troops; an SPA roll's D666",
    ] = 0
    gunnery: Annotated[
        Gunnery, Column("Gun", WHOLE, 4, ("Gunnery",)), "Gunnery after training. Blank leaves it"
    ] = 0
    piloting: Annotated[
        Piloting, Column("Pil", WHOLE, 4, ("Piloting",)), "Piloting after training. Blank leaves it"
    ] = 0
    cost: Annotated[
        Amount,
        Column("C-bills", MONEY, 11, ("Cost",), catalog=("what", "Cost")),
        "The list price of What, or of a unit whose price the Roster lacks. Or a ransom, "
        "game master pay, a transfer or a ruling (negative if you pay the last two)",
    ] = 0
    option: Annotated[
        tuple[Option, ...],
        named(Option),
        WrapValidator(_each_option),
        Column("Option", width=18),
        "The DropShip category, a new unit's trait, a contract's term, Rush or Specialty ammo. "
        "For several, type such as: Rush, Unique",
    ] = ()
    unit_type: Annotated[
        Kind, Column("Type", width=7, catalog=("what", "Type")), "Of a unit that joins you"
    ] = None
    bv: Annotated[
        Count, Column("BV", WHOLE, 6, catalog=("what", "BV")), "Of the new unit or variant, at 4/5"
    ] = 0
    pv: Annotated[Count, Column("PV", WHOLE, 5, catalog=("what", "PV"), since=2), _PV] = 0
    tons: Annotated[Quantity, Column("Tons", DECIMAL, 5, catalog=("what", "Tons")), _TONS] = Fraction(0)
    omni: Annotated[Flag, Column("Omni", width=6, catalog=("what", "Omni")), "Yes for an Omni unit"] = False
    quirks: Annotated[Quirks, Column("Quirks", width=11, catalog=("what", "Quirks"))] = ""
    note: Annotated[Text, Column("Note", width=12), "Anything. A ruling or a transfer needs its reason"] = ""
    undecided: Annotated[
        Text, Column("To decide", width=12), "A question from owxl import. The row counts once you clear it"
    ] = ""
    row_order: RowOrder = 0


SETUP = FormSheet(
    "Setup",
    "Name your force. Edition 2.0 is the default. "
    "Choose the league's current 3.1, and any optional rules, on the Rules sheet.",
    Setup,
    figures=("rules",),
)
ROSTER = Table(
    "Roster",
    "The force as it starts the season. Every later change goes in the Log.",
    StartingUnit,
    rows=40,
    results="roster",
    sortable=True,
)
SCENARIOS = Table(
    "Scenarios",
    "A row for each game, in order. Its damage and spending go in the Log.",
    Scenario,
    rows=24,
    results="games",
)
LOG = Table(
    "Log",
    "A row for each action, in order, such as Repair, Sell salvage or Train. Most cells stay blank.",
    LogRow,
    rows=300,
    results="entries",
)
