"""The league's standings, next round and audit."""

from owxl.records.columns import DECIMAL, WHOLE
from tools.forms.kit import Chart, Col, Field, Fields, Rows, Section, Signatures, form


def standings() -> bytes:
    return form(
        "OW-9",
        "League standings",
        "standings.name",
        Section(
            "Season",
            Fields(
                Field("Season", "standings.season", 2),
                Field("Organizer", "standings.organizer", 3),
                Field("Edition", "standings.totals.edition"),
                Field("Games played", "standings.totals.games", 1.5, WHOLE),
                Field("Next round", "standings.totals.next_round", 1.5, WHOLE, strong=True),
            ),
        ),
        Section(
            "Standings: by fame, then by the lower cost of repairs and replacements",
            Rows(
                "standings.places",
                Col("Rank", "rank", 1.5, centred=True),
                Col("Force", "name", 7),
                Col("Commander", "commander", 6),
                Col("Games", "games", 2, WHOLE),
                Col("Byes", "byes", 1.5, WHOLE),
                Col("Fame", "fame", 2, DECIMAL),
                Col("Repair, replace", "repair_and_replace", 3.5, WHOLE),
                Col("Adjusted BV", "adjusted_bv", 2.5, WHOLE),
                rows=8,
                reserve=4,
            ),
        ),
        Section("Fame", Chart("standings.places", x="name", y="fame", rows=9)),
        Section(
            "Next round",
            Rows(
                "standings.pairings",
                Col("Game", "game", 2, centred=True),
                Col("Force", "force", 9),
                Col("Opponent", "opponent", 9),
                Col("Note", "note", 4.5),
                rows=4,
                reserve=2,
            ),
        ),
        Section(
            "Audit findings",
            Rows(
                "standings.problems",
                Col("Where", "where", 2, small=True),
                Col("Finding", "message", 5, small=True),
                rows=2,
                reserve=2,
            ),
        ),
        Section("Certified correct", Signatures("Organizer")),
    )


FORMS = {"standings.xlsx": standings}
