"""WebSockets that are written to at once. Through ASGI, each message would wake a task."""

import struct
from collections import deque
from typing import Any

from starlette.websockets import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import OPEN

_KEY = "upcard.outlet"


class Outlet(WebSocketsSansIOProtocol):
    """The connection beneath a WebSocket. `unsent` is what waits for a client that is slow."""

    def __init__(self, backlog: int, **options: Any) -> None:
        super().__init__(**options)
        # The oldest give way. Each holds the whole view, and the events' numbers show the gap.
        self.unsent: deque[bytes] = deque(maxlen=backlog)

    async def run_asgi(self) -> None:
        self.scope["state"][_KEY] = self
        try:
            await super().run_asgi()
        finally:
            del self.scope["state"][_KEY]
            self.unsent.clear()

    def push(self, text: bytes) -> None:
        """Send UTF-8 as a text message, or keep it for later. A closed socket ignores it."""
        if not self.writable.is_set():
            self.unsent.append(text)
        elif self.conn.state is OPEN and not self.transport.is_closing():
            self.transport.write(_frame_head(len(text)) + text)

    def resume_writing(self) -> None:
        super().resume_writing()
        while self.unsent and self.writable.is_set():
            self.push(self.unsent.popleft())


def outlet_of(socket: WebSocket) -> Outlet:
    outlet: Outlet = socket.scope["state"][_KEY]
    return outlet


def _frame_head(size: int) -> bytes:
    """What goes before a whole text message of this many bytes (RFC 6455, section 5.2)."""
    if size < 126:
        return struct.pack("!BB", 0x81, size)
    if size < 2**16:
        return struct.pack("!BBH", 0x81, 126, size)
    return struct.pack("!BBQ", 0x81, 127, size)
