import pytest
from typer.testing import CliRunner

from owxl.cli.paperwork import templates_app
from owxl.paperwork.forms import Form, forms_in_use, template_paths
from owxl.paperwork.subjects import Subject, kinds, subjects
from owxl.xlsx.package import pack, unpack
from tests.paperwork.support import template, visible
from tools.forms.pool import roster

TEXT_BOX = (
    b"<twoCellAnchor><from><col>2</col><colOff>0</colOff><row>6</row><rowOff>0</rowOff></from>"
    b"<to><col>4</col><colOff>0</colOff><row>8</row><rowOff>0</rowOff></to>"
    b'<sp><nvSpPr><cNvPr id="9" name="Box"/><cNvSpPr txBox="1"/></nvSpPr><spPr/></sp><clientData/>'
    b"</twoCellAnchor></wsDr>"
)


def run(*arguments):
    return CliRunner().invoke(templates_app, list(map(str, arguments)))


def checked(tmp_path, data):
    (tmp_path / "mine.xlsx").write_bytes(data)
    return run("check", tmp_path)


def test_the_stock_forms_are_copied_once_and_check_clean(tmp_path):
    (tmp_path / "pool-roster.xlsx").write_bytes(mine := template({"A1": "{{pool.name}}"}))
    assert run("copy", "-o", tmp_path).exit_code == 0
    assert {path.name for path in tmp_path.iterdir()} == {path.name for path in template_paths()}
    assert (tmp_path / "pool-roster.xlsx").read_bytes() == mine
    result = run("check", tmp_path)
    assert result.exit_code == 0, result.output


def test_every_placeholder_is_listed_with_its_help():
    listing = run("placeholders").output
    assert all(f"{{{{{path}}}}}" in listing for subject in subjects() for path in subject.placeholders)
    (line,) = [line for line in run("placeholders", "pool.totals").output.splitlines() if ".pool}}" in line]
    assert line.endswith("Point pool. What you can spend")


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        (
            {"C7": "{{pool.totals.army_valeu}}"},
            "Form!C7: Unknown placeholder {{pool.totals.army_valeu}}. "
            "Did you mean {{pool.totals.army_value}}?",
        ),
        (
            {"B2": "{{poool.name}}"},
            "Form!B2: Unknown placeholder {{poool.name}}. Did you mean {{pool.name}}?",
        ),
        ({"A1": "{{pool.name.__class__}}"}, "Form!A1: Unknown placeholder"),
        ({"A1": "{{pool.totals.pool * 2}}"}, "Form!A1: Unknown placeholder"),
        ({"A1": "{{pool.name}}", "A2": "{{pool.name}"}, "Form!A2: The braces"),
        ({"A1": "{{pool.name}}", "A2": '="{{pool.name}}"'}, "Form!A2: A formula cannot hold"),
        (
            {"A1": "{{pool.name}}", "A2": "{{pool.status}}", "A3": "{{league.name}}"},
            "Form!A3: {{league.name}} cannot share",
        ),
        ({"A1": "Just words"}, "No placeholder says"),
    ],
)
def test_a_fault_is_named_with_its_cell(tmp_path, cells, said):
    result = checked(tmp_path, template(cells))
    assert (result.exit_code, said in result.output) == (1, True), result.output


@pytest.mark.parametrize(
    ("part", "old", "new", "said"),
    [
        ("xl/drawings/drawing1.xml", b"</wsDr>", TEXT_BOX, "Army roster!C7: A text box"),
        (
            "xl/worksheets/sheet1.xml",
            b"</worksheet>",
            b"<legacyDrawingHF/></worksheet>",
            "header or footer is lost",
        ),
        (
            "xl/worksheets/sheet1.xml",
            b"<mergeCell ",
            b'<mergeCell ref="Z1:Z1048576"/><mergeCell ',
            "over the limit",
        ),
        ("xl/worksheets/sheet1.xml", b"</sheetData>", b"", "damaged"),
    ],
)
def test_what_would_be_lost_is_named(tmp_path, part, old, new, said):
    parts = unpack(roster())
    result = checked(tmp_path, pack(parts | {part: parts[part].replace(old, new, 1)}))
    assert (result.exit_code, said in result.output) == (1, True), result.output


@pytest.mark.parametrize("stock", forms_in_use(None, None), ids=lambda form: form.path.stem)
def test_a_stock_form_is_what_the_full_checks_find_it_to_be(stock):
    checked = Form(stock.path)
    assert (stock.subject, stock.faults, stock.warnings()) == (
        checked.subject,
        checked.faults,
        checked.warnings(),
    )
    assert [kind for kind in kinds() if stock.suits(kind)] == [checked.subject.kind]


def test_no_two_subjects_share_a_first_word():
    words = ["paper", *(subject.first_word for subject in subjects())]
    assert len(set(words)) == len(words)


def test_the_first_words_decide_what_fills_a_form(tmp_path):
    each = next(subject for subject in subjects() if subject.each)
    cells = {"A1": f"{{{{{each.kind}.name}}}}"}
    (path := tmp_path / "mine.xlsx").write_bytes(template(cells))
    assert Form(path).subject == Subject(each.kind)
    path.write_bytes(template(cells | {"A2": f"{{{{{each.each}.name}}}}"}))
    assert Form(path).subject == each


def test_every_form_prints_blank(tmp_path):
    assert run("blank", "-o", tmp_path).exit_code == 0
    blanks = sorted(tmp_path.glob("*.xlsx"))
    assert [path.name for path in blanks] == [f"blank-{path.name}" for path in template_paths()]
    assert not any("{{" in str(value) for path in blanks for value in visible(path))
