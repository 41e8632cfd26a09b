"""Challenges over HTTP: the standings, who may see what, and what outlasts a restart."""

import json

import pytest
from sqlalchemy import text

from tests.store.released import BROWSER, fill_as_release_1
from tests.web.client import Client
from tests.web.live import live_server
from upcard.game.cards import parse_cards
from upcard.store import deleting
from upcard.store.database import Database
from upcard.table.change import Shoes

# The player's cards and the dealer's, in each round.
DEALS = {1: ("TH 6H 9H", "TS 6S KS"), 2: ("TD 8D 3D", "9S TC")}
PERFECT = ("bet 10", "hit", "bet 10", "stand")
LUCKY = ("bet 10", "stand", "bet 10", "hit")
# Hit less stand for T,6 against T, and stand less hit for T,8 against 9, from action_ev.csv.
LUCKY_COST = 10 * (-0.534675562452563 + 0.540954439019025 - 0.185193909419711 + 0.612832561144204)


def _shuffle_of(sealed):
    own, dealers = map(parse_cards, DEALS.get(sealed.number, ("", "")))

    def shuffle(pack, _):
        rest = list(pack)
        for card in own + dealers:
            rest.remove(card)
        return (*own, *rest, *dealers[::-1])

    return shuffle


RIGGED = Shoes(shuffle_of=_shuffle_of)


@pytest.fixture(scope="module")
def lobby(tmp_path_factory):
    with live_server(tmp_path_factory.mktemp("challenges"), shoes=RIGGED) as live:
        yield Client(live.port)


def made(lobby, **terms):
    """The path of a new challenge."""
    return "/api/challenges/" + lobby.ok("POST", "/api/challenges", {"rounds": 2, **terms})["id"]


def begun(player, challenge):
    return Client(player.port, player.ok("POST", f"{challenge}/attempts")["table"], player.token)


def entrant(lobby, challenge, name, answers=()):
    token = lobby.ok("POST", "/api/players", {"name": name})["token"]
    player = begun(Client(lobby.port, token=token), challenge)
    if answers:
        player.say(*answers)
    return player


def standings(lobby, challenge):
    rows = lobby.ok("GET", challenge)["standings"]
    return [(row["place"], row["label"], row["mistakes"], row["net"]) for row in rows]


def test_mistakes_rank_and_chips_do_not(lobby):
    challenge = made(lobby)
    lucky = entrant(lobby, challenge, "Lucky", LUCKY)
    ann, _ = (entrant(lobby, challenge, "Ann", PERFECT) for _ in range(2))
    entrant(lobby, challenge, "Slow", PERFECT[:3])
    assert standings(lobby, challenge) == [
        (1, "Ann", 0, -20),
        (1, "Ann 2", 0, -20),
        (3, "Lucky", pytest.approx(-LUCKY_COST), 20),
    ]
    assert lucky.ok("GET", challenge)["share"] == (
        "upcard challenge: 🟥🟥 0 of 2 deals played perfectly, mistakes cost 4.34, chips +20, "
        f"place 3 of 3. {lucky.ok('GET', 'invitation')['url']}"
    )
    assert lucky.prompt() is None
    assert begun(lucky, challenge).table == lucky.table
    assert lucky.prompt() is None
    assert lucky.ok("GET", "/api/me")["chips"] == ann.ok("GET", "/api/me")["chips"] == 1000

    report = lucky.ok("GET", f"{challenge}/deals")
    best, other = report["deals"][0]["lines"]
    assert (best["actions"], len(best["players"]), best["cost"]) == (["hit"], 2, 0)
    assert other["players"] == [lucky.view()["you"]["id"]]
    assert other["choices"][0]["better"] == "hit"
    assert [miss["words"] for miss in report["misses"]] == ["T,8 against 9", "T,6 against T"]
    assert ann.ok("GET", f"{challenge}/deals")["misses"] == []


def test_every_route_of_an_attempt_is_closed_to_others_until_they_finish(lobby):
    challenge = made(lobby)
    ann = entrant(lobby, challenge, "Ann", PERFECT)
    bob = entrant(lobby, challenge, "Bob", PERFECT[:3])
    stranger = entrant(lobby, made(lobby), "Cy", PERFECT)
    bodies = {
        "answers": {"prompt": 1, "do": "hit"},
        "bet-coaching": {"prompt": 1, "plan": "mine"},
        "seeds": {"commitment": "", "seed": "a"},
        "messages": {"text": "hello"},
        "host": {"player": "a"},
        **{name: {"prompt": 1} for name in ("sit-out", "hint", "coaching")},
    }
    routes = [
        (method.upper(), path.format(table_id=ann.table, number=1, seat=1, player="a"))
        for path, methods in lobby.ok("GET", "/openapi.json")["paths"].items()
        for method in methods
        if "{table_id}" in path
    ]
    assert len(routes) > 20
    for outsider in (bob, stranger, lobby):
        for method, path in [*routes, ("GET", f"{challenge}/deals")]:
            body = None if method == "GET" else bodies.get(path.rpartition("/")[2], {})
            assert outsider.send(method, path, body).refusal == (403, "not-allowed"), path
        with Client(lobby.port, ann.table).dial() as socket:
            socket.send(json.dumps({"token": outsider.token}))
            assert json.loads(socket.recv(timeout=30))["error"] == "not-allowed"

    assert bob.send("GET", "shoes/2").status == 409
    assert len(bob.ok("GET", "rounds")["rounds"]) == 1
    bob.say("stand")
    onlooker = Client(bob.port, ann.table, bob.token)
    assert onlooker.ok("GET", "shoes/2")["seed"] == bob.ok("GET", "shoes/2")["seed"]
    assert onlooker.send("POST", "seats").status == 403
    with onlooker.watching() as watch:
        assert watch.messages[0]["view"]["challenge"]["finished"]


def test_a_player_can_only_play_the_deals(lobby):
    terms = {"rules": {"min_bet": 25, "side_bets": ["21+3"]}}
    assert "side bets are left out" in lobby.ok("POST", "/api/challenges", terms)["remarks"][0]
    ann = entrant(lobby, made(lobby, **terms), "Ann")
    before = ann.view()
    asked = {"prompt": before["you"]["prompt"]["id"]}
    for bet in ("bet 10", "bet 50", "bet 25 21+3 5"):
        assert "Answer 'bet 25'" in ann.answer(asked["prompt"], bet).body["message"]
    for method, path, body in [
        ("POST", "hint", asked),
        ("GET", "count", None),
        ("POST", "sit-out", asked),
        ("POST", "bankroll", None),
        ("POST", "bots", None),
        ("POST", "messages", {"text": "hello"}),
        ("POST", "seeds", {"commitment": before["next_shoe"]["commitment"], "seed": "mine"}),
        ("PATCH", "settings", {"hints": True}),
        ("DELETE", "seats", None),
        ("DELETE", "seats/1", None),
    ]:
        assert ann.send(method, path, body).status == 403, path
    assert ann.send("POST", "seats", {"seat": 2}).status == 409
    assert ann.view() == before
    assert ann.ok("GET", "/api/tables")["tables"] == []


def test_bad_terms_and_ids_are_refused(lobby):
    for rounds in (0, 101, 2.5, "20"):
        assert lobby.send("POST", "/api/challenges", {"rounds": rounds}).status == 400
    for unknown in ("0" * 24, "%00"):
        assert lobby.send("GET", f"/api/challenges/{unknown}").refusal == (404, "no-such-challenge")
    assert lobby.send("POST", f"{made(lobby)}/attempts").status == 401


def test_the_days_challenge_is_one_for_all_until_midnight(lobby, monkeypatch):
    monkeypatch.setattr("upcard.table.challenges.today", lambda: "2031-12-25")
    ann = entrant(lobby, "/api/challenges/today", "Ann", PERFECT[:2])
    today = ann.ok("GET", "/api/challenges")["today"]
    assert today["you"] == {"table": ann.table, "played": 1, "finished": False}
    assert lobby.ok("GET", "/api/challenges") == {"today": today | {"you": None}, "challenges": []}
    monkeypatch.setattr("upcard.table.challenges.today", lambda: "2031-12-26")
    listed = ann.ok("GET", "/api/challenges")
    assert (listed["today"]["day"], listed["challenges"]) == ("2031-12-26", [today])


def test_an_absent_player_keeps_their_seat_and_their_hand(clock, own_casino):
    lobby = own_casino(second=0.005, patience=12_000).lobby
    ann = entrant(lobby, made(lobby), "Ann")
    before = ann.view()
    clock.passes(10_000)
    assert ann.view() == before


def test_attempts_outlast_a_restart_and_a_pruning_on_release_1s_data(database_url, tmp_path):
    fill_as_release_1(database_url, tmp_path)
    with live_server(database_url, shoes=RIGGED) as live:
        lobby = Client(live.port)
        challenge, unplayed = made(lobby), made(lobby)
        veteran = begun(Client(live.port, token=BROWSER["token"]), challenge)
        me = veteran.ok("GET", "/api/me")
        veteran.say(*LUCKY)  # Nobody looks at the standings, so it is not yet scored.
        bob = entrant(lobby, challenge, "Bob", PERFECT[:1])
        in_mid_hand = bob.view()
    with Database.at_url(database_url) as database:
        with database.writing() as connection:
            for table in ("challenges", "players"):
                connection.execute(text(f"UPDATE {table} SET created_at = 0"))
            connection.execute(text("UPDATE tables SET changed_at = 0"))
        assert deleting.prune(database)["challenges"] == 1
    with live_server(database_url, shoes=RIGGED, port=live.port):
        assert lobby.send("GET", unplayed).status == 404
        assert bob.view() == in_mid_hand
        bob.say(*PERFECT[1:])
        assert standings(lobby, challenge) == [
            (1, "Bob", 0, -20),
            (2, me["name"], pytest.approx(-LUCKY_COST), 20),
        ]
        assert veteran.ok("GET", "/api/me") == me
        bob.ok("DELETE", "/api/me")
        assert [row[:2] for row in standings(lobby, challenge)] == [(1, me["name"])]
        assert lobby.send("GET", f"/api/tables/{bob.table}").status == 403
