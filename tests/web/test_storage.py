"""When the storage fails, or another server shares it."""

import random
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.support import missing
from tests.web.client import Client, eventually, play_until
from tests.web.process import serving

_FULL_AT_COMMIT = """
    CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS
        $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$;
    CREATE CONSTRAINT TRIGGER no_space AFTER UPDATE ON tables INITIALLY DEFERRED
        FOR EACH ROW EXECUTE FUNCTION no_space()
"""


def run_sql(url, statement):
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement)


@contextmanager
def disk_full(process, url):
    """For SQLite, the system refuses the server's writes; PostgreSQL refuses its commits."""
    if not url.startswith("sqlite"):
        run_sql(url, _FULL_AT_COMMIT)
        yield
        run_sql(url, "DROP FUNCTION no_space CASCADE")
        return
    if sys.platform != "linux":
        missing("only Linux can limit another process's files")
    import resource

    usual = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    yield
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, usual)


def test_with_a_full_disk_the_answer_fails_and_the_table_stays_as_it_was(database_url):
    with serving(database_url) as (process, lobby):
        ann = lobby.new_table({"insurance": False}).seat("Ann")
        play_until(lambda view: view["phase"] == "playing", [ann], random.Random(1))
        before = ann.view()
        prompt = before["you"]["prompt"]["id"]
        with ann.watching() as watch:
            with disk_full(process, database_url):
                for do in ("hit", "hit"):
                    reply = ann.answer(prompt, do)
                    assert reply.refusal == (503, "storage")
                    assert "upcard" not in reply.body["message"]
                assert ann.spectator().send("POST", "seats", {"name": "Bob"}).status == 503
                assert ann.view() == before
            after = ann.answer(prompt, "stand").body
            assert after["version"] == before["version"] + 1
            assert watch.next()["view"] == after
        assert watch.events[0]["action"] == "stand"
    with serving(database_url) as (_, lobby):
        assert Client(lobby.port, ann.table, ann.token).view() == after


def test_a_timer_that_could_not_be_stored_is_tried_again(timed_casino, clock, monkeypatch):
    from upcard.store.errors import StoreError

    casino, refused = timed_casino(), []
    ann, _ = casino.table("Ann Bob", "TS TH 9D 8C")
    ann.say("bet 10")

    def refuse(jobs):
        refused.append(jobs)
        raise StoreError("full")

    with monkeypatch.context() as patch:
        patch.setattr(casino.live.services.database, "write_together", refuse)
        clock.passes(31)
        eventually(lambda: refused)
        assert ann.view()["phase"] == "betting"
    eventually(lambda: ann.view()["timer"])
    clock.passes(31)
    eventually(ann.prompt)


def test_play_goes_on_after_postgresql_drops_its_connections(own_casino, postgres_url):
    [ann] = own_casino(postgres_url).table("Ann", "TS TH 9D 8C")
    ann.say("bet 10")
    run_sql(
        postgres_url,
        "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid()",
    )
    assert ann.say("stand")["you"]["chips"] == 1010


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_a_second_server_on_sqlite_is_refused(database_url):
    with serving(database_url) as (_, first), serving(database_url) as (second, refused):
        second.join()
        assert (refused, second.exitcode) == (None, 2)
        assert first.ok("GET", "/health")["status"] == "ok"


@pytest.mark.parametrize("same_table", [True, False])
def test_two_servers_stake_no_chip_twice(own_casino, database_url, same_table):
    first, second = own_casino(database_url), own_casino(database_url)
    ann, _ = first.table("Ann Bob", rules={"max_bet": 1000})
    other = Client(second.live.port, ann.table, ann.token)
    if not same_table:
        other = other.new_table({"max_bet": 1000})
        other.seat("Cy")
        other.ok("POST", "seats")
    bets = [(ann, ann.prompt()["id"], "bet 700"), (other, other.prompt()["id"], "bet 600")]
    with ThreadPoolExecutor(2) as pool:
        statuses = list(pool.map(lambda bet: Client.answer(*bet).status, bets))
    assert statuses.count(200) == 1
    assert ann.ok("GET", "/api/me")["chips"] == (300 if statuses[0] == 200 else 400)
