"""A second `edge` or `chart` is answered from disk, and only ever with the right answer."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from upcard.cli import answer_cache
from upcard.cli.answer_cache import cached
from upcard.game.remarks import collected, remark

HEAVY = """
import atexit, sys
from upcard.cli.app import main
atexit.register(lambda: print({"numba", "numpy", "matplotlib"} & set(sys.modules), file=sys.stderr))
main()
"""


@pytest.fixture
def folder():
    return Path(os.environ["UPCARD_CACHE"])


@pytest.fixture
def square():
    @cached
    def square(number):
        square.calls += 1
        remark("It is whole.")
        return number**2

    square.calls = 0
    with collected():
        yield square


@pytest.mark.parametrize("command", ["edge --json", "chart --json", "chart --format svg"])
def test_a_second_run_gives_the_same_answer_and_loads_nothing_heavy(upcard, command):
    first = upcard(*command.split())
    run = [sys.executable, "-c", HEAVY, *command.split()]
    second = subprocess.run(run, capture_output=True, text=True, check=True)
    assert (second.stdout, second.stderr) == (first.out, "set()\n")


def test_another_game_shoe_or_chart_is_another_question(upcard, tmp_path):
    chart = tmp_path / "chart.csv"
    upcard("chart", "--output", chart)

    def ev(*flags):
        return json.loads(upcard("edge", "--json", *flags).out)["ev"]

    found = [ev(), ev("--set", "decks=2"), ev("--removed", "5"), ev("--strategy", chart)]
    chart.write_text(chart.read_text().replace(",P", ",H", 1))
    assert len({*found, ev("--strategy", chart)}) == 5


def test_remarks_are_made_again(square):
    square(3)
    with collected() as remarks:
        assert square(3) == 9
    assert (remarks, square.calls) == (["It is whole."], 1)


def test_changed_code_answers_afresh(square, monkeypatch):
    square(3)
    monkeypatch.setattr(answer_cache, "_source_stamp", lambda: "a later release")
    assert (square(3), square.calls) == (9, 2)


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data.replace(b"K\t", b"K\n")])
def test_a_damaged_answer_is_worked_out_again(square, folder, damage):
    square(3)
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert (square(3), square(3), square.calls) == (9, 9, 2)


def test_with_nowhere_to_write_it_still_answers(square, folder):
    folder.touch()
    assert (square(3), square(3), square.calls) == (9, 9, 2)


def test_only_so_many_answers_are_kept(square, folder, monkeypatch):
    monkeypatch.setattr(answer_cache, "MOST_ANSWERS", 3)
    assert [square(number) for number in range(5)] == [0, 1, 4, 9, 16]
    assert len(list(folder.iterdir())) == 3
