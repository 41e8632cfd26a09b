"""The cheap ways that answers and pushes take behave as the libraries' own would."""

import asyncio

import pytest
from websockets.frames import Frame, Opcode

from upcard.store.database import Database
from upcard.web.http import pushing
from upcard.web.live import writer


@pytest.mark.parametrize("size", [0, 125, 126, 65_535, 65_536])
def test_a_push_is_framed_as_websockets_would_frame_it(size):
    text = b"x" * size
    assert pushing._frame_head(size) + text == Frame(Opcode.TEXT, text).serialize(mask=False)


def test_a_wrong_answer_is_refused_as_fastapi_refuses_a_wrong_sitting_out(casino):
    [ann] = casino.table("Ann")
    wrong = [b"", b"{", b"[]", b"null", b"\xff", b"[" * 50_000, b"{}", b'{"prompt": "x"}']
    for body in wrong:
        direct, usual = (ann.send("POST", route, body) for route in ("answers", "sit-out"))
        assert (direct.status, direct.body) == (400, usual.body), body[:20]


def test_a_busy_writer_waits_for_company_and_a_lone_write_does_not(monkeypatch):
    monkeypatch.setattr(writer, "_GATHERING_SECONDS", 3600)
    groups = []

    async def write(line):
        await line.write(list)
        await line.write(list)
        await asyncio.gather(line.write(list), line.write(list))
        early = asyncio.create_task(line.write(list))
        await asyncio.sleep(0.05)
        await asyncio.gather(early, line.write(list))

    with Database.in_memory() as database:
        monkeypatch.setattr(database, "write_together", lambda jobs: groups.append(jobs) or jobs)
        asyncio.run(write(writer.Writer(database, 10)))
    assert list(map(len, groups)) == [1, 1, 2, 2]
