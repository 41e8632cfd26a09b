"""What people write beside a chart's rows and in its cells."""

import pytest

from upcard.strategy.files.labels import read_label
from upcard.strategy.files.marks import read_mark


@pytest.mark.parametrize(
    ("written", "section", "numbers"),
    [
        ("8 or less", None, [4, 5, 6, 7, 8]),
        ("≤8", None, [4, 5, 6, 7, 8]),
        ("<9", None, [4, 5, 6, 7, 8]),
        ("Hard 19+", "HARD", [19, 20, 21]),
        ("10-11", None, [10, 11]),
        ("8-May", None, [5, 6, 7, 8]),
        ("16.0", None, [16]),
        ("16H", "HARD", [16]),
        ("18S", "SOFT", [18]),
        ("7,A", "SOFT", [18]),
        ("7/17", "SOFT", [17]),
        ("Soft 18 (A7)", "SOFT", [18]),
        ("A8+", "SOFT", [19, 20, 21]),
        ("A,8-10", "SOFT", [19, 20, 21]),
        ("A,2-A,3", "SOFT", [13, 14]),
        ("A2, A3", "SOFT", [13, 14]),
        ("2-2, 3-3", "PAIR", [2, 3]),
        ("2,2-3,3", "PAIR", [2, 3]),
        ("A:7 Soft", "SOFT", [18]),
        ("05", None, [5]),
        ("1111", "PAIR", [1]),
        ("J-K", "PAIR", [10]),
        ("Pair of 8's", "PAIR", [8]),
        ("aces", "PAIR", [1]),
        ("A,2 (13)", "SOFT", [13]),
        ("13 (A,2)", "SOFT", [13]),
        ("A,7=18", "SOFT", [18]),
        ("8,8 (16)", "PAIR", [8]),
        ("P8,8", "PAIR", [8]),
    ],
)
def test_labels(written, section, numbers):
    label = read_label(written)
    assert (label.section and label.section.name, list(label.numbers)) == (section, numbers)


@pytest.mark.parametrize(
    "written", ["10,6", "10-6", "T6", "9 7", "23", "16 vs 10", "", "A,2 (14)", "16 (3 cards)"]
)
def test_what_is_no_row_of_a_chart(written):
    assert read_label(written) is None


@pytest.mark.parametrize(
    ("mark", "spellings"),
    [
        ("Ds", ["DS", "d/s", "Double if allowed, otherwise stand"]),
        ("Rh", ["UH", "Su/H", "surrender or hit"]),
        ("Ph", ["Y/N", "Yn", "P/H", "split if DAS"]),
        ("Rp", ["Usp", "up"]),
        ("R", ["Sr", "SU", "sur"]),
        ("P", ["SP", "Split"]),
        ("N", ["no split", "don't split"]),
        (None, ["X", "H/S", "not split", "S*", "0"]),
    ],
)
def test_cells(mark, spellings):
    assert {read_mark(spelling) for spelling in spellings} == {mark}
