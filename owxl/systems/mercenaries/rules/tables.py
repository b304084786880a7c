"""The figures of Field Manual: Mercenaries."""

from typing import Annotated

from owxl.core.exact import Exact
from owxl.core.tables import Bands, Figures, Lookup, OpenLookup, Setting
from owxl.core.values import (
    POSITIVE,
    Flag,
    Modifier,
    Money,
    Multiplier,
    Percentage,
    Quantity,
    Share,
    SmallCount,
    SmallShare,
    SmallSize,
    Whole,
    between,
    named,
)
from owxl.houserules.book_figures import Rulebook
from owxl.systems.mercenaries.rules.contract_tables import Bargaining, Contract, Divisor, Transport
from owxl.systems.mercenaries.rules.names import Duty, Period, Quality, Rating
from owxl.systems.mercenaries.rules.rolls.tables import RollTables

Penalty = Annotated[Whole, between(-1_000, 0)]

# Rows that our copy of the text lacks, and where their figures come from instead.
_FROM_ELSEWHERE = {
    "Vessel Crew": "from a fan translation",
    "Union": "from the book's example",
    **dict.fromkeys(("Objective Raid", "Recon Raid", "Relief Duty", "Retainer"), "from a fan price list"),
}


def cited(section: str, row: str) -> str:
    """Where a row's figure comes from."""
    return f"{row} {_FROM_ELSEWHERE[row]}" if row in _FROM_ELSEWHERE else section


class Grade(Figures):
    hours: Annotated[Quantity, "Technician Productivity/Salary Table: man-hours a week"]
    technician: Annotated[Money, "Technician Productivity/Salary Table: a technician's biweekly salary"]
    mechanic: Annotated[Money, "Technician Productivity/Salary Table: a mechanic's biweekly salary"]


class Staff(Figures):
    tons_per_crewman: Annotated[Divisor, "Payroll: tons of vehicle for each crewman"]
    artillery_crew: Annotated[SmallCount, "Payroll: troopers for each artillery piece"]
    troopers_per_platoon: Annotated[SmallSize, "Payroll: troopers in a platoon, where you type none"]
    machines_per_lance: Annotated[SmallSize, "Identifying Forces: machines in a lance, where you name none"]
    sub_units_per_company: Annotated[SmallSize, "Transportation Value: lances or platoons in a company"]
    technicians_per_astech: Annotated[SmallSize, "Hiring Technicians: how many one astech assists"]
    unassisted_loss: Annotated[Quantity, "Hiring Technicians: man-hours lost without an astech"]
    second_job_hours_in_combat: Annotated[Share, "Double Duty: share of man-hours in a combat theater"]
    technicians_per_administrator: Annotated[
        SmallSize, "Personnel Support: technicians for each administrator"
    ]
    members_per_medic: Annotated[SmallSize, "Personnel Support: members for each medic"]
    least_support: Annotated[Share, "Hiring Technicians: the least share of the required man-hours"]


class Maintenance(Figures):
    costs: Annotated[OpenLookup[Money], "Maintenance Table: biweekly cost"]
    hours: Annotated[OpenLookup[Quantity], "Maintenance Table: weekly man-hours, before tons or armor"]
    tons_per_hour: Annotated[OpenLookup[Divisor], "Maintenance Table: tons for each further man-hour"]
    hours_per_armor: Annotated[Quantity, "Maintenance Table: a battle armor suit's man-hours for each point"]


class Overtime(Figures):
    work: Annotated[Percentage, "Overtime Table: this block's work factor"]
    rate: Annotated[Multiplier, "Overtime Table: this block's multiplier on a freelancer's fee"]
    risk: Annotated[SmallCount, "Battlefield Breakdown: modifier for a repair in a week of this many blocks"]


class Workshop(Figures):
    standard_week: Annotated[SmallSize, "Technician Overtime: hours in a standard week"]
    block: Annotated[SmallSize, "Technician Overtime: hours in a block"]
    longest_week_in_peace: Annotated[SmallSize, "Technician Overtime: the longest week outside combat"]
    overtime: OpenLookup[Overtime]
    freelance_fees: Annotated[OpenLookup[Money], "Freelance Technician Fee Schedule: C-bills an hour"]
    breakdown_from: Annotated[Modifier, "Battlefield Breakdown: the lowest result that breaks down"]
    repair_hours: Annotated[Quantity, "Gamemastered Breakdown: man-hours to repair one that a check finds"]


class Prices(Figures):
    """The book has none of these. Each starts at the figure of Outworlds Wastes."""

    repair: Annotated[Percentage, "Not in the book: a repair's share of the list price"]
    replace: Annotated[Percentage, "Not in the book: share of the list price to replace or rebuild a wreck"]
    refit: Annotated[Percentage, "Not in the book: a refit's share of the difference in price"]
    least_refit: Annotated[Money, "Not in the book: a refit costs at least this, or least_refit_share"]
    least_refit_share: Annotated[Share, "Not in the book: a refit's minimum, if below least_refit"]
    sale: Annotated[Percentage, "Not in the book: share of the list price for selling a sound machine"]
    wreck: Annotated[Percentage, "Not in the book: a wreck's or a damaged machine's share of the list price"]


class Technology(Figures):
    base: Annotated[Lookup[Share], "Technology Rating Table: by average quality"]
    experience: Annotated[Bands[Share], "Technology Rating Table: from this many years of missions"]
    advantage: Annotated[SmallShare, "Unit Technology Rating: for an officer with Title or Well-Connected"]
    most_advantages: Annotated[SmallCount, "Unit Technology Rating: the most officers who count"]
    supporting_force: Annotated[Share, "Unit Technology Rating: lost by a supporting force"]
    equipment_ratings: Annotated[Lookup[Share], "Equipment Rating Table: the technology rating"]
    clantech_divisor: Annotated[Divisor, "Commander's Option: points of rating for each 1% of Clantech"]
    stockpile_per_machine: Annotated[Money, "Upgrades and Customization: for each machine and year"]
    stockpile_share: Annotated[Share, "Upgrades and Customization: share of the base value"]


class RatingFigures(Figures):
    letters: Annotated[Bands[Annotated[Rating, named(Rating)]], "Dragoons Rating Table: from these points"]
    quality: Annotated[Lookup[SmallCount], "Quality Value"]
    per_influence: Annotated[SmallCount, "Command Value: for each point of the commander's Influence"]
    success: Annotated[SmallCount, "Combat Record Value: a completed mission"]
    failure: Annotated[Penalty, "Combat Record Value: a failed mission"]
    breach: Annotated[Penalty, "Combat Record Value: a breach of contract"]
    garrison_months: Annotated[SmallSize, "Combat Record Value: uneventful months that count as a mission"]
    step: Annotated[SmallShare, POSITIVE, "Dragoons Rating: one step of transport, technology or support"]
    per_step: Annotated[SmallCount, "Dragoons Rating: points for each step"]
    transport_above: Annotated[Share, "Transportation Value: capacity above which steps count"]
    most_for_dropships: Annotated[SmallCount, "Transportation Value: the most for DropShips"]
    jumpship: Annotated[SmallCount, "Transportation Value: for any JumpShips"]
    warship: Annotated[SmallCount, "Transportation Value: for WarShips that carry no DropShips"]
    carrying_warship: Annotated[SmallCount, "Transportation Value: for WarShips that carry DropShips"]
    technology_above: Annotated[Share, "Technology Value: rating above which steps count"]
    clantech_weight: Annotated[Multiplier, "Technology Value: how many times Clan tonnage counts"]
    support_above: Annotated[Share, "Support Value: share of man-hours above which steps count"]
    most_for_support: Annotated[SmallCount, "Support Value: the most"]


class Tables(Rulebook):
    system, package = "mercenaries", __package__

    ship_crews_are_combat_staff: Annotated[
        Setting[Flag], "Payment: yes counts vessel captains and crews as combat staff"
    ]
    pay_periods: Annotated[Lookup[Quantity], "Payroll: biweekly pay periods in each period"]
    positions: Annotated[
        OpenLookup[Annotated[Duty, named(Duty)]],
        "Payroll: each position's duty. A new one needs a salary too",
    ]
    salaries: Annotated[OpenLookup[Money], "Salary Table: biweekly. Vessel Crew is from a fan translation"]
    quality_multipliers: Annotated[Lookup[Multiplier], "Salary Table: multiplier for quality"]
    qualities: Annotated[
        Bands[Annotated[Quality, named(Quality)]],
        "Quality Rating Equivalency Table: from this total of Piloting and Gunnery",
    ]
    anti_mech_multiplier: Annotated[Multiplier, "Salary Table: multiplier for anti-'Mech training"]
    second_job_share: Annotated[Percentage, "Double Duty: share of the second job's salary"]
    technicians: Lookup[Grade]
    staff: Staff
    maintenance: Maintenance
    workshop: Workshop
    prices: Prices
    technology: Technology
    war_chest_per_company: Annotated[Money, "War Chest: for each combat company"]
    war_chest_multipliers: Annotated[Lookup[Multiplier], "War Chest Multipliers"]
    rating: RatingFigures
    employers: Annotated[
        OpenLookup[Multiplier], "Contract Payment Multiplier Table: the employer's multiplier"
    ]
    missions: Annotated[
        OpenLookup[Multiplier],
        "Payment: the mission's multiplier. Raids, Relief Duty and Retainer are from a fan list",
    ]
    charters: Annotated[
        OpenLookup[Money], "DropShip Transportation Rates: one jump. The Union is from the book's example"
    ]
    transport: Transport
    contract: Contract
    bargaining: Bargaining
    rolls: RollTables

    def monthly(self, biweekly: Exact) -> Exact:
        return biweekly * self.pay_periods[Period.MONTHLY]
