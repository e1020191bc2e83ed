import pytest
from click.testing import CliRunner

from cca_toolkit._cli import main


@pytest.fixture
def cca_command(tmp_path, monkeypatch):
    """Runs `cca` in an empty folder. An exception that would be a traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
