"""The plays and the count in the words of an index: `stand at 0 or higher, else hit`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from upcard.game.actions import Verb
from upcard.game.errors import UpcardError
from upcard.strategy.files.marks import NO, YES, read_mark
from upcard.strategy.spans import SPAN, Span, read_span, with_signs


class Side(Enum):
    """Which counts a play is for: its index and above, or those below."""

    ABOVE = auto()
    BELOW = auto()

    @property
    def opposite(self) -> "Side":
        return Side.BELOW if self is Side.ABOVE else Side.ABOVE


class NamedPlay(NamedTuple):
    """A play that the words name."""

    verb: Verb
    side: Side | None = None
    is_usual: bool = False
    """Whether it is what the index changes from: the play after `else`, or that of the chart."""
    is_denied: bool = False
    """Whether the words say not to make it."""


class Wording(NamedTuple):
    """Some of an index's words, with what the heading of their column says of them."""

    text: str
    side: Side | None = None
    is_usual: bool = False
    dealer_rule: str = ""
    """`h17` or `s17`, if the count is for only one of those rules."""


@dataclass
class IndexPhrase:
    """All that was understood of an index's words."""

    plays: list[NamedPlay] = field(default_factory=list)
    counts: list[tuple[str, str]] = field(default_factory=list)
    """Each range of counts as it is written, after the dealer's rule that it is for."""
    comparison: str = ""
    """A sign, such as `<=`, that has no number beside it."""
    side: Side | None = None
    """The side that is spoken of apart from any play."""
    unknown: list[str] = field(default_factory=list)

    def indices(self) -> dict[str, int]:
        """The lowest count of the upper side, by the dealer's rule."""
        found: dict[str, int] = {}
        for rule in dict(self.counts):
            group = (text for written_for, text in self.counts if written_for == rule)
            spans = {text: read_span(text, "The index") for text in group}
            # `0-` is how charts write "at any negative count".
            edges = {0 if text == "0-" else _edge(span) for text, span in spans.items()}
            bare = {_edge(span) for span in spans.values() if span.lowest == span.highest}
            if len(edges) == 1 and len(bare) == len(spans):
                found[rule] = edges.pop() + (self.comparison in ("<=", ">"))
                continue
            # `-1` may head `hit at -1 or lower`, whose upper side starts at 0.
            stated = {end for span in spans.values() if span.lowest != span.highest for end in span}
            edges -= {count for count in bare if count in stated and count + 1 in edges}
            if len(edges) > 1:
                raise UpcardError(f"It gives the counts {' and '.join(spans)}. Keep one index.")
            found[rule] = edges.pop()
        return found


_CONDITIONS = re.compile(
    r"\b(?:if|when|where|with)(?: \w+){0,2}? (?:allowed|available|unavailable|possible|offered)\b"
    r"|\b(?:if|when|where) (?:you )?(?:no|can'?t|cannot|not able to) surrender\b"
    r"|\((?:no|without) surrender\)|\b(?:hard|soft)\b"
)
_REWRITES = {
    rf"(?:{SPAN}) ?(?:%|decks?\b)|\bpays 2\W+1": " ",  # numbers that are no counts
    r"(?:any )?positive\b(?! ?[<>+\d])": "0+",
    r"(?:any )?negative\b(?! ?[<>+\d-])": "0-",
    r"\b(?:instead of|rather than)\b": "normally",
    r"\b(hit|split)ting\b|\b(stand|surrender|stay)ing\b": r"\1\2",
    r"\bdoubling\b": "double",
    r"\b(?:don'?t|do not|never|no|not)\b": "not",
    r"\bgte\b": ">=",
    r"\bgt\b": ">",
    r"\blte\b": "<=",
    r"\blt\b": "<",
    r"(?<![\d.,])(\d+),0+\b": r"\1",
}
_TOKEN = re.compile(rf"(?P<rule>\b[hs]17\b)|(?P<count>{SPAN})|(?P<sign>[<>]=?)|[^\W\d_]+")
_CLAUSE = re.compile(r"[;,(){}|]|\.\s|(?=\b(?:else|otherwise)\b)")
_SIGNS = {
    **dict.fromkeys(["above", "over", "higher", "more", "greater"], ">="),
    **dict.fromkeys(["below", "under", "lower", "less"], "<"),
}
_USUAL = {"else", "otherwise", "normally", "usually", "basic", "default"}
_REVERSING = {"unless", "until", "except"}
_INSURING = {"insure", "insurance", "ins", "take", "buy", "accept"}
_FILLER = re.compile(
    "a|allowed|an|and|any|at|cards|dealer|deviate|deviation|down|even|for|from|hand|has|if|in|index"
    "|is|it|late|money|of|on|only|or|pair|play|reaches|should|showing|shows|strategy|tens|than|that"
    "|the|then|this|to|up|when|with|you|your"
)
_VERBS = {"H": Verb.HIT, "S": Verb.STAND, "P": Verb.SPLIT, "D": Verb.DOUBLE, "R": Verb.SURRENDER}


def read_phrase(wordings: Iterable[Wording], *, of_insurance: bool = False) -> IndexPhrase:
    """The plays and counts in the parts of one index."""
    phrase = IndexPhrase()
    for wording in wordings:
        text = re.sub(r"(^|[:=(|] ?|\bat )([+-]) (?=\d)", r"\1\2", wording.text)
        text = re.sub("->|=>|→|(?<=[a-z])[-_](?=[a-z])", " ", text)
        text = _CONDITIONS.sub(" ", with_signs(text))
        if re.search(r"\d[-+]? ?cards?\b", text):
            raise UpcardError("An index cannot go by the number of cards. Leave that out.")
        for pattern, replacement in _REWRITES.items():
            text = re.sub(pattern, replacement, text)
        _read_counts(phrase, text, wording.dealer_rule)
        for clause in _CLAUSE.split(text):
            _read_clause(phrase, clause, wording, of_insurance=of_insurance)
    return phrase


def read_cell_phrase(text: str) -> IndexPhrase | None:
    """The index in a cell of a chart, such as `4+`, `-1-` or `S>=2`; None for other text."""
    if not re.search(r"\d", text) or re.search(r"(?i)\b[yn]\b|card|deck|%", text):
        return None
    phrase = read_phrase([Wording(text)])
    return phrase if phrase.counts and not phrase.unknown else None


def _read_counts(phrase: IndexPhrase, text: str, dealer_rule: str) -> None:
    """`H17` is for the count after it, or in `+1 (H17)` for the one before."""
    tokens = [token for token in _TOKEN.finditer(text) if token["rule"] or token["count"]]
    rule = dealer_rule
    for place, token in enumerate(tokens):
        if token["count"]:
            phrase.counts.append((rule, token["count"]))
            rule = dealer_rule
        elif tokens[-1]["rule"] and place and tokens[place - 1]["count"]:
            phrase.counts[-1] = (token["rule"], phrase.counts[-1][1])
        else:
            rule = token["rule"]


def _read_clause(phrase: IndexPhrase, clause: str, wording: Wording, *, of_insurance: bool) -> None:
    plays: list[NamedPlay] = []
    sides: set[Side] = set()
    is_usual, is_denied = wording.is_usual, False
    for token in _TOKEN.finditer(clause):
        word = token[0]
        if token["count"]:
            sides.update(_side_of(word))
        elif sign := token["sign"] or _SIGNS.get(word):
            # `hit below` tells of the other side, and does not move the index.
            phrase.comparison = phrase.comparison if plays else sign
            sides.add(Side.ABOVE if sign[0] == ">" else Side.BELOW)
        elif word in _REVERSING:
            raise UpcardError(
                f"It says '{word}'. Write the play and the counts at which to make it."
            )
        elif word in _USUAL or word == "not":
            is_usual, is_denied = is_usual or word != "not", word == "not"
        elif verbs := _verbs(word, of_insurance=of_insurance):
            own_side = wording.side if is_usual == wording.is_usual else None
            plays += [NamedPlay(verbs[0], own_side, is_usual, is_denied)]
            plays += [NamedPlay(verb, is_usual=True) for verb in verbs[1:]]
        elif not token["rule"] and not _FILLER.fullmatch(word) and read_mark(word) not in (YES, NO):
            phrase.unknown.append(word)
    side = sides.pop() if len(sides) == 1 else None
    leading = [play for play in plays if not (play.is_usual or play.is_denied)] or plays
    if len({play.verb for play in leading}) == 1:
        plays = [
            play._replace(side=side or play.side) if play in leading else play for play in plays
        ]
    elif not plays:
        phrase.side = phrase.side or side
    phrase.plays += plays


def _verbs(word: str, *, of_insurance: bool) -> tuple[Verb, ...]:
    """The play that a word names, and any to fall back on: `Ds` is double and stand."""
    if of_insurance:
        declines = word in ("decline", "skip", "refuse")
        return (Verb.DECLINE,) if declines else (Verb.INSURE,) if word in _INSURING else ()
    mark = None if _FILLER.fullmatch(word) else read_mark(word)
    return tuple(_VERBS[letter] for letter in (mark or "").upper() if letter in _VERBS)


def _side_of(count: str) -> set[Side]:
    if count[0] == ">" or count[-1] == "+":
        return {Side.ABOVE}
    return {Side.BELOW} if count[0] == "<" or count[-1] == "-" else set()


def _edge(span: Span) -> int:
    if span.lowest is None:
        return (span.highest or 0) + 1
    if span.highest not in (None, span.lowest):
        raise UpcardError(f"It gives the counts {span}. An index is one count, such as +2.")
    return span.lowest
