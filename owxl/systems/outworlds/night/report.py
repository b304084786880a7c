"""What a commander reads on game night."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from owxl.core.exact import Exact
from owxl.records.columns import MONEY, WHOLE, Column
from owxl.records.rows import Typed
from owxl.systems.outworlds.workbook.report import ForceReport


@dataclass(frozen=True, kw_only=True)
class BoardReport:
    line: str = ""  # What heads its sheet.
    _faults: list[str] = field(default_factory=list)  # Each with its cell.
    _typed: dict[str, list[Typed]] = field(default_factory=dict)  # Every row, by section.


@dataclass(frozen=True)
class Candidate:
    row: int
    name: Annotated[str, Column("Unit", width=29)] = ""
    pilot: Annotated[str, Column("Pilot", width=16)] = ""
    skills: Annotated[str, Column("Skills", width=5)] = ""
    points: Annotated[int | None, Column("BV or PV", WHOLE, 8), "With C3 among those fielded"] = None
    working: Annotated[str, Column("Status", width=37)] = ""


@dataclass(frozen=True)
class FieldedUnit:
    name: str
    pilot: str
    gunnery: int
    piloting: int
    notes: str  # Its damage, wounds, abilities and C3 network.
    points: int | None  # Its adjusted BV, or its PV.


@dataclass(frozen=True, kw_only=True)
class LineUpReport(BoardReport):
    rows: list[Candidate] = field(default_factory=list)
    units: list[FieldedUnit] = field(default_factory=list)
    limit: int | None = None
    format: str = ""
    total: int = 0
    notes: str = ""  # What is wrong with it, and what its total leaves out.


@dataclass(frozen=True)
class GameLine:
    row: int
    amount: Annotated[Exact | None, Column("Amount", MONEY, 10)]
    working: Annotated[str, Column("Working", width=48)]


@dataclass(frozen=True, kw_only=True)
class AfterGameReport(BoardReport):
    rows: list[GameLine] = field(default_factory=list)
    closing: Exact = 0
    _number: int = 0  # Of the game that is typed, if one is.
    _records: dict[str, list[dict[str, Any]]] = field(default_factory=dict)  # For Scenarios and the Log.
    _undecided: list[str] = field(default_factory=list)  # The wrecks that are left to the plan.


@dataclass(frozen=True)
class TermsLine:
    row: int
    working: Annotated[str, Column("Working", width=62)]


@dataclass(frozen=True)
class OptionLine:
    what: Annotated[str, Column("What could be done")]
    amount: Annotated[int | None, Column("C-bills", MONEY), "The change to your balance"]
    gain: Annotated[int | None, Column("BV gained", WHOLE), "In undamaged BV"]
    price: Annotated[int | None, Column("C-bills a BV", WHOLE), "For a wreck, with the sale that you forgo"]
    verdict: Annotated[str, Column("Verdict", width=52)]


@dataclass(frozen=True, kw_only=True)
class PlanReport(BoardReport):
    rows: list[TermsLine] = field(default_factory=list)
    listed: list[OptionLine] = field(default_factory=list)  # What it chose, then all else.
    gain: int = 0  # In undamaged BV.
    closing: Exact = 0
    _log: list[dict[str, Any]] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class NightReport(ForceReport):
    """None of these parts changes the season's figures."""

    line_up: LineUpReport
    after_game: AfterGameReport
    plan: PlanReport

    def omits(self, form: str) -> bool:
        return super().omits(form) or (form == "line-up" and not self.line_up.units)
