"""`owxl call`: one function."""

from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import typer

from owxl import cells
from owxl.core.errors import RuleError, quoted
from owxl.core.names import fold
from owxl.core.quote import Answer, Quote, in_words, shown


def call(
    name: Annotated[str, typer.Argument(help="The function, such as OW_REPAIR.")],
    arguments: Annotated[
        list[str] | None,
        typer.Argument(help="Such as cost=1574200 edition=3.1, or a house rule: outworlds.repair_rate=30%."),
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show the working.")] = False,
    rules: Annotated[Path | None, typer.Option(help="A workbook whose house rules apply.")] = None,
) -> None:
    """Work out one of the cell functions, as in: owxl call OW_REPAIR cost=1574200

    Where a function takes a table, such as MERC_PAYROLL's people, give the name of a CSV or .xlsx file.
    """
    function = cells.find(name)
    ranges = {fold(parameter.name) for parameter in function.parameters if parameter.takes_range}
    named: dict[str, Any] = {}
    house_rules = _rules_of(rules) if rules else {}
    for argument in arguments or ():
        key, equals, value = argument.partition("=")
        if not key[:1].isalpha() or key in named:
            takes = ", ".join(parameter.name for parameter in function.parameters)
            raise typer.BadParameter(
                f"Write each argument once, as name=value, unlike {quoted(argument)}. "
                f"{function.name} takes: {takes}."
            )
        if "." in key:
            house_rules[key, None] = value
        else:
            named[key] = _table(Path(value)) if fold(key) in ranges else value if equals else True
    if house_rules:
        named["rules"] = [(key, value, since) for (key, since), value in house_rules.items()]
    results = function.evaluate((), named)
    for result in chain.from_iterable(results) if isinstance(results, list) else [results]:
        _print(result, explain)


def _print(result: Quote | Answer | RuleError, explain: bool) -> None:
    if isinstance(result, RuleError):
        raise result
    if not explain:
        print(shown(result))
    elif isinstance(result, Quote):
        print(*result.lines, f"Total: {in_words(result)}", sep="\n")
    else:
        print(result.working, in_words(result), sep="\n")


def _rules_of(path: Path) -> dict[tuple[str, object], object]:
    from owxl.xlsx.reader import read_rules

    return {(rule.key, rule.since): rule.value for rule in read_rules(path).rules}


def _table(path: Path) -> object:
    from owxl.xlsx.grids import read_grids

    return read_grids(path)[0].rows
