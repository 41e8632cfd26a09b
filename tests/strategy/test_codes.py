"""Cells with exceptions, and the rows and columns that only some games have."""

import csv
import random
from dataclasses import replace

import pytest

from tests.random_rules import random_rules
from tests.strategy.charts import CHART, CSV, codes_for
from tests.strategy.spanish import SPANISH_CHART
from upcard.game import legality, stakes
from upcard.game.actions import Verb
from upcard.game.cards import parse_card, parse_cards
from upcard.game.errors import UpcardError
from upcard.game.hand import Hand
from upcard.game.presets import PRESETS
from upcard.game.rules import Rules
from upcard.strategy.chart import Chart
from upcard.strategy.codes import Code, parse_code
from upcard.strategy.count import HI_LO
from upcard.strategy.indices import ILLUSTRIOUS_18
from upcard.strategy.rows import ROWS, USUAL_SHAPE, DealerTotal, Kind, Row, Shape, shape_for
from upcard.strategy.strategy import Strategy

SPANISH, FREE = PRESETS["spanish"], PRESETS["free-doubles"]
EXPOSED = Rules(hole_card="exposed")


def play(chart, hand, showing, rules):
    hand = Hand(parse_cards(hand)) if isinstance(hand, str) else hand
    showing = parse_cards(showing)
    return chart.play(hand, showing, legality.plays(hand, showing[0], rules), rules)


@pytest.mark.parametrize(
    ("cards", "up", "verb"),
    [
        ("2S 3S 6H", "2H", "double"),  # D4
        ("2S 3S 2D 4H", "2H", "hit"),
        ("KS 2S 2H", "4H", "stand"),  # S4*
        ("8S 2S 2H 2D", "4H", "hit"),
        ("9S 5S", "4H", "stand"),
        ("8S 6H", "4H", "hit"),
        ("8S 6H", "5H", "stand"),  # S5'
        ("8H 6H", "5H", "hit"),
        ("8H 6H", "6H", "stand"),  # S6"
        ("6S 8S", "6H", "hit"),
        ("7S 7H", "7H", "split"),  # P$
        ("7H 7H", "7H", "hit"),
    ],
)
def test_numbers_and_marks_mean_what_the_published_legend_says(cards, up, verb):
    assert play(SPANISH_CHART, cards, up, SPANISH) == verb


def test_two_sevens_that_cannot_split_are_no_draw_to_6_7_8():
    assert play(SPANISH_CHART, "7S 7S", "4H", replace(SPANISH, max_hands=1)) == "stand"


@pytest.mark.parametrize(
    ("cards", "up", "verb"),
    [
        ("4S 5S 2H", "8H", "surrender"),
        ("4S 5S 2H", "7H", "stand"),
        ("AS 2S 3H", "8H", "surrender"),
        ("5S 6S 6H", "KH", "stand"),
        ("5S 6S 6H", "AH", "surrender"),
    ],
)
def test_a_doubled_hand_plays_by_the_rescue_rows(cards, up, verb):
    doubled = stakes.after_double(Hand(parse_cards(cards)), SPANISH)
    assert play(SPANISH_CHART, doubled, up, SPANISH) == verb
    assert play(CHART, doubled, up, SPANISH) == "stand"


def test_only_the_free_hand_of_a_split_plays_by_the_free_rows():
    chart = Chart.build(lambda row, up: Code.HIT if row.free else Code.STAND, shape_for(FREE))
    halves = stakes.after_split(Hand(parse_cards("8S 8H")), FREE)
    left, right = (half.with_card(parse_card("9S")) for half in halves)
    assert [play(chart, hand, "7H", FREE) for hand in (left, right)] == ["stand", "hit"]
    assert play(CHART, right, "7H", FREE) == "stand"


def test_with_both_cards_showing_the_column_is_their_total():
    chart = Chart.build(lambda row, column: Code.STAND, shape_for(EXPOSED))
    chart = chart.changed({(Row(Kind.HARD, 18), DealerTotal(Kind.SOFT, 19)): Code.HIT})
    answers = [play(chart, "KS 8S", dealer, EXPOSED) for dealer in ("AS 8H", "8H AS", "KS 9H")]
    assert answers == ["hit", "hit", "stand"]
    assert play(CHART, "KS 6S", "6H KH", EXPOSED) == "stand"
    with pytest.raises(UpcardError, match="both of the dealer's cards"):
        play(chart, "KS 8S", "9H", Rules())


def test_an_index_for_sixteen_does_not_stop_a_rescue():
    strategy = Strategy(chart=SPANISH_CHART, count=HI_LO, indices=ILLUSTRIOUS_18)
    doubled = stakes.after_double(Hand(parse_cards("5S 6S 5H")), SPANISH)
    can = (Verb.STAND, Verb.SURRENDER)
    assert strategy.play(doubled, parse_card("KH"), can, SPANISH, 9) is Verb.SURRENDER


def test_the_shape_follows_from_the_options():
    assert shape_for(PRESETS["vegas-strip"]) == shape_for(Rules(charlie=5)) == USUAL_SHAPE
    assert shape_for(replace(FREE, max_hands=1)) == USUAL_SHAPE
    mixed = replace(SPANISH, hole_card="exposed", free_splits="not-tens")
    assert shape_for(mixed) == Shape(rescue=True, free=True, exposed=True)
    assert CHART.to_csv() == CSV


def test_games_without_the_new_options_have_only_plain_codes():
    assert {code for row in ROWS for code in codes_for(row, Rules(charlie=5))} == set(Code)


@pytest.mark.parametrize("seed", range(8))
def test_any_chart_comes_back_from_its_text(seed):
    dice = random.Random(seed)
    rules = random_rules(dice)
    codes = {row: codes_for(row, rules) for row in shape_for(rules).rows}
    chart = Chart.build(lambda row, column: dice.choice(codes[row]), shape_for(rules))
    _, *lines = csv.reader(chart.to_csv().splitlines())
    assert tuple(parse_code(text) for line in lines for text in line[1:]) == chart.codes


@pytest.mark.parametrize(
    ("row", "code"),
    [
        (Row(Kind.HARD, 16), "S*"),
        (Row(Kind.PAIR, 8), "P$"),
        (Row(Kind.PAIR, 7), "S4"),
        (Row(Kind.DOUBLED, 16), "H"),
    ],
)
def test_a_code_that_cannot_apply_to_its_row_is_refused(row, code):
    with pytest.raises(UpcardError, match=f"{row} against 2 cannot be"):
        SPANISH_CHART.changed({(row, 2): parse_code(code)})


@pytest.mark.parametrize("text", ["", "S2", "S8", "X", "S*4", "D"])
def test_other_text_is_no_code(text):
    with pytest.raises(UpcardError, match="is not a play"):
        parse_code(text)
