"""Writes the standings and the next round's games into the league's own workbook."""

from collections.abc import Sequence
from typing import Any

from owxl.core.errors import RuleError
from owxl.core.exact import counted
from owxl.paperwork.folder import LeagueFiles
from owxl.paperwork.standings import STANDINGS, compared
from owxl.records.imported import Summary
from owxl.records.league.inputs import ENTRANTS, FIXTURES, STANDINGS_SHEET, Standing
from owxl.records.league.report import ListedGame
from owxl.records.rows import header
from owxl.records.standings import Comparison
from owxl.sheets.book import Book
from owxl.sheets.edits import Change, NoRoomError, Values, appended


def league_standings(found: LeagueFiles) -> Comparison:
    """Those of the rule system that plays in rounds, even before any workbook has come in."""
    found.league.require_sound()
    kind = next(kind for kind, standings in STANDINGS.items() if standings.rounds)
    checked = compared(kind, [each.summary for each in found.checked()], found.league, found.printed())
    assert checked.comparison
    if not (checked.comparison.places or checked.comparison.new_games or found.league.schedule):
        raise RuleError(
            "There is no force yet. List them on the Forces sheet, or put their workbooks beside it."
        )
    return checked.comparison


def doubts(standings: Comparison) -> list[str]:
    """Why the standings may yet change, so that the next round had better wait."""
    return list(map(str, [*standings.awaited, *standings.report.problems]))


def standings_entered(book: Book[Any], standings: Comparison, pairs: bool) -> Change:
    """With `pairs`, the next round goes on the Games sheet, and its forces on an empty Forces sheet."""
    games = standings.new_games if pairs else ()
    forces = (
        [] if book.typed().get(ENTRANTS.name) else [{"name": name} for game in games for name in game.forces]
    )
    edits = _places_written(book, standings.places)
    edits += appended(book, {ENTRANTS.name: forces, FIXTURES.name: list(map(_fixture, games))})
    ranks = len(standings.places)
    said = [f"The {STANDINGS_SHEET.name} sheet now ranks {counted(ranks, 'force')}."] if ranks else []
    if games:
        said.append(f"Round {games[0].round} is on the {FIXTURES.name} sheet, where you may change it:")
    elif not standings.new_games:
        said.append(f"The {FIXTURES.name} sheet has the next round already. To pair it anew, clear its rows.")
    remarks = list(map(str, standings.report.remarks))
    return Change(edits, Summary(" ".join(said), list(map(_in_words, games)), remarks))


def _places_written(book: Book[Any], places: Sequence[Standing]) -> list[Values]:
    """Over those that were there."""
    name, no_room = STANDINGS_SHEET.name, NoRoomError(STANDINGS_SHEET.name, len(places))
    if not (grid := book.grids.get(name)):
        raise no_room
    index, columns = header(grid, Standing)
    first, used = grid.top + index + 1, book.typed()[name]
    if (prepared := book.areas.get(name)) and first + len(places) > prepared.end.row:
        raise no_room
    blanks = [[None]] * (used[-1][0].row + 1 - first - len(places) if used else 0)
    return [
        Values(
            grid.sheet, first, grid.left + column + 1, [*([getattr(each, field)] for each in places), *blanks]
        )
        for field, column in (columns.items() if places or blanks else ())
    ]


def _fixture(game: ListedGame) -> dict[str, Any]:
    return {
        "game": game.game,
        "round": game.round,
        **dict(zip(("force", "teammate"), game.side, strict=False)),
        **dict(zip(("opponent", "opponents_teammate"), game.opponents, strict=False)),
    }


def _in_words(game: ListedGame) -> str:
    against = f" v {' and '.join(game.opponents)}" if game.opponents else ", a bye"
    return f"{game.game}: {' and '.join(game.side)}{against}"
