"""Today's force, or a line-up from it, for MegaMek and MekBay. The workbook is not changed."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from owxl.app.battle import battle_log
from owxl.catalog.index import Catalog, grouped
from owxl.core.errors import RuleError
from owxl.core.exact import counted
from owxl.core.names import fold, unknown
from owxl.imports.ids import give_ids
from owxl.imports.link import link_to
from owxl.imports.mul_writer import mul_of
from owxl.imports.resolve import catalogued
from owxl.records.imported import Entry, ImportedForce, Summary, listing
from owxl.sheets.book import Book


class Exported(NamedTuple):
    mul: bytes
    link: str
    summary: Summary


def exported(book: Book[Any], catalog: Catalog, line_up: Sequence[str] = ()) -> Exported:
    """`line_up` names units as the workbook does, or their pilots.

    Without it, the Line-up sheet chooses. If that is empty too, all that can fight go.
    """
    log, report = battle_log(book), book.report()
    force = ImportedForce(log.units(report), report.name)
    give_ids(force)
    from_sheet = book.kind.game_night.line_up(report) if book.kind.game_night and not line_up else []
    named = _named(force.entries, line_up or from_sheet)
    if not (going := named or [entry for entry in force.entries if not entry.absence]):
        raise RuleError("This workbook has no unit that can take the field. Add or mend one first.")
    unlisted = []
    for entry in going:
        if found := catalogued(entry, catalog):
            entry.unit = entry.unit.completed_by(found)
        else:
            unlisted.append(entry.unit.name)
    absent = [f"{entry.label} ({entry.absence})" for entry in force.entries if entry.absence and not named]
    damaged = [entry.label for entry in going if entry.damage.needs_repair]
    remarks = [
        *listing("Left out", absent),
        *listing("Damaged in the workbook but whole in the file, so mark the damage there", damaged),
        *listing("Not in the catalogue, so check that these load", list(dict.fromkeys(unlisted))),
    ]
    if report.problems:
        remarks.append(f"The workbook has {counted(len(report.problems), 'problem')}: run Check.")
    chosen_by = ", as the line-up has them" if from_sheet else ""
    summary = Summary(f"Exported {counted(len(going), 'unit')}{chosen_by}.", [], remarks)
    return Exported(mul_of(force.name, going), link_to(force.name, going), summary)


def _named(entries: list[Entry], names: Iterable[str]) -> list[Entry]:
    """A label may stand for several like units."""
    units = grouped((fold(entry.label), entry) for entry in entries)
    pilots = grouped((fold(entry.pilot), entry) for entry in entries if entry.pilot)
    chosen = {}
    for name in names:
        found = units.get(fold(name)) or pilots.get(fold(name), [])
        if len({entry.label for entry in found}) != 1:
            raise unknown(name, dict.fromkeys(entry.label for entry in found or entries), "unit")
        if (first := found[0]).absence:
            raise RuleError(f"{first.label} cannot take the field ({first.absence}). Leave it out.")
        chosen[first.label] = found
    return [entry for found in chosen.values() for entry in found]
