"""An after-battle .mul becomes Log rows."""

import pytest

from owxl.app.battle import battle_logged
from owxl.catalog.index import Catalog
from owxl.catalog.sources import read_catalog
from owxl.core.errors import RuleError
from owxl.imports.sources import read_battle, read_force
from owxl.sheets.book import Book
from owxl.systems.kinds import SYSTEM_OF, kind_named
from owxl.xlsx.starter.kind import grids
from tests.catalog import sample
from tests.support.books import replay

ARM = '<location index="4"><armor points="2" type="Internal"/></location>'
CORED = '<location index="1" isDestroyed="true"/>'
FIGURES = {"unit_type": "'Mech", "bv": 500, "cost": 1_000_000}
LOCUST = {"unit": "Locust LCT-1E", **FIGURES}


def entity(inside="", pilot="", design="Locust/LCT-1E/Biped", crew="", number=""):
    chassis, model, mode = design.split("/")
    return (
        f'<entity chassis="{chassis}" model="{model}" type="{mode}" externalId="{number}">'
        f'<pilot name="{pilot}" gunnery="4" piloting="5" {crew}/>{inside}</entity>'
    )


def record(**sections):
    return f"<record>{''.join(f'<{name}>{inside}</{name}>' for name, inside in sections.items())}</record>"


@pytest.fixture
def fight(tmp_path):
    """Gives the contents after a battle of the force with this roster."""
    kind = kind_named("force")

    def fight(roster, mul, log=(), games=1, catalog=None, rules=(), **options):
        scenarios = [{"limit": 6000, "primary": 1}] * games
        contents = {"Setup": [{"name": "Ours"}], "Roster": roster, "Scenarios": scenarios, "Log": log}
        contents["Rules"] = [{"key": f"outworlds.optional.{rule}", "value": "yes"} for rule in rules]
        path = sample.write(tmp_path, "after.mul", mul)
        book = Book(kind, grids(kind, contents))
        change = battle_logged(book, read_battle(str(path)), catalog or Catalog(), **options)
        for sheet, row, column, [[value]] in change.edits:
            grid = book.grids[sheet]
            grid.rows.extend([None] * len(grid.rows[0]) for _ in range(len(grid.rows), row - grid.top + 1))
            grid.rows[row - grid.top][column - 1 - grid.left] = value
        return book.contents()

    return fight


def rows(contents):
    return [
        (row["action"], row.get("unit") or row.get("what", ""), row.get("count"), bool(row.get("undecided")))
        for row in contents["Log"]
    ]


def statuses(contents):
    return {unit.name: unit.status for unit in replay("force", contents).units}


def test_twins_are_told_apart_by_id_then_by_pilot(fight):
    roster = [LOCUST | {"megamek_id": "a"}, LOCUST | {"pilot": "Bo"}, LOCUST | {"pilot": "Zoë"}]
    after = fight(
        roster, record(survivors=entity(pilot="ZOE") + entity(ARM, "Bo"), salvage=entity(number="a"))
    )
    assert statuses(after) == {
        "Locust LCT-1E": "Destroyed",
        "Locust LCT-1E #2": "Damaged",
        "Locust LCT-1E #3": "Ready",
    }
    report = replay("force", after)
    assert not report.problems
    assert report.totals.open_damage == 500_000 + 250_000


def test_nameless_twins_are_left_to_decide(fight):
    after = fight([LOCUST, LOCUST], f"<unit>{entity(ARM, 'Al')}{entity('', 'Bo')}</unit>")
    assert rows(after) == [
        ("Damaged", "", 1, True),
        ("Fielded", "Locust LCT-1E", None, False),
        ("Fielded", "Locust LCT-1E #2", None, False),
    ]
    (problem,) = replay("force", after).problems
    assert "one of Locust LCT-1E, Locust LCT-1E #2" in problem.message


def test_a_roster_from_a_link_matches_megameks_names_without_a_catalogue(fight):
    roster = [FIGURES | {"unit": "Mad Cat Prime"}, FIGURES | {"unit": "Locust LCT1E"}]
    after = fight(
        roster, record(survivors=entity(ARM, "Al", "Mad Cat (Timber Wolf)/Prime/Biped") + entity(ARM))
    )
    assert set(statuses(after).values()) == {"Damaged"}


def test_an_enemys_wreck_of_our_design_is_never_taken_for_ours(fight):
    wreck = entity(CORED, "Enemy")
    assert rows(fight([LOCUST], record(salvage=wreck))) == [("Destroyed", "Locust LCT-1E", None, True)]
    killed = record(salvage=wreck, kills='<kill killed="Locust LCT-1E (Princess)" killer="None"/>')
    assert rows(fight([LOCUST], killed)) == [("Sell salvage", "Locust LCT-1E", None, True)]
    assert statuses(fight([LOCUST], record(survivors=entity(), salvage=wreck))) == {"Locust LCT-1E": "Ready"}


@pytest.mark.parametrize(
    "killed", ["Mad Cat Prime #2 (Bot (Clan))", "Mad Cat (Timber Wolf) Prime ID:12 (Bot)"]
)
def test_a_kill_is_known_with_or_without_its_clan_name(fight, killed):
    wreck = entity(CORED, design="Mad Cat (Timber Wolf)/Prime/Biped")
    mul = record(salvage=wreck, kills=f'<kill killed="{killed}"/>')
    assert [row[0] for row in rows(fight([FIGURES | {"unit": "Mad Cat Prime"}], mul))] == ["Sell salvage"]


def test_a_unit_in_an_unknown_section_is_asked_about(fight):
    after = fight([LOCUST | {"pilot": "Al"}], record(captured=entity(pilot="Al")))
    assert rows(after) == [("Damaged", "Locust LCT-1E", None, True)]


def test_only_enemy_wrecks_are_offered_and_they_pay_nothing_until_chosen(fight, tmp_path):
    wolverine, cat = "Wolverine/WVR-7D/Biped", "Mad Cat/Prime/Biped"
    mul = record(
        survivors=entity(),
        allies=entity(ARM, design=cat),
        salvage=entity(CORED, design=wolverine) + entity(ARM, design=cat),
        retreated=entity(ARM, design=cat),
        devastated=entity(CORED, design=cat),
    )
    after = fight([LOCUST], mul, catalog=read_catalog(sample.write(tmp_path)))
    assert rows(after)[1:] == [("Sell salvage", "Wolverine WVR-7D", None, True)]
    before = replay("force", after).totals.balance
    after["Log"][1]["undecided"] = ""
    assert replay("force", after).totals.balance - before == 2_817_565  # A quarter of 11,270,257.


@pytest.mark.parametrize("wounds", ['hits="Dead"', 'hits="6"'])
def test_a_pilot_who_died_after_ejecting_is_dead_and_is_no_unit(fight, wounds):
    on_foot = entity(pilot="Al", design="MechWarrior/Al/Leg", crew=wounds)
    mech = entity(CORED, "Al", crew='ejected="true" hits="2"')
    after = fight([LOCUST | {"pilot": "Al"}], record(salvage=mech + on_foot))
    assert statuses(after) == {"Locust LCT-1E": "Destroyed, crew killed"}
    assert len(after["Log"]) == 2


def test_an_opponents_record_does_not_destroy_our_standing_units(fight):
    mul = record(survivors=entity(design="Wasp/WSP-1A/Biped"), salvage=entity(ARM, "Al"))
    assert rows(fight([LOCUST | {"pilot": "Al"}], mul)) == [("Damaged", "Locust LCT-1E", 1, True)]


def test_an_abandoned_unit_is_left_to_decide(fight):
    cockpit = '<location index="0"><slot index="3" type="System" isHit="true"/></location>'
    after = fight([LOCUST | {"pilot": "Al"}], record(salvage=entity(cockpit, "Al", crew='ejected="true"')))
    assert rows(after)[0] == ("Abandoned", "Locust LCT-1E", None, True)
    assert statuses(after) == {"Locust LCT-1E": "Damaged"}


def test_a_destroyed_unit_stays_destroyed(fight):
    log = [{"scenario": 1, "action": "Destroyed", "unit": "Locust LCT-1E"}]
    after = fight([LOCUST], record(survivors=entity(ARM)), log, games=2)
    assert len(after["Log"]) == 1
    assert statuses(after) == {"Locust LCT-1E": "Destroyed"}


def slots(place, *indexes):
    hit = "".join(f'<slot index="{index}" type="System" isHit="true"/>' for index in indexes)
    return f'<location index="{place}">{hit}</location>'


def survivors(number):
    return f'<location index="0"> Men <armor points="{number}" type="Internal"/></location>'


@pytest.mark.parametrize(
    ("unit_type", "mode", "inside", "expected"),
    [
        ("'Mech", "Biped", slots(1, 1, 9) + slots(2, 1), [("Destroyed", None)]),
        ("'Mech", "Biped", slots(1, 1, 4, 5) + slots(4, 1), [("Critical hits", 3), ("Critical hits", 1)]),
        ("'Mech", "Biped", ARM + slots(1, 4), [("Damaged", 2)]),
        (
            "'Mech",
            "Quad",
            '<location index="0" isDestroyed="true"/>',
            [("Destroyed", None), ("Crew killed", None)],
        ),
        ("'Mech", "Biped", '<location index="1"><armor points="Destroyed"/></location>', [("Fielded", None)]),
        ("Tank", "Tracked", CORED, [("Destroyed", None)]),
        ("Tank", "Hover", '<motive damage="2" penalty="1"/>', [("Motive hits", 1)]),
        ("ProtoMech", "Biped", CORED, [("Damaged", 1)]),
        ("Aerospace", "Aerodyne", '<structural integrity="0"/>', [("Destroyed", None)]),
        ("Infantry", "Tracked", survivors(1), [("Troops lost", 3)]),
        ("Infantry", "Leg", survivors("Destroyed"), [("Destroyed", None)]),
        (
            "Battle Armor",
            "Jump",
            CORED + '<location index="2"><armor points="1"/></location>',
            [("Troops lost", 1)],
        ),
    ],
)
def test_each_type_of_unit_takes_its_own_damage(fight, unit_type, mode, inside, expected):
    unit = {**FIGURES, "unit": "X", "unit_type": unit_type, "troops": 4, "tons": 4}
    after = fight([unit], entity(inside, design=f"X//{mode}"))
    assert [(action, number) for action, _, number, _ in rows(after)] == expected
    assert not replay("force", after).problems


def test_troops_lost_earlier_are_not_lost_again(fight):
    unit = {**FIGURES, "unit": "X", "unit_type": "Infantry", "troops": 28}
    log = [{"scenario": 1, "action": "Troops lost", "unit": "X", "count": 5}]
    after = fight([unit], entity(survivors(20), design="X//Leg"), log, games=2)
    assert statuses(after) == {"X": "20 of 28 troops"}


def test_a_platoon_that_was_played_at_full_strength_is_asked_about(fight):
    unit = {**FIGURES, "unit": "X", "unit_type": "Infantry", "troops": 28}
    log = [{"scenario": 1, "action": "Troops lost", "unit": "X", "count": 5}]
    after = fight([unit], entity(survivors(24), design="X//Leg"), log, games=2)
    assert rows(after)[1:] == [("Troops lost", "X", 4, True)]


@pytest.mark.parametrize(("version", "fielded"), [("mekbay-1.0", ["Fielded"]), ("0.50.06", [])])
def test_only_megamek_knows_who_was_never_deployed(fight, version, fielded):
    unharmed = entity().replace("<entity", '<entity neverDeployed="true"')
    after = fight([LOCUST], f'<unit version="{version}">{unharmed}</unit>')
    assert [action for action, *_ in rows(after)] == fielded


def test_the_next_battle_gets_a_new_scenario(fight):
    log = fight([LOCUST], entity(ARM))["Log"]
    later = fight([LOCUST], entity(CORED), log)
    assert [(row["scenario"], row["action"]) for row in later["Log"]] == [(1, "Damaged"), (2, "Destroyed")]
    assert later["Scenarios"][-1] == {"number": 2}
    with pytest.raises(RuleError, match="gone on to scenario 2"):
        fight([LOCUST], entity(ARM), [log[0] | {"scenario": 2}], games=2, scenario=1)


@pytest.mark.parametrize("kind", ["force", "command"])
def test_a_wreck_in_a_new_import_stays_a_wreck(tmp_path, kind):
    path = sample.write(tmp_path, "ours.mul", f"<unit>{entity()}{entity(CORED)}</unit>")
    contents = SYSTEM_OF[kind].importer.contents(read_force(str(path), read_catalog(sample.write(tmp_path))))
    if kind == "force":
        assert statuses(contents) == {"Locust LCT-1E": "Ready", "Locust LCT-1E #2": "Destroyed"}
    else:
        assert [row["status"] for row in contents["Equipment"]] == [None, "Destroyed"]


@pytest.mark.parametrize(("rules", "status"), [(["timetables"], "Ready, pilot has 2 hits"), ([], "Ready")])
def test_wounds_are_logged_where_they_last(fight, rules, status):
    after = fight([LOCUST], record(survivors=entity(crew='hits="3"')), rules=rules)
    assert (replay("force", after).problems, statuses(after)) == ([], {"Locust LCT-1E": status})


@pytest.mark.parametrize("games", [1, 2])
def test_wounds_that_a_pilot_brought_to_the_game_are_not_logged_again(fight, games):
    log = [{"scenario": 1, "action": "Pilot wounded", "unit": "Locust", "count": 3}]
    after = fight([LOCUST], record(survivors=entity(crew='hits="3"')), log, games, rules=["timetables"])
    assert rows(after)[1] == ("Pilot wounded", "Locust LCT-1E", 1, False)
