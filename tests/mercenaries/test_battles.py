"""An after-battle .mul becomes rows of a command's Log."""

import re

import pytest

from owxl.xlsx.reader import read_book
from tests.mercenaries.support import OFFER, SIGN, event, faults, rows
from tests.support.books import replay, write

ARM = '<location index="4"><armor points="2" type="Internal"/></location>'
CORED = '<location index="1" isDestroyed="true"/>'
COMMAND = {
    "Command": [{"name": "Ours", "war_chest": 900_000}],
    "People": rows(
        "name position quality", ("Ann", "MechWarrior", "Regular"), ("Bo", "MechWarrior", "Regular")
    ),
    "Equipment": rows(
        "name pilot unit_type tons",
        ("Locust LCT-1E", "Ann", "BattleMech", 20),
        ("Locust LCT-1E", "Bo", "BattleMech", 20),
    ),
    "Units": [{"name": "Wasp WSP-1A", "type": "'Mech", "tons": 20, "cost": 1_600_000, "tech": "Level 1"}],
    "Contracts": [OFFER],
    "Agreed terms": [{"salvage": "Exchange", "share": 0.5}],
    "Log": [SIGN],
}


def entity(design, pilot, inside, crew=""):
    chassis, model = design.split()
    return (
        f'<entity chassis="{chassis}" model="{model}" type="Biped">'
        f'<pilot name="{pilot}" gunnery="4" piloting="5" {crew}/>{inside}</entity>'
    )


def test_a_battle_is_logged_in_a_copy(owxl, tmp_path):
    wrecks = entity("Locust LCT-1E", "Bo", CORED, 'hits="Dead"') + entity("Wasp WSP-1A", "Foe", CORED)
    ours = entity("Locust LCT-1E", "Ann", ARM)
    mul = f"<record><survivors>{ours}</survivors><salvage>{wrecks}</salvage></record>"
    (tmp_path / "after.mul").write_text(mul)
    old = write(tmp_path / "old.xlsx", "command", COMMAND)
    run = owxl("import", tmp_path / "after.mul", "--into", old, "-o", tmp_path / "new.xlsx")
    assert "Added 4 Log rows, 1 to decide." in run.out
    contents = read_book(tmp_path / "new.xlsx").contents()
    assert [(row["action"], row.get("name") or row["what"]) for row in contents["Log"][1:]] == [
        ("Damaged", "Locust LCT-1E"),
        ("Destroyed", "Locust LCT-1E #2"),
        ("Killed", "Bo"),
        ("Hand over salvage", "Wasp WSP-1A"),
    ]
    assert "Did you take it?" in faults(replay("command", contents))[0]
    del contents["Log"][-1]["undecided"]
    report = replay("command", contents)
    assert (faults(report), report.totals.people, report.totals.damaged.value) == ([], 1, 2)
    assert report.totals.balance == 900_000 + 1_600_000 // 4 // 2


def infantry(tmp_path, platoons, troopers, dead):
    contents = {
        "Command": COMMAND["Command"],
        "People": rows("name position quality count", ("Grunts", "Infantry", "Regular", troopers)),
        "Equipment": rows("name pilot unit_type count", ("Foot Platoon", "Grunts", "Infantry", platoons)),
        "Log": [event("Killed", "Grunts", count=dead)],
    }
    return write(tmp_path / "old.xlsx", "command", contents)


@pytest.mark.parametrize(
    ("platoons", "troopers", "dead", "left"),
    [(1, 28, 8, ["20"]), (2, 56, 5, ["26", "25"]), (1, 30, 2, []), (1, 2, 1, [])],
)
def test_a_platoon_is_exported_with_the_troopers_that_it_has(owxl, tmp_path, platoons, troopers, dead, left):
    owxl("export", infantry(tmp_path, platoons, troopers, dead), "-o", tmp_path / "out.mul")
    assert re.findall(r'points="(\d+)"', (tmp_path / "out.mul").read_text()) == left


def test_troopers_who_died_before_a_battle_do_not_die_again(owxl, tmp_path):
    old, mul = infantry(tmp_path, 1, 28, 8), tmp_path / "out.mul"
    owxl("export", old, "-o", mul)
    mul.write_text(mul.read_text().replace('points="20"', 'points="15"').replace('neverDeployed="true"', ""))
    owxl("import", mul, "--into", old, "-o", tmp_path / "new.xlsx")
    assert read_book(tmp_path / "new.xlsx").report().totals.people == 15
