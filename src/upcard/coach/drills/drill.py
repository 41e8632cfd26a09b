"""One session of a drill: ask, take the answer, mark it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from random import Random

from upcard.coach.count_report import counting
from upcard.coach.drills.basic import BasicStrategy
from upcard.coach.drills.converting import BetSize, TrueCount
from upcard.coach.drills.counting import DecksLeft, RunningCount
from upcard.coach.drills.full_table import FullTable
from upcard.coach.drills.indices import IndexPlays
from upcard.coach.drills.problem import DrillSettings, Mark, Problem, ProblemSource, Topic
from upcard.coach.drills.repetition import Attempt, Schedule
from upcard.coach.played import PlayedRound, retrace
from upcard.game.errors import UpcardError
from upcard.game.rules import Rules
from upcard.strategy.rows import Shape, shape_for
from upcard.strategy.strategy import Strategy

PACE = 1.0
FASTEST_PACE, SLOWEST_PACE = 0.1, 10.0
LONGEST_SECONDS = 600.0
_REPEATS_IN_A_ROW = 3
_SOURCES: Mapping[Topic, Callable[[DrillSettings], ProblemSource]] = {
    Topic.BASIC: BasicStrategy,
    Topic.RUNNING_COUNT: RunningCount,
    Topic.DECKS: DecksLeft,
    Topic.TRUE_COUNT: TrueCount,
    Topic.INDICES: IndexPlays,
    Topic.BET: BetSize,
    Topic.TABLE: FullTable,
}
FROM_REAL_PLAY = (Topic.BASIC, Topic.INDICES)
"""The drills that bring back mistakes made at a table."""
NEED_THE_SOLVER = (*FROM_REAL_PLAY, Topic.TABLE)


class Drill:
    """`past` is the player's earlier answers, and `played` their recent real rounds.

    It has no clock: `now` is in seconds since 1970. It can be pickled between calls.
    """

    def __init__(
        self,
        topic: Topic,
        rules: Rules,
        strategy: Strategy | None = None,
        *,
        pace: float = PACE,
        seed: int | None = None,
        past: Iterable[Attempt] = (),
        played: Iterable[PlayedRound] = (),
    ) -> None:
        if not FASTEST_PACE <= pace <= SLOWEST_PACE:
            raise UpcardError(
                f"The pace is {FASTEST_PACE:g} to {SLOWEST_PACE:g} seconds a card, not {pace:g}."
            )
        self.topic, self._rules = topic, rules
        self.attempts: list[Attempt] = []
        """The answers of this session."""
        self.is_repeat = False
        """Whether the open problem is one that the player got wrong before."""
        self._source = _SOURCES[topic](
            DrillSettings(rules, counting(strategy, rules), pace, Random(seed))
        )
        self._schedule = Schedule([*past, *self._misplays(played)])
        self._open: Problem | None = None
        self._repeats = 0

    @property
    def intro(self) -> str:
        return self._source.intro

    def due(self, now: float) -> list[str]:
        """The items that are waiting to be asked again, the costliest first."""
        return self._schedule.due(self._source.items, now)

    def ask(self, now: float) -> Problem:
        """The open problem, or else a new one."""
        if self._open is None:
            due = self.due(now) if len(self._source.items) > 1 else []
            self.is_repeat = bool(due) and self._repeats < _REPEATS_IN_A_ROW
            self._repeats = self._repeats + 1 if self.is_repeat else 0
            self._open = self._source.problem(due[0] if self.is_repeat else self._any_item())
            self.is_repeat = self.is_repeat and self._open.item == due[0]
        return self._open

    def answer(self, text: str, seconds: float, now: float) -> Mark:
        """Mark the open problem's answer, which took so many seconds, and add it to `attempts`."""
        if (problem := self._open) is None:
            raise UpcardError("No problem is open. Ask for the next one.")
        mark = problem.mark(text)
        self._source.hear(problem, text)
        taken = min(seconds, LONGEST_SECONDS) if seconds > 0 else 0.0
        self.attempts.append(Attempt(now, self.topic, problem.item, mark.correct, taken, mark.cost))
        self._schedule.add(self.attempts[-1])
        self._open = None
        return mark

    def _any_item(self) -> str:
        items = dict(self._source.items)
        if self.attempts and len(items) > 1:
            items.pop(self.attempts[-1].item, None)
        return self._source.random.choices(list(items), list(items.values()))[0]

    def _misplays(self, rounds: Iterable[PlayedRound]) -> Iterator[Attempt]:
        for played in rounds if self.topic in FROM_REAL_PLAY else ():
            # Hands of a game with another deck or chart teach nothing about this one.
            if _deck_and_chart(played.script.rules) != _deck_and_chart(self._rules):
                continue
            for decision in retrace(played)[1]:
                if misplay := self._source.misplay(decision):
                    yield Attempt(played.at, self.topic, misplay[0], False, 0.0, misplay[1])


def _deck_and_chart(rules: Rules) -> tuple[str, Shape]:
    return rules.pack, shape_for(rules)
