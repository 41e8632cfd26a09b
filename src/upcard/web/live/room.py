"""A room: a table in the server's memory, with its timer and the sockets that watch it."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Mapping
from typing import NamedTuple

from pydantic_core import to_json

from upcard.game.events import Event
from upcard.game.money import Cents
from upcard.store.players import StoredPlayer
from upcard.table.table import Snapshot, Table, Update
from upcard.web.http.limits import Limits
from upcard.web.live.audience import Audience, Watcher
from upcard.web.live.player_cache import PlayerCache
from upcard.web.wire.events import events_out
from upcard.web.wire.view import TimerOut, rules_name, shared_out, you_out

_ANSWERS_KEPT = 8


class Timer(NamedTuple):
    """The countdown for one wait at a table. `ends` is by `time.monotonic`."""

    wait: tuple[int, int]
    seconds: int
    ends: float


class Answered(NamedTuple):
    """A recent answer, which is "" for sitting out, and the table just before it: for the coach."""

    text: str
    before: Snapshot


class Command(NamedTuple):
    """A job that applies one command to a room's table."""

    room: "Room"
    job: Callable[[], Update]
    newcomers: tuple[str, ...] = ()
    """The ids of the players whom it may seat."""
    answer: tuple[str, int, str] | None = None
    """If it is an answer, its player's id, its prompt and its text."""


class Room:
    """`now` and `view` are the table as it was last stored and shown."""

    def __init__(self, table: Table, people: PlayerCache, limits: Limits) -> None:
        self.table, self.rules = table, table.view().rules
        self.audience = Audience(limits.absent * limits.second)
        self.answered: deque[tuple[str, int, Answered]] = deque(maxlen=_ANSWERS_KEPT)
        """The latest answers, each after its player's id and its prompt."""
        self.timer: Timer | None = None
        self.in_use = 0
        """How many commands and reads are under way. They keep it in memory."""
        self.bots_ready = False
        self._people, self._second = people, limits.second
        self._rules_name = rules_name(self.rules)
        self._timer_held = False
        self._untold: asyncio.Handle | None = None
        self.show(table.now)

    def show(
        self, now: Snapshot, events: tuple[Event, ...] | bytes = (), ends: float | None = None
    ) -> None:
        """Make a stored snapshot the current one, and send it to every watcher.

        `events` may be JSON already. `ends` is that of the timer, if another server started it.
        """
        self.now, self.view = now, now.view()
        self._shared: bytes | None = None
        wait, seconds = self.view.hurried, self.view.settings.timer
        if wait is None or self._timer_held:
            self.timer = None
        elif ends or self.timer is None or self.timer[:2] != (wait, seconds):
            self.timer = Timer(wait, seconds, ends or time.monotonic() + seconds * self._second)
        if events:
            if not isinstance(events, bytes):
                events = to_json(events_out(events, self.view))
            self._tell_all(events)
        elif self.audience.watchers and not self._untold:
            # A table's bets tend to be stored together, and the last view shows them all.
            self._untold = asyncio.get_running_loop().call_soon(self._tell_all)

    def hold_timer(self, held: bool) -> None:
        """Stop the timer while answers cannot be stored. Released, it starts afresh."""
        self._timer_held = held
        self.show(self.now)

    def show_chips(self, chips: Mapping[str, Cents]) -> None:
        """Catch up with bankrolls that changed at another table."""
        here = {player: chips.get(player, held) for player, held in self.now.chips.items()}
        self.show(self.now._replace(chips=here))

    def tell(self, watcher: Watcher, events: bytes = b"[]") -> None:
        message = b'{"events":%s,"view":%s}' % (events, self.view_json(watcher.player))
        watcher.push(message.decode())

    def view_json(self, player: StoredPlayer | None) -> bytes:
        """A `ViewOut`: the part that all share, which is encoded once, with the viewer's own."""
        if self._shared is None:
            self._shared = to_json(shared_out(self.view, self.now.version, self._rules_name))
        you = player and you_out(self.now.you(player.id), self._people.latest(player), self.view)
        return self._shared[:-1] + b"," + to_json({"timer": self._timer_out(), "you": you})[1:]

    def _tell_all(self, events: bytes = b"[]") -> None:
        if self._untold:
            self._untold.cancel()
            self._untold = None
        for watcher in self.audience.watchers:
            self.tell(watcher, events)

    def _timer_out(self) -> TimerOut | None:
        if self.timer is None:
            return None
        left = max(0.0, self.timer.ends - time.monotonic()) / self._second
        return {"seconds": self.timer.seconds, "left": round(left, 1)}
