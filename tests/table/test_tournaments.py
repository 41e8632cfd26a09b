"""Tournaments at the table: turns, cuts, ties, leavers, and random play."""

import random
from itertools import pairwise

import pytest

from tests.table.rigging import say, stacked
from upcard import Rules
from upcard.game.actions import Action, Verb
from upcard.game.load import parse_rules
from upcard.game.money import CHIP
from upcard.store import players
from upcard.store.database import Database
from upcard.table import audit, history, playing, seating
from upcard.table.change import Shoes
from upcard.table.errors import NotNow
from upcard.table.fairness import practice_seeds
from upcard.table.table import Table
from upcard.table.tournament import hosting
from upcard.table.tournament.bot_bets import Rival, bot_bet
from upcard.table.tournament.contest import MAX_TIE_BREAKS, Contest, Terms, checked_terms

GAMES = ("classic", "online", "european", "spanish-21", "free-bet", "usual 1D DAS ES")


@pytest.fixture
def database():
    with Database.in_memory() as opened:
        yield opened


class Cautious:
    """Bots that need no solver: they never take a card."""

    def warm(self):
        pass

    def act(self, exposed, view):
        return Action(Verb.STAND if Verb.STAND in view.question.can else Verb.DECLINE)


def started(database, people, shoes, rules=None, bots=0, **terms):
    rules = rules or Rules()
    rules, format = hosting.planned(rules, checked_terms(rules, **terms), bots)
    table = Table.create(database, rules, "online", format=format, shoes=shoes)
    table.bots = Cautious()
    for player in people:
        table.apply(seating.sit, player)
    table.apply(hosting.start, people[0].id)
    return table


def places(table):
    return {each.who.name: each.place for each in table.view().tournament.standings}


def after(*rounds, **terms):
    """A contest among A, B, C and D, with 100 chips each, after rounds that won these amounts."""
    contest = Contest(Terms(chips=100, **terms)).entered(
        dict(zip("ABCD", (1, 3, 4, 7), strict=True))
    )
    for nets in rounds:
        assert not contest.finished
        playing = sorted(each.id for each in contest.contenders)
        contest = contest.after_round(dict(zip(playing, nets, strict=True)), (), (), least=5)
    return contest


@pytest.mark.parametrize(
    ("rounds", "terms", "expected"),
    [
        ([(10, 0, 0, -5)], {"rounds": 1}, (1, 2, 2, 4)),
        # The loser of a tie-break is second, even with fewer chips than the third.
        ([(10, 10, 5, 0), (-90, 0)], {"rounds": 1}, (2, 1, 3, 4)),
        ([(10, 10, 10, 0), (5, 5, 0), (0, 5)], {"rounds": 1}, (2, 1, 3, 4)),
        ([(10, 10, 0, 0), *[(0, 0)] * MAX_TIE_BREAKS], {"rounds": 1}, (1, 1, 3, 3)),
        ([(-100, -100, -98, -100)], {"rounds": 9}, (2, 2, 1, 2)),
        ([(-100, -100, -100, -100)], {"rounds": 9}, (1, 1, 1, 1)),
        ([(-96, 0, 0, -100), (-100, -100)], {"rounds": 9}, (3, 1, 1, 4)),
        ([(-100, -100, -50, -100)], {"rounds": 9}, (2, 2, 1, 2)),
        ([(-5, 0, 0, 0), (-90, 5, 0)], {"rounds": 2, "eliminations": (1,)}, (4, 3, 1, 2)),
        ([(-5, -5, 0, 0), (-90, -80)], {"rounds": 2, "eliminations": (1,)}, (3, 3, 2, 1)),
        ([(0, 0, 0, 0), (1, 2, 3, 4)], {"rounds": 2, "eliminations": (1,)}, (4, 3, 2, 1)),
    ],
)
def test_final_places(rounds, terms, expected):
    contest = after(*rounds, **terms)
    assert (contest.finished, tuple(contest.places().values())) == (True, expected)


def test_the_button_moves_to_the_next_seat_that_is_still_in():
    rounds = [(0, -100, 0, 0), (0, 0, 0), (0, 0, 0)]
    assert [after(*rounds[:played], rounds=9).button for played in range(4)] == [1, 4, 7, 1]
    holder_left = after(rounds=9).after_round(dict.fromkeys("ABCD", 0), (), {"A"}, least=5)
    assert holder_left.button == 3


def test_an_all_in_secret_bet_is_not_given_away_by_insurance(database, ann, bob):
    table = started(database, [ann, bob], stacked("TS TD AH 9D 8S 8C"), chips=100, secret_bet=True)
    say(table, ann, "bet 100 secret")
    say(table, bob, "bet 10")
    assert table.view(ann.id).you.prompt.can == ("decline",)
    seen = table.view(bob.id)
    assert (seen.round.turn.seat, seen.round.turn.can, seen.occupants[0].chips) == (
        1,
        (),
        100 * CHIP,
    )


def test_leaving_is_giving_up_even_with_the_most_chips(database, ann, bob, cy):
    table = started(database, [ann, bob, cy], stacked("TS TD TC TH KS 8S 7S 9C"), rounds=5)
    for do in ("bet 100", "stand"):
        for player in (ann, bob, cy):
            say(table, player, do)
    say(table, bob, "bet 50")
    table.apply(seating.leave, ann.id)
    with pytest.raises(NotNow, match="has started"):
        table.apply(seating.sit, ann)
    assert (table.view().host, places(table)) == (bob.id, {"Bob": 1, "Cy": 1, "Ann": 3})
    table.apply(seating.forget, cy.id)
    assert places(table) == {"Bob": 1, "Ann": 2, "A former player": 3}
    assert (table.view().tournament.finished, table.view(bob.id).you.chips) == (True, 900 * CHIP)


@pytest.mark.parametrize(
    ("chips", "rival", "rounds_left", "least", "most"),
    [
        (1000, Rival(1000), 12, 5, 50),  # Early on, it keeps its stack.
        (1100, Rival(1000, 200), 1, 101, 299),  # Ahead if both win, and if both lose.
        (1100, Rival(1000, 20), 1, 5, 79),  # Ahead even if only the rival wins.
        (900, Rival(1000, 50), 1, 151, 500),  # Ahead if both win.
        (900, Rival(1000, 400), 1, 5, 299),  # Ahead if both lose.
        (300, Rival(1000, 5), 1, 300, 300),
    ],
)
def test_a_bot_bets_for_its_place(chips, rival, rounds_left, least, most):
    in_cents = Rival(rival.chips * CHIP, rival.bet and rival.bet * CHIP)
    assert least <= bot_bet(chips * CHIP, in_cents, rounds_left, Rules()) / CHIP <= most


def random_answer(view, chance):
    you, rules = view.you, view.rules
    verb = chance.choice(you.prompt.can)
    if verb == "insure":
        return f"insure {you.prompt.question.max_insurance / CHIP}"
    if verb != "bet":
        return verb
    most = min(you.chips // CHIP, rules.max_bet)
    amount = chance.choice([rules.min_bet, chance.randint(rules.min_bet, most), most])
    offers = [each for each in rules.side_bets if each.min_bet <= you.chips // CHIP - amount]
    sides = "".join(f" {offer.name} {offer.min_bet}" for offer in offers[: chance.randrange(2)])
    [own] = (each for each in view.tournament.standings if each.who.id == you.id)
    return f"bet {amount}{sides}" + " secret" * (own.has_secret_bet and chance.random() < 0.4)


@pytest.mark.parametrize("seed", range(24))
def test_random_play_conserves_chips_and_ends(database, seed):
    chance, rules = random.Random(seed), parse_rules(GAMES[seed % len(GAMES)])
    people = [players.local_player(database, name) for name in "ABC"[: chance.randint(1, 3)]]
    rounds, chips = chance.randint(1, 8), rules.min_bet * chance.choice([1, 3, 40])
    shoes, bots = Shoes(practice_seeds(seed)), chance.randint(len(people) == 1, 4)
    cuts = [number for number in range(1, rounds) if chance.random() < 0.2]
    terms = {"rounds": rounds, "chips": chips, "secret_bet": True, "eliminations": cuts}
    table = started(database, people, shoes, rules, bots, **terms)
    for _ in range(1000):
        if (view := table.view()).tournament.finished:
            break
        [asked] = (each for each in people if table.view(each.id).you.prompt)
        luck = chance.random()
        if luck < 0.02:
            table.apply(chance.choice([seating.leave, seating.forget]), chance.choice(people).id)
        elif luck < 0.15 and view.hurried:
            table.apply(playing.time_out, view.hurried)
        elif luck < 0.25:
            table, before = Table(database, table.id, "online", shoes=shoes), table.view(asked.id)
            table.bots = Cautious()
            assert table.view(asked.id) == before
        else:
            say(table, asked, random_answer(table.view(asked.id), chance))
    assert view.tournament.finished
    assert view.tournament.round == view.round_number <= rounds + MAX_TIE_BREAKS

    past = history.latest_rounds(database, table.id, 100)[::-1]
    held = {occupant.who.id: occupant.chips for occupant in view.occupants}
    for who, entrant, *_ in view.tournament.standings:
        won = [net for r in past for w, net in zip(r.who, r.net, strict=True) if w.id == who.id]
        assert [b - a for a, b in pairwise(entrant.stacks)] == won
        assert chips * CHIP + sum(won) == entrant.chips == held.get(who.id, entrant.chips) >= 0
    for shoe in {record.shoe for record in past}:
        checks = audit.check(audit.shoe_record(database, table.id, shoe))
        assert [check.fault for check in checks] == [None, None]
    for player in people:
        assert players.local_player(database, player.name).chips == players.BANKROLL
        assert not list(history.entries(database, [player.id]))
