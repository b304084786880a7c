"""The output folder: names that any system accepts, and a record of which files are ours and unedited."""

import json
import re
import sys
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from owxl.core.errors import RuleError
from owxl.core.files import replace_file

MANIFEST = ".owxl-paperwork"
_LOCK = ".owxl-lock"
_LONGEST_NAME = 50  # Bytes. A path holds three names, and Windows allows 260 characters.
_UNFIT = re.compile(r'[<>:"/\\|?*\[\]\s]+')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?= *(\.|$))", re.IGNORECASE)


def fit_name(name: str) -> str:
    """A name, changed so that any operating system accepts it as part of a file's name."""
    visible = "".join(each if each.isprintable() else " " for each in unicodedata.normalize("NFC", name))
    words = _UNFIT.sub(" ", visible).lstrip(" .~$-").encode()[:_LONGEST_NAME].decode(errors="ignore")
    words = words.rstrip(" .") or "Unnamed"
    return f"_{words}" if _DEVICE.match(words) else words


class UniqueNames:
    """Numbers a name that is taken, whatever its case."""

    def __init__(self) -> None:
        self._last: dict[str, int] = {}

    def claim(self, name: str) -> str:
        key, chosen = name.casefold(), name
        while chosen.casefold() in self._last:
            self._last[key] += 1
            chosen = f"{name} ({self._last[key]})"
        self._last[chosen.casefold()] = 1
        return chosen


class Origin(NamedTuple):
    """What gave a document. Each is a checksum, so that the record tells nobody a path."""

    source: str = ""
    folder: str = ""  # That holds the source.

    @staticmethod
    def of(source: Path | str) -> "Origin":
        if isinstance(source, str):
            return Origin(_tag(source) if source else "")
        return Origin(_tag(source.resolve()), _tag(source.parent.resolve()))


def _tag(source: Path | str) -> str:
    return checksum(str(source).encode(errors="replace"))


class _Entry(NamedTuple):
    name: str
    checksum: str
    source: str
    folder: str = ""
    made_from: str = ""  # Stands for the document of which this is the PDF.


def _entries(folder: Path) -> list[_Entry]:
    found = []
    with suppress(OSError):
        for line in (folder / MANIFEST).read_bytes().splitlines():
            with suppress(ValueError, TypeError):  # An interrupted run may leave half a line.
                found.append(_Entry(*map(str, json.loads(line))))
    return [each for each in found if not Path(each.name).anchor and ".." not in Path(each.name).parts]


def _owner(name: str) -> str:
    return name.rpartition("/")[0]


def written(folder: Path) -> set[Path]:
    """The documents that owxl has written in a folder."""
    return {folder / entry.name for entry in _entries(folder)}


def by_checksum(folder: Path) -> dict[str, Path]:
    """The same, by what each held when it was written."""
    return {entry.checksum: folder / entry.name for entry in _entries(folder)}


def checksum(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


@contextmanager
def taking_turns(folder: Path) -> Iterator[None]:
    """Waits until no other run is writing in the folder, as each would lose the other's records."""
    if sys.platform == "emscripten":  # Nothing else runs there.
        yield
        return
    from filelock import FileLock

    try:
        held = FileLock(folder / _LOCK).acquire()
    except OSError as error:
        raise RuleError(f"Cannot write in {folder}: {error.strerror}. Choose another folder.") from None
    with held:
        yield


class OutputFolder:
    """Replaces only what owxl wrote. A file is recorded before it is written, so a run may stop anywhere."""

    def __init__(self, folder: Path, problems: list[str]) -> None:
        self.folder, self.problems = folder, problems
        self.changed: set[str] = set()
        self.renewed: set[str] = set()  # The sources that have given all their documents in this run.
        self.kept: set[str] = set()  # Those that failed to.
        self._earlier: dict[str, list[_Entry]] = {}
        self._wanted: set[str] = set()  # By this run, even if it could not write them.
        self._fresh: dict[str, _Entry] = {}
        for entry in _entries(folder):
            self._earlier.setdefault(entry.name.casefold(), []).append(entry)
        self._record()

    def write(self, name: str, data: bytes, origin: Origin | None = None, made_from: str = "") -> Path | None:
        """None if the file cannot be written, and then the reason is among the problems."""
        try:
            return self._write(_Entry(name, checksum(data), *origin or Origin(), made_from), data)
        except RuleError as error:
            self.problems.append(str(error))
            return None

    def _write(self, entry: _Entry, data: bytes) -> Path:
        name, path = entry.name, self.folder / entry.name
        self._wanted.add(name.casefold())
        try:
            present = checksum(path.read_bytes()) if path.exists() else None
            if present not in (None, entry.checksum) and not self._ours(name, present):
                raise RuleError(
                    f"{path} was edited, or is not owxl's, so it is kept. Move it to get a new one."
                )
            with (self.folder / MANIFEST).open("a", encoding="ascii") as manifest:
                manifest.write(f"\n{json.dumps(entry)}")
        except OSError as error:
            cure = "Close it if it is open, and check the free space."
            raise RuleError(f"Cannot write {path}: {error.strerror}. {cure}") from None
        if present != entry.checksum:
            replace_file(path, data)
            self.changed.add(name)
        self._fresh[name.casefold()] = entry
        return path

    def _ours(self, name: str, present: str | None) -> bool:
        return any(entry.checksum == present for entry in self._earlier.get(name.casefold(), ()))

    def made_from(self, name: str, document: str) -> bytes | None:
        """A file of an earlier run, if it was made from this document and is still as it was written."""
        sums = {
            each.checksum for each in self._earlier.get(name.casefold(), ()) if each.made_from == document
        }
        with suppress(OSError):
            if sums and checksum(data := (self.folder / name).read_bytes()) in sums:
                return data
        return None

    def stale(self, whole_folders: Collection[Path]) -> list[str]:
        """The documents of earlier runs that this one should have given again, and has not.

        They are from a source that it renewed, in the folder of a force that it printed, or from a workbook
        that has gone from one of the folders that it read whole.
        """
        folders = {_tag(folder.resolve()) for folder in whole_folders}
        owners = {_owner(key) for key, entry in self._fresh.items() if entry.source in self.renewed} - {""}
        latest = {key: entries[-1] for key, entries in self._earlier.items() if key not in self._wanted}
        return [
            entry.name
            for key, entry in latest.items()
            if entry.source and entry.source not in self.kept
            if entry.source in self.renewed or _owner(key) in owners or entry.folder in folders
        ]

    def remove(self, name: str) -> bool:
        """Remove a file of an earlier run that is out of date, if nobody has edited it."""
        path, key = self.folder / name, name.casefold()
        if key in self._wanted or key not in self._earlier:
            return False
        with suppress(OSError):
            if self._ours(name, checksum(path.read_bytes())):
                path.unlink()
                del self._earlier[key]
                if path.parent != self.folder and not any(path.parent.iterdir()):
                    path.parent.rmdir()
        return key not in self._earlier

    def close(self) -> None:
        with suppress(RuleError):  # This only drops repeats from the record, which is true without that.
            self._record()

    def _record(self) -> None:
        kept = (
            entry for key, entries in self._earlier.items() if key not in self._fresh for entry in entries
        )
        lines = map(
            json.dumps, sorted([*self._fresh.values(), *dict.fromkeys(kept)], key=lambda each: each.name)
        )
        replace_file(self.folder / MANIFEST, "\n".join(lines).encode())
