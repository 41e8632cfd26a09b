"""`upcard tournament`."""

from upcard.store.errors import InUse
from upcard.terminal.play import tournament

ONE_BOT = ("tournament", "--bots", 1)
YOU_WIN = "TS TD TH KD 8S 9C"


def test_a_tournament_shows_its_round_and_ends_with_a_podium_and_a_plot(upcard):
    run = upcard(*ONE_BOT, "--rounds", 1, typed="100/s/y", cards=YOU_WIN)
    assert run.lines.count("Round 1 of 1. Button: you. Stacks: you 1,000, Bot Ada 1,000.") == 2
    assert {"1st: Player, with 1,100 chips.", "You win the tournament!"} <= set(run.lines)
    assert any(line.split() == ["Player"] for line in run.lines)
    assert any(line.startswith("1,100 |") and line.endswith("*") for line in run.lines)
    assert upcard("play", typed="q").lines[-1] == "You leave with 1,000 chips."


def test_a_bots_secret_bet_is_not_told_and_the_hand_can_be_resumed(upcard):
    flags = (*ONE_BOT, "--rounds", 1, "--secret-bet")
    assert "Bets: you 100, Bot Ada in secret." in upcard(*flags, typed="100", cards=YOU_WIN).lines
    run = upcard(*flags, typed="y/s", cards=YOU_WIN)
    assert any(line.startswith("Bot Ada, for a secret bet:") for line in run.lines)
    assert "You win the tournament!" in run.lines


def test_the_word_secret_may_come_before_the_amount(upcard):
    run = upcard(*ONE_BOT, "--rounds", 1, "--secret-bet", typed="secret 100/s", cards=YOU_WIN)
    assert "1st: Player, with 1,100 chips." in run.lines


def test_a_tournament_that_is_open_elsewhere_is_not_passed_over_in_silence(upcard, monkeypatch):
    def refuse_once(*_):
        monkeypatch.setattr(tournament, "claim", claim)
        raise InUse("In use.")

    upcard(*ONE_BOT, typed="100", cards=YOU_WIN)
    claim = tournament.claim
    monkeypatch.setattr(tournament, "claim", refuse_once)
    assert "is open in another terminal" in upcard(*ONE_BOT).lines[0]


def test_the_bots_play_on_without_a_player_who_is_out(upcard):
    cards = "TS TD TC TH 6D KS KD 9C"
    run = upcard("tournament", "--bots", 2, "--chips", 100, "--seed", 1, typed="100/s", cards=cards)
    assert "3rd: Player, with 0 chips, out after round 1." in run.lines
