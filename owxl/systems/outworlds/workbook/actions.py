"""Plays an event on a force: which step it takes, when it is allowed, and where its cost is booked."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from owxl.core.errors import RuleError
from owxl.core.names import Name
from owxl.core.quote import Quote
from owxl.records.events import Event
from owxl.systems.outworlds.workbook import (
    allegiance_and_traits,
    battle,
    chaos_contract,
    event_force,
    events,
    hull,
    mending,
    personnel,
    refits,
    ship,
    trade,
)
from owxl.systems.outworlds.workbook.force import Force
from owxl.systems.outworlds.workbook.inputs import LogRow
from owxl.systems.outworlds.workbook.names import CATEGORIES, Action, CostGroup

E = TypeVar("E", bound=Event)


@dataclass(frozen=True)
class Step(Generic[E]):
    event: type[E]
    play: Callable[[Force, E], Quote]  # Changes the force, and returns the change to its balance.
    group: CostGroup
    rule: str = ""  # The optional rule that it needs.
    before_season: bool = False  # Also allowed before the first scenario.


_STEPS: tuple[Step[Any], ...] = (
    Step(events.Damaged, battle.damaged, CostGroup.BATTLE),
    Step(events.CriticalHits, battle.critical_hits, CostGroup.BATTLE),
    Step(events.MotiveHits, battle.motive_hits, CostGroup.BATTLE),
    Step(events.TroopsLost, battle.troops_lost, CostGroup.BATTLE),
    Step(events.Destroyed, battle.destroyed, CostGroup.BATTLE),
    Step(events.Abandoned, battle.destroyed, CostGroup.BATTLE),
    Step(events.CrewKilled, battle.crew_lost, CostGroup.BATTLE),
    Step(events.CrewCaptured, battle.crew_lost, CostGroup.BATTLE, "capture"),
    Step(events.Wounded, battle.wounded, CostGroup.BATTLE),
    Step(events.Fielded, battle.fielded, CostGroup.BATTLE),
    Step(events.OmniRefit, battle.omni_refit, CostGroup.BATTLE),
    Step(events.FieldedAsAsset, battle.as_asset, CostGroup.BATTLE, "assets"),
    Step(events.MedicalRoll, battle.medical_roll, CostGroup.BATTLE, "dropship"),
    Step(events.Repair, mending.repair, CostGroup.MAINTENANCE),
    Step(events.Replace, mending.replace, CostGroup.MAINTENANCE),
    Step(events.Recruit, mending.recruit, CostGroup.MAINTENANCE),
    Step(events.Rearm, mending.rearm, CostGroup.MAINTENANCE, "rearm"),
    Step(events.Refit, refits.refit_unit, CostGroup.REFITS),
    Step(events.AdvancedRefit, refits.refit_unit, CostGroup.REFITS),
    Step(events.ResizeSquad, refits.resize, CostGroup.REFITS, "advanced_refit"),
    Step(events.Customize, refits.customize, CostGroup.REFITS, "custom_units"),
    Step(events.AddQuirk, refits.add_quirk, CostGroup.REFITS, "custom_quirks"),
    Step(events.Purchase, trade.purchase, CostGroup.PURCHASES),
    Step(events.GainUnit, trade.gain_unit, CostGroup.PURCHASES),
    Step(events.KeepSalvage, trade.keep_salvage, CostGroup.SALVAGE),
    Step(events.SellSalvage, trade.sell_salvage, CostGroup.SALVAGE),
    Step(events.Sell, trade.sell, CostGroup.SALVAGE),
    Step(events.LoseUnit, trade.lose_unit, CostGroup.OTHER),
    Step(events.GameMasterPay, trade.game_master, CostGroup.OTHER, before_season=True),
    Step(events.Transfer, trade.transfer, CostGroup.OTHER),
    Step(events.Ruling, trade.ruling, CostGroup.OTHER, before_season=True),
    Step(events.Train, personnel.train, CostGroup.TRAINING),
    Step(events.RetrainCrew, personnel.retrain, CostGroup.TRAINING, "retrain"),
    Step(events.SwapCrews, personnel.swap_crews, CostGroup.TRAINING, "retrain"),
    Step(events.TakeBondsman, personnel.bondsman, CostGroup.TRAINING, "capture"),
    Step(events.SpaRoll, personnel.spa_roll, CostGroup.TRAINING, "spas"),
    Step(events.RemoveSpa, personnel.remove_spa, CostGroup.TRAINING, "spas"),
    Step(events.NameCrew, personnel.name_crew, CostGroup.TRAINING, before_season=True),
    Step(events.PayRansom, personnel.pay_ransom, CostGroup.OTHER, "capture"),
    Step(events.TakeRansom, personnel.take_ransom, CostGroup.OTHER, "capture"),
    Step(events.RaiseLevel, ship.raise_level, CostGroup.DROPSHIP, "dropship", before_season=True),
    Step(events.LowerLevel, ship.lower_level, CostGroup.DROPSHIP, "dropship"),
    Step(events.ShiftBayLimit, ship.shift_bay, CostGroup.DROPSHIP, "dropship", before_season=True),
    Step(events.BuyBay, hull.buy_bay, CostGroup.DROPSHIP, "full_dropship"),
    Step(events.RemoveBay, hull.remove_bay, CostGroup.DROPSHIP, "full_dropship"),
    Step(events.SupportBay, ship.support_bay, CostGroup.DROPSHIP, "dropship", before_season=True),
    Step(events.EndSupportBay, ship.end_support_bay, CostGroup.DROPSHIP),
    Step(
        events.DeclareAllegiance,
        allegiance_and_traits.declare,
        CostGroup.OTHER,
        "allegiance",
        before_season=True,
    ),
    Step(events.EndAllegiance, allegiance_and_traits.renounce, CostGroup.OTHER),
    Step(events.ContractTerm, chaos_contract.set_term, CostGroup.OTHER, "chaos_campaign", before_season=True),
    Step(events.PayTransport, chaos_contract.pay_transport, CostGroup.OTHER, "chaos_campaign"),
    Step(events.JoinLeague, event_force.join_league, CostGroup.OTHER),
    Step(events.ChangeEra, allegiance_and_traits.change_era, CostGroup.OTHER),
    Step(events.ChangeFaction, allegiance_and_traits.change_faction, CostGroup.OTHER),
    Step(events.Mark, allegiance_and_traits.mark, CostGroup.OTHER, before_season=True),
    Step(events.Unmark, allegiance_and_traits.unmark, CostGroup.OTHER),
    Step(events.SetC3Network, allegiance_and_traits.set_network, CostGroup.OTHER),
    Step(events.SetTagBV, allegiance_and_traits.set_tag, CostGroup.OTHER),
    Step(events.SetPV, allegiance_and_traits.set_pv, CostGroup.OTHER, before_season=True),
)
STEPS: dict[Name, Step[Any]] = {step.event.action: step for step in _STEPS}

# The Log's column for each argument that a rule may refuse.
_COLUMNS = {
    "new_gunnery": "gunnery",
    "new_piloting": "piloting",
    "new_cost": "cost",
    "ton_cost": "cost",
    "quirk": "what",
    "flaws": "what",
    "points": "count",
    "flaw_points": "out_of",
    "roll": "out_of",
    "unique": "option",
    "extinct": "action",
    "custom": "action",
    "conscripts": "action",
    "": "action",
}


def event_in(row: LogRow) -> Event | None:
    """What a row of the Log says, or None for one that holds only a note."""
    if row.undecided:
        raise RuleError(f"{row.undecided} Settle it, then clear To decide, on the right.", "undecided")
    if row.action is None:
        if row.unit or row.what or row.cost or row.count:
            raise RuleError("This row has no action. Choose one.", "action")
        return None
    if row.action is Action.SELL_SALVAGE and row.unit and not row.what:  # AutoComplete makes this of Sell.
        raise RuleError(
            "Sell salvage needs an enemy wreck under What. For your own unit, pick Sell from the list.",
            "what",
        )
    event: type[Event] = STEPS[row.action].event
    for option in row.option:
        if option not in (options := event.choices("option")):
            choices = f", or choose from: {', '.join(options)}" if 0 < len(options) < len(CATEGORIES) else ""
            raise RuleError(f"{option} is no option of {row.action}. Clear it{choices}.", "option")
    return event.from_row(row)


def play(force: Force, event: Event) -> Quote:
    """Apply an event to a force, and return the change to its balance.

    A refusal may leave the force half changed. `force.after(play, event)` plays on a copy instead.
    """
    step = STEPS[event.action]
    if step.rule:
        force.require(step.rule)
    if force.before_season and not step.before_season:
        start = "Move it above Join league, or type" if force.played else "Type"
        cure = f"{start} the scenario's number under After."
        raise RuleError(f"{event.action} follows a scenario. {cure}", "scenario")
    try:
        change = event_force.play(force, event, step.play) if force.at_event else step.play(force, event)
    except RuleError as error:
        raise RuleError(str(error), _COLUMNS.get(error.field, error.field)) from None
    force.balance += change.amount
    return change
