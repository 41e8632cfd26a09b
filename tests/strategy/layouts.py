"""One chart, written in each of the ways that people write charts."""

import csv
import datetime
import io
import json

import openpyxl

from tests.strategy.charts import CSV, HEADER, TABLE

KINDS = ("hard", "soft", "pair")


def text(lines, separator=",", end="\n"):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator=end).writerows(lines)
    return out.getvalue()


def rows(kind, label=None, only=None):
    """One block of the chart, with each label made from the total or the rank."""
    numbers = {row: row.split()[1] for row in TABLE if row.startswith(kind)}
    return [
        [label(number) if label else row, *TABLE[row]]
        for row, number in numbers.items()
        if only is None or int(number) in only
    ]


def bare(number):
    return number


def ten(rank):
    return rank.replace("T", "10")


def by_cards(joint):
    return [
        ["", *HEADER[1:]],
        *rows("hard", bare, range(8, 18)),
        *rows("soft", lambda total: f"A{joint}{int(total) - 11}", range(13, 20)),
        *rows("pair", lambda rank: ten(rank + joint + rank)),
    ]


def turned(lines):
    return list(zip(*lines, strict=True))


def workbook(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, lines in sheets.items():
        sheet = book.create_sheet(title)
        for line in lines:
            sheet.append([int(c) if str(c).isdigit() else c for c in line])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


LINES = [HEADER, *([row, *cells] for row, cells in TABLE.items())]
WORDS = {"H": "Hit", "S": "stay", "P": "SPLIT", "Dh": "double down/hit", "Ds": "Double or stand"}
NAMES = ["Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen"]
PRINTED = [
    ["Basic strategy: 6 decks, dealer hits soft 17"],
    [],
    ["HARD TOTALS"],
    ["", "Dealer's up card"],
    ["Your hand", *HEADER[1:]],
    ["5–8", *TABLE["hard 8"]],
    *rows("hard", bare, (9, 10, 11, 12, 15, 16, 17)),
    ["13 to 14", *TABLE["hard 13"]],
    ["18+", *TABLE["hard 18"]],
    ["Soft totals (with an ace)"],
    *rows("soft", bare, range(13, 20)),
    ["20 or more", *TABLE["soft 20"]],
    ["Pair splitting", *HEADER[1:]],
    *rows("pair", bare),
    ["H", "Hit", "S", "Stand", "D", "Double", "P", "Split", "R", "Surrender"],
    ["Never take insurance."],
]
BLOCKS = {kind: [[kind, *HEADER[1:]], *rows(kind, bare)] for kind in KINDS}
LAYOUTS = {
    "normal form": CSV,
    "semicolons and CR alone": text(LINES, ";", "\r"),
    "Excel's sep line": "sep=;\n" + text(LINES, ";", "\r\n"),
    "tabs": text(LINES, "\t"),
    "spaces": "\n".join("  ".join(line) for line in LINES),
    "padded": "\n".join(" , ".join(line) + " ," for line in LINES),
    "markdown": "\n".join(f"| {' | '.join(line)} |\n|---|---|" for line in LINES),
    "a BOM": "\ufeff" + CSV,
    "UTF-16": CSV.encode("utf-16"),
    "lower case": CSV.lower(),
    "upper case": CSV.upper(),
    "no corner": CSV.removeprefix("hand,"),
    "no header": text(LINES[1:]),
    "ace first": text([line[0], line[-1], *line[1:-1]] for line in LINES),
    "ace first, and no header": text([line[0], line[-1], *line[1:-1]] for line in LINES[1:]),
    "ace as 11": text([["Player", *range(2, 12)], *LINES[1:]]),
    "ace as 1": text([["", *range(1, 11)], *([r[0], r[-1], *r[1:-1]] for r in LINES[1:])]),
    "columns in words": text(
        [["Player", *NAMES, "King", "Ace"], *([*r[:-1], *r[-2:-1] * 3, r[-1]] for r in LINES[1:])]
    ),
    "hands as columns": text(turned(LINES)),
    "hands as columns, by cards": text(turned(by_cards("-"))),
    "cells as words": text([WORDS.get(cell, cell) for cell in line] for line in LINES),
    "A7 and 1010": text(by_cards("")),
    "A, 7 in quotes": text(by_cards(", ")),
    "A,7 with no quotes": "\n".join(",".join(line) for line in by_cards(",")),
    "a-7": text(by_cards("-")).lower(),
    "A 7 among spaces": "\n".join(" ".join(line) for line in by_cards(" ")),
    "two label columns": CSV.replace(" ", ",").replace("hand", "type,total"),
    "numbered lines": text([n or "", *line] for n, line in enumerate(LINES)),
    "a column of notes": text([*line, "see page 3"] for line in LINES),
    "printed": text(PRINTED),
    "printed with spaces": "\n".join(" ".join(line) for line in PRINTED),
    "a title that names surrender": "Late surrender\n" + text(by_cards("")),
    "side by side": text(
        [cell for block in BLOCKS.values() for cell in [*(block + [[""] * 11] * 9)[n], ""]]
        for n in range(19)
    ),
    "pairs by total": text(
        [
            *BLOCKS["hard"],
            *BLOCKS["soft"],
            ["pairs"],
            *rows("pair", lambda rank: "AA" if rank == "A" else str(2 * int(ten(rank)))),
        ]
    ),
    "soft hands by their second card": text(
        [
            *BLOCKS["hard"],
            ["soft"],
            *rows("soft", lambda total: int(total) - 11, range(13, 21)),
            *BLOCKS["pair"],
        ]
    ),
    "a line for each cell": text(
        [
            ["hand_type", "player_total", "dealer_up", "ev_hit", "action"],
            *(
                [*row.split(), up, "0.1", cell]
                for row, cells in TABLE.items()
                for up, cell in zip(range(2, 12), cells, strict=True)
            ),
        ]
    ),
    "a web page": "<h1>Mine</h1><table>"
    + "".join(f"<tr><td>{'<td>'.join(line)}" for line in LINES).replace(
        "<td>H" * 10, '<td colspan="10"><b>Hit</b>'
    ),
    "bold, code and coloured cells": "\n".join(
        f"| **{label}** | `{'` | `'.join(cells)}` |".replace("`H`", "🟩 H")
        for label, *cells in LINES
    ),
    "footnotes": CSV.replace("Rp", "Rp*").replace("hard 13,S", "hard 13,S*"),
    "A|7": text(by_cards("|")),
    "no header, from the ace down": text([line[0], *line[:0:-1]] for line in LINES[1:]),
    "a code block among other tables": "| Rule | Value |\n|--|--|\n| Decks | 6 |\n```\n"
    + CSV
    + "```\n| Hand | Dealer | TC | Play |\n|--|--|--|--|\n| 16 | 10 | 0 | Stand |",
    "JSON with the dealer outermost": json.dumps(
        {
            up: {kind: {row[0]: row[n] for row in rows(kind, bare)} for kind in KINDS}
            for n, up in enumerate(HEADER[1:], 1)
        }
    ),
    "JSON lists": json.dumps(
        {f"{kind}Totals": {row[0]: row[1:] for row in rows(kind, bare)} for kind in KINDS}
    ),
    "JSON with joined keys": json.dumps(
        {
            f"{row.replace(' ', '_')}_{up}": cell
            for row, cells in TABLE.items()
            for up, cell in zip(HEADER[1:], cells, strict=True)
        }
    ),
    "JSON records": json.dumps(
        [
            {"total": row.split()[1], "soft": "soft" in row, "pair": "pair" in row}
            | {"dealer": up, "action": cell}
            for row, cells in TABLE.items()
            for up, cell in zip(range(2, 12), cells, strict=True)
        ]
    ),
    "xlsx": workbook({"Soft 17": [[], *([None, *line] for line in PRINTED)], "Notes": [["Hi"]]}),
    "xlsx with three sheets": workbook(
        {kind.title(): [HEADER, *rows(kind, bare)] for kind in KINDS}
    ),
    "xlsx where 2-2 became a date": workbook(
        {
            "Chart": [
                [datetime.date(2024, 2, 2) if line[0] == "2-2" else line[0], *line[1:]]
                for line in by_cards("-")
            ]
        }
    ),
}
