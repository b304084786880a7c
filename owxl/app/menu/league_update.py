"""Bring the league up to date."""

from owxl.app.league_update import updated
from owxl.app.menu.asking import listed, paragraphs, unused_path
from owxl.app.menu.league import open_league
from owxl.app.menu.steps import GetWorkbook, Open, Status, Steps
from owxl.app.program import Program


def run(program: Program) -> Steps[None]:
    book, folder = open_league((yield GetWorkbook()))
    yield Status("Copying the commanders' workbooks…")
    stem = folder.name.partition(" updated")[0]
    result = updated(folder, unused_path(folder.parent, f"{stem} updated", ""), book)
    closing = "Close this workbook before you open its copy there." if result.changed else ""
    yield paragraphs(result.headline, closing, listed(result.problems))
    if result.changed:
        yield Open(result.folder)
