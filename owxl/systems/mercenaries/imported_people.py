"""Another program's people as rows of a command's People sheet, and its formations as sub-units."""

from typing import Any

from owxl.core.designs import TROOPS, VEHICLES
from owxl.core.exact import number
from owxl.core.names import fold, twin_name
from owxl.core.units import UnitType
from owxl.houserules.league import PRINTED
from owxl.records.imported import Entry, Rows
from owxl.records.imported_people import Member, Role
from owxl.systems.mercenaries.rules.rating import quality_of
from owxl.systems.mercenaries.rules.tables import Tables
from owxl.systems.mercenaries.rules.upkeep import crew
from owxl.systems.mercenaries.workbook.inputs import Status

_SUPPORT: dict[Role | None, str] = {
    Role.TECHNICIAN: "Technician",
    Role.MECHANIC: "Mechanic",
    Role.ASTECH: "Astech",
    Role.MEDIC: "Medic",
    Role.ADMINISTRATOR: "Administrative",
}
_POSITIONS = _SUPPORT | {
    Role.MECHWARRIOR: "MechWarrior",
    Role.FIGHTER_PILOT: "Aerospace Pilot",
    Role.VEHICLE_CREW: "Vehicle Crewman",
    Role.SOLDIER: "Regular Infantry",
    Role.BATTLE_ARMOR: "Battle Armor",
    Role.SHIP_CREW: "Vessel Crew",
}
_CREWS: dict[UnitType | None, Role] = {
    **dict.fromkeys((UnitType.MECH, UnitType.PROTOMECH), Role.MECHWARRIOR),
    **dict.fromkeys(VEHICLES, Role.VEHICLE_CREW),
    UnitType.AEROSPACE: Role.FIGHTER_PILOT,
    UnitType.INFANTRY: Role.SOLDIER,
    UnitType.BATTLE_ARMOR: Role.BATTLE_ARMOR,
}


class Organization:
    """A formation with no parts is a lance. One above lances is a company, and the next a battalion."""

    def __init__(self, entries: list[Entry]) -> None:
        self._heights: dict[tuple[str, ...], int] = {}
        for chain in {entry.formations for entry in entries}:
            for height in range(len(chain)):
                self._heights[chain[height:]] = max(height, self._heights.get(chain[height:], 0))

    def place(self, formations: tuple[str, ...]) -> dict[str, str]:
        """`formations` run from one's own up. A regiment has no column."""
        levels = dict(enumerate(("lance", "company", "battalion")))
        heights = (self._heights[formations[start:]] for start in range(len(formations)))
        return {
            levels[height]: name for height, name in zip(heights, formations, strict=True) if height in levels
        }


def people_rows(people: list[Member], entries: list[Entry], organization: Organization) -> Rows:
    """The one by whose name a unit goes has the unit's skills: a gunner also has the driver's piloting."""
    driving = {entry.pilot: entry.piloting for entry in entries}
    return [
        _row(member)
        | {"piloting": member.piloting or driving.get(member.name)}
        | organization.place(member.formations)
        for member in people
    ]


def _row(member: Member) -> dict[str, Any]:
    """The book's quality follows from two skills. On the sheet a skill of 0 is a blank, which gives none."""
    gunnery, piloting, quality = member.gunnery, member.piloting, member.quality
    if gunnery is not None and piloting is not None:
        quality = "" if gunnery and piloting else quality_of(PRINTED.tables(Tables), gunnery, piloting).value
    second_job = _SUPPORT.get(member.second_role)
    return {
        "name": member.name,
        "position": _POSITIONS.get(member.role),
        "quality": None if member.role is Role.ASTECH else str(quality),
        "count": None if member.count == 1 else member.count,
        "gunnery": gunnery,
        "anti_mech": "yes" if member.anti_mech else None,
        "second_job": second_job,
        "second_quality": member.second_quality if second_job else None,
        "status": member.status,
    }


def crews_of(entries: list[Entry]) -> list[Member]:
    """For a source that lists only units. Each crew gets a name of its own, by which its unit finds it."""
    crews, taken, twins = [], set[str](), dict[str, int]()
    for entry in (each for each in entries if each.crewed):
        count = _crew_size(entry)
        name = entry.pilot or f"{entry.unit.name} {'pilot' if count == 1 else 'crew'}"
        entry.pilot = twin_name(name, taken, twins)
        taken.add(fold(entry.pilot))
        member = Member(
            entry.pilot, _CREWS.get(entry.unit.type), count=count or 1, formations=entry.formations
        )
        member.gunnery, member.piloting = entry.skills
        member.status = Status.DEAD.value if entry.damage.crew_dead else ""
        crews.append(member)
    return crews


def _crew_size(entry: Entry) -> int | None:
    unit, damage = entry.unit, entry.damage
    count: int | None = 1
    if unit.type in TROOPS:
        count = damage.troops_left or (unit.troops and max(unit.troops - damage.troops_lost, 1))
    elif unit.type in VEHICLES:
        count = int(crew(PRINTED.tables(Tables), number(unit.tons)).amount) if unit.tons else None
    if count is None:
        entry.notes.append("Type the size of its crew on People.")
    return count
