"""Index plays as people list them: in a table with any headings, or in lines of words."""

import re
from collections.abc import Sequence

from upcard.game.actions import Verb
from upcard.game.cards import ACE, TEN
from upcard.game.errors import UpcardError
from upcard.game.text import quote
from upcard.strategy.files.grid import Grid, Line, words
from upcard.strategy.files.headers import NEARLY_ALL, find_headers
from upcard.strategy.files.index_columns import Holds, IndexColumn, read_header
from upcard.strategy.files.index_phrase import IndexPhrase, Side, Wording, read_phrase
from upcard.strategy.files.index_sides import WrittenIndex, settle
from upcard.strategy.files.index_situation import (
    AGAINST,
    SAYS_INSURANCE,
    WrittenSituation,
    lead_in,
    read_situation,
    read_up_cards,
    split_by_situation,
)
from upcard.strategy.files.labels import Label, read_label
from upcard.strategy.files.marks import YES, read_mark
from upcard.strategy.files.notes import Notes
from upcard.strategy.files.titles import ROW_KINDS, RowGroup, read_title
from upcard.strategy.indices import IndexPlay
from upcard.strategy.rows import ROWS, Kind, Row
from upcard.strategy.spans import SPAN, with_signs

_COMMENT = re.compile(r"#(?!\d|N/A|[A-Z/0]+[!?])")
"""A heading or a comment, which a rank such as `#1` and a spreadsheet's error are not."""
_MOST_UNKNOWN_WORDS = 4
_LONGEST_TITLE = 80
_TITLE = re.compile(
    "(?i)surrender|fab|illustrious|i18|deviation|stand|doubl|split|hard|soft|pair|other"
)
_LIKE_A_PLAY = re.compile(
    r"(?i)(?=.*\b(stand|hit|double|split|surrender)\b).*((?<!\w)[+-]\d|\d\+|\b(at|tc|count of) \d)"
)
_UNUSED = "Left out these, which give no index that can be read"


class ListReader:
    """Reads the lines of a file from the top. Where it has tables, they outweigh its prose."""

    def __init__(self, notes: Notes) -> None:
        self.in_tables: list[IndexPlay] = []
        self.counts: set[str] = set()
        """The names of the counts that the tables say that they are for."""
        self._notes = notes
        self._lines: list[tuple[str, str, RowGroup | None]] = []
        """Each piece of prose that names a hand: its place, its text, and its topic."""
        self._topic: RowGroup | None = None
        """What the last title says that the plays below it are: surrenders, soft hands or pairs."""

    def read(self, grid: Grid) -> None:
        tables: list[list[IndexColumn]] = []
        self._topic = _topic(re.split(r"[/\\]", grid.title)[-1])
        text = ""
        for line in grid.lines:
            place = f"{grid.source}, row {line[0].row}"
            text = _with_pair_joined(grid.prose(line), before=text)
            is_row = sum(bool(cell.text) for cell in line) > 1
            if header := read_header(line):
                tables = header
            elif _COMMENT.match(text):
                self._read_title(text)
            elif is_row and (find_headers(line) or not re.search(r"(?i)\d|insur", text)):
                tables = []  # another table starts here
            elif is_row and tables and (fitted := _fitted(line, tables)):
                for columns in tables:
                    self._read_row(fitted, columns, place)
            elif pieces := list(split_by_situation(text)):
                topic = _topic(lead_in(text)) or self._topic
                self._lines += [(place, piece, topic) for piece in pieces]
            elif is_row and tables and re.search(r"\d", text):
                raise UpcardError(f"{place} has more cells than its header. Put quotes round them.")
            elif _LIKE_A_PLAY.match(text) and sum(bool(cell.text) for cell in line) < NEARLY_ALL:
                self._notes.add(_UNUSED, quote(text))
            else:
                self._read_title(text)

    def plays(self, in_cells: Sequence[IndexPlay]) -> tuple[IndexPlay, ...]:
        """Every play, once. Prose adds only what no table answers, and must be plain to do so."""
        plays = [*self.in_tables, *in_cells]
        answered = {(play.row, play.up, play.decides) for play in plays}
        for place, text, topic in self._lines:
            try:
                found = _line_plays(text, Notes(), topic)
            except UpcardError as error:
                if not answered:
                    raise UpcardError(f"{place}: {quote(text)} cannot be read. {error}") from None
                found = []
            if found and answered.isdisjoint((play.row, play.up, play.decides) for play in found):
                plays += _line_plays(text, self._notes, topic)
            elif not found or not set(found) <= set(plays):
                self._notes.add(
                    _UNUSED if not found else "Left out these, as a table differs", quote(text)
                )
        return tuple(dict.fromkeys(plays))

    def _read_title(self, text: str) -> None:
        if len(text) <= _LONGEST_TITLE and _TITLE.search(text):
            self._topic = _topic(text)

    def _read_row(self, line: Line, columns: Sequence[IndexColumn], place: str) -> None:
        cells = {column: line[column.place].text for column in columns if line[column.place].text}
        self.counts |= {text for column, text in cells.items() if column.holds is Holds.COUNT_NAME}
        only_surrenders = {column.play for column in columns} == {"", "surrender"}
        topic = RowGroup.SURRENDER if only_surrenders else self._topic
        try:
            found = [
                play
                for part in _one_for_each_play(cells)
                for play in _row_plays(part, self._notes, topic)
            ]
        except UpcardError as error:
            raise UpcardError(f"{place}: {error}") from None
        if cells and not found:
            self._notes.add(_UNUSED, quote(" ".join(cells.values())))
        self.in_tables += found


def _topic(title: str) -> RowGroup | None:
    plain = re.sub(r"(no|without).surrender", "", title.lower())
    if re.search("surrender|fab", plain) and not re.search("illustrious|i18", plain):
        return RowGroup.SURRENDER
    group = read_title(re.sub(r"deviations?|ind(ex|ices)|doubl\w+", "", plain))
    return group.section if group else None


def _with_pair_joined(text: str, before: str) -> str:
    """`9 9 vs 7` as `9,9 vs 7`, unless the line before it shows that the lines are numbered."""
    twice = re.match(r"(\d\d?) \1 ?[vV]", text)
    is_pair = twice and not before.startswith(f"{int(twice[1]) - 1} ")
    return text.replace(" ", ",", 1) if is_pair else text


def _fitted(line: Line, tables: Sequence[Sequence[IndexColumn]]) -> Line | None:
    """The line, if it fits its header, once a hand such as `10,10` is in one cell again."""
    spare = max(place for place, cell in enumerate(line) if cell.text) - tables[-1][-1].place
    hand = next((column.place for column in tables[0] if column.holds is Holds.HAND), None)
    if spare <= 0:
        return line
    if spare == 1 and hand is not None and read_label(cards := words(line[hand : hand + 2])):
        return [*line[:hand], line[hand]._replace(text=cards), *line[hand + 2 :]]
    return None


def _one_for_each_play(cells: dict[IndexColumn, str]) -> list[dict[IndexColumn, str]]:
    """The row once for each index that stands under the name of its play, or else as it is."""
    named = [
        column
        for column, text in cells.items()
        if column.play and re.fullmatch(SPAN, with_signs(text))
    ]
    shared = {column: text for column, text in cells.items() if column not in named}
    return [
        shared | {column: f"{column.play} {column.wording(cells[column]).text}"} for column in named
    ] or [cells]


def _row_plays(
    cells: dict[IndexColumn, str], notes: Notes, topic: RowGroup | None
) -> list[IndexPlay]:
    wordings = {column: text for column, text in cells.items() if column.holds is Holds.WORDS}
    if bracketed := next(
        (text for text in wordings.values() if re.fullmatch(r"\(\d+\)", text)), ""
    ):
        raise UpcardError(f"{quote(bracketed)} may be a negative number. Write it with its sign.")
    situation = _split_situation(cells)
    for column in sorted(cells, key=lambda column: column.holds is Holds.ASIDE):
        if situation is None and (situation := read_situation(cells[column])):
            wordings[column] = "" if column.holds is Holds.ASIDE else situation.rest
    is_insurance = situation is not None and situation.label is None
    parts = (column.wording(text) for column, text in wordings.items())
    phrase = read_phrase(parts, of_insurance=is_insurance)
    if situation is None and phrase.counts and phrase.plays:
        hand = next((text for column, text in cells.items() if column.holds is Holds.HAND), "")
        raise UpcardError(
            f"{quote(hand or ' '.join(cells.values()))} does not name a hand and a dealer's card. "
            "Write 'hard 16 vs 10', 'soft 19 vs 6', 'pair T vs 5' or 'insurance'."
        )
    if situation is None or not phrase.counts:
        return []
    if phrase.unknown and not (phrase.plays or is_insurance):
        raise UpcardError(
            f"{quote(phrase.unknown[0])} is not a play. "
            "Write hit, stand, double, split or surrender."
        )
    return _plays(situation, phrase, notes, topic)


def _split_situation(cells: dict[IndexColumn, str]) -> WrittenSituation | None:
    """The situation of a row that has a column for the hand and another for the dealer's card."""
    held = {
        holds: [text for column, text in cells.items() if column.holds is holds] for holds in Holds
    }
    up = next(iter(held[Holds.UP]), "")
    ups = read_up_cards(up) if up else ()
    if any(SAYS_INSURANCE.search(text) for text in (*held[Holds.HAND], *held[Holds.KIND])) or (
        ups == (ACE,) and any(map(SAYS_INSURANCE.search, held[Holds.WORDS]))
    ):
        return WrittenSituation(None, ups or (ACE,))
    kinds = [
        column.heading.removeprefix("is ") if read_mark(text) == YES or text == "1" else text
        for column, text in cells.items()
        if column.holds is Holds.KIND
    ]
    kind = next((word for word in ("pair", "soft", "hard") if word in " ".join(kinds).lower()), "")
    labels = (read_label(f"{kind} {text}") or read_label(text) for text in held[Holds.HAND])
    label = next(filter(None, labels), None)
    if label and up and not ups:
        raise UpcardError(f"{quote(up)} is not a dealer's card. Write 2 to 9, T or A.")
    if label and "surrender" in " ".join(kinds).lower():
        label = label._replace(surrender=True)
    return WrittenSituation(label, ups) if label and ups else None


def _line_plays(text: str, notes: Notes, topic: RowGroup | None) -> list[IndexPlay]:
    situation = read_situation(text)
    if situation is None:
        return []
    phrase = read_phrase([Wording(situation.rest)], of_insurance=situation.label is None)
    most_unknown = _MOST_UNKNOWN_WORDS if phrase.plays else 0
    if not phrase.counts or len(phrase.unknown) > most_unknown:
        return []
    if AGAINST.search(situation.rest):
        raise UpcardError("It names two hands. Give each a line of its own.")
    return [
        play
        for part in _surrender_apart(situation.rest) or [phrase]
        for play in _plays(situation, part, notes, topic)
    ]


def _surrender_apart(text: str) -> list[IndexPhrase]:
    """The two indices in `surrender at 0, stand at +4`; nothing if the words give only one."""
    parts = [read_phrase([Wording(clause)]) for clause in re.split(r"[,;]| and ", text)]
    if len(parts) != 2 or any(len(part.plays) != 1 or len(part.counts) != 1 for part in parts):
        return []
    verbs = [part.plays[0].verb for part in parts]
    # `surrender at +3, stand below +3` is one index with both of its sides.
    one_way = all(part.plays[0].side is not Side.BELOW for part in parts)
    is_two = one_way and parts[0].indices() != parts[1].indices()
    return parts if is_two and verbs.count(Verb.SURRENDER) == 1 and Verb.HIT not in verbs else []


def _plays(
    situation: WrittenSituation, phrase: IndexPhrase, notes: Notes, topic: RowGroup | None
) -> list[IndexPlay]:
    label = situation.label
    if label and label.section is None and _is_under(topic, label, phrase):
        label = label._replace(section=topic)
        notes.add("Took bare numbers for soft hands or pairs, as their title says")
    rows = [_row(label, number, phrase) for number in label.numbers] if label else [None]
    # A play that is named outweighs the title, but for `hit`, which is the other side of any index.
    is_open = all(play.verb is Verb.HIT for play in phrase.plays)
    of_surrender = label and (topic is RowGroup.SURRENDER or label.surrender)
    decides = Verb.SURRENDER if is_open and of_surrender else None
    return [
        settle(WrittenIndex(row, up, phrase, decides), notes)
        for row in rows
        for up in situation.ups
    ]


def _is_under(topic: RowGroup | None, label: Label, phrase: IndexPhrase) -> bool:
    """Whether a bare number can be one of the soft hands or pairs that its title speaks of."""
    if topic is RowGroup.SOFT:
        return min(label.numbers) > 12
    may_split = not phrase.plays or any(play.verb is Verb.SPLIT for play in phrase.plays)
    return topic is RowGroup.PAIR and may_split


def _row(label: Label, number: int, phrase: IndexPhrase) -> Row:
    splits = any(play.verb is Verb.SPLIT for play in phrase.plays)
    kind = ROW_KINDS[label.section]
    # Lists write `20 vs 5: split`, and `10 vs 5: split`, for a pair of tens.
    if splits and label.section is None and (number >= TEN or number % 2):
        kind = Kind.PAIR
    if kind is Kind.PAIR and not label.by_cards and number > 11 and number % 2 == 0:
        number //= 2
    row = Row(kind, ACE if (kind, number) == (Kind.PAIR, 11) else number)
    if row not in ROWS or label.free:
        raise UpcardError(f"There is no index for {quote(f'{kind} {number}')}. Check the hand.")
    return row
