"""Coming and going, timeouts, and the host."""

import pytest

from tests.table.rigging import say
from upcard import UpcardError
from upcard.store import players
from upcard.table import formats, history, playing, seating
from upcard.table.errors import NotAllowed, NotNow
from upcard.table.state import Settings

TWO_HANDS = "TS 9S 9H TD 9D KC"


def time_out(table):
    return table.apply(playing.time_out, table.view().hurried)


def test_a_lone_player_is_never_hurried(table_of, ann):
    table = table_of(ann, ann, cards=TWO_HANDS)
    for _ in range(2):
        assert say(table, ann, "bet 10").now.view().hurried is None


def test_a_slow_bettor_sits_out_and_is_asked_again(table_of, ann, bob):
    table = table_of(ann, bob, cards="TS 9H TD KC")
    assert table.view().hurried is None
    say(table, ann, "bet 10")
    wait = table.view().hurried
    assert [seat.number for seat in time_out(table).now.view().round.seats] == [1]
    assert table.apply(playing.time_out, wait).events == ()
    assert say(table, ann, "stand").now.view(bob.id).you.prompt.can == ("bet",)


def test_timeouts_decline_and_stand_and_are_recorded(database, table_of, ann, bob):
    table = table_of(ann, bob, cards="TS 9S AH TD 9D 8C")
    say(table, ann, "bet 10")
    say(table, bob, "bet 10")
    say(table, ann, "decline")
    time_out(table)
    say(table, ann, "stand")
    time_out(table)
    [record] = history.latest_rounds(database, table.id, 1)
    assert [str(record.script.actions[place]) for place in record.timeouts] == ["decline", "stand"]
    assert record.timeouts == (1, 3)


def test_three_timeouts_in_a_row_free_the_seat(table_of, ann, bob):
    table = table_of(ann, bob, cards="AS 9H KD 7C " * 3)
    for _ in range(3):
        assert len(table.view().occupants) == 2
        say(table, ann, "bet 10")
        time_out(table)
    assert [occupant.who.name for occupant in table.view().occupants] == ["Ann"]


def test_a_latecomer_waits_for_the_next_round(table_of, ann, bob):
    table = table_of(ann, cards="TS 9H TD KC")
    say(table, ann, "bet 10")
    assert table.apply(seating.sit, bob).now.view(bob.id).you.prompt is None
    assert say(table, ann, "stand").now.view(bob.id).you.prompt.seat == 2


def test_leaving_voids_no_hand_and_holds_up_nobody(table_of, ann, bob):
    table = table_of(ann, bob, cards=TWO_HANDS)
    say(table, ann, "bet 10")
    say(table, bob, "bet 10")
    assert table.apply(seating.leave, ann.id).now.view(bob.id).you.prompt
    with pytest.raises(NotNow, match="not free"):
        table.apply(seating.sit, bob, 1)
    assert say(table, bob, "stand").now.chips == {ann.id: 101_000, bob.id: 99_000}


def test_leaving_before_the_deal_returns_the_bet(table_of, ann, bob):
    table = table_of(ann, bob)
    say(table, ann, "bet 10")
    now = table.apply(seating.leave, ann.id).now
    assert (now.chips[ann.id], now.view().round) == (100_000, None)


def test_if_all_sit_out_all_are_asked_again(table_of, ann, bob):
    table = table_of(ann, bob)
    for player in (ann, bob):
        table.apply(playing.sit_out, player.id, table.view(player.id).you.prompt.id)
    assert [occupant.asked_to_bet for occupant in table.view().occupants] == [True, True]


def test_a_pause_stops_the_timer_and_the_next_deal_until_the_host_leaves(table_of, ann, bob):
    table = table_of(ann, bob, cards=TWO_HANDS)
    table.apply(seating.configure, ann.id, Settings(paused=True))
    assert say(table, bob, "bet 10").now.view().hurried is None
    assert say(table, ann, "bet 10").now.view().round is None
    assert table.apply(seating.leave, ann.id).now.view().round_number == 1


def test_only_the_host_runs_the_table(table_of, ann, bob):
    table = table_of(ann, bob, seats=2)
    for command in [(seating.remove, 1), (seating.configure, Settings()), (seating.add_bot, None)]:
        with pytest.raises(NotAllowed):
            table.apply(command[0], bob.id, command[1])
    with pytest.raises(NotNow, match="Every seat"):
        table.apply(seating.add_bot, ann.id)
    with pytest.raises(UpcardError, match="5 to 300"):
        table.apply(seating.configure, ann.id, Settings(timer=4))
    table.apply(seating.remove, ann.id, 2)
    with pytest.raises(NotAllowed, match="removed"):
        table.apply(seating.sit, bob)


def test_the_role_of_a_host_who_leaves_goes_to_the_person_who_came_first(table_of, ann, bob, cy):
    table = table_of(ann)
    table.apply(seating.add_bot, ann.id)
    table.apply(seating.sit, cy, 7)
    table.apply(seating.sit, bob)
    table.apply(seating.sit, ann, 5)
    assert table.apply(seating.leave, ann.id, 5).now.view().host == ann.id
    assert table.apply(seating.leave, ann.id).now.view().host == cy.id
    assert table.apply(seating.sit, ann).now.view().host == cy.id


def test_a_host_who_leaves_an_empty_table_keeps_the_role_until_someone_sits(table_of, ann, bob):
    table = table_of(ann)
    table.apply(seating.leave, ann.id)
    table.apply(seating.add_bot, ann.id)
    assert table.apply(seating.sit, bob).now.view().host == bob.id


def test_the_role_is_handed_only_to_a_seated_person(table_of, ann, bob, cy):
    table = table_of(ann, bob)
    bot = table.apply(seating.add_bot, ann.id).now.view().occupants[-1].who
    for unfit in (cy.id, bot.id, ""):
        with pytest.raises(NotNow, match="seated person"):
            table.apply(seating.hand_over, ann.id, unfit)
    assert table.apply(seating.hand_over, ann.id, bob.id).now.view().host == bob.id
    with pytest.raises(NotAllowed):
        table.apply(seating.hand_over, ann.id, ann.id)


def test_a_bot_gives_way_to_a_person_and_finishes_its_hand(database, table_of, ann, bob):
    table = table_of(ann, seats=2, cards="TS 2S 9H TD 3D KC TH 5H")
    table.apply(seating.add_bot, ann.id)
    with pytest.raises(NotNow, match="Every seat"):
        table.apply(seating.sit, ann, 2)
    say(table, ann, "bet 10")
    assert table.apply(seating.sit, bob).now.view(bob.id).you.seats == (2,)
    after = say(table, ann, "stand").now
    [record] = history.latest_rounds(database, table.id, 1)
    assert list(map(str, record.script.actions)) == ["stand", "hit", "hit", "stand"]
    assert (after.chips[bob.id], after.view(bob.id).you.prompt.seat) == (100_000, 2)


def test_latecomers_restart_the_betting_timer_but_cannot_hold_up_the_deal(
    database, table_of, ann, bob
):
    table = table_of(ann, bob, cards="AS 9H KD 7C")
    waits = [say(table, ann, "bet 10").now.view().hurried]
    late = [players.local_player(database, name) for name in "CDEF"]
    for player in late:
        for _ in range(2):
            table.apply(seating.leave, player.id)
            waits.append(table.apply(seating.sit, player).now.view().hurried)
    assert len(set(waits)) == 1 + formats.MAX_LATECOMERS
    assert [bool(table.view(player.id).you.prompt) for player in late] == [True] * 3 + [False]
    assert time_out(table).now.view(late[-1].id).you.prompt
    assert table.now.state.latecomers == ()


def test_sitting_out_can_be_undone_until_the_deal_and_buys_no_time(table_of, ann, bob, cy):
    table = table_of(ann, bob, cy, cards=TWO_HANDS)
    table.apply(playing.sit_out, bob.id, table.view(bob.id).you.prompt.id)
    wait = say(table, ann, "bet 10").now.view().hurried
    first = table.apply(playing.sit_in, bob.id).now
    assert (first.view().hurried, first.view(bob.id).you.prompt.can) == (wait, ("bet",))
    for player in (bob, ann):
        assert table.apply(playing.sit_in, player.id).now.version == first.version
    say(table, bob, "bet 10")
    table.apply(playing.sit_out, cy.id, table.view(cy.id).you.prompt.id)
    with pytest.raises(NotNow, match="have been dealt"):
        table.apply(playing.sit_in, cy.id)


def test_a_crowd_of_visitors_does_not_push_out_the_seated_or_the_removed(
    database, table_of, ann, bob, monkeypatch
):
    monkeypatch.setattr(seating, "MAX_ARRIVALS", 3)
    table = table_of(ann, bob)
    table.apply(seating.remove, ann.id, 2)
    for name in "CDE":
        visitor = players.local_player(database, name)
        table.apply(seating.sit, visitor)
        table.apply(seating.leave, visitor.id)
    assert [who.name for who in table.now.state.arrivals] == ["Ann", "Bob", "E"]
