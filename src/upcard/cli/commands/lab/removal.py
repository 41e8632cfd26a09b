"""`upcard lab removal`: what each card is worth to the player."""

from upcard.cli.commands.lab import common
from upcard.cli.options import GameOption, JsonOption, RulesOption, SetOption, chosen_game, new_app
from upcard.cli.output import check_outputs, draw
from upcard.cli.solving import solving

app = new_app()


@app.command(epilog='Example: upcard lab removal --game "1D H17 DOA" --plot removal.png')
def removal(
    game_source: GameOption = None,
    rules_source: RulesOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
    plot: common.PlotOption = None,
) -> None:
    """The exact effect of removing one card of each rank."""
    rules = chosen_game(game_source, rules_source, settings)
    check_outputs(plot)
    with solving():
        from upcard.lab.counts.removal import effects_of_removal
        from upcard.terminal.lab.counts import removal_report

        effects = effects_of_removal(rules)
    common.deliver(effects.record(), lambda: removal_report(effects), as_json=as_json)
    if plot:
        from upcard.plots.lab_counts import removal_figure

        draw(removal_figure(effects), plot)
