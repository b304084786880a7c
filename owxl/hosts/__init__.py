"""The spreadsheet programs that can call owxl. Each is generated from the registry; no rule lives here.

A host is a module of this package, with the functions of `Connection`.
"""

import sys
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

from owxl.core.files import require_new

if TYPE_CHECKING:
    from owxl.core.errors import Problem
    from owxl.xlsx.saved_file import SavedFile

LITE_STORE_ID = "wa200008175"  # How a workbook names the xlwings Lite add-in.


class Diagnosis(NamedTuple):
    """One thing that `owxl doctor` looked at. A fault has a cure."""

    fact: str
    cure: str = ""


class Connection(Protocol):
    """What each host's module offers. `folder` is where the host keeps its set-up, if not the usual place."""

    def adapt(self, xlsx: bytes) -> bytes: ...
    def set_up(self, folder: Path | None) -> str: ...
    def is_set_up(self, folder: Path | None) -> bool: ...
    def undo(self, folder: Path | None) -> str: ...
    def examine(self, folder: Path | None) -> list[Diagnosis]: ...


class Host(StrEnum):
    WINDOWS = "windows"
    LITE = "lite"
    LIBREOFFICE = "libreoffice"

    @property
    def suffix(self) -> str:
        return ".xlsm" if self is Host.WINDOWS else ".xlsx"

    @property
    def connection(self) -> Connection:
        return cast(Connection, import_module(f"owxl.hosts.{self}"))

    @property
    def call_prefix(self) -> str:
        """What stands before the name of an owxl function in this host's files."""
        return "_xldudf_" if self is Host.LITE else ""

    @property
    def runs_on_the_web(self) -> bool:
        return self is Host.LITE

    def named(self, path: Path) -> Path:
        """A workbook's path, with the ending that this host needs."""
        if path.suffix.lower() == self.suffix:
            return path
        stem = path.stem if path.suffix.lower() in {each.suffix for each in Host} else path.name
        return path.parent / (stem + self.suffix)

    def adapt(self, xlsx: bytes) -> bytes:
        """A plain workbook as this host's file, with its cached values."""
        return self.connection.adapt(xlsx)

    def renew(self, file: "SavedFile", fresh: bytes, lost: "list[Problem]") -> bytes:
        """An upgraded workbook, with the host's code from a fresh one."""
        from owxl.hosts.moving import with_host

        return with_host(file, fresh, self, lost)


def default_host() -> Host:
    return {"win32": Host.WINDOWS, "darwin": Host.LITE}.get(sys.platform, Host.LIBREOFFICE)


def host_of(data: bytes) -> Host:
    """The host that a saved workbook was made for."""
    from owxl.hosts.moving import made_for

    return made_for(data)


def target(path: Path, host: Host | None) -> tuple[Path, Host]:
    """The file to write and its host. The name gets the ending that the host needs."""
    host = host or (Host.WINDOWS if path.suffix.lower() == Host.WINDOWS.suffix else default_host())
    require_new(path := host.named(path))
    return path, host
