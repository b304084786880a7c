"""The example company, worked out by hand from the book's tables."""

from fractions import Fraction

import pytest

from owxl import call
from tests.support.books import replay
from tools.examples.commands import LANTERNS

# Biweekly salaries.
COMBAT = 750 * (3 + 6 * 2 + 4 + 0.75) + 450 * (2 + 7) + 375 * (2 * 2 + 27)
TECHNICAL = 960 + 3 * 640 + 5 * 480 + 2 * 420 + 6 * 240 + 320 / 2
MEDICAL = 320 * (2 + 3)
OTHERS = 600 * 3 + 4 * 320 + 750 * 2 + 13 * 400
PAYROLL = 2 * (COMBAT + TECHNICAL + MEDICAL + OTHERS)
MAINTENANCE = 2 * (11 * 150 + 200 + 2 * 50 + 50)
WAR_CHEST = 33_333 + 214_000 + 168_500 - 61_000 + 192_000 + 305_000 - 196_000


@pytest.fixture(scope="module")
def lanterns():
    report = replay("command", LANTERNS)
    assert report.problems == report.remarks == []
    return report


def test_the_company(lanterns):
    totals = lanterns.totals
    assert (totals.units, totals.people, lanterns.prospects.opening) == (
        15,
        12 + 8 + 28 + 17 + 9 + 14,
        WAR_CHEST,
    )
    assert (totals.payroll_monthly, totals.maintenance_monthly) == (PAYROLL, MAINTENANCE)
    assert totals.idle_month == PAYROLL + MAINTENANCE
    vehicles = 2 * 20 + 110 / 5
    assert lanterns.support.needed == 12 * 40 + 620 / 5 + vehicles
    assert lanterns.support.supplied.amount == 50 + 3 * 45 + 5 * 40 + 30 + 6 * 20 + vehicles
    # 4 lances are two companies' paperwork, with one platoon and 12 technicians; 88 people need 5 medics.
    assert {post.name: post.short for post in lanterns.posts if post.short} == {
        "Administrators": 1,
        "Medics": 1,
    }
    assert lanterns.outfit.war_chest.amount == round(5 / 3 * 10_000 * 2)
    assert lanterns.outfit.stockpile.amount == 10_000 * 14 * 3 * (15 + 25 - 20) / 100


def test_its_rating(lanterns):
    rating = lanterns.rating
    parts = rating.quality, rating.command, rating.record, rating.transport, rating.technology, rating.support
    # Regular; Influence 6; four successes and three years; 3 of 5; (240 + 2 x 30) of 730 tons; 597 of 666.
    assert [part.amount for part in parts] == [10, 18, 25, 5, 5, 10]
    assert (rating.points, rating.letter.value, rating.to_next.amount) == (73, "C", 86 - 73)


def test_its_negotiation(lanterns):
    assert lanterns.basis.pool.amount == int(73 * 1.3)
    pools = [89, 84, 99, 79, 94, 79, 59, 54, 44, 49, 34, 24, 34, 17, 13, 0.5, 5.5, 0]
    assert [move.pool for move in lanterns.moves] == pools
    rights = lanterns.rights
    assert (rights.status, rights.months, rights.command, rights.salvage) == ("Signed", 7, "House", "Shared")
    assert rights.bonus == Fraction(3, 100)


def test_its_money(lanterns):
    monthly = round(2 * COMBAT * 2.4 * (1.4 + 1.5 + 0.5 + 0.3))
    support = round(0.7 * 7 * (MAINTENANCE + 2 * (TECHNICAL + MEDICAL)))
    union, charters = 150_000 * 2.5, 30_000 * 2.5 + 2 * 4 * 40_000
    transport = round(0.45 * union + 0.45 * charters)
    total = 7 * monthly + support + transport
    commission, bonus, advance = round(0.05 * total), round(0.03 * total), int(0.25 * total + 0.5)
    money, left = lanterns.payment, lanterns.prospects
    assert (money.monthly.amount, money.support.amount, money.transport.amount) == (
        monthly,
        support,
        transport,
    )
    assert (money.total, money.commission.amount, money.overhead.amount) == (total, commission, 0)
    assert (money.bonus.amount, money.advance.amount, money.net) == (
        bonus,
        advance,
        total - commission + bonus,
    )

    upkeep = PAYROLL + MAINTENANCE
    signed = WAR_CHEST + advance + bonus - charters
    assert left.profit == total - commission + bonus - charters - 9 * upkeep
    assert left.closing == WAR_CHEST + left.profit
    assert (left.lowest.value, left.lowest.working) == (signed - 2 * upkeep, "Month 1")
    sixth = (total - commission - advance) / 6
    balances = [signed - months * upkeep + min(max(months - 2, 0), 6) * sixth for months in range(10)]
    assert [month.balance for month in lanterns.cash_flow] == pytest.approx(balances, abs=1)


def test_the_payroll_is_the_same_wherever_it_appears(lanterns):
    titles = {"position": "Position", "quality": "Quality", "count": "Count", "piloting": "Piloting"}
    titles |= {
        "gunnery": "Gunnery",
        "anti_mech": "Anti-'Mech",
        "second_job": "Second job",
        "status": "Status",
    }
    cells = [list(titles.values()), *([person.get(name) for name in titles] for person in LANTERNS["People"])]
    whole = lanterns.whole
    assert {
        call("MERC_PAYROLL", cells, "monthly"),
        lanterns.totals.payroll_monthly,
        sum(line.monthly for line in lanterns.people),
        sum(part.payroll_monthly for part in lanterns.organization),
        sum(unit.strength.payroll_monthly for unit in lanterns.sub_unit),
        2 * (whole.warriors.biweekly + whole.staff.biweekly),
        lanterns.cash_flow[1].outgo - MAINTENANCE,
    } == {PAYROLL}
