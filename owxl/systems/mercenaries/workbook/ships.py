"""What the Log's events do to ships alone: buying and chartering them, and their journeys."""

import re
from typing import Any

from owxl.core.errors import RuleError
from owxl.core.names import fold
from owxl.core.quote import Quote
from owxl.systems.mercenaries.workbook import transport_costs
from owxl.systems.mercenaries.workbook.career import Career, changed
from owxl.systems.mercenaries.workbook.hardware import bought
from owxl.systems.mercenaries.workbook.inputs import Condition, Ship, Tenure, Vessel
from owxl.systems.mercenaries.workbook.log_inputs import Action, LogRow

_VARIANT = re.compile(r" (Drop|Jump|War)Ship\b| *\(.*\)$")  # As in Invader JumpShip (2631).
VESSELS: dict[Action | None, Vessel] = {
    Action.BUY_DROPSHIP: Vessel.DROPSHIP,
    Action.BUY_JUMPSHIP: Vessel.JUMPSHIP,
    Action.BUY_WARSHIP: Vessel.WARSHIP,
}


def class_of(design: str) -> str:
    return _VARIANT.sub("", design)


def _new_ship(row: LogRow, **facts: Any) -> Ship:
    if not (row.name or row.what):
        raise RuleError("Type the ship's class under What.", "what")
    if not row.count and facts["vessel"] is not Vessel.WARSHIP:
        load = "lances and platoons" if facts["vessel"] is Vessel.DROPSHIP else "DropShips"
        raise RuleError(f"Type under Count how many {load} it carries.", "count")
    source = row.source._replace(cells={"dropship": row.source.cells.get("what", (0, 0))})
    facts |= {"name": row.name, "dropship": class_of(row.what), "capacity": row.count}
    return changed(Ship(source=source), price=row.price, **facts)


def buy_ship(career: Career, row: LogRow) -> Quote:
    return bought(row, career.add(_new_ship(row, vessel=VESSELS[row.action])))


def charter(career: Career, row: LogRow) -> Quote:
    """C-bills are its rate for one jump."""
    if row.amount == 0:
        raise RuleError(f"A charter needs a rate. For a free ship, choose {Action.BUY_DROPSHIP}.", "amount")
    ship = career.add(_new_ship(row, vessel=Vessel.DROPSHIP, tenure=Tenure.CHARTERED, rate=row.amount or 0))
    rate = transport_costs.charter(career.tables, ship, 1)
    return Quote.note(f"{ship.label} is paid for at the next Sign or Travel. One jump: {rate.working}")


def _ship(career: Career, row: LogRow) -> Ship:
    if not isinstance(ship := career.hardware(row.name)[0], Ship):
        raise RuleError(f"{row.action} is for a ship. Name one.", "name")
    return ship


def release(career: Career, row: LogRow) -> Quote:
    if (ship := _ship(career, row)).tenure in (None, Tenure.OWNED):
        raise RuleError(f"{ship.label} is your own. Sell it or Store it.", "name")
    _part_with(career, ship)
    refund = ". Its charter is not refunded" if ship.paid and ship.chartered else ""
    return Quote.note(f"{ship.label} leaves{refund}")


def _part_with(career: Career, ship: Ship) -> None:
    career.change([ship], 1, list(Condition), lambda each: changed(each, status=Condition.SOLD))


def stay_behind(career: Career, row: LogRow) -> Quote:
    ship = _ship(career, row)
    career.ships[fold(ship.label)] = (changed(ship, stays=True),)
    return Quote.note(f"{ship.label} sits out {'this' if career.service else 'the next'} journey")


def set_out(career: Career) -> None:
    """Mark the ships whose journey has been paid for."""
    career.ships = {key: (changed(ship, paid=True),) for key, (ship,) in career.ships.items()}


def arrive(career: Career) -> None:
    """The journey is over, and so are its charters."""
    for ship in career.all_ships():
        if ship.paid and ship.chartered:
            _part_with(career, ship)
        else:
            career.ships[fold(ship.label)] = (changed(ship, paid=False, stays=False),)


def travel(career: Career, row: LogRow) -> Quote:
    """Jumps that no employer pays for. Under contract, it bills only the ships that joined after signing."""
    if row.amount is not None:
        bill = Quote.of("Travel", row.amount, "as typed")
    elif row.count:
        bill = transport_costs.passage(career.tables, career.all_ships(), row.count)
    else:
        raise RuleError("Type the jumps under Count, or the fare under C-bills.", "count")
    set_out(career)
    if not career.service:
        arrive(career)
    return -bill
