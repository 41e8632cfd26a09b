"""Debian's Firefox and WebKitGTK, which Playwright cannot drive.

Both take WebDriver's commands: WebKit over HTTP, and Firefox over its own Marionette socket.
Selenium would need geckodriver for Firefox, and Debian has none.
"""

import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support import missing

PATIENCE_SECONDS = 90
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
# Each command's path over HTTP, and its name in Marionette.
_COMMANDS = {
    "go": ("url", "Navigate"),
    "run": ("execute/sync", "ExecuteScript"),
    "click": ("element/{id}/click", "ElementClick"),
    "type": ("element/{id}/value", "ElementSendKeys"),
    "resize": ("window/rect", "SetWindowRect"),
}
_FIND = """([selector, words]) => [...document.querySelectorAll(selector)].find(
  (each) => each.checkVisibility() && !each.matches(":disabled, [aria-disabled=true]") &&
    `${each.getAttribute("aria-label")} ${each.textContent}`.includes(words))"""


class DriverError(Exception):
    """A command that the browser refused."""


class Browser:
    """One window. `send(command, parameters)` carries out one of `_COMMANDS`."""

    def __init__(self, send):
        self._send = send

    def go(self, url):
        self._send("go", {"url": url})

    def resize(self, size):
        self._send("resize", {"width": size[0], "height": size[1]})

    def evaluate(self, function, argument=None):
        return self._send(
            "run", {"script": f"return ({function})(arguments[0])", "args": [argument]}
        )

    def shows(self, selector, words=""):
        """Wait for an element that is visible and enabled, and has these words."""
        return _retried(lambda: self._find(selector, words), DriverError)

    def press(self, words, selector="button"):
        _retried(lambda: self._send("click", {"id": self._find(selector, words)}), DriverError)

    def type(self, selector, text):
        self._send("type", {"id": self.shows(selector), "text": text})

    def _find(self, selector, words):
        if not (found := self.evaluate(_FIND, [selector, words])):
            page = self.evaluate("() => document.body?.innerText")
            raise DriverError(f"No {selector} has {words!r}. The page reads: {page}")
        return found[_ELEMENT]


def _retried(step, *errors):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(*errors):
            return step()
        time.sleep(0.1)
    return step()


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def _running(command, home):
    """A program, with a home of its own. It and all its children are ended afterwards."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
    with (
        (home / "output.txt").open("wb") as output,
        subprocess.Popen(
            command, env=environment, stdout=output, stderr=output, start_new_session=True
        ) as process,
    ):
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(home):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program or os.name != "posix":
        missing("no Firefox: install firefox-esr")
    port = _free_port()
    # With no look-up of names, it can reach nothing but the test's own server.
    preferences = {"marionette.port": port, "network.dns.disabled": True}
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    (home / "user.js").write_text("".join(lines), encoding="utf-8")
    with (
        _running([program, "--headless", "--marionette", "--profile", home], home),
        _retried(lambda: socket.create_connection(("127.0.0.1", port)), OSError) as line,
        line.makefile("rb") as replies,
    ):

        def receive():
            length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
            return json.loads(replies.read(int(length)))

        def call(name, parameters):
            message = json.dumps([0, 0, f"WebDriver:{name}", parameters]).encode()
            line.sendall(b"%d:%s" % (len(message), message))
            *_, error, result = receive()
            if error:
                raise DriverError(error["message"])
            return result.get("value")

        receive()  # Its greeting.
        call("NewSession", {})
        yield Browser(lambda command, parameters: call(_COMMANDS[command][1], parameters))


@contextmanager
def webkit(home):
    program = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (program and shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        missing("no WebKit: install webkit2gtk-driver, xvfb and xauth")
    port = _free_port()

    def post(path, parameters):
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=2 * PATIENCE_SECONDS)
        try:
            connection.request("POST", path, json.dumps(parameters))
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        if response.status != 200:
            raise DriverError(value)
        return value

    def send(command, parameters):
        path = _COMMANDS[command][0].format_map(parameters)
        return post(f"/session/{session['sessionId']}/{path}", parameters)

    options = {"webkitgtk:browserOptions": {"binary": str(program), "args": ["--automation"]}}
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1000x24"]
    # Emulating a graphics card costs far more than drawing without one.
    plainly = ["env", "WEBKIT_DISABLE_COMPOSITING_MODE=1", "WEBKIT_SKIA_ENABLE_CPU_RENDERING=1"]
    with _running([*screen, *plainly, "WebKitWebDriver", f"--port={port}"], home):
        wanted = {"capabilities": {"alwaysMatch": options}}
        session = _retried(lambda: post("/session", wanted), ConnectionRefusedError)
        yield Browser(send)
