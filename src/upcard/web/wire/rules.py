"""A game described, and the form that makes one."""

from functools import cache, lru_cache
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from upcard.coach.formatting import game_words
from upcard.game import explain
from upcard.game.offers import Offer, Offers
from upcard.game.options import OneOf, Ratio, Share, Switch, Whole
from upcard.game.presets import PRESETS, preset_name
from upcard.game.rules import OPTIONS, Rules, options_of
from upcard.game.shorthand import describe_game, shorthand
from upcard.game.side_bets import SIDE_BETS
from upcard.solver.side_bets import price_side_bet
from upcard.strategy.count import COUNTS
from upcard.web.wire.wording import choice_title, option_title


class SectionOut(TypedDict):
    title: str
    text: str


class LineOut(TypedDict):
    line: str
    odds: int
    chance: float


class SideBetOut(TypedDict):
    """`ev` is for each chip staked, from a full shoe."""

    name: str
    title: str
    about: str
    min_bet: int
    max_bet: int
    pays: list[LineOut]
    ev: float


class RulesOut(TypedDict):
    """`description` is the whole game in a line; `shorthand` has only the rules of play."""

    name: str
    preset: str | None
    shorthand: str
    description: str
    options: dict[str, Any]
    felt: list[str]
    words: list[SectionOut]
    side_bets: list[SideBetOut]


class ChoiceOut(TypedDict):
    value: str | int
    title: str


class OptionOut(TypedDict):
    name: str
    title: str
    kind: Literal["switch", "whole", "share", "choice", "side-bets"]
    min: NotRequired[int]
    max: NotRequired[int]
    choices: NotRequired[list[ChoiceOut]]


class CatalogueOut(TypedDict):
    presets: list[RulesOut]
    options: list[OptionOut]
    counts: list[str]


@lru_cache(maxsize=256)
def rules_out(rules: Rules) -> RulesOut:
    """Pricing a side bet takes a while, so with any on offer this belongs in the worker."""
    return {
        "name": game_words(rules),
        "preset": preset_name(rules),
        "shorthand": shorthand(rules),
        "description": describe_game(rules),
        "options": options_of(rules),
        "felt": explain.felt_lines(rules),
        "words": [{"title": title, "text": text} for title, text in explain.sections(rules)],
        "side_bets": [_side_bet(offer, rules) for offer in rules.side_bets],
    }


@cache
def catalogue_out() -> CatalogueOut:
    return {
        "presets": [rules_out(rules) for rules in PRESETS.values()],
        "options": [_option(name) for name in OPTIONS],
        "counts": list(COUNTS),
    }


def _side_bet(offer: Offer, rules: Rules) -> SideBetOut:
    bet, price = SIDE_BETS[offer.name], price_side_bet(offer, rules)
    return {
        "name": bet.name,
        "title": bet.title,
        "about": bet.about,
        "min_bet": offer.min_bet,
        "max_bet": offer.max_bet,
        "pays": [
            {"line": line, "odds": odds, "chance": price.chances[line]} for line, odds in offer.pays
        ],
        "ev": price.ev,
    }


def _option(name: str) -> OptionOut:
    out: OptionOut = {"name": name, "title": option_title(name), "kind": "choice"}
    match OPTIONS[name]:
        case Switch():
            out["kind"] = "switch"
        case Share():
            out["kind"], out["min"], out["max"] = "share", 0, 1
        case Whole(low, high, or_zero=True):
            out["choices"] = [
                {"value": value, "title": str(value or "Off")}
                for value in (0, *range(low, high + 1))
            ]
        case Whole(low, high):
            out["kind"], out["min"], out["max"] = "whole", low, high
        case OneOf(words) | Ratio(words):
            out["choices"] = [{"value": word, "title": choice_title(name, word)} for word in words]
        case Offers():
            out["kind"] = "side-bets"
            out["choices"] = [{"value": bet.name, "title": bet.title} for bet in SIDE_BETS.values()]
    return out
