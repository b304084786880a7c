"""The sheets of a mercenary command's workbook."""

from dataclasses import replace

from owxl.records.layout import Asking, Chart, Kind, Listing, Migration, Summary
from owxl.systems.mercenaries.workbook import format_1
from owxl.systems.mercenaries.workbook.actions import STEPS
from owxl.systems.mercenaries.workbook.contract_inputs import CONTRACTS, NEGOTIATION, TERMS
from owxl.systems.mercenaries.workbook.inputs import COMMAND, EQUIPMENT, HISTORY, PEOPLE, SHIPS, WORKSHOP
from owxl.systems.mercenaries.workbook.log_inputs import LOG
from owxl.systems.mercenaries.workbook.report import CommandReport
from owxl.systems.mercenaries.workbook.reporting import report

_LOG = replace(
    LOG,
    in_view=("change", "working"),
    events=tuple(Asking(action, step.cells) for action, step in STEPS.items() if action),
    explained=("name", "what", "count", "amount"),
)

KIND = Kind(
    name="command",
    title="Mercenary command",
    sheets=(
        Summary(
            "Summary",
            "Worked out from the other sheets. Start with Command, People and Equipment.",
            figures=("totals", "rating", "support"),
        ),
        COMMAND,
        PEOPLE,
        EQUIPMENT,
        SHIPS,
        HISTORY,
        CONTRACTS,
        TERMS,
        _LOG,
        Listing("Cash flow", "The war chest month by month, then the forecast.", "cash_flow", rows=120),
        Listing(
            "Roster", "Everyone and everything today, by the names that the Log uses.", "roster", rows=180
        ),
        NEGOTIATION,
        Listing(
            "Bargaining", "For the last offer on Contracts: what each next point would buy.", "gains", rows=16
        ),
        Summary(
            "Payment",
            "The contract under way, or else the latest. Nothing to type here.",
            figures=("rights", "payment", "prospects", "salvage", "basis"),
            chart=Chart("War chest after each month of the Log", "Cash flow", x="elapsed", y="balance"),
        ),
        Listing("Sub-units", "Each company's strength and cost.", "organization", rows=20),
        Listing("Staffing", "The posts that the book expects, and who fills them.", "posts", rows=10),
        WORKSHOP,
    ),
    report=CommandReport,
    replay=report,
    headline=("balance", "rating", "payroll_monthly"),
    migration=Migration(
        format=1,
        retired=format_1.RETIRED,
        tables=(CONTRACTS, TERMS, _LOG),
        convert=format_1.convert,
        notice=format_1.NOTICE,
    ),
)
