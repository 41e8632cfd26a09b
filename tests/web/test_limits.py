"""Each limit of docs/hosting.md, just under and just over."""

import asyncio
import http.client
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from tests.web.client import Client, eventually
from upcard.web.http.errors import Busy, TooFast
from upcard.web.http.limits import Rate, RateLimit
from upcard.web.server import listen

NO_REFILL = 1e-6


def connected(casino):
    return socket.create_connection(("127.0.0.1", casino.live.port), timeout=30)


def status_of(casino, request):
    with connected(casino) as line:
        line.sendall(request)
        return int(line.makefile("rb").readline().split()[1])


def close_code(client, *messages):
    """How a socket ends; None if its last message gets a view."""
    with client.dial() as line:
        try:
            for message in messages or ["{}"]:
                line.send(message)
                while "view" not in json.loads(line.recv(timeout=30)):
                    pass
        except ConnectionClosed:
            return line.protocol.close_rcvd.code
    return None


def test_a_body(casino):
    for size, status in [(128 * 1024, 200), (128 * 1024 + 1, 413)]:
        assert casino.lobby.send("POST", "/api/tables", "{}".ljust(size)).status == status
        chunk = b"%x\r\n%s\r\n0\r\n\r\n" % (size, b"{}".ljust(size))
        head = b"POST /api/tables HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"
        assert status_of(casino, head + chunk) == status


def test_an_upload_is_refused_before_it_is_sent(casino):
    head = b"POST /api/study/files/none HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n"
    assert status_of(casino, head % 1_000_000 + b" " * 1_000_000) == 404
    assert status_of(casino, head % 1_000_001) == 413


def test_headers(casino):
    start = b"GET /health HTTP/1.1\r\nHost: x\r\nCookie: "
    for size, status in [(64 * 1024, 200), (64 * 1024 + 1, 431)]:
        assert status_of(casino, start.ljust(size - 4, b"a") + b"\r\n\r\n") == status


@pytest.mark.parametrize(
    "sent", [b"", b"GET / HT", b"POST /api/tables HTTP/1.1\r\nContent-Length: 2\r\n\r\n{"]
)
def test_a_request_that_never_ends_is_hung_up_on(own_casino, sent):
    with connected(own_casino(patience=0.1)) as line:
        line.sendall(sent)
        assert line.recv(1) == b""


def test_patience_is_not_for_a_socket_in_use_but_for_one_that_says_nothing(own_casino):
    [ann] = own_casino(patience=2).table()
    with ann.watching() as watch, ann.dial() as silent:
        assert "No first message" in json.loads(silent.recv(timeout=30))["message"]
        watch.catch_up(ann.ok("PATCH", "settings", {"timer": 9}))


def test_a_sockets_message(casino):
    table = casino.lobby.new_table()
    assert close_code(table, "{}".ljust(1024)) is None
    assert close_code(table, "{}".ljust(1025)) == 1009
    assert close_code(table, "{}", '{"do": "hit"}') == 4400
    assert close_code(table, '{"token": "made-up"}') == 4401
    assert close_code(Client(table.port, "nowhere")) == 4404


def test_fields(casino):
    [ann] = casino.table()
    prompt = ann.prompt()["id"]
    for method, path, field, under, over in [
        ("PATCH", "/api/me", "name", "n" * 32, "n" * 33),
        ("PATCH", "/api/me", "name", "n", " "),
        ("PATCH", "settings", "timer", 300, 301),
        ("POST", "/api/tables", "timer", 5, 4),
    ]:
        assert [ann.send(method, path, {field: v}).status for v in (under, over)] == [200, 400]
    assert [ann.answer(prompt, "bet 5".ljust(size)).status for size in (201, 200)] == [400, 200]
    assert [ann.send("GET", f"rounds?last={last}").status for last in (100, 101)] == [200, 400]


@pytest.mark.parametrize(
    ("limit", "request_"),
    [
        ("requests", ("GET", "/health")),
        ("new_tables", ("POST", "/api/tables")),
        ("new_players", ("POST", "/api/players", {"name": "Ann"})),
        ("solves", ("POST", "/api/edge", {"rules": "online"})),
    ],
)
def test_rates(own_casino, limit, request_):
    lobby = own_casino(**{limit: Rate(3, NO_REFILL)}).lobby
    replies = [lobby.send(*request_) for _ in range(4)]
    assert [reply.status for reply in replies] == [200, 200, 200, 429]
    assert replies[-1].headers["Retry-After"]


def test_one_players_flood_of_messages_stops_only_that_player(own_casino):
    ann, bob = own_casino(requests=Rate(5, NO_REFILL)).table("Ann Bob")
    hello = json.dumps({"token": ann.token})
    assert close_code(ann, *[hello] * 5) is None
    assert close_code(ann, hello) == 4429
    assert bob.say("bet 10")


def test_a_rate_refills(clock):
    rate = RateLimit(Rate(2, 1), "things")

    def admitted():
        for count in range(10):
            try:
                asyncio.run(rate.admit("Ann"))
            except TooFast:
                return count
        return None

    assert admitted() == 2
    clock.now += 1
    assert admitted() == 1
    clock.now += 1000
    assert admitted() == 2


def test_tables_in_memory(timed_casino, clock):
    casino = timed_casino(tables=2)
    [ann], [bob] = casino.table("Ann"), casino.table("Bob")
    assert casino.lobby.send("POST", "/api/tables").refusal == (503, "busy")
    with ann.watching():
        clock.passes(11)
        [cy] = casino.table("Cy")
        assert (cy.send("GET", "").status, bob.send("GET", "").status) == (200, 503)


def test_sockets(own_casino):
    casino = own_casino(sockets=2)
    table = casino.lobby.new_table()
    with table.watching(), table.watching():
        assert close_code(table) == 4503
    eventually(lambda: casino.lobby.ok("GET", "/health")["sockets"] == 0)
    assert close_code(table) is None


def test_spectators_fill_a_table_but_cannot_crowd_out_a_player(own_casino):
    [ann] = own_casino(sockets_a_table=2).table()
    with ExitStack() as stack:
        for client in [ann.spectator()] * 2 + [ann] * 4:
            stack.enter_context(client.watching())
        assert close_code(ann.spectator()) == 4503
        assert close_code(ann, json.dumps({"token": ann.token})) == 4503


def test_connections(own_casino):
    casino = own_casino(connections=3)
    with connected(casino), connected(casino) as second:
        with connected(casino) as third, connected(casino) as fourth:
            fourth.sendall(b"GET /health HTTP/1.1\r\n\r\n")
            reply = http.client.HTTPResponse(fourth)
            reply.begin()
            assert (reply.status, json.load(reply)["error"]) == (503, "busy")
            third.shutdown(socket.SHUT_WR)
            assert third.recv(1) == b""
            while fourth.recv(4096):
                pass
        with connected(casino) as another:
            for each in (another, second):
                each.sendall(b"GET /health HTTP/1.1\r\n\r\n")
                assert each.recv(12) == b"HTTP/1.1 200"


@pytest.mark.parametrize("queue", ["writer", "worker"])
def test_queues(queue):
    from upcard.store.database import Database
    from upcard.web.compute.worker import Worker
    from upcard.web.live.writer import Writer

    go = threading.Event()

    async def three_at_once(submit):
        jobs = [asyncio.ensure_future(submit(go.wait)) for _ in range(3)]
        await asyncio.sleep(0)
        go.set()
        return await asyncio.gather(*jobs, return_exceptions=True)

    with Database.in_memory() as database:
        submit = (
            Writer(database, 2).write if queue == "writer" else Worker(2, ThreadPoolExecutor).run
        )
        first, second, third = asyncio.run(three_at_once(submit))
    assert (first, second, type(third)) == (True, True, Busy)


def test_a_client_that_stops_reading_stalls_nobody_and_catches_up(own_casino, monkeypatch):
    def listen_with_small_buffers(host, port):
        listener = listen(host, port)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        return listener

    monkeypatch.setattr("tests.web.live.listen", listen_with_small_buffers)
    casino = own_casino(backlog=4)
    ann, *_ = casino.table(" ".join(["🂡" * 32] * 7))
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", ann.port))
    with ann.watching(sock=narrow, max_queue=1) as slow, ann.watching() as quick:
        [room] = casino.live.services.rooms
        for change in range(5000):
            last = ann.ok("PATCH", "settings", {"timer": 5 + change % 2})
            assert quick.next()["view"] == last
            if any(len(watcher.outlet.unsent) == 4 for watcher in room.audience.watchers):
                break
        else:
            pytest.fail("the slow client's buffers never filled")
        for timer in range(10, 20):
            last = ann.ok("PATCH", "settings", {"timer": timer})
            assert quick.next()["view"] == last
        assert slow.catch_up(last) == last
    assert len(slow.messages) < len(quick.messages)
