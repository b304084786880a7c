"""The manual's commands, formulas, tutorial and links are true."""

import re
import shlex
import shutil
from pathlib import Path

import openpyxl
import pytest

from owxl.core.quote import in_words
from owxl.records.boards import Section
from owxl.records.columns import shown_fields
from owxl.systems.outworlds.night.inputs import LIMITS, SCORE, TERMS, TICKS, UNITS, WRECKS
from owxl.systems.outworlds.workbook.inputs import ROSTER
from owxl.systems.outworlds.workbook.layout import KIND
from owxl.xlsx.reader import read_book
from owxl.xlsx.starter import workbook
from tools.rebuild import ROOT

PAGES = {path.name: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}
TEXTS = {name: path.read_text(encoding="utf-8") for name, path in PAGES.items()}
PRICES = "Unit,Type,Tons,BV,Cost\nLocust LCT-1E,Mek,20,553,1574200\nUller Prime,Mek,30,1085,5432213\n"
AFTER_BATTLE = (
    '<unit><entity chassis="Locust" model="LCT-1E"><pilot gunnery="3" piloting="4"/></entity></unit>'
)


def commands(text):
    blocks = re.findall(r"^```\w*\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    return [
        shlex.split(line, comments=True)[1:]
        for block in blocks
        for line in re.findall(r"^owxl .*", block, re.MULTILINE)
    ]


def tables(text):
    for table in re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE):
        header, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines())
        yield [dict(zip(header, row, strict=True)) for row in rows]


def tutorial_contents():
    contents = {
        "Setup": [{"name": "Scouts"}],
        LIMITS.name: [{"limit": 6000, "fill": "yes"}],
        TICKS.name: [{"fielded": "x"}, *[{}] * 5, {"fielded": "x"}],
    }
    sections = [Section(ROSTER.name, shown_fields(ROSTER.model)), SCORE, WRECKS, UNITS, TERMS]
    for section, rows in zip(sections, tables(TEXTS["tutorial.md"]), strict=True):
        names = {field.column.title: field.name for field in section.fields}
        contents[section.name] = [{names[title]: cell for title, cell in row.items()} for row in rows]
    return contents


def filled_in(path):
    """What a reader types between making a workbook and printing it: here, an example's contents."""
    kind = read_book(path).kind
    example = next(book for book in map(read_book, (ROOT / "workbooks").glob("*.xlsx")) if book.kind is kind)
    path.write_bytes(example.workbook.data)


@pytest.mark.parametrize("page", [name for name, text in TEXTS.items() if commands(text)])
def test_its_commands_run(page, owxl, monkeypatch, tmp_path):
    monkeypatch.setenv("OWXL_DATA", str(tmp_path / "data"))
    Path("my-league").mkdir()
    for name in ("league", "rust-buckets", "paper-cranes"):
        shutil.copy(ROOT / "workbooks" / f"{name}.xlsx", "my-league")
    Path("prices.csv").write_text(PRICES, encoding="utf-8")
    Path("after-battle.mul").write_text(AFTER_BATTLE, encoding="utf-8")
    for words in commands(TEXTS[page]):
        if words[:2] == ["catalog", "update"]:
            words = ["catalog", "import", "prices.csv"]  # No test uses the network.
        elif words[:2] == ["setup", "libreoffice"]:
            continue  # The `libreoffice` fixture runs this, on a profile of its own.
        elif words[0] == "setup":
            words += ["--profile", "profile"]
        elif words[0] == "new" and Path(words[2]).exists():
            Path(words[2]).unlink()
        run = owxl(*words)
        assert run.status == 0, (words, run)
        if words[0] == "new" and words[1] != "calculator":
            filled_in(next(Path().glob(f"{Path(words[2]).stem}.xls?")))


def test_the_readmes_working_is_what_owxl_prints(owxl):
    (words,) = commands(TEXTS["README.md"])
    assert owxl(*words).out in TEXTS["README.md"]


def test_the_tutorials_figures(tmp_path):
    (path := tmp_path / "scouts.xlsx").write_bytes(workbook(KIND, tutorial_contents()))
    report = read_book(path).report()
    assert report.problems == []
    figures = report.totals.adjusted_bv, report.line_up.total, report.after_game.closing
    figures += report.plan.gain, report.plan.closing
    fielded = 1679 + 1291 + 1032 + 1041 + 730 + 84
    closing = 3_000_000 + 6_500_000 + 472_813 - 1_239_277 - 2_432_829 - 109_122 - 100_000
    # The Panther kept and the Enforcer repaired; those two and the tank to 3/5, and the Wolverine to 3/4.
    gain, cost = 923 + 1238 + 199 + 413, 1_242_855 + 884_219 + 3 * 100_000 + 160_000
    assert figures == (fielded + 993, fielded, closing, gain, closing - cost)
    assert all(in_words(figure) in TEXTS["tutorial.md"] for figure in figures)


def test_its_formulas_calculate(libreoffice, tmp_path):
    found = re.findall(r"`(=[A-Z_]+\(.*?\))`(?: gives (.*))?", "\n".join(TEXTS.values()))
    with_rules = openpyxl.load_workbook(ROOT / "workbooks" / "threshers.xlsx")
    with_rules.create_sheet("Mine")
    with_rules.save(tmp_path / "mine.xlsx")
    with libreoffice.open(tmp_path / "mine.xlsx") as book:
        book.type("Mine", {"B2": 1_000_000, "C2": "Rugged"})
        for formula, answer in found:
            book.type("Mine", {"Z1": formula})
            shown = book.shown("Mine", "Z1")
            if answer:
                assert shown == answer or float(shown) == pytest.approx(
                    float(answer.replace(",", "")), abs=1e-3
                )
            else:
                assert shown.startswith(("#", "Err")) == formula.startswith("=SUM(OW_REPAIR(-1)"), formula


@pytest.mark.parametrize("page", PAGES)
def test_its_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^#)]*)#?([^)]*)\)", TEXTS[page]):
        target = PAGES[page].parent / file if file else PAGES[page]
        assert target.is_file()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
