"""Running the game: open the betting, deal when all are ready, and play for bots and leavers."""

from upcard.game.actions import Action
from upcard.game.events import Shuffled
from upcard.game.money import Cents
from upcard.game.round import Step, act, deal
from upcard.game.view import view
from upcard.table.change import Change
from upcard.table.secret_bets import hidden_events
from upcard.table.state import DealtRound, PlayerScore

MAX_SCORES = 50


def carry_on(change: Change) -> None:
    """Move the game along until it waits for a person. Every command ends with this."""
    _play_for_others(change)
    while not change.state.in_play and change.state.format.take_bets(change):
        deal_round(change)
        _play_for_others(change)
    if dealt := change.state.in_play:
        change.events = hidden_events(change.events, dealt.round)


def _play_for_others(change: Change) -> None:
    """Answer for bots and for those who have left, until a seated person is asked."""
    while (dealt := change.state.in_play) and (asked := dealt.round.question):
        player, occupant = change.state.asked, change.state.occupant_at(asked.seat)
        if occupant and occupant.who.id == player and not occupant.who.bot:
            return
        who = next(who for who in dealt.who if who.id == player)
        if who.bot:  # It finishes its hand even if it has given up its seat.
            play(change, dealt, change.bots.act(change.state.exposed, view(dealt.round, who.id)))
        else:
            play(change, dealt, asked.default, timed_out=True)


def play(change: Change, dealt: DealtRound, action: Action, *, timed_out: bool = False) -> None:
    """Answer the question of the round in play."""
    step = act(dealt.round, action)
    if timed_out:
        dealt = dealt._replace(timeouts=(*dealt.timeouts, len(dealt.round.actions)))
    _advance(change, dealt, dict(dealt.round.chips), step)


def deal_round(change: Change) -> None:
    """Deal to the bets that are down, and to the bots."""
    change.state.format.before_deal(change)
    state, rules = change.state, change.state.rules
    betting = [(occupant, occupant.bet) for occupant in state.occupants if occupant.bet]
    own = change.spendable
    held = {s.who.id: s.bot_chips if s.who.bot else own[s.who.id] for s, _ in betting}
    before = dict(held)
    for occupant, bet in betting:
        before[bet.player] += bet.staked
        change.seat(occupant._replace(bet=None))
    if state.dealt and state.shoe:
        sealed, shoe = state.dealt.shoe, state.shoe
    else:
        sealed, number = state.next_shoe, state.next_shoe.number + 1
        shoe = sealed.opened(rules, change.shoes.shuffle_of(sealed))
        following = state.format.seal(state.id, number, rules, change.shoes.seed_of(number))
        change.set(next_shoe=following, seeders=())
    step = deal(rules, shoe, [bet for _, bet in betting], before, state.format.button)
    number = state.dealt.number + 1 if state.dealt else 1
    by_seat = {occupant.seat: occupant.who for occupant, _ in betting}
    who = tuple(by_seat[seat.number] for seat in step[0].seats)
    dealt = DealtRound(number, sealed, shoe.position, who, tuple(before.items()), step[0])
    _advance(change, dealt, held, step)


def _advance(change: Change, dealt: DealtRound, held: dict[str, Cents], step: Step) -> None:
    """Take the engine's step, and move each bankroll by what the step did to it."""
    state, events = step
    dealt = dealt._replace(round=state, prompt=change.new_prompt() if state.question else 0)
    change.set(dealt=dealt)
    change.tell(*events)
    chips = dict(state.chips)
    if chips != held:
        for who in {who.id: who for who in dealt.who}.values():
            change.move_chips(who, chips[who.id] - held[who.id])
    if state.question is None:
        _close(change, dealt)


def _close(change: Change, dealt: DealtRound) -> None:
    change.record_round(dealt)
    scores = {score.who.id: score for score in change.state.scores}
    for who in {who.id: who for who in dealt.who}.values():
        if not who.bot and who.id not in change.chips:
            continue  # The player was deleted in mid-round.
        old = scores.pop(who.id, PlayerScore(who, 0, 0))
        net = sum(seat.net for seat in dealt.round.seats if seat.bet.player == who.id)
        scores[who.id] = PlayerScore(who, old.rounds + 1, old.net + net)
    change.set(scores=tuple(scores.values())[-MAX_SCORES:])
    if change.state.shoe is None:
        change.retire_shoe(dealt.shoe)
        change.tell(Shuffled())
    change.state.format.after_round(change)
