"""Links, .mul files and rosters become entries."""

import csv
from contextlib import suppress
from datetime import date
from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from owxl.catalog.index import Catalog
from owxl.catalog.sources import read_catalog
from owxl.core.errors import RuleError
from owxl.core.units import UnitType
from owxl.imports.link import read_link
from owxl.imports.mul import read_mul
from owxl.imports.sources import read_force
from tests.catalog import sample


@pytest.fixture
def catalog(tmp_path):
    return read_catalog(sample.write(tmp_path))


@pytest.fixture(scope="module")
def public(shared):
    return read_catalog(shared / "data" / "units.csv")


@pytest.fixture
def imported(tmp_path, catalog):
    return lambda text, name="force.csv": read_force(str(sample.write(tmp_path, name, text)), catalog)


def test_a_link_gives_groups_skills_and_figures(catalog):
    force = read_force(
        "https://mekbay.com/?units=Alpha%20Lance;battle~bmlocust_lct1e:3:4,BMMadCat_Prime:2"
        "%7CCVKarnovURTransport::6,BMPhoenixHawk_PXH1&name=Zo%C3%AB%27s+Own&gs=cbt",
        catalog,
    )
    assert force.name == "Zoë's Own"
    assert [(each.group, each.unit.name, each.skills, each.unit.cost) for each in force.entries] == [
        ("Alpha Lance", "Locust LCT-1E", (3, 4), 1_574_200),
        ("Alpha Lance", "Mad Cat (Timber Wolf) Prime", (2, 5), 24_233_125),
        ("", "Karnov UR Transport", (4, 6), 550_000),
        ("", "Phoenix Hawk PXH1", (4, 5), None),
    ]
    assert force.entries[3].unit.type is UnitType.MECH


def test_a_link_finds_its_units_in_a_list_without_mekbay_ids(catalog):
    plain = Catalog(unit._replace(link_id="") for unit in catalog.units)
    force = read_force("mekbay.com/?units=BMMadCat_Prime,AFTomahawk_C,BMMarauderIIC", plain)
    assert [entry.unit.bv for entry in force.entries] == [2737, 1648, 2680]


def test_a_link_of_numbers_for_alpha_strike(catalog):
    known, unknown = read_force("https://mekbay.com/?mul_ids=3:2,99999&gs=as", catalog).entries
    assert (known.unit.name, known.skills) == ("Wolverine WVR-7D", (2, 3))
    assert unknown.unit.name == "Master Unit List 99999"


def test_a_links_second_seat_is_the_gunners():
    entries = read_link("?units=BMAres_ARSV1:5:3:2:6:4:5,BMLocust_LCT1E:5:3").entries
    assert [entry.skills for entry in entries] == [(2, 3), (5, 3)]


def test_a_link_saved_in_a_file(imported):
    assert imported("https://mekbay.com/?units=BMRhino\r\n", "link.txt").entries[0].unit.bv == 2124


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("instance=abc", "export the force"),
        ("operation=abc", "export the force"),
        ("name=Empty", "holds no units"),
        ("units=BMLocust:9:4", "skills from 0 to 8"),
        ("units=" + "BMLocust," * 2001, "limit of 2,000"),
    ],
    ids=range(5),
)
def test_a_bad_link_is_refused(query, message):
    with pytest.raises(RuleError, match=message):
        read_link(f"https://mekbay.com/?{query}")


@given(st.sampled_from(["", "?units=", "?mul_ids="]), st.text() | st.text("BMCVx_019:,|~;%&=", max_size=30))
def test_any_link_gives_units_or_a_clear_error(start, rest):
    with suppress(RuleError):
        entries = read_link(start + rest).entries
        assert entries
        assert all(entry.unit.name and 0 <= min(entry.skills) <= max(entry.skills) <= 8 for entry in entries)


def test_the_eight_links_bring_every_unit(shared, public):
    links = dict(line.split("\t") for line in (shared / "data/forces/links.tsv").read_text().splitlines())
    assert len(links) == 8
    for name, link in links.items():
        entries = read_force(link, public).entries
        with (shared / "data" / "forces" / f"{name}.csv").open(encoding="utf-8") as file:
            printed = list(csv.DictReader(file))
        assert len(entries) == len(printed) == link.split("&")[0].count(",") + 1
        assert not any(entry.notes for entry in entries)
        mechs = [entry.unit.bv for entry in entries if entry.unit.type is UnitType.MECH]
        assert len(mechs) == sum(row["Type"] == "'Mech" for row in printed)


def test_an_own_roster_keeps_its_figures_and_its_unknown_units(imported):
    force = imported(
        "Our company\n\nName;Mech;Pilot;G/P;BV;Qty;Paint\n"
        "Old Faithful;Timber Wolf Prime;Zoë O’Neil;3/4;2.700;;red\n"
        ";Locust LCT-1V;=1+1;;;2;\n;;Spare Sam;;;;\n;Total;;;2.700;;\n"
    )
    cat, locust, twin = force.entries
    assert (cat.label, cat.pilot, cat.skills) == ("Old Faithful", "Zoë O’Neil", (3, 4))
    assert (cat.unit.bv, cat.unit.cost) == (2700, 24_233_125)
    assert cat.notes == ["The catalogue's BV is 2,737: check the variant."]
    assert (locust.unit.name, locust.unit.cost, locust.pilot) == ("Locust LCT-1V", None, "=1+1")
    assert locust.notes == twin.notes == ['Not in the catalogue. Did you mean "Locust LCT-1E"?']
    assert force.remarks == ["Columns not imported: Paint.", "Rows that name no unit: 6."]


@pytest.mark.parametrize("columns", ["Gunnery,Piloting\nA,2,3", "Gun,Pilot\nA,2,3", "P/G\nA,3/2"])
def test_skills_under_their_usual_headings(imported, columns):
    (entry,) = imported(f"Unit,{columns}").entries
    assert (entry.skills, entry.pilot) == ((2, 3), "")


def test_a_mekbay_force_export(imported):
    wreck, fresh = imported(
        "group,chassis,model,pilot,gunnery,piloting,wounds,BV,tagBV,C3BV,totalBV,armorDamage,internalDamage,"
        "destroyed,mul_id,year,cost,tonnage,weightClass,level,techBase,type,subtype,omni,moveType,quirks\n"
        "Star,Mad Cat,Prime,Aidan,0,1,6,0 (2737),0,0,0,99,40,TRUE,2,2945,24000000,75,,2,Clan,Mek,,1,,\n"
        "Star,Gull,,,4,5,0,300,25,0,325,3,0,FALSE,,3000,9000,20,Light,2,Clan,VTOL,Combat Vehicle,0,VTOL,\n"
    ).entries
    assert wreck.unit[:5] == ("Mad Cat (Timber Wolf) Prime", UnitType.MECH, 75, 2737, 24_000_000)
    assert (wreck.skills, wreck.group) == ((0, 1), "Star")
    assert wreck.damage.destroyed
    assert wreck.damage.crew_dead
    assert (fresh.unit.type, fresh.tag_bv, bool(fresh.damage)) == (UnitType.VTOL, 25, False)


def workbook(tmp_path, *rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "ours.xlsx")
    return str(tmp_path / "ours.xlsx")


def test_a_skill_of_0_in_a_workbook_is_not_a_blank(tmp_path):
    path = workbook(tmp_path, ["Unit", "Gunnery", "Piloting"], ["Locust", 0, 1])
    assert read_force(path, Catalog()).entries[0].skills == (0, 1)


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        *((cell, "turns a typed 4/5") for cell in (date(2026, 4, 5), 46117, "05-Apr", "4/5/2026")),
        ("=1+2", "no saved value"),
        ("#N/A", "error #N/A"),
        ("good", "not a pair of skills"),
    ],
)
def test_an_ambiguous_cell_is_named_with_its_cause(tmp_path, cell, message):
    with pytest.raises(RuleError, match=f"B2: Skills: .*{message}"):
        read_force(workbook(tmp_path, ["Unit", "Skills"], ["Locust", cell]), Catalog())


def test_a_mul_in_any_case_with_older_names(imported):
    tank, mech, squad = imported(
        """<UNIT>loose text<other/>
        <Entity chassis="Rhino" model="(Standard)" type="Tracked" externalId="a1"><Pilot name="Bo" gunnery="3"
            piloting="0"/></Entity>
        <entity chassis="Timber Wolf" model="Prime" type="Biped" quirks="rugged_1::cowl">
            <crew gunnery="2" piloting="3"><crewMember name="Al"/><crewMember name="Cy"/></crew></entity>
        <entity chassis="IS Standard Battle Armor" model="[Laser](Sqd4)" type="Jump"/>
        <entity chassis="MechWarrior" model="Di" type="Leg"/></UNIT>""",
        "force.xml",
    ).entries
    assert (tank.unit.name, tank.skills, tank.megamek_id) == ("Rhino Fire Support Tank", (3, 0), "a1")
    assert tank.notes == ['Imported as "Rhino".']
    assert (mech.unit.bv, mech.unit.quirks, mech.pilot, mech.skills) == (2737, "rugged_1; cowl", "Al", (2, 3))
    assert squad.unit.cost == 2_345_000


def test_a_mul_gives_lances_the_gunners_skill_and_a_bare_ampersand(imported):
    force = imported(
        """<unit><entity chassis="Ares" model="X" type="Tripod"><crew crewType="tripod">
            <crewMember slot="0" name="Al & Co" gunnery="5" piloting="2"/>
            <crewMember slot="1" name="Bo" gunneryL="2" gunneryM="3" gunneryB="3" piloting="6"/></crew>
            <Force force="Herons|1||Able|2|camo|a.png||Fire Lance|3||"/></entity>
        <entity chassis="Pods/Lifeboats from Union" model=""/><notes/></unit>""",
        "force.mul",
    )
    (entry,) = force.entries
    assert (force.name, entry.formations) == ("Herons", ("Fire Lance", "Able"))
    assert (entry.pilot, entry.skills) == ("Al & Co", (2, 2))
    assert force.remarks == ["Parts of the file that owxl does not know: <notes>."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "damaged or cut short"),
        ('<unit>\n<entity chassis="A">', "line 2"),
        ("<html/>", "not a MegaMek unit list"),
        ('<!DOCTYPE unit [<!ENTITY a "b">]><unit>&a;</unit>', "never expands"),
        ("<unit>" * 33, "32 deep"),
        ("<unit>" + "<a/>" * 200_000, "200,000 elements"),
        ("<unit>" + '<entity chassis="A"/>' * 2001 + "</unit>", "2,000 units"),
        (" " * 11 * 2**20, "10 MB"),
        ('<entity chassis="A"><pilot gunnery="x"/></entity>', "not a skill"),
    ],
    ids=range(9),
)
def test_a_bad_mul_is_refused(text, message):
    with pytest.raises(RuleError, match=f"a.mul: .*{message}"):
        read_mul(text.encode(), "a.mul")


TAGS = "entity pilot crew crewMember location armor slot motive tcriticals acriticals structural salvage kill"
NAMES = "model type index points hits isHit isDestroyed ejected damage engine integrity name externalId"
WORDS = "0 1 5 -1 6 99999999999 true Dead Destroyed Internal System Biped Tracked Leg VTOL Aerodyne ² Sqd4"


def element(tag, attributes, children):
    spelt = "".join(f" {name}={quoteattr(value)}" for name, value in attributes.items())
    return f"<{tag}{spelt}>{''.join(children)}</{tag}>"


ATTRIBUTES = st.dictionaries(st.sampled_from(NAMES.split()), st.sampled_from(WORDS.split()), max_size=4)
ELEMENTS = st.recursive(
    st.just(""), lambda inner: st.builds(element, st.sampled_from(TAGS.split()), ATTRIBUTES, st.lists(inner))
)


@given(st.binary() | st.builds(element, st.just("entity"), ATTRIBUTES, st.lists(ELEMENTS)).map(str.encode))
def test_any_mul_gives_units_or_a_clear_error(data):
    with suppress(RuleError):
        for entity in read_mul(data.replace(b"<entity", b'<entity chassis="A"'), "a.mul").entities:
            for unit_type in (*UnitType, None):
                damage = entity.assessed(unit_type).damage
                assert all(hits > 0 for hits in damage.hits.values())
                assert len(damage.sections) == len(set(damage.sections))


def test_every_public_mul_brings_every_unit(shared, public):
    files = sorted((shared / "data" / "mul").glob("*.mul"))
    assert len(files) == 7
    for path in files:
        entries = read_force(str(path), public).entries
        assert len(entries) == path.read_text(encoding="utf-8").count("<entity ")
        assert all(entry.unit.link_id for entry in entries)


def test_the_damage_in_a_real_file(shared, public):
    """Read from the XML: sections, critical hits, motive damage, destroyed, and left to decide."""
    entries = read_force(str(shared / "data" / "mul" / "damaged-mixed.mul"), public).entries
    assert [
        (len(each.sections), sum(each.hits.values()), each.motive, bool(each.destroyed), bool(each.doubts))
        for each in (entry.damage for entry in entries)
    ] == [
        (3, 0, False, False, False),  # Black Knight: right torso and both arms.
        (2, 1, False, False, False),  # Mad Dog: an engine hit, and the right arm lost.
        (1, 0, False, False, False),  # Exterminator: center torso.
        (2, 0, False, True, False),  # Guillotine: center torso lost.
        (0, 0, False, False, False),  # Blackjack: only ammunition.
        (2, 1, False, False, False),  # Crab
        (7, 4, False, False, True),  # Assassin: all but the head, with a side torso lost.
        (3, 2, False, False, True),  # Adder: a side torso lost.
        (4, 5, False, False, True),  # Goliath: two engine hits, and a side torso lost.
        (1, 2, False, False, False),  # Stingray: avionics, fire control, and integrity 3 at 60 tons.
        (0, 2, False, False, False),  # Stingray: two engine hits.
        (1, 1, True, False, False),  # Burke: turret locked.
        (0, 3, False, False, False),  # Fury: two sensor hits and the engine.
        (0, 0, False, False, False),  # Rhino
        (0, 0, False, False, False),  # Regulator
        (2, 2, False, False, False),  # Saladin: two stabilizers.
        (1, 0, False, False, False),  # Karnov: rotor.
        (1, 0, True, False, False),  # Cavalry: rotor.
    ]


def test_undamaged_platoons_and_vehicles_show_no_damage(shared):
    for name in ("infantry-artillery-0.49.19.mul", "vehicles-c3-0.49.4.mul"):
        entries = read_force(str(shared / "data" / "mul" / name), Catalog()).entries
        assert [bool(entry.damage) for entry in entries] == [False] * 8
