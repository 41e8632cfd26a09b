"""A hint before a decision, and a verdict after it. The solver is loaded at first use.

`view` is the table as the player saw it when asked, and `exposed` is every card shown since the
shuffle, those on the table too. Amounts are chips. With `casino`, the reason is only the index
that applies, if any: the usual one names totals, and shares of the exact cards left.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from upcard.coach.formatting import cost_text, dealer_shows, doing_words, hand_words, order_words
from upcard.coach.situation import Situation, situation_of, unseen_after
from upcard.coach.standard import Lesson, Standard, counter_after, lesson, with_chart
from upcard.game.actions import Action, Phase, Verb
from upcard.game.cards import Card
from upcard.game.errors import IllegalAction
from upcard.game.money import CHIP, format_chips
from upcard.game.rules import Rules
from upcard.game.view import View
from upcard.strategy.strategy import Strategy

_TIE = 1e-11
"""Values this close, for each chip at stake, differ by rounding alone."""


class ValuedAnswer(NamedTuple):
    """An answer's average result, and how much less that is than the advised one's."""

    verb: Verb
    value: float
    cost: float
    """Below zero where the exact cards favour this answer over a chart's."""


class Hint(NamedTuple):
    """The advised answer, and every answer on offer: that one first, then the rest by value."""

    action: Action
    choices: tuple[ValuedAnswer, ...]
    headline: str
    why: str

    @property
    def text(self) -> str:
        return f"{self.headline} {self.why}".strip()

    def record(self) -> dict[str, Any]:
        """The hint as JSON shows it. `do` is an answer, ready to send."""
        return {
            "do": str(self.action),
            "best": self.action.verb,
            "choices": [choice._asdict() for choice in self.choices],
            "headline": self.headline,
            "why": self.why,
            "text": self.text,
        }


class Verdict(NamedTuple):
    """`better` is None, and `cost` 0, unless the answer was a mistake."""

    played: Action
    better: Action | None
    cost: float
    headline: str
    why: str = ""
    hand: str = ""
    """Which hand it is about, where several may be in view: "Hand 2: 8,3 against a 6"."""

    @property
    def mistake(self) -> bool:
        return self.better is not None

    @property
    def text(self) -> str:
        return f"{self.headline} {self.why}".strip()

    def record(self) -> dict[str, Any]:
        """The verdict as JSON shows it."""
        return {
            "mistake": self.mistake,
            "played": self.played.verb,
            "better": self.better and self.better.verb,
            "cost": self.cost,
            "hand": self.hand,
            "headline": self.headline,
            "why": self.why,
            "text": self.text,
        }


def warm(rules: Rules) -> None:
    """Load the solver and this game's chart, so that the first advice comes at once."""
    from upcard.coach import answer_values, reasons  # noqa: F401

    with_chart(None, rules)
    answer_values.round_value(rules, unseen_after(rules, ()))


def hint(
    view: View,
    exposed: Sequence[Card],
    standard: Standard = Standard.PERFECT,
    strategy: Strategy | None = None,
    *,
    casino: bool = False,
) -> Hint:
    """What to do now, and what each other answer would cost."""
    situation = situation_of(view, exposed)
    taught = _taught(situation, exposed, standard, strategy)
    advised = hint_at(situation, taught)
    if casino:
        return advised._replace(why=taught.index_words if taught else "")
    if standard != Standard.PERFECT:
        return advised
    usual = lesson(situation, with_chart(None, situation.rules), 0).verb
    if any(each.verb is usual and not is_tie(situation, each.cost) for each in advised.choices):
        order = order_words(usual, situation)
        differs = f"The basic chart says to {order}, but these exact cards change that."
        return advised._replace(why=f"{differs} {advised.why}".strip())
    return advised


def judge(
    view: View,
    exposed: Sequence[Card],
    action: Action,
    standard: Standard = Standard.BASIC,
    strategy: Strategy | None = None,
    *,
    casino: bool = False,
) -> Verdict:
    """Judge an answer. One worth as much as the standard's, for the exact cards, is no mistake."""
    situation = situation_of(view, exposed)
    taught = _taught(situation, exposed, standard, strategy)
    verdict = judge_at(situation, action, taught)
    if casino:
        verdict = verdict._replace(why=taught.index_words if taught and verdict.mistake else "")
    hand = _which_hand(view, situation, casino)
    return verdict._replace(hand=hand, headline=f"{hand}. {verdict.headline}")


def _which_hand(view: View, situation: Situation, casino: bool) -> str:
    """The cards, after the seat and the hand's place there where the player has several."""
    places = []
    if sum(seat.bet.player == view.seat.bet.player for seat in view.seats) > 1:
        places.append(f"seat {view.seat.number}")
    if view.turn and situation.hands > 1:
        places.append(f"hand {view.turn.hand + 1}")
    cards = f"{hand_words(situation.hand)} against {dealer_shows(situation.dealer, casino=casino)}"
    return f"{', '.join(places).capitalize()}: {cards}" if places else cards


def hint_at(situation: Situation, taught: Lesson | None = None) -> Hint:
    """The hint for a situation: what is `taught`, or else perfect play."""
    from upcard.coach.answer_values import action_value, answer_values

    values = answer_values(situation)
    advised = _advised(situation, values, taught)
    verb = advised.verb
    values[verb] = action_value(situation, values, advised)
    others = sorted(values.keys() - {verb}, key=lambda other: (-values[other], other))
    choices = tuple(ValuedAnswer(v, values[v], values[verb] - values[v]) for v in (verb, *others))
    order = order_words(verb, situation)
    if advised != situation.in_full(verb):
        order += f" for just {format_chips(advised.amount)}"
    headline = f"{order.capitalize()}."
    if costs := ", ".join(_cost_words(situation, choice) for choice in choices[1:]):
        headline += f" {costs.capitalize()}."
    rival = choices[1] if others else None
    if taught and rival and not is_tie(situation, -rival.cost):
        why = _why_disagree(situation, values, rival, taught)
    else:
        why = _why(situation, values, verb, rival.verb if rival else None, taught)
    return Hint(advised, choices, headline, why)


def judge_at(situation: Situation, action: Action, taught: Lesson | None = None) -> Verdict:
    """The verdict on an answer at a situation: against what is `taught`, or else perfect play."""
    from upcard.coach.answer_values import action_value, answer_values

    if not situation.allows(action):
        raise IllegalAction(f"You cannot {action} here. Answer {' or '.join(situation.can)}.")
    values = answer_values(situation)
    better = _advised(situation, values, taught)
    cost = action_value(situation, values, better) - action_value(situation, values, action)
    doing = doing_words(action, situation).capitalize()
    if action == better:
        return Verdict(action, None, 0.0, f"{doing} is right.")
    if is_tie(situation, cost):
        return Verdict(action, None, 0.0, f"{doing} is fine with these exact cards.")
    advised = doing_words(better, situation)
    headline = f"{advised.capitalize()} was better: {doing.lower()} cost {cost_text(cost)}."
    return Verdict(
        action, better, cost, headline, _why(situation, values, better.verb, action.verb, taught)
    )


def best_of(situation: Situation, values: Mapping[Verb, float]) -> Verb:
    """The answer worth most. Insurance that only breaks even is declined."""
    if situation.phase is Phase.INSURANCE and is_tie(situation, max(values.values())):
        return Verb.DECLINE
    return max(values, key=values.__getitem__)


def is_tie(situation: Situation, cost: float) -> bool:
    """Whether the cost is nothing, or less."""
    return cost <= _TIE * situation.hand.bet / CHIP


def _advised(situation: Situation, values: Mapping[Verb, float], taught: Lesson | None) -> Action:
    from upcard.coach.answer_values import best_action

    if taught:
        return situation.in_full(taught.verb)
    return best_action(situation, best_of(situation, values))


def _taught(
    situation: Situation, exposed: Sequence[Card], standard: Standard, strategy: Strategy | None
) -> Lesson | None:
    if standard == Standard.PERFECT:
        return None
    chosen = with_chart(strategy if standard == Standard.STRATEGY else None, situation.rules)
    return lesson(
        situation, chosen, counter_after(chosen, situation.rules, exposed).count, standard
    )


def _cost_words(situation: Situation, choice: ValuedAnswer) -> str:
    doing = doing_words(Action(choice.verb), situation)
    if is_tie(situation, abs(choice.cost)):
        return f"{doing} is as good"
    if choice.cost < 0:
        return f"{doing} gains {cost_text(-choice.cost)} with these exact cards"
    return f"{doing} costs {cost_text(choice.cost)}"


def _why_disagree(
    situation: Situation, values: Mapping[Verb, float], best: ValuedAnswer, taught: Lesson
) -> str:
    """Why the exact cards favour another answer than the one that is taught."""
    doing = doing_words(Action(best.verb), situation)
    disagreement = (
        f"{taught.source.capitalize()} says to {order_words(taught.verb, situation)}, but with "
        f"the cards seen so far {doing} is better by {cost_text(-best.cost)}."
    )
    figures = _why(situation, values, best.verb, taught.verb, None)
    return f"{taught.index_words} {disagreement} {figures}".strip()


def _why(
    situation: Situation,
    values: Mapping[Verb, float],
    better: Verb,
    worse: Verb | None,
    taught: Lesson | None,
) -> str:
    from upcard.coach.answer_values import is_approximate
    from upcard.coach.reasons import reason

    figures = "" if worse is None else reason(situation, values, better, worse)
    if figures and is_approximate(situation):
        figures += " With so few cards left, these figures are approximate."
    if taught and worse in (taught.rival, None):
        return f"{taught.index_words} {figures}".strip()
    return figures
