"""A chart known cell by cell, and hands to play it with."""

from upcard.game import legality
from upcard.game.cards import card_of, parse_ranks
from upcard.game.hand import Hand
from upcard.strategy.chart import Chart, Code
from upcard.strategy.codes import bonus_marks, card_limits, qualified
from upcard.strategy.rows import UPS

# The customary chart for a shoe with H17, DAS and late surrender.
_BLOCKS = {
    "hard": {
        range(4, 9): "H H H H H H H H H H",
        (9,): "H Dh Dh Dh Dh H H H H H",
        (10,): "Dh Dh Dh Dh Dh Dh Dh Dh H H",
        (11,): "Dh Dh Dh Dh Dh Dh Dh Dh Dh Dh",
        (12,): "H H S S S H H H H H",
        (13, 14): "S S S S S H H H H H",
        (15,): "S S S S S H H H Rh Rh",
        (16,): "S S S S S H H Rh Rh Rh",
        (17,): "S S S S S S S S S Rs",
        range(18, 22): "S S S S S S S S S S",
    },
    "soft": {
        (12,): "H H H H H H H H H H",
        (13, 14): "H H H Dh Dh H H H H H",
        (15, 16): "H H Dh Dh Dh H H H H H",
        (17,): "H Dh Dh Dh Dh H H H H H",
        (18,): "Ds Ds Ds Ds Ds S S H H H",
        (19,): "S S S S Ds S S S S S",
        (20, 21): "S S S S S S S S S S",
    },
    "pair": {
        "23": "Ph Ph P P P P H H H H",
        "4": "H H H Ph Ph H H H H H",
        "5": "Dh Dh Dh Dh Dh Dh Dh Dh H H",
        "6": "Ph P P P P H H H H H",
        "7": "P P P P P P H H H H",
        "8": "P P P P P P P P P Rp",
        "9": "P P P P P S P P S S",
        "T": "S S S S S S S S S S",
        "A": "P P P P P P P P P P",
    },
}
TABLE = {
    f"{kind} {number}": cells.split()
    for kind, rows in _BLOCKS.items()
    for numbers, cells in rows.items()
    for number in numbers
}
HEADER = ["hand", *"23456789TA"]
CSV = "".join(",".join(line) + "\n" for line in [HEADER, *([r, *c] for r, c in TABLE.items())])
CHART = Chart.build(lambda row, up: Code(TABLE[str(row)][UPS.index(up)]))


def codes_for(row, rules):
    """Every code that this row of this game's chart may hold, the plain ones first."""
    codes = (
        qualified(code, cards, mark)
        for mark in bonus_marks(row, rules)
        for cards in card_limits(row, rules)
        for code in Code
        if code.fits(row)
    )
    return tuple(dict.fromkeys(codes))


def question(ranks, up, rules, *, hands=1):
    """A hand, an up card, what the engine allows and the rules: the arguments of `play`."""
    hand = Hand(tuple(map(card_of, parse_ranks(ranks))), from_split=hands > 1)
    card = card_of(*parse_ranks(up))
    return hand, card, legality.plays(hand, card, rules, hands), rules
