"""The lines of a working, and the two ways to tell them: exactly, or as a player would write the sum."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from owxl.core.exact import Exact, figure, percent

_SECTION_NUMBER = re.compile(r"^\d[\d.]* ")  # Editions differ in these, so a rule goes by its name.


class Step(Enum):
    """What a line did with its figure `by`."""

    ADDS = auto()
    SHARE = auto()  # Its label is a sum in itself, such as 25% of 400.
    POINTS = auto()  # Adds a share of the price.
    CHANGES = auto()  # Adds a share of the bill. Neighbouring changes are shares of the same bill.
    SCALES = auto()  # Adds a share of all so far.
    TIMES = auto()
    BECOMES = auto()
    ROUNDS = auto()


class Line(NamedTuple):
    words: str
    amount: Exact
    rule: str
    step: Step = Step.ADDS
    by: Exact = 0
    sign: int = 1  # -1 once it is negated, as a bill is in a log.

    def __str__(self) -> str:
        return f"{_cited(self.label, self.rule)}: {figure(self.amount)}"

    @property
    def label(self) -> str:
        if self.step is Step.POINTS:
            return f"{self.words}, {percent(self.by, signed=True)} of the price"
        if self.step in (Step.CHANGES, Step.SCALES):
            return f"{self.words}, {percent(self.by, signed=True)}"
        return self.words


def exactly(lines: Sequence[Line], amount: Exact) -> str:
    total = f"; Total: {figure(amount)}" if len(lines) > 1 else ""
    return "; ".join(map(str, lines)) + total


def plainly(lines: Sequence[Line], amount: Exact) -> str:
    """25% of 3,536,875, less 10% for Maintenance 2 = 795,797 (Repair). Then any line that moves nothing."""
    sums = [line for line in lines if line.amount]
    parts = [_cited(line.label, _name(line.rule)) for line in lines if not line.amount and line.words]
    if sums:
        words = f"{''.join(_phrases(sums))} = {figure(amount * sums[0].sign)}"
        parts.insert(0, _cited(words, _unmentioned_rules(sums, words)))
    return ". ".join(parts)


def _phrases(lines: Sequence[Line]) -> Iterator[str]:
    """A step is told by its percentage or factor only if a reader who works from the left gets its amount."""
    first, *rest = lines
    so_far = bill = first.amount * first.sign
    stands_alone = first.step is Step.SHARE or all(line.step is Step.ROUNDS for line in rest)
    yield first.label if stands_alone else f"{first.label} ({figure(so_far)})"
    previous = first
    for line in rest:
        amount = line.amount * first.sign
        joined = line.step is previous.step is Step.CHANGES
        bill = bill if joined else so_far
        then = ", " if previous is first else ", then "
        match line.step:
            case Step.ROUNDS:
                pass
            case Step.POINTS if line.sign == first.sign:
                yield f", {_more_or_less(line.by)} of the price for {line.words}"
            case Step.CHANGES | Step.SCALES if amount == bill * line.by:
                lead = " and " if joined else then
                yield f"{lead}{_more_or_less(line.by)} for {line.words}"
            case Step.TIMES if so_far + amount == so_far * line.by:
                yield then + _times(line.words, line.by)
            case Step.BECOMES if so_far + amount == line.by:
                reason = line.words[0].lower() + line.words[1:]
                yield f", {'raised' if amount > 0 else 'cut'} to {figure(line.by)} ({reason})"
            case _ if amount > 0:
                yield f", plus {line.label} ({figure(amount)})"
            case _:
                yield f", less {line.label} ({figure(-amount)})"
        so_far += amount
        previous = line


def _times(label: str, factor: Exact) -> str:
    """A label may hold its own factor, as 26 pay periods and Veteran x1.6 do."""
    shown = figure(factor) if (factor * 1000).denominator == 1 else str(factor)
    if label.startswith(f"{shown} "):
        return f"times {label}"
    reason = label.removesuffix(f"x{shown}").rstrip(", ")
    return f"times {shown} for {reason}" if reason else f"times {shown}"


def _more_or_less(share: Exact) -> str:
    return f"plus {percent(share)}" if share > 0 else f"less {percent(-share)}"


def _unmentioned_rules(lines: Sequence[Line], words: str) -> str:
    said, names = words.lower(), []
    for name in dict.fromkeys(_name(line.rule) for line in lines):
        if name.lower() not in said:
            names.append(name)
            said += name.lower()
    return "; ".join(names)


def _name(rule: str) -> str:
    return _SECTION_NUMBER.sub("", rule)


def _cited(words: str, rule: str) -> str:
    return f"{words} ({rule})" if rule else words
