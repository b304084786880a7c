"""What stands beside a row: its working, and the cells that its action lights."""

from owxl.systems.mwmel.workbook.choices import Action
from owxl.systems.mwmel.workbook.inputs import LOGISTICS
from tests.mwmel.seasons import clean, raid, season


def test_a_match_and_its_rebuild_read_as_sums():
    rebuild = {"after": 1, "action": "Rebuild", "stock": "Mercenary"}
    report = clean(raid("WWLLL"), Logistics=[rebuild])
    assert report.matches[0].working == (
        "900 t of Mercenary stock from wrecks (900,000), "
        "less 1,300 t of 'Mechs lost (1,300,000) = -400,000 (§10)"
    )
    assert report.orders[0].working == (
        "1,300 t of 'Mechs rebuilt (1,300,000), less 900 t of Mercenary stock used (900,000), "
        "less 400 t bought (400,000) = 0 (§17)"
    )


def test_a_row_that_only_costs_reads_as_a_bill():
    travel = {"action": "Travel", "ships": "Monolith, Union", "jumps": 1}  # 39 tons and 36.
    (line,) = clean(unit={"consumable": 20}, Logistics=[travel]).orders
    assert line.change == -65_000
    assert line.working == "20 t of fuel burnt (10,000), plus 55 t of fuel bought (55,000) = 65,000 (§5)"


def test_every_action_lights_its_cells():
    assert [each.action for each in LOGISTICS.events] == list(Action)


def test_a_cell_that_is_not_lit_changes_nothing():
    cells = {"tons": 10, "stock": "Naval", "ships": "Jenny", "planet": "Styk", "cbills": 7, "note": "Why"}
    cells |= {"jumps": 0, "regiment": "First", "sector": "Eagle Region"}
    lit = {each.action: each.columns() for each in LOGISTICS.events}
    for action in Action:
        rows = (cells, {name: cell for name, cell in cells.items() if name in lit[action]})
        full, bare = (
            season(raid("WWWLL"), unit={"naval": 5000}, Logistics=[{"after": 1, "action": action, **row}])
            for row in rows
        )
        assert (full.totals, full.stores, full.orders, full.problems) == (
            bare.totals,
            bare.stores,
            bare.orders,
            bare.problems,
        ), action
