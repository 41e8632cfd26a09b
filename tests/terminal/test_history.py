"""`upcard history`, and its exports."""

import csv
import io
import json

import pytest

from tests.terminal.deals import ACE_UP, LOSE, WIN


@pytest.fixture
def played(upcard):
    upcard("play", "--name", "Ann", typed="25/s", cards=WIN)
    upcard("play", "--name", "Ben", typed="10/s", cards=LOSE)
    upcard("play", "--name", "Ann", typed="10/i", cards=ACE_UP)
    upcard("play", "--name", "Ann", typed="5", cards="AS 9H KD 7C")


def test_no_history_says_how_to_start_and_makes_no_folder(upcard, data):
    assert upcard("history") == (0, "No rounds yet. Start with: upcard play\n", "")
    assert upcard("history", "--json").out == ""
    assert not data.exists()


@pytest.mark.usefixtures("played")
class TestAfterFourRounds:
    def test_the_screen_shows_rounds_and_totals(self, upcard):
        rows = [" ".join(line.split()) for line in upcard("history", "--ascii").lines]
        assert rows[2].endswith("Ann 10s 9d (19 wins) 6h 10c 8s (24) 25 +25 1,025")
        assert "Insurance wins 10." in rows
        assert rows[-2:] == ["Ann 3 2 0 1 40 +32.5 0 1,032.5", "Ben 1 0 1 0 10 -10 0 990"]

    def test_csv_has_a_row_a_round(self, upcard):
        rows = list(csv.DictReader(io.StringIO(upcard("history", "--format", "CSV").out)))
        assert [list(row.values())[1:-1] for row in rows] == [
            ["Ann", "round", "25", "25", "1025", "TS 9D", "win", "6H TC 8S"],
            ["Ben", "round", "10", "-10", "990", "TS 7D", "lose", "9H KC"],
            ["Ann", "round", "10", "0", "1025", "TS 9D", "lose", "AH KC"],
            ["Ann", "round", "5", "7.5", "1032.5", "AS KD", "natural", "9H 7C"],
        ]

    def test_exported_rounds_replay_to_the_same_results(self, upcard, tmp_path):
        assert upcard("history", "-o", tmp_path / "all.jsonl").out == ""
        replayed = upcard("replay", tmp_path / "all.jsonl", "--json").lines
        assert [json.loads(line)["net"] for line in replayed] == [[25], [-10], [0], [7.5]]

    def test_a_name_and_the_last_rounds_may_be_chosen(self, upcard):
        run = upcard("history", "--name", "ann", "--last", 2, "--json")
        assert [json.loads(line)["net"] for line in run.lines] == [[0], [7.5]]
        assert upcard("history", "--last", 2000).status == 0
        assert "Did you mean 'Ann'?" in upcard("history", "--name", "Anne").err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--name", "Anne"], "Nobody called 'Anne'"),
        (["--last", 2001], "up to 2,000 lines"),
        (["--json", "--format", "csv"], "contradict"),
        (["-o", "rounds.txt"], "An export is csv or jsonl."),
        (["-o", "nowhere/rounds.csv"], "Cannot write nowhere/rounds.csv"),
    ],
)
def test_bad_flags(upcard, flags, cause):
    run = upcard("history", *flags)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_a_shared_round_is_exported_once_with_every_seat(upcard):
    names = ["--name", "Ann", "--name", "Ben", "--name", "Ann"]
    upcard("play", *names, typed="10/20/30/s/s/s", cards="TS 9S 9C 8H TD 8D KD KC")
    (script,) = map(json.loads, upcard("history", "--json").lines)
    assert (script["players"], script["net"]) == ([1, 2, 1], [10, -20, 30])


def test_a_hand_in_play_is_in_no_export(upcard):
    upcard("play", typed="10", cards=WIN)
    assert upcard("history", "--json").out == ""
