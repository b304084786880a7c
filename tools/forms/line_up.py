"""The list that a commander hands to the opponent before a game."""

from owxl.records.columns import WHOLE
from tools.forms.kit import Col, Field, Fields, Note, Rows, Section, Signatures, form


def line_up() -> bytes:
    return form(
        "OW-4",
        "Line-up",
        "force.name",
        Section(
            "Game",
            Fields(
                Field("Force", "force.name", 3),
                Field("Commander", "force.setup.commander", 3),
                Field("Faction", "force.setup.faction", 3),
                Field("Era", "force.setup.era", 3),
            ),
            Fields(
                Field("Fielded", "force.line_up.total", 2, WHOLE, strong=True),
                Field("Limit", "force.line_up.limit", 2, WHOLE),
                Field("BV or PV", "force.line_up.format", 2),
                Field("Opponent", "", 4),
                Field("Date", "", 2),
            ),
        ),
        Section(
            "Units",
            Rows(
                "force.line_up.units",
                Col("Unit", "name", 18),
                Col("Pilot", "pilot", 12),
                Col("Gunnery", "gunnery", 5, centred=True),
                Col("Piloting", "piloting", 5, centred=True),
                Col("Damage, abilities and C3", "notes", 16, small=True),
                Col("BV or PV", "points", 6, WHOLE, total="force.line_up.total"),
                rows=16,
                reserve=14,
            ),
            Note("BV is adjusted for skills, TAG and C3 among these units. {{force.line_up.notes}}", lines=3),
        ),
        Section("Agreed", Signatures("Commander", "Opponent")),
    )


FORMS = {"line-up.xlsx": line_up}
