"""Reports on the terminal or as JSON. What a user typed is never read as markup."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from owxl.app.check import CheckResult
from owxl.core.annotations import extra, field_types, item_type
from owxl.core.errors import Problem
from owxl.core.quote import in_words
from owxl.paperwork.checking import Checked
from owxl.records.columns import TEXT, shown_fields


def _plain(value: object, style: str = "") -> Text:
    return Text("".join(letter if letter.isprintable() else " " for letter in in_words(value)), style)


def as_json(result: CheckResult) -> int:
    """An object for each file. Returns the count of problems."""

    def placed(problems: Iterable[Problem], path: Path) -> list[dict[str, str]]:
        return [{"where": each.where or path.name, "message": each.message} for each in problems]

    objects = [
        {
            "file": str(file.path),
            "kind": file.kind,
            "name": file.name,
            "totals": file.totals,
            "problems": placed(file.problems, file.path),
            "remarks": placed(file.remarks, file.path),
        }
        for file in result.files
    ]
    print(json.dumps(objects, indent=2, default=str))
    return sum(len(file.problems) for file in result.files)


def on_terminal(reports: Iterable[Checked]) -> int:
    """Returns the count of problems."""
    console, count = Console(highlight=False), 0
    for checked in reports:
        _show(console, checked)
        count += len(checked.problems)
    return count


def _show(console: Console, checked: Checked) -> None:
    report = checked.report
    heading = f"{report.name}  ({checked.source})" if report else checked.source
    console.print(_plain(heading, "bold"), soft_wrap=True)
    if report:
        totals = Table.grid(padding=(0, 0, 0, 2), pad_edge=True)
        totals.add_column()
        totals.add_column(justify="right", max_width=24)
        for field in shown_fields(type(report.totals)):
            totals.add_row(field.column.title, _plain(getattr(report.totals, field.name)))
        console.print(totals)
    if report and checked.comparison:
        for name, annotation in field_types(type(report)).items():
            items = getattr(report, name)
            if isinstance(items, list) and items and shown_fields(item_type(annotation)):
                console.print(table_of(extra(annotation, str) or name.capitalize(), items))
    for problem in checked.problems:
        console.print(_plain(f"  {problem}", "red"), soft_wrap=True)
    for remark in checked.remarks:
        console.print(_plain(f"  Note: {remark}", "yellow"), soft_wrap=True)
    if report:
        console.print(_plain(f"  {report.status}.", "bold red" if report.problems else "green"))
    console.print()


def table_of(title: str, items: Sequence[Any]) -> Table:
    fields = shown_fields(type(items[0]))
    table = Table(title=title, title_justify="left", box=box.SIMPLE_HEAD)
    for field in fields:
        table.add_column(field.column.title, justify="left" if field.column.format == TEXT else "right")
    for item in items:
        table.add_row(*(_plain(getattr(item, field.name)) for field in fields))
    return table
