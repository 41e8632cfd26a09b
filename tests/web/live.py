"""A real server in a thread, on a free loopback port."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from upcard.store.database import Database
from upcard.web.app import create_app
from upcard.web.compute.worker import _take_idle_time_only
from upcard.web.http.address import Address
from upcard.web.server import Server, listen
from upcard.web.services import Services


class Live(NamedTuple):
    url: str
    port: int
    services: Services


class _WorkerThread(ThreadPoolExecutor):
    """It keeps its priority. An idle thread would wait for every other test, and hold the GIL."""

    def submit(self, function, /, *arguments):
        return super().submit(int if function is _take_idle_time_only else function, *arguments)


@contextmanager
def live_server(where, *, port=0, public_url=None, proxies=(), **options):
    """Serve a data folder or a database URL. `options` are those of `create_app`.

    The solver runs in a thread unless `executor` says otherwise, so that it is loaded only once.
    To restart a server, give the same folder and its `port` again.
    """
    options.setdefault("executor", lambda: _WorkerThread(1))
    opened = Database.in_folder(where) if isinstance(where, Path) else Database.at_url(where)
    with opened as database, listen("127.0.0.1", port) as listener:
        address = Address("127.0.0.1", listener.getsockname()[1], public_url)
        app = create_app(database, address, **options)
        server = Server(app, proxies)
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            while not server.started:
                assert thread.is_alive(), "the server did not start"
                time.sleep(0.005)
            yield Live(address.own_url, address.port, app.state.services)
        finally:
            server.should_exit = True
            thread.join(20)
