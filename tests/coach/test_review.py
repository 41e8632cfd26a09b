"""A review's account, from scripts and from stored history."""

import pytest

from tests.coach.sessions import reviewed, scripted
from tests.table.rigging import say, stacked
from upcard import Rules, solve
from upcard.coach.advice import hint
from upcard.coach.review import summary
from upcard.coach.review.review import Review, review
from upcard.store import players
from upcard.table import playing, seating
from upcard.table.change import Shoes
from upcard.table.fairness import practice_seeds
from upcard.table.reviewing import stored_rounds
from upcard.table.table import Table

CLASSIC_EV = -0.006681007707911  # Eric Farmer's analyser: see tests/data/solver
BUST = scripted("TS 6H 6D KC QS", "hit")
STAND = scripted("TS 6H 6D KC QS", "stand")


def cost_of_hitting_16_against_6():
    values = solve().actions("T6", up="6")
    return 10 * (values["stand"] - values["hit"])


def test_the_three_parts_add_up():
    done = reviewed(BUST, STAND, BUST).record()
    assert done["net"] == -10 == done["expected"] + done["mistakes"] + done["luck"]
    assert done["expected"] == pytest.approx(30 * CLASSIC_EV)
    assert done["mistakes"] == pytest.approx(-2 * cost_of_hitting_16_against_6())
    assert done["per_hour"]["mistakes"] == pytest.approx(done["mistakes"] / 3 * 100)


def test_a_round_with_no_decision_is_the_game_and_luck():
    done = reviewed(scripted("AS 9H KD 7C"))
    assert (done.decisions, done.mistakes) == ([], 0)
    assert done.luck == pytest.approx(15 - 10 * CLASSIC_EV)


def test_a_bad_split_leaves_what_the_game_costs_alone():
    script = scripted("TS 6H TD 7C 9S 9D 9H", "split", "stand", "stand", rules={"max_hands": 4})
    assert reviewed(script).expected == pytest.approx(10 * solve(Rules(max_hands=4)).ev)


def test_a_lack_of_chips_is_no_mistake_and_no_luck():
    done = reviewed(scripted("6S 6H 5D KC QS 9S", "hit", chips=[10]))
    values = solve().actions("65", up="6")
    assert done.mistakes == 0
    assert done.expected == pytest.approx(10 * (CLASSIC_EV + values["hit"] - values["double"]))


def test_insurance_is_a_decision_with_a_cost():
    (insured,) = reviewed(scripted("9S AH 8D KC", "insure 5")).record()["decisions"]
    assert (insured["played"], insured["best"]) == ("insure", "decline")
    assert insured["cost"] == pytest.approx(5 * (1 - 3 * 96 / 309))


def test_a_side_bet_is_priced_like_any_other():
    script = scripted(
        "9S 7H 9S KC", "stand", rules={"side_bets": "all"}, side_bets=[{"perfect-pairs": 5}]
    )
    done = reviewed(script)
    pairs = 5 * (5 * 26 + 6 * 13 + 12 * 7 - 311) / 311  # 25, 12 and 6 to 1
    assert (done.net, done.mistakes) == (13_500, 0)
    assert (done.side_bets, done.expected) == pytest.approx((pairs, pairs + 10 * CLASSIC_EV))
    assert "side bets are -0.31" in summary.parts(done)[0].about


def test_the_players_own_chart_marks_habits_but_not_the_basic_charts_play():
    sixteen = scripted("4S TH 5D 9C 7S KS", "hit", "hit")  # Standing is best with three cards.
    done = reviewed(BUST, BUST, STAND, sixteen)
    cells = {(cell["row"], cell["up"]): cell for cell in done.record()["chart"]}
    assert cells["hard 16", "6"] == {
        "row": "hard 16",
        "up": "6",
        "times": 3,
        "wrong": 2,
        "cost": pytest.approx(2 * cost_of_hitting_16_against_6()),
        "played": "hit",
        "best": "stand",
    }
    assert cells["hard 16", "T"]["wrong"] == 0
    assert [decision.by_chart for decision in done.costliest] == [False, False, True]


def test_the_bankroll_runs_from_nothing_to_the_result_in_at_most_1001_points():
    done = Review(reviewed(STAND, STAND, BUST).rounds * 1000)
    rounds, *lines = done.bankroll()
    assert (len(rounds), rounds[-1], [line[0] for line in lines]) == (1001, 3000, [0, 0, 0])
    ends = [10_000, done.expected, done.expected + done.mistakes]
    assert [line[-1] for line in lines] == pytest.approx(ends)


@pytest.mark.parametrize(
    ("losses", "words"),
    [(50, "good come about 47%"), (60, "bad come about 3%"), (70, "bad come under 1%")],
)
def test_a_losing_run_is_told_how_often_it_comes(losses, words):
    """100 even bets have a standard deviation of 10 bets, and the house expects 0.67 of one."""
    won, lost = reviewed(STAND, scripted("TS 9H 8D KC", "stand")).rounds
    done = Review((lost,) * losses + (won,) * (100 - losses))
    assert summary.parts(done)[2].about == f"cards this {words} of the time"


def test_no_rounds_make_an_empty_review():
    page = summary.page_record(review(()))
    assert (page["net"], page["luck"], page["decisions"]) == (0, 0, 0)


def seated(database, shoes, *names, **options):
    people = [players.local_player(database, name) for name in names]
    table = Table.create(database, Rules(**options), "online", shoes=shoes)
    for person in people:
        table.apply(seating.sit, person)
    return table, *people


def test_stored_rounds_are_judged_by_the_cards_that_the_table_showed(database):
    """One deck dealt to the end, among bots, so that some rounds run out of cards."""
    table, ann = seated(database, Shoes(practice_seeds(1)), "Ann", decks=1, penetration=1)
    for _ in range(3):
        table.apply(seating.add_bot, ann.id)
    costs = []
    while (seen := table.view(ann.id)).round_number < 25 or not seen.betting:
        if seen.betting:
            say(table, ann, "bet 10")
        else:
            worst = hint(seen.round, seen.exposed).choices[-1]
            costs.append(worst.cost)
            say(table, ann, "insure 5" if worst.verb == "insure" else worst.verb)
    played = list(stored_rounds(database, ann.id))
    done = review(played)
    assert [decision.cost for decision in done.decisions] == pytest.approx(costs)
    assert done.net == table.view(ann.id).you.chips - players.BANKROLL
    assert any(len(one.script.cards) > one.cards_left for one in played)
    assert "approximate" in list(summary.notes(done))[-1]
    assert list(stored_rounds(database, ann.id, 3)) == played[-3:]


def test_a_timeout_costs_what_it_costs_but_is_no_habit(database):
    table, ann, bob = seated(database, stacked("3S TS 7H 4D TD KC"), "Ann", "Bob")
    say(table, ann, "bet 10")
    say(table, bob, "bet 10")
    table.apply(playing.time_out, table.view().hurried)
    say(table, bob, "stand")
    anns, bobs = (review(stored_rounds(database, who.id)) for who in (ann, bob))
    assert ([d.timed_out for d in anns.costliest], anns.chart) == ([True], [])
    assert "Timeouts cost" in list(summary.notes(anns))[-1]
    assert (bobs.net, bobs.mistakes) == (1000, 0)


def test_chips_staked_at_another_table_could_not_have_doubled(database):
    table, ann = seated(database, stacked("6S 6H 5D KC QS 9S"), "Ann")
    other, _ = seated(database, stacked("TS 9H 8D KC"), "Ann")
    say(table, ann, "bet 300")
    say(other, ann, "bet 500")
    say(table, ann, "hit")
    done = review(stored_rounds(database, ann.id))
    assert (len(done.decisions), done.mistakes) == (1, 0)
