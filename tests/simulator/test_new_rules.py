"""Rules that no option names, put into the engine alone: the kernel follows them, or refuses."""

import sys

import pytest

from tests.simulator.test_against_engine import compare, traced
from tests.strategy.charts import CHART
from upcard.compiler.compiled import compile_rules
from upcard.compiler.states import game_states
from upcard.compiler.survey import CannotCompile
from upcard.game import legality, settlement
from upcard.game.actions import Verb
from upcard.game.hand import Outcome, Result, total
from upcard.game.rules import Rules
from upcard.simulator.lookups.game import game_lookups
from upcard.simulator.setup import Setup
from upcard.strategy.strategy import Strategy

RULES = Rules(double_on="any", double_after_split=True, max_hands=4, surrender="late")
PLAYS, SETTLE, SETTLE_ALONE = legality.plays, settlement.settle, settlement.settle_alone


def no_surrender_against_an_ace(hand, up, *more):
    return tuple(
        verb for verb in PLAYS(hand, up, *more) if (verb, up.points) != (Verb.SURRENDER, 1)
    )


def a_dealers_22_pushes(hand, dealer, rules, **more):
    if total(dealer).best == 22 and SETTLE_ALONE(hand, rules) is None:
        return Result(Outcome.PUSH, 0)
    return SETTLE(hand, dealer, rules, **more)


def paying_three_to_two(earns):
    def settle(hand, dealer, rules, **more):
        result = SETTLE(hand, dealer, rules, **more)
        if result.outcome is Outcome.WIN and len(hand.cards) == 3 and earns(hand.cards):
            return result._replace(net=result.net * 3 // 2)
        return result

    return settle


def is_678_or_777(cards):
    return sorted(card.points for card in cards) in ([6, 7, 8], [7, 7, 7])


def a_lost_double_costs_one_bet(original):
    def settle(hand, *others, **more):
        result = original(hand, *others, **more)
        if result and hand.doubled and result.net < 0:
            return result._replace(net=-hand.stake // 2)
        return result

    return settle


FOLLOWED = {
    "no surrender against an ace": {PLAYS: no_surrender_against_an_ace},
    "a dealer's 22 pushes": {SETTLE: a_dealers_22_pushes},
    "6-7-8 and 7-7-7 pay 3:2": {SETTLE: paying_three_to_two(is_678_or_777)},
    "a lost double costs one bet": {
        each: a_lost_double_costs_one_bet(each) for each in (SETTLE, SETTLE_ALONE)
    },
}


@pytest.fixture
def change_engine(monkeypatch):
    """Replace functions of `game/`, under every name by which they were imported."""

    def forget():
        compile_rules.cache_clear()
        game_lookups.cache_clear()

    def change(functions):
        modules = [each for name, each in sys.modules.items() if name.startswith("upcard.")]
        for old, new in functions.items():
            for module in modules:
                if vars(module).get(old.__name__) is old:
                    monkeypatch.setattr(module, old.__name__, new)
        forget()

    yield change
    forget()


@pytest.mark.parametrize("rule", FOLLOWED)
@pytest.mark.parametrize("spots", [1, 2])
def test_the_kernel_follows_the_engine(rule, spots, change_engine):
    setup, hands = Setup(RULES, Strategy(chart=CHART), spots), 3000
    before = traced(setup, 1, hands // spots)
    change_engine(FOLLOWED[rule])
    compare(setup, 1, hands)
    assert (traced(setup, 1, hands // spots) != before).any()


def test_the_engine_says_whether_the_dealer_draws_against_a_face_down_double(change_engine):
    def settle_alone(hand, rules):
        return Result(Outcome.PUSH, 0) if hand.has_face_down_card else SETTLE_ALONE(hand, rules)

    def live_doubles():
        states = game_states(compile_rules(RULES))
        return set(states.live[[hand.doubled for hand in states.hands]].tolist())

    assert live_doubles() == {True}
    change_engine({SETTLE_ALONE: settle_alone})
    assert live_doubles() == {False}


def test_a_rule_that_the_kernel_cannot_follow_is_refused_by_name(change_engine):
    change_engine({SETTLE: paying_three_to_two(lambda cards: cards[0].points == 7)})
    with pytest.raises(CannotCompile, match="what a hand pays depends on the order of its cards"):
        traced(Setup(RULES, Strategy(chart=CHART)), 1, 1)
