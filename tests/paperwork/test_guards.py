"""owxl stops where openpyxl's XML is not what it expects, and reads a file however its XML is spelled."""

import re
import shutil

import pytest

import owxl
from owxl.core.errors import RuleError
from owxl.core.files import bundled
from owxl.hosts import Host, host_of
from owxl.systems.pool.workbook.report import PoolReport
from owxl.xlsx.forms import source, working_copy
from owxl.xlsx.forms.placeholders import Paper, placeholders
from owxl.xlsx.forms.template import Template
from owxl.xlsx.package import pack, saved, unpack
from tests.paperwork.support import army, block, template, visible
from tools.forms.pool import roster

SHEET = "xl/worksheets/sheet1.xml"
KNOWN = placeholders({"pool": PoolReport})
THRESHERS = bundled("workbooks") / "threshers.xlsx"


def dress(sheet):
    sheet.row_dimensions[4].hidden = True
    sheet["A1"].number_format = "0.0"
    for row in 3, 4:
        sheet.merge_cells(f"A{row}:B{row}")
    sheet.parent.create_sheet("Empty")


FORM = template({"A1": "{{pool.totals.pool}}", **block(3, 4, A="{{pool.units.name}}")}, dress)


def changed(data, part, change):
    parts = unpack(data)
    assert change(parts[part]) != parts[part]
    return pack(parts | {part: change(parts[part])})


def prefixed(xml):
    """As the Open XML SDK writes it."""
    return re.sub(rb"<(/?)(\w+[ />])", rb"<\1x:\2", xml).replace(b'xmlns="', b'xmlns:x="', 1)


def test_the_form_of_these_tests_is_sound():
    assert {12345, "Unit 1", "Unit 3"} <= set(visible(Template(FORM, KNOWN).fill(Paper(), {"pool": army(3)})))


@pytest.mark.parametrize(
    ("old", "new", "what"),
    [
        (rb"<sheetData>", rb"<sheetData >", "a sheet"),
        (rb'<row r="1"', rb'<row spans="1:2" r="1"', "a row"),
        (rb'hidden="1"', rb'hidden="true"', "a hidden row"),
        (rb'( s="\d+")( t="inlineStr")', rb"\2\1", "a cell"),
        (rb"<is><t>", rb'<is><t xml:space="preserve">', "a cell's text"),
        (rb"(<dimension [^>]*)/>", rb"\1></dimension>", "a sheet's size"),
        (rb"<mergeCell ref", rb"<mergeCell  ref", "merged cells"),
        (rb"</mergeCells>", rb"\n</mergeCells>", "merged cells"),
    ],
)
def test_compiling_raises_when_a_pattern_misses(monkeypatch, old, new, what):
    def saved_otherwise(workbook):
        return {name: re.sub(old, new, part) for name, part in saved(workbook).items()}

    monkeypatch.setattr(working_copy, "saved", saved_otherwise)
    with pytest.raises(RuleError, match=f"openpyxl wrote {what} in a way"):
        Template(FORM, KNOWN).fill(Paper(), {"pool": army(3)})


def test_compiling_raises_when_a_slot_is_a_shared_string(monkeypatch):
    shared = {"xl/sharedStrings.xml": b"<sst><si><t>owxl_slot_0_</t></si></sst>"}
    monkeypatch.setattr(working_copy, "saved", lambda workbook: saved(workbook) | shared)
    with pytest.raises(RuleError, match="sharedStrings"):
        Template(FORM, KNOWN).fill(Paper(), {"pool": army(1)})


def test_a_template_with_prefixed_tags_is_read_limited_and_warned_of(monkeypatch):
    data = changed(FORM, SHEET, lambda xml: prefixed(xml.replace(b"</worksheet>", b"<picture/></worksheet>")))
    odd, plain = Template(data, KNOWN), Template(FORM, KNOWN)
    assert odd.fill(Paper(), {"pool": army(3)}) == plain.fill(Paper(), {"pool": army(3)})
    assert ["background picture" in each.message for each in odd.warnings()] == [True]
    monkeypatch.setattr(source, "MOST_CELLS", 2)
    with pytest.raises(RuleError, match="over the limit"):
        Template(changed(template({"A1": 1, "A2": 2, "A3": 3}), SHEET, prefixed), KNOWN)


def test_words_in_a_cell_are_not_taken_for_a_lost_feature():
    assert Template(template({"A1": "{{pool.name}}", "A2": "sparklineGroup"}), KNOWN).warnings() == []


def test_a_newer_chart_is_named_as_one_and_not_as_its_stand_in():
    anchor = (
        b"<twoCellAnchor><from><col>2</col><colOff>0</colOff><row>6</row><rowOff>0</rowOff></from>"
        b"<to><col>4</col><colOff>0</colOff><row>8</row><rowOff>0</rowOff></to><AlternateContent><Choice>"
        b'<graphicData uri="http://schemas.microsoft.com/office/drawing/2014/chartex"/></Choice>'
        b"<Fallback><sp/></Fallback></AlternateContent><clientData/></twoCellAnchor></wsDr>"
    )
    data = changed(roster(), "xl/drawings/drawing1.xml", lambda xml: xml.replace(b"</wsDr>", anchor))
    (warning,) = Template(data, KNOWN).warnings()
    assert str(warning).startswith("Army roster!C7: This kind of chart")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
@pytest.mark.parametrize("comment", [0, 5_000])
def test_a_document_type_is_refused_in_any_encoding_and_a_mention_of_one_is_not(encoding, comment):
    def with_part(xml):
        return pack(unpack(FORM) | {"xl/extra.xml": f"<!--{' ' * comment}-->{xml}".encode(encoding)})

    with pytest.raises(RuleError, match="entities"):
        unpack(with_part('<!DOCTYPE a [<!ENTITY b "c">]><a/>'))
    assert "xl/extra.xml" in unpack(with_part("<a><![CDATA[<!DOCTYPE html>]]></a>"))


@pytest.mark.parametrize(("old", "new"), [(rb'name="League"', b"name='League'"), (rb"\bLeague\b", b"LEAGUE")])
def test_the_leagues_workbook_is_found_however_its_sheet_is_spelled(tmp_path, old, new):
    league = bundled("workbooks") / "league.xlsx"
    data = changed(league.read_bytes(), "xl/workbook.xml", lambda xml: re.sub(old, new, xml))
    (tmp_path / "league.xlsx").write_bytes(data)
    shutil.copy(bundled("workbooks") / "rust-buckets.xlsx", tmp_path)
    assert owxl.check(tmp_path).standings["standings"].name == owxl.check(league).files[0].name


def test_another_add_in_that_mentions_lite_is_not_lite():
    data = Host.LITE.adapt(THRESHERS.read_bytes())
    assert host_of(data) is Host.LITE
    part, store = "xl/webextensions/webextension1.xml", b'id="wa200008175"'
    other = changed(data, part, lambda xml: xml.replace(store, b'id="wa1" note="wa200008175"'))
    assert host_of(other) is Host.LIBREOFFICE
