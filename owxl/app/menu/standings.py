"""Standings and next round."""

from owxl.app.menu.asking import listed, one_of, paragraphs
from owxl.app.menu.league import open_league
from owxl.app.menu.steps import Apply, GetWorkbook, GoTo, Status, Steps
from owxl.app.next_round import doubts, league_standings, standings_entered
from owxl.app.program import Program
from owxl.paperwork.folder import LeagueFiles
from owxl.records.league.inputs import FIXTURES, STANDINGS_SHEET
from owxl.sheets.look import HEADER_ROW


def run(program: Program) -> Steps[None]:
    book, folder = open_league((yield GetWorkbook()))
    yield Status("Reading the commanders' workbooks…")
    standings = league_standings(LeagueFiles.among([folder], book))
    waiting, pairs = doubts(standings), True
    if waiting and standings.new_games:
        options = {"Show the standings, and pair later": False, "Pair the next round all the same": True}
        pairs = yield from one_of(f"The standings may yet change.\n{listed(waiting)}", options)
        waiting = []
    edits, summary = standings_entered(book, standings, pairs)
    yield Apply(edits)
    games = [edit for edit in edits if edit.sheet == book.grids[FIXTURES.name].sheet]
    if games and not standings.places:
        yield GoTo(games[0].sheet, f"A{games[0].row}")
    else:
        yield GoTo(book.grids[STANDINGS_SHEET.name].sheet, f"A{HEADER_ROW + 1}")
    yield paragraphs(
        f"{summary.headline}\n{listed(summary.notes)}".strip(), listed([*waiting, *summary.remarks])
    )
