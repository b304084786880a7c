"""Numbers in, rounding out. Money stays a Fraction until the one rounding that a rule asks for."""

import math
import re
import unicodedata
from datetime import date, time, timedelta
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from owxl.core.errors import RuleError, quoted

Exact = Fraction | int

LARGEST = 10**15  # A spreadsheet keeps 15 digits.
_LONGEST_TEXT = 60
_CURRENCY = re.compile(r"c[- ]?bills?|cb\b|[$₵€£]", re.IGNORECASE)
_PLAIN = re.compile(r"(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?|\d+/0*[1-9]\d*", re.IGNORECASE | re.ASCII)
_DIGITS = re.compile("[0-9]{1,15}")  # How nearly every number of a CSV file arrives.
_PAIR = re.compile(r"\d+ ?/ ?\d+")
_MIXED = re.compile(r"(\d+) +(\d+/0*[1-9]\d*)", re.ASCII)
_FRACTION_SIGN = re.compile("(?=[¼-¾⅐-⅞])")  # LibreOffice turns a typed 1/2 into ½.
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. '’])(?:\d\d\1)*\d{3}(?:\1\d{3})*(?:(?!\1)[.,](\d+))?", re.ASCII)


def number(value: object) -> Fraction:
    """A rate, share or multiplier: 0.5, "50%", "0,5" or "4/7"."""
    return Fraction(_read(value, is_count=False))


def amount(value: object) -> Exact:
    """Something counted, such as C-bills or BV, where "1,574" and "1.574" can only mean thousands."""
    return _read(value, is_count=True)


def whole(value: object) -> int:
    exact = amount(value)
    if exact.denominator != 1:
        raise RuleError(f"{quoted(value)} is not a whole number. Type one without decimals.")
    return exact.numerator


def _read(value: object, is_count: bool) -> Exact:
    exact: Exact
    if type(value) is float and value.is_integer():  # How nearly every cell arrives.
        exact = int(value)
    elif type(value) is int or type(value) is Fraction:
        exact = value
    elif isinstance(value, float | Decimal) and math.isfinite(value):
        exact = Fraction(f"{float(value):.15g}")
    elif isinstance(value, str):
        exact = int(value) if _DIGITS.fullmatch(value) else _from_text(value, is_count)
    elif isinstance(value, date | time | timedelta):
        raise turned_into_date()
    else:
        raise _not_a_number(value)
    if not -LARGEST < exact < LARGEST:
        raise RuleError("That number is too large: a spreadsheet keeps 15 digits. Check it for a slip.")
    return exact


def _from_text(typed: str, is_count: bool) -> Fraction:
    text = unicodedata.normalize("NFKC", _FRACTION_SIGN.sub(" ", typed)).replace("−", "-").replace("⁄", "/")
    text = _CURRENCY.sub("", text).strip().lstrip("'")
    scale = Fraction(1)
    if text.endswith("%"):  # LibreOffice adds a second sign to a 50% typed in a percent cell.
        text, scale, is_count = text.rstrip("% "), scale / 100, False
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    if text.startswith(("-", "+")):
        text, scale = text[1:].strip(), -scale if text[0] == "-" else scale
    if len(text) > _LONGEST_TEXT:
        raise _not_a_number(typed)
    if is_count and _PAIR.fullmatch(text):
        raise RuleError(f"{quoted(typed)} is two numbers. Type each, such as a skill, in a cell of its own.")
    if mixed := _MIXED.fullmatch(text):
        return (int(mixed[1]) + Fraction(mixed[2])) * scale
    if grouped := _GROUPED.fullmatch(text):
        separator, decimals = grouped.groups()
        could_be_decimal = not is_count and not decimals and text.count(separator) == 1
        if could_be_decimal and separator == ",":
            raise RuleError(
                f"{quoted(typed)} could mean {text.replace(',', '')} or {text.replace(',', '.')}. "
                "Type the one that you mean."
            )
        if not (could_be_decimal and separator == "."):
            text = text.replace(separator, "")
    text = text.replace(",", ".")
    if not _PLAIN.fullmatch(text):
        raise _not_a_number(typed)
    return Fraction(text) * scale


def _not_a_number(value: object) -> RuleError:
    return RuleError(f"{quoted(value)} is not a number. Type it in digits.")


def turned_into_date() -> RuleError:
    return RuleError(
        "This is a date, not a number: a spreadsheet turns a typed 4/5 into one. "
        "Type each number in a cell of its own, and set the cell's format to General."
    )


def up(exact: Exact) -> int:
    return -(-exact.numerator // exact.denominator)


def down(exact: Exact) -> int:
    return exact.numerator // exact.denominator


def nearest(exact: Exact) -> int:
    """Halves go up, unlike `round`."""
    return (2 * exact.numerator + exact.denominator) // (2 * exact.denominator)


def plain(exact: Exact) -> int | float:
    """The number as a cell holds it."""
    return exact.numerator if exact.denominator == 1 else float(exact)


def figure(exact: Exact) -> str:
    """The number as a reader wants it: 1,574,200 or 562.5."""
    if exact.denominator == 1:
        return f"{exact.numerator:,}"
    return f"{float(exact):z,.3f}".rstrip("0").rstrip(".")


def counted(number: Exact, noun: str) -> str:
    return f"{figure(number)} {noun}{'s' * (number != 1)}"


def percent(share: Exact, signed: bool = False) -> str:
    return _percent(*share.as_integer_ratio(), signed)


@lru_cache(maxsize=256)  # A few rates label nearly every working.
def _percent(top: int, bottom: int, signed: bool) -> str:
    return f"{100 * top / bottom:{'+' if signed else ''}.5g}%"
