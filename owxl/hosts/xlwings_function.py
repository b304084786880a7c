"""One cell function as an xlwings function. Classic xlwings and xlwings Lite take the same."""

from collections.abc import Callable, Sequence
from inspect import Parameter
from inspect import Signature as PythonSignature
from typing import Any

from owxl.core.errors import RuleError
from owxl.core.signature import Signature

Call = Callable[[str, Sequence[Any]], Any]

# Without these options of xlwings a row looks like a column, and an error cell like a blank.
AS_ROWS: dict[str, Any] = {"ndim": 2, "err_to_str": True}


def wrap(signature: Signature, module: str, call: Call) -> Callable[..., Any]:
    import xlwings

    # Unannotated, because xlwings takes a type hint for a converter.
    def function(*cells):  # type: ignore[no-untyped-def]  # noqa: ANN002, ANN202
        try:
            return call(signature.name, cells)
        except RuleError as error:
            raise xlwings.XlwingsError(str(error)) from None

    function.__name__ = function.__qualname__ = signature.name
    function.__module__ = module
    function.__doc__ = signature.help
    vars(function)["__signature__"] = PythonSignature(
        [
            Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=None if optional else Parameter.empty)
            for name, _, optional in signature.arguments
        ]
    )
    for argument in signature.arguments:
        xlwings.arg(argument.name, doc=argument.help, **AS_ROWS)(function)
    return xlwings.func(function)
