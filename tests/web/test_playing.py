"""A game over HTTP and the WebSocket, as docs/http.md describes it."""

import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import ROOT
from tests.test_docs import BLOCK
from tests.web.client import Client, hands, play_until

ALL_IN = {"max_bet": 1000}


def test_a_round_by_the_four_fixed_routes(casino):
    lobby = casino.lobby
    [ann] = casino.table("Ann", "TS TH 9D 8C")
    assert re.fullmatch("[0-9a-f]{24}", ann.table)
    assert lobby.send("GET", f"/t/{ann.table}").headers.get_content_type() == "text/html"
    assert ann.prompt()["can"] == ["bet"]
    view = ann.say("bet 10")
    assert view["dealer"]["cards"] == ["TH", None]
    assert (view["you"]["chips"], view["you"]["prompt"]["can"]) == (990, ["hit", "stand"])
    assert ann.spectator().view()["you"] is None
    view = ann.say("stand")
    assert (view["dealer"]["cards"], view["you"]["chips"]) == (["TH", "8C"], 1010)


@pytest.mark.parametrize(
    ("cards", "answers", "chips"),
    [
        ("TS TH 7D 8C", ["bet 1000", "stand"], 0),
        ("TS TH 8D 8C", ["bet 1000", "stand"], 1000),
        ("TS TH 9D 8C", ["bet 1000", "stand"], 2000),
        ("AS TH KD 8C", ["bet 1000"], 2500),
        ("AS TH KD 8C", ["bet 5"], 1007.5),
        ("TS AH 9D KC", ["bet 10", "insure 5"], 1000),
        ("TS AH 9D KC", ["bet 10", "insure 1.5"], 993),
        ("8S TH 8D 7C TD 9S", ["bet 10", "split", "stand", "stand"], 1010),
        ("6S TH 5D 7C TD", ["bet 10", "double"], 1020),
    ],
)
def test_payouts(casino, cards, answers, chips):
    [ann] = casino.table("Ann", cards, ALL_IN)
    view = ann.say(*answers)
    assert (view["phase"], view["you"]["chips"]) == ("betting", chips)
    assert None not in view["dealer"]["cards"]
    assert ann.ok("GET", "/api/me")["chips"] == chips


def test_events_come_numbered_and_in_true_order_to_everyone(casino):
    ann, bob = casino.table("Ann Bob", "8S 6D TH 8D 5H 7C TD 9S 4C")
    with ann.watching() as own, ann.spectator().watching() as others:
        ann.say("bet 10")
        bob.say("bet 20")
        ann.say("split", "stand", "stand")
        last = bob.say("double")
        assert own.catch_up(last) == ann.view()
        assert others.catch_up(last) == ann.spectator().view()
    assert own.events == others.events
    assert [event["number"] for event in own.events] == list(range(1, last["last_event"] + 1))
    assert [(e["type"], e["seat"], e["card"]) for e in own.events if "card" in e] == [
        *[("dealt", 1, "8S"), ("dealt", 2, "6D"), ("dealt", None, "TH")],
        *[("dealt", 1, "8D"), ("dealt", 2, "5H"), ("dealt", None, None)],
        *[("dealt", 1, "TD"), ("dealt", 1, "9S"), ("dealt", 2, None)],
        *[("revealed", None, "7C"), ("revealed", 2, "4C")],
    ]
    assert [event["paid"] for event in own.events if event["type"] == "settled"] == [20, 10, 0]


def test_an_answer_sent_again_changes_nothing_and_another_is_refused(casino):
    ann, bob = casino.table("Ann Bob")
    prompt = ann.prompt()["id"]
    first = ann.answer(prompt, "bet 10").body
    again = ann.answer(prompt, "BET 10.0").body
    assert (again["version"], again["you"]["chips"]) == (first["version"], 990)
    assert ann.answer(prompt, "bet 20").refusal == (409, "closed-prompt")
    assert bob.answer(prompt, "bet 10").refusal == (409, "closed-prompt")
    assert ann.answer(bob.prompt()["id"], "bet 10").refusal == (409, "closed-prompt")


def test_double_clicks_and_racing_tabs_act_once(own_casino, database_url):
    casino = own_casino(database_url)
    [ann] = casino.table("Ann", "2S TH 3D 7C 4S 5S 6S")

    def race(answers):
        prompt = ann.prompt()["id"]
        with ThreadPoolExecutor(len(answers)) as tabs:
            statuses = tabs.map(lambda do: ann.answer(prompt, do).status, answers)
        return set(zip(answers, statuses, strict=True))

    assert race(["bet 10"] * 8) == {("bet 10", 200)}
    assert race(["hit"] * 8) == {("hit", 200)}
    assert hands(ann.view()) == [["2S", "3D", "4S"]]
    assert race(["hit", "stand"] * 4) in [
        {("hit", 200), ("stand", 409)},
        {("hit", 409), ("stand", 200)},
    ]
    assert ann.view()["you"]["chips"] == 990


@pytest.mark.parametrize(
    ("do", "code"),
    [
        *[(do, "illegal") for do in ("bet 4", "bet 501", "bet 5.5", "hit", "bet 5 21+3 1")],
        *[(do, "malformed") for do in ("bet -5", "bet 1e2", "bet nan", "bet", "", "fold")],
        ("bet 9007199254740993", "malformed"),
    ],
)
def test_a_bad_answer_is_explained_and_changes_nothing(casino, do, code):
    [ann] = casino.table()
    before = ann.view()
    assert ann.answer(before["you"]["prompt"]["id"], do).refusal == (400, code)
    assert ann.view() == before


def test_a_misshapen_request_names_its_fault(casino):
    [ann] = casino.table()
    for body, words in [
        ({"prompt": 1}, "'do' is missing"),
        ({"prompt": 1, "do": "hit", "seat": 1}, "'seat' is not a field"),
        ({"prompt": "soon", "do": "hit"}, "'prompt' is wrong"),
        ("bet 10", "must be a JSON object"),
    ]:
        reply = ann.send("POST", "answers", body)
        assert reply.refusal == (400, "bad-input")
        assert words in reply.body["message"]
    assert ann.send("POST", "/api/tables", {"rules": {"decks": 9}}).refusal == (400, "bad-rules")
    assert Client(ann.port, "0" * 24).send("GET", "").refusal == (404, "no-such-table")
    assert ann.send("PUT", "answers").refusal == (405, "not-found")


def test_side_bets_are_staked_paid_and_kept_like_any_bet(casino):
    [ann] = casino.table("Ann", "8S 8H 8D TC", {"side_bets": "all"})
    with ann.watching() as watch:
        dealt = ann.say("bet 10 perfect-pairs 2 21+3 1 lucky-ladies 3", "stand")
        watch.catch_up(dealt)
    # Trips pay 30 to 1 and a mixed pair 6 to 1; 16 is no 20, and loses to 18.
    nets = {"21+3": 30, "perfect-pairs": 12, "lucky-ladies": -3}
    assert dealt["you"]["chips"] == 1000 + 39 - 10
    assert {e["name"]: e["net"] for e in watch.events if e["type"] == "wager-settled"} == nets
    [past] = ann.ok("GET", "rounds")["rounds"]
    assert {wager["name"]: wager["net"] for wager in past["seats"][0]["wagers"]} == nets
    assert dealt["you"]["prompt"]["last_bet"]["side_bets"]["lucky-ladies"] == 3


def test_history_is_newest_first(casino):
    [ann] = casino.table("Ann", "TS TH 9D 8C 2S TD 3D 7C KS")
    ann.say("bet 10", "stand", "bet 5", "hit", "stand")
    rounds = ann.spectator().ok("GET", "rounds")["rounds"]
    assert [(r["number"], r["seats"][0]["actions"], r["seats"][0]["net"]) for r in rounds] == [
        (2, ["hit", "stand"], -5),
        (1, ["stand"], 10),
    ]
    assert ann.ok("GET", "rounds?last=1")["rounds"] == rounds[:1]
    assert [(score["rounds"], score["net"]) for score in ann.view()["scores"]] == [(2, 5)]


def test_bots_fill_seats_and_play(casino):
    [ann] = casino.table("Ann", "TS TD TH 9D 6C 8C 4H")
    ann.ok("POST", "bots")
    assert hands(ann.say("bet 10", "stand"), seat=2) == [["TD", "6C", "4H"]]


def test_every_view_fits_the_openapi_description(casino):
    from pydantic import TypeAdapter

    from upcard.web.wire.view import ViewOut

    players = casino.table("Ann Bob", rules={"preset": "downtown", "side_bets": "all"})
    with players[0].watching() as watch:
        watch.catch_up(play_until(lambda view: view["round"] > 8, players, random.Random(1)))
    described = TypeAdapter(ViewOut)
    for message in watch.messages:
        assert described.validate_python(message["view"]) == message["view"]


def test_the_manual_lists_the_routes_of_the_openapi_description(casino):
    manual = (ROOT / "docs" / "http.md").read_text(encoding="utf-8")
    paths = casino.lobby.ok("GET", "/openapi.json")["paths"]
    described = {
        (method.upper(), re.sub(r"\{\w+\}", "N", re.sub(r"{(table|challenge)_id}", "ID", path)))
        for path in paths
        for method in paths[path]
    }
    assert described == set(re.findall(r"^\| `([A-Z]+) ([^`?]+)", manual, re.MULTILINE))


def test_the_bot_of_the_manual_plays(casino):
    manual = (ROOT / "docs" / "http.md").read_text(encoding="utf-8")
    [code] = [block for _, title, block in BLOCK.findall(manual) if title == "bot.py"]
    assert len(code.splitlines()) <= 30
    table = casino.lobby.new_table()
    link = f"{casino.live.url}/t/{table.table}"
    done = subprocess.run([sys.executable, "-c", code, link], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    view = table.view()
    [score] = view["scores"]
    assert (score["rounds"], view["seats"]) == (20, [])
    assert float(done.stdout.split()[0]) == 1000 + score["net"]
