"""What the organizer's commands share, and Print paperwork for a whole league."""

from pathlib import Path

from owxl.app.menu.asking import listed, one_of
from owxl.app.menu.steps import Message, Opened, Status, Steps
from owxl.core.errors import RuleError
from owxl.paperwork.batch import Batch
from owxl.paperwork.folder import OWN_FORMS, LeagueFiles
from owxl.paperwork.saving import PrintResult
from owxl.sheets.book import Book, owxl_book
from owxl.systems.kinds import LEAGUE
from owxl.xlsx.grids import SavedWorkbook


def open_league(opened: Opened) -> tuple[Book[SavedWorkbook], Path]:
    """The league's workbook, and the folder that it shares with its commanders'."""
    assert isinstance(opened.workbook, SavedWorkbook)
    book = owxl_book(opened.workbook)
    if not book or book.kind.name != LEAGUE:
        raise RuleError("This is for an organizer. Open the league's own workbook, and choose it there.")
    if not opened.folder:
        raise RuleError("Save this workbook on your computer first, in one folder with the commanders'.")
    return book, opened.folder


def print_league(opened: Opened) -> Steps[tuple[PrintResult, Path]]:
    """What was printed, and in which folder."""
    book, folder = open_league(opened)
    found, output, templates = LeagueFiles.among([folder], book), folder / "paperwork", folder / OWN_FORMS
    found.league.require_sound()
    yield Status("Filling in the forms…")
    with Batch(found, output, templates if templates.is_dir() else None) as batch:
        rounds = {f"Round {number}": number for number in sorted(batch.rounds, reverse=True)}
        round = yield from one_of("What should the binder hold?", {**rounds, "The whole season": None})
        accepts = False
        if changes := batch.changes():
            yield Message(f"These have changed since they were printed.\n{listed(changes)}")
            options = {"Print them as findings of the audit": False, "Accept them": True}
            accepts = yield from one_of("What about those changes?", options)
        yield Status("Making the binder…")
        result = batch.print(True, round, accepts)
    if not result.documents:
        raise RuleError(f"There is nothing to print yet. Put the commanders' workbooks in {folder}.")
    return result, output
