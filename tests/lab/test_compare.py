"""The ranking, on threads and on a Dask cluster."""

from dataclasses import replace

import upcard
from tests.lab.studies import WORK
from tests.simulator.test_cluster import local_cluster
from upcard.game.presets import PRESETS
from upcard.lab.betting.compare import Candidate, compare, shared_traits
from upcard.strategy.build import build_strategy


def entry(game, **options):
    rules = replace(PRESETS[game], **options)
    return Candidate(game, rules, build_strategy(rules, count="hi-lo"))


def test_deeper_dealing_and_wider_spreads_rank_higher_and_a_losing_game_last():
    entries = [entry("downtown", penetration=depth) for depth in (0, 0.5, 0.8)]
    rows = compare(entries, [6, 20], rounds=4 * 10**6, work=WORK)
    order = [(row.traits["Dealt"], row.best.spread) for row in rows]
    assert order[:4] == [("80%", 20), ("80%", 6), ("50%", 20), ("50%", 6)]
    assert [row.record()["score"] for row in rows[4:]] == [None, None]
    assert (rows[3].clear_of_next, rows[4].clear_of_next) == (True, False)
    assert shared_traits(rows) == {"Game": "downtown", "Count": "hi-lo"}


def test_a_row_plays_the_indices_that_are_found_for_it():
    (row,) = compare([entry("downtown", max_hands=1)], [8], own_indices=5, rounds=10**5, work=WORK)
    assert row.record()["indices"] == 5
    assert "insurance" in [play.name for play in row.best.setup.strategy.indices]


def test_one_spread_or_depth_need_not_be_in_a_list():
    (row,) = upcard.compare_games("downtown", spreads="12", penetrations="50%", rounds=1e5).rows
    assert (row.traits["Spread"], row.traits["Dealt"]) == ("1-12", "50%")


def test_a_cluster_gives_the_same_table():
    def table(work):
        rows = compare([entry("classic"), entry("downtown")], [8], rounds=10**6, work=work)
        return [row.record() for row in rows]

    with local_cluster(1) as cluster:
        assert table(replace(WORK, scheduler=cluster.scheduler_address)) == table(WORK)
        assert any("play" in task for task in cluster.scheduler.task_prefixes)
