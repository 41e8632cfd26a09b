"""A review, a few rounds at a time."""

import hashlib
import time
from typing import TYPE_CHECKING, Any

from sqlalchemy import URL

from upcard.coach.played import PlayedRound
from upcard.game.errors import UpcardError
from upcard.game.shorthand import describe_game, game_title
from upcard.game.text import printable
from upcard.store.database import Database
from upcard.web.study.coach_models import ReviewOut
from upcard.web.study.models import checked
from upcard.web.study.work.jobs import STEP_SECONDS, Steps

if TYPE_CHECKING:
    from upcard.coach.review.decision import Decision

MOST_ROUNDS = 10_000
MOST_PUZZLES = 500


def stored(url: URL, player: str, last: int, rounds_per_hour: int) -> Steps:
    from upcard.table.reviewing import stored_rounds

    with Database(url) as database:
        rounds = list(stored_rounds(database, player, last))
    return _steps(rounds, rounds_per_hour)


def uploaded(data: bytes, name: str, rounds_per_hour: int) -> Steps:
    from upcard.coach.review.file import rounds_in

    rounds = rounds_in(data, printable(name))
    if len(rounds) > MOST_ROUNDS:
        raise UpcardError(f"This page reviews at most {MOST_ROUNDS:,} rounds. Divide the file.")
    return _steps(rounds, rounds_per_hour)


def _steps(rounds: list[PlayedRound], rounds_per_hour: int) -> Steps:
    """Only the last step has a result, and with no rounds there is none."""
    from upcard.coach.review.review import Review
    from upcard.coach.review.rounds import RoundReview, review_round
    from upcard.coach.review.summary import page_record

    done: list[RoundReview] = []
    due = 0.0

    def progress_if_due() -> Steps:
        nonlocal due
        if time.monotonic() >= due:
            yield {"done": min(len(done), len(rounds) - 1), "total": len(rounds), "result": None}
            due = time.monotonic() + STEP_SECONDS

    for played in rounds:
        yield from progress_if_due()
        done.append(review_round(played))
    review, puzzles = Review(tuple(done), rounds_per_hour), []
    for decision in review.costliest[:MOST_PUZZLES]:
        yield from progress_if_due()
        puzzles.append(puzzle_of(decision))
    result = None
    if done:
        games = dict.fromkeys(played.script.rules for played in rounds)
        record = page_record(review) | {
            "games": list(dict.fromkeys(map(game_title, games))),
            "costliest": puzzles,
            "mistakes_made": len(review.costliest),
        }
        result = checked(ReviewOut, record)
    yield {"done": len(done), "total": len(rounds), "result": result}


def puzzle_of(decision: "Decision") -> dict[str, Any]:
    """A mistake to try again. Its id leaves out the round's number, which varies by review."""
    situation = decision.situation
    game = describe_game(situation.rules)
    seen = (game, situation.words, situation.hand.cards, situation.unseen, decision.played.verb)
    puzzle_id = hashlib.sha256(repr(seen).encode()).hexdigest()[:12]
    return decision.puzzle() | {"id": puzzle_id, "game": game}
