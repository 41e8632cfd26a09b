"""Playing through one `kill -9` after another, and checking after each that nothing was lost."""

import http.client
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress

from tests.web.client import Client, any_answer
from tests.web.process import serving

NAMES = ("Ann", "Bob", "Cy")
GAMES = (
    {"preset": "downtown", "min_bet": 1, "side_bets": "21+3"},
    {"preset": "online", "min_bet": 1},
    {"preset": "european", "min_bet": 1, "decks": 1, "surrender": "early"},
)


class Gambler(Client):
    """A player at one table, who remembers what the server has said."""

    def __init__(self, table, token, game):
        super().__init__(None, table, token)
        self.game, self.chance = game, random.Random(f"{game} {token}")
        self.acknowledged, self.unacknowledged, self.last_view = [], None, None

    def answer_if_asked(self):
        self.last_view = self.view()
        if prompt := self.last_view["you"]["prompt"]:
            do = any_answer(prompt, self.chance)
            side_bet = " 21+3 1" * (prompt["kind"] == "bet" and "side_bets" in self.game)
            self.unacknowledged = {"prompt": prompt["id"], "do": do + side_bet}
            self.send_again()
        return prompt

    def send_again(self):
        self.last_view = self.ok("POST", "answers", self.unacknowledged)
        self.acknowledged.append(self.unacknowledged)
        self.unacknowledged = None


def take_seats(lobby):
    """Everyone sits at every table, so that the tables race for the same chips."""
    tokens = [lobby.ok("POST", "/api/players", {"name": name})["token"] for name in NAMES]
    tables = [(lobby.new_table(game, timer=300).table, game) for game in GAMES]
    gamblers = [Gambler(table, token, game) for table, game in tables for token in tokens]
    for gambler in gamblers:
        gambler.port = lobby.port
        gambler.last_view = gambler.ok("POST", "seats")["view"]
    return gamblers


def play_until_killed(process, gamblers, chance):
    answered = threading.Semaphore(0)

    def play(at_one_table):
        with suppress(OSError, http.client.HTTPException):
            for _ in range(8):
                for gambler in at_one_table:
                    if gambler.answer_if_asked():
                        answered.release()

    with ThreadPoolExecutor(len(GAMES)) as pool:
        plays = [pool.submit(play, [s for s in gamblers if s.game is game]) for game in GAMES]
        for _ in range(chance.randrange(1, 14)):
            answered.acquire(timeout=30)
        time.sleep(chance.uniform(0, 0.005))
        process.kill()
    for each in plays:
        each.result()


def felt(view):
    return [view["dealer"], view["shoe"], view["next_shoe"], [s["hands"] for s in view["seats"]]]


def check_resumed(gamblers):
    for gambler in gamblers:
        view, before = gambler.view(), gambler.last_view
        assert view["version"] >= before["version"]
        assert view["version"] > before["version"] or felt(view) == felt(before)
        if gambler.acknowledged:
            assert (
                gambler.ok("POST", "answers", gambler.acknowledged[-1])["version"]
                == view["version"]
            )


def check_chips(gamblers):
    """What each holds, and has on the felt, is the first bankroll and all that was won since."""
    chips, expected = {}, Counter()
    for view in (gambler.view() for gambler in gamblers):
        player = view["you"]["id"]
        chips[player] = view["you"]["chips"]
        [seat] = [seat for seat in view["seats"] if seat["player"] == player]
        expected[player] += sum(s["net"] for s in view["scores"] if s["player"] == player)
        if bet := seat["next_bet"]:
            expected[player] -= bet["amount"] + sum(bet["side_bets"].values())
        if view["phase"] == "playing":
            expected[player] += seat["net"]
            expected[player] -= sum(h["stake"] for h in seat["hands"] if h["result"] is None)
            expected[player] -= sum(w["stake"] for w in seat["wagers"] if w["net"] is None)
    assert chips == {player: 1000 + expected[player] for player in chips}


def check_history(gambler):
    """The stored rounds hold just the acknowledged answers: each once, and in order."""
    view = gambler.view()
    player, rounds = view["you"]["id"], gambler.ok("GET", "rounds?last=100")["rounds"][::-1]
    assert [each["number"] for each in rounds] == list(range(1, view["round"] + 1))
    seats = [seat for each in rounds for seat in each["seats"] if seat["player"] == player]
    stored = [do for seat in seats for do in ("bet", *seat["actions"])]
    sent = ["bet" if each["do"][:3] == "bet" else each["do"] for each in gambler.acknowledged]
    assert stored == sent
    [score] = [score for score in view["scores"] if score["player"] == player]
    assert score["net"] == sum(seat["net"] for seat in seats)


def check_shoes(gambler):
    """Cards that follow from the seeds committed to show that a restart kept the shoe."""
    from upcard.table import audit

    for number in range(1, gambler.view()["shoe"]["number"]):
        record = audit.ShoeRecord.model_validate(gambler.ok("GET", f"shoes/{number}"))
        assert [check.fault for check in audit.check(record)] == [None, None]


def finish_round(at_one_table):
    while True:
        for gambler in at_one_table:
            view = gambler.view()
            if view["phase"] == "betting" and not any(s["next_bet"] for s in view["seats"]):
                return
            gambler.answer_if_asked()


def play_through_kills(database_url, kills, chance, meanwhile=lambda *_: nullcontext()):
    """Gives how many answers were acknowledged, and how many a kill cut off.

    `meanwhile(life, acknowledged)` is a context around each life's play and its kill.
    """
    gamblers, cut_off = [], 0
    for life in range(kills + 1):
        with serving(database_url) as (process, lobby):
            gamblers = gamblers or take_seats(lobby)
            for gambler in gamblers:
                gambler.port = lobby.port
            check_resumed(gamblers)
            check_chips(gamblers)
            for gambler in gamblers:
                if gambler.unacknowledged:
                    cut_off += 1
                    gambler.send_again()
            if life == kills:
                check_everything(gamblers)
                break
            with meanwhile(life, acknowledged(gamblers)):
                play_until_killed(process, gamblers, chance)
    return acknowledged(gamblers), cut_off


def acknowledged(gamblers):
    return sum(len(gambler.acknowledged) for gambler in gamblers)


def check_everything(gamblers):
    for game in GAMES:
        finish_round([gambler for gambler in gamblers if gambler.game is game])
    check_chips(gamblers)
    for gambler in gamblers:
        check_history(gambler)
    for gambler in gamblers[:: len(NAMES)]:
        check_shoes(gambler)
