"""The organizer's commands, from the menu and from the command line."""

import shutil
from pathlib import Path

import pytest

from owxl.core.files import bundled
from owxl.paperwork import saving
from owxl.sheets.book import book_in
from owxl.xlsx.reader import read_book
from tests.paperwork.leagues import Converter, M, first_round, force, league, played, problems, repair
from tests.support.menu import FakeHost

RELEASED = Path(__file__).parents[1] / "books/released/1"
NEW_RULE = [{"key": "outworlds.repair_rate", "value": "30%"}]


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "cup").mkdir()
    return folder


def places(book):
    rows = (cells for _, cells in book.typed()["Standings"])
    return [
        (row["rank"], row["name"], row["commander"], row["fame"], row["repair_and_replace"]) for row in rows
    ]


def games(book):
    return [(game.game, *game.forces) for game in book.report().schedule()]


def test_the_menu_pairs_the_first_round_before_any_workbook_is_in(folder):
    host = FakeHost(league(folder, ["Ants", "Bees", "Cats"]))
    assert "R1-A: Ants v Bees" in host.run("standings")
    assert "has the next round already" in host.run("standings")
    assert games(book_in(host.saved)) == [("R1-A", "Ants", "Bees"), ("R1-B", "Cats")]


def test_the_menu_writes_the_standings_over_the_old_ones(folder):
    first_round(folder)
    old = [{"rank": rank, "name": f"Gone {rank}"} for rank in (1, 2, 3)]
    host = FakeHost(league(folder, ["Ants", "Bees"], [("R1-A", 1, "Ants", "Bees")], Standings=old))
    host.run("standings")
    # 75% and 25% of 7,000,000, and a quarter of the Griffin's price.
    assert places(book_in(host.saved)) == [
        (1, "Ants", "Chief of the Ants", 5, M),
        (2, "Bees", "Chief of the Bees", 1, M),
    ]
    assert games(book_in(host.saved))[1:] == [("R2-A", "Ants", "Bees")]


def test_an_empty_forces_sheet_is_filled_from_the_workbooks(folder):
    first_round(folder)
    (host := FakeHost(league(folder, []))).run("standings")
    report = book_in(host.saved).report()
    assert ([each.name for each in report.forces], report.problems) == (["Ants", "Bees"], [])


@pytest.mark.parametrize(("answer", "count"), [("pair later", 1), ("all the same", 2)])
def test_the_menu_asks_before_pairing_while_a_report_is_awaited(folder, answer, count):
    first_round(folder)
    force(folder, "Bees")
    (host := FakeHost(folder / "league.xlsx")).run("standings", answer)
    assert "Round 1 has not come in from Bees" in host.messages[0]
    assert len(games(book_in(host.saved))) == count


@pytest.mark.parametrize("command", ["standings", "league_update"])
def test_they_need_a_sound_league_workbook_in_a_folder(folder, command):
    assert "for an organizer" in FakeHost(force(folder, "Ants")).run(command)
    path = league(folder, ["Ants"], [("R1-A", 1, "Ants", "Beez")])
    assert "Save this workbook" in FakeHost(path.read_bytes()).run(command)
    assert "Mend the league's workbook first. Games!E6" in FakeHost(path).run(command)
    assert [each.name for each in folder.parent.iterdir()] == ["cup"]


def test_the_menu_hands_out_a_rule_that_is_not_yet_saved(folder):
    first_round(folder, NEW_RULE)
    host = FakeHost(folder / "league.xlsx")
    first_round(folder)
    (folder / "templates").mkdir()
    shutil.copy(bundled("templates") / "standings.xlsx", folder / "templates")
    assert "2 of them given the league's rules" in host.run("league_update")
    (new,) = host.opened
    assert (new.name, problems(new), (new / "templates/standings.xlsx").exists()) == ("cup updated", [], True)
    assert read_book(new / "ants.xlsx").report().totals.repair_and_replace == 1_200_000


def test_the_menu_prints_a_round_and_asks_about_a_change_to_it(folder, monkeypatch):
    monkeypatch.setattr(saving, "_converter", lambda *_: Converter())
    first_round(folder)
    (host := FakeHost(folder / "league.xlsx")).run("paperwork", "Round 1")
    assert host.opened == [folder / "paperwork/round-1.pdf"]
    force(folder, "Ants", [played("R1-A", "Bees", 0.75)], [repair(1, "Wasp")])
    assert "1 problem to mend" in host.run("paperwork", "whole season", "as findings")
    assert "Unit is Wasp but was Griffin" in host.messages[0]
    assert "problem" not in host.run("paperwork", "Round 1", "Accept")
    assert problems(folder) == []


def test_the_commands_write_copies(owxl, folder):
    first_round(folder, NEW_RULE)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert owxl("league", "standings", "cup", "-o", "early.xlsx").status == 1
    assert len(games(read_book(Path("early.xlsx")))) == 1, "The workbooks lack a rule, so it must wait"
    assert owxl("league", "update", "cup", "-o", "new").status == 0
    assert owxl("league", "standings", "new", "-o", "next.xlsx").status == 0
    assert games(book := read_book(Path("next.xlsx")))[1:] == [("R2-A", "Ants", "Bees")]
    assert places(book)[0] == (1, "Ants", "Chief of the Ants", 5, 1_200_000)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    assert "takes a number" in owxl("paperwork", "new", "-o", "out", "--round", "0").err


def test_a_released_league_workbook_is_upgraded_to_take_the_standings(owxl, folder):
    for name in "league", "rust-buckets":
        shutil.copy(RELEASED / f"{name}.xlsx", folder)
    assert "Use owxl's Upgrade" in FakeHost(folder / "league.xlsx").run("standings", "pair later")
    owxl("league", "standings", "cup", "-o", "next.xlsx", "--anyway")
    book = read_book(Path("next.xlsx"))
    assert ([place[1] for place in places(book)], book.report().problems) == (["Rust Buckets"], [])
    assert games(book)[-1][0] == "R6-C"


def test_in_a_calc_window(window, folder):
    first_round(folder)
    with window.open(folder / "league.xlsx") as calc:
        calc.type("Forces", "A8", "Cats")
        calc.menu("s")
        calc.answer("Standings and next round")
        calc.save()
    book = read_book(folder / "league.xlsx")
    assert [place[:2] for place in places(book)] == [(1, "Ants"), (2, "Bees")]
    assert games(book)[1:] == [("R2-A", "Ants", "Cats"), ("R2-B", "Bees")]


@pytest.mark.parametrize("by_menu", [False, True])
def test_a_commanders_new_workbook_gets_the_leagues_rules_and_prices(owxl, tmp_path, by_menu):
    rules, units = [{"key": "outworlds.repair_rate", "value": 0.3}], [{"name": "Wasp", "cost": 1_234_567}]
    path, new = league(tmp_path, ["Ants"], rules=rules, Units=units), tmp_path / "ants.xlsx"
    if by_menu:
        FakeHost(path).run("new", "Joining", path, "Outworlds", new)
    else:
        assert owxl("new", "force", new, "--league", path, "--for", "libreoffice").status == 0
    book = read_book(new)
    assert [(unit["name"], unit["cost"]) for unit in book.units()] == [("Wasp", 1_234_567)]
    assert [(rule.key, rule.value) for rule in book.league.changes()] == [("outworlds.repair_rate", 0.3)]
