"""Splitting a game's description into standard words: `Re-splitting` becomes `resplit`.

Besides the words of blackjack, the result holds these marks:

- `,` ends a clause, and `and`, `or` and `/` join two rules within one;
- `no` denies the rule that follows, and `never` the one before, as in `surrender: no`;
- `yes` affirms the rule before.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from upcard.game.presets import PRESETS
from upcard.game.rules import OPTIONS
from upcard.game.side_bets import SIDE_BETS


class Word(NamedTuple):
    """A standard word, and where it stands in the text."""

    text: str
    start: int
    end: int


_NUMBER = r"(?:\d+(?:\.\d+)?|\.\d+)"
_AMOUNT = r"(?:\d{1,3}(?:,\d{3})+(?![\w%:/])|\d+)k?"
_ALLOWED = "(?:allowed|permitted|offered|available|possible|used|ok)"
_CURRENCY = "(?:[$€£]|eur|usd|gbp|chf)"
_END = r"(?![^\W_]|%)"

# The first pattern that fits is taken. Its template is the standard form.
_SPELLINGS = (
    (r"not\s+(?:allowed|permitted)\s+to|can\s*not|\w+n['’]t|never|not(?!\s+ALLOWED)", "no"),
    (r"not\s+ALLOWED|disallowed|prohibited|forbidden|unavailable|none|false|n/a", "never"),
    (r"(?:d|do|dd)(9|10)\W(?:10\W)?11", r"d\1-11"),
    (r"9(?:\W+10)?\W+(?:(?:or|and|to|through|thru)\s+)?11", "9-11"),
    (r"10\W+(?:(?:or|and|to)\s+)?11", "10-11"),
    (r"CURRENCY\s?([1-9]\d{0,2})\.(000|500)", r"$\1\2"),
    (r"([1-9]\d{0,2})\.(000|500)\s?(?:CURRENCY(?!\s?\d)|euros?)", r"$\1\2"),
    (r"CURRENCY\s?(AMOUNT)\.00", r"$\1"),
    (r"CURRENCY\s?(\d*\.\d\d)", r"$\1"),
    (r"CURRENCY\s?(AMOUNT)", r"$\1"),
    (r"(AMOUNT)\s?(?:CURRENCY(?!\s?\d)|dollars?|euros?|pounds|chips)", r"$\1"),
    (r"(\d+)\s?-\s?(AMOUNT)\s?(?:CURRENCY(?!\s?\d)|dollars|euros?|pounds)", r"$\1-$\2"),
    (r"NUMBER%?\s?(?:-|to)\s?NUMBER%", "%-%"),
    (r"([67])-([78])-([78])", r"\1\2\3"),
    (r"(\d{1,3}(?:,\d{3})+)(?![%:/])", r"\1"),
    (r"(NUMBER)\s?(?:%|per\s?cent|pct)", r"\1%"),
    (r"(?:bj)?(\d+)\s?:\s?(\d+)", r"\1:\2"),
    (r"(?:bj)?(NUMBER)(?:/|\s+(?:out\s+)?of\s+)(\d+)(?![%:])", r"\1/\2"),
    (r"(?:bj)?(\d+)(?:-|[\s-]+(?:to|through|thru)[\s-]+)(AMOUNT)(?![%:/])", r"\1-\2"),
    (r"face[\s-]?(up|down)", r"face\1"),
    (r"re-\s?(split|doubl)\w*", r"re\1"),
    (r"double[\s-]+decks?(?:ed)?", "2d"),
    (r"twenty[\s-]one", "21"),
    (r"black\s+jacks?", "blackjack"),
    (r"off\s+the\s+top", ""),
    (r"(?:every|each)\s+(?:game|deal)", "every round"),
    (r"\(no\)", "never"),
    (r"w/o", "no"),
    (r"w/", "with"),
    (r"(NUMBER[^\W_]*|[^\W_]+)(?:['’]s)?", r"\1"),
)
_SYNONYMS = {
    "1": "one single",
    "2": "two",
    "3": "three",
    "4": "four",
    "5": "five",
    "6": "six",
    "7": "seven",
    "8": "eight",
    "9": "nine",
    "10": "ten tens 10s",
    "17": "seventeen 17s",
    "21": "21s",
    "22": "22s",
    "ace": "aces",
    "any": "all anything",
    "bet": "bets wager wagers limit limits stakes",
    "blackjack": "bj bjs blackjacks natural naturals",
    "bonus": "bonuses",
    "burn": "burned burnt burns",
    "beat": "beats",
    "card": "cards",
    "csm": "csms",
    "cut": "cuts",
    "dealer": "dealers",
    "deck": "decks pack packs dk",
    "double": "doubles doubling doubled dbl",
    "except": "excluding",
    "exposed": "shown showing visible",
    "hand": "hands",
    "hit": "hits hitting draw draws drawing",
    "insurance": "ins",
    "lose": "loses lost",
    "max": "maximum",
    "min": "minimum mins",
    "no": "without non",
    "or": "nor",
    "pair": "pairs",
    "pay": "pays paid paying payout payouts payoff payoffs",
    "peek": "peeks peeking peak peaks checks",
    "pen": "penetration dealt deal deals",
    "push": "pushes",
    "redouble": "redoubl redoubles redoubling",
    "resplit": "resplits resplitting",
    "seat": "seats spots boxes",
    "shuffle": "shuffles shuffled shuffling shuffler reshuffle reshuffled",
    "split": "splits splitting",
    "stand": "stands standing stay stays",
    "surrender": "surrenders surrendering surr sur sr",
    "tie": "ties",
    "time": "times",
    "total": "totals",
    "vs": "v versus against",
    "win": "wins",
    "yes": "true",
}
_STANDARD = {each: word for word, others in _SYNONYMS.items() for each in others.split()}
# Only words that cannot change a rule's meaning may be listed here.
_FILLER = re.compile(
    "an?|the|is|are|be|has|have|on|of|to|at|for|from|in|with|up|down|only|can|may|must|"
    "do|does|gets?|receives?|takes?|you|your|players?|game|table|rules?|first|initial|always|also|"
    f"standard|regular|about|approx|around|usually|{_ALLOWED}"
)
_OF_THE_CUT = re.compile(r"\b(?:cut|pen)(?: (?:a|half|about|deck|card|[\d./%]+))*$")
"""The words before an `off` that denies nothing, as in `cuts one deck off`."""
_ANSWERS = {"y": "yes", "n": "never"}
_BEFORE_AN_ACE = ("split", "resplit", "hit", "vs", "except")
_AFTER_AN_ARTICLE = ("10", "pair", "soft", "split", "dealer", "blackjack")


def split_words(text: str) -> list[Word]:
    """The standard words of a text with plain signs, without those that carry no meaning."""
    found = list(_scan(text))
    names = [",", *(word.text for word in found), ","]
    is_a_form = names.count(":") > 1 or "yes" in names
    words = []
    clause: list[str] = []
    for word, before, after in zip(found, names, names[2:], strict=False):
        name = word.text
        if name == "a" and before in _BEFORE_AN_ACE and after not in _AFTER_AN_ARTICLE:
            name = "ace"
        clause = [] if name == "," else [*clause, name]
        if name in ("off", "out") and _OF_THE_CUT.search(" ".join(clause[:-1])):
            continue
        if name == "off" or (name == "no" and (after == "," or (before == ":" and is_a_form))):
            name = "never"
        if before == ":":
            name = _ANSWERS.get(name, name)
        runs_on = name == "," and after in ("except", "including", "but")
        if name != ":" and not runs_on and not _FILLER.fullmatch(name):
            words.append(word._replace(text=name))
    return words


def _scan(text: str) -> Iterator[Word]:
    at = 0
    while at < len(text):
        name, end = _word_at(text, at)
        if name:
            yield Word(_STANDARD.get(name, name), at, end)
        at = end


def _word_at(text: str, at: int) -> tuple[str, int]:
    """The word that starts here, or an empty one for a space, and where it ends."""
    for pattern, template in _patterns():
        if match := pattern.match(text, at):
            name = match.expand(template).lower().replace("_", "-")
            return (name if name == "," else name.replace(",", "")), match.end()
    return text[at], at + 1


@cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    def spelled(names: Iterable[str]) -> str:
        return "|".join(re.sub("[-_]", "[-_]", name).replace("+", r"\+") for name in names)

    def filled(pattern: str) -> str:
        return re.sub(r"[A-Z]{6,}", lambda name: parts[name[0]], pattern)

    parts = {"NUMBER": _NUMBER, "AMOUNT": _AMOUNT, "ALLOWED": _ALLOWED, "CURRENCY": _CURRENCY}
    rows = [
        (rf"({spelled(OPTIONS)})\s?=\s?([\w.:%-]+)", r"\1=\2"),
        (rf"({spelled((*PRESETS, *SIDE_BETS))}){_END}", r"\1"),
        (r"no-?(das|rsa|hsa|ls)" + _END, r"n\1"),
        *((f"(?:{filled(pattern)}){_END}", template) for pattern, template in _SPELLINGS),
        (r"(?:\s-+\s|\s*[|\n]\s*)(?=(?:yes|no)\s*(?:[,;|.\n]|$))", ":"),
        (r"\s[/+-]+\s(?![$€£])|[,;|.!\n•·]", ","),
        (r"[:?=]", ":"),
        (r"[&+]", "and"),
        (r"""[\s\-_*()\[\]{}"'“”‘’~]""", ""),
    ]
    return [(re.compile(pattern, re.IGNORECASE), template) for pattern, template in rows]
