"""One decision, measured against perfect play."""

from typing import Any, NamedTuple

from upcard.coach.advice import Verdict, best_of, is_tie, judge_at
from upcard.coach.drills.hands import asked_words, scene_of
from upcard.coach.drills.problem import Mark, Problem
from upcard.coach.formatting import game_words, play_names
from upcard.coach.played import PlayedDecision
from upcard.coach.situation import Situation
from upcard.coach.standard import lesson, with_chart
from upcard.game.actions import Action, Phase, Verb
from upcard.game.money import as_number, format_chips
from upcard.strategy.count import HI_LO
from upcard.strategy.describe import count_text


class Decision(NamedTuple):
    """`cost` is in chips: 0 for a best answer, and otherwise above it."""

    round: int
    seat: int
    situation: Situation
    played: Action
    best: Verb
    cost: float
    timed_out: bool
    by_chart: bool
    """Whether the basic chart makes this mistake too, so that only the exact cards show it."""

    def retry(self, verb: Verb) -> Verdict:
        """The verdict on another try, with the same cards seen."""
        from upcard.coach.answer_values import best_action

        return judge_at(self.situation, best_action(self.situation, verb))

    @property
    def verdict(self) -> Verdict:
        return judge_at(self.situation, self.played)

    @property
    def setting(self) -> str:
        """The game, the bet and the state of the shoe, for a player who tries again."""
        situation, unseen = self.situation, self.situation.unseen
        game = f"{game_words(situation.rules)} rules"
        if situation.phase is Phase.PLAY and situation.detail:
            game += f",{situation.detail}"
        decks = max(1, sum(unseen)) / len(situation.rules.deck)
        running = -sum(cards * tag for cards, tag in zip(unseen, HI_LO.tags, strict=True))
        true = count_text(round(float(running) / decks, 1))
        return (
            f"A bet of {format_chips(situation.hand.bet)} under {game}. "
            f"The hi-lo true count is {true}, with {decks:.1f} decks unseen."
        )

    def problem(self) -> Problem:
        """The decision as a drill's problem: the same cards seen, marked against perfect play."""
        situation, marks = self.situation, {}
        for verb in situation.can:
            verdict = self.retry(verb)
            marks[verb] = Mark(not verdict.mistake, self.best, verdict.text, verdict.cost)
        text, names = f"{self.setting} {asked_words(situation)}", play_names(situation)
        return Problem(situation.words, text, marks, scene=scene_of(situation), names=names)

    def record(self) -> dict[str, Any]:
        """The decision as JSON shows it."""
        situation = self.situation
        return {
            "round": self.round,
            "seat": self.seat,
            "phase": situation.phase,
            "hand": situation.ranks,
            "up": situation.dealer_ranks,
            "bet": as_number(situation.hand.bet),
            "played": self.played.verb,
            "best": self.best,
            "cost": self.cost,
            "timed_out": self.timed_out,
            "by_chart": self.by_chart,
        }

    def puzzle(self) -> dict[str, Any]:
        """The decision as JSON, with all that a page needs to let it be tried again."""
        return self.record() | {
            "words": self.situation.words,
            "cards": [str(card) for card in self.situation.hand.cards],
            "up_card": str(self.situation.up),
            "dealer": [str(card) for card in self.situation.dealer],
            "names": play_names(self.situation),
            "setting": self.setting,
            "why": self.verdict.why,
            "verdicts": {verb: self.retry(verb).record() for verb in self.situation.can},
        }


def best_and_cost(decision: PlayedDecision) -> tuple[Verb, float]:
    """The best answer, and the chips that the one given gave up: 0 if it was as good."""
    from upcard.coach.answer_values import action_value, answer_values

    situation, played = decision.situation, decision.action
    values = answer_values(situation)
    best = best_of(situation, values)
    cost = values[best] - action_value(situation, values, played)
    return (played.verb, 0.0) if is_tie(situation, cost) else (best, cost)


def measure(number: int, decision: PlayedDecision) -> Decision:
    """What an answer in round `number` gave up."""
    situation, played = decision.situation, decision.action
    best, cost = best_and_cost(decision)
    by_chart = (
        cost > 0 and lesson(situation, with_chart(None, situation.rules), 0).verb is played.verb
    )
    return Decision(
        number, decision.seat, situation, played, best, cost, decision.timed_out, by_chart
    )
