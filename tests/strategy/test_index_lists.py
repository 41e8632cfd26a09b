"""Lists of index plays, in the tables and the words that players use."""

import json

import pytest

from upcard.game.errors import UpcardError
from upcard.game.remarks import collected
from upcard.game.rules import Rules
from upcard.strategy.build import build_strategy
from upcard.strategy.files.indices_file import parse_indices
from upcard.strategy.indices import FAB_4, ILLUSTRIOUS_18
from upcard.strategy.rows import Kind, rank_name


def read(text):
    """Each play as `hard 16 T 0 stand hit`, and the remarks."""
    with collected() as remarks:
        plays = parse_indices(text.encode())
    return [brief(play) for play in plays], " ".join(remarks)


def brief(play):
    return f"{play.hand} {rank_name(play.up)} {play.index} {play.at_or_above} {play.below}"


def fields(play, place):
    """The ways in which lists name the parts of a published play."""
    is_pair = play.row and play.row.kind is Kind.PAIR
    hand = "10,10" if is_pair else play.row.number if play.row else "Insurance"
    up = rank_name(play.up).replace("T", "10")
    above, below = (verb.title() for verb in (play.at_or_above, play.below))
    is_basic = play.index < 0  # Lists give the play that departs from the chart.
    return {
        "n": place,
        "hand": hand,
        "up": up,
        "spot": f"{hand} vs {up}" if play.row else "Insurance",
        "i": play.index,
        "above": above,
        "below": below,
        "usual": above if is_basic else below,
        "change": below if is_basic else above,
        "when": f"TC {'<' if is_basic else '≥'} {play.index:+}",
        "sign": "<" if is_basic else ">=",
    }


LISTS = {
    "usual play and change": (
        "| # | Play | Index | Basic Strategy | Deviation |\n|--|--|--|--|--|",
        "| {n} | **{spot}** | {i:+} | {usual} | {change} |",
    ),
    "a condition": ("Situation;Threshold;Deviation", "{spot};{when};{change}"),
    "headings that mislead": ("Play|Basic|Index|True Count", "{spot}|{usual}|{change}|{when}"),
    "a column for the sign": (
        "playerHand,dealerUpcard,direction,index,action",
        '"{hand}",{up},{sign},{i},{change}',
    ),
    "commas in the hands": ("Player Hand,Dealer Card,True Count,Move", "{hand},{up},{i},{above}"),
    "both plays in a cell": ("Hand\tTC\tPlay", "{spot}\t{i}\t{above} at/above {i}; {below} below"),
    "else": ("Hand\tIndex\tAction", "{spot}\t{i:+}\t{above} (else {below})"),
    "set out by spaces": ("Hand   Dealer   Index   Play", "{hand}   {up}   {i}   {change}"),
    "only the indices": ("Order\tPlay\tIndex", "{n}\t{spot}\t{i:+}"),
    "pasted from a page": ("Order Play Index", "{n} {spot} {i:+}"),
    "pasted with both plays": ("Play Index Basic Deviation", "{spot} {i:+} {usual} {change}"),
    "a numbered list": ("My indices, for a shoe", "{n}. {spot}: {above} at {i:+} or higher"),
    "sentences": ("", "- {change} {spot} when {when}, otherwise {usual}."),
    "the count first": ("", "{i:+}: {above} {spot}"),
    "a web page": (
        "<table><tr><th>Hand<th>Index<th>Play at or above",
        "<tr><td>{spot}</td><td>{i:+}</td><td>{above}</td></tr>",
    ),
}


@pytest.mark.parametrize("layout", LISTS)
@pytest.mark.parametrize("plays", [ILLUSTRIOUS_18, FAB_4], ids=["illustrious", "fab"])
def test_a_published_list_reads_the_same_in_any_layout(layout, plays):
    header, line = LISTS[layout]
    lines = [line.format(**fields(play, place)) for place, play in enumerate(plays, 1)]
    assert read("\n".join([header, *lines]))[0] == list(map(brief, plays))


@pytest.mark.parametrize(
    "document",
    [
        [{"hand": 16, "soft": False, "dealer": 10, "tc": 0, "action": "S"}],
        {"name": "Mine", "deviations": [{"situation": "16v10", "index": ">= 0", "play": "stand"}]},
        {"16_vs_10": {"threshold": 0, "basicAction": "H", "deviationAction": "S"}},
        {"16 vs 10": 0},
        {"hard": {"16": {"10": "0+"}}},
        ["16 vs 10: stand at 0"],
    ],
)
def test_json(document):
    assert read(json.dumps(document))[0] == ["hard 16 T 0 stand hit"]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Stand on 16 against a dealer's 10 at a true count of 0 or more", "hard 16 T 0 stand hit"),
        ("16vT S 0", "hard 16 T 0 stand hit"),
        ("16 vs. 10 - stand if TC > 0", "hard 16 T 1 stand hit"),
        ("15 vs 10: stand at +4 if surrender is unavailable", "hard 15 T 4 stand hit"),
        ("13 v 2: hit at −1 or lower", "hard 13 2 0 stand hit"),
        ("13 v 2: hit below -1", "hard 13 2 -1 stand hit"),
        ("12 vs 4: hit at any negative count", "hard 12 4 0 stand hit"),
        ("12 vs 4: hit instead of stand if TC is below 0", "hard 12 4 0 stand hit"),
        ("Hand|TC|Play at or above\n13 vs 2|-1|Stand (hit below)", "hard 13 2 -1 stand hit"),
        ("Hand,Dealer,Min TC,Max TC,Action\n13,2,,-2,H", "hard 13 2 -1 stand hit"),
        ("Hand,Dealer,Stand,Surrender\n16,8,,4", "hard 16 8 4 surrender hit"),
        ("And one more for late surrender: 16 vs 8 (+4)", "hard 16 8 4 surrender hit"),
        ('Hand,Up,TC,Note\n16,10,0,"Not like\n15,10,4"', "hard 16 T 0 stand hit"),
        ("11 vs A 1", "hard 11 A 1 double hit"),
        ("Don't double 9 vs 3 at -1 or less", "hard 9 3 0 double hit"),
        ("A,8 vs 6: double at 1+", "soft 19 6 1 double stand"),
        ("A8 v 6 stand 0-", "soft 19 6 0 double stand"),
        ("Soft 18 vs Ace: stand at +1", "soft 18 A 1 stand hit"),
        ("20 vs 6: split at +4", "pair T 6 4 split stand"),
        ("Split tens vs 5 at +5", "pair T 5 5 split stand"),
        ("8,8 vs 10: surrender at +1", "pair 8 T 1 surrender split"),
        ("17 vs A: surrender below +2", "hard 17 A 2 stand surrender"),
        ("Never take insurance below +3", "insurance A 3 insure decline"),
        ("Late surrender\n16 vs 8 +4", "hard 16 8 4 surrender hit"),
        ("Split tens against a five at +5", "pair T 5 5 split stand"),
        ("9 9 vs 7 +3", "pair 9 7 3 split stand"),
        ("9 lines came before\n10 10 vs A +4", "hard 10 A 4 double hit"),
        ("13 vs 2: – 1", "hard 13 2 -1 stand hit"),
        ("11 vs A (6 decks): double at +1", "hard 11 A 1 double hit"),
        ("Insurance pays 2 to 1\nInsurance is 30% of the gain\n16 v T 0", "hard 16 T 0 stand hit"),
        ("Soft doubling\n19 vs 6: double at +1", "soft 19 6 1 double stand"),
        ("Pair splitting\nHand,Dealer,Index\n10,5,5", "pair T 5 5 split stand"),
        ("Pairs\nOther plays\n9 vs 7 +3", "hard 9 7 3 double hit"),
        ("Hand,Type,Dealer,Index\n19,soft,5,1", "soft 19 5 1 double stand"),
    ],
)
def test_one_play(text, meant):
    assert read(text)[0] == [meant]


@pytest.mark.parametrize(
    "text",
    [
        "11 vs A: double at +1 (S17), -1 (H17)",
        "11 vs A double H17 -1 / S17 +1",
        "Play,H17 index,S17 index\n11 vs A,-1,+1",
    ],
)
def test_an_index_for_each_rule_of_the_dealer(text):
    with collected():
        assert parse_indices(text.encode()) == (ILLUSTRIOUS_18[8],)


def test_several_plays_in_a_line():
    side_by_side = "Play|Index||Play|Index\n16 vs 10|0||10,10 vs 5/6|+5"
    meant = ["hard 16 T 0 stand hit", "pair T 5 5 split stand", "pair T 6 5 split stand"]
    assert read(side_by_side)[0] == meant
    assert read("stand 16 v 10 at 0, split T,T v 5 or 6 at +5")[0] == meant


def test_a_table_outweighs_the_prose_around_it():
    plays, remarks = read(
        "# Notes\nSome stand on 16 vs 10 at +1.\n\n| Hand | TC | Play |\n|--|--|--|\n"
        "| 16 vs 10 | 0 | Stand |\n| 11 vs A | n/a | Double |\n\nTake insurance at +3.\n"
        "| Count | Bet |\n|--|--|\n| +2 | 4 |"
    )
    assert plays == ["hard 16 T 0 stand hit", "insurance A 3 insure decline"]
    assert "Some stand on 16" in remarks
    assert "11 vs A" in remarks


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("16 vs 10 0", "no play is named, took the usual one: stand hard 16 against T at 0"),
        ("Hand,Index,Change to\n13 vs 2,-1,Hit", "below the index, and not at it"),
        ("13 vs 2: hit at -1 or higher", "a higher count favours the other play"),
        ("16 vs 10 0\nWith 12 and a dealer 3, stand at +2", "no index that can be read: 'With 12"),
        ("16 vs 10 stand 0+", "Took 0+ for a count of 0 or more"),
    ],
)
def test_what_was_assumed_is_said(text, said):
    assert said in read(text)[1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("16,10,0,Stand\n12,3,2,Stand", "holds no index plays"),
        ("16 vs 10: stand at +1 or +2", r"counts \+1 and \+2"),
        ("16 vs 10: hit unless TC >= 0", "It says 'unless'"),
        ("Insurance at 2.5", "whole number, not '2.5'"),
        ("16 vs 10: stand at 0\n16 vs 10: stand at 1", "Two indices"),
        ("Hand,TC,Play\nT+6 vs 10,0,Stand", "does not name a hand"),
        ("Hand,Up,TC,Play\n13,2,(1),Stand", "may be a negative number"),
        ("Hand,Up,TC,Play\n13,2,1-,Stand", "may be a negative number"),
        ("Hand,Up,TC,Play\n#N/A,2,1,Stand", "does not name a hand"),
        ("16 vs 10: stand with 3 or more cards", "number of cards"),
        ("8 vs 5: split at 2", "cannot split"),
    ],
)
def test_what_is_ambiguous_is_refused(text, message):
    with pytest.raises(UpcardError, match=message):
        read(text)


def test_a_few_plays_may_be_typed_in_place_of_a_file():
    with collected():
        strategy = build_strategy(Rules(), indices="insurance at 3; 16 v T stand at 0")
    assert strategy.indices == ILLUSTRIOUS_18[:2]


@pytest.mark.parametrize(
    ("line", "plays"),
    [
        ("15 vs 10: surrender 0, stand +4", ["hard 15 T 0 surrender hit", "hard 15 T 4 stand hit"]),
        ("15 vs 10: surrender at +3, stand below +3", ["hard 15 T 3 surrender stand"]),
    ],
)
def test_a_line_may_give_a_surrender_index_beside_another(line, plays):
    assert read(line)[0] == plays


def test_a_denied_play_is_not_said_to_change_below_its_index():
    plays, remarks = read("Don't split 8,8 vs 10 at +6")
    assert plays == ["pair 8 T 6 stand split"]
    assert "below the index" not in remarks
