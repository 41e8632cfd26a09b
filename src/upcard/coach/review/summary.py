"""A review in words, so that the terminal and the browser say the same."""

from collections.abc import Iterator
from statistics import NormalDist
from typing import Any, NamedTuple

from upcard.coach.formatting import chips_text, cost_text
from upcard.coach.review.review import Review
from upcard.game.money import CHIP, format_chips
from upcard.game.text import plural

_ENOUGH_FOR_ODDS = 30


class Part(NamedTuple):
    """A line of the account."""

    name: str
    chips: float
    about: str


def headline(review: Review) -> str:
    net = format_chips(abs(review.net))
    result = f"won {net}" if review.net > 0 else f"lost {net}" if review.net else "broke even"
    return f"In {plural(len(review.rounds), 'round')} you {result}."


def parts(review: Review) -> list[Part]:
    """The three parts to the hundredth, rounded so that they still add up to the result."""
    expected, mistakes = round(review.expected, 2), round(review.mistakes, 2)
    luck = round(review.net / CHIP - expected - mistakes, 2)
    game = "what perfect play averages on these bets"
    if review.side_bets:
        game += f"; side bets are {chips_text(review.side_bets, signed=True)} of it"
    how_often = f"in {len(review.costliest):,} of {plural(len(review.decisions), 'decision')}"
    return [
        Part("The game", expected, game),
        Part("Mistakes", mistakes, how_often),
        Part("Luck", luck, _luck_words(review)),
    ]


def account_line(review: Review) -> str:
    """`The game -0.27, mistakes -3.36, luck -16.37`."""
    amounts = (f"{name} {chips_text(chips, signed=True)}" for name, chips, _ in parts(review))
    return ", ".join(amounts).capitalize()


def notes(review: Review) -> Iterator[str]:
    """What an hour costs, and what to bear in mind."""
    game, cost = review.per_hour(review.expected), -review.per_hour(review.mistakes)
    pace = f"At {review.rounds_per_hour:,g} rounds an hour and these bets"
    game_words = f"the game itself {'pays' if game > 0 else 'costs'} {chips_text(abs(game))}"
    if cost:
        yield f"{pace}, these mistakes cost {cost_text(cost)} an hour; {game_words}."
    else:
        yield f"You made no mistake. {pace}, {game_words} an hour."
    if costs := [d.cost for d in review.costliest if d.by_chart and not d.timed_out]:
        yield (
            f"The basic chart makes {len(costs):,} of these mistakes too "
            f"({cost_text(sum(costs))} in all): only the exact cards show a better play."
        )
    if costs := [d.cost for d in review.costliest if d.timed_out]:
        yield f"Timeouts cost {cost_text(sum(costs))} in {plural(len(costs), 'decision')}."
    if thin := sum(played.thin for played in review.rounds):
        yield f"Values are approximate in {plural(thin, 'round')} dealt from very few cards."


def page_record(review: Review) -> dict[str, Any]:
    """The review's JSON for a page: with its words and its plot, but not each decision."""
    record = review.record()
    return record | {
        "decisions": len(record["decisions"]),
        "headline": headline(review),
        "parts": [part._asdict() for part in parts(review)],
        "notes": list(notes(review)),
        "bankroll": review.bankroll()._asdict(),
    }


def _luck_words(review: Review) -> str:
    if len(review.rounds) < _ENOUGH_FOR_ODDS or not review.luck_error:
        return "how the cards fell"
    chance = NormalDist().cdf(-abs(review.luck) / review.luck_error)
    often = f"about {chance:.0%}" if chance >= 0.01 else "under 1%"
    return f"cards this {'good' if review.luck > 0 else 'bad'} come {often} of the time"
