"""Each drill's problems, marked by a slow and obvious model; and what comes back when."""

import json
import math
import pickle
import random
import re
from collections import Counter
from fractions import Fraction

import pytest

from tests.coach.sessions import cards_of, scripted
from tests.random_rules import random_rules
from tests.support import DATA
from tests.table.rigging import say, stacked
from upcard import Rules, UpcardError
from upcard.coach.drills.drill import Drill
from upcard.coach.drills.problem import Number, Topic
from upcard.coach.drills.repetition import WAITS, Attempt, Schedule
from upcard.coach.drills.scores import over_time
from upcard.coach.played import PlayedRound
from upcard.game.presets import PRESETS
from upcard.game.remarks import collected
from upcard.store import drills, players
from upcard.strategy.build import build_strategy
from upcard.strategy.suitability import unlike_ordinary
from upcard.table import seating
from upcard.table.drilling import answer_drill, start_drill
from upcard.table.table import Table


def right_answer(problem):
    if isinstance(problem.key, Number):
        return problem.key.written
    return problem.mark(problem.can[0]).answer


def problems(topic, how_many, rules=None, **strategy):
    rules = rules or Rules()
    drill = Drill(topic, rules, build_strategy(rules, **strategy), seed=1)
    for now in range(how_many):
        yield (problem := drill.ask(now))
        assert drill.answer(right_answer(problem), 1, now).correct


def numbers(problem):
    return [Fraction(number) for number in re.findall(r"[-+]?\d+(?:\.\d+)?", problem.text)]


def hi_lo(cards):
    return sum((2 <= card.points <= 6) - (card.points in (1, 10)) for card in cards if card)


def test_the_bet_drill_asks_for_chips_and_hands_after_allowing_for_aces():
    plan = {"count": "hi-opt-2", "side_count": "ace", "ramp": "0:$15,2:$25,5:2x$75"}
    asked, depths = Counter(), set()
    for problem in problems(Topic.BET, 200, deck_estimate="quarter", **plan):
        running, decks, seen = numbers(problem)
        assert 0 <= seen <= 24
        count = math.floor((running + 2 * (24 - seen - 4 * decks)) / decks)
        hands, chips = (2, 75) if count >= 5 else (1, 25 if count >= 2 else 15)
        wants_hands = "How many hands" in problem.text
        assert problem.key.value == (hands if wants_hands else chips)
        asked[problem.key.value] += 1
        depths.add(decks % 1)
    assert set(asked) == {1, 2, 15, 25, 75}
    assert depths == {0, 0.25, 0.5, 0.75}


def test_a_side_count_of_aces_is_asked_for_after_the_running_count():
    asked = list(problems(Topic.RUNNING_COUNT, 8, count="hi-opt-2", side_count="ace"))
    aces = 0
    for cards, question in zip(asked[::2], asked[1::2], strict=True):
        aces += sum(card.rank == "A" for flash in cards.flashes for card in flash.loose)
        assert ("aces" in question.text, question.key.value) == (True, aces)
    assert aces


def test_one_who_judges_quarter_decks_is_held_to_a_quarter():
    (problem,) = problems(Topic.DECKS, 1, deck_estimate="quarter")
    left = (312 - problem.tray.discards) / 52
    assert [problem.mark(f"{left + off:.2f}").correct for off in (0.2, 0.3)] == [True, False]


def test_the_basic_drill_asks_for_the_published_chart():
    header, *lines = (DATA / "solver" / "6d-h17-das-ls.csv").read_text().splitlines()
    chart = {line.split(",")[0]: line.split(",") for line in lines}
    rules = Rules(
        hit_soft_17=True, double_on="any", double_after_split=True, max_hands=4, surrender="late"
    )
    verbs, checked = {"H": "hit", "S": "stand", "D": "double", "P": "split", "R": "surrender"}, 0
    for problem in problems(Topic.BASIC, 300, rules):
        if cell := re.fullmatch(r"(\w+ \w+) against (\w)", problem.item):
            code = chart[cell[1]][header.split(",").index(cell[2])]
            if code != "-":
                assert right_answer(problem) == verbs[code[0]], problem.item
                checked += 1
    assert checked > 200


def test_the_running_count_carries_through_the_shoe_at_the_chosen_pace():
    drill, count, shoes = Drill(Topic.RUNNING_COUNT, Rules(decks=2), pace=0.25, seed=1), None, 0
    for now in range(20):
        note, *flashes = drill.ask(now).flashes
        if "fresh" in note.note:
            count, shoes = 0, shoes + 1
        count += sum(hi_lo(flash.loose) for flash in flashes)
        assert all(flash.seconds == 0.25 * len(flash.loose) for flash in flashes)
        assert drill.answer(str(count + now % 2), 1, now).correct == (now % 2 == 0)
    assert shoes == 5


def test_decks_left_are_right_to_within_half_a_deck():
    for problem in problems(Topic.DECKS, 30):
        left = (312 - problem.tray.discards) / 52
        marks = [problem.mark(f"{left + off:.3f}").correct for off in (-0.51, -0.49, 0.49, 0.51)]
        assert marks == [False, True, True, False]


@pytest.mark.parametrize(("rounding", "whole"), [("floor", math.floor), ("truncate", math.trunc)])
@pytest.mark.parametrize("count", ["hi-lo", "wong-halves"])
@pytest.mark.parametrize("decks", [1, 6])
def test_the_true_count_is_rounded_as_the_player_does(rounding, whole, count, decks):
    for problem in problems(
        Topic.TRUE_COUNT, 60, Rules(decks=decks), count=count, rounding=rounding
    ):
        running, left = numbers(problem)
        assert problem.key.value == whole(running / left)


def test_the_bet_follows_the_players_ramp():
    bets = set()
    for problem in problems(Topic.BET, 60, ramp="-1:0,0:1,2:4,4:12"):
        running, left = numbers(problem)
        true = running / left
        assert problem.key.value == (12 if true >= 4 else 4 if true >= 2 else int(true >= 0))
        bets.add(problem.key.value)
    assert bets == {0, 1, 4, 12}


@pytest.mark.parametrize("topic", [Topic.BET, Topic.TRUE_COUNT])
@pytest.mark.parametrize(("decks", "pack"), [(1, "standard"), (6, "standard"), (2, "spanish")])
def test_only_counts_that_the_shoe_can_reach_are_asked(topic, decks, pack):
    rules = Rules(decks=decks, pack=pack)
    start = -4 * decks if pack == "spanish" else 0
    for problem in problems(topic, 150, rules, ramp="0:1,3:4,9:12"):
        running, left = numbers(problem)
        seen = (decks - left) * len(rules.deck)
        # No card moves Hi-Lo by more than 1, and a deck has 20 low cards.
        assert abs(running - start) <= min(seen, 20 * decks)
        assert seen > 0


def test_the_bet_drill_says_when_the_ramp_is_not_the_players():
    def intro(ramp):
        return Drill(Topic.BET, Rules(), build_strategy(Rules(), ramp=ramp)).intro

    assert "this drill uses a common ramp" in intro("0:5")
    assert intro("0:1,2:4").startswith("Bet by the true count")


def test_the_bet_drill_remarks_on_bets_that_the_table_would_refuse():
    rules = Rules(min_bet=25, max_bet=200)
    with collected() as remarks:
        Drill(Topic.BET, rules, build_strategy(rules, ramp="0:$10,2:$300"))
    assert remarks[-2:] == [
        "The bet of 10 is under the table's minimum of 25.",
        "The bet of 300 is over the table's maximum of 200.",
    ]


def test_an_index_is_asked_and_graded_on_both_sides():
    published = {
        "hard 16 against T": (0, "stand", "hit"),
        "hard 12 against 3": (2, "stand", "hit"),
        "pair T against 5": (5, "split", "stand"),
        "insurance": (3, "insure", "decline"),
    }
    sides = Counter()
    for problem in problems(Topic.INDICES, 400):
        if (name := problem.item.split(",")[0]) in published:
            index, above, below = published[name]
            reached = numbers(problem)[0] >= index
            assert (problem.mark(above).correct, problem.mark(below).correct) == (
                reached,
                not reached,
            )
            sides[name, reached] += 1
    assert len(sides) == 8


def test_published_indices_are_not_taught_where_a_natural_changes_them():
    rules = Rules(hole_card="none", surrender="early")
    items = {problem.item for problem in problems(Topic.INDICES, 200, rules)}
    assert "hard 9 against 2, when to double" in items
    assert not [item for item in items if re.search("[TA], when to (double|surrender)", item)]


def test_the_full_table_asks_for_the_count_of_just_the_cards_that_it_showed():
    count, asked = 0, Counter()
    for problem in problems(Topic.TABLE, 60, Rules(decks=2, penetration=0.5)):
        for scene in problem.flashes:
            hands = [hand for seat in scene.seats for hand in seat]
            if "fresh" in scene.note:
                count = 0
            elif all(hand.result for hand in hands) and None not in scene.dealer:
                count += hi_lo(scene.dealer) + sum(hi_lo(hand.cards) for hand in hands)
        if problem.can:
            assert (len(problem.scene.seats), problem.scene.dealer[1]) == (7, None)
        else:
            assert problem.key.value == count
        asked[bool(problem.can)] += 1
    assert min(asked[True], asked[False]) > 10


# Some random games take many seconds to chart, so presets stand in for their rules.
@pytest.mark.parametrize("seed", [0, 2, 3, "spanish", "free-doubles", "double-exposure"])
def test_every_drill_runs_under_any_rules_and_any_answers(seed):
    rng = random.Random(seed)
    rules = PRESETS.get(seed) or random_rules(rng)
    for topic in Topic:
        if topic is Topic.INDICES and (unlike_ordinary(rules) or rules.hole_card == "exposed"):
            continue
        drill = Drill(topic, rules, seed=rng.getrandbits(32))
        for now in range(20):
            problem = drill.ask(now)
            assert drill.ask(now) is problem
            assert "key" not in json.loads(json.dumps(problem.record()))
            mark = drill.answer(rng.choice(problem.can or ["1", "-2"]), 1, now)
            assert problem.mark(mark.answer).correct
        assert pickle.loads(pickle.dumps(drill)).ask(20) == drill.ask(20)


@pytest.mark.parametrize("text", ["", "lots", "1" * 21, "100001", "nan", "1/0"])
def test_what_is_no_answer_is_refused_and_not_counted(text):
    drill = Drill(Topic.TRUE_COUNT, Rules())
    problem = drill.ask(0)
    with pytest.raises(UpcardError, match="not a number"):
        drill.answer(text, 1, 0)
    assert (drill.attempts, drill.ask(0)) == ([], problem)


def test_a_drill_that_cannot_be_set_says_why():
    knock_out = build_strategy(Rules(), count="ko")
    with pytest.raises(UpcardError, match="unbalanced"):
        Drill(Topic.TRUE_COUNT, Rules(), knock_out)
    with pytest.raises(UpcardError, match="upcard lab indices"):
        Drill(Topic.INDICES, Rules(), knock_out)
    for pace in (0.1, 10):
        Drill(Topic.DECKS, Rules(), pace=pace)
    for pace in (0.09, 10.1, math.nan):
        with pytest.raises(UpcardError, match="The pace is"):
            Drill(Topic.DECKS, Rules(), pace=pace)


def test_a_wrong_answer_comes_back_twice_in_the_same_sitting():
    drill = Drill(Topic.TRUE_COUNT, Rules(), seed=1)
    missed = drill.ask(0).item
    drill.answer("99", 1, 0)
    repeats = []
    for now in range(1, 20):
        problem = drill.ask(now)
        repeats += [(now, problem.item)] * drill.is_repeat
        drill.answer(right_answer(problem), 1, now)
    assert repeats == [(3, missed), (10, missed)]


def test_an_item_waits_longer_each_time_until_it_is_learnt():
    past, now = [Attempt(0, "basic", "x", False, 1, 1)], 1
    for wait in WAITS:
        now += wait
        assert not wait or Schedule(past).due(["x"], now - 1) == []
        assert Schedule(past).due(["x"], now) == ["x"]
        past.append(Attempt(now, "basic", "x", True, 1, 0))
    assert Schedule(past).due(["x"], 10**10) == []
    assert Schedule([*past, Attempt(now, "basic", "x", False, 1, 1)]).due(["x"], now) == ["x"]


def test_mistakes_in_real_play_come_back_the_costliest_first():
    played = [
        PlayedRound(scripted("TS 2H 2D KC 9S", "stand"), 1),
        PlayedRound(scripted("TS 6H KD KC 9S", "hit"), 2),
        PlayedRound(scripted("TS 6H 6D KC QS", "hit"), 3),
        PlayedRound(scripted("TS 7H 2D KC", "stand"), 4, timeouts=(0,)),
    ]
    assert Drill(Topic.BASIC, Rules(), played=played).due(0) == [
        "pair T against 6",
        "hard 16 against 6",
        "hard 12 against 2",
    ]


def test_a_missed_index_comes_back_in_the_index_drill():
    rich = cards_of("23456" * 8)
    played = [PlayedRound(scripted("TS 2H 2D KC KS", "hit"), 1, earlier=rich)]
    assert Drill(Topic.BASIC, Rules(), played=played).due(0) == []
    assert Drill(Topic.INDICES, Rules(), played=played).due(0) == ["hard 12 against 2, when to hit"]


def test_a_stored_mistake_is_drilled_until_it_is_put_right(database):
    ann = players.local_player(database, "Ann")
    table = Table.create(database, Rules(), "online", shoes=stacked("TS 6H 6D KC QS"))
    table.apply(seating.sit, ann)
    say(table, ann, "bet 10")
    say(table, ann, "hit")
    drill = start_drill(database, ann.id, Topic.BASIC, Rules())
    assert drill.ask(0).item == "hard 16 against 6"
    assert answer_drill(database, ann.id, drill, "stand", 2.5).correct
    assert drills.attempts(database, ann.id) == drill.attempts
    later = start_drill(database, ann.id, Topic.BASIC, Rules())
    answered = drill.attempts[0].at
    assert (later.due(answered + 1), later.due(answered + 601)) == ([], ["hard 16 against 6"])


def test_scores_come_in_sets_that_end_at_25_answers_or_a_break():
    first = [Attempt(at, "bet", "x", at % 5 > 0, at, 0) for at in range(30)]
    scores = over_time([*first, Attempt(10_000, "bet", "x", True, 2, 0)])
    assert scores == {Topic.BET: [(0, 25, 20, 12), (25, 5, 4, 27), (10_000, 1, 1, 2)]}
