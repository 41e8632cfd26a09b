"""`upcard review` and `upcard drill`, in a pipe and at a terminal."""

import json
import os
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.support import DATA
from tests.table.rigging import say, stacked
from tests.terminal.driving import Terminal
from upcard import Rules, UpcardError
from upcard.cli.commands import drill, review
from upcard.coach.drills.problem import Topic
from upcard.coach.review import file
from upcard.store import players
from upcard.store.database import Database
from upcard.table import seating
from upcard.table.table import Table

BUST = {"cards": "TS 6H 6D KC QS", "bets": [10], "actions": ["hit"]}
BUST_COST = 10 * (0.425430496213535 - 0.157516257884449)  # See tests/data/solver.
TWO_SEATS = {"cards": "TS TD 6H 6D KD KC QS 9S", "bets": [10, 20], "actions": ["hit", "stand"]}


def run(command, *arguments, typed=""):
    result = CliRunner().invoke(
        command.app, map(str, arguments), typed, {"COLUMNS": "80"}, catch_exceptions=False
    )
    assert result.exit_code == 0, result.output
    return result.stdout


def record(*arguments):
    return json.loads(run(review, *arguments, "--json"))


@pytest.fixture
def written(tmp_path):
    def write(*rounds):
        path = tmp_path / "rounds.jsonl"
        path.write_text("".join(json.dumps(each) + "\n" for each in rounds))
        return path

    return write


def lose_a_round(name, bet):
    with Database.in_folder(Path(os.environ["UPCARD_DATA"])) as database:
        player = players.local_player(database, name)
        table = Table.create(database, Rules(), "online", shoes=stacked(BUST["cards"]))
        table.apply(seating.sit, player)
        say(table, player, f"bet {bet}")
        say(table, player, "hit")


def test_a_files_json_has_the_promised_keys(written):
    done = record(written(BUST))
    assert done["net"] == -10 == done["expected"] + done["mistakes"] + done["luck"]
    (decision,) = done["decisions"]
    assert [decision[key] for key in ("hand", "up", "played", "best")] == [
        *("T6", "6", "hit", "stand")
    ]
    assert decision["cost"] == pytest.approx(-done["mistakes"]) == pytest.approx(BUST_COST)


def test_every_kind_of_round_is_reviewed_at_its_right_result():
    lines = (DATA / "legal.jsonl").read_text().splitlines()
    net = sum(sum(json.loads(line)["net"]) for line in lines)
    assert record(DATA / "legal.jsonl")["net"] == pytest.approx(net)


def test_the_screen_shows_the_account_the_hour_the_decisions_and_the_chart(written):
    text = " ".join(run(review, written(BUST), "--rounds-per-hour", 60).split())
    assert "In 1 round you lost 10. The game -0.07" in text
    assert "Mistakes -2.68 in 1 of 1 decision Luck -7.25" in text
    assert "At 60 rounds an hour and these bets, these mistakes cost 160.75 an hour" in text
    assert "1 T,6 against 6 hit stand 10 2.68" in text
    assert "16 . . . . H! . . . . ." in text


def test_a_mistake_after_a_double_is_listed_with_the_first_bet(written):
    rescue = {"rules": "spanish", "cards": "6S 6H 5D 9C 9H 5S", "actions": ["double", "surrender"]}
    assert re.search(r"rescue +stand +10 ", run(review, written(BUST | rescue)))


def test_a_seat_and_the_last_rounds_can_be_chosen(written):
    path = written(BUST, TWO_SEATS)
    nets = [record(path, *flags)["net"] for flags in ([], ["--seat", 2], ["--last", 1])]
    assert nets == [0, 20, 10]


def test_the_costliest_decisions_can_be_tried_again(written):
    text = run(review, written(BUST, BUST), "--retry", typed="split\nh\ns\n")
    assert "'split' is no answer here" in text
    assert "Standing was better: hitting cost 2.68." in text
    assert text.endswith("Standing is right.\n\n1 of 2 right this time.\n")


def test_the_plot_has_the_three_lines(written, tmp_path):
    run(review, written(BUST), "--plot", tmp_path / "bankroll.svg")
    drawn = (tmp_path / "bankroll.svg").read_text()
    assert all(label in drawn for label in ("Actual", "with perfect play", "with your play"))


def test_bad_input_is_refused_by_name(written, tmp_path):
    path = written(BUST, BUST | {"actions": []})
    for arguments, message in [
        ([path], "rounds.jsonl, line 2: An action is missing"),
        ([tmp_path / "none"], "Cannot read"),
        ([path, "--plot", "x.gif"], "Cannot draw"),
        ([path, "--retry", "--json"], "Keep one"),
        ([path, "--name", "Ann"], "choose with --seat"),
        (["--seat", 1], "choose with --name"),
        (["--name", "Ann"], "Nobody called 'Ann'"),
    ]:
        with pytest.raises(UpcardError, match=message):
            run(review, *arguments)
    with pytest.raises(UpcardError, match="has a seat 2"):
        run(review, written(BUST), "--seat", 2)
    with pytest.raises(UpcardError, match=r"^mine\.jsonl, line 1: This is not a round"):
        file.rounds_in(b"{", "mine.jsonl")


def test_a_file_has_a_limit(written, monkeypatch):
    monkeypatch.setattr(file, "MAX_ROUNDS", 2)
    assert record(written(BUST, BUST))["rounds"] == 2
    with pytest.raises(UpcardError, match="holds 3 rounds"):
        record(written(BUST, BUST, BUST))


def test_with_no_history_there_is_nothing_to_review_and_no_folder_is_made(data):
    assert "No rounds yet" in run(review)
    assert (record()["net"], record()["decisions"]) == (0, [])
    assert "No answers yet" in run(drill, "--progress")
    assert not data.exists()
    data.mkdir()
    assert "No answers yet" in run(drill, "--progress")
    assert not any(data.iterdir())


def test_stored_history_is_the_only_players_or_the_named_ones():
    lose_a_round("Ann", 10)
    assert record()["net"] == -10
    lose_a_round("Bob", 20)
    assert record("--name", "bob")["net"] == -20
    with pytest.raises(UpcardError, match="Several people have played here: 'Ann', 'Bob'"):
        record()
    with pytest.raises(UpcardError, match="Did you mean 'Bob'"):
        record("--name", "Bobb")


@pytest.mark.parametrize("topic", Topic)
def test_every_drill_works_in_a_pipe_and_is_remembered(topic):
    text = run(drill, topic, "--questions", 3, "--pace", 10, typed="s\nn\n1\n" * 3)
    (scores,) = json.loads(run(drill, "--json"))["progress"][topic]
    assert scores["answers"] == 3
    assert f"{scores['right']} of 3 right" in text
    assert f"{topic}: {scores['right']} of 3 right in all" in run(drill, topic, "--progress")


def test_in_lines_the_full_table_tells_each_card_once():
    """A listener who counts every card that is named gets every count right."""
    text = run(drill, "table", "--seed=1", "--set=decks=2", typed="s\nh\np\nn\n0\n" * 40)
    count, checked = 0, 0
    for line in text.splitlines():
        if line.startswith("A fresh shoe"):
            count = 0
        elif right := re.search(r"The count is (\S+),", line):
            assert int(right[1]) == count
            checked += 1
        else:
            count += len(re.findall(r"\b[2-6] of [a-z]+s\b", line))
            count -= len(re.findall(r"(10|jack|queen|king|ace) of [a-z]+s\b", line))
    assert checked > 10


def test_a_drill_starts_with_a_mistake_from_the_table():
    lose_a_round("Player", 10)
    text = run(drill, typed="s\nq\nh\n")
    assert "Problem 1, one that you missed before\nDealer: 6 of" in text
    assert "1 of 1 right" in text


def test_a_seed_repeats_a_drill_whatever_came_before():
    first, second = (run(drill, "Decks", "--seed", 3, typed="9\n" * 6) for _ in range(2))
    assert first.rpartition("typically")[0] == second.rpartition("typically")[0] != ""


def test_an_unknown_drill_gets_the_nearest():
    with pytest.raises(UpcardError, match="Did you mean 'true-count'"):
        run(drill, "truecount")


def test_at_a_terminal_cards_flash_by_and_are_gone_when_the_count_is_asked():
    flags = ("--pace", 0.1, "--seed", 1, "--ascii")
    with Terminal("drill", "running-count", *flags, size=(60, 24)) as terminal:
        terminal.wait_for("Press any key")
        terminal.press(" ")
        terminal.wait_for(".----.")
        assert ".----." not in terminal.wait_for("Type a number")
        terminal.press("x-27\x7f\r")
        assert "running count? -2\n" in terminal.wait_for("Right. The count is -2.")
        terminal.wait_for("Problem 2")
        terminal.child.sendintr()
        terminal.wait_for("1 of 1 right")
        assert (terminal.wait_for_exit(), terminal.child.getecho()) == (0, True)


@pytest.mark.parametrize(("height", "repeated"), [(10, True), (100, False)])
def test_a_review_that_is_longer_than_the_screen_ends_with_its_account(
    upcard, written, monkeypatch, height, repeated
):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("LINES", str(height))
    assert (", luck " in upcard("review", written(BUST)).lines[-1]) == repeated
