from contextlib import ExitStack
from unittest.mock import patch

import pytest

from tests.browser.chromium import DESKTOP, launched
from tests.study.pages import Student
from tests.web import live
from tests.web.conftest import Casino, _no_tracebacks, own_casino  # noqa: F401
from upcard.web.server import Server


def _with_lasting_files(app):
    """Let a browser keep the static files. Asking for all 60 again is half of a page's cost."""

    async def serve(scope, receive, send):
        async def send_as_lasting(message):
            if message["type"] == "http.response.start":
                headers = dict(message["headers"]) | {b"cache-control": b"max-age=3600"}
                message = message | {"headers": list(headers.items())}
            await send(message)

        is_static = scope.get("path", "").startswith("/static/")
        await app(scope, receive, send_as_lasting if is_static else send)

    return serve


@pytest.fixture(scope="module")
def casino(tmp_path_factory):
    def server(app, *options):
        app.add_middleware(_with_lasting_files)
        return Server(app, *options)

    with ExitStack() as stack:
        with patch.object(live, "Server", server):
            started = Casino(stack, tmp_path_factory.mktemp("casino"))
        yield started


@pytest.fixture(scope="module")
def browser():
    with launched() as chromium:
        yield chromium


@pytest.fixture(scope="module")
def spare_students():
    """A window that has the files already is handed on to the next test."""
    return []


@pytest.fixture
def visit(browser, casino, spare_students):
    """Opens a page as a client's player, in a browser that has `kept` only these from before.

    No test may leave a console error, or load anything from another host.
    """
    students = []

    def open_page(client, path, size=DESKTOP, kept=None):
        if not students:
            students.append(
                spare_students.pop() if spare_students else Student(browser, casino.live.url)
            )
        (student,) = students
        student.resize(size)
        student.keep({"token": client.token, **(kept or {})})
        student.page.goto(path)
        return student, student.page

    yield open_page
    for student in students:
        faults = student.hand_over()
        if student.has_false_clock:
            student.close()
        else:
            spare_students.append(student)
        assert faults == []
