"""Remarks on a game that may not be the one that its description meant."""

import re
from collections.abc import Collection, Iterator, Mapping

from upcard.game.presets import PRESETS, USUAL
from upcard.game.rules import Rules
from upcard.game.shorthand.writing import rule_codes
from upcard.game.text import quote

_NEVER_ALONE = (
    ("Spanish 21", "spanish", "pack", "twenty_one_wins"),
    ("Free Bet", "free-doubles", "free_doubles", "dealer_22"),
    ("Double Exposure", "double-exposure", "hole_card", "ties"),
)
"""Each game, its preset, the rule that it is known by, and the rule that balances that one."""
_TWO_MEANINGS = (
    ("max_hands", r"(max\w* )?\w+[ -]?hands?( max\w*)?", "the limit on splitting, not as spots"),
    ("max_hands", r"(re-?)?split [23]", "a number of hands, not of splits"),
    ("seats", r"\w+ (spots|boxes)", "the seats of the table, not as the spots that you play"),
    ("double_on", r"dd \d.*", "double down, not as double deck"),
    ("penetration", r"\d+/\d*[05]0|\d/10|\d+/[12][05]", "the share dealt, not as betting limits"),
    ("penetration", r"9[5-9]\.\d+ ?%", "the share dealt, not as the return to the player"),
    ("hole_card", r"(dealer )?(no|never|does ?n\S+t) ?-?peeks?", "ENHC, which takes doubles too"),
)
"""An option, words that set it but may have meant something else, and how they were taken."""


def meanings_chosen(written: Mapping[str, str]) -> Iterator[str]:
    """A remark on each of the words, by option, that has a second meaning at a casino."""
    for option, pattern, taken_as in _TWO_MEANINGS:
        if re.fullmatch(pattern, written.get(option, ""), re.IGNORECASE):
            yield f"{quote(written[option])} was taken as {taken_as}."


def part_of_a_game(
    rules: Rules, written: Mapping[str, str], said: Collection[str]
) -> Iterator[str]:
    """Words such as `Spanish decks` set one rule, where the whole game may have been meant."""
    for name, preset, known_by, balance in _NEVER_ALONE:
        has = {
            each
            for each in (known_by, balance)
            if getattr(rules, each) == getattr(PRESETS[preset], each)
        }
        if has == {known_by} and known_by in written and balance not in said:
            yield (
                f"{quote(written[known_by])} sets only that one rule. "
                f"For the whole game as casinos deal it, add '{name}'."
            )


def preset_assumed(written: str, name: str, said: Collection[str]) -> Iterator[str]:
    """A word such as `online` or `Vegas Strip` may have been meant as a place, not as a preset."""
    preset = PRESETS[name]
    if name in ("online", "european", "downtown") or (
        name in ("vegas-strip", "atlantic-city") and " " in written
    ):
        usual = rule_codes(USUAL)
        added = [
            words
            for option, words in rule_codes(preset).items()
            if option not in said and words != usual.get(option)
        ]
        if added:
            yield f"{quote(written)} was read as a preset, which adds {' '.join(added)}."


def without_effect(rules: Rules) -> Iterator[tuple[str, str]]:
    """Each option that is set but cannot matter in this game, and why."""
    if rules.max_hands == 1:
        for option in ("double_after_split", "hit_split_aces", "double_split_aces"):
            if getattr(rules, option):
                yield option, "no pair may be split"
        if rules.free_splits != "none":
            yield "free_splits", "no pair may be split"
    elif rules.double_split_aces and not (rules.hit_split_aces and rules.double_after_split):
        yield "double_split_aces", "split aces can double only with both HSA and DAS"
    if rules.resplit_aces and rules.max_hands < 3:
        yield "resplit_aces", "no pair may be resplit"
    if rules.surrender == "none" and not rules.surrender_against_ace:
        yield "surrender_against_ace", "the game has no surrender. If it has, add 'surrender'"
    if rules.insurance and rules.hole_card == "exposed":
        yield "insurance", "both of the dealer's cards show"
