"""The cell functions of Outworlds Wastes."""

from owxl.systems.function import Family, Function
from owxl.systems.outworlds.rules import (
    bays,
    chaos,
    choosing,
    crews,
    dropship,
    event_play,
    formats,
    full_dropship,
    market,
    pay,
    quirks,
    refit,
    repair,
)

_MANTICORE = {"cost": 2_640_400, "bv": 993, "asset_bv": 420}
_VETERAN = {"gunnery": 3, "piloting": 4}
_TWO_MECH_BAYS = {"unit_type": "BattleMech", "bays": 2}

FAMILIES = (
    Family(
        "Repairs",
        (
            Function("OW_REPAIR", repair.repair, {"cost": 1_574_200}, 393_550),
            Function("OW_REPLACE", repair.replace, {"cost": 1_574_200}, 787_100),
            Function(
                "OW_GRANULAR_REPAIR",
                repair.granular_repair,
                {"cost": 11_270_257, "damaged": 3, "sections": 8},
                2_113_173,
            ),
            Function("OW_RECRUIT", repair.recruit, {"cost": 2_345_000, "troops": 4, "lost": 1}, 293_125),
            Function("OW_ASSET_REPAIR", repair.asset_repair, _MANTICORE, 279_196),
            Function("OW_ASSET_REPLACE", repair.asset_replace, _MANTICORE, 558_392),
            Function("OW_REARM", repair.rearm, {"ammunition": "Standard"}, 35_000),
            Function("OW_DOWNTIME", repair.downtime, {"work": "Replace"}, 2),
        ),
    ),
    Family(
        "Refits",
        (
            Function("OW_REFIT", refit.refit, {"cost": 4_348_840, "new_cost": 3_628_553}, 720_287),
            Function("OW_OMNI_REFIT", refit.omni_refit, {"cost": 10_336_492, "new_cost": 9_704_829}, 0),
            Function("OW_CUSTOMIZE", refit.customize, {"cost": 1_512_400, "new_cost": 1_712_400}, 400_000),
            Function(
                "OW_RESIZE",
                refit.resize,
                {"cost": 2_080_320, "troops": 4, "new_troops": 5, "advanced": True},
                1_040_160,
            ),
            Function(
                "OW_CUSTOM_QUIRK",
                quirks.custom_quirk,
                {"cost": 1_574_200, "quirk": "Improved Sensors", "flaws": "Ramshackle"},
                236_130,
            ),
        ),
    ),
    Family(
        "Salvage and trade",
        (
            Function("OW_SALVAGE", market.salvage, {"cost": 22_057_358}, 11_028_679),
            Function("OW_SALVAGE_SALE", market.salvage_sale, {"cost": 22_057_358}, 5_514_340),
            Function("OW_WRECKS_KEPT", market.wrecks_kept, {"wrecks": 4, "contract": "B"}, 3),
            Function(
                "OW_PURCHASE", market.purchase, {"cost": 1_574_200, "quirks": "Good Reputation"}, 1_731_620
            ),
            Function("OW_SELL", market.sell, {"cost": 1_574_200}, 787_100),
            Function("OW_ANTI_MECH_COST", market.anti_mech_cost, {"cost": 5_000_000}, 2_000_000),
        ),
    ),
    Family(
        "Scenario pay",
        (
            Function("OW_PAYOUT", pay.payout, {"bv": 6_000, "primary": 1, "secondary": 1}, 10_000_000),
            Function("OW_BASE_PAY", pay.base_pay, {"bv": 6_000}, 1_200_000),
            Function("OW_OBJECTIVE", pay.objective, {"mission": "Base Defense", "scored": 4}, 4_000_000),
            Function(
                "OW_OBJECTIVE_SHARE",
                pay.objective_share,
                {"mission": "Recovery", "scored": 3, "available": 4},
                0.75,
            ),
            Function("OW_SECONDARY", pay.secondary_objective, {"roll": 7}, "Death from Above landed"),
            Function("OW_GM_PAY", pay.game_master_pay, {"paid": 13_000_000, "players": 2}, 6_500_000),
            Function("OW_FAME", pay.fame, {"pay": 6_500_000}, 6),
            Function("OW_EVENT_PAY", event_play.payout, {"primary": 1, "secondary": 2}, 3_500_000),
            Function("OW_EVENT_BALANCE", event_play.league_balance, {"balance": 1_800_000}, 3_000_000),
            Function("OW_SUPPLY_POINTS", chaos.supply_points, {"points": 1_000}, 3_500_000),
            Function("OW_CHAOS_BASE_PAY", chaos.base_pay, {"share": 0.8}, -700_000),
            Function("OW_CHAOS_TRANSPORT", chaos.transport, {"points": 300, "covered": 0.5}, 525_000),
        ),
    ),
    Family(
        "Crews and BV",
        (
            Function("OW_BV", crews.adjusted_bv, {"bv": 1_897, **_VETERAN}, 2_504),
            Function(
                "OW_TRAIN",
                crews.train,
                {"gunnery": 4, "piloting": 5, "new_gunnery": 3, "new_piloting": 4},
                160_000,
            ),
            Function("OW_RETRAIN", crews.retrain, {"gunnery": 3, "piloting": 3}, 110_000),
            Function("OW_WOUNDS", crews.wounds, {"hits": 3, "scenarios": 1}, 2),
            Function("OW_SPA_ROLL", crews.spa_roll, {"roll": 10}, "yes"),
            Function("OW_SPA", crews.ability, {"unit_type": "BattleMech", "roll": 352}, "Oblique Attacker"),
        ),
    ),
    Family(
        "What to field and buy",
        (
            Function(
                "OW_LINEUP",
                choosing.lineup,
                {"bv": [[1_897], [1_360], [1_272], [993], [432]], "limit": 4_000, "units": 3},
                [[1], [1], [0], [0], [1]],
            ),
            Function(
                "OW_BEST_SPEND",
                choosing.best_spend,
                {
                    "cost": [[884_219], [160_000], [787_100], [-393_550]],
                    "gain": [[1_032], [400], [553], [0]],
                    "budget": 700_000,
                    "group": [["Enforcer"], ["Wolverine"], ["Locust wreck"], ["Locust wreck"]],
                },
                [[1], [1], [0], [1]],
            ),
        ),
    ),
    Family(
        "DropShip",
        (
            Function("OW_DROPSHIP_POINTS", dropship.points, {"level": 0, "new_level": 2}, 3),
            Function("OW_REALLOCATION", dropship.reallocation, {"level": 2, "new_level": 1}, 1_000_000),
            Function("OW_FREE_REPAIRS", dropship.free_repairs, {"maintenance": 2}, 2),
            Function(
                "OW_FREE_REPAIRS_NEEDED", dropship.free_repairs_needed, {"criticals": 1, "motive": 2}, 2
            ),
            Function("OW_EJECTION", dropship.ejection, {"medical_bay": 2}, -2),
            Function("OW_MEDICAL_ROLL", dropship.medical_roll, {"medical_bay": 2, "roll": 8}, "yes"),
            Function("OW_SUPPORT_BAY", dropship.support_bay, {"cost": 392_917}, 107_083),
            Function("OW_BAYS", bays.bays, {"unit_type": "Combat Vehicle", "units": 5}, 3),
            Function("OW_BAY_COST", full_dropship.bay_cost, _TWO_MECH_BAYS, 1_040_000),
            Function("OW_BAY_TONS", full_dropship.bay_tons, _TWO_MECH_BAYS, 300),
            Function("OW_LEVEL_COST", full_dropship.level_cost, {"level": 1, "new_level": 3}, 1_500_000),
            Function("OW_LEVEL_TONS", full_dropship.level_tons, {"level": 1, "new_level": 3}, 150),
        ),
    ),
    Family(
        "At the table",
        (
            Function("OW_ALPHA_STRIKE_SKILL", formats.alpha_strike_skill, _VETERAN, 3),
            Function("OW_ASSET_SKILL", formats.asset_skill, _VETERAN, 5),
            Function("OW_ASSET_THRESHOLD", formats.asset_threshold, {"destroy_check": 10}, 7),
            Function("OW_SUPPORT_POINTS", formats.support_points, {"limit": 20, "unused_bv": 130}, 26),
            Function("OW_COUNTER_BATTERY", formats.counter_battery, {"spotted": 2}, 5),
            Function("OW_VIP_BV", formats.vip_bv, {"bv": 1_200}, 594),
        ),
    ),
)
