"""Bankrolls and hands between runs: leaving loses nothing and dodges nothing."""

import csv
import io
import signal
import subprocess

import pytest

from tests.terminal.deals import LOSE, SIXTEEN, WIN
from tests.terminal.driving import Terminal, command, environment

RESUMING = "Resuming the hand that was left unfinished."


def ledger(upcard):
    return list(csv.DictReader(io.StringIO(upcard("history", "--format", "csv").out)))


def test_each_name_keeps_its_bankroll(upcard):
    assert "Welcome" in upcard("play", "--name", "Ann", typed="25/s", cards=WIN).out
    assert upcard("play", "--name", "ANN").out.startswith("You have 1,025.")
    assert "You have 1,000." in upcard("play", "--name", "Ben").out


def test_a_practice_game_leaves_the_bankroll_and_the_hand_alone(upcard):
    upcard("play", typed="100", cards=SIXTEEN)
    assert "You have 1,000." in upcard("play", "--seed", 1, typed="500/n/s").out
    assert "You have 1,100." in upcard("play", typed="h", cards=SIXTEEN).out


def test_a_player_who_is_broke_takes_a_fresh_bankroll(upcard):
    run = upcard("play", "--set", "max_bet=1000", typed="997/s/5/f", cards=LOSE)
    assert run.out.count("You have 3, too little to bet. Take a fresh bankroll of 1,000") == 2
    assert run.lines[-1] == "You leave with 1,000 chips after 1 round: down 997."
    assert [(row["event"], row["net"], row["chips"]) for row in ledger(upcard)] == [
        ("round", "-997", "3"),
        ("fresh bankroll", "997", "1000"),
    ]
    assert "Fresh bankroll" in upcard("history").out


def test_a_seat_that_cannot_be_paid_for_sits_out(upcard):
    run = upcard("play", "--spots", 2, "--set", "max_bet=1000", typed="1000/s", cards=WIN)
    assert "That seat sits out." in run.out
    assert "Dealer busts with 24. You win 1,000." in run.lines


@pytest.mark.parametrize("leaving", ["", "q"])
def test_a_hand_is_resumed_whatever_game_is_asked_for_next(upcard, leaving):
    left = upcard("play", typed=f"100/{leaving}", cards=SIXTEEN)
    assert "Your next game starts by finishing it." in left.out
    run = upcard("play", "--rules", "vegas-strip", "--spots", 2, typed="r/s", cards=SIXTEEN)
    assert "Your hand, for 100: 10 of spades, 6 of diamonds (16)." in run.lines
    assert "This game has no surrender." in run.lines
    assert "Dealer has 19. You lose 100." in run.lines
    assert "Seat 1. You have 900." in run.out
    assert RESUMING not in upcard("play").out


def test_a_bet_that_was_never_dealt_to_comes_back(upcard):
    run = upcard("play", "--name", "Ann", "--name", "Ben", typed="100")
    assert run.lines[-2:] == ["Ann leaves with 1,000 chips.", "Ben leaves with 1,000 chips."]


def test_it_comes_back_after_a_kill_too(upcard):
    with Terminal("play", "--name", "Ann", "--name", "Ben") as game:
        game.wait_for("Ann has 1,000")
        game.press("100\r")
        game.wait_for("Ben has 1,000")
        game.child.kill(signal.SIGKILL)
        game.wait_for_exit()
    run = upcard("play", "--name", "Ann")
    assert "is back in its bankroll" in run.out
    assert run.lines[-1] == "You leave with 1,000 chips."


@pytest.mark.parametrize("how", ["SIGKILL", "SIGTERM", "SIGHUP", "\x03", "\x04"], ids=repr)
def test_a_game_that_is_ended_in_mid_hand_is_resumed(upcard, how):
    cards = "2S TH 3D 9C 4S 5H 7C"
    with Terminal("play", "--fast", cards=cards) as game:
        game.wait_for("Bet 5")
        game.press("100\rh")
        game.wait_for("9 against a 10")
        game.child.kill(getattr(signal, how)) if how.startswith("SIG") else game.press(how)
        assert game.wait_for_exit() == (None if how == "SIGKILL" else 0)
        assert b"Traceback" not in game.raw
    run = upcard("play", typed="h/h", cards=cards)
    assert RESUMING in run.lines
    assert "Dealer has 19. You win 100." in run.lines
    assert [(row["hands"], row["chips"]) for row in ledger(upcard)] == [("2S 3D 4S 5H 7C", "1100")]


def test_a_real_shuffle_is_resumed_with_the_same_cards():
    flags = ["play", "--fast", "--set", "insurance=false"]
    with Terminal(*flags) as game:
        before = game.wait_for("Bet 5")
        while "against" not in before:  # A natural ends a round on the deal.
            game.press("\r")
            before = game.wait_until(lambda text, last=before: text != last)
        game.child.kill(signal.SIGKILL)
        game.wait_for_exit()
    with Terminal(*flags) as game:
        after = game.wait_for(RESUMING, "against")
    assert after.splitlines()[:18] == before.splitlines()[:18]


def test_two_games_at_once_cannot_spend_a_chip_twice(upcard):
    flags = ["play", "--fast", "--set", "max_bet=1000"]
    with Terminal(*flags, cards=LOSE) as first, Terminal(*flags, cards=WIN) as second:
        first.wait_for("You have 1,000.")
        second.wait_for("You have 1,000.")
        first.press("800\r")
        first.wait_for("17 against a 9")
        second.press("800\r")
        second.wait_for("You have only 200 to bet.")
        third = upcard("play")
        assert "staked in another game, which is still running" in third.out
        assert RESUMING not in third.out
        second.press("200\rs")
        second.wait_for("You win 200.")
        first.press("s")
        first.wait_for("You lose 800.", "You have 400.")


def test_two_games_racing_on_one_new_folder_keep_the_books(upcard, tmp_path):
    (tmp_path / "typed").write_text("5\nn\ns\n" * 20 + "n\ns\n")
    games = []
    for _ in range(2):
        with (tmp_path / "typed").open() as typed:
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
            games.append(
                subprocess.Popen(command(["play"]), stdin=typed, env=environment(), **pipes)
            )
    said = [game.communicate()[0] for game in games]
    assert [game.returncode for game in games] == [0, 0], said
    rows = ledger(upcard)
    assert len(rows) == 40
    chips = 1000 + sum(float(row["net"]) for row in rows)
    assert upcard("play").lines[-1] == f"You leave with {chips:,g} chips."
