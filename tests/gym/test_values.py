"""Regret, and the exact price of a policy. Figures are from Eric Farmer's analyser."""

import zlib

import pytest

import upcard
from tests.gym.playing import (
    EVERYTHING,
    episodes,
    make,
    perfectly,
    regretted,
    returned,
    within_errors,
)
from upcard.game.presets import PRESETS
from upcard.game.rules import options_of
from upcard.gym import ActionId, PhaseId, price_policy

STAND, HIT, DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE, BET = ActionId
CLASSIC = -0.006681007707911
STAND_ON_T6_AGAINST_T, HIT_T6_AGAINST_T = -0.540954439019025, -0.534675562452563


def regret_of(env, *actions):
    env.reset()
    return [env.step(action)[4]["regret"] for action in actions]


def whimsical(observation, mask):
    """An arbitrary but fixed answer, often illegal, that turns on all that it is shown."""
    return zlib.crc32(repr((observation, mask.tolist())).encode()) % 7


def test_regret_is_the_value_given_up(stacked):
    env = stacked("TS KH 6D 9C", regret=True)
    given_up = pytest.approx(HIT_T6_AGAINST_T - STAND_ON_T6_AGAINST_T)
    assert regret_of(env, HIT) == [0]
    assert regret_of(env, STAND) == [given_up]
    assert regret_of(env, SPLIT) == [given_up]


def test_the_regret_of_insurance(stacked):
    tens = 95 / 309
    assert regret_of(stacked("TS AH 9D 9C", regret=True), INSURE) == [
        pytest.approx((1 - 3 * tens) / 2)
    ]


def test_a_round_that_ends_on_the_deal_has_no_regret(stacked):
    assert regret_of(stacked("AS 9H KS 9D", regret=True), HIT) == [0]


def test_a_split_hand_is_valued_with_the_cards_of_the_hand_before_it_gone(stacked):
    env = stacked("8S KH 8D 9C 4S 5S 7D", {"decks": 1}, regret=True)
    values = upcard.solve("1D", removed="45").actions("87", up="T", split_hands=2)
    lost = max(values.values()) - values["stand"]
    assert regret_of(env, SPLIT, HIT, STAND, STAND)[-1] == pytest.approx(lost)


def test_in_a_shoe_regret_follows_the_seen_cards_and_the_bet(stacked):
    env = stacked("5S 5H 5D 5C 9S TD  TS KH 6D 9C", {"decks": 1}, episode="shoe", regret=True)
    solution = upcard.solve("1D", removed="55559T")
    values, edge = solution.actions("T6", up="T"), solution.ev_with_insurance
    assert edge > 0
    *_, bet, play = regret_of(env, BET, HIT, STAND, BET + 1, HIT)
    assert bet == pytest.approx((8 - 2) * edge)
    assert play == pytest.approx(2 * (values["stand"] - values["hit"]))


def test_perfect_play_has_no_regret_and_returns_what_the_solver_says():
    played = list(episodes(make(regret=True), perfectly, 5_000))
    assert not any(map(regretted, played))
    assert within_errors([*map(returned, played)], CLASSIC)


def test_perfect_play_has_no_regret_down_to_the_last_card():
    for steps in episodes(make(EVERYTHING, episode="shoe", regret=True), perfectly, 8):
        assert regretted(steps) == 0
        assert not any(info["illegal_action"] for _, _, info in steps)


def test_regret_makes_up_what_a_poor_player_loses():
    env = make(EVERYTHING, regret=True)
    played = episodes(env, lambda seen, info: whimsical(seen, info["action_mask"]), 3_000)
    made_up = [returned(steps) + regretted(steps) for steps in played]
    assert within_errors(made_up, upcard.solve(EVERYTHING).ev_with_insurance)


@pytest.mark.parametrize("game", ["spanish", "free-doubles", "double-exposure 1D SP2"])
def test_the_other_games_return_what_their_policy_is_priced_at(game):
    def policy(seen, mask):
        if seen.doubled:
            return SURRENDER if seen.total < 17 else STAND
        if mask[SPLIT] and seen.total != 20:
            return SPLIT
        if mask[DOUBLE] and seen.total in (10, 11):
            return DOUBLE
        return HIT if seen.total < 13 + 4 * (seen.up + seen.hole > 6) + seen.free else STAND

    played = episodes(make(game), lambda seen, info: policy(seen, info["action_mask"]), 6_000)
    assert within_errors([*map(returned, played)], price_policy(policy, game))


def test_a_policy_that_goes_by_suits_is_refused_a_price():
    with pytest.raises(upcard.UpcardError, match="suited"):
        price_policy(lambda seen, mask: HIT if seen.suited else STAND, "spanish")


def test_the_other_games_show_what_their_play_turns_on(stacked):
    def extra(cards, game, *actions):
        env = stacked(cards, options_of(PRESETS[game]) | {"burn": 0})
        seen, _ = env.reset()
        for action in actions:
            seen, *_ = env.step(action)
        return seen.doubled, seen.free, seen.suited, seen.hole

    assert extra("6S KH 5D 9C 2H", "spanish", DOUBLE) == (1, 0, 0, 0)
    assert extra("6S KH 8S 9C", "spanish") == (0, 0, 2, 0)
    assert extra("8S KH 8D 9C KS 9D", "free-doubles", SPLIT, STAND) == (0, 1, 0, 0)
    assert extra("KS 9H 9D 4C", "double-exposure") == (0, 0, 0, 4)


def test_the_best_policy_is_priced_at_the_value_of_the_game():
    solution = upcard.solve()

    def best(observation, mask):
        if observation.phase == PhaseId.INSURANCE:
            return DECLINE
        hand = [points for points, held in enumerate(observation.cards, 1) for _ in range(held)]
        values = solution.actions(hand, up=observation.up)
        can = [action for action in range(len(mask)) if mask[action]]
        return max(can, key=lambda action: values[ActionId(action).name.lower()])

    assert price_policy(best) == pytest.approx(CLASSIC, abs=1e-12)


def test_always_insuring_costs_what_insurance_loses():
    insuring = price_policy(lambda _, mask: INSURE if mask[INSURE] else STAND)
    lost = (1 / 13) * (1 - 3 * 96 / 311) / 2
    assert price_policy(lambda *_: STAND) - insuring == pytest.approx(lost)


@pytest.mark.parametrize("rules", ["vegas-strip", EVERYTHING], ids=["vegas-strip", "all"])
def test_a_policy_is_priced_on_what_the_environment_shows_and_pays(rules):
    asked = set()

    def splitter(observation, mask):
        return SPLIT if mask[SPLIT] and observation.up % 2 else whimsical(observation, mask)

    def noting(observation, mask):
        asked.add((observation, mask.tobytes()))
        return splitter(observation, mask)

    price = price_policy(noting, rules)
    played = list(episodes(make(rules), lambda o, info: splitter(o, info["action_mask"]), 10_000))
    shown = {(o, info["action_mask"].tobytes()) for steps in played for o, _, info in steps}
    assert {observation.phase for observation, _ in shown - asked} == {PhaseId.OVER}
    assert within_errors([*map(returned, played)], price)
