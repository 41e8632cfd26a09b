"""Counting systems: what each card adds to the running count."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias

from upcard.game.cards import ACE, PACK, RANKS, TEN, Card, parse_ranks
from upcard.game.errors import UpcardError
from upcard.game.remarks import remark
from upcard.game.text import nearest, plain_signs, quote
from upcard.strategy.numbers import exact_number

MAX_TAG = 20
FINEST_TAG = Fraction(1, 100)
_EXAMPLE = "Give ten tags, for A,2,3,4,5,6,7,8,9,T: Hi-Lo is -1,1,1,1,1,1,0,0,0,-1."
_BY_RANK = "Write ranks and their tags, such as 2-6=+1,T=-1,A=-1."
_WEIGHTS = (-6, 4, 4, 6, 7, 5, 3, 0, -2, -21)
"""Roughly what each of `RANKS` is worth to the player once it is gone, with four tens in one."""

CountLike: TypeAlias = "Count | str | Sequence[float | str] | Mapping[str, float]"


@dataclass(frozen=True)
class Count:
    """A tag for each of `RANKS`. Running counts are kept as integers, in steps of 1/`scale`."""

    name: str
    tags: tuple[Fraction, ...]
    red_sevens: bool = False
    """Whether a red seven counts twice the sevens' tag, and a black one nothing."""
    final_count: int = 0
    """The running count after a whole shoe, from the usual start."""
    deck: tuple[Card, ...] = field(default=PACK, repr=False)
    """One deck of the game that is being counted."""

    def __post_init__(self) -> None:
        if len(self.tags) != len(RANKS):
            raise UpcardError(f"A count has 10 tags, not {len(self.tags)}. {_EXAMPLE}")
        for rank, tag in zip(RANKS, self.tags, strict=True):
            if abs(tag) > MAX_TAG or tag % FINEST_TAG:
                raise UpcardError(
                    f"The tag for {rank} is {float(tag):g}. "
                    f"A tag lies between -{MAX_TAG} and {MAX_TAG}, with two decimals at most."
                )
        if not any(self.tags):
            raise UpcardError(f"The tags are all 0, so they count nothing. {_EXAMPLE}")

    @staticmethod
    def of(count: CountLike) -> "Count":
        """The count with this name, or with these tags: in order from the ace, or by rank."""
        if isinstance(count, Count):
            return count
        if isinstance(count, Mapping):
            return _from_tags(_in_rank_order(count.items()))
        if isinstance(count, str):
            return _from_text(count)
        if not isinstance(count, Iterable):
            raise UpcardError(f"{quote(count)} is not a count. {_EXAMPLE}")
        return _from_list(count)

    @cached_property
    def scale(self) -> int:
        """What makes every card's tag an integer: 1 for most counts, 2 for Wong Halves."""
        return math.lcm(*(self._tag_of(card).denominator for card in PACK))

    @cached_property
    def scaled_tags(self) -> Mapping[Card, int]:
        """What each card adds to the running count, times `scale`."""
        return {card: int(self._tag_of(card) * self.scale) for card in PACK}

    @cached_property
    def scaled_deck_sum(self) -> int:
        """What a whole deck adds to the running count, times `scale`."""
        return sum(self.scaled_tags[card] for card in self.deck)

    @property
    def balanced(self) -> bool:
        """Whether the deck in use sums to zero."""
        return not self.scaled_deck_sum

    @cached_property
    def uses_true_count(self) -> bool:
        """Whether the running count is divided by the decks unseen.

        Counters keep dividing when a deck without 10s unbalances their system. They start
        lower instead, so that a true count means the same mix of cards in either game.
        """
        return self.balanced or not sum(self.scaled_tags.values())

    @cached_property
    def scaled_ace_weight(self) -> int:
        """What a side count adds for each extra ace unseen, times `scale`.

        For a bet an ace is worth about as much as a ten, so this is the gap between their tags.
        """
        return max(int((self.tags[ACE - 1] - self.tags[TEN - 1]) * self.scale), 0)

    @cached_property
    def aces_in_a_deck(self) -> int:
        return sum(card.points == ACE for card in self.deck)

    @property
    def is_named(self) -> bool:
        """Whether this is one of `COUNTS`."""
        return COUNTS.get(self.name) == self.over(PACK)

    def over(self, deck: tuple[Card, ...]) -> "Count":
        """The same system, kept over decks of these cards."""
        return self if deck == self.deck else replace(self, deck=deck)

    def usual_start(self, decks: int) -> int:
        """The running count of a fresh shoe, times `scale`."""
        final = 0 if self.uses_true_count else self.final_count
        return final * self.scale - decks * self.scaled_deck_sum

    def _tag_of(self, card: Card) -> Fraction:
        tag = self.tags[card.points - 1]
        return 2 * tag * card.is_red if self.red_sevens and card.points == 7 else tag

    def __str__(self) -> str:
        return self.name


def _named(name: str, tags: str, *, red_sevens: bool = False, final_count: int = 0) -> Count:
    return Count(name, tuple(map(Fraction, tags.split())), red_sevens, final_count)


COUNTS: Mapping[str, Count] = {
    count.name: count
    for count in (
        _named("hi-lo", "-1 1 1 1 1 1 0 0 0 -1"),
        _named("ko", "-1 1 1 1 1 1 1 0 0 -1", final_count=4),
        _named("hi-opt-i", "0 0 1 1 1 1 0 0 0 -1"),
        _named("hi-opt-ii", "0 1 1 2 2 1 1 0 0 -2"),
        _named("omega-ii", "0 1 1 2 2 2 1 0 -1 -2"),
        _named("zen", "-1 1 1 2 2 2 1 0 0 -2"),
        _named("wong-halves", "-1 0.5 1 1 1.5 1 0.5 0 -0.5 -1"),
        _named("red-7", "-1 1 1 1 1 1 0.5 0 0 -1", red_sevens=True),
        _named("mentor", "-1 1 2 2 2 2 1 0 -1 -2"),
        _named("ace-five", "-1 0 0 0 1 0 0 0 0 0"),
        _named("revere-point-count", "-2 1 2 2 2 2 1 0 0 -2"),
        _named("uston-apc", "0 1 2 2 3 2 2 1 -1 -3"),
        _named("uston-ss", "-2 2 2 2 3 2 1 0 -1 -2"),
        _named("unbalanced-zen-2", "-1 1 2 2 2 2 1 0 0 -2"),
        _named("silver-fox", "-1 1 1 1 1 1 1 0 -1 -1"),
        _named("canfield-expert", "0 0 1 1 1 1 1 0 -1 -1"),
    )
}
HI_LO = COUNTS["hi-lo"]
_SPELLINGS = {name.replace("-", ""): name for name in COUNTS} | {
    "highlow": "hi-lo",
    "hilow": "hi-lo",
    "knockout": "ko",
    "hiopt1": "hi-opt-i",
    "hiopt2": "hi-opt-ii",
    "omega2": "omega-ii",
    "zencount": "zen",
    "reverepoint": "revere-point-count",
    "halves": "wong-halves",
    "redseven": "red-7",
    "ace5": "ace-five",
    "rpc": "revere-point-count",
    "ubz2": "unbalanced-zen-2",
}


def _from_text(text: str) -> Count:
    plain = " ".join(plain_signs(text).split()).strip("[](){}")
    letters = re.sub(r"[-_/ ]", "", plain.lower())
    if name := _SPELLINGS.get(letters) or _SPELLINGS.get(re.sub("count$|system$", "", letters)):
        return COUNTS[name]
    if re.search("[:=]", plain):
        return _from_tags(_in_rank_order(_tags_by_rank(plain)))
    words = re.findall(r"[^,;| ]+", plain)
    if plain[:1].isalpha() and len(words) < 5:
        raise UpcardError(
            f"{quote(text)} is not a count. Did you mean '{nearest(text, COUNTS)}'? "
            f"The counts are {', '.join(COUNTS)}; or give ten tags, from A to T."
        )
    return _from_list(words)


def _tags_by_rank(text: str) -> list[tuple[str, str]]:
    """The ranks and the tag of each part of `2-6=+1, T,A=-1`."""
    unquoted = re.sub("[\"']", "", text)
    *parts, rest = re.split(r" ?[:=] ?([^,; ]*)", unquoted)
    if rest.strip(",;. "):
        raise UpcardError(f"The count gives no tag for {quote(rest.strip(',; '))}. {_BY_RANK}")
    return [(ranks.strip(",; "), tag) for ranks, tag in zip(parts[::2], parts[1::2], strict=True)]


def _ranks(text: str) -> list[int]:
    """The points of `5`, `2-6`, `10-A`, `J,Q,K` or `aces`."""
    plain = re.sub(r"\b(ace|ten|jack|queen|king)s?\b", lambda name: name[0][0], text.lower())
    plain = re.sub(r"faces?( cards?)?", "t", plain)
    plain = re.sub(r" ?(-|\.\.|to|through) ?", "-", plain)
    points: list[int] = []
    for word in re.findall(r"[^,;/&+ ]+", plain.replace(" and ", ",")):
        ranks = parse_ranks(word)
        if "-" in word and len(ranks) == 2:
            # An ace is low at the start of a range, and high at its end.
            first, last = ranks[0], TEN + 1 if ranks[1] == ACE else ranks[1]
            if first > last:
                raise UpcardError(f"Write the range {quote(word.upper())} from its lowest rank.")
            ranks = tuple(ACE if rank > TEN else rank for rank in range(first, last + 1))
        points += ranks
    return points


def _in_rank_order(tags: Iterable[tuple[object, object]]) -> list[object]:
    by_points: dict[int, object] = {}
    for ranks, tag in tags:
        points = _ranks(str(ranks))
        if not points or any(by_points.setdefault(rank, tag) != tag for rank in points):
            raise UpcardError(f"The count must give each rank one tag. Look at {quote(ranks)}.")
    return [by_points.get(points, 0) for points in range(1, len(RANKS) + 1)]


def _from_list(written: Iterable[object]) -> Count:
    """Tags with the ace first. Books print the ace last, so that order is remarked on."""
    count = _from_tags(written)
    turned = (count.tags[-1], *count.tags[:-1])
    name = next((name for name, known in COUNTS.items() if known.tags == turned), None)
    if name or _sides_with_tens(turned) > _sides_with_tens(count.tags):
        meant = _from_tags(turned)
        remark(
            f"The tags were read with the ace first, so an ace counts "
            f"{float(count.tags[0]):g} and a ten {float(count.tags[-1]):g}. "
            f"If you wrote them from 2 to the ace, type {meant}{f' or {name}' if name else ''}."
        )
    return count


def _sides_with_tens(tags: Sequence[Fraction]) -> Fraction:
    """How sharply the tags set aces and tens against low cards, as every real count does."""
    return abs(sum((tag * weight for tag, weight in zip(tags, _WEIGHTS, strict=True)), Fraction()))


def _from_tags(written: Iterable[object]) -> Count:
    tags = []
    for text in written:
        if (tag := exact_number(text)) is None:
            raise UpcardError(f"The tag {quote(text)} is not a number. {_EXAMPLE}")
        tags.append(tag)
    return Count(",".join(f"{float(tag):g}" for tag in tags), tuple(tags))
