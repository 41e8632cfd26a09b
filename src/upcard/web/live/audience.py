"""The sockets that watch a table, and which of its players are absent."""

import time
from collections.abc import Iterable
from dataclasses import dataclass

from upcard.store.players import StoredPlayer
from upcard.web.http.pushing import Outlet


@dataclass(eq=False)
class Watcher:
    """One socket, and the player whose view it gets."""

    outlet: Outlet
    player: StoredPlayer | None = None


class Audience:
    """Everyone who is connected to a table, and when each player last made a request."""

    def __init__(self, absent_after: float) -> None:
        self.watchers: set[Watcher] = set()
        self.heard: dict[str, float] = {}
        """When each player was last present on this server."""
        self._heard_elsewhere: dict[str, float] = {}
        self._absent_after = absent_after
        self._last_heard = self._attended_since = time.monotonic()

    def hear(self, player: StoredPlayer | None) -> None:
        """Note that a player, or with None a spectator, is present now."""
        now = time.monotonic()
        if now - self._last_heard > self._absent_after:
            self._attended_since = now
        self._last_heard = now
        if player:
            self.heard[player.id] = now

    def hear_of(self, player_id: str, seconds_ago: float) -> None:
        """Note when a player was last present on any server."""
        self._heard_elsewhere[player_id] = time.monotonic() - seconds_ago

    @property
    def watching(self) -> set[str]:
        """The ids of the players who have a socket."""
        return {watcher.player.id for watcher in self.watchers if watcher.player}

    @property
    def quiet_for(self) -> float:
        """The seconds since anyone was present."""
        return 0 if self.watchers else time.monotonic() - self._last_heard

    def absent(self, players: Iterable[str]) -> set[str]:
        """Those who have been away for long, while someone else was here all that time."""
        for watcher in self.watchers:
            self.hear(watcher.player)
        long_ago = time.monotonic() - self._absent_after
        self.heard, self._heard_elsewhere = (
            {player: at for player, at in times.items() if at > long_ago}
            for times in (self.heard, self._heard_elsewhere)
        )
        if self._last_heard < long_ago or self._attended_since > long_ago:
            return set()
        return set(players) - self.heard.keys() - self._heard_elsewhere.keys()
