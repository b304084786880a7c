"""A catalogue as the rows of a workbook's Units sheet."""

from pathlib import Path

from owxl.catalog.eras import introduced_by, last_year
from owxl.catalog.index import Catalog
from owxl.catalog.store import chosen
from owxl.catalog.table import UnitRow
from owxl.records.imported import Rows, sheet_row
from owxl.records.rows import Source, checked
from owxl.sheets.contents import CREDIT, UNITS_SHEET


def units_contents(catalog_file: Path | None, era: str = "") -> dict[str, Rows]:
    """The Units sheet and its credit, from a file or else the stored catalogue. Empty without either."""
    return sheet_contents(chosen(catalog_file), last_year(era))


def sheet_contents(catalog: Catalog, year: int) -> dict[str, Rows]:
    if not catalog.units:
        return {}
    return {
        UNITS_SHEET: list(map(sheet_row, introduced_by(year, catalog.units))),
        CREDIT: [{"text": catalog.credit}],
    }


def with_technology(rows: Rows, catalog: Catalog) -> Rows:
    """A Units sheet of format 1, with the column that it lacks."""
    known = {unit.name: unit.technology or None for unit in catalog.units}
    return [{**row, "tech": known.get(row.get("name", ""))} for row in rows]


def catalog_of(rows: Rows) -> Catalog:
    """A workbook's own prices, which a newer catalogue must not change."""
    read = (checked((Source(), row), UnitRow, []) for row in rows if row.get("name"))
    return Catalog(row.facts()._replace(tons=row.tons) for row in read)  # Its tons are already a squad's.
