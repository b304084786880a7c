"""The cells that owxl writes as text, as openpyxl reads them: in a new workbook, and after an upgrade."""

import re
from datetime import date, datetime
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook
from openpyxl.styles import PatternFill

from owxl.houserules.league import League
from owxl.sheets import look
from owxl.systems.kinds import KINDS, kind_named
from owxl.xlsx import cell_text
from owxl.xlsx.carry import old_sheet
from owxl.xlsx.grids import SavedWorkbook
from owxl.xlsx.package import LARGEST_UNPACKED, pack, unpack
from owxl.xlsx.sheet_xml import MOST_VALUES, cut_at_cells, sheet_parts
from owxl.xlsx.starter import workbook
from owxl.xlsx.starter.new_workbook import Formula, NewWorkbook
from tests.books.upgrades import RELEASED, column, edited, errors, upgraded, values
from tests.paperwork.test_guards import prefixed

PIECES = "a", "ö", " ", "\n", "\r", "=", "&", "&lt;", "<", '"', "</row>", '<c r="A1" s="9">', "😀"
TEXT = st.lists(st.sampled_from(PIECES), min_size=1).map("".join)
VALUES = st.none() | TEXT | st.integers(-(10**14), 10**14) | st.integers(-999, 999).map(lambda n: n / 8)


def written(fill):
    new = NewWorkbook("Test", League())
    page = new.page("Sheet")
    page.widths = 20, 20
    fill(page)
    return new.finish()


@given(st.lists(VALUES, min_size=1, max_size=8))
def test_any_column_is_read_back_as_it_was_put(entries):
    data = written(lambda page: page.put_down(3, 1, entries, look.INPUT))
    cells = load_workbook(BytesIO(data)).active["B"][2:]
    assert [cell.value for cell in cells] == entries
    assert all(cell.data_type != "f" and cell.fill.fgColor.rgb.endswith(look.CREAM) for cell in cells)
    rows = cut_at_cells(unpack(data)["xl/worksheets/sheet1.xml"])[1]
    read = [cell_text.cells_in(rows[span])[2].value for span in cell_text.row_spans(rows).values()]
    assert read == [each if str(each).strip() else None for each in entries]


def test_text_that_looks_like_a_code_for_a_character_stays_as_it_is():
    data = written(lambda page: page.put(1, 0, "Unit_x0041_"))
    assert SavedWorkbook(data).grid("Sheet").rows == [["Unit_x0041_"]]


def test_values_that_python_holds_equal_stay_apart():
    data = written(lambda page: page.put_down(1, 0, [1, True, 1.0, date(3025, 4, 30), Formula("1<2", 1)]))
    held = [cell.value for cell in load_workbook(BytesIO(data)).active["A"]]
    assert held == [1, "yes", 1, datetime(3025, 4, 30), "=1<2"]


def test_an_array_keeps_the_formats_under_it_and_a_row_its_settings():
    def fill(page):
        page.put_down(1, 0, [None, None], look.FIGURE)
        page.put_array(1, 0, "B1:B2", [7.0, "x"])
        page.sheet.row_dimensions[9].hidden = True

    sheet = load_workbook(BytesIO(written(fill)), data_only=True).active
    assert [(cell.value, cell.font.b) for cell in sheet["A"]] == [(7, True), ("x", True)]
    assert sheet.row_dimensions[9].hidden


def test_an_upgrade_mixes_the_users_work_with_rows_that_it_never_parses(owxl):
    def add(book):
        sheet = book["Events"]
        sheet[f"{column(sheet, 'Unit')}7"].fill = PatternFill("solid", fgColor="FFFF00")
        sheet.cell(sheet.max_row + 3, 40, "Below it all")

    parts = unpack(edited(RELEASED / "threshers.xlsx", add))
    for name in "Events", "Calc":
        parts[sheet_parts(parts)[name]] = prefixed(parts[sheet_parts(parts)[name]])
    new, notes = upgraded(owxl, pack(parts), "--rows", "600")
    sheet = load_workbook(BytesIO(new))["Events"]
    marked, *others = (cell.fill.fgColor.rgb[2:] for cell in sheet[column(sheet, "Unit")][6:600])
    assert (marked, set(others)) == ("FFFF00", {look.CREAM})
    assert sheet.max_row > 600 and "Below it all" in [cell.value for cell in sheet[sheet.max_row]]
    assert not notes and not errors(new)


def test_a_sheet_that_is_read_in_stretches_keeps_its_filled_formulas(owxl, monkeypatch):
    def add(book):
        for row in range(5, 40):
            book["Events"][f"AZ{row}"] = f"=BA{row}*2" if row > 5 else "Mine"

    parts = unpack(whole := edited(RELEASED / "threshers.xlsx", add))
    part = sheet_parts(parts)["Events"]
    xml = parts[part].replace(b"<f>BA6*2<", b'<f t="shared" ref="AZ6:AZ39" si="0">BA6*2<')
    xml, shared = re.subn(rb"<f>BA\d+\*2</f>", b'<f t="shared" si="0"/>', xml)
    assert shared == 33
    expected = values(upgraded(owxl, whole)[0], formulas=True)
    monkeypatch.setattr(old_sheet, "STRETCH", 1)
    assert values(upgraded(owxl, pack(parts | {part: xml}))[0], formulas=True) == expected


@pytest.mark.parametrize("kind", KINDS)
def test_the_most_rows_that_upgrade_offers_stay_within_the_limits(kind):
    def sizes(rows):
        parts = unpack(workbook(kind_named(kind), {}, rows, for_the_web=False))
        results = parts[sheet_parts(parts)["Calc"]].count(b"<row ")
        return sum(map(len, parts.values())), results

    # A real one takes seconds to write, and both sizes grow in step with the rows.
    size, results = (
        small + 19 * (large - small) for small, large in zip(sizes(500), sizes(1000), strict=True)
    )
    assert size < 0.9 * LARGEST_UNPACKED and results < MOST_VALUES
