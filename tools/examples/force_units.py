"""The units of the example forces: Master Unit List figures, and only the quirks that change a cost."""

from typing import NamedTuple

from owxl.core.units import UnitType


class Facts(NamedTuple):
    unit_type: UnitType
    tons: int
    bv: int
    pv: int
    cost: int
    quirks: str = ""
    troops: int = 0


UNITS = {
    "Atlas AS7-D": Facts(UnitType.MECH, 100, 1897, 52, 9_626_000),
    "Awesome AWS-8Q": Facts(UnitType.MECH, 80, 1605, 39, 6_598_170),
    "Archer ARC-2R": Facts(UnitType.MECH, 70, 1477, 39, 6_384_973, "Ubiquitous"),
    "Catapult CPLT-C1": Facts(UnitType.MECH, 65, 1399, 32, 5_790_125),
    "Catapult CPLT-K2": Facts(UnitType.MECH, 65, 1319, 32, 5_349_575),
    "Centurion CN9-A": Facts(UnitType.MECH, 50, 945, 28, 3_491_500, "Non-Standard Parts"),
    "Centurion CN9-AL": Facts(UnitType.MECH, 50, 1057, 28, 3_395_875, "Non-Standard Parts"),
    "Commando COM-2D": Facts(UnitType.MECH, 25, 541, 17, 1_891_250),
    "Dragon DRG-1N": Facts(UnitType.MECH, 60, 1125, 32, 5_044_480),
    "Enforcer ENF-4R": Facts(UnitType.MECH, 50, 1032, 25, 3_536_875),
    "Grasshopper GHR-5H": Facts(UnitType.MECH, 70, 1427, 37, 6_024_573, "Rugged"),
    "Griffin GRF-1N": Facts(UnitType.MECH, 55, 1272, 31, 4_957_107, "Rugged, Ubiquitous"),
    "Hermes II HER-2S": Facts(UnitType.MECH, 40, 784, 22, 3_165_680, "Easy to Maintain"),
    "Hunchback HBK-4G": Facts(UnitType.MECH, 50, 1041, 28, 3_467_875),
    "Hunchback HBK-4P": Facts(UnitType.MECH, 50, 1138, 31, 3_377_875),
    "Jenner JR7-D": Facts(UnitType.MECH, 35, 875, 26, 3_198_375),
    "Jenner JR7-F": Facts(UnitType.MECH, 35, 1011, 32, 3_121_425),
    "Locust LCT-1E": Facts(UnitType.MECH, 20, 553, 19, 1_574_200, "Compact 'Mech, Ubiquitous"),
    "Marauder MAD-3R": Facts(UnitType.MECH, 75, 1363, 35, 6_635_125),
    "Orion ON1-K": Facts(UnitType.MECH, 75, 1429, 39, 6_674_500, "Easy to Maintain, Rugged"),
    "Panther PNT-9R": Facts(UnitType.MECH, 35, 769, 19, 2_485_710),
    "Trebuchet TBT-5N": Facts(UnitType.MECH, 50, 1191, 29, 4_293_500, "Easy to Maintain"),
    "UrbanMech UM-R60": Facts(UnitType.MECH, 30, 504, 11, 1_471_925),
    "Valkyrie VLK-QA": Facts(UnitType.MECH, 30, 723, 22, 2_205_320, "Easy to Maintain"),
    "Vindicator VND-1R": Facts(UnitType.MECH, 45, 1024, 27, 3_181_083, "Rugged"),
    "Warhammer WHM-6R": Facts(UnitType.MECH, 70, 1299, 32, 6_070_983, "Rugged, Ubiquitous"),
    "Wolverine WVR-6M": Facts(UnitType.MECH, 55, 1291, 32, 4_865_657, "Ubiquitous"),
    "Zeus ZEU-6S": Facts(UnitType.MECH, 80, 1348, 35, 7_617_900, "Easy to Maintain"),
    "Manticore Heavy Tank": Facts(UnitType.VEHICLE, 60, 993, 28, 2_640_800),
    "Scorpion Light Tank": Facts(UnitType.VEHICLE, 25, 306, 11, 327_083, "Ubiquitous"),
    "Saladin Assault Hover Tank": Facts(UnitType.VEHICLE, 35, 596, 19, 911_625),
    "Warrior Attack Helicopter H-7": Facts(UnitType.VTOL, 21, 295, 15, 570_350),
    "BattleMech Recovery Vehicle": Facts(UnitType.VEHICLE, 50, 90, 4, 392_917),
    "Sparrowhawk SPR-H5": Facts(UnitType.AEROSPACE, 30, 637, 27, 1_740_870),
    "Foot Platoon (MG)": Facts(UnitType.INFANTRY, 3, 84, 7, 872_975, troops=28),
    "Foot Platoon (SRM)": Facts(UnitType.INFANTRY, 3, 79, 9, 1_170_492, troops=24),
}
