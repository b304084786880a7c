"""`owxl import`, from a source to a saved workbook."""

import csv

import pytest

from owxl.app.imports import imported
from owxl.catalog.sources import read_catalog
from owxl.core.errors import RuleError
from owxl.hosts import Host, host_of
from owxl.records.rows import letters
from owxl.sheets.book import book_in
from owxl.xlsx.grids import SavedWorkbook
from owxl.xlsx.reader import read_book
from tests.catalog import sample

LINK = "https://mekbay.com/?units=Alpha~BMLocust_LCT1E:3:4,CVKarnovURTransport,BMLocust_LCT1V&name=Scouts"
WRECK = """<entity chassis="Wolverine" model="WVR-7D" type="Biped">
    <location index="1" isDestroyed="true"/></entity>"""


def test_a_link_becomes_a_force_whose_unknown_unit_is_kept_and_marked(run, tmp_path):
    said = run("import", LINK, "-o", "force.xlsx", "--catalog", "units.csv", "--for", "libreoffice")
    assert 'Did you mean "Locust LCT-1E"? Missing: BV, cost, tons.' in said
    report = read_book(tmp_path / "force.xlsx").report()
    assert (report.name, report.totals.units) == ("Scouts", 3)
    assert report.totals.adjusted_bv == 730 + 125  # 553 x 1.32, and a 4/5 Karnov.
    assert [unit.cost for unit in report.units] == [1_574_200, None, 550_000]
    assert [(problem.sheet, problem.row) for problem in report.problems] == [("Roster", 8)]


def test_a_link_becomes_a_command_with_its_crews_and_ships(run, tmp_path):
    link = "https://mekbay.com/?units=BMLocust_LCT1E,CVKarnovURTransport,CIFootPlatoon_Laser,DSUnion_2708"
    run(
        "import", link, "-o", "unit.xlsx", "--as", "command", "--catalog", "units.csv", "--for", "libreoffice"
    )
    book = read_book(tmp_path / "unit.xlsx")
    assert [(row["position"], row.get("count")) for row in book.contents()["People"]] == [
        ("MechWarrior", None),
        ("Vehicle Crewman", 2),
        ("Regular Infantry", 28),
    ]
    assert book.contents()["Ships"] == [{"name": "Union (2708)", "vessel": "DropShip", "dropship": "Union"}]
    assert book.report().totals.units == 3


def test_a_battle_goes_into_a_copy_for_the_same_host_at_the_workbooks_own_prices(run, tmp_path):
    run("catalog", "import", "units.csv")
    run("import", LINK, "-o", "force.xlsx", "--for", "lite")
    before = (tmp_path / "force.xlsx").read_bytes()
    sample.write(tmp_path, "dearer.csv", "Unit,Cost\nWolverine WVR-7D,99000000\nLocust LCT-1E,9\n")
    run("catalog", "import", "dearer.csv")
    sample.write(tmp_path, "after.mul", f"<record><salvage>{WRECK}</salvage></record>")
    said = run("import", "after.mul", "--into", "force.xlsx", "-o", "next.xlsx")
    assert "Not carried over" not in said
    assert (tmp_path / "force.xlsx").read_bytes() == before
    assert host_of((tmp_path / "next.xlsx").read_bytes()) is Host.LITE
    contents = read_book(tmp_path / "next.xlsx").contents()
    assert (contents["Roster"][0]["cost"], contents["Log"][0]["cost"]) == (1_574_200, 11_270_257)
    assert "MegaMek" in contents["Credit"][0]["text"]


def test_an_unreadable_file_changes_nothing_and_no_file_is_saved_over(run, tmp_path):
    sample.write(tmp_path, "force.csv", "Type,Unit,BV\n'Mech,Wolverine WVR-7D,1314\n")
    sample.write(tmp_path, "after.mul", f"<record><salvage>{WRECK}")
    sample.write(tmp_path, "mine.xlsx", "precious")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(RuleError, match="cut short"):
        run("import", "after.mul", "--into", "force.csv", "-o", "next.xlsx")
    with pytest.raises(RuleError, match="already exists"):
        run("import", LINK, "-o", "mine.xlsx", "--for", "lite")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_each_public_link_makes_a_force_of_every_unit(shared):
    catalog = read_catalog(shared / "data" / "units.csv")
    for line in (shared / "data/forces/links.tsv").read_text().splitlines():
        name, link = line.split("\t")
        with (shared / "data" / "forces" / f"{name}.csv").open(encoding="utf-8") as file:
            printed = list(csv.DictReader(file))
        saved = SavedWorkbook(imported(link, "force", catalog, "Age of War").data)
        assert book_in(saved).report().totals.units == len(printed)


def test_choosing_the_suggested_name_in_libreoffice_fills_the_missing_figures(run, tmp_path, libreoffice):
    run("import", LINK, "-o", "force.xlsx", "--catalog", "units.csv", "--for", "libreoffice")
    column = letters(read_book(tmp_path / "force.xlsx").grids["Roster"].rows[3].index("Locust LCT1V"))
    with libreoffice.open(tmp_path / "force.xlsx") as book:
        book.type("Roster", {f"{column}8": "Locust LCT-1E"})
        (tmp_path / "saved.xlsx").write_bytes(book.save())
    sample.write(tmp_path, "after.mul", f"<record><salvage>{WRECK}</salvage></record>")
    run("import", "after.mul", "--into", "saved.xlsx", "-o", "next.xlsx")
    report = read_book(tmp_path / "next.xlsx").report()
    assert [unit.cost for unit in report.units] == [1_574_200, 1_574_200, 550_000]
    assert [problem.sheet for problem in report.problems] == ["Scenarios", "Log"]
