"""A shoe's order, fixed by a seed that the table commits to before players add their own."""

import hashlib
import hmac
import json
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from upcard.game.rules import Rules, options_of
from upcard.game.shoe import Shoe, new_shoe
from upcard.game.shuffle import KeyedShuffle, Shuffle

METHOD = "upcard-shuffle-1"
TWO_ENDED_METHOD = "upcard-two-ended-1"
"""The same shuffle, with the dealer's cards drawn from its far end."""


@dataclass(frozen=True)
class SealedShoe:
    """The seeds and rules that fix a shoe's order. `seed` is secret until the shoe is retired."""

    table: str
    number: int
    terms: str
    """The rules as JSON text, cut card and burn among them."""
    seed: str = field(repr=False)
    player_seeds: tuple[str, ...] = ()
    """In the order that they arrived."""
    method: str = METHOD
    final: bool = False
    """Whether it was retired before its cut card, because play at its table had ended."""

    @cached_property
    def commitment(self) -> str:
        parts = (self.method, self.table, str(self.number), self.terms, self.seed)
        return hashlib.sha256(_joined(parts)).hexdigest()

    def shuffle(self) -> Shuffle:
        return KeyedShuffle(hmac.digest(self.seed.encode(), _joined(self.player_seeds), "sha256"))

    def opened(self, rules: Rules, shuffle: Shuffle) -> Shoe:
        """The shoe, ready to deal. `shuffle` is this one's own, except in tests."""
        return new_shoe(rules, shuffle)._replace(two_ended=self.method == TWO_ENDED_METHOD)


def _joined(parts: Iterable[str]) -> bytes:
    """Each part after its length, so that "ab", "c" differs from "a", "bc"."""
    return b"".join(b"%d:%s" % (len(part.encode()), part.encode()) for part in parts)


def secret_seed(number: int) -> str:
    """256 bits from the operating system, whichever shoe it is for."""
    return secrets.token_hex(32)


def practice_seeds(seed: int) -> Callable[[int], str]:
    """The seed of each shoe by its number, the same in every game with this `--seed`."""
    return lambda number: hashlib.sha256(f"practice {seed} {number}".encode()).hexdigest()


def seal(table: str, number: int, rules: Rules, seed: str) -> SealedShoe:
    return SealedShoe(table, number, json.dumps(options_of(rules), separators=(",", ":")), seed)
