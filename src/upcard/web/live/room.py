"""A room: a table in the server's memory, with its timer and the sockets that watch it."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from upcard.coach.formatting import game_words
from upcard.game.events import Event
from upcard.game.money import Cents
from upcard.store.players import StoredPlayer
from upcard.table.playing import hurried
from upcard.table.table import Snapshot, Table, Update
from upcard.table.view import TableView
from upcard.web.http.limits import Limits
from upcard.web.live.audience import Audience, Watcher
from upcard.web.live.player_cache import PlayerCache
from upcard.web.wire.encoding import Encoded
from upcard.web.wire.view import TimerOut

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
        self.table, self.rules = table, table.now.state.rules
        self.audience = Audience(limits.absent * limits.second)
        self.answered: deque[tuple[str, int, Answered]] = deque(maxlen=_ANSWERS_KEPT)
        """The latest answers, each after its player's id and its prompt."""
        self.timer: Timer | None = None
        self.in_use = 0
        """How many commands and reads are under way. They keep it in memory."""
        self.bots_ready = False
        self._people, self._second = people, limits.second
        self._rules_name = game_words(self.rules)
        self._timer_held = False
        self._untold: asyncio.Handle | None = None
        self.show(table.now)

    @property
    def view(self) -> TableView:
        return self._encoded.view

    def show(
        self, now: Snapshot, events: tuple[Event, ...] | bytes = (), ends: float | None = None
    ) -> None:
        """Make a stored snapshot the current one, and send it to every watcher.

        `events` may be JSON already. `ends` is that of the timer, if another server started it.
        """
        self.now, self._encoded = now, Encoded(now, self._rules_name)
        wait, seconds = hurried(now.state), now.state.settings.timer
        if wait is None or self._timer_held:
            self.timer = None
        elif ends or self.timer is None or self.timer[:2] != (wait, seconds):
            self.timer = Timer(wait, seconds, ends or time.monotonic() + seconds * self._second)
        if not self.audience.watchers:
            return
        if events:
            self._tell_all(
                events if isinstance(events, bytes) else self._encoded.events_json(events)
            )
        elif not self._untold:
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

    def tell(self, watcher: Watcher) -> None:
        self._tell([watcher], b"[]")

    def view_json(self, player: StoredPlayer | None) -> bytes:
        return self._encoded.view_json(player and self._people.latest(player), self._timer_out())

    def _tell_all(self, events: bytes = b"[]") -> None:
        if self._untold:
            self._untold.cancel()
            self._untold = None
        self._tell(self.audience.watchers, events)

    def _tell(self, watchers: Iterable[Watcher], events: bytes) -> None:
        timer = self._timer_out()
        for watcher in watchers:
            player = watcher.player and self._people.latest(watcher.player)
            view = self._encoded.view_json(player, timer)
            watcher.outlet.push(b'{"events":%s,"view":%s}' % (events, view))

    def _timer_out(self) -> TimerOut | None:
        if self.timer is None:
            return None
        left = max(0.0, self.timer.ends - time.monotonic()) / self._second
        return {"seconds": self.timer.seconds, "left": round(left, 1)}
