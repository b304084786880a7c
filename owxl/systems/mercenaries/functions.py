"""The cell functions of Field Manual: Mercenaries."""

from typing import Annotated

from owxl.core.errors import RuleError
from owxl.core.quote import Quote
from owxl.houserules.league import PRINTED
from owxl.systems.function import Family, Function, Range
from owxl.systems.mercenaries import roll_functions
from owxl.systems.mercenaries.rules import (
    bargaining,
    outfit,
    payment,
    payroll,
    prices,
    rating,
    staff,
    transport,
    upkeep,
    workshop,
)
from owxl.systems.mercenaries.rules.names import PayPeriod
from owxl.systems.mercenaries.rules.tables import Tables


def _payroll(
    tables: Tables,
    people: Annotated[
        Range,
        "A range with a header row: Position, Quality, and any of Count, Anti-'Mech, Second job, Status",
    ],
    period: PayPeriod,
) -> Quote:
    """The salaries of a whole roster, leaving out the dead and departed (Step 6, Payroll)."""
    # No other function pays for importing the parser.
    from owxl.records.layout import Inputs
    from owxl.records.rows import Grid, checked
    from owxl.systems.mercenaries.workbook.inputs import PEOPLE
    from owxl.systems.mercenaries.workbook.people import paid_members, payroll_of

    inputs = Inputs({PEOPLE.name: Grid.live(PEOPLE.name, people)}, PRINTED)
    # One row at a time: thousands of records held at once would set off full garbage collections.
    rows = (checked(typed, PEOPLE.model, inputs.problems) for typed in inputs.typed(PEOPLE))
    biweekly = payroll_of(paid_members(inputs, tables, rows))
    if inputs.problems:
        first = min(inputs.problems, key=lambda problem: problem.row)
        raise RuleError(f"people, row {first.row} of the range: {first.message}", "people")
    nobody = Quote.note("Nobody is serving", "Payroll")
    return payroll.for_period(tables, biweekly, period) if biweekly.lines else nobody


_ROSTER = [["Position", "Quality", "Count"], ["MechWarrior", "Regular", 4], ["Technician", "Veteran", 1]]
_PAY = {"salaries": 18_000, "rating": "C", "employer": "Lyran Alliance", "mission": "Garrison"}

FAMILIES = (
    Family(
        "Mercenary payroll",
        (
            Function(
                "MERC_SALARY",
                payroll.salary,
                {"position": "MechWarrior", "quality": "Veteran", "period": "yearly"},
                39_000,
            ),
            Function("MERC_PAYROLL", _payroll, {"people": _ROSTER, "period": "monthly"}, 7_280),
            Function("MERC_CREW", upkeep.crew, {"tons": 50}, 4),
            Function("MERC_ASTECHS", staff.astechs, {"technicians": 7}, 4),
            Function("MERC_ADMINISTRATORS", staff.administrators, {"companies": 3, "technicians": 24}, 6),
            Function("MERC_MEDICS", staff.medics, {"members": 45}, 3),
            Function("MERC_IDLE_MONTH", upkeep.idle_month, {"payroll": 15_000, "maintenance": 1_800}, 33_600),
        ),
    ),
    Family(
        "Mercenary maintenance",
        (
            Function(
                "MERC_MAINTENANCE", upkeep.maintenance, {"unit_type": "OmniMech", "period": "monthly"}, 400
            ),
            Function("MERC_SUPPORT_HOURS", upkeep.support_hours, {"unit_type": "BattleMech", "tons": 55}, 51),
            Function(
                "MERC_TECH_HOURS", staff.technician_hours, {"quality": "Veteran", "unassisted": "yes"}, 30
            ),
            Function("MERC_OVERTIME", workshop.overtime, {"hours": 400, "week": 60}, 540),
            Function("MERC_FREELANCE_FEE", workshop.freelance_fee, {"quality": "Veteran", "week": 60}, 1_050),
            Function(
                "MERC_BREAKDOWN_RISK", workshop.breakdown_risk, {"weeks_missed": 3, "repair_week": 60}, 0.5
            ),
            Function("MERC_BREAKDOWNS", workshop.breakdowns, {"roll": 6, "weeks_missed": 4}, 2),
            Function("MERC_CHECK_HOURS", workshop.check_hours, {"hours": 51, "breakdowns": 2}, 153),
        ),
    ),
    Family(
        "Mercenary repairs and salvage",
        (
            Function("MERC_REPAIR", prices.repair, {"cost": 1_891_250}, 472_813),
            Function("MERC_REPLACE", prices.replacement, {"cost": 1_891_250}, 945_625),
            Function("MERC_REFIT", prices.refit, {"cost": 1_891_250, "new_cost": 2_220_000}, 328_750),
            Function("MERC_SELL", prices.sale, {"cost": 1_512_400}, 756_200),
            Function("MERC_SALVAGE", prices.wreck_value, {"cost": 1_512_400}, 378_100),
            Function(
                "MERC_SALVAGE_BALANCE",
                prices.salvage_balance,
                {"rights": "Shared", "total": 1_000_000, "share": 0.4, "kept": 550_000},
                -150_000,
            ),
        ),
    ),
    Family(
        "Outfitting a command",
        (
            Function("MERC_QUALITY", rating.quality_of, {"gunnery": 3, "piloting": 4}, "Veteran"),
            Function(
                "MERC_AVERAGE_QUALITY",
                rating.average_quality,
                {"green": 1, "regular": 5, "veteran": 5, "elite": 1},
                "Veteran",
            ),
            Function("MERC_TECHNOLOGY", outfit.technology_rating, {"quality": "Veteran", "years": 6}, 0.4),
            Function("MERC_EQUIPMENT_RATING", outfit.equipment_rating, {"technology": 0.55}, "B"),
            Function(
                "MERC_TECHNOLOGY_SPLIT",
                outfit.technology_split,
                {"technology": 0.5, "clantech": 0.2, "level": "Clan"},
                0.05,
            ),
            Function(
                "MERC_STOCKPILE", outfit.stockpile, {"machines": 12, "years": 3, "technology": 0.55}, 36_000
            ),
            Function("MERC_WAR_CHEST", outfit.war_chest, {"companies": 3, "quality": "Veteran"}, 60_000),
        ),
    ),
    Family(
        "Dragoons Rating",
        (
            Function("MERC_QUALITY_VALUE", rating.quality_value, {"quality": "Veteran"}, 20),
            Function("MERC_COMMAND_VALUE", rating.command_value, {"influence": 4}, 12),
            Function("MERC_COMBAT_RECORD", rating.combat_record, {"successes": 6, "failures": 1}, 20),
            Function("MERC_TRANSPORT_VALUE", rating.transport_value, {"carried": 4, "sub_units": 7}, 5),
            Function("MERC_TECHNOLOGY_VALUE", rating.technology_value, {"advanced": 0.5}, 10),
            Function("MERC_SUPPORT_VALUE", rating.support_value, {"supplied": 520, "required": 612}, 10),
            Function("MERC_RATING", rating.letter, {"points": 77}, "C"),
            Function("MERC_POINTS_TO_NEXT", rating.points_to_next, {"points": 77}, 9),
        ),
    ),
    Family(
        "Contract bargaining",
        (
            Function(
                "MERC_NEGOTIATOR", bargaining.negotiator_target, {"quality": "Elite", "freelance": "yes"}, 4
            ),
            Function("MERC_NEGOTIATOR_FEE", bargaining.negotiator_fee, {"quality": "Elite"}, 7_200),
            Function(
                "MERC_EMPLOYER_NEGOTIATOR",
                bargaining.employer_target,
                {"quality": "Regular", "employer": "Lyran Alliance"},
                6,
            ),
            Function(
                "MERC_BARGAINING_POOL",
                bargaining.bargaining_pool,
                {"points": 77, "skill": 4, "employer_skill": 6},
                92,
            ),
            Function("MERC_AGENDA", bargaining.agenda_cost, {"seized": 2}, 10),
            Function("MERC_BUYBACK", bargaining.buyback, {"offered": "Integrated", "wanted": "House"}, 20),
            Function("MERC_SIGNING_BONUS", bargaining.signing_bonus, {"points": 9}, 0.05),
        ),
    ),
    Family(
        "Contract money",
        (
            Function("MERC_CONTRACT_PAY", payment.contract_pay, _PAY, 99_360),
            Function(
                "MERC_SUPPORT_PAY", payment.support_pay, {"costs": 9_000, "months": 6, "share": 0.5}, 27_000
            ),
            Function("MERC_CHARTER", transport.charter, {"dropship": "Union", "jumps": 2}, 225_000),
            Function("MERC_JUMPSHIP_FEE", transport.jumpship_fee, {"dropships": 2, "jumps": 3}, 300_000),
            Function(
                "MERC_OPTIMUM_DROPSHIPS", transport.optimum_dropships, {"for_a_third": 1, "actual": 4}, 3
            ),
            Function("MERC_COMMISSION", payment.commission, {"total": 800_000}, 40_000),
            Function("MERC_OVERHEAD", payment.overhead, {"total": 800_000}, 40_000),
            Function("MERC_ADVANCE", payment.advance, {"total": 800_000}, 200_000),
            Function(
                "MERC_WITHDRAWAL",
                payment.withdrawal,
                {"remaining": 550_000, "month": 2, "months": 12},
                50_000,
            ),
            Function("MERC_EARLY_DRAW", payment.early_draw, {"remaining": 550_000}, 539_000),
            Function("MERC_EXTENSION", payment.extension_pay, {"pay": 100_000, "extension": 2}, 120_000),
            Function("MERC_BATTLE_LOSS", payment.battle_loss, {"losses": 450_000, "share": 0.2}, 90_000),
        ),
    ),
    *roll_functions.FAMILIES,
)
