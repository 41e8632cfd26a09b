"""Spanish 21, free stakes and two dealer cards: their charts, and the hands that only they have."""

import csv
import random
from dataclasses import replace

import pytest

from tests.solver.reference import FOLDER
from tests.strategy.charts import codes_for
from upcard.game.cards import parse_ranks
from upcard.game.errors import UpcardError
from upcard.game.presets import PRESETS
from upcard.solver.basic import basic_chart, column_worth
from upcard.solver.cells import cell_values
from upcard.solver.deal import OpeningDeal
from upcard.solver.pricing import price_chart
from upcard.solver.row_hands import chart_columns
from upcard.solver.shoe import shoe_without
from upcard.solver.solution import Solution, solve
from upcard.strategy.codes import Code, parse_code
from upcard.strategy.rows import DealerTotal, Kind, Row

SPANISH, FREE, EXPOSED = (PRESETS[name] for name in ("spanish", "free-doubles", "double-exposure"))


def published(name):
    """The published chart's cells. It writes one D for both doubles, and R and RH for surrender."""
    with (FOLDER / "spanish_charts.csv").open(newline="") as file:
        for line in csv.DictReader(file):
            if line["rules"] == name:
                kind, hand, play = Kind(line["table"].split("-")[0]), line["hand"], line["play"]
                row = Row(kind, int(hand) if hand.isdigit() else parse_ranks(hand)[0])
                double = "Ds" if row == (Kind.SOFT, 18, False) else "Dh"
                surrender = "Rs" if kind is Kind.DOUBLED else "Rh"
                play = {"R": surrender, "RH": surrender}.get(play, play.replace("D", double))
                yield (row, parse_ranks(line["up"])[0]), parse_code(play)


@pytest.mark.parametrize(
    ("name", "differences"),
    [
        ("6D S17", {"hard 11 v 1": "D4", "hard 15 v 6": "S6", "pair 7 v 7": "P"}),
        ("6D H17", {"hard 15 v 6": "S6", "hard 16 v 2": "S5", "pair 7 v 7": "P"}),
    ],
)
def test_the_spanish_chart_is_the_published_one_but_where_that_is_worth_less(name, differences):
    rules = replace(SPANISH, hit_soft_17="H17" in name)
    chart = basic_chart(rules)
    theirs = {cell: code for cell, code in published(name) if chart[cell] != code}
    assert {f"{row} v {up}": str(chart[row, up]) for row, up in theirs} == differences
    best = price_chart(rules, chart)
    for cell, code in theirs.items():
        loss = best - price_chart(rules, chart.changed({cell: code}))
        assert 0 < loss < 3e-5


@pytest.mark.parametrize(
    ("rules", "column"),
    [(SPANISH, 6), (FREE, 2), (EXPOSED, DealerTotal(Kind.SOFT, 15))],
    ids=["spanish", "free", "exposed"],
)
def test_no_cell_of_the_basic_chart_can_be_bettered(rules, column):
    chart, deal = basic_chart(rules), OpeningDeal(rules, shoe_without(rules))
    starts = chart_columns(deal, exposed=chart.shape.exposed)[column]
    worth = column_worth(deal, chart, starts)
    changes = [(row, code) for row in chart.shape.rows for code in codes_for(row, rules)]
    for row, code in random.Random(1).sample(changes, 150):
        other = chart.changed({(row, column): code})
        assert column_worth(deal, other, starts) <= worth + 1e-15, (row, code)
    assert 0 < solve(rules).ev - price_chart(rules, chart) < 2e-5


def test_a_free_hand_loses_nothing_and_so_plays_its_own_way():
    real = solve(FREE).actions("98", up="8", split_hands=2)
    free = solve(FREE).actions("98", up="8", free=True)
    dealer = solve(FREE, removed="998").dealer("8")
    assert free["stand"] == pytest.approx(dealer["bust"])
    assert real["stand"] == pytest.approx(2 * dealer["bust"] - 1 + dealer["17"] + dealer["22"])
    assert real["stand"] > real["hit"]
    assert free["hit"] > free["stand"]
    assert basic_chart(FREE)[Row(Kind.HARD, 17, free=True), 8] is Code.HIT


def test_a_rescue_loses_the_first_bet():
    values = solve(SPANISH).actions("654", up="T", doubled=True)
    assert values == pytest.approx(
        {"stand": 2 * solve(SPANISH).actions("654", up="T")["stand"], "surrender": -1}
    )
    assert cell_values(SPANISH, Row(Kind.DOUBLED, 15), 10)["surrender"] == pytest.approx(-1)


@pytest.mark.parametrize(
    ("hand", "pays"), [("678", 1.5), ("6h 7h 8h", 2), ("7♠7♠7♠", 3), ("23457", 1.5)]
)
def test_a_bonus_hand_is_worth_its_bonus(hand, pays):
    assert solve(SPANISH).actions(hand, up="2") == {"stand": pays}


def test_the_largest_shoe_is_worth_what_a_very_large_one_is():
    large, largest = (Solution(EXPOSED, [each] * 10).ev for each in (2_500, 10_000))
    assert largest == pytest.approx(large, abs=1e-4)


def test_a_dealer_who_shows_a_standing_total_is_known():
    assert solve(EXPOSED).actions("T9", up="T9")["stand"] == -1
    assert solve(EXPOSED).actions("TT", up="9T")["stand"] == 1
    assert solve(EXPOSED).dealer("A8")["19"] == 1
    assert solve(EXPOSED).dealer("TA")["natural"] == 1


@pytest.mark.parametrize(
    ("rules", "hand", "up", "keywords", "says"),
    [
        (EXPOSED, "T6", "T", {}, "Give both"),
        (EXPOSED, "T6", "AT", {}, "shows a natural"),
        (SPANISH, "T6", "T6", {}, "one rank"),
        (SPANISH, "6s7", "4", {}, "every card with its suit"),
        (replace(SPANISH, decks=1), "7s7s", "4", {}, "holds 1 of 7S"),
        (SPANISH, "65", "4", {"doubled": True}, "at least three cards"),
        (FREE, "2345", "4", {"doubled": True}, "first two cards"),
        (FREE, "T6", "4", {"free": True}, "no free split of T"),
        (SPANISH, "86", "4", {"free": True}, "no free split of 8"),
    ],
)
def test_a_hand_that_the_game_cannot_have_is_refused(rules, hand, up, keywords, says):
    with pytest.raises(UpcardError, match=says):
        solve(rules).actions(hand, up, **keywords)
