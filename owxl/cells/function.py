"""A system's function as a cell calls it: its signature, and the reading of its arguments."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from owxl.cells.columns import Rows, Show, element_by_element, rows_of
from owxl.cells.options import differ_by_element, in_edition, league_of, read_options
from owxl.core.errors import RuleError
from owxl.core.names import fold, unknown
from owxl.core.quote import Answer, Quote
from owxl.core.signature import Argument, Signature
from owxl.core.values import Count, Day, Text
from owxl.houserules.league import League
from owxl.systems.function import Function, Parameter
from owxl.systems.system import System

_LATEST = 10**9  # A scenario after every other.
_OPTIONS = "options"


_CHOICE_OF_RULES = (
    Parameter("scenario", Annotated[Count, "Use the house rules in force at this scenario"]),
    Parameter("date", Annotated[Day, "Use the house rules in force on this date"]),
    Parameter("edition", Annotated[Text, "Use this edition of the rulebook"]),
)


@dataclass(frozen=True)
class CellFunction(Function):
    system: System

    @cached_property
    def signature(self) -> Signature:
        rarer = ", ".join(each.name for each in (*self.parameters, _CHOICE_OF_RULES[0]) if each.option)
        options = f'Text such as "name=value, name", for: {rarer}'
        if editions := self.system.editions:
            options = f'{editions.advice}: "edition={editions.current}". {options}'
        return Signature(
            self.name,
            self.help,
            (
                *(Argument(each.name, each.help, each.optional) for each in self._positional),
                Argument(_OPTIONS, options, True),
                Argument("rules", "The house rules: type Rules. Left out, the printed rules apply", True),
            ),
        )

    @cached_property
    def _positional(self) -> list[Parameter]:
        return [parameter for parameter in self.parameters if not parameter.option]

    @cached_property
    def _by_name(self) -> dict[str, Parameter]:
        return {fold(parameter.name): parameter for parameter in (*_CHOICE_OF_RULES, *self.parameters)}

    @cached_property
    def _required(self) -> set[str]:
        return {parameter.name for parameter in self.parameters if not parameter.optional}

    def evaluate(self, cells: Sequence[Any], named: Mapping[str, Any], show: Show = lambda each: each) -> Any:
        """One result; or rows of results and refusals, for a list in place of a value or a rule's column."""
        options, rules, *surplus = *cells[len(self._positional) :], None, None
        if any(surplus):
            names = ", ".join(argument.name for argument in self.signature.arguments)
            raise RuleError(f"Too many arguments. Write {self.name}({names}).")
        arguments: dict[str, Any] = {}
        ranges: dict[str, Rows] = {}
        _read(zip(self._positional, cells, strict=False), arguments, ranges)
        if named:
            named = dict(named)
            options, rules = named.pop("options", options), named.pop("rules", rules)
            _read(self._matched(named.items()), arguments, ranges)
        if ranges and differ_by_element(options, max(map(len, ranges.values()))):
            ranges[_OPTIONS] = rows_of(options)
        elif options:
            _read(self._matched(read_options(options)), arguments, ranges)
        league = league_of(rules)
        if ranges:
            return self._for_each(league, arguments, ranges, show)
        result = self._apply(league, arguments)
        return [[show(each)] for each in result] if isinstance(result, list) else show(result)

    def _for_each(
        self, league: League, common: dict[str, Any], ranges: dict[str, Rows], show: Show
    ) -> list[list[Any]]:
        parameters = [self._by_name[fold(name)] for name in ranges if name != _OPTIONS]

        def element(cells: tuple[Any, ...]) -> Quote | Answer:
            arguments = common.copy()
            _read(zip(parameters, cells, strict=False), arguments)
            if _OPTIONS in ranges:
                _read(self._matched(read_options(cells[-1])), arguments)
            if isinstance(result := self._apply(league, arguments), list):
                name = parameters[0].name
                raise RuleError(f"{name}: This takes one value, as the answer is already a column.", name)
            return result

        return element_by_element(ranges, element, show)

    def _matched(self, named: Iterable[tuple[str, Any]]) -> Iterator[tuple[Parameter, Any]]:
        for name, cell in named:
            if not (parameter := self._by_name.get(fold(name))):
                raise unknown(name, (each.name for each in self._by_name.values()), f"option of {self.name}")
            yield parameter, cell

    def _apply(self, league: League, arguments: dict[str, Any]) -> Quote | Answer | list[Answer]:
        if not self._required <= arguments.keys():
            lacking = [
                each.name for each in self.parameters if each.name in self._required - arguments.keys()
            ]
            raise RuleError(f"{self.name} needs {' and '.join(lacking)}.", lacking[0])
        if "scenario" in arguments or "date" in arguments:
            league = league.at(arguments.pop("scenario", _LATEST), arguments.pop("date", None))
        if "edition" in arguments:
            league = in_edition(league, arguments.pop("edition"))
        return self.rule(league.tables(self.system.rulebook), **arguments)


def _read(
    given: Iterable[tuple[Parameter, Any]], arguments: dict[str, Any], ranges: dict[str, Rows] | None = None
) -> None:
    """Adds each cell's typed value to `arguments`, and each range that stands for one value to `ranges`."""
    for parameter, cell in given:
        name = parameter.name
        if ranges is not None and isinstance(cell, (list, tuple)) and not parameter.takes_range:
            if name in ranges:
                raise _given_twice(name)
            ranges[name] = rows_of(cell)
        elif (value := parameter.read(cell)) is not None:
            if name in arguments:
                raise _given_twice(name)
            arguments[name] = value


def _given_twice(name: str) -> RuleError:
    return RuleError(f"{name} is given twice. Remove one.", name)
