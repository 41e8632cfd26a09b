"""The fairness record of a retired shoe, and its check, which needs nothing but the record."""

import json
from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from upcard.game.actions import parse_action
from upcard.game.cards import Card
from upcard.game.errors import UpcardError
from upcard.game.load import parse_rules
from upcard.game.money import CHIP, PLENTY, Cents, as_number
from upcard.game.round import act, deal
from upcard.game.rules import Rules
from upcard.game.seat import Bet, button_of
from upcard.game.shoe import Shoe, is_spent
from upcard.game.state import Round
from upcard.game.text import quote
from upcard.store.database import Database
from upcard.table import history
from upcard.table.fairness import METHOD, TWO_ENDED_METHOD, SealedShoe
from upcard.table.record import RoundRecord

MAX_BYTES = 2 * 1024 * 1024
_Chips = Annotated[int | float, Field(ge=-PLENTY, le=PLENTY)]


class _Part(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)


class SeatRecord(_Part):
    """`chips` is what the player held before betting."""

    seat: int
    player: str
    name: str
    chips: _Chips
    bet: _Chips
    side_bets: dict[str, _Chips]
    net: _Chips
    secret: bool = False


class DealRecord(_Part):
    """`position` cards had left the shoe before it. `cards` and `seats` are in the order dealt."""

    number: int
    position: int
    cards: list[str]
    actions: list[str]
    seats: list[SeatRecord]


class ShoeRecord(_Part):
    """A retired shoe. `terms` is the rules, as the very text that was committed to.

    A `final` one was in use when its tournament ended, and so stops short of its cut card.
    """

    format: Literal["upcard-fairness"]
    version: Literal[1]
    method: str
    table: str
    shoe: int
    terms: str
    commitment: str
    seed: str
    player_seeds: list[str]
    final: bool = False
    rounds: list[DealRecord]


class Check(NamedTuple):
    """One thing that a record claims. `fault` says why it is false, or is None if it holds."""

    claim: str
    fault: str | None = None


def shoe_record(database: Database, table_id: str, number: int) -> ShoeRecord | None:
    """The record of one of a table's shoes, or None until the shoe is retired."""
    sealed = history.retired_shoe(database, table_id, number)
    if sealed is None:
        return None
    return ShoeRecord(
        format="upcard-fairness",
        version=1,
        method=sealed.method,
        table=sealed.table,
        shoe=sealed.number,
        terms=sealed.terms,
        commitment=sealed.commitment,
        seed=sealed.seed,
        player_seeds=list(sealed.player_seeds),
        final=sealed.final,
        rounds=list(map(_deal_record, history.rounds_of_shoe(database, table_id, number))),
    )


def _deal_record(record: RoundRecord) -> DealRecord:
    script, chips = record.script, dict(record.script.chips or ())
    return DealRecord(
        number=record.number,
        position=record.position,
        cards=list(map(str, script.cards)),
        actions=list(map(str, script.actions)),
        seats=[
            SeatRecord(
                seat=bet.seat,
                player=who.id,
                name=who.name,
                chips=as_number(chips[who.id]),
                bet=as_number(bet.amount),
                side_bets={name: as_number(stake) for name, stake in bet.side_bets},
                net=as_number(net),
                secret=bet.secret,
            )
            for bet, who, net in zip(script.bets, record.who, record.net, strict=True)
        ],
    )


def parse_record(text: str) -> ShoeRecord:
    """Read a record, or raise `UpcardError` if it is not one. `check` says whether it is true."""
    try:
        record = ShoeRecord.model_validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
        newer = problem["loc"] == ("version",) and isinstance(problem["input"], int)
        if not newer:
            where = quote(".".join(map(str, problem["loc"])))
            cause = "it is not JSON" if problem["type"] == "json_invalid" else "it is no object"
            if problem["loc"]:
                cause = f"{where} is {'missing' if problem['type'] == 'missing' else 'wrong'}"
            raise UpcardError(
                f"This is not a fairness record: {cause}. Download it again from the table."
            ) from None
    else:
        if record.method in (METHOD, TWO_ENDED_METHOD):
            return record
    raise UpcardError("This record is of a version or method unknown here. Upgrade upcard.")


def check(
    record: ShoeRecord, commitment: str | None = None, own_seed: str | None = None
) -> list[Check]:
    """Test a record against itself, and against what a player noted before the shoe was dealt."""
    seeds = tuple(record.player_seeds)
    sealed = SealedShoe(record.table, record.shoe, record.terms, record.seed, seeds, record.method)
    checks = [
        _check(
            "The server's seed and the rules match the commitment",
            sealed.commitment == record.commitment,
            f"They hash to {sealed.commitment}.",
        )
    ]
    if commitment is not None:
        same = commitment.strip().lower() == record.commitment
        checks.append(_check("The commitment is the one you noted", same, "It is another."))
    if own_seed is not None:
        checks.append(_check("Your seed went into the shuffle", own_seed in seeds, "It is absent."))
    try:
        fault = next(_faults(record, sealed), None)
    except UpcardError as error:
        fault = str(error)
    claim = "Every card follows from the seeds, and every payout from the rules"
    return [*checks, Check(claim, fault)]


def not_proven(record: ShoeRecord, commitment: str | None, own_seed: str | None) -> list[str]:
    """What a record that passes `check` with these arguments still does not show."""
    limits = [
        "That the bets, plays and names are the true ones. The seeds fix only the cards, so a bet "
        "and its payout could both be altered. Compare them with what you saw.",
        "That the order was secret. Whoever runs the server can know it.",
    ]
    if commitment is None:
        limits.append(
            "That this is the shoe that was promised. "
            f"Compare its commitment with the one shown in play: {record.commitment}"
        )
    if record.final:
        limits.append("That no later round is missing. The record says that play ended here.")
    if not record.player_seeds:
        limits.append("That the server did not choose the order, as no player added a seed.")
    elif own_seed is None:
        limits.append("That any seed came from a player. Check that yours is among them.")
    return limits


def _check(claim: str, holds: bool, fault: str) -> Check:
    return Check(claim, None if holds else fault)


def _faults(record: ShoeRecord, sealed: SealedShoe) -> Iterator[str]:
    """Deal the whole shoe again, and yield each difference. Only the first is reliable."""
    rules = _rules(record.terms)
    shoe = sealed.opened(rules, sealed.shuffle())
    for place, past in enumerate(record.rounds):
        name = f"Round {past.number}"
        if is_spent(shoe, rules):
            yield f"{name} was dealt after the cut card."
        if (past.number, past.position) != (record.rounds[0].number + place, shoe.position):
            yield f"{name} does not begin where the shoe stood: a round or a card is missing."
        try:
            state = _replay(rules, shoe, past)
        except UpcardError as error:
            yield f"{name} cannot be played with the cards that the seeds give. {error}"
            return
        yield from (f"{name}: {fault}" for fault in _differences(past, state))
        shoe = state.shoe
    if not (is_spent(shoe, rules) or record.final):
        yield "The shoe ends before its cut card: rounds are missing, or it was shuffled early."


def _rules(terms: str) -> Rules:
    try:
        options = json.loads(terms)
    except (ValueError, RecursionError):
        raise UpcardError("The terms are not rules.") from None
    return parse_rules(options)


def _replay(rules: Rules, shoe: Shoe, past: DealRecord) -> Round:
    chips = {seat.player: _cents(seat.chips) for seat in past.seats}
    bets = [_bet(seat) for seat in past.seats]
    state, _ = deal(rules, shoe, bets, chips, button_of(bets))
    for action in past.actions:
        state, _ = act(state, parse_action(action))
    if state.question:
        raise UpcardError("An action is missing.")
    return state


def _bet(seat: SeatRecord) -> Bet:
    side_bets = tuple((name, _cents(stake)) for name, stake in seat.side_bets.items())
    return Bet(seat.seat, _cents(seat.bet), seat.player, side_bets, seat.secret)


def _cents(chips: float) -> Cents:
    cents = round(chips * CHIP)
    if as_number(cents) != chips:
        raise UpcardError(f"{chips} is not an amount of chips.")
    return cents


def _differences(past: DealRecord, state: Round) -> Iterator[str]:
    true_cards: tuple[Card, ...] = state.cards
    for place, (told, true) in enumerate(zip(past.cards, true_cards, strict=False), 1):
        if told != str(true):
            yield f"card {place} is {quote(told)}, but the seeds give {true}."
    if len(past.cards) != len(true_cards):
        yield f"it lists {len(past.cards)} cards, but takes {len(true_cards)}."
    owed = {seat.number: as_number(seat.net) for seat in state.seats}
    for seat in past.seats:
        if seat.net != owed[seat.seat]:
            yield f"seat {seat.seat} netted {seat.net}, but the rules give {owed[seat.seat]}."
