"""One question at a real table: what each answer is worth, from the cards that have been seen."""

from collections.abc import Iterable, Sequence

import numpy as np

from upcard.compiler.arrays import Floats, Ints
from upcard.compiler.numbering import DEALT, VERBS, index_of, mask_of
from upcard.game import legality
from upcard.game.actions import Verb
from upcard.game.cards import Card
from upcard.game.errors import UpcardError
from upcard.game.hand import Hand
from upcard.game.money import CHIP
from upcard.game.rules import Rules
from upcard.game.settlement import settle_insurance
from upcard.solver.column import Column, shows_natural, solve_column
from upcard.solver.dealer import FaceUp, natural_chance, outcome_chances
from upcard.solver.lookups import Lookups, Plays, lookups_for, suits_of
from upcard.solver.shoe import counts_of, read_counts
from upcard.strategy.rows import Showing, up_card

INSURED_SHARE = legality.max_insurance(CHIP) / CHIP
_NO_SPLIT = ~np.uint8(mask_of([Verb.SPLIT]))


def decision_values(
    rules: Rules,
    unseen: Sequence[int] | Ints,
    hand: Hand,
    showing: Showing,
    can: Iterable[Verb],
    hands: int = 1,
) -> dict[Verb, float]:
    """What each answer in `can` is worth, for each unit of the first bet, with best play after.

    `unseen` counts the cards of each rank, aces first, that the player has not seen: the hole card
    is among them, the hand and the dealer's face-up cards are not. `hands` is how many hands the
    seat has. The hand's stakes and suits count, and a doubled hand is one that has its card.

    A play is valued given that the dealer found no natural, if the dealer has peeked. A split hand
    is valued on its own. `insure` is the worth of the full insurance bet alone, and its `decline`
    is 0. The `decline` of an early surrender is the worth of playing on, insured if that pays.
    """
    lookups, left, can, up = lookups_for(rules), read_counts(unseen), tuple(can), up_card(showing)
    face_up = _face_up(lookups, showing)
    if Verb.INSURE in can:
        insured = insured_value(rules, up, natural_chance(lookups.dealers[face_up], left))
        return {verb: insured if verb == Verb.INSURE else 0.0 for verb in can}
    if hand.total.bust:
        raise UpcardError(f"The hand is bust at {hand.total}, so there is nothing to decide.")
    early = Verb.DECLINE in can
    verbs = legal_verbs(hand, up, rules, hands) if early else can
    column = _column_for(lookups, left, hand, face_up, verbs, hands)
    values = play_values(column, hand, before_peek=early)
    if early:
        values = early_surrender_values(column, hand, values, verbs, up)
    return {verb: values[verb] for verb in can}


def dealer_chances(
    rules: Rules, unseen: Sequence[int] | Ints, showing: Showing
) -> dict[str, float]:
    """The chance of each total that the dealer can end on, of `bust` and of `natural`.

    A bust total that pays unlike the others, such as a 22 that pushes, is not part of `bust`.
    """
    lookups = lookups_for(rules)
    face_up = _face_up(lookups, showing)
    chances = outcome_chances(lookups.compiled.dealer, lookups.dealers[face_up], np.array(unseen))
    return chances | {"bust": 0.0, "natural": 1.0} if shows_natural(lookups, face_up) else chances


def dealer_endings(
    rules: Rules, unseen: Sequence[int] | Ints, showing: Showing
) -> list[tuple[tuple[Card, ...], float]]:
    """A dealer's hand for each of `dealer_chances`, for the engine to settle, with its chance."""
    examples = lookups_for(rules).compiled.dealer.examples
    return list(zip(examples, dealer_chances(rules, unseen, showing).values(), strict=True))


def legal_verbs(hand: Hand, up: Card, rules: Rules, hands: int) -> tuple[Verb, ...]:
    """The hand's legal plays, with the stand of a hand that is given no choice."""
    return legality.plays(hand, up, rules, hands) or (Verb.STAND,)


def play_values(column: Column, hand: Hand, *, before_peek: bool) -> dict[Verb, float]:
    """A hand's row of a column. `before_peek` is for a hand just dealt."""
    lookups = column.lookups
    row = lookups.place_of(hand.cards)
    values: Floats = column.values[row]
    if before_peek and row in lookups.dealt:
        values = column.before_peek()[np.searchsorted(lookups.dealt, row)]
    compiled = lookups.compiled
    if compiled.suited and (by_suits := compiled.suited.get((_type_of(lookups, hand), row))):
        mixed = compiled.payout[_type_of(lookups, hand), row]
        won = compiled.nets[by_suits[suits_of(hand.cards)], 0, 0] - compiled.nets[mixed, 0, 0]
        values = values + won / CHIP
    return dict(zip(VERBS, values.tolist(), strict=True))


def suits_matter(lookups: Lookups, hand: Hand) -> bool:
    """Whether the same ranks in other suits would have other values."""
    index, hand_type = index_of(card.points for card in hand.cards), _type_of(lookups, hand)
    may_pay = (any(row.bonus[hand_type]) for row in lookups.suited if row.hand == index)
    return (hand_type, index) in lookups.compiled.suited or any(may_pay)


def insurance_worth(natural: Floats) -> Floats:
    """What insurance wins for each unit staked on it, where a natural has this chance."""
    won, lost = (settle_insurance(CHIP, dealer_natural=case) / CHIP for case in (True, False))
    return lost + natural * (won - lost)


def insured_value(rules: Rules, up: Card, natural: float) -> float:
    """What the most insurance wins for each unit of the bet, or 0 where none is offered."""
    if not legality.offers_insurance(up, rules):
        return 0.0
    return INSURED_SHARE * float(insurance_worth(np.array(natural)))


def asked_early_surrender(lookups: Lookups, hand: Hand, up: Card) -> bool:
    """Whether the hand is one just dealt, and is asked to surrender ahead of the peek."""
    if len(hand.cards) != 2 or hand.from_split:
        return False
    dealt = index_of(card.points for card in hand.cards) - DEALT.start
    return bool(lookups.compiled.early_surrender[up.points - 1, dealt])


def early_surrender_values(
    column: Column, hand: Hand, values: dict[Verb, float], verbs: Iterable[Verb], up: Card
) -> dict[Verb, float]:
    """The worth of surrendering, and of playing on with the best of `verbs`."""
    natural = column.natural(np.array([column.lookups.place_of(hand.cards)])).item()
    insured = max(0.0, insured_value(column.lookups.rules, up, natural))
    playing_on = max(values[verb] for verb in verbs) + insured
    return {Verb.SURRENDER: values[Verb.SURRENDER], Verb.DECLINE: playing_on}


def _face_up(lookups: Lookups, showing: Showing) -> FaceUp:
    cards = (showing,) if isinstance(showing, Card) else showing
    face_up = tuple(card.points for card in cards)
    if face_up not in lookups.dealers:
        wanted = len(next(iter(lookups.dealers)))
        raise UpcardError(f"The dealer shows {wanted} of their cards here, not {len(face_up)}.")
    return face_up


def _type_of(lookups: Lookups, hand: Hand) -> int:
    hand_type = lookups.compiled.type_of(hand)
    if hand_type is None:
        raise UpcardError("These rules never give a hand such a stake. Check the game.")
    return hand_type


def _column_for(
    lookups: Lookups, left: Ints, hand: Hand, face_up: FaceUp, verbs: tuple[Verb, ...], hands: int
) -> Column:
    points = [card.points for card in hand.cards]
    start, hand_type = index_of(points), _type_of(lookups, hand)
    legal = lookups.legal[face_up[0] - 1]
    allowed, most_hands = legal.allowed.copy(), np.ones_like(legal.most_hands)
    allowed[hand_type] &= _NO_SPLIT
    allowed[hand_type, start] |= mask_of(verbs)
    allowed[hand_type, lookups.place_of(hand.cards)] |= mask_of(verbs)
    if Verb.SPLIT in verbs:
        # The split hands play as their cards would unsplit, so every hand with that card is needed.
        rank, start = points[0] - 1, index_of(points[:1])
        most_hands[:, rank] = legal.most_hands[:, rank] - hands + 1
    plays = Plays(allowed, most_hands, legal.early_surrender)
    return solve_column(lookups, left + counts_of(points), face_up, plays, start, hand_type)
