import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from owxl.hosts import Host, host_of
from owxl.systems.outworlds.rules.tables import Tables
from owxl.xlsx.reader import logo_of, read_book
from tests.support.books import write
from tools.examples.forces import EXAMPLES
from tools.rebuild import ROOT

LEAGUE = ROOT / "workbooks" / "league.xlsx"
BUCKETS = EXAMPLES["rust-buckets.xlsx"][1]


def checked(owxl, *paths):
    run = owxl("check", *paths, "--json")
    return run.status, {Path(each["file"]).name: each for each in json.loads(run.out)}


def test_call_prints_the_number_or_its_working(owxl):
    assert owxl("call", "ow_repair", "cost=1,574,200").out == "393550\n"
    run = owxl(
        "call", "OW_REPAIR", "cost=1000000", "extinct", "maintenance=1", "outworlds.edition=3.1", "--explain"
    )
    assert run.out.splitlines()[-1] == "Total: 315,000"  # 35%, less a tenth


def test_call_reads_a_range_and_house_rules_from_files(owxl):
    Path("people.csv").write_text("Position;Quality;Count\nMechWarrior;Veteran;2\n")
    assert owxl("call", "MERC_PAYROLL", "people=people.csv", "period=yearly").out == "78000\n"
    write(Path("p.xlsx"), "pool", {"Rules": [{"key": "pool.repair_rate", "value": "10%"}]})
    assert owxl("call", "POOL_REPAIR", "points=50", "--rules", "p.xlsx").out == "5\n"


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (("call", "OW_REPAIR", "cost=lots"), 1),
        (("call", "OW_REPAIR"), 1),
        (("call", "OW_REPARE", "cost=1"), 1),
        (("upgrade", "absent.xlsx", "-o", "new.xlsx"), 1),
        (("check", "."), 1),
        (("call", "OW_REPAIR", "5"), 2),
        (("new", "regiment", "x.xlsx"), 2),
    ],
)
def test_bad_input_gets_one_line_and_wrong_usage_another_status(owxl, arguments, status):
    run = owxl(*arguments)
    assert run.status == status
    assert status == 2 or len(run.err.splitlines()) == 1


def test_call_loads_no_library_that_it_does_not_need():
    command = [sys.executable, "-X", "importtime", "-m", "owxl", "call", "OW_REPAIR", "cost=4"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert not any(
        f" {name}\n" in imported for name in ("openpyxl", "lxml", "rich", "owxl.systems.mercenaries.rules")
    )


def test_new_never_saves_over_a_file(owxl):
    Path("mine.xlsx").write_text("precious")
    assert owxl("new", "pool", "mine.xlsx", "--for", "libreoffice").status == 1
    assert Path("mine.xlsx").read_text() == "precious"


def test_upgrade_moves_between_hosts_and_keeps_the_figures(owxl):
    source = ROOT / "workbooks" / "rust-buckets.xlsx"
    owxl("upgrade", source, "-o", "a.xlsx", "--for", "windows")
    owxl("upgrade", "a.xlsm", "-o", "b", "--for", "lite")
    assert owxl("upgrade", "b.xlsx", "-o", "c.xlsx", "--rows", "500").out.count("\n") == 1
    hosts = [host_of(Path(name).read_bytes()) for name in ("a.xlsm", "b.xlsx", "c.xlsx")]
    assert hosts == [Host.WINDOWS, Host.LITE, Host.LITE]
    assert read_book(Path("c.xlsx")).report().totals == read_book(source).report().totals


def test_a_leagues_rules_govern_and_a_differing_sheet_is_a_problem(owxl):
    shutil.copy(LEAGUE, ".")
    cheap = [*BUCKETS["Rules"], {"key": "outworlds.repair_rate", "value": 0.01}]
    write(Path("cheat.xlsx"), "force", {**BUCKETS, "Rules": cheap})
    status, files = checked(owxl, ".")
    honest = read_book(ROOT / "workbooks" / "rust-buckets.xlsx").report().totals.balance
    assert (status, files["cheat.xlsx"]["totals"]["balance"]) == (1, honest)
    (problem,) = files["cheat.xlsx"]["problems"]
    assert (problem["where"], "outworlds.repair_rate" in problem["message"]) == ("Rules", True)
    owxl("upgrade", "cheat.xlsx", "-o", "mended.xlsx", "--league", "league.xlsx")
    assert checked(owxl, "league.xlsx", "mended.xlsx")[0] == 0


def test_a_new_force_gets_its_leagues_rules(owxl):
    owxl("new", "force", "f.xlsx", "--league", LEAGUE, "--for", "libreoffice")
    assert read_book(Path("f.xlsx")).league.differences(read_book(LEAGUE).league) == []
    assert read_book(Path("f.xlsx")).league.tables(Tables).optional.dropship is True


def test_a_leagues_logo_survives_a_reissue(owxl):
    Image.new("RGB", (40, 20), "red").save("logo.png")
    owxl("new", "league", "a.xlsx", "--logo", "logo.png", "--for", "libreoffice")
    owxl("upgrade", "a.xlsx", "-o", "b.xlsx")
    assert logo_of(read_book(Path("b.xlsx"))) == logo_of(read_book(Path("a.xlsx"))) is not None


def test_an_audit_finding_stands_with_the_file_that_it_concerns(owxl):
    shutil.copytree(ROOT / "workbooks", "league")
    first, *rest = BUCKETS["Scenarios"]
    write(
        Path("league/rust-buckets.xlsx"), "force", {**BUCKETS, "Scenarios": [{**first, "limit": 6001}, *rest]}
    )
    Path("league/broken.xlsx").write_text("not a workbook")
    Path("league/~$lock.xlsx").write_text("")
    status, files = checked(owxl, "league")
    found = {name: each["problems"] for name, each in files.items() if each["problems"]}
    assert (status, len(files)) == (1, len(list((ROOT / "workbooks").glob("*.xlsx"))) + 1)
    assert found.pop("broken.xlsx")
    ((finding,),) = found.values()
    assert (finding["where"], "6,001" in finding["message"]) == ("Scenarios!A6", True)


def test_check_shows_the_standings_and_typed_text_as_typed(owxl):
    write(Path("p.xlsx"), "pool", {"Player": [{"name": "[bold]Mine[/x]"}]})
    run = owxl("check", ROOT / "workbooks", "p.xlsx")
    assert run.status == 0
    assert all(words in run.out for words in ("[bold]Mine[/x]", "Standings", "Next round", "Awards"))


def test_the_demo_goes_from_nothing_to_a_binder(owxl, libreoffice):
    assert owxl("demo", "demo", "--pdf", "--for", "libreoffice").status == 0
    text = " ".join(page.extract_text() for page in PdfReader("demo/paperwork/binder.pdf").pages)
    assert all(words in text for words in ("LEAGUE STANDINGS", "SF 3068", "Zoë O’Neil"))
    assert not any(words in text for words in ("{{", "###", "INCOMPLETE"))
    assert owxl("check", "demo").status == 0
    assert owxl("demo", "demo", "--for", "libreoffice").status == 1


def test_help_offers_no_value_for_a_switch(owxl):
    (line,) = (line for line in owxl("setup", "--help").out.splitlines() if "--undo" in line)
    assert line.split()[1:3] == ["--undo", "Disconnect"]


def test_help_names_no_switch_or_list_by_its_python_type(owxl):
    assert not any(words in owxl("check", "--help").out for words in ("bool", "list["))
