"""Counts, true counts, ramps, and the player who keeps them."""

import csv
import math
import random
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.strategy.charts import CHART
from upcard.game.cards import parse_card, parse_cards
from upcard.game.errors import UpcardError
from upcard.game.events import Shuffled
from upcard.game.presets import PRESETS
from upcard.game.remarks import collected
from upcard.game.round import act, deal
from upcard.game.rules import Rules
from upcard.game.seat import Bet
from upcard.game.shoe import is_spent, new_shoe, stacked_shoe
from upcard.game.view import view
from upcard.strategy.build import build_strategy
from upcard.strategy.count import COUNTS, Count
from upcard.strategy.counter import CardCounter
from upcard.strategy.player import StrategyPlayer, stake_for
from upcard.strategy.ramp import Ramp
from upcard.strategy.strategy import Strategy

TAGS = Path(__file__).parents[1] / "data" / "strategy" / "count_tags.csv"
CLASSIC = Rules()


def test_the_named_counts_have_their_published_tags():
    _, *rows = csv.reader(TAGS.read_text().splitlines())
    published = {name: tuple(map(Fraction, tags)) for name, *tags in rows}
    assert {name: count.tags for name, count in COUNTS.items()} == published


def test_red_7_goes_by_colour():
    tags = Count.of("Red Seven").scaled_tags
    assert [tags[parse_card("7" + suit)] for suit in "HDSC"] == [1, 1, 0, 0]


@pytest.mark.parametrize(
    ("count", "decks", "start"), [("ko", 6, -20), ("ko", 1, 0), ("red-7", 6, -12), ("zen", 6, 0)]
)
def test_the_usual_start(count, decks, start):
    assert build_strategy(CLASSIC, count=count).start(decks) == start


@pytest.mark.parametrize(
    "written",
    [
        "Hi Lo",
        "-1,1,1,1,1,1,0,0,0,-1",
        "−1 +1 +1 +1 +1 +1 0 0 0 −1",
        "2=1,3=1,4=1,5=1,6=1,10=-1,K=-1,A=-1",
        "2-6=+1,T=-1,A=-1",
        "2,3,4,5,6: +1; 7-9: 0; 10,J,Q,K,A: -1",
        "2 to 6 = 1, 10-A = -1",
        "2-6:+1 tens:-1 aces:-1",
        "Hi-Lo count",
        [-1, 1, 1, 1, 1, 1.0, 0, 0, 0, -1],
        {"A": -1, "T": -1, **dict.fromkeys("23456", 1)},
    ],
)
@pytest.mark.filterwarnings("error")
def test_ways_to_write_a_count(written):
    assert Count.of(written).tags == COUNTS["hi-lo"].tags


def test_halves_as_a_book_prints_them():
    assert Count.of("−1 ½ 1 1 1½ 1 ½ 0 −½ −1").tags == COUNTS["wong-halves"].tags


@pytest.mark.parametrize("name", COUNTS)
def test_tags_with_the_ace_last_are_read_as_typed_with_a_warning(name):
    ace, *rest = (f"{float(tag):g}" for tag in COUNTS[name].tags)
    with collected() as remarks:
        Count.of(",".join([ace, *rest]))
        assert remarks == []
        assert Count.of(",".join([*rest, ace])).tags[0] == COUNTS[name].tags[1]
    (remark,) = remarks
    assert f"type {','.join([ace, *rest])} or " in remark


@given(st.integers(-300, 300), st.integers(1, 416), st.sampled_from(["hi-lo", "wong-halves"]))
def test_the_true_count_is_exact(running, unseen, count):
    exact = Fraction(running, COUNTS[count].scale) / Fraction(unseen, 52)
    for rounding, expected in {
        "floor": math.floor(exact),
        "truncate": math.trunc(exact),
        "round": math.floor(exact + Fraction(1, 2)),
    }.items():
        strategy = build_strategy(CLASSIC, count=count, rounding=rounding)
        assert strategy.count_at(running, unseen) == expected


@pytest.mark.parametrize(
    ("estimate", "unseen", "true_count"),
    [("half", 64, 12), ("half", 65, 8), ("half", 3, 24), ("whole", 77, 12), ("exact", 0, 624)],
)
def test_decks_are_judged_to_the_nearest_step_and_never_as_none(estimate, unseen, true_count):
    strategy = build_strategy(CLASSIC, count="hi-lo", deck_estimate=estimate)
    assert strategy.count_at(12, unseen) == true_count


def test_an_unbalanced_count_is_used_as_it_runs():
    strategy = build_strategy(CLASSIC, count="ko", initial_count=3)
    assert (strategy.start(6), strategy.count_at(-7, 100)) == (3, -7)


SPANISH = PRESETS["spanish"]


@pytest.mark.parametrize(
    ("count", "start", "off_the_top", "balanced"),
    [
        ("hi-lo", -24, -4, False),  # a deck lacks four cards tagged -1
        ("zen", -48, -8, False),
        ("ko", -44, -44, False),
        ("2-6=1,T=-1,A=-2", 0, 0, True),
    ],
)
@pytest.mark.filterwarnings("ignore::upcard.game.remarks.Remark")
def test_a_count_goes_by_a_spanish_deck(count, start, off_the_top, balanced):
    strategy = build_strategy(SPANISH, count=count)
    assert strategy.count.balanced == balanced
    counter = CardCounter(Strategy(count=Count.of(count)), SPANISH)
    assert (counter.running, counter.count, counter.unseen) == (start, off_the_top, 288)
    counter.see_cards(SPANISH.deck * 2)
    assert counter.count == (start + 16 if count == "ko" else off_the_top)
    counter.see_cards(SPANISH.deck * 4)
    assert counter.running == strategy.count.final_count


@pytest.mark.filterwarnings("ignore::upcard.game.remarks.Remark")
def test_half_a_spanish_deck_is_24_cards():
    strategy = build_strategy(SPANISH, count="hi-lo", deck_estimate="half")
    assert [strategy.count_at(12, unseen) for unseen in (59, 60)] == [12, 8]


def test_a_ramp():
    ramp = Ramp.of("4+: 8, -1:0; 0=1")
    assert [ramp.units(count) for count in (-9, -1, 0, 3, 4, 30)] == [0, 0, 1, 1, 8, 8]
    assert Ramp.of(str(ramp)) == Ramp.of({0: 1, 4: 8, -1: 0}) == ramp


@pytest.mark.parametrize(
    ("part", "message"),
    [
        ({"count": "hi-low-2"}, "Did you mean 'hi-lo'"),
        ({"count": "1,2,3"}, "10 tags, not 3"),
        ({"count": "-1,1,1,1,1,1,0,0,x,-1"}, "tag 'x' is not a number"),
        ({"count": "-1,1,1,1,1,1,0,0,nan,-1"}, "tag 'nan'"),
        ({"count": "-1,1,1,1,1,1,0,0,0,-99"}, "tag for T is -99"),
        ({"count": "0,0,0,0,0,0,0,0,0,0"}, "all 0"),
        ({"count": "T=-1,K=-2"}, "Look at 'K'"),
        ({"count": "2-6=1,5=2"}, "Look at '5'"),
        ({"count": "6-2=1"}, "from its lowest rank"),
        ({"count": "2-6=1,T"}, "no tag for 'T'"),
        ({"ramp": "1-12"}, "'1-12' is not a step"),
        ({"ramp": ""}, "1 to 100 steps"),
        ({"ramp": "0:1,0:2"}, "count 0 twice"),
        ({"ramp": "0:-1"}, "bets -1 units"),
        ({"ramp": "0:0"}, "never bets"),
        ({"ramp": "0.5:1"}, "count in the ramp must be a whole number"),
        ({"ramp": {0: 1.5}}, "halve your unit"),
        ({"rounding": "flor"}, "Did you mean 'floor'"),
        ({"indices": "illustrious"}, "Did you mean 'illustrious-18'"),
        ({"strategy": "never-burst"}, "Did you mean 'never-bust'"),
        ({"strategy": "absent.csv"}, "Cannot read absent.csv"),
        ({"leave_below": 5000}, "between -1000 and 1000"),
    ],
)
def test_bad_parts_are_refused_by_name(part, message):
    with pytest.raises(UpcardError, match=message):
        build_strategy(CLASSIC, **part)


def play_round(player, rules, shoe, seats=1):
    """The finished round, and the running count at each question."""
    state, events = deal(rules, shoe, [Bet(seat + 1, 1000, "bot") for seat in range(seats)])
    player.see(events)
    counts = []
    while state.question:
        counts.append(player.counter.running)
        state, events = act(state, player.act(view(state, "bot")))
        player.see(events)
    return state, counts


def test_face_down_cards_count_only_once_turned():
    player = StrategyPlayer(build_strategy(CLASSIC, CHART, count="hi-lo"), CLASSIC)
    # The first seat doubles and gets the 2 face down. The hole card is the 3.
    cards = parse_cards("6S 8S 5H 5S 9S 3H 2C TD")
    _, counts = play_round(player, CLASSIC, stacked_shoe(cards), seats=2)
    assert (counts, player.counter.running, player.counter.unseen) == ([3, 3], 4, 312 - 8)


def test_insurance_is_taken_in_full_at_its_index():
    rules = Rules(decks=1)
    strategy = build_strategy(rules, CHART, indices="illustrious-18", initial_count=2)
    shoe = stacked_shoe(parse_cards("6S AH 5S KD"))
    state, _ = play_round(StrategyPlayer(strategy, rules), rules, shoe)
    assert list(map(str, state.actions)) == ["insure 5"]


def test_the_count_is_that_of_the_exposed_cards_even_when_the_shoe_is_refilled():
    rules = Rules(decks=1, penetration=1, burn=2)
    player = StrategyPlayer(build_strategy(rules, CHART, count="red-7"), rules)
    generator, refills = random.Random(1), 0
    for _ in range(20):
        shoe = new_shoe(rules, lambda cards, _: tuple(generator.sample(cards, len(cards))))
        player.see([Shuffled()])
        while not is_spent(shoe, rules):
            shoe = play_round(player, rules, shoe, seats=3)[0].shoe
            seen = shoe.cards[0 if shoe.refills else rules.burn : shoe.position]
            low = sum(2 <= card.points <= 6 or str(card) in ("7H", "7D") for card in seen)
            assert player.counter.running == -2 + low - sum(card.rank in "ATJQK" for card in seen)
            assert player.counter.unseen == 52 - len(seen)
        refills += shoe.refills
    assert refills


def test_betting_and_leaving_go_by_the_count_between_rounds():
    rules = Rules(decks=1)
    player = StrategyPlayer(build_strategy(rules, CHART, ramp="-1:0,0:2", leave_below=1), rules)
    assert (player.bet(), player.leaves()) == (2, False)
    play_round(player, rules, stacked_shoe(parse_cards("TS TH KS KH")))
    assert (player.bet(), player.leaves()) == (0, True)


@pytest.mark.parametrize(
    ("units", "chips", "stake"), [(2, 9000, 1000), (200, 10**6, 50000), (4, 750, 700), (1, 450, 0)]
)
def test_a_stake_keeps_to_the_limits_and_the_chips(units, chips, stake):
    assert stake_for(units, CLASSIC, chips) == stake
