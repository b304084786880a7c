"""What a point-pool player types."""

from collections.abc import Mapping
from typing import Annotated

from owxl.core.dice import D6
from owxl.core.names import Name
from owxl.core.units import UnitType
from owxl.core.values import Day, Text, Whole, named
from owxl.records.columns import DATE, WHOLE, Column
from owxl.records.layout import Asking, FormSheet, Table
from owxl.records.order import RowOrder
from owxl.records.rows import Record


class Role(Name):
    MECH = "'Mech"
    VEHICLE = "Vehicle"
    INFANTRY = "Infantry"
    RECOVERY = "Recovery Vehicle"
    MASH = "MASH"

    @classmethod
    def aliases(cls) -> Mapping[str, "Role"]:
        roles = {
            UnitType.MECH: cls.MECH,
            UnitType.VEHICLE: cls.VEHICLE,
            UnitType.VTOL: cls.VEHICLE,
            UnitType.INFANTRY: cls.INFANTRY,
            UnitType.BATTLE_ARMOR: cls.INFANTRY,
        }
        spellings = {**UnitType.aliases(), **{member.value: member for member in UnitType}}
        return {name: roles[member] for name, member in spellings.items() if member in roles} | {
            "MASH Unit": cls.MASH
        }


class Action(Name):
    ATTEND = "Attend"
    SIT_OUT = "Sit out"
    BUY = "Buy"
    BATTLE = "Start battle"
    CUT_DOWN = "Cut down"
    OBJECTIVE = "Objective"
    KILL = "Destroy enemy"
    CAPTURE = "Capture enemy"
    CAPTIVE_LOST = "Captive lost"
    FREE = "Free my unit"
    DAMAGED = "My unit damaged"
    DESTROYED = "My unit destroyed"
    CAPTURED = "My unit captured"
    ENEMY_RETREATS = "Enemy retreats"
    ENEMY_SURRENDERS = "Enemy surrenders"
    RETREAT = "Retreat"
    SURRENDER = "Surrender"
    END = "End battle"
    REPAIR = "Repair"
    SALVAGE = "Salvage"
    PAY_RANSOM = "Pay ransom"
    TAKE_RANSOM = "Take ransom"
    REPLACE = "Replace"
    UPGRADE = "Upgrade"
    DISBAND = "Disband"
    RESTART = "Restart army"
    RULING = "Ruling"


class Player(Record):
    name: Annotated[Text, Column("Army name", required=True), "As it should print on the roster"] = ""
    player: Annotated[Text, Column("Player"), "Who commands it"] = ""
    faction: Annotated[Text, Column("Faction"), "For the printed roster only"] = ""


class EventRow(Record):
    action: Annotated[
        Action | None, named(Action), Column("Event", width=19, required=True), "What happened, in order"
    ] = None
    unit: Annotated[
        Text, Column("Unit", width=22, suggest="units.name"), "A second Scout Car of yours is Scout Car #2"
    ] = ""
    role: Annotated[Role | None, named(Role), Column("Type", width=16), "For a unit that joins you"] = None
    points: Annotated[
        Whole,
        Column("Points", WHOLE, 7),
        "Usually the unit's. Once you choose the event, Working says if they are another's",
    ] = 0
    roll: Annotated[D6, Column("Roll", WHOLE, 5), "The die rolled for Salvage"] = 0
    new_name: Annotated[Text, Column("New name", width=18), "What an Upgrade turns the unit into"] = ""
    note: Annotated[Text, Column("Note", width=22), "The opponent, or a ruling's reason"] = ""
    date: Annotated[Day | None, Column("Date", DATE), "Needed only when a house rule starts on a date"] = None
    row_order: RowOrder = 0


_OURS = {"unit": ""}
_ENEMY = {"unit": "", "role": "", "points": "the enemy unit's"}
# The cells that each event reads, and what they mean where the heading does not say.
_READS: dict[Action, dict[str, str]] = {
    **{action: {} for action in (Action.ATTEND, Action.SIT_OUT, Action.RETREAT, Action.END, Action.RESTART)},
    Action.BUY: {"unit": "", "role": "", "points": ""},
    Action.BATTLE: {"points": "the opposing army's", "note": "the opponent"},
    Action.CUT_DOWN: {"points": "those that you field"},
    Action.OBJECTIVE: {"points": "the award's", "unit": "only if the award is a unit", "role": ""},
    Action.KILL: {"points": "the enemy unit's"},
    Action.CAPTURE: _ENEMY,
    Action.CAPTIVE_LOST: {"unit": "the enemy unit that was freed"},
    Action.FREE: {"unit": "", "points": "the captor's"},
    Action.DAMAGED: _OURS,
    Action.DESTROYED: _OURS,
    Action.CAPTURED: _OURS,
    Action.ENEMY_RETREATS: {"points": "of all the units that retreat"},
    Action.ENEMY_SURRENDERS: _ENEMY | {"unit": "the one that you take"},
    Action.SURRENDER: {"unit": "the one that the victor takes"},
    Action.REPAIR: _OURS,
    Action.SALVAGE: {"unit": "", "roll": ""},
    Action.PAY_RANSOM: _OURS,
    Action.TAKE_RANSOM: {"unit": "the one that you give back"},
    Action.REPLACE: _OURS,
    Action.UPGRADE: {"unit": "", "points": "its new value", "role": "", "new_name": ""},
    Action.DISBAND: _OURS,
    Action.RULING: {"points": "with a minus sign for a fine", "note": "the reason"},
}

PLAYER = FormSheet("Player", "Name your army, then buy its units on the Events sheet.", Player)
EVENTS = Table(
    "Events",
    "A row for each event, in order. Buy your army; then Start battle, what happened, End battle, repairs.",
    EventRow,
    rows=300,
    results="entries",
    in_view=("amount", "pool", "working"),
    events=tuple(Asking(action, cells) for action, cells in _READS.items()),
    explained=("unit", "points", "note"),
)
