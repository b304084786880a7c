"""Add unit prices."""

from owxl.app import catalog
from owxl.app.menu.asking import WORKBOOKS, one_of, paragraphs
from owxl.app.menu.steps import Apply, AskFile, GetWorkbook, Message, Opened, Status, Steps
from owxl.app.program import Program
from owxl.app.unit_prices import prices_added
from owxl.catalog import store
from owxl.catalog.index import Catalog
from owxl.core.exact import counted
from owxl.records.layout import GAP
from owxl.sheets.book import named_range, owxl_book
from owxl.sheets.contents import UNIT_FACTS, facts_column
from owxl.sheets.edits import Formula


def run(program: Program) -> Steps[None]:
    opened: Opened = yield GetWorkbook()
    has_prices, known = bool(named_range(opened.workbook, UNIT_FACTS)), store.chosen(None)
    if has_prices or not known.units:
        known = yield from _catalogue(known, has_prices)
    edits, sheet, added = prices_added(opened.workbook, known)
    if not edits:
        yield Message(f"The sheet {sheet} has all these units already, and keeps its own prices for them.")
        return
    yield Apply(edits)
    done = f"Added {counted(added, 'unit')} to the sheet {sheet}."
    if has_prices:
        yield Message(f"{done} Those that it had keep their prices.")
    elif any(isinstance(edit, Formula) for edit in edits):
        now: Opened = yield GetWorkbook()
        before, after = (_totals(each) for each in (opened, now))
        yield paragraphs(
            f"{done} Choosing a unit's name now fills in its blank figures, which you may overtype.",
            f"That changed your totals.\nBefore: {before}\nNow: {after}" if before != after else "",
        )
    else:
        yield paragraphs(
            done,
            f"For the price of the unit that B4 names, type:\n"
            f"=VLOOKUP(TRIM(B4),{UNIT_FACTS},{facts_column('Cost')},FALSE)",
            known.notice,
        )


def _totals(opened: Opened) -> str:
    book = owxl_book(opened.workbook)
    return book.report().banner.replace(GAP, "; ") if book else ""


def _catalogue(known: Catalog, has_prices: bool) -> Steps[Catalog]:
    """What is fetched is stored too, for each workbook after this one."""
    options = {"The list that owxl already has": "stored"} if known.units else {}
    options |= {
        "Download MekBay's list of units": "download",
        "A list of units that I have as a file": "file",
    }
    source = yield from one_of(
        "This workbook has unit prices, and will keep them. Where should more units come from?"
        if has_prices
        else "owxl comes with no unit prices. Where should it get them?",
        options,
    )
    if source == "download":
        yield Status("Downloading MekBay's list of units. This may take a few minutes…")
        return catalog.update().whole
    if source == "file":
        return catalog.add((yield AskFile("The list of units", f"*.json;*.csv;{WORKBOOKS}"))).whole
    return known
