"""Commands for coming and going, and the host's."""

from collections.abc import Collection

from upcard.game.errors import UpcardError
from upcard.store.errors import NoSuchPlayer
from upcard.store.players import StoredPlayer, chips_of
from upcard.table import bots, names
from upcard.table.change import Change
from upcard.table.errors import NotAllowed, NotNow
from upcard.table.record import Who
from upcard.table.state import Occupant, Settings, TableState

MIN_TIMER, MAX_TIMER = 5, 300
MAX_REMOVED = 50
MAX_ARRIVALS = 100


def sit(
    change: Change, player: StoredPlayer, seat: int | None = None, *, near: int | None = None
) -> None:
    """Take a seat, or one more: the one named, or the free one closest to `near`, or the lowest.

    At a full table, a bot gives its seat to a person who has none.
    """
    state = change.state
    if player.id in state.removed:
        raise NotAllowed("The host has removed you from this table. You can still watch.")
    own = [occupant.seat for occupant in state.seats_of(player.id)]
    if seat in own:
        return
    state.format.check_sitting(state, player.id)
    choices = free_seats(state, player.id) or ([] if own else _bots_seats(state))
    seat = _choose_seat(choices, seat, near)
    if player.id not in change.chips:
        change.chips |= chips_of(change.connection, [player.id], hold=True)
    if player.id not in change.chips:
        raise NoSuchPlayer
    who = Who(player.id, player.name)
    prompt = change.new_prompt() if state.format.join_betting(change, player.id) else None
    change.seat(Occupant(seat, who, prompt))
    _note_arrival(change, who)
    if state.host is None or state.host_left:
        change.set(host=player.id, host_left=False)


def _note_arrival(change: Change, who: Who) -> None:
    state = change.state
    if state.knows(who.id):
        change.state = names.renamed(state, who)
        return
    arrivals = [*state.arrivals, who]
    if len(arrivals) > MAX_ARRIVALS:
        kept = {*state.people, *state.stakeholders, *state.removed}
        arrivals.remove(next(other for other in arrivals if other.id not in kept))
    change.set(arrivals=tuple(arrivals))


def leave(change: Change, player: str, seat: int | None = None) -> None:
    """Give up one seat, or all. An undealt bet comes back; a dealt hand stands, and is paid."""
    change.state.format.check_leaving()
    unseat(change, player, seat)


def unseat(change: Change, player: str, seat: int | None = None) -> None:
    """`leave`, even at a table that does not let its players choose to."""
    state = change.state
    leaving = [occupant for occupant in state.seats_of(player) if seat in (None, occupant.seat)]
    if not leaving:
        return
    change.set(occupants=tuple(each for each in state.occupants if each not in leaving))
    for occupant in leaving:
        if occupant.bet:
            change.move_chips(occupant.who, occupant.bet.staked)
    if player == state.host and player not in change.state.people:
        _replace_host(change)


def _replace_host(change: Change, absent: Collection[str] = ()) -> None:
    """Give the role to the seated person who came first, or else to the next one to sit."""
    state = change.state
    present = state.people.difference(absent)
    successor = next((who.id for who in state.arrivals if who.id in present), None)
    change.set(
        host=successor or state.host,
        host_left=successor is None,
        settings=state.settings._replace(paused=False),
    )


def forget(change: Change, player: str) -> None:
    """Take a player who is being deleted out of the seats, the scores and the host's role."""
    unseat(change, player)
    if change.state.host == player:
        _replace_host(change)
    state = change.state
    change.set(
        host=None if state.host == player else state.host,
        arrivals=tuple(who for who in state.arrivals if who.id != player),
        scores=tuple(score for score in state.scores if score.who.id != player),
        removed=tuple(other for other in state.removed if other != player),
        table_chips={id: held for id, held in state.table_chips.items() if id != player},
    )


def rename(change: Change, player: StoredPlayer) -> None:
    """Show a player's new name everywhere at this table."""
    change.state = names.renamed(change.state, Who(player.id, player.name))


def depended_on(state: TableState) -> set[str]:
    """The ids of those whose absence could matter: the seated people, and the host."""
    return {*state.people, state.host} if state.host else set(state.people)


def in_the_way(state: TableState, absent: set[str]) -> set[str]:
    """Those of the absent who keep others from playing, or from running the table.

    In a pause only the host does, and a lone player only by leaving no seat free.
    """
    absent_host = absent & {state.host} if state.people - absent else set()
    if state.settings.paused:
        return absent_host
    is_wanted = len(state.people) > 1 or not free_seats(state, "")
    loses_seat = is_wanted and state.format.frees_seats
    return absent_host | (absent & state.people if loses_seat else set())


def clear_away(change: Change, absent: set[str]) -> None:
    """Take the seats, and the host's role, from absent players who are in the way."""
    players = in_the_way(change.state, absent)
    if change.state.format.frees_seats:
        for player in sorted(players):
            unseat(change, player)
    if change.state.host in players:
        _replace_host(change, () if change.state.format.frees_seats else absent)


def hand_over(change: Change, host: str, player: str) -> None:
    """Make another seated person the host."""
    if player not in _as_host(change, host).people:
        raise NotNow("Only a seated person can be the host. Choose one of them.")
    change.set(host=player, host_left=False)


def add_bot(change: Change, host: str, seat: int | None = None) -> None:
    state = _as_host(change, host)
    state.format.check_seating(state)
    taken = {occupant.who.name for occupant in state.occupants}
    seat = _choose_seat(free_seats(state, ""), seat)
    name = next(name for name in bots.NAMES if name not in taken)
    change.seat(Occupant(seat, bots.new(name), bot_chips=state.format.bot_bankroll(state.rules)))


def remove(change: Change, host: str, seat: int) -> None:
    """Send away whoever has a seat. A person keeps their chips, and cannot sit until readmitted."""
    state = _as_host(change, host)
    state.format.check_seating(state)
    occupant = state.occupant_at(seat)
    if occupant is None:
        raise NotNow(f"Seat {seat} is empty. Name a seat that is taken.")
    if occupant.who.id == host:
        raise NotNow("That seat is your own. Leave it instead.")
    leave(change, occupant.who.id)
    if not occupant.who.bot:
        change.set(removed=(*state.removed, occupant.who.id)[-MAX_REMOVED:])


def readmit(change: Change, host: str, player: str) -> None:
    """Let a removed person sit again. For anyone else, this changes nothing."""
    state = _as_host(change, host)
    if player in state.removed:
        change.set(removed=tuple(other for other in state.removed if other != player))


def configure(change: Change, host: str, settings: Settings) -> None:
    if _as_host(change, host).settings != checked(settings):
        change.state.format.check_settings(settings)
        change.set(settings=settings)


def checked(settings: Settings) -> Settings:
    if not MIN_TIMER <= settings.timer <= MAX_TIMER:
        raise UpcardError(
            f"The timer takes {MIN_TIMER} to {MAX_TIMER} seconds. Choose within that."
        )
    return settings


def free_seats(state: TableState, player: str) -> list[int]:
    """The seats that the player could take. One whose hand is still in play waits for its owner."""
    playing = state.in_play.round.seats if state.in_play else ()
    taken = {occupant.seat for occupant in state.occupants}
    taken |= {seat.number for seat in playing if seat.bet.player != player}
    return [seat for seat in range(1, state.rules.seats + 1) if seat not in taken]


def _bots_seats(state: TableState) -> list[int]:
    return [occupant.seat for occupant in state.occupants if occupant.who.bot]


def _choose_seat(choices: Collection[int], wanted: int | None, near: int | None = None) -> int:
    if not choices:
        raise NotNow("Every seat is taken. Watch, and sit when one is free.")
    if wanted is not None and wanted not in choices:
        raise NotNow(f"That seat is not free. Choose from: {', '.join(map(str, choices))}.")
    return wanted or min(choices, key=lambda seat: abs(seat - (near or 1)))


def _as_host(change: Change, player: str) -> TableState:
    if player != change.state.host:
        raise NotAllowed("Only the table's host can do that.")
    return change.state
