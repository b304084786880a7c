"""Freshly generated workbook contents. A scale of 1 is a full season, or a regiment."""

import random

from tests.mercenaries.support import OFFER, regiment
from tests.mwmel.test_replay import DROP, FIRST

LOG_ROWS = 300
UNITS = 10


def force(scale):
    roster = [
        {"unit": f"Unit {n}", "unit_type": "'Mech", "bv": 500, "cost": random.randrange(10**6, 2 * 10**6)}
        for n in range(UNITS)
    ]
    log = [
        {"scenario": turn // UNITS + 1, "action": action, "unit": f"Unit {turn % UNITS}"}
        for turn in range(LOG_ROWS * scale // 2)
        for action in ("Damaged", "Repair")
    ]
    scenarios = [{"limit": 10_000, "primary": 1}] * log[-1]["scenario"]
    return {"Setup": [{"name": "Benchmark"}], "Roster": roster, "Scenarios": scenarios, "Log": log}


def roster(scale):
    units = [
        {"unit": f"Unit {n // 2}", "unit_type": "'Mech", "bv": random.randrange(400, 2000), "cost": 10**6 + n}
        for n in range(20 * scale)
    ]
    limits = {"bv": 10**7, "mech_bv": 10**7, "total_bays": 10**4, "bays.Mech.limit": 10**4}
    rules = [{"key": f"outworlds.construction.{key}", "value": value} for key, value in limits.items()]
    return {"Setup": [{"name": "Benchmark"}], "Roster": units, "Rules": rules}


def command(scale):
    one, named = regiment(), ("name", "pilot", "battalion")
    return one | {
        sheet: [
            row | {field: f"{row[field]} {copy}" for field in named if field in row}
            for copy in range(scale)
            for row in one[sheet]
        ]
        for sheet in ("People", "Equipment")
    }


def career(rows, contracts):
    """A company whose Log has about this many rows, shared among contracts of three months."""
    one, log = regiment(), []
    people, machines = one["People"][:72], [row | {"price": 4_000_000} for row in one["Equipment"][:12]]
    for number in range(contracts):
        log.append({"action": "Sign"})
        for turn in range(rows // contracts // 6):
            machine, recruit = random.choice(machines)["name"], f"Recruit {number}-{turn}"
            log += [
                {"action": "Damaged", "name": machine},
                {"action": "Repair", "name": machine},
                {"action": "Sell salvage", "what": "Wasp", "price": random.randrange(4 * 10**6, 5 * 10**6)},
                {"action": "Hire", "name": recruit, "what": "MechWarrior", "quality": "Green"},
                {"action": "Wounded", "name": recruit},
                {"action": "Dismiss", "name": recruit},
            ]
        log += [{"action": "Success"}, {"action": "Time passes", "count": 3}]
    names = [f"Contract {number}" for number in range(contracts)]
    return one | {
        "People": people,
        "Equipment": machines,
        "Contracts": [OFFER | {"name": name} for name in names],
        "Agreed terms": [{"contract": name, "salvage": "Full", "battle_loss": 0.2} for name in names],
        "Log": log,
    }


def pool(scale):
    events = [{"action": "Buy", "unit": "Champion", "role": "'Mech", "points": 90}]
    for _ in range(60 * scale):
        events += [
            {"action": "Start battle"},
            {"action": "Destroy enemy", "points": random.randrange(5, 90)},
            {"action": "My unit damaged", "unit": "Champion"},
            {"action": "End battle"},
            {"action": "Repair", "unit": "Champion"},
        ]
    return {"Player": [{"name": "Benchmark"}], "Events": events}


def mwmel(scale):
    numbers = range(1, 30 * scale + 1)
    return {
        "Unit": [{"name": "Benchmark", "kind": "Mercenary"}],
        "Regiments": [FIRST | {"mechs": 10_000, "tons": 10**6}],
        "Matches": [{"number": n, "operation": "Depletion", "limit": 400, "game": "TB"} for n in numbers],
        "Drops": [DROP["W"] | {"match": n} for n in numbers for _ in range(5)],
    }


SEASONS = {
    "force's log of 300 rows": ("force", force),
    "force's roster of 20 units": ("force", roster),
    "regiment of 700 people": ("command", command),
    "command's log of 300 rows": ("command", lambda scale: career(LOG_ROWS * scale, 5)),
    "career of 20 contracts": ("command", lambda scale: career(120 * scale, 20 * scale)),
    "season of 30 MWMEL matches": ("mwmel", mwmel),
    "point-pool log of 300 rows": ("pool", pool),
}
