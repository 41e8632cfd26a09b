"""A chart or a policy, turned into an array with one play for each hand."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import NamedTuple, TypeAlias

import numpy as np

from upcard.compiler.arrays import Indices, Ints, Masks
from upcard.compiler.compiled import NO_TYPE, UNSPLIT
from upcard.compiler.numbering import (
    DEALT,
    EMPTY,
    FIRST_BUST,
    HANDS,
    PAIRS,
    STAND,
    SURRENDER,
    mask_of,
)
from upcard.game import legality
from upcard.game.actions import Verb
from upcard.game.cards import Card, card_of
from upcard.game.errors import UpcardError
from upcard.game.hand import Hand
from upcard.game.text import quote
from upcard.solver.column import shows_natural
from upcard.solver.dealer import FaceUp
from upcard.solver.kernels.splits import FIRST, LATER
from upcard.solver.lookups import Lookups, Plays
from upcard.strategy.chart import Chart, first_legal
from upcard.strategy.codes import CARD_LIMITS, BonusMark, QualifiedCode
from upcard.strategy.rows import Row, Showing, row_of

Can: TypeAlias = tuple[Verb, ...]
Policy: TypeAlias = Callable[[Hand, Showing, Can], Verb | str]
"""Picks one of the legal answers for a hand, against an up card or the dealer's two cards."""

_EARLY_SURRENDER = (Verb.SURRENDER, Verb.DECLINE)
_MASKS = {verb: mask_of([verb]) for verb in legality.PLAYS}
_PAIR_RANKS = {hand: rank for rank, hand in enumerate(PAIRS.tolist())}


class _Turn(NamedTuple):
    """What a hand is asked."""

    can: Can
    early_surrender: bool
    resplit: bool

    def answer(self, ask: Callable[[Can], Verb]) -> tuple[Verb, bool]:
        """The hand's play, and whether it rather splits again while it may."""
        if self.early_surrender and ask(_EARLY_SURRENDER) is Verb.SURRENDER:
            return Verb.SURRENDER, False
        if self.resplit and (verb := ask(_can(mask_of((*self.can, Verb.SPLIT))))) is not Verb.SPLIT:
            return verb, False
        return ask(self.can) if len(self.can) > 1 else self.can[0], self.resplit


class _ChartTurns(NamedTuple):
    """The few different questions that a chart meets, each with a hand that asks it."""

    turns: list[tuple[Row, Hand, _Turn]]
    of_row: Indices
    """[type, row]: its place in `turns`, counted from the end of `_NO_CHOICE`."""


_NO_CHOICE = (Verb.STAND, Verb.HIT)


def showing_of(face_up: FaceUp) -> Showing:
    """The dealer's cards as a chart or a policy takes them."""
    return card_of(face_up[0]) if len(face_up) == 1 else tuple(map(card_of, face_up))


def chart_plays(lookups: Lookups, chart: Chart, face_up: FaceUp) -> Plays:
    """One column of a chart."""
    rules, legal = lookups.rules, lookups.legal[face_up[0] - 1]
    if shows_natural(lookups, face_up):
        return legal
    column = chart.column(showing_of(face_up))
    turns, of_row = _chart_turns(lookups, legal, QualifiedCode in set(map(type, chart.codes)))
    answers = [(verb, False) for verb in _NO_CHOICE] + [
        turn.answer(partial(first_legal, chart.wishes(row, column, rules, hand), rules=rules))
        for row, hand, turn in turns
    ]
    masks = np.array([_MASKS[verb] for verb, _ in answers], np.uint8)
    resplits = np.array([again for _, again in answers])
    split_pairs = of_row[lookups.compiled.halves[UNSPLIT].T, PAIRS]
    most_hands = np.where(resplits[split_pairs], legal.most_hands, _once(legal))
    return replace(legal, allowed=masks.take(of_row), most_hands=most_hands, is_strategy=True)


def policy_plays(lookups: Lookups, policy: Policy, face_up: FaceUp, shoe: Ints) -> Plays:
    """A policy's plays against the dealer's cards. It is asked only about hands it can come to."""
    compiled, legal = lookups.compiled, lookups.legal[face_up[0] - 1]
    if shows_natural(lookups, face_up):
        return legal
    allowed, most_hands = legal.allowed.copy(), _once(legal)
    in_shoe, showing = np.all(HANDS.counts <= shoe, axis=1), showing_of(face_up)
    waiting = [(UNSPLIT, EMPTY)]
    seen = set(waiting)
    for hand_type, index in waiting:  # The list grows as new hands turn up.
        verb, follow = Verb.HIT, []
        if index >= DEALT.start:
            hand = compiled.types[hand_type].holding(lookups.cards_of(index))
            ask = partial(ask_policy, policy, hand, showing)
            verb, resplits = _turn(lookups, legal, hand_type, index).answer(ask)
            allowed[hand_type, index] = _MASKS[verb]
            if resplits:
                rank = _PAIR_RANKS[index]
                which = compiled.halves[UNSPLIT, rank] == hand_type
                most_hands[which, rank] = legal.most_hands[which, rank]
        if verb in (Verb.HIT, Verb.DOUBLE):
            after = hand_type if verb is Verb.HIT else compiled.doubled.item(hand_type, index)
            follow = [(after, child) for child in HANDS.after[index, : HANDS.safe[index]].tolist()]
        elif verb is Verb.SPLIT:
            rank = _PAIR_RANKS[index]
            single = HANDS.after.item(EMPTY, rank)
            follow = [(int(compiled.halves[hand_type, rank, n]), single) for n in (FIRST, LATER)]
        waiting += [each for each in dict.fromkeys(follow) if each not in seen and in_shoe[each[1]]]
        seen.update(follow)
    by_row = allowed.take(lookups.hand_of, axis=1)
    return replace(legal, allowed=by_row, most_hands=most_hands, is_strategy=True)


def ask_policy(policy: Policy, hand: Hand, showing: Showing, can: Can) -> Verb:
    answer = policy(hand, showing, can)
    if answer not in can:
        dealer = (showing,) if isinstance(showing, Card) else showing
        cards, against = (" ".join(card.rank for card in each) for each in (hand.cards, dealer))
        raise UpcardError(
            f"The policy answers {quote(answer)} for {cards} against {against}. "
            f"It must pick one of: {', '.join(can)}."
        )
    return Verb(answer)


def _once(legal: Plays) -> Ints:
    return np.minimum(legal.most_hands, 2)


@cache
def _can(mask: int) -> Can:
    return tuple(verb for verb in legality.PLAYS if mask & _MASKS[verb])


def _turn(lookups: Lookups, legal: Plays, hand_type: int, row: int) -> _Turn:
    mask, rank = legal.allowed.item(hand_type, row), _PAIR_RANKS.get(lookups.hand_of.item(row))
    early = legal.early_surrender and hand_type == UNSPLIT and bool(mask & 1 << SURRENDER)
    resplit = (
        rank is not None
        and lookups.compiled.types[hand_type].blank.from_split
        and lookups.compiled.halves.item(hand_type, rank, FIRST) != NO_TYPE
        and legal.most_hands.item(FIRST, rank) > 2
    )
    return _Turn(_can(mask & ~(early << SURRENDER)), early, resplit)


@lru_cache(maxsize=64)
def _chart_turns(lookups: Lookups, legal: Plays, qualified: bool) -> _ChartTurns:
    """`qualified` says that the chart also reads a hand's number of cards, and its bonus marks."""

    def read(hand: Hand) -> tuple[Row, int]:
        return row_of(hand), min(len(hand.cards), CARD_LIMITS[-1]) if qualified else 0

    turns: list[tuple[Row, Hand, _Turn]] = []
    places: dict[object, int] = {}
    of_row = np.zeros(legal.allowed.shape, np.uint16)
    of_row[:, : DEALT.start] = _NO_CHOICE.index(Verb.HIT)

    def place(hand_type: int, row: int) -> int:
        hand = lookups.compiled.types[hand_type].holding(lookups.cards_of(row))
        turn = _turn(lookups, legal, hand_type, row)
        if turn == ((Verb.STAND,), False, False):
            return _NO_CHOICE.index(Verb.STAND)
        key = read(hand), turn, *(qualified and mark.applies(hand) for mark in BonusMark)
        if key not in places:
            places[key] = len(_NO_CHOICE) + len(turns)
            turns.append((row_of(hand), hand, turn))
        return places[key]

    for number, hand_type in enumerate(lookups.compiled.types):
        of_row[number, lookups.dealt] = [place(number, row) for row in lookups.dealt.tolist()]
        masks: Masks = legal.allowed[number, :FIRST_BUST]
        longer = (masks != 1 << STAND) & (HANDS.size[:FIRST_BUST] > 2)
        read_as = hand_type.survey(read, longer, "a chart's play", None).of_hand
        # Longer hands that a chart reads alike, and that have the same plays, are asked as one.
        rows, keys = np.flatnonzero(longer), (read_as * np.int64(256) + masks)[longer]
        _, examples, example_of = np.unique(keys, return_index=True, return_inverse=True)
        found = np.array([place(number, row) for row in rows[examples].tolist()])
        of_row[number, rows] = found[example_of]
    return _ChartTurns(turns, of_row)
