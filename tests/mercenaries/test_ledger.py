"""The Magpies' career against a ledger kept by hand, from the book's tables and the manual's rulings."""

from decimal import Decimal
from math import ceil, floor

from tests.support.books import replay
from tools.examples.commands import MAGPIES


def times(*factors):
    """The product, to the nearest C-bill."""
    product = Decimal(1)
    for factor in factors:
        product *= Decimal(str(factor))
    return floor(product + Decimal("0.5"))


def quarter(price):
    return ceil(price / 4)


def kept_by_hand():
    """The war chest at the end of each month, and each contract's profit."""
    chest, books, profits = 150_000 + 41_000, {}, []

    def month(name, *entries):
        nonlocal chest
        chest += sum(entries)
        books[name] = chest

    green, regular, veteran, astech = 1_125, 1_500, 3_000, 480  # A month is twice the tables' pay.
    technicians = 2 * (640 + 480 + 240 // 2)  # Ada doubles as a Green medic, for half of 240.
    machine = 300

    # Loose Change. Regular 10, Influence 9 and one success 5 rate D. Capellans 1.4, Extraction 1.6.
    warriors, support = veteran + 2 * regular + green, technicians + 2 * astech + 4 * machine
    upkeep, monthly, start = warriors + support, times(warriors, 2.1, 3), chest
    total = 3 * monthly + times(0.5, support, 3)
    advance = times(total, 0.2)
    trust = total - 2 * times(total, 0.05) - advance
    extension = times(monthly, 1.1) + times(support, 0.5)
    month("3059-01", advance, -upkeep)
    # Exchange rights pay 30% of the Locust's worth, and battle loss 20% of the typed bill.
    month("3059-02", times(quarter(1_512_400), 0.3), -48_000, 9_600, 10_000, -upkeep)
    month("3059-03", trust - 10_000, -upkeep)
    month("3059-04", extension - 2 * times(extension, 0.05), -upkeep)
    profits.append(chest - start)

    # Two idle months. Rook is now Regular; a loan pays for the Panther's refit.
    warriors += regular - green
    upkeep = warriors + support
    month("3059-05", -upkeep)
    month("3059-06", 500_000, -(2_916_360 - 2_485_710), -upkeep)

    # Bright Buttons, still D. Lyrans 1.4, Objective Raid 1.6. A Leopard and a JumpShip make two jumps.
    ships, start = 60_000 + 30_000 + 2 * 50_000, chest
    total = 2 * times(warriors, 2.1, 3) + ships // 2
    advance = times(total, 0.25)
    trust = total - times(total, 0.05) - advance  # Remuneration waives the overhead.
    month("3059-07", advance, -ships, -upkeep)
    jenner, hunchback, griffin = quarter(3_198_375), quarter(3_467_875), quarter(4_957_107)
    warriors, support = warriors - regular, support - astech  # Kwame and an astech die.
    month("3059-08", hunchback, -(warriors + support - machine))  # The Blackjack is a wreck.
    blackjack = ceil(3_147_225 / 2)
    month("3059-09", -blackjack, times(blackjack, 0.4), trust, -(warriors + support))
    excess = jenner + hunchback - times(jenner + hunchback + griffin, 0.5)
    month("3059-10", jenner, -excess, -(warriors + support))
    profits.append(chest - start - jenner)  # Selling one's own is outside a contract's profit.

    # Long Winter. Two Veterans and two Regulars average Veteran: 20 + 9 + 10 is D. Kurita 1.3, Garrison 0.9.
    warriors += veteran
    upkeep, start = warriors + support, chest
    total = 8 * times(warriors, 2.1, 2.2) + times(0.6, support, 8)
    advance = times(total, 0.25)
    trust = total - 2 * times(total, 0.05) - advance
    month("3059-11", advance, -upkeep)
    month("3059-12", -95_000, quarter(1_646_640), floor(trust / 7 + 0.5), -upkeep)
    month("3060-01", 60_000, -upkeep)  # The settlement replaces the rest.
    profits.append(chest - start)
    return books, profits, chest - 300_000 - 25_000


def test_each_months_war_chest_matches_the_ledger():
    report = replay("command", MAGPIES)
    books, profits, today = kept_by_hand()
    assert report.problems == report.remarks == []
    closed = {month.month: month.balance for month in report.cash_flow if month.month < "3060-02"}
    assert closed == books
    assert [line.profit for line in report.history[1:]] == profits
    totals = report.totals
    assert (totals.balance, totals.debt, totals.as_of) == (today, 200_000, "3060-02-01")
    assert [month.name for month in report.cash_flow].count("Idle") == 2
    assert [line.status for line in report.offers] == ["Completed"] * 2 + ["Ended early", "In negotiation"]
