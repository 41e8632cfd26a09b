"""The drawn table, in a real pseudo-terminal of 80 by 24."""

import re
import sys
import termios
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from rich.console import Console

from tests.support import DATA
from tests.terminal.deals import ACE_UP, FOUR_HANDS, SIXTEEN, WIN
from tests.terminal.driving import Terminal
from upcard.terminal.play import opening
from upcard.terminal.play.line_screen import LineScreen
from upcard.terminal.play.theme import ASCII, theme_for

NORMAL = b"\x1b[?1049l"
"""What leaves the alternate screen."""


def playing(*flags, **options):
    game = Terminal("play", "--fast", *flags, **options)
    game.wait_for("Bet 5")
    return game


def is_framed(text):
    """Whether the table is whole: a line that was too long, or one too many, would break it."""
    top, *sides, bottom = (line for line in text.splitlines() if line[:1] in tuple("╭│╰"))
    return text.startswith(top) and [(len(line), line[-1]) for line in (top, *sides, bottom)] == [
        (80, end) for end in "╮" + "│" * len(sides) + "╯"
    ]


def test_a_newcomer_learns_plays_and_leaves():
    with playing(cards="AS 6H 6D TC 2C 8S") as game:
        game.wait_for("Welcome", "► Player", "1,000 chips", "311 cards")
        game.press("?")
        game.wait_for("The aim.", "Press any key to go on.")
        game.press(" 266\x7f\x7f5\r")
        table = game.wait_for("7 or 17 against a 6.", "● 25", "975 chips", "307 cards")
        assert re.search(r"│A   │ │6   │.*\n.*│   ♠│ │   ♦│", table)
        assert re.search(r"│6   │ │▒▒▒▒│", table)
        assert table.splitlines()[-1].split()[:5] == ["h", "hit", "s", "stand", "t"]
        game.press("x")
        game.wait_for("'x' is no answer here.")
        game.press("\x1b[DHt")  # The left arrow ends in D, and must not double.
        game.wait_for("9 or 19 against a 6.", "Hint: Stand.")
        game.press("s")
        assert is_framed(game.wait_for("Dealer busts with 24. You win 25.", "Enter bet 25"))
        game.press("q")
        assert game.wait_for_exit() == 0
        assert b"You leave with 1,025 chips" in game.raw.rpartition(NORMAL)[2]
        assert not game.screen.cursor.hidden
        modes = termios.tcgetattr(game.child.child_fd)[3]
        assert modes & (termios.ECHO | termios.ICANON) == termios.ECHO | termios.ICANON


def test_four_split_hands_are_drawn_side_by_side_in_a_window_that_was_resized():
    with playing("--rules", "vegas-strip", cards=FOUR_HANDS, size=(100, 30)) as game:
        game.resize(80, 24)
        game.wait_until(lambda text: "cards ─╮" in text and "Bet 5" in text and is_framed(text))
        game.press("25\r")
        keys = game.wait_for("16 against a 6.").splitlines()[-2:]
        assert [line.split()[-1] for line in keys] == ["surrender", "quit"]
        game.press("pppdhhsss")
        table = game.wait_for("Dealer has 20. You lose 75.")
        assert is_framed(table)
        assert re.search("20 pushes +14 loses +10 loses +18 loses", table)
        assert re.findall(r"│(10|[A2-9])", table.splitlines()[10]) == [*"839823A828", "10"]


def test_seven_seats_fit_even_with_four_split_hands():
    cards = "8S TH 9D 5C AH 2D KC 6H 8D 7S TC 6D 8S 3C QS TD 8H 8C 3S 9H 2S 3H AD 2H TS"
    flags = ("--rules", "vegas-strip", "--name", "Cleopatra the Seventh", "--bots", 6, "--coach")
    with playing(*flags, cards=cards) as game:
        game.press("25\r")
        table = game.wait_for("16 against a 6.")
        assert is_framed(table)
        assert re.search("► 16 +17 +19 +11 +9 or 19 +5 +20", table)
        assert re.search(r"Cleopat\S*… +Bot Ada .* Bot Flo", table)
        game.press("pppdhhsh")
        game.press("t")
        table = game.wait_for("Hand 3: 20 against a 6.", "Hint: Stand.")
        assert is_framed(table)
        assert all(hand in table for hand in ("8♠ 3♠ 9♥", "8♣ 2♠ 3♥ A♦", "8♥ 2♥ 10♠", "8♦"))


def test_dealing_is_paced_and_keys_pressed_meanwhile_are_dropped():
    with Terminal("play", cards=SIXTEEN) as game:
        game.wait_for("Bet 5")
        game.press("10\rs")
        game.wait_for("16 against a 10.")
        assert {b"310", b"309", b"308", b"307"} <= set(re.findall(rb"(\d+) cards", game.raw))
        game.press("hq")
        assert game.wait_for_exit() == 0
        assert b"after 1 round: up 10." in game.raw


def test_a_bad_bet_is_one_answer_and_a_wrong_key_at_insurance_is_refused_at_once():
    with playing(cards=ACE_UP) as game:
        game.press("nan\r")
        game.wait_for("'nan' is not an amount of chips.", "You have 1,000.")
        game.press("10\rs")
        game.wait_for("You cannot stand now.")
        game.press("2.5\r")
        game.wait_for("Dealer has blackjack. You lose 5.", "Insurance +5")


def test_a_side_bet_is_asked_with_the_bet_on_the_felt():
    with playing("--rules", "perfect-pairs", "--name", "[/b]:smile:", cards="KS 6H KD TC") as game:
        game.press("25\r")
        game.wait_for("Perfect Pairs: house edge 6.11%.", "● 25", "975 chips", "[/b]:smile:")
        game.press("5\r")
        game.wait_for("Perfect Pairs wins 30: mixed.", "Perfect Pairs +30")


def test_no_color_draws_no_colour_and_ascii_no_symbol():
    with playing("--ascii", cards=WIN, env={"NO_COLOR": "1"}) as game:
        game.press("10\r")
        game.wait_for("> 19", "|   s| |   d|")
        assert game.raw.isascii()
        cells = [cell for row in game.screen.buffer.values() for cell in row.values()]
        assert {(cell.fg, cell.bg) for cell in cells} == {("default", "default")}


def test_where_suits_cannot_be_shown_letters_stand_in():
    assert theme_for("ascii", ascii_only=False) is ASCII
    with playing(cards=WIN, env={"LC_ALL": "C"}) as game:
        game.press("10\r")
        game.wait_for("> 19", "|   s| |   d|")
        assert game.raw.isascii()


def test_plain_lines_on_request():
    with playing("--plain", cards=WIN) as game:
        game.press("10\rstand\r")
        game.wait_for("Dealer busts with 24. You win 10.")
        assert b"\x1b" not in game.raw


@pytest.mark.parametrize(
    ("term", "lines", "drawn"),
    [("xterm", "24", True), ("dumb", "24", False), ("xterm", "12", False)],
)
def test_plain_lines_where_no_table_can_be_drawn(monkeypatch, term, lines, drawn):
    variables = {"TERM": term, "COLUMNS": "80", "LINES": lines}
    monkeypatch.setattr(opening, "new_console", lambda: Console(_environ=variables))
    for stream in ("stdin", "stdout"):
        monkeypatch.setattr(sys, stream, SimpleNamespace(encoding="utf-8", isatty=lambda: True))
    monkeypatch.setattr(opening, "FullScreen", Mock())
    with opening.open_screen() as screen:
        assert isinstance(screen, LineScreen) != drawn


def test_a_replay_is_watched_a_round_at_a_time(tmp_path):
    legal, refused = (
        (DATA / f"{n}.jsonl").read_text().splitlines()[0] for n in ("legal", "refused")
    )
    (tmp_path / "rounds.jsonl").write_text(f"{legal}\n{refused}\n")
    with Terminal("replay", tmp_path / "rounds.jsonl", "--fast") as watching:
        table = watching.wait_for("Round 1 of 2: natural pays three to two", "You win 15.")
        assert is_framed(table)
        watching.press("\r")
        watching.wait_for("Line 2: Action 1 (double) is illegal.", "The end.")
        watching.press("\r")
        assert watching.wait_for_exit() == 1
        assert b"Line 2: Action 1" in watching.raw.rpartition(NORMAL)[2]
