"""What an organizer meets in a week: late joiners, stray and replaced files, prices, and printing a round."""

import json
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from tempfile import mkdtemp

import openpyxl
import pytest
from pypdf import PdfReader

from owxl import RuleError, check, print_forms
from owxl.app.league_update import updated
from owxl.app.print_forms import print_book
from owxl.core.files import bundled
from owxl.paperwork.batch import Batch
from owxl.paperwork.folder import LeagueFiles
from owxl.paperwork.forms import Form
from owxl.paperwork.output import written
from owxl.xlsx.package import pack, unpack
from owxl.xlsx.reader import read_book
from tests.paperwork.leagues import (
    Converter,
    M,
    first_round,
    force,
    league,
    played,
    problems,
    repair,
    standings,
)
from tests.paperwork.support import template, visible
from tests.support.books import write

FROM_ROUND_2 = [{"key": "outworlds.repair_rate", "value": "30%", "since": 2}]
AT_30 = 1_200_000  # Of the Griffin's 4,000,000.


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "league").mkdir()
    return folder


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def repairs(folder):
    return {file.name: file.totals.get("repair_and_replace") for file in check(folder).files}


def documents(out):
    return {path.relative_to(out).as_posix() for path in out.rglob("*.xlsx")}


def with_late_joiner(folder, game, typed, rules):
    league(
        folder,
        ["Ants", "Bees", "Cats"],
        [("R1-A", 1, "Ants", "Bees"), (game, 2, "Ants", "Cats")],
        FROM_ROUND_2,
    )
    force(folder, "Ants", [played("R1-A", "Bees"), played(typed, "Cats")], [repair(1), repair(2)], rules)
    force(folder, "Bees", [played("R1-A", "Ants")], [repair(1)], rules)
    return force(folder, "Cats", [played(typed, "Ants")], [repair(1)], rules)


def test_a_rule_starts_at_the_same_round_for_a_late_joiner(folder, out):
    late = with_late_joiner(folder, "R2-A", "R2-A", FROM_ROUND_2)
    assert repairs(folder) == {"Ants": M + AT_30, "Bees": M, "Cats": AT_30, "Periphery Cup": None}
    assert read_book(late).report().totals.repair_and_replace == AT_30
    assert print_forms(folder, out).problems == []
    assert -AT_30 in visible(out / "Cats/Cats - logistics-sheet - Scenario 1.xlsx")


@pytest.mark.parametrize(("game", "typed"), [("R2-A", "R2-A"), ("G7", "G7"), ("G7", "")])
def test_one_step_brings_a_folder_up_to_date_and_all_then_agree(folder, tmp_path, game, typed):
    with_late_joiner(folder, game, typed, [])
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert repairs(folder)["Cats"] == AT_30
    assert [problem.split()[0] for problem in problems(folder)] == ["ants", "cats"], "Bees' figures are right"
    result = updated(folder, new := tmp_path / "new")
    assert (result.changed, result.problems) == (["ants.xlsx", "bees.xlsx", "cats.xlsx"], [])
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    assert (problems(new), repairs(new)) == ([], repairs(folder))
    assert read_book(new / "cats.xlsx").report().totals.repair_and_replace == AT_30
    assert AT_30 in visible(new / "cats.xlsx"), "The saved figures are renewed too"
    assert not updated(new, tmp_path / "again").changed
    assert not (tmp_path / "again").exists()


def test_games_at_an_event_are_no_part_of_the_league(folder):
    first_round(folder)
    league(folder, ["Ants", "Bees", "Cats"], [("R1-A", 1, "Ants", "Bees")])
    games = [played("R1-A", "Ants", limit=3000), played("R2-A", "Bees", limit=3000)]
    write(folder / "cats.xlsx", "force", {"Setup": [{"name": "Cats", "event": "yes"}], "Scenarios": games})
    report = standings(folder)
    assert ([place.games for place in report.places], report.totals.next_round) == ([1, 1, 0], 2)
    assert not any("R1-A" in problem for problem in problems(folder))


def test_the_copies_never_go_over_or_among_the_originals(folder, tmp_path):
    first_round(folder, FROM_ROUND_2)
    (folder / "junk.xlsx").write_text("junk")
    for place, words in (tmp_path, "already exists"), (folder / "new", "there twice"):
        with pytest.raises(RuleError, match=words):
            updated(folder, place)
    (problem,) = updated(folder, tmp_path / "new").problems
    assert problem.startswith("junk.xlsx is left as it was")
    assert (tmp_path / "new/junk.xlsx").read_text() == "junk"


@pytest.mark.parametrize("name", ["ants_corrected.xlsx", "a.xlsx"])
def test_the_workbook_saved_last_is_ranked_and_printed(folder, out, name):
    first_round(folder)
    force(folder, "Ants", [played("R1-A", "Bees", 0.75), played("", "Guests")], days_old=1)
    print_forms(folder, out)
    force(folder, "Ants", [played("R1-A", "Bees", 0.5)], file=name, days_old=0)
    assert standings(folder).places[0].fame == 3
    (problem,) = print_forms(folder, out, accept_changes=True).problems
    assert f"ants.xlsx: {name} is also Ants and was saved later" in problem
    assert {each for each in documents(out) if "Ants" in each} == {
        "Ants/Ants - force-roster.xlsx",
        "Ants/Ants - logistics-sheet - Scenario 1.xlsx",
    }


def test_copying_a_folder_does_not_change_which_was_saved_last(folder):
    first_round(folder)
    book = openpyxl.load_workbook(folder / "ants.xlsx")
    book.save(folder / "z.xlsx")
    parts, core = unpack((folder / "z.xlsx").read_bytes()), "docProps/core.xml"
    (folder / "ants.xlsx").write_bytes(pack(parts | {core: re.sub(rb">\d{4}-", b">2001-", parts[core])}))
    os.utime(folder / "z.xlsx", (0, 0))
    assert problems(folder)[0].startswith("ants z.xlsx is also Ants")


@pytest.mark.parametrize("copied_last", ["ants.xlsx", "a.xlsx"])
@pytest.mark.parametrize("days_old", [(None, None), (0, None), (0, 0)])
def test_where_the_files_do_not_tell_the_one_with_more_rows_counts(folder, copied_last, days_old):
    first_round(folder)
    force(folder, "Ants", [played("R1-A", "Bees", 0.75)], days_old=days_old[0])
    force(folder, "Ants", [played("R1-A", "Bees", 0.75)], [repair(1)], file="a.xlsx", days_old=days_old[1])
    os.utime(folder / copied_last, (2**31, 2**31))
    (problem,) = problems(folder)
    assert problem.startswith("ants a.xlsx is also Ants. The files do not tell which was saved later")


def test_copying_a_folder_does_not_bring_back_an_earlier_printing(folder):
    first_round(folder)
    print_forms(folder, folder / "monday")
    force(folder, "Ants", [played("R1-A", "Bees", 0.5)])
    print_forms(folder, folder / "friday", accept_changes=True)
    os.utime(folder / "friday/.owxl-printed", (0, 0))
    assert problems(folder) == []


@pytest.mark.parametrize("third", [[], [("R3-A", 3, "Bees", "Cats"), ("R3-B", 3, "Ants")]])
def test_standings_that_lack_a_ranked_forces_game_are_incomplete(folder, out, third):
    first_round(folder)
    league(
        folder, ["Ants", "Bees", "Cats"], [("R1-A", 1, "Ants", "Bees"), ("R2-A", 2, "Ants", "Cats"), *third]
    )
    force(folder, "Cats", [played("R2-A", "Ants"), *[played("R3-A", "Bees")] * bool(third)])
    force(folder, "Bees", [played("R1-A", "Ants", 0.25), *[played("R3-A", "Cats")] * bool(third)])
    (problem,) = print_forms(folder, out).problems
    assert "Round 2 has not come in from Ants" in problem
    assert any("INCOMPLETE" in str(cell) for cell in visible(out / "standings.xlsx"))


def test_a_game_that_the_league_does_not_list_is_remarked_on(folder):
    first_round(folder)
    force(folder, "Bees", [played("R1-A", "Ants", 0.25), played("", "My cousin", 1)])
    (remark,) = standings(folder).remarks
    assert str(remark).startswith("[bees.xlsx]Scenarios!A7: This game is not on the league's Games sheet")


def test_documents_go_with_a_workbook_that_has_left_the_folder(folder, out):
    first_round(folder)
    print_forms(folder, out)
    (folder / "ants.xlsx").unlink()
    force(folder, "Army Ants", file="new.xlsx")
    (folder / "bees.xlsx").write_text("Cut short in the mail")
    print_forms(folder, out)
    assert {path.name for path in out.iterdir() if path.is_dir()} == {"Army Ants", "Bees"}


@pytest.mark.parametrize("listed", [[], ["Ants", "Bees"]])
def test_a_stray_roster_is_neither_ranked_nor_paired(folder, listed):
    first_round(folder)
    league(folder, listed)
    for name in "ideas", "ants":
        (folder / f"{name}.csv").write_text("Type,Unit,Gunnery,Piloting,BV\nMek,Locust,4,5,553")
    report = standings(folder)
    assert ([place.name for place in report.places], report.problems) == (["Ants", "Bees"], [])
    assert [(each.force, each.opponent) for each in report.pairings] == [("Ants", "Bees")]


def test_just_the_listed_forces_are_paired(folder):
    first_round(folder)
    league(folder, ["Ants", "Bees", "Cats", "Dogs"])
    force(folder, "Trial")
    paired = {name for each in standings(folder).pairings for name in (each.force, each.opponent)}
    assert paired == {"Ants", "Bees", "Cats", "Dogs"}


def test_printed_forms_are_never_read_as_rosters(folder, out):
    first_round(folder)
    print_forms(folder, out)
    shutil.copytree(out, folder / "handouts", ignore=shutil.ignore_patterns(".*"))
    assert {file.path.stem for file in check(folder).files} == {"ants", "bees", "league"}


def test_runs_into_one_folder_keep_each_others_records(folder, out):
    paths = [force(folder, name, [played("", "")]) for name in ("Ants", "Bees", "Cats", "Dogs")]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda path: print_forms(path, out), paths))
    assert (
        written(out) == {path for result in results for path in result.documents} == set(out.rglob("*.xlsx"))
    )


def salvaged(folder, price, **sheets):
    league(folder, ["Ants", "Bees"], **sheets)
    sale = {"scenario": 1, "action": "Sell salvage", "what": "wasp", "cost": price}
    force(folder, "Ants", [played("R1-A", "Bees")], [sale])
    force(folder, "Bees", [played("R1-A", "Ants")], [{"scenario": 1, "action": "Destroyed", "unit": "Wasp"}])


def test_a_wreck_sold_at_ten_times_its_owners_price(folder):
    salvaged(folder, 2 * M + 1)
    assert problems(folder) == []
    salvaged(folder, 20 * M)
    (problem,) = problems(folder)
    assert re.match(r"ants Log!\w6: ", problem)
    assert "is 20,000,000 here, but 2,000,000 for its owner, Bees (Roster row 7)" in problem


def test_a_price_that_differs_from_the_leagues_list(folder):
    salvaged(folder, 20 * M, Units=[{"name": "Wasp", "cost": 2 * M}, {"name": "Griffin"}])
    (problem,) = problems(folder)
    assert "is 20,000,000 here, but 2,000,000 on the league's Units sheet" in problem


@pytest.mark.parametrize(
    ("share", "log", "words"),
    [
        (
            0.5,
            [repair(1)],
            "Scenarios!A6: Round 1 was printed, and this row has changed: Primary is 50% but was 75%",
        ),
        (0.75, [repair(1, "Wasp")], "Unit is Wasp but was Griffin; Amount is -500,000 but was -1,000,000"),
        (0.75, [], 'Log: Round 1 was printed with row 6, "Repair, Griffin, -1,000,000", which is gone'),
        (0.75, [repair(1, "Wasp"), repair(1)], 'Log!A6: Round 1 was printed without this row, "Repair, Wasp'),
    ],
)
def test_a_change_to_a_printed_round_is_found_until_it_is_accepted(folder, share, log, words):
    first_round(folder)
    out = folder / "paperwork"
    assert print_forms(folder, out).problems == []
    force(folder, "Ants", [played("R1-A", "Bees", share)], log)
    for _ in range(2):
        (problem,) = print_forms(folder, out).problems
        assert words in problem
    assert words in problems(folder)[0]
    assert print_forms(folder, out, accept_changes=True).problems == problems(folder) == []


def test_later_rounds_and_later_spending_change_nothing_that_was_printed(folder, out):
    first_round(folder)
    print_forms(folder, out)
    log = [{**repair(1), "note": "Mended"}, repair(1, "Wasp"), repair(2)]
    force(folder, "Ants", [played("R1-A", "Bees", 0.75), played("", "Guests")], log, file="ants.xlsx")
    assert problems(folder, out) == []
    result = print_forms(folder, out)
    assert result.problems == []
    unlisted, later = result.notes
    assert "not on the league's Games sheet" in unlisted
    assert "Log!A7: Round 1 was printed without this row" in later


def test_a_bye_earns_what_the_league_says_and_forces_names_the_commander(folder):
    first_round(folder)
    force(folder, "Cats")
    games = [("R1-A", 1, "Ants", "Bees"), ("R1-B", 1, "Cats"), ("R2-A", 2, "Bees")]
    league(folder, ["Ants", "Bees", "Cats"], games, [{"key": "outworlds.bye_fame", "value": 2}])
    report = standings(folder)
    # 75% and 25% of 7,000,000. Bees' bye is in a round that is still to come.
    assert [(each.name, each.fame, each.byes) for each in report.places] == [
        ("Ants", 5, 0),
        ("Cats", 2, 1),
        ("Bees", 1, 0),
    ]
    assert (report.places[0].commander, report.problems) == ("Chief of the Ants", [])


def test_a_late_joiner_does_not_get_the_bye(folder):
    first_round(folder)
    league(folder, ["Ants", "Bees", "Cats"])
    force(folder, "Cats")
    assert [(each.force, each.opponent) for each in standings(folder).pairings] == [
        ("Ants", "Cats"),
        ("Bees", "Bye"),
    ]


def bookmarks(binder):
    marks = (
        each for item in PdfReader(binder).outline for each in (item if isinstance(item, list) else [item])
    )
    return [mark.title for mark in marks]


def test_one_rounds_binder(folder, out):
    with_late_joiner(folder, "R2-A", "R2-A", FROM_ROUND_2)
    last = print_forms(folder, out, pdf=Converter(), round="last").binder
    assert last.name == "round-2.pdf"
    assert bookmarks(last) == [
        *("Standings", "Ants", "Force roster", "Logistics sheet: Scenario 2", "Bees", "Force roster"),
        *("Cats", "Force roster", "Logistics sheet: Scenario 1"),
    ]
    first = print_forms(folder, out, pdf=Converter(), round=1).binder
    assert bookmarks(first) == ["Ants", "Logistics sheet: Scenario 1", "Bees", "Logistics sheet: Scenario 1"]
    force(folder, "Cats", [played("R2-A", "Ants")], [repair(1), repair(1, "Wasp")], FROM_ROUND_2)
    print_forms(folder, out)
    assert (first.exists(), last.exists()) == (True, False), "A binder that is out of date must go"
    with pytest.raises(RuleError, match=r"round 3\. The last is round 2"):
        print_forms(folder, out, round=3)


@pytest.mark.parametrize("opponent", ["A friend", "Bees"])
@pytest.mark.parametrize("rounds", [0, 1])
def test_an_extra_game_begins_no_round_and_is_printed_with_the_latest(folder, out, rounds, opponent):
    league(folder, ["Ants", "Bees"], [(f"R{round}-A", round, "Ants", "Bees") for round in (1, 2)])
    force(folder, "Ants", [played("R1-A", "Bees")] * rounds + [played("Friendly", opponent)])
    force(
        folder,
        "Bees",
        [played("R1-A", "Ants")] * rounds + [played("Friendly", "Ants")] * (opponent == "Bees"),
    )
    assert (standings(folder).totals.next_round, standings(folder).problems) == (rounds + 1, [])
    with Batch(LeagueFiles.among([folder]), out) as batch:
        assert batch.rounds == {1}
        titles = bookmarks(batch.print(Converter(), "last", False).binder)
    assert titles[0] == "Standings" and f"Logistics sheet: Scenario {rounds + 1}" in titles


def test_a_report_too_many_is_laid_to_the_force_that_sent_it(folder):
    first_round(folder)
    force(folder, "Aardvarks", [played("R1-A", "Bees")])
    assert [each.where for each in standings(folder).problems] == ["[aardvarks.xlsx]Scenarios!A6"]
    (folder / "aardvarks.xlsx").unlink()
    force(folder, "Ants", [played("R1-A", "Bees"), played("R1-A", "Bees")])
    assert [each.where for each in standings(folder).problems] == ["[ants.xlsx]Scenarios!A7"]


def test_printing_again_converts_only_what_changed_and_is_never_stale(folder, out):
    def converted():
        result = print_forms(folder, out, pdf=(converter := Converter()), templates=forms)
        widths = sorted(page.mediabox.width for page in PdfReader(result.binder).pages)
        assert widths == sorted(Converter.width(path.read_bytes()) for path in result.documents)
        return converter.count

    first_round(folder)
    (forms := out.with_name("forms")).mkdir()
    assert (converted(), converted()) == (5, 0)
    force(folder, "Ants", [played("R1-A", "Bees", 0.75)], [repair(1), repair(1, "Wasp")])
    print_forms(folder, out)
    assert converted() == 3
    (out / "standings.pdf").unlink()
    assert converted() == 1
    (forms / "badge.xlsx").write_bytes(template({"A1": "{{standings.name}}", "A2": "=TODAY()"}))
    assert (converted(), converted()) == (1, 1)


def test_printing_again_fills_only_what_changed_and_gives_what_a_first_run_would(folder, out, monkeypatch):
    def filled():
        with monkeypatch.context() as patch:
            names, real = set(), Form.fill
            patch.setattr(
                Form, "fill", lambda form, report, *more: names.add(report.name) or real(form, report, *more)
            )
            again = print_forms(folder, out, templates=forms, accept_changes=True)
        first = print_forms(folder, mkdtemp(dir=out.parent), templates=forms)
        assert [each.read_bytes() for each in again.documents] == [
            each.read_bytes() for each in first.documents
        ]
        return names & {"Ants", "Bees"}

    first_round(folder)
    (forms := out.with_name("forms")).mkdir()
    assert (filled(), filled()) == ({"Ants", "Bees"}, set())
    force(folder, "Ants", [played("R1-A", "Bees", 0.5)])
    assert filled() == {"Ants"}
    shutil.rmtree(out / "Bees")
    assert filled() == {"Bees"}
    league(folder, ["Ants", "Bees"], rules=[{"key": "outworlds.repair_rate", "value": 0.3}])
    assert filled() == {"Ants", "Bees"}
    for words in "{{force.name}}", "Of {{force.name}}":
        (forms / "badge.xlsx").write_bytes(template({"A1": words}))
        assert filled() == {"Ants", "Bees"}
    (forms / "badge.xlsx").write_bytes(template({"A1": "{{force.name}}", "A2": "=IF(TODAY()>0,1,0)"}))
    assert filled() == filled() == {"Ants", "Bees"}


def test_json_tells_of_two_mwmel_units_with_one_name(owxl, tmp_path):
    for name in "a", "b":
        shutil.copy(bundled("workbooks") / "rust-jackals.xlsx", tmp_path / f"{name}.xlsx")
    run = owxl("check", ".", "--json")
    (problem,) = (problem for file in json.loads(run.out) for problem in file["problems"])
    assert (run.status, problem["where"]) == (1, "a.xlsx")
    assert "b.xlsx is also Rust Jackals" in problem["message"]


def test_mwmel_rankings_are_incomplete_while_a_file_cannot_be_read(folder):
    for name in "rust-jackals", "cobalt-hussars":
        shutil.copy(bundled("workbooks") / f"{name}.xlsx", folder)
    assert check(folder).standings["rankings"].problems == []
    (folder / "third.xlsx").write_text("Cut short in the mail")
    (problem,) = check(folder).standings["rankings"].problems
    assert str(problem).startswith("third.xlsx: owxl cannot read it")
    assert str(problem).endswith("or move it out of the folder.")


def test_printing_a_roster_alone_tells_what_was_taken_for_granted(folder, out):
    (folder / "mine.csv").write_text("Type,Unit,Gunnery,BV\nMek,Locust,4,553")
    assert any("Piloting, taken as 5" in note for note in print_forms(folder, out).notes)


def test_the_example_league(out):
    report = standings(bundled("workbooks"))
    assert (report.problems, report.remarks, report.totals.next_round) == ([], [], 6)
    assert sorted(place.games for place in report.places) == [1, 1, 5, 5, 5, 5, 5, 5]
    assert not all(pairing.note for pairing in report.pairings)
    book = read_book(bundled("workbooks") / "league.xlsx")
    assert [game.game for game in book.report().schedule() if len(game.forces) == 4] == ["R5-C"]
    assert [cells["name"] for _, cells in book.typed()["Standings"]] == [
        place.name for place in report.places
    ]


def test_an_open_workbook_is_printed_with_its_leagues_logo(folder, out):
    for name in "league", "rust-buckets":
        shutil.copy(bundled("workbooks") / f"{name}.xlsx", folder)
    for path, has_logo in (folder / "rust-buckets.xlsx", True), (force(folder, "Strangers"), False):
        roster = next(
            each
            for each in print_book(read_book(path), path.stem, out, home=folder).documents
            if "roster" in each.name
        )
        assert any("/media/" in part for part in unpack(roster.read_bytes())) == has_logo


def test_printing_tells_of_a_game_that_is_typed_but_not_recorded(folder, out):
    write(folder / "ants.xlsx", "force", {"Setup": [{"name": "Ants"}], "Score": [{"limit": 6000}]})
    (note,) = print_forms(folder, out).notes
    assert "ants.xlsx: " in note and "not recorded" in note
