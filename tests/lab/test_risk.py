"""The risk formulas, against bankrolls that the simulator plays out."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import upcard
from tests.lab.studies import WORK, agrees, setup_of
from tests.simulator.reference import CHART, RAMP, published
from upcard import assess_risk
from upcard.game.errors import UpcardError
from upcard.game.rules import Rules
from upcard.lab.bankroll.risk import Risk, RiskQuery
from upcard.lab.bankroll.ruin import Walk, random_paths, trip_bankroll
from upcard.lab.bankroll.trips import play_bankrolls, risk_of_strategy
from upcard.lab.sampling.estimate import Estimate, jackknife, propagate
from upcard.simulator.simulate import simulate

TRIP = RiskQuery(unit=1, bankroll=300, risk=0.05, hours=100, rounds_per_hour=100)


@pytest.mark.parametrize(
    ("case", "parts", "bankroll"),
    [("ramp_indices", {"ramp": RAMP, "indices": "illustrious-18"}, 300), ("flat_basic", {}, 100)],
)
def test_a_trip_goes_as_the_formulas_say(case, parts, bankroll):
    figures = published(case)
    walk = Walk(figures["ev"], figures["sd"], bankroll)
    played = play_bankrolls(setup_of(strategy=CHART, **parts), bankroll, 10_000, 3000, WORK)
    assert played.ruined.value > 0.2
    assert agrees(played.ruined, walk.risk_within(10_000))
    assert agrees(played.ahead, walk.chance_above(0, 10_000))


def test_a_life_goes_as_the_formula_says():
    """In so good a game, whoever lasts 20,000 rounds is safe."""
    rules, parts = Rules(decks=1), {"ramp": "0:1,2:8", "indices": "illustrious-18"}
    game = simulate(rules, rounds=2e7, seed=2, **parts)
    walk = Walk(game.ev, game.sd, 150)
    assert walk.risk_within(20_000) == pytest.approx(walk.risk(), abs=0.005)
    played = play_bankrolls(setup_of(rules, **parts), 150, 20_000, 1500, WORK)
    assert agrees(played.ruined, walk.risk())


def test_the_formulas_are_those_of_a_tossed_coin():
    """Worked out toss by toss: 51% to win one unit, from a bankroll of 40."""
    chances = np.zeros(2100)
    chances[40] = 1
    for _ in range(2001):
        chances[1:], lost = np.append(0, 0.51 * chances[1:-1]), 0.49 * chances[1:]
        chances[:-1] += lost
    walk = Walk(0.02, math.sqrt(1 - 0.02**2), 40)
    assert walk.risk() == pytest.approx((0.49 / 0.51) ** 40, abs=1e-3)
    assert walk.risk_within(2001) == pytest.approx(chances[0], abs=1e-3)
    assert walk.chance_above(0, 2001) == pytest.approx(chances[41:].sum(), abs=1e-3)
    assert walk.quantile(0.75, 2001) == pytest.approx(
        chances.cumsum().searchsorted(0.75) - 40, abs=1
    )


@given(st.floats(-1, 1), st.floats(0.1, 100), st.floats(1e-6, 0.99), st.integers(1, 10**9))
def test_a_trips_bankroll_runs_the_risk_that_was_asked(ev, sd, risk, rounds):
    walk = Walk(ev, sd, trip_bankroll(ev, sd, risk, rounds))
    assert walk.risk_within(rounds) == pytest.approx(risk, rel=1e-4)
    assert walk.risk_within(rounds) <= walk.risk() + 1e-12


def test_with_no_bankroll_given_it_is_the_one_for_the_risk():
    risk = Risk(RiskQuery(10, None, 0.05, 100, 100), Estimate(0.0136), Estimate(3.3))
    assert risk.bankroll == pytest.approx(10 * 3.3**2 / (2 * 0.0136) * math.log(20))
    assert risk.risk_of_ruin == pytest.approx((0.05, 0))


@pytest.mark.parametrize("ev", [0, -0.005])
def test_with_no_edge_ruin_is_certain_and_no_bankroll_is_enough(ev):
    record = Risk(TRIP, Estimate(ev), Estimate(1.15)).record()
    assert (record["risk_of_ruin"], record["bankroll_needed"], record["n0"]) == (1, None, None)
    assert 0 < record["trip_risk_of_ruin"] < 0.05


def test_a_ruined_path_stays_ruined():
    nets = random_paths(Walk(0, 1, 20), 10_000, seed=1).nets
    ruined = nets == -20
    assert ruined[:, -1].any()
    assert nets.min() == -20
    assert (ruined == np.logical_or.accumulate(ruined, axis=1)).all()


def test_a_ramp_that_never_comes_to_bet_is_refused():
    with pytest.raises(UpcardError, match="hardly ever bets"):
        risk_of_strategy(setup_of(ramp="0:0,90:1"), TRIP, 100_000, WORK)


def test_the_jackknifes_error_of_a_mean_is_the_textbooks():
    values = np.array([3.0, 1, 4, 1, 5, 9])
    found = jackknife(np.column_stack([values, np.ones(6)]), lambda sums: sums[0] / sums[1])
    assert found == pytest.approx((values.mean(), values.std(ddof=1) / math.sqrt(6)))


def test_independent_errors_add_as_squares():
    assert propagate(lambda a, b: a - b, Estimate(10, 3), Estimate(2, 4)) == (8, 5)


@pytest.mark.parametrize("up", [0.49, 0.5, 0.51])
def test_the_chance_of_a_goal_is_the_gamblers_ruin_of_a_coin(up):
    odds = (1 - up) / up
    exact = 60 / 85 if up == 0.5 else (1 - odds**60) / (1 - odds**85)
    risk = assess_risk(ev=2 * up - 1, sd=1, bet=10, bankroll=600, goal=250)
    assert risk.record()["chance_of_goal"] == pytest.approx(exact, abs=2e-4)


def test_a_goal_far_out_of_reach_does_not_overflow():
    assert Walk(-1, 0.01, 1e12).chance_of_winning(1e12) == 0


def test_a_player_who_leaves_is_told_how_often():
    plan = {"ramp": "0:1,2:4", "rounds": 1e6, "seed": 1, "table_change": 5, "leave_below": -1}
    played = upcard.simulate("downtown", **plan)
    risk = upcard.assess_risk("downtown", bankroll=1000, **plan).record()
    expected = 100 * played.departures / played.rounds
    assert risk["departures_per_hour"] == pytest.approx(expected, rel=0.02)
