import pytest
from typer.testing import CliRunner

from owxl.cli.app import app
from tests.catalog import sample


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("OWXL_DATA", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    sample.write(tmp_path)
    return lambda *words: CliRunner().invoke(app, words, catch_exceptions=False).output
