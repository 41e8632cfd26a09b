"""The ceiling, and what a count captures of it."""

import numpy as np
import pytest

from tests.lab.studies import WORK, agrees, setup_of
from tests.simulator.reference import rows
from upcard.game.rules import Rules
from upcard.lab.counts.ceiling import find_ceiling
from upcard.lab.sampling.estimate import Estimate
from upcard.simulator.states import dealt_states
from upcard.solver.solution import Solution, solve


def test_the_counter_bets_and_wins_as_the_reference_did():
    ceiling = find_ceiling(setup_of(), 140, WORK)
    good = [row for row in rows("true_count.csv", "strategy", "basic") if row["ev"] > 0]
    assert ceiling.bets_from == 1
    assert agrees(ceiling.count_bets, sum(row["frequency"] for row in good))
    assert agrees(ceiling.count_gain, sum(row["frequency"] * row["ev"] for row in good))
    assert 0 < ceiling.captured.value < ceiling.captured_with_perfect_play.value < 1


def test_the_picked_shoes_tell_what_shoes_taken_at_random_do():
    setup = setup_of(Rules(decks=1, penetration=0.5))
    ceiling = find_ceiling(setup, 100, WORK)
    shoes = np.random.default_rng(1).choice(dealt_states(setup, 7, range(20)).unseen, 200)
    values = np.array([Solution(setup.rules, shoe).ev_with_insurance for shoe in shoes])
    for ours, plain in ((ceiling.favourable, values > 0), (ceiling.gain, values.clip(0))):
        assert agrees(ours, plain.mean(), plain.std() / np.sqrt(len(plain)))


def test_a_shoe_shuffled_every_round_is_always_the_full_shoe():
    rules = Rules(penetration=0)
    ceiling = find_ceiling(setup_of(rules), 100, WORK)
    assert ceiling.ev == pytest.approx((solve(rules).ev, 0))
    assert ceiling.favourable == ceiling.gain == Estimate(0)
    assert ceiling.captured is ceiling.bets_from is None
