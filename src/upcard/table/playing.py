"""Commands for playing: answers, sitting out and in, timeouts, seeds and a fresh bankroll."""

import re
import time
from dataclasses import replace

from upcard.game import legality
from upcard.game.actions import parse_action
from upcard.game.errors import IllegalAction, UpcardError
from upcard.game.money import CHIP, Cents, format_chips
from upcard.game.rules import Rules
from upcard.game.seat import check_bet
from upcard.game.view import view
from upcard.store import rounds, tables
from upcard.store.players import BANKROLL
from upcard.table import dealing, seating
from upcard.table.change import Change
from upcard.table.errors import ClosedPrompt, NotAllowed, NotNow
from upcard.table.prompts import BET, Prompt, bet_text, parse_bet, prompt_for
from upcard.table.record import Who
from upcard.table.state import TableState

MAX_ANSWER_LENGTH = 200
MAX_MISSED = 3
"""After this many timeouts in a row, a player's seats are freed."""
MAX_SEEDS_EACH = 4
MAX_SEEDS = 64
_SEED = re.compile(r"[!-~]{1,128}")


def answer(change: Change, player: str, prompt_id: int, text: str) -> None:
    """Answer a prompt. The same answer again succeeds, and changes nothing."""
    if len(text) > MAX_ANSWER_LENGTH:
        raise UpcardError(f"An answer is limited to {MAX_ANSWER_LENGTH} characters. Shorten it.")
    is_bet = text.lower().split()[:1] == [BET]
    said = bet_text(parse_bet(text, 0, player)) if is_bet else str(parse_action(text))
    given = tables.StoredAnswer(prompt_id, player, said)
    prompt = prompt_for(change.state, player, change.spendable.get(player, 0))
    if prompt is None or prompt.id != prompt_id:
        asked_before = 0 < prompt_id <= change.state.last_prompt
        if asked_before and tables.was_answered(change.connection, change.state.id, given):
            return
        raise ClosedPrompt("That question is not open to you. Look at the table again.")
    if is_bet != (prompt.question is None):
        raise IllegalAction(f"You cannot {said.split()[0]} now. Answer {' or '.join(prompt.can)}.")
    _count_timeouts(change, player, 0)
    (_bet if is_bet else _act)(change, player, prompt, said)
    tables.add_answer(change.connection, change.state.id, given)


def _bet(change: Change, player: str, prompt: Prompt, text: str) -> None:
    bet = parse_bet(text, prompt.seat, player)
    rules, chips = change.state.rules, change.spendable[player]
    if chips < rules.min_bet * CHIP:
        raise IllegalAction(_short_of_minimum(chips, change.state))
    change.state.format.check_bet(change.state, bet)
    check_bet(bet, rules, chips)
    if occupant := change.state.occupant_at(prompt.seat):
        change.place_bet(occupant, bet)


def _short_of_minimum(chips: Cents, state: TableState) -> str:
    rules, fresh = state.rules, state.format.fresh_bankroll
    cure = "Take a fresh bankroll" if rules.min_bet * CHIP <= fresh else "Find a smaller table"
    return (
        f"You have only {format_chips(chips)} chips, "
        f"and the minimum bet here is {rules.min_bet:,}. {cure}."
    )


def _act(change: Change, player: str, prompt: Prompt, text: str) -> None:
    if (dealt := change.state.in_play) and prompt.question:
        action, seen, chips = parse_action(text), view(dealt.round), change.spendable[player]
        hands = len(seen.seat.hands)
        # Against the bankroll as it is now, which another table may have drawn on.
        if why := legality.why_not(
            action, prompt.question, seen.hand, seen.up, seen.rules, hands, chips
        ):
            raise IllegalAction(why)
        dealing.play(change, dealt, action)


def sit_out(change: Change, player: str, prompt_id: int) -> None:
    """Place no bet on the seat that is being asked for one.

    If no person bets, the bots play by themselves. With no bots, all are asked again.
    """
    change.state.format.check_sitting_out()
    occupant = next((s for s in change.state.seats_of(player) if s.prompt == prompt_id), None)
    if occupant is None:
        raise ClosedPrompt("That bet is not open to you. Look at the table again.")
    change.seat(occupant._replace(prompt=None, missed=0))
    state = change.state
    waiting = state.settings.paused or any(each.prompt for each in state.occupants)
    if not waiting and any(each.who.bot for each in state.occupants):
        dealing.deal_round(change)


def sit_in(change: Change, player: str) -> None:
    """Undo sitting out: ask the player again for a bet on each of their seats that has none."""
    change.state.format.check_sitting_out()
    if player not in change.state.people:
        raise NotAllowed("Only a seated player can bet. Take a seat first.")
    if change.state.in_play:
        raise NotNow("The cards have been dealt. You will be asked to bet on the next round.")
    for occupant in change.state.seats_of(player):
        if not occupant.prompt and not occupant.bet:
            change.seat(occupant._replace(prompt=change.new_prompt()))


def hurried(state: TableState) -> tuple[int, int] | None:
    """A key for the wait that is being timed, or None. The timer restarts when the key changes.

    A lone player is never timed.
    """
    if state.settings.paused or len(state.people) < 2:
        return None
    if state.in_play:
        return state.in_play.number, state.in_play.prompt
    wait = state.format.timed_bets(state)
    return None if wait is None else (state.dealt.number + 1 if state.dealt else 1, wait)


def time_out(change: Change, wait: tuple[int, int]) -> None:
    """The time for `wait` is up: answer for slow bettors, or decline or stand. Harmless if late."""
    if hurried(change.state) != wait:
        return
    if (dealt := change.state.in_play) and (asked := dealt.round.question):
        slow = [occupant for occupant in change.state.occupants if occupant.seat == asked.seat]
        dealing.play(change, dealt, asked.default, timed_out=True)
    else:
        slow = [occupant for occupant in change.state.occupants if occupant.prompt]
        for occupant in slow:
            change.state.format.time_out_bet(change, occupant)
    for player, missed in {occupant.who.id: occupant.missed + 1 for occupant in slow}.items():
        _count_timeouts(change, player, missed)
        if missed >= MAX_MISSED and change.state.format.frees_seats:
            seating.unseat(change, player)


def _count_timeouts(change: Change, player: str, missed: int) -> None:
    for occupant in change.state.seats_of(player):
        if occupant.missed != missed:
            change.seat(occupant._replace(missed=missed))


def add_seed(change: Change, player: str, commitment: str, seed: str) -> None:
    """Mix a player's seed into the next shoe, whose commitment the player has already seen."""
    state, shoe = change.state, change.state.next_shoe
    if player not in state.people:
        raise NotAllowed("Only a seated player can add a seed. Take a seat first.")
    state.format.check_seeding()
    if not _SEED.fullmatch(seed):
        raise UpcardError("A seed is 1 to 128 printable ASCII characters, with no spaces.")
    if commitment != shoe.commitment:
        raise NotNow("That shoe is already in play. Add the seed to the next one.")
    if seed in shoe.player_seeds:
        return
    if state.seeders.count(player) >= MAX_SEEDS_EACH or len(state.seeders) >= MAX_SEEDS:
        raise NotNow("The next shoe takes no more seeds from you. Wait for the one after it.")
    seeded = replace(shoe, player_seeds=(*shoe.player_seeds, seed))
    change.set(next_shoe=seeded, seeders=(*state.seeders, player))


def is_broke(chips: Cents, rules: Rules, fresh: Cents = BANKROLL) -> bool:
    """Whether a fresh bankroll would help: too little to bet, and less than it holds."""
    return chips < min(rules.min_bet * CHIP, fresh)


def fresh_bankroll(change: Change, player: str) -> None:
    """Bring a broke player back to the starting chips, with a line in their history."""
    if player not in change.state.people:
        raise NotAllowed("Take a seat first, then a fresh bankroll.")
    state = change.state
    chips, fresh = change.spendable[player], state.format.fresh_bankroll
    if not fresh:
        raise NotAllowed("This table gives no fresh bankroll: everyone has the same chips.")
    if fresh <= chips < state.rules.min_bet * CHIP:
        raise NotNow(_short_of_minimum(chips, state))
    if not is_broke(chips, state.rules, fresh):
        raise NotNow("A fresh bankroll is for players who are broke, and you still have chips.")
    elsewhere = state.uses_bankrolls and tables.tables_with_stakes(change.connection, player)
    if elsewhere or player in state.stakeholders:
        raise NotNow("You still have chips on a table. Finish that hand first.")
    change.move_chips(Who(player, ""), fresh - chips)
    if state.uses_bankrolls:
        line = rounds.LedgerLine(player, time.time(), 0, fresh - chips, fresh)
        rounds.add_lines(change.connection, [line], None)
