"""Fills in the forms of saved files, or of one workbook that is already read, and writes them in a folder.

One workbook's forms can be filled under Pyodide, so what reads files or starts processes is imported
where it is used.
"""

from pathlib import Path
from typing import Any, Literal

from owxl.app.paths import AnyPath, Paths, as_paths
from owxl.core.names import fold
from owxl.paperwork.checking import LeagueBook, replayed
from owxl.paperwork.documents import documents_of
from owxl.paperwork.forms import forms_in_use
from owxl.paperwork.pdfs import ToPdf
from owxl.paperwork.saving import PrintResult, Progress, no_progress, save
from owxl.sheets.book import Book
from owxl.sheets.workbook import OpenWorkbook
from owxl.systems.kinds import LEAGUE


def print_forms(
    paths: Paths,
    folder: AnyPath,
    *,
    templates: AnyPath | None = None,
    pdf: bool | ToPdf = False,
    round: int | Literal["last"] | None = None,
    accept_changes: bool = False,
    progress: Progress = no_progress,
    processes: int | None = 1,
) -> PrintResult:
    """Write every document of these workbooks, CSV rosters and folders, as `owxl paperwork` does.

    `templates` is a folder of a league's own forms. `pdf` is True to have PDFs made, and a binder, or else a
    function that makes the PDFs. With a `round`, those are of that round alone. `accept_changes` lets rounds
    differ from how they were printed before. `processes=None` uses as many cores as pay; with that or any
    number over 1, the calling script needs the guard `if __name__ == "__main__":`.
    """
    from owxl.paperwork.batch import Batch
    from owxl.paperwork.folder import LeagueFiles

    found = LeagueFiles.among(as_paths(paths))
    with Batch(found, Path(folder), Path(templates) if templates else None, progress, processes) as batch:
        return batch.print(pdf, round, accept_changes)


def print_book(
    book: Book[Any],
    name: str,
    folder: AnyPath,
    *,
    home: Path | None = None,
    templates: AnyPath | None = None,
    pdf: bool | ToPdf = False,
    progress: Progress = no_progress,
) -> PrintResult:
    """The same for one workbook, saved or open. `name` is what the user calls the workbook.

    If its league's workbook is beside it in its `home` folder, that gives the name, the logo and the rules.
    """
    league = _league_of(book, home)
    forms = forms_in_use(Path(templates) if templates else None, league.logo)
    documents = documents_of(replayed(book, name, league), forms, league.name)
    return save([documents], Path(folder), league, forms, pdf, progress)


def _league_of(book: Book[Any], home: Path | None) -> LeagueBook:
    if book.workbook is None or isinstance(book.workbook, OpenWorkbook):  # Pyodide reads no other file.
        return LeagueBook.of(book)
    from owxl.paperwork.folder import league_beside, league_of

    if book.kind.name == LEAGUE:
        return league_of(book)
    league = league_beside(home) if home else LeagueBook()
    listed = {fold(force.name) for force in league.forces}
    return league if not listed or fold(book.report().name) in listed else LeagueBook()
