"""When PostgreSQL goes silent or is lost at a commit, and when timers meet a failing disk."""

import asyncio
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import pytest
from sqlalchemy import event

from tests.web.client import Client, eventually, hands
from tests.web.process import serving
from tests.web.relay import Relay

TWO_HANDS = "2S TD TH 3D 7S 8C 4H"


@pytest.fixture
def relay(postgres_url, monkeypatch):
    monkeypatch.setattr("upcard.store.postgres.ANSWER_SECONDS", 2)
    # A starting server prunes, and the relay would take that commit for the test's.
    monkeypatch.setattr("upcard.web.services.Services._prune", lambda _: asyncio.sleep(0))
    with closing(Relay(postgres_url)) as started:
        yield started


def is_healthy(client):
    return client.send("GET", "/health").status == 200


def test_a_silent_database_fails_answers_and_health_and_then_play_goes_on(own_casino, relay):
    casino = own_casino(relay.url)
    [ann], [bob] = casino.table("Ann", "TS TH 9D 8C"), casino.table("Bob")
    before = ann.say("bet 10")
    asked = [(ann, before["you"]["prompt"]["id"], "stand"), (bob, bob.prompt()["id"], "bet 10")]
    relay.silent = True
    with ThreadPoolExecutor(3) as pool:
        health = pool.submit(is_healthy, ann)
        replies = list(pool.map(lambda answer: Client.answer(*answer), asked))
    assert [reply.refusal for reply in replies] == [(503, "storage")] * 2
    assert all("nothing changed" in reply.body["message"] for reply in replies)
    assert not health.result()
    relay.silent = False
    eventually(lambda: is_healthy(ann))
    assert ann.view() == before
    assert ann.say("stand")["you"]["chips"] == 1010


def test_ctrl_c_does_not_wait_for_a_silent_database(relay):
    def answer(player, prompt):
        with suppress(OSError):
            return player.answer(prompt, "bet 10").status

    with serving(relay.url) as (process, lobby), ThreadPoolExecutor(1) as pool:
        ann = lobby.new_table().seat("Ann")
        prompt, relay.silent = ann.prompt()["id"], True
        answering = pool.submit(answer, ann, prompt)
        assert relay.lost.wait(60)
        os.kill(process.pid, signal.SIGINT)
        process.join(60)
        assert process.exitcode == 0
        assert answering.result() in (None, 503)


@pytest.mark.parametrize("stay_silent", [False, True], ids=["back at once", "back later"])
@pytest.mark.parametrize(("cut", "chips"), [("before", 1000), ("after", 900)])
def test_after_a_lost_commit_everyone_is_shown_what_was_stored(
    own_casino, relay, cut, chips, stay_silent
):
    casino = own_casino(relay.url)
    [ann] = casino.table("Ann", "TS TH 9D 8C")
    elsewhere, prompt = ann.new_table(), ann.prompt()["id"]
    elsewhere.ok("POST", "seats")
    with ann.watching() as watch:
        relay.cut, relay.stay_silent = cut, stay_silent
        reply = ann.answer(prompt, "bet 100")
        assert reply.refusal == (503, "storage")
        assert "cannot tell whether" in reply.body["message"]
        if stay_silent:
            assert ann.spectator().send("GET", "").status == 503
            relay.silent = False
        watch.until(lambda view: view["you"]["chips"] == chips)
    eventually(lambda: is_healthy(ann.spectator()))
    view = ann.view()
    assert (view["you"]["chips"], view["you"]["prompt"]["id"] == prompt) == (chips, cut == "before")
    assert elsewhere.view()["you"]["chips"] == chips
    assert ann.answer(prompt, "bet 100").body["you"]["chips"] == 900
    assert ann.say("stand")["you"]["chips"] == 1100


def test_a_player_whose_deletion_was_not_confirmed_is_gone(own_casino, relay):
    lobby = own_casino(relay.url).lobby
    table = lobby.new_table()
    table.token = lobby.ok("POST", "/api/players", {"name": "Ann"})["token"]
    relay.cut = "after"
    assert table.send("DELETE", "/api/me").status == 503
    eventually(lambda: table.send("GET", "").status == 401)


@contextmanager
def failing(database, at):
    """The disk is full, which SQLite notices at a statement or at the commit."""
    import sqlite3

    def fail(connection):
        connection.connection.rollback()
        raise sqlite3.OperationalError("database or disk is full")

    def run(sql):
        with database.writing() as connection:
            connection.exec_driver_sql(sql)

    if at == "commit":
        event.listen(database.engine, at, fail)
        yield
        event.remove(database.engine, at, fail)
    else:
        run("CREATE TRIGGER no_room BEFORE UPDATE ON tables BEGIN SELECT RAISE(ROLLBACK, ''); END")
        yield
        run("DROP TRIGGER no_room")


@pytest.mark.parametrize("at", ["commit", "statement"])
def test_no_timer_runs_during_an_outage(timed_casino, clock, at):
    casino = timed_casino()
    (ann, bob), (cy, di) = (casino.table(names, TWO_HANDS) for names in ("Ann Bob", "Cy Di"))
    for player in (ann, bob, cy, di):
        player.say("bet 10")
    clock.passes(29)
    prompts = [ann.prompt(), cy.prompt()]
    with failing(casino.live.services.database, at):
        assert ann.answer(prompts[0]["id"], "hit").status == 503
        clock.passes(40)
        assert [ann.view()["timer"], cy.view()["timer"], is_healthy(ann)] == [None, None, False]
    for player in (ann, cy):
        assert eventually(lambda: player.view()["timer"]) == {"seconds": 30, "left": 30}  # noqa: B023
    clock.passes(29)
    assert [ann.prompt(), cy.prompt()] == prompts
    assert hands(ann.say("hit")) == [["2S", "3D", "4H"]]
    clock.passes(2)
    eventually(di.prompt)


def test_a_table_that_another_process_changed_is_read_again(own_casino, tmp_path):
    first, second = own_casino(tmp_path / "data"), own_casino(tmp_path / "data")
    ann, _ = first.table("Ann Bob")
    prompt = ann.prompt()["id"]
    Client(second.live.port, ann.table, ann.token).say("bet 10")
    assert ann.answer(prompt, "bet 20").refusal == (409, "closed-prompt")
    assert ann.view()["you"]["chips"] == 990
