"""Adding a shoe's log to the totals. Rounds are logged at one unit a spot, and get their bets here.

The routines add up to `limit` rounds, stop where the player leaves, and return how many they
added, with those lost in changing tables.
"""

import numpy as np
from numba import int64, uint64
from numpy.typing import NDArray

from upcard.simulator.kernel.layout import (
    EVENTS,
    MAX_COUNT,
    MAX_ROUNDS,
    Game,
    Integer,
    Lane,
    Work,
    helper,
    inlined,
)
from upcard.simulator.kernel.log import outcome_of, position_of, running_of, slot_at
from upcard.simulator.kernel.player import betting_slot, rewind

_EVENTS = len(EVENTS)


@helper
def tally_flat(game: Game, work: Work, lane: int, limit: int) -> int:
    """For a player who keeps no count, and so makes the same bet until the cut card."""
    log, cut = work.log[lane * MAX_ROUNDS :], game.cut
    rounds, net, squares, spot_squares, events = 0, 0, 0, 0, uint64(0)
    while rounds < limit and position_of(log[uint64(rounds)]) < cut:
        rounds += 1
        outcome = work.outcomes[outcome_of(log[uint64(rounds)])]
        net, squares = net + outcome.net, squares + outcome.net * outcome.net
        spot_squares, events = spot_squares + outcome.squares, events + outcome.events
    for place, total in enumerate((rounds, net, squares, spot_squares)):
        work.by_count[1, MAX_COUNT, place] += total
    won, staked = game.bet[MAX_COUNT] * net, game.stake[MAX_COUNT] * rounds
    _close_shoe(work, rounds, won, staked, events & game.if_bet[MAX_COUNT])
    return rounds


@helper
def tally_quickly(game: Game, work: Work, lane: int, limit: int) -> int:
    """For a player who makes no error, and whose bet follows from the running count alone."""
    log, cut, leave_below = work.log[lane * MAX_ROUNDS :], game.cut, game.leave_below
    # The slots have a loop of their own, so that no write waits for that arithmetic.
    rounds, lost, unseen = 0, 0, game.size + game.burn
    while rounds < limit and position_of(log[uint64(rounds)]) < cut:
        before = log[uint64(rounds)]
        slot = slot_at(game, unseen - position_of(before), running_of(before))
        if slot < leave_below and rounds:
            lost = _change_table(game, work, limit - rounds)
            break
        work.slots[uint64(rounds)] = slot
        rounds += 1
    won, staked, events = 0, 0, uint64(0)
    for place in range(rounds):
        slot, outcome = work.slots[place], work.outcomes[outcome_of(log[place + 1])]
        won, staked = won + game.bet[slot] * int64(outcome.net), staked + game.stake[slot]
        events += outcome.events & game.if_bet[slot]
        _add_round(work.by_count[1, slot], outcome)
    rounds += lost
    _close_shoe(work, rounds, won, staked, events)
    return rounds


@helper
def tally_fully(game: Game, work: Work, lane: Lane, limit: int, trace: NDArray[np.void]) -> int:
    """For any player. `trace` gets each round, unless it is empty."""
    rewind(game, lane)
    log = work.log[lane.number * MAX_ROUNDS :]
    rounds, won, staked, events = 0, 0, 0, uint64(0)
    while rounds < limit and position_of(log[uint64(rounds)]) < game.cut:
        before, after = log[uint64(rounds)], log[uint64(rounds + 1)]
        slot, outcome = betting_slot(game, work, lane, before), work.outcomes[outcome_of(after)]
        if slot < game.leave_below and rounds:
            rounds += _change_table(game, work, limit - rounds)
            break
        bet, spots, net = _place_bet(game, work, lane, slot), int64(game.spots[slot]), outcome.net
        _add_round(work.by_count[uint64(lane.entered), slot], outcome)
        if bet:
            won, staked = won + bet * net, staked + bet * spots
            events += outcome.events
            work.squares += (bet * net) ** 2
            work.misplays += outcome.misplayed
        if len(trace):
            entry = trace[rounds]
            # Where the round was sat out, one seat stood in for all the spots.
            entry.count, entry.bet, entry.net = slot - MAX_COUNT, bet, net if bet else net * spots
            entry.cards = position_of(after) - position_of(before)
        rounds += 1
    _close_shoe(work, rounds, won, staked, events)
    return rounds


@inlined
def _place_bet(game: Game, work: Work, lane: Lane, slot: int) -> int:
    """The ramp's bet, once the player has entered, and as nearly as cover allows."""
    lane.entered |= slot >= game.enter_at
    bet = int64(game.bet[slot]) if lane.entered else 0
    if bet:
        bet = min(max(bet, game.bets_after[work.last_bet, 0]), game.bets_after[work.last_bet, 1])
    work.last_bet = bet
    return bet


@inlined
def _change_table(game: Game, work: Work, limit: int) -> Integer:
    """Count a departure, and return the rounds that it loses."""
    work.departures += 1
    work.last_bet = 0
    lost = min(game.table_change, limit)
    work.lost += lost
    return int64(lost)


@inlined
def _add_round(sums: NDArray[np.int64], outcome: Integer) -> None:
    net, squares = int64(outcome.net), outcome.squares
    sums[0] += 1
    sums[1] += net
    sums[2] += net * net
    sums[3] += squares


@inlined
def _close_shoe(work: Work, rounds: int, won: int, staked: int, events: Integer) -> None:
    work.won += won
    work.staked += staked
    for event in range(_EVENTS):
        work.event_totals[event] += events >> uint64(8 * event) & uint64(255)
    for place, moment in enumerate(
        (1, won * won, won * rounds, rounds * rounds, won * staked, staked * staked)
    ):
        work.moments[place] += moment
