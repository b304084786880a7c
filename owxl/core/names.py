"""Names match whatever their case, spacing, accents or apostrophes."""

import re
import unicodedata
from collections.abc import Container, Iterable, Mapping
from enum import StrEnum
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, Protocol, Self, TypeVar

from owxl.core.errors import RuleError, quoted

# A minus sign and a decimal point mean something in "-2" and "3.1"; other punctuation does not.
_SIGNIFICANT = re.compile(r"[^\W_]|(?<![^\W\d_])-(?=\d)|(?<=\d)\.(?=\d)")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LONGEST_LIST = 90  # Characters, so that the cure after it still fits in a cell.


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return "".join(_SIGNIFICANT.findall(unicodedata.normalize("NFKD", name.replace("ʼ", "")).casefold()))


def typed_list(names: str) -> list[str]:
    """The names in one cell, with commas, semicolons or line breaks between them."""
    return [name.strip() for name in re.split("[,;\n]", names) if fold(name)]


def closest_name(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name most like this one, if any is like it."""
    from difflib import get_close_matches  # Only a mistake pays for the import.

    spellings = {fold(candidate): candidate for candidate in known}
    matches = get_close_matches(fold(name), spellings, n=1, cutoff=cutoff)
    return spellings[matches[0]] if matches else None


def unknown(name: str, known: Iterable[str], what: str, field: str = "", cure: str = "") -> RuleError:
    """The refusal of a name, with its nearest match or the names to choose from."""
    choices = list(known)
    if match := closest_name(name, choices):
        advice = f'Did you mean "{match}"?'
    elif choices:
        fitting = (
            sum(length <= _LONGEST_LIST for length in accumulate(len(each) + 2 for each in choices)) or 1
        )
        advice = f"Choose from: {', '.join(choices[:fitting])}{', …' if choices[fitting:] else '.'}"
    else:
        advice = "There is none to choose from."
    fault = f"Unknown {what} {quoted(name)}." if name else f"The {what} is blank."
    return RuleError(f"{fault} {advice} {cure}".rstrip(), field)


class _HasName(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=_HasName)


def look_up(name: str, things: Mapping[str, N], what: str, field: str) -> N:
    """The thing with this name among things kept by their folded names. An unknown name is refused."""
    if (found := things.get(fold(name))) is None:
        raise unknown(name, (thing.name for thing in things.values()), what, field)
    return found


def twin_name(name: str, taken: Container[str], last_numbers: dict[str, int]) -> str:
    """A name that is not among the folded names taken: the second Warrior H-8 is Warrior H-8 #2.

    `last_numbers` is kept up to date with the last number given for each name, so that none is given twice.
    """
    own, key = name, fold(name)
    while fold(own) in taken:
        last_numbers[key] = last_numbers.get(key, 1) + 1
        own = f"{name} #{last_numbers[key]}"
    return own


class Name(StrEnum):
    """A fixed set of names, which a workbook offers as a dropdown. `Name.parse` forgives spelling."""

    @classmethod
    def aliases(cls) -> Mapping[str, Self]:
        """Other spellings that people use."""
        return {}

    @classmethod
    def match(cls, name: str) -> Self | None:
        return _spellings(cls).get(fold(name))

    @classmethod
    def parse(cls, name: str) -> Self:
        if (member := cls.match(name)) is None:
            raise unknown(name, cls, re.sub(r"\B(?=[A-Z])", " ", cls.__name__).lower())
        return member


@cache
def _spellings(names: type[Name]) -> dict[str, Any]:
    spellings = {**names.aliases(), **{member.value: member for member in names}}
    return {fold(spelling): member for spelling, member in spellings.items()}


def shortened(text: str, longest: int = 255) -> str:
    """Text within one of Excel's limits, which count in UTF-16 units: an emoji is two."""
    if 2 * len(text) <= longest or len(units := text.encode("utf-16-le", "replace")) <= 2 * longest:
        return text
    return units[: 2 * (longest - 1)].decode("utf-16-le", "ignore") + "…"


def printable(text: str) -> str:
    """Text without the control characters that XML cannot hold."""
    return _NOT_XML.sub(" ", text)
