"""The example league's season: who played whom, and what each commander did about it. All are fiction."""

from datetime import date
from typing import Any, NamedTuple

Row = dict[str, Any]

LANCERS, CRANES, TINSMITHS = "Cinder Lancers", "Paper Cranes", "Tharkad Tinsmiths"
TALONS, FERRYMEN, BUCKETS = "Violet Talons", "Ninth Ferrymen", "Rust Buckets"
HERONS, MULES = "Grey Herons", "Salt Mules"  # These two join in round 5.
WARRIOR, SCORPION, SALADIN = (
    "Warrior Attack Helicopter H-7",
    "Scorpion Light Tank",
    "Saladin Assault Hover Tank",
)
MANTICORE, RECOVERY = "Manticore Heavy Tank", "BattleMech Recovery Vehicle"


class Side(NamedTuple):
    """Each damaged unit is repaired and each lost one replaced. The winner salvages the loser's."""

    force: str
    scored: float
    secondary: int
    damaged: str
    lost: str = ""
    keeps: bool = False  # Rather than sell the wreck.


class Game(NamedTuple):
    round: int
    table: str
    winner: Side
    loser: Side
    teammates: tuple[Side, ...] = ()  # The winner's and the loser's, in a game of two a side.

    @property
    def teams(self) -> tuple[list[Side], list[Side]]:
        return [self.winner, *self.teammates[:1]], [self.loser, *self.teammates[1:]]

    @property
    def game(self) -> str:
        return f"R{self.round}-{self.table}"

    @property
    def date(self) -> date:
        return ROUNDS[self.round].date


class Round(NamedTuple):
    date: date
    mission: str
    limit: int = 6000
    available: int = 0


ROUNDS = {
    1: Round(date(2026, 9, 5), "Base Defense"),
    2: Round(date(2026, 9, 19), "Supply Raid", available=5),
    3: Round(date(2026, 10, 3), "Reconnaissance", limit=4000),
    4: Round(date(2026, 10, 17), "Assassination"),
    5: Round(date(2026, 10, 31), "Recovery", available=4),
}

GAMES = [
    Game(
        1, "A", Side(LANCERS, 5, 1, "Enforcer ENF-4R"), Side(BUCKETS, 2, 1, "Griffin GRF-1N", "Locust LCT-1E")
    ),
    Game(
        1,
        "B",
        Side(CRANES, 4, 1, "Dragon DRG-1N", SALADIN),
        Side(FERRYMEN, 3, 0, "Vindicator VND-1R", SCORPION),
    ),
    Game(1, "C", Side(TALONS, 4, 0, "Orion ON1-K"), Side(TINSMITHS, 3, 1, "Zeus ZEU-6S", "Commando COM-2D")),
    Game(
        2,
        "A",
        Side(LANCERS, 3, 0, "Centurion CN9-A #2", keeps=True),
        Side(FERRYMEN, 2, 1, "Catapult CPLT-C1", "UrbanMech UM-R60"),
    ),
    Game(
        2,
        "B",
        Side(BUCKETS, 4, 1, "Archer ARC-2R"),
        Side(TALONS, 1, 1, "Trebuchet TBT-5N", "Hermes II HER-2S"),
    ),
    Game(
        2,
        "C",
        Side(TINSMITHS, 3, 1, "Atlas AS7-D", keeps=True),
        Side(CRANES, 2, 0, "Jenner JR7-D", "Panther PNT-9R"),
    ),
    Game(
        3,
        "A",
        Side(TALONS, 5, 1, "Hunchback HBK-4G"),
        Side(LANCERS, 2, 0, "Wolverine WVR-6M", "Valkyrie VLK-QA"),
    ),
    Game(
        3,
        "B",
        Side(FERRYMEN, 4, 1, "Warhammer WHM-6R"),
        Side(TINSMITHS, 3, 0, "Griffin GRF-1N", f"{SCORPION} #2"),
    ),
    Game(
        3,
        "C",
        Side(CRANES, 6, 0, "Grasshopper GHR-5H"),
        Side(BUCKETS, 1, 1, "Warhammer WHM-6R", "Jenner JR7-F"),
    ),
    Game(
        4,
        "A",
        Side(LANCERS, 1, 1, "Marauder MAD-3R", WARRIOR),
        Side(TINSMITHS, 0, 0, "Hunchback HBK-4G", MANTICORE),
    ),
    Game(
        4,
        "B",
        Side(CRANES, 1, 0, "Catapult CPLT-K2", keeps=True),
        Side(TALONS, 0, 1, "Awesome AWS-8Q", "Trebuchet TBT-5N"),
    ),
    Game(
        4,
        "C",
        Side(BUCKETS, 1, 1, "Griffin GRF-1N"),
        Side(FERRYMEN, 0, 1, "Locust LCT-1E", "Vindicator VND-1R #2"),
    ),
    Game(5, "A", Side(LANCERS, 3, 1, "Enforcer ENF-4R"), Side(CRANES, 1, 1, "Dragon DRG-1N", "Jenner JR7-D")),
    Game(
        5, "B", Side(TINSMITHS, 3, 1, "Zeus ZEU-6S"), Side(BUCKETS, 1, 0, "Archer ARC-2R", "Locust LCT-1E #2")
    ),
    Game(
        5,
        "C",
        Side(TALONS, 3, 1, "Orion ON1-K", SCORPION),
        Side(FERRYMEN, 1, 1, "Catapult CPLT-C1", SALADIN),
        (Side(HERONS, 3, 1, "Wolverine WVR-6M"), Side(MULES, 1, 1, "Hunchback HBK-4G")),
    ),
]


def do(action: str, unit: str = "", **cells: Any) -> Row:
    return {"action": action, **({"unit": unit} if unit else {}), **cells}


def _raise(category: str, levels: int) -> Row:
    return do("Raise level", option=category, count=levels)


# The rest of each Log, by the round that it follows.
DECISIONS: dict[str, dict[int, list[Row]]] = {
    LANCERS: {
        0: [_raise("'Mech Maintenance", 2), _raise("Simulators", 1)],
        1: [
            do("Train", "Wolverine WVR-6M", gunnery=3, piloting=4),
            do("Troops lost", "Foot Platoon (MG)", count=9),
            do("Recruit", "Foot Platoon (MG)"),
        ],
        2: [
            do("Critical hits", "Marauder MAD-3R"),
            do("Repair", "Marauder MAD-3R"),
            do("Refit", "Centurion CN9-A", what="Centurion CN9-AL"),
        ],
        3: [_raise("Machine Shop", 1)],
        4: [
            do("SPA roll", "Marauder MAD-3R", count=11, out_of=654),
            do("Train", "Marauder MAD-3R", gunnery=2, piloting=3),
            do("Sell", "UrbanMech UM-R60"),
            do("Purchase", what="Warhammer WHM-6R"),
        ],
        5: [do("Damaged", "Wolverine WVR-6M"), do("Name crew", "Warhammer WHM-6R", what="Tomas Ferreira")],
    },
    CRANES: {
        0: [do("Declare allegiance", what="House Kurita"), _raise("Machine Shop", 2)],
        1: [do("Train", "Jenner JR7-D", gunnery=3)],
        3: [do("Swap crews", "Jenner JR7-D", what="Grasshopper GHR-5H")],
        5: [do("End allegiance"), do("Purchase", what="Awesome AWS-8Q")],
    },
    TINSMITHS: {
        0: [_raise("Vehicle Maintenance", 1), _raise("'Mech Maintenance", 1)],
        1: [
            do("Support bay", RECOVERY, option="Machine Shop"),
            do("Motive hits", MANTICORE, count=2),
            do("Repair", MANTICORE),
        ],
        3: [do("Ruling", cost=500_000, note="Best-painted lance")],
        5: [
            do("Refit", "Hunchback HBK-4G", what="Hunchback HBK-4P"),
            do("Train", "Zeus ZEU-6S", gunnery=2, piloting=4),
        ],
    },
    TALONS: {
        0: [_raise("Simulators", 2), _raise("Medical Bay", 1), _raise("Infantry Quarters", 1)],
        1: [
            do("Train", "Orion ON1-K", gunnery=3, piloting=4),
            do("SPA roll", "Orion ON1-K", count=9, out_of=243),
        ],
        3: [do("Lower level", option="Simulators"), _raise("'Mech Maintenance", 1)],
        5: [
            do("Troops lost", "Foot Platoon (MG)", count=14),
            do("Recruit", "Foot Platoon (MG)"),
            do("Purchase", what="Griffin GRF-1N"),
        ],
    },
    FERRYMEN: {
        0: [_raise("'Mech Maintenance", 1), _raise("Infantry Quarters", 1)],
        2: [do("Troops lost", "Foot Platoon (MG) #2", count=12), do("Recruit", "Foot Platoon (MG) #2")],
        3: [do("Game master pay", cost=9_000_000, count=2, note="Ran the pirates at the open day")],
        4: [
            do("Destroyed", "Catapult CPLT-C1"),
            do("Crew captured", "Catapult CPLT-C1"),
            do("Pay ransom", "Catapult CPLT-C1", cost=300_000),
            do("Replace", "Catapult CPLT-C1"),
        ],
    },
    HERONS: {0: [_raise("Simulators", 1)]},
    MULES: {0: [_raise("Machine Shop", 1)]},
    BUCKETS: {
        0: [_raise("Machine Shop", 1), _raise("'Mech Maintenance", 2)],
        2: [
            do("Sell", "Sparrowhawk SPR-H5"),
            do("Purchase", what="Hunchback HBK-4P"),
            do("Train", "Hunchback HBK-4P", gunnery=3, piloting=4),
        ],
        4: [
            do("Take ransom", cost=300_000, note="The Ferrymen's Catapult pilot"),
            do("Sell salvage", what="Catapult CPLT-C1"),
        ],
        5: [do("Destroyed", WARRIOR)],
    },
}
