"""A challenge deals everyone the same cards, and charges each mistake its exact cost."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest

from tests.solver.reference import rows
from tests.table.rigging import say
from upcard.coach.review.deals import played_out, score
from upcard.game.actions import parse_action
from upcard.game.cards import parse_cards
from upcard.game.load import parse_rules
from upcard.game.presets import CLASSIC
from upcard.game.script import replay
from upcard.game.seat import Bet
from upcard.game.shoe import Shoe
from upcard.store.database import Database
from upcard.store.players import new_online_player
from upcard.table import audit, challenges, history, seating
from upcard.table.change import Shoes
from upcard.table.errors import NotNow
from upcard.table.fairness import practice_seeds
from upcard.table.table import Table

SHOES = Shoes(practice_seeds(1))

GAMES = [
    "european",
    "double-exposure",
    {"preset": "spanish", "decks": 1, "burn": 26},
    {"preset": "free-doubles", "min_bet": 25, "side_bets": ["21+3"]},
]


@pytest.fixture(scope="module")
def memory():
    with Database.in_memory() as database:
        yield database


def attempt(database, challenge, choose):
    """A new player's whole attempt, oldest round first. `choose` picks among the legal answers."""
    player, _ = new_online_player(database, "Ann")
    table = Table(database, challenges.begin(database, SHOES, challenge, player.id), "online")
    table.apply(seating.sit, player)
    while prompt := table.view(player.id).you.prompt:
        assert "short-of-chips" not in {refusal.code for refusal in prompt.refusals.values()}
        verb = choose(prompt.can)
        say(table, player, {"bet": f"bet {challenge.bet}", "insure": "insure 5"}.get(verb, verb))
    return history.latest_rounds(database, table.id, 100)[::-1]


def timid(can):
    return next(verb for verb in ("bet", "stand", "decline") if verb in can)


def reckless(chance, can):
    return next((verb for verb in ("split", "insure") if verb in can), None) or chance.choice(can)


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_players_who_choose_differently_get_the_same_deals_and_dealers_cards(memory, game):
    challenge = challenges.make(memory, SHOES, parse_rules(game), 25)
    ann, bob = (
        attempt(memory, challenge, choose)
        for choose in (timid, partial(reckless, random.Random(1)))
    )
    assert len(ann) == len(bob) == 25
    assert len({record.script.cards for record in ann}) == 25
    assert any(len(replay(record.script).seats[0].hands) > 1 for record in bob)
    for records in zip(ann, bob, strict=True):
        sealed = history.retired_shoe(memory, records[0].table, records[0].number)
        order = sealed.shuffle()(challenge.rules.deck * challenge.rules.decks, 0)
        for record in records:
            end = replay(record.script)
            own = [card for hand in end.seats[0].hands for card in hand.cards]
            assert record.script.cards[:3] == (order[0], order[-1], order[1])
            assert end.dealer == order[::-1][: len(end.dealer)]
            assert sorted(own) == sorted(order[: len(own)])
    assert history.totals(memory, bob[0].who[0].id).rounds == 0


def test_a_deals_fairness_record_is_checked_from_both_ends(memory, upcard, tmp_path):
    [played] = attempt(memory, challenges.make(memory, SHOES, CLASSIC, 1), timid)
    text = audit.shoe_record(memory, played.table, 1).model_dump_json()
    (tmp_path / "shoe.json").write_text(text)
    assert upcard("verify", tmp_path / "shoe.json").status == 0
    as_usual = audit.parse_record(json.dumps(json.loads(text) | {"method": "upcard-shuffle-1"}))
    assert all(check.fault for check in audit.check(as_usual))


def cost_of(rules, own, dealers, *answers):
    """The cost of these answers, with perfect play after them, on a bet of 10."""
    cards = (*parse_cards(own), *parse_cards("2C 3C 4C 5C 6C 7C 8C 9C") * 4)
    shoe = Shoe(cards + parse_cards(dealers)[::-1], two_ended=True)
    return score(played_out(rules, shoe, Bet(1, 1000), map(parse_action, answers))).cost


def test_each_first_answer_costs_what_the_reference_says():
    dealt = [(rules, row) for rules, row in rows("action_ev") if len(row["hand"]) == 2]
    classic = [row for rules, row in dealt if rules == CLASSIC and row["up"] != "A"]
    assert len(classic) > 20
    for row in classic:
        values = {
            verb: float(row[verb]) for verb in ("stand", "hit", "double", "split") if row[verb]
        }
        own = " ".join(rank + "H" for rank in row["hand"])
        for verb, value in values.items():
            cost = cost_of(CLASSIC, own, f"{row['up']}S 7S", verb)
            assert cost == pytest.approx(10 * (max(values.values()) - value), abs=1e-9), row


def test_insurance_costs_its_edge_whether_or_not_it_wins():
    # Of the 309 unseen cards, 94 are tens. Insurance pays 2 to 1.
    for hole, stake in (("KS", 5), ("7S", 5), ("7S", 2)):
        cost = cost_of(CLASSIC, "TH TD", f"AS {hole}", f"insure {stake}")
        assert cost == pytest.approx(stake * (1 - 3 * 94 / 309))


def test_servers_that_race_make_one_daily_challenge_and_one_attempt(database, monkeypatch):
    player, _ = new_online_player(database, "Ann")
    together = Barrier(4)

    def race(_):
        together.wait()
        daily = challenges.make_daily(database, Shoes(), "2031-12-25")
        together.wait()
        return daily, challenges.begin(database, Shoes(), daily, player.id)

    with ThreadPoolExecutor(4) as pool:
        [(daily, table)] = set(pool.map(race, range(4)))
    tomorrow = challenges.make_daily(database, Shoes(), "2031-12-26")
    assert tomorrow.deals(Shoes())[0] != daily.deals(Shoes())[0]

    monkeypatch.setattr(challenges, "MAX_PLAYERS", 1)
    assert challenges.begin(database, Shoes(), daily, player.id) == table
    with pytest.raises(NotNow, match="all its 1 players"):
        challenges.begin(database, Shoes(), daily, new_online_player(database, "Bob")[0].id)
