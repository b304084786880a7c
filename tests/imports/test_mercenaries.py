"""A mercenary command through the command line: in from MekHQ, out to MegaMek, and back from a battle."""

import gzip
from xml.etree import ElementTree

import pytest

from owxl.app.battle import battle_log
from owxl.core.errors import RuleError
from owxl.xlsx.reader import read_book
from tests.catalog import sample
from tests.imports.campaigns import ARM, HERONS, campaign, formation, payments, person, tags, unit, warrior
from tests.imports.support import CASES

CORED = '<location index="1" isDestroyed="true"/>'


@pytest.fixture
def imported(run, tmp_path):
    run("catalog", "import", "units.csv")

    def book(data, name="saved.cpnx", *options):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        run("import", name, "-o", "command.xlsx", "--for", "libreoffice", *options)
        return read_book(tmp_path / "command.xlsx")

    return book


def columns(rows, fields):
    return [tuple(row.get(field) for field in fields.split()) for row in rows]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("herons.cpnx", HERONS.encode()),
        ("herons.cpnx.gz", gzip.compress(HERONS.encode())),
        ("HERONS.CPNX", HERONS.replace("\n", "\r\n").encode("utf-8-sig")),
        ("herons.xml", HERONS.encode()),
    ],
    ids=["plain", "packed", "from Windows", "renamed"],
)
def test_a_campaign_becomes_a_command_with_its_people_machines_ships_and_funds(imported, name, data):
    book = imported(data, name)
    contents, report = book.contents(), book.report()
    assert columns(contents["People"], "name position count status second_job") == [
        ("Zoë Marsh", "MechWarrior", None, "Wounded", None),
        ("Bo Tern", "MechWarrior", None, None, "Technician"),
        ("Cy Reed", "Vehicle Crewman", None, None, None),
        ("Di Sedge", "Vehicle Crewman", None, None, None),
        ("Ed Pike", "Regular Infantry", None, None, None),
        ("Flo Carp", "Technician", None, None, None),
        ("Gus Eel", "Medic", None, "Captured", None),
        ("Astech pool", "Astech", 6, None, None),
        ("Foot Platoon (Laser) crew", "Regular Infantry", 27, None, None),
    ]
    assert columns(contents["Equipment"], "name pilot company lance status") == [
        ("Wolverine WVR-7D", "Zoë Marsh", "Able", "Command Lance", "Damaged"),
        ("Locust LCT-1E", "Bo Tern", "Able", "Command Lance", None),
        ("Karnov UR Transport", "Di Sedge", "Able", None, None),
        ("Foot Platoon (Laser)", "Ed Pike", "Able", None, None),
        ("Locust LCT-1E", None, None, None, "Stored"),
        ("Locust LCT-1E", None, None, None, "Destroyed"),
    ]
    assert columns(contents["Ships"], "name vessel dropship") == [("Nest", "DropShip", "Union")]
    warriors = 2 * 750 + (750 + 320 // 2) + 2 * 450 + 3 * 450 + 28 * 375
    totals = report.totals
    assert (report.name, report.identity.commander, report.problems) == ("Tin Herons", "Zoë Marsh", [])
    assert totals.payroll_monthly == 2 * (warriors + 640 + 6 * 240)
    assert totals.maintenance_monthly == 2 * (150 + 150 + 125 + 50)
    assert (totals.balance, totals.as_of) == (5_000_000 - 1_250_000 + 1_000, "3052-04-01")


@pytest.mark.parametrize("funds", [0, -75_000])
def test_a_campaign_without_money_does_not_get_a_new_commands(imported, funds):
    saved = campaign(
        units=unit(1, "Locust/LCT-1E/Biped", ["Bo"], ["Bo"]),
        personnel=person("Bo Tern", "MEKWARRIOR", warrior(3, 3)),
        finances=tags(transactions=payments(f"{funds} CSB")),
    )
    assert imported(saved).report().totals.balance == funds


def test_namesakes_a_perfect_gunner_and_a_stored_ship_arrive_as_they_are(imported):
    twin = person("Bo Tern", "MEKWARRIOR", warrior(7, 6)).replace('id="Bo"', 'id="Bo2"')
    units = [unit(n, "Locust/LCT-1E/Biped", [crew], [crew]) for n, crew in enumerate(("Bo", "Bo2"))]
    company = formation("Able", parts=formation("Recon", [0, 1]))
    saved = campaign(
        units="".join([*units, unit(2, "Union/(2708)/Spheroid", mothballed="true")]),
        personnel=person("Bo Tern", "MEKWARRIOR", warrior(3, 3)) + twin,
        forces=formation("All", parts=formation("Regiment", parts=formation("First", parts=company))),
    )
    report = imported(saved).report()
    assert [(line.name, line.quality, line.assignment) for line in report.people[:2]] == [
        ("Bo Tern", "Regular", "First, Able, Recon"),
        ("Bo Tern #2", "Elite", "First, Able, Recon"),
    ]
    assert [line.pilot for line in report.equipment] == ["Bo Tern", "Bo Tern #2"]
    assert (report.problems, report.ships, report.roster[-1].status) == ([], [], "Stored")


def test_a_campaign_may_outgrow_the_prepared_rows(imported):
    people = (person(f"P{n} Vole", "MEKWARRIOR", warrior(3, 3)) for n in range(150))
    units = (unit(n, "Locust/LCT-1E/Biped", [f"P{n}"], [f"P{n}"]) for n in range(150))
    totals = imported(campaign(units="".join(units), personnel="".join(people))).report().totals
    assert (totals.people, totals.units) == (150 + 6, 150)


def test_a_campaign_as_a_force_has_only_its_units(imported):
    book = imported(HERONS, "saved.cpnx", "--as", "force")
    assert (book.kind.name, len(book.contents()["Roster"])) == ("force", 7)


def test_a_hangar_becomes_a_command_whose_empty_and_stored_machines_cost_nobodys_pay(imported):
    spare = "Locust LCT-1E #2,Mek,Light,Introductory,20.0,1 C-Bill,Mothballed,Undamaged,,D,-,-" + "," * 9
    book = imported(f"{(CASES / 'mekhq-hangar.csv').read_text()}{spare}\n", "hangar.csv", "--as", "command")
    contents, report = book.contents(), book.report()
    assert columns(contents["People"], "name position count") == [
        ("Ada Example", "MechWarrior", None),
        ("Cy Example", "Vehicle Crewman", 3),
    ]
    assert columns(contents["Equipment"], "name tons tech lance status") == [
        ("Griffin GRF-1N", 55, "Level 1", "Fire Lance", None),
        ("Hunter Light Support Tank", 35, "Level 1", "Fire Lance", None),
        ("Locust LCT-1E", 20, "Level 1", None, "Stored"),
    ]
    assert (report.name, report.problems) == ("Test Company", [])
    assert report.totals.idle_month == 2 * (750 + 3 * 450 + 150 + 50)


def exported(run, tmp_path, *options):
    run("export", "command.xlsx", "-o", "ours.mul", *options)
    return list(ElementTree.parse(tmp_path / "ours.mul").getroot())


def crews(entities):
    return [tuple(map(each.find("pilot").get, ("name", "gunnery", "piloting"))) for each in entities]


def after_battle(tmp_path, entities, *harm):
    for entity, location in zip(entities, harm, strict=False):
        entity.append(ElementTree.fromstring(location))
    listed = "".join(ElementTree.tostring(each, encoding="unicode") for each in entities)
    sample.write(tmp_path, "after.mul", f"<unit>{listed}</unit>")


def test_a_battle_played_from_an_export_comes_back_without_a_question_and_only_once(run, imported, tmp_path):
    imported(HERONS)
    ours = exported(run, tmp_path)
    assert crews(ours) == [
        ("Zoë Marsh", "3", "4"),
        ("Bo Tern", "4", "5"),
        ("Di Sedge", "2", "4"),
        ("Ed Pike", "4", "5"),
    ]
    ours[1].find("pilot").set("hits", "Dead")
    after_battle(tmp_path, ours[1:], CORED)
    assert "Added 2 Log rows, 0 to decide." in run(
        "import", "after.mul", "--into", "command.xlsx", "-o", "2.xlsx"
    )
    report = read_book(tmp_path / "2.xlsx").report()
    assert [(line.kind, line.subject) for line in report.log[1:]] == [
        ("Destroyed", "Locust LCT-1E"),
        ("Killed", "Bo Tern"),
    ]
    assert (report.problems, report.totals.people) == ([], 38)
    assert "there already" in run("import", "after.mul", "--into", "2.xlsx", "-o", "3.xlsx")
    assert "Locust LCT-1E (destroyed)" in run("export", "2.xlsx")
    with pytest.raises(RuleError, match="goes by dates"):
        run("import", "after.mul", "--into", "command.xlsx", "--scenario", "2", "-o", "4.xlsx")


def test_nameless_crews_keep_their_skills_and_die_with_their_own_machines(run, imported, tmp_path):
    link = "https://mekbay.com/?units=BMLocust_LCT1E:3:4,BMLocust_LCT1E:2:3,BMMadCat_Prime"
    imported(link, "link.txt", "--as", "command")
    ours = exported(run, tmp_path)
    assert [skills for _, *skills in crews(ours)] == [["3", "4"], ["2", "3"], ["4", "5"]]
    ours[1].find("pilot").attrib |= {"name": "Made Up", "hits": "Dead"}
    after_battle(tmp_path, ours)
    run("import", "after.mul", "--into", "command.xlsx", "-o", "2.xlsx")
    report = read_book(tmp_path / "2.xlsx").report()
    assert (report.problems, [line.gunnery for line in report.people]) == ([], [3, 4])


@pytest.mark.parametrize("by_link", [False, True])
def test_a_commands_export_imports_as_the_same_machines_and_crews(run, imported, tmp_path, by_link):
    def fighting(book):
        units = (each for each in battle_log(book).units(book.report()) if not each.absence)
        return [(each.unit.name, each.unit.type, each.skills, by_link or each.pilot) for each in units]

    before = fighting(imported(HERONS))
    link = run("export", "command.xlsx", "-o", "ours.mul").split()[-1]
    run("import", link if by_link else "ours.mul", "--as", "command", "-o", "again.xlsx")
    assert len(before) == 4
    assert fighting(read_book(tmp_path / "again.xlsx")) == before


def test_a_file_that_made_a_command_is_not_logged_as_its_battle(run, imported):
    mul = f'<unit><entity chassis="Locust" model="LCT-1E" type="Biped">{ARM}</entity></unit>'
    assert imported(mul, "ours.mul", "--as", "command").report().totals.damaged.value == 1
    assert "there already" in run("import", "ours.mul", "--into", "command.xlsx", "-o", "2.xlsx")
