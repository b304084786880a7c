"""The worked rows of the Outworlds guide give the amounts that it prints."""

import pytest

from owxl.records.columns import shown_fields
from owxl.systems.outworlds.workbook.inputs import LogRow, Scenario
from tests.cli.test_manual import TEXTS, tables
from tests.outworlds.seasons import play
from tools.examples.force_units import UNITS

ROSTER = [
    {"unit": name, "unit_type": "Mech", "bv": UNITS[name].bv, "cost": UNITS[name].cost}
    for name in ("Enforcer ENF-4R", "Wolverine WVR-6M", "Centurion CN9-A")
]


def worked(page, result, model):
    """Each table that has this column of results: its typed rows, and the results."""
    names = {field.column.title: field.name for field in shown_fields(model)}
    return [
        (
            [{names[title]: cell for title, cell in row.items() if title in names} for row in table],
            [int(row[result].replace(",", "")) for row in table],
        )
        for table in tables(TEXTS[page])
        if result in table[0]
    ]


def test_the_games():
    ((rows, pay),) = worked("outworlds.md", "Pay", Scenario)
    assert [game.pay for game in play(scenarios=rows).games] == pay


@pytest.mark.parametrize(
    ("page", "table", "on"),
    [
        ("outworlds.md", 0, ""),
        ("outworlds-optional.md", 0, "chaos_campaign"),
        ("outworlds-optional.md", 1, "full_dropship"),
    ],
)
def test_the_logs(page, table, on):
    rows, amounts = worked(page, "Amount", LogRow)[table]
    report = play(*rows, on=on, roster=ROSTER)
    assert (report.problems, [entry.amount for entry in report.entries]) == ([], amounts)
