"""The solver against brute force through the real engine, on shoes of a few ranks."""

import random
import zlib
from functools import partial

import pytest

from tests.random_rules import random_rules
from tests.solver.brute_force import BET, BruteForce, counts
from tests.strategy.charts import codes_for
from upcard.game.actions import Phase, Verb
from upcard.game.cards import PACK, card_of, parse_cards, parse_ranks, rank_counts
from upcard.game.hand import Hand
from upcard.game.rules import Rules
from upcard.solver.decision import decision_values
from upcard.solver.pricing import price_chart, price_policy
from upcard.solver.solution import Solution
from upcard.strategy.chart import Chart, Code
from upcard.strategy.codes import parse_code
from upcard.strategy.rows import shape_for

ACES = "AAAAA999TTTTTTTTTTTT"
EIGHTS = "AA88888TTTTTTTTTTTT"
DOUBLES = "AA55566TTTTTTTTTT"
SMALL = "AA222333TTTTTTTT"
THREES = "A33333TTTTTTTTTTTT"
LIBERAL = {"double_on": "any", "double_after_split": True}


def removed_to_leave(ranks, rules):
    gone = [
        full - left
        for full, left in zip(rank_counts(rules.decks, rules.pack), counts(ranks), strict=True)
    ]
    return [points for points, count in enumerate(gone, 1) for _ in range(count)]


def scrambled(salt):
    """A policy with no sense in it, and so with every odd case."""

    def policy(hand, up, can):
        seen = (salt, sorted(card.points for card in hand.cards), hand.from_split, up.points, can)
        number = zlib.crc32(repr(seen).encode()) >> 8
        return Verb.SPLIT if Verb.SPLIT in can and number % 5 else can[number // 5 % len(can)]

    return policy


GAMES = [
    (ACES, {"max_hands": 4, "resplit_aces": True, "blackjack_pays": "6:5"}),
    (ACES, {"max_hands": 3, "resplit_aces": True, "hit_split_aces": True, "hole_card": "none"}),
    (EIGHTS, {"max_hands": 4, "surrender": "early", "hit_soft_17": True}),
    (EIGHTS, {"max_hands": 3, "surrender": "early", "hole_card": "none"}),
    (EIGHTS, {"max_hands": 3, "surrender": "late", "hole_card": "none-original-bets"}),
    (DOUBLES, {"hole_card": "none", "surrender": "late", **LIBERAL}),
    (DOUBLES, {"hole_card": "none-original-bets", "surrender": "early", **LIBERAL}),
    (DOUBLES, {"double_on": "hard-10-11", "double_face_down": False, "blackjack_pays": "2:1"}),
    (SMALL, {"charlie": 5, "max_hands": 1, "hole_card": "none"}),
    (SMALL, {"charlie": 6, "max_hands": 1, "hit_soft_17": True}),
    ("A333333TTTTTTTTT", {"charlie": 5, **LIBERAL}),
]
each_game = pytest.mark.parametrize(("ranks", "options"), GAMES, ids=str)


@each_game
def test_perfect_play(ranks, options):
    rules = Rules(**options)
    solution, slow = Solution(rules, counts(ranks)), BruteForce(rules, ranks)
    assert solution.ev == pytest.approx(slow.ev(), abs=1e-12)

    present = sorted(set(parse_ranks(ranks)))
    hands = [(present[1], present[1]), (present[1], 10), (1, present[1]), (10, 10)]
    for hand in hands:
        for up in present[1:]:
            if hand.count(up) + 1 > counts(ranks)[up - 1]:
                continue
            expected = slow.actions(hand, up)
            assert solution.actions(hand, up) == pytest.approx(expected, abs=1e-12)
            unseen = [n - (*hand, up).count(card) for card, n in enumerate(counts(ranks), 1)]
            held = Hand(tuple(map(card_of, hand)))
            values = decision_values(rules, unseen, held, card_of(up), expected)
            assert values == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("hole_card", ["peek", "none", "none-original-bets"])
@pytest.mark.parametrize("surrender", ["late", "early"])
def test_insurance_and_early_surrender(hole_card, surrender):
    rules, ranks = Rules(hole_card=hole_card, surrender=surrender), "AAA6666777TTTTTTT"
    solution, slow = Solution(rules, counts(ranks)), BruteForce(rules, ranks, insures=True)
    assert solution.ev_with_insurance == pytest.approx(slow.ev(), abs=1e-12)
    assert solution.ev_with_insurance > solution.ev

    unseen, hand, ace = counts("AA666777TTTTTT"), Hand((card_of(10), card_of(6))), card_of(1)
    insuring = slow.actions((10, 6), 1, Phase.INSURANCE)
    values = decision_values(rules, unseen, hand, ace, insuring)
    assert values["insure"] == pytest.approx(insuring["insure"] - insuring["decline"])
    assert values["decline"] == 0
    if surrender == "early":
        expected = pytest.approx(slow.actions((10, 6), 1, Phase.EARLY_SURRENDER))
        assert solution.actions("T6", up="A", before_peek=True) == expected
        assert decision_values(rules, unseen, hand, ace, (Verb.SURRENDER, Verb.DECLINE)) == expected


@each_game
def test_any_policy(ranks, options):
    rules, policy = Rules(**options), scrambled(str(options))
    value = price_policy(rules, policy, removed_to_leave(ranks, rules))
    assert value == pytest.approx(BruteForce(rules, ranks, policy).ev(), abs=1e-12)


@each_game
def test_any_chart(ranks, options):
    def code_of(row, up):
        codes = [code for code in Code if code.fits(row)]
        return codes[(zlib.crc32(f"{options}{row}{up}".encode()) >> 8) % len(codes)]

    rules, chart = Rules(**options), Chart.build(code_of)
    slow = BruteForce(rules, ranks, lambda hand, up, can: chart.play(hand, up, can, rules))
    value = price_chart(rules, chart, removed_to_leave(ranks, rules))
    assert value == pytest.approx(slow.ev(), abs=1e-12)


def test_doubles_after_resplits_are_lost_to_a_natural_with_no_hole_card():
    rules, ranks = Rules(hole_card="none", max_hands=3, **LIBERAL), "AA9999TTTTTTTTTTTT"

    def reckless(hand, up, can):
        wishes = [Verb.SPLIT, *[Verb.DOUBLE] * (hand.total.best != 19), Verb.STAND, Verb.DECLINE]
        return next(verb for verb in wishes if verb in can)

    value = price_policy(rules, reckless, removed_to_leave(ranks, rules))
    assert value == pytest.approx(BruteForce(rules, ranks, reckless).ev(), abs=1e-12)


MIXTURES = [(seed, ranks) for ranks in (ACES, EIGHTS, DOUBLES, THREES) for seed in range(4)]


def mixture(seed, ranks):
    """Random options. The shoe holds too few cards for four hands that may all double."""
    chance = random.Random(f"{seed}{ranks}")
    return random_rules(chance, decks=8, side_bets="none", max_hands=chance.choice([2, 2, 3]))


@pytest.mark.parametrize(("seed", "ranks"), MIXTURES)
def test_perfect_play_under_any_mixture_of_options(seed, ranks):
    rules = mixture(seed, ranks)
    slow = BruteForce(rules, ranks).ev()
    assert Solution(rules, counts(ranks)).ev == pytest.approx(slow, abs=1e-12), rules


@pytest.mark.parametrize(("seed", "ranks"), MIXTURES)
def test_any_chart_under_any_mixture_of_options(seed, ranks):
    rules, chance = mixture(seed, ranks), random.Random(seed)

    def code_of(row, column):
        codes = [code for code in codes_for(row, rules) if not getattr(code, "mark", None)]
        return chance.choice([Code.SPLIT] * 9 * Code.SPLIT.fits(row) + codes)

    chart, removed = Chart.build(code_of, shape_for(rules)), removed_to_leave(ranks, rules)

    def policy(hand, showing, can):
        return chart.play(hand, showing, can, rules)

    slow = pytest.approx(BruteForce(rules, ranks, policy).ev(), abs=1e-12)
    assert price_chart(rules, chart, removed) == slow, rules
    assert price_policy(rules, policy, removed) == slow, rules


BONUSES = Rules(decks=1, max_hands=1, twenty_one_wins=True, bonuses="spanish", insurance=False)
SUITED_RANKS = "666677778888TTT"
SUITED_CARDS = [card for card in PACK if card.points in (6, 7, 8)] + [card_of(10)] * 3


@pytest.mark.parametrize("hand", ["6S 7S", "8H 6H", "7D 8C"])
def test_a_hand_of_named_suits(hand):
    slow = BruteForce(BONUSES, SUITED_RANKS, cards=SUITED_CARDS)
    expected = slow.values(Hand(parse_cards(hand), BET), (card_of(10),), Phase.PLAY, False)
    values = Solution(BONUSES, counts(SUITED_RANKS)).actions(hand, up="T")
    assert values == pytest.approx(expected, abs=1e-12)


def test_a_chart_with_bonus_marks():
    code = parse_code("S'")
    chart = Chart.build(lambda row, up: code if code.fits(row) else Code.STAND)
    policy = partial(chart.play, rules=BONUSES)
    slow = BruteForce(BONUSES, SUITED_RANKS, policy, cards=SUITED_CARDS).ev()
    removed = removed_to_leave(SUITED_RANKS, BONUSES)
    assert price_chart(BONUSES, chart, removed) == pytest.approx(slow, abs=1e-12)
