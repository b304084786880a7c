"""The exporter against its peers, which come with the extra `bench`.

Every way fills the same form with the same values, and the cells that they write are compared. The
peers of one form are handed each cell's value ready made, while owxl's time includes looking them up.
"""

import re
import time
from bisect import bisect_right
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import openpyxl
from openpyxl.styles import Border, Font, Side
from python_calamine import CalamineWorkbook

from owxl.core.files import bundled
from owxl.paperwork.forms import Form, forms_in_use
from owxl.paperwork.output import fit_name
from owxl.records.rows import Grid
from owxl.records.rules_sheet import RULES_SHEET
from owxl.xlsx.forms.list_blocks import blocks_of
from owxl.xlsx.forms.placeholders import PLACEHOLDER, Paper, attribute_at, path_in
from owxl.xlsx.forms.template_sheet import text_of
from owxl.xlsx.package import pack, unpack
from owxl.xlsx.reader import read_book
from tests.benchmarks.release import current
from tests.paperwork.support import army, block, template

FORM = "force-roster.xlsx"
ROUNDS = 30
_BORDERS = {None: 0, "thin": 1, "medium": 2}


class Places:
    """Where a form's placeholders are, for the peers, which have none. They get no continuation sheets."""

    def __init__(self, form):
        self.path, self.subject, self.known = form.path, form.subject, form.subject.placeholders
        sheets = form.template.working_copy().sheets.values()
        self.blocks = [block for sheet in sheets for block in blocks_of(sheet, self.known)]
        self.cells = [
            (sheet.title, cell.coordinate, text_of(cell), self._index(sheet.title, cell))
            for sheet in sheets
            for cell in sheet.filled()
            if "{{" in text_of(cell)
        ]

    def _index(self, title, cell):
        holders = (each for each in self.blocks if each.sheet == title and each.holds(cell.row, cell.column))
        return next((bisect_right(block.starts, cell.row) - 1 for block in holders), 0)

    def lists(self, roots):
        paths = {block.path: block.path.split(".") for block in self.blocks}
        return {path: attribute_at(roots.get(root), steps) or () for path, (root, *steps) in paths.items()}

    def fits(self, roots):
        lists = self.lists(roots)
        return all(len(lists[block.path]) <= len(block.starts) for block in self.blocks)

    def values(self, roots):
        data = {"paper": Paper(), **roots, **self.lists(roots)}
        return [(title, place, self._value(text, data, index)) for title, place, text, index in self.cells]

    def _value(self, text, data, index):
        if alone := PLACEHOLDER.fullmatch(text):
            return self.known[path_in(alone)].value(data, index)
        words = PLACEHOLDER.sub(lambda found: self.known[path_in(found)].text(data, index), text)
        return words if words != PLACEHOLDER.sub("", text) or any(map(str.isalnum, words)) else None

    def documents(self, report):
        """The roots of each document, with its item's name."""
        if report.omits(self.path.stem):
            return []
        root, each = self.subject
        if not each:
            return [("", {root: report})]
        return [(str(item.name), {root: report, each: item}) for item in getattr(report, each)]


def load_fill_save(load, form, values, target):
    workbook = load(str(form))
    for title, place, value in values:
        workbook[title][place] = value
    workbook.save(str(target))


def _drawing(form, values):
    """The form as XlsxWriter's calls, worked out before the clock starts. It is spared the charts."""
    workbook, formats, sheets = openpyxl.load_workbook(form), {}, []
    for title, place, value in values:
        workbook[title][place] = value
    for sheet in workbook:
        merges = {area.start_cell.coordinate: area for area in sheet.merged_cells.ranges}
        boxes = []
        for cell in (cell for row in sheet.iter_rows() for cell in row):
            if isinstance(cell, openpyxl.cell.Cell) and cell.has_style:
                area = merges.get(cell.coordinate)
                end = (area.max_row - 1, area.max_col - 1) if area else None
                look = formats.setdefault(tuple(_format(cell).items()), len(formats))
                boxes.append((cell.row - 1, cell.column - 1, end, cell.value, look))
        widths = [(each.min - 1, each.max - 1, each.width) for each in sheet.column_dimensions.values()]
        heights = [
            (row - 1, each.height, {"hidden": each.hidden}) for row, each in sheet.row_dimensions.items()
        ]
        sheets.append((sheet.title, widths, heights, boxes))
    return [dict(each) for each in formats], sheets


def _format(cell):
    font, alignment = cell.font, cell.alignment
    sides = {side: getattr(cell.border, side) for side in ("left", "right", "top", "bottom")}
    return {
        "font_name": font.name,
        "font_size": font.sz,
        "bold": font.b,
        "font_color": f"#{font.color.rgb[2:]}",
        "num_format": cell.number_format,
        "align": alignment.horizontal or "",
        "text_wrap": bool(alignment.wrap_text),
        **({"bg_color": f"#{cell.fill.fgColor.rgb[2:]}"} if cell.fill.patternType else {}),
        **{name: _BORDERS[side and side.style] for name, side in sides.items()},
    }


def draw(drawing, target):
    import xlsxwriter

    with xlsxwriter.Workbook(target) as workbook:
        formats = [workbook.add_format(each) for each in drawing[0]]
        for title, widths, heights, boxes in drawing[1]:
            sheet = workbook.add_worksheet(title)
            sheet.fit_to_pages(1, 1)
            for first, last, width in widths:
                sheet.set_column(first, last, width)
            for row, height, options in heights:
                sheet.set_row(row, height, None, options)
            for row, column, end, value, look in boxes:
                if end:
                    sheet.merge_range(row, column, *end, value, formats[look])
                else:
                    sheet.write(row, column, value, formats[look])


def cells(path):
    workbook = CalamineWorkbook.from_path(path)
    return {
        (name, row, column): f"{value:.14g}" if isinstance(value, float) else value
        for name in workbook.sheet_names
        for row, values in enumerate(
            workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
        )
        for column, value in enumerate(values)
        if value != ""
    }


def require_equal(ours, theirs):
    if differences := cells(ours).items() ^ cells(theirs).items():
        raise AssertionError(f"{ours.name} differs from {theirs}: {sorted(differences, key=str)[:6]}")


def plain_form(path):
    """Forty ruled rows and no merged cells, which the stock forms have many of and the peers find slow."""
    fields = dict(
        zip("ABCDEFG", ("#", "name", "role", "condition", "points", "repair", "disband"), strict=True)
    )
    rows = block(3, 42, **{column: f"{{{{pool.units.{name}}}}}" for column, name in fields.items()})
    heads = {"A1": "{{pool.name}}", **{f"{column}2": name.title() for column, name in fields.items()}}

    def dress(sheet):
        for cell in (cell for row in sheet.iter_rows() for cell in row):
            cell.font = Font("Arial", 10, b=cell.row < 3, color="FF000000")
            cell.border = Border(bottom=Side("thin"))

    path.write_bytes(template(heads | rows, dress))
    return path


def one_form(scratch, what, form, root, report):
    import wolfxl

    roots = {root: report}
    filler = Form(form).template
    values = Places(Form(form)).values(roots)
    drawing = _drawing(form, values)

    def modify(path):
        return wolfxl.load_workbook(path, modify=True)

    ways = {
        "owxl": lambda target: target.write_bytes(filler.fill(Paper(), roots)),
        "wolfxl": lambda target: load_fill_save(modify, form, values, target),
        "openpyxl": lambda target: load_fill_save(openpyxl.load_workbook, form, values, target),
        "XlsxWriter": lambda target: draw(drawing, target),
    }
    seconds = defaultdict(list)
    for _ in range(ROUNDS):
        for name, way in ways.items():
            start = time.process_time()
            way(scratch / f"{name}.xlsx")
            seconds[name].append(time.process_time() - start)
    for name, target in ("wolfxl", 2), ("openpyxl", 6), ("XlsxWriter", 2):
        require_equal(scratch / "owxl.xlsx", scratch / f"{name}.xlsx")
        ratio = median(seconds[name]) / median(seconds["owxl"])
        yield f"Filling {what}, against {name} (CPU time)", ratio, f"at least {target}"


def plain_script(paths, kind, forms, folder):
    """Reads only the input sheets, in openpyxl's quickest mode. owxl's own replay does the accounting."""
    for path in paths:
        workbook = openpyxl.load_workbook(path, read_only=True, data_only=True)
        names = [*(sheet.name for sheet in kind.inputs), RULES_SHEET]
        report = kind.run({name: Grid(name, list(workbook[name].values)) for name in names})
        workbook.close()
        (folder / report.name).mkdir(parents=True)
        for form in forms:
            for item, roots in form.documents(report):
                stem = " - ".join(filter(None, (report.name, form.path.stem, item and fit_name(item))))
                target = folder / report.name / f"{stem}.xlsx"
                load_fill_save(openpyxl.load_workbook, form.path, form.values(roots), target)


def command(league, folder):
    """Wall seconds, and the most megabytes that any one of its processes held."""
    cost = current().owxl("paperwork", league, "-o", folder)
    return cost.seconds, cost.megabytes


def copies(examples, folder, count):
    """The example forces again and again, each set with names and games of its own for a clean audit."""
    names = {name for _, report in examples for name in (report.name, *(game.game for game in report.games))}
    any_name = "|".join(map(re.escape, filter(None, names)))
    typed = re.compile(f"(?:(?<=>)|(?<= and ))({any_name})(?=<| and )".encode())  # A team is "A and B".
    folder.mkdir()
    for number in range(count):
        cohort, turn = divmod(number, len(examples))
        parts = unpack(examples[turn][0].read_bytes())
        renamed = {name: typed.sub(rb"\1 %04d" % cohort, part) for name, part in parts.items()}
        (folder / f"{number:04}.xlsx").write_bytes(pack(renamed))
    return sorted(folder.iterdir())


def whole_command(scratch, examples, forms, count):
    small, large, theirs = scratch / "small", scratch / "large", scratch / "theirs"
    paths, kind = copies(examples, small, count), read_book(examples[0][0]).kind
    copies(examples, large, 10 * count)
    ours, plain = [], 0
    for turn in range(3):
        ours.append(command(small, scratch / f"ours{turn}")[0])
        if turn == 1:
            longer, megabytes = command(large, scratch / "ours-large")
        start = time.perf_counter()
        plain_script(paths[turn::3], kind, forms, theirs)
        plain += time.perf_counter() - start
    for document in theirs.rglob("*.xlsx"):
        require_equal(scratch / "ours0" / document.relative_to(theirs), document)
    yield f"{count:,} forces, against a plain openpyxl script (wall time)", plain / median(ours), "at least 3"
    yield f"{10 * count:,} forces, against {count:,} (wall time)", longer / median(ours), "at most 11"
    yield f"{10 * count:,} forces, megabytes in the largest process", megabytes, "under 500"


def measure(forces=200):
    """Each comparison, its ratio and its target."""
    forms = [Places(form) for form in forms_in_use(None, None) if form.suits("force")]
    books = {path: read_book(path) for path in sorted(bundled("workbooks").rglob("*.xlsx"))}
    reports = [(path, book.report()) for path, book in books.items() if book.kind.name == "force"]
    examples = [
        (path, report)
        for path, report in reports
        if all(form.fits(roots) for form in forms for _, roots in form.documents(report))
    ]
    largest = max((report for _, report in examples), key=lambda report: report.totals.units)
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        return [
            *one_form(scratch, "a plain 40-row form", plain_form(scratch / "plain.xlsx"), "pool", army(40)),
            *one_form(scratch, "the force roster", bundled("templates") / FORM, "force", largest),
            *whole_command(scratch, examples, forms, forces),
        ]
