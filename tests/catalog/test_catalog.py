import csv
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

import owxl
from owxl.catalog import units_contents
from owxl.catalog.index import Catalog
from owxl.catalog.sources import from_json, read_catalog
from owxl.core.designs import Unit
from owxl.core.errors import RuleError
from owxl.core.units import UnitType
from tests.catalog import sample


@pytest.fixture
def catalog(tmp_path):
    return read_catalog(sample.write(tmp_path))


def sheet(path, era=""):
    return {row["name"]: row for row in units_contents(path, era)["Units"]}


def test_the_sheet_holds_each_figure_and_leaves_unknown_ones_blank(tmp_path):
    rows = sheet(sample.write(tmp_path))
    assert rows["Locust LCT-1E"] == {
        "name": "Locust LCT-1E",
        "type": "'Mech",
        "tons": 20,
        "bv": 553,
        "cost": 1_574_200,
        "quirks": "Compact 'Mech, Ubiquitous",
        "omni": None,
        "troops": None,
        "pv": None,
        "tech": "Level 1",
    }
    assert rows["Marauder IIC"]["cost"] is None
    assert rows["Mad Cat (Timber Wolf) Prime"]["omni"] == "yes"
    assert rows["Karnov UR Transport"]["type"] == "VTOL"
    assert rows["IS Standard Battle Armor [Laser] (Sqd4)"]["tons"] == 4
    assert rows["Union (2708)"]["type"] is None
    assert (rows["Tomahawk C ('Mech)"]["tons"], rows["Tomahawk C (Aerospace)"]["tons"]) == (100, 45)


def test_without_a_catalogue_there_is_no_sheet():
    assert units_contents(None) == {}


def test_the_sheet_carries_its_credit(tmp_path):
    assert "MegaMek Team, CC BY-NC-SA 4.0" in units_contents(sample.write(tmp_path))["Credit"][0]["text"]


@pytest.mark.parametrize("era", ["Renaissance", "late succession wars - renaissance", "3049"])
def test_an_era_leaves_out_later_units_and_keeps_undated_ones(tmp_path, era):
    names = sheet(sample.write(tmp_path), era).keys()
    assert {"Locust LCT-1E", "Foot Platoon (Anti-'Mech) (Rifle)"} <= names
    assert not {"Wolverine WVR-7D", "Rhino"} & names


def test_an_unknown_era_gets_the_nearest(tmp_path):
    assert list(sheet(sample.write(tmp_path), "Star League"))[-1] == "Union (2708)"
    with pytest.raises(RuleError, match='Did you mean "Clan Invasion"'):
        sheet(sample.write(tmp_path), "Clan Invation")


@pytest.mark.parametrize("name", ["Mad Cat Prime", "timber wolf prime", "Timber Wolf (Mad Cat) Prime"])
def test_clan_and_inner_sphere_names_mean_one_unit(catalog, name):
    assert catalog.identify(Unit(name)).bv == 2737


@pytest.mark.parametrize(
    "name", ["Locust LCT-1V", "Locust", "Foot Platoon (Rifle)", "Marauder II C", "Tomahawk C"]
)
def test_a_likeness_or_an_ambiguous_name_is_never_taken(catalog, name):
    assert catalog.identify(Unit(name)) is None


def test_a_named_variant_or_platoon_is_not_its_plain_namesake(catalog):
    assert catalog.identify(Unit("Locust LCT-1E (Bertha)", UnitType.MECH)) is None
    assert catalog.identify(Unit("Marauder IIC (Bertha)", UnitType.MECH, chassis="Marauder IIC")) is None
    assert catalog.identify(Unit("Foot Platoon (ComStar) (Laser)")) is None


def test_an_older_name_is_found_in_a_list_without_chassis():
    tanks = Catalog(
        Unit(f"Rhino Fire Support Tank{model}", UnitType.VEHICLE) for model in ("", " EC", " (MG)")
    )
    assert tanks.lengthened("Rhino", [UnitType.VEHICLE]).name == "Rhino Fire Support Tank"
    assert tanks.lengthened("Rhino (MG)", [UnitType.VEHICLE]).name == "Rhino Fire Support Tank (MG)"


def test_the_type_tells_namesakes_apart(catalog):
    assert catalog.identify(Unit("Tomahawk C", UnitType.AEROSPACE)).tons == 45
    assert catalog.identify(Unit("Rhino", UnitType.VEHICLE)) is None
    assert catalog.lengthened("Rhino", [UnitType.VEHICLE]).tons == 80


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("timberwolf", "Mad Cat (Timber Wolf) Prime"),
        ("madcat", "Mad Cat (Timber Wolf) Prime"),
        ("wolverene", "Wolverine WVR-7D"),
        ("1e locust", "Locust LCT-1E"),
        ("IS Std BA, Laser", "IS Standard Battle Armor [Laser] (Sqd4)"),
    ],
)
def test_search_forgives(catalog, query, best):
    assert catalog.search(query)[0].name == best


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Unit,BV,Cost\nLöcust 1E,553,1574200\n", "utf-8-sig"),
        ("Price list\n\nCOST;unit;bv\n1.574.200;Löcust 1E;553\n\n", "cp1252"),
        ("Chassis\tVariant\tBattle Value\tC-bills\nLöcust\t1E\t553\t1 574 200\n", "utf-16"),
        ('Name,Model,BV,Price (C-bills)\r\nLöcust 1E,1E,601 (553),"1,574,200 C-bills"\r\n', "utf-8"),
    ],
)
def test_a_table_as_people_save_it(tmp_path, text, encoding):
    (tmp_path / "list.csv").write_bytes(text.encode(encoding))
    (unit,) = read_catalog(tmp_path / "list.csv").units
    assert (unit.name, unit.bv, unit.cost) == ("Löcust 1E", 553, 1_574_200)


def test_a_mekbay_export_in_a_workbook(tmp_path):
    book = Workbook()
    book.active.append(["chassis", "model", "BV", "cost", "tonnage", "type", "subtype", "omni", "quirks"])
    book.active.append(
        ["Uller", "A", 1400, 5000000.4, 30, "Mek", "BattleMek Omni", 1, "Rugged (1 Point), Cowl"]
    )
    book.active.append(["Truck", "", 10, 0, 10, "Tank", "Support Vehicle", 0, ""])
    book.active.append(["Suit", "(Sqd5)", 400, 9, 5, "Infantry", "Battle Armor", 0, ""])
    book.save(tmp_path / "export.xlsx")
    assert [list(row.values()) for row in sheet(tmp_path / "export.xlsx").values()] == [
        ["Suit (Sqd5)", "Battle Armor", 5, 400, 9, None, None, 5, None, None],
        ["Truck", "Support Vehicle", 10, 10, None, None, None, None, None, None],
        ["Uller A", "'Mech", 30, 1400, 5_000_000, "Rugged, Cowl", "yes", None, None, None],
    ]


def test_a_saved_master_unit_list_reply(tmp_path):
    units = [
        {"Id": 7, "Name": " Locust  LCT-1E ", "Class": "Locust", "Tonnage": 20, "BattleValue": 553, "Cost": 0}
        | {"Type": {"Id": 18, "Name": "BattleMech"}, "DateIntroduced": "2811"},
        {"Name": "Suit [MG] (Sqd5)", "Tonnage": 0.75, "Cost": 12, "Type": {"Name": "Infantry"}},
    ]
    (tmp_path / "reply.txt").write_text(json.dumps({"Units": units}), encoding="utf-16")
    locust, suit = read_catalog(tmp_path / "reply.txt").units
    assert locust[:5] == ("Locust LCT-1E", UnitType.MECH, 20, 553, None)
    assert (locust.year, locust.mul_id) == (2811, 7)
    assert (suit.type, suit.tons, suit.troops) == (UnitType.BATTLE_ARMOR, 3.75, 5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Unit,Cost\nLocust,cheap\n", r'units\.csv!B2: Cost: "cheap" is not a number'),
        ("Unit,Cost\nLocust,#REF!\n", "error #REF!"),
        ("Unit,Cost\nLocust,-5\n", "below 0"),
        ("Unit,Cost\n", "lists no units"),
        ("Apples,Pears\n1,2\n", "no column of units"),
        ('{"units": [{"chassis": "Loc', "cut short"),
        ('{"a":' * 100_000, "not JSON"),
        ('{"units": [' + "{}," * 20_000 + "{}]}", "limit of 20,000 units"),
        ("Unit\n" + "Locust\n" * 20_001, "20,000 rows"),
    ],
    ids=range(9),
)
def test_a_bad_list_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(RuleError, match=message):
        read_catalog(sample.write(tmp_path, text=text))


@given(
    st.lists(st.builds(Unit, st.sampled_from(["A", "a", "A (VTOL)", "A (variant)"]), bv=st.integers(1, 9)))
)
def test_names_are_unique_and_no_unit_is_lost(units):
    names = [unit.name.casefold() for unit in Catalog(units).units]
    assert len(names) == len(set(names)) == len(set(units))


FIELDS = "chassis model name id bv cost tons type omni squads squadSize quirks year Name Type Tonnage Cost"
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("Name"), inner),
    max_leaves=3,
)


@given(
    st.sampled_from(["units", "Units"]), st.lists(st.dictionaries(st.sampled_from(FIELDS.split()), VALUES))
)
def test_any_json_gives_units_or_a_clear_error(field, entries):
    with suppress(RuleError):
        for unit in from_json(json.dumps({field: entries}).encode(), "list.json").units:
            assert unit.name
            assert all(figure is None or figure > 0 for figure in (unit.cost, unit.bv, unit.tons))


def test_the_public_list_arrives_whole_with_quirks_that_the_rules_accept(shared):
    path = shared / "data" / "units.csv"
    rows = sheet(path)
    with path.open(encoding="utf-8", newline="") as file:
        printed = list(csv.DictReader(file))
    assert len({name.casefold() for name in rows}) == len(printed)
    assert sum(row["cost"] or 0 for row in rows.values()) == sum(int(row["cost"] or 0) for row in printed)
    for quirks in {row["quirks"] for row in rows.values()}:
        assert owxl.call("OW_REPAIR", cost=1000, quirks=quirks) > 0
