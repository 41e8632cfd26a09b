"""Any round, for any seats, in the order that `game/round.py` deals it.

A set of lanes plays a round together, and each stage goes through those that it concerns.
The other players sit first. The user's spots come last, and are the ones that are logged.
"""

from numba import int64, uint32, uint64

from upcard.compiler.states import START
from upcard.simulator.kernel.dealing import draw, reach
from upcard.simulator.kernel.lanes import only_if, take
from upcard.simulator.kernel.layout import (
    DID_SPLIT,
    INSURED,
    LANES,
    MAX_SEATS,
    WON,
    Game,
    Integer,
    Lane,
    Work,
    helper,
    inlined,
)
from upcard.simulator.kernel.log import OUTCOME, last_word, position_of
from upcard.simulator.kernel.player import betting_slot
from upcard.simulator.kernel.seat import act_early, play_seat


@helper
def play_to(game: Game, work: Work, first: Integer, lanes: Integer, goal: int) -> None:
    """Play these lanes on from their logs, to `goal` or the cut card."""
    goal, playing, ran_out = min(goal, game.cut), uint64(0), uint64(0)
    while lanes:
        bit, lanes = take(lanes)
        lane = work.lanes[first + bit]
        lane.dealt = last_word(work, lane)
        playing |= only_if(position_of(lane.dealt) < goal, bit)
    while playing:
        playing, unfinished = _play_round(game, work, first, playing, goal)
        ran_out |= unfinished
    # A refill draws on the generators that all lanes share, so they take turns at such rounds.
    while ran_out:
        bit, ran_out = take(ran_out)
        lane = work.lanes[first + bit]
        lane.dealt, lane.decisions = last_word(work, lane), lane.decisions_before
        work.refills, work.pile_end = True, game.size
        _play_round(game, work, first, only_if(1, bit), goal)
        work.refills = False


@helper
def _play_round(
    game: Game, work: Work, first: Integer, in_round: Integer, goal: int
) -> tuple[Integer, Integer]:
    """Returns the lanes that are still short of `goal`, and those that ran out of cards.

    Unless `work.refills` is set, the latter have played with stale cards, and log nothing.
    """
    playing, early = _deal(game, work, first, in_round)
    while early:
        bit, early = take(early)
        lane = work.lanes[first + bit]
        act_early(game, work, lane)
    seat = uint64(0)
    while playing:
        play_seat(game, work, first, playing, seat)
        seat += uint64(1)
        if seat >= game.others + game.fixed_spots:
            playing = uint64(0) if game.fixed_spots else _with_seat(work, first, playing, seat)
    _play_dealer(game, work, first, in_round)
    return _settle(game, work, first, in_round, goal)


@helper
def _deal(game: Game, work: Work, first: Integer, lanes: Integer) -> tuple[Integer, Integer]:
    """Returns the lanes where no dealer natural ends the round, and those where seats act early."""
    playing, early = uint64(0), uint64(0)
    while lanes:
        bit, lanes = take(lanes)
        lane = work.lanes[first + bit]
        lane.hidden = lane.live = lane.misplayed = 0
        for seat in range(MAX_SEATS):
            lane.question[seat] = lane.insured[seat] = lane.finished[seat] = 0
        lane.decisions_before = lane.decisions
        spots = int64(game.fixed_spots) if game.fixed_spots else _spots_bet_on(game, work, lane)
        # With no bet, the last player or a lone stand-in shows what one would have won.
        lane.seats = seats = max(game.others + spots, 1)
        lane.first_logged = seats - max(spots, 1)
        lane.up = up = _deal_seats(game, work, lane, seats)
        dealer, column = game.dealer_grow[START, up], game.column[up, 0]
        if game.hole_card:
            hole = draw(game, work, lane)
            dealer = game.dealer_grow[dealer, hole]
            if game.exposed:
                column = game.column[up, hole]
            else:
                lane.hidden += game.advance[hole]
        lane.dealer, lane.column = dealer, column
        ended = game.ends_round[up] & (game.dealer_result[dealer] == game.natural)
        playing |= only_if(not ended, bit)
        early |= only_if(game.acts_early[up], bit)
    return playing, early


@inlined
def _deal_seats(game: Game, work: Work, lane: Lane, seats: int) -> Integer:
    """Deal a card to each seat, the up card, and a second card to each. Returns the up card."""
    if position_of(lane.dealt) + 2 * seats >= work.shuffled:
        reach(game, work, lane, 2 * seats + 1)
    dealt, place, between = lane.dealt, uint64(uint32(lane.dealt)), uint64((seats + 1) * LANES)
    seat = uint64(0)
    while seat < uint64(seats):
        one, two = work.cards[place], work.cards[place + between]
        lane.hand[seat] = game.two_cards[one, two]
        dealt += game.advance[one] + game.advance[two]
        seat, place = seat + uint64(1), place + uint64(LANES)
    up = work.cards[place]
    lane.dealt = dealt + game.advance[up]
    return up


@inlined
def _spots_bet_on(game: Game, work: Work, lane: Lane) -> Integer:
    """The user's spots in the next round: none if it is sat out."""
    slot = betting_slot(game, work, lane, lane.dealt)
    lane.entered |= slot >= game.enter_at
    return int64(game.spots[slot]) * (lane.entered & (game.bet[slot] > 0))


@inlined
def _with_seat(work: Work, first: Integer, lanes: Integer, seat: Integer) -> Integer:
    """Those of the lanes where this seat is in use."""
    seated = uint64(0)
    while lanes:
        bit, lanes = take(lanes)
        lane = work.lanes[first + bit]
        seated |= only_if(seat < lane.seats, bit)
    return seated


@helper
def _play_dealer(game: Game, work: Work, first: Integer, lanes: Integer) -> None:
    drawing = uint64(0)
    while lanes:
        bit, lanes = take(lanes)
        lane = work.lanes[first + bit]
        if not game.hole_card:
            lane.dealer = game.dealer_grow[lane.dealer, draw(game, work, lane)]
        # The first seat or the last nearly always has a hand to beat.
        live = lane.live | game.live[lane.hand[0]] | game.live[lane.hand[uint64(lane.seats - 1)]]
        if lane.seats > 2:
            seat = uint64(1)
            while not live and seat < lane.seats:
                live, seat = live | game.live[lane.hand[seat]], seat + uint64(1)
        drawing |= only_if(live & game.dealer_draws[lane.dealer], bit)
    while drawing:
        lanes, drawing = drawing, uint64(0)
        while lanes:
            bit, lanes = take(lanes)
            lane = work.lanes[first + bit]
            lane.dealer = dealer = game.dealer_grow[lane.dealer, draw(game, work, lane)]
            drawing |= only_if(game.dealer_draws[dealer], bit)


@helper
def _settle(
    game: Game, work: Work, first: Integer, lanes: Integer, goal: int
) -> tuple[Integer, Integer]:
    """Log what the user's spots have won. Returns what `_play_round` does."""
    short, ran_out, used = uint64(0), uint64(0), work.outcomes_used
    while lanes:
        bit, lanes = take(lanes)
        lane = work.lanes[first + bit]
        dealt = lane.dealt
        if position_of(dealt) > game.size and not work.refills:
            ran_out |= only_if(1, bit)
            continue
        short |= only_if(position_of(dealt) < goal, bit)
        result, total, squares, all_events = game.dealer_result[lane.dealer], 0, 0, 0
        for seat in range(uint64(lane.first_logged), uint64(lane.seats)):
            net, events = _settle_seat(game, lane, seat, result)
            total, squares = total + net, squares + net * net
            all_events += events | WON << 8 * (int64(net <= 0) + (net < 0))  # Or PUSHED, or LOST.
        outcome = work.outcomes[used]
        outcome.net, outcome.squares, outcome.events = total, squares, all_events
        outcome.misplayed = lane.misplayed
        place = work.logged[first + bit]
        work.log[place], work.logged[first + bit] = dealt + (int64(used) << OUTCOME), place + 1
        used += uint64(1)
    work.outcomes_used = used
    return short, ran_out


@inlined
def _settle_seat(game: Game, lane: Lane, seat: Integer, result: int) -> tuple[Integer, Integer]:
    """A seat's net and its events. Its hands are gone through from right to left."""
    hand, left, net, events = lane.hand[seat], int64(lane.finished[seat]), 0, 0
    while left:
        net, events = (
            net + game.nets[1, hand, result],
            events | int64(game.events[hand]) | DID_SPLIT,
        )
        left -= 1
        hand = lane.finished_hands[seat, uint64(left)]
    if lane.insured[seat]:
        net, events = net + game.insurance_nets[uint64(result == game.natural)], events | INSURED
    return net + game.nets[0, hand, result], events | int64(game.events[hand])
