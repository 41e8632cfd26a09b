"""Listening on a port, and running the application there."""

import asyncio
import errno
import gc
import os
import socket
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from ipaddress import IPv4Network, ip_network

import uvicorn
from fastapi import FastAPI
from starlette.types import Receive, Scope, Send

from upcard.game.errors import UpcardError
from upcard.game.text import quote
from upcard.web.http.connection import limited_by
from upcard.web.http.limits import Limits
from upcard.web.http.pushing import Outlet
from upcard.web.services import Services

# Windows reserves ports a hundred at a time, so there are others far away, and last of all any.
USUAL_PORTS = (*range(8000, 8020), 8800, 18000, 0)
_FORBIDDEN = (errno.EACCES, 10013)  # The second is Windows's WSAEACCES.
_GRACE_SECONDS = 2


def listen(host: str, port: int | None) -> socket.socket:
    """A socket that is listening: on `port`, or else on the first usual one that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for tried in USUAL_PORTS if port is None else [port]:
        try:
            listener = socket.create_server(
                (host, tried), family=family, backlog=4096, dualstack_ipv6=host == "::"
            )
        except (OSError, ValueError, TypeError) as error:
            code = getattr(error, "errno", None)
            if code == errno.EADDRINUSE or (code in _FORBIDDEN and port is None):
                continue
            if code in _FORBIDDEN:
                raise UpcardError(
                    f"You may not listen on port {tried}: the system reserves it. "
                    "Choose another, above 1023, with --port."
                ) from None
            raise UpcardError(
                f"Cannot listen on {quote(host)}. Give --host an address of this computer, "
                "or 0.0.0.0 for all of them."
            ) from None
        # Connections inherit this. Without it, a reply's body waits 40 ms behind its head.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    raise UpcardError(f"Port {tried} is in use. Stop what has it, or choose another with --port.")


class Server(uvicorn.Server):
    """Start it with `run([listener])`. Once `should_exit` is set, it stops in a few seconds."""

    def __init__(self, app: FastAPI, proxies: Sequence[str] = ()) -> None:
        """`proxies` are the networks, besides this computer, whose X-Forwarded-For is believed."""
        self._app = app
        self._services: Services = app.state.services
        limits: Limits = self._services.limits
        config = uvicorn.Config(
            self._answer,
            interface="asgi3",
            http=limited_by(limits),
            ws=partial(Outlet, limits.backlog),  # type: ignore[arg-type]
            lifespan="on",
            log_level="error",
            access_log=False,  # A table's address is its invitation.
            server_header=False,
            backlog=4096,
            forwarded_allow_ips=_trusted(proxies),
            timeout_keep_alive=75,
            timeout_graceful_shutdown=5 * _GRACE_SECONDS,
            ws_max_size=limits.message_bytes,
            ws_per_message_deflate=False,  # Views are small, and it costs CPU for each watcher.
        )
        super().__init__(config)

    def handle_exit(self, sig: int, frame: object) -> None:
        """uvicorn's own raises the signal again, and a second one skips the clean-up."""
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        cutting_off = asyncio.create_task(self._cut_off())
        await super().shutdown(sockets)
        cutting_off.cancel()
        self._services.database.abandon()

    async def _cut_off(self) -> None:
        """End what outlasts the grace: a simulation, say, or a wait for a silent database."""
        await asyncio.sleep(_GRACE_SECONDS)
        self._services.database.abandon()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await asyncio.sleep(0.05)  # uvicorn complains of unanswered clients that are still there.
        for task in self.server_state.tasks:
            task.cancel()

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._app(scope, receive, send)
        except asyncio.CancelledError:
            if not self.should_exit:
                raise


def _trusted(proxies: Sequence[str]) -> list[str]:
    """A socket that takes both kinds of address shows an IPv4 caller as ::ffff:1.2.3.4."""
    trusted = [*os.environ.get("FORWARDED_ALLOW_IPS", "127.0.0.1,::1").split(","), *proxies]
    mapped = []
    for text in map(str.strip, trusted):
        with suppress(ValueError):
            if isinstance(network := ip_network(text), IPv4Network):
                mapped.append(f"::ffff:{network.network_address}/{96 + network.prefixlen}")
    return ["*"] if "*" in trusted else [*map(str.strip, trusted), *mapped]


def collect_garbage_seldom() -> None:
    """A full collection stops every table: for a quarter of a second, with 1,000 players.

    At Python's usual threshold, the mere churn of play sets one off every few seconds, and it finds
    nothing. At this one it takes real growth. The imported libraries are spared altogether.
    """
    gc.freeze()
    gc.set_threshold(20_000)


def allow_open_files(wanted: int) -> None:
    """Each connection is an open file, and the usual allowance is 256 or 1,024."""
    if os.name == "posix":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(OSError, ValueError):
            if soft != resource.RLIM_INFINITY and soft < most:
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
