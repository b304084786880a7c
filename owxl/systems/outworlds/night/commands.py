"""What Start game, Record game and Apply plan change in a force workbook."""

from typing import Any

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, counted, figure
from owxl.core.names import fold
from owxl.records.boards import Board
from owxl.records.game_night import GameNight, Proposal
from owxl.records.rows import Source, Typed
from owxl.systems.outworlds.night.inputs import AFTER_GAME, LIMITS, PLAN, SCORE, TICKS, UNITS, Outcome
from owxl.systems.outworlds.night.report import BoardReport, NightReport
from owxl.systems.outworlds.workbook.inputs import LOG
from owxl.systems.outworlds.workbook.names import Format


def line_up(report: NightReport) -> list[str]:
    _require_sound(report.line_up)
    return [unit.name for unit in report.line_up.units]


def start(report: NightReport) -> Proposal:
    """Lists the line-up, or else every ready unit. A row in which more is typed stays as it is."""
    sections, chosen = _sections(report.after_game, AFTER_GAME), line_up(report)
    outcome = Outcome.FIELDED if chosen else ""
    kept = [typed for typed in sections[UNITS.name] if _says_more(typed[1], outcome)]
    free = [typed for typed in sections[UNITS.name] if typed not in kept]
    named = {fold(str(cells.get("unit", ""))) for _, cells in kept}
    if not (units := chosen or [unit.name for unit in report.units if unit.ready]):
        raise RuleError("This force has no unit that can take the field. Add or mend one first.")
    names = [name for name in units if fold(name) not in named]
    entries: list[Typed] = [
        (source, {"unit": name, "outcome": name and outcome})
        for (source, _), name in zip(free, [*names, *[""] * len(free)], strict=False)
    ]
    (score, scored), limits = sections[SCORE.name][0], report.line_up
    if chosen and limits.limit and ("limit" not in scored or scored.keys() <= {"limit", "format"}):
        shown_format = "" if limits.format == Format.BV else limits.format
        entries.append((score, {"limit": limits.limit, "format": shown_format}))
    words = f"Listed {'your line-up' if chosen else 'your ready units'}. After the game, type its score here."
    if left_out := ", ".join(names[len(free) :]):
        words += f" There is no row for {left_out}: type over a name that you do not need."
    return Proposal({}, entries, words, _cursor(score, "primary" if chosen and limits.limit else "limit"))


def _says_more(cells: dict[str, Any], outcome: str) -> bool:
    """Than Start game would write: a name, with this outcome."""
    return any(name != "unit" and cell != outcome for name, cell in cells.items())


def record(report: NightReport) -> Proposal:
    game = report.after_game
    _sections(game, AFTER_GAME)
    _require_sound(game)
    if game._undecided:
        cure = "Choose Sell or Keep beside it, or use Apply plan."
        raise RuleError(f"The wreck {game._undecided[0]} is undecided. {cure}")
    if not game._number:
        return Proposal({}, [], f"Nothing to record: no game is typed on {AFTER_GAME.name}.")
    rows = counted(len(game._records[LOG.name]), "Log row")
    words = f"Recorded game {game._number}, with {rows}. {_balance(report, game.closing)}"
    return Proposal(game._records, _cleared(report), words)


def apply_plan(report: NightReport) -> Proposal:
    """A game that is typed is recorded too, since the plan follows it."""
    game, plan = report.after_game, report.plan
    if not plan.line:
        raise _missing(PLAN)
    _require_sound(game)
    _require_sound(plan)
    if not plan._log and game._number:
        recorded = record(report)
        return recorded._replace(words=f"{recorded.words} {plan.line}")
    if not plan._log:
        return Proposal({}, [], f"Nothing to apply. {plan.line}")
    rows = game._records | {LOG.name: [*game._records.get(LOG.name, ()), *plan._log]}
    done = f"Recorded game {game._number}, and logged" if game._number else "Logged"
    words = f"{done} the plan's {counted(len(plan._log), 'row')}, for {plan.gain:,} more undamaged BV."
    return Proposal(rows, _cleared(report), f"{words} {_balance(report, plan.closing)}")


def _cleared(report: NightReport) -> list[Typed]:
    """A game's line-up goes with it."""
    game, line_up = report.after_game, report.line_up._typed
    rows = [typed for section in game._typed.values() for typed in section]
    if game._number and line_up:
        rows += line_up[TICKS.name]
        rows += [
            (source, {"fill": cells["fill"]}) for source, cells in line_up[LIMITS.name] if "fill" in cells
        ]
    return [(source, dict.fromkeys(cells, "")) for source, cells in rows if cells]


def _balance(report: NightReport, closing: Exact) -> str:
    words = f"The balance is {figure(closing)}."
    if report.problems:
        words += f" The workbook has {counted(len(report.problems), 'problem')}: run Check."
    return words


def _sections(part: BoardReport, board: Board) -> dict[str, list[Typed]]:
    if not part._typed:
        raise _missing(board)
    if not all(part._typed.values()):
        _require_sound(part)
    return part._typed


def _missing(board: Board) -> RuleError:
    return RuleError(f"This workbook has no {board.name} sheet. owxl's Upgrade adds one.")


def _require_sound(part: BoardReport) -> None:
    if part._faults:
        raise RuleError(part._faults[0])


def _cursor(source: Source, field: str) -> tuple[str, str]:
    place = source.problem("", field)
    return place.sheet, f"{place.column}{place.row}"


GAME_NIGHT = GameNight(start, record, apply_plan, line_up, PLAN)
