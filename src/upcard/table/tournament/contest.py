"""A tournament's terms and progress: who is still in, whose turn it is, and who is placed where."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from upcard.game.errors import UpcardError
from upcard.game.money import CHIP, Cents
from upcard.game.rules import Rules

ROUNDS, MAX_ROUNDS = 12, 100
CHIPS, MAX_CHIPS = 1_000, 100_000_000
MAX_TIE_BREAKS = 20
"""After this many extra rounds, those who are still tied share first place."""
_MIN_BETS_IN_A_STACK = 20


class Terms(NamedTuple):
    """What the host chose. `chips` is each player's starting stack."""

    rounds: int
    chips: Cents
    secret_bet: bool = False
    eliminations: tuple[int, ...] = ()
    """The rounds after which the lowest stack leaves."""


def checked_terms(
    rules: Rules,
    rounds: int = ROUNDS,
    chips: int | None = None,
    secret_bet: bool = False,
    eliminations: Iterable[int] = (),
) -> Terms:
    """Terms that can be played under these rules. `chips` is in whole chips."""
    if not 1 <= rounds <= MAX_ROUNDS:
        raise UpcardError(f"A tournament has 1 to {MAX_ROUNDS} rounds. Choose within that.")
    if chips is None:
        chips = max(CHIPS, _MIN_BETS_IN_A_STACK * rules.min_bet)
    if not rules.min_bet <= chips <= MAX_CHIPS:
        raise UpcardError(
            f"A starting stack is from the minimum bet, {rules.min_bet:,}, to {MAX_CHIPS:,} chips. "
            "Choose within that."
        )
    after = tuple(sorted(set(eliminations)))
    if not all(1 <= number < rounds for number in after):
        cure = f"Choose from rounds 1 to {rounds - 1}" if rounds > 2 else "Play more rounds"
        raise UpcardError(f"The lowest stack can leave only after a round before the last. {cure}.")
    return Terms(rounds, chips * CHIP, secret_bet, after)


class Entrant(NamedTuple):
    """A player in a tournament. `stacks` is their chips at the start and after each round."""

    id: str
    seat: int
    stacks: tuple[Cents, ...]
    cuts: int = 0
    """How many eliminations and tie-breaks they have come through."""
    is_out: bool = False
    gave_up: bool = False
    used_secret: bool = False

    @property
    def chips(self) -> Cents:
        return self.stacks[-1]

    @property
    def rounds(self) -> int:
        return len(self.stacks) - 1


@dataclass(frozen=True)
class Contest:
    """A tournament between rounds. It has no entrants until it starts."""

    terms: Terms
    entrants: tuple[Entrant, ...] = ()
    """In the order of their seats."""
    played: int = 0
    button: int = 1
    finished: bool = False

    @property
    def contenders(self) -> list[Entrant]:
        """Those who are still in, in their order of play from the button."""
        still_in = (entrant for entrant in self.entrants if not entrant.is_out)
        return sorted(still_in, key=lambda entrant: entrant.seat < self.button)

    @property
    def rounds_to_cut(self) -> int:
        """How many rounds, the coming one included, until the stacks next decide anything."""
        ends = (*self.terms.eliminations, self.terms.rounds)
        return next((end - self.played for end in ends if end > self.played), 1)

    def has_secret_bet(self, entrant: Entrant) -> bool:
        return self.terms.secret_bet and not entrant.used_secret

    def places(self) -> dict[str, int]:
        """Each entrant's place, by id. The best stack still in is first, and giving up is last.

        Between them, more cuts survived beat fewer, and then more chips. Equals share a place.
        """
        best = max((each.chips for each in self.contenders), default=0)
        merit = {
            e.id: (not e.is_out and e.chips == best, not e.gave_up, e.cuts, e.chips)
            for e in self.entrants
        }
        return {id: 1 + sum(other > own for other in merit.values()) for id, own in merit.items()}

    def entered(self, seats: Mapping[str, int]) -> "Contest":
        """The contest at its start, with these players in these seats."""
        entrants = tuple(Entrant(id, seat, (self.terms.chips,)) for id, seat in seats.items())
        return replace(self, entrants=entrants, button=min(seats.values(), default=1))

    def without(self, players: Collection[str]) -> "Contest":
        """The contest once these have given up. It ends if that leaves fewer than two."""
        entrants = tuple(
            each._replace(is_out=True, gave_up=True)
            if each.id in players and not each.is_out
            else each
            for each in self.entrants
        )
        contest = replace(self, entrants=entrants)
        return replace(contest, finished=self.finished or len(contest.contenders) < 2)

    def after_round(
        self,
        nets: Mapping[str, Cents],
        secret: Collection[str],
        gone: Collection[str],
        least: Cents,
    ) -> "Contest":
        """The contest after a round in which each player won `nets`.

        `secret` made secret bets, `gone` left in mid-round, and `least` is the minimum bet.
        """
        paid = [
            each._replace(
                stacks=(*each.stacks, each.chips + nets[each.id]),
                used_secret=each.used_secret or each.id in secret,
            )
            for each in self.contenders
        ]
        # The button moves before anyone is put out, so that it passes over nobody who is still in.
        contest = replace(self._with(paid), played=self.played + 1, button=paid[0].seat + 1)
        contest = contest.without(gone)
        return contest if contest.finished else contest._cut(least)

    def _cut(self, least: Cents) -> "Contest":
        """Put out those who go no further, or else finish."""
        playing, terms = self.contenders, self.terms
        stacks = [each.chips for each in playing]
        is_last, is_elimination = self.played >= terms.rounds, self.played in terms.eliminations
        needed = least
        if is_last:
            needed = max(least, *stacks)
        elif is_elimination and min(stacks) < max(stacks):
            needed = max(least, min(stacks) + 1)
        through = [each for each in playing if each.chips >= needed]
        is_decided = len(through) < 2 or self.played >= terms.rounds + MAX_TIE_BREAKS
        if not through or (is_last and is_decided):
            return replace(self, finished=True)
        contest = self._with(
            each._replace(cuts=each.cuts + (is_last or is_elimination))
            if each in through
            else each._replace(is_out=True)
            for each in playing
        )
        return replace(contest, button=contest.contenders[0].seat, finished=is_decided)

    def _with(self, changed: Iterable[Entrant]) -> "Contest":
        by_id = {entrant.id: entrant for entrant in changed}
        return replace(self, entrants=tuple(by_id.get(each.id, each) for each in self.entrants))
