"""Prints many files at once. All are filled before any is written, as the standings decide which count."""

import pickle
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Literal, Self

from owxl.core.errors import RuleError
from owxl.core.files import MEGABYTE
from owxl.paperwork import printed_rounds
from owxl.paperwork.checking import Checked, LeagueBook
from owxl.paperwork.documents import DocumentSet, documents_of
from owxl.paperwork.folder import LeagueFiles, by_layout, check_file
from owxl.paperwork.forms import Form, forms_in_use
from owxl.paperwork.pdfs import ToPdf
from owxl.paperwork.reuse import EarlierDocuments, Listing, listing
from owxl.paperwork.saving import PrintResult, Progress, no_progress, save
from owxl.paperwork.standings import STANDINGS, current, standings_of
from owxl.paperwork.workers import map_files
from owxl.records.standings import FileSummary

_IN_MEMORY = 10 * MEGABYTE  # A larger league's documents wait in a temporary file.


class Batch:
    """Entering it fills the forms of each file, which `print` then writes in the `folder`."""

    def __init__(
        self,
        found: LeagueFiles,
        folder: Path,
        templates: Path | None = None,
        progress: Progress = no_progress,
        processes: int | None = 1,
    ) -> None:
        self._found, self._folder, self._progress, self._processes = found, folder, progress, processes
        self._forms = forms_in_use(templates, found.league.logo)
        self._earlier = EarlierDocuments(folder, found.league, self._forms)
        self._summaries: list[FileSummary] = []
        self._listings: dict[str, Listing] = {}

    def __enter__(self) -> Self:
        templates = {form.path.resolve() for form in self._forms}
        files = [path for path in self._found.files if path.resolve() not in templates]
        job = partial(_fill, self._found.league, frozenset(self._found.named), self._forms, self._earlier)
        self._waiting = SpooledTemporaryFile(_IN_MEMORY)
        for done, filled in enumerate(map_files(job, by_layout(files), self._processes), 1):
            if filled:
                documents, summary, key = filled
                pickle.dump(documents, self._waiting)
                self._summaries.append(summary)
                if documents.is_whole and not any(each.changes_by_itself for each in documents.documents):
                    self._listings[key] = listing(documents.documents)
            self._progress("Workbooks", done, len(files))
        return self

    def __exit__(self, *_: object) -> None:
        self._waiting.close()

    @property
    def rounds(self) -> set[int]:
        """Those that can have a binder."""
        return self._rounds(standings_of(self._summaries, self._found.league, {}))

    def _rounds(self, standings: Iterable[Checked]) -> set[int]:
        """An extra game that is played after the league's latest round goes with that round."""
        latest = max((each.comparison.latest_round for each in standings if each.comparison), default=0)
        played = (each for file in self._summaries if file.digest for each in file.digest.rounds.values())
        return {min(each, latest or each) for each in played} - {0}

    def changes(self) -> list[str]:
        """What has changed in rounds that were printed."""
        printed, files = self._found.printed(self._folder), current(self._summaries)
        findings = (each for file in files for each in printed_rounds.changes(file, printed))
        return [f"{each.path.name}, {each.problem}" for each in findings if not each.is_remark]

    def print(
        self, pdf: bool | ToPdf, round: int | Literal["last"] | None, accept_changes: bool
    ) -> PrintResult:
        league, folder = self._found.league, self._folder
        printed = {} if accept_changes else self._found.printed(folder)
        standings = list(standings_of(self._summaries, league, printed))
        comparisons = [each.comparison for each in standings if each.comparison]
        latest = max(rounds := self._rounds(standings), default=0)
        number = latest if round == "last" else round or 0
        if round is not None and not latest:
            raise RuleError("No force here has played a round. Print without one.")
        if round is not None and number not in rounds:
            raise RuleError(f"No workbook here has a game in round {number}. The last is round {latest}.")
        set_aside = {path for each in comparisons for path in each.set_aside}
        sets = self._document_sets(standings, set_aside, latest)
        pdf = pdf or bool(number)
        whole = self._whole_folders()
        result = save(
            sets, folder, league, self._forms, pdf, self._progress, round=number, whole_folders=whole
        )
        self._earlier.remember(self._listings)
        if comparisons:
            # A force that has something to mend is recorded once it is mended.
            faulted = {found.path for each in comparisons for found in each.findings if not found.is_remark}
            sound = (file for file in self._summaries if not file.problems and file.path not in faulted)
            printed_rounds.record(folder, sound)
        return result

    def _whole_folders(self) -> set[Path]:
        """The folders whose every workbook is in this batch."""
        named = self._found.named
        return {*self._found.folders, *(path.parent for path in self._found.files if path not in named)}

    def _document_sets(
        self, standings: Sequence[Checked], set_aside: Collection[Path], latest: int
    ) -> Iterator[DocumentSet]:
        """What shows the league or a force as it is today belongs to the `latest` round."""
        self._waiting.seek(0)
        for file in self._summaries:
            found: DocumentSet = pickle.load(self._waiting)
            if file.path in set_aside:
                yield DocumentSet(file.path)
            elif file.digest and STANDINGS[file.kind].rounds:
                rounds = {item: min(round, latest) for item, round in file.digest.rounds.items()}
                documents = [each._replace(round=rounds.get(each.item, latest)) for each in found.documents]
                yield replace(found, documents=documents)
            else:
                yield found
        for checked in standings:
            found = documents_of(checked, self._forms, self._found.league.name)
            round = latest if checked.comparison and checked.comparison.places else 0
            yield replace(found, documents=[each._replace(round=round) for each in found.documents])


def _fill(
    league: LeagueBook, named: Collection[Path], forms: Sequence[Form], earlier: EarlierDocuments, path: Path
) -> tuple[DocumentSet, FileSummary, str] | None:
    """One file's documents, what the standings need of it, and its key. This may run in another process."""
    key = earlier.key(path)
    try:
        if not (checked := check_file(path, league, named)):
            return None
        if checked.report and (documents := earlier.find(key)):
            return replace(documents_of(checked, [], league.name), documents=documents), checked.summary, key
        return documents_of(checked, forms, league.name), checked.summary, key
    except Exception as error:  # Whatever one file does, the other forces get their paperwork.
        failed = Checked(str(path), path, refusal=f"owxl failed on this file ({error!r}). Please report it.")
        return documents_of(failed, forms, league.name), failed.summary, key
