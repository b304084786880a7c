"""The design quirks that exist, by name and by MegaMek code. Few of them change a cost."""

import re
from functools import cache, lru_cache

from owxl.core.names import fold, typed_list

COMPACT = "Compact 'Mech"

# Each is a name, then its other spellings.
_QUIRKS = """
Accurate Weapon, accurate; Ammunition Feed Problem, Ammo Feed Problems, Ammunition Feed Problems;
Animalistic Appearance, animalistic; Anti-Aircraft Targeting, anti_air; Atmospheric Flyer, atmo_flyer;
Atmospheric Flight Instability, atmo_instability; Bad Reputation, bad_rep; Barrel Fist, Barrel Fists;
Battle Computer; Battlefists, Battle Fist; Combat Computer; Command 'Mech, Command BattleMech, Command Mek;
Compact 'Mech, Compact Mek, Compact; Cooling System Flaws, flawed_cooling; Cowl; Cramped Cockpit;
Difficult Ejection, difficult_eject; Difficult to Maintain, Hard to Maintain, difficult_maintain;
Directional Torso Mount, direct_torso_mount; Distracting; Docking Arms; Easy to Maintain, easy_maintain;
Easy to Pilot, easy_pilot; EM Interference, em_inter_whole, em_inter; Exposed Actuators, exp_actuator;
Exposed Weapon Linkage, exposed_linkage; Extended Torso Twist, ext_twist; Fast Reload; Fine Manipulators;
Fragile Fuel Tank, fragile_fuel; Gas Hog; Good Reputation, good_rep; Hard to Pilot, hard_pilot;
Hyper-Extending Actuators, hyper_actuator; Illegal Design; Improved Communications, imp_com;
Improved Cooling Jacket, imp_cooling; Improved Life Support, imp_life_support; Improved Sensors, imp_sensors;
Improved Targeting, imp_target; Inaccurate Weapon, inaccurate; Internal Bomb Bay, internal_bomb;
Jettison-Capable Weapon, jettison_capable; Large DropShip, large_dropper; Low-Mounted Arms, low_arms;
Misrepaired Weapon, misrepaired; Misreplaced Weapon, misreplaced;
Modular Weapons, Modular Weapon, mod_weapons; Multi-Trac; Narrow/Low Profile, low_profile; Nimble Jumper;
No Cooling Jacket, no_cooling; No Ejection System, No Ejection Mechanism, no_eject;
No/Minimal Arms, no_arms, Minimal Arms; No Torso Twist, no_twist; Non-Functional, Non-Functional Item;
Non-Standard Parts, non_standard; Obsolete; Overhead Arms; Oversized; Poor Cooling Jacket, poor_cooling;
Poor Life Support; Poor Performance; Poor Sealing; Poor Targeting, poor_target; Poor Workmanship, poor_work;
Power Reverse; Protected Actuators, pro_actuator; Prototype; Ramshackle; Reinforced Legs; Rugged; Rumble Seat;
Scout Bike; Searchlight; Sensor Ghosts; Stabilized Weapon, stable_weapon; Stable;
Static Ammo Feed, static_feed;
Susceptible to Centurion Weapon System, susceptible_cws; Trailer Hitch; Ubiquitous; Unbalanced; Unstreamlined;
Variable Range Targeting, variable_range; Vestigial Hands, Vestigial Hand;
VTOL Rotor Arrangement, vtol_rotor, Co-Axial Rotors, Dual Rotors; Weak Head Armor, weak_head; Weak Legs;
Weak Undercarriage
"""
# A side, range, rating or tech base, as in battle_fists_la or "Rugged 2": none changes what a quirk costs.
_QUALIFIER = re.compile(
    r"[\W_]+(\d+|is|inner sphere|clans?|[lr]a|short|med|medium|long|dual|coaxial)\W*$", re.IGNORECASE
)
_DETAIL = re.compile(r"\([^()]*\)|:[\d, ]*\d")  # As in "Rugged (1)" and "obsolete:2500,2800".


@cache
def _spellings() -> dict[str, str]:
    groups = (group.strip().split(", ") for group in _QUIRKS.split(";"))
    return {fold(spelling): group[0] for group in groups for spelling in group}


def real_quirks() -> list[str]:
    return list(dict.fromkeys(_spellings().values()))


@lru_cache(maxsize=512)
def real_quirk(typed: str) -> str | None:
    """The book's name for a quirk, if there is such a quirk."""
    return _spellings().get(fold(_QUALIFIER.sub("", typed[:80])))


@lru_cache(maxsize=512)
def listed(quirks: str) -> tuple[str, ...]:
    """Each quirk in a cell, under the book's name where it has one."""
    typed = typed_list(_DETAIL.sub("", quirks))
    return tuple(real_quirk(name) or name for name in typed if fold(name) != "none")
