"""What a contract pays (Payment, Total Payment, Advances and Preparations)."""

from fractions import Fraction
from typing import Annotated

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, figure, nearest, percent
from owxl.core.names import fold
from owxl.core.quote import Quote
from owxl.core.values import (
    POSITIVE,
    Amount,
    Flag,
    Money,
    Multiplier,
    OneOf,
    Share,
    Size,
    Text,
    named,
    numbers,
)
from owxl.systems.mercenaries.rules.names import NONE, Rating, in_months
from owxl.systems.mercenaries.rules.tables import Tables, cited

Employer = Annotated[Text, OneOf("mercenaries.employers"), "Such as Lyran Alliance"]
Mission = Annotated[Text, OneOf("mercenaries.missions"), "Such as Garrison or Objective Raid"]
VsClans = Annotated[Flag, "Yes for a mission against the Clans"]
Adjustment = Annotated[Fraction, numbers(-4, 4)]
Months = Annotated[Size, "The contract's length in months"]
Total = Annotated[Money, "The contract's total payment"]


def share_of(share: Fraction, amount: Exact, rule: str) -> Quote:
    return Quote.share(share, amount, rule).rounded(nearest)


def multiplier(
    tables: Tables,
    employer: str,
    mission: str,
    vs_clans: bool,
    adjustment: Fraction,
    employer_multiplier: Fraction,
    mission_multiplier: Fraction,
) -> Quote:
    """The Contract Payment Multiplier: the employer's plus the mission's, plus adjustments (Payment)."""
    if fold(mission) == "planetaryassault" and mission not in tables.missions:
        mission = "Planet Assault"  # The book calls it both.
    total = Quote()
    for field, table, name, typed in (
        ("employer", tables.employers, employer, employer_multiplier),
        ("mission", tables.missions, mission, mission_multiplier),
    ):
        if typed:
            total += Quote.of(name or field.title(), typed, "as typed")
        else:
            name, listed = table.row(name, field, field)
            total += Quote.of(name, listed, cited("Payment", name))
    total = total.plus("Against the Clans", tables.contract.vs_clans * vs_clans, "Payment")
    total = total.plus("Negotiated", adjustment, "Payment")
    if total.amount <= 0:
        raise RuleError(
            f"The multiplier comes to {figure(total.amount)}, which pays nothing. Cut it less.", "adjustment"
        )
    return total


def rating_multiplier(tables: Tables, rating: Rating) -> Fraction:
    return tables.contract.rating_multipliers[Rating.D if rating is Rating.F else rating]


def monthly_pay(tables: Tables, salaries: Exact, rating: Rating, factor: Quote) -> Quote:
    rated = rating_multiplier(tables, rating)
    parts = " + ".join(f"{line.label} {figure(line.amount)}" for line in factor.lines)
    source = max((line.rule for line in factor.lines), key=len)  # A figure from elsewhere says so.
    pay = Quote.of("Combat salaries", salaries, "Payment").times(
        f"Rating {rating} x{figure(rated)}", rated, ""
    )
    return pay.times(f"{parts} x{figure(factor.amount)}", factor.amount, source).rounded(nearest)


def contract_pay(
    tables: Tables,
    salaries: Annotated[Amount, POSITIVE, "The monthly salaries of the combat staff"],
    rating: Annotated[Rating, named(Rating), "The Dragoons Rating: A, B, C, D or F"],
    employer: Employer,
    mission: Mission,
    vs_clans: VsClans = False,
    *,
    adjustment: Annotated[Adjustment, "The negotiated change to the multiplier, such as 0.2"] = NONE,
    employer_multiplier: Annotated[Multiplier, "The employer's multiplier, in place of the table's"] = NONE,
    mission_multiplier: Annotated[Multiplier, "The mission's multiplier, in place of the table's"] = NONE,
) -> Quote:
    """A contract's pay for one month: combat salaries times the rating's multiplier, times the employer's
    and the mission's added together (Payment)."""
    factor = multiplier(
        tables, employer, mission, vs_clans, adjustment, employer_multiplier, mission_multiplier
    )
    return monthly_pay(tables, salaries, rating, factor)


def support_pay(
    tables: Tables,
    costs: Annotated[Money, "A month's maintenance, and the salaries of technical staff and medics"],
    months: Months,
    share: Annotated[Share, "The straight support agreed, such as 50%"],
) -> Quote:
    """What straight support pays over a whole contract (Total Payment)."""
    label = f"{percent(share)} of {figure(costs)} x {in_months(months)}"
    return Quote.of(label, share * costs * months, "Total Payment").rounded(nearest)


def fee_base(tables: Tables, pay: Exact, total: Exact) -> Exact:
    """The amount of which the fees, the advance and the bonus are shares."""
    return pay if tables.contract.fees_on_pay_alone else total


def commission(tables: Tables, total: Total) -> Quote:
    """The handling charge of the Mercenary Review and Bonding Commission (Advances and Preparations)."""
    return share_of(tables.contract.commission, total, "Advances")


def overhead(
    tables: Tables,
    total: Total,
    remuneration: Annotated[Flag, "Yes if the contract has remuneration"] = False,
) -> Quote:
    """The overhead deducted from a contract, unless remuneration covers it (Advances and Preparations)."""
    if remuneration:
        return Quote.of("The employer covers it", 0, "Remuneration Rights")
    return share_of(tables.contract.overhead, total, "Advances")


def advance(tables: Tables, total: Total) -> Quote:
    """The most that a command may draw on signing (Advances and Preparations)."""
    return share_of(tables.contract.advance, total, "Advances")


def withdrawal(
    tables: Tables,
    remaining: Annotated[Money, "What is still held in trust"],
    month: Annotated[Size, "The month of the contract, from 1"],
    months: Months,
    upkeep: Annotated[Money, "For a short contract: the upkeep to cover. Blank means all in trust"] = 0,
) -> Quote:
    """The most that a command may withdraw in one month of its contract (Advances and Preparations)."""
    terms = tables.contract
    if month > months:
        raise RuleError(f"The contract ends with month {months}. Type an earlier month.", "month")
    if months > terms.withdrawals_above and month >= terms.first_withdrawal:
        left = months - month + 1
        label = f"{figure(remaining)} over {in_months(left)}"
        return Quote.of(label, Fraction(remaining, left), "Advances").rounded(nearest)
    if month != terms.first_withdrawal:
        return Quote.of(f"No withdrawal in month {month} of {months}", 0, "Advances")
    if not upkeep:
        return Quote.of("All that is in trust", remaining, "Advances")
    allowed = Quote.of("A month's upkeep", upkeep, "Advances").rounded(nearest)
    return allowed.at_most("No more is in trust", remaining, "")


def early_draw(tables: Tables, remaining: Annotated[Money, "What is still held in trust"]) -> Quote:
    """What an A-rated command receives on drawing all that remains in trust (Advances and Preparations)."""
    fee = tables.contract.early_draw_fee
    held = Quote.of("In trust", remaining, "Advances")
    return held.plus(f"Fee of {percent(fee)}", -nearest(fee * remaining), "Advances")


def extension_pay(
    tables: Tables,
    pay: Annotated[Money, "The contract's monthly pay"],
    extension: Annotated[Size, "Which extension it is: 1, 2 or 3"],
) -> Quote:
    """The pay for a month's extension under the Emergency Powers Clause (Length of Service)."""
    rates = tables.contract.extensions
    if extension not in rates:
        raise RuleError(
            f"An employer may extend a contract only {len(list(rates))} times. Agree a new one.", "extension"
        )
    return share_of(rates[extension], pay, f"Length of Service, extension {extension}")


def battle_loss(
    tables: Tables,
    losses: Annotated[Money, "The cost of the equipment lost or damaged, and of the ammunition"],
    share: Annotated[Share, "The battle-loss compensation agreed, such as 20%"],
) -> Quote:
    """What the employer pays on a battle-loss claim (Battle Loss Compensation)."""
    return share_of(share, losses, "Battle Loss Compensation")
