"""The coach at a terminal's table: hints and the count on request, and verdicts if wanted."""

from dataclasses import dataclass, field
from random import Random

from rich.text import Text

from upcard.coach import advice
from upcard.coach.betting import PlacedBets, has_bets_to_judge, judge_bets
from upcard.coach.count_report import count_report, counts
from upcard.coach.drills.problem import Number, Problem
from upcard.coach.standard import Standard
from upcard.game.actions import Action
from upcard.game.errors import MalformedAction
from upcard.game.explain import Section
from upcard.strategy.describe import count_text
from upcard.strategy.strategy import Strategy
from upcard.table.view import TableView
from upcard.terminal.play.preload import wait_for_warming
from upcard.terminal.play.screen import Ask, KeyChoice, Screen

HINT = KeyChoice("t", "hint")
COUNT = KeyChoice("c", "count")
_ABOUT_HINT = Section(
    "Hint", f"Not sure? {HINT.key} gives the best play, and what each other costs on average."
)
_ABOUT_COUNT = Section(
    "Count",
    f"For card counters, {COUNT.key} gives the count of the cards seen so far, and the next "
    "round's exact edge. You can play well without it.",
)
_ROUNDS_BETWEEN_QUESTIONS = (3, 7)


@dataclass
class Adviser:
    """Gives hints by the standard `hints`, and judges each answer by `standard` if there is one.

    A coach that judges plays judges bets too, and in a casino it asks for the count now and then.
    Each `table` is the view of the player being asked.
    """

    strategy: Strategy | None = None
    standard: Standard | None = None
    hints: Standard = Standard.PERFECT
    casino: bool = False
    """Whether the table hides totals and the cards left."""
    random: Random = field(default_factory=Random)
    _rounds_to_question: int = 0

    @property
    def judges_bets(self) -> bool:
        return bool(self.standard and self.strategy and has_bets_to_judge(self.strategy))

    def asides(self, table: TableView) -> tuple[KeyChoice, ...]:
        """The keys for advice at this prompt."""
        return (COUNT,) if table.betting else (HINT, COUNT)

    def about(self, table: TableView) -> list[Section]:
        """What those keys do, for the help page."""
        return [_ABOUT_COUNT if table.betting else _ABOUT_HINT]

    def respond(self, screen: Screen, table: TableView, word: str) -> None:
        """Give the advice that one of `asides` asks for."""
        if word == COUNT.word and (self.casino or not table.betting):
            now = counts(table.rules, table.exposed, self.strategy, casino=self.casino).text
            later = "" if self.casino else " Ask between rounds for the next one's edge."
            screen.tell(Text(now + later, "cyan"))
            return
        wait_for_warming(screen)
        if word == COUNT.word:
            screen.tell(Text(count_report(table.rules, table.exposed, self.strategy).text, "cyan"))
        elif table.round:
            hint = advice.hint(
                table.round, table.exposed, self.hints, self.strategy, casino=self.casino
            )
            screen.tell(_note(f"Hint: {hint.headline}", hint.why, "cyan"))

    def answered(self, screen: Screen, table: TableView, action: Action) -> None:
        """Judge an answer that the table has accepted."""
        if self.standard and table.round:
            wait_for_warming(screen)
            verdict = advice.judge(
                table.round, table.exposed, action, self.standard, self.strategy, casino=self.casino
            )
            screen.tell(_verdict(verdict.headline, verdict.why, mistake=verdict.mistake))

    def bets_placed(self, screen: Screen, table: TableView, bets: PlacedBets) -> None:
        """Judge a round's bets. `table` is from just before the last of them."""
        verdict = judge_bets(table.rules, self.strategy or Strategy(), bets, casino=self.casino)
        screen.tell(_verdict(verdict.headline, verdict.why, mistake=verdict.mistake))

    def round_over(self, screen: Screen, table: TableView) -> None:
        """Ask for the count, if that is due."""
        if not (self.casino and self.standard and table.exposed):
            return
        if not self._rounds_to_question:
            self._rounds_to_question = self.random.randint(*_ROUNDS_BETWEEN_QUESTIONS)
        self._rounds_to_question -= 1
        if self._rounds_to_question:
            return
        now = counts(table.rules, table.exposed, self.strategy, casino=True)
        notes = [_quiz(screen, "What is the running count?", now.running, count_text(now.running))]
        if now.aces_seen is not None:
            asked = "How many aces has this shoe shown?"
            notes.append(_quiz(screen, asked, now.aces_seen, str(now.aces_seen)))
        for note in filter(None, notes):
            screen.tell(note)


def _quiz(screen: Screen, question: str, right: float, written: str) -> Text | None:
    """Ask for a number, and give the verdict on it; None if the player skips the question."""
    problem = Problem(question, question, Number(right, written, f"It is {written}."))
    while reply := screen.ask(Ask(f"Coach: {question}", typed=True, enter="skip")):
        try:
            mark = problem.mark(reply)
        except MalformedAction as error:
            screen.refuse(str(error))
        else:
            return _verdict(question, mark.text, mistake=not mark.correct)
    return None


def _verdict(headline: str, why: str, *, mistake: bool) -> Text:
    return _note(f"Coach: {headline}", why, "yellow" if mistake else "green")


def _note(headline: str, why: str, colour: str) -> Text:
    return Text.assemble((headline, "bold"), f" {why}".rstrip(), style=colour)
