"""What one viewer may see of a table. Screens and the network get this, never the state."""

from collections.abc import Mapping
from typing import NamedTuple

from upcard.game.cards import Card
from upcard.game.money import Cents
from upcard.game.rules import Rules
from upcard.game.seat import Bet
from upcard.game.view import View, view
from upcard.table import names, secret_bets
from upcard.table.formats import Format
from upcard.table.playing import hurried, is_broke
from upcard.table.prompts import Prompt, explained, prompt_for
from upcard.table.record import Who
from upcard.table.seating import free_seats
from upcard.table.state import Occupant, PlayerScore, Settings, TableState
from upcard.table.tournament.standings import TournamentView, tournament_view


class OccupantView(NamedTuple):
    seat: int
    who: Who
    chips: Cents
    asked_to_bet: bool
    bet: Bet | None
    """Placed for the next round."""
    last_bet: Bet | None
    is_secret: bool = False
    """Whether the bet is hidden from this viewer. `chips` is then what was held before it."""


class ShoeView(NamedTuple):
    """The shoe that the next card comes from. Every shoe with a lower number is retired."""

    number: int
    commitment: str
    cards: int
    cards_left: int
    """Burned cards have left it, and so have face-down ones."""


class You(NamedTuple):
    id: str
    chips: Cents | None
    """Not counting what is staked. None for a player with no part in this table."""
    seats: tuple[int, ...]
    prompt: Prompt | None
    is_host: bool
    is_broke: bool
    is_removed: bool
    secret_bet: Bet | None
    """Their own bet, while it is hidden from the others."""


class TableView(NamedTuple):
    id: str
    rules: Rules
    settings: Settings
    format: Format
    """For the table's own code and the terminal. It may hold secrets, so it is never sent."""
    host: str | None
    occupants: tuple[OccupantView, ...]
    free_seats: tuple[int, ...]
    scores: tuple[PlayerScore, ...]
    removed: tuple[Who, ...]
    labels: Mapping[str, str]
    """By id, a numbered name for each player who has the same name as another."""
    round_number: int
    round: View | None
    """The round in play, or else the last one."""
    who: tuple[Who, ...]
    """Who was dealt each of `round.seats`."""
    dealt_from: tuple[int, int]
    """The number of the shoe that dealt `round`, and how many cards had left it before."""
    shoe: ShoeView
    next_shoe: ShoeView
    """The shoe that takes players' seeds: the same as `shoe` until that is dealt from."""
    exposed: tuple[Card, ...]
    """Every card shown since the shuffle, those of the round in play too."""
    hurried: tuple[int, int] | None
    """The key of the wait that is being timed, from `playing.hurried`."""
    last_event: int
    last_message: int
    tournament: TournamentView | None
    you: You | None

    @property
    def betting(self) -> bool:
        return self.round is None or self.round.turn is None


def table_view(state: TableState, chips: Mapping[str, Cents], viewer: str | None) -> TableView:
    you = None if viewer is None else own_part(state, chips, viewer)
    chips = state.spendable(chips)
    seen = state.dealt and view(state.dealt.round, viewer)
    hidden = state.secret_bets.keys() - {viewer}
    if seen and hidden and state.in_play:
        seen = secret_bets.hidden_view(seen, hidden)
    if seen and you:
        seen = seen._replace(question=you.prompt and you.prompt.question, chips=you.chips)
    size = state.rules.shoe_size
    shoe = next_shoe = ShoeView(
        state.next_shoe.number, state.next_shoe.commitment, size, size - state.rules.burn
    )
    if state.dealt and (in_use := state.shoe):
        shoe = ShoeView(
            state.dealt.shoe.number, state.dealt.shoe.commitment, size, in_use.cards_left
        )
    return TableView(
        id=state.id,
        rules=state.rules,
        settings=state.settings,
        format=state.format,
        host=state.host,
        occupants=tuple(
            _occupant(state, each, chips.get(each.who.id, each.bot_chips), each.who.id in hidden)
            for each in state.occupants
        ),
        free_seats=tuple(free_seats(state, viewer or "")),
        scores=state.scores,
        removed=tuple([who for who in state.arrivals if who.id in state.removed]),
        labels=names.labels(state),
        round_number=state.dealt.number if state.dealt else 0,
        round=seen,
        who=state.dealt.who if state.dealt else (),
        dealt_from=(state.dealt.shoe.number, state.dealt.position) if state.dealt else (0, 0),
        shoe=shoe,
        next_shoe=next_shoe,
        exposed=state.exposed,
        hurried=hurried(state),
        last_event=state.last_event,
        last_message=state.last_message,
        tournament=tournament_view(state),
        you=you,
    )


def _occupant(state: TableState, occupant: Occupant, chips: Cents, is_secret: bool) -> OccupantView:
    seat, who, bet = occupant.seat, occupant.who, occupant.bet
    if not is_secret:
        return OccupantView(seat, who, chips, bool(occupant.prompt), bet, occupant.last_bet)
    if dealt := state.in_play:
        before = dict(dealt.chips_before)[who.id]
    else:
        before = chips + (bet.staked if bet else 0)
    last_bet = occupant.last_bet and secret_bets.hidden_bet(occupant.last_bet)
    return OccupantView(
        seat, who, before, False, bet and secret_bets.hidden_bet(bet), last_bet, True
    )


def own_part(state: TableState, chips: Mapping[str, Cents], player: str) -> You:
    """The part of a player's view that a spectator's lacks."""
    # A table with chips of its own shows them even before the player has sat down.
    held = state.spendable(chips if state.uses_bankrolls else {player: 0}).get(player)
    prompt = prompt_for(state, player, held or 0)
    return You(
        id=player,
        chips=held,
        seats=tuple([each.seat for each in state.occupants if each.who.id == player]),
        prompt=prompt and explained(prompt, state, held or 0),
        is_host=player == state.host,
        is_broke=held is not None
        and is_broke(held, state.rules, state.format.fresh_bankroll)
        and player not in state.stakeholders,
        is_removed=player in state.removed,
        secret_bet=state.secret_bets.get(player),
    )
