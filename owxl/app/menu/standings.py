"""Standings and next round."""

from owxl.app.menu.asking import listed, one_of, paragraphs
from owxl.app.menu.league import open_league
from owxl.app.menu.steps import Apply, GetWorkbook, GoTo, Message, Status, Steps
from owxl.app.next_round import doubts, league_standings, standings_entered
from owxl.app.program import Program
from owxl.paperwork.folder import LeagueFiles
from owxl.records.league.inputs import FIXTURES, STANDINGS_SHEET


def run(program: Program) -> Steps[None]:
    book, folder = open_league((yield GetWorkbook()))
    yield Status("Reading the commanders' workbooks…")
    standings = league_standings(LeagueFiles.among([folder], book))
    pairs = True
    if waiting := doubts(standings):
        yield Message(f"The standings may yet change.\n{listed(waiting)}")
        if standings.new_games:
            options = {"Show the standings, and pair later": False, "Pair it all the same": True}
            pairs = yield from one_of("What about the next round?", options)
    edits, summary = standings_entered(book, standings, pairs)
    yield Apply(edits)
    yield GoTo(book.grids[(STANDINGS_SHEET if standings.places else FIXTURES).name].sheet, "A1")
    yield paragraphs(f"{summary.headline}\n{listed(summary.notes)}".strip(), listed(summary.remarks))
