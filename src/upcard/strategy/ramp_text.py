"""A ramp's steps as people write them: `0:1,2:2x4`, `TC 0-1: $10`, `4 units at +2 or more`."""

import re
from collections.abc import Iterable
from itertools import pairwise

from upcard.game.errors import UpcardError
from upcard.game.text import quote
from upcard.strategy.numbers import count_value, whole_number
from upcard.strategy.spans import SPAN, Span, read_span, with_signs

EXAMPLE = "Write count:units, such as 0:1,1:2,2:4."
MAX_RAMP_TEXT = 10_000
_COUNT = "A count in the ramp"
_AMOUNT = r"[+-]?\d+(?:\.\d+)?"
_SITS_OUT = r"sit(?:[ -]out)?|wong(?:[ -]out)?|no bet|none"
_SPOTS = r"\d ?(?:[x×*]|(?:hands?|spots?) (?:of|at|x)) ?"
_BET = (
    rf"(?:{_SITS_OUT}|(?:{_SPOTS})?(?:[$€£] ?)?{_AMOUNT}"
    r"(?: ?(?:units?|u|x|chips?|dollars?|[$€£])(?![a-z\d]))?)"
)
_END = r"(?=$|[,;|. ])"
_STEPS = (
    re.compile(
        rf"(?:(?:at|if|when) )?=? ?(?P<counts>{SPAN}) ?(?:->|=>|[:=→]|,? bet| - ) ?(?:bet )?"
        rf"(?P<bet>{_BET}){_END}"
    ),
    re.compile(rf"(?:bet )?(?P<bet>{_BET}) ?(?:at|@|if|when|from) ?=? ?(?P<counts>{SPAN}){_END}"),
)
_THOUSANDS = re.compile(r"([$€£] ?\d{1,3}),(\d{3})(?!\d|[+-]? ?[:=])")
_PROSE = {
    r"\*\*": "",
    r"\((?:table )?(?:min|max)(?:imum)?(?: bet)?\)": "",
    r"\b(?:the )?(?:table min(?:imum)?|min(?:imum)? bet)\b(?= ?(?:[.;]|\s*$))": "1 unit",
    r"(?<=unit)(s?) (?:or [$€£][\d,]+|\([$€£][\d,]+\))": r"\1",
    r"\b(?:any )?negative(?: (?:true )?counts?)?(?! ?\d)": "<0",
    r"\b(?:we|you|i|then) (?=bet)": "",
    r"\b(?:if|when) (?=the |tc|true|count)": "",
}


def split_steps(text: str) -> list[tuple[str, str]]:
    """The counts and the bet of each step."""
    if len(text) > MAX_RAMP_TEXT:
        raise UpcardError(f"A ramp is written in at most {MAX_RAMP_TEXT:,} characters. {EXAMPLE}")
    lines = ";".join(re.sub(r"^\s*[-*•] ", "", _without_prose(line)) for line in text.splitlines())
    rest, steps = with_signs(_THOUSANDS.sub(r"\1\2", re.sub(r"[{}\"']", "", lines))), []
    while rest := rest.lstrip(",;|. "):
        step = next((match for form in _STEPS if (match := form.match(rest))), None)
        if step is None:
            unread = re.split("[,;]", rest)[0]
            raise UpcardError(f"{quote(unread)} is not a step of a ramp. {EXAMPLE}")
        steps.append((step["counts"], step["bet"]))
        rest = rest[step.end() :]
    return steps


def _without_prose(line: str) -> str:
    """A step as guides print it, such as `If the count is +2, we bet 2 units or $20`, made bare."""
    for pattern, replacement in _PROSE.items():
        line = re.sub(pattern, replacement, line, flags=re.IGNORECASE)
    return line


def is_bet(text: str) -> bool:
    """Whether a table's cell holds a bet."""
    return bool(re.fullmatch(_BET, _plain_bet(text)))


def read_steps(
    written: Iterable[tuple[str, str]],
) -> tuple[tuple[tuple[int, int], ...], tuple[int, ...], bool]:
    """Each step's first count and bet, each step's spots, and whether the bets are in chips."""
    steps = sorted(
        ((_span(counts), *_spots_and_bet(_plain_bet(bet))) for counts, bet in written),
        key=lambda step: _order(step[0]),
    )
    starts = _starts([span for span, _, _ in steps])
    amounts = [_amount(bet) for _, _, bet in steps]
    in_chips = {bool(re.search("[$€£]|chip|dollar", bet)) for _, _, bet in steps if _amount(bet)}
    if len(in_chips) > 1:
        raise UpcardError("The ramp has bets in chips and in units. Write them all one way.")
    spots = tuple(spots for _, spots, _ in steps)
    return tuple(zip(starts, amounts, strict=True)), spots, True in in_chips


def _plain_bet(text: str) -> str:
    return _THOUSANDS.sub(r"\1\2", text.strip().lower())


def _span(text: str) -> Span:
    if re.fullmatch(SPAN, plain := with_signs(text)):
        return read_span(plain, _COUNT)
    count = count_value(text, _COUNT)
    return Span(count, count)


def _order(span: Span) -> tuple[int, bool]:
    """Where a span sorts: by its lowest count, or with none by its highest."""
    lowest, highest = span
    return (highest or 0, False) if lowest is None else (lowest, True)


def _starts(spans: list[Span]) -> list[int]:
    """The first count of each step. `3 or less` starts where the step before it ends."""
    starts = [_order(span)[0] for span in spans]
    for place, (before, span) in enumerate(pairwise(spans), 1):
        if before.highest is None:
            continue
        if span.lowest is None:
            starts[place] = before.highest + 1
        elif span.lowest < before.highest:  # Ends may touch: 1-2 and 2-3 are bands of true counts.
            raise UpcardError(f"The ramp's steps {before} and {span} overlap. Keep them apart.")
    return starts


def _spots_and_bet(bet: str) -> tuple[int, str]:
    """`2x$25` as 2 and `$25`."""
    spots = re.match(rf"{_SPOTS}(?=.*\d)", bet)
    return (int(bet[0]), bet[spots.end() :]) if spots else (1, bet)


def _amount(bet: str) -> int:
    if re.fullmatch(_SITS_OUT, bet):
        return 0
    number = re.sub(r"[$€£]|(units?|u|x|chips?|dollars?)$", "", bet)
    if re.search(r"\.\d{3}\b", number):
        raise UpcardError(f"The bet {quote(bet)} can be read in two ways. Write it with no point.")
    cure = (
        "Round it to whole chips."
        if re.search("[$€£]", bet)
        else "For half steps, halve your unit."
    )
    return whole_number(number, "A bet in the ramp", cure)
