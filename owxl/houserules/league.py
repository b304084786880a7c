"""The printed tables with a league's house rules laid over them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import compress
from typing import Any, NamedTuple, TypeVar, cast

from owxl.core.errors import RuleError
from owxl.core.tables import Lookup
from owxl.houserules import book_figures
from owxl.houserules.book_figures import Rulebook, Rulebooks

T = TypeVar("T", bound=Rulebook)


class HouseRule(NamedTuple):
    book: type[Rulebook]
    path: book_figures.Path
    value: Any
    since: int | date | None = None  # The scenario or day from which it applies.

    @property
    def key(self) -> str:
        return ".".join(self.path)

    @property
    def order(self) -> tuple[bool, int | date]:
        return isinstance(self.since, date), self.since or 0


@dataclass(frozen=True)
class League:
    """A set of house rules. `tables` gives the latest figures, `at(...).tables` those of an earlier game."""

    rules: tuple[HouseRule, ...] = ()
    _tables: dict[type, Any] = field(default_factory=dict, compare=False, repr=False)
    _stages: dict[tuple[bool, ...], "League"] = field(default_factory=dict, compare=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return League, (self.rules,)  # Another process works out its own tables.

    @staticmethod
    def of(rules: Iterable[HouseRule]) -> "League":
        """Rules in the order in which they come into force."""
        return League(tuple(sorted(rules, key=lambda rule: rule.order)))

    def tables(self, book: type[T]) -> T:
        """One system's figures under these rules."""
        if book not in self._tables:
            changes = {rule.path: rule.value for rule in self.rules if rule.book is book}  # The last wins.
            self._tables[book] = book_figures.overlaid(book, changes)
        return cast(T, self._tables[book])

    def at(self, scenario: int, day: date | None = None) -> "League":
        """The rules in force for one scenario. Scenario 0 is the time before the first."""

        def in_force(rule: HouseRule) -> bool:
            if not isinstance(rule.since, date):
                return (rule.since or 0) <= max(scenario, 1)
            if day is None and scenario:
                raise RuleError(
                    f"The house rule {rule.key} applies from {rule.since}, so this needs a date too.", "date"
                )
            return day is not None and rule.since <= day

        if not self.rules or self.rules[-1].since is None:
            return self
        return self._stage(tuple(map(in_force, self.rules)))

    def renumbered(self, rounds: Sequence[tuple[int, int]]) -> "League":
        """The same rules for a workbook that counts rounds otherwise than its league does.

        `rounds` has the workbook's count and the league's for each game, in order.
        """
        if all(own == leagues for own, leagues in rounds):
            return self
        missed, rules = rounds[-1][1] - rounds[-1][0], {}
        for rule in self.rules:
            if isinstance(start := rule.since, int):
                first = next((own for own, leagues in rounds if leagues >= start), start - missed)
                rule = rule._replace(since=first)
            rules[rule.path, rule.since] = rule
        return League.of(rules.values())

    def figure(self, key: str, books: Rulebooks) -> Any:
        """The figure or table in force under a key."""
        system, *path = key.split(".")
        found: Any = self.tables(books[system]())
        for step in path:
            found = found[step] if isinstance(found, Lookup) else getattr(found, step)
        return found

    def differences(self, other: "League") -> list[HouseRule]:
        """The rules of either league that give another figure than the other has at that time."""
        return [
            rule for rule in (*self.rules, *other.rules) if self._figure_at(rule) != other._figure_at(rule)
        ]

    def changes(self) -> list[HouseRule]:
        """The rules that differ from the book, unlike a setting that stands at its printed value."""
        return self.differences(PRINTED)

    def _figure_at(self, rule: HouseRule) -> Any:
        """The figure under a rule's key from the time when that rule starts, or None if there is none."""
        stage = self._stage(tuple(earlier.order <= rule.order for earlier in self.rules))
        found: Any = stage.tables(rule.book)
        for step in rule.path[1:]:
            found = found.get(step) if isinstance(found, Lookup) else getattr(found, step, None)
        return found

    def _stage(self, in_force: tuple[bool, ...]) -> "League":
        if in_force not in self._stages:
            self._stages[in_force] = League(tuple(compress(self.rules, in_force)))
        return self._stages[in_force]


PRINTED = League()
