"""A battle's damage, deaths and wrecks as rows of a command's Log."""

from collections.abc import Iterator, Mapping
from typing import Any

from owxl.core.designs import TROOPS, Unit, family
from owxl.core.errors import RuleError
from owxl.core.exact import counted
from owxl.core.names import fold
from owxl.core.units import UnitType
from owxl.records.imported import Entry, ImportedBattle, ImportedDamage, Rows, Summary, listing, sheet_row
from owxl.records.rows import Grid
from owxl.systems.mercenaries.rules.names import Duty
from owxl.systems.mercenaries.rules.prices import TO_THE_EMPLOYER
from owxl.systems.mercenaries.rules.upkeep import Classification
from owxl.systems.mercenaries.workbook.contract_report import Stage
from owxl.systems.mercenaries.workbook.inputs import IN_SERVICE, Condition
from owxl.systems.mercenaries.workbook.log_inputs import LOG, Action
from owxl.systems.mercenaries.workbook.report import CommandReport, MachineLine

Row = dict[str, Any]


def units_today(report: CommandReport) -> list[Entry]:
    units = [line for line in report.machines for _ in range(line.count)]
    lost = _troops_lost(units)
    return [_entry(line, lost.get(index, 0)) for index, line in enumerate(units)]


def _troops_lost(units: list[MachineLine]) -> dict[int, int]:
    """By each unit's place in the list. Platoons and squads with the same crew share its shortfall evenly."""
    by_crew: dict[str, list[int]] = {}
    for index, line in enumerate(units):
        # A crew of one may be only the leader.
        if _unit_type(line.kind) in TROOPS and line.status in IN_SERVICE and line.crew_size > 1:
            by_crew.setdefault(fold(line.pilot), []).append(index)
    lost = {}
    for indexes in by_crew.values():
        short = max(sum(units[index].crew_needed for index in indexes) - units[indexes[0]].crew_size, 0)
        for number, index in enumerate(indexes):
            lost[index] = min((short + number) // len(indexes), units[index].crew_needed - 1)
    return lost


def _unit_type(kind: Classification | None) -> UnitType | None:
    if kind and kind.arm is Duty.INFANTRY:
        return UnitType.BATTLE_ARMOR if kind is Classification.SUIT else UnitType.INFANTRY
    return UnitType.match(kind or "")


def _entry(line: MachineLine, troops_lost: int) -> Entry:
    unit_type, is_wreck = _unit_type(line.kind), line.status is Condition.DESTROYED
    return Entry(
        Unit(line.design, unit_type, troops=line.crew_needed if troops_lost else line.troops),
        family(unit_type),
        line.name,
        # A crew that goes by its machine's name is nameless in MegaMek, which then makes one up.
        "" if fold(line.pilot).startswith(fold(line.design)) else line.pilot,
        line.gunnery,
        line.piloting,
        damage=ImportedDamage(
            destroyed="earlier" if is_wreck else "",
            structure=line.status is Condition.DAMAGED,
            troops_lost=troops_lost,
        ),
        first_label=line.first_name,
        absence="" if line.status in IN_SERVICE else line.status.lower(),
    )


def battle_rows(
    battle: ImportedBattle, report: CommandReport, grids: Mapping[str, Grid], scenario: int | None
) -> tuple[dict[str, Rows], Summary]:
    """The rows that a battle proposes for the end of the Log, which take the date of the row above them."""
    if scenario:
        raise RuleError("A command's Log goes by dates. Leave the scenario's number out.")
    machines = {line.name: line for line in report.machines}
    rights = report.rights.salvage if report.rights and report.rights.status is Stage.SIGNED else ""
    rows = [
        *(row for entry in battle.losses for row in _loss_rows(entry, machines.get(entry.label))),
        *(_salvage_row(entry, rights) for entry in battle.wrecks),
    ]
    remarks = [
        *listing("Already destroyed, and left so", battle.already_destroyed),
        *listing("Neither yours nor salvage", battle.passed_over),
    ]
    if not rows:
        return {}, Summary("Nothing to add to the Log.", [], remarks)
    remarks.append("Type the battle's date in its first row. Then add any Repair or Replace below it.")
    questions = [
        f"{row.get('name') or row.get('what') or row['action']}: {row['undecided']}"
        for row in rows
        if row.get("undecided")
    ]
    headline = f"Added {counted(len(rows), 'Log row')}, {len(questions):,} to decide."
    return {LOG.name: rows}, Summary(headline, list(dict.fromkeys(questions)), remarks)


def _loss_rows(entry: Entry, line: MachineLine | None) -> Iterator[Row]:
    damage, questions = entry.damage, " ".join([entry.whose, *entry.damage.doubts]).strip()
    about = f"{entry.described}: " if entry.whose else ""
    if harm := _harm(damage):
        one = None if line and line.count == 1 else 1
        yield {
            "action": harm[0].value,
            "name": entry.label,
            "count": one,
            "note": about + harm[1] if about else harm[1].capitalize(),
            "undecided": questions,
        }
    is_troops = entry.unit.type in TROOPS
    if not (damage.troops_lost or (damage.destroyed if is_troops else damage.crew_dead)):
        return
    crew = line.crew_size if line else 0
    dead = damage.troops_lost or (line.crew_needed if line else 1)
    # A name on People may be only that of a vehicle's or a platoon's leader.
    is_clear = crew >= dead and (crew > 1 or not is_troops)
    who = "" if is_clear else f"Who died in {entry.label or entry.described}? Name the person or the group."
    yield {
        "action": Action.KILLED.value,
        "name": line.pilot if line and is_clear else None,
        "count": dead if max(crew, dead) > 1 else None,
        "note": f"{about}In {entry.label or entry.unit.name}",
        "undecided": f"{entry.whose} {who}".strip(),
    }


def _harm(damage: ImportedDamage) -> tuple[Action, str] | None:
    if damage.destroyed:
        return Action.DESTROYED, damage.destroyed
    if damage.needs_repair:
        return Action.DAMAGED, ", ".join(dict.fromkeys([*damage.sections, *damage.hits])) or "motive hits"
    return (Action.DAMAGED, "perhaps damaged") if damage.doubts else None


def _salvage_row(entry: Entry, rights: str) -> Row:
    facts, is_theirs = sheet_row(entry.unit), rights in TO_THE_EMPLOYER
    choices = f"Choose {Action.KEEP_SALVAGE}, {Action.SELL_SALVAGE} or {Action.HAND_OVER}, or delete the row."
    question = "Did you take it? If not, delete the row." if is_theirs else f"Did you take it? {choices}"
    return {name: facts[name] for name in ("tons", "tech", "omni", "troops")} | {
        "action": (Action.HAND_OVER if is_theirs else Action.KEEP_SALVAGE).value,
        "what": entry.unit.name,
        "price": facts["cost"],
        "unit_type": facts["type"],
        "note": " ".join([f"{(entry.damage.destroyed or 'a wreck').capitalize()}.", *entry.notes]),
        "undecided": " ".join([*entry.damage.doubts, question]),
    }
