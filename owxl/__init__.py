"""BattleTech league accounting and paperwork.

`call` gives what a cell would show, and `explain` its working. `check` and `print_forms` do what the commands
`owxl check` and `owxl paperwork` do.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from owxl.core.errors import RuleError

__all__ = ["RuleError", "call", "check", "explain", "print_forms"]
_HOMES = {"call": "cells", "explain": "cells", "check": "app.check", "print_forms": "app.print_forms"}

if TYPE_CHECKING:
    from owxl.app.check import check
    from owxl.app.print_forms import print_forms
    from owxl.cells import call, explain
else:

    def __getattr__(name: str) -> object:
        """Each loads when it is first used, so that a program pays only for what it needs."""
        if name not in _HOMES:
            raise AttributeError(f"module 'owxl' has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(f"owxl.{_HOMES[name]}"), name))
