"""What servers on one PostgreSQL rely on: notices, and that nobody migrates under them."""

import queue
import threading
from contextlib import closing, contextmanager

import psycopg
import pytest

from tests.store.released import fill_as_release_1, rows_of
from tests.web.relay import Relay
from upcard.store import migrate
from upcard.store.database import Database
from upcard.store.errors import InUse
from upcard.store.sharing import notices


@contextmanager
def listening(url):
    """A queue of what a server hears, once it has begun to listen."""
    heard, stopped = queue.Queue(), threading.Event()
    with Database.at_url(url) as database:
        thread = threading.Thread(target=notices.listen, args=(database, heard.put, stopped))
        thread.start()
        try:
            assert heard.get(timeout=60) is None
            yield heard
        finally:
            stopped.set()
            database.abandon()
            thread.join()


def test_a_notice_of_any_size_arrives_and_a_strangers_does_no_harm(postgres_url):
    players = {f"{number:016x}" for number in range(1000)}
    with listening(postgres_url) as heard, Database.at_url(postgres_url) as database:
        with database.writing() as connection:
            connection.exec_driver_sql("NOTIFY upcard, '[1, 2]'")
            notices.note_players(connection, players)
        assert heard.get(timeout=60) is None
        while players:
            players -= heard.get(timeout=60).players


def test_a_listener_whose_connection_goes_silent_makes_another(postgres_url, monkeypatch):
    monkeypatch.setattr(notices, "_QUIET_SECONDS", 0.05)
    monkeypatch.setattr("upcard.store.postgres.ANSWER_SECONDS", 1)
    with closing(Relay(postgres_url)) as relay, listening(relay.url) as heard:
        relay.silent = True
        assert relay.lost.wait(60)
        relay.silent = False
        assert heard.get(timeout=60) is None


def test_nothing_is_migrated_under_a_server_of_release_1(postgres_url, tmp_path):
    fill_as_release_1(postgres_url, tmp_path)
    before = rows_of(postgres_url)
    with psycopg.connect(postgres_url, autocommit=True) as server:
        server.execute("SELECT pg_advisory_lock(hashtext('server'))")
        with pytest.raises(InUse, match="older version"):
            Database.at_url(postgres_url)
    assert rows_of(postgres_url) == before


def test_nor_will_a_later_version_migrate_under_one_of_these(postgres_url, monkeypatch):
    with listening(postgres_url):
        monkeypatch.setattr(migrate, "REVISIONS", (*migrate.REVISIONS, "later"))
        with pytest.raises(InUse, match="older version"):
            Database.at_url(postgres_url)
