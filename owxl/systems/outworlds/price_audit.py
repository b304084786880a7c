"""Holds the prices that a commander typed to the league's own list, and a wreck's to its owner's."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from owxl.core.exact import figure
from owxl.core.names import fold
from owxl.records.standings import Finding, ListPrice
from owxl.systems.outworlds.season import Season, TypedPrice
from owxl.systems.outworlds.workbook.inputs import LOG
from owxl.systems.outworlds.workbook.report import Wreck

_BETWEEN_LISTS = Fraction(1, 100)  # Two commanders may have used different lists, which differ a little.


def against_list(season: Season, prices: Mapping[str, ListPrice]) -> Iterator[Finding]:
    for typed in season.prices:
        listed = prices.get(fold(typed.designation))
        if listed and _is_same_size(typed.price, listed) and typed.price.cost != listed.cost:
            yield _finding(
                season, typed, f"{figure(listed.cost)} on the league's Units sheet. Use that price."
            )


def against_owners(season: Season, wreck: Wreck, owners: Sequence[Season]) -> Iterator[Finding]:
    """A wreck with no price of its own takes that of a twin in the force."""
    twins = _named(season, wreck.designation)
    own = [each for each in twins if (each.source.sheet, each.source.row) == (LOG.name, wreck.row)]
    for typed in (own or twins)[:1]:
        theirs = [
            (owner, each)
            for owner in owners
            for each in _named(owner, wreck.designation)
            if _is_same_size(typed.price, each.price)
        ]
        gaps = (abs(Fraction(typed.price.cost, each.price.cost) - 1) for _, each in theirs)
        if min(gaps, default=0) > _BETWEEN_LISTS:
            owner, (_, price, source) = theirs[0]
            place = f"{owner.name} ({source.sheet} row {source.row})"
            yield _finding(season, typed, f"{figure(price.cost)} for its owner, {place}. Agree on one.")


def _named(season: Season, designation: str) -> list[TypedPrice]:
    return [each for each in season.prices if fold(each.designation) == fold(designation)]


def _is_same_size(one: ListPrice, other: ListPrice) -> bool:
    """A squad of another size has another price."""
    return one.troops == other.troops or not (one.troops and other.troops)


def _finding(season: Season, typed: TypedPrice, other: str) -> Finding:
    message = f"The price of {typed.designation} is {figure(typed.price.cost)} here, but {other}"
    return Finding(season.path, typed.source.problem(message, "cost"))
