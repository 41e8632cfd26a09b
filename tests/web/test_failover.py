"""Three servers behind nginx, set up as docs/hosting.md says, while servers and PostgreSQL die."""

import http.client
import json
import os
import shutil
import subprocess
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import pairwise
from pathlib import Path

from websockets.exceptions import WebSocketException

from tests.store.released import rows_of
from tests.support import missing
from tests.web import kills
from tests.web.client import Client, any_answer, eventually
from tests.web.live import live_server
from tests.web.process import serving
from tests.web.proxies import documented, free_port, nginx_with, running

ANSWERS_BETWEEN_FAULTS = 10
"""At each table."""


class Cluster:
    """A PostgreSQL of the test's own, which it may restart."""

    def __init__(self, folder):
        found = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
        self._pg_ctl = found[-1] if found else shutil.which("pg_ctl") or missing("no pg_ctl")
        self._folder, self.log, port = folder, folder / "log", free_port()
        self._user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self._user:
            shutil.chown(folder, self._user)
        self._options = f"-p {port} -k {folder} -c listen_addresses=127.0.0.1"
        self.url = f"postgresql://upcard@127.0.0.1:{port}/postgres"
        self._run("init", "-o", "-U upcard -A trust -E UTF8 --no-locale --no-sync")

    def start(self):
        self._run("start", "-l", self.log, "-o", self._options)

    def stop(self, mode):
        self._run("stop", "-m", mode)

    def _run(self, *arguments):
        command = [self._pg_ctl, "-s", "-w", "-D", self._folder, *arguments]
        subprocess.run(command, check=True, cwd="/", user=self._user)


@contextmanager
def own_postgres():
    with tempfile.TemporaryDirectory() as folder:
        cluster = Cluster(Path(folder))
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop("immediate")


def behind_nginx(folder, port, upstreams, edits=()):
    """The manual's lines without TLS, and one more that names the server of each response."""
    plain = {"443 ssl": f"127.0.0.1:{port}", "ssl_certificate": "# ssl_certificate"}
    site = documented("nginx", {**plain, "http://127.0.0.1:8000": "http://upcard"})
    ports = {f":800{n} ": f":{upstream} " for n, upstream in enumerate(upstreams, 1)}
    servers = documented("nginx", ports | dict(edits), place=1)
    lines = f"add_header Served-By $upstream_addr always; {servers} {site}"
    return running(nginx_with(folder, lines), folder, port)


class Page(kills.Gambler):
    """A player who answers what the socket asks, and tries again as a browser's page does."""

    def __init__(self, gambler):
        super().__init__(gambler.table, gambler.token, gambler.game)
        self.port, self.failures, self.served_by = gambler.port, 0, set()
        self.connections = []
        """The messages that each of its sockets got."""

    def send(self, *request):
        for _ in range(300):
            with suppress(OSError, http.client.HTTPException):
                reply = super().send(*request)
                if reply.status not in (502, 503):
                    self.served_by.add(reply.headers["Served-By"])
                    return reply
            self.failures += 1
            time.sleep(0.2)
        raise AssertionError("the site did not come back")

    def follow(self, stopped, over):
        while not over.is_set():
            with suppress(OSError, WebSocketException), self.dial() as socket:
                socket.send(json.dumps({"token": self.token}))
                self.connections.append([])
                while not over.is_set():
                    with suppress(TimeoutError):
                        self._hear(json.loads(socket.recv(timeout=0.2)), stopped)
            time.sleep(0.2)

    def _hear(self, message, stopped):
        if "view" not in message:
            assert message["error"] == "storage"
            return
        self.connections[-1].append(message)
        prompt = message["view"]["you"]["prompt"]
        answered = self.acknowledged[-1]["prompt"] if self.acknowledged else 0
        if prompt and prompt["id"] > answered and not stopped.is_set():
            self.unacknowledged = {"prompt": prompt["id"], "do": any_answer(prompt, self.chance)}
            self.send_again()
            assert self.view()["version"] >= self.last_view["version"]

    def is_up_to_date(self):
        return self.pushes[-1]["view"] | {"timer": None} == self.view() | {"timer": None}

    @property
    def pushes(self):
        return [message for messages in self.connections for message in messages]

    @property
    def gaps(self):
        """How often a socket that stayed open skipped events, so that the view was redrawn."""
        return sum(
            earlier["view"]["last_event"] + len(later["events"]) != later["view"]["last_event"]
            for messages in self.connections
            for earlier, later in pairwise(messages)
        )


def check_pushes(pages):
    """Nobody's table went backwards, and an event's number means the same on every server."""
    told = {}
    for page in pages:
        for earlier, later in pairwise(page.pushes):
            assert later["view"]["version"] >= earlier["view"]["version"]
            assert all(e["number"] > earlier["view"]["last_event"] for e in later["events"])
        for push in page.pushes:
            last, events = push["view"]["last_event"], push["events"]
            assert [e["number"] for e in events] == [*range(last - len(events) + 1, last + 1)]
            for event in events:
                assert told.setdefault((page.table, event["number"]), event) == event


def check_stored(url, pages):
    """The database holds just the acknowledged answers, and each ledger adds up to its chips."""
    rows, sent = rows_of(url), []
    for page in pages:
        player = page.last_view["you"]["id"]
        sent += [(page.table, each["prompt"], player) for each in page.acknowledged]
    stored = [(row["table_id"], row["prompt"], row["player_id"]) for row in rows["answers"]]
    assert sorted(stored) == sorted(sent)
    for player in rows["players"]:
        won = sum(line["net"] for line in rows["ledger"] if line["player_id"] == player["id"])
        assert player["chips"] == 100_000 + won


def test_play_goes_on_while_servers_are_killed_and_postgresql_restarts(tmp_path):
    with ExitStack() as stack:
        postgres = stack.enter_context(own_postgres())
        pool = stack.enter_context(ThreadPoolExecutor(9))

        def start(port=0):
            process, lobby = stack.enter_context(serving(postgres.url, port))
            return process, lobby.port

        # They start together on an empty database, so they race to migrate it.
        processes, ports = map(list, zip(*pool.map(start, [0] * 3), strict=True))
        site = Client(free_port())
        stack.enter_context(behind_nginx(tmp_path, site.port, ports))

        pages = [Page(gambler) for gambler in kills.take_seats(site)]
        stopped, over = threading.Event(), threading.Event()
        stack.callback(over.set)
        following = [pool.submit(page.follow, stopped, over) for page in pages]

        def wait_until(holds):
            eventually(lambda: any(each.done() for each in following) or holds(), 120)
            for each in following:
                assert not each.done(), each.result()

        def play_on():
            tables = [[page for page in pages if page.game is game] for game in kills.GAMES]
            goals = [(at, kills.acknowledged(at) + ANSWERS_BETWEEN_FAULTS) for at in tables]
            wait_until(lambda: all(kills.acknowledged(at) >= goal for at, goal in goals))

        def kill(number):
            processes[number].kill()
            processes[number].join()
            play_on()

        def restart_postgres(mode):
            postgres.stop(mode)
            postgres.start()
            play_on()

        play_on()
        assert [(page.failures, page.gaps) for page in pages] == [(0, 0)] * 9
        assert all(len(page.served_by) > 1 for page in pages)
        kill(0)
        restart_postgres("immediate")
        processes[0], _ = start(ports[0])
        kill(1)
        restart_postgres("fast")
        kill(2)
        stopped.set()
        wait_until(lambda: all(page.is_up_to_date() for page in pages))
        over.set()
        for each in following:
            each.result()

        assert all(len(page.connections) > 1 and page.gaps <= 2 for page in pages)
        check_pushes(pages)
        kills.check_everything(pages)
        check_stored(postgres.url, pages)
        assert "deadlock" not in postgres.log.read_text()


def test_the_study_stays_on_one_server_and_a_table_may(tmp_path):
    site = Client(free_port(), "a" * 24)

    def servers_of(*paths):
        return len({site.send("GET", path).headers["Served-By"] for path in paths})

    with ExitStack() as stack:
        ports = [stack.enter_context(live_server(tmp_path / name)).port for name in "abc"]
        for edits, at_a_table in (({}, 3), ({"# ~": "~"}, 1)):
            with behind_nginx(tmp_path, site.port, ports, edits):
                assert servers_of("/api/study/drills", "/api/study/a", "/api/study/b") == 1
                assert servers_of("", "rounds", "messages") == at_a_table
