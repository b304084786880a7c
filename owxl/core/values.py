"""What a cell may hold, as pydantic types for arguments, columns and tables.

A plain string in `Annotated` is the help that users see; the last one wins.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, PlainValidator, ValidationError

from owxl.core import exact
from owxl.core.annotations import extra
from owxl.core.errors import RuleError, quoted
from owxl.core.names import Name, fold

UNSAVED = "#UNSAVED!"  # What a reader puts for a formula that has no saved value.
_ERROR_TEXT = re.compile(
    r"#(N/A|(NULL|DIV/0|VALUE|REF|NUM|SPILL|CALC|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN|ERROR)!|NAME\?)|Err:\d{3}"
)
_COM_ERRORS = range(-2146826288, -2146826230)  # How Excel on Windows hands over an error cell.
_BLANKS = {"", "-", "–", "—"}
_YES = {"yes", "y", "x", "true", "on", "1"}
_NO = {"no", "n", "false", "off", "0"}
_SMALL = 10_000  # Above any count of tons, hours or rolls in the books, and below any date's serial number.
_SERIAL_ZERO = date(1899, 12, 30)
DATE_SERIALS = range(20_000, 2_958_466)  # From 1954 to the last day that a spreadsheet knows.
_THIS_CENTURY = range(36_526, 73_051)  # Its serials, as a date typed with no year gets the present one.
_WORDED_DATES = ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%d %b %y")


class _ZeroOrBlank(int):
    pass


ZERO_OR_BLANK = _ZeroOrBlank(0)  # What a host that sends blanks as 0 puts for each 0.


def entered(cell: Any) -> Any:
    """A cell's value, or None when it is blank. An error cell is refused."""
    if isinstance(cell, str):
        cell = cell.strip()
        if cell == UNSAVED:
            raise RuleError(
                "This formula has no saved value. Open the file in a spreadsheet program and save it, "
                "or type the value."
            )
        if _ERROR_TEXT.fullmatch(cell):
            raise RuleError(f"The cell holds the error {cell}. Mend its formula, or type the value.")
        return None if cell in _BLANKS else 0 if cell == "0" else cell
    if cell is ZERO_OR_BLANK:
        return 0
    if type(cell) is int and cell in _COM_ERRORS:
        raise RuleError("The cell holds an error. Mend its formula, or type the value.")
    return cell


def is_error(cell: Any) -> bool:
    """Whether a formula has failed here, or has no saved value."""
    return isinstance(cell, str) and (cell == UNSAVED or bool(_ERROR_TEXT.fullmatch(cell)))


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and cell.strip() in _BLANKS)


def text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, date):
        return day(value).isoformat()
    if isinstance(value, list | tuple | dict):
        raise RuleError("Text belongs here, not a range. Give one cell.")
    return str(value).strip()


def flag(value: object) -> bool:
    word = fold(text(value)).removesuffix(".0")
    if word in _YES or value in ("✓", "✔"):
        return True
    if word in _NO:
        return False
    raise RuleError(f"{quoted(value)} is neither yes nor no. Type one of the two.")


def serial_number(day: date) -> int:
    """A date as a spreadsheet holds it."""
    return day.toordinal() - _SERIAL_ZERO.toordinal()


def day(value: object) -> date:
    """A date, from a date cell, its serial number, or text that has one reading."""
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    typed = re.sub(r"[T ]\d\d?:\d\d.*", "", text(value))
    if (serial := re.fullmatch(r"(\d{5,7})(\.\d+)?", typed)) and int(serial[1]) in DATE_SERIALS:
        return _SERIAL_ZERO + timedelta(days=int(serial[1]))
    if re.fullmatch(r"\d{4}-\d\d-\d\d", typed):  # The usual spelling is spared the slow trial of all.
        with suppress(ValueError):
            return date.fromisoformat(typed)
    words = " ".join(re.findall(r"\d+|[^\W\d]{3,}", typed))
    readings = set()
    for spelling in ("%Y %m %d", "%Y%m%d", "%d %m %Y", "%m %d %Y", *_WORDED_DATES):
        with suppress(ValueError):
            readings.add(datetime.strptime(words, spelling).date())
    if len(readings) == 1 and len(words) >= len("1 1 2000"):
        return readings.pop()
    fault = "could be day first or month first" if len(readings) > 1 else "is not a date"
    raise RuleError(f"{quoted(value)} {fault}. Type it as year-month-day, such as 3025-04-30.")


def _typed_date(number: exact.Exact) -> date | None:
    """The date behind a number that may have been typed as 1/4."""
    return day(number) if number.denominator == 1 and number.numerator in _THIS_CENTURY else None


def _not_allowed(value: exact.Exact, cure: str) -> RuleError:
    return RuleError(f"{exact.figure(value) if value else 'Blank or 0'} is not allowed. {cure}")


def _require(holds: Callable[[Any], bool], cure: str) -> AfterValidator:
    def check(value: exact.Exact) -> exact.Exact:
        if not holds(value):
            raise _not_allowed(value, cure)
        return value

    return AfterValidator(check)


def between(lowest: int, highest: int) -> AfterValidator:
    """The range of a whole number."""

    def check(value: int) -> int:
        if lowest <= value <= highest:
            return value
        if _typed_date(value):
            raise exact.turned_into_date()
        wrong_sign = lowest * highest >= 0 and lowest <= -value <= highest
        guess = f"Did you mean {-value:,}? " if wrong_sign else ""
        raise _not_allowed(value, f"{guess}Type a number from {lowest:,} to {highest:,}.")

    return AfterValidator(check)


@dataclass(frozen=True)
class Span:
    """Reads a number within a sane range. A refusal says what was probably meant."""

    lowest: exact.Exact
    highest: exact.Exact
    show: Callable[[exact.Exact], str] = exact.figure

    def __contains__(self, number: exact.Exact) -> bool:
        return self.lowest <= number <= self.highest

    def __call__(self, value: object) -> Fraction:
        # A saved file holds a date where a live cell holds its serial number.
        number = exact.number(serial_number(value) if isinstance(value, date) else value)
        if number in self:
            return number
        allowed = f"from {self.show(self.lowest)} to {self.show(self.highest)}"
        if typed := _typed_date(number):
            fraction = Fraction(*sorted((typed.day, typed.month)))  # Either may have been typed first.
            guess = self._guess(fraction) if self.show is exact.percent else ""
            raise RuleError(
                f"This is a date: a spreadsheet turns a typed 1/4 into one. {guess}"
                f"Type a figure {allowed}, or a formula such as =1/4."
            )
        as_percentage = (number / 100, -number / 100) if self.highest < _SMALL else ()
        raise _not_allowed(number, f"{self._guess(-number, *as_percentage)}Type a figure {allowed}.")

    def _guess(self, *readings: Fraction) -> str:
        return next((f"Did you mean {self.show(each)}? " for each in readings if each in self), "")


def percentages(lowest: int | str, highest: int | str) -> PlainValidator:
    """Reads a rate within a range given in percent."""
    return PlainValidator(Span(Fraction(lowest) / 100, Fraction(highest) / 100, exact.percent))


def numbers(lowest: int, highest: int) -> PlainValidator:
    """Reads a multiplier or a quantity within a range."""
    return PlainValidator(Span(lowest, highest))


def named(names: type[Name]) -> PlainValidator:
    """Reads a member of `names`, as in `Annotated[Action, named(Action)]`."""
    return PlainValidator(_Named(names))


@dataclass(frozen=True)
class _Named:
    names: type[Name]

    def __call__(self, value: object) -> Name:
        return self.names.parse(text(value) if value else "")


class OneOf(NamedTuple):
    """Marks text that names a row of a table, such as "mercenaries.salaries", so that it gets a dropdown."""

    table: str


POSITIVE = _require(lambda value: value > 0, "Type a number above 0.")
NOT_NEGATIVE = _require(lambda value: value >= 0, "Type 0 or more.")
_YES_OR_NO = PlainValidator(flag)

Text = Annotated[str, PlainValidator(text)]
Flag = Annotated[bool, _YES_OR_NO]
Day = Annotated[date, PlainValidator(day)]
Whole = Annotated[int, PlainValidator(exact.whole)]
Count = Annotated[Whole, NOT_NEGATIVE]
Size = Annotated[Whole, POSITIVE]
SmallCount = Annotated[Whole, between(0, _SMALL)]
SmallSize = Annotated[Whole, between(1, _SMALL)]
Modifier = Annotated[Whole, between(-100, 100)]
Skill = Annotated[Whole, between(0, 8)]
Number = Annotated[Fraction, PlainValidator(exact.number)]
# Each range holds any sensible house rule, and leaves out its usual figures typed without the % sign.
SmallShare = Annotated[Fraction, percentages(0, 50)]  # Usually a few percent, so that 1 is a slip too.
Share = Annotated[Fraction, percentages(0, 100)]
Percentage = Annotated[Fraction, percentages(0, 400)]  # Such as a bill, which may be over the price.
Multiplier = Annotated[Fraction, numbers(0, 10)]
Quantity = Annotated[Fraction, numbers(0, _SMALL)]  # Such as tons, which need not be whole.
Amount = Annotated[exact.Exact, PlainValidator(exact.amount)]
Money = Annotated[Amount, NOT_NEGATIVE]
Cost = Annotated[
    Amount,
    _require(lambda value: value > 0, "Type the price in C-bills."),
    "The unit's list price in C-bills",
]


def fixed_choices(annotation: Any) -> list[str]:
    """What to offer in a dropdown for a flag or a `named` type."""
    reader = extra(annotation, PlainValidator)
    if reader is _YES_OR_NO:
        return ["yes", "no"]
    if reader and isinstance(reader.func, _Named):
        return [member.value for member in reader.func.names]
    return []


def faults(error: ValidationError) -> list[tuple[tuple[int | str, ...], str]]:
    """Each place that pydantic refused, with our own sentence for it."""
    return [
        (fault["loc"], str(fault.get("ctx", {}).get("error", f"{fault['msg']}.")))
        for fault in error.errors(include_url=False)
    ]
