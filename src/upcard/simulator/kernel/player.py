"""What the player makes of a shoe, once a side count and errors are allowed for.

This is `strategy/counter.py` and `strategy/mistakes.py` for the kernel. A shoe's rounds must
be gone through in order.
"""

from numba import int64, uint64

from upcard.game.cards import ACE
from upcard.simulator.kernel.layout import Game, Integer, Lane, Work, helper, inlined
from upcard.simulator.kernel.log import position_of, running_of, slot_after, slot_at
from upcard.simulator.kernel.shuffle import place_of
from upcard.strategy.mistakes import COUNTING, JUDGING, KINDS, PLAYING, QUANTILES, SPLITMIX

_KINDS = len(KINDS)
_STEP, _FIRST, _SECOND = SPLITMIX


@helper
def open_shoe(game: Game, work: Work, lane: Lane) -> None:
    """Seed the mistakes of a new shoe, and add up the slips of the count after each card."""
    work.key[lane.number] = _splitmix(work.seed, work.shoes_before + lane.number + 1)
    lane.decisions = 0
    slips = work.slips[lane.number]
    for card in range(game.size if game.count_errors else 0):
        number = _random(work, lane, COUNTING, card)
        slips[card + 1] = slips[card] + (number < game.count_errors) * (1 if number % 2 else -1)
    rewind(game, lane)


@helper
def rewind(game: Game, lane: Lane) -> None:
    """Go back to before the shoe's first bet."""
    lane.entered, lane.aces_unseen, lane.aces_counted_to = False, game.aces, game.burn


@inlined
def betting_slot(game: Game, work: Work, lane: Lane, word: int) -> Integer:
    """The count by which the player bets, after the round in this word of the log."""
    return _adjusted_slot(game, work, lane, word) if game.adjusts_count else slot_after(game, word)


@inlined
def playing_slot(game: Game, work: Work, lane: Lane) -> Integer:
    """The player's count of the cards shown so far."""
    shown = lane.dealt - lane.hidden
    unseen, running = max(game.size + game.burn - position_of(shown), 0), running_of(shown)
    if game.adjusts_count:
        unseen, running = _believed(game, work, lane, unseen, running)
    return slot_at(game, unseen, running)


@helper
def _adjusted_slot(game: Game, work: Work, lane: Lane, word: int) -> Integer:
    position = position_of(word)
    unseen = game.size + game.burn - position
    unseen, running = _believed(game, work, lane, unseen, running_of(word))
    if not game.ace_weight:
        return slot_at(game, unseen, running)
    aces = 0
    for dealt in range(lane.aces_counted_to, position):
        aces += game.points[work.cards[place_of(dealt, lane.number)]] == ACE
    lane.aces_unseen -= aces
    lane.aces_counted_to = position
    extra_aces = lane.aces_unseen - game.usual_aces[unseen]
    return slot_at(game, unseen, running + game.ace_weight * extra_aces)


@helper
def _believed(
    game: Game, work: Work, lane: Lane, unseen: int, running: int
) -> tuple[Integer, Integer]:
    """The cards unseen and the running count, as the player has them."""
    if game.count_errors:
        running += work.slips[lane.number, game.size - unseen] * game.scale
    if game.misjudges and unseen < game.size:
        error = game.misjudgments[_random(work, lane, JUDGING, unseen) % QUANTILES]
        unseen = min(max(unseen + error, unseen // 2), game.size)
    return unseen, running


@helper
def misplays(game: Game, work: Work, lane: Lane) -> Integer:
    """Whether the player gets the next decision wrong."""
    lane.decisions += 1
    return _random(work, lane, PLAYING, lane.decisions) < game.play_errors


@helper
def _random(work: Work, lane: Lane, kind: int, place: int) -> Integer:
    return int64(_splitmix(work.key[lane.number], place * _KINDS + kind) >> uint64(32))


@helper
def _splitmix(seed: int, number: int) -> Integer:
    word = uint64(seed) + uint64(number + 1) * uint64(_STEP)
    word = (word ^ word >> uint64(30)) * uint64(_FIRST)
    word = (word ^ word >> uint64(27)) * uint64(_SECOND)
    return word ^ word >> uint64(31)
