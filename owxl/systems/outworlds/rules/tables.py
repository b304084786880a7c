"""The figures of Outworlds Wastes. Sections are those of edition 2.0."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated

from owxl.core.exact import percent
from owxl.core.names import Name
from owxl.core.tables import Bands, Figures, LikePrinted, Lookup, OpenLookup, Setting
from owxl.core.values import (
    POSITIVE,
    Count,
    Flag,
    Money,
    Multiplier,
    Percentage,
    Quantity,
    Share,
    Size,
    SmallCount,
    SmallShare,
    SmallSize,
    Text,
    Whole,
    between,
    named,
    percentages,
)
from owxl.houserules.book_figures import Rulebook

Switch = Setting[Flag]
PriceChange = Annotated[Fraction, percentages(-100, 200)]
Upkeep = Annotated[PriceChange, LikePrinted(percent)]


class Edition(Name):
    SECOND = "2.0"
    THIRD = "3.1"

    @classmethod
    def aliases(cls) -> Mapping[str, "Edition"]:
        return {"2": cls.SECOND, "2,0": cls.SECOND, "3,1": cls.THIRD}


class EditionFigures(Figures):
    maintenance_step: Annotated[SmallShare, "4.3 Maintenance: discount for each level"]
    machine_shop_step: Annotated[SmallShare, "4.3 Machine Shop: benefit for each level"]
    quarters_step: Annotated[SmallShare, "4.3 Infantry Quarters: discount for each level"]
    simulators_step: Annotated[SmallShare, "4.3 Simulators: discount for each level"]
    motive_is_free: Annotated[Flag, "4.1 Repair: motive damage is free, or one section of a Granular Repair"]
    motive_hits_per_free_repair: Annotated[SmallSize, "4.3 Maintenance: where motive damage is not free"]


class OptionalRules(Figures):
    capture: Annotated[Switch, "4.3 Capture: crews may be captured, ransomed or taken as bondsmen"]
    retrain: Annotated[Switch, "4.3 Retrain: crews may move to another unit"]
    granular_repair: Annotated[Switch, "4.3 Granular Repair: pay by the sections damaged"]
    rearm: Annotated[Switch, "4.3 Rearm: ammunition is paid for"]
    conscripts: Annotated[Switch, "4.3 Conscripts: basic foot infantry are free to recruit and replace"]
    anti_mech_costs: Annotated[Switch, "4.3 Anti-'Mech Costs: such infantry have a lower price"]
    allegiance: Annotated[Switch, "4.3 Allegiance: less for objectives, but always base pay"]
    advanced_refit: Annotated[Switch, "4.3 Advanced Refit: other factions' variants, and squad sizes"]
    advanced_omni_refit: Annotated[Switch, "4.3 Advanced Omni Refit: other factions' Omni variants"]
    design_quirks: Annotated[Switch, "4.3 Design Quirks: quirks change costs"]
    custom_quirks: Annotated[Switch, "4.3 Custom Design Quirks: quirks may be bought"]
    custom_units: Annotated[
        Setting[Whole], between(0, 5), "4.3 Custom Units: the highest level, or 0 for none"
    ]
    spas: Annotated[Switch, "4.3 Special Pilot Abilities"]
    dropship: Annotated[Switch, "4.3 DropShip Customization, with support bays"]
    assets: Annotated[Switch, "5.5.2 Battlefield Support: Assets"]
    era_scaling: Annotated[Switch, "5.8 Scoring Scaling: objective pay depends on the era"]
    high_risk: Annotated[Switch, "5.9 High Risk, High Reward"]
    contracts: Annotated[Switch, "Edition 3.1, Contracts: trade pay or salvage for repair coverage"]
    timetables: Annotated[Switch, "Edition 3.1, Timetables: work keeps a unit out of scenarios"]
    omni_repair: Annotated[Switch, "Edition 3.1, Omni Repair: Omni units are cheaper to repair"]
    full_dropship: Annotated[
        Switch, "Edition 3.1, Full DropShip Customization: bays and levels cost tons and C-bills, not points"
    ]
    chaos_campaign: Annotated[Switch, "Edition 3.1, Chaos Campaign: a contract's terms change pay and costs"]
    slim_resources: Annotated[
        Switch, "Edition 3.1, Slim Resources: the organizer limits purchases and refits"
    ]


class Skills(Figures):
    gunnery: Annotated[Whole, between(1, 8)]
    piloting: Annotated[Whole, between(1, 8)]


class Refit(Figures):
    rate: Annotated[Multiplier, "4.1, 4.3 Refits: share of the difference in price"]
    minimum: Annotated[Money, "4.1, 4.3 Refits: the least that one costs"]
    minimum_rate: Annotated[Share, "4.1, 4.3 Refits: or this share of the old price, if that is less"]


class QuirkEffects(Figures):
    repair: Upkeep = Fraction(0)
    replace: Upkeep = Fraction(0)
    refit: Upkeep = Fraction(0)
    purchase: PriceChange = Fraction(0)
    salvage: PriceChange = Fraction(0)


class QuirkPoints(Figures):
    least: SmallCount
    most: Annotated[
        SmallCount, "4.3 Custom Design Quirks: its most points; 0 where the book says that they vary"
    ]


class Contract(Figures):
    objectives: Annotated[Percentage, "Edition 3.1, Contracts: share of objective pay"]
    salvage: Annotated[Share, "Edition 3.1, Contracts: share of salvage sales, and of wrecks kept"]
    coverage: Annotated[Share, "Edition 3.1, Contracts: share of repair, replace and recruit costs covered"]


class ChaosCampaign(Figures):
    supply_point: Annotated[Money, "Edition 3.1, Chaos Campaign: C-bills for one Supply Point"]
    operating_cost: Annotated[Money, "Edition 3.1, Chaos Campaign: what 100% Base Pay covers in a scenario"]
    least_wrecks: Annotated[SmallCount, "Edition 3.1, Chaos Campaign: wrecks that any contract lets you keep"]


class SlimResources(Figures):
    purchases: Annotated[SmallCount, "Edition 3.1, Slim Resources: units that may be bought after a scenario"]
    refits: Annotated[SmallCount, "Edition 3.1, Slim Resources: refits of any kind after a scenario"]
    highest_price: Annotated[
        Money, "Edition 3.1, Slim Resources: the dearest unit or variant to be had; 0 for any"
    ]


class Objective(Figures):
    parts: Annotated[
        SmallCount, "5.10.1: the score that earns the whole primary pay; 0 where the map decides"
    ]
    capped: Annotated[Flag, "5.10.1: whether that is also the highest score"]


class Bay(Figures):
    limit: Annotated[SmallCount, "Force Construction: the most bays of this type"]
    holds: Annotated[SmallSize, "Force Construction: units in one bay, or tons of infantry"]


class Construction(Figures):
    bv: Annotated[Size, "Force Construction: the most BV of a starting force"]
    mech_bv: Annotated[Count, "Force Construction: the most of it in 'Mechs"]
    balance: Annotated[Money, "Force Construction: starting C-bills, usable after the first scenario"]
    skills: Annotated[Skills, "Force Construction: the best starting skills"]
    unique_units: Annotated[SmallCount, "Force Construction: unique or experimental units in a force"]
    total_bays: Annotated[SmallSize, "Force Construction: bays in all"]
    bays: Lookup[Bay]
    double_space_above: Annotated[SmallSize, "Force Construction: tons above which a unit takes double space"]
    heaviest: Annotated[SmallSize, "Force Construction: the most tons of one unit"]
    compact_per_bay: Annotated[SmallSize, "4.3 Design Quirks: Compact 'Mechs in one bay"]
    c3_rate: Annotated[SmallShare, "Force BV Adjustments: share of a C3 network's BV added to each member"]


class DropShip(Figures):
    points: Annotated[SmallCount, "4.3 DropShip Customization: points at the start"]
    level_points: Annotated[
        Lookup[SmallCount], "4.3 DropShip Customization: points for the step up to this level"
    ]
    reallocation: Annotated[Money, "4.3 DropShip Customization: the fee for lowering levels"]
    free_repairs: Annotated[
        Bands[SmallCount], "4.3 Maintenance: free repairs after a scenario, from this level"
    ]
    ejection_step: Annotated[SmallCount, "4.3 Medical Bay: taken off an ejection PSR for each level"]
    survival: Annotated[Lookup[SmallCount], "4.3 Medical Bay: the roll on which a crew survives, by level"]
    spa_bonus: Annotated[Bands[SmallCount], "4.3 Simulators: added to SPA rolls, from this level"]
    shifts_per_level: Annotated[SmallCount, "4.3 Bay Configuration Limits: limits shifted for each level"]
    support_cost: Annotated[Money, "4.3 Support Bays: the least price of the vehicle"]


class Fitting(Figures):
    tons: Annotated[SmallCount, "Edition 3.1, Full DropShip Customization: the cargo tons that it takes"]
    cost: Annotated[
        Money, "Edition 3.1, Full DropShip Customization: its price; for a level, with those below"
    ]


class FullDropShip(Figures):
    cargo: Annotated[Size, "Edition 3.1, Full DropShip Customization: a Danais's tons, if Setup gives none"]
    bays: Lookup[Fitting]
    levels: Lookup[Fitting]


class EventPlay(Figures):
    bv: Annotated[SmallSize, "Edition 3.1, Event play: the most BV of a starting force"]
    most_bv: Annotated[SmallSize, "Edition 3.1, Event play: the most BV of an improved force"]
    units: Annotated[SmallSize, "Edition 3.1, Event play: the most units"]
    worst_skills: Annotated[Skills, "Edition 3.1, Event play: the worst starting skills"]
    best_skills: Annotated[Skills, "Edition 3.1, Event play: the best skills after training"]
    base_pay: Annotated[Money, "Edition 3.1, Event play: paid for every scenario"]
    primary_pay: Annotated[Money, "Edition 3.1, Event play: the whole of a primary objective"]
    secondary_pay: Annotated[Money, "Edition 3.1, Event play: each secondary objective"]


class BattlefieldSupport(Figures):
    bv_per_point: Annotated[SmallSize, "5.5.1: unused BV that buys one support point"]
    most_extra: Annotated[Percentage, "5.5.1: the most extra points, as a share of the limit"]
    counter_battery: Annotated[SmallCount, "5.5.1: the target number of Counter-Battery Support"]
    asset_skill: Annotated[SmallCount, "5.5.2: added to the average skill"]
    asset_damage: Annotated[SmallCount, "5.5.2: added to the Destroy Check before it is halved"]


class Tables(Rulebook):
    system, package = "outworlds", __package__

    edition: Annotated[
        Setting[Edition],
        named(Edition),
        "The rulebook's edition: 2.0, the default, or the league's current 3.1",
    ]
    optional: OptionalRules
    discounts_as_points: Annotated[
        Switch, "Ruling: quirks and DropShip levels change the rate (25% less 10% is 15%), not the bill"
    ]
    always_scale: Annotated[Switch, "Ruling: scale objective pay even when the limit is near the typical one"]
    fractional_fame: Annotated[Switch, "Ruling: fractions of a fame point count"]
    edition_2: EditionFigures
    edition_3: EditionFigures

    repair_rate: Annotated[Percentage, "4.1 Repair: share of the unit's price"]
    replace_rate: Annotated[Percentage, "4.1 Replace: share of the unit's price"]
    recruit_rate: Annotated[Percentage, "4.1 Recruit: share of the lost troops' price"]
    purchase_rate: Annotated[Percentage, "4.1 Purchase: share of the unit's price"]
    salvage_rate: Annotated[Percentage, "4.1 Salvage: share of its price to keep a wreck"]
    salvage_sale_rate: Annotated[Percentage, "4.1 Salvage: share of its price earned by selling a wreck"]
    sell_rate: Annotated[Percentage, "4.1 Sell: share of an undamaged unit's price"]
    sell_destroyed_rate: Annotated[Percentage, "4.1 Sell: share of a damaged or destroyed unit's price"]
    granular_rate: Annotated[
        Percentage, "4.3 Granular Repair: share of the price, were every section damaged"
    ]
    mech_sections: Annotated[SmallSize, "4.3 Granular Repair: a 'Mech's internal sections"]
    anti_mech_factor: Annotated[
        Percentage, POSITIVE, "4.3 Anti-'Mech Costs: multiplies such infantry's price"
    ]
    quirk_point_rate: Annotated[
        SmallShare, "4.3 Custom Design Quirks: share of the unit's price for each point"
    ]
    quirk_point_upkeep: Annotated[
        SmallShare, "4.3 Custom Design Quirks: added to repair and replace rates a point"
    ]
    custom_level_upkeep: Annotated[SmallShare, "4.3 Custom Units: added to those rates for each level past 1"]
    custom_unique_from: Annotated[SmallSize, "4.3 Custom Units: the level that counts as the unique unit"]
    extinct_upkeep: Annotated[Share, "4.4: added to the repair and recruit rates of an extinct unit"]
    omni_repair_factor: Annotated[Percentage, "Edition 3.1, Omni Repair: multiplies the repair bill"]
    rush_factor: Annotated[Multiplier, "Edition 3.1, Timetables: multiplies the bill to save one scenario"]
    downtime: Annotated[Lookup[SmallCount], "Edition 3.1, Timetables: scenarios that the work takes"]
    hits_healed: Annotated[SmallCount, "Edition 3.1, Timetables: hits that a pilot heals between scenarios"]
    rearm: Annotated[OpenLookup[Money], "4.3 Rearm: C-bills for one unit"]
    refit: Refit
    advanced_refit: Refit
    custom_refit: Refit
    quirks: Annotated[OpenLookup[QuirkEffects], "4.3 Design Quirks: change in this cost"]
    positive_quirks: Annotated[OpenLookup[QuirkPoints], "4.3 Custom Design Quirks: its least points"]
    negative_quirks: Annotated[OpenLookup[QuirkPoints], "4.3 Custom Design Quirks: its least points"]

    train_cost: Annotated[Money, "4.1 Train: C-bills for a gain of 1 in the BV skill multiplier"]
    retrain_cost: Annotated[Money, "4.3 Retrain: C-bills for each 1 of multiplier above a new crew's"]
    retrain_spa_cost: Annotated[Money, "4.3 Retrain: added for a crew with an SPA"]
    skill_gap: Annotated[SmallCount, "4.1 Train: the most by which two skills differ"]
    fixed_piloting: Annotated[Whole, between(1, 8), "4.1 Train: of ProtoMechs, and infantry not anti-'Mech"]
    best_skills: Annotated[Skills, "4.1 Train: the best skills"]
    best_unproven_skills: Annotated[Skills, "4.1 Train: the best for a unit that is new or sat out"]
    best_conscript_skills: Annotated[Skills, "4.3 Conscripts: their best skills"]
    new_skills: Annotated[Skills, "4.1 Purchase, Salvage: a new unit's crew"]
    replacement_skills: Annotated[Skills, "4.1 Replace, Repair: the crew that follows a lost one"]
    skill_multipliers: Annotated[
        Lookup[Lookup[Multiplier]], "BV skill multiplier, by Gunnery and then Piloting"
    ]
    spa_target: Annotated[SmallCount, "4.3 Special Pilot Abilities: the roll that earns one"]
    spa_penalty: Annotated[SmallCount, "4.3 Special Pilot Abilities: taken off for a unit that has one"]
    spa_charts: Annotated[Lookup[Lookup[Text]], "4.3 Special Pilot Abilities: each row by its lowest D666"]
    construction: Construction
    dropship: DropShip
    full_dropship: FullDropShip
    event: EventPlay

    primary_pay: Annotated[Money, "5.7 Objectives: the whole primary objective"]
    secondary_pay: Annotated[Money, "5.7 Objectives: each secondary objective"]
    winners_share: Annotated[
        Share, "Edition 3.1, Instant Action: the part of the primary objective that is for the winner alone"
    ]
    base_pay: Annotated[Money, "5.7 Base Pay: C-bills for each step of BV"]
    base_pay_step: Annotated[SmallSize, "5.7 Base Pay: BV in one step"]
    base_pay_minimum: Annotated[Money, "5.7 Base Pay: the least"]
    bv_per_pv: Annotated[Quantity, "Ruling: BV for each PV, in base pay"]
    scale_beyond: Annotated[
        Percentage, "5.2: pay scales when the limit is further than this from the typical one"
    ]
    typical_bv: Annotated[OpenLookup[Size], "5.2: the typical BV limit, by players a side"]
    typical_pv: Annotated[OpenLookup[Size], "5.2: the typical PV limit, by players a side"]
    allegiance_rate: Annotated[Percentage, "4.3 Allegiance: share of objective pay"]
    allegiance_term: Annotated[SmallCount, "4.3 Allegiance: scenarios before it can be renounced"]
    high_risk_above: Annotated[Share, "5.9: share of the force above which pay rises"]
    high_risk_step: Annotated[SmallShare, POSITIVE, "5.9: share of the force in one step"]
    high_risk_bonus: Annotated[SmallShare, "5.9: extra pay for each step"]
    high_risk_oversize: Annotated[Percentage, "5.9: a limit this far above the typical one is too large"]
    fame_pay: Annotated[Size, "League play: objective pay for 1 fame"]
    bye_fame: Annotated[SmallCount, "Ruling: the fame that a bye earns in the league's standings"]
    vip_skills: Annotated[Skills, "5.10.1 Assassination: the VIP's skills"]
    vip_rate: Annotated[
        Percentage, "5.10.1 Assassination: share of the VIP's BV that counts against the limit"
    ]
    eras: Annotated[OpenLookup[Multiplier], "5.8 Scoring Scaling: multiplies objective pay"]
    contracts: OpenLookup[Contract]
    chaos_campaign: ChaosCampaign
    slim_resources: SlimResources
    objectives: OpenLookup[Objective]
    secondary_objectives: Annotated[OpenLookup[Text], "5.10.2: the objective for this roll"]
    support: BattlefieldSupport

    @property
    def in_edition(self) -> EditionFigures:
        return self.edition_2 if self.edition is Edition.SECOND else self.edition_3
