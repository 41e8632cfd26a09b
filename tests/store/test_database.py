import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from upcard.store import documents, players
from upcard.store.claims import claim
from upcard.store.database import FILE_NAME, Database
from upcard.store.errors import InUse, StoreError
from upcard.store.schema import REVISIONS, metadata


def test_the_migrations_build_the_schema(database):
    with database.reading() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, metadata) == []
        assert context.get_current_revision() == REVISIONS[-1]


def test_a_failed_transaction_leaves_nothing(database):
    ann = players.local_player(database, "Ann")

    def overspend():
        with database.writing() as connection:
            players.set_chips(connection, {ann.id: 5})
            players.set_chips(connection, {ann.id: -1})

    with pytest.raises(StoreError):
        overspend()
    assert players.local_players(database) == [ann]


def test_sqlite_commits_reach_the_disk_and_keep_their_references(tmp_path):
    with Database.in_folder(tmp_path) as database, database.reading() as connection:
        pragmas = ("journal_mode", "synchronous", "foreign_keys", "fullfsync")
        assert [connection.scalar(text(f"PRAGMA {name}")) for name in pragmas] == ["wal", 2, 1, 1]


def test_a_newer_database_is_refused(database, database_url):
    with database.writing() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StoreError, match="newer version"):
        Database.at_url(database_url)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (
            "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('x')",
            "newer",
        ),
        ("CREATE TABLE recipes (name)", "not upcard's"),
    ],
)
def test_a_file_that_is_not_ours_to_change_is_untouched(tmp_path, script, cause):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as other:
        other.executescript(script)
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StoreError, match=cause):
        Database.in_folder(tmp_path)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_a_damaged_file_is_named_and_kept(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"not a database" * 100)
    with pytest.raises(StoreError, match=f"{FILE_NAME}: .* damaged"):
        Database.in_folder(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == b"not a database" * 100


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    for folder in (tmp_path / "file", tmp_path / "file" / "inside"):
        with pytest.raises(StoreError, match=r"data folder.*--data"):
            Database.in_folder(folder)


@pytest.mark.parametrize("url", ["nonsense", "mysql://host/db", "postgresql://host:port/db"])
def test_an_unusable_url_is_refused(url):
    with pytest.raises(StoreError, match="not a database URL"):
        Database.at_url(url)


def test_processes_may_race_to_create_the_database(database_url):
    code = (
        "import sys; from upcard.store import database, players;"
        "print(players.local_player(database.Database.at_url(sys.argv[1]), 'Ann').id)"
    )
    command = [sys.executable, "-c", code, database_url]
    racers = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    ids = {racer.communicate()[0] for racer in racers}
    assert ([racer.returncode for racer in racers], len(ids)) == ([0, 0, 0], 1)


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_a_claim_is_held_by_one_at_a_time(database, database_url):
    with Database.at_url(database_url) as other:
        with claim(database, "server"), claim(other, "another"), pytest.raises(InUse):
            claim(other, "server").__enter__()
        with claim(other, "server"), pytest.raises(InUse):
            claim(database, "server").__enter__()


@pytest.mark.parametrize(
    ("stored", "cause"),
    [('{"version": 999}', "newer"), ("{", "damaged"), ('{"version": 1}', "damaged")],
)
def test_a_document_that_cannot_be_read_says_why(stored, cause):
    with pytest.raises(StoreError, match=cause):
        documents.load(stored, lambda document: document["cards"])
