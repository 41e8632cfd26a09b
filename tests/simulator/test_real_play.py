"""Hands by count, wonging, cover, a side count and errors, as a result shows them."""

import math
from dataclasses import replace

import numpy as np
import pytest

from tests.strategy.charts import CHART
from upcard.game.errors import UpcardError
from upcard.game.presets import PRESETS
from upcard.game.remarks import collected
from upcard.simulator.blocks import traced_rounds
from upcard.simulator.simulate import simulate
from upcard.simulator.states import betting_counts, dealt_states
from upcard.strategy.player import StrategyPlayer

RULES = PRESETS["vegas-strip"]
RAMP = "0:1,2:4,4:12"


def run(rounds=1e6, **keywords):
    return simulate(RULES, rounds=rounds, seed=1, strategy=CHART, **keywords)


def test_two_hands_have_the_published_variance_and_covariance():
    """Wizard of Odds, "Variance in Blackjack" (appendix 4): 1.303 a hand, and 0.479."""
    result = run(3e6, spots=2)
    assert result.tally.by_spot[0].variance == pytest.approx(1.303, abs=0.015)
    assert result.covariance == pytest.approx(0.479, abs=0.015)
    assert result.sd**2 / 2 == pytest.approx(1.303 + 0.479, abs=0.015)


def test_each_count_is_played_on_its_own_hands():
    result = run(ramp="0:1,2:2x4")
    high = sum(row.frequency for row in result.by_true_count if row.true_count >= 2)
    assert result.average_bet == pytest.approx(1 - high + 8 * high)
    rows = {row.true_count: row for row in result.by_true_count}
    assert rows[1].sd == pytest.approx(math.sqrt(1.3), abs=0.03)
    assert rows[2].sd == pytest.approx(math.sqrt((1.3 + 0.48) / 2), abs=0.03)
    assert math.isnan(result.tally.by_spot[1].covariance)


@pytest.mark.parametrize(
    ("keywords", "message"), [({"spots": 2}, "Keep one"), ({"others": 6}, "do not fit")]
)
def test_hands_by_count_must_fit(keywords, message):
    with pytest.raises(UpcardError, match=message):
        run(ramp="0:1,2:2x4", **keywords)


def test_a_table_change_adds_rounds_that_win_nothing():
    with collected() as remarks:
        free = run(200_000, ramp=RAMP, leave_below=0)
    assert "Leaving is taken as free" in remarks[0]
    with collected() as remarks:
        costly = run(200_000 + 5 * free.departures, ramp=RAMP, leave_below=0, table_change=5)
    assert not remarks
    assert (costly.departures, costly.rounds_lost) == (free.departures, 5 * free.departures)
    assert costly.tally.total.net == free.tally.total.net
    assert free.departures > 10_000


@pytest.mark.parametrize("rounds", [1, 7, 1000])
def test_a_long_table_change_does_not_overrun_the_rounds(rounds):
    result = run(rounds, leave_below=5, table_change=100)
    assert sum(row.rounds for row in result.by_true_count) + result.rounds_lost == rounds


def test_a_table_change_without_leaving_is_remarked_on():
    with collected() as remarks:
        run(1, table_change=5)
    assert "is not used" in remarks[0]


def test_score_and_n0_need_a_clear_edge():
    result = run(ramp=RAMP, enter_at=2)
    assert result.score == pytest.approx(1e6 * (result.ev / result.sd) ** 2)
    assert result.n0 == pytest.approx((result.sd / result.ev) ** 2)
    losing = run().record()
    assert (losing["score"], losing["n0"], losing["covariance"]) == (None, None, None)


def test_the_rounds_after_entering_price_any_ramp():
    tally, ramped = run(enter_at=2).tally, run(ramp=RAMP, enter_at=2)
    nets = {count: sums.net for count, sums in tally.by_count.items()}
    for count, sums in tally.watched.items():
        nets[count] -= sums.net
    units = ramped.setup.strategy.ramp.units
    assert sum(units(count) * net for count, net in nets.items()) == ramped.tally.total.net
    assert max(tally.watched) == 1


def test_cover_limits_the_bets_on_the_same_cards():
    setups = run(1, ramp=RAMP).setup, run(1, ramp=RAMP, max_rise=2, max_fall=2).setup
    free, covered = (next(traced_rounds(setup, 1)) for setup in setups)
    assert (free["net"] == covered["net"]).all()
    changes = covered["bet"][1:] / covered["bet"][:-1]
    assert (changes.min(), changes.max(), covered["bet"].max()) == (0.5, 2, 12)


def test_a_side_count_bets_by_the_aces_and_plays_as_before():
    plain = run(1, count="hi-opt-ii", ramp=RAMP).setup
    sided = run(1, count="hi-opt-ii", ramp=RAMP, side_count="ace").setup
    assert (next(traced_rounds(plain, 1))["net"] == next(traced_rounds(sided, 1))["net"]).all()
    states = dealt_states(sided, 1, range(1))
    unseen = states.unseen.sum(axis=1)
    # The running count, plus 2 for each ace beyond one in 13 cards, over the decks unseen.
    expected = (52 * states.running + 2 * (52 * states.unseen[:, 0] - 4 * unseen)) // unseen
    assert (betting_counts(sided, states) == expected).all()
    assert np.any(betting_counts(plain, states) != expected)


def test_errors_cost_money_and_follow_from_the_seed():
    erring = run(600_000, play_errors="20%", threads=1)
    assert erring.ev < run().ev - 5 * erring.standard_error
    assert erring.misplays == pytest.approx(4 * run(600_000, play_errors="5%").misplays, rel=0.04)
    errors = {"spots": 2, "play_errors": "2%", "count_errors": "2%", "deck_error": 0.5}
    assert run(300_000, threads=1, **errors) == run(300_000, threads=2, **errors)


def test_errors_too_rare_to_happen_change_nothing():
    assert run(1000, spots=2, play_errors=1e-11).tally == run(1000, spots=2).tally


def test_a_player_of_ones_own_pays_for_table_changes_but_makes_its_own_errors():
    strategy = replace(run(1, count="hi-lo").setup.strategy, leave_below=0)
    player = StrategyPlayer(strategy, RULES)
    result = simulate(RULES, rounds=300, seed=1, player=player, table_change=3)
    assert result.rounds == 300
    assert 0 < 3 * (result.departures - 1) < result.rounds_lost <= 3 * result.departures
    with pytest.raises(UpcardError, match="Leave out play_errors"):
        simulate(RULES, player=player, play_errors="2%")
