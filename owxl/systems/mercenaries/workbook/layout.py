"""The sheets of a mercenary command's workbook."""

from owxl.records.layout import Chart, Kind, Listing, Summary
from owxl.systems.mercenaries.workbook.contract_inputs import CONTRACTS, NEGOTIATION, TERMS
from owxl.systems.mercenaries.workbook.format_1 import MIGRATION
from owxl.systems.mercenaries.workbook.inputs import COMMAND, EQUIPMENT, HISTORY, PEOPLE, SHIPS, WORKSHOP
from owxl.systems.mercenaries.workbook.log_inputs import LOG
from owxl.systems.mercenaries.workbook.report import CommandReport
from owxl.systems.mercenaries.workbook.reporting import report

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
        LOG,
        Listing("Cash flow", "The war chest month by month, then the forecast.", "cash_flow", rows=60),
        Listing(
            "Roster", "Everyone and everything today, by the names that the Log uses.", "roster", rows=120
        ),
        NEGOTIATION,
        Listing(
            "Bargaining", "For the last offer on Contracts: what each next point would buy.", "gains", rows=16
        ),
        Summary(
            "Payment",
            "The contract under way, or else the latest. Nothing to type here.",
            figures=("rights", "payment", "prospects", "salvage", "basis"),
            chart=Chart("War chest, month by month", "Cash flow", x="month", y="balance"),
        ),
        Listing("Sub-units", "Each company's strength and cost.", "organization", rows=20),
        Listing("Staffing", "The posts that the book expects, and who fills them.", "posts", rows=10),
        WORKSHOP,
    ),
    report=CommandReport,
    replay=report,
    headline=("balance", "rating", "payroll_monthly"),
    migration=MIGRATION,
)
