"""Which play goes on each side of an index, where a list names only one of them or neither."""

import re
from typing import NamedTuple

from upcard.game.actions import Verb
from upcard.game.cards import ACE, TEN
from upcard.game.errors import UpcardError
from upcard.strategy.files.index_phrase import IndexPhrase, NamedPlay, Side
from upcard.strategy.files.notes import Notes
from upcard.strategy.indices import FAB_4, IndexPlay
from upcard.strategy.rows import Kind, Row

_RISING = (Verb.DECLINE, Verb.INSURE, Verb.HIT, Verb.STAND, Verb.DOUBLE, Verb.SPLIT, Verb.SURRENDER)
"""Of two plays for one hand, a higher count favours the later."""
_EIGHTS = Row(Kind.PAIR, 8)


class WrittenIndex(NamedTuple):
    """An index as it is written. No row means insurance."""

    row: Row | None
    up: int
    phrase: IndexPhrase
    decides: Verb | None = None
    """The play that its table is about, if a title or its place in a chart says."""
    in_cell: bool = False


def settle(written: WrittenIndex, notes: Notes) -> IndexPlay:
    """The index play that is meant. Whatever had to be assumed is noted."""
    row, up, phrase = written.row, written.up, written.phrase
    indices = phrase.indices()
    if len({indices[rule] for rule in ("", "s17") if rule in indices}) > 1 and "h17" in indices:
        raise UpcardError("It gives three different counts. Keep one for H17 and one for S17.")
    index = indices.get("s17", indices.get("", indices.get("h17", 0)))
    with_h17 = indices.get("h17", indices.get("", index))
    named = _named_plays(phrase)
    first = named[0] if named else NamedPlay(_implied_play(written, index))
    second = named[1].verb if len(named) > 1 else _other_play(written, first.verb)
    side = _stated_side(named, phrase)
    rising = _rising(row, up, first.verb, second)
    if side is None and rising is None:
        # Either may be right here, so go by the custom: a negative index changes the play below it.
        side = Side.ABOVE if index >= 0 or not named else Side.BELOW
    is_above = side is Side.ABOVE if side else rising
    above, below = (first.verb, second) if is_above else (second, first.verb)
    play = IndexPlay(row, up, index, above, below, None if with_h17 == index else with_h17)
    _note(written, play, notes, named=named, is_reversed=rising not in (None, is_above))
    return play


def _note(
    written: WrittenIndex,
    play: IndexPlay,
    notes: Notes,
    *,
    named: list[NamedPlay],
    is_reversed: bool,
) -> None:
    summary, counts = play.summary(play.index), [text for _, text in written.phrase.counts]
    if {"0+", "0-"} & set(counts):
        notes.add("Took 0+ for a count of 0 or more, and 0- for any count below 0", play.name)
    if is_reversed and (unsigned := [text for text in counts if re.fullmatch(r"\d+-", text)]):
        raise UpcardError(f"'{unsigned[0]}' may be a negative number. Put its sign in front.")
    if is_reversed:
        notes.add("Read these as written, though a higher count favours the other play", summary)
    if written.in_cell or play.row is None:
        return
    if not named:
        notes.add("Where no play is named, took the usual one", summary)
    elif len(named) == 1:
        other = play.below if named[0].verb is play.at_or_above else play.at_or_above
        notes.add(f"Where one play is named, took the other to be {other}", play.name)
    changes_below = named and (named[0].verb is play.below) != named[0].is_denied
    if changes_below and _stated_side(named, written.phrase) is None:
        notes.add("Took the change to be made below the index, and not at it", summary)


def _named_plays(phrase: IndexPhrase) -> list[NamedPlay]:
    """The one or two plays that are meant, with the one that the index changes to first."""
    # Of `hit or surrender` as the usual play, the hit is the one that is always allowed.
    ordered = sorted(
        phrase.plays,
        key=lambda play: (
            play.side is None,
            play.is_usual or play.is_denied,
            play.is_usual and play.verb not in (Verb.HIT, Verb.STAND),
        ),
    )
    plays: dict[Verb, NamedPlay] = {}
    for play in ordered:
        first = plays.setdefault(play.verb, play)
        if first.side and play.side and _true_side(first) is not _true_side(play):
            raise UpcardError(
                f"It needs two different plays, but says to {play.verb} on both sides."
            )
    if sum(not (play.is_usual or play.is_denied) for play in plays.values()) > 2:
        raise UpcardError("It names more than two plays. Give one for each side of the index.")
    return list(plays.values())[:2]


def _true_side(play: NamedPlay) -> Side | None:
    return play.side.opposite if play.side and play.is_denied else play.side


def _stated_side(named: list[NamedPlay], phrase: IndexPhrase) -> Side | None:
    """The side of the first play, if the words say."""
    sides = [_true_side(play) for play in named]
    if len(sides) == 2 and sides[0] and sides[0] is sides[1]:
        raise UpcardError(f"It says to {named[0].verb} and to {named[1].verb} at the same counts.")
    if sides and sides[0]:
        return sides[0]
    changes = [play for play in named if not play.is_usual]
    if len(changes) == 1 or (len(changes) == 2 and changes[1].is_denied):
        return _true_side(changes[0]._replace(side=phrase.side))
    return None


def _rising(row: Row | None, up: int, first: Verb, second: Verb) -> bool | None:
    """Whether a higher count favours the first play; None where that depends on the game."""
    verbs = {first, second}
    if verbs == {Verb.STAND, Verb.SURRENDER}:
        return first is Verb.STAND if (row, up) == (Row(Kind.HARD, 17), ACE) else None
    if row == _EIGHTS and up in (9, TEN, ACE) and verbs == {Verb.SPLIT, Verb.STAND}:
        return first is Verb.STAND
    is_low_pair = row and row.kind is Kind.PAIR and row.number in (2, 3, 6, 7)
    if is_low_pair and up in (7, 8) and verbs == {Verb.SPLIT, Verb.HIT}:
        return None
    return _RISING.index(first) > _RISING.index(second)


def _implied_play(written: WrittenIndex, index: int) -> Verb:
    """The play that an index for this hand is about, where none is named."""
    row, up = written.row, written.up
    if row is None:
        return Verb.INSURE
    is_fab_4 = any(
        (play.row, play.up) == (row, up) and abs(play.index - index) <= (up == ACE)
        for play in FAB_4
    )
    if written.decides or (is_fab_4 and not written.in_cell):
        return written.decides or Verb.SURRENDER
    if row.kind is Kind.PAIR and row.number != 5:
        return Verb.SPLIT
    return _upper_play(row.by_total, up)


def _upper_play(total: Row, up: int) -> Verb:
    """What a total does at a high count: double, or stand."""
    if total.kind is Kind.SOFT:
        return Verb.STAND if total.number == 18 and up in (9, TEN, ACE) else Verb.DOUBLE
    return Verb.DOUBLE if total.number <= 11 else Verb.STAND


def _other_play(written: WrittenIndex, verb: Verb) -> Verb:
    """The play that this one is weighed against."""
    row, up = written.row, written.up
    if row is None:
        return Verb.DECLINE if verb is Verb.INSURE else Verb.INSURE
    if written.decides and written.decides is not verb:
        return written.decides
    total = row.by_total
    if verb is Verb.SPLIT:
        return _unsplit_play(row, up)
    may_split = row.kind is Kind.PAIR and row.number != 5
    if may_split and (row == _EIGHTS or verb is _unsplit_play(row, up)):
        return Verb.SPLIT
    if verb is Verb.HIT:
        return _upper_play(total, up)
    stands = total.number >= (18 if total.kind is Kind.SOFT else 17)
    if verb is Verb.STAND:
        return Verb.DOUBLE if stands and _upper_play(total, up) is Verb.DOUBLE else Verb.HIT
    return Verb.STAND if stands else Verb.HIT


def _unsplit_play(pair: Row, up: int) -> Verb:
    """What a pair does at the counts at which it is not split."""
    total = pair.by_total
    if total.kind is Kind.SOFT or total.number < 12:
        return Verb.DOUBLE if total.number == 10 and 2 <= up <= 9 else Verb.HIT
    stands = total.number > 16 or (4 if total.number == 12 else 2) <= up <= 6
    return Verb.STAND if stands or (pair, up) == (_EIGHTS, TEN) else Verb.HIT
