"""What each action of the Log costs, changes and refuses."""

import pytest

from tests.outworlds.seasons import WIN, M, amounts, new, play, unit
from tools.examples.force_season import do

THIRD = {"edition": "3.1"}
TWO = (WIN, WIN)
HIT, FIX = do("Damaged", "Griffin"), do("Repair", "Griffin")
CRITICAL = do("Critical hits", "Griffin")
WRECK, NEW_TANK = do("Destroyed", "Tank"), do("Replace", "Tank")
MECHS, TANKS = (do("Raise level", option=f"{kind} Maintenance") for kind in ("Mech", "Vehicle"))
MOTIVE, FIX_TANK = do("Motive hits", "Tank", count=2, out_of=5), do("Repair", "Tank")


def level(direction, category, count=1, **cells):
    return do(f"{direction} level", option=category, count=count, **cells)


COSTS = {
    "repair alone": ([FIX], {}, [-M]),
    "repair alone is never waived": ([MECHS, FIX], {"on": "dropship"}, [-950_000]),
    "granular repair alone": ([FIX | {"count": 2}], {"on": "granular_repair"}, [-500_000]),
    "granular, with a new crew": (
        [do("Crew killed", "Griffin"), FIX | {"count": 2}],
        {"on": "granular_repair"},
        [-500_000],
    ),
    "replace alone": ([do("Replace", "Griffin")], {}, [-2 * M]),
    "recruit alone": ([do("Recruit", "Foot", count=7)], {}, [-70_000]),
    "infantry mend free": ([do("Damaged", "Foot"), do("Repair", "Foot")], {}, []),
    "but not in Alpha Strike": (
        [do("Repair", "Foot")],
        {"scenarios": [{"limit": 150, "format": "Alpha Strike"}]},
        [-140_000],
    ),
    "train without a Fielded row": ([do("Train", "Griffin #2", gunnery=2)], {}, [-110_000]),
    "train after a refit": (
        [new("Refit", unit="Griffin #2", cost=3 * M), do("Train", "Wasp", gunnery=2)],
        {"on": "timetables"},
        [-M, -110_000],
    ),
    "granular motive uses no free repair": (
        [TANKS, MOTIVE, do("Critical hits", "Tank"), FIX_TANK],
        {"on": "dropship granular_repair"},
        [],
    ),
    "another faction's refit is advanced": (
        [new("Refit", unit="Griffin", cost=3 * M, option="Other faction")],
        {"on": "advanced_refit"},
        [-2 * M],
    ),
    "anti-mech wreck": (
        [do("Sell salvage", what="Jump", cost=M, option="Anti-Mech")],
        {"on": "anti_mech_costs"},
        [100_000],
    ),
    "the usual skills": ([new("Purchase", gunnery=4, piloting=5)], {}, [-2 * M]),
    "a gained crew": (
        [new("Gain unit", gunnery=3, piloting=5, note="Won"), do("Train", "Wasp", piloting=4)],
        {},
        [-60_000],
    ),
    "the only crew waiting": (
        [do("Sell", "Griffin #2"), new("Purchase"), do("Retrain crew", "Wasp")],
        {"on": "retrain"},
        [2 * M, -2 * M, -80_000],
    ),
    "a captive outlasts the next crew": (
        [
            WRECK,
            do("Crew captured", "Tank"),
            NEW_TANK,
            do("Crew killed", "Tank", scenario=2),
            do("Pay ransom", "Tank", cost=7),
        ],
        {"on": "capture", "scenarios": TWO},
        [-200_000, -7],
    ),
    "ammunition under Tons": ([do("Rearm", "Puma", tons=2, cost=1000)], {"on": "rearm"}, [-2000]),
    "agreed game master pay": ([do("Game master pay", cost=4 * M)], {}, [4 * M]),
    "quirks off": ([HIT, FIX], {}, [-M]),
    "quirks on": ([HIT, FIX], {"on": "design_quirks"}, [-950_000]),
    "opted out": ([HIT, FIX], {"on": "design_quirks", "setup": {"without_quirks": "yes"}}, [-M]),
    "by pilot": ([do("Damaged", "ada"), do("Repair", "Griffin #1")], {}, [-M]),
    "granular": (
        [HIT | {"count": 2}, do("Critical hits", "Griffin", count=2), FIX],
        {"on": "granular_repair"},
        [-750_000],
    ),
    "free repair runs out": (
        [MECHS, CRITICAL, FIX, do("Critical hits", "Puma"), do("Repair", "Puma")],
        {"on": "dropship"},
        [-1_900_000],
    ),
    "structure is never free": (
        [MECHS, HIT, do("Critical hits", "Griffin"), FIX],
        {"on": "dropship"},
        [-950_000],
    ),
    "motive": ([MOTIVE, FIX_TANK], {}, [-100_000]),
    "motive waived": ([TANKS, MOTIVE, FIX_TANK], {"on": "dropship"}, []),
    "motive in 3.1": ([MOTIVE, FIX_TANK], {"rules": THIRD}, []),
    "granular motive in 3.1": ([MOTIVE, FIX_TANK], {"rules": THIRD, "on": "granular_repair"}, [-33_333]),
    "omni": (
        [do("Omni refit", "Puma", cost=6 * M), do("Damaged", "Puma"), do("Repair", "Puma")],
        {"on": "omni_repair"},
        [-1_200_000],
    ),
    "omni replaced at roster price": (
        [do("Omni refit", "Puma", cost=6 * M), do("Destroyed", "Puma"), do("Replace", "Puma")],
        {"on": "omni_repair"},
        [-4 * M],
    ),
    "damage keeps its price": ([HIT, new("Refit", unit="Griffin", cost=3 * M), FIX], {}, [-M, -M]),
    "asset": ([do("Fielded as Asset", "Tank", count=200), WRECK, NEW_TANK], {"on": "assets"}, [-80_000]),
    "recruit": ([do("Troops lost", "Foot", count=7), do("Recruit", "Foot")], {}, [-70_000]),
    "conscripts": (
        [do("Mark", "Foot", option="Conscripts"), do("Troops lost", "Foot", count=28), do("Replace", "Foot")],
        {"on": "conscripts"},
        [],
    ),
    "anti-mech": (
        [new("Purchase", unit_type="Infantry", tons=4, option="Anti-Mech")],
        {"on": "anti_mech_costs"},
        [-800_000],
    ),
    "resize": (
        [do("Resize squad", "Foot", count=35, bv=120, option="Other faction")],
        {"on": "advanced_refit"},
        [-280_000],
    ),
    "extinct": ([do("Mark", "Griffin", option="Extinct"), HIT, FIX], {}, [-1_400_000]),
    "custom": (
        [do("Customize", "Griffin", count=3, cost=5 * M, bv=1100), FIX | {"scenario": 2}],
        {"rules": {"optional.custom_units": 3}, "scenarios": TWO},
        [-2 * M, -1_750_000],
    ),
    "bought quirk": (
        [
            do("Add quirk", "Puma", what="Improved Sensors, Ramshackle"),
            do("Damaged", "Puma"),
            do("Repair", "Puma"),
        ],
        {"on": "design_quirks custom_quirks"},
        [-1_200_000, -3_200_000],
    ),
    "contract": (
        [HIT, FIX, new("Sell salvage")],
        {"on": "contracts", "scenarios": [WIN | {"contract": "B"}]},
        [-700_000, 325_000],
    ),
    "rush": (
        [HIT, FIX | {"option": "Rush"}, HIT | {"scenario": 2}],
        {"on": "timetables", "scenarios": TWO},
        [-2 * M],
    ),
    "sell damaged": ([HIT, do("Sell", "Griffin"), do("Sell", "Griffin #2")], {}, [M, 2 * M]),
    "retrain": (
        [do("Sell", "Griffin #2"), new("Purchase"), do("Retrain crew", "Wasp", what="Griffin #2")],
        {"on": "retrain"},
        [2 * M, -2 * M, -80_000],
    ),
    "bondsman": (
        [do("Take bondsman", "Puma", unit_type="Mech", gunnery=3, piloting=3)],
        {"on": "capture"},
        [-110_000],
    ),
    "rearm": ([do("Rearm", "Puma", option="Specialty ammo")], {"on": "rearm"}, [-175_000]),
    "one fee": (
        [level("Lower", "Simulators"), level("Lower", "Medical Bay", 2), level("Raise", "Machine Shop", 3)],
        {"on": "dropship"},
        [-M],
    ),
    "support bay lapses": (
        [do("Support bay", "Tank", option="Machine Shop"), new("Sell salvage"), MOTIVE, new("Sell salvage")],
        {"on": "dropship"},
        [-100_000, 525_000, 500_000],
    ),
    "price given late": (
        [HIT, FIX | {"cost": 2 * M}, do("Sell", "Griffin")],
        {"roster": [{"unit": "Griffin", "unit_type": "Mech", "bv": 9}]},
        [-500_000, M],
    ),
    "ruling": ([do("Ruling", cost=-5, note="Late")], {}, [-5]),
}


@pytest.mark.parametrize(("log", "season", "expected"), COSTS.values(), ids=COSTS)
def test_cost(log, season, expected):
    assert amounts(play(*log, **season)) == expected


REFUSALS = {
    "1,000,000 short": ([new("Purchase", cost=11 * M)], {}),
    "is destroyed": ([WRECK, FIX_TANK], {}),
    "do not add to bubbles": (
        [HIT | {"count": 2}, HIT | {"scenario": 2, "count": 1, "out_of": 3}],
        {"on": "granular_repair", "scenarios": (WIN, {"limit": 150, "format": "PV"})},
    ),
    "if it is a repeat": ([FIX, FIX], {}),
    "Move this row above": ([do("Repair", "Puma"), do("Omni refit", "Puma", cost=M)], {}),
    "already mended": ([do("Replace", "Griffin"), do("Crew killed", "Griffin")], {}),
    "mended or refitted": ([new("Refit", unit="Griffin"), do("Repair", "Wasp")], {}),
    "It is Griffin #2 that": ([do("Damaged", "Griffin #2"), FIX], {}),
    "Repair it, or": ([HIT, do("Replace", "Griffin")], {}),
    "Recruit its lost": ([do("Replace", "Foot", count=3)], {}),
    "Use Recruit": ([do("Troops lost", "Foot", count=3), do("Repair", "Foot")], {}),
    "100,000 short": ([new("Purchase", cost=9_900_000), NEW_TANK], {}),
    "joined afterwards": ([new("Keep salvage"), do("Repair", "Wasp")], {}),
    "only by purchase": (
        [new("Keep salvage", unit_type="Infantry", tons=3, option="Conscripts")],
        {"on": "conscripts"},
    ),
    "a row of its own": ([new("Sell salvage", count=2)], {}),
    "have Piloting 5": (
        [do("Take bondsman", "Foot", unit_type="Infantry", gunnery=3, piloting=4)],
        {"on": "capture"},
    ),
    "Conscripts are foot": (
        [
            do("Train", "Foot", gunnery=3),
            new("Purchase", unit_type="Infantry", tons=3, option="Conscripts"),
            do("Swap crews", "Foot", what="Wasp"),
        ],
        {"on": "conscripts retrain"},
    ),
    "on the Roster": (
        [do("Support bay", "Tow", option="Machine Shop", cost=M)],
        {"on": "dropship", "roster": [{"unit": "Tow", "unit_type": "Vehicle", "bv": 9}]},
    ),
    "sat out": (
        [do("Abandoned", "Tank"), NEW_TANK | {"scenario": 2}, do("Train", "Tank", gunnery=2)],
        {"scenarios": TWO},
    ),
    "cannot be replaced": ([do("Mark", "Tank", option="Extinct"), WRECK, NEW_TANK], {}),
    "Fielded row": ([do("Fielded", "Puma"), do("Train", "Griffin #2", gunnery=2)], {}),
    "past 3/4": ([new("Purchase"), do("Train", "Wasp", gunnery=2)], {}),
    "Piloting 5": ([do("Train", "Foot", piloting=4)], {}),
    "one reallocation": (
        [level("Lower", "Simulators"), MECHS, level("Lower", "Medical Bay")],
        {"on": "dropship"},
    ),
    "one category only": (
        [
            level("Raise", "Simulators", 2),
            level("Raise", "Machine Shop"),
            level("Raise", "Medical Bay"),
            level("Lower", "Simulators", 2),
            MECHS,
            TANKS,
        ],
        {"on": "dropship"},
    ),
    "no unit for VTOL": ([level("Raise", "VTOL Maintenance")], {"on": "dropship"}),
    "3 Aerospace bays": ([new("Purchase", unit_type="Aerospace")] * 3, {}),
    "16 bays in all": (
        [new("Purchase", unit_type="Vehicle", cost=1)] * 9 + [new("Purchase", cost=1)] * 7,
        {},
    ),
    "shifts 0 of the limits": ([do("Shift bay limit", what="Mech to Aerospace")], {"on": "dropship"}),
    "outworlds.optional.rearm": ([do("Rearm", "Puma")], {}),
    "price of Wasp is unknown": ([new("Purchase", cost="")], {}),
    "1 unique": ([new("Purchase", option="Unique")] * 2, {}),
    "up to level 2": (
        [do("Customize", "Puma", count=3, cost=M, bv=9)],
        {"rules": {"optional.custom_units": 2}},
    ),
    "keep 2 of 3": (
        [new("Keep salvage")] * 3,
        {"on": "contracts", "scenarios": [WIN | {"contract": "D", "wrecks": 3}]},
    ),
    "being worked on": ([HIT, FIX, HIT | {"scenario": 2}], {"on": "timetables", "scenarios": TWO}),
    "already destroyed": ([WRECK, do("Fielded", "Tank", scenario=2)], {"scenarios": TWO}),
    "lasts 5 scenarios": (
        [do("Declare allegiance", what="Davion"), do("End allegiance")],
        {"on": "allegiance"},
    ),
    "own type": ([do("Swap crews", "Puma", what="Tank")], {"on": "retrain"}),
    "has had its roll": ([do("SPA roll", "Puma", count=4)] * 2, {"on": "spas"}),
    "Type the Count in row 6": ([HIT, FIX], {"on": "granular_repair"}),
    "follows a scenario": ([new("Purchase")], {"start": 0}),
    "no scenario 2": ([HIT], {"start": 2}),
    "Move this row up": ([HIT, FIX | {"scenario": 1}], {"start": 2, "scenarios": TWO}),
    "reason": ([do("Ruling", cost=5)], {}),
    "Which twin": ([HIT | {"undecided": "Which twin?"}], {}),
    "no option of": ([HIT | {"option": "Rush"}], {}),
}


@pytest.mark.parametrize("words", REFUSALS)
def test_the_last_row_is_refused_and_changes_nothing(words):
    log, season = REFUSALS[words]
    report, before = play(*log, **season), play(*log[:-1], **season)
    (problem,) = report.problems
    assert (problem.sheet, problem.row) == ("Log", 5 + len(log))
    assert words in problem.message
    assert (report.totals, report.units, report.games) == (before.totals, before.units, before.games)


@pytest.mark.parametrize(
    ("rows", "skills"),
    [
        ([], (5, 6)),
        ([WRECK], (5, 6)),
        ([do("Abandoned", "Tank")], (3, 4)),
        ([level("Raise", "Medical Bay"), WRECK, do("Medical roll", "Tank", count=10)], (3, 4)),
        ([level("Raise", "Medical Bay"), WRECK, do("Medical roll", "Tank", count=9)], (5, 6)),
        ([WRECK, do("Crew captured", "Tank"), do("Pay ransom", "Tank", cost=1)], (3, 4)),
    ],
)
def test_who_crews_a_replacement(rows, skills):
    tank = unit(play(*rows, NEW_TANK, on="dropship capture"), "Tank")
    assert (tank.gunnery, tank.piloting, tank.status) == (*skills, "Ready")


def test_today_prices_the_open_damage():
    report = play(HIT, WRECK, do("Troops lost", "Foot", count=7))
    griffin = unit(report, "Griffin")
    assert (griffin.status, griffin.repair, griffin.replace, griffin.sell) == ("Damaged", M, 2 * M, M)
    assert report.totals.open_damage == M + 200_000 + 70_000
    assert report.totals.adjusted_bv - report.totals.ready_bv == 660
    assert report.games[0].destroyed == ["Tank"]


def test_open_damage_says_what_it_cannot_price():
    (remark,) = play(HIT, on="granular_repair").remarks
    assert "leaves out Griffin" in remark.message


def test_an_undamaged_omni_is_quoted_at_its_own_price():
    assert unit(play(do("Omni refit", "Puma", cost=M)), "Puma").repair == 2 * M


@pytest.mark.parametrize(
    ("scenario", "words"),
    [
        ({"limit": 150}, "looks like PV"),
        ({"limit": 300, "format": "Alpha Strike BV"}, "looks like PV"),
        ({"limit": 6000, "format": "PV"}, "looks like BV"),
        ({"limit": 3000, "high_risk": 3500}, "over the limit"),
    ],
)
def test_a_slip_in_the_limit_pays_nothing(scenario, words):
    report = play(do("Ruling", cost=-M, note="Fine"), start=0, on="high_risk", scenarios=[WIN | scenario])
    assert words in report.problems[0].message
    assert report.totals.balance == 2 * M


def test_a_small_limit_is_paid_once_its_format_is_given():
    assert play(scenarios=[WIN | {"limit": 600, "format": "BV"}]).games[0].pay == 700_000


def test_a_maintenance_level_needs_a_unit_by_the_next_scenario():
    log = TANKS, do("Sell", "Tank")
    assert play(*log, on="dropship").problems == []
    (problem,) = play(*log, on="dropship", scenarios=TWO).problems
    assert (problem.sheet, problem.row) == ("Scenarios", 7)


def test_era_and_allegiance_change_only_later_pay():
    log = do("Change era", what="Jihad"), do("Declare allegiance", what="Kurita")
    report = play(*log, on="era_scaling allegiance", scenarios=TWO, setup={"era": "LosTech"})
    assert [(game.pay, game.fame) for game in report.games] == [(3_500_000, 3), (9_600_000, 8)]


def test_high_risk_is_for_a_poor_force():
    last_stand = WIN | {"high_risk": 3672}  # 90% of 4,080.
    season = {"on": "high_risk", "scenarios": (WIN, last_stand)}
    assert play(do("Ruling", cost=-8 * M, note="Fine"), **season).games[1].pay == 8_400_000
    assert "High Risk is for" in play(**season).problems[0].message


def test_a_sale_that_autocomplete_turned_into_sell_salvage_is_told_so():
    (problem,) = play(do("Sell salvage", "Puma")).problems
    assert "For your own unit, pick Sell" in problem.message
