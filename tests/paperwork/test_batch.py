import errno
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader

from owxl import print_forms
from owxl.core.errors import RuleError
from owxl.core.files import bundled
from owxl.paperwork import soffice, workers
from owxl.paperwork.output import UniqueNames, fit_name, written
from owxl.xlsx.package import pack, unpack
from tests.paperwork.support import template, visible
from tests.support.books import write
from tools.examples.pool import EVENTS

ROSTER = "Threshers/Threshers - pool-roster.xlsx"


def save_army(path, name):
    """The example army, under another name."""
    parts = unpack((bundled("workbooks") / "threshers.xlsx").read_bytes())
    path.write_bytes(pack({part: xml.replace(b"Threshers", name.encode()) for part, xml in parts.items()}))


@pytest.fixture
def league(tmp_path):
    (folder := tmp_path / "league").mkdir()
    save_army(folder / "a.xlsx", "Threshers")
    save_army(folder / "b.xlsx", "Reapers")
    return folder


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith(".owxl-"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def test_a_bad_file_is_named_and_costs_nobody_else(league, out):
    (league / "0 broken.xlsx").write_bytes(b"PK\3\4 cut short")
    (league / "~$a.xlsx").write_bytes(b"a lock file")
    (problem,) = print_forms([league], out).problems
    assert "0 broken.xlsx" in problem
    assert files(out).keys() == {ROSTER, "Reapers/Reapers - pool-roster.xlsx"}
    assert {"Threshers", "AgroMech", "Tin Pot Militia"} <= set(visible(out / ROSTER))


def test_a_force_with_problems_is_printed_and_marked(tmp_path, out):
    events = [*EVENTS, {"action": "Repair", "unit": "Nobody"}]
    book = write(tmp_path / "a.xlsx", "pool", {"Player": [{"name": "Threshers"}], "Events": events})
    assert "Nobody" in print_forms([book], out).problems[0]
    assert any("INCOMPLETE" in str(value) for value in visible(out / ROSTER))


@pytest.mark.parametrize("threads", [1, 2], ids=["forked where that is safe", "spawned"])
def test_workers_give_the_same_bytes_as_one_process(league, tmp_path, monkeypatch, threads):
    monkeypatch.setattr(workers, "active_count", lambda: threads)
    print_forms([league], tmp_path / "one", processes=1)
    print_forms([league], tmp_path / "two", processes=2)
    assert files(tmp_path / "one") == files(tmp_path / "two") != {}


@pytest.mark.parametrize("inside", ["", "paperwork"])
def test_its_own_output_is_passed_over(league, inside):
    first = print_forms([league], league / inside)
    second = print_forms([league], league / inside)
    assert (second.documents, second.problems) == (first.documents, [])
    assert set(first.documents) == written(league / inside)


def test_names_that_collide_or_are_unfit(league, out):
    for number, name in enumerate(["THRESHERS", "../..", "CON", "A/B: C?"]):
        save_army(league / f"c{number}.xlsx", name)
    assert not print_forms([league], out).problems
    folders = {name.partition("/")[0] for name in files(out)}
    assert folders == {"Threshers", "Reapers", "THRESHERS (2)", "Unnamed", "_CON", "A B C"}


@given(st.lists(st.text() | st.sampled_from(["a", "A", "a (2)", "nul.txt", "x" * 300]), max_size=8))
def test_any_names_become_distinct_file_names(typed):
    names = UniqueNames()
    chosen = [names.claim(fit_name(name)) for name in typed]
    assert len({name.casefold() for name in chosen}) == len(typed)
    for name in chosen:
        assert 0 < len(name.encode()) < 60
        assert name == name.strip(" .")
        assert not set(name) & set('<>:"/\\|?*\0\n')
        assert name.partition(".")[0].lower() not in ("nul", "con")


def test_an_edited_document_is_kept(league, out):
    print_forms([league], out)
    (out / ROSTER).write_bytes(b"my own notes")
    for _ in range(2):
        (problem,) = print_forms([league], out).problems
        assert "was edited" in problem
    save_army(league / "a.xlsx", "Gleaners")
    print_forms([league], out)
    assert files(out)[ROSTER] == b"my own notes"


def test_a_renamed_force_leaves_nothing_behind_and_others_stay(league, out):
    print_forms([league], out)
    save_army(league / "a.xlsx", "Gleaners")
    print_forms([league / "a.xlsx"], out)
    assert {path.name for path in out.iterdir() if path.is_dir()} == {"Gleaners", "Reapers"}


@pytest.fixture
def restyled(tmp_path):
    (folder := tmp_path / "templates").mkdir()
    (folder / "pool-roster.xlsx").write_bytes(template({"A1": "{{pool.name}}"}))
    return folder


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        ("write_bytes", OSError(errno.ENOSPC, "No space left on device")),
        ("replace", PermissionError(errno.EACCES, "The file is open in another program")),
        ("write_bytes", KeyboardInterrupt()),
    ],
)
def test_a_failed_write_leaves_the_old_document_whole(league, out, restyled, monkeypatch, step, fault):
    print_forms([league], out)
    before, real = files(out), getattr(Path, step)

    def failing(path, argument):
        if path.parent.name != "Reapers":
            return real(path, argument)
        if step == "write_bytes":
            real(path, argument[:100])
        raise fault

    with monkeypatch.context() as patch:
        patch.setattr(Path, step, failing)
        if isinstance(fault, OSError):
            assert fault.strerror in print_forms([league], out, templates=restyled).problems[0]
        else:
            with pytest.raises(KeyboardInterrupt):
                print_forms([league], out, templates=restyled)
    assert files(out) == before | {ROSTER: (out / ROSTER).read_bytes()}
    assert visible(out / ROSTER) == ["Threshers"]
    assert not print_forms([league], out).problems
    assert files(out) == before


def test_an_output_folder_that_cannot_be_made(league):
    with pytest.raises(RuleError, match="Cannot write"):
        print_forms([league], league / "a.xlsx")


def test_a_new_form_needs_no_code_and_a_bad_one_costs_no_other(league, out, restyled):
    (restyled / "badge.xlsx").write_bytes(template({"A1": "{{pool.player.faction}}"}))
    (restyled / "slip.xlsx").write_bytes(template({"C4": "{{pool.nmae}}"}))
    (problem,) = print_forms([league], out, templates=restyled).problems
    assert "slip.xlsx: Form!C4" in problem
    assert visible(out / "Threshers/Threshers - badge.xlsx") == ["Farmers' militia"]
    assert len(files(out)) == 4


@pytest.mark.usefixtures("libreoffice")
def test_pdfs_and_a_binder_come_of_one_launch(league, out, restyled, monkeypatch):
    launches, real = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda command, **more: launches.append(command) or real(command, **more)
    )
    outcome = print_forms([league], out, pdf=True)
    assert (len(launches), outcome.problems) == (1, [])
    binder = PdfReader(outcome.binder)
    assert [each.title for each in binder.outline if not isinstance(each, list)] == ["Reapers", "Threshers"]
    assert ["Threshers" in page.extract_text() for page in binder.pages] == [False, True]
    assert "AgroMech" in PdfReader((out / ROSTER).with_suffix(".pdf")).pages[0].extract_text()
    print_forms([league], out)
    assert len(list(out.rglob("*.pdf"))) == 3
    print_forms([league], out, templates=restyled)
    assert not list(out.rglob("*.pdf")), "PDFs that no longer match their documents must go"


def test_without_libreoffice_it_says_so_and_writes_the_rest(league, out, monkeypatch):
    monkeypatch.setattr(soffice.shutil, "which", lambda *_, **__: None)
    outcome = print_forms([league], out, pdf=True)
    assert "LibreOffice was not found" in outcome.notes[0]
    assert (len(files(out)), outcome.binder) == (2, None)


def test_a_file_that_stops_libreoffice_costs_no_other_its_pdf(tmp_path, monkeypatch):
    def stops_at_bad(command, folder, progress):
        for name in command[command.index("pdf") + 1 :]:
            if name.startswith("bad"):
                return
            (folder / name).with_suffix(".pdf").touch()

    monkeypatch.setattr(soffice, "run_converter", stops_at_bad)
    monkeypatch.setattr(soffice, "find_soffice", lambda: "soffice")
    soffice.to_pdf([tmp_path / f"{name}.xlsx" for name in ("a", "bad", "b", "bad2", "c")], print)
    assert files(tmp_path).keys() == {"a.pdf", "b.pdf", "c.pdf"}


def test_the_command_and_its_exit_status(league, out):
    command = [sys.executable, "-m", "owxl", "paperwork", league, "-o", out]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, f"Wrote 2 documents in {out}.\n")
    assert "2/2" in done.stderr
    (league / "c.xlsx").write_text("not a workbook")
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "c.xlsx" in done.stderr) == (1, True)
