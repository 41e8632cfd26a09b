"""Ranges of counts as people write them: `TC >= +3`, `0 or higher`, `-1-`, `2 to 4`."""

import re
from typing import NamedTuple

from upcard.game.text import plain_signs
from upcard.strategy.numbers import count_value

_NUMBER = r"[+-]?\d{1,9}(?:\.\d{1,9})?"
SPAN = rf"(?:[<>]=?{_NUMBER}|{_NUMBER}(?:(?:\.\.|-){_NUMBER}|[+-](?!\d))?)"
"""The pattern of a range of counts, in text that has been through `with_signs`."""

_EDGE = rf"(?<![\d.]){_NUMBER}"
_MORE = "more|higher|greater|above|over|up|better|plus"
_LESS = "less|lower|below|under|down|worse"
_COUNT = r"(?:true|running)[ _-]?counts?|t\.?c|r\.?c|counts?|true"
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[≥⩾≧]|&ge;|\\geq?|> =|>/=", ">="),
        (r"[≤⩽≦]|&le;|\\leq?|< =|</=|=<", "<="),
        (r"&gt;|\\>", ">"),
        (r"&lt;|\\<", "<"),
        (rf"(?<![a-z])(?:the |a )?(?:hi-?lo )?(?:{_COUNT})(?![a-z])(?: is| of)?", " "),
        (r"\b(?:minus|negative) (?=\d)", "-"),
        (r"\b(?:plus|positive) (?=\d)", "+"),
        (r"\bzero\b", "0"),
        (r" +", " "),
        (r"\b(?:at|on) ?/ ?(above|below)", r"at or \1"),
        (rf"\b(?:at least|(?:at|equal to) or (?:{_MORE})(?: than)?)\b", ">="),
        (rf"\b(?:{_MORE}) than or equal to\b", ">="),
        (rf"\b(?:at most|up to|(?:at|equal to) or (?:{_LESS})(?: than)?)\b", "<="),
        (rf"\b(?:{_LESS}) than or equal to\b", "<="),
        (rf"({_EDGE})\+? ?(?:or|and|&) (?:{_MORE})\b", r">=\1"),
        (rf"({_EDGE}) ?(?:or|and|&) (?:{_LESS})\b", r"<=\1"),
        (rf"\b(?:(?:{_MORE}) than|above|over|exceeds) (?=[+-]?\d)", ">"),
        (rf"\b(?:(?:{_LESS}) than|below|under) (?=[+-]?\d)", "<"),
        (r"(?<![-=])([<>]=?) (?=[+-]?\d)", r"\1"),
        (r"(<=?[+-]?\d+)-(?!\d)|(>=?[+-]?\d+)\+", r"\1\2"),
        (r"(?<=\d) (?:to|through) (?=[+-]?\d)", ".."),
    )
]


class Span(NamedTuple):
    """A range of counts, whose open ends are None.

    >>> str(Span(None, 0)), str(Span(1, 1)), str(Span(2, 4))
    ('0 or less', '+1', '+2 to +4')
    """

    lowest: int | None
    highest: int | None

    def __str__(self) -> str:
        lowest, highest = self
        if lowest is None:
            return "any" if highest is None else f"{count_text(highest)} or less"
        if highest is None:
            return f"{count_text(lowest)} or more"
        return " to ".join(map(count_text, sorted({lowest, highest})))


def count_text(count: float) -> str:
    """`+3`, `0` or `-1.5`."""
    return f"{count:+g}" if count else "0"


def with_signs(text: str) -> str:
    """The text in lower case, with signs in place of the words that compare counts.

    >>> with_signs("Stand at TC 0 or higher"), with_signs("true count below -1")
    ('stand at >=0', '<-1')
    """
    text = " ".join(plain_signs(text).lower().split())
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text.strip()


def read_span(text: str, what: str) -> Span:
    """The counts that a match of `SPAN` covers. A refusal of its numbers starts with `what`."""
    sign, first, joint, last = re.findall(rf"([<>]?=?)({_NUMBER})(\.\.|[+-]?)(.*)", text)[0]
    edge = count_value(first, what)
    if last:
        return Span(*sorted((edge, count_value(last, what))))
    if sign.startswith(">") or joint == "+":
        return Span(edge + (sign == ">"), None)
    if sign.startswith("<") or joint == "-":
        return Span(None, edge - (sign == "<"))
    return Span(edge, edge)
