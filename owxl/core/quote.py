"""An answer with its working."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic

from typing_extensions import TypeVar  # pydantic brings it, so it is there under Pyodide too.

from owxl.core import exact
from owxl.core.exact import Exact, figure, percent
from owxl.core.working import Line, Step, exactly, plainly

V = TypeVar("V", bound=str | Exact, default=str | Exact, covariant=True)

_ROUNDINGS: dict[object, str] = {exact.up: "Rounded up", exact.down: "Rounded down", exact.nearest: "Rounded"}


@dataclass(slots=True, unsafe_hash=True)  # Never changed, but freezing would slow every step.
class Quote:
    """An amount, and lines that add up to it. Each step adds a line, unless it changes nothing."""

    amount: Exact = 0
    lines: tuple[Line, ...] = ()

    @staticmethod
    def of(label: str, amount: Exact, rule: str) -> "Quote":
        return Quote(amount, (Line(label, amount, rule),))

    @staticmethod
    def share(rate: Exact, whole: Exact, rule: str) -> "Quote":
        amount = rate * whole
        return Quote(amount, (Line(f"{percent(rate)} of {figure(whole)}", amount, rule, Step.SHARE),))

    @staticmethod
    def note(words: str, rule: str = "") -> "Quote":
        """A line that moves no amount."""
        return Quote(0, (Line(words, 0, rule),))

    @staticmethod
    def total(quotes: Iterable["Quote"]) -> "Quote":
        lines = tuple(line for quote in quotes for line in quote.lines)
        return Quote(sum(line.amount for line in lines), lines)

    def plus(self, label: str, amount: Exact, rule: str, step: Step = Step.ADDS, by: Exact = 0) -> "Quote":
        if not amount:
            return self
        return Quote(self.amount + amount, (*self.lines, Line(label, amount, rule, step, by)))

    def becomes(self, label: str, amount: Exact, rule: str) -> "Quote":
        return self.plus(label, amount - self.amount, rule, Step.BECOMES, amount)

    def times(self, label: str, factor: Exact, rule: str) -> "Quote":
        return self if factor == 1 else self.plus(label, self.amount * (factor - 1), rule, Step.TIMES, factor)

    def scaled(self, label: str, change: Exact, rule: str) -> "Quote":
        """More by this share of the amount, or less if the share is negative."""
        return self.plus(label, self.amount * change, rule, Step.SCALES, change) if change else self

    def at_least(self, label: str, floor: Exact, rule: str) -> "Quote":
        return self.becomes(label, max(self.amount, floor), rule)

    def at_most(self, label: str, ceiling: Exact, rule: str) -> "Quote":
        return self.becomes(label, min(self.amount, ceiling), rule)

    def rounded(self, rounding: Callable[[Exact], int]) -> "Quote":
        """Round with `exact.up`, `exact.down` or `exact.nearest`."""
        if self.amount.denominator == 1:
            return Quote(self.amount.numerator, self.lines)
        whole, (top, bottom) = rounding(self.amount), self.amount.as_integer_ratio()
        change = Fraction(whole * bottom - top, bottom)
        return Quote(whole, (*self.lines, Line(_ROUNDINGS[rounding], change, "", Step.ROUNDS)))

    def __add__(self, other: "Quote") -> "Quote":
        return Quote(self.amount + other.amount, self.lines + other.lines)

    def __neg__(self) -> "Quote":
        negated = (
            Line(label, -amount, rule, step, by, -sign) for label, amount, rule, step, by, sign in self.lines
        )
        return Quote(-self.amount, tuple(negated))

    @property
    def working(self) -> str:
        return plainly(self.lines, self.amount)

    @property
    def exact_working(self) -> str:
        return exactly(self.lines, self.amount)


@dataclass(frozen=True, slots=True)
class Answer(Generic[V]):
    """A result that is not a sum, such as a rating's letter or a row of a table, and the reason for it.

    Code that acts on a result gets a bool or an enum. Only `shown` turns that into words, such as yes.
    """

    value: V
    working: str

    @property
    def exact_working(self) -> str:
        return self.working


def shown(value: object) -> Any:
    """What a cell, a form or JSON shows for a value."""
    if isinstance(value, Quote):
        return exact.plain(value.amount)
    if isinstance(value, Answer):
        value = value.value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return str(value)
    return exact.plain(value) if isinstance(value, Exact) else value


def in_words(value: object) -> str:
    """A value as it stands in a sentence."""
    value = shown(value)
    if isinstance(value, int | float):
        return figure(Fraction(value))
    return "–" if value is None else str(value)
