"""Shoes that a round can use up."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.solver.brute_force import BruteForce, counts
from upcard.compiler.numbering import FIRST_BUST, PAIRS, PLAYS, SPLIT
from upcard.game.actions import Verb
from upcard.game.cards import card_of, rank_counts
from upcard.game.hand import Hand
from upcard.game.legality import plays
from upcard.game.rules import Rules
from upcard.solver.decision import decision_values
from upcard.solver.kernels.splits import add_up_splits
from upcard.solver.shoe import counts_of
from upcard.solver.solution import Solution
from upcard.solver.splits import WEIGHTS

ROOMY = {"max_hands": 4, "resplit_aces": True, "double_after_split": True, "double_on": "any"}
games = st.sampled_from(
    [
        Rules(decks=1),
        Rules(**ROOMY, hit_split_aces=True, surrender="early", hit_soft_17=True),
        Rules(**ROOMY, hole_card="none", charlie=5, surrender="late"),
    ]
)
cards = st.sampled_from([*range(1, 11), 10, 10, 1, 2])
STAKES = {"stand": 1, "hit": 1, "surrender": 1, "double": 2, "split": 8}


@pytest.mark.parametrize(
    ("ranks", "max_hands", "thin"),
    [
        ("A23456789TJQK" * 2, 4, False),
        ("23456789TJQK" + "A23456789TJQK", 2, True),
        ("AAAA2222333344445555666677", 2, False),
        ("AAAA2222333344445555666677", 4, True),
        ("A" * 20 + "2" * 10, 2, True),
    ],
)
def test_a_shoe_is_thin_under_26_cards_or_where_a_round_might_run_out(ranks, max_hands, thin):
    assert Solution(Rules(max_hands=max_hands), counts(ranks)).thin is thin


def test_a_thin_shoe_that_cannot_run_out_is_still_exact():
    rules, ranks = Rules(max_hands=1), "A56789TTTT"
    assert Solution(rules, counts(ranks)).ev == pytest.approx(
        BruteForce(rules, ranks).ev(), abs=1e-12
    )


def test_a_dealer_who_cannot_finish_draws_from_a_fresh_pack():
    rules = Rules(decks=1)
    from_a_pack = Solution(rules, counts("A23456789TJQK" * 4 + "6")).dealer("6")
    solution = Solution(rules, counts("T6623"))
    assert solution.actions("T6", up="6")["stand"] == pytest.approx(2 * from_a_pack["bust"] - 1)
    assert Solution(rules, counts("623")).dealer("6") == pytest.approx(from_a_pack)


def test_the_last_card_is_used_if_it_finishes_the_dealer():
    assert Solution(Rules(), counts("T89T")).actions("T8", up="9")["stand"] == -1


def test_a_shoe_that_cannot_deal_is_valued_as_a_pack():
    assert Solution(Rules(), counts("5T")).ev == Solution(Rules(), rank_counts(1)).ev


@pytest.mark.parametrize(("points", "up", "best"), [((10, 10), 6, "stand"), ((10, 2), 9, "hit")])
def test_advice_stays_sensible_with_no_card_left(points, up, best):
    hand = Hand(tuple(map(card_of, points)))
    values = decision_values(Rules(), [0] * 10, hand, card_of(up), (Verb.HIT, Verb.STAND))
    assert max(values, key=values.get) == best


@settings(max_examples=300)
@given(games, st.lists(cards, max_size=14))
def test_every_shoe_has_a_value(rules, shoe):
    solution = Solution(rules, counts_of(shoe))
    assert solution.thin
    assert -1 <= solution.ev <= solution.ev_with_insurance + 1e-12 <= 8
    for up in set(shoe):
        chances = solution.dealer(up).values()
        assert min(chances) >= 0
        assert sum(chances) == pytest.approx(1)


def test_every_decision_is_worth_no_more_than_its_stakes():
    chance = random.Random(1)
    for _ in range(5000):
        rules = Rules(**ROOMY, hole_card=chance.choice(["peek", "none"]))
        first, hands = chance.randint(1, 10), chance.choice([1, 1, 2, 3])
        ranks = [first, first, 10, *chance.sample(range(1, 11), chance.randint(1, 6))]
        hand = Hand((card_of(first), card_of(chance.choice(ranks))), from_split=hands > 1)
        up, unseen = card_of(chance.choice(ranks)), chance.choices(ranks, k=chance.randint(0, 9))
        can = plays(hand, up, rules, hands) or (Verb.STAND,)
        values = decision_values(rules, counts_of(unseen), hand, up, can, hands)
        for verb, value in values.items():
            assert abs(value) <= (1.5 if hand.is_natural else STAKES[verb]) + 1e-9, (
                hand,
                up,
                unseen,
            )


def added_up(first, later, most_hands, short):
    """A split whose hands have these (value, value if paired, chance of a pair) at any depth."""
    one_hand = np.array([[[[*hand, short]] * 5] * 10 for hand in (first, later)], float)
    limits, values = np.array([[most] * 10 for most in most_hands]), np.zeros((FIRST_BUST, PLAYS))
    add_up_splits(one_hand, WEIGHTS, limits, np.arange(FIRST_BUST), values)
    return values[PAIRS[0], SPLIT]


@pytest.mark.parametrize("short", [False, True])
def test_resplits_add_up_where_no_card_changes_the_odds(short):
    # Each hand wins 1. A third comes unless both second cards miss, which they do 9 times in 16.
    assert added_up((1, 1, 0.25), (1, 1, 0.25), (3, 3), short) == pytest.approx(3 - 9 / 16)
    assert added_up((1, 1, 0.25), (1, 1, 0.25), (2, 3), short) == pytest.approx(2 + 1 / 4)

    hands = (0.3, -0.5, 0.25), (0.7, 0.1, 0.25)
    for most in ((4, 4), (2, 4), (4, 2)):
        assert added_up(*hands, most, short) == pytest.approx(added_up(*hands, most, not short))
