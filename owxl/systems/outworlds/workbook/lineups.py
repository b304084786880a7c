"""A line-up for one game: what some units count against its limit, and the best that a force can field.

BV is adjusted for TAG, for skills, and for C3 among the units that are really fielded. The rulebook gives no
figures for adjusting PV, so PV counts as it was typed.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from owxl.core.errors import RuleError
from owxl.core.exact import counted
from owxl.core.names import fold
from owxl.core.subset_sum import Bundle, fullest_rows
from owxl.records.layout import Inputs
from owxl.systems.outworlds.rules import formats
from owxl.systems.outworlds.rules.tables import Tables
from owxl.systems.outworlds.workbook.force import CurrentScenario, Force
from owxl.systems.outworlds.workbook.inputs import LogRow, Scenario
from owxl.systems.outworlds.workbook.names import Format
from owxl.systems.outworlds.workbook.unit import Unit

MOST_SUBSETS = 20_000  # Of all C3 networks together. It allows four networks of twelve, or one of fourteen.


@dataclass(frozen=True)
class LineUp:
    points: dict[str, int]  # Each unit's BV or PV by its name, in the roster's order. 0 if it is unknown.
    notes: list[str]  # What the total leaves out, and who is damaged.

    @property
    def total(self) -> int:
        return sum(self.points.values())


def of(force: Force, names: Iterable[str], *, in_pv: bool = False) -> LineUp:
    """The line-up of these units, named as in the Log. One that cannot take the field is refused."""
    chosen = {_ready(force, name).name for name in names}
    units = [unit for unit in force.units.values() if unit.name in chosen]
    points, measure = _points(force, units, in_pv), measure_of(in_pv)
    notes = [
        *_naming(
            f"The total leaves out the unknown {measure} of", (name for name in points if not points[name])
        ),
        *_naming("Damaged or short of troops:", (unit.name for unit in units if not unit.is_whole)),
        *_naming(
            "PV is as typed, and owxl does not adjust it for the skill of",
            (unit.name for unit in units if in_pv and unit.pv and _skill_past_regular(force.tables, unit)),
        ),
    ]
    return LineUp(points, notes)


def best(
    force: Force,
    limit: int,
    *,
    in_pv: bool = False,
    most_units: int = 0,
    pinned: Collection[str] = (),
    barred: Collection[str] = (),
) -> LineUp:
    """The ready units with the highest total within the limits: all that are pinned, and none that is barred.

    Of equal totals, whole units are preferred to damaged ones, and then those higher on the roster. A C3
    network stands where its first unit does.
    """
    fixed, measure = of(force, pinned, in_pv=in_pv), measure_of(in_pv)
    left_out = {force.unit(name).name for name in barred}
    for name, points in fixed.points.items():
        if not points:
            raise RuleError(f"The {measure} of {name} is unknown. Fill it in, or do not tick it.", "unit")
    require_within(fixed, limit, most_units, in_pv)

    places = (most_units or len(force.units)) - len(fixed.points)
    taken = left_out | fixed.points.keys()
    ready = [unit for unit in force.units.values() if force.is_ready(unit) and unit.name not in taken]
    free = sorted(
        (unit for unit in ready if (unit.pv if in_pv else unit.bv)), key=lambda unit: not unit.is_whole
    )
    room = limit - fixed.total
    if in_pv:
        groups = [[Bundle(1, unit.pv, 1 << row)] for row, unit in enumerate(free)]
    else:
        groups = list(
            _networks(force.tables, [force.unit(name) for name in fixed.points], free, room, places)
        )
    rows = fullest_rows(groups, room, places)
    lineup = of(
        force, [*fixed.points, *(unit.name for row, unit in enumerate(free) if rows >> row & 1)], in_pv=in_pv
    )
    unknown = (unit.name for unit in ready if not (unit.pv if in_pv else unit.bv))
    return LineUp(lineup.points, lineup.notes + _naming(f"Not considered, for lack of {measure}:", unknown))


def require_within(lineup: LineUp, limit: int | None, most_units: int, in_pv: bool) -> None:
    if limit is not None and lineup.total > limit:
        raise RuleError(f"The ticked units come to {_over(lineup.total, limit, in_pv)}. Tick fewer.", "limit")
    if 0 < most_units < len(lineup.points):
        raise RuleError(
            f"{counted(len(lineup.points), 'unit')} are ticked, of {most_units}. Tick fewer.", "units"
        )


def _ready(force: Force, name: str) -> Unit:
    if not force.is_ready(unit := force.unit(name)):
        raise RuleError(f"{unit.name} cannot take the field: see its Status. Leave it out.", "unit")
    return unit


def _points(force: Force, units: Sequence[Unit], in_pv: bool) -> dict[str, int]:
    adjusted = {} if in_pv else force.adjusted_bv(units)
    return {unit.name: unit.pv if in_pv else adjusted.get(unit.name, 0) for unit in units}


def _networks(
    tables: Tables, pinned: Sequence[Unit], free: Sequence[Unit], room: int, places: int
) -> Iterator[list[Bundle]]:
    """For each C3 network, or unit in none, what each set of its free units adds to the pinned ones."""
    networks: dict[str | int, list[int]] = {}
    for row, unit in enumerate(free):
        networks.setdefault(fold(unit.network) or row, []).append(row)
    tried = 0
    for network, rows in networks.items():
        members = tuple(unit for unit in pinned if fold(unit.network) == network)
        total = _network_bv(tables, [*members, *(free[row] for row in rows)])
        before, sets, bundles = total(members), [(members, 0)], []
        for row in rows:  # A unit never lowers its network's BV, so a set that is over the limit stays so.
            if (tried := tried + len(sets) - 1) > MOST_SUBSETS:
                raise RuleError(
                    f"The C3 network {free[row].network} is too large to search. Tick some of it."
                )
            for units, bits in sets.copy():
                larger = *units, free[row]
                if (size := len(larger) - len(members)) <= places and (
                    added := total(larger) - before
                ) <= room:
                    sets.append((larger, bits | 1 << row))
                    bundles.append(Bundle(size, added, bits | 1 << row))
        yield bundles


def _network_bv(tables: Tables, members: Iterable[Unit]) -> Callable[[Sequence[Unit]], int]:
    """Gives the BV of some of these units when they are fielded together."""
    adjusted = {unit.name: unit.bv_by_network(tables) for unit in members}

    def total(units: Sequence[Unit]) -> int:
        network = sum(unit.bv + unit.tag for unit in units) if len(units) > 1 else 0
        return sum(adjusted[unit.name](network) for unit in units)

    return total


def logged(opening: Force, aftermath: CurrentScenario) -> LineUp:
    """The units that the Log shows to have fought, in its order, each as it was when the game began."""
    in_pv = aftermath.scenario.format is Format.PV
    began = {unit.joined_as: unit for unit in opening.units.values()}
    units, assets = [], {}
    for joined_as, fielded_as in aftermath.fought.items():
        unit = began[joined_as]
        if fielded_as:
            unit = unit._replace(bv=fielded_as.bv, pv=fielded_as.pv)
        if fielded_as and fielded_as.is_asset and not in_pv:
            assets[unit.name] = fielded_as.bv  # The card's BV, which takes no adjustment.
            unit = unit._replace(bv=0)
        units.append(unit)
    doubtful = (
        unit.name for unit in units if in_pv and unit.pv and _skill_past_regular(opening.tables, unit) < 0
    )
    return LineUp(
        _points(opening, units, in_pv) | assets, _naming("A lower PV may apply to the skill of", doubtful)
    )


def check_limit(inputs: Inputs, lineup: LineUp, scenario: Scenario, rows: Sequence[LogRow]) -> None:
    """`rows` first showed each of its units to have fought. The row that passes the limit is told."""
    if not 0 < scenario.limit < lineup.total:
        return
    running = accumulate(lineup.points.values())
    row = next(row for row, total in zip(rows, running, strict=True) if total > scenario.limit)
    over = _over(lineup.total, scenario.limit, scenario.format is Format.PV)
    message = f"The units that fought in this game come to {over}. Check its Limit, and each row's After."
    (inputs.remark if lineup.notes else inputs.refuse)(row, " ".join([message, *lineup.notes]), "unit")


def _skill_past_regular(tables: Tables, unit: Unit) -> int:
    """How much better its Alpha Strike skill is than the one that a listed PV is for. Negative if worse."""
    regular = formats.alpha_strike_skill(tables, tables.new_skills.gunnery, tables.new_skills.piloting)
    return int(
        regular.amount - formats.alpha_strike_skill(tables, unit.crew.gunnery, unit.crew.piloting).amount
    )


def measure_of(in_pv: bool) -> str:
    return Format.PV if in_pv else Format.BV


def _over(total: int, limit: int, in_pv: bool) -> str:
    return f"{total:,} {measure_of(in_pv)}, which is {total - limit:,} over the limit of {limit:,}"


def _naming(words: str, names: Iterable[str]) -> list[str]:
    return [f"{words} {listed}."] if (listed := ", ".join(names)) else []
