"""`upcard tournament`: a tournament against bots, in a terminal."""

from contextlib import suppress
from typing import Annotated

import typer

from upcard.cli.options import (
    DEFAULT_NAME,
    AsciiOption,
    DataOption,
    FastOption,
    GameOption,
    PlainOption,
    RulesOption,
    SeedOption,
    SetOption,
    chosen_game,
    new_app,
)
from upcard.table.tournament.contest import MAX_ROUNDS, ROUNDS, checked_terms

app = new_app()


@app.command(epilog="Example: upcard tournament --rounds 20 --secret-bet --eliminate 8")
def tournament(
    *,
    rounds: Annotated[
        int, typer.Option(metavar="N", min=1, max=MAX_ROUNDS, help="How many rounds.")
    ] = ROUNDS,
    chips: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Each starting stack. By default 1,000, or 20 bets if more."
        ),
    ] = None,
    bots: Annotated[int, typer.Option(metavar="N", min=1, max=6, help="How many opponents.")] = 3,
    secret_bet: Annotated[
        bool, typer.Option("--secret-bet", help="Each player may hide one bet, as in '50 secret'.")
    ] = False,
    eliminate: Annotated[
        list[int] | None,
        typer.Option(
            metavar="ROUND", help="The lowest stack leaves after this round. May be repeated."
        ),
    ] = None,
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="Who plays.")] = DEFAULT_NAME,
    game_source: GameOption = None,
    rules_source: RulesOption = None,
    settings: SetOption = None,
    seed: SeedOption = None,
    data: DataOption = None,
    fast: FastOption = False,
    plain: PlainOption = False,
    ascii_only: AsciiOption = False,
) -> None:
    """Play a tournament against bots: the most chips after the last round wins.

    Your bankroll is not touched. If you quit, the same command offers to go on where you left off.
    With --seed it deals the same cards each time, and stores nothing.
    """
    from upcard.store.database import Database
    from upcard.store.players import local_player
    from upcard.table.change import Shoes
    from upcard.table.fairness import practice_seeds
    from upcard.table.tournament.hosting import planned
    from upcard.terminal.play import podium
    from upcard.terminal.play.full_screen import FullScreen
    from upcard.terminal.play.opening import open_screen
    from upcard.terminal.play.preload import exit_if_warming
    from upcard.terminal.play.screen import Ask
    from upcard.terminal.play.tournament import Entry, agrees, play_tournament, verdict

    game = chosen_game(game_source, rules_source, settings)
    game, format = planned(
        game, checked_terms(game, rounds, chips, secret_bet, eliminate or ()), bots
    )
    shoes = Shoes() if seed is None else Shoes(practice_seeds(seed))
    with Database.in_folder(data) if seed is None else Database.in_memory() as database:
        entry = Entry(local_player(database, name), game, format, shoes)
        again = True
        while again:
            again, ended = False, None
            with open_screen(plain=plain, ascii_only=ascii_only, fast=fast) as screen:
                ended = play_tournament(database, entry, screen)
                if isinstance(screen, FullScreen):
                    screen.ask(Ask(verdict(ended), enter="see the results"))
            with suppress(OSError), open_screen(plain=True) as lines:  # The terminal may hang up.
                if ended is None:
                    kept = " The same command goes on with it." * (seed is None)
                    lines.tell(f"You leave the tournament unfinished.{kept}")
                    break
                drawn = [] if plain else ["", *podium.podium(ended), "", *podium.stacks_plot(ended)]
                lines.tell("\n".join([*drawn, "", *podium.places(ended), verdict(ended)]))
                again = agrees(lines, "Play again?")
    exit_if_warming()
