"""Ramps as players write them."""

import pytest

from upcard.game.errors import UpcardError
from upcard.game.remarks import collected
from upcard.game.rules import Rules
from upcard.strategy.build import build_strategy
from upcard.strategy.files.ramp_file import parse_ramp
from upcard.strategy.ramp import Ramp

WRITTEN = [
    ("negative: sit out, TC 0: table minimum; TC 2: 4 units (max bet)", "-1:0,0:1,2:4", None),
    ("TC 0-1: 1, TC 2: 3, TC 3+: 6", "0:1,2:3,3:6", None),
    ("0:$10,2:$40", "0:1,2:4", 10),
    ("0:$10,2:$25,4:$1,000", "0:2,2:5,4:200", 5),
    ("0:$100,200:$500", "0:1,200:5", 100),
    ("TC ≤ 1 = 1 unit; TC +2 = 2 units; TC +3 or more = 8 units", "1:1,2:2,3:8", None),
    ("<0: sit out, 0 to 1: 1x, >1: 4x", "-1:0,0:1,2:4", None),
    ("<=1:1, <=3:4, >3:8", "1:1,2:4,4:8", None),
    ("-2--1:1,0-1:2,1-2:4", "-2:1,0:2,1:4", None),
    ("1 unit at TC 1 or less, 4 units at TC +2 and up", "1:1,2:4", None),
    ("TC 0 -> 25 chips, TC 2 -> 1x100 chips", "0:1,2:4", 25),
    ('{"0": 1, "2": 4}', "0:1,2:4", None),
    ("0:1,2:2x4,4:3×6", "0:1,2:2x4,4:3x6", None),
    ("-1:2x0,0:1x1", "-1:0,0:1", None),
    ("0:$15,2:$25,4:2x$75", "0:3,2:5,4:2x15", 5),
    ("TC 0: $25, TC 3+: 2 hands of $100", "0:1,3:2x4", 25),
]
TABLES = [
    ("# My spread\nTC 0-1: 1\nTC 2: 3\nTC 3+: 6\n", "0:1,2:3,3:6", None),
    ("0,1\n2,4\n", "0:1,2:4", None),
    ("True count;Bet ($)\n<=0;15\n+1;30\n2+;120\n", "0:1,1:2,2:8", 15),
    ("| TC | Bet | Units |\n|--|--|--|\n| 0 | $10 | 1 |\n| 2 | $40 | 4 |", "0:1,2:4", None),
    ("True count\t0\t1\t2\nBet\t$25\t$50\t$100\n", "0:1,1:2,2:4", 25),
    ("TC,Hands,Bet\n0,1,1\n3,1,8\n", "0:1,3:8", None),
    ("TC,Hands,Bet\n-1,1,sit out\n0,1,1\n3,2,8\n", "-1:0,0:1,3:2x8", None),
    ("TC,Bet,# of hands\n-1,1,0\n0,1,1\n3,4,2", "-1:0,0:1,3:2x4", None),
    ("RC,TC,Hands,Total bet,Bet each\n0,0,1,1,1\n9,3,2,8,4", "0:1,3:2x4", None),
    ("TC;Hands;Bet ($)\n0.0;1.0;250.0\n3.0;2.0;1,000", "0:1,3:2x4", 250),
    ("TC,Bet ($)\n0,15\n3,2x75\n", "0:1,3:2x5", 15),
]


@pytest.mark.parametrize(("text", "steps", "unit"), WRITTEN)
def test_a_ramp_in_a_line(text, steps, unit):
    with collected() as remarks:
        ramp = Ramp.of(text)
    assert (str(ramp), ramp.unit) == (steps, unit)
    assert remarks == ([f"Read the ramp as {steps}, with a unit of {unit} chips."] if unit else [])


@pytest.mark.parametrize(("text", "steps", "unit"), WRITTEN + TABLES)
def test_a_ramp_in_a_file(tmp_path, text, steps, unit):
    (tmp_path / "ramp.txt").write_text(text, encoding="utf-8")
    with collected():
        ramp = build_strategy(Rules(), ramp=str(tmp_path / "ramp.txt")).ramp
    assert (str(ramp), ramp.unit) == (steps, unit)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0:$10,2:4", "in chips and in units"),
        ("0-3:1,2:4", "overlap"),
        ("0:1,2:8x2", "1 to 7 hands, not 8"),
        ("0:1,2:0x4", "1 to 7 hands, not 0"),
        ("0:1,2:25x2", "not a step"),
        ("0:$15,2:$1001", "Round the bets"),
        ("TC,Bet\n0,1\n3,lots\n", "'lots', in row 3, is not a bet"),
        ("0:$500,2:$1.000", "two ways"),
        ("TC,Hands,Total bet\n0,1,1\n3,2,8", "bet on each hand"),
        ("0:$7.50", "whole chips"),
        ("absent.txt", "Cannot read absent.txt"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(UpcardError, match=message):
        build_strategy(Rules(), ramp=text)


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        (
            "- TC ≤ +1: 1 Unit (Min Bet)\n- **TC +2**: 3 Units\n- TC +5+: 9 Units (Max)",
            "1:1,2:3,5:9",
        ),
        ("- ≤ 0 — bet the table minimum\r\n- +3 or more — bet 6 units", "0:1,3:6"),
        (
            "• If the true count is plus 1 or lower, we bet 1 unit or $15.\n"
            "• If the true count is plus 2, we bet 4 units ($60).",
            "1:1,2:4",
        ),
        ("My spread\nNegative counts: sit out\nTC 0: 1\nTC 2: 4", "-1:0,0:1,2:4"),
        ("|TC|≤0|1|2|3|4+|\n|-|-|-|-|-|-|\n|Units|1|2|4|6|8|", "0:1,1:2,2:4,3:6,4:8"),
    ],
)
def test_a_guides_ramp(text, steps):
    with collected() as remarks:
        assert str(parse_ramp(text.encode(), "ramp.txt")) == steps
    assert bool(remarks) == text.startswith("My spread")


@pytest.mark.parametrize(
    "line", ["Leave when the shoe goes bad", "Otherwise bet one unit", "TC 4: 6 units (two hands)"]
)
def test_words_that_change_the_bets_are_not_passed_over(line):
    with pytest.raises(UpcardError, match="not a step"):
        parse_ramp(f"TC 0: 1\nTC 2: 4\n{line}".encode(), "ramp.txt")
