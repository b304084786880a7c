"""What a newcomer sees on opening a workbook or mistyping a command."""

from io import BytesIO

import pytest
from openpyxl import load_workbook

from owxl.systems.kinds import kind_named
from owxl.xlsx.starter import workbook
from tools.forms.kit import Note, form
from tools.rebuild import ROOT


def opened(kind, contents):
    return load_workbook(BytesIO(workbook(kind_named(kind), contents)))


@pytest.fixture(scope="module")
def force():
    return opened("force", {})


def selected(book):
    return book.active.title, [sheet.title for sheet in book if sheet.sheet_view.tabSelected]


def test_an_empty_workbook_opens_where_typing_starts_and_a_begun_one_on_its_totals(force):
    assert selected(force) == ("Setup", ["Setup"])
    assert selected(opened("pool", {"Player": [{"name": "Threshers"}]})) == ("Summary", ["Summary"])


def test_a_heading_that_wraps_has_two_lines(force):
    assert force["Roster"]["A5"].value == "Adjusted BV"
    assert force["Roster"].row_dimensions[5].height >= 2 * 14


def test_a_wide_listing_keeps_its_names_in_view(force):
    assert (force["Force"].freeze_panes, force["DropShip"].freeze_panes) == ("B6", "A6")


def test_amounts_are_padded_since_libreoffice_drops_their_indent(force):
    standings = load_workbook(ROOT / "templates" / "standings.xlsx").active
    printed = next(cell for row in standings for cell in row if "repair_and_replace" in str(cell.value))
    for cell in force["Log"]["A6"], printed:
        assert cell.alignment.indent == 0
        assert all(part.endswith("_ ") for part in cell.number_format.split(";"))


def test_a_forms_label_may_start_with_an_equals_sign():
    sheet = load_workbook(BytesIO(form("X-1", "Sums", "force.name", Note("= Total")))).active
    assert [cell.data_type for row in sheet for cell in row if cell.value == "= Total"] == ["s"]


def test_an_argument_without_its_name_is_told_the_names(owxl):
    run = owxl("call", "OW_REPAIR", "1574200")
    assert "cost," in run.err
    assert "quirks," in run.err
