"""`upcard serve`: the browser table."""

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from upcard.cli.database_options import DatabaseOption, variable_hides_folder
from upcard.cli.options import DataOption, JsonOption, new_app
from upcard.cli.output import print_json
from upcard.game.remarks import remark

if TYPE_CHECKING:
    from upcard.web.http.address import Address

app = new_app()


@app.command(epilog="Example: upcard serve --host 0.0.0.0 --open")
def serve(
    context: typer.Context,
    port: Annotated[
        int | None,
        typer.Option(
            metavar="P", min=0, max=65535, help="By default 8000, or the next that is free."
        ),
    ] = None,
    host: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="0.0.0.0 lets in friends on your network."),
    ] = "127.0.0.1",
    open_browser: Annotated[bool, typer.Option("--open", help="Open it in a browser.")] = False,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="What friends open, if it is a proxy or a tunnel."),
    ] = None,
    proxies: Annotated[
        list[str] | None,
        typer.Option(
            "--proxy",
            metavar="ADDRESS",
            help="The IP address of a proxy on another computer. May be repeated.",
        ),
    ] = None,
    database_url: DatabaseOption = None,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Serve tables to browsers: play alone, or send friends a link."""
    import threading
    import webbrowser

    from upcard.store.claims import claim
    from upcard.store.database import Database
    from upcard.web.app import create_app
    from upcard.web.http.address import Address, read_proxy, read_public_url
    from upcard.web.http.limits import Limits
    from upcard.web.server import Server, allow_open_files, collect_garbage_seldom, listen

    public_url = None if public_url is None else read_public_url(public_url)
    host = host.strip().strip("[]") or "127.0.0.1"
    trusted = [read_proxy(proxy) for proxy in proxies or ()]
    if variable_hides_folder(context, database_url):
        remark("The database that UPCARD_DATABASE names is used, and not the folder of --data.")
    server: Server | None = None

    def stop() -> None:
        if server is None:
            raise KeyboardInterrupt
        server.should_exit = True

    with suppress(KeyboardInterrupt), _when_told_to_stop(stop), ExitStack() as stack:
        opened = Database.at_url(database_url) if database_url else Database.in_folder(data)
        database = stack.enter_context(opened)
        stack.enter_context(claim(database, "server"))
        listener = stack.enter_context(listen(host, port))
        address = Address(host, listener.getsockname()[1], public_url)
        server = Server(create_app(database, address), trusted)
        allow_open_files(Limits().connections + 100)
        collect_garbage_seldom()
        _announce(address, as_json)
        if open_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address.own_url], daemon=True).start()
        server.run([listener])


@contextmanager
def _when_told_to_stop(stop: Callable[[], None]) -> Iterator[None]:
    """Handle Ctrl-C, `kill` and a closed terminal alike. Under `nohup`, the last stays ignored."""
    with ExitStack() as stack:
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:
                stack.callback(signal.signal, number, signal.signal(number, lambda *_: stop()))
        yield


def _announce(address: "Address", as_json: bool) -> None:
    friends = address.urls_for_friends()
    if as_json:
        print_json({"url": address.own_url, "for_friends": friends})
    else:
        print(f"upcard is at {address.own_url}")
        for url in friends:
            print(f"Friends {'' if address.public_url else 'on your network '}can open {url}")
        if not friends:
            print("Only this computer can join. For friends on your network, add --host 0.0.0.0.")
        print("Ctrl-C stops it. Every table is kept.")
    print(end="", flush=True)
