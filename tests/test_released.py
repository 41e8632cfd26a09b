"""What a release stored opens whole, and shows what it showed then."""

import csv
import json
import shutil
import tomllib

import pytest

from tests.support import DATA
from tests.web.client import Client
from tests.web.live import live_server
from upcard import load_rules
from upcard.strategy.build import build_strategy
from upcard.strategy.files.strategy_file import plan_game

RELEASED = DATA / "released"


def restored(name, data):
    data.mkdir()
    shutil.copy(RELEASED / name / "upcard.sqlite", data)
    return RELEASED / name


@pytest.fixture
def release(data):
    return restored("0.1.0", data)


def text(path):
    return path.read_text(encoding="utf-8")


def json_lines(lines):
    return [json.loads(line) for line in lines.splitlines()]


def as_in(then, now):
    """Today's JSON, less the keys that were added since."""
    if isinstance(then, dict):
        return {key: as_in(then[key], now[key]) for key in then}
    if isinstance(then, list):
        return [as_in(*pair) for pair in zip(then, now, strict=True)]
    return now


@pytest.mark.parametrize("page", [3, 1000])
def test_the_history_is_whole(upcard, release, monkeypatch, page):
    monkeypatch.setattr("upcard.table.history._PAGE", page)
    rows = list(csv.DictReader(text(release / "history.csv").splitlines()))
    assert as_in(rows, list(csv.DictReader(upcard("history", "--format", "csv").lines))) == rows
    rounds = json_lines(text(release / "history.jsonl"))
    assert as_in(rounds, json_lines(upcard("history", "--json").out)) == rounds


def test_an_exported_history_replays_to_the_same_results(upcard, release):
    then = json_lines(text(release / "history.jsonl"))
    now = json_lines(upcard("replay", release / "history.jsonl", "--json").out)
    assert [line["net"] for line in now] == [line["net"] for line in then]


def test_the_drills_are_kept(upcard, release):
    then = json.loads(text(release / "drills.json"))
    now = json.loads(upcard("drill", "--name", "Ann", "--progress", "--json").out)
    assert as_in(then, now) == then


def test_the_terminals_hand_is_resumed(upcard, release):
    said = upcard("play", "--name", "Ann", typed="stand").out
    assert "Dealer has 17. Ann wins 19. Ben loses 11." in said
    assert "983 chips" in said


def test_the_browsers_hand_is_resumed(release, data):
    then = json.loads(text(release / "table.json"))
    with live_server(data) as server:
        player = Client(server.port, then["view"]["id"], then.pop("token"))
        now = {
            "view": player.view(),
            "rounds": player.ok("GET", "rounds?last=3")["rounds"],
            "after_standing": player.say("stand"),
        }
        record = player.ok("GET", "shoes/1")
    assert as_in(then, now) == then
    downloaded = json.loads(text(release / "shoe.json"))
    assert as_in(downloaded, record) == downloaded


def test_a_fairness_record_holds(upcard, release):
    assert upcard("verify", release / "shoe.json", "--my-seed", "lucky-7").status == 0


def test_a_strategy_means_the_same_in_one_file_or_in_parts(release):
    rules, written = load_rules("downtown"), tomllib.loads(text(release / "strategy.toml"))
    whole = build_strategy(rules, release / "strategy.toml")
    parts = {"indices": release / "indices.csv", "ramp": written["ramp"]}
    assert whole == build_strategy(rules, release / "chart.csv", **parts)
    assert [play.index for play in whole.indices] == [row["index"] for row in written["indices"]]


@pytest.mark.parametrize("name", sorted(path.name for path in RELEASED.glob("format-*")))
def test_a_later_format_answers_as_it_did_and_its_hands_are_resumed(name, data):
    visits = json_lines(text(restored(name, data) / "visits.jsonl"))
    with live_server(data) as server:
        for visit in visits:
            client, then = Client(server.port, token=visit["token"]), visit["answer"]
            assert as_in(then, client.ok(visit["method"], visit["path"], visit["body"])) == then


def test_a_challenges_fairness_record_holds(upcard):
    assert upcard("verify", RELEASED / "format-3" / "shoe.json").status == 0


@pytest.mark.filterwarnings("ignore::upcard.game.remarks.Remark")
def test_a_plan_keeps_its_game_and_every_habit():
    rules = plan_game(path := RELEASED / "format-2" / "plan.toml")
    plan = build_strategy(rules, path)
    assert (rules.decks, rules.hit_soft_17, rules.max_hands) == (2, True, 4)
    assert (plan.ramp.unit, plan.ramp.units(2), plan.ramp.spots_at(2)) == (25, 4, 2)
    assert (plan.enter_at, plan.leave_below, plan.table_change) == (1, -1, 5)
    assert (plan.side_count, plan.max_rise, plan.max_fall) == ("ace", 2, 4)
    assert (plan.play_errors, plan.count_errors, plan.deck_error) == (0.02, 0.01, 0.5)
