"""A simulation, a few blocks at a time. A seed gives what it gives `upcard simulate`."""

import time
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from upcard.game.offers import MAX_BET
from upcard.game.shorthand import game_title
from upcard.web.study.bodies import Bankroll, GameBody, StrategyBody, Text, steps_of
from upcard.web.study.models import SimulationOut, checked
from upcard.web.study.work.jobs import STEP_SECONDS, Steps, read_page_rounds
from upcard.web.study.work.planning import money_out

if TYPE_CHECKING:
    from upcard.simulator.result import Simulation


class SimulationBody(GameBody):
    strategy: StrategyBody = StrategyBody()
    rounds: Text
    seed: Text | None = None
    spots: int = 1
    others: int = 0
    unit: Annotated[int, Field(ge=1, le=MAX_BET)] | None = None
    """The chips in a unit, unless the ramp is in chips."""
    bankroll: Bankroll | None = None
    pace: Text = "100"


def steps(run: SimulationBody) -> Steps:
    """Each step gives the result so far, which is the answer if the run is then cancelled."""
    from upcard.simulator.blocks import blocks_of, play_block
    from upcard.simulator.limits import read_seed
    from upcard.simulator.result import Simulation
    from upcard.simulator.setup import make_setup
    from upcard.simulator.tally import Tally

    rules, rounds, seed = run.game(), read_page_rounds(run.rounds), read_seed(run.seed)
    setup = make_setup(rules, run.strategy.built(rules), run.spots, run.others)
    tally, due = Tally(), 0.0
    for block in blocks_of(setup, seed, rounds):
        tally += play_block(setup, block)
        if time.monotonic() >= due or tally.total.rounds == rounds:
            result = _record(Simulation(setup, seed, tally), run)
            yield {"done": tally.total.rounds, "total": rounds, "result": result}
            due = time.monotonic() + STEP_SECONDS


def _record(result: "Simulation", run: SimulationBody) -> SimulationOut:
    from upcard.lab.amounts import read_pace
    from upcard.lab.bankroll.earnings import earnings_of
    from upcard.lab.betting.performance import n0, score
    from upcard.lab.sampling.estimate import fields
    from upcard.simulator.by_count import count_name, folded_rows
    from upcard.simulator.result import Z_95

    ramp = result.setup.strategy.ramp
    earnings = earnings_of(result, ramp.unit or run.unit, run.bankroll, read_pace(run.pace))
    ev, sd, is_clear = earnings.ev, earnings.sd, result.score > 0
    merit = fields(score=score(ev, sd), n0=n0(ev, sd)) if is_clear else {}
    rows = [
        asdict(row)
        | {
            "label": label,
            "bet": ramp.bet_text(row.true_count),
            "margin": Z_95 * (row.standard_error or 0),
        }
        for label, row in folded_rows(result)
    ]
    record = result.record() | {
        "game": game_title(result.setup.rules),
        "seed": str(result.seed),
        "money": money_out(earnings.record() | merit),
        "bets": steps_of(replace(ramp, unit=ramp.unit or run.unit)),
        "count_name": count_name(result),
        "by_true_count": rows,
    }
    return checked(SimulationOut, record)
