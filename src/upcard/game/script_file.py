"""Scripted rounds as JSON, one round a line."""

import json
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from upcard.game.actions import parse_action
from upcard.game.cards import parse_cards
from upcard.game.errors import UpcardError
from upcard.game.load import parse_rules
from upcard.game.money import Cents, as_number, parse_chips
from upcard.game.options import known_name
from upcard.game.presets import CLASSIC
from upcard.game.remarks import collected
from upcard.game.rules import Rules, options_of
from upcard.game.script import Script, replay
from upcard.game.seat import Bet
from upcard.game.text import printable, quote, read_text

MAX_FILE_BYTES = 256 * 1024 * 1024
MAX_LINE_LENGTH = 20_000

_KEYS = ("name", "rules", "cards", "bets", "chips", "players", "side_bets", "actions")
_FOR_THE_READER = ("net", "cards_used")


def script_lines(path: Path) -> Iterator[tuple[int, str]]:
    """As `lines_in`, for the file at a path."""
    return lines_in(read_text(path, MAX_FILE_BYTES), printable(str(path)))


def lines_in(text: str, name: str) -> Iterator[tuple[int, str]]:
    """Each round's JSON in a file, with its line's number. Blank lines and comments are skipped.

    A file that is one JSON list of rounds, or one round over several lines, reads too; its
    rounds are numbered from 1.
    """
    rounds = _as_one_document(text)
    lines = text.split("\n") if rounds is None else [json.dumps(entry) for entry in rounds]
    found = False
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.lstrip().startswith(("#", "//", "```")):
            found = True
            yield number, line
    if not found:
        raise UpcardError(f"{name} holds no round. Write one round a line, as JSON.")


def _as_one_document(text: str) -> list[Any] | None:
    first_line = text.lstrip().partition("\n")[0].rstrip()
    if not first_line.startswith("[") and first_line.endswith("}"):
        return None
    try:
        document = _load_json(text)
    except UpcardError:
        return None
    return document if isinstance(document, list) else [document]


def parse_script(line: str) -> Script:
    """The round on one line of JSON."""
    if len(line) > MAX_LINE_LENGTH:
        raise UpcardError(f"A round is limited to {MAX_LINE_LENGTH:,} characters. Shorten it.")
    return script_from_json(_load_json(line.strip()))


def _load_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except UpcardError:
        raise
    except json.JSONDecodeError as error:
        cause = f"{error.msg} at column {error.colno}"
    except (ValueError, RecursionError):
        cause = "a number is too long or the nesting too deep"
    raise UpcardError(f"This is not a round: {cause}. Write one whole round a line, as JSON.")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entry: dict[str, Any] = {}
    for key, value in pairs:
        if key in entry:
            raise UpcardError(f"The key {quote(key)} is given twice. Keep one.")
        entry[key] = value
    return entry


def script_from_json(entry: object) -> Script:
    """The round that a JSON object describes."""
    if not isinstance(entry, Mapping):
        raise UpcardError('A round is a JSON object with "cards", "bets" and "actions".')
    keys = (*_KEYS, *_FOR_THE_READER)
    given = _without_repeats(
        [(known_name(key, keys, "a key of a round"), value) for key, value in entry.items()]
    )
    given = {key: value for key, value in given.items() if value is not None}
    for key in ("cards", "bets"):
        if key not in given:
            raise UpcardError(f'The round has no "{key}". Add them.')
    cards = given["cards"]
    bets = _read_bets(given)
    return Script(
        rules=_read_rules(json.dumps(given.get("rules", {}))),
        cards=parse_cards(
            cards if isinstance(cards, str) else " ".join(map(str, _list(given, "cards")))
        ),
        bets=bets,
        actions=tuple(parse_action(str(action)) for action in _list(given, "actions")),
        chips=_read_chips(given, bets),
        name=str(given.get("name", "")),
    )


@lru_cache(maxsize=64)
def _read_rules(options: str) -> Rules:
    with collected():  # A script means exactly what it says.
        return parse_rules(json.loads(options))


def _list(given: Mapping[str, Any], key: str) -> list[Any]:
    values = given.get(key, [])
    if not isinstance(values, list):
        raise UpcardError(f'"{key}" must be a list, in square brackets, not {quote(values)}.')
    return values


def _by_seat(given: Mapping[str, Any], key: str) -> list[Any] | None:
    if key not in given:
        return None
    values, seats = _list(given, key), len(given["bets"])
    if len(values) != seats:
        raise UpcardError(f'"{key}" needs one entry for each bet: {seats}, not {len(values)}.')
    return values


def _read_bets(given: Mapping[str, Any]) -> tuple[Bet, ...]:
    amounts = _list(given, "bets")
    players = _by_seat(given, "players") or range(1, len(amounts) + 1)
    side_bets = _by_seat(given, "side_bets") or [{}] * len(amounts)
    if not all(isinstance(stakes, Mapping) for stakes in side_bets):
        raise UpcardError('Each entry of "side_bets" is an object, such as {"21+3": 5} or {}.')
    return tuple(
        Bet(seat, _amount(amount), str(player), tuple((n, _amount(stakes[n])) for n in stakes))
        for seat, (amount, player, stakes) in enumerate(
            zip(amounts, players, side_bets, strict=True), 1
        )
    )


def _read_chips(
    given: Mapping[str, Any], bets: tuple[Bet, ...]
) -> tuple[tuple[str, Cents], ...] | None:
    amounts = _by_seat(given, "chips")
    if amounts is None:
        return None
    chips: dict[str, Cents] = {}
    for bet, amount in zip(bets, map(_amount, amounts), strict=True):
        if chips.setdefault(bet.player, amount) != amount:
            raise UpcardError('The seats of one player share their "chips". Give each the same.')
    return tuple(chips.items())


def _amount(value: object) -> Cents:
    return parse_chips(str(value))


def script_to_json(script: Script) -> dict[str, Any]:
    """The round as JSON, with its right answers. Seats close up, and players become numbers."""
    state, bets = replay(script), script.bets
    players = list(dict.fromkeys(bet.player for bet in bets))
    entry: dict[str, Any] = {"name": script.name} if script.name else {}
    entry["rules"] = options_of(script.rules, unless_as_in=CLASSIC)
    entry["cards"] = " ".join(map(str, script.cards))
    entry["bets"] = [as_number(bet.amount) for bet in bets]
    if script.chips is not None:
        entry["chips"] = [as_number(dict(script.chips)[bet.player]) for bet in bets]
    if len(players) < len(bets):
        entry["players"] = [players.index(bet.player) + 1 for bet in bets]
    if any(bet.side_bets for bet in bets):
        entry["side_bets"] = [{n: as_number(stake) for n, stake in bet.side_bets} for bet in bets]
    entry["actions"] = [str(action) for action in script.actions]
    return entry | {"net": [as_number(net) for net in state.net], "cards_used": len(state.cards)}
