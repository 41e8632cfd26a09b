"""Views and events as JSON. What many viewers share is encoded once."""

from functools import cached_property

import orjson

from upcard.game.events import Event
from upcard.store.players import StoredPlayer
from upcard.table.table import Snapshot
from upcard.table.view import TableView
from upcard.web.wire.events import events_out
from upcard.web.wire.view import TimerOut, shared_out, you_out


class Encoded:
    """One snapshot of a table, as it is sent. Each part is made when it is first wanted."""

    def __init__(self, now: Snapshot, rules_name: str) -> None:
        self._now, self._rules_name = now, rules_name
        self._own_parts: dict[StoredPlayer, bytes] = {}

    @cached_property
    def view(self) -> TableView:
        return self._now.view()

    def events_json(self, events: tuple[Event, ...]) -> bytes:
        """The events that led to the snapshot."""
        return orjson.dumps(events_out(events, self.view))

    def view_json(self, player: StoredPlayer | None, timer: TimerOut | None) -> bytes:
        """A `ViewOut`."""
        you = self._own_part(player) if player else b"null"
        return b'{%s,"timer":%s,"you":%s}' % (self._shared_fields, orjson.dumps(timer), you)

    @cached_property
    def _shared_fields(self) -> bytes:
        return orjson.dumps(shared_out(self.view, self._now.version, self._rules_name))[1:-1]

    def _own_part(self, player: StoredPlayer) -> bytes:
        if not (part := self._own_parts.get(player)):
            part = orjson.dumps(you_out(self._now.you(player.id), player, self.view))
            if player.id in self._now.chips:  # Any number of others may look.
                self._own_parts[player] = part
        return part
