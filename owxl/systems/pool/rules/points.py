"""A unit's points, and shares of them."""

from fractions import Fraction
from typing import Annotated

from owxl.core.exact import down
from owxl.core.quote import Quote
from owxl.core.values import Size

Points = Annotated[Size, "The unit's point value"]


def share(rate: Fraction, points: int, rule: str) -> Quote:
    return Quote.share(rate, points, rule).rounded(down)
