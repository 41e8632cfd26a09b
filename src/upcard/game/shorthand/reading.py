"""Making a game of a description's statements, and saying what had to be assumed."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from upcard.game.errors import RulesError
from upcard.game.offers import MAX_BET
from upcard.game.presets import PRESETS
from upcard.game.remarks import remark
from upcard.game.rules import OPTIONS, Rules, with_options
from upcard.game.shorthand.assumed import (
    meanings_chosen,
    part_of_a_game,
    preset_assumed,
    without_effect,
)
from upcard.game.shorthand.depth import Depth
from upcard.game.shorthand.statements import Statement, read_statements
from upcard.game.text import printable, quote

MAX_SHORTHAND = 500
FOR_THE_USUAL_GAME = "For the usual casino game,"
_LEAST_BARE_PENETRATION = 0.05
_NOT_OPTIONS = ("side_bet", "note", "lacking", "part_of", "taken_as")


@dataclass(frozen=True)
class Description:
    """A game as it was read from a user's words."""

    text: str
    rules: Rules
    start: str
    """The preset that the words change."""
    written: Mapping[str, str]
    """The user's words for each option that they set, and for `preset` if they named one."""
    notes: tuple[str, ...] = ()
    """Remarks on how the words were taken."""

    def remarks(self, rules: Rules, settled: Collection[str] = ()) -> Iterator[str]:
        """What to tell the user about `rules`, in which the `settled` options were set later."""
        yield from self.notes
        said = {*self.written, *settled}
        if "preset" not in said and self.start == "classic":
            yield from _classic_assumed(self.text, said)
        elif "preset" in said and len(self.written) > 1:
            yield from preset_assumed(self.written["preset"], self.start, said)
        yield from part_of_a_game(rules, self.written, said)
        for option, reason in without_effect(rules):
            if option in said:
                words = self.written.get(option, option.replace("_", " "))
                yield f"{quote(words)} has no effect, as {reason}."


def parse_shorthand(text: str, start: str = "classic") -> Rules:
    """The rules that the words describe: `start`, or a preset among them, changed by the rest."""
    described = read_description(text, start)
    for sentence in described.remarks(described.rules):
        remark(sentence)
    return described.rules


def read_description(text: str, start: str) -> Description:
    """As `parse_shorthand`, but the remarks are left for the caller to make."""
    if text in PRESETS:
        return Description(text, PRESETS[text], text, {"preset": text})
    statements = _statements(text)
    # Words that change the classic game keep their released meaning.
    if is_as_players_mean := start != "classic":
        statements = list(_as_players_mean(statements))
    values, written = _agreed(statements)
    if not (values or any(statement.meaning for statement in statements)):
        raise RulesError("No rules were given. Name a preset, such as classic.")
    depth = values.get("penetration")
    if isinstance(depth, Depth) and depth.may_be_the_shoe and not {"decks", "preset"} & {*values}:
        raise RulesError(f"{quote(written['penetration'])} needs the size of the shoe, such as 6D.")
    start = str(values.pop("preset", start))
    side_bets = {each.meaning["side_bet"] for each in statements if "side_bet" in each.meaning}
    if side_bets:
        values["side_bets"] = list(side_bets)
    notes = list(_fill_in(values, written, PRESETS[start]))
    notes += [
        f"{quote(words)} was taken as {meaning['taken_as']}."
        for words, meaning in statements
        if "taken_as" in meaning
    ]
    if is_as_players_mean:
        notes += meanings_chosen(written)
    kinds = {each.meaning["surrender"] for each in statements if "surrender" in each.meaning}
    if kinds == {("late", "early")}:
        notes += _choose_surrender(values, written["surrender"], PRESETS[start])
    if left_out := [quote(each.written) for each in statements if "note" in each.meaning]:
        notes.append(f"Left out, as no rule of play changes: {', '.join(left_out)}.")
    return Description(text, _changed(PRESETS[start], values, written), start, written, (*notes,))


def options_in_words(rules: Rules, text: str) -> dict[str, object]:
    """The options that a few words would change in these rules, or none if they are no phrase."""
    try:
        statements = _statements(text)
        values, written = _agreed(statements if len(statements) == 1 else ())
    except RulesError:
        return {}
    if isinstance(depth := values.get("penetration"), Depth):
        return {"penetration": depth.share(rules, quote(written["penetration"]))}
    return values


def _statements(text: str) -> list[Statement]:
    if len(text) > MAX_SHORTHAND:
        raise RulesError(f"Shorthand is limited to {MAX_SHORTHAND} characters. Use a rules file.")
    statements = read_statements(text)
    presets = {each.meaning["preset"] for each in statements if "preset" in each.meaning}
    for written, meaning in statements:
        if "unclear" in meaning:
            raise RulesError(f"{quote(written)} can be read in two ways. {meaning['unclear']}")
        if "lacking" in meaning and meaning.get("part_of") not in presets:
            raise RulesError(
                f"{quote(written)} means {meaning['lacking']}, which is not offered. "
                "Leave it out to get the game without it."
            )
    return list(statements)


def _as_players_mean(statements: list[Statement]) -> Iterator[Statement]:
    """The statements, with a few kinds of word taken as a casino's listing means them."""
    has_decks = any("decks" in statement.meaning for statement in statements)
    for place, (written, meaning) in enumerate(statements):
        follows_side_bet = place and "side_bet" in statements[place - 1].meaning
        beside = statements[max(place - 1, 0) : place + 2]
        depth = meaning.get("penetration")
        if isinstance(depth, Depth) and re.fullmatch(r"[\d.]+ ?%", written):
            if 0 < depth.amount < _LEAST_BARE_PENETRATION:
                meaning = {"note": True}  # It is the listing's house edge.
        elif meaning.get("preset") == "no-hole-card" and has_decks:
            meaning = {"hole_card": ("none", "none-original-bets")}
        elif re.fullmatch(r"(?!1/)(\d+)/\1", written):
            raise RulesError(f"{quote(written)} is unclear. Write 100% dealt, or 1:1 for a payout.")
        elif follows_side_bet and re.fullmatch(r"(?i)(pays? )?\d+ ?(:|to) ?1", written):
            raise RulesError(
                f"{quote(written)} may be the side bet's odds, which only a rules file can give. "
                "If it is what a blackjack pays, write 'blackjack pays' before it."
            )
        elif follows_side_bet and meaning.keys() & {"min_bet", "max_bet"}:
            meaning = {**meaning, "taken_as": "a limit of the table, not of the side bet"}
        elif _is_insurance_odds(written, beside):
            meaning = {"taken_as": "what insurance pays"}
        elif meaning.get("free_doubles") and len(statements) == 1 and "9" not in written:
            meaning = {"preset": "free-doubles"}
        yield Statement(written, meaning)


def _is_insurance_odds(written: str, beside: Iterable[Statement]) -> bool:
    """Whether these are the odds that a felt prints before, after or below `Insurance`."""
    is_two_to_one = re.fullmatch(r"(?i)(pays? )?2 ?(:|-|to) ?1", written)
    return bool(is_two_to_one) and any(each.meaning.get("insurance") for each in beside)


def _agreed(statements: Iterable[Statement]) -> tuple[dict[str, object], dict[str, str]]:
    """The one value for each option that all the statements allow, and the words that set it."""
    allowed: dict[str, tuple[object, ...]] = {}
    written: dict[str, str] = {}
    for words, meaning in statements:
        for option, value in meaning.items():
            if option in _NOT_OPTIONS or value == ():
                continue
            values = _choices(option, value)
            allowed[option] = tuple(each for each in allowed.get(option, values) if each in values)
            if not allowed[option]:
                raise RulesError(
                    f"{quote(written[option])} and {quote(words)} contradict each other. Keep one."
                )
            written.setdefault(option, words)
    return {option: values[0] for option, values in allowed.items()}, written


def _choices(option: str, value: object) -> tuple[object, ...]:
    if option == "preset" or isinstance(value, Depth):
        return (value,)
    values = value if isinstance(value, tuple) else (value,)
    return tuple(OPTIONS[option].read(option, each) for each in values)


def _fill_in(values: dict[str, object], written: Mapping[str, str], start: Rules) -> Iterator[str]:
    """Add the options that the stated ones imply, and yield a remark for each."""
    depth = values.get("penetration")
    decks = depth.decks() if isinstance(depth, Depth) else None
    if decks and decks != start.decks and "decks" not in values:
        values["decks"] = decks
        yield f"{quote(written['penetration'])} was taken to mean a shoe of {decks} decks."
    least, most = values.get("min_bet"), values.get("max_bet")
    if isinstance(least, int) and most is None and least >= start.max_bet:
        values["max_bet"] = most = min(least * 20, MAX_BET)
        yield f"No maximum bet was given, so it is {most:,}."


def _choose_surrender(values: dict[str, object], written: str, start: Rules) -> Iterator[str]:
    """Settle a surrender that is not called early or late, in a game with no hole card.

    Such a casino takes the half bet at once. Where it bars that against an ace, the rule is ES10.
    """
    if values.get("hole_card", start.hole_card) not in ("none", "none-original-bets"):
        return
    if values.get("surrender_against_ace") is False:
        values["surrender"] = "early"
        yield (
            f"With no hole card, {quote(written)} was taken as ES10. "
            "If a dealer's blackjack still takes the whole bet, write 'late surrender'."
        )
    else:
        yield (
            f"{quote(written)} was taken as late surrender, which a dealer's blackjack overrides. "
            "Most games with no hole card have ES10 instead: early, but not against an ace."
        )


def _changed(rules: Rules, values: Mapping[str, object], written: Mapping[str, str]) -> Rules:
    depth = values.get("penetration")
    if not isinstance(depth, Depth):
        return with_options(rules, values)
    rules = with_options(rules, {**values, "penetration": 0})
    return replace(rules, penetration=depth.share(rules, quote(written["penetration"])))


def _classic_assumed(text: str, said: Collection[str]) -> Iterator[str]:
    """What words that change `classic` leave unlike the usual casino game."""
    assumed = {"double_on": "doubles only on 9 to 11", "max_hands": "no resplits"}
    if silent := [rule for option, rule in assumed.items() if option not in said]:
        words = printable(" ".join(text.split()))
        yield (
            f"'{words}' was read as the classic game, with {' and '.join(silent)}. "
            f"{FOR_THE_USUAL_GAME} write 'usual {words}'."
        )
