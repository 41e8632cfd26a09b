"""A challenge's players, ranked by the cost of their mistakes, and a result as a line of text."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from upcard.coach.formatting import cost_text
from upcard.coach.review.deals import DealScore
from upcard.game.money import Cents, format_chips
from upcard.game.text import plural
from upcard.store import challenges, documents
from upcard.store.challenges import StoredAttempt
from upcard.store.database import Database
from upcard.table.challenges import Challenge
from upcard.table.names import numbered

_DIGITS = 9
"""Costs that agree to so many places are equal. Past that is only the rounding of their sums."""
_MOST_SQUARES = 30


class Finisher(NamedTuple):
    """A player who has finished a challenge. `mistakes` is in chips, and is zero or less."""

    player: str
    name: str
    label: str
    place: int
    mistakes: float
    deals: Sequence[DealScore]

    @property
    def net(self) -> Cents:
        return sum(deal.net for deal in self.deals)

    @property
    def flawless(self) -> int:
        """How many deals were played without a mistake."""
        return sum(not deal.cost for deal in self.deals)


def attempts_at(database: Database, challenge: Challenge) -> list[StoredAttempt]:
    with database.reading() as connection:
        return challenges.attempts_at(connection, challenge.id)


def store_scores(database: Database, table: str, deals: Iterable[DealScore]) -> None:
    """Keep the scores of a finished attempt. A second server's, which are the same, are dropped."""
    with database.writing() as connection:
        challenges.set_result(connection, table, documents.dump({"deals": list(deals)}))


def ranked(attempts: Iterable[StoredAttempt]) -> list[Finisher]:
    """Those who have been scored, best first. Equal costs share a place, whatever was won."""
    scored = {each: documents.load(each.result, _deals) for each in attempts if each.result}
    labels = numbered({each.player: each.name for each in scored})
    mistakes = {
        attempt: 0.0 - round(math.fsum(deal.cost for deal in deals), _DIGITS)
        for attempt, deals in scored.items()
    }
    places: dict[float, int] = {}
    finishers = []
    for count, each in enumerate(sorted(scored, key=lambda each: -mistakes[each]), 1):
        label, place = labels.get(each.player, each.name), places.setdefault(mistakes[each], count)
        finishers.append(
            Finisher(each.player, each.name, label, place, mistakes[each], scored[each])
        )
    return finishers


def line_to_share(challenge: Challenge, own: Finisher, finishers: int, url: str) -> str:
    """A result on one line, with no card in it."""
    title = f"upcard challenge of {challenge.day}" if challenge.day else "upcard challenge"
    squares = "".join("🟥" if deal.cost else "🟩" for deal in own.deals)
    parts = (
        f"{own.flawless} of {plural(challenge.rounds, 'deal')} played perfectly",
        f"mistakes cost {cost_text(-own.mistakes)}" if own.mistakes else "",
        f"chips {format_chips(own.net, signed=True)}",
        f"place {own.place:,} of {finishers:,}" if finishers > 1 else "",
    )
    picture = f"{squares} " if len(squares) <= _MOST_SQUARES else ""
    return f"{title}: {picture}{', '.join(filter(None, parts))}. {url}"


def _deals(document: documents.Document) -> list[DealScore]:
    return [DealScore(tuple(actions), net, cost) for actions, net, cost in document["deals"]]
