"""What a spreadsheet is told of a cell function."""

from typing import NamedTuple


class Argument(NamedTuple):
    name: str
    help: str
    optional: bool = False


class Signature(NamedTuple):
    """What a host needs to offer a function."""

    name: str
    help: str
    arguments: tuple[Argument, ...]
