"""The record of a round: its script, and what a review or an audit needs besides."""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from upcard.game.actions import parse_action
from upcard.game.cards import parse_cards
from upcard.game.load import parse_rules
from upcard.game.money import Cents
from upcard.game.presets import CLASSIC
from upcard.game.rules import Rules, options_of
from upcard.game.script import Script
from upcard.game.seat import Bet, button_of
from upcard.store.documents import Document


class Who(NamedTuple):
    """Someone at a table: a stored player, or a bot whose id means nothing elsewhere."""

    id: str
    name: str
    bot: bool = False


@dataclass(frozen=True)
class RoundRecord:
    """`who` and `net` go with `script.bets`, which are in their order of play.

    `timeouts` are places in `script.actions`.
    """

    table: str
    number: int
    shoe: int
    position: int
    """How many cards had left the shoe before the deal, burned ones included."""
    at: float
    script: Script
    who: tuple[Who, ...]
    timeouts: tuple[int, ...]
    net: tuple[Cents, ...]


def record_to_document(record: RoundRecord) -> dict[str, Any]:
    script = record.script
    chips = dict(script.chips or ())
    return {
        "table": record.table,
        "number": record.number,
        "shoe": record.shoe,
        "position": record.position,
        "at": record.at,
        "rules": rules_to_document(script.rules),
        "cards": " ".join(map(str, script.cards)),
        "seats": [
            dict(bet_to_document(bet), name=who.name, bot=who.bot, chips=chips[bet.player], net=net)
            for bet, who, net in zip(script.bets, record.who, record.net, strict=True)
        ],
        "actions": [str(action) for action in script.actions],
        "timeouts": record.timeouts,
    }


def record_from_document(document: Document) -> RoundRecord:
    seats = document["seats"]
    bets = tuple(map(bet_from_document, seats))
    script = Script(
        rules_from_document(document["rules"]),
        parse_cards(document["cards"]),
        bets,
        tuple(map(parse_action, document["actions"])),
        tuple({seat["player"]: seat["chips"] for seat in seats}.items()),
        button=button_of(bets),
    )
    return RoundRecord(
        table=document["table"],
        number=document["number"],
        shoe=document["shoe"],
        position=document["position"],
        at=document["at"],
        script=script,
        who=tuple(Who(seat["player"], seat["name"], seat["bot"]) for seat in seats),
        timeouts=tuple(document["timeouts"]),
        net=tuple(seat["net"] for seat in seats),
    )


def bet_to_document(bet: Bet) -> dict[str, Any]:
    stored = {"seat": bet.seat, "player": bet.player, "bet": bet.amount, "side_bets": bet.side_bets}
    return stored | {"secret": True} if bet.secret else stored


def bet_from_document(document: Document) -> Bet:
    side_bets = tuple((name, stake) for name, stake in document["side_bets"])
    secret = document.get("secret", False)
    return Bet(document["seat"], document["bet"], document["player"], side_bets, secret)


@lru_cache(maxsize=256)
def rules_to_document(rules: Rules) -> Document:
    return options_of(rules, unless_as_in=CLASSIC)


def rules_from_document(options: Document) -> Rules:
    return _rules_from_json(json.dumps(options))


@lru_cache(maxsize=64)
def _rules_from_json(options: str) -> Rules:
    return parse_rules(json.loads(options))
