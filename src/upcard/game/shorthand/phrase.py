"""What a phrase is, and the phrases that are known only so that they can be refused by name."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

Meaning: TypeAlias = Mapping[str, object]
"""Values by option. A tuple lists the values that a vague phrase allows, the likeliest first.

These other keys may appear:

- `preset`, and `side_bet`, each with a name;
- `note`, for what changes no option;
- `taken_as`, which of two meanings was chosen;
- `lacking`, the name of a real rule that no option gives, unless the game is the preset `part_of`;
- `unclear`, what to write in place of words that may mean two games.
"""


class Phrase(NamedTuple):
    """A pattern, with its meaning as written and its meaning when denied, if it can be."""

    pattern: str
    means: Meaning | Callable[..., Meaning]
    """A function is called with the pattern's groups that matched."""
    denied: Meaning | None = None


def _lacking(pattern: str, name: str) -> Phrase:
    return Phrase(pattern, {"lacking": name}, {})


def _unclear(pattern: str, cure: str) -> Phrase:
    return Phrase(pattern, {"unclear": cure})


_ONE_BONUS = "a bonus for just that hand"
_SUITS = "(?:678|777)(?: (?:or|and) (?:678|777))?"
_SPANISH_BONUSES = (
    "5 card 21 pay 3[-:]2|6 card 21 pay 2[-:]1|7 (?:or more |and )?card 21 pay 3[-:]1",
    f"{_SUITS} pay 3[-:]2",
    *(
        f"(?:{_SUITS} (?:{suits})|(?:{suits}) {_SUITS}) pay {odds}"
        for suits, odds in (
            ("(?:mixed|any)(?: suits?)?|unsuited", "3[-:]2"),
            ("same suit|suited", "2[-:]1"),
            ("(?:any )?spade[sd]?", "3[-:]1"),
        )
    ),
)

UNCLEAR = (
    _unclear(r"\d(?: or |-)\d deck(?: cut)?", "Give one number of decks."),
    _unclear("(?:pen )?%-%(?: pen)?", "Give one share, such as 75%."),
    _unclear(
        r"cut \d/[2-4]|\d/[2-4] cut", "Write it in decks, as in 1/2 deck cut, or as 75% dealt."
    ),
    _unclear("resplit(?: any)?(?: pair)? 2 time", "Give the most hands, as in 3 hands."),
)
NOT_OFFERED = (
    _lacking("(?:blackjack )?switch", "Blackjack Switch"),
    _lacking("pontoon", "Pontoon"),
    _lacking(
        "super ?fun(?: 21)?|sf21|zappit|dab|double attack|3up|burn20|match play(?: 21)?|"
        "(?:lightning|power|quantum) blackjack",
        "that kind of blackjack",
    ),
    _lacking("ddd|rd|redouble|double double", "redoubling"),
    _lacking("d7|d8|d11|d8 11|double (?:hard )?(?:[78]-11|11)", "doubling on just those totals"),
    _lacking("d3|d4|da3|da4|double (?:any )?[34] card", "doubling on just three or four cards"),
    _lacking("ds9|ds10|(?:das|double after split) (?:9|10)-11", "a narrower double after a split"),
    Phrase("double", {}, {"lacking": "a game without doubling"}),
    _lacking(
        "ur|uria|(?:unlimited|infinite) (?:re)?split|(?:re)?split (?:unlimited|[4-9] time)|"
        "(?:max )?[4-9] split",
        "splitting to more than four hands",
    ),
    _lacking(
        "rsa3|(?:rsa|resplit ace) once|resplit ace 3 hand", "a limit of their own on resplit aces"
    ),
    _lacking("nsa|nsjq|ns10|ns4|a8|split(?: by| same) rank", "a ban on splitting some pairs"),
    Phrase("split (?:ace|10|unlike 10)", {}, {"lacking": "a ban on splitting some pairs"}),
    _lacking("(?:dealer )?peek(?: blackjack)? (?:ace|10)", "a peek under just an ace or a ten"),
    _lacking("bb and 1|bb1|obbo", "losing busted bets as well as the original one"),
    Phrase(
        "|".join((*_SPANISH_BONUSES, "(?:any )?10 removed")),
        {"lacking": "one rule of Spanish 21 without the rest", "part_of": "spanish"},
    ),
    _lacking(r"(?:777|678|[5-7] card 21)(?: pay \S+)?|21[sdhc]|suited blackjack.*", _ONE_BONUS),
    _lacking(
        r"(?:\d card charlie|\dcc|21)(?: win)? pay \S+|(?:\d card charlie|21) win [23]:1",
        _ONE_BONUS,
    ),
    _lacking(r"(?:double|split(?: ace)?|bonus) pay \S+", _ONE_BONUS),
    _lacking("ro[5-7]", "a shuffle after a number of rounds that depends on the players"),
    _lacking("(?:super|envy) bonus", "a fixed prize for three suited sevens"),
    _lacking("es10 (?:ls|late surrender) vs ace|lsa", "late surrender beside ES10"),
    _lacking(
        "tied blackjack lose|dealer win(?: any)? tie including blackjack",
        "a tied blackjack that loses",
    ),
    _lacking("21l|21p", "that way of settling a 21"),
    _lacking("surrender (?:after split|after hit|any time)", "surrender after the first decision"),
    _lacking(r"insurance pay \S+", "insurance at odds other than 2 to 1"),
    _lacking("cs|casino surrender", "casino surrender"),
    _lacking("col|commission|ante", "a fee for each hand"),
    _lacking(r"(?:(?:min|max)(?: bet)? )?\$\d*\.\d\d", "a limit that is not in whole chips"),
    _lacking("infinite deck", "an infinite deck"),
    _lacking(
        "royal match|lucky lucky|buster(?: blackjack)?|match dealer|over (?:/ )?under|super sevens|"
        "push ?22 side bet|pot gold|bust it|hot 3|top 3|kings bounty|blazing (?:7s|sevens)",
        "that side bet",
    ),
)
