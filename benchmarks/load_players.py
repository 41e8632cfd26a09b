"""The players of load.py. They share the cores with the servers, so they do little work."""

import asyncio
import base64
import itertools
import json
import os
import random
import re
import time
from collections import Counter, deque
from collections.abc import AsyncIterator, Sequence
from typing import Any

from pydantic_core import from_json

SEATS = 5
WAITS_A_ROUND = 8
"""About how many times in a round a table waits for someone to think."""
_LONGEST_TIMER = 300  # Nobody is timed out while another crowd has its turn.
_KEPT_ALIVE_SECONDS = 70  # The server closes an idle connection after 75.
_VERSION = re.compile(rb'"version":(\d+)')
_PROMPT = re.compile(rb'"prompt":\{"id":(\d+)')
_TEXT, _PING, _PONG = 0x81, 0x89, 0x8A


class Link:
    """One kept-alive connection. A full client would cost more CPU than the server does."""

    async def open(self, port: int) -> "Link":
        self.reader, self._writer = await asyncio.open_connection("127.0.0.1", port)
        self._port, self._used = port, time.monotonic()
        return self

    def send(self, request: str, headers: str, body: str = "") -> None:
        head = f"{request} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}Content-Length: {len(body)}"
        self._writer.write(f"{head}\r\n\r\n{body}".encode())

    async def post(self, path: str, body: object, token: str = "") -> bytes:
        if time.monotonic() - self._used > _KEPT_ALIVE_SECONDS:
            self._writer.close()
            await self.open(self._port)
        self._used = time.monotonic()
        headers = f"Authorization: Bearer {token}\r\n" if token else ""
        self.send(f"POST {path}", headers, json.dumps(body))
        head = await self.reader.readuntil(b"\r\n\r\n")
        reply = await self.reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{path}: {reply.decode()}")
        return reply

    async def messages(self, path: str, hello: object) -> AsyncIterator[bytes]:
        """Become a WebSocket, say hello, and give each message that comes."""
        self.send(
            f"GET {path}",
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}\r\n",
        )
        await self.reader.readuntil(b"\r\n\r\n")
        self._send_frame(_TEXT, json.dumps(hello).encode())
        while True:
            kind, size = await self.reader.readexactly(2)
            if size > 125:
                size = int.from_bytes(await self.reader.readexactly(2 if size == 126 else 8))
            data = await self.reader.readexactly(size)
            if kind == _PING:
                self._send_frame(_PONG, data)
            elif kind == _TEXT and not data.startswith(b'{"error"'):
                yield data
            else:
                raise RuntimeError(f"The server closed a socket: {data!r}")

    def _send_frame(self, kind: int, data: bytes) -> None:
        """Send up to 125 bytes. A mask of zeros leaves them as they are."""
        self._writer.write(bytes([kind, 0x80 | len(data), 0, 0, 0, 0]) + data)


class Crowd:
    """All who play on one database. Their clock runs only in `play`, so crowds can take turns."""

    def __init__(self, tasks: asyncio.TaskGroup, think: float) -> None:
        self.tasks, self.think = tasks, think
        self.delays: list[float] = []
        self.analysed: Counter[str] = Counter()
        self.unanswered = 0
        self._playing = asyncio.Event()
        self._played = self._resumed = 0.0

    async def play(self, seconds: float) -> None:
        """Play for so long, and then wait until each answer that was sent has been shown."""
        self._resumed = time.perf_counter()
        self._playing.set()
        await asyncio.sleep(seconds)
        self._played = self._clock()
        self._playing.clear()
        while self.unanswered:
            await asyncio.sleep(0.01)

    async def wait(self, seconds: float) -> None:
        """Let so many seconds of play pass."""
        due = self._clock() + seconds
        while await self._playing.wait() and (left := due - self._clock()) > 0.001:
            await asyncio.sleep(left)

    async def fill_table(self, ports: Sequence[int]) -> None:
        """Make a table, and seat a player at it through each port."""
        links = [await Link().open(port) for port in ports]
        made = await links[0].post("/api/tables", {"rules": "classic", "timer": _LONGEST_TIMER})
        table = "/api/tables/" + from_json(made)["id"]
        company: list[Player] = []
        for number, link in enumerate(links, 1):
            seated = await link.post(f"{table}/seats", {"name": f"Player {number}"})
            company.append(Player(self, table, company, link, from_json(seated)["token"]))
        for player, port in zip(company, ports, strict=True):
            self.tasks.create_task(player.watch(await Link().open(port)))
            await player.news.wait()

    async def keep_solving(self, port: int) -> None:
        """Ask the analysis page for the edge and the chart of one new game after another."""
        link = await Link().open(port)
        for max_bet in itertools.count(1000):
            rules = {"preset": "vegas-strip", "max_bet": max_bet}
            await link.post("/api/study/game", {"rules": rules})
            self.analysed["games solved"] += 1

    async def keep_simulating(self, port: int) -> None:
        """Ask it for one long simulation after another. Progress comes a line at a time."""
        body = {"rounds": "1e9", "strategy": {"indices": "illustrious-18", "ramp": "0:1,2:8"}}
        while True:
            link = await Link().open(port)
            link.send("POST /api/study/simulation", "Connection: close\r\n", json.dumps(body))
            async for line in link.reader:
                self.analysed["steps simulated"] += b'"done"' in line

    def _clock(self) -> float:
        return self._played + (time.perf_counter() - self._resumed) * self._playing.is_set()


class Player:
    def __init__(
        self, crowd: Crowd, table: str, company: list["Player"], link: Link, token: str
    ) -> None:
        self._crowd, self._table, self._company = crowd, table, company
        self._link, self._token = link, token
        self._shown: deque[tuple[int, float]] = deque(maxlen=100)
        self._answering = asyncio.Lock()
        self.news = asyncio.Event()

    async def watch(self, socket: Link) -> None:
        asked = None
        async for message in socket.messages(f"{self._table}/socket", {"token": self._token}):
            self._shown.append((_version(message), time.perf_counter()))
            self.news.set()
            if (prompt := _PROMPT.search(message)) and prompt[1] != asked:
                # Tables start at different moments, so that they do not play in step.
                late = 0 if asked else random.Random(self._table).uniform(0, WAITS_A_ROUND)
                self._crowd.tasks.create_task(self._answer(_choose(message), late))
                asked = prompt[1]

    async def when_shown(self, version: int) -> float:
        while self._shown[-1][0] < version:
            self.news.clear()
            await self.news.wait()
        since = itertools.takewhile(lambda shown: shown[0] >= version, reversed(self._shown))
        return min(at for _, at in since)

    async def _answer(self, body: object, late: float) -> None:
        await self._crowd.wait((1 + late) * self._crowd.think)
        self._crowd.unanswered += 1
        async with self._answering:
            sent = time.perf_counter()
            version = _version(await self._link.post(f"{self._table}/answers", body, self._token))
        seen = [await player.when_shown(version) for player in self._company]
        self._crowd.delays.append(max(seen) - sent)
        self._crowd.unanswered -= 1


def _version(message: bytes) -> int:
    found = _VERSION.search(message)
    assert found, message
    return int(found[1])


def _choose(message: bytes) -> dict[str, Any]:
    """The answer to a message's prompt: bet 5, decline insurance, and hit to 17."""
    view = from_json(message)["view"]
    prompt = view["you"]["prompt"]
    if prompt["kind"] == "play":
        seat = next(seat for seat in view["seats"] if seat["seat"] == prompt["seat"])
        do = "hit" if int(seat["hands"][0]["total"].split()[-1]) < 17 else "stand"
    else:
        do = "bet 5" if prompt["kind"] == "bet" else "decline"
    return {"prompt": prompt["id"], "do": do}
