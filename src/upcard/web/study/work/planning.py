"""The Lab's runs, and the figures of a plan's bets. All arithmetic is the lab's own."""

import pickle
import secrets
from collections import OrderedDict
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from upcard.game.errors import UpcardError
from upcard.game.rules import Rules
from upcard.game.text import printable
from upcard.strategy.describe import count_kind
from upcard.strategy.files.strategy_file import strategy_toml
from upcard.strategy.ramp import off_limits
from upcard.web.study.bodies import steps_of
from upcard.web.study.lab_models import (
    CountShareOut,
    DetailOut,
    FigureOut,
    LabRunOut,
    MoneyOut,
    PlanFiguresOut,
)
from upcard.web.study.plans import PlanBody
from upcard.web.study.work.jobs import Steps, in_steps, read_page_rounds

if TYPE_CHECKING:
    from upcard.lab.betting.study import BetStudy

MOST_RUNS = 100
FIRST_LOOK = 5_000_000
"""A run of many more rounds plays these first, so that the page has figures to show meanwhile."""

_DETAILS = {
    "sd_per_hour": "Standard deviation an hour",
    "bankroll_needed": "Bankroll for your risk",
    "departures_per_hour": "Tables left an hour",
    "mistakes_per_hour": "Mistakes in play an hour",
    "cover_cost_per_hour": "What cover costs an hour",
}
_runs: OrderedDict[str, "BetStudy"] = OrderedDict()


class RunGone(UpcardError):
    """The page answers this by starting a new run."""

    code = "run-gone"


def run(plan: PlanBody, hands: int, rounds_text: str, seed_text: str | None) -> Steps:
    from upcard.lab.api import study_bets
    from upcard.simulator.limits import read_seed

    rules, rounds, seed = plan.game(), read_page_rounds(rounds_text), read_seed(seed_text)
    strategy = plan.built(rules)
    hands = max(min(hands, rules.seats - plan.others), strategy.ramp.most_spots)
    play = partial(study_bets, rules, strategy=strategy, hands=hands, others=plan.others, seed=seed)
    for size in (FIRST_LOOK, rounds) if rounds > 4 * FIRST_LOOK else (rounds,):
        study = yield from in_steps(partial(play, rounds=size, threads=1))
        kept: LabRunOut = {"key": secrets.token_hex(8), "rounds": size, "seed": str(seed)}
        _keep(kept["key"], study)
        yield {"done": size, "total": rounds, "result": kept}


def pack(key: str) -> bytes:
    """A run as bytes, which the server can pass on without loading the lab."""
    return pickle.dumps(_kept(key))


def unpack(key: str, packed: bytes) -> None:
    _keep(key, pickle.loads(packed))


def _keep(key: str, study: "BetStudy") -> None:
    _runs[key] = study
    if len(_runs) > MOST_RUNS:
        _runs.popitem(last=False)


def _kept(key: str) -> "BetStudy":
    if key not in _runs:
        raise RunGone("The server no longer has that run. Start a new one.")
    _runs.move_to_end(key)
    return _runs[key]


def figures(
    rules: Rules, plan: PlanBody, key: str, fit: Mapping[str, Any] | None
) -> PlanFiguresOut:
    study = _kept(key).at_table(rules.min_bet, rules.max_bet)
    money: dict[str, Any] = {
        "bankroll": plan.bankroll,
        "risk": plan.risk,
        "rounds_per_hour": plan.pace,
    }
    if fit is None:
        report = study.price(plan.strategy.ramp_in_chips() or "flat", **money)
    else:
        report = study.fit(in_chips=True, **fit, **money)
    record = report.record()
    broken = list(off_limits(report.ramp, report.stakes.unit, report.setup.rules))
    details: list[DetailOut] = [
        {"title": title, "figure": figure_out(record, name)}
        for name, title in _DETAILS.items()
        if record[name]
    ]
    return {
        "money": money_out(record),
        "details": details,
        "summary": record["summary"],
        "off_limits": broken,
        "warnings": [warning for warning in record["warnings"] if warning not in broken],
        "bets": steps_of(report.ramp),
        "count_name": count_kind(report.setup.strategy),
        "by_count": list(map(_count_share, record["by_count"])),
        "realistic_pace": record["realistic_rounds_per_hour"],
    }


def _count_share(row: Mapping[str, Any]) -> CountShareOut:
    count = (row["to"] if row["from"] is None else row["from"]) or 0
    return {"count": count, "frequency": row["frequency"], "advantage": row["advantage"]}


def money_out(record: Mapping[str, Any]) -> MoneyOut:
    return {
        "win_per_hour": figure_out(record, "win_per_hour", sign=True),
        "risk_of_ruin": figure_out(record, "risk_of_ruin", percent=True),
        "score": figure_out(record, "score"),
        "n0": figure_out(record, "n0"),
    }


def figure_out(
    record: Mapping[str, Any], name: str, *, times: float = 1, **style: bool
) -> FigureOut:
    """The figure that one of the lab's records has under this name, with its error."""
    from upcard.lab.captions import figure_words
    from upcard.lab.sampling.estimate import Estimate

    value, error = record.get(name), record.get(f"{name}_error")
    estimate = None if value is None else Estimate(value, error or 0).times(times)
    text, _, margin = figure_words(estimate, most_places=2, **style).partition(" ± ")
    return {"text": text, "error": margin, "value": None if estimate is None else estimate.value}


def as_file(plan: PlanBody, title: str, kind: str) -> bytes:
    """The plan as `toml`, which the commands read, or as a `pdf` of one page."""
    rules = plan.game()
    strategy = plan.built(rules)
    if kind == "toml":
        return strategy_toml(strategy, rules).encode()

    from upcard.plots.chart_page import chart_page
    from upcard.plots.sheet import Sheet
    from upcard.plots.style import render
    from upcard.solver.basic import basic_chart
    from upcard.solver.pricing import price_chart

    chart = strategy.chart or basic_chart(rules)
    sheet = Sheet(printable(title), rules, chart, price_chart(rules, chart), (), strategy)
    return render(chart_page(sheet), kind)
