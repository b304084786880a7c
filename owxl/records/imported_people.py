"""The people of a campaign that was read from another program."""

from dataclasses import dataclass
from enum import Enum, auto


class Role(Enum):
    MECHWARRIOR = auto()
    FIGHTER_PILOT = auto()
    VEHICLE_CREW = auto()
    SOLDIER = auto()
    BATTLE_ARMOR = auto()
    SHIP_CREW = auto()
    TECHNICIAN = auto()
    MECHANIC = auto()
    ASTECH = auto()
    MEDIC = auto()
    ADMINISTRATOR = auto()


@dataclass
class Member:
    """One person, or several who have no names."""

    name: str
    role: Role | None  # Unknown for the crew of a unit whose type is.
    quality: str = "Regular"  # Or Green, Veteran or Elite, as the other program rates the role's chief skill.
    count: int = 1
    gunnery: int | None = None
    piloting: int | None = None
    anti_mech: bool = False
    second_role: Role | None = None
    second_quality: str = ""
    status: str = ""  # Wounded, Missing or Captured.
    formations: tuple[str, ...] = ()  # From its own up, without the whole force.
