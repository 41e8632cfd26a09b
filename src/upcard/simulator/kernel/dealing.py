"""Drawing one round's cards from one shoe, and counting those that are shown."""

from upcard.simulator.kernel.layout import Game, Integer, Work, helper, inlined
from upcard.simulator.kernel.log import position_of, running_of, slot_at
from upcard.simulator.kernel.player import believed
from upcard.simulator.kernel.shuffle import pick, place_of, shuffle_to


@helper
def begin(game: Game, work: Work, lane: int, word: int) -> None:
    """Start a round in a shoe, at the position and count that this word of its log holds."""
    work.lane = lane
    work.position = work.discards = position_of(word)
    work.pile_end = game.size
    work.running_before = running_of(word)
    work.unseen_before = game.size + game.burn - work.position
    work.shown = work.shown_tags = work.hidden_tags = 0


@helper
def draw(game: Game, work: Work, face_up: bool) -> Integer:
    position = work.position
    if position >= work.shuffled:
        _reach(game, work, position)
    work.position = position + 1
    card = work.cards[place_of(position, work.lane)]
    if face_up:
        work.shown += 1
        work.shown_tags += game.tag[card]
    else:
        work.hidden_tags += game.tag[card]
    return card


@inlined
def slot_now(game: Game, work: Work) -> Integer:
    """The player's count of the cards shown so far."""
    unseen = max(work.unseen_before - work.shown, 0)
    running = work.running_before + work.shown_tags
    if game.adjusts_count:
        unseen, running = believed(game, work, unseen, running)
    return slot_at(game, unseen, running)


@helper
def running_after(work: Work) -> Integer:
    """The running count once every card of the round has been turned."""
    return work.running_before + work.shown_tags + work.hidden_tags


@helper
def _reach(game: Game, work: Work, position: int) -> None:
    """Shuffle a card into a position that has none yet."""
    if position < game.size:
        shuffle_to(game, work, position + 1)
        return
    if position == work.pile_end:
        _refill(game, work)
    pick(work, work.pile_end - position)
    here, there = place_of(position, work.lane), place_of(position + work.picks[0], work.lane)
    work.cards[here], work.cards[there] = work.cards[there], work.cards[here]


@helper
def _refill(game: Game, work: Work) -> None:
    """Copy the discards, or else a new deck, behind the last card, and start the count again."""
    for card in range(work.discards if work.discards else game.deck_size):
        kind = work.cards[place_of(card, work.lane)] if work.discards else game.deck[card]
        work.cards[place_of(work.pile_end, work.lane)] = kind
        work.pile_end += 1
    work.discards = 0
    work.running_before = game.first_running
    work.unseen_before = game.size
