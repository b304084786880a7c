"""The Standard Form 3068 of a mercenary command or one of its sub-units, and the contract worksheet."""

from owxl.records.columns import DATE, DECIMAL, MONEY, PERCENT, WHOLE
from owxl.systems.mercenaries.workbook.contract_report import CHANGE
from owxl.systems.mercenaries.workbook.report import HOURS
from tools.forms.kit import (
    Beside,
    Chart,
    Col,
    Field,
    Fields,
    Figure,
    Figures,
    Note,
    PageBreak,
    Rows,
    Section,
    Signatures,
    form,
)


def _worked(label: str, path: str, format: str = MONEY, strong: bool = False) -> Figure:
    """A figure with its working in small print."""
    return Figure(label, path, format, f"{{{{{path}.working}}}}", strong)


_STRENGTH = (
    ("People", "people", 2, WHOLE),
    ("Units", "units", 2, WHOLE),
    ("Tons", "tons", 2, WHOLE),
    ("Monthly payroll", "payroll_monthly", 3, MONEY),
    ("Monthly maintenance", "maintenance_monthly", 3.6, MONEY),
    ("Man-hours needed", "hours_needed", 3.1, HOURS),
    ("Man-hours supplied", "hours_supplied", 3.3, HOURS),
)
_NOTE = Note(
    "Amounts are C-bills, shown to the nearest one, and a month is two pay periods. "
    "Man-hours are for a week, and include double duty."
)


def _people(roll: str, *columns: Col, by_hand: int, reserve: int) -> Rows:
    return Rows(
        f"{roll}.lines",
        Col("Rank and name", "title", 17),
        Col("Position", "position", 11, small=True),
        Col("Quality", "quality", 5, small=True, centred=True),
        Col("Assignment", "assignment", 14, small=True),
        Col("Remarks", "remarks", 9, small=True),
        Col("No.", "count", 3, WHOLE, total=f"{roll}.count"),
        *columns,
        Col("Monthly salary", "monthly", 7, MONEY, total=f"{roll}.monthly"),
        rows=1,
        by_hand=by_hand,
        reserve=reserve,
    )


def _warriors(unit: str, by_hand: int, reserve: int) -> Section:
    skills = (
        Col("Pil.", "piloting", 3, WHOLE, centred=True),
        Col("Gun.", "gunnery", 3, WHOLE, centred=True),
    )
    return Section(
        "Combat personnel and ship crews",
        _people(f"{unit}.warriors", *skills, by_hand=by_hand, reserve=reserve),
    )


def _staff(unit: str, by_hand: int, reserve: int) -> Section:
    hours = Col("Weekly hours", "hours", 6, HOURS, total=f"{unit}.staff.hours")
    return Section(
        "Technical and support staff", _people(f"{unit}.staff", hours, by_hand=by_hand, reserve=reserve)
    )


def _assets(unit: str, by_hand: int, reserve: int) -> Section:
    return Section(
        "Assets",
        Rows(
            f"{unit}.assets",
            Col("Unit", "name", 16),
            Col("Type", "kind", 9, small=True),
            Col("Tech", "tech", 6, small=True, centred=True),
            Col("Crew", "pilot", 10, small=True),
            Col("Assignment", "assignment", 13, small=True),
            Col("No.", "count", 3, WHOLE, total=f"{unit}.strength.units"),
            Col("Tons", "tons", 4, WHOLE, total=f"{unit}.strength.tons"),
            Col("Weekly hours", "hours", 5, HOURS, total=f"{unit}.strength.hours_needed"),
            Col("Monthly upkeep", "monthly", 6, MONEY, total=f"{unit}.assets_monthly"),
            rows=1,
            by_hand=by_hand,
            reserve=reserve,
        ),
    )


def sf3068() -> bytes:
    who, whole = "command.identity", "command.whole"
    parts = ("Quality", "Command", "Record", "Transport", "Technology", "Support")
    return form(
        "SF 3068",
        "Mercenary unit record",
        "command.name",
        Section(
            "Identification",
            Fields(
                Field("Mercenary command", "command.name", 3, strong=True),
                Field("Commanding officer", f"{who}.commander", 2.5),
                Field("Founded", f"{who}.founded", 0.9),
                Field("Home base", f"{who}.base", 1.4),
            ),
            Fields(
                Field("Brief history", f"{who}.story", 5.5),
                Field("Insignia and colors", f"{who}.insignia", 2.3),
                lines=3,
            ),
        ),
        Section(
            "Dragoons Rating",
            Fields(
                *(Field(part, f"command.rating.{part.lower()}", format=MONEY) for part in parts),
                Field("Total points", "command.rating.points", 1.1, MONEY, strong=True),
                Field("Rating", "command.rating.letter", 0.8, strong=True),
                Field("To next letter", "command.rating.to_next", 1.2, WHOLE),
            ),
        ),
        Section(
            "Service record",
            Rows(
                "command.history",
                Col("When", "year", 1.3, centred=True),
                Col("Contract", "name", 3.9),
                Col("Employer", "employer", 4.2, small=True),
                Col("Mission", "mission", 3.5, small=True),
                Col("Outcome", "outcome", 3.5, small=True),
                Col("Profit", "profit", 2.3, MONEY),
                Col("Record", "record", 1.6, MONEY),
                rows=1,
                by_hand=3,
                reserve=15,
            ),
        ),
        Section(
            "Strength and funds",
            Rows(
                "command.organization",
                Col("Sub-unit", "name", 7.8),
                Col("Quality", "quality", 2.7, total=f"{whole}.strength.quality"),
                *(Col(*column, total=f"{whole}.strength.{column[1]}") for column in _STRENGTH),
                rows=1,
                reserve=11,
            ),
            Fields(
                Field("Posts short", "command.support.shortages", 3),
                Field("Man-hours covered", "command.support.share", 1.3, PERCENT),
                Field("An idle month", f"{whole}.idle_month", 1.3, MONEY),
            ),
            Fields(
                Field("As of", "command.totals.as_of", 1.2),
                Field("Now", "command.totals.situation", 3),
                Field("In trust", "command.totals.trust", 1.2, MONEY),
                Field("Debt", "command.totals.debt", 1.2, MONEY),
                Field("War chest", "command.totals.balance", 1.4, MONEY, strong=True),
            ),
        ),
        Section(
            "Transport",
            Rows(
                "command.ships",
                Col("Ship", "name", 5),
                Col("Type", "vessel", 2.5, small=True),
                Col("Class", "dropship", 3),
                Col("Held as", "tenure", 2.5),
                Col("Capacity", "capacity", 2, WHOLE),
                Col("Monthly upkeep", "monthly", 3, MONEY),
                rows=1,
                by_hand=1,
                reserve=9,
            ),
        ),
        Section(
            "Damaged, wrecked, stored or missing",
            Rows(
                "command.out_of_action",
                Col("Name", "name", 6),
                Col("What", "kind", 5, small=True),
                Col("Status", "status", 3),
                Col("No.", "count", 1, WHOLE),
                Col("To repair or replace", "mending", 3.4, MONEY),
                rows=1,
                by_hand=1,
                reserve=15,
            ),
        ),
        _staff(whole, by_hand=6, reserve=23),
        _NOTE,
        PageBreak("Combat forces"),
        _warriors(whole, by_hand=16, reserve=39),
        _assets(whole, by_hand=13, reserve=31),
        Section(
            "Certified correct", Signatures("Commanding officer", "For the Review and Bonding Commission")
        ),
    )


def sub_unit_sf3068() -> bytes:
    """One page, which holds a company. What belongs to the whole command is on the command's form."""
    return form(
        "SF 3068",
        "Sub-unit record",
        "sub_unit.name",
        Section(
            "Identification and strength",
            Fields(
                Field("Mercenary command", "command.name", 2.6),
                Field("This form covers", "sub_unit.level", 1.4),
                Field("Commanding officer", "sub_unit.officer", 2.6),
                Field("Certified by", width=2),
            ),
            Fields(
                Field("Quality", "sub_unit.strength.quality", 2),
                *(
                    Field(title, f"sub_unit.strength.{name}", width, format)
                    for title, name, width, format in _STRENGTH
                ),
            ),
        ),
        _warriors("sub_unit", by_hand=11, reserve=23),
        _assets("sub_unit", by_hand=11, reserve=19),
        _staff("sub_unit", by_hand=2, reserve=19),
        _NOTE,
    )


def contract_worksheet() -> bytes:
    offer, basis, rights = "contract.offer", "contract.basis", "contract.rights"
    money, left, wrecks = "contract.payment", "contract.prospects", "contract.salvage"
    widths = (3, 9, 2)
    return form(
        "MRBC-1",
        "Contract worksheet",
        "contract.name",
        Section(
            "The offer",
            Fields(
                Field("Mercenary command", "command.name", 3),
                Field("Employer", f"{offer}.employer", 3),
                Field("Status", f"{rights}.status", 1.6),
                Field("Date signed", f"{offer}.date", 1.4, DATE),
            ),
            Fields(
                Field("Mission", f"{offer}.mission", 2.2),
                Field("World", f"{offer}.world", 1.8),
                Field("Sub-units, if not all", f"{offer}.formations", 2),
                Field("Against the Clans", f"{offer}.vs_clans", 1.6),
                Field("Months offered", f"{offer}.months", 1.4, WHOLE),
            ),
            Fields(
                Field("Primary objectives", f"{offer}.objective", 6.5),
                Field("Outcome", "contract.outcome", 2.5),
            ),
            Fields(
                Field("Dragoons Rating", f"{basis}.rating"),
                Field("Rating points", f"{basis}.points", format=MONEY),
                Field("Average quality", f"{basis}.quality"),
                Field("Negotiator's target", f"{basis}.target", 1.1, WHOLE),
                Field("Employer's target", f"{basis}.employer_target", 1.1, WHOLE),
                Field("Opening pool", f"{basis}.pool", format=WHOLE, strong=True),
            ),
        ),
        Section(
            "Rights",
            Fields(
                Field("Length in months", f"{rights}.months", format=WHOLE),
                Field("Multiplier change", f"{rights}.adjustment", format=CHANGE),
                Field("Command", f"{rights}.command"),
                Field("Remuneration", f"{rights}.remuneration"),
                Field("Salvage", f"{rights}.salvage"),
                Field("Signing bonus", f"{rights}.bonus", format=PERCENT),
            ),
            Fields(
                Field("Straight support", f"{rights}.straight", format=PERCENT),
                Field("Battle loss", f"{rights}.battle_loss", format=PERCENT),
                Field("Employer's ships", f"{rights}.transport"),
                Field("Owned transport", f"{rights}.owned", format=PERCENT),
                Field("Chartered transport", f"{rights}.chartered", format=PERCENT),
                Field("Jumps", f"{offer}.jumps", format=WHOLE),
            ),
        ),
        Section(
            "Payment",
            Figures(
                _worked("Monthly combat salaries", f"{basis}.salaries"),
                Figure("× Rating multiplier", f"{money}.rating_multiplier", DECIMAL),
                _worked("× Payment multiplier", f"{money}.multiplier", DECIMAL),
                Figure("Monthly pay", f"{money}.monthly", MONEY, strong=True),
                _worked("Monthly support costs", f"{basis}.support_costs"),
                _worked("Full rate, own ships", f"{money}.owned_rate"),
                _worked("Full rate, charters", f"{money}.chartered_rate"),
                _worked("Contract pay", f"{money}.pay"),
                _worked("+ Support pay", f"{money}.support"),
                _worked("+ Transport", f"{money}.transport"),
                Figure("Total payment", f"{money}.total", MONEY, strong=True),
                widths=widths,
            ),
            Note(
                "Contract pay is monthly pay × months. Support pay is support costs × months × its share. "
                "Transport is each full rate × its share."
            ),
        ),
        Section(
            "Fees and advance",
            Figures(
                _worked("– Commission's charge", f"{money}.commission"),
                _worked("– Overhead", f"{money}.overhead"),
                _worked("+ Signing bonus", f"{money}.bonus"),
                Figure("Net payment", f"{money}.net", MONEY, strong=True),
                _worked("Of which, the advance", f"{money}.advance"),
                widths=widths,
            ),
            Note(
                "Each is a share of the total payment (or, by a house rule, of the pay). "
                "Remuneration waives the overhead."
            ),
        ),
        Section(
            "Profit",
            Figures(
                _worked("– Charter bill", f"{left}.charters"),
                Figure("– Negotiator's fee", f"{left}.negotiator", MONEY),
                _worked("– Payroll, maintenance", f"{left}.upkeep"),
                Figure(
                    "+ Other items",
                    f"{left}.events",
                    MONEY,
                    "Repairs, salvage, extensions, pay lost by an early end, and other income and expenses",
                ),
                Figure("Profit", f"{left}.profit", MONEY, strong=True),
                widths=widths,
            ),
            Fields(
                Field("War chest before", f"{left}.opening", format=MONEY),
                Field("Lowest point", f"{left}.lowest", format=MONEY),
                Field("Reached in", f"{left}.lowest.working"),
                Field("Bought, sold, refitted", f"{left}.trade", 1.2, MONEY),
                Field("Loans outstanding", f"{left}.debt", format=MONEY),
                Field("War chest after", f"{left}.closing", format=MONEY, strong=True),
            ),
        ),
        Section("Agreed", Signatures("For the command", "For the employer", "For the Commission")),
        PageBreak("Accounts"),
        Beside(
            Section(
                "Cash flow",
                Rows(
                    "contract.cash_flow",
                    Col("Month", "month", 2.2, small=True, centred=True),
                    Col("When", "name", 3.5, small=True),
                    Col("In", "income", 3, MONEY),
                    Col("Out", "outgo", 3, MONEY),
                    Col("War chest", "balance", 3, MONEY),
                    rows=9,
                    reserve=21,
                ),
            ),
            Section("War chest", Chart("contract.cash_flow", x="name", y="balance", rows=10)),
        ),
        Section(
            "Salvage",
            Fields(
                Field("Our share", f"{wrecks}.share", 0.7, PERCENT),
                Field("All wrecks", f"{wrecks}.total", format=MONEY),
                Field("Ours", f"{wrecks}.ours", format=MONEY),
                Field("Employer's", f"{wrecks}.theirs", format=MONEY),
                Field("Kept or sold", f"{wrecks}.kept", format=MONEY),
                Field("Paid in exchange", f"{wrecks}.paid", 1.1, MONEY),
                Field("Excess to pay", f"{wrecks}.excess", format=MONEY),
            ),
        ),
        Section(
            "Ledger",
            Rows(
                "contract.ledger",
                Col("When", "when", 2.1, small=True),
                Col("Event", "kind", 3.3, small=True),
                Col("Who or what", "subject", 3.8, small=True),
                Col("Working", "working", 11, small=True),
                Col("Cash", "change", 2.2, MONEY),
                rows=1,
                by_hand=7,
                reserve=35,
            ),
        ),
        Section(
            "Bargaining",
            Rows(
                "contract.moves",
                Col("No.", "#", 0.9, centred=True),
                Col("By", "side", 3.1),
                Col("Move", "subject", 4.8),
                Col("Result", "terms", 3.7),
                Col("Working", "working", 8.6, small=True),
                Col("Points", "change", 1.4, CHANGE),
                Col("Pool", "pool", 1.3, DECIMAL),
                rows=1,
                by_hand=19,
                reserve=31,
            ),
        ),
    )


FORMS = {
    "sf3068.xlsx": sf3068,
    "sf3068-sub-unit.xlsx": sub_unit_sf3068,
    "contract-worksheet.xlsx": contract_worksheet,
}
