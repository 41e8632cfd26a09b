"""The lab's public functions, which the commands and the Lab page call too.

Each takes the keywords of `simulate` that describe a strategy, and keeps Hi-Lo if they name no
count. `progress(stage, done, total)` is called as the work goes on, and may raise to end it.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, TypeAlias

from upcard.game.errors import UpcardError
from upcard.game.load import load_rules, with_settings
from upcard.game.remarks import remark
from upcard.game.rules import Rules
from upcard.game.text import printable, quote
from upcard.lab.amounts import USUAL_PACE, Amount, read_pace
from upcard.lab.bankroll import trips
from upcard.lab.bankroll.earnings import remark_on_money
from upcard.lab.bankroll.risk import USUAL_HOURS, USUAL_RISK, Risk, RiskQuery, read_round
from upcard.lab.betting import compare
from upcard.lab.betting.ramp import USUAL_ROUNDS, USUAL_SPREAD, flat_bets, read_spread
from upcard.lab.betting.report import RampReport
from upcard.lab.betting.rounds import play_rounds, read_lab_rounds
from upcard.lab.betting.stakes import read_terms
from upcard.lab.betting.study import (
    BetStudy,
    RampLimits,
    own_report,
    play_best_ramp,
    read_hands,
    with_unit,
)
from upcard.lab.indices.generate import USUAL_STATES, IndexSet, generate_indices
from upcard.lab.indices.left_out import read_left_out
from upcard.lab.sampling.shoes import read_states
from upcard.lab.sampling.work_options import Progress, WorkOptions
from upcard.simulator.limits import read_seed, read_threads, whole_within
from upcard.simulator.setup import Setup, make_setup
from upcard.solver import basic
from upcard.strategy.build import build_strategy
from upcard.strategy.chart import Chart
from upcard.strategy.count import HI_LO, CountLike
from upcard.strategy.files.strategy_file import is_plan
from upcard.strategy.strategy import Strategy

RulesLike: TypeAlias = Rules | str | os.PathLike[str]
_MOST_INDICES = 10_000
_ANY_RAMP = "0:1,1:2"


def basic_chart(rules: RulesLike = "classic") -> Chart:
    """The best chart for a game.

    >>> basic_chart("vegas-strip").table()["hard 11"]["6"]
    'Dh'
    """
    return basic.basic_chart(load_rules(rules))


def study_bets(
    rules: RulesLike = "classic",
    *,
    hands: int = 1,
    others: int = 0,
    rounds: Amount | None = None,
    **keywords: Any,
) -> BetStudy:
    """Simulate once, so that ramps of up to so many hands can be priced and fitted at once."""
    work, setup = prepare(rules, keywords, others=others)
    hands = max(read_hands(hands), setup.strategy.ramp.most_spots)
    played = read_lab_rounds(rounds, USUAL_ROUNDS, _seats_on(setup, hands))
    study = BetStudy.of(setup, hands, played, work)
    if setup.strategy.has_cover:
        return replace(study, covered=play_rounds(setup, played, work, "Playing the ramp"))
    return study


def score_ramp(
    rules: RulesLike = "classic",
    *,
    bankroll: Amount | None = None,
    risk: Amount | None = None,
    kelly: Amount | None = None,
    bet: int | None = None,
    chip: int | None = None,
    rounds_per_hour: int | str = USUAL_PACE,
    spots: int = 1,
    others: int = 0,
    rounds: Amount | None = None,
    **keywords: Any,
) -> RampReport:
    """Play the ramp that `ramp` or `strategy` gives, and find what it wins and risks."""
    work, setup = prepare(rules, keywords, spots, others)
    terms = read_terms(setup.rules, bankroll, risk, kelly, chip=chip)
    ramp = with_unit(setup.strategy.ramp, bet, setup.rules)
    pace, size = read_pace(rounds_per_hour), read_lab_rounds(rounds, USUAL_ROUNDS, setup.seats)
    played = play_rounds(setup, size, work, "Playing the ramp")
    return own_report(ramp, played, played.as_played(), terms, pace, work.seed)


def fit_ramp(
    rules: RulesLike = "classic",
    *,
    spread: int | str = USUAL_SPREAD,
    sit_out: bool = False,
    in_chips: bool = False,
    hands: int = 1,
    bankroll: Amount | None = None,
    risk: Amount | None = None,
    kelly: Amount | None = None,
    bet: int | None = None,
    chip: int | None = None,
    rounds_per_hour: int | str = USUAL_PACE,
    spots: int = 1,
    others: int = 0,
    rounds: Amount | None = None,
    **keywords: Any,
) -> RampReport:
    """The ramp that wins most within the risk, or else the safest; with no bankroll, by SCORE."""
    has_ramp = isinstance(source := keywords.get("strategy"), Strategy) or is_plan(source)
    if not has_ramp and (keywords.get("max_rise") or keywords.get("max_fall")):
        keywords["ramp"] = _ANY_RAMP  # Cover of a flat ramp would be remarked on as idle.
    work, setup = prepare(rules, keywords, spots, others, keeps_hands=False)
    game, old = setup.rules, setup.strategy.ramp
    if old.unit and bet is None and bankroll is None and chip is None:
        bet = least if game.min_bet <= (least := old.lowest * old.unit) <= game.max_bet else None
    terms = read_terms(game, bankroll, risk, kelly, bet, chip)
    limits = RampLimits.read(terms, spread, sit_out, in_chips, hands)
    size = read_lab_rounds(rounds, USUAL_ROUNDS, _seats_on(setup, limits.hands))
    return play_best_ramp(setup, limits, terms, read_pace(rounds_per_hour), size, work)


def find_indices(
    rules: RulesLike = "classic",
    *,
    top: int | None = None,
    spread: int | str | None = None,
    risk_averse: bool = False,
    leave_out: str | Iterable[str] = (),
    states: int | str | None = None,
    **keywords: Any,
) -> IndexSet:
    """The index plays, ranked by what they gain with your ramp, or with the best of `spread`."""
    work, setup = prepare(rules, keywords)
    if spread is None and keywords.get("ramp") is None and setup.strategy.ramp.is_flat:
        spread = USUAL_SPREAD
    return generate_indices(
        setup,
        read_states(USUAL_STATES if states is None else states),
        work,
        spread=None if spread is None else read_spread(spread),
        top=_read_top(top),
        risk_averse=risk_averse,
        left_out=read_left_out(leave_out),
    )


def assess_risk(
    rules: RulesLike | None = None,
    *,
    ev: Amount | None = None,
    sd: Amount | None = None,
    bankroll: Amount | None = None,
    bet: Amount | None = None,
    risk: Amount = USUAL_RISK,
    goal: Amount | None = None,
    hours: Amount = USUAL_HOURS,
    rounds_per_hour: int | str = USUAL_PACE,
    spots: int = 1,
    others: int = 0,
    rounds: Amount | None = None,
    **keywords: Any,
) -> Risk:
    """What may become of a bankroll, for a strategy, or for a round's `ev` and `sd` in units."""
    work, pace = _take_work(keywords), read_pace(rounds_per_hour)
    if ev is not None or sd is not None:
        if (
            rules is not None
            or any(part is not None for part in keywords.values())
            or (spots, others) != (1, 0)
        ):
            raise UpcardError(
                "A mean and a standard deviation take the place of a game and a strategy. "
                "Give only one."
            )
        if pace is None:
            raise UpcardError("A realistic pace needs a game. Give the rounds an hour as a number.")
        return Risk(RiskQuery.read(bet, bankroll, risk, hours, pace, goal), *read_round(ev, sd))
    game = load_rules("classic" if rules is None else rules)
    setup = make_setup(game, build_strategy(game, **keywords), spots, others)
    unit = setup.strategy.ramp.unit if bet is None else bet
    query = RiskQuery.read(unit, bankroll, risk, hours, pace or USUAL_PACE, goal)
    remark_on_money(setup, query.unit, query.bankroll)
    size = read_lab_rounds(rounds, trips.USUAL_ROUNDS, setup.seats)
    return trips.risk_of_strategy(setup, query, size, work, realistic=pace is None)


def compare_games(
    games: Mapping[str, RulesLike] | Sequence[str] | str = "classic",
    *,
    counts: Sequence[CountLike] | str = "hi-lo",
    spreads: Sequence[int | str] = (USUAL_SPREAD,),
    penetrations: Sequence[Amount] = (),
    sit_out: bool = False,
    top: int | None = None,
    rounds: Amount | None = None,
    **keywords: Any,
) -> compare.Ranking:
    """Every combination, each with its best ramp and its `top` best indices, ranked by SCORE."""
    work = _take_work(keywords)
    if not isinstance(games, Mapping):
        games = {name: name for name in _listed(games)}
    counts, penetrations = _listed(counts), _listed(penetrations)
    if (count := keywords.pop("count", None)) is not None:
        counts = [count]
    tops = list(dict.fromkeys(map(read_spread, _listed(spreads))))
    compare.check_size(len(games) * max(len(penetrations), 1) * len(counts) * len(tops))
    if keywords.get("indices") and (top or len(counts) > 1):
        raise UpcardError(
            "Indices belong to one count. Leave them out, and have each row's own best ones found."
        )
    entries = []
    for name, source in games.items():
        rules = load_rules(source)
        if max(tops) * rules.min_bet > rules.max_bet:
            remark(f"The table limits of {quote(name)} do not allow a spread of {max(tops)}.")
        dealt = [with_settings(rules, [f"penetration={depth}"]) for depth in penetrations]
        for game, count in product(dealt or [rules], counts):
            strategy = build_strategy(game, count=count, **keywords)
            entries.append(compare.Candidate(printable(name), game, strategy))
    size = read_lab_rounds(rounds, compare.USUAL_ROUNDS)
    rows = compare.compare(
        entries, tops, sit_out=sit_out, own_indices=_read_top(top), rounds=size, work=work
    )
    return compare.Ranking(rows, work.seed)


def _listed(values: Any) -> list[Any]:
    """One value stands for a list of one, so that "12" is not read as "1" and "2"."""
    return [values] if isinstance(values, str | int | float) else list(values)


def _counting_strategy(rules: Rules, **parts: Any) -> Strategy:
    """The strategy that the parts give, with Hi-Lo if they name no count."""
    strategy = build_strategy(rules, **parts)
    return strategy if strategy.count else build_strategy(rules, strategy, count=HI_LO)


def _take_work(keywords: dict[str, Any]) -> WorkOptions:
    """Take the keywords that say how to run out of the others."""
    seed, threads = keywords.pop("seed", None), keywords.pop("threads", None)
    work = WorkOptions(read_seed(seed), read_threads(threads), keywords.pop("scheduler", None))
    progress: Progress | None = keywords.pop("progress", None)
    return replace(work, progress=progress or work.progress)


def prepare(
    rules: RulesLike,
    keywords: dict[str, Any],
    spots: int = 1,
    others: int = 0,
    *,
    keeps_hands: bool = True,
) -> tuple[WorkOptions, Setup]:
    """The run and the counter that a public function's keywords describe."""
    work, game = _take_work(keywords), load_rules(rules)
    strategy = _counting_strategy(game, **keywords)
    if not keeps_hands:
        strategy = replace(strategy, ramp=replace(strategy.ramp, spots=()))
    return work, make_setup(game, strategy, spots, others)


def _seats_on(setup: Setup, hands: int) -> int:
    """The seats in use with so many hands, which must fit the table."""
    flat = flat_bets(setup, hands).strategy
    return make_setup(setup.rules, flat, setup.spots, setup.others).seats


def _read_top(top: int | None) -> int | None:
    return None if top is None else whole_within(top, "The number of indices", 1, _MOST_INDICES)
