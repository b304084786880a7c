"""Checking and printing as a program or a menu calls them: with paths, or with a workbook that is open."""

import json
import pickle
import shutil
import subprocess
import sys
from io import BytesIO

import pytest
from pypdf import PdfReader, PdfWriter

import owxl
from owxl.app.check import check_book
from owxl.app.print_forms import print_book
from owxl.app.templates import print_blank_forms
from owxl.core.files import bundled
from owxl.paperwork.forms import template_paths
from owxl.sheets.book import book_in
from owxl.sheets.workbook import OpenWorkbook
from owxl.xlsx.grids import SavedWorkbook
from tests.paperwork.support import template, visible

EXAMPLES = bundled("workbooks")
ROSTER = [
    ["Type", "Unit", "Gunnery", "Piloting", "BV"],
    ["Mek", "Locust LCT-1E", 4, 5, 553],
    ["Mek", "Wasp WSP-1A", 4, 5, 384],
]
# Runs a statement on an open workbook, where importing any of some packages is an error.
WITHOUT = """
import pickle, sys
sys.modules.update(dict.fromkeys(sys.argv[1].split()))
from owxl.sheets.book import book_in
book = book_in(pickle.load(sys.stdin.buffer))
exec(sys.argv[2])
"""
NOT_IN_PYODIDE = (
    "python_calamine formualizer rapidfuzz multiprocessing pypdf networkx charset_normalizer platformdirs "
    "pyopenvba rich typer"
)


def open_workbook(name):
    saved = SavedWorkbook((EXAMPLES / f"{name}.xlsx").read_bytes())
    values = {sheet: saved.grid(sheet).rows for sheet in saved.sheets}
    return OpenWorkbook(values, saved.names, {sheet: list(saved.formulas(sheet)) for sheet in saved.sheets})


def python(*arguments, **options):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, **options)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().strip()


def contents(result, folder):
    return {path.relative_to(folder): path.read_bytes() for path in result.documents}


def test_check_takes_one_path_or_several_as_text_or_not(tmp_path):
    (path := tmp_path / "Scouts.csv").write_text("\n".join(",".join(map(str, row)) for row in ROSTER))
    result = owxl.check(str(path))
    (file,) = result.files
    assert (file.path, file.kind, file.name, file.totals["adjusted_bv"]) == (
        path,
        "force",
        "Scouts",
        553 + 384,
    )
    assert result.ok
    assert result == owxl.check(path) == owxl.check([str(tmp_path)]) == owxl.check(tmp_path.glob("*.csv"))
    with pytest.raises(owxl.RuleError, match="No file is named"):
        owxl.check([])


def test_check_gives_each_file_what_the_audit_found(tmp_path):
    for name in "league", "rust-buckets", "paper-cranes":
        shutil.copy(EXAMPLES / f"{name}.xlsx", tmp_path)
    shutil.copy(EXAMPLES / "rust-buckets.xlsx", tmp_path / "twice.xlsx")
    (tmp_path / "junk.xlsx").write_text("junk")
    result = owxl.check(tmp_path)
    problems = {file.path.stem: file.problems[0].message for file in result.files if file.problems}
    assert problems.keys() == {"junk", "rust-buckets"}
    assert "twice.xlsx is also Rust Buckets" in problems["rust-buckets"]
    assert {place.name for place in result.standings["standings"].places} == {"Rust Buckets", "Paper Cranes"}
    assert not result.ok


def test_importing_owxl_loads_no_use_case():
    loaded = python("-c", "import json, sys, owxl; print(json.dumps(list(sys.modules)))")
    assert not [name for name in json.loads(loaded) if name.startswith(("owxl.app", "owxl.sheets", "lxml"))]


def test_a_script_needs_no_main_guard_however_many_files(tmp_path):
    (league := tmp_path / "league").mkdir()
    for number in range(45):
        (league / f"{number}.csv").write_text("\n".join(",".join(map(str, row)) for row in ROSTER))
    (tmp_path / "script.py").write_text('import owxl\nprint(owxl.print_forms("league", "out").problems)')
    assert python("script.py", cwd=tmp_path) == "[]"
    assert len(list(tmp_path.glob("out/*/*force-roster.xlsx"))) == 45


@pytest.mark.parametrize("name", ["rust-buckets", "iron-lanterns", "rust-jackals", "threshers"])
def test_an_open_workbook_gives_the_documents_of_its_file(tmp_path, name):
    saved = owxl.print_forms(EXAMPLES / f"{name}.xlsx", tmp_path / "saved")
    opened = print_book(book_in(open_workbook(name)), name, tmp_path / "open")
    assert contents(opened, tmp_path / "open") == contents(saved, tmp_path / "saved") != {}


def test_open_rosters_are_named_by_their_workbooks_and_leave_each_others_documents(tmp_path):
    for name in "Scouts", "Raiders":
        assert not print_book(book_in(OpenWorkbook({"Mine": ROSTER})), name, tmp_path).problems
    for name in "Scouts", "Raiders":
        assert {name, "Wasp WSP-1A"} <= set(visible(tmp_path / name / f"{name} - force-roster.xlsx"))


def test_an_open_workbooks_problem_names_its_cell(tmp_path):
    book = book_in(OpenWorkbook({"Mine": [*ROSTER, ["Mek", "Flea", 4, "x", 400]]}))
    assert [problem.where for problem in check_book(book, "Scouts").problems] == ["Mine!D4"]
    assert print_book(book, "Scouts", tmp_path).problems[0].startswith("Scouts: Mine!D4: ")


def test_blank_forms_bear_the_name_of_an_open_league(tmp_path):
    book = book_in(open_workbook("league"))
    assert print_blank_forms(tmp_path, league=book).problems == []
    assert book.report().name in visible(tmp_path / "blank-pool-roster.xlsx")


def test_checking_a_workbook_needs_only_pydantic():
    statement = "from owxl.app.check import check_book; print(check_book(book, 'Mine').report.name)"
    absent = f"{NOT_IN_PYODIDE} openpyxl lxml PIL"
    cells = pickle.dumps(open_workbook("rust-buckets"))
    assert python("-c", WITHOUT, absent, statement, input=cells) == "Rust Buckets"


def test_filling_forms_needs_only_what_pyodide_has(tmp_path):
    (tmp_path / "own.xlsx").write_bytes(template({"A1": "{{force.totals.units}}", "A2": "=A1*2"}))
    statement = (
        "from owxl.app.print_forms import print_book; import owxl.app.templates\n"
        "print(print_book(book, 'Scouts', 'out', templates='.'))"
    )
    cells = pickle.dumps(OpenWorkbook({"Mine": ROSTER}))
    said = python("-c", WITHOUT, NOT_IN_PYODIDE, statement, input=cells, cwd=tmp_path)
    assert "problems=[]" in said
    assert "formulas have no saved value" in said
    assert visible(tmp_path / "out/Scouts/Scouts - own.xlsx") == [2]
    assert "Wasp WSP-1A" in visible(tmp_path / "out/Scouts/Scouts - force-roster.xlsx")


def test_the_caller_may_make_the_pdfs(tmp_path):
    def all_but_the_first(files, progress):
        for done, file in enumerate(files[1:], 1):
            assert "Rust Buckets" in str(visible(file))
            writer = PdfWriter()
            writer.add_blank_page(100, 100)
            writer.write(file.with_suffix(".pdf"))
            progress(done)

    book, stages = book_in(open_workbook("rust-buckets")), []
    result = print_book(book, "", tmp_path, pdf=all_but_the_first, progress=lambda *now: stages.append(now))
    first, *rest = result.documents
    assert [path.with_suffix(".pdf").exists() for path in result.documents] == [False] + [True] * len(rest)
    assert len(PdfReader(BytesIO(result.binder.read_bytes())).pages) == len(rest)
    assert stages[-1] == ("PDFs", len(rest), len(rest) + 1)
    (problem,) = result.problems
    assert first.name in problem


def test_a_converter_that_gives_up_costs_no_document(tmp_path):
    def gives_up(files, progress):
        raise owxl.RuleError("No printer is installed.")

    result = owxl.print_forms(EXAMPLES / "threshers.xlsx", tmp_path, pdf=gives_up)
    assert (len(result.documents), result.binder, result.problems) == (1, None, ["No printer is installed."])


def test_the_manual_lists_every_stock_form():
    manual = (EXAMPLES.parent / "docs" / "templates.md").read_text(encoding="utf-8")
    assert [path.name for path in template_paths() if f"| `{path.name}` |" not in manual] == []


def test_the_manuals_script_runs(tmp_path):
    manual = (EXAMPLES.parent / "docs" / "league.md").read_text(encoding="utf-8")
    (tmp_path / "my-league").mkdir()
    for name in "league", "rust-buckets":
        shutil.copy(EXAMPLES / f"{name}.xlsx", tmp_path / "my-league")
    script = manual.partition("```python")[2].partition("```")[0]
    assert "1 Rust Buckets" in python("-c", script, cwd=tmp_path)
    assert (tmp_path / "printed" / "standings.xlsx").exists()
