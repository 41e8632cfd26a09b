"""Tournaments over HTTP: what is refused, what is secret, and what survives a restart."""

import json
import random

import pytest

from tests.web.client import Client, eventually, play_until
from tests.web.process import serving


def finished(view):
    return view["tournament"]["finished"]


def standings(view):
    return [(s["name"], s["chips"], s["place"]) for s in view["tournament"]["standings"]]


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"rounds": 0}, "1 to 100 rounds"),
        ({"rounds": 101}, "1 to 100 rounds"),
        ({"chips": 4}, "from the minimum bet, 5,"),
        ({"chips": 10**9}, "to 100,000,000 chips"),
        ({"bots": 7}, "up to 6 bots"),
        ({"rounds": 5, "eliminations": [5]}, "rounds 1 to 4"),
    ],
)
def test_terms_have_stated_limits(casino, terms, words):
    reply = casino.lobby.send("POST", "/api/tables", {"tournament": terms})
    assert reply.status == 400
    assert words in reply.body["message"]


def test_a_tournament_from_its_start_to_playing_again(casino):
    ann, bob = casino.table("Ann Bob", "TS TD TH 9D 8S 8C", tournament={"rounds": 1, "chips": 200})
    assert ann.prompt() is None
    assert ann.send("POST", "seats", {"seat": 5}).refusal == (409, "not-now")
    assert bob.send("POST", "start").refusal == (403, "not-allowed")
    started = ann.ok("POST", "start")
    assert ann.ok("POST", "start")["version"] == started["version"]
    assert bob.prompt() is None
    assert [
        ann.spectator().send("POST", "seats", {"name": "Cy"}).status,
        ann.send("POST", "bots").status,
        ann.send("DELETE", "seats/2").status,
        ann.send("POST", "again").status,
        ann.send("POST", "sit-out", {"prompt": ann.prompt()["id"]}).status,
        ann.send("POST", "bankroll").status,
        ann.answer(ann.prompt()["id"], "bet 50 secret").status,
    ] == [409, 409, 409, 409, 403, 403, 400]
    assert ann.say("bet 50")["you"]["chips"] == 150
    assert bob.view()["seats"][0]["next_bet"]["amount"] == 50
    bob.say("bet 10")
    ann.say("stand")
    end = bob.say("stand")
    assert standings(end) == [("Ann", 250, 1), ("Bob", 200, 2)]
    assert [score["net"] for score in end["scores"]] == [50, 0]
    assert (finished(end), ann.prompt(), ann.ok("GET", "/api/me")["chips"]) == (True, None, 1000)
    assert ann.ok("GET", "/api/tables")["tables"][0]["tournament"] == "finished"

    following = bob.ok("POST", "again")["id"]
    assert ann.view()["tournament"]["next"] == ann.ok("POST", "again")["id"] == following
    again = Client(bob.port, following, bob.token).view()
    assert standings(again) == [("Ann", 200, 1), ("Bob", 200, 1)]
    assert (again["you"]["host"], again["tournament"]["started"]) == (True, False)


def test_nothing_that_others_get_depends_on_the_size_of_a_secret_bet(casino):
    def overheard(bet, insurance):
        """All that Bob is sent while Ann splits, doubles and busts, but for what names a table."""
        terms = {"rounds": 2, "secret_bet": True}
        cards = "8S TD AH 8D 9S 7C 3H 9C 7D TC"
        ann, bob = casino.table("Ann Bob", cards, "6D S17 DAS", tournament=terms)
        ann.ok("POST", "start")
        with bob.watching() as watch:
            turns = [(ann, f"bet {bet} secret"), (bob, "bet 10"), (ann, f"insure {insurance}")]
            turns += [(bob, "decline"), (ann, "split"), (ann, "double"), (ann, "hit")]
            for player, do in turns:
                watch.catch_up(player.say(do))
        assert ann.view()["you"]["secret_bet"] == bet
        seen = [*watch.messages, bob.ok("GET", "rounds"), bob.spectator().view()]
        for view in (*(message["view"] for message in watch.messages), seen[-1]):
            for key in ("id", "timer", "shoe", "next_shoe"):
                del view[key]
        text = json.dumps(seen)
        for seat in seen[-1]["seats"]:
            text = text.replace(seat["player"], seat["name"])
        end = bob.say("stand")
        assert end["seats"][0]["net"] == 2 * bet - bet - insurance
        assert ann.answer(bob.say("bet 5") and ann.prompt()["id"], "bet 5 secret").status == 400
        return text

    assert overheard(20, 3) == overheard(170, 85)


def test_a_timeout_bets_the_minimum_and_nobody_loses_a_seat(timed_casino, clock):
    ann, bob = timed_casino().table("Ann Bob", "TS TD TH 9D 8S 8C", tournament={"rounds": 1})
    ann.ok("POST", "start")
    with bob.watching():
        clock.passes(31)
        eventually(bob.prompt)
        assert bob.say("bet 10")["seats"][0]["hands"][0]["stake"] == 5
        clock.passes(31)
        eventually(bob.prompt)
        assert standings(bob.say("stand")) == [("Ann", 1005, 1), ("Bob", 1000, 2)]
        clock.passes(100)
        eventually(lambda: bob.view()["you"]["host"])
    assert ann.view()["you"]["seats"] == [1]


def test_a_tournament_goes_on_after_a_kill_with_its_button_and_secret(database_url):
    chance, terms = random.Random(1), {"rounds": 3, "secret_bet": True}
    with serving(database_url) as (_, lobby):
        table = lobby.new_table(tournament=terms, timer=300)
        players = [table.seat(name) for name in ("Ann", "Bob", "Cy")]
        players[0].ok("POST", "start")
        play_until(lambda view: view["round"] == 1 and view["turn"] is None, players, chance)
        players[1].say("bet 40 secret")
        before = [player.view() | {"timer": None} for player in players]
    with serving(database_url) as (_, lobby):
        players = [Client(lobby.port, player.table, player.token) for player in players]
        assert [player.view() | {"timer": None} for player in players] == before
        end = play_until(finished, players, chance)
        past = players[0].ok("GET", "rounds")["rounds"][::-1]
    assert [[seat["seat"] for seat in each["seats"]] for each in past[:3]] == [
        [1, 2, 3],
        [2, 3, 1],
        [3, 1, 2],
    ]
    assert sum(chips for _, chips, _ in standings(end)) == 3000 + sum(
        seat["net"] for each in past for seat in each["seats"]
    )
