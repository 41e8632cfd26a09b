"""A tournament as a table's format: how its contest runs the seats, the bets and the end."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, Self

from upcard.game.errors import IllegalAction
from upcard.game.money import CHIP, Cents
from upcard.game.rules import Rules
from upcard.game.seat import Bet
from upcard.store.documents import Document
from upcard.table import bots
from upcard.table.errors import NotAllowed, NotNow
from upcard.table.formats import Format
from upcard.table.state import Occupant, TableState
from upcard.table.tournament.bot_bets import Rival, bot_bet, rival_to_beat
from upcard.table.tournament.contest import Contest, Entrant, Terms

if TYPE_CHECKING:
    from upcard.table.change import Change


@dataclass(frozen=True)
class Tournament(Format):
    """One tournament, from the gathering of its players to its final standings."""

    name: ClassVar[str] = "tournament"
    frees_seats: ClassVar[bool] = False
    contest: Contest
    bot_seats: tuple[int, ...] = ()
    """Where bots were seated when the table was made."""
    next: str | None = None
    """The id of the table at which its players play again."""

    def to_document(self) -> dict[str, Any]:
        return {**vars(self.contest), "bot_seats": self.bot_seats, "next": self.next}

    @classmethod
    def from_document(cls, document: Document) -> Self:
        terms = Terms(*document["terms"])
        entrants = (Entrant(*each) for each in document["entrants"])
        contest = Contest(
            terms._replace(eliminations=tuple(terms.eliminations)),
            tuple(each._replace(stacks=tuple(each.stacks)) for each in entrants),
            document["played"],
            document["button"],
            document["finished"],
        )
        return cls(contest, tuple(document["bot_seats"]), document["next"])

    @property
    def table_chips(self) -> Cents:
        return self.contest.terms.chips

    @property
    def fresh_bankroll(self) -> Cents:
        return 0

    def bot_bankroll(self, rules: Rules) -> Cents:
        return self.table_chips

    def first_occupants(self) -> tuple[Occupant, ...]:
        named = zip(self.bot_seats, bots.NAMES, strict=False)
        return tuple(
            Occupant(seat, bots.new(name), bot_chips=self.table_chips) for seat, name in named
        )

    def check_sitting(self, state: TableState, player: str) -> None:
        if self.contest.entrants:
            raise NotNow("This tournament has started. Watch, and join the next one.")
        if player in state.people:
            raise NotNow("A tournament gives each player one seat. To move, leave yours first.")

    def check_seating(self, state: TableState) -> None:
        if self.contest.entrants:
            raise NotNow("This tournament has started, so nobody can be added or removed.")

    def check_sitting_out(self) -> None:
        raise NotAllowed("Nobody sits out in a tournament. Bet the minimum instead.")

    def check_bet(self, state: TableState, bet: Bet) -> None:
        [entrant] = (each for each in self.contest.entrants if each.id == bet.player)
        if not self.contest.terms.secret_bet:
            super().check_bet(state, bet)
        elif bet.secret and entrant.used_secret:
            raise IllegalAction("You have made your one secret bet. Bet in the open.")

    @property
    def button(self) -> int:
        return self.contest.button

    def join_betting(self, change: "Change", player: str) -> bool:
        return False

    def timed_bets(self, state: TableState) -> int | None:
        return next((occupant.prompt for occupant in state.occupants if occupant.prompt), None)

    def time_out_bet(self, change: "Change", occupant: Occupant) -> None:
        least = change.state.rules.min_bet * CHIP
        change.place_bet(occupant, Bet(occupant.seat, least, occupant.who.id))

    def take_bets(self, change: "Change") -> bool:
        contest = self.contest
        if not contest.entrants or contest.finished:
            return False
        if gone := self._gone(change.state):
            contest = self._go_on(change, contest.without(gone))
            if contest.finished:
                return False
        seated = {occupant.who.id: occupant for occupant in change.state.occupants}
        in_turn = [seated[entrant.id] for entrant in contest.contenders]
        for occupant in in_turn:
            if occupant.bet:
                continue
            if not occupant.who.bot:
                if not occupant.prompt:
                    change.seat(occupant._replace(prompt=change.new_prompt()))
                return False
            change.place_bet(occupant, _bet_for_bot(change.state, contest, occupant))
        if all(occupant.who.bot for occupant in in_turn):
            change.skip_ahead()
        return not change.state.settings.paused

    def before_deal(self, change: "Change") -> None:
        """The bots have bet in their turns."""

    def after_round(self, change: "Change") -> None:
        state = change.state
        assert state.dealt
        seats = state.dealt.round.seats
        nets = {seat.bet.player: seat.net for seat in seats}
        secret = {seat.bet.player for seat in seats if seat.bet.secret}
        least = state.rules.min_bet * CHIP
        self._go_on(change, self.contest.after_round(nets, secret, self._gone(state), least))

    def _gone(self, state: TableState) -> set[str]:
        """The contenders who have given up their seats."""
        return {each.id for each in self.contest.contenders if not state.seats_of(each.id)}

    def _go_on(self, change: "Change", contest: Contest) -> Contest:
        """Store the contest. At its end, any bets go back and the shoe can be checked."""
        change.set(format=replace(self, contest=contest))
        if contest.finished:
            for occupant in change.state.occupants:
                # A bet that was never dealt is forgotten, as it may have been secret.
                last = None if occupant.bet else occupant.last_bet
                change.seat(occupant._replace(prompt=None, bet=None, last_bet=last))
                if occupant.bet:
                    change.move_chips(occupant.who, occupant.bet.staked)
            change.retire_last_shoe()
        return contest


def _bet_for_bot(state: TableState, contest: Contest, bot: Occupant) -> Bet:
    """A bot's bet, from what any player can see. It keeps its secret bet for the last round."""
    bets = {s.who.id: s.bet.amount for s in state.occupants if s.bet and not s.bet.secret}
    [own] = (each for each in contest.contenders if each.id == bot.who.id)
    rivals = [Rival(each.chips, bets.get(each.id)) for each in contest.contenders if each != own]
    rounds_left = contest.rounds_to_cut
    ends_it = contest.played + rounds_left >= contest.terms.rounds
    to_beat = rival_to_beat(rivals, to_survive=not ends_it)
    amount = bot_bet(own.chips, to_beat, rounds_left, state.rules)
    secret = ends_it and rounds_left == 1 and contest.has_secret_bet(own)
    return Bet(bot.seat, amount, bot.who.id, secret=secret)
