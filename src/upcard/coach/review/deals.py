"""Deals that several people play apart: what a play of one cost, and its perfect play."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from upcard.coach.advice import best_of
from upcard.coach.played import PlayedRound, face_up, retrace
from upcard.coach.review.decision import Decision, best_and_cost, measure
from upcard.coach.situation import situation_of
from upcard.game.actions import Action
from upcard.game.money import Cents
from upcard.game.round import act, deal
from upcard.game.rules import Rules
from upcard.game.script import Script
from upcard.game.seat import Bet
from upcard.game.shoe import Shoe
from upcard.game.view import view


class DealScore(NamedTuple):
    """One play of a deal: its answers, what it won, and what its mistakes cost in chips."""

    actions: tuple[str, ...]
    net: Cents
    cost: float


def decisions_in(script: Script, number: int) -> list[Decision]:
    """Each answer in a round from a fresh shuffle, measured against perfect play."""
    _, answers = retrace(PlayedRound(script, number))
    return [measure(number, answer) for answer in answers]


def score(script: Script) -> DealScore:
    end, answers = retrace(PlayedRound(script, 0))
    cost = math.fsum(cost for _, cost in map(best_and_cost, answers))
    return DealScore(tuple(map(str, script.actions)), sum(end.net), cost)


def played_out(rules: Rules, shoe: Shoe, bet: Bet, actions: Iterable[Action] = ()) -> Script:
    """The round that begins with these answers, and goes on with perfect play.

    Perfect play is best on average, by the face-up cards alone. It may lose where a mistake wins.
    """
    from upcard.coach.answer_values import answer_values, best_action

    state, _ = deal(rules, shoe, [bet])
    for action in actions:
        state, _ = act(state, action)
    while state.question:
        seen = view(state, bet.player)
        situation = situation_of(seen, face_up(seen))
        state, _ = act(state, best_action(situation, best_of(situation, answer_values(situation))))
    return Script(rules, state.cards, (bet,), state.actions)
