"""How a bot bets in a tournament, where only its place counts. These are rules of thumb."""

from collections.abc import Sequence
from typing import NamedTuple

from upcard.game.money import CHIP, Cents
from upcard.game.rules import Rules

_ENDGAME = 3
"""With this many rounds left, or fewer, any gap is worth a big bet."""


class Rival(NamedTuple):
    """A player's stack before the round, and their bet if it is down and in the open."""

    chips: Cents
    bet: Cents | None = None


def bot_bet(chips: Cents, to_beat: Rival, rounds_left: int, rules: Rules) -> Cents:
    """A bet from a stack of `chips`, meant to be ahead of `to_beat` after `rounds_left` rounds.

    Everyone plays against one dealer, so players tend to win and lose together.
    """
    least, lead = rules.min_bet * CHIP, chips - to_beat.chips
    if rounds_left == 1:
        wanted = _last_bet(chips, to_beat, least, rules.max_bet * CHIP)
    elif lead > 0:
        # Matching the rival keeps the lead whether both win or both lose.
        wanted = min(to_beat.bet or chips // 40, chips // 4)
    elif rounds_left <= _ENDGAME or -lead > chips // 4:
        # A win should take the lead, and a loss leave enough for another try.
        wanted = min((to_beat.bet or 0) - lead + least, chips // min(rounds_left, _ENDGAME))
    else:
        wanted = chips // 40 - lead // 4
    in_steps = -(-wanted // least) * least if rounds_left > 1 else wanted
    return min(max(in_steps, least), rules.max_bet * CHIP, chips) // CHIP * CHIP


def _last_bet(chips: Cents, to_beat: Rival, least: Cents, most: Cents) -> Cents:
    lead = chips - to_beat.chips
    theirs = min(to_beat.chips, most) if to_beat.bet is None else to_beat.bet
    if lead > 0:
        # Stay ahead if both win, unless the lead is safe even if only the rival does.
        return theirs - lead + least
    if to_beat.bet is not None and theirs + lead > least:
        # The rival has risked more than their lead, so holding back wins if they lose.
        return theirs + lead - least
    return theirs - lead + least


def rival_to_beat(rivals: Sequence[Rival], *, to_survive: bool) -> Rival:
    """The best of the others or, where it is enough not to be last, the worst."""
    return (min if to_survive else max)(rivals, key=lambda rival: rival.chips)
