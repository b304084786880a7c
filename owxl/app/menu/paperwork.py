"""Print paperwork."""

import os
import sys

from owxl.app.menu.asking import listed, paragraphs, usual_folder
from owxl.app.menu.steps import GetWorkbook, Open, Opened, Status, Steps
from owxl.app.print_forms import print_book
from owxl.app.program import Program
from owxl.core.errors import RuleError
from owxl.core.exact import counted
from owxl.paperwork.output import fit_name
from owxl.sheets.book import book_in
from owxl.systems.kinds import LEAGUE


def run(program: Program) -> Steps[None]:
    opened: Opened = yield GetWorkbook()
    book, on_computer = book_in(opened.workbook), sys.platform != "emscripten"
    if on_computer and book.kind.name == LEAGUE:
        from owxl.app.menu.league import print_league  # Pyodide cannot read the commanders' files.

        result, folder = yield from print_league(opened)
        problems = [each.replace(f"{opened.folder}{os.sep}", "") for each in result.problems]
    else:
        yield Status("Filling in the forms…")
        folder = usual_folder(opened.folder) / f"{fit_name(opened.name)} paperwork"
        result = print_book(book, opened.name, folder, home=opened.folder, pdf=on_computer)
        problems = [each.removeprefix(f"{opened.name}: ") for each in result.problems]
        if not result.documents:
            raise RuleError(f"There is nothing to print from this workbook.\n{listed(problems)}".strip())
    yield paragraphs(
        f"Wrote {counted(len(result.documents), 'form')} in {folder}."
        + " The printout opens next." * on_computer,
        f"{counted(len(problems), 'problem')} to mend first:\n{listed(problems)}" if problems else "",
        listed([each.removeprefix(f"{opened.name}: ") for each in result.notes]),
    )
    yield Open(result.binder or (folder if result.documents[1:] else result.documents[0]))
