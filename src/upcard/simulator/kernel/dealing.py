"""Drawing a round's cards from a shoe, and counting them."""

from numba import int64, uint32

from upcard.simulator.kernel.layout import Game, Integer, Lane, Work, helper, inlined
from upcard.simulator.kernel.log import entry, last_word, position_of
from upcard.simulator.kernel.shuffle import pick, place_of, shuffle_to


@inlined
def draw(game: Game, work: Work, lane: Lane) -> Integer:
    if uint32(lane.dealt) >= place_of(work.shuffled, 0):
        reach(game, work, lane, int64(1))
    card = work.cards[uint32(lane.dealt)]
    lane.dealt += game.advance[card]
    return card


@helper
def reach(game: Game, work: Work, lane: Lane, cards: Integer) -> None:
    """Shuffle a card into each of the lane's next so many places that has none yet.

    Unless `work.refills` is set, what lies past the shoe's last card is left as it is.
    """
    start, stop = position_of(lane.dealt), position_of(lane.dealt) + cards
    shuffle_to(game, work, min(stop, game.size))
    for position in range(max(start, game.size), stop if work.refills else 0):
        if position == work.pile_end:
            _refill(game, work, lane)
        pick(work, work.pile_end - position)
        here = place_of(position, lane.number)
        there = place_of(position + work.picks[0], lane.number)
        work.cards[here], work.cards[there] = work.cards[there], work.cards[here]


@inlined
def _refill(game: Game, work: Work, lane: Lane) -> None:
    """Copy the discards, or else a new deck, behind the last card."""
    if work.pile_end == game.size:
        # The count starts again, from the cards on the table.
        before = last_word(work, lane)
        lane.hidden += before - entry(game.burn, game.first_running)
        discards = position_of(before)
    else:
        discards = 0
    for card in range(discards if discards else game.deck_size):
        kind = work.cards[place_of(card, lane.number)] if discards else game.deck[card]
        work.cards[place_of(work.pile_end, lane.number)] = kind
        work.pile_end += 1
