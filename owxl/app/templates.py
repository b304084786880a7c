"""Copies the stock forms, lists what a form can show, checks a league's own forms, and prints forms blank."""

from pathlib import Path
from typing import Any, NamedTuple

from owxl.app.paths import AnyPath, Paths, as_paths
from owxl.core.errors import Problem, RuleError
from owxl.core.files import create_file, read_bytes
from owxl.core.names import unknown
from owxl.paperwork.checking import LeagueBook
from owxl.paperwork.documents import Document, DocumentSet
from owxl.paperwork.forms import Form, forms_in_use, template_paths, templates_in
from owxl.paperwork.pdfs import ToPdf
from owxl.paperwork.saving import PrintResult, Progress, no_progress, save
from owxl.paperwork.subjects import subjects
from owxl.sheets.book import Book
from owxl.xlsx.forms.placeholders import Paper, Placeholder, placeholders_under


class CopiedTemplate(NamedTuple):
    path: Path
    is_new: bool  # Otherwise a file of its name was there, and is kept.


class CheckedTemplate(NamedTuple):
    path: Path
    problems: list[Problem]  # What keeps it from being filled, or else what its documents will lack.
    subject: str  # It is filled for each of these. Empty if it cannot be filled.


def copy_templates(folder: AnyPath) -> list[CopiedTemplate]:
    copies = []
    for stock in template_paths():
        target = Path(folder, stock.name)
        if is_new := not target.exists():
            create_file(target, read_bytes(stock))
        copies.append(CopiedTemplate(target, is_new))
    return copies


def find_placeholders(words: str = "") -> dict[str, dict[str, Placeholder]]:
    """The placeholders that contain these words, by their paths, under a heading for each subject."""
    groups = {"On any form": placeholders_under("paper", Paper)}
    for subject in subjects():
        word = subject.first_word
        heading = f"One form for each {word}" + (
            f", with those of its {subject.kind}" if subject.each else ""
        )
        groups[heading] = placeholders_under(word, subject.roots[word])
    wanted = words.strip("{} ").lower()
    found = {
        heading: matches
        for heading, group in groups.items()
        if (matches := {path: each for path, each in group.items() if wanted in path})
    }
    if not found:
        raise unknown(words, (path for group in groups.values() for path in group), "placeholder")
    return found


def check_templates(paths: Paths) -> list[CheckedTemplate]:
    named = as_paths(paths)
    files = [file for path in named for file in (templates_in(path) if path.is_dir() else [path])]
    if not files:
        raise RuleError(f"There is no template in {named[0]}. Get some with: owxl templates copy -o FOLDER")
    return [
        CheckedTemplate(
            form.path, form.faults or form.warnings(), "" if form.faults else form.subject.first_word
        )
        for form in map(Form, files)
    ]


def print_blank_forms(
    folder: AnyPath,
    *,
    templates: AnyPath | None = None,
    league: AnyPath | Book[Any] | None = None,
    pdf: bool | ToPdf = False,
    progress: Progress = no_progress,
) -> PrintResult:
    """Write each form with nothing in it but the name and the logo from the `league`'s workbook."""
    league_book = _league_book(league)
    forms = forms_in_use(Path(templates) if templates else None, league_book.logo)
    blanks = [
        Document(
            f"blank-{form.path.stem}",
            form.title,
            form.blank(league_book.name),
            changes_by_itself=form.changes_by_itself,
        )
        for form in forms
        if not form.faults
    ]
    return save(
        [DocumentSet(documents=blanks)], Path(folder), league_book, forms, pdf, progress, "blank-forms"
    )


def _league_book(league: AnyPath | Book[Any] | None) -> LeagueBook:
    if not league:
        return LeagueBook()
    if isinstance(league, Book):
        return LeagueBook.of(league)
    from owxl.paperwork.folder import league_among, workbooks_in  # Pyodide cannot read a saved workbook.

    return league_among(workbooks_in([Path(league)]))
