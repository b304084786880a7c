"""Expected values are the book's own, or arithmetic on its tables."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import owxl
from owxl import RuleError, call

PAY = (10_000, "B", "Draconis Combine", "Diversion")
HEADER = ["Position", "Quality", "Count", "Status"]

ANSWERS = [
    (("MERC_SALARY", "MechWarrior", "Green", "biweekly"), 562.5),
    (("MERC_SALARY", "mech warrior", "ELITE", "monthly"), 4_500),
    (("MERC_SALARY", "Regular Infantry", "Veteran", "yearly", "yes"), 9_750 * 2 * 2),
    (("MERC_SALARY", "Battle Armor", "Regular", "yearly"), 12_480),
    (("MERC_SALARY", "Vessel Crew", "Regular", "yearly"), 10_400),
    (("MERC_SALARY", "Technician", "Veteran", "yearly"), 16_640),
    (("MERC_SALARY", "Mechanic", "Veteran", "yearly"), 14_950),
    (("MERC_SALARY", "Mechanic", "Astech", "yearly"), 5_200),
    (("MERC_SALARY", "Astech", None, "yearly"), 6_240),
    (("MERC_SALARY", "Astech", "Elite", "yearly"), 6_240),
    (("MERC_SALARY", "Administrator", "Green", "yearly"), 8_320 * 0.75),
    (("MERC_SALARY", "Negotiator", "Elite", "yearly"), 15_600 * 3),
    (("MERC_SALARY", "MechWarrior", "Veteran", "biweekly", 0, "second_job=Astech"), 1_500 + 120),
    (
        ("MERC_PAYROLL", [HEADER, ["Medic", "Veteran", 2, None], ["Medic", "Elite", 1, "Dead"]], "biweekly"),
        1_280,
    ),
    (("MERC_CREW", 45), 3),
    (("MERC_CREW", 46), 4),
    (("MERC_CREW", 0, "yes"), 7),
    (("MERC_MAINTENANCE", "Motorized Infantry", "biweekly"), 100),
    (("MERC_MAINTENANCE", "OmniFighter", "yearly"), 250 * 26),
    (("MERC_SUPPORT_HOURS", "'Mech", 100), 60),
    (("MERC_SUPPORT_HOURS", "Aerospace Fighter", 50), 60),
    (("MERC_SUPPORT_HOURS", "Combat Vehicle", 50), 30),
    (("MERC_SUPPORT_HOURS", "VTOL", 21), 34.2),
    (("MERC_SUPPORT_HOURS", "Battle Armor", 0, 9), 23),
    (("MERC_SUPPORT_HOURS", "Infantry", None), 0),
    (("MERC_TECH_HOURS", "Astech", "yes"), 20),
    (("MERC_TECH_HOURS", "Green", 0, "yes"), 15),
    (("MERC_OVERTIME", 400, 80), 400 + 80 + 60 + 40 + 20),
    (("MERC_OVERTIME", 400, 41), 480),
    (("MERC_FREELANCE_FEE", "Elite", 75), 20 * (40 + 15 + 15 + 20 + 5 * 2.5)),
    (("MERC_BREAKDOWNS", 6, 2), 0),
    (("MERC_BREAKDOWNS", 5, 2, 80), 3),
    (("MERC_BREAKDOWN_RISK", 3), 1 / 6),
    (("MERC_BREAKDOWN_RISK", 20), 1),
    (("MERC_CHECK_HOURS", 50, 1, "yes"), 110),
    (("MERC_QUALITY", 2, 3), "Elite"),
    (("MERC_QUALITY", 4, 5), "Regular"),
    (("MERC_QUALITY", 5, 5), "Green"),
    (("MERC_AVERAGE_QUALITY", 1, 1, 0, 0), "Regular"),
    (("MERC_TECHNOLOGY", "Elite", 11, 3), 0.7),
    (("MERC_TECHNOLOGY", "Green", 2, 0, "yes"), 0),
    (("MERC_EQUIPMENT_RATING", 0.5), "B"),
    (("MERC_EQUIPMENT_RATING", 0.5, "yes"), "C"),
    (("MERC_TECHNOLOGY_SPLIT", 0.5, 0, "Level 1"), 0.5),
    (("MERC_TECHNOLOGY_SPLIT", 0.5, 0.2, "Level 2"), 0.3),
    (("MERC_TECHNOLOGY_SPLIT", 0.5, 0.2, "Clan"), 0.05),
    (("MERC_TECHNOLOGY_SPLIT", 0.5, 0.2, "Level 1"), 0.65),
    (("MERC_STOCKPILE", 1, 1, 0.55), 1_000),
    (("MERC_STOCKPILE", 1, 1, 0.45), 2_000),
    (("MERC_WAR_CHEST", "7/3", "Green"), 17_500),
    (("MERC_COMMAND_VALUE", 5, 11), 11),
    (("MERC_COMBAT_RECORD", 2, 1, 1, 71), 10 - 10 - 25 + 5),
    (("MERC_TRANSPORT_VALUE", 11, 20), 5),
    (("MERC_TRANSPORT_VALUE", 9, 3, "jumpship, warship"), 45),
    (("MERC_TRANSPORT_VALUE", 0, 3, "carrying_warship"), 20),
    (("MERC_TECHNOLOGY_VALUE", 1), 35),
    (("MERC_TECHNOLOGY_VALUE", 0.09, 0.2), 5),
    (("MERC_SUPPORT_VALUE", 699, 1_000), 0),
    (("MERC_SUPPORT_VALUE", 3_000, 1_000), 20),
    *(
        (("MERC_RATING", points), letter)
        for points, letter in zip((-1, 0, 45, 46, 120, 121), "FDDCBA", strict=True)
    ),
    (("MERC_POINTS_TO_NEXT", -7), 7),
    (("MERC_POINTS_TO_NEXT", 121), 0),
    (("MERC_EMPLOYER_NEGOTIATOR", "Elite", "Taurian Concordat"), 4),
    (("MERC_EMPLOYER_NEGOTIATOR", "Elite", "St. Ives Compact"), 3),
    (("MERC_BARGAINING_POOL", 55, 6, 5), 49),
    (("MERC_BARGAINING_POOL", -20, 3, 5), 0),
    (("MERC_BARGAINING_POOL", 100, 6, 4, None, {"mercenaries.bargaining.higher_target_wins": "yes"}), 120),
    (("MERC_BUYBACK", "Full", "None"), -25),
    (("MERC_BUYBACK", "Independent", "Liaison"), -10),
    (("MERC_BUYBACK", "House", "Independent"), 45),
    (("MERC_SIGNING_BONUS", 18, "yes"), 0.05),
    (("MERC_CONTRACT_PAY", *PAY), 83_700),
    (("MERC_CONTRACT_PAY", *PAY, "yes", "adjustment=-0.1"), 94_500),
    (("MERC_CONTRACT_PAY", 562.5, "F", "comstar", "Cadre"), 2_422),
    (("MERC_CONTRACT_PAY", 1_000, "A", "Corporation", "Garrison", 0, "employer_multiplier=1.1"), 6_000),
    (
        (
            "MERC_CONTRACT_PAY",
            1_000,
            "A",
            "ComStar",
            "Planetary Assault",
            0,
            0,
            {"mercenaries.missions.Planet Assault": 2},
        ),
        9_900,
    ),
    (("MERC_CONTRACT_PAY", 10**9, "A", "ComStar", "Retainer"), 7_800_000_000),
    (("MERC_CHARTER", "Leopard CV", 3), 160_000),
    (("MERC_CHARTER", "Overlord", 1, "rate=400000"), 400_000),
    (("MERC_JUMPSHIP_FEE", 2, 3, 30_000), 180_000),
    (("MERC_OPTIMUM_DROPSHIPS", 2, 4), 4),
    (("MERC_OVERHEAD", 1_000, "yes"), 0),
    (("MERC_WITHDRAWAL", 900, 1, 12), 0),
    (("MERC_WITHDRAWAL", 900, 2, 6, 400), 400),
    (("MERC_WITHDRAWAL", 900, 3, 6, 400), 0),
    (("MERC_EXTENSION", 1_000, 3), 1_300),
]

REFUSALS = [
    (("MERC_SALARY", "MechWarior", "Green", "yearly"), 'Did you mean "MechWarrior"'),
    (("MERC_SALARY", "MechWarrior", "Astech", "yearly"), "Unknown quality"),
    (("MERC_SALARY", "MechWarrior", None, "yearly"), "quality is blank"),
    (("MERC_SALARY", "MechWarrior", "Green", "weekly"), "Unknown period"),
    (("MERC_SALARY", "Medic", "Green", "yearly", "yes"), "for infantry"),
    (("MERC_SALARY", "Medic", "Green", "yearly", 0, "second_job=MechWarrior"), "support job"),
    (("MERC_PAYROLL", [["Medic", "Green"]], "monthly"), "No column is headed Position"),
    (("MERC_PAYROLL", None, "monthly"), "people"),
    (("MERC_PAYROLL", [HEADER, ["Medic", "Green", -1, None]], "monthly"), "row 2 .* Count"),
    (("MERC_PAYROLL", [HEADER, ["Medic", "#N/A", 1, None]], "monthly"), "row 2 .* #N/A"),
    (("MERC_PAYROLL", [HEADER, ["Cook", "Green", 1, None]], "monthly"), "row 2 .* Unknown position"),
    (("MERC_SUPPORT_HOURS", "BattleMech", 0), "needs its tons"),
    (("MERC_SUPPORT_HOURS", "Battle Armor", 1), "armor value"),
    (("MERC_SUPPORT_HOURS", "ProtoMech", 5), r"mercenaries\.maintenance\.hours\.ProtoMech"),
    (("MERC_OVERTIME", 400, 81), "at most 80"),
    (("MERC_FREELANCE_FEE", "Green", 40), "No Green"),
    (("MERC_AVERAGE_QUALITY", 0, 0, 0, 0), "nobody"),
    (("MERC_TECHNOLOGY_SPLIT", 0.2, 0.3, "Clan"), "only 20%"),
    (("MERC_BUYBACK", "House", "Shared"), "different rights"),
    (("MERC_BUYBACK", "Liaison", "House"), "provide a commander"),
    (("MERC_CONTRACT_PAY", 0, *PAY[1:]), "Blank or 0"),
    (("MERC_CONTRACT_PAY", 1, "B", "Word of Blake", "Cadre"), r"mercenaries\.employers\.Word of Blake"),
    (("MERC_CONTRACT_PAY", 1, "B", "ComStar", "Security"), r"mercenaries\.missions\.Security"),
    (("MERC_CONTRACT_PAY", *PAY, 0, "adjustment=-4"), "pays nothing"),
    (("MERC_CHARTER", "Claymore", 1), r"mercenaries\.charters\.Claymore"),
    (("MERC_JUMPSHIP_FEE", 1, 1, 20_000), "from 30,000"),
    (("MERC_EXTENSION", 1_000, 4), "only 3 times"),
]


@pytest.mark.parametrize(("cells", "expected"), ANSWERS, ids=str)
def test_answer(cells, expected):
    assert call(*cells) == expected


@pytest.mark.parametrize(("cells", "reason"), REFUSALS, ids=str)
def test_refusal(cells, reason):
    with pytest.raises(RuleError, match=reason):
        call(*cells)


def test_a_buy_back_is_worked_as_the_book_works_it():
    assert "(15 - 5) x 2" in owxl.explain("MERC_BUYBACK", "Integrated", "House")


def test_a_figure_from_elsewhere_says_so():
    assert "fan price list" in owxl.explain("MERC_CONTRACT_PAY", 1, "B", "ComStar", "Recon Raid")
    assert "fan translation" in owxl.explain("MERC_SALARY", "Vessel Crew", "Green", "yearly")


def test_a_house_rule_adds_a_position():
    rules = {"mercenaries.salaries.Spy": 900}
    with pytest.raises(RuleError, match=r"mercenaries\.positions\.Spy"):
        call("MERC_SALARY", "Spy", "Veteran", "biweekly", rules=rules)
    rules["mercenaries.positions.Spy"] = "Specialist"
    assert call("MERC_SALARY", "Spy", "Veteran", "biweekly", rules=rules) == 1_800


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["MechWarrior", "Scout Infantry", "Technician", "Astech", "Medic"]),
            st.sampled_from(["Green", "Regular", "Veteran", "Elite"]),
            st.integers(1, 500),
            st.sampled_from([None, "Wounded", "Dead", "Departed"]),
        )
    )
)
def test_a_payroll_is_the_sum_of_the_living(people):
    living = (row for row in people if row[3] in (None, "Wounded"))
    expected = sum(
        call("MERC_SALARY", position, quality, "yearly") * count for position, quality, count, _ in living
    )
    assert call("MERC_PAYROLL", [HEADER, *people], "yearly") == expected
