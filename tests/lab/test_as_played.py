"""Two hands, wonging, cover, a side count and mistakes, each against the simulator's own sums."""

import math
import pickle

import pytest

import upcard
from tests.lab.studies import WORK, agrees, setup_of
from upcard.game.errors import UpcardError
from upcard.game.remarks import Remark
from upcard.lab.betting.mistakes import price_mistakes
from upcard.lab.indices.left_out import is_left_out, read_left_out
from upcard.strategy.indices import INDEX_SETS

GAME = "downtown"
RAMP = "0:1,1:3,2:6,3:8"
RUN = {"rounds": 2e6, "seed": 1}


def test_one_study_prices_a_ramp_on_one_hand_or_two_as_it_plays():
    study = pickle.loads(
        pickle.dumps(upcard.study_bets("vegas-strip", hands=2, rounds=4e6, seed=1))
    )
    for ramp in (RAMP, "0:1,1:2x2,3:2x6", "0:0,1:2,2:2x4"):
        priced = study.price(ramp).judged.performance
        played = upcard.simulate("vegas-strip", ramp=ramp, rounds=1e6, seed=2)
        assert agrees(priced.ev, played.ev, played.standard_error)
        assert priced.sd.value == pytest.approx(played.sd, rel=0.03)
        assert priced.average_bet.value == pytest.approx(played.average_bet, rel=0.04)
    assert not study.can_price("0:1,2:3x4")
    with pytest.raises(UpcardError, match="it has more hands"):
        study.price("0:1,2:3x4")

    one, two = (study.fit(hands=hands) for hands in (1, 2))
    assert (one.ramp.spots, two.ramp.spots_at(-1), two.ramp.spots_at(5)) == ((), 1, 2)
    assert two.score.value > one.score.value


def test_a_ramp_in_chips_is_scored_in_chips():
    with pytest.warns(Remark, match="a unit of 5 chips"):
        report = upcard.score_ramp(
            GAME, ramp="0:$15,2:$25,4:$75", bankroll=5000, others=5, rounds=1e5
        )
    record = report.record()
    assert [bet["chips"] for bet in record["bets"]] == [15, 25, 75]
    assert record["win_per_hour"] == pytest.approx(record["ev"] * 5 * 100)
    assert record["realistic_win_per_hour"] == pytest.approx(record["win_per_hour"] * 0.6)
    assert [row["chips"] for row in record["by_count"] if row["from"] in (-2, -1, 3)] == [
        15,
        15,
        25,
    ]


def test_a_unit_may_be_under_the_minimum_if_no_bet_is():
    study = upcard.study_bets(GAME, rounds=1e5).at_table(15, 500)
    record = study.price("0:3,2:5,4:15", bet=5).record()
    assert ([bet["chips"] for bet in record["bets"]], record["warnings"]) == ([15, 25, 75], [])
    with pytest.warns(Remark, match="were read as units"):
        study.price("0:15,2:25,4:75")


def test_wonging_pays_for_its_table_changes():
    wonging = {"enter_at": 1, "leave_below": 0, "table_change": 10}
    record = upcard.study_bets(GAME, **wonging, **RUN).price(RAMP).record()
    played = upcard.simulate(GAME, ramp=RAMP, **wonging, rounds=2e6, seed=2)
    assert abs(record["ev"] - played.ev) < 5 * played.standard_error
    assert record["sd"] == pytest.approx(played.sd, rel=0.01)
    assert record["share_played"] == pytest.approx(played.share_played, rel=0.01)
    assert record["departures_per_hour"] == pytest.approx(played.departures / 2e4, rel=0.01)


def test_the_price_of_cover_is_what_a_run_without_it_wins_more():
    free = upcard.score_ramp(GAME, ramp=RAMP, bet=10, rounds=1e6, seed=1)
    study = upcard.study_bets(GAME, ramp=RAMP, max_rise=1.5, max_fall=1.5, rounds=1e6, seed=1)
    covered = study.price(RAMP, bet=10)
    cost = covered.stakes.cover_cost_per_hour
    assert cost.value == pytest.approx(free.win_per_hour.value - covered.win_per_hour.value)
    assert cost.clearly_positive
    assert not study.can_price("0:1,2:4")


def test_a_ramp_fitted_under_cover_is_judged_with_it():
    report = upcard.fit_ramp(GAME, max_rise=2, bankroll=20_000, risk="5%", **RUN)
    again = upcard.score_ramp(GAME, ramp=report.ramp, max_rise=2, bankroll=20_000, **RUN)
    assert report.risk_of_ruin == again.risk_of_ruin
    assert (report.record()["fit"], report.risk_of_ruin.value <= 0.05) == ("within-risk", True)


def test_a_side_count_sharpens_the_bets_of_a_count_without_aces():
    plain, with_aces = (
        upcard.score_ramp(
            GAME, count="hi-opt-ii", ramp="0:1,3:8", side_count=side, rounds=1e7, seed=1
        )
        for side in (None, "ace")
    )
    assert with_aces.judged.performance.ev.value > plain.judged.performance.ev.value


def test_so_many_mistakes_an_hour_leave_no_edge():
    setup = setup_of(upcard.load_rules(GAME), ramp=RAMP)
    found = price_mistakes(setup, 10, 100, 4_000_000, WORK)
    share = found.break_even_share
    played = upcard.simulate(GAME, ramp=RAMP, play_errors=round(share.value, 4), rounds=4e6, seed=2)
    edge = found.flawless.ev.value
    assert abs(played.ev) < 3.5 * math.hypot(
        played.standard_error, edge * share.error / share.value
    )
    assert found.break_even.value == pytest.approx(played.misplays / 4e4, rel=0.02)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        *((text, ["pair T v 5", "pair T v 6"]) for text in ("split tens", "splitting 10s", "TT")),
        ("split 10,10 v 6", ["pair T v 6"]),
        ("insurance; double 10 vs A", ["hard 10 v A", "insurance"]),
        ("16 v 9", ["hard 16 v 9"]),
        ("surrender", []),
    ],
)
def test_plays_to_leave_out_are_read_as_people_write_them(text, names):
    gone = [play for play in INDEX_SETS["illustrious-18"] if is_left_out(play, read_left_out(text))]
    assert sorted(play.name.replace("against", "v") for play in gone) == names


@pytest.mark.parametrize("text", ["split 16", "tea", "v 6", "hit stand"])
def test_other_text_is_no_play_to_leave_out(text):
    with pytest.raises(UpcardError, match="is not a play to leave out"):
        read_left_out(text)
