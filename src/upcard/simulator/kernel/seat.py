"""One seat's decisions, in a set of lanes at once."""

from numba import uint8, uint64

from upcard.compiler.numbering import DOUBLE, HIT, SPLIT, STAND, SURRENDER
from upcard.simulator.kernel.dealing import draw
from upcard.simulator.kernel.lanes import lanes_in, only_if, take
from upcard.simulator.kernel.layout import (
    GIVE_UP_EARLY,
    IT_DEPENDS,
    MISPLAY,
    PLAY,
    PLAY_WHEN_FULL,
    QUESTIONS,
    Game,
    Integer,
    Lane,
    Work,
    helper,
    inlined,
)
from upcard.simulator.kernel.player import misplays, playing_slot

_QUESTIONS = len(QUESTIONS)


@helper
def act_early(game: Game, work: Work, lane: Lane) -> None:
    """Let one lane's seats surrender or insure, ahead of the peek."""
    users = _band(game, work, lane)
    for seat in range(uint64(lane.seats)):
        band, hand = uint64(0) if seat < game.others else users, lane.hand[seat]
        lane.insured[seat] = game.insures[band, lane.up]
        if game.answers[band * game.band_size + _cell(lane, hand, GIVE_UP_EARLY)]:
            lane.hand[seat], lane.insured[seat] = game.played[hand, SURRENDER], False


@helper
def play_seat(game: Game, work: Work, first: Integer, lanes: Integer, seat: Integer) -> None:
    """Play a seat's hands from left to right, one card in each lane by turns."""
    users = seat >= game.others
    answers = game.answers[game.any_count * game.band_size if users else uint64(0) :]
    may_depend, hides = users and (game.indexed or game.play_errors > 0), game.face_down[DOUBLE]
    acting = uint64(0)
    while lanes:
        bit, lanes = take(lanes)
        lane = work.lanes[first + bit]
        work.play[first + bit] = play = answers[_cell(lane, lane.hand[seat], PLAY)]
        acting |= only_if(play != STAND, bit)
    while acting:
        if may_depend:
            acting = _decide(game, work, first, acting, seat)
        lanes, acting = acting, uint64(0)
        while lanes:
            bit, lanes = take(lanes)
            lane = work.lanes[first + bit]
            play = work.play[first + bit]
            hand = game.played[lane.hand[seat], play]
            if uint8(play - HIT) > DOUBLE - HIT:  # One branch sets all the rare plays aside.
                if play == SPLIT:
                    _split(game, lane, seat)
                elif lane.waiting:
                    hand = _next_hand(game, lane, seat, hand)
                else:
                    lane.hand[seat] = hand
                    continue
            card = draw(game, work, lane)
            if hides:
                lane.hidden += game.advance[card] * game.face_down[play]
            lane.hand[seat] = hand = game.grow[hand, card]
            work.play[first + bit] = play = answers[_cell(lane, hand, lane.question[seat])]
            acting |= only_if(play | lane.waiting != STAND, bit)


@inlined
def _split(game: Game, lane: Lane, seat: Integer) -> None:
    """Put the right half on a stack, as the last one split off is played first."""
    lane.waiting_hands[lane.waiting] = game.right_half[lane.hand[seat]]
    lane.waiting += 1
    if lane.finished[seat] + 1 + lane.waiting == game.max_hands:
        lane.question[seat] = PLAY_WHEN_FULL


@inlined
def _next_hand(game: Game, lane: Lane, seat: Integer, finished: int) -> Integer:
    """Put a finished hand aside, and return the half that is played next."""
    lane.finished_hands[seat, lane.finished[seat]] = finished
    lane.finished[seat] += 1
    lane.live |= game.live[finished]
    lane.waiting -= 1
    return lane.waiting_hands[lane.waiting]


@inlined
def _decide(game: Game, work: Work, first: Integer, acting: Integer, seat: Integer) -> Integer:
    """Choose where `IT_DEPENDS`. Returns the lanes that still have something to do."""
    undecided = lanes_in(work.play[:], first, IT_DEPENDS)
    while undecided:
        bit, undecided = take(undecided)
        lane = work.lanes[first + bit]
        cell = _cell(lane, lane.hand[seat], lane.question[seat])
        play = game.answers[_band(game, work, lane) * game.band_size + cell]
        if play >= MISPLAY:
            errs = misplays(game, work, lane)
            lane.misplayed += errs
            play = uint8(play // MISPLAY - 1 if errs else play % MISPLAY)
        work.play[first + bit] = play
        acting ^= only_if(play | lane.waiting == STAND, bit)
    return acting


@inlined
def _band(game: Game, work: Work, lane: Lane) -> Integer:
    """The band of the strategy by which the user plays at this moment."""
    return uint64(game.band[playing_slot(game, work, lane)]) if game.indexed else uint64(1)


@inlined
def _cell(lane: Lane, hand: int, question: int) -> Integer:
    """Where an answer lies within a band."""
    return lane.column + uint64(hand * _QUESTIONS + question)
