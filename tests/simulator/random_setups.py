"""Random rules, seats, charts, counts, indices and ramps, far wilder than any in real use."""

import random
from dataclasses import replace

from tests.random_rules import random_rules
from tests.strategy.charts import CHART, codes_for
from tests.strategy.spanish import SPANISH_CHART
from upcard.game.actions import Verb
from upcard.game.presets import PRESETS
from upcard.game.remarks import collected
from upcard.game.rules import Rules
from upcard.simulator.setup import Setup
from upcard.strategy.chart import Chart, Code
from upcard.strategy.count import COUNTS, HI_LO, Count
from upcard.strategy.indices import FAB_4, ILLUSTRIOUS_18, IndexPlay
from upcard.strategy.ramp import FLAT, Ramp
from upcard.strategy.rows import ROWS, UPS, USUAL_SHAPE, Kind, shape_for
from upcard.strategy.strategy import Strategy
from upcard.strategy.true_count import DeckEstimate, Rounding, SideCount


def random_setup(seed, *, alone, rules=None):
    dice = random.Random(seed)
    spots = 1 if alone else dice.randint(1, 7)
    others = 0 if alone else dice.randint(spots == 1, 7 - spots)
    # Small shoes, dealt deep, reach the ends of a shoe and of a count most often.
    small = {"decks": 1, "burn": 1} if dice.random() < 0.3 else {}
    rules = rules or random_rules(dice, seats=7, side_bets="none", **small)
    strategy = random_strategy(dice, rules).counting_in(rules)
    basic = Strategy(chart=random_chart(dice, rules)) if others else None
    return Setup(rules, strategy, spots, others, basic)


def random_real_setup(seed):
    """With any of hands by count, wonging, cover, a side count and errors."""
    dice, setup = random.Random(seed), random_setup(seed, alone=seed % 3 > 0)
    others = min(setup.others, 4)
    bets = [0, 1, 3, 20] + (["2x1", "2x5", "3x9"] if others or seed % 2 else [])
    steps = {count: dice.choice(bets) for count in range(-3, 3)} | {3: bets[-1]}
    parts = {
        "enter_at": dice.randint(-1, 2),
        "leave_below": dice.randint(-3, 0),
        "table_change": dice.randint(0, 6),
        "side_count": SideCount.ACE,
        "max_rise": dice.choice([1, 1.5, 2]),
        "max_fall": dice.choice([1, 2, 2.5]),
    }
    if seed % 4 > 1:
        parts |= {"play_errors": 0.2, "count_errors": 0.1, "deck_error": dice.choice([0.25, 1])}
    count = dice.choice([COUNTS["hi-opt-ii"], COUNTS["omega-ii"], setup.strategy.count or HI_LO])
    chosen = {name: value for name, value in parts.items() if dice.random() < 0.65}
    strategy = replace(setup.strategy, count=count, ramp=Ramp.of(steps), **chosen)
    return replace(setup, strategy=strategy.counting_in(setup.rules), spots=1, others=others)


def greedy(**rules):
    """One deck, and a counter who splits every pair and hits to 20."""
    chart = Chart.build(lambda row, up: Code.SPLIT if row.kind is Kind.PAIR else Code.HIT)
    strategy = Strategy(chart=chart, count=HI_LO, indices=ILLUSTRIOUS_18)
    return Rules(decks=1, max_hands=4, resplit_aces=True, hit_split_aces=True, **rules), strategy


def random_chart(dice, rules):
    """Mostly of the game's own shape and codes, but sometimes made for another game."""
    wildness, sound = dice.choice([0, 0.2, 1]), dice.choice([CHART, SPANISH_CHART])
    shape = dice.choice([USUAL_SHAPE, *[shape_for(rules)] * 4])
    written_for = dice.choice([PRESETS["spanish"], *[rules] * 4])
    codes = {row: codes_for(row, written_for) for row in shape.rows}

    def code(row, column):
        if dice.random() >= wildness:
            return sound[row, column if column in UPS else column.number % 10 + 1]
        return dice.choice(codes[row])

    return Chart.build(code, shape)


def random_strategy(dice, rules):
    chart = random_chart(dice, rules)
    if dice.random() < 0.15:
        return Strategy(chart=chart)
    with collected():
        own_tags = Count.of(
            [dice.choice([-2, -1, -0.25, 0, 0.5, 1, 1.37]) for _ in range(9)] + [-1]
        )
    steps = {count: dice.choice([0, 1, 2, 7]) for count in dice.sample(range(-4, 5), 3)}
    return Strategy(
        chart=chart,
        count=dice.choice([*COUNTS.values(), *[COUNTS["red-7"], own_tags] * 3]),
        rounding=dice.choice(list(Rounding)),
        deck_estimate=dice.choice(list(DeckEstimate)),
        initial_count=dice.choice([None, None, dice.randint(-5, 5)]),
        indices=dice.choice(
            [(), ILLUSTRIOUS_18 + FAB_4, random_indices(dice), random_indices(dice)]
        ),
        ramp=dice.choice([FLAT, Ramp.of(steps | {5: 12})]),
        leave_below=dice.choice([None, None, None, dice.randint(-6, 1)]),
    )


def random_indices(dice):
    insurance = dice.sample([Verb.INSURE, Verb.DECLINE], 2)
    plays = [IndexPlay(None, 1, dice.randint(-3, 3), *insurance)]
    for _ in range(300):
        row = dice.choice(ROWS)
        verbs = [Verb.HIT, Verb.STAND, Verb.DOUBLE, Verb.SURRENDER]
        verbs += [Verb.SPLIT] * (row.kind is Kind.PAIR)
        plays.append(IndexPlay(row, dice.choice(UPS), dice.randint(-4, 4), *dice.sample(verbs, 2)))
    return tuple({(play.row, play.up, play.decides): play for play in plays}.values())
