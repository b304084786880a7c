"""A force goes out to MegaMek or MekBay, and the battle comes back."""

from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from owxl.app.export import exported
from owxl.catalog.index import Catalog
from owxl.catalog.sources import read_catalog
from owxl.core.errors import RuleError
from owxl.imports.link import read_link
from owxl.records.imported import sheet_row
from owxl.xlsx.reader import read_book
from tests.catalog import sample
from tests.cli.test_manual import TEXTS, tables
from tests.imports.support import book_of, harmed, into, log, new
from tests.support.books import write
from tests.support.menu import SUGGESTED, FakeHost

LOCUST = {"unit": "Locust LCT-1E", "unit_type": "'Mech", "bv": 553, "cost": 1_574_200}
CORED = '<location index="1" isDestroyed="true"/>'
ARM = '<location index="4"><armor points="2" type="Internal"/></location>'


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    return read_catalog(sample.write(tmp_path_factory.mktemp("prices")))


def force(roster, log=(), name="Ours"):
    games = [{"limit": 6000, "primary": 1}]
    return book_of({"Setup": [{"name": name}], "Roster": roster, "Scenarios": games, "Log": log})


def entities(book, *line_up):
    return list(ElementTree.fromstring(exported(book, Catalog(), line_up).mul))


def ids(book):
    return [entity.get("externalId") for entity in entities(book)]


def played(entity, inside=""):
    """As MegaMek saves it after a game."""
    text = ElementTree.tostring(entity, "unicode").replace('neverDeployed="true"', 'neverDeployed="false"')
    return text.replace('name=""', 'name="Unnamed Person"').replace("</entity>", f"{inside}</entity>")


def enemy(inside=""):
    return f'<entity chassis="Locust" model="LCT-1E" type="Biped"><pilot name="Foe"/>{inside}</entity>'


def record(folder, **sections):
    parts = "".join(f"<{name}>{inside}</{name}>" for name, inside in sections.items())
    return sample.write(folder, "after.mul", f"<record>{parts}</record>")


NAMES = st.text("aZé&<>\"'|~,;:%=+ 7", max_size=12).map(lambda name: " ".join(f"N{name}".split()))
CREWS = st.tuples(
    st.integers(0, 99), NAMES | st.just(""), st.integers(1, 7), st.integers(1, 7), st.integers(0, 3)
)


@settings(max_examples=30)
@given(NAMES, st.lists(CREWS, min_size=1, max_size=8))
def test_export_then_import_gives_the_same_force(catalog, tmp_path_factory, name, crews):
    designs, roster, losses = [unit for unit in catalog.units if unit.type], [], []
    for place, (design, pilot, gunnery, piloting, lost) in enumerate(crews):
        facts = sheet_row(designs[design % len(designs)])
        del facts["tech"]  # Only a command has a use for it.
        pilot = pilot and f"{pilot} {place}"
        crew = {"pilot": pilot, "gunnery": gunnery, "piloting": piloting}
        roster.append(crew | {"unit": facts.pop("name"), "unit_type": facts.pop("type")} | facts)
        if facts["troops"] and pilot and lost:
            losses.append({"scenario": 1, "action": "Troops lost", "unit": pilot, "count": lost})
    book = force(roster, losses, name)
    mul, link, _ = exported(book, catalog)
    (path := tmp_path_factory.mktemp("export") / "ours.mul").write_bytes(mul)

    def facts(book, *more):
        names = ("name", "unit_type", "gunnery", "piloting", "bv", "cost", "troops", *more)
        return [[getattr(unit, name) for name in names] for unit in book.report().units]

    from_mul, from_link = new(path, catalog=catalog)[0], new(link, catalog=catalog)[0]
    assert facts(from_mul, "pilot", "status") == facts(book, "pilot", "status")
    assert ids(from_mul) == ids(book)
    assert (facts(from_link), from_link.report().name) == (facts(book), name)
    assert into(book, path, catalog)[0].contents() == book.contents()  # Nothing has happened yet.


def test_names_are_spelt_as_the_other_programs_know_them():
    designs = {
        "Mad Cat (Timber Wolf) Prime": "'Mech",
        "IS Standard Battle Armor [Laser] (Sqd4)": "Battle Armor",
        "Foot Platoon (Anti-'Mech) (Rifle)": "Infantry",
        "Karnov UR Transport": "VTOL",
    }
    book = force([{"unit": name, "unit_type": kind, "gunnery": 3} for name, kind in designs.items()])
    _, link, summary = exported(book, Catalog())
    assert {f"{each.get('chassis')} {each.get('model')}".strip() for each in entities(book)} == {
        name.replace("] (", "](") for name in designs
    }
    assert {entry.unit.link_id for entry in read_link(link).entries} >= {
        "BMMadCat_Prime",
        "BAISStandardBattleArmor_LaserSqd4",
        "CIFootPlatoonAntiMech_Rifle",
    }
    assert summary.remarks[0].startswith("Not in the catalogue, so check that these load")


def test_nameless_twins_come_back_with_no_question_of_whose(tmp_path):
    book = force([LOCUST] * 4)
    first, second, third = entities(book, "Locust LCT-1E", "locust lct-1e #2", "Locust LCT-1E #4")
    path = record(
        tmp_path,
        survivors=played(third, ARM) + played(first),
        salvage=enemy(ARM) + played(second, CORED) + enemy(CORED),
        kills='<kill killed="Locust LCT-1E (Princess)" killer="None"/>',
    )
    assert log(into(book, path)[0]) == [
        ("Damaged", "Locust LCT-1E #4", 1, False),
        ("Destroyed", "Locust LCT-1E #2", None, False),
        ("Fielded", "Locust LCT-1E", None, False),
        ("Sell salvage", "Locust LCT-1E", None, True),
    ]


def test_the_manuals_example(tmp_path):
    roster, expected, *_ = tables(TEXTS["imports.md"])
    lines = (",".join(cells) for cells in (roster[0], *(row.values() for row in roster)))
    book, _ = new(sample.write(tmp_path, "Scouts.csv", "\n".join(lines)), catalog=Catalog())
    griffin, locust, wasp = entities(book)
    wreck = '<entity chassis="Commando" model="COM-2D" type="Biped"><location index="0" isDestroyed="true"/>'
    path = record(
        tmp_path,
        survivors=played(griffin, ARM) + played(wasp),
        salvage=f"{played(locust, CORED)}{wreck}</entity>",
    )
    rows = into(book, path, Catalog())[0].contents()["Log"]
    assert [
        [row.get(name, "") for name in ("action", "unit", "what", "note", "undecided")] for row in rows
    ] == [list(row.values()) for row in expected]


def test_an_opponent_with_our_name_and_design_is_not_taken_for_us(tmp_path):
    book = force([LOCUST | {"pilot": "Al"}, LOCUST | {"pilot": "Bo"}])
    (theirs,) = entities(force([LOCUST | {"pilot": "Foe"}]))
    kills = '<kill killed="Locust LCT-1E (Foe)" killer="None"/>'
    path = record(
        tmp_path, survivors=played(*entities(book, "Bo")), salvage=played(theirs, CORED), kills=kills
    )
    assert harmed(into(book, path)[0]) == {}


def test_the_record_of_an_opponent_who_was_wiped_out_destroys_none_of_ours(tmp_path):
    book = force([LOCUST])
    after, _ = into(book, record(tmp_path, salvage=played(*entities(book), ARM) + enemy(CORED)))
    assert log(after) == [("Damaged", "Locust LCT-1E", 1, True)]


def test_ids_outlast_a_sort_a_refit_a_sale_and_a_new_crew():
    roster = [
        LOCUST | {"row_order": order, "megamek_id": id} for order, id in enumerate(["", "", "", "x", "x"], 1)
    ]
    before = ids(force(roster))
    assert len(set(before)) == 5 and before[3] == "x"
    assert ids(force(roster[::-1]))[2:] == before[2::-1]
    changes = [
        {"scenario": 1, "action": "Sell", "unit": "Locust LCT-1E"},
        {
            "action": "Refit",
            "unit": "Locust LCT-1E #2",
            "what": "Locust LCT-1V",
            "cost": 1_512_400,
            "bv": 432,
        },
        {"action": "Name crew", "unit": "Locust LCT-1E #3", "what": "Cy"},
        {"action": "Purchase", "what": "Locust LCT-1E", "cost": 1_574_200, "bv": 553, "unit_type": "'Mech"},
    ]
    later = force(roster, changes)
    assert not later.report().problems
    *kept, bought = ids(later)
    assert kept == before[1:] and bought not in before
    assert not {*ids(force(roster[:3], name="Theirs"))} & {*before}


def test_only_units_that_can_fight_go():
    rows = [{"scenario": 1, "action": "Destroyed", "unit": "Al"}, {"action": "Damaged", "unit": "Bo"}]
    book = force([LOCUST | {"pilot": "Al"}, LOCUST | {"pilot": "Bo"}], rows)
    summary = exported(book, Catalog()).summary
    assert summary.headline == "Exported 1 unit."
    assert summary.remarks[0] == "Left out: Locust LCT-1E (destroyed)."
    assert "mark the damage there: Locust LCT-1E #2" in summary.remarks[1]
    for name, message in ("Al", "cannot take the field"), ("Lokust LCT-1E #2", "Did you mean"):
        with pytest.raises(RuleError, match=message):
            exported(book, Catalog(), [name])


def test_the_command_and_the_menu_write_the_same_file_and_change_no_other(owxl, tmp_path):
    path = write(tmp_path / "ours.xlsx", "force", force([LOCUST | {"gunnery": 3}, LOCUST]).contents())
    before = path.read_bytes()
    said = owxl("export", path, "-o", "game.mul").out
    assert said.endswith("https://mekbay.com/?gs=cbt&units=BMLocust_LCT1E:3:5,BMLocust_LCT1E&name=Ours\n")
    assert "Exported 2 units" in FakeHost(path).run("export", SUGGESTED)
    assert (tmp_path / "ours.mul").read_bytes() == (tmp_path / "game.mul").read_bytes()
    assert "already exists" in owxl("export", path, "-o", path).err
    assert "Exported 1 unit." in owxl("export", path, "--unit", "Locust LCT-1E #2").out
    assert path.read_bytes() == before


def test_every_public_design_keeps_its_megamek_name_and_its_link(shared, tmp_path):
    catalog = read_catalog(shared / "data" / "units.csv")
    designs = [unit for unit in catalog.units if unit.type and unit.link_id][::50]
    book = read_book(sample.write(tmp_path, "all.csv", "Unit,Type\n"))
    book.grids["Roster"].rows.extend([unit.name, str(unit.type)] for unit in designs)
    mul, link, _ = exported(book, catalog)
    names = [f"{each.get('chassis')} {each.get('model')}".strip() for each in ElementTree.fromstring(mul)]
    assert sorted(names) == sorted(unit.megamek_name for unit in designs)
    assert sorted(each.unit.link_id for each in read_link(link).entries) == sorted(
        unit.link_id for unit in designs
    )
