from dataclasses import dataclass
from datetime import date, datetime
from fractions import Fraction
from io import BytesIO
from typing import Annotated

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.drawing.image import Image
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Alignment, Font
from openpyxl.workbook.defined_name import DefinedName

from owxl.core.errors import RuleError
from owxl.core.quote import Answer, Quote
from owxl.records.columns import PERCENT, Column
from owxl.systems.pool.workbook.report import PoolReport
from owxl.xlsx.forms.placeholders import Paper, placeholders
from owxl.xlsx.forms.template import Template
from owxl.xlsx.package import unpack
from tests.paperwork.support import PROBLEM, army, block, opened, picture, template, visible
from tools.forms.pool import roster

UNITS = {"A2": "Unit", "B2": "Points", **block(3, 7, A="{{pool.units.name}}", B="{{pool.units.points}}")}


def filler(data, logo=None):
    return Template(data, placeholders({"pool": PoolReport}), logo)


def fill(data, report, logo=None):
    return filler(data, logo).fill(Paper("The League", report.name, report.problems), {"pool": report})


def names(document, start="Unit "):
    return [value for value in visible(document) if str(value).startswith(start)]


@dataclass
class Bill:
    cost: Quote
    rating: Answer
    share: Annotated[Fraction, Column("Share", PERCENT)]
    day: date | None
    paid: bool
    year: int


def test_a_lone_placeholder_keeps_its_type_and_a_sentence_reads_well():
    cells = {
        "A1": "{{bill.cost}}",
        "A2": " {{ Bill.Rating }} ",
        "A3": "{{bill.share}}",
        "A4": "{{bill.day}}",
        "A5": "{{bill.paid}}",
        "A6": "{{bill.share}} of {{bill.cost}} in {{bill.year}}, on {{bill.day}}",
        "A7": "{{bill.rating.working}}",
        **block(8, 10, A="{{bill.cost.lines.#}}. {{bill.cost.lines.label}}", B="{{bill.cost.lines.amount}}"),
    }
    data = template(cells, lambda sheet: setattr(sheet["A1"], "number_format", "0.0"))
    cost = Quote.of("Base", 20_000, "").plus("Tax", Fraction(1, 2), "")
    bill = Bill(cost, Answer("B", "90 points"), Fraction(1, 4), date(3025, 4, 30), True, 3025)
    sheet = opened(Template(data, placeholders({"bill": Bill})).fill(Paper(), {"bill": bill})).active
    assert [cell.value for cell in sheet["A"]] == [
        20_000.5,
        "B",
        0.25,
        datetime(3025, 4, 30),
        "yes",
        "25% of 20,000.5 in 3025, on 3025-04-30",
        "90 points",
        "1. Base",
        "2. Tax",
        None,
    ]
    assert [sheet[place].value for place in ("B8", "B9", "B10")] == [20_000, 0.5, None]
    assert (sheet["A1"].number_format, sheet["A3"].number_format) == ("0.0", PERCENT)


NAMED = filler(template({"A1": "{{pool.name}}", "A2": "Army: {{pool.name}}", "A3": "{{pool.totals.pool}}"}))


@given(
    st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), min_size=1)
    | st.sampled_from(["=1+1", "{{pool.totals.pool}}", "</t>&amp;", "#N/A"])
)
def test_a_name_stays_text(name):
    sheet = opened(NAMED.fill(Paper(), {"pool": army(name=name)}), values=False).active
    assert (sheet["A1"].value, sheet["A1"].data_type, sheet["A2"].value) == (name, "s", f"Army: {name}")


def test_control_characters_leave_the_file_readable():
    assert visible(NAMED.fill(Paper(), {"pool": army(name="a\0b\x07c\ufffed")}))[0] == "a b c d"


def test_placeholders_in_mixed_lettering_and_the_margins():
    def dress(sheet):
        sheet["A1"] = CellRichText("Army: ", TextBlock(InlineFont(b=True), "{{pool.name}}"))
        sheet.oddFooter.left.text = "{{pool.name}}"

    document = fill(
        template({"A2": "{{paper.page}} of {{paper.pages}}", "A3": "{{paper.league}}"}, dress),
        army(name="R&D"),
    )
    cell = opened(document).active["A1"].value
    assert (str(cell), cell[1].font.b) == ("Army: R&D", True)
    assert visible(document)[1:] == ["1 of 1", "The League"]
    assert b"&amp;LR&amp;&amp;D<" in unpack(document)["xl/worksheets/sheet1.xml"]


STOCK = filler(roster())


@pytest.mark.parametrize(("units", "battles"), [(0, 0), (19, 9), (24, 10), (25, 1), (70, 25)])
def test_everybody_is_printed_once_and_no_sheet_is_spare(units, battles):
    document = STOCK.fill(Paper(), {"pool": army(units, battles)})
    assert names(document) == [f"Unit {n}" for n in range(1, units + 1)]
    assert names(document, "Foe") == [f"Foe {n}" for n in range(1, battles + 1)]
    assert len(opened(document).sheetnames) == 1 + (units > 24) + (battles > 9)


def test_a_continuation_sheet_repeats_its_headings_and_is_announced():
    document = fill(template(UNITS), army(700))
    assert names(document) == [f"Unit {n}" for n in range(1, 701)]
    form, rest = opened(document)
    assert form["A7"].value == "696 more on the continuation sheet"
    assert (rest["A1"].value, rest["A4"].value, rest.print_title_rows) == (
        "Threshers: Form, continued",
        "Unit",
        "$1:$4",
    )


@pytest.mark.parametrize("rows", [1, 2, 3])
def test_short_blocks_and_items_of_two_rows(rows):
    cells = {}
    for top in range(1, 2 * rows, 2):
        cells |= {f"A{top}": "{{pool.units.name}}", f"A{top + 1}": "{{pool.units.points}}"}
    printed = [value for value in visible(fill(template(cells), army(6))) if "continu" not in str(value)]
    assert printed == [value for n in range(1, 7) for value in (f"Unit {n}", n)]


def _named_range(sheet):
    sheet.parent.defined_names["Points"] = DefinedName("Points", attr_text="Form!$B$3:$B$7")
    sheet.parent.create_sheet("Other")["A1"] = "=MAX(Form!B3:B7)"


SUMS = {
    **UNITS,
    **block(3, 7, C="=B{row}*$F$1", D="=N(D{above})+B{row}", E="=B{row}/SUM(B$3:B$7)"),
    "F1": 3,
    "B1": 1000,
    "A9": "=SUM(B3:B7)",
    "B9": "=SUM(C3:C7)",
    "C9": "=D7",
    "D9": '=COUNTIF(A3:A7,"Unit*")',
    "E9": "=ROUND(SUM(E3:E7),6)",
    "F9": "=SUM(B1:B8)",
    "G9": "=SUM(Points)",
}


def _sums(document):
    workbook = opened(document)
    return [*(cell.value for cell in workbook["Form"][9]), workbook["Other"]["A1"].value]


@pytest.mark.parametrize("count", [2, 5, 6, 100])
def test_a_leagues_formulas_count_everybody(count, libreoffice):
    document = fill(template(SUMS, _named_range), army(count))
    total = count * (count + 1) // 2
    expected = [total, 3 * total, total, count, 1, 1000 + total, total, count]
    assert _sums(document) == expected
    assert _sums(libreoffice.recalculate(document)) == expected
    assert names(document) == [f"Unit {n}" for n in range(1, count + 1)]


def test_a_formula_that_cannot_follow_a_list_is_named_and_never_wrong():
    stranded = filler(template({**UNITS, "B8": 5, "B9": "=SUM(B3:B8)"}))
    assert [problem.where for problem in stranded.warnings()] == ["Form!B9"]
    assert opened(stranded.fill(Paper(), {"pool": army(3)})).active["B9"].value == 11
    with pytest.raises(RuleError, match="Form!B9: This reads both"):
        stranded.fill(Paper(), {"pool": army(9)})


def test_an_unknown_function_is_named_and_gets_no_false_value():
    odd = filler(template({"A1": "{{pool.name}}", "A2": "=OW_REPAIR(5)"}))
    assert "OW_REPAIR" in odd.warnings()[0].message
    assert opened(odd.fill(Paper(), {"pool": army()})).active["A2"].value is None


@pytest.mark.parametrize(
    ("count", "plotted"), [(2, "'Form'!$B$3:$B$4"), (9, "'Units, continued'!$B$5:$B$13")]
)
def test_a_chart_draws_the_whole_list_and_no_spare_rows(count, plotted):
    def dress(sheet):
        chart = BarChart()
        chart.add_data(Reference(sheet, 2, 3, 2, 7))
        chart.title = "{{pool.name}}"
        sheet.add_chart(chart, "D2")

    xml = unpack(fill(template(UNITS, dress), army(count)))["xl/charts/chart1.xml"].decode()
    assert f"<f>{plotted}</f>" in xml
    assert ">Threshers<" in xml


def test_conditional_formats_follow_a_list():
    rule = FormulaRule(["$B3>5"], font=Font(b=True))
    rest = opened(
        fill(template(UNITS, lambda sheet: sheet.conditional_formatting.add("A3:B7", rule)), army(9))
    ).worksheets[1]
    (conditions,) = rest.conditional_formatting
    assert rest["A9"].value == "Unit 5"
    assert (str(conditions.sqref), conditions.rules[0].formula) == (
        "A9:B1048576",
        ["'Units, continued'!$B9>5"],
    )


def test_a_long_name_makes_its_row_taller():
    data = template(
        {"A1": "{{pool.name}}"}, lambda sheet: setattr(sheet["A1"], "alignment", Alignment(wrap_text=True))
    )
    short, long = (
        opened(fill(data, army(name=name))).active.row_dimensions[1].height for name in ("Ash", "Ash " * 12)
    )
    assert short is None
    assert long > 60


def test_problems_mark_a_template_that_has_no_place_for_it():
    workbook = opened(fill(template(UNITS), army(problems=[PROBLEM] * 3)))
    assert "INCOMPLETE" in workbook["Form"].oddHeader.center.text
    assert "INCOMPLETE" in workbook.active["A2"].value
    assert list(workbook.active.values)[2:] == [("Events!E9", PROBLEM.message)] * 3
    assert "INCOMPLETE" not in str(unpack(fill(template(UNITS), army())))


def test_a_stock_form_bears_the_mark_on_every_sheet():
    report = army(40, problems=[PROBLEM])
    for sheet in opened(STOCK.fill(Paper(problems=report.problems), {"pool": report})):
        assert "INCOMPLETE" in str(list(sheet.values)[:4])


def test_the_logo_keeps_its_shape():
    (image,) = opened(fill(roster(), army(), picture())).active._images
    assert image.anchor.ext.width == pytest.approx(2 * image.anchor.ext.height, rel=0.01)


def test_a_template_saved_by_libreoffice_still_works(libreoffice):
    def dress(sheet):
        _named_range(sheet)
        sheet.merge_cells("C11:F12")
        sheet.add_image(Image(BytesIO(picture())), "H1")

    with libreoffice.open(template(SUMS, dress)) as book:
        book.type("Form", {"C11": "{{pool.name}}", "A13": "=UPPER(C11)"})
        edited = book.save()
    assert not filler(edited).warnings()
    document = fill(edited, army(8))
    sheet = opened(document)["Form"]
    assert _sums(document) == [36, 108, 36, 8, 1, 1036, 36, 8]
    assert (sheet["A13"].value, len(sheet._images)) == ("THRESHERS", 1)
    assert "C11:F12" in sheet.merged_cells
    assert document == fill(edited, army(8))


def test_a_stock_form_saved_by_libreoffice_prints_the_same(libreoffice):
    report = army(30, 12)
    assert visible(fill(libreoffice.recalculate(roster()), report)) == visible(fill(roster(), report))


def test_a_blank_form_has_its_labels_and_nothing_else():
    blank = STOCK.fill(Paper(), {})
    assert "ARMY ROSTER" in visible(blank)
    assert all(isinstance(value, str) and "{" not in value for value in visible(blank))
    assert not opened(blank).active._charts


@pytest.mark.parametrize(
    ("battles", "below", "state"),
    [
        (0, {}, "hidden"),
        (1, {}, "visible"),
        (0, {"A9": "Signed"}, "visible"),
        (0, {"B5": "{{pool.totals.pool}}"}, "visible"),
    ],
)
def test_a_page_of_empty_lists_is_not_printed(battles, below, state):
    def dress(sheet):
        second = sheet.parent.create_sheet("Battles")
        cells = {"A1": "{{pool.name}}", "A2": "Foe", **block(3, 4, A="{{pool.battles.opponent}}")}
        for place, value in (cells | {"A5": "{{pool.totals.battles}}"} | below).items():
            second[place] = value

    pages = filler(template({"A1": "{{pool.name}}"}, dress))
    assert opened(pages.fill(Paper(), {"pool": army(3, battles)}))["Battles"].sheet_state == state
    assert opened(pages.fill(Paper(), {}))["Battles"].sheet_state == "visible"


def test_a_cell_with_a_link_or_a_note_keeps_its_text_and_its_format():
    def dress(sheet):
        sheet["A1"].hyperlink, sheet["B1"].comment = "https://example.com/", Comment("Sign here", "Me")
        sheet["A1"].font = sheet["B1"].font = sheet["C1"].font = Font(b=True)

    form = Template(template({"A1": "{{pool.name}}"}, dress), placeholders({"pool": PoolReport}))
    for paper in Paper(), Paper(problems=[PROBLEM]):  # Each shape of document starts from the template.
        linked, noted, plain = opened(form.fill(paper, {"pool": army()}))["Form"][1]
        assert (linked.value, linked.hyperlink.target) == ("Threshers", "https://example.com/")
        assert (noted.value, noted.comment.text) == (None, "Sign here")
        assert linked.font.b and noted.font.b and plain.font.b
