"""Finding the hand and the dealer's card in the words of an index: `16 vs 10`, `A,8 v 6`."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from upcard.game.cards import ACE
from upcard.strategy.files.labels import Label, read_label, read_up_card
from upcard.strategy.files.marks import read_mark

_NAMES = "ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king|face"
_CARD = rf"(?:10|11|[1-9])(?!\d)|(?:{_NAMES}|[atjqk])s?\b"
AGAINST = re.compile(
    r"(?i)(?<![a-z]{3})(?:versus|against|vs?\b\.?|vs?(?=[\dat])) ?"
    rf"(?:(?-i:an?|the) (?=dealer|{_CARD}))?(?:dealer(?:'?s)? ?(?:up ?card|showing|shows)? ?)?"
    rf"((?:{_CARD})(?:(?:/| or | and | ?& ?)(?:{_CARD}))*)"
)
SAYS_INSURANCE = re.compile(r"(?i)\b(?:insurance|insure|ins)\b|\beven money\b")
_BULLET = re.compile(
    r"(?i)^[\W_]*?(?:[-*•] )?(?:#?\d\d?(?:[.):]\s+|\s*\|\s*|\s+(?=\S+ ?v|ins|[a-u]{3})))?"
)


class WrittenSituation(NamedTuple):
    """The hands and up cards that some text names, and the rest of that text."""

    label: Label | None
    """None for insurance."""
    ups: tuple[int, ...]
    rest: str = ""


def read_up_cards(text: str) -> tuple[int, ...]:
    """The dealer's cards in `10` or `5/6`; nothing for other text."""
    names = [text] if read_up_card(text) else re.split(r"[/,&]| or | and ", text)
    cards = [read_up_card(name) or read_up_card(name.rstrip("s")) for name in names]
    return () if None in cards else tuple(dict.fromkeys(card for card in cards if card))


def read_situation(text: str) -> WrittenSituation | None:
    """The situation in text such as `16 vs 10`, `A,8 v 6` or `take insurance at +3`."""
    text = text.replace("_", " ")
    against = AGAINST.search(text)
    if SAYS_INSURANCE.search(text):
        rest = re.sub(r"(?i)\(?dealer(?:'s| shows| has)? (?:an )?a(?:ce)?\b\)?", " ", text)
        return WrittenSituation(None, (ACE,), AGAINST.sub(" ", rest))
    if against is None:
        return None
    before = text[: against.start()].rstrip()
    starts = [word.start() for word in re.finditer(r"(?<![^\s|:(;])[^\s|:(;]", before)][-4:]
    for start in starts:
        hand = before[start:]
        # In `split 10,10` the first word is the play, and in `+4: 15` it is the count.
        if read_mark(hand.split()[0]) or re.search(r"[|:;]|^[+-]", hand):
            continue
        if (label := read_label(hand)) and (ups := read_up_cards(against[1])):
            return WrittenSituation(label, ups, f"{before[:start]} {text[against.end() :]}")
    return None


def lead_in(text: str) -> str:
    """The words that bring in a line's plays, such as `The Fab 4:`; nothing if they say more."""
    lead, colon, _ = text.partition(":")
    is_count = re.search(r"\d", re.sub(r"(?i)fab ?4|(illustrious |i)18", "", lead))
    return lead + colon if colon and not (is_count or read_situation(lead)) else ""


def split_by_situation(text: str) -> Iterator[str]:
    """The parts of a line that each name one situation."""
    lead = lead_in(text)
    text = text[len(lead) :].lstrip() if len(lead.split()) > 2 else text
    if not re.match(r"[+-]\S", text):  # the sign of a count is no bullet
        text = _BULLET.sub("", text, count=1)
    found = sorted(
        [*AGAINST.finditer(text), *list(SAYS_INSURANCE.finditer(text))[:1]],
        key=lambda match: match.start(),
    )
    cuts = [0]
    for first, second in pairwise(found):
        breaks = list(re.finditer(r"[;|]|[,.] ", text[first.end() : second.start()]))
        if breaks:
            cuts.append(first.end() + breaks[-1].end())
    for start, stop in pairwise([*cuts, len(text)]):
        if found and (piece := text[start:stop].strip(" ,;|")) and _names_a_hand(piece):
            yield piece


def _names_a_hand(text: str) -> bool:
    return bool(
        re.search(r"\d", text) and (read_situation(text) or re.search(r"(?i)\d ?vs?\b", text))
    )
