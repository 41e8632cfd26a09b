"""What each run of standard words means. The patterns match the output of `words.split_words`."""

import re
from fractions import Fraction
from functools import cache, partial

from upcard.game.presets import PRESETS
from upcard.game.shorthand.depth import Depth
from upcard.game.shorthand.phrase import NOT_OFFERED, UNCLEAR, Meaning, Phrase
from upcard.game.side_bets import SIDE_BETS


def _switch(pattern: str, option: str, value: bool = True) -> Phrase:
    return Phrase(pattern, {option: value}, {option: not value})


def _either(pattern: str, option: str, value: object, otherwise: object) -> Phrase:
    return Phrase(pattern, {option: value}, {option: otherwise})


def _chips(amount: str) -> int:
    return int(amount.lstrip("$").replace("k", "000"))


def _limits(low: str, high: str) -> Meaning:
    return {"min_bet": _chips(low), "max_bet": _chips(high)}


def _depth(amount: str, unit: str, side: str | None) -> Meaning:
    size = Fraction(1, 2) if amount == "half" else Fraction(amount)
    return {"penetration": Depth(size, unit, side)}


def _percent(amount: str, side: str | None = "dealt") -> Meaning:
    return {"penetration": Depth(Fraction(amount) / 100, "shoe", side)}


def _fraction(over: str, under: str, side: str | None = None) -> Meaning:
    return {"penetration": Depth(Fraction(over) / int(under), "shoe", side, int(under))}


def _slash(over: str, under: str) -> Meaning:
    """`6/5` is what a blackjack pays, and `5/6` is how much is dealt."""
    if over.isdecimal() and int(over) >= int(under):
        return {"blackjack_pays": f"{int(over)}:{int(under)}"}
    return _fraction(over, under)


_N = r"(\d{1,4}(?:\.\d{1,20})?|\.\d{1,20})"
_SIZE = r"(\d{1,3}(?:\.\d{1,9})?|\.\d{1,9}|\d/[1-9]|half)"
_OVER = rf"{_N}/(0*[1-9]\d{{0,2}})"
_CHIPS = r"(\$?\d{1,9}k?)"
_CUT = "(?:cut|cutoff|cut card|behind(?: cut(?: card)?)?)"
_PAYS = "(?:blackjack(?: 21)? pay|pay blackjack|blackjack|pay)"
_DOUBLE = "(?:double|dd)"
_SURRENDER = "surrender(?:(?: any)? 2 card)?"
_ANY_UP_CARD = "(?:vs )?any(?: dealer)?(?: card| upcard)?"
_AN_ACE_UP = "(?: vs| when| if)?(?: dealer)?(?: show| shows| exposed)? ace(?: exposed)?"
_NOT_ACES = (
    f"(?:(?:(?:{_ANY_UP_CARD} )?except|{_ANY_UP_CARD} but|unless|(?:but )?no(?= vs| when| if))"
    f"{_AN_ACE_UP}|(?:vs )?(?:dealer )?2-10)"
)
_PAIRS = "(?: any)?(?: pair)?"
_LATE_SURRENDER: Meaning = {"surrender": "late", "surrender_against_ace": False}
_EARLY_SURRENDER: Meaning = {"surrender": "early", "surrender_against_ace": False}

_SHOE = (
    Phrase(r"(\d+) ?(?:dk?|decks?)(?: shoe| blackjack)?", lambda decks: {"decks": decks}),
    Phrase(r"(?:number )?deck(?: card)? (\d+)", lambda decks: {"decks": decks}),
    Phrase("sp21", {"preset": "spanish"}),  # Before `SP3`, whose number it would be taken for.
    Phrase("sd", {"decks": 1}),
    Phrase("dd", {"decks": 2}),
    Phrase("(?:(?:48|spanish) card|spanish) deck", {"pack": "spanish"}),
    Phrase(r"(\d) spanish deck", lambda decks: {"decks": decks, "pack": "spanish"}),
    Phrase("52 card deck", {"pack": "standard"}),
    Phrase(
        r"(\d) (?:52 card deck|deck 52 card(?: each)?)", lambda n: {"decks": n, "pack": "standard"}
    ),
    Phrase(
        "csm|continuous(?:ly)?(?: shuffle)?(?: machine)?|shuffle (?:after )?(?:every|each)"
        " (?:round|hand)",
        {"penetration": Depth(Fraction(0), "shoe", "dealt")},
        {},
    ),
    Phrase(rf"{_N}%", _percent),
    Phrase(rf"{_N}% (?:deck |shoe )?pen|(?:deck |shoe )?pen {_N}%|pen (\d\d)|(\d\d) pen", _percent),
    Phrase(r"pen (0?\.\d{1,9})|(0?\.\d{1,9}) pen", lambda share: _depth(share, "shoe", None)),
    Phrase(r"pen ([1-8]\.\d\d?)|([1-8]\.\d\d?) pen", lambda decks: _depth(decks, "deck", None)),
    Phrase(rf"(?:cut|cut card|shuffle) {_N}%|{_N}% cut", lambda amount: _percent(amount, None)),
    Phrase(rf"{_OVER}(?: deck)? pen|pen {_OVER}(?: deck)?", _fraction),
    Phrase(rf"{_N}/([68]) deck", _fraction),
    Phrase(rf"{_N}/([68]) {_CUT}|{_CUT} {_N}/([68])", partial(_fraction, side="cut")),
    Phrase(_OVER, _slash),
    Phrase(rf"{_SIZE} (deck|card) {_CUT}|{_CUT} {_SIZE} (deck|card)", partial(_depth, side="cut")),
    Phrase(rf"{_CUT} {_SIZE}|{_SIZE} {_CUT}", lambda amount: _depth(amount, "deck", "cut")),
    Phrase(rf"{_SIZE} (deck|card) pen|pen {_SIZE} (deck|card)", partial(_depth, side=None)),
    Phrase(
        rf"([2-8]) deck {_CUT} {_SIZE} deck",
        lambda decks, amount: {"decks": decks, **_depth(amount, "deck", "cut")},
    ),
    Phrase(r"(\d) deck pen (?:shoe|faceup|facedown|by hand)", lambda decks: {"decks": decks}),
    Phrase(rf"(\d) deck pen {_N}%", lambda decks, amount: {"decks": decks, **_percent(amount)}),
    Phrase(rf"(\d) deck pen {_OVER}", lambda decks, *ratio: {"decks": decks, **_fraction(*ratio)}),
    Phrase(r"burn (\d+)(?: card)?|(\d+) (?:card burn|burn card)", lambda n: {"burn": n}),
    Phrase(r"(\d+) seat|seat (\d+)", lambda seats: {"seats": seats}),
)
_MONEY = (
    Phrase(rf"(?:bet )?(\$\d{{1,9}}k?)(?: / |[ -]){_CHIPS}(?: bet)?", _limits),
    Phrase(r"bet (\d{1,9})-(\d{1,9}k?)|(\d{1,9})-([5-9]0|[1-9]\d{2,8}|\d{1,4}k)(?: bet)?", _limits),
    Phrase(
        rf"min(?: bet)? {_CHIPS}|{_CHIPS} min(?: bet)?|(\$\d{{1,9}}k?)",
        lambda amount: {"min_bet": _chips(amount)},
    ),
    Phrase(
        rf"max(?: bet)? {_CHIPS}|{_CHIPS} max(?: bet)?",
        lambda amount: {"max_bet": _chips(amount)},
    ),
    Phrase(
        rf"(?:{_PAYS} )?(?:(\d+):(\d+)|([1-7])-([1-5]))(?: {_PAYS})?|"
        rf"{_PAYS} (\d)/(\d)|(\d)/(\d) {_PAYS}",
        lambda wins, bet: {"blackjack_pays": f"{wins}:{bet}"},
    ),
    Phrase(f"21e|{_PAYS} even money|even money {_PAYS}", {"blackjack_pays": "1:1"}),
    # An ace and a ten after a split are an ordinary 21 in every game.
    Phrase(
        "(?:split ace(?: blackjack)?|blackjack after split(?: ace)?) pay (?:1:1|even money)", {}
    ),
    _switch("insurance(?:(?: pay)? 2[-:/]1)?", "insurance"),
    _switch("ni", "insurance", False),
)
_DEALER = (
    _switch(
        "(?:dealer )?(?:h ?17|hs17|hit ?s?17|hit (?:any )?soft ?17|soft 17 hit|stand hard 17)|"
        "dealer hit or stand soft 17 hit",
        "hit_soft_17",
    ),
    _switch(
        "(?:dealer )?(?:s ?17|ss17|stand ?s17|stand (?:any|(?:any )?soft) ?17|soft 17 stand)|"
        "dealer hit or stand soft 17 stand|"
        "(?:dealer )?stand (?:hard(?: 17)? (?:and|or) soft|soft(?: 17)? (?:and|or) hard) 17",
        "hit_soft_17",
        False,
    ),
    Phrase("(?:dealer )?stand ?17(?: or (?:more|higher|above))?", {"hit_soft_17": (False, True)}),
    Phrase("(?:dealer )?hit 16(?: or less)?", {}),
    _either(
        "(?:dealer |american |us )?peek(?: blackjack)?"
        "(?: (?:ace (?:or|and|/) 10|10 (?:or|and|/) ace)(?: exposed)?)?"
        "(?: blackjack)?|(?:dealer |american |us )?hole ?card",
        "hole_card",
        "peek",
        ("none", "none-original-bets"),
    ),
    _either(
        "e?nhc|euro(?:pean)? (?:style )?(?:no hole ?card|no-hole-card|no peek)",
        "hole_card",
        ("none", "none-original-bets"),
        "peek",
    ),
    _either(
        "obo|(?:lose )?original bet(?: lose)?(?: vs)?(?: dealer blackjack)?",
        "hole_card",
        "none-original-bets",
        "none",
    ),
    Phrase(
        "lose (?:any(?: bet)?|total bet|double and split|split and double)(?: vs)?"
        "(?: dealer blackjack)?",
        {"hole_card": "none"},
    ),
    Phrase(
        "(?:both )?dealer card (?:exposed|faceup)|exposed hole ?card|"
        "(?:dealer )?hole ?card (?:exposed|faceup)",
        {"hole_card": "exposed"},
    ),
    _either("22p|(?:dealer )?(?:push ?22|22 push)|push dealer 22", "dealer_22", "push", "bust"),
    _either("(?:dealer win|lose)(?: any)? tie|tie lose|tie go dealer", "ties", "lose", "push"),
    Phrase(
        "dealer win(?: any)? tie except blackjack",
        {"ties": "lose", "tied_naturals": ("win", "push")},
    ),
    Phrase("tied blackjack push|blackjack tie push", {"tied_naturals": "push"}),
    Phrase("tie push", {"ties": "push"}),
    _either(
        "21w|blackjack win(?: tie)?|tied blackjack win|win tied blackjack|"
        "blackjack beat dealer blackjack",
        "tied_naturals",
        "win",
        "push",
    ),
    _switch("21 win|21 beat dealer 21", "twenty_one_wins"),
    _either("spanish bonus", "bonuses", "spanish", "none"),
    Phrase("no bonus", {"bonuses": "none"}),
    Phrase(
        r"(\d+)cc|(\d+) card charlie(?: win)?(?: pay (?:1:1|even money))?",
        lambda cards: {"charlie": cards},
        {"charlie": 0},
    ),
)
_DOUBLING = (
    Phrase(
        f"doa|da2|d2|doa2|{_DOUBLE} any(?: total| hand|(?: original)? 2(?: card)?)?|double 2 card|"
        "any 2(?: card)? double",
        {"double_on": "any"},
    ),
    Phrase(
        f"{_DOUBLE} any(?: 2(?: card)?)? (?:(?:but )?no|except) after split",
        {"double_on": "any", "double_after_split": False},
    ),
    Phrase(f"d9-11|{_DOUBLE} (?:total )?9-11", {"double_on": "9-11"}),
    Phrase(f"do?9|{_DOUBLE} hard (?:total )?9-11", {"double_on": "hard-9-11"}),
    Phrase(f"do?10|d10-11|{_DOUBLE} (?:hard )?(?:total )?10-11", {"double_on": "hard-10-11"}),
    _switch(f"das|ds|ddas|{_DOUBLE} after (?:any )?split(?: pair)?", "double_after_split"),
    Phrase(
        f"(?:das|{_DOUBLE} after split) except(?: split)? ace",
        {"double_after_split": True, "double_split_aces": False},
    ),
    Phrase(
        f"{_DOUBLE} any(?: 2(?: card)?)? (?:and|including|even) after split",
        {"double_on": "any", "double_after_split": True},
    ),
    _switch("ndas|nds", "double_after_split", False),
    _switch(f"dsa|{_DOUBLE} (?:after )?split ace", "double_split_aces"),
    _either(
        f"da|dba|dax|{_DOUBLE} (?:any (?:number )?card|any 2 or more card)",
        "double_cards",
        "any",
        "two",
    ),
    Phrase(
        "ddr|(?:double )?rescue|surrender after double",
        {"rescue": True, "double_face_down": False},
        {"rescue": False},
    ),
    _switch("double(?: card)?(?: pen)? facedown|facedown double", "double_face_down"),
    _switch("double(?: card)?(?: pen)? faceup|faceup double", "double_face_down", False),
    _either("free double(?:(?: hard)? 9-11)?", "free_doubles", "hard-9-11", "none"),
)
_SPLITTING = (
    Phrase(
        rf"sp(\d+)|rs([34])|(?:max )?(\d+) ?hands?(?: max)?|"
        rf"(?:re)?split{_PAIRS}(?: make| form)?(?: max| total)? (\d)(?: hand)?",
        lambda hands: {"max_hands": hands},
    ),
    Phrase(
        rf"spl(\d)|(?:max )?([1-3]) split|split{_PAIRS}(?: max)? ([1-3]) time|"
        rf"resplit{_PAIRS} (3) time",
        lambda splits: {"max_hands": int(splits) + 1},
    ),
    Phrase(f"nrs|nrsp|split{_PAIRS} once", {"max_hands": 2}),
    Phrase(f"split{_PAIRS} twice|resplit{_PAIRS} once", {"max_hands": 3}),
    _either(f"rsp?|resplit{_PAIRS}", "max_hands", (4, 3), 2),
    _either("split(?: any pair)?", "max_hands", (), 1),
    Phrase(
        r"(?:re)?split(?: pair)? (\d)(?: hand)? (except|including) ace",
        lambda hands, aces: {"max_hands": hands, "resplit_aces": aces == "including"},
    ),
    Phrase(
        f"(?:re)?split{_PAIRS} 3 time (except|including) ace",
        lambda aces: {"max_hands": 4, "resplit_aces": aces == "including"},
    ),
    Phrase(
        f"resplit{_PAIRS} (except|including) ace",
        lambda aces: {"max_hands": (4, 3), "resplit_aces": aces == "including"},
    ),
    _switch("rsa|resplit (?:split )?ace|(?:split )?ace resplit", "resplit_aces"),
    Phrase("(?:rsa|resplit ace) 4(?: hand)?|rsa4", {"resplit_aces": True, "max_hands": 4}),
    _switch("nrsa|spa1|(?:split ace|ace split|ace) once", "resplit_aces", False),
    _switch("hsa|hit (?:after )?split ace|split ace hit", "hit_split_aces"),
    _switch(
        "nhsa|1 card(?: each| after)? split ace|split ace(?: pen)? 1 card(?: each)?",
        "hit_split_aces",
        False,
    ),
    Phrase(
        "(?:hit (?:or|and) resplit|resplit (?:or|and) hit)(?: split)? ace",
        {"hit_split_aces": True, "resplit_aces": True},
        {"hit_split_aces": False, "resplit_aces": False},
    ),
    Phrase(
        "(?:hit (?:or|and) double|double (?:or|and) hit)(?: after)? split ace",
        {"hit_split_aces": True, "double_split_aces": True},
        {"hit_split_aces": False, "double_split_aces": False},
    ),
    Phrase(
        "(?:split ace|ace split) once and 1 card(?: each)?",
        {"resplit_aces": False, "hit_split_aces": False},
    ),
    _either(f"free split(?:{_PAIRS} except 10)?", "free_splits", "not-tens", "none"),
)
_SURRENDERING = (
    _either(f"lsr?|late {_SURRENDER}|surrender late", "surrender", "late", "none"),
    _either(f"esr?|(?:full )?early {_SURRENDER}|surrender early", "surrender", "early", ()),
    _either(_SURRENDER, "surrender", ("late", "early"), "none"),
    Phrase("ns|nsr|nls", {"surrender": "none"}),
    Phrase(
        f"es ?10|esxa|(?:es|early surrender) (?:(?:vs )?(?:dealer )?10|{_NOT_ACES})",
        _EARLY_SURRENDER,
    ),
    Phrase(f"ls10|lsxa|(?:ls|late surrender) {_NOT_ACES}", _LATE_SURRENDER),
    Phrase(
        f"surrender (?:{_NOT_ACES}|vs(?: dealer)? 10)",
        {**_LATE_SURRENDER, "surrender": ("late", "early")},
    ),
    Phrase(
        f"surrender(?= vs| when| if){_AN_ACE_UP}",
        {"surrender": ("late", "early"), "surrender_against_ace": True},
        {"surrender_against_ace": False},
    ),
)
_NAMES = (
    Phrase("(?:spanish|span) ?21", {"preset": "spanish"}),
    Phrase("free ?bet(?: blackjack)?", {"preset": "free-doubles"}),
    Phrase("de|dx|double exposure(?: blackjack)?", {"preset": "double-exposure"}),
    Phrase("(?:las )?vegas strip", {"preset": "vegas-strip"}),
    Phrase("(?:las )?vegas downtown|downtown (?:las )?vegas", {"preset": "downtown"}),
    Phrase("atlantic city", {"preset": "atlantic-city"}),
    Phrase("blackjack", {}),
    *(Phrase(name, {"preset": name}) for name in PRESETS),
    *(
        Phrase(re.escape(name).replace(r"\-", "[- ]") + "?(?: side bet)?", {"side_bet": name}, {})
        for name in SIDE_BETS
    ),
    Phrase(r"([a-z0-9-]+)=(\S+)", lambda option, value: {option.replace("-", "_"): value}),
)
_NOTES = (
    Phrase(
        "nm[smo]?|nmse|nso|nto|pv|pen varies|sc|shoe|pitch|hand ?held|hand shuffle|asm|notch|toke|"
        "automatic shuffle(?: machine)?|1spot|hide|double less|"
        r"\d+ tables|no even money|"
        "(?:card )?(?:pen )?face(?:up|down)|"
        r"no mid ?(?:shoe |deck )?entry|(?:house )?edge \S+%|\S+% (?:house )?edge",
        {"note": True},
    ),
)


@cache
def phrases() -> list[tuple[re.Pattern[str], Phrase]]:
    """Every phrase with its compiled pattern. Where two match the same words, the first holds."""
    groups = (_SHOE, _MONEY, _DEALER, _DOUBLING, _SPLITTING, _SURRENDERING, _NAMES, _NOTES)
    every = (phrase for group in (UNCLEAR, *groups, NOT_OFFERED) for phrase in group)
    return [(re.compile(phrase.pattern), phrase) for phrase in every]
