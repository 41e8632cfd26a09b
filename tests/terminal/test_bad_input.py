"""A wrong answer is asked again, with the reason, and costs nothing."""

import csv
import io
import sqlite3
from contextlib import closing

import pytest

from tests.terminal.deals import ACE_UP, LOSE, WIN


def test_a_bad_bet(upcard):
    bets = [
        *((bet, "is not an amount of chips") for bet in ("-5", "1e9", "nan", "inf", "hit", "٥")),
        ("0", "The minimum bet is 5."),
        ("4", "The minimum bet is 5."),
        ("2.5", "Bets are whole chips."),
        ("1001", "You have only 1,000 to bet."),
        ("2001", "The maximum bet is 2,000."),
        ("9" * 200, "is not an amount of chips"),
        ("10 20", "A bet is written"),
        ("10 21+3 5", "'21+3' is not open to bet"),
        ("\x1b[2J\x07", "A bet is written"),
    ]
    run = upcard("play", "--set", "max_bet=2000", typed="/".join(bet for bet, _ in bets))
    _welcome, *said, farewell = run.lines
    for refusal, (_, reason) in zip(said[1::2], bets, strict=True):
        assert reason in refusal
    assert (run.status, set(said[::2]), farewell) == (0, {said[0]}, "You leave with 1,000 chips.")


@pytest.mark.parametrize(
    ("cards", "answer", "reason"),
    [
        (WIN, "x", "'x' is no answer here. Choose hit (h) or stand (s)."),
        (WIN, "", "Enter alone is no answer here"),
        (WIN, "10", "'10' is no answer here"),
        (WIN, "d", "You can only double on a total of 9, 10 or 11."),
        (WIN, "p", "You can only split two cards of equal value."),
        (WIN, "r", "This game has no surrender."),
        (WIN, "i", "Insurance is not on offer now."),
        (WIN, "hit me", "Write just 'hit'"),
        (ACE_UP, "5.5", "Insurance is from 0.5 to 5 here"),
        (ACE_UP, "0.25", "in half chips"),
        (ACE_UP, "-1", "is not an amount of chips"),
        (ACE_UP, "h", "You cannot hit now."),
    ],
)
def test_a_bad_play(upcard, cards, answer, reason):
    asked, refusal, again, farewell, _ = upcard("play", typed=f"10/{answer}/", cards=cards).lines[
        -5:
    ]
    assert reason in refusal
    assert (again, farewell) == (asked, "You leave with 990 chips.")


@pytest.mark.parametrize("answer", ["d", "p"])
def test_nothing_is_offered_that_cannot_be_paid_for(upcard, answer):
    run = upcard("play", "--set", "max_bet=1000", typed=f"501/{answer}", cards="5S 6H 5D TC")
    assert "[hit (h), stand (s), hint" in run.out
    assert "You do not have the chips to" in run.out


@pytest.mark.parametrize("length", [201, 5_000_000])
def test_an_overlong_line_is_refused_whole(upcard, length):
    run = upcard("play", typed="5".rjust(length) + "/" + "10".rjust(200) + "/s", cards=WIN)
    assert run.out.count("An answer is limited to 200 characters.") == 1
    assert "Dealer busts with 24. You win 10." in run.lines


def test_bytes_that_are_no_text_are_only_a_wrong_answer(upcard):
    run = upcard("play", typed=b"\xff\xfe\0\n10\ns\n", cards=WIN)
    assert run.lines[-1] == "You leave with 1,010 chips after 1 round: up 10."


@pytest.mark.parametrize("name", ["[/bob]", "[red]x :smile:", "=1+1", "'); DROP TABLE rounds;--"])
def test_a_name_stays_text(upcard, name):
    run = upcard("play", "--name", name, "--name", "Ben", typed="10/o/s", cards=LOSE)
    assert f"Dealer has 19. {name} loses 10." in run.lines
    assert name in upcard("history", "--name", name).out
    (row,) = csv.DictReader(io.StringIO(upcard("history", "--format", "csv").out))
    assert row["name"] == ("'=1+1" if name == "=1+1" else name)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--name", "\x1b[31mAnn"], "control characters"),
        (["--name", " "], "1 to 32 visible characters"),
        (["--name", "x" * 33], "1 to 32 visible characters"),
        (["--spots", 4, "--bots", 4], "takes 8 seats, and this table has 7"),
        (["--bots", 1, "--set", "seats=1"], "takes 2 seats"),
        (["--rules", "clasic"], "Did you mean 'classic'?"),
        (["--rules", "H17 S17"], "contradict"),
        (["--strategy", "nowhere.csv"], "nowhere.csv"),
        (["--standard", "strategy"], "Add --strategy"),
    ],
)
def test_bad_flags_are_refused_before_anything_is_stored(upcard, data, flags, cause):
    run = upcard("play", *flags, typed="10")
    assert (run.status, run.out, data.exists()) == (2, "", False)
    assert cause in run.err
    assert "\x1b" not in run.err


def test_a_table_beyond_the_bankroll_says_what_to_change(upcard):
    run = upcard("play", "--set", "min_bet=2000", "--set", "max_bet=5000")
    assert run.status == 2
    assert "You have 1,000, and the minimum bet is 2,000. Choose a lower one" in run.err


@pytest.mark.parametrize("command", ["play", "history"])
class TestABadDataFolder:
    def test_that_is_a_file(self, upcard, data, command):
        data.write_text("mine")
        run = upcard(command)
        assert (run.status, data.read_text()) == (2, "mine")
        assert "it is a file. Choose another with --data." in run.err

    def test_that_is_damaged(self, upcard, data, command):
        data.mkdir()
        (data / "upcard.sqlite").write_bytes(b"rubbish" * 1000)
        run = upcard(command)
        assert (run.status, (data / "upcard.sqlite").read_bytes()) == (2, b"rubbish" * 1000)
        assert "It is damaged. Bring back a backup" in run.err

    def test_that_is_from_a_newer_version(self, upcard, data, command):
        upcard("play", typed="10/s", cards=WIN)
        with closing(sqlite3.connect(data / "upcard.sqlite")) as stored, stored:
            stored.execute("UPDATE alembic_version SET version_num = '9999'")
        before = (data / "upcard.sqlite").read_bytes()
        run = upcard(command, typed="10/s")
        assert (run.status, (data / "upcard.sqlite").read_bytes()) == (2, before)
        assert "written by a newer version of upcard" in run.err


def test_a_data_folder_that_cannot_be_made(upcard, tmp_path):
    (tmp_path / "file").touch()
    run = upcard("play", "--data", tmp_path / "file" / "folder")
    assert run.status == 2
    assert "as the data folder: Not a directory. Choose another with --data." in run.err
