"""Whatever is sent, the answer is success or a clear refusal that changes nothing."""

import json
import random
from urllib.parse import quote

from websockets.exceptions import ConnectionClosed

from upcard.game.rules import OPTIONS

ODD = [
    *(None, True, 0, -1, 1, 7, 0.5, 2**31, 2**63, 10**400, 1e308, float("nan"), float("inf")),
    *("", " ", "\0", "\ud800", "٣", "²", "1e9", "a" * 5000, "../..", "%s{}", "\r\nX: 1", "🂡"),
    *("bet 5", "bet 5 \0 1", "bet 5 \ud800 1", "bet 5 21+3 1 21+3 1", "insure 1", "hit", "stand"),
    *("classic", "99999999999999999999D", "1:0", "perfect", "strategy", "a,b\n1,2\n", "PK\3\4"),
    *([], {}, [[]], {"": None}, {"\ud800": "\ud800"}, json.loads("[" * 600 + "]" * 600)),
]
BODIES = {
    ("POST", "answers"): {"prompt": 1, "do": "bet 5"},
    ("POST", "sit-out"): {"prompt": 1},
    ("POST", "seats"): {"name": "Bob", "seat": 7, "near": 4},
    ("POST", "host"): {"player": ""},
    ("POST", "messages"): {"text": "Hello"},
    ("POST", "bots"): {"seat": 6},
    ("POST", "seeds"): {"commitment": "", "seed": "a"},
    ("PATCH", "settings"): {"timer": 300, "hints": True, "chat": True},
    ("POST", "hint"): {"prompt": 1, "standard": "basic", "strategy": {}},
    ("POST", "coaching"): {"prompt": 1, "standard": "basic"},
    ("POST", "/api/tables"): {"rules": "classic", "timer": 30, "hints": True},
    ("POST", "/api/rules"): {"rules": "classic"},
    ("POST", "/api/challenges"): {"rules": "classic", "rounds": 1},
    ("POST", "/api/browser"): {"tokens": [], "discard": []},
    ("POST", "/api/players"): {"name": "Cy"},
    ("PATCH", "/api/me"): {"name": "Ann"},
}
PATHS = [
    *("/api/tables/{}", "/t/{}", "/static/{}", "/study/{}", "/{}"),
    *("shoes/{}", "rounds?last={}", "count?count={}", "/api/challenges/{}/deals"),
]


def check(client, *request):
    before = client.view()["version"]
    reply = client.send(*request)
    assert reply.status == 200 or 400 <= reply.status < 500, (request, reply.body)
    if reply.status != 200:
        assert set(reply.body) == {"error", "message"}, request
        assert len(reply.body["message"]) < 500, request
        assert reply.body["message"].isprintable(), request
        assert client.view()["version"] == before, request


def test_every_odd_value_in_every_field(casino):
    [ann] = casino.table()
    for (method, path), body in BODIES.items():
        for field in body:
            for value in ODD:
                check(ann, method, path, {**body, field: value})


def test_odd_text_does_not_trouble_either_database(own_casino, database_url):
    [ann] = own_casino(database_url).table()
    ann.say("bet 5")
    for value in ODD:
        check(ann, "POST", "answers", {"prompt": 1, "do": value})
        check(ann, "POST", "answers", {"prompt": value, "do": "bet 5"})
        check(ann, "PATCH", "/api/me", {"name": value})
        check(ann, "POST", "messages", {"text": value})
        check(ann, "POST", "/api/tokens", {"key": value})


def test_odd_terms_of_a_tournament_or_of_practice(casino):
    [ann] = casino.table()
    for value in ODD:
        for field in ("rounds", "chips", "bots"):
            check(ann, "POST", "/api/tables", {"tournament": {field: value}})
        check(ann, "POST", "/api/tables", {"tournament": {"eliminations": [value, value]}})
        for field in ("plan", "bankroll"):
            check(ann, "POST", "/api/tables", {"practice": {field: value}})


def test_odd_rules_and_strategies(casino):
    [ann], chance = casino.table("Ann", "TS TH 6D 8C"), random.Random(1)
    asking = {"prompt": ann.say("bet 5")["you"]["prompt"]["id"], "standard": "strategy"}
    for value in ODD:
        terms = chance.choice([value, {"max_bet": value}, {"pays": {"flush": value}}])
        check(ann, "POST", "/api/tables", {"rules": {"side_bets": {"21+3": terms}}})
        for option in chance.sample([*OPTIONS, "preset"], 5):
            check(ann, "POST", "/api/tables", {"rules": {option: value}})
        for part in ("chart", "count", "indices") if isinstance(value, str) else ():
            check(ann, "POST", "hint", {**asking, "strategy": {part: value}})


def test_odd_addresses_and_headers(casino):
    [ann] = casino.table()
    for text in (value for value in map(str, ODD) if value not in ("", "1", "7")):
        escaped = quote(text, safe="", errors="surrogatepass")
        for path in PATHS:
            check(ann, "GET", path.format(escaped))
        check(ann, "DELETE", f"seats/{escaped}")
        check(ann, "DELETE", f"removed/{escaped}")
        for name in ("Authorization", "Origin", "Host", "X-Forwarded-Host", "Content-Type"):
            check(ann, "GET", "qr.svg", None, {name: escaped.encode() + b"\xff"})


def mangled(text, chance):
    data = bytearray(text.encode())
    for _ in range(chance.randint(1, 3)):
        place = chance.randrange(len(data) + 1)
        data[place : place + chance.randint(0, 3)] = chance.randbytes(chance.randint(0, 3))
    return bytes(data)


def test_mangled_bodies(casino):
    [ann], chance = casino.table(), random.Random(1)
    for (method, path), body in BODIES.items():
        for _ in range(10):
            check(ann, method, path, mangled(json.dumps(body), chance))
        check(ann, method, path, "[" * 100_000)
        check(ann, method, path, '{"rules": ' + "9" * 100_000 + "}")


def test_mangled_messages(casino):
    [ann], chance = casino.table(), random.Random(1)
    hello = json.dumps({"token": ann.token})
    messages = [json.dumps(value) for each in ODD for value in (each, {"token": each})]
    for message in [*messages, *(mangled(hello, chance) for _ in range(40))]:
        with ann.dial() as socket:
            socket.send(message)
            try:
                assert json.loads(socket.recv(timeout=30)).keys() & {"view", "error"}
            except ConnectionClosed:
                assert len(message) > 1024
