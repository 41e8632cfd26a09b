"""Release 1's data comes through every migration, on both databases."""

import json
import shutil

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from filelock import FileLock
from sqlalchemy import text

from tests.store.released import BROWSER, RELEASE, fill_as_release_1, rows_of
from upcard.store import players, table_players
from upcard.store.database import Database
from upcard.store.errors import InUse, StoreError
from upcard.store.schema import metadata


@pytest.fixture
def old_url(database_url, tmp_path):
    fill_as_release_1(database_url, tmp_path)
    return database_url


def test_no_row_is_lost_or_changed(old_url):
    before = rows_of(old_url)
    with Database.at_url(old_url) as database, database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    after = rows_of(old_url)
    del before["alembic_version"]
    hashes = {(row["id"], row.pop("token_hash")) for row in before["players"]}
    assert {row.pop("key_hash") for row in after["players"]} == {None}
    assert all(before.values())
    assert {name: after[name] for name in before} == before
    moved = {(row["player_id"], row["hash"]) for row in after["tokens"]}
    assert moved == {pair for pair in hashes if pair[1]}


def test_a_token_still_stands_for_its_player_who_is_found_at_their_table(old_url):
    with Database.at_url(old_url) as database:
        player = players.player_with_token(database, BROWSER["token"])
        assert player.name == BROWSER["view"]["you"]["name"]
        with database.reading() as connection:
            assert table_players.tables_of(connection, player.id) == [BROWSER["view"]["id"]]


def test_everyone_who_played_at_a_table_has_joined_it(old_url):
    Database.at_url(old_url).close()
    rows = rows_of(old_url)
    table_of = {row["id"]: row["table_id"] for row in rows["rounds"]}
    played = {(table_of[r["round_id"]], r["player_id"]) for r in rows["ledger"] if r["round_id"]}
    assert {(row["table_id"], row["player_id"]) for row in rows["table_players"]} >= played > set()


def test_chips_still_cannot_be_negative(old_url):
    with (
        Database.at_url(old_url) as database,
        pytest.raises(StoreError),
        database.writing() as connection,
    ):
        connection.execute(text("UPDATE players SET chips = -1"))


def test_a_migration_that_fails_changes_nothing(old_url, monkeypatch):
    def fail(*_):
        raise KeyboardInterrupt

    before = rows_of(old_url)
    monkeypatch.setattr("alembic.op.create_index", fail)
    with pytest.raises(KeyboardInterrupt):
        Database.at_url(old_url)
    assert rows_of(old_url) == before


def test_a_file_is_not_migrated_under_a_server_of_release_1(tmp_path):
    url = f"sqlite:///{shutil.copyfile(RELEASE / 'upcard.sqlite', tmp_path / 'upcard.sqlite')}"
    before = rows_of(url)
    with FileLock(tmp_path / "upcard.sqlite.server.lock"), pytest.raises(InUse, match="older"):
        Database.at_url(url)
    assert rows_of(url) == before
    Database.at_url(url).close()


def test_history_and_review_read_either_database(upcard, old_url):
    def run(command):
        return upcard(command, "--name", "Ann", "--json", "--database", old_url)

    exported = map(json.loads, (RELEASE / "history.jsonl").read_text("utf-8").splitlines())
    cards = [line["cards"] for line in exported if "Ann" in line["name"]]
    assert [json.loads(line)["cards"] for line in run("history").lines] == cards
    assert json.loads(run("review").out)["rounds"] == len(cards) > 0
