"""What a point-pool player reads."""

from dataclasses import dataclass
from typing import Annotated

from owxl.core.exact import Exact
from owxl.records.columns import MONEY, WHOLE, Column
from owxl.records.layout import Report
from owxl.systems.pool.workbook.inputs import Player


@dataclass(frozen=True)
class EventLine:
    row: int
    action: str
    unit: str
    amount: Annotated[Exact, Column("Change", MONEY, 9)]
    pool: Annotated[Exact, Column("Pool", WHOLE, 8)]
    army: Annotated[int, Column("Army", WHOLE, 8)]
    working: Annotated[str, Column("Working", width=38)]


@dataclass(frozen=True)
class UnitLine:
    name: Annotated[str, Column("Unit", width=32)]
    role: Annotated[str, Column("Type", width=18)]
    points: Annotated[int, Column("Points", WHOLE)]
    condition: Annotated[str, Column("Condition", width=14)]
    repair: Annotated[Exact | None, Column("To repair", WHOLE)]
    disband: Annotated[Exact | None, Column("If disbanded", WHOLE)]


@dataclass(frozen=True)
class BattleLine:
    number: Annotated[int, Column("Battle", WHOLE)]
    opponent: Annotated[str, Column("Opponent", width=30)]
    ending: Annotated[str, Column("Ending", width=20)]
    score: Annotated[Exact, Column("Score", WHOLE)]
    pool: Annotated[Exact, Column("Pool after", WHOLE)]


@dataclass(frozen=True)
class Totals:
    pool: Annotated[Exact, Column("Point pool", WHOLE), "What you can spend"]
    army_value: Annotated[int, Column("Army value", WHOLE), "Units that can take the field, damaged or not"]
    units: Annotated[int, Column("Units", WHOLE)]
    battles: Annotated[int, Column("Battles", WHOLE)]
    battle_score: Annotated[Exact, Column("Last battle's score", WHOLE), "Attendance is not score"]
    damaged: Annotated[str, Column("Damaged"), "They fight the next battle as they are, unless repaired"]


@dataclass(frozen=True, kw_only=True)
class PoolReport(Report):
    player: Player
    totals: Annotated[Totals, "The army today"]
    entries: list[EventLine]
    units: list[UnitLine]
    battles: list[BattleLine]
