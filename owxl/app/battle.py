"""Logs in a workbook a battle that was played in MegaMek or MekBay."""

from typing import Any

from owxl.app.imported_files import place_of_code, remembering
from owxl.catalog.index import Catalog
from owxl.catalog.sheet import catalog_of
from owxl.core.errors import RuleError
from owxl.imports.battle import outcome
from owxl.imports.mul import Mul
from owxl.records.imported import BattleLog, ImportedForce, Summary
from owxl.sheets.book import Book
from owxl.sheets.edits import Change, appended
from owxl.systems.kinds import SYSTEM_OF


def battle_logged(book: Book[Any], mul: Mul, catalog: Catalog, scenario: int | None = None) -> Change:
    """Raises `NoRoomError` if the workbook must be upgraded first."""
    log = battle_log(book)
    if place := place_of_code(book, mul.code):
        cure = f"If it is another that ended just the same, remove {mul.code} from {place} first."
        return Change([], Summary(f"Nothing to add: this battle is there already. {cure}", [], []))
    report, own_prices = book.report(), catalog_of(book.units()).over(catalog)
    battle = outcome(mul, ImportedForce(log.units(report), report.name), own_prices)
    rows, summary = log.rows(battle, report, book.grids, scenario)
    edits = appended(book, rows)
    edits += remembering(book, mul.code) if edits else []
    return Change(edits, summary._replace(remarks=[*summary.remarks, *battle.remarks]))


def battle_log(book: Book[Any]) -> BattleLog:
    system = SYSTEM_OF.get(book.kind.name)
    if not (log := system and system.importer and system.importer.battles):
        raise RuleError(
            f"A {book.kind.name} workbook has no units to play in MegaMek. Name a force or a command."
        )
    return log
