"""A kind of workbook, declared: its sheets, its report and the replay that leads from one to the other."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from owxl.core.annotations import field_types, item_type
from owxl.core.errors import Problem, RuleError
from owxl.core.names import Name
from owxl.core.quote import in_words
from owxl.houserules.book_figures import Rulebooks
from owxl.houserules.league import League
from owxl.records.boards import Board
from owxl.records.columns import PROBLEM, Field, shown_fields
from owxl.records.game_night import GameNight
from owxl.records.order import unsorted
from owxl.records.rows import ROW_ORDER, Grid, R, Record, Typed, checked, read_form, typed_form, typed_rows
from owxl.records.rules_sheet import RULES_SHEET, read_league

if TYPE_CHECKING:
    from owxl.records.events import Event

GAP = "   ·   "  # Between the parts of a banner.
_OUT_OF_ORDER = (
    "The rows are out of order. If you sorted them, sort by Row order again. "
    "If you moved a row on purpose, clear its Row order."
)


@dataclass(frozen=True)
class FormSheet(Generic[R]):
    """A sheet of labelled cells to fill in once."""

    name: str
    help: str
    model: type[R]
    figures: tuple[str, ...] = ()  # Parts of the report to show below them.


class Asking(NamedTuple):
    """An action of a log that reads its row as it is, with no class of `Event`."""

    action: Name
    meanings: Mapping[str, str]  # Of each column that it asks for. Empty where the heading says it.

    def columns(self) -> Mapping[str, str]:
        return self.meanings


@dataclass(frozen=True)
class Table(Generic[R]):
    """A sheet with a row for each record."""

    name: str
    help: str
    model: type[R]
    rows: int  # Prepared in a new workbook.
    results: str = ""  # A list of the report to show beside the rows. Its items have `row`.
    sortable: bool = False  # It has Row order, yet is no log, so a sort leaves nothing in doubt.
    in_view: tuple[str, ...] = ()  # The results that go first. A working among them also shows the problem.
    events: "tuple[type[Event] | Asking, ...]" = ()  # Choosing a log's action lights the cells that it reads.
    explained: tuple[str, ...] = ()  # The columns of which the sheet then says what they mean for it.

    def hint(self, row: Record) -> str:
        event = next((each for each in self.events if each.action is getattr(row, "action", None)), None)
        meanings = event.columns() if event else {}
        named = (name for name in self.explained if meanings.get(name))
        return " ".join(f"{title_of(self.model, name)}: {meanings[name]}." for name in named)


@dataclass(frozen=True)
class Chart:
    """A line drawn from two fields of a `Listing`."""

    title: str
    listing: str
    x: str
    y: str


@dataclass(frozen=True)
class Summary:
    """A computed sheet of labelled figures. A `Quote` or an `Answer` shows its working."""

    name: str
    help: str
    figures: tuple[str, ...]  # Parts of the report, each under its help as a heading.
    chart: Chart | None = None


@dataclass(frozen=True)
class Listing:
    """A computed sheet with a row for each item of one of the report's lists."""

    name: str
    help: str
    items: str
    rows: int


InputSheet = FormSheet[Any] | Table[Any]
Sheet = InputSheet | Board | Summary | Listing


@dataclass(frozen=True)
class Migration:
    """Input sheets that the formats up to `format` had, and the tables that have taken their place."""

    format: int
    retired: tuple[InputSheet, ...]
    tables: tuple[Table[Any], ...]
    # Given a way to read any sheet, it gives those tables' rows. Each has its old cells as its source.
    convert: Callable[[Callable[[InputSheet], list[Typed]]], dict[str, list[Typed]]]
    notice: str  # What the user of such a workbook should know.


def typed_in(sheet: InputSheet, grid: Grid, problems: list[Problem]) -> list[Typed]:
    """A sheet's records as typed. A form is one."""
    if isinstance(sheet, FormSheet):
        return [typed_form(grid, sheet.model, problems)]
    return typed_rows(grid, sheet.model, problems)


def title_of(model: type[Record], name: str) -> str:
    """The heading of a field's column."""
    return next(each.column.title for each in shown_fields(model) if each.name == name)


class Each:
    """Marks a list of a report whose items each get a form to themselves. The items have `name`."""


@dataclass(frozen=True, kw_only=True)
class Report:
    """All that a replay works out. Sheets, forms and `owxl check` only show it.

    Each kind adds its own fields: dataclasses, records, and lists of either.
    """

    name: str
    totals: Any
    problems: list[Problem] = field(default_factory=list)
    remarks: list[Problem] = field(default_factory=list)
    headline: str = ""  # The chief totals, in words.
    unrecorded: str = ""  # Says so if a game is typed, but not yet in the record.
    _hints: list[Problem] = field(default_factory=list)  # Help for the rows that are being typed.

    def omits(self, form: str) -> bool:
        """Whether it has no use for the form whose template has this name."""
        return False

    @property
    def banner(self) -> str:
        return f"{self.headline}{GAP}{self.status}"

    @property
    def first_problem(self) -> str:
        return str(self.problems[0]) if self.problems else ""

    @property
    def status(self) -> str:
        count = len(self.problems)
        return f"{count} problem{'s' * (count > 1)}: totals are incomplete" if count else "No problems"


class Inputs:
    """What a replay reads, and where it leaves what it has to say."""

    def __init__(self, grids: Mapping[str, Grid], league: League) -> None:
        self.grids = grids
        self.problems: list[Problem] = []
        self.remarks = [Problem(grid.notice) for grid in grids.values() if grid.notice]
        self.league = league
        self.read: dict[str, Sequence[Record]] = {}  # Each table's rows, once they have been asked for.
        self.migrated: dict[str, list[Typed]] = {}  # The rows of tables that this workbook's format lacks.

    def typed(self, sheet: InputSheet) -> list[Typed]:
        grid = self.grids.get(sheet.name)
        return typed_in(sheet, grid, self.problems) if grid else self.migrated.get(sheet.name, [])

    def form(self, form: FormSheet[R]) -> R:
        grid = self.grids.get(form.name)
        return read_form(grid, form.model, self.problems) if grid else form.model()

    def rows(self, table: Table[R]) -> list[R]:
        """Every row, the faulty ones too: those are already reported."""
        rows = [checked(typed, table.model, self.problems) for typed in self.typed(table)]
        self.read[table.name] = rows
        if table.sortable:
            return rows
        in_order = unsorted(rows)
        if moved := next((row for row, due in zip(rows, in_order, strict=True) if row is not due), None):
            self.refuse(moved, _OUT_OF_ORDER, ROW_ORDER)
        return in_order

    def refuse(self, record: Record, message: str, field: str = "") -> None:
        self.problems.append(record.source.problem(message, field))

    def remark(self, record: Record, message: str, field: str = "") -> None:
        """Say something that leaves the totals whole."""
        self.remarks.append(record.source.problem(message, field))

    @contextmanager
    def checking(self, record: Record) -> Iterator[None]:
        """Turn a refusal into a problem at the record's cell, and go on after the block."""
        try:
            yield
        except RuleError as error:
            self.refuse(record, str(error), error.field)


@dataclass(frozen=True)
class Kind:
    name: str
    title: str
    sheets: tuple[Sheet, ...]
    report: type[Report]
    replay: Callable[[Inputs], Report]
    headline: tuple[str, ...]  # Fields of the totals that stand at the top of each sheet.
    bare_sheet: str = ""  # The input sheet that may also come alone, as someone's own table.
    migration: Migration | None = None
    game_night: GameNight | None = None
    # `kind_named` fills these in: the systems whose house rules it lists, and every system's figures.
    systems: tuple[str, ...] = ()
    rulebooks: Rulebooks = field(default_factory=dict, compare=False)

    @property
    def inputs(self) -> list[InputSheet]:
        return [sheet for sheet in self.sheets if isinstance(sheet, FormSheet | Table)]

    @property
    def boards(self) -> list[Board]:
        return [sheet for sheet in self.sheets if isinstance(sheet, Board)]

    def ends_in_rows(self, name: str) -> bool:
        """Whether anything under a sheet's input range must be a row that was typed too low."""
        sheet = next((each for each in (*self.sheets, *self.retired) if each.name == name), None)
        return not (isinstance(sheet, FormSheet) or (isinstance(sheet, Board) and sheet.listed))

    @property
    def retired(self) -> tuple[InputSheet, ...]:
        return self.migration.retired if self.migration else ()

    def inputs_in(self, format: int) -> list[InputSheet]:
        """The input sheets of a workbook of one format."""
        if not self.migration or format > self.migration.format:
            return self.inputs
        return [*(sheet for sheet in self.inputs if sheet not in self.migration.tables), *self.retired]

    def annotation(self, path: str) -> Any:
        """The type of a part of the report, such as "contract.months"."""
        annotation: Any = self.report
        for name in path.split("."):
            annotation = field_types(item_type(annotation))[name]
        return annotation

    def fields_of(self, path: str) -> tuple[Field, ...]:
        return shown_fields(item_type(self.annotation(path)))

    def grey_headings(self, name: str) -> list[str]:
        """The headings of the results on an input sheet."""
        sheets = (*self.sheets, *self.retired)
        paths = (each.results for each in sheets if isinstance(each, Table) and each.name == name)
        return [
            *(each.column.title for path in paths if path for each in self.fields_of(path)),
            PROBLEM.title,
        ]

    def league(self, grids: Mapping[str, Grid], problems: list[Problem]) -> League:
        return read_league(grids.get(RULES_SHEET, Grid(RULES_SHEET, ())), self.rulebooks, problems)

    def run(self, grids: Mapping[str, Grid], league: League | None = None) -> Report:
        """Replay the sheets, under their own Rules unless a league's govern."""
        bad_rules: list[Problem] = []
        inputs = Inputs(grids, league or self.league(grids, bad_rules))
        inputs.problems += bad_rules
        if self.migration and any(sheet.name in grids for sheet in self.retired):
            inputs.migrated = self.migration.convert(inputs.typed)
            inputs.remarks += [Problem(self.migration.notice)] * any(inputs.migrated.values())
        report = self.replay(inputs)
        order = {grid.sheet: index for index, grid in enumerate(grids.values())}

        def in_order(found: list[Problem]) -> list[Problem]:
            return sorted(
                dict.fromkeys(found), key=lambda problem: (order.get(problem.sheet, -1), problem.row)
            )

        titles = {each.name: each.column.title for each in shown_fields(type(report.totals))}
        chief = (f"{titles[name]}: {in_words(getattr(report.totals, name))}" for name in self.headline)
        return replace(
            report,
            problems=in_order(inputs.problems),
            remarks=in_order(inputs.remarks),
            headline=GAP.join(filter(None, (report.name, *chief))),
            _hints=list(self._hints(inputs)),
        )

    def _hints(self, inputs: Inputs) -> Iterator[Problem]:
        """A log's last row is taken to be unfinished, and so is any with a problem."""
        for table in (each for each in self.sheets if isinstance(each, Table) and each.events):
            rows = inputs.read.get(table.name, ())
            refused = {problem.row for problem in inputs.problems if problem.sheet == table.name}
            for row in rows:
                if (row is rows[-1] or row.source.row in refused) and (hint := table.hint(row)):
                    yield row.source.problem(hint)
