"""A game's rules in plain words, for every screen. It is ASCII, and has no markup."""

from typing import NamedTuple

from upcard.game.actions import Question, Verb
from upcard.game.hand import Hand
from upcard.game.legality import has_insurance
from upcard.game.money import format_chips
from upcard.game.offers import Offer
from upcard.game.outcomes import odds_words
from upcard.game.rules import Rules
from upcard.game.side_bets import SIDE_BETS
from upcard.game.stakes import free_plays


class Section(NamedTuple):
    """A title and its paragraph."""

    title: str
    text: str


_CARDS = Section(
    "The cards",
    "A number card counts its number, and a jack, queen or king counts 10. An ace counts 11, "
    "or 1 where 11 would take you over 21. A hand that could count either way is soft, and "
    'shows both totals: an ace and a six are "7 or 17".',
)
_HIT = Section("Hit", "Take another card. Go over 21 and you bust: your bet is lost at once.")
_STAND = Section("Stand", "Take no more cards. A hand that reaches 21 stands by itself.")
_RESCUE = Section(
    "Rescue",
    "Once you see a double's card, you may give up a hand under 21 and take back half of your "
    "chips on it. Or stand, and leave them all in play.",
)
_BONUSES = Section(
    "Bonuses",
    "A 21 of five cards pays 3 to 2, of six cards 2 to 1, and of seven or more 3 to 1. "
    "Any 6-7-8 or 7-7-7 pays 3 to 2 in mixed suits, 2 to 1 in one suit, and 3 to 1 in spades. "
    "A split hand gets its bonus, but a doubled hand does not.",
)
_DOUBLE_TOTALS = {
    "9-11": "9, 10 or 11 (an ace may count 1)",
    "hard-9-11": "9, 10 or 11 without an ace",
    "hard-10-11": "10 or 11 without an ace",
}
_NATURAL_TAKES = {
    "exposed": "If the dealer has one, the round is over and you lose your bet, "
    "unless you have one too.",
    "peek": "With an ace or a ten showing, the dealer checks for one before anyone plays. "
    "If it is there, the round is over and you lose your bet, unless you have one too.",
    "none": "The dealer's own shows only after you have played, and beats every hand but "
    "another blackjack. It takes what you added to double or split, too.",
    "none-original-bets": "The dealer's own shows only after you have played, and beats every "
    "hand but another blackjack. It takes your first bet alone: what you added comes back.",
}


def sections(rules: Rules) -> list[Section]:
    """The whole game, in the order that a newcomer needs it."""
    return _present(
        *(_aim(rules), _CARDS, _betting(rules), _deal(rules), _blackjack(rules)),
        *(_play(verb, rules) for verb in (Verb.HIT, Verb.STAND, Verb.DOUBLE)),
        _RESCUE if rules.rescue else None,
        _play(Verb.SPLIT, rules),
        _free_stakes(rules),
        *(_play(verb, rules) for verb in (Verb.SURRENDER, Verb.INSURE)),
        *_sure_wins(rules),
        *(_dealer(rules), _shoe(rules), *map(side_bet, rules.side_bets)),
    )


def rule_at_hand(rules: Rules, question: Question | None, hand: Hand | None) -> list[Section]:
    """What a player needs to answer a question about a hand, or with neither to bet."""
    if question is None or hand is None:
        basics = [_aim(rules), _CARDS, _betting(rules), _blackjack(rules)]
        return [*basics, *map(side_bet, rules.side_bets)]
    if hand.doubled:
        return [_RESCUE, _dealer(rules)]
    offered = [_play(verb, rules) for verb in question.can]
    if Verb.STAND in question.can:
        free = hand.free_stake or set(free_plays(hand, rules)) & set(question.can)
        offered += [_free_stakes(rules) if free else None, *_sure_wins(rules), _dealer(rules)]
    return _present(*offered)


def _present(*sections: Section | None) -> list[Section]:
    return [section for section in sections if section]


def felt_lines(rules: Rules) -> list[str]:
    """What a casino prints on its felt, the most important first."""
    printed = {
        f"Blackjack pays {odds_words(rules.blackjack_pays)}": True,
        "Dealer wins ties": rules.ties == "lose",
        "Dealer 22 pushes": rules.dealer_22 == "push",
        "Your 21 always wins": rules.twenty_one_wins,
        "No 10s in the deck": rules.pack == "spanish",
        "Dealer hits soft 17" if rules.hit_soft_17 else "Dealer stands on all 17s": True,
        "Free doubles on hard 9 to 11": rules.free_doubles != "none",
        "Free splits, except tens": rules.free_splits != "none" and rules.max_hands > 1,
        "Bonus: 5+ card 21, 6-7-8, 7-7-7": rules.bonuses != "none",
        "Your blackjack always wins": rules.tied_naturals == "win" and not rules.twenty_one_wins,
        "Insurance pays 2 to 1": has_insurance(rules),
    }
    return [line for line, applies in printed.items() if applies]


def side_bet(offer: Offer) -> Section:
    bet = SIDE_BETS[offer.name]
    lines = "; ".join(f"{line} {odds:,} to 1" for line, odds in offer.pays)
    return Section(
        bet.title,
        f"A side bet of {offer.min_bet:,} to {offer.max_bet:,}. {bet.about} "
        f"Only the best line pays: {lines}.",
    )


def _aim(rules: Rules) -> Section:
    tie = (
        "a tie, called a push, gives your bet back"
        if rules.ties == "push"
        else "in this game the dealer wins a tie"
    )
    return Section(
        "The aim",
        "Get closer to 21 than the dealer does, without going over. Everyone plays against the "
        f"dealer, not against each other. A win pays as much as you bet; {tie}.",
    )


def _betting(rules: Rules) -> Section:
    return Section(
        "Betting",
        f"Before the cards come, bet {_bets(rules)} chips. They are play money. If you run out, "
        "you get a fresh bankroll for nothing, except in a tournament or a challenge.",
    )


def _deal(rules: Rules) -> Section:
    second = {
        "peek": "and a second face down, the hole card",
        "exposed": "and a second face up too, so you know the total that you play against",
    }.get(rules.hole_card, "and takes a second only when everyone has played")
    return Section(
        "The deal",
        f"You get two cards face up. The dealer gets one face up, {second}. "
        "The seats then play in turn.",
    )


def _blackjack(rules: Rules) -> Section:
    odds = odds_words(rules.blackjack_pays)
    tied = (
        "Your blackjack beats the dealer's, and is paid in full."
        if rules.tied_naturals == "win"
        else "Two blackjacks are a push, and you keep your bet."
    )
    return Section(
        "Blackjack",
        "An ace and a ten-value card as your first two cards are a blackjack, or natural. It "
        f"pays {odds}, so a bet of 10 wins {format_chips(10 * rules.natural_pays)}. "
        + f"{_NATURAL_TAKES[rules.hole_card]} {tied}",
    )


def _play(verb: Verb, rules: Rules) -> Section | None:
    match verb:
        case Verb.HIT:
            return _HIT
        case Verb.STAND:
            return _STAND
        case Verb.DOUBLE:
            return _double(rules)
        case Verb.SPLIT if rules.max_hands > 1:
            return _split(rules)
        case Verb.SURRENDER if rules.surrender != "none":
            return _surrender(rules)
        case Verb.INSURE if has_insurance(rules):
            return Section(
                "Insurance",
                "When the dealer shows an ace, you may bet up to half your bet that the dealer "
                "has blackjack. It pays 2 to 1 if so, and is lost if not. From a full shoe it "
                "loses in the long run.",
            )
    return None


def _double(rules: Rules) -> Section:
    card = ", face down until the end" if rules.double_face_down else ""
    totals = _DOUBLE_TOTALS.get(rules.double_on)
    if rules.double_cards == "two":
        when = f"when your first two cards total {totals}" if totals else "on any first two cards"
    else:
        when = "on any number of cards"
        if totals:
            when += f" that total {totals.replace('without an ace', 'with no ace that can be 11')}"
    return Section(
        "Double", f"Double your bet and take exactly one more card{card}. You may double {when}."
    )


def _split(rules: Rules) -> Section:
    again = "You may split only once"
    if rules.max_hands > 2:
        aces = "aces too" if rules.resplit_aces else "but not aces"
        again = f"You may split again ({aces}), up to {rules.max_hands} hands"
    split_aces = "get one card each"
    if rules.hit_split_aces:
        doubles = rules.double_split_aces and rules.double_after_split
        split_aces = "may hit and double" if doubles else "may hit, but not double"
    return Section(
        "Split",
        "Make two hands of two cards of equal value, with a second, equal bet. "
        f"{again}, and may {'' if rules.double_after_split else 'not '}double after a split. "
        f"Split aces {split_aces}. "
        "After a split, an ace and a ten-value card are no blackjack: a win pays 1 to 1.",
    )


def _free_stakes(rules: Rules) -> Section | None:
    free = {
        "double a two-card hard 9, 10 or 11": rules.free_doubles != "none",
        "split any pair but ten-value cards": rules.free_splits != "none" and rules.max_hands > 1,
    }
    if not any(free.values()):
        return None
    return Section(
        "Free stakes",
        f"The house puts up the second bet when you {', or '.join(filter(free.get, free))}. "
        "That free stake wins as your own chips would, and costs you nothing on a loss or a push.",
    )


def _surrender(rules: Rules) -> Section:
    ace = rules.surrender_against_ace
    words = ["As your first decision, give up the hand and get half your bet back."]
    if rules.surrender == "early":
        words += [
            "You keep that half even if the dealer has blackjack.",
            f"Against {'an ace or ' if ace else ''}a ten you are asked once, before anything else; "
            "decline, and you play the hand.",
        ]
    else:
        words.append("A dealer's blackjack still takes the whole bet.")
    if not ace:
        words.append("You may not surrender when the dealer's first card is an ace.")
    return Section("Surrender", " ".join(words))


def _sure_wins(rules: Rules) -> list[Section]:
    """The hands that win whatever the dealer draws."""
    charlie = f"{rules.charlie} cards without busting win, unless the dealer has blackjack."
    return _present(
        Section("21 wins", "Any 21 of yours wins, even if the dealer makes 21 too.")
        if rules.twenty_one_wins
        else None,
        _BONUSES if rules.bonuses != "none" else None,
        Section("Charlie", charlie) if rules.charlie else None,
    )


def _dealer(rules: Rules) -> Section:
    draws = "on 16 or less and on a soft 17" if rules.hit_soft_17 else "on 16 or less"
    but = ", but a dealer's total of exactly 22 only pushes them" * (rules.dealer_22 == "push")
    ties = ", and the dealer wins a tie" * (rules.ties == "lose")
    return Section(
        "The dealer",
        f"The dealer plays last and has no choice: draw {draws}, and otherwise stand. "
        f"If the dealer busts, all hands still in play win{but}. "
        f"If the dealer does not bust, the higher total wins{ties}.",
    )


def _shoe(rules: Rules) -> Section:
    decks = f"{rules.decks} decks" if rules.decks > 1 else "one deck"
    when = "before every round"
    if rules.penetration:
        when = f"between rounds, once {rules.penetration * 100:g}% of the cards are dealt"
    text = f"The cards come from {decks} of {len(rules.deck)}, shuffled {when}."
    if rules.pack == "spanish":
        text += " The 10s are taken out, and the jacks, queens and kings stay in."
    return Section("The shoe", text)


def _bets(rules: Rules) -> str:
    least, most = rules.min_bet, rules.max_bet
    return f"{least:,}" if least == most else f"from {least:,} to {most:,} whole"
