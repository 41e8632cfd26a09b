"""Challenges: making one, beginning an attempt, and who may see its cards."""

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from upcard.coach.formatting import game_words
from upcard.game.errors import UpcardError
from upcard.game.presets import PRESETS
from upcard.game.rules import Rules
from upcard.game.shoe import Shoe
from upcard.store import challenges, documents
from upcard.store.challenges import StoredAttempt, StoredChallenge
from upcard.store.database import Database
from upcard.store.errors import NoSuchPlayer
from upcard.table import duplicate
from upcard.table.change import Shoes
from upcard.table.duplicate import Duplicate
from upcard.table.errors import NoSuchChallenge, NotAllowed, NotNow
from upcard.table.record import rules_from_document, rules_to_document
from upcard.table.table import add_table

USUAL_ROUNDS = 20
MAX_ROUNDS = 100
MAX_PLAYERS = 1000
MAX_LISTED = 20
DAILY_GAME = "vegas-strip"
_ID = re.compile(r"[0-9a-f]{24}")


@dataclass(frozen=True)
class Challenge:
    """Deals that everyone with the id may play once. `day` is set for a day's challenge."""

    id: str
    day: str | None
    rules: Rules
    rounds: int
    secret: str = field(repr=False)

    @property
    def game(self) -> str:
        return game_words(self.rules)

    @property
    def bet(self) -> int:
        return duplicate.flat_bet(self.rules)

    def format_for(self, player: str) -> Duplicate:
        return Duplicate(self.id, player, self.game, self.rounds, self.bet, self.secret)

    def is_finished(self, attempt: StoredAttempt | None) -> bool:
        return attempt is not None and attempt.played >= self.rounds

    def deals(self, shoes: Shoes) -> list[Shoe]:
        """The shoe of each round, as every player gets it."""
        rules, format = duplicate.table_rules(self.rules), self.format_for("")
        sealed = (format.seal("", number, rules, "") for number in range(1, self.rounds + 1))
        # A round cannot empty one of these shoes, so they need not carry their shuffles.
        return [
            each.opened(rules, shoes.shuffle_of(each))._replace(shuffle=None) for each in sealed
        ]


def today() -> str:
    """The date in UTC, as 2031-12-25."""
    return datetime.now(UTC).date().isoformat()


def make(database: Database, shoes: Shoes, rules: Rules, rounds: int) -> Challenge:
    """Store a new challenge. Its id cannot be guessed."""
    if not 1 <= rounds <= MAX_ROUNDS:
        raise UpcardError(f"A challenge takes 1 to {MAX_ROUNDS} rounds. Choose within that.")
    stored = _new(shoes, rules, rounds, None)
    with database.writing() as connection:
        challenges.add_challenge(connection, stored)
    return _loaded(stored)


def make_daily(database: Database, shoes: Shoes, day: str) -> Challenge:
    """The day's challenge, which is stored now unless it already has been, by any server."""
    with database.writing() as connection:
        with suppress(IntegrityError), connection.begin_nested():
            challenges.add_challenge(
                connection, _new(shoes, PRESETS[DAILY_GAME], USUAL_ROUNDS, day)
            )
        return _loaded(challenges.challenge_of_day(connection, day))


def daily(database: Database, day: str) -> Challenge | None:
    """The day's challenge, if it has been made."""
    with database.reading() as connection:
        stored = challenges.challenge_of_day(connection, day)
    return stored and _loaded(stored)


def with_id(database: Database, challenge_id: str) -> Challenge:
    if not _ID.fullmatch(challenge_id):
        raise NoSuchChallenge
    with database.reading() as connection:
        return _loaded(challenges.challenge_with_id(connection, challenge_id))


def begin(database: Database, shoes: Shoes, challenge: Challenge, player: str) -> str:
    """The id of the player's table for this challenge, which is made the first time."""
    with database.writing() as connection:
        if not challenges.attempt_of(connection, challenge.id, player):
            # On PostgreSQL, another server may begin the same attempt first.
            with suppress(IntegrityError), connection.begin_nested():
                _add_attempt(connection, shoes, challenge, player)
        attempt = challenges.attempt_of(connection, challenge.id, player)
    if attempt is None:
        raise NoSuchPlayer
    return attempt.table


def attempt_of(database: Database, challenge_id: str, player: str) -> StoredAttempt | None:
    with database.reading() as connection:
        return challenges.attempt_of(connection, challenge_id, player)


def attempted(database: Database, player: str) -> list[tuple[Challenge, StoredAttempt]]:
    """The last challenges that a player has begun, the latest first."""
    with database.reading() as connection:
        return [
            (_loaded(challenges.challenge_with_id(connection, attempt.challenge)), attempt)
            for attempt in challenges.latest_attempts(connection, player, MAX_LISTED)
        ]


def check_finished(database: Database, challenge_id: str, rounds: int, viewer: str | None) -> None:
    """Refuse anyone who has yet to finish a challenge, as they are about to be shown its cards."""
    attempt = attempt_of(database, challenge_id, viewer) if viewer else None
    if attempt is None or attempt.played < rounds:
        raise NotAllowed(
            "This would show the cards of a challenge that you have not finished. "
            "Play it to the end first."
        )


def _add_attempt(connection: Connection, shoes: Shoes, challenge: Challenge, player: str) -> None:
    if challenges.count_attempts(connection, challenge.id) >= MAX_PLAYERS:
        raise NotNow(f"This challenge has all its {MAX_PLAYERS:,} players. Make a new one.")
    rules, format = duplicate.table_rules(challenge.rules), challenge.format_for(player)
    table = add_table(connection, rules, "online", player, duplicate.SETTINGS, shoes, format)
    challenges.add_attempt(connection, challenge.id, player, table)


def _new(shoes: Shoes, rules: Rules, rounds: int, day: str | None) -> StoredChallenge:
    document = {"rules": rules_to_document(rules), "secret": shoes.seed_of(0)}
    return StoredChallenge(secrets.token_hex(12), day, rounds, documents.dump(document))


def _loaded(stored: StoredChallenge | None) -> Challenge:
    if stored is None:
        raise NoSuchChallenge
    rules, secret = documents.load(
        stored.document, lambda found: (rules_from_document(found["rules"]), found["secret"])
    )
    return Challenge(stored.id, stored.day, rules, stored.rounds, secret)
