"""Generated indices: against published ones, exact arithmetic, and play."""

import math
from dataclasses import replace

import numpy as np
import pytest

from tests.lab.studies import REFERENCE_GAME, WORK, agrees, rows, setup_of
from upcard.game.presets import PRESETS
from upcard.game.rules import Rules
from upcard.lab.indices.control_variates import ControlVariates
from upcard.lab.indices.deviations import Deviations
from upcard.lab.indices.generate import generate_indices
from upcard.lab.sampling.shoes import sample_shoes
from upcard.simulator.simulate import simulate
from upcard.solver.solution import solve

PUBLISHED = rows("strategy/hilo_indices.csv")
RAMP = "0:1,1:3,2:7,3:12"
ONE_DECK = Rules(decks=1)


def generated(rules, states, **parts):
    return generate_indices(setup_of(rules, **{"ramp": RAMP} | parts), states, WORK, spread=None)


def index_of(found, row):
    question = {key: row[key] for key in ("hand", "up", "at_or_above", "below")}.items()
    (record,) = (record for record in found.record()["indices"] if question <= record.items())
    return record


@pytest.fixture(scope="module")
def hi_lo():
    return generated(REFERENCE_GAME, 400)


@pytest.mark.parametrize("row", PUBLISHED[:18], ids=lambda row: f"{row['hand']} v {row['up']}")
def test_the_illustrious_18_are_found_within_one(hi_lo, row):
    assert abs(index_of(hi_lo, row)["index"] - int(row["index"])) <= 1


def test_the_ranking_starts_as_the_published_one_does(hi_lo):
    gains = [index.gain.value for index in hi_lo.found]
    assert gains == sorted(gains, reverse=True)
    assert {play.name for play in hi_lo.plays[:2]} == {"insurance", "hard 16 against T"}
    assert replace(hi_lo, top=18).plays == hi_lo.plays[:18]


def test_an_index_is_less_sure_where_two_are_nearly_as_good(hi_lo):
    """A floored count of 3 stands for 3 to 4, so 3 and 4 tie where the plays break even at 3.5."""
    close, clear = [], []
    for index in hi_lo.found[:30]:
        value, error = index.break_even
        (close if abs(value % 1 - 0.48) < 2 * error else clear).append(index.certainty)
    assert np.mean(close) < 0.9 < np.mean(clear)


def test_the_fab_4_and_the_indices_that_move_with_h17():
    found = generated(replace(REFERENCE_GAME, surrender="late", hit_soft_17=True), 200)
    for row in PUBLISHED:
        if row["set"] == "fab-4" or row["index_with_h17"]:
            published = int(row["index_with_h17"] or row["index"])
            assert abs(index_of(found, row)["index"] - published) <= 1, row


def test_insurance_by_a_count_of_tens_breaks_even_where_a_third_are_tens():
    found = generated(ONE_DECK, 100, count=[4] * 9 + [-9])
    (break_even,) = (index.break_even for index in found.found if index.play.row is None)
    assert break_even.error < 0.3
    assert agrees(break_even, 52 * (13 / 3 - 4))


def test_the_simulator_wins_what_the_indices_of_an_unbalanced_count_promise():
    game, count, ramp = "downtown", "ko", "0:1,2:8"
    found = replace(generated(PRESETS[game], 140, count=count, ramp=ramp), top=25)
    plain, bent = (
        simulate(game, rounds=4e7, seed=2, count=count, ramp=ramp, indices=plays)
        for plays in ((), found.plays)
    )
    promised = sum(index.gain.value for index in found.kept)
    error = math.hypot(plain.standard_error, bent.standard_error)
    assert promised > 6 * error
    assert bent.ev - plain.ev == pytest.approx(promised, abs=3 * error + 0.1 * promised)


def test_threads_change_nothing_and_no_index_is_for_a_play_that_the_game_lacks():
    setup = setup_of(replace(ONE_DECK, insurance=False, max_hands=1), ramp=RAMP)
    one, three = (
        generate_indices(setup, 100, replace(WORK, threads=threads), spread=None)
        for threads in (1, 3)
    )
    assert one.record() == three.record()
    verbs = {str(verb) for play in one.plays for verb in (play.at_or_above, play.below)}
    assert verbs == {"hit", "stand", "double"}


def test_a_choice_is_weighed_as_the_solver_values_it():
    """Hard 9 against 2 is 2-7, 3-6 or 4-5, in either order."""
    choices, solution = (
        Deviations(Rules(), setup_of(Rules()).strategy.chart),
        solve(removed="5566T"),
    )
    place = [(str(c.row), c.up, c.other) for c in choices.all].index(("hard 9", 2, "double"))
    left, cards = dict(zip("A23456789T", solution.shoe, strict=True)), sum(solution.shoe)
    expected = 0
    for first, second in ("27", "36", "45"):
        values = solution.actions(first + second, up="2")
        ways = 2 * left["2"] * (left[first] - (first == "2")) * left[second]
        expected += ways / math.perm(cards, 3) * (values["double"] - values["hit"])
    chances, gains = choices.weigh(np.array(solution.shoe))
    assert choices.summed(chances * gains)[place] == pytest.approx(expected, rel=1e-9)


def test_the_residuals_of_shoes_average_to_nothing():
    setup = setup_of()
    choices = Deviations(setup.rules, setup.strategy.chart)
    controls = ControlVariates(choices, setup.strategy.count)
    sample = sample_shoes(setup, 500, lambda pool, counts: (counts, np.ones(len(counts))), 1)
    luck = np.array([controls.weigh(shoe)[1][::50] for shoe in sample])
    means = np.average(luck, axis=0, weights=[shoe.weight for shoe in sample])
    assert luck.std(axis=0).mean() > 0.01
    assert np.all(abs(means) <= 4 * luck.std(axis=0) / math.sqrt(len(sample)))


def test_the_error_of_a_gain_covers_another_sample(hi_lo):
    other = generate_indices(hi_lo.setup, 100, replace(WORK, seed=2), spread=None)
    first = {index.play.name: index.gain for index in reversed(hi_lo.found)}
    assert all(agrees(index.gain, *first[index.play.name]) for index in other.found[:10])


def test_risk_averse_indices_put_off_doubles_and_bring_surrender_forward():
    rules = replace(REFERENCE_GAME, max_hands=1, surrender="late", penetration=0.85)
    plain, averse = (
        {
            (index.play.name, index.play.decides): index.break_even
            for index in generate_indices(
                setup_of(rules, ramp=RAMP), 120, WORK, spread=None, risk_averse=risk_averse
            ).found
        }
        for risk_averse in (False, True)
    )
    double, surrender = ("hard 10 against T", "double"), ("hard 14 against T", "surrender")
    assert 1 < averse[double].value - plain[double].value < 5
    assert averse[surrender].value < plain[surrender].value
