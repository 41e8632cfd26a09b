"""Limits on connections: how many, the size of a request's head, and the time that it takes."""

import asyncio
from typing import ClassVar

from starlette.types import Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from upcard.web.http.errors import NO_MORE_CONNECTIONS, Busy, TooLarge, refusal
from upcard.web.http.limits import Limits


def limited_by(limits: Limits) -> type[asyncio.Protocol]:
    """A protocol for uvicorn's `http` option."""
    return type("Connection", (_Connection,), {"limits": limits})


async def _refuse_as_busy(scope: Scope, receive: Receive, send: Send) -> None:
    """uvicorn's own limit answers in plain text."""
    response = refusal(Busy(NO_MORE_CONNECTIONS)).response()
    response.headers["connection"] = "close"
    await response(scope, receive, send)


class _Connection(HttpToolsProtocol):
    limits: ClassVar[Limits]
    _head_bytes = 0
    _arriving = True
    _giving_up: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._mind_the_time()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        room = self.limits.head_bytes - self._head_bytes
        self._head_bytes += min(room, len(data))
        self._arriving = True
        super().data_received(data[:room])
        self._mind_the_time()
        if len(data) <= room or self.transport.is_closing():
            return
        if self._head_bytes == self.limits.head_bytes:
            self._refuse()
        elif self.transport.get_protocol() is self:  # It is not, once this is a WebSocket.
            self.data_received(data[room:])

    def on_message_begin(self) -> None:
        self._arriving = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        # This connection is counted already, but its request has no task yet.
        crowded = max(len(self.connections), len(self.tasks) + 1) > self.limits.connections
        self.app = _refuse_as_busy if crowded else self.config.loaded_app
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        self._stop_waiting()
        super().on_message_complete()

    def _mind_the_time(self) -> None:
        if self._arriving and not self._giving_up:
            seconds = self.limits.patience * self.limits.second
            self._giving_up = self.loop.call_later(seconds, self.transport.close)

    def _stop_waiting(self) -> None:
        if self._giving_up:
            self._giving_up.cancel()
        self._arriving, self._giving_up = False, None

    def _refuse(self) -> None:
        most = self.limits.head_bytes
        error = TooLarge(f"A request's headers are limited to {most:,} bytes. Clear your cookies.")
        body = refusal(error).response().body
        self.transport.write(
            b"HTTP/1.1 431 Request Header Fields Too Large\r\nconnection: close\r\n"
            b"content-type: application/json\r\ncontent-length: %d\r\n\r\n%s" % (len(body), body)
        )
        self.transport.close()
