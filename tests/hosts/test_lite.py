"""xlwings Lite's plugin, a workbook's own code, and the menu's commands as scripts."""

import ast
import base64
import subprocess
import sys
import tomllib
from functools import cache
from io import BytesIO

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.formula import ArrayFormula

from owxl.app.menu import COMMANDS
from owxl.app.print_forms import print_forms
from owxl.cells import find, signatures
from owxl.cells.formula import in_cell_order
from owxl.cells.registry import functions
from owxl.core.errors import RuleError
from owxl.hosts import Host
from owxl.hosts.carried import files_for
from owxl.hosts.embedded import main_py
from owxl.hosts.lite_cells import call_from_lite
from owxl.systems.kinds import KINDS, kind_named
from owxl.xlsx import sheet_xml, starter
from owxl.xlsx.package import pack, saved
from tests.support.lite import ERROR, held_by_excel, require_wheel
from tools.rebuild import ROOT, examples

SCRIPTS = {f"owxl_{each.key}": each.title for each in COMMANDS.values() if each.in_pyodide}
EXAMPLES = dict(examples().values())  # One of each kind.
NEEDS_LXML = {"owxl_paperwork"}


@cache
def example(kind):
    return Host.LITE.adapt(starter.workbook(kind_named(kind), EXAMPLES[kind]))


def roster(edit=lambda book: None):
    """A commander's own workbook, with a column of repair prices from one formula."""
    book = Workbook()
    sheet = book.active
    sheet.title = "Zoë's lance"
    sheet.append(["Unit", "Type", "Gunnery", "Piloting", "BV", "Cost", "Repair", "Note"])
    sheet.append(["Locust LCT-1E", "'Mech", 3, 4, 553, 1_574_200, None, "=not a formula"])
    sheet.append([])
    sheet.append(["Enforcer ENF-4R", "'Mech", 4, 5, 1032, 3_536_875, 884_219])
    sheet["G2"], sheet["H2"].data_type = ArrayFormula("G2:G4", "=OW_REPAIR(F2:F4)"), "s"
    edit(book)
    parts = saved(book)
    part = sheet_xml.sheet_parts(parts)[sheet.title]
    return pack(parts | {part: parts[part].replace(b"</f><v></v>", b"</f><v>393550</v>")})


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    Host.LITE.connection.set_up(folder := tmp_path_factory.mktemp("plugin"))
    (path,) = folder.iterdir()
    return path


@pytest.fixture
def plugin(lite, wheel):
    require_wheel("pyodide/micropip")
    lite.install(wheel)
    return lite


@pytest.fixture
def printing_lite(oldest_lite):
    require_wheel("oldest/lxml")
    return oldest_lite


def dialog(outcome):
    """The text of the one dialog, which comes last."""
    (alert,) = (action for action in outcome["actions"] if action["func"] == "alert")
    assert alert is outcome["actions"][-1]
    assert "fault in owxl" not in alert["args"][0]
    assert "Excel could not" not in alert["args"][0] or "protected" in alert["args"][0]
    return alert["args"][0]


def changed(workbook, outcome):
    """The workbook after Excel has obeyed a script, as far as its sheets, values and names go."""
    book = load_workbook(BytesIO(workbook))
    for action in outcome["actions"]:
        match action["func"], action["args"]:
            case "addSheet", [position, title]:
                book.create_sheet(title, position)
            case "namesAdd", [name, reference]:
                book.defined_names.add(DefinedName(name, attr_text=reference.removeprefix("=")))
            case "setValues", _:
                sheet = book.worksheets[action["sheet_position"]]
                for row, values in enumerate(action["values"], action["start_row"] + 1):
                    for column, value in enumerate(values, action["start_column"] + 1):
                        assert not isinstance(value, str) or value[:1] in ("", "'"), (
                            "Excel would interpret it"
                        )
                        sheet.cell(row, column, value[1:] or None if isinstance(value, str) else value)
    return book


def test_each_function_and_script_is_a_literal_definition():
    found = [node for node in ast.parse(main_py("pool")).body if getattr(node, "decorator_list", None)]
    decorators = {node.name: ast.unparse(node.decorator_list[0]).partition("(")[0] for node in found}
    assert decorators == {each.name: "func" for each in signatures()} | dict.fromkeys(SCRIPTS, "script")


def test_the_carried_files_differ_from_ours_only_in_their_remarks():
    def code(source):
        tree = ast.parse(source)
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value.value = ""
        return ast.dump(tree)

    for name, carried in files_for(KINDS).items():
        if read := {"py": code, "toml": tomllib.loads}.get(name.rpartition(".")[2]):
            assert read(carried.decode()) == read((ROOT / name).read_text("utf-8")), name


def test_a_workbook_carries_only_its_own_kind():
    assert len(main_py("pool")) < len(main_py("force")) < 0.8 * len(main_py(*KINDS))


@pytest.mark.parametrize(("too_early", "tries"), [(0, 1), (2, 3), (9, 5)])
def test_excel_is_told_to_calculate_until_it_has_the_functions(lite, too_early, tries):
    lite.source = None
    assert lite.ask("start", main_py("pool"), too_early) == ["calculate"] * tries


def test_the_functions_are_registered_before_any_rule_is_loaded(lite):
    lite.source = None
    offered = lite.ask("register", main_py("pool"))
    assert len(offered["functions"]) == len(signatures())
    assert {name.split(".")[1] for name in offered["loaded"]} == {"core", "hosts"}
    assert "owxl.core.values" not in offered["loaded"], "It imports pydantic"


def test_pip_accepts_the_wheel(wheel, tmp_path):
    options = "--quiet", "--no-index", "--no-deps", "--no-compile", "--target", tmp_path
    subprocess.run([sys.executable, "-m", "pip", "install", *options, wheel], check=True)
    assert (tmp_path / "owxl" / "templates" / "sf3068.xlsx").is_file()


def test_the_plugin_installs_in_pyodide_and_answers_every_function(plugin, wheel):
    offered = plugin.install(wheel)
    assert offered["platform"] == "emscripten" and "site-packages" in offered["owxl"]
    assert {each["name"] for each in offered["functions"]} == {each.name for each in signatures()}
    assert offered["scripts"] == SCRIPTS
    for function in functions():
        cells = [
            each if isinstance(each, list) else [[each]] for each in in_cell_order(function, function.example)
        ]
        rows = function.answer if isinstance(function.answer, list) else [[pytest.approx(function.answer)]]
        assert plugin.ask("call", function.name, [*cells, None]) == rows
    costs = [[1000], [None], ["Cost"]]
    assert plugin.ask("call", "OW_REPAIR", [costs, None, [[2]], [["edition=3.1"]], None]) == [
        [200],
        [""],
        [ERROR],
    ]


def test_house_rules_are_added_beside_the_users_own_cells(plugin):
    outcome = plugin.run("owxl_house_rules", roster())
    book = changed(roster(), outcome)
    assert all(action["sheet_position"] != 0 for action in outcome["actions"])
    ((title, address),) = book.defined_names["Rules"].destinations
    rules = [[cell.value for cell in row] for row in book[title][address]]
    next(row for row in rules if row[0] == "outworlds.edition")[1] = 3.1
    assert plugin.ask("call", "OW_REPAIR", [[[1000]], None, [[2]], None, rules]) == [[200]]
    assert "Zoë's lance!G2" in dialog(outcome) and "H2" not in dialog(outcome)
    assert "owxl took 1.\n1: Outworlds Wastes" in dialog(outcome)
    assert dialog(outcome) in outcome["printed"]


def test_a_question_takes_the_answer_that_is_typed(plugin):
    outcome = plugin.run("owxl_house_rules", roster(), answers=" 4 ")
    keys = [cell.value for cell in changed(roster(), outcome)["Printed"]["A"]]
    assert "pool.repair_rate" in keys and "outworlds.repair_rate" not in keys
    assert "owxl took" not in dialog(outcome)
    for answers, said in ("<b>", "one of these numbers"), ("5", "cannot read another file"):
        outcome = plugin.run("owxl_house_rules", roster(), answers=answers)
        assert said in dialog(outcome) and len(outcome["actions"]) == 1
        assert "<" not in outcome["printed"]


def test_what_excel_refuses_is_told(plugin):
    locked = roster(lambda book: book.active.protection.enable())
    assert "The workbook is protected" in dialog(plugin.run("owxl_house_rules", locked))


def test_a_stray_cell_far_away_is_named(plugin):
    held = held_by_excel(roster(), "A1")
    held["sheets"][0]["used_range_address"] = "A1:Z99999"
    assert "Zoë's lance reaches to Z99999" in dialog(plugin.ask("script", "owxl_house_rules", held, None))


@pytest.mark.parametrize(
    ("selected", "said"),
    [("G2", "393,550"), ("G4", "25% of 3,536,875"), ("G3", "is blank"), ("G5", "does not work out G5")],
)
def test_any_cell_of_a_spilled_column_is_explained(plugin, selected, said):
    assert said in dialog(plugin.run("owxl_explain", roster(), selected))


def test_check_reads_the_users_own_roster(plugin):
    assert "1,762" in dialog(plugin.run("owxl_check", roster(), selected=""))


@pytest.mark.parametrize("kind", EXAMPLES)
def test_every_script_runs_from_a_workbooks_own_code_in_pyodide(lite, kind):
    assert lite.load(main_py(kind))["scripts"] == SCRIPTS
    said = {name: lite.run(name, example(kind), "A3") for name in SCRIPTS.keys() - NEEDS_LXML}
    if kind == "force":
        assert "setValues" in {action["func"] for action in said["owxl_start"]["actions"]}
        assert "logged" in dialog(said["owxl_apply_plan"]).lower()
    assert all(map(dialog, said.values()))
    banner = load_workbook(BytesIO(example(kind)), read_only=True, data_only=True).worksheets[0]["A3"].value
    assert all(part.strip() in dialog(said["owxl_check"]) for part in banner.split("·"))


@pytest.mark.parametrize("kind", [kind for kind in EXAMPLES if kind != "league"])
def test_a_workbook_prints_what_the_command_line_does(printing_lite, kind, tmp_path):
    def shown(data):
        return [list(sheet.values) for sheet in load_workbook(BytesIO(data))]

    (path := tmp_path / "My army.xlsx").write_bytes(example(kind))
    expected = {each.name: shown(each.read_bytes()) for each in print_forms(path, tmp_path / "out").documents}
    printing_lite.load(main_py(kind))
    outcome = printing_lite.run("owxl_paperwork", example(kind))
    written = {
        name.rpartition("/")[2]: shown(base64.b64decode(data)) for name, data in outcome["files"].items()
    }
    assert written and written.items() <= expected.items()
    assert "Files > Import/Export" in dialog(outcome)


def test_a_kind_with_no_form_of_its_own_says_so(printing_lite):
    printing_lite.load(main_py("league"))
    assert "nothing to print" in dialog(printing_lite.run("owxl_paperwork", example("league")))


def test_the_plugin_prints_the_users_own_roster(printing_lite, wheel):
    printing_lite.install(wheel)
    files = printing_lite.run("owxl_paperwork", roster())["files"]
    (form,) = (data for name, data in files.items() if "force-roster" in name)
    cells = {cell for row in load_workbook(BytesIO(base64.b64decode(form))).active.values for cell in row}
    assert {"Locust LCT-1E", "Enforcer ENF-4R"} <= cells


@pytest.mark.parametrize(
    ("typed", "blank", "paid"), [(0, 0, None), ("0", 0, 0), ("–", 0, 250), (0.4, 0, 100), (0, None, 0)]
)
def test_a_share_of_0_is_never_taken_for_a_blank(typed, blank, paid):
    options = [["salvage_rights", typed], [0, 0], [blank, blank]]
    skipped = [None] * (len(find("OW_SALVAGE_SALE").signature.arguments) - 3)
    cells = [[[1000]], *skipped, options, None]
    if paid is None:
        with pytest.raises(RuleError, match="type '0"):
            call_from_lite("OW_SALVAGE_SALE", cells)
    else:
        assert call_from_lite("OW_SALVAGE_SALE", cells) == paid
