"""A tournament against bots: find the one left unfinished or start another, and play it out."""

from contextlib import ExitStack
from typing import NamedTuple

from upcard.game.money import format_chips
from upcard.game.rules import Rules
from upcard.game.text import plural
from upcard.store.claims import claim
from upcard.store.database import Database
from upcard.store.errors import InUse
from upcard.store.players import StoredPlayer
from upcard.table import listing, seating
from upcard.table.change import Change, Shoes
from upcard.table.table import Table
from upcard.table.tournament import hosting
from upcard.table.tournament.contest import Terms
from upcard.table.tournament.format import Tournament
from upcard.table.tournament.standings import TournamentView
from upcard.table.view import TableView
from upcard.terminal.play.adviser import Adviser
from upcard.terminal.play.loop import GameLoop
from upcard.terminal.play.narration import round_words
from upcard.terminal.play.podium import ordinal
from upcard.terminal.play.screen import Ask, KeyChoice, Screen
from upcard.terminal.play.signals import uninterrupted

YES, NO = KeyChoice("y", "yes"), KeyChoice("n", "no")


class Entry(NamedTuple):
    """The tournament that a person asks for."""

    player: StoredPlayer
    rules: Rules
    format: Tournament
    shoes: Shoes


class _Announcer(Adviser):
    """An adviser that also says who has gone out, and what the coming round decides."""

    def round_over(self, screen: Screen, table: TableView) -> None:
        if (tournament := table.tournament) and not tournament.finished:
            for who, entrant, *_ in tournament.standings:
                if entrant.is_out and entrant.rounds == tournament.round - 1:
                    screen.tell(f"{who.name} is out, with {format_chips(entrant.chips)}.")
            _say_what_is_at_stake(screen, tournament)


def _say_what_is_at_stake(screen: Screen, tournament: TournamentView) -> None:
    if tournament.round > tournament.terms.rounds:
        screen.tell("First place is tied, so those who share it play another round.")
    elif tournament.round == tournament.terms.rounds:
        screen.tell("This is the last round.")
    elif tournament.round in tournament.terms.eliminations:
        screen.tell("The lowest stack leaves after this round.")


def play_tournament(database: Database, entry: Entry, screen: Screen) -> TournamentView:
    """Play to the end, unless the screen raises `Quit`. Each answer is stored as it is given."""
    with ExitStack() as claims:
        table = _resumed(database, entry, screen, claims)
        if table is None:
            with uninterrupted():
                table = Table.create(
                    database, entry.rules, "terminal", format=entry.format, shoes=entry.shoes
                )
            claims.enter_context(claim(database, table.id))
            screen.tell(_introduction(entry.format.contest.terms))
            if screen.interactive:
                screen.busy("Seating the bots. The very first time, that takes a few seconds...")
            table.bots.warm()
            with uninterrupted():
                table.apply(_sit_and_start, entry.player)
        loop = GameLoop(database, table, screen, _Announcer())
        _say_what_is_at_stake(screen, _tournament(table))
        if not table.view().betting:
            loop.finish_round()
        while not _tournament(table).finished:
            loop.take_turn()
        return _tournament(table)


def _tournament(table: Table) -> TournamentView:
    tournament = table.view().tournament
    assert tournament
    return tournament


def _sit_and_start(change: Change, player: StoredPlayer) -> None:
    seating.sit(change, player)
    hosting.start(change, player.id)


def _resumed(database: Database, entry: Entry, screen: Screen, claims: ExitStack) -> Table | None:
    """The player's unfinished tournament on these same terms, if they want to go on with it."""
    table_id = listing.unfinished_tournament(database, entry.player.id, entry.rules, entry.format)
    if table_id is None:
        return None
    try:
        claims.enter_context(claim(database, table_id))
    except InUse:
        screen.tell("Your unfinished tournament is open in another terminal, so this one is new.")
        return None
    table = Table(database, table_id, "terminal", shoes=entry.shoes)
    where = round_words(_tournament(table)).lower()
    if agrees(screen, f"You left this tournament in {where}. Go on with it?"):
        return table
    table.bots.warm()
    with uninterrupted():
        table.apply(seating.leave, entry.player.id)
    return None


def agrees(screen: Screen, question: str) -> bool:
    while (reply := screen.ask(Ask(question, (YES, NO)))) not in (YES.word, NO.word):
        screen.refuse(f"Answer {YES.word} ({YES.key}) or {NO.word} ({NO.key}).")
    return reply == YES.word


def _introduction(terms: Terms) -> str:
    secret = " You may bet once in secret: type the word after the amount." * terms.secret_bet
    return (
        f"Everyone has {format_chips(terms.chips)} chips, and the most after "
        f"{plural(terms.rounds, 'round')} wins. Bets go in turn from the button.{secret}"
    )


def verdict(tournament: TournamentView) -> str:
    """How it ended for the person: "You finish 2nd of 4."."""
    [own] = (standing for standing in tournament.standings if not standing.who.bot)
    shared = sum(standing.place == own.place for standing in tournament.standings) > 1
    if own.place == 1 and not shared:
        return "You win the tournament!"
    out = f"You are out after round {own.entrant.rounds}. " * own.entrant.is_out
    place = f"{'joint ' * shared}{ordinal(own.place)}"
    return f"{out}You finish {place} of {len(tournament.standings)}."
