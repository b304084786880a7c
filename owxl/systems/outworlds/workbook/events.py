"""Each action of the Log as a typed event, such as `Repair("Griffin")` or `TroopsLost("Foot", lost=3)`.

A field says which column it is typed in, and what that column means for the action. As in the Log, a 0 or an
empty text is a blank cell. What each event does is in `actions.py`.
"""

from dataclasses import dataclass
from typing import Annotated

from owxl.core.exact import Exact
from owxl.core.units import UnitType
from owxl.records.events import Cell, Event
from owxl.systems.outworlds.workbook.names import CATEGORIES, SUPPORT_BAYS, TERMS, TRAITS, Action, Option

_COUNT, _OF, _WHAT, _COST, _NOTE = map(Cell, ("count", "out_of", "what", "cost", "note"))
_STRAY_COUNT = Cell("count", stray=True)

Rush = Annotated[bool, Cell("option", (Option.RUSH,))]
OffList = Annotated[bool, Cell("option", (Option.OFF_LIST,))]
AllSections = Annotated[int, _OF, "All its sections or bubbles, for Granular Repair"]
FullStrength = Annotated[int, _OF, "Its troops at full strength"]
UnknownPrice = Annotated[Exact, _COST, "Its price, if the Roster lacks it"]
NewPrice = Annotated[Exact, _COST, "The new price"]
NewBV = Annotated[int, "The new BV"]
NewPV = Annotated[int, "The new PV. Blank means unknown"]
Roll = Annotated[int, _COUNT, "The 2D6 roll"]
Reason = Annotated[str, _NOTE, "The reason"]
EnemyTrait = Annotated[tuple[Option, ...], Cell("option", (*TRAITS, Option.CUSTOM, Option.OMNI))]


@dataclass(frozen=True)
class UnitEvent(Event):
    unit: str  # Its name, a former name or its pilot's.


# What happened in the scenario.


@dataclass(frozen=True)
class Fielded(UnitEvent):
    action = Action.FIELDED
    off_board: Annotated[bool, Cell("option", (Option.OFF_BOARD,))] = False  # So outside the limit.


@dataclass(frozen=True)
class OmniRefit(UnitEvent):
    action = Action.OMNI_REFIT
    cost: Annotated[Exact, "The price of the variant that fought"] = 0
    off_list: OffList = False
    bv: Annotated[int, "That variant's BV, to count against the limit"] = 0
    pv: Annotated[int, "That variant's PV, likewise"] = 0


@dataclass(frozen=True)
class FieldedAsAsset(UnitEvent):
    action = Action.ASSET
    asset_bv: Annotated[int, _COUNT, "The Asset's BV at skill 6"] = 0


@dataclass(frozen=True)
class Damaged(UnitEvent):
    action = Action.DAMAGED
    sections: Annotated[int, _COUNT, "Sections or bubbles damaged, for Granular Repair"] = 0
    all_sections: AllSections = 0


@dataclass(frozen=True)
class Hits(UnitEvent):
    hits: Annotated[int, _COUNT, "Hits. Blank means 1"] = 1
    all_sections: AllSections = 0


class CriticalHits(Hits):
    action = Action.CRITICAL_HITS


class MotiveHits(Hits):
    action = Action.MOTIVE_HITS


@dataclass(frozen=True)
class TroopsLost(UnitEvent):
    action = Action.TROOPS_LOST
    lost: Annotated[int, _COUNT, "Troops lost"] = 0
    full_strength: FullStrength = 0


class Destroyed(UnitEvent):
    action = Action.DESTROYED


class Abandoned(UnitEvent):
    action = Action.ABANDONED


class CrewKilled(UnitEvent):
    action = Action.CREW_KILLED


@dataclass(frozen=True)
class Wounded(UnitEvent):
    action = Action.WOUNDED
    hits: Annotated[int, _COUNT, "The pilot's hits in this scenario. Blank means 1"] = 1


class CrewCaptured(UnitEvent):
    action = Action.CREW_CAPTURED


@dataclass(frozen=True)
class MedicalRoll(UnitEvent):
    action = Action.MEDICAL_ROLL
    roll: Roll = 0


# Mending and changing a unit.


@dataclass(frozen=True)
class Repair(UnitEvent):
    action = Action.REPAIR
    sections: Annotated[Exact, _COUNT, "Sections or bubbles damaged, unless a row above says"] = 0
    all_sections: AllSections = 0
    rush: Rush = False
    cost: UnknownPrice = 0


@dataclass(frozen=True)
class Replace(UnitEvent):
    action = Action.REPLACE
    rush: Rush = False
    cost: UnknownPrice = 0
    troops: Annotated[Exact, _STRAY_COUNT] = 0


@dataclass(frozen=True)
class Recruit(UnitEvent):
    action = Action.RECRUIT
    troops: Annotated[int, _COUNT, "Troops to recruit. Blank means all that were lost"] = 0
    full_strength: FullStrength = 0
    cost: UnknownPrice = 0


@dataclass(frozen=True)
class Rearm(UnitEvent):
    action = Action.REARM
    ammunition: Annotated[Exact, _COUNT, "Tons of ammunition"] = 0
    ton_cost: Annotated[Exact, _COST, "The price of one ton"] = 0
    specialty: Annotated[bool, Cell("option", (Option.SPECIALTY,))] = False
    tons: Annotated[Exact, Cell("tons", stray=True)] = 0


@dataclass(frozen=True)
class Refit(UnitEvent):
    action = Action.REFIT
    variant: Annotated[str, _WHAT, "The new variant"] = ""
    cost: NewPrice = 0
    bv: NewBV = 0
    pv: NewPV = 0
    quirks: str = ""
    rush: Rush = False
    unique: Annotated[bool, Cell("option", (Option.UNIQUE,))] = False
    off_list: OffList = False


class AdvancedRefit(Refit):
    action = Action.ADVANCED_REFIT


@dataclass(frozen=True)
class ResizeSquad(UnitEvent):
    action = Action.RESIZE
    troops: Annotated[int, _COUNT, "The new number of troops"] = 0
    bv: NewBV = 0
    pv: NewPV = 0
    rush: Rush = False
    off_list: OffList = False


@dataclass(frozen=True)
class Customize(UnitEvent):
    action = Action.CUSTOMIZE
    level: Annotated[int, _COUNT, "The level of customization"] = 0
    cost: NewPrice = 0
    bv: NewBV = 0
    pv: NewPV = 0
    variant: Annotated[str, _WHAT, "Its new name, if it has one"] = ""
    rush: Rush = False


@dataclass(frozen=True)
class AddQuirk(UnitEvent):
    action = Action.ADD_QUIRK
    quirks: Annotated[str, _WHAT, "A positive quirk, then the negative ones"] = ""
    points: Annotated[int, _COUNT, "The positive quirk's points, where they vary"] = 0
    flaw_points: Annotated[int, _OF, "The points of a negative quirk whose points vary"] = 0


# Units that join or leave.


@dataclass(frozen=True)
class NewUnit(Event):
    designation: Annotated[str, _WHAT, "The unit"]
    cost: Annotated[Exact, "Its list price"] = 0
    unit_type: UnitType | None = None
    bv: int = 0
    pv: int = 0
    tons: Exact = 0
    troops: FullStrength = 0
    omni: bool = False
    quirks: str = ""
    trait: EnemyTrait = ()
    gunnery: Annotated[int, Cell("gunnery", stray=True)] = 0
    piloting: Annotated[int, Cell("piloting", stray=True)] = 0
    quantity: Annotated[Exact, _STRAY_COUNT] = 0


@dataclass(frozen=True)
class Purchase(NewUnit):
    action = Action.PURCHASE
    trait: Annotated[
        tuple[Option, ...], Cell("option", (Option.UNIQUE, Option.ANTI_MECH, Option.CONSCRIPTS, Option.OMNI))
    ] = ()


class KeepSalvage(NewUnit):
    action = Action.SALVAGE


@dataclass(frozen=True)
class GainUnit(NewUnit):
    action = Action.GAIN_UNIT
    gunnery: int = 0
    piloting: int = 0
    reason: Reason = ""


@dataclass(frozen=True)
class SellSalvage(Event):
    action = Action.SELL_SALVAGE
    designation: Annotated[str, _WHAT, "The wreck"]
    cost: Annotated[Exact, "Its list price"] = 0
    trait: EnemyTrait = ()
    unit_type: Annotated[UnitType | None, Cell("unit_type", stray=True)] = None
    quantity: Annotated[Exact, _STRAY_COUNT] = 0


@dataclass(frozen=True)
class Sell(UnitEvent):
    action = Action.SELL
    cost: UnknownPrice = 0
    quantity: Annotated[Exact, _STRAY_COUNT] = 0


class LoseUnit(UnitEvent):
    action = Action.LOSE_UNIT


# Money that changes hands.


@dataclass(frozen=True, kw_only=True)
class Payment(Event):
    """An agreed amount. A unit's name under What would fill in its price, Type and BV instead."""

    amount: Annotated[Exact, _COST, "The amount"] = 0
    what: Annotated[str, Cell("what", stray=True)] = ""
    unit_type: Annotated[UnitType | None, Cell("unit_type", stray=True)] = None
    bv: Annotated[int, Cell("bv", stray=True)] = 0


@dataclass(frozen=True, kw_only=True)
class ExplainedPayment(Payment):
    amount: Annotated[Exact, _COST, "The amount, negative if you pay"] = 0
    reason: Reason = ""


class Ruling(ExplainedPayment):
    action = Action.RULING


class Transfer(ExplainedPayment):
    action = Action.TRANSFER


@dataclass(frozen=True, kw_only=True)
class GameMasterPay(Payment):
    action = Action.GAME_MASTER
    players: Annotated[int, _COUNT, "Players, if the amount is what they were paid in all"] = 0


@dataclass(frozen=True)
class PayRansom(Payment):
    action = Action.PAY_RANSOM
    unit: str


class TakeRansom(Payment):
    action = Action.TAKE_RANSOM


# Crews.


@dataclass(frozen=True)
class Train(UnitEvent):
    action = Action.TRAIN
    gunnery: int = 0
    piloting: int = 0


@dataclass(frozen=True)
class RetrainCrew(UnitEvent):
    action = Action.RETRAIN
    sold_unit: Annotated[str, _WHAT, "The sold unit whose crew moves. Blank means the only one"] = ""


@dataclass(frozen=True)
class SwapCrews(UnitEvent):
    action = Action.SWAP_CREWS
    other_unit: Annotated[str, _WHAT, "The other unit"] = ""


@dataclass(frozen=True)
class TakeBondsman(UnitEvent):
    action = Action.BONDSMAN
    gunnery: Annotated[int, "The captive's Gunnery"] = 0
    piloting: Annotated[int, "The captive's Piloting"] = 0
    old_type: Annotated[UnitType | None, Cell("unit_type"), "The type of the captive's old unit"] = None
    name: Annotated[str, _WHAT, "The captive's name"] = ""
    has_spa: Annotated[bool, Cell("option", (Option.HAS_SPA,))] = False
    spa: Annotated[str, _NOTE, "The captive's SPA, if any"] = ""


@dataclass(frozen=True)
class SpaRoll(UnitEvent):
    action = Action.SPA_ROLL
    roll: Roll = 0
    d666: Annotated[int, _OF, "The D666, to take an SPA"] = 0


@dataclass(frozen=True)
class RemoveSpa(UnitEvent):
    action = Action.REMOVE_SPA
    spa: Annotated[str, _WHAT, "The SPA"] = ""


@dataclass(frozen=True)
class NameCrew(UnitEvent):
    action = Action.NAME_CREW
    name: Annotated[str, _WHAT, "The crew's name"] = ""


# The DropShip.


@dataclass(frozen=True)
class LevelChange(Event):
    category: Annotated[Option | None, Cell("option", CATEGORIES), "The DropShip category"]
    levels: Annotated[int, _COUNT, "Levels to move. Blank means 1"] = 1


class RaiseLevel(LevelChange):
    action = Action.RAISE


class LowerLevel(LevelChange):
    action = Action.LOWER


@dataclass(frozen=True)
class ShiftBayLimit(Event):
    action = Action.SHIFT_BAY
    shift: Annotated[str, _WHAT, 'Such as "Mech to Aerospace"']
    bays: Annotated[int, _COUNT, "Bays to shift. Blank means 1"] = 1
    category: Annotated[Option | None, Cell("option", (Option.BAY_LIMITS,), stray=True)] = None


@dataclass(frozen=True)
class BayChange(Event):
    holds: Annotated[str, _WHAT, "'Mech, Vehicle, Aerospace, ProtoMech or Infantry"]
    bays: Annotated[int, _COUNT, "Bays. Blank means 1"] = 1
    unit_type: Annotated[UnitType | None, Cell("unit_type", stray=True)] = None


class BuyBay(BayChange):
    action = Action.BUY_BAY


class RemoveBay(BayChange):
    action = Action.REMOVE_BAY


@dataclass(frozen=True)
class SupportBay(UnitEvent):
    action = Action.SUPPORT_BAY
    category: Annotated[Option | None, Cell("option", SUPPORT_BAYS), "The category that it raises"] = None


@dataclass(frozen=True)
class EndSupportBay(UnitEvent):
    action = Action.END_SUPPORT_BAY
    category: Annotated[Option | None, Cell("option", SUPPORT_BAYS, stray=True)] = None


# From an event to a league.


class JoinLeague(Event):
    action = Action.JOIN_LEAGUE


# A Chaos Campaign contract.


@dataclass(frozen=True)
class ContractTerm(Event):
    action = Action.CONTRACT_TERM
    term: Annotated[Option | None, Cell("option", TERMS), "The term"]
    percentage: Annotated[Exact, _COUNT, "The percentage, such as 80. Blank means 0"] = 0


@dataclass(frozen=True)
class PayTransport(Event):
    action = Action.PAY_TRANSPORT
    points: Annotated[int, _COUNT, "The journey's whole cost in Supply Points"] = 0


# Allegiance, era and traits.


@dataclass(frozen=True)
class DeclareAllegiance(Event):
    action = Action.ALLEGIANCE
    employer: Annotated[str, _WHAT, "The employer"]


class EndAllegiance(Event):
    action = Action.RENOUNCE


@dataclass(frozen=True)
class ChangeEra(Event):
    action = Action.CHANGE_ERA
    era: Annotated[str, _WHAT, "The new era"]


@dataclass(frozen=True)
class ChangeFaction(Event):
    action = Action.CHANGE_FACTION
    faction: Annotated[str, _WHAT, "The new faction"]


@dataclass(frozen=True)
class TraitChange(UnitEvent):
    traits: Annotated[tuple[Option, ...], Cell("option", TRAITS), "The trait"] = ()


class Mark(TraitChange):
    action = Action.MARK


class Unmark(TraitChange):
    action = Action.UNMARK


@dataclass(frozen=True)
class SetC3Network(UnitEvent):
    action = Action.SET_C3
    network: Annotated[str, _WHAT, "The network's name. Blank means none"] = ""


@dataclass(frozen=True)
class SetTagBV(UnitEvent):
    action = Action.SET_TAG
    bv: Annotated[int, _COUNT, "BV added for TAG"] = 0


@dataclass(frozen=True)
class SetPV(UnitEvent):
    action = Action.SET_PV
    pv: Annotated[int, "Its PV from the next scenario, as at a new skill"] = 0
    count: Annotated[int, _STRAY_COUNT] = 0
