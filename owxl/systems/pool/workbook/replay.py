"""Plays a point-pool army's events in order."""

from dataclasses import dataclass
from functools import partial

from owxl.core.quote import Quote
from owxl.houserules.clock import Clock
from owxl.records.layout import Inputs
from owxl.records.replay import Replay
from owxl.systems.pool.rules.tables import Tables
from owxl.systems.pool.workbook import actions
from owxl.systems.pool.workbook.army import Army, Battle
from owxl.systems.pool.workbook.inputs import EVENTS, PLAYER, Action, EventRow, Player
from owxl.systems.pool.workbook.report import EventLine


@dataclass(frozen=True)
class PlayedCampaign:
    player: Player
    tables: Tables  # These two are as the last event left them.
    army: Army
    lines: list[EventLine]
    battles: list[Battle]


def play(inputs: Inputs) -> PlayedCampaign:
    player, clock = inputs.form(PLAYER), Clock(inputs.league, Tables)

    def step(army: Army, event: EventRow) -> Quote:
        if event.action is Action.BATTLE:
            tables = clock.start_game(army.battles + 1, event.date, partial(inputs.remark, event))
        else:
            tables = clock.move_to(army.battles, event.date)
        return actions.play(tables, army, event)

    replay, lines, battles = Replay(inputs, Army(pool=clock.tables.starting_army)), [], {}
    for event, change in replay.play(inputs.rows(EVENTS), step):
        army = replay.state
        facts = event.source.row, str(event.action), event.unit
        lines.append(EventLine(*facts, change.amount, army.pool, army.value, change.working))
        if army.battles:
            battles[army.battles] = army.last_battle
    tables = clock.move_to(replay.state.battles, None)  # The last row may be a battle that was refused.
    return PlayedCampaign(player, tables, replay.state, lines, list(battles.values()))
