"""Writes a run's documents, PDFs and binder in the output folder, and says how that went."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from owxl.core.errors import RuleError
from owxl.core.exact import counted
from owxl.paperwork import excel, soffice
from owxl.paperwork.checking import LeagueBook
from owxl.paperwork.documents import Document, DocumentSet
from owxl.paperwork.forms import Form
from owxl.paperwork.output import Origin, OutputFolder, UniqueNames, checksum, fit_name, taking_turns
from owxl.paperwork.pdfs import ToPdf, converted

if TYPE_CHECKING:
    from owxl.paperwork.binder import Binder

Progress = Callable[[str, int, int], None]  # The stage, how many are done, and of how many.


@dataclass
class PrintResult:
    documents: list[Path] = field(default_factory=list)  # The .xlsx files. Each one's PDF is beside it.
    binder: Path | None = None
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # What is worth saying, and yet is no problem.


def no_progress(stage: str, done: int, total: int) -> None:
    pass


def save(
    sets: Iterable[DocumentSet],
    folder: Path,
    league: LeagueBook,
    forms: Sequence[Form],
    pdf: bool | ToPdf,
    progress: Progress,
    binder_name: str = "binder",
    round: int = 0,
    whole_folders: Collection[Path] = (),
) -> PrintResult:
    """The faults and warnings of a league's own `forms` are told. A `pdf` of True finds a program.

    With a `round`, only its documents get PDFs. `sets` has every workbook of the `whole_folders`.
    """
    result = PrintResult(problems=[league.logo_problem] if league.logo_problem else [])
    to_pdf = _converter(pdf, result.notes)
    for form in forms:
        result.problems += [f"{form.path}: {fault}" for fault in form.faults]
        result.notes += [f"{form.path}: {warning}" for warning in form.warnings()]
    with taking_turns(folder):
        output, names = OutputFolder(folder, result.problems), UniqueNames()
        to_convert, outdated_binders = [], set()
        for each in sets:
            result.problems += each.problems
            result.notes += each.notes
            origin = Origin.of(each.source)
            (output.renewed if each.is_whole else output.kept).add(origin.source)
            for document in _in_owners_folder(each, names):
                if path := output.write(name := f"{document.name}.xlsx", document.data, origin):
                    result.documents.append(path)
                if name in output.changed:
                    outdated_binders.add(_rounds_binder(document.round))
                if to_pdf and round in (0, document.round):
                    to_convert.append(document)
        if to_pdf and to_convert:
            try:
                name = _rounds_binder(round) if round else f"{binder_name}.pdf"
                result.binder = _write_pdfs(to_convert, output, to_pdf, name, league.name, progress)
            except RuleError as error:
                result.problems.append(str(error))
        if count := _remove_outdated(output, whole_folders, [f"{binder_name}.pdf", *outdated_binders]):
            result.notes.append(f"Removed {counted(count, 'out-of-date file')} of an earlier run.")
        output.close()
    return result


def _rounds_binder(round: int) -> str:
    return f"round-{round}.pdf"


def _converter(pdf: bool | ToPdf, notes: list[str]) -> ToPdf | None:
    if pdf is not True:
        return pdf or None
    try:
        soffice.find_soffice()
    except RuleError as error:
        if excel.is_installed():
            return excel.to_pdf
        notes.append(f"{error} There are no PDFs without it, but the .xlsx files are written.")
        return None
    return soffice.to_pdf


def _in_owners_folder(found: DocumentSet, names: UniqueNames) -> Iterator[Document]:
    """Excel cannot have two files of one name open, so each bears its owner's name too."""
    prefix = owner = ""
    if found.owner and found.documents:
        folder = names.claim(fit_name(found.owner))
        number = folder.removeprefix(fit_name(found.owner))  # Such as " (2)".
        prefix, owner = f"{folder}/{folder} - ", found.owner + number
    for document in found.documents:
        yield document._replace(name=names.claim(prefix + document.name), owner=owner)


def _write_pdfs(
    documents: Sequence[Document],
    output: OutputFolder,
    to_pdf: ToPdf,
    name: str,
    title: str,
    progress: Progress,
) -> Path | None:
    """Write each document's PDF beside it, and then the binder. One made of the same bytes is used again."""
    in_order = sorted(documents, key=lambda each: each.owner.casefold())
    program = f"{to_pdf.__module__}.{getattr(to_pdf, '__qualname__', '')}".encode()
    made_from = [checksum(program + each.data) for each in in_order]
    kept = {
        place: pdf
        for place, each in enumerate(in_order)
        if not each.changes_by_itself and (pdf := output.made_from(f"{each.name}.pdf", made_from[place]))
    }
    wanted = {place: each.data for place, each in enumerate(in_order) if place not in kept}
    with ThreadPoolExecutor(1) as meanwhile:
        binding = meanwhile.submit(_binder, title, in_order, kept)
        fresh = converted(wanted, to_pdf, lambda done: progress("PDFs", done, len(wanted))) if wanted else {}
        binder = binding.result()
    binder.add(fresh)
    for place, document in enumerate(in_order):
        if binder.pages[place]:
            output.write(f"{document.name}.pdf", kept.get(place) or fresh[place], made_from=made_from[place])
        else:
            output.problems.append(f"No PDF could be made of {document.name}.xlsx, so the binder lacks it.")
    return output.write(name, data) if (data := binder.finish()) else None


def _binder(title: str, documents: Sequence[Document], pdfs: Mapping[int, bytes]) -> "Binder":
    from owxl.paperwork.binder import Binder  # Pyodide has no pypdf, and makes no PDFs.

    binder = Binder(title, [(each.owner, each.title) for each in documents])
    binder.add(pdfs)
    return binder


def _remove_outdated(output: OutputFolder, whole_folders: Collection[Path], binders: Sequence[str]) -> int:
    """Remove and count an earlier run's files: documents that are given no more, and PDFs that now differ."""
    stale = output.stale(whole_folders)
    documents = [name for name in (*stale, *output.changed) if name.endswith(".xlsx")]
    pdfs = (f"{name.removesuffix('.xlsx')}.pdf" for name in documents)
    return sum(map(output.remove, [*stale, *pdfs, *binders])) if documents else 0
