"""What each next Bargaining Point would buy."""

import pytest

from tests.mercenaries.support import PROFIT, SIGN, UPKEEP, command, faults, rows

OFFER = {"name": "Offer", "freelancer": "Elite", "jumps": 2, "losses": 200_000, "wrecks": 90_000}
SHEETS = {
    "Command": {"name": "Testers", "influence": 10},
    "Ships": rows("vessel dropship capacity", ("DropShip", "Union", 3)),
    "terms": {"share": 0.5},
}


def offer(*moves, **changes):
    report = command(OFFER | changes, Negotiation=rows("side subject choice figure", *moves), **SHEETS)
    assert faults(report) == []
    return report


def test_each_step_is_priced_in_points_and_in_profit():
    first, *steps = offer().gains
    # 65 points rate C, so a month pays 6,000 x 2.4 x 3. The fees take a tenth of all but the bonus.
    monthly = 43_200
    assert (first.right, first.points) == ("Offer", int(65 * 1.2))  # Target 4 against the Lyrans' 6.
    assert {(each.right, each.step): (each.points, each.profit) for each in steps} == {
        ("Length", "3 to 4 months"): (5, monthly * 9 // 10 - UPKEEP),
        ("Payment", "Multiplier +0.1"): (5, 3 * 1_440 * 9 // 10),
        ("Command", "Integrated to House"): (20, 0),
        ("Remuneration", "Included"): (20, 3 * monthly // 20),
        ("Salvage", "None to Exchange"): (20, 45_000),
        ("Salvage", "None to Shared"): (30, 45_000),
        ("Salvage", "None to Full"): (50, 90_000),
        ("Straight support", "50% to 55%"): (1, 3 * 60 * 9 // 10),
        ("Battle loss", "2% to 3%"): (0.5, 2_000),
        ("Owned transport", "30% to 31%"): (1, pytest.approx(2_250 * 0.9, abs=2)),
        ("Chartered transport", "40% to 41%"): (2, 1_000 * 9 // 10),
        ("Signing bonus", "1% more"): (2, 3 * monthly // 100),
    }
    assert [each.each for each in steps] == sorted((each.each for each in steps), reverse=True)


@pytest.mark.parametrize(
    ("before", "move"),
    [
        ([], ("Us", "Payment", None, 0.1)),
        ([], ("Us", "Length", None, 4)),
        ([("Employer", "Support", "Both")], ("Us", "Straight support", None, 55)),
        ([("Employer", "Transport", "Not provided")], ("Us", "Owned transport", None, 31)),
    ],
)
def test_making_the_move_costs_and_gains_what_was_foretold(before, move):
    then, now = offer(*before), offer(*before, move)
    [gain] = [each for each in then.gains if each.right == move[1]]
    assert (now.moves[-1].change, now.prospects.profit - then.prospects.profit) == (-gain.points, gain.profit)


def test_a_settled_right_is_priced_as_a_renegotiation_or_left_out():
    gains = offer(("Us", "Payment", None, 0.1), ("Employer", "Salvage", "Exchange"), ("Us", "Length")).gains
    assert [each.points for each in gains if each.right in ("Payment", "Salvage")] == [2 * 45, 2 * 15]


def test_nothing_is_guessed():
    gains = {each.right: each for each in offer(losses=None, wrecks=None, months=12).gains}
    assert gains["Salvage"].profit is gains["Battle loss"].profit is None
    assert "10,000 for each 1,000,000" in gains["Battle loss"].note and "Length" not in gains


def test_agreed_terms_leave_nothing_to_bargain_for():
    assert [each.profit for each in command({}, {"command": "House"}).gains] == [PROFIT]
    assert command({}, Log=SIGN).gains == []
