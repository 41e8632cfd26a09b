"""Two servers on one PostgreSQL. Whichever a player reaches, the table is the same."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import psycopg
import pytest

from tests.study.calls import a_plan
from tests.web.client import Client, any_answer, eventually
from tests.web.conftest import Casino
from upcard.web.http.limits import Limits
from upcard.web.live.shared import follower

TWO_HANDS = "TS TD TH 9D 9S 8C"


@pytest.fixture
def sql(postgres_url):
    with psycopg.connect(postgres_url, autocommit=True) as connection:
        yield connection


@pytest.fixture
def servers(postgres_url):
    """Starts two servers. `other(client)` is the same player at the second, which `stop` ends."""
    with ExitStack() as first, ExitStack() as second:

        def start(**limits):
            one, two = (
                Casino(each, postgres_url, limits=Limits(**limits)) for each in (first, second)
            )

            def other(client):
                return Client(two.live.port, client.table, client.token)

            def table(names, cards="", **settings):
                players = one.table(names, cards, **settings)
                two.stack(players[0].table, cards)
                return players

            return SimpleNamespace(lobby=one.lobby, table=table, other=other, stop=second.close)

        yield start


@pytest.fixture
def no_sweeps(monkeypatch):
    monkeypatch.setattr(follower, "SWEEP_SECONDS", 1000)


@pytest.fixture
def no_notices(monkeypatch):
    monkeypatch.setattr(follower.Follower, "_hear", lambda *_: None)


def untimed(view):
    return view | {"timer": None}


@pytest.mark.parametrize("tournament", [None, {"rounds": 2, "secret_bet": True}])
def test_both_push_the_same_events_and_views(no_sweeps, servers, tournament):
    site, chance = servers(), random.Random(1)
    ann, bob = site.table("Ann Bob", tournament=tournament)
    with ann.watching() as here, site.other(ann).watching() as there:
        if tournament:
            site.other(ann).ok("POST", "start")
            ann.say("bet 10")
            site.other(bob).say("bet 77 secret")
            secret = there.catch_up(ann.view())
            assert untimed(secret) == untimed(ann.view())
            assert [seat["chips"] for seat in secret["seats"]] == [990, 1000]
        while (view := ann.view())["round"] < 2:
            player = chance.choice([each for each in (ann, bob) if each.prompt()])
            chance.choice([player, site.other(player)]).say(any_answer(player.prompt(), chance))
        assert untimed(here.catch_up(view)) == untimed(there.catch_up(view)) == untimed(view)
        assert here.events == there.events
        assert [event["number"] for event in there.events] == [*range(1, view["last_event"] + 1)]


def test_chat_names_chips_and_being_forgotten_are_pushed(no_sweeps, servers, sql):
    site = servers()
    ann, bob = site.table("Ann Bob")
    [cy] = site.table("Cy")
    elsewhere = Client(bob.port, cy.table, bob.token)
    elsewhere.ok("POST", "seats")
    with site.other(bob).watching() as watch:
        said = ann.ok("POST", "messages", {"text": "Hello"})["messages"]
        watch.until(lambda view: view["last_message"] == said[0]["id"])
        ann.ok("PATCH", "/api/me", {"name": "Anne"})
        watch.until(lambda view: view["seats"][0]["name"] == "Anne")
        listeners = "SELECT pid FROM pg_locks JOIN pg_database ON oid = database"
        listeners += " WHERE locktype = 'advisory' AND datname = current_database()"
        ended = sql.execute(f"SELECT pg_terminate_backend(pid) FROM ({listeners}) AS listeners")
        assert ended.fetchall() == [(True,)] * 2
        bob.ok("PATCH", "/api/me", {"name": "Robert"})
        watch.until(lambda view: view["you"]["name"] == "Robert")
        elsewhere.say("bet 100")
        watch.until(lambda view: view["you"]["chips"] == 900)
        bob.ok("DELETE", "/api/me")
        watch.until(lambda view: view["you"] is None)


def test_a_read_needs_no_notice(no_sweeps, no_notices, servers):
    site = servers()
    ann, bob = site.table("Ann Bob", TWO_HANDS)
    [cy] = site.table("Cy")
    there, at_cys = site.other(ann), Client(ann.port, cy.table, ann.token)
    there.view()
    at_cys.ok("POST", "seats")
    at_cys.say("bet 100")
    assert there.view()["seats"][0]["chips"] == 900
    ann.say("bet 10")
    bob.say("bet 10")
    assert untimed(there.view()) == untimed(ann.view())
    ann.ok("PATCH", "/api/me", {"name": "Anne"})
    assert site.other(bob).view()["seats"][0]["name"] == "Anne"
    old, new = (ann.ok("POST", "/api/me/key")["key"] for _ in range(2))
    assert [there.send("POST", "/api/tokens", {"key": k}).status for k in (old, new)] == [401, 200]
    ann.ok("DELETE", "/api/me")
    assert there.send("GET", "").refusal == (401, "no-player")


def test_lost_notices_are_made_good_with_every_event(no_notices, servers):
    site = servers()
    ann, bob = site.table("Ann Bob", TWO_HANDS)
    with ann.watching() as here, site.other(ann).watching() as there:
        for do in ("bet 10", "stand"):
            ann.say(do)
            last = bob.say(do)
        here.catch_up(last)
        there.catch_up(last)
    told = [
        [(m["events"], untimed(m["view"])) for m in w.messages if m["events"]]
        for w in (here, there)
    ]
    assert told[0] == told[1]
    assert len(told[0]) == 3


def test_racing_answers_act_once_and_a_held_table_holds_up_no_other(servers, sql):
    site = servers()
    (ann, _), [cy] = site.table("Ann Bob"), site.table("Cy")
    prompt = ann.prompt()["id"]
    racers = [(ann, "bet 10"), (site.other(ann), "bet 10"), (site.other(ann), "bet 20")]
    with ThreadPoolExecutor(3) as pool:
        with sql.transaction():
            sql.execute("SELECT FROM tables WHERE id = %s FOR UPDATE", [ann.table])
            replies = [pool.submit(player.answer, prompt, do) for player, do in racers]
            cy.say("bet 10")
            assert not any(reply.done() for reply in replies)
        outcome = [reply.result().status for reply in replies], ann.view()["you"]["chips"]
    assert outcome in (([200, 200, 409], 990), ([409, 409, 200], 980))


def test_players_are_locked_in_the_order_of_their_ids(own_casino, postgres_url, sql):
    """Otherwise two who sit down at each other's tables at once would deadlock."""
    casino = own_casino(postgres_url)
    by_id = {each.view()["you"]["id"]: each for name in "AB" for each in casino.table(name)}
    first, second = sorted(by_id)
    newcomer = Client(casino.live.port, by_id[second].table, by_id[first].token)
    hold = "SELECT FROM players WHERE id = %s FOR UPDATE NOWAIT"
    waiting = "SELECT FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
    with ThreadPoolExecutor(1) as pool:
        with sql.transaction():
            sql.execute(hold, [first])
            sitting = pool.submit(newcomer.ok, "POST", "seats")
            eventually(lambda: sql.execute(waiting).rowcount)
            sql.execute(hold, [second])
        assert sitting.result()["view"]["you"]["seats"] == [2]


def test_bots_play_and_the_coach_judges_on_a_server_that_saw_neither(no_notices, servers):
    site = servers()
    [ann] = site.table("Ann", "TS TD TH 6D 9S 8C")
    there, prompt = site.other(ann), site.other(ann).prompt()["id"]
    ann.ok("POST", "bots")
    prompt = there.answer(prompt, "bet 10").body["you"]["prompt"]["id"]
    assert there.say("stand")["seats"][1]["net"] == 5
    verdict = ann.ok("POST", "coaching", {"prompt": prompt})
    assert (verdict["played"], verdict["better"]) == ("stand", "hit")
    assert ann.send("POST", "coaching", {"prompt": 10**30}).refusal == (409, "not-now")


def pass_time(sql, seconds):
    """The timers run down, as if servers had been there all the while."""
    sql.execute("UPDATE timers SET ends_at = ends_at - %s", [seconds])
    sql.execute("UPDATE pulse SET since = 0, at = extract(epoch FROM now()) + 1000")


def test_a_timer_outlives_its_server_and_fires_once_at_a_table_that_nobody_holds(servers, sql):
    site = servers()
    made = site.other(site.lobby).new_table(timer=300)
    ann, _ = made.seat("Ann"), made.seat("Bob")
    before = ann.say("bet 10")
    site.stop()
    pass_time(sql, 300)
    version = "SELECT version FROM tables WHERE id = %s"
    eventually(lambda: sql.execute(version, [made.table]).fetchone()[0] > before["version"])
    after = Client(site.lobby.port, made.table).view()
    assert (after["version"], after["round"]) == (before["version"] + 1, 1)


def test_a_timer_is_the_same_on_both_and_starts_afresh_after_an_outage(servers, sql):
    site = servers()
    ann, _ = site.table("Ann Bob", timer=300)
    ann.say("bet 10")

    def both_have_at_most(seconds):
        return all(
            seconds - 90 < c.view()["timer"]["left"] <= seconds for c in (ann, site.other(ann))
        )

    pass_time(sql, 200)
    assert both_have_at_most(100)
    with sql.transaction():
        pass_time(sql, 200)
        sql.execute("UPDATE pulse SET at = 0")
    assert both_have_at_most(300)
    sql.execute("DELETE FROM timers")  # As in data from an older version.
    ann.view()
    eventually(lambda: sql.execute("SELECT FROM timers").rowcount)


def test_a_player_on_another_server_is_present_until_it_goes(servers):
    site = servers(second=0.05, absent=64, patience=1200)
    ann, bob, _ = site.table("Ann Bob Cy")
    with ann.watching() as watch, site.other(bob).watching():
        view = watch.until(lambda view: len(view["seats"]) < 3)
        assert [seat["name"] for seat in view["seats"]] == ["Ann", "Bob"]
        site.stop()
        assert watch.until(lambda view: len(view["seats"]) < 2)["you"]["seats"] == [1]


def test_a_running_server_refuses_newer_data_and_leaves_it_alone(own_casino, postgres_url, sql):
    [ann] = own_casino(postgres_url).table("Ann")
    prompt = ann.prompt()["id"]
    sql.execute("UPDATE alembic_version SET version_num = '9999'")
    assert ann.answer(prompt, "bet 10").refusal == (503, "storage")
    for request in (("GET", ""), ("GET", "/health"), ("POST", "/api/players", {"name": "Bob"})):
        assert ann.send(*request).refusal == (503, "storage")
    assert sql.execute("SELECT name, chips FROM players").fetchall() == [("Ann", 100_000)]


def test_a_drill_or_a_run_that_is_not_here_says_what_the_site_needs(own_casino, postgres_url):
    [ann] = own_casino(postgres_url).table("Ann")
    drill = ann.send("POST", "/api/study/drills/a", {"problem": 1, "answer": "hit", "seconds": 1})
    run = ann.send("POST", "/api/study/lab/figures", {"run": "a", "plan": a_plan()})
    assert [drill.refusal, run.refusal] == [(404, "not-found"), (400, "run-gone")]
    assert all("stay with one server" in reply.body["message"] for reply in (drill, run))
