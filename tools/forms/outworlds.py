"""The forms of an Outworlds Wastes league."""

from collections.abc import Iterable, Iterator

from owxl.records.columns import DATE, DECIMAL, MONEY, WHOLE
from owxl.systems.outworlds.rules.bays import BayType
from owxl.systems.outworlds.workbook.force_sheets import UNIT_BAYS
from owxl.systems.outworlds.workbook.names import CATEGORIES, FACILITIES
from tools.forms.kit import Col, Field, Fields, Figure, Figures, Rows, Section, Signatures, form
from tools.forms.page import Page, Span

_SIGNATURES = Section("Certified correct", Signatures("Commander", "Organizer"))
_CHANGES = Section(
    "Changes",
    Rows(
        "force.refittings",
        Col("Action", "action", 3.2),
        Col("For", "subject", 6),
        Col("Working", "working", 9, small=True),
        Col("C-bills", "amount", 2.8, MONEY),
        rows=10,
        reserve=6,
    ),
)


class _NamedRows(Rows):
    """A list whose items are always the same, so that the blank form names them too."""

    def __init__(self, items: str, names: Iterable[str], *columns: Col) -> None:
        self.names = list(map(str, names))
        super().__init__(items, *columns, rows=len(self.names))

    def draw(self, page: Page, row: int, span: Span, numbers: Iterator[int]) -> int:
        end = super().draw(page, row, span, numbers)
        names, placeholder = iter(self.names), f"{{{{{self.items}.name}}}}"
        page.boxes = [
            box._replace(text=next(names)) if box.text == placeholder else box for box in page.boxes
        ]
        return end


def _entries(account: str, rows: int) -> Section:
    return Section(
        "Entries",
        Rows(
            f"{account}.entries",
            Col("Action", "action", 3.4),
            Col("For", "subject", 6.6),
            Col("Working", "working", 10.4, small=True),
            Col("C-bills", "amount", 2.8, MONEY, total=f"{account}.spent"),
            rows=rows,
            reserve=6,
        ),
    )


def roster() -> bytes:
    return form(
        "OW-1",
        "Force roster",
        "force.name",
        Section(
            "Force",
            Fields(
                Field("Force", "force.name", 3),
                Field("Commander", "force.setup.commander", 3),
                Field("Faction", "force.setup.faction", 3.5),
                Field("Era", "force.setup.era", 3),
            ),
            Fields(
                Field("Balance, C-bills", "force.totals.balance", 3, MONEY, strong=True),
                Field("Adjusted BV", "force.totals.adjusted_bv", 3, WHOLE, strong=True),
                Field("Ready BV", "force.totals.ready_bv", 2, WHOLE),
                Field("Open damage", "force.totals.open_damage", 2.5, MONEY),
                Field("Scenarios", "force.totals.scenarios", 1.5, WHOLE),
                Field("Fame", "force.totals.fame", 1.2, DECIMAL),
            ),
            Fields(
                Field("Allegiance", "force.employer", 3),
                Field("Edition", "force.rules.edition", 1.2),
                Field("Optional rules", "force.rules.optional", 9),
            ),
        ),
        Section(
            "Units",
            Rows(
                "force.units",
                Col("Bay", "bay", 7),
                Col("Unit", "name", 18),
                Col("Pilot", "pilot", 11),
                Col("Gunnery", "gunnery", 5, centred=True),
                Col("Piloting", "piloting", 5, centred=True),
                Col("Status", "status", 7, small=True),
                Col("Abilities", "abilities", 7, small=True),
                Col("C-bills", "cost", 7, MONEY, total="force.value"),
                Col("BV", "adjusted_bv", 5, WHOLE, total="force.totals.adjusted_bv"),
                rows=18,
                reserve=10,
            ),
        ),
        Section(
            "Bays",
            _NamedRows(
                "force.bays",
                BayType,
                Col("Bay type", "name", 2),
                Col("Units", "units", 1, WHOLE, total="force.totals.units"),
                Col("Bays used", "used", 1, WHOLE, total="force.totals.bays"),
                Col("Limit", "limit", 1, WHOLE),
                Col("C-bills", "cost", 1.5, MONEY, total="force.value"),
                Col("BV", "adjusted_bv", 1, WHOLE, total="force.totals.adjusted_bv"),
            ),
        ),
        _SIGNATURES,
    )


def logistics() -> bytes:
    return form(
        "OW-2",
        "Scenario logistics",
        "{{force.name}}: {{scenario.name}}",
        Section(
            "Scenario",
            Fields(
                Field("Force", "force.name", 2.7),
                Field("Commander", "force.setup.commander", 2.7),
                Field("Scenario", "scenario.number", 1.2, WHOLE),
                Field("Game", "scenario.game.game", 1.6),
                Field("Date", "scenario.game.date", 1.7, DATE),
                Field("Edition", "scenario.edition", 1.1),
            ),
            Fields(
                Field("Opponent", "scenario.opponent", 2.7),
                Field("Mission", "scenario.mission", 2.7),
                Field("Limit", "scenario.game.limit", 1.2, WHOLE),
                Field("BV or PV", "scenario.game.format", 1.6),
                Field("Primary share", "scenario.game.primary", 1.7, "0%"),
                Field("Fame", "scenario.game.fame", 1.1, DECIMAL),
            ),
            Fields(Field("How the pay was worked out", "scenario.game.working"), lines=2),
        ),
        Section(
            "Account, in C-bills",
            Figures(
                Figure("Starting balance", "scenario.opening", MONEY, strong=True),
                Figure("Objectives", "scenario.objectives", MONEY, "Objective pay and base pay"),
                Figure("Training", "scenario.training", MONEY, "Train and retrain"),
                Figure("Maintenance", "scenario.maintenance", MONEY, "Repair, replace, recruit and rearm"),
                Figure("Refits", "scenario.refits", MONEY, "Variants, customization and quirks"),
                Figure("Purchases", "scenario.purchases", MONEY, "New units"),
                Figure("Salvage", "scenario.salvage", MONEY, "Wrecks kept or sold, and units sold"),
                Figure("Other", "scenario.other", MONEY, "DropShip, transport, ransoms and rulings"),
                Figure("Total", "scenario.closing", MONEY, "Carried to the next scenario", strong=True),
            ),
        ),
        _entries("scenario", rows=14),
        _SIGNATURES,
    )


def dropship() -> bytes:
    return form(
        "OW-3",
        "DropShip sheet",
        "force.name",
        Section(
            "Ship",
            Fields(
                Field("DropShip", "force.setup.dropship", 3.5, strong=True),
                Field("Force", "force.name", 3),
                Field("Commander", "force.setup.commander", 3),
                Field("Points in reserve", "force.totals.dropship_points", 2.4, WHOLE, strong=True),
                Field("Edition", "force.rules.edition", 1.3),
            ),
        ),
        Section(
            "Customization",
            _NamedRows(
                "force.categories",
                CATEGORIES,
                Col("Category", "name", 5),
                Col("Level", "level", 1.3, centred=True),
                Col("Points", "points", 1.4, centred=True),
                Col("To raise", "next_level", 1.7, centred=True),
                Col("Effect", "benefit", 11),
            ),
        ),
        Section(
            "Bay limits",
            _NamedRows(
                "force.bays",
                BayType,
                Col("Bay type", "name", 2),
                Col("Exchanged", "shifted", 1, "+0;-0;0"),
                Col("Limit", "limit", 1, WHOLE),
                Col("Used", "used", 1, WHOLE, total="force.totals.bays"),
                Col("Units aboard", "units", 1, WHOLE, total="force.totals.units"),
            ),
        ),
        _CHANGES,
        _SIGNATURES,
    )


def full_dropship() -> bytes:
    return form(
        "OW-6",
        "Full DropShip sheet",
        "force.name",
        Section(
            "Ship",
            Fields(
                Field("DropShip", "force.setup.dropship", 3.5, strong=True),
                Field("Force", "force.name", 3),
                Field("Commander", "force.setup.commander", 3),
                Field("Cargo tons", "force.cargo.tons", 1.8, WHOLE),
                Field("Tons free", "force.cargo.free", 1.8, WHOLE, strong=True),
            ),
        ),
        Section(
            "Upgrades",
            _NamedRows(
                "force.categories",
                (*FACILITIES, UNIT_BAYS),
                Col("Category", "name", 5),
                Col("Level", "level", 1.3, centred=True),
                Col("Tons", "tons", 1.6, WHOLE, total="force.cargo.used", centred=True),
                Col("Effect", "benefit", 12),
            ),
        ),
        Section(
            "Unit bays",
            _NamedRows(
                "force.bays",
                BayType,
                Col("Bay type", "name", 2),
                Col("Built", "limit", 1, WHOLE),
                Col("Used", "used", 1, WHOLE, total="force.totals.bays"),
                Col("Units aboard", "units", 1, WHOLE, total="force.totals.units"),
                Col("Tons", "tons", 1, WHOLE, total="force.cargo.in_bays"),
            ),
        ),
        _CHANGES,
        _SIGNATURES,
    )


def _event_units(items: str) -> Rows:
    return Rows(
        f"event.{items}",
        Col("Unit", "name", 18),
        Col("Pilot", "pilot", 11),
        Col("Gunnery", "gunnery", 5, centred=True),
        Col("Piloting", "piloting", 5, centred=True),
        Col("Status", "status", 9, small=True),
        Col("C-bills", "cost", 7, MONEY),
        Col("BV", "adjusted_bv", 5, WHOLE, total=f"event.bv_{items}"),
        rows=4,
        total="Total BV",
    )


def event() -> bytes:
    return form(
        "OW-5",
        "Event sheet",
        "{{force.name}}: {{event.name}}",
        Section(
            "Scenario",
            Fields(
                Field("Force", "force.name", 3),
                Field("Commander", "force.setup.commander", 3),
                Field("Opponent", "event.opponent", 3),
                Field("Date", "event.game.date", 1.8, DATE),
                Field("Most BV", "event.most_bv", 1.3, WHOLE),
            ),
        ),
        Section("Force before", _event_units("before")),
        Section(
            "Account, in C-bills",
            Figures(
                Figure("Starting balance", "event.opening", MONEY, strong=True),
                Figure("Pay", "event.objectives", MONEY, "Base pay and objectives"),
                Figure(
                    "Entries below",
                    "event.spent",
                    MONEY,
                    "Training, maintenance, purchases, salvage and sales",
                ),
                Figure("Total", "event.closing", MONEY, "Carried to the next scenario", strong=True),
            ),
            Fields(Field("How the pay was worked out", "event.game.working"), lines=2),
        ),
        _entries("event", rows=9),
        Section("Force after", _event_units("after")),
        _SIGNATURES,
    )


FORMS = {
    "event-sheet.xlsx": event,
    "force-roster.xlsx": roster,
    "logistics-sheet.xlsx": logistics,
    "dropship-sheet.xlsx": dropship,
    "full-dropship-sheet.xlsx": full_dropship,
}
