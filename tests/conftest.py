import io
import os
import secrets
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from tests.support import missing
from tests.terminal.stacked import stacking
from upcard.cli.app import main
from upcard.table import fairness

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path_factory, monkeypatch):
    """No test touches the user's bankroll, or meets an answer that another has cached."""
    for name in ("UPCARD_DATA", "UPCARD_CACHE"):
        monkeypatch.setenv(name, str(tmp_path_factory.getbasetemp() / secrets.token_hex(8)))


@pytest.fixture
def postgres_url():
    """The URL of a new, empty database on the server that UPCARD_TEST_POSTGRES names."""
    import psycopg
    from sqlalchemy import make_url

    server = os.environ.get("UPCARD_TEST_POSTGRES")
    if not server:
        missing("no PostgreSQL: set UPCARD_TEST_POSTGRES to the URL of a server to test on")
    name = "upcard_test_" + secrets.token_hex(6)
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'upcard.sqlite'}"
    return request.getfixturevalue("postgres_url")


@pytest.fixture
def database(database_url):
    from upcard.store.database import Database

    with Database.at_url(database_url) as opened:
        yield opened


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return self.out.splitlines()


@pytest.fixture
def data():
    """The data folder that this test's commands use."""
    return Path(os.environ["UPCARD_DATA"])


@pytest.fixture
def upcard(monkeypatch, capsys):
    """Run a command in this process, as in a pipe. `typed` has its lines, between slashes."""

    def run(*arguments, typed="", cards=None):
        with monkeypatch.context() as patch:
            given = typed if isinstance(typed, bytes) else typed.replace("/", "\n").encode()
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given)))
            patch.setattr(sys, "argv", ["upcard", *map(str, arguments)])
            patch.setenv("COLUMNS", "80")
            patch.setenv("NO_COLOR", "1")
            patch.delenv("FORCE_COLOR", raising=False)
            if cards:
                patch.setattr(fairness, "KeyedShuffle", stacking(cards, fairness.KeyedShuffle))
            with pytest.raises(SystemExit) as ended:
                main()
        return Run(ended.value.code, *capsys.readouterr())

    return run
