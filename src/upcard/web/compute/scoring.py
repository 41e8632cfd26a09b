"""Scoring a challenge and explaining its deals, as the worker runs them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from upcard.coach.review.deals import DealScore, decisions_in, played_out, score
from upcard.game.actions import parse_action
from upcard.game.money import CHIP
from upcard.game.rules import Rules
from upcard.game.script import Script
from upcard.game.seat import Bet
from upcard.game.shoe import Shoe
from upcard.web.study.coach_models import PuzzleOut
from upcard.web.study.models import checked
from upcard.web.study.work.reviewing import puzzle_of
from upcard.web.wire.challenges import ComparedOut, PlayOfDealOut, line_out

Lines = Mapping[tuple[str, ...], list[str]]
"""For one deal, the ids of the players who gave each run of answers."""


def scores(scripts: Iterable[Script]) -> list[DealScore]:
    """An attempt's rounds, each valued as if there were no end to the player's chips."""
    return [score(replace(script, chips=None)) for script in scripts]


def compared(
    rules: Rules, chips: int, shoes: Sequence[Shoe], deals: Sequence[Lines], viewer: str
) -> tuple[list[ComparedOut], list[PuzzleOut]]:
    """Each deal with every way that it was played, and the viewer's mistakes, costliest first."""
    bet, shown, misses = Bet(1, chips * CHIP, viewer), list[ComparedOut](), []
    for number, (shoe, played) in enumerate(zip(shoes, deals, strict=True), 1):
        perfect = tuple(map(str, played_out(rules, shoe, bet).actions))
        lines: list[PlayOfDealOut] = []
        for actions, players in {perfect: [], **played}.items():
            script = played_out(rules, shoe, bet, map(parse_action, actions))
            decisions = decisions_in(script, number)
            lines.append(line_out(script, decisions, players))
            if viewer in players:
                misses += [decision for decision in decisions if decision.cost]
        shown.append({"number": number, "lines": sorted(lines, key=lambda line: line["cost"])})
    misses.sort(key=lambda decision: -decision.cost)
    return shown, [checked(PuzzleOut, puzzle_of(decision)) for decision in misses]
