"""Makes a workbook that is ready to fill in."""

from pathlib import Path

from owxl.app.house_rules import league_rows
from owxl.catalog import units_contents
from owxl.core.files import read_bytes
from owxl.records.imported import Rows
from owxl.records.layout import Kind
from owxl.records.rules_sheet import RULES_SHEET
from owxl.sheets.book import owxl_book
from owxl.sheets.contents import CREDIT, LOGO, UNITS_SHEET
from owxl.systems.kinds import LEAGUE, kind_named
from owxl.xlsx.grids import SavedWorkbook
from owxl.xlsx.package import is_workbook
from owxl.xlsx.reader import read_rules
from owxl.xlsx.starter import workbook
from owxl.xlsx.starter.inputs import looks_up


def new_workbook(
    kind_name: str,
    league: Path | None = None,
    catalog: Path | None = None,
    era: str = "",
    logo: Path | None = None,
) -> bytes:
    """A plain .xlsx file. With no `catalog`, its prices are the league's, or else the stored catalogue's."""
    kind = kind_named(kind_name)
    contents = leagues_rules(league, kind)
    if logo:
        contents[LOGO] = [{"image": read_bytes(logo)}]
    if kind.name == LEAGUE or any(map(looks_up, kind.inputs)):
        prices = leagues_prices(league) if league and not catalog else {}
        contents |= prices or units_contents(catalog, era)
    return workbook(kind, contents)


def leagues_prices(league: Path) -> dict[str, Rows]:
    """The Units sheet to which a league's audit holds every commander, with its credit, if it has one."""
    data = read_bytes(league)
    book = owxl_book(SavedWorkbook(data)) if is_workbook(data, league.suffix) else None
    contents = book.contents() if book else {}
    return {name: contents[name] for name in (UNITS_SHEET, CREDIT) if name in contents}


def leagues_rules(league: Path | None, kind: Kind) -> dict[str, Rows]:
    """The Rules sheet that a league's workbook gives to one kind, or nothing where there is no league."""
    return {RULES_SHEET: league_rows(read_rules(league), kind.systems)} if league else {}
