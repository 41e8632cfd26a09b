"""Reading a description as a list of statements. A word that fits none is refused, not skipped."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from upcard.game.errors import RulesError
from upcard.game.presets import PRESETS
from upcard.game.shorthand.phrase import Meaning
from upcard.game.shorthand.phrases import phrases
from upcard.game.shorthand.words import Word, split_words
from upcard.game.side_bets import SIDE_BETS
from upcard.game.text import misspelt, plain_signs, quote

_LONGEST_PHRASE = 12
_JOINS = (",", "and", "or", "/", "but")
_DENIALS = ("no", "never")
_WITH_A_MINUS = re.compile(r"(?i)\S[ \t]+(-(das|rsa|hsa|ls|es|surrender|insurance|peek))\b")
"""`-LS` may deny the rule, or be an item of a list. At the start of a line it is an item."""
_NO_BETWEEN_RULES = re.compile(r"(?i)(?![hs]17:)[^:?=]+[:?=] *no +[^:?=]+(?<!yes)")
_LONG_WORDS = ("blackjack", "dealer", "double", "insurance", "penetration", "resplit", "surrender")


class Statement(NamedTuple):
    """One rule as the user wrote it, and what it means."""

    written: str
    meaning: Meaning


class _Span(NamedTuple):
    """The words from `start` up to `end`, which make one phrase."""

    start: int
    end: int
    meaning: Meaning
    opposite: Meaning | None
    """What a denial would make of the phrase; None if it has one already, or can have none."""
    denial: str | None
    """The `no` or `never` among the words, which `meaning` already allows for."""


@lru_cache(maxsize=256)
def read_statements(text: str) -> tuple[Statement, ...]:
    """Each rule that the text states, in order."""
    text = plain_signs(re.sub(r"(?<=\d)\s½", "½", text))
    if signed := _WITH_A_MINUS.search(text):
        raise RulesError(
            f"{quote(signed[1])} can be read in two ways. Write '{signed[2]}' or 'no {signed[2]}'."
        )
    words = split_words(text)
    statements, previous = [], None
    for span in _divide(text, words):
        if previous and span.start == previous.end + 1:
            span = _joined(text, words, previous, span)
        elif previous and span.start == previous.end:
            _check_answer(text, words, previous, span)
        statements.append(Statement(_written(text, words[span.start : span.end]), span.meaning))
        previous = span
    return tuple(statements)


def _divide(text: str, words: Sequence[Word]) -> tuple[_Span, ...]:
    """The words as phrases, each as long as it can be while the rest still reads."""
    names = [word.text for word in words]
    # Depth first, without recursion: each entry is a place reached, and the phrases before it.
    to_try: list[tuple[int, tuple[_Span, ...]]] = [(0, ())]
    tried = set()
    while to_try:
        start, spans = to_try.pop()
        while start < len(names) and names[start] in _JOINS:
            start += 1
        if start == len(names):
            return spans
        if start not in tried:
            tried.add(start)
            to_try += [(span.end, (*spans, span)) for span in _spans_from(names, start)]
    raise _unreadable(text, words, max(tried))


def _spans_from(names: Sequence[str], start: int) -> Iterator[_Span]:
    """Each phrase that starts here, the shortest first."""
    limit = min(start + _LONGEST_PHRASE, len(names))
    limit = next((end for end in range(start, limit) if names[end] == ","), limit)
    for end in range(start + 1, limit + 1):
        if read := _read(tuple(names[start:end])):
            yield _Span(start, end, *read)


@lru_cache(maxsize=4096)
def _read(names: tuple[str, ...]) -> tuple[Meaning, Meaning | None, str | None] | None:
    """The meaning, opposite and denial of exactly these words, if they are a phrase."""
    denials = [name for name in names if name in _DENIALS]
    bare = " ".join(name for name in names if name not in _DENIALS)
    affirmed = " ".join(names).replace("never", "no").removesuffix(" yes")
    deniable = len(denials) == 1 and names[0] != "never" and names[-1] != "no"
    for pattern, (_, means, denied) in phrases():
        if match := pattern.fullmatch(affirmed):
            groups = filter(None, match.groups())
            return means(*groups) if callable(means) else means, denied, None
        if deniable and denied is not None and pattern.fullmatch(bare):
            return denied, None, denials[0]
    return None


def _joined(text: str, words: Sequence[Word], first: _Span, second: _Span) -> _Span:
    """The second of two joined rules. `no DAS or RSA` denies both, and `no DAS/RSA` is unclear."""
    join = words[first.end].text
    if join in (",", "but"):
        return second
    if join == "or" and first.denial and second.opposite is not None:
        return second._replace(meaning=second.opposite, opposite=None, denial="no")
    slashes_divide = join == "/" and any(word.text == "/" for word in words[: first.start])
    short = join == "/" or second.end - second.start == 1
    unclear = (
        (join == "or" and not (first.denial and second.denial))
        or (first.denial == "no" and second.opposite is not None and short and not slashes_divide)
        or (second.denial == "never" and first.opposite is not None)
    )
    if unclear:
        raise _two_ways(_written(text, words[first.start : second.end]))
    return second


def _check_answer(text: str, words: Sequence[Word], first: _Span, second: _Span) -> None:
    """Refuse `surrender: no DAS`, whose `no` may answer the one rule or deny the other."""
    both = _written(text, words[first.start : second.end])
    can_deny_each = all(span.denial or span.opposite is not None for span in (first, second))
    if can_deny_each and _NO_BETWEEN_RULES.fullmatch(both):
        raise _two_ways(both)


def _two_ways(written: str) -> RulesError:
    return RulesError(
        f"{quote(written)} can be read in two ways. "
        "Say of each rule whether it holds, with a comma between them."
    )


def _written(text: str, words: Sequence[Word]) -> str:
    return text[words[0].start : words[-1].end]


def _unreadable(text: str, words: Sequence[Word], at: int) -> RulesError:
    """A refusal that names the words that could not be read, up to the next that can."""
    names = [word.text for word in words]
    end = at + 1
    while end < len(names) and names[end] != "," and not any(_spans_from(names, end)):
        end += 1
    unread = _written(text, words[at:end])
    is_no_typo = unread.lower() in _LONG_WORDS or " " in unread
    meant = None if is_no_typo else misspelt(unread, (*PRESETS, *SIDE_BETS, *_LONG_WORDS))
    cure = f"Did you mean '{meant}'?" if meant else "Leave it out, or say it as in 6D H17 DAS."
    return RulesError(f"{quote(unread)} is not a preset or a rule that is known. {cure}")
