"""Makes a workbook from a force that is kept elsewhere."""

from pathlib import Path
from typing import Any, NamedTuple

from owxl.app.new import leagues_rules
from owxl.catalog.eras import last_year
from owxl.catalog.index import Catalog
from owxl.catalog.sheet import catalog_of, sheet_contents
from owxl.core.errors import RuleError
from owxl.core.exact import counted
from owxl.imports.campaign import is_campaign
from owxl.imports.link import is_link
from owxl.imports.sources import read_force
from owxl.records.imported import Rows, Summary
from owxl.records.layout import Kind
from owxl.sheets.book import Book
from owxl.sheets.edits import Change, appended, filled_in
from owxl.systems.kinds import SYSTEM_OF, kind_named
from owxl.xlsx.starter import workbook


class Imported(NamedTuple):
    data: bytes  # A plain .xlsx file.
    summary: Summary


def imported(
    source: str, kind_name: str, catalog: Catalog, era: str = "", league: Path | None = None
) -> Imported:
    """`source` is a link or a file's path."""
    kind = kind_named(kind_name)
    contents, summary = force_contents(source, kind, catalog, era)
    return Imported(workbook(kind, contents | leagues_rules(league, kind)), summary)


def usual_kind(source: str) -> str:
    """The kind of workbook that holds the most of a source."""
    takers = ((name, system.importer) for name, system in SYSTEM_OF.items())
    campaign = not is_link(source) and is_campaign(Path(source))
    return next(name for name, each in takers if each and (each.takes_campaigns or not campaign))


def force_entered(book: Book[Any], source: str, catalog: Catalog) -> Change:
    """The edits that put a force in a workbook that has none. Its own prices come before the catalogue's."""
    contents, summary = force_contents(source, book.kind, catalog_of(book.units()).over(catalog))
    return Change([*filled_in(book, contents), *appended(book, contents)], summary)


def force_contents(
    source: str, kind: Kind, catalog: Catalog, era: str = ""
) -> tuple[dict[str, Rows], Summary]:
    if not ((system := SYSTEM_OF.get(kind.name)) and system.importer):
        raise RuleError(f"A {kind.name} workbook takes no import. Choose another kind.")
    units = sheet_contents(catalog, last_year(era))
    force = read_force(source, catalog)
    contents = system.importer.contents(force) | units
    if force.entries and not catalog.units:
        force.remarks.append(
            "There is no catalogue to fill in figures from. "
            "For one, choose Add unit prices or run owxl catalog update."
        )
    if catalog.notice:
        force.remarks.append(f"The catalogue: {catalog.notice}")
    notes = [f"{entry.unit.name}: {' '.join(entry.notes)}" for entry in force.entries if entry.notes]
    headline = f"Imported {counted(len(force.entries), 'unit')}."
    return contents, Summary(headline, list(dict.fromkeys(notes)), force.remarks)
