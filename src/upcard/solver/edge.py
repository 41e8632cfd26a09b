"""What a game costs: with perfect play, by a chart, and rule by rule."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from upcard.game.errors import UpcardError
from upcard.game.rules import Rules, with_options
from upcard.solver.basic import basic_chart
from upcard.solver.cells import costliest_cells
from upcard.solver.findings import Edge, RuleEffect
from upcard.solver.pricing import price_chart
from upcard.solver.solution import solve
from upcard.strategy.strategy import Strategy

_ALTERNATIVES: Mapping[str, Mapping[object, str]] = {
    "blackjack_pays": {"3:2": "a natural paid 3:2", "6:5": "a natural paid 6:5"},
    "decks": {1: "one deck", 2: "two decks", 6: "six decks", 8: "eight decks"},
    "hit_soft_17": {False: "a dealer who stands on soft 17", True: "a dealer who hits soft 17"},
    "hole_card": {"peek": "a dealer who peeks", "none": "no hole card, as in Europe"},
    "double_on": {
        "any": "doubling on any two cards",
        "hard-9-11": "doubling on hard 9 to 11 only",
        "hard-10-11": "doubling on hard 10 or 11 only",
    },
    "double_after_split": {False: "no doubling after a split", True: "doubling after a split"},
    "max_hands": {1: "no splitting", 2: "one split only", 4: "splitting to four hands"},
    "resplit_aces": {False: "no resplitting of aces", True: "resplitting of aces"},
    "hit_split_aces": {False: "one card on split aces", True: "hitting split aces"},
    "surrender": {"none": "no surrender", "late": "late surrender", "early": "early surrender"},
    "charlie": {0: "no Charlie", 6: "a six-card Charlie"},
}
"""The values of each option that casinos commonly offer, in words that follow "with"."""
_WITHOUT: Mapping[str, str] = {
    "pack": "the 10s back in the deck",
    "surrender_against_ace": "surrender against an ace too",
    "double_cards": "doubling on two cards only",
    "double_split_aces": "no doubling of split aces",
    "rescue": "no rescue",
    "twenty_one_wins": "a 21 that can be tied",
    "tied_naturals": "tied naturals that push",
    "bonuses": "no bonuses",
    "dealer_22": "a dealer's 22 that busts",
    "free_doubles": "no free doubles",
    "free_splits": "no free splits",
    "ties": "ties that push",
}
"""The options that few games have, which are priced only by taking them out of a game."""


def edge_of(rules: Rules, strategy: Strategy | None = None, removed: str = "") -> Edge:
    """The game's values, with that of the strategy's chart. A count plays no part in them."""
    solution, basic = solve(rules, removed), basic_chart(rules, removed)
    chart = strategy.completed(basic_chart, rules).chart if strategy else None
    return Edge(
        rules,
        solution.ev,
        price_chart(rules, basic, removed),
        None if chart is None else price_chart(rules, chart, removed),
        [] if chart is None else costliest_cells(rules, chart, removed),
        solution.thin,
    )


def rule_effects(rules: Rules, removed: str = "") -> list[RuleEffect]:
    """What each rule is worth, when it alone is changed. The best for the player comes first."""
    return sorted(_effects(rules, removed), key=lambda effect: -effect.change)


def _effects(rules: Rules, removed: str) -> Iterator[RuleEffect]:
    now = solve(rules, removed).ev
    usual = {option: {getattr(Rules(), option): words} for option, words in _WITHOUT.items()}
    for option, alternatives in {**_ALTERNATIVES, **usual}.items():
        for value, words in alternatives.items():
            if value != getattr(rules, option):
                with suppress(UpcardError):  # The change may make no game, or too small a shoe.
                    changed = solve(with_options(rules, {option: value}), removed)
                    yield RuleEffect(option, value, words, changed.ev - now)
