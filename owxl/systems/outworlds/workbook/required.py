"""Refuses an event that lacks a figure, and names the Log's column for it."""

from typing import TypeVar

from owxl.core.errors import RuleError
from owxl.records.events import Event

T = TypeVar("T")


def needed(event: Event, value: T | None, what: str, column: str) -> T:
    """A value that an event cannot do without. Refused if it is blank."""
    if not value:
        raise RuleError(f"{event.action} needs {what}.", column)
    return value


def two_dice(roll: int) -> int:
    if not 2 <= roll <= 12:
        raise RuleError("Roll two dice and type their sum, 2 to 12, under Count.", "count")
    return roll
