"""What a drill asks, where its problems come from, and what it says of an answer."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import StrEnum
from random import Random
from typing import Any, NamedTuple

from upcard.coach.played import PlayedDecision
from upcard.game.actions import Verb
from upcard.game.cards import Card
from upcard.game.errors import MalformedAction, UpcardError
from upcard.game.hand import Hand
from upcard.game.rules import Rules
from upcard.game.text import nearest, quote
from upcard.strategy.numbers import exact_number
from upcard.strategy.strategy import Strategy

LONGEST_ANSWER = 20
_LARGEST_NUMBER = 100_000


class Topic(StrEnum):
    """The drills."""

    BASIC = "basic"
    RUNNING_COUNT = "running-count"
    DECKS = "decks"
    TRUE_COUNT = "true-count"
    INDICES = "indices"
    BET = "bet"
    TABLE = "table"

    @property
    def about(self) -> str:
        return _ABOUT[self]


_ABOUT = {
    Topic.BASIC: "The right play for each hand, under your rules",
    Topic.RUNNING_COUNT: "Count the cards as they go by, at your pace",
    Topic.DECKS: "Judge the shoe by the discard tray",
    Topic.TRUE_COUNT: "Divide the running count by the decks left",
    Topic.INDICES: "Know when the count changes a play",
    Topic.BET: "Bet what the count calls for",
    Topic.TABLE: "Play among others, and give the count when asked",
}


def topic_named(name: str) -> Topic:
    """The drill of this name, in any letter case."""
    slug = "-".join(name.lower().replace("_", " ").split())
    if slug not in list(Topic):
        raise UpcardError(
            f"{quote(name)} is not a drill. Did you mean '{nearest(name, Topic)}'? "
            f"They are {', '.join(Topic)}."
        )
    return Topic(slug)


class CardLayout(NamedTuple):
    """Cards to show: `loose` ones, or a dealer and seats. None is a card that lies face down."""

    loose: tuple[Card, ...] = ()
    dealer: tuple[Card | None, ...] = ()
    seats: tuple[tuple[Hand, ...], ...] = ()
    yours: int | None = None
    """The player's place in `seats`."""
    turn: int | None = None
    """Which of the player's hands is asked about."""
    note: str = ""
    seconds: float = 0.0
    round: int = 0
    """At a table, which round this is a moment of, from 1."""

    def record(self) -> dict[str, Any]:
        return self._asdict() | {
            "loose": _names(self.loose),
            "dealer": _names(self.dealer),
            "seats": [[_hand_record(hand) for hand in hands] for hands in self.seats],
        }


class Tray(NamedTuple):
    """A discard tray that holds so many of the shoe's cards."""

    discards: int
    cards: int


class Mark(NamedTuple):
    """`cost` orders a drill's mistakes: bets lost for a play, the error's size for a number."""

    correct: bool
    answer: str
    """The right one."""
    text: str
    cost: float = 0.0


class Number(NamedTuple):
    """The key to a numeric problem: the right number, as it is written, and in a sentence."""

    value: float
    written: str
    working: str
    tolerance: float = 0.0


class Problem(NamedTuple):
    """Each of `flashes` is shown for its seconds and taken away. Then `text` is asked.

    `item` names what is being learnt, which spaced repetition brings back.
    """

    item: str
    text: str
    key: Number | Mapping[Verb, Mark]
    flashes: tuple[CardLayout, ...] = ()
    scene: CardLayout | None = None
    tray: Tray | None = None
    names: Mapping[Verb, str] | None = None
    """What each of `can` is called here, such as "rescue". Either word is an answer."""

    @property
    def can(self) -> tuple[Verb, ...]:
        """The answers to choose from; none where a number is wanted."""
        return () if isinstance(self.key, Number) else tuple(self.key)

    @property
    def choices(self) -> Mapping[Verb, str]:
        """Each of `can`, and what it is called."""
        return self.names or {verb: verb.value for verb in self.can}

    def mark(self, answer: str) -> Mark:
        """Mark an answer. Text that is no answer at all is refused, and is not a wrong one."""
        if isinstance(self.key, Number):
            return _mark_number(self.key, answer)
        return self.key[self.verb_of(answer)]

    def verb_of(self, answer: str) -> Verb:
        word = answer.strip().lower()
        for verb, name in self.choices.items():
            if word in (verb, name):
                return verb
        names = " or ".join(self.choices.values())
        raise MalformedAction(f"{quote(answer)} is no answer here. Say {names}.")

    def record(self) -> dict[str, Any]:
        """The problem as JSON shows it, with nothing that gives the answer away."""
        return {
            "text": self.text,
            "can": self.can,
            "names": dict(self.choices),
            "flashes": [scene.record() for scene in self.flashes],
            "scene": self.scene and self.scene.record(),
            "tray": self.tray and self.tray._asdict(),
        }


def _mark_number(key: Number, answer: str) -> Mark:
    number = exact_number(answer) if len(answer) <= LONGEST_ANSWER else None
    if number is None or abs(number) > _LARGEST_NUMBER:
        raise MalformedAction(f"{quote(answer)} is not a number. Give one such as 3, -2 or 1.5.")
    error = abs(float(number) - key.value)
    if error <= key.tolerance + 1e-9:
        return Mark(True, key.written, f"Right. {key.working}")
    return Mark(False, key.written, f"No, not {answer.strip()}. {key.working}", error)


def _names(cards: Sequence[Card | None]) -> list[str | None]:
    return [card and str(card) for card in cards]


def _hand_record(hand: Hand) -> dict[str, Any]:
    return {
        "cards": _names(hand.cards) + [None] * hand.has_face_down_card,
        "total": str(hand.total),
        "doubled": hand.doubled,
        "free": bool(hand.free_stake),
        "outcome": hand.result and hand.result.outcome,
    }


class DrillSettings(NamedTuple):
    """What a drill is set up with. `strategy` has a count, and `pace` is seconds for each card."""

    rules: Rules
    strategy: Strategy
    pace: float
    random: Random


class ProblemSource(ABC):
    """Makes the problems of one drill."""

    intro: str
    """What the player needs to know before the first problem."""
    items: Mapping[str, float]
    """What there is to learn, and how often each should come up."""

    def __init__(self, settings: DrillSettings) -> None:
        self.rules, self.strategy, self.pace, self.random = settings

    @abstractmethod
    def problem(self, item: str) -> Problem:
        """A new problem on one of `items`."""

    def hear(self, problem: Problem, answer: str) -> None:  # noqa: B027 (few drills care)
        """Receive the player's answer, for a drill whose next problem depends on it."""

    def misplay(self, decision: PlayedDecision) -> tuple[str, float] | None:
        """The item and the cost, if a real decision was a mistake of the kind drilled here."""
        return None
