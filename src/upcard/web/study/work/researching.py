"""The Lab's two other long jobs: finding indices, and ranking games."""

from collections.abc import Mapping
from functools import partial

from upcard.game.rules import Rules
from upcard.game.shorthand import describe_game, game_title
from upcard.web.study.lab_models import FoundIndicesOut, RankingOut
from upcard.web.study.plans import PlanBody
from upcard.web.study.work.jobs import Steps, in_steps, read_page_rounds
from upcard.web.study.work.planning import figure_out

STATES = 2000


def indices(plan: PlanBody, *, top: int, risk_averse: bool, split_tens: bool) -> Steps:
    from upcard.lab.api import find_indices
    from upcard.lab.captions import play_words

    rules = plan.game()
    found = yield from in_steps(
        partial(
            find_indices,
            rules,
            strategy=plan.strategy.model_copy(update={"indices": None}).built(rules),
            states=STATES,
            top=top,
            risk_averse=risk_averse,
            leave_out=[] if split_tens else ["split tens"],
            threads=1,
        )
    )
    record, unit = found.record(), found.setup.strategy.ramp.unit or rules.min_bet
    result: FoundIndicesOut = {
        "game": game_title(rules),
        "count": record["count"],
        "indices": [
            {
                "hand": play_words(play),
                "play": row["at_or_above"],
                "otherwise": row["below"],
                "index": row["index"],
                "gain": figure_out(row, "gain", times=10_000 * unit),
            }
            for play, row in zip(found.plays, record["indices"], strict=True)
        ],
        "text": found.csv(),
    }
    yield {"done": 1, "total": 1, "result": result}


def ranking(
    plan: PlanBody, games: Mapping[str, Rules], *, spread: int, sit_out: bool, rounds: str
) -> Steps:
    from upcard.lab.api import compare_games

    strategy = plan.built(plan.game())
    ranked = yield from in_steps(
        partial(
            compare_games,
            games,
            counts=[strategy.count or "hi-lo"],
            spreads=[spread],
            sit_out=sit_out,
            indices=strategy.indices or None,
            rounding=strategy.rounding,
            deck_estimate=strategy.deck_estimate,
            side_count=strategy.side_count,
            rounds=read_page_rounds(rounds),
            threads=1,
        )
    )
    result: RankingOut = {
        "rows": [
            {
                "name": row["rules"],
                "description": describe_game(each.best.setup.rules),
                "score": figure_out(row, "score"),
                "win": figure_out(
                    row | {"ev_error": row["standard_error"]}, "ev", times=100, sign=True
                ),
                "clear_of_next": row["clear_of_next"],
            }
            for each, row in zip(ranked.rows, ranked.record()["rows"], strict=True)
        ]
    }
    yield {"done": 1, "total": 1, "result": result}
