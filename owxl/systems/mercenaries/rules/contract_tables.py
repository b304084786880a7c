"""The figures of a contract: its bargaining, its transport and its payment."""

from fractions import Fraction
from typing import Annotated

from owxl.core.tables import Figures, LikePrinted, Lookup, OpenLookup, Setting
from owxl.core.values import (
    POSITIVE,
    Flag,
    Modifier,
    Money,
    Multiplier,
    Number,
    Percentage,
    Quantity,
    Share,
    SmallCount,
    SmallShare,
    SmallSize,
    numbers,
)

Divisor = Annotated[Quantity, POSITIVE]


class Transport(Figures):
    extra_jump: Annotated[
        Percentage, "Transportation: share of a charter's rate for each jump after the first"
    ]
    jump_fee: Annotated[Money, "Transportation: a JumpShip's fee for each DropShip and jump"]
    lowest_jump_fee: Annotated[Money, "Transportation: the lowest fee, along recharge stations"]
    parts: Annotated[SmallSize, "Transport Rights: the optimum number carries the command in this many parts"]


class Contract(Figures):
    fees_on_pay_alone: Annotated[
        Setting[Flag], "Advances: yes bases fees, advance and bonus on pay without support and transport"
    ]
    rating_multipliers: Annotated[
        Lookup[Multiplier], "Payment: multiplier for the Dragoons Rating; F is paid as D"
    ]
    vs_clans: Annotated[Multiplier, "Payment: added to the multiplier against the Clans"]
    commission: Annotated[SmallShare, "Advances: the Commission's handling charge"]
    overhead: Annotated[SmallShare, "Advances: overhead, unless the contract has remuneration"]
    advance: Annotated[Share, "Advances: the most that may be drawn on signing"]
    first_withdrawal: Annotated[SmallSize, "Advances: the first month that allows a withdrawal"]
    withdrawals_above: Annotated[SmallCount, "Advances: a contract longer than this allows one every month"]
    early_draw_fee: Annotated[SmallShare, "Advances: an A-rated command's fee for drawing all that remains"]
    extensions: Annotated[
        OpenLookup[Percentage], "Length of Service: share of monthly pay for each extension"
    ]


class RightsLevel(Figures):
    cost: Annotated[Modifier, "Command and Salvage Rights Tables: the level's cost"]
    buy_back: Annotated[
        Fraction, numbers(0, 50), "Command and Salvage Rights Tables: multiplier to buy back from this level"
    ]


class Trade(Figures):
    step: Annotated[
        Divisor, LikePrinted(), "Bargaining System: the smallest change, in months, multiplier or share"
    ]
    points: Annotated[Number, LikePrinted(), "Bargaining System: what each such change does to the pool"]


class Bargaining(Figures):
    higher_target_wins: Annotated[
        Setting[Flag], "Bargaining Pool: yes rewards the negotiator with the higher target, as printed"
    ]
    per_skill_point: Annotated[
        SmallShare, "Bargaining Pool: its change for each point between the negotiators"
    ]
    targets: Annotated[Lookup[SmallCount], "Negotiator Table: skill target"]
    freelance_fees: Annotated[Lookup[Money], "Negotiator Table: a freelancer's fee for one contract"]
    freelance_penalty: Annotated[Modifier, "Negotiators: added to a freelancer's target"]
    employer_modifiers: Annotated[OpenLookup[Modifier], "Employer Negotiator Modifiers Table"]
    agenda: Annotated[
        SmallCount, "Setting the Agenda: points to seize it, and the rise for each further right"
    ]
    periphery: Annotated[
        OpenLookup[Flag], "Negotiators: yes for a Periphery state that Master Employer Table B does not name"
    ]
    levels: Lookup[RightsLevel]
    trades: Lookup[Trade]
    generous_offer: Annotated[
        SmallCount, "Command and Salvage Rights: points for offering Independent or Full"
    ]
    most_of_pool: Annotated[Share, "Bargaining System: the most of the pool that an opening offer takes"]
    remuneration: Annotated[SmallCount, "Remuneration Rights: points to include it, or for leaving it out"]
    both_supports_offered: Annotated[SmallCount, "Support Rights: points for offering both types"]
    change_support: Annotated[SmallCount, "Support Rights: points to change the type"]
    add_support: Annotated[SmallCount, "Support Rights: points to have both types"]
    reject_support: Annotated[SmallCount, "Support Rights: points for rejecting one of the two"]
    no_transport: Annotated[SmallCount, "Chartered Transport: points when the employer offers no transport"]
    charter: Annotated[SmallCount, "Chartered Transport: points to charter ships"]
    fixed_from: Annotated[SmallCount, "Length of Service: a length of this many months cannot be negotiated"]
    most_months: Annotated[SmallCount, "Length of Service: the largest change"]
    most_pay_change: Annotated[Multiplier, "Payment: each side's largest change to the multiplier"]
    straight_start: Annotated[Share, "Straight Support: the opening share"]
    straight_employer_most: Annotated[Share, "Straight Support: the most that the employer offers"]
    loss_least: Annotated[SmallShare, "Battle Loss Compensation: the least"]
    loss_most: Annotated[Share, "Battle Loss Compensation: the most"]
    loss_cut_to: Annotated[Share, "Battle Loss Compensation: share of the demand left after a cheap cut"]
    loss_deep_cut_to: Annotated[Share, "Battle Loss Compensation: share left after the deepest cut"]
    owned_start: Annotated[Share, "Owned Transport: the opening share when no transport is offered"]
    owned_start_rejecting: Annotated[Share, "Owned Transport: the opening share on rejecting transport"]
    owned_most_raise: Annotated[Share, "Owned Transport: the largest raise"]
    chartered_start: Annotated[Share, "Chartered Transport: the opening share when none is offered"]
    chartered_start_rejecting: Annotated[Share, "Chartered Transport: the opening share on rejecting it"]
    chartered_most_raise: Annotated[Share, "Chartered Transport: the largest raise"]
    renegotiation_keeps: Annotated[Share, "Leftover Points: share kept on renegotiating, and again after"]
    renegotiation_multiplier: Annotated[Multiplier, "Leftover Points: multiplier on a renegotiated buy-back"]
    forced_loss: Annotated[Share, "Transportation: share of the opening pool lost in a forced renegotiation"]
    points_per_bonus: Annotated[Divisor, "Signing Bonus: leftover points for each 1%"]
