"""The Plan sheet: the best use of the money, after the game that is typed or else after the Log."""

from collections.abc import Iterator
from fractions import Fraction
from typing import cast

from owxl.core.exact import Exact, figure, nearest
from owxl.core.names import typed_list
from owxl.records.boards import CHOSEN
from owxl.records.layout import Inputs
from owxl.systems.outworlds.night.after_game import TypedGame
from owxl.systems.outworlds.night.desk import Desk
from owxl.systems.outworlds.night.inputs import AFTER_GAME, PLAN, TERMS, PlanTerms
from owxl.systems.outworlds.night.report import OptionLine, PlanReport, TermsLine
from owxl.systems.outworlds.workbook import actions, events, planner
from owxl.systems.outworlds.workbook.plan_options import Option
from owxl.systems.outworlds.workbook.planner import ANY_TRAINING, Choices, Plan


def spending(inputs: Inputs, game: TypedGame) -> tuple[PlanReport, dict[int, str]]:
    """Also gives its advice for each undecided wreck, by its row on the After game sheet."""
    desk, force = Desk(inputs, PLAN), game.season.force
    if not desk.sections:
        return PlanReport(line=desk.line(())), {}
    terms, wrecks = desk.record(TERMS, PlanTerms), []
    for wreck in (wreck for wreck in game.undecided if not wreck.faulty):
        with game.desk.checking(wreck):
            wrecks.append(cast(events.KeepSalvage, actions.event_in(wreck)))
    plan = None
    if game.desk.problems:
        desk.refuse(
            terms, f"The plan follows the game on {AFTER_GAME.name}. Mend its problem first.", "reserve"
        )
    elif not (force.before_season or terms.faulty):
        with desk.checking(terms):
            plan = planner.plan(
                force,
                reserve=terms.reserve,
                wrecks=wrecks,
                best_skills=(terms.gunnery or ANY_TRAINING[0], terms.piloting or ANY_TRAINING[1]),
                barred=[force.unit(name, "left_alone").name for name in typed_list(terms.left_alone)],
            )
    row = terms.source.row
    if not plan:
        line = desk.line(["There is nothing to plan before the first game."])
        return PlanReport(line=line, rows=[TermsLine(row, desk.fault_in(row))], _faults=desk.faults), {}

    number, gain = game.season.scenarios[-1].number, sum(each.gain for each in plan.rows)
    advice = {}
    for wreck, choices in zip(game.undecided, plan.wrecks, strict=True):
        if choices.chosen:
            advice[wreck.source.row] = _advice(choices)
        else:
            game.desk.refuse(wreck, choices.options[0].refusal, "cost")
    after = (
        f"After game {number}{', as it is typed' if game.number else ''}, you have {figure(force.balance)}."
    )
    if plan.force.balance < terms.reserve:
        after += " That reserve is out of reach."
    report = PlanReport(
        line=desk.line(_summary(plan, force.balance, gain)),
        rows=[TermsLine(row, after)],
        listed=sorted(_options(plan), key=lambda line: not line.verdict.startswith(CHOSEN)),
        gain=gain,
        closing=plan.force.balance,
        _log=[{"scenario": number, **each.event.cells()} for each in plan.rows],
    )
    return report, advice


def _summary(plan: Plan, opening: Exact, gain: int) -> list[str]:
    if not plan.rows:
        return ["Nothing within your means would add BV."]
    net = opening - plan.force.balance
    return [
        f"The plan gains {gain:,} BV",
        f"Costs: {figure(net)}" if net >= 0 else f"Earns: {figure(-net)}",
        f"Closing balance: {figure(plan.force.balance)}",
    ]


def _options(plan: Plan) -> Iterator[OptionLine]:
    for choices in plan.wrecks:
        yield from (_line(option, choices, -choices.options[0].cost) for option in choices.options)
    for choices in plan.units:
        yield from (_line(option, choices, 0) for option in choices.options)


def _line(option: Option, choices: Choices, forgone: int) -> OptionLine:
    what = f"{option.subject}: {option.words}"
    if option.refusal:
        return OptionLine(what, None, None, None, option.refusal)
    price = nearest(Fraction(option.cost + forgone, option.gain)) if option.gain > 0 else None
    return OptionLine(what, -option.cost, option.gain, price, _verdict(option, choices.chosen))


def _verdict(option: Option, chosen: Option | None) -> str:
    if option is chosen:
        return f"{CHOSEN}In the plan"
    if chosen:
        return f"The plan has: {chosen.words}"
    return "" if option.gain else "Adds no BV by the next game"


def _advice(choices: Choices) -> str:
    sale, keeping, *_ = choices.options
    keep = f"keep it for {keeping.cost:,} and gain {keeping.gain:,} BV"
    if keeping.refusal:
        return f"Sell for {-sale.cost:,}? {keeping.refusal}"
    return (
        f"Sell for {-sale.cost:,}, or {keep}? The plan {'sells' if choices.chosen is sale else 'keeps'} it."
    )
