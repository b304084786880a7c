"""One board as it is being worked out: what is typed on it, and what is wrong with that."""

from collections.abc import Iterable

from owxl.core.errors import Problem
from owxl.records.boards import FAULT, Board, Section
from owxl.records.layout import GAP, Inputs
from owxl.records.rows import R, Source, Typed, checked


class Desk(Inputs):
    """Its problems are its own, and never the season's."""

    def __init__(self, season: Inputs, board: Board) -> None:
        super().__init__({}, season.league)
        self.name, grid = board.name, season.grids.get(board.name)
        self.sections = board.typed(grid, self.problems) if grid else {}
        for section in board.sections if self.sections and not self.problems else ():
            if not self.slots(section):
                message = "Rows were deleted from this sheet. Undo that, or use owxl's Upgrade."
                self.problems.append(Problem(message, self.name))
            elif section.rows == 1:  # A row may have been inserted.
                self.slots(section).sort(key=lambda typed: not typed[1])
                extra = self.filled(section)[1:]
                self.problems += [
                    source.problem("Only one such row is read. Clear it.") for source, _ in extra
                ]

    def slots(self, section: Section) -> list[Typed]:
        return self.sections.get(section.name, [])

    def filled(self, section: Section) -> list[Typed]:
        return [typed for typed in self.slots(section) if typed[1]]

    def record(self, section: Section, model: type[R]) -> R:
        """Of a section with one row."""
        return self.part_of(next(iter(self.slots(section)), (Source(self.name), {})), model)

    def part_of(self, typed: Typed, model: type[R]) -> R:
        """A record of those of a row's cells that a model has."""
        source, cells = typed
        own = {name: cell for name, cell in cells.items() if name in model.model_fields}
        return checked((source, own), model, self.problems)

    @property
    def faults(self) -> list[str]:
        return list(map(str, sorted(dict.fromkeys(self.problems), key=lambda each: each.row)))

    def fault_in(self, row: int) -> str:
        found = (each.message for each in self.problems if (each.sheet, each.row) == (self.name, row))
        return FAULT + words if (words := " ".join(dict.fromkeys(found))) else ""

    def line(self, parts: Iterable[str]) -> str:
        """The line that heads the sheet."""
        return FAULT + self.faults[0].removeprefix(f"{self.name}!") if self.problems else GAP.join(parts)
