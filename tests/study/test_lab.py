"""The Lab's routes give the figures of the lab's own functions and commands."""

import math
import threading

import pytest

import upcard
from tests.study.calls import a_plan, ask, new_player, refused, steps
from tests.web.client import eventually
from upcard.game.errors import UpcardError
from upcard.game.load import parse_rules
from upcard.game.remarks import collected, remark
from upcard.strategy.build import build_strategy
from upcard.strategy.files.strategy_file import plan_game
from upcard.web.study.work import planning, researching
from upcard.web.study.work.jobs import in_steps

ROUNDS, SEED = "2e6", 7
DEEP = {"preset": "usual", "decks": 1, "penetration": 0.7, "min_bet": 10}
BETS = (0, 10, 1), (1, 40, 1), (2, 100, 1)


def run(client, plan, hands=1):
    body = {"plan": plan, "hands": hands, "rounds": ROUNDS, "seed": str(SEED)}
    return steps(client, "lab/run", body)[-1]["result"]["key"]


@pytest.fixture(scope="module")
def price(casino):
    """The figures of some bets, all from one run."""
    key = run(casino.lobby, a_plan(rules=DEEP))

    def figures(*bets, fit=None, **changes):
        plan = a_plan(*bets, **{"rules": DEEP} | changes)
        return ask(casino.lobby, "lab/figures", {"run": key, "plan": plan, "fit": fit})

    figures.key = key
    return figures


def values(figures):
    return {name: figure["value"] for name, figure in figures["money"].items()}


def test_a_ramp_has_the_figures_that_the_lab_gives_it(price):
    report = upcard.score_ramp(
        parse_rules(DEEP),
        ramp="0:1,1:4,2:10",
        bet=10,
        bankroll=10_000,
        rounds=ROUNDS,
        seed=SEED,
    )
    shown = price(*BETS)
    assert values(shown) == pytest.approx({name: report.record()[name] for name in shown["money"]})
    assert all(figure["error"] for figure in shown["money"].values())
    assert sum(row["frequency"] for row in shown["by_count"]) == pytest.approx(1)


def test_the_pace_scales_the_win_and_twice_the_bankroll_squares_the_risk(price):
    before, after = values(price(*BETS)), values(price(*BETS, pace="50", bankroll=20_000))
    assert after["win_per_hour"] == pytest.approx(before["win_per_hour"] / 2)
    assert math.log(after["risk_of_ruin"]) == pytest.approx(2 * math.log(before["risk_of_ruin"]))
    assert (after["score"], after["n0"]) == (before["score"], before["n0"])


def test_a_fit_keeps_to_its_limits_and_its_bets_price_the_same_again(price):
    table = DEEP | {"min_bet": 15, "max_bet": 100}
    fitted = price(fit={"spread": 6}, rules=table)
    chips = [step["chips"] for step in fitted["bets"]]
    assert 15 <= min(chips) < max(chips) <= min(100, 6 * min(chips))
    assert values(fitted)["risk_of_ruin"] <= 0.05
    assert "most an hour" in fitted["summary"]
    again = price(*(step.values() for step in fitted["bets"]), rules=table)
    assert values(again) == pytest.approx(values(fitted))
    assert "safest" in price(fit={"spread": 6}, rules=table, bankroll=300)["summary"]


def test_a_long_run_gives_a_first_look_before_it_ends(casino, monkeypatch):
    monkeypatch.setattr(planning, "FIRST_LOOK", 100_000)
    news = steps(casino.lobby, "lab/run", {"plan": a_plan(), "hands": 2, "rounds": "5e5"})
    assert [step["result"]["rounds"] for step in news if step["result"]] == [100_000, 500_000]
    assert [step for step in news if step["done"] == step["total"]] == news[-1:]


def test_a_run_is_fetched_from_the_worker_that_made_it(price, monkeypatch):
    """Here both workers share one store, so the first look into it is made to miss."""
    expected, kept, asked = price(*BETS), planning._kept, []

    def missing_at_first(key):
        asked.append(key)
        return kept("" if len(asked) == 1 else key)

    monkeypatch.setattr(planning, "_kept", missing_at_first)
    assert price(*BETS) == expected
    assert len(asked) == 3


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"run": "gone"}, "no longer has that run"),
        ({"plan": a_plan((0, 10, 1), (2, 50, 2))}, "needs a simulation of its own"),
        ({"plan": a_plan((0, 0, 1))}, "never bets"),
        ({"plan": a_plan(*BETS, pace="brisk")}, "rounds an hour"),
        ({"plan": a_plan(*BETS, risk="5")}, "such as 5%"),
    ],
)
def test_what_cannot_be_priced_is_refused(casino, price, changes, words):
    body = {"run": price.key, "plan": a_plan(*BETS)} | changes
    status, message = refused(casino.lobby, "lab/figures", body)
    assert (status, words in message) == (400, True), message


def test_a_downloaded_plan_is_one_that_the_commands_read(casino, tmp_path):
    habits = {"indices": "illustrious-18", "leave_below": "-2", "max_rise": "2"}
    plan = a_plan((0, 15, 1), (2, 25, 2), rules=DEEP, strategy=habits)
    file = tmp_path / "plan.toml"
    file.write_bytes(ask(casino.lobby, "lab/plan.toml", {"plan": plan, "title": "Mine"}))
    read = build_strategy(rules := plan_game(file), file)
    assert (rules.decks, rules.min_bet, str(read.ramp), read.ramp.unit) == (1, 10, "0:3,2:2x5", 5)
    assert (len(read.indices), read.leave_below, read.max_rise) == (18, -2, 2)


def test_found_indices_can_be_played(casino, monkeypatch):
    monkeypatch.setattr(researching, "STATES", 100)
    body = {"plan": a_plan(*BETS, rules=DEEP), "top": 6, "split_tens": False}
    found = steps(new_player(casino), "lab/indices", body)[-1]["result"]
    hands = [index["hand"] for index in found["indices"]]
    assert "insurance" in hands
    insurance = found["indices"][hands.index("insurance")]["gain"]["value"]
    assert 400 < insurance < 3000  # In chips: about 0.1% of the top bet, 10,000 times.
    assert not any(hand.startswith("pair T") for hand in hands)
    played = build_strategy(parse_rules(DEEP), indices=found["text"], opens_files=False)
    assert [play.index for play in played.indices] == [each["index"] for each in found["indices"]]


def test_a_function_in_steps_passes_on_its_remarks_and_its_refusal():
    def work(progress):
        remark("Assumed.")
        progress("Dealing", 1, 2)
        raise UpcardError("No.")

    job = in_steps(work)
    with collected() as remarks:
        assert next(job) == {"stage": "Dealing", "done": 1, "total": 2, "result": None}
    assert remarks == ["Assumed."]
    with pytest.raises(UpcardError, match="No"):
        next(job)


def test_a_job_that_is_dropped_ends_its_thread():
    threads = []

    def endless(progress):
        threads.append(threading.current_thread())
        while True:
            progress("Dealing", 0, 1)

    job = in_steps(endless)
    next(job)
    job.close()
    eventually(lambda: not threads[0].is_alive())
