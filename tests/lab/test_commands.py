"""`upcard lab`, as a user runs it."""

import json
import math
from pathlib import Path

import pytest
from typer.testing import CliRunner

from upcard.cli.commands.lab import app, common
from upcard.cli.commands.simulate import app as simulate_app
from upcard.game.errors import UpcardError
from upcard.game.remarks import Remark
from upcard.game.rules import Rules
from upcard.lab.amounts import read_number
from upcard.simulator.simulate import simulate
from upcard.strategy.build import build_strategy
from upcard.strategy.count import Count

GAME = "--game 'classic 1D'"
RUNS = {
    "removal": f"removal {GAME}",
    "count": f"count -1,1,1,1,1,1,0,0,0,-1 {GAME}",
    "indices": f"indices {GAME} --states 100 --seed 1",
    "ramp": f"ramp {GAME} --rounds 2e6 --seed 1 --bankroll 10,000 --risk 5%",
    "risk": f"risk {GAME} --ramp 0:1,2:8 --rounds 2e6 --seed 1 --bet 10 --bankroll 3000",
    "mistakes": f"mistakes {GAME} --ramp 0:0,2:8 --count-errors 2% --rounds 2e5 --seed 1",
    "sessions": "sessions log.csv --win-per-hour 20 --sd-per-hour 500",
    "compare": f"compare {GAME} --game online --count hi-lo,ko --rounds 1e6 --seed 1",
    "ceiling": f"ceiling {GAME} --set penetration=0.5 --states 100 --seed 1",
}


def run(arguments):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False, env={"COLUMNS": "80"})
    assert result.exit_code == 0, result.output
    return result


def record(arguments):
    return json.loads(run(f"{arguments} --json").stdout)


def words(arguments):
    return " ".join(run(arguments).stdout.split())


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("log.csv").write_text("Date,Hours,Result\n2024-03-01,3,250\n2024-03-02,6,-900\n")


SHOWN = {
    "removal": "Remove one",
    "count": "yours <",
    "indices": "insurance",
    "ramp": "The best ramp of 1-12 beats this game.",
    "risk": "trips played out card by card",
    "mistakes": "A misplay costs",
    "sessions": "This is ordinary luck for the plan.",
    "compare": "loses",
    "ceiling": "The odds are with a perfect player in",
}
KEYS = {
    "removal": "removal",
    "count": "betting_correlation insurance_correlation playing_efficiency counts",
    "indices": "indices",
    "ramp": "ramp ev standard_error sd score score_error n0 win_per_hour bets",
    "risk": "risk_of_ruin risk_of_ruin_error trip_risk_of_ruin chance_ahead bankroll_needed",
    "mistakes": "win_per_hour cost_of_a_mistake errors",
    "sessions": "hours net expected sd z",
    "compare": "rows",
    "ceiling": "favourable favourable_error captured captured_error",
}


@pytest.mark.parametrize("command", RUNS)
def test_each_command_has_json_a_screen_a_plot_and_an_example(command, monkeypatch, capsys):
    deliver, answers = common.deliver, []

    def deliver_and_keep(*answer, as_json):
        answers.append(answer)
        deliver(*answer, as_json=as_json)

    monkeypatch.setattr(common, "deliver", deliver_and_keep)
    monkeypatch.setenv("COLUMNS", "80")
    plot = "" if command == "mistakes" else "--plot figure.svg"
    found = record(f"{RUNS[command]} {plot}")
    assert all(found[key] for key in KEYS[command].split())
    assert not plot or "<svg" in Path("figure.svg").read_text("utf-8")
    assert f"Example: upcard lab {command}" in run(f"{command} --help").stdout

    deliver(*answers[0], as_json=False)
    screen = capsys.readouterr().out
    assert SHOWN[command] in screen
    assert not [line for line in screen.splitlines() if line.rstrip().endswith(("±", "…"))]


@pytest.mark.parametrize("count", ["ko", "-1,1,1,2,2,1,1,0,-1,-1.5"])
def test_a_file_of_indices_is_read_back_with_its_count(count):
    flags = f"--count={count} --ramp 0:1,2:8 --top 6 --output found.csv"
    found = record(f"{RUNS['indices']} {flags}")["indices"]
    strategy = build_strategy(Rules(), indices="found.csv")
    assert (strategy.count, len(found)) == (Count.of(count), 6)
    for play, index in zip(strategy.indices, found, strict=True):
        assert play.record(Rules()).items() <= index.items()

    with pytest.warns(Remark, match=f"These indices are for {count}, so with zen"):
        build_strategy(Rules(), indices="found.csv", count="zen")


@pytest.mark.parametrize(("second", "message"), [("zen", "for 2 counts"), ("kp", "'kp' is not a")])
def test_a_file_of_indices_names_one_count(second, message):
    Path("mixed.csv").write_text(
        "hand,up,index,at_or_above,below,for_count\n"
        f"hard 16,T,0,stand,hit,ko\nhard 15,T,4,stand,hit,{second}\n"
    )
    with pytest.raises(UpcardError, match=message):
        build_strategy(Rules(), indices="mixed.csv")


def test_a_written_strategy_is_the_one_that_was_judged():
    flags = "--indices illustrious-18 --deck-estimate half --sit-out --output mine.toml"
    found = record(f"{RUNS['ramp']} {flags}")
    assert str(build_strategy(Rules(), "mine.toml").ramp) == found["ramp"]
    played = simulate("1D", strategy="mine.toml", rounds=4e6, seed=5)
    assert played.ev == pytest.approx(found["ev"], abs=4 * found["standard_error"])
    assert played.share_played == pytest.approx(found["share_played"], abs=0.003)
    assert [bet["chips"] for bet in found["bets"] if bet["chips"] % 5] == []


def test_sessions_are_held_against_what_a_plan_wins():
    plan = f"{GAME} --ramp 0:1,2:8 --bet 10 --rounds 1e5 --seed 1 --rounds-per-hour 80"
    scored, luck = record(f"ramp {plan}"), record(f"sessions log.csv {plan}")
    assert luck["expected"] == pytest.approx(9 * 80 * 10 * scored["ev"])
    assert luck["sd"] == pytest.approx((9 * 80) ** 0.5 * 10 * scored["sd"])


def test_simulate_gives_money_once_the_unit_is_known():
    asked = f"{GAME} --ramp 0:1,2:2x4 --rounds 1e6 --seed 1 --bet 25 --bankroll 10000"
    asked += " --leave-below -3 --table-change 1"
    found = json.loads(CliRunner().invoke(simulate_app, f"{asked} --json").stdout)
    assert found["win_per_hour"] == pytest.approx(2500 * found["ev"])
    assert found["departures_per_hour"] == pytest.approx(found["departures"] / 1e4)
    risk = math.exp(-2 * found["ev"] * 400 / found["sd"] ** 2)
    assert found["risk_of_ruin"] == pytest.approx(risk)
    screen = CliRunner().invoke(simulate_app, asked).stdout
    assert all(word in screen for word in ("2x4", "SCORE", "Risk of ruin", "chips an hour"))


def test_a_game_that_cannot_be_beaten_is_called_so():
    screen = words("ramp --set penetration=0 --rounds 1e6 --seed 1 --plot flat.png")
    assert "No ramp of 1-12 beats this game." in screen
    assert "SCORE" not in screen


def test_a_spread_is_held_to_the_tables_limits():
    with pytest.warns(Remark, match="1-8 at most"):
        result = run(f"{RUNS['ramp']} --set max_bet=40 --rounds 1e5 --json")
    assert json.loads(result.stdout)["spread"] == 8


def test_risk_from_two_figures():
    asked = "risk --ev 1.36% --sd 3.3 --bankroll 1000"
    assert record(asked)["risk_of_ruin"] == pytest.approx(0.08227, abs=1e-5)
    assert "8.2% for life" in words(f"{asked} --plot fan.png")
    assert "ruin is only a matter of time" in words("risk --ev -0.005 --sd 1.15")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("count hi-low-2", "Did you mean 'hi-lo'"),
        ("count 1,1,1", "10 tags, not 3"),
        ("count" + " ko" * 101, "at most 100 counts"),
        ("removal --plot removal.gif", r"\.png, \.svg or \.pdf"),
        ("indices --states 99", "from 100 to 1,000,000"),
        ("indices --spread 8 --ramp 0:1,2:8", "Give one of them"),
        ("indices --output nowhere/found.csv", "Cannot write"),
        ("ramp --spread 0", "The spread"),
        ("ramp --spread 1001", "from 1 to 1,000"),
        ("ramp --rounds 99999", "too few"),
        ("ramp --kelly 0.5 --risk 5%", "Give one of them"),
        ("ramp --bet 12 --chip 5", "cannot make a bet of 12"),
        ("ramp --bet 1", "outside the table's limits"),
        ("ramp --output mine.csv", r"ends in \.toml"),
        ("ramp --ramp 0:1,2:4 --spread 8", "--spread is for finding them"),
        ("ramp --hands 2 --spots 2", "Keep one of them"),
        ("ramp --hands 3 --others 5", "do not fit the table"),
        ("ramp --rounds-per-hour 0", "unless 'realistic', must be a whole number from 1 to"),
        ("ramp --enter-at 900 --rounds 1e5", "never reached"),
        ("sessions log.csv", "in one of two ways"),
        ("sessions log.csv --win-per-hour 20", "in one of two ways"),
        ("sessions log.csv --ramp 0:1,2:4", "Add --bet"),
        ("risk --ev 0.01 --sd 3 --goal 0", "The goal takes a number"),
        ("risk --ev 0.01", "go together"),
        ("risk --ev 0.01 --sd 0", "The standard deviation takes a number"),
        ("risk --ev nan --sd 3", "The mean takes a number"),
        ("risk --ev 0.01 --sd 3 --risk 5", "such as 5% or 0.05"),
        ("risk --ev 0.01 --sd 3 --ramp 0:1,2:8", "take the place of a game"),
        ("compare --count hi-lo,ko --indices illustrious-18", "belong to one count"),
        ("compare --spread " + ",".join(map(str, range(1, 502))), "at most 500"),
        ("ceiling --states 1000001", "from 100 to 1,000,000"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_input_is_refused_with_its_cure(arguments, message):
    with pytest.raises(UpcardError, match=message):
        run(arguments)


@pytest.mark.parametrize(
    ("text", "number"),
    [("10,000", 10_000), ("1e4", 10_000), ("1/2", 0.5), (" 5% ", 0.05), ("−0.5%", -0.005)],
)
def test_numbers_are_read_as_people_write_them(text, number):
    assert read_number(text, "--ev", -1, 1e6, "1") == number


@pytest.mark.parametrize("text", ["0,013", "3,3", "1/0", "", "5%%", "5%3", "1.000,50", "inf"])
def test_a_number_that_might_be_misread_is_refused(text):
    with pytest.raises(UpcardError, match="takes a number"):
        read_number(text, "--ev", -1, 1e6, "1")
