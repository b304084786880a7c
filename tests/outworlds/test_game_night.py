"""The Line-up, After game and Plan sheets, and the commands that turn them into the record."""

from io import BytesIO
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from owxl.app import catalog
from owxl.app.export import exported
from owxl.app.print_forms import print_book
from owxl.app.upgrade import upgraded
from owxl.catalog.index import Catalog
from owxl.core.errors import RuleError
from owxl.hosts import Host
from owxl.sheets.book import book_in
from owxl.systems.kinds import kind_named
from owxl.xlsx.grids import SavedWorkbook
from owxl.xlsx.reader import read_book
from owxl.xlsx.starter.room import WEB_CELLS
from tests.app.rosters import PRICES
from tests.outworlds.seasons import ROSTER, WIN, M, contents, new
from tests.support.books import replay, seen, write
from tests.support.menu import FakeHost
from tools.examples.force_season import do
from tools.rebuild import ROOT

NIGHT = kind_named("force").game_night
RELEASED = Path(__file__).parents[1] / "books" / "released" / "1" / "rust-buckets.xlsx"
WASP = {"what": "Wasp", "cost": 2 * M, "unit_type": "Mech", "bv": 400}
UNITS = "Today's units"
GAME = {
    "Score": [{"opponent": "=Foes", "limit": 6000, "primary": 0.5, "secondary": 1}],
    "Wrecks": [{**WASP, "choice": "s"}],
    UNITS: [
        {"unit": "Puma", "outcome": "da", "work": "repa"},
        {"unit": "Griffin #2", "outcome": "Destroyed", "work": "repl"},
        {"unit": "Foot", "outcome": "t", "work": "rec", "count": 7},
        {"unit": "Ada", "outcome": "Fielded", "gunnery": 3},
    ],
}
# Half of 7,000,000 and a secondary; 25% of the wreck; 25% and 50% of two units; 50% of a quarter platoon.
PAY, SALE, BILLS = 6_500_000, 500_000, [2 * M, 2 * M, 70_000, 100_000]
CLOSING = 3 * M + PAY + SALE - sum(BILLS)


def force(*log, **sheets):
    return contents(*log, scenarios=()) | sheets


def night(**sheets):
    return replay("force", force(**sheets))


def logged(season, proposal):
    """The season's own replay, with a proposal's rows typed in by hand."""
    rows = {sheet: [*season[sheet], *proposal.rows.get(sheet, ())] for sheet in ("Scenarios", "Log")}
    return replay("force", {sheet: season[sheet] for sheet in ("Setup", "Roster", "Rules")} | rows)


def test_a_typed_game_shows_its_pay_bills_and_closing_balance_and_changes_no_total():
    report = night(**GAME)
    amounts = {line.row: line.amount for line in report.after_game.rows}
    assert amounts == {7: PAY, 9: SALE, **{row: -bill for row, bill in enumerate(BILLS, 14)}}
    assert report.after_game.line.endswith(f"Bills: {sum(BILLS):,}   ·   Closing balance: {CLOSING:,}")
    assert (report.totals.balance, report.games, report.problems) == (3 * M, [], [])
    assert "not recorded" in report.unrecorded and report.unrecorded in map(str, report.remarks)
    assert not night().unrecorded and not night(**{UNITS: [{"unit": "Puma"}]}).unrecorded


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({UNITS: [{"unit": "Puma", "work": "rep"}]}, 'E14: What to do: "rep" could be Repair or Replace.'),
        ({UNITS: [{"outcome": "da"}]}, "C14: This row names no unit."),
        ({UNITS: [{"unit": "Pumma", "outcome": "da"}]}, 'C14: Unknown unit "Pumma". Did you mean "Puma"?'),
        ({UNITS: [{"unit": "Puma", "outcome": "de", "count": 2}]}, "F14: Nothing in this row needs Count."),
        ({UNITS: [{"unit": "Puma", "outcome": "de", "work": "repa"}]}, "C14: Puma is destroyed"),
        ({"Score": []}, "D7: Limit: This is blank"),
        ({"Score": [{"limit": 2000}]}, "over the limit of 2,000"),
        ({"Wrecks": [{"what": "Wasp"}]}, "D9: The price of Wasp is unknown."),
    ],
)
def test_a_slip_is_told_at_its_cell_and_keeps_the_game_from_being_recorded(change, words):
    report = night(**GAME | change)
    assert report.after_game.line.startswith("Problem: ") and words in report.after_game.line
    assert report.problems == [] and report.unrecorded
    for command in NIGHT.record, NIGHT.apply_plan:
        with pytest.raises(RuleError, match=r"After game!"):
            command(report)


def test_what_is_typed_stays_with_its_unit_when_the_roster_or_the_line_up_changes():
    report = night(**GAME, Roster=ROSTER[2:] + ROSTER[:2], Ticks=[{"fielded": "x"}])
    assert report.after_game.rows == night(**GAME).after_game.rows


def test_a_killed_crew_is_not_said_to_live():
    report = night(Score=[WIN], **{UNITS: [{"unit": "Puma", "outcome": "de", "crew": "k"}]})
    workings = {line.row: line.working for line in report.after_game.rows}
    assert workings[14] == "Repair or Replace brings a new crew"


def test_a_sale_pays_for_a_repair_in_a_row_above_it():
    units = [{"unit": "Puma", "outcome": "de", "work": "repl"}, {"unit": "Griffin", "work": "s"}]
    report = night(Score=[{"limit": 3000}], **{UNITS: units})
    amounts = {line.row: line.amount for line in report.after_game.rows}
    assert 3 * M + amounts[7] < 4 * M and (amounts[14], amounts[15]) == (-4 * M, 2 * M)


def test_record_game_logs_it_once_and_clears_the_sheet(tmp_path):
    path = write(tmp_path / "f.xlsx", "force", force(**GAME, Ticks=[{"fielded": "x"}]))
    host = FakeHost(path)
    assert host.run("record") == f"Recorded game 1, with 9 Log rows. The balance is {CLOSING:,}."
    book, once = book_in(host.saved), host.data
    report = book.report()
    assert (report.totals.balance, report.problems, report.remarks) == (CLOSING, [], [])
    assert report.games[0].opponent == "=Foes" and report.line_up.units == []
    assert not any(row for name in GAME for row in book.contents()[name])
    assert host.run("record").startswith("Nothing to record") and host.data == once


@pytest.mark.parametrize("score", [{}, {"number": 1}])
def test_a_game_that_is_recorded_but_still_typed_is_not_logged_again(score):
    rows = NIGHT.record(night(**GAME)).rows
    again = GAME | dict(rows) | {"Score": [GAME["Score"][0] | score]}
    with pytest.raises(RuleError, match=r"scenario 1 again|reached 1 already"):
        NIGHT.record(night(**again))
    units = GAME[UNITS][:3]
    assert NIGHT.record(night(**again | {"Score": [GAME["Score"][0] | {"number": 2}], UNITS: units})).rows


def test_owxl_record_writes_a_copy_that_reads_right_unopened(owxl):
    before = write(Path("f.xlsx"), "force", force(**GAME)).read_bytes()
    assert "not recorded" in owxl("check", "f.xlsx").out
    assert f"{CLOSING:,}" in owxl("record", "f.xlsx", "-o", "g.xlsx").out
    assert "Nothing to record" in owxl("record", "g.xlsx", "-o", "h.xlsx").out
    assert Path("f.xlsx").read_bytes() == before
    assert [len(read_book(Path(name)).report().games) for name in ("g.xlsx", "h.xlsx")] == [1, 1]
    shown = seen(Path("g.xlsx").read_bytes())
    assert f"Balance: {CLOSING:,}" in shown["After game", 2, 0]
    assert shown["After game", 4, 0].startswith("No game is typed") and ("After game", 6, 0) not in shown


def test_a_full_log_is_recorded_into_an_upgraded_copy(owxl):
    path = write(Path("f.xlsx"), "force", force(**GAME))
    book = openpyxl.load_workbook(path)
    column = next(cell.column for cell in book["Log"][5] if cell.value == "Note")
    book["Log"].cell(read_book(path).areas["Log"].end.row - 2, column, "My last row")
    book.save(path)
    assert "Use owxl's Upgrade" in FakeHost(path).run("record")
    assert owxl("record", "f.xlsx", "-o", "g.xlsx").status == 0
    assert read_book(Path("g.xlsx")).report().totals.balance == CLOSING


@pytest.mark.parametrize("by", ["menu", "command"])
def test_a_wrecks_price_is_looked_up_again_after_one_was_typed_over(by, owxl):
    prices = [{"name": "Wasp", "cost": 1_600_000}, {"name": "Atlas", "cost": 8 * M}]
    wrecks = [{"what": "Atlas", "cost": 4 * M, "choice": "Sell"}, {"what": "Wasp", "choice": "Sell"}]
    path = write(Path("f.xlsx"), "force", force(Score=[WIN], Wrecks=wrecks, Units=prices))
    if by == "menu":
        (host := FakeHost(path.resolve())).run("record")
        Path("g.xlsx").write_bytes(host.data)
    else:
        owxl("record", "f.xlsx", "-o", "g.xlsx")
    book = openpyxl.load_workbook("g.xlsx")
    book["After game"]["C9"], book["After game"]["E9"], book["After game"]["D7"] = "Wasp", "s", 5000
    book.save("g.xlsx")
    report = read_book(Path("g.xlsx")).report()
    assert [entry.amount for entry in report.entries] == [1 * M, 400_000]
    assert {line.row: line.amount for line in report.after_game.rows}[9] == 400_000


def test_add_unit_prices_fills_in_the_wrecks(tmp_path, monkeypatch):
    monkeypatch.setenv("OWXL_DATA", str(tmp_path / "data"))
    (tmp_path / "units.csv").write_text(PRICES)
    catalog.add(tmp_path / "units.csv")
    wrecks = [{"what": "Wasp WSP-1A", "choice": "s"}, {"what": "Wasp WSP-1A", "cost": 400, "choice": "s"}]
    host = FakeHost(write(tmp_path / "f.xlsx", "force", force(Score=[WIN], Wrecks=wrecks)))
    host.run("unit_prices")
    amounts = {line.row: line.amount for line in book_in(host.saved).report().after_game.rows}
    assert (amounts[9], amounts[10]) == (1_646_640 // 4, 100)


def line_up(*ticks, log=(), **limits):
    sheets = {"Game limits": [limits], "Ticks": [{"fielded": tick} for tick in ticks]}
    return contents(*log) | sheets


@pytest.mark.parametrize(
    ("ticks", "limits", "names", "total"),
    [
        (("x", "", "", "yes"), {}, ["Griffin", "Tank"], 1000 + 660),
        ((), {"limit": 2450, "fill": "yes"}, ["Griffin", "Griffin #2", "Foot"], 1000 + 1320 + 100),
        (("no",), {"limit": 2450, "fill": "yes", "units": 2}, ["Griffin #2", "Puma"], 1320 + 1000),
        (("", "", "", "x"), {"limit": 2000, "fill": "yes"}, ["Griffin #2", "Tank"], 1320 + 660),
    ],
)
def test_a_line_up_is_ticked_or_filled(ticks, limits, names, total):
    report = replay("force", line_up(*ticks, **limits))
    assert (NIGHT.line_up(report), report.line_up.total) == (names, total)
    assert [row.name for row in report.line_up.rows if row.working.startswith("✓")] == names


@pytest.mark.parametrize(
    ("season", "words"),
    [
        (line_up("x", "x", limit=2000), "F7: The ticked units come to 2,320 BV, which is 320 over"),
        (line_up("x", "x", units=1), "H7: 2 units are ticked, of 1."),
        (line_up(fill="yes"), "F7: owxl fills up to a limit."),
        (line_up("x", log=[do("Destroyed", "Griffin")]), "F9: Griffin cannot take the field"),
        (line_up(*[""] * 5, "x"), "F14: There is no unit in this row."),
    ],
)
def test_a_wrong_line_up_is_told_and_is_neither_exported_nor_started(season, words):
    report = replay("force", season)
    assert words in report.line_up.line and report.problems == []
    for command in NIGHT.line_up, NIGHT.start:
        with pytest.raises(RuleError, match="Line-up!"):
            command(report)


def test_the_line_up_is_exported_and_printed_without_the_rest_of_the_force(tmp_path):
    book = read_book(write(tmp_path / "f.xlsx", "force", line_up("", "", "x", "x", limit=2000)))
    assert exported(book, Catalog([])).mul.count(b"<entity") == 2
    assert exported(book, Catalog([]), ["Foot"]).mul.count(b"<entity") == 1
    (form,) = (each for each in print_book(book, "f", tmp_path / "out").documents if "line-up" in each.name)
    printed = set(seen(form.read_bytes()).values())
    assert {"Puma", "Tank", 1660, 2000} <= printed and "Griffin" not in printed
    assert replay("force", contents()).omits("line-up")


def test_start_game_lists_the_line_up_and_keeps_what_is_typed(tmp_path):
    typed = [{"unit": "Foot", "outcome": "Fielded"}, {"unit": "Tank", "outcome": "da"}]
    season = line_up("", "", "x", "x", limit=2000) | {UNITS: typed}
    host = FakeHost(write(tmp_path / "f.xlsx", "force", season))
    assert host.run("start").startswith("Listed your line-up") and host.cursor == "After game!E7"
    found = book_in(host.saved).contents()
    assert found[UNITS][:3] == [{"unit": "Puma", "outcome": "Fielded"}, typed[1], {}]
    assert found["Score"] == [{"limit": 2000}]


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ({"limit": 6000}, {"limit": 2000}),
        ({"opponent": "Foes"}, {"opponent": "Foes", "limit": 2000}),
        ({"limit": 6000, "primary": 1}, {"limit": 6000, "primary": 1}),
    ],
)
def test_start_game_again_keeps_the_limit_of_a_game_that_is_scored(tmp_path, typed, left):
    host = FakeHost(write(tmp_path / "f.xlsx", "force", line_up("x", limit=2000) | {"Score": [typed]}))
    host.run("start")
    assert book_in(host.saved).contents()["Score"] == [left]


def test_without_a_line_up_start_game_again_keeps_who_was_fielded(tmp_path):
    typed = {"unit": "Tank", "outcome": "Fielded"}
    host = FakeHost(write(tmp_path / "f.xlsx", "force", force(**{UNITS: [typed]})))
    host.run("start")
    assert [row for row in book_in(host.saved).contents()[UNITS] if "outcome" in row] == [typed]


def test_without_a_line_up_start_game_lists_the_ready_units_and_claims_nothing(tmp_path):
    host = FakeHost(write(tmp_path / "f.xlsx", "force", contents(do("Destroyed", "Puma"))))
    host.run("start")
    book = book_in(host.saved)
    assert list(filter(None, book.contents()[UNITS])) == [
        {"unit": name} for name in ("Griffin", "Griffin #2", "Tank", "Foot")
    ]
    assert not book.report().unrecorded


def test_the_plan_weighs_keeping_each_wreck_against_selling_it():
    terms = {"reserve": 8 * M, "gunnery": 8, "piloting": 8}
    wrecks = [WASP, {**WASP, "what": "Atlas", "cost": 8 * M, "bv": 1900}]
    report = night(Score=[WIN], Wrecks=wrecks, **{"Plan terms": [terms]})
    options = [(line.what, line.amount, line.gain, line.verdict[0]) for line in report.plan.listed]
    assert options == [
        ("Wasp: Keep salvage", -1 * M, 400, "✓"),
        ("Atlas: Sell salvage", 2 * M, 0, "✓"),
        ("Wasp: Sell salvage", 500_000, 0, "T"),
        ("Atlas: Keep salvage", -4 * M, 1900, "T"),
    ]
    assert report.plan.closing == 3 * M + 7 * M + 2 * M - 1 * M
    advice = {line.row: line.working for line in report.after_game.rows}[9]
    assert advice == "Sell for 500,000, or keep it for 1,000,000 and gain 400 BV? The plan keeps it."
    with pytest.raises(RuleError, match="Wasp is undecided"):
        NIGHT.record(report)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    outcomes=st.lists(st.sampled_from(["", "f", "da", "de", "cr", "ab"]), min_size=4, max_size=4),
    lost=st.integers(0, 27),
    choices=st.lists(st.sampled_from(["", "s", "k"]), max_size=2),
    reserve=st.integers(0, 12).map(M.__mul__),
    rules=st.sampled_from(["", "timetables", "design_quirks dropship"]),
)
def test_the_replay_shows_exactly_what_the_sheets_promised(outcomes, lost, choices, reserve, rules):
    names = "Griffin", "Griffin #2", "Puma", "Tank"
    units = [{"unit": name, "outcome": each} for name, each in zip(names, outcomes, strict=True)]
    units.append({"unit": "Foot", "outcome": "t" * bool(lost), "count": lost})
    season = contents(on=rules, scenarios=[{"limit": 5000}]) | {
        "Score": [WIN],
        "Wrecks": [{**WASP, "choice": choice} for choice in choices],
        UNITS: units,
        "Plan terms": [{"reserve": reserve}],
    }
    report = replay("force", season)
    game = logged(
        season,
        NIGHT.record(replay("force", season | {"Wrecks": [w for w in season["Wrecks"] if w["choice"]]})),
    )
    assert (game.totals.balance, game.problems) == (report.after_game.closing, [])
    if (proposal := NIGHT.apply_plan(report)).rows:
        after = logged(season, proposal)
        assert (after.totals.balance, after.problems) == (report.plan.closing, [])
        assert after.totals.undamaged_bv == game.totals.undamaged_bv + report.plan.gain


def test_apply_plan_logs_it_once(tmp_path):
    terms = {"gunnery": 8, "piloting": 8, "left_alone": "tank; Ada"}
    losses = do("Damaged", "Puma"), do("Damaged", "Tank"), do("Destroyed", "Griffin")
    host = FakeHost(write(tmp_path / "f.xlsx", "force", contents(*losses) | {"Plan terms": [terms]}))
    assert host.run("apply_plan").endswith("1 row, for 1,000 more undamaged BV. The balance is 8,000,000.")
    once = host.data
    assert book_in(host.saved).report().totals.balance == 8 * M
    assert host.run("apply_plan").startswith("Nothing to apply") and host.data == once


def test_owxl_plan_shows_and_logs_a_plan_for_a_format_1_workbook(owxl):
    before = read_book(RELEASED).report().totals
    run = owxl("plan", RELEASED, "--reserve", f"{before.balance - 200_000:,}", "-o", "planned.xlsx")
    after = read_book(Path("planned.xlsx")).report().totals
    assert before.balance - 200_000 <= after.balance < before.balance
    assert f"gains {after.undamaged_bv - before.undamaged_bv:,} BV" in run.out
    assert f"Closing balance: {after.balance:,}" in run.out
    assert "force workbook" in owxl("plan", ROOT / "workbooks" / "league.xlsx").err


def test_a_format_1_workbook_gets_the_sheets_by_upgrade_and_keeps_its_own_plan(tmp_path):
    book = openpyxl.load_workbook(RELEASED)
    book.create_sheet("Plan")["A1"] = "Take the bridge"
    book.save(path := tmp_path / "old.xlsx")
    assert "Upgrade adds one" in FakeHost(path).run("record")
    new = SavedWorkbook(upgraded(read_book(path), Host.LIBREOFFICE).data)
    assert {"Line-up", "After game", "Plan"} <= new.sheets.keys()
    assert new.grid("Plan (yours)").rows[0][0] == "Take the bridge"
    assert book_in(new).report().plan.gain > 0


def test_an_upgrade_keeps_a_game_that_is_half_typed(tmp_path):
    season = force(**GAME | {UNITS: [{}, *GAME[UNITS]]}, Ticks=[{}, {"fielded": "x"}])
    book = openpyxl.load_workbook(write(tmp_path / "f.xlsx", "force", season))
    book["After game"]["AB15"] = "Paint it"
    book.save(saved := BytesIO())
    old = book_in(SavedWorkbook(saved.getvalue()))
    data, notes = upgraded(old, Host.LIBREOFFICE)
    new = book_in(SavedWorkbook(data))
    assert (notes, new.contents()) == ([], old.contents())
    assert new.report().after_game.closing == CLOSING and "Paint it" in seen(data).values()


def test_a_lost_heading_is_told_and_nothing_is_recorded(tmp_path):
    book = openpyxl.load_workbook(path := write(tmp_path / "f.xlsx", "force", force(**GAME)))
    book["After game"]["E13"] = None
    book.save(path)
    assert 'The heading "What to do" is gone' in FakeHost(path).run("record")


def test_a_row_inserted_above_the_score_does_not_hide_it():
    assert night(**GAME | {"Score": [{}, *GAME["Score"]]}).after_game.closing == CLOSING
    assert "Only one such row is read" in night(Score=[WIN, WIN]).after_game.line


def test_an_upgrade_brings_back_a_deleted_sheet(libreoffice, tmp_path):
    with libreoffice.open(write(tmp_path / "f.xlsx", "force", force(**GAME))) as calc:
        calc.ask("delete_sheet", "Plan")
        book = book_in(SavedWorkbook(calc.save()))
    assert [problem.sheet for problem in book.report().problems] == ["Plan"]
    report = book_in(SavedWorkbook(upgraded(book, Host.LIBREOFFICE).data)).report()
    assert (report.problems, report.after_game.closing) == ([], CLOSING) and report.plan.listed


def test_a_usual_season_is_under_the_webs_limit():
    book = read_book(ROOT / "workbooks" / "cinder-lancers.xlsx")
    assert {"Line-up", "After game", "Plan"} <= book.areas.keys()
    assert sum(len(area.rows) * len(area.columns) for area in book.areas.values()) + 400 < WEB_CELLS
    assert len(book.areas["Log"].rows) > 250


NUMBERED = [row | {"row_order": number} for number, row in enumerate(ROSTER, 1)]


@pytest.mark.parametrize(
    "change",
    [
        {"Roster": NUMBERED[::-1]},
        {"Roster": NUMBERED[1:]},
        {"Roster": [{"unit": "Flea", "unit_type": "Mech", "bv": 300, "row_order": 6}, *NUMBERED]},
        {"Log": [do("Sell", "Ada", scenario=1)]},
        {"Log": [do("Sell", "Ada", scenario=1), new("Purchase")]},
        {"Log": [do("Refit", "Ada", scenario=1, what="Griffin II", cost=5 * M, bv=1100)]},
    ],
)
def test_a_tick_stays_with_its_unit(change):
    report = replay("force", line_up("", "", "x", "x") | {"Roster": NUMBERED} | change)
    assert (report.problems, sorted(NIGHT.line_up(report))) == ([], ["Puma", "Tank"])


def test_a_sold_units_tick_is_a_slip_and_its_row_is_free_after_the_next_game():
    log = [do("Sell", "Puma"), new("Purchase")]
    assert "F11: There is no unit in this row." in replay("force", line_up("", "", "x", log=log)).line_up.line
    later = contents(*log, new("Purchase", "Flea", scenario=2), scenarios=[WIN, WIN])
    rows = {line.name: line.row for line in replay("force", later).line_up.rows}
    assert (rows["Flea"], rows["Wasp"]) == (11, 14)


def test_every_unit_has_a_row_whatever_its_row_order():
    roster = [row | {"row_order": 100 * row["row_order"]} for row in NUMBERED]
    assert [line.row for line in night(Roster=roster).line_up.rows] == [9, 10, 11, 12, 13]


def test_under_a_contract_the_wrecks_that_are_typed_are_counted():
    terms = do("Contract term", count=60, option="Salvage Rights")
    season = contents(terms, on="chaos_campaign", scenarios=(), start=0) | {"Score": [WIN]}
    keep, sell = {**WASP, "choice": "k"}, {**WASP, "choice": "s"}
    assert (
        NIGHT.record(replay("force", season | {"Wrecks": [keep, sell]})).rows["Scenarios"][0]["wrecks"] == 2
    )
    assert "keep 1 of 2 wrecks" in replay("force", season | {"Wrecks": [keep, keep]}).after_game.line
    assert NIGHT.record(
        replay("force", season | {"Wrecks": [keep, keep], "Score": [WIN | {"wrecks": 4}]})
    ).rows


def test_apply_plan_records_the_game_even_if_there_is_nothing_to_buy():
    proposal = NIGHT.apply_plan(night(Score=[WIN], **{"Plan terms": [{"gunnery": 8, "piloting": 8}]}))
    assert proposal.words.startswith("Recorded game 1") and len(proposal.rows["Scenarios"]) == 1


@pytest.mark.parametrize(
    ("typed", "words"), [(2 / 3, "2/3"), ("4/7", "4/7"), (0.3333, "33.33%"), (0.5, "50%")]
)
def test_a_share_of_the_primary_reads_as_it_was_typed(typed, words):
    (line,) = night(Score=[{"limit": 6000, "primary": typed}]).after_game.rows
    assert line.working.startswith(f"{words} of the primary")


@pytest.mark.parametrize("choice", ["s", ""])
def test_a_wrecks_price_serves_its_twin_that_is_sold_first(choice):
    report = night(Score=[WIN], Wrecks=[{**WASP, "choice": "k"}, {"what": "wasp", "choice": choice}])
    assert "500,000" in {line.row: line.working for line in report.after_game.rows}[10]


def test_the_plan_says_why_it_replaces_nothing_under_timetables():
    listed = replay("force", contents(do("Destroyed", "Puma"), on="timetables")).plan.listed
    assert {line.verdict for line in listed if "Replace" in line.what} == {"Adds no BV by the next game"}


def test_the_opponents_list_shows_a_pilots_wounds():
    season = contents(do("Pilot wounded", "Ada", count=3), on="timetables") | {"Ticks": [{"fielded": "x"}]}
    assert replay("force", season).line_up.units[0].notes == "Ready, pilot has 2 hits"
