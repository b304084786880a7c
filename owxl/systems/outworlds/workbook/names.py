"""The fixed names of a force workbook: its formats, actions and options, and the groups of its costs."""

from collections.abc import Mapping
from enum import StrEnum

from owxl.core.names import Name


class Format(Name):
    BV = "BV"
    PV = "PV"
    ALPHA_STRIKE_BV = "Alpha Strike BV"

    @classmethod
    def aliases(cls) -> Mapping[str, "Format"]:
        return {
            "BattleTech": cls.BV,
            "Classic": cls.BV,
            "Total Warfare": cls.BV,
            "Alpha Strike": cls.PV,
            "Alpha Strike PV": cls.PV,
        }


class Action(Name):
    DAMAGED = "Damaged"
    CRITICAL_HITS = "Critical hits"
    MOTIVE_HITS = "Motive hits"
    TROOPS_LOST = "Troops lost"
    DESTROYED = "Destroyed"  # A vehicle's or ProtoMech's crew dies with it, unlike when it is abandoned.
    ABANDONED = "Abandoned"
    CREW_KILLED = "Crew killed"
    WOUNDED = "Pilot wounded"
    FIELDED = "Fielded"
    REPAIR = "Repair"
    REPLACE = "Replace"
    RECRUIT = "Recruit"
    REARM = "Rearm"
    TRAIN = "Train"
    PURCHASE = "Purchase"
    SALVAGE = "Keep salvage"
    SELL_SALVAGE = "Sell salvage"
    SELL = "Sell"
    REFIT = "Refit"
    OMNI_REFIT = "Omni refit"
    ADVANCED_REFIT = "Advanced refit"
    RESIZE = "Resize squad"
    CUSTOMIZE = "Customize"
    ADD_QUIRK = "Add quirk"
    ASSET = "Fielded as Asset"
    MEDICAL_ROLL = "Medical roll"
    SPA_ROLL = "SPA roll"
    REMOVE_SPA = "Remove SPA"
    RETRAIN = "Retrain crew"
    SWAP_CREWS = "Swap crews"
    CREW_CAPTURED = "Crew captured"
    PAY_RANSOM = "Pay ransom"
    TAKE_RANSOM = "Take ransom"
    BONDSMAN = "Take bondsman"
    NAME_CREW = "Name crew"
    RAISE = "Raise level"
    LOWER = "Lower level"
    SHIFT_BAY = "Shift bay limit"
    BUY_BAY = "Buy bay"
    REMOVE_BAY = "Remove bay"
    SUPPORT_BAY = "Support bay"
    END_SUPPORT_BAY = "End support bay"
    ALLEGIANCE = "Declare allegiance"
    RENOUNCE = "End allegiance"
    CONTRACT_TERM = "Contract term"
    PAY_TRANSPORT = "Pay transport"
    JOIN_LEAGUE = "Join league"
    CHANGE_ERA = "Change era"
    CHANGE_FACTION = "Change faction"
    MARK = "Mark"
    UNMARK = "Unmark"
    SET_C3 = "Set C3 network"
    SET_TAG = "Set TAG BV"
    SET_PV = "Set PV"
    GAIN_UNIT = "Gain unit"
    LOSE_UNIT = "Lose unit"
    GAME_MASTER = "Game master pay"
    TRANSFER = "Transfer"
    RULING = "Ruling"

    @classmethod
    def aliases(cls) -> Mapping[str, "Action"]:
        return {"Salvage": cls.SALVAGE, "Buy": cls.PURCHASE, "Retrain": cls.RETRAIN, "Wounded": cls.WOUNDED}


class Option(Name):
    RUSH = "Rush"
    SPECIALTY = "Specialty ammo"
    OFF_LIST = "Other faction"
    OFF_BOARD = "Off-board support"
    HAS_SPA = "Has an SPA"
    OMNI = "Omni"
    UNIQUE = "Unique"
    ANTI_MECH = "Anti-'Mech"
    CONSCRIPTS = "Conscripts"
    EXTINCT = "Extinct"
    CUSTOM = "Custom"
    MECHS = "'Mech Maintenance"
    VEHICLES = "Vehicle Maintenance"
    VTOLS = "VTOL Maintenance"
    AEROSPACE = "Aerospace Maintenance"
    PROTOMECHS = "ProtoMech Maintenance"
    MACHINE_SHOP = "Machine Shop"
    MEDICAL_BAY = "Medical Bay"
    QUARTERS = "Infantry Quarters"
    SIMULATORS = "Simulators"
    BAY_LIMITS = "Bay Limits"
    BASE_PAY = "Base Pay"
    STRAIGHT_SUPPORT = "Straight Support"
    BATTLE_SUPPORT = "Battle Support"
    SALVAGE_RIGHTS = "Salvage Rights"
    TRANSPORT = "Transport"

    @classmethod
    def aliases(cls) -> Mapping[str, "Option"]:
        return {
            "Experimental": cls.UNIQUE,
            "Ground Combat Vehicle Maintenance": cls.VEHICLES,
            "VTOL Combat Vehicle Maintenance": cls.VTOLS,
            "Aerospace Unit Maintenance": cls.AEROSPACE,
            "Bay Configuration Limits": cls.BAY_LIMITS,
            "Transportation": cls.TRANSPORT,
            "Transportation Terms": cls.TRANSPORT,
        }


class Options(tuple[Option, ...]):
    """All that one cell names."""

    def __str__(self) -> str:
        return ", ".join(self)


class CostGroup(StrEnum):
    """The heading of the league's logistics sheet under which an action is booked."""

    BATTLE = "Battle"
    TRAINING = "Training"
    MAINTENANCE = "Maintenance"
    REFITS = "Refits"
    PURCHASES = "Purchases"
    SALVAGE = "Salvage"
    DROPSHIP = "DropShip"
    OTHER = "Other"


TRAITS = (Option.UNIQUE, Option.ANTI_MECH, Option.CONSCRIPTS, Option.EXTINCT)
MAINTENANCE = (Option.MECHS, Option.VEHICLES, Option.VTOLS, Option.AEROSPACE, Option.PROTOMECHS)
SUPPORT_BAYS = (Option.MACHINE_SHOP, Option.MEDICAL_BAY)
FACILITIES = (*MAINTENANCE, *SUPPORT_BAYS, Option.QUARTERS, Option.SIMULATORS)
CATEGORIES = (*FACILITIES, Option.BAY_LIMITS)
TERMS = (
    Option.BASE_PAY,
    Option.STRAIGHT_SUPPORT,
    Option.BATTLE_SUPPORT,
    Option.SALVAGE_RIGHTS,
    Option.TRANSPORT,
)
