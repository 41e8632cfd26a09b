"""What must hold under any rules, at any table, for any purse."""

import json
import random
import statistics

import pytest

from tests.coach.sessions import careless, every_round, in_full, reviewed, session, shown
from tests.game.test_random_play import random_bets
from tests.random_rules import random_rules
from tests.solver.reference import rows
from upcard import Rules
from upcard.coach.advice import hint, judge
from upcard.coach.played import PlayedRound, retrace
from upcard.coach.review.decision import measure
from upcard.coach.review.review import review
from upcard.coach.review.rounds import review_round
from upcard.coach.review.summary import page_record
from upcard.coach.standard import Standard
from upcard.game.actions import Action, Phase, Verb
from upcard.game.cards import card_of, parse_ranks
from upcard.game.round import act, deal
from upcard.game.script import Script
from upcard.game.seat import Bet
from upcard.game.shoe import new_shoe, stacked_shoe
from upcard.game.shuffle import KeyedShuffle
from upcard.game.view import asked_player, view

_DEEP = {"decks": 1, "penetration": 1}
_HIDING = {"hole_card": "peek", "double_face_down": True}
# Compiling a game costs far more than playing it, so the tests share a few. The first two hide
# the most cards, and the last two run their shoes out.
GAMES = [
    random_rules(random.Random(seed), **fixed)
    for seed, fixed in enumerate((_HIDING, _HIDING | _DEEP, _DEEP))
]


def coming_to(rules, hand, up, verb):
    """A round of 100 chips that hits until it has this hand, and then makes this play."""
    up, first, second, *drawn = map(card_of, parse_ranks(up + hand))
    cards, bets = (first, up, second, card_of(9), *drawn, *[card_of(9)] * 20), (Bet(1, 10_000),)
    state, _ = deal(rules, stacked_shoe(cards), bets)
    if state.question.phase is Phase.INSURANCE:
        state, _ = act(state, Action(Verb.DECLINE))
    for each in [Verb.HIT] * len(drawn) + [Verb(verb)]:
        state, _ = act(state, Action(each))
    while state.question:
        state, _ = act(state, state.question.default)
    return Script(rules, cards, bets, state.actions)


def test_costs_agree_with_the_reference():
    checked = 0
    for rules, row in rows("action_ev"):
        values = {
            verb: float(row[verb]) for verb in ("stand", "hit", "double", "split") if row[verb]
        }
        if rules.surrender == "late" and len(row["hand"]) == 2:
            values["surrender"] = -0.5
        hand = row["hand"].replace("AT5", "5TA")  # An ace and a ten first would be a natural.
        for verb in values:
            done = reviewed(coming_to(rules, hand, row["up"], verb))
            plays = [d for d in done.record()["decisions"] if d["phase"] == "play"]
            made = plays[len(hand) - 2]
            assert (made["hand"], made["up"], made["played"]) == (hand, row["up"], verb)
            assert made["best"] == max(values, key=values.get)
            cost = 100 * (max(values.values()) - values[verb])
            assert made["cost"] == pytest.approx(cost, abs=1e-9)
            checked += 1
    assert checked > 450


def test_a_perfect_player_makes_no_mistake_in_2000_rounds_under_random_rules():
    def perfect(seen, exposed):
        action = hint(seen, exposed).action
        assert not judge(seen, exposed, action, Standard.BASIC).mistake
        return action

    decisions, refills = [], 0
    for seed in range(20):
        for played in session(GAMES[seed % len(GAMES)], perfect, 100, seed):
            decisions += [measure(played.number, each) for each in retrace(played)[1]]
            refills += len(played.script.cards) > played.cards_left
    assert [decision for decision in decisions if decision.cost] == []
    assert {decision.played.verb for decision in decisions} == set(Verb)
    assert refills > 20


@pytest.mark.parametrize("seed", range(12))
def test_changing_the_hidden_cards_changes_no_advice(seed):
    rng = random.Random(seed)
    rules, player = GAMES[seed % 2], careless(seed)
    compared = 0
    for _ in range(8):
        bets, chips = random_bets(rng, rules)
        shoe = new_shoe(rules, KeyedShuffle(rng.randbytes(16)))
        state, events = deal(rules, shoe, bets, chips)
        if state.hole is None:
            continue
        hole = shoe.position + 2 * len(bets) + 1
        card = rng.choice([card for card in rules.deck if card.points != state.hole.points])
        other = shoe._replace(cards=(*shoe.cards[:hole], card, *shoe.cards[hole + 1 :]))
        twin, twin_events = deal(rules, other, bets, chips)
        assert twin.question is None or twin.hole == card
        while state.question and twin.question:
            seen, twin_seen = view(state, asked_player(state)), view(twin, asked_player(twin))
            action = player(seen, ())
            for standard in (Standard.BASIC, Standard.PERFECT):
                one, two = (seen, shown(events)), (twin_seen, shown(twin_events))
                assert hint(*one, standard) == hint(*two, standard)
                assert judge(*one, action, standard) == judge(*two, action, standard)
            compared += 1
            (state, more), (twin, twin_more) = act(state, action), act(twin, action)
            events, twin_events = events + more, twin_events + twin_more
    assert compared


def test_a_review_does_not_peek_either():
    def costs(hole):
        cards = tuple(map(card_of, (10, 10, 6, hole, 10)))
        script = Script(Rules(decks=1), cards, (Bet(1, 1000),), (Action(Verb.STAND),))
        return [decision.cost for decision in reviewed(script).decisions]

    assert costs(5) == costs(6) == costs(10) != [0]


def boldest(seen):
    """Never the same mistake twice: insure, double if it can, and hit to 17."""
    can = seen.question.can
    wishes = [Verb.INSURE, Verb.DECLINE, Verb.DOUBLE, *[Verb.HIT] * (seen.hand.total.best < 17)]
    return in_full(seen.question, next((verb for verb in wishes if verb in can), Verb.STAND))


@pytest.mark.parametrize("chips", [10, 12, 20, 100])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"hole_card": "none", "surrender": "late"},
        {"hole_card": "none-original-bets", "double_on": "any"},
        {"surrender": "early", "blackjack_pays": "6:5", "charlie": 5},
        {"hole_card": "exposed", "ties": "lose", "tied_naturals": "win"},
        {"free_doubles": "hard-9-11", "dealer_22": "push", "double_on": "any"},
        {"rescue": True, "double_face_down": False, "double_on": "any", "double_cards": "any"}
        | {"twenty_one_wins": True, "bonuses": "spanish"},
    ],
)
def test_over_every_round_of_a_small_shoe_luck_is_exactly_zero(options, chips):
    rules = Rules(decks=1, max_hands=1, **options)
    luck = mistakes = 0
    for chance, played in every_round(
        rules, "AA 5555 TTTTTTTT", [Bet(1, 1000)], {"": chips * 100}, boldest
    ):
        done = review_round(played)
        luck, mistakes = luck + chance * done.luck, mistakes + chance * done.mistakes
    assert (luck, mistakes < -0.1) == (pytest.approx(0, abs=1e-9), True)


def test_mean_luck_is_zero_within_its_error():
    """The careless lose about half of each bet, so a cost that was left out would show."""
    rules = Rules(decks=1, penetration=0, max_hands=4, double_on="any", surrender="late", seats=3)
    done = review(session(rules, careless(1), 2000, seed=1))
    lucks = [played.luck for played in done.rounds]
    error = statistics.stdev(lucks) * len(lucks) ** 0.5
    assert abs(done.luck) < 3 * error
    assert done.mistakes < -15 * error
    assert done.luck_error == pytest.approx(error, rel=0.01)


@pytest.mark.parametrize("seed", range(100, 112))
def test_any_play_can_be_reviewed_and_put_in_words(seed):
    rounds = list(session(GAMES[seed % len(GAMES)], careless(seed), 10, seed))
    done = review(rounds + [PlayedRound(played.script, 0) for played in rounds])
    page = json.loads(json.dumps(page_record(done), allow_nan=False))
    assert sum(round(100 * part["chips"]) for part in page["parts"]) == done.net
    assert done.expected + done.mistakes + done.luck == pytest.approx(done.net / 100, abs=1e-9)
    for decision in done.costliest:
        assert decision.verdict.cost == pytest.approx(decision.cost)
        assert not decision.retry(decision.best).mistake
        assert "nan" not in decision.verdict.text
    json.dumps([decision.puzzle() for decision in done.costliest[:3]], allow_nan=False)
