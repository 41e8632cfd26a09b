"""A table's state as a stored document. The round in it is replayed from its shoe's seeds."""

from collections.abc import Callable
from typing import Any

from upcard.game.round import act, deal
from upcard.game.shuffle import Shuffle
from upcard.store.documents import Document
from upcard.table.duplicate import Duplicate
from upcard.table.fairness import METHOD, SealedShoe
from upcard.table.formats import Format, Practice
from upcard.table.record import (
    RoundRecord,
    Who,
    bet_from_document,
    bet_to_document,
    record_from_document,
    record_to_document,
    rules_from_document,
    rules_to_document,
)
from upcard.table.state import DealtRound, Occupant, PlayerScore, Settings, TableState
from upcard.table.tournament.format import Tournament

_FORMATS = {each.name: each for each in (Format, Practice, Duplicate, Tournament)}


def state_to_document(state: TableState) -> dict[str, Any]:
    return {
        "id": state.id,
        "rules": rules_to_document(state.rules),
        "next_shoe": shoe_to_document(state.next_shoe),
        "seeders": state.seeders,
        "host": state.host,
        "host_left": state.host_left,
        "settings": state.settings._asdict(),
        "occupants": [_occupant_to_document(occupant) for occupant in state.occupants],
        "arrivals": state.arrivals,
        "removed": state.removed,
        "latecomers": state.latecomers,
        "scores": state.scores,
        "dealt": state.dealt and _dealt_to_document(state.dealt),
        "last_prompt": state.last_prompt,
        "last_event": state.last_event,
        "last_message": state.last_message,
        "format": [state.format.name, state.format.to_document()],
        "table_chips": dict(state.table_chips),
    }


def state_from_document(
    document: Document,
    shuffle_of: Callable[[SealedShoe], Shuffle],
    earlier: TableState | None = None,
) -> TableState:
    """The state. Where it can, it goes on from an `earlier` one, to save a shuffle and a replay."""
    state, stored = state_without_round(document), document["dealt"]
    known = earlier.dealt if earlier else None
    return state.changed(dealt=stored and _dealt_from_document(stored, shuffle_of, known))


def state_without_round(document: Document) -> TableState:
    """The state with `dealt` left out, which saves shuffling its shoe and replaying it."""
    if document["version"] == 1:
        document = _from_version_1(document)
    if document["version"] <= 2:
        document = _from_version_2(document)
    format_name, format_fields = document["format"]
    return TableState(
        id=document["id"],
        rules=rules_from_document(document["rules"]),
        next_shoe=shoe_from_document(document["next_shoe"]),
        seeders=tuple(document["seeders"]),
        host=document["host"],
        host_left=document["host_left"],
        settings=Settings(**document["settings"]),
        occupants=tuple(map(_occupant_from_document, document["occupants"])),
        arrivals=tuple(Who(*who) for who in document["arrivals"]),
        removed=tuple(document["removed"]),
        latecomers=tuple(document["latecomers"]),
        scores=tuple(
            PlayerScore(Who(*who), rounds, net) for who, rounds, net in document["scores"]
        ),
        last_prompt=document["last_prompt"],
        last_event=document["last_event"],
        last_message=document["last_message"],
        format=_FORMATS[format_name].from_document(format_fields),
        table_chips=document["table_chips"],
    )


def _from_version_1(document: Document) -> Document:
    """Version 1 had no chat and no list of arrivals, and its host never changed."""
    seated = [Who(*each["who"]) for each in document["sitters"]]
    scored = [Who(*who) for who, _, _ in document["scores"]]
    last_round = document["dealt"]["round"]["seats"] if document["dealt"] else []
    dealt = [Who(seat["player"], seat["name"], seat["bot"]) for seat in last_round]
    removed = [Who(player, "") for player in document["removed"]]  # See `names.refreshed`.
    # A player whose copies of a name disagree gets a blank one too, so that all are refreshed.
    names: dict[str, str] = {}
    for who in (*seated, *scored, *dealt, *removed):
        if not who.bot:
            names[who.id] = who.name if names.get(who.id, who.name) == who.name else ""
    host, people = document["host"], [who.id for who in seated if not who.bot]
    host_left = host in names and host not in people
    return {
        **document,
        "host": people[0] if host_left and people else host,
        "host_left": host_left and not people,
        "occupants": document["sitters"],
        "arrivals": list(names.items()),
        "latecomers": [],
        "last_message": 0,
    }


def _from_version_2(document: Document) -> Document:
    """Version 2 had no formats. A practice table was one with a bankroll among its settings."""
    settings = dict(document["settings"])
    bankroll = settings.pop("practice_bankroll", 0)
    return {
        **document,
        "settings": settings,
        "format": [Practice.name, {"bankroll": bankroll}] if bankroll else [Format.name, {}],
        "table_chips": document.get("practice_chips", {}),
    }


def shoe_to_document(shoe: SealedShoe) -> dict[str, Any]:
    return {
        "table": shoe.table,
        "number": shoe.number,
        "terms": shoe.terms,
        "seed": shoe.seed,
        "player_seeds": shoe.player_seeds,
        "method": shoe.method,
        "final": shoe.final,
    }


def shoe_from_document(document: Document) -> SealedShoe:
    return SealedShoe(
        document["table"],
        document["number"],
        document["terms"],
        document["seed"],
        tuple(document["player_seeds"]),
        document.get("method", METHOD),  # There was only one before version 3.
        document.get("final", False),
    )


def _occupant_to_document(occupant: Occupant) -> dict[str, Any]:
    seat, who, prompt, bet, last_bet, missed, bot_chips = occupant
    return {
        "seat": seat,
        "who": who,
        "prompt": prompt,
        "bet": bet and bet_to_document(bet),
        "last_bet": last_bet and bet_to_document(last_bet),
        "missed": missed,
        "bot_chips": bot_chips,
    }


def _occupant_from_document(document: Document) -> Occupant:
    bets = {key: document[key] and bet_from_document(document[key]) for key in ("bet", "last_bet")}
    return Occupant(**{**document, **bets, "who": Who(*document["who"])})


def _dealt_to_document(dealt: DealtRound) -> dict[str, Any]:
    record = record_to_document(dealt.record(at=0))
    return {"shoe": shoe_to_document(dealt.shoe), "prompt": dealt.prompt, "round": record}


def _dealt_from_document(
    document: Document, shuffle_of: Callable[[SealedShoe], Shuffle], known: DealtRound | None
) -> DealtRound:
    sealed, record = shoe_from_document(document["shoe"]), record_from_document(document["round"])
    script, chips = record.script, record.script.chips or ()
    known = known if known and known.shoe == sealed else None
    if known and _leads_to(known, record):
        state = known.round
    else:
        if known and known.round.shoe.position == record.position and not known.round.shoe.refills:
            shoe = known.round.shoe
        else:
            shoe = sealed.opened(script.rules, shuffle_of(sealed))
            shoe = shoe._replace(position=record.position)
        state, _ = deal(script.rules, shoe, script.bets, dict(chips), script.button)
    for action in script.actions[len(state.actions) :]:
        state, _ = act(state, action)
    if state.cards != script.cards:
        raise ValueError("the seeds do not give the cards that were dealt")
    return DealtRound(
        record.number,
        sealed,
        record.position,
        record.who,
        chips,
        state,
        record.timeouts,
        document["prompt"],
    )


def _leads_to(known: DealtRound, record: RoundRecord) -> bool:
    """Whether a record from the same shoe is of this round, at the same point or a later one."""
    script, state = record.script, known.round
    return (
        (known.position, known.chips_before) == (record.position, script.chips)
        and tuple([seat.bet for seat in state.seats]) == script.bets
        and state.actions == script.actions[: len(state.actions)]
    )
