"""How a system declares a cell function: a rule under a public name, with an example."""

import dis
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Generic, NamedTuple, TypeVar, get_args, get_type_hints

from pydantic import TypeAdapter, ValidationError

from owxl.core.annotations import extra, extras
from owxl.core.errors import RuleError
from owxl.core.quote import Answer, Quote
from owxl.core.values import ZERO_OR_BLANK, entered, faults

MOST_ANSWERS = 50_000  # VBA may fail to return an array of over 65,535 rows.
_WHOLE_RANGE = object()
Range = Annotated[Any, _WHOLE_RANGE]  # An argument that takes rows of cells, not one value.


@dataclass(frozen=True)
class Parameter:
    name: str
    annotation: Any
    optional: bool = True
    option: bool = True  # Keyword-only in Python, so a cell gives it in `options`.

    @property
    def help(self) -> str:
        return extra(self.annotation, str) or ""

    @cached_property
    def takes_range(self) -> bool:
        return _WHOLE_RANGE in extras(self.annotation)

    @cached_property
    def _validate(self) -> Callable[[Any], Any]:
        return TypeAdapter(self.annotation).validator.validate_python

    def read(self, cell: Any) -> Any:
        """The typed value, or None for an optional argument that is blank, or 0 unless that differs."""
        if self.takes_range:
            return cell
        try:
            if cell and (value := cell if type(cell) is float else entered(cell)):
                return self._validate(value)
            if self.optional and not (self.zero_differs and cell in (0, "0")):
                return None
            if cell is ZERO_OR_BLANK and self.zero_differs:
                raise RuleError(
                    "This Excel sends a blank and 0 alike. For 0, type '0 with its apostrophe. "
                    "To leave the option out, type a dash."
                )
            return self._validate("" if self._is_text else 0)
        except ValidationError as error:
            raise RuleError(f"{self.name}: {faults(error)[0][1]}", self.name) from None
        except RuleError as error:
            raise RuleError(f"{self.name}: {error}", self.name) from None

    @cached_property
    def zero_differs(self) -> bool:
        """An option whose default is None, since 0 means something else."""
        return self.option and type(None) in get_args(getattr(self.annotation, "__origin__", None))

    @property
    def _is_text(self) -> bool:
        return getattr(self.annotation, "__origin__", None) is str


@dataclass(frozen=True)
class Function:
    """`rule` takes its system's tables first. `example` gives `answer` under the printed rules.

    A rule that takes a `Range` may return a list, which is a column: each row has its own answer and working.
    """

    name: str
    rule: Callable[..., Quote | Answer | list[Answer]]
    example: Mapping[str, Any]
    answer: int | float | str | list[list[int]]

    @property
    def help(self) -> str:
        return " ".join((inspect.getdoc(self.rule) or "").partition("\n\n")[0].split())

    @cached_property
    def obeys_house_rules(self) -> bool:
        """Not so for a rule that never mentions its tables, such as one that picks a line-up."""
        tables = next(iter(inspect.signature(self.rule).parameters))
        return any(tables in str(step.argval) for step in dis.get_instructions(inspect.unwrap(self.rule)))

    @cached_property
    def parameters(self) -> tuple[Parameter, ...]:
        hints = get_type_hints(self.rule, include_extras=True)
        _, *declared = inspect.signature(self.rule).parameters.values()
        return tuple(
            Parameter(
                each.name, hints[each.name], each.default is not each.empty, each.kind is each.KEYWORD_ONLY
            )
            for each in declared
        )


F = TypeVar("F", bound=Function)


class Family(NamedTuple, Generic[F]):
    """Functions that share a sheet of the calculator and a heading in the reference."""

    title: str
    functions: tuple[F, ...]
