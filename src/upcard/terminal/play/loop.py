"""The game loop: ask whoever is next, give the table the answer, and show what came of it."""

from collections.abc import Callable

from upcard.coach import advice
from upcard.game import explain, legality
from upcard.game.actions import Question, parse_action
from upcard.game.errors import IllegalAction, MalformedAction, UpcardError
from upcard.game.events import Finished
from upcard.game.money import CHIP, Cents, format_chips, parse_chips
from upcard.game.offers import Offer
from upcard.game.seat import Bet, check_bet
from upcard.store.database import Database
from upcard.table import playing
from upcard.table.betting import placed_bets
from upcard.table.errors import ClosedPrompt, NotNow
from upcard.table.prompts import BET, SECRET, Prompt, bet_text, parse_bet
from upcard.table.table import Table, Update
from upcard.table.view import TableView, You
from upcard.terminal.play import questions
from upcard.terminal.play.adviser import Adviser
from upcard.terminal.play.preload import Preloader, wait_for_warming
from upcard.terminal.play.questions import FRESH, HELP, SIT_OUT
from upcard.terminal.play.scene import Scene
from upcard.terminal.play.screen import Ask, Screen
from upcard.terminal.play.signals import uninterrupted

_REFUSALS = (IllegalAction, MalformedAction, ClosedPrompt, NotNow)


class GameLoop:
    """People at one keyboard, at one table. Every answer is stored before it is shown."""

    def __init__(self, database: Database, table: Table, screen: Screen, adviser: Adviser) -> None:
        self._database, self.table, self._screen = database, table, screen
        self._adviser = adviser
        self._to_warm = screen.interactive

    def play(self) -> None:
        """Play until the screen raises `Quit`."""
        while True:
            self.take_turn()

    def finish_round(self) -> None:
        """Play out a round that was left in mid-hand."""
        self._screen.resume(self._scene(self.table.view()))
        while not self.table.view().betting:
            self.take_turn()

    def take_turn(self) -> None:
        """Put one question to whoever is next, and show what comes of the answer."""
        with uninterrupted():
            self.table.refresh()  # Another game may have drawn on a bankroll.
        view, you, prompt = self._next_prompt()
        self._screen.show(self._scene(view))
        try:
            if prompt.question:
                self._play(view, you, prompt, prompt.question)
            elif you.is_broke:
                self._offer_bankroll(view, you, prompt)
            elif (you.chips or 0) < view.rules.min_bet * CHIP:
                self._pass_over(view, you, prompt)
            else:
                self._bet(view, you, prompt)
        except _REFUSALS as refusal:
            self._screen.refuse(str(refusal))

    def _next_prompt(self) -> tuple[TableView, You, Prompt]:
        table = self.table.view()
        seat = table.round.turn.seat if table.round and table.round.turn else None
        occupant = next(
            s for s in table.occupants if s.seat == seat or (not seat and s.asked_to_bet)
        )
        view = self.table.view(occupant.who.id)
        assert view.you
        assert view.you.prompt
        return view, view.you, view.you.prompt

    def _play(self, view: TableView, you: You, prompt: Prompt, asked: Question) -> None:
        scene = self._scene(view)
        reply = self._ask(view, questions.play_ask(scene, asked), asked)
        text = questions.play_answer(reply, scene, asked)
        update = self._apply(playing.answer, you.id, prompt.id, text)
        self._adviser.answered(self._screen, view, parse_action(text))
        self._show(view, you, update)

    def _bet(self, view: TableView, you: You, prompt: Prompt) -> None:
        chips = you.chips or 0
        last = next(
            occupant.last_bet for occupant in view.occupants if occupant.seat == prompt.seat
        )
        usual = questions.usual_bet(last, prompt.seat, you.id, view.rules, chips)
        ask = questions.bet_ask(self._scene(view), prompt.seat, usual)
        reply = self._ask(view, ask, None)
        if reply in (SIT_OUT.key, SIT_OUT.word):
            if SIT_OUT not in ask.asides and not view.tournament:
                raise NotNow("Nobody else is here to play. To sit out and watch, add --bots 2.")
            self._close_bet(view, you, 0, self._apply(playing.sit_out, you.id, prompt.id))
            return
        bet = _read_bet(reply, usual) if reply else usual
        check_bet(bet, view.rules, chips)
        if not bet.side_bets and (reply or not last):
            for offer in view.rules.side_bets:
                self._screen.show(self._scene(view).with_bet(bet))
                before = dict(usual.side_bets).get(offer.name, 0)
                if stake := self._side_bet(view, offer, chips - bet.staked, before):
                    bet = bet._replace(side_bets=(*bet.side_bets, (offer.name, stake)))
        update = self._apply(playing.answer, you.id, prompt.id, bet_text(bet))
        self._close_bet(view, you, bet.amount, update)

    def _close_bet(self, view: TableView, you: You, amount: Cents, update: Update) -> None:
        if self._adviser.judges_bets and (bets := placed_bets(self._database, view, amount)):
            self._adviser.bets_placed(self._screen, view, bets)
        self._show(view, you, update)

    def _side_bet(self, view: TableView, offer: Offer, chips: Cents, before: Cents) -> Cents:
        usual = before if before <= chips else 0
        while chips >= offer.min_bet * CHIP:
            ask = questions.side_bet_ask(offer, view, chips, usual, self._adviser.casino)
            reply = self._screen.ask(ask)
            if reply == HELP.word:
                self._screen.explain([explain.side_bet(offer)])
                continue
            try:
                stake = 0 if reply in ("n", "no") else parse_chips(reply) if reply else usual
                if stake and (reason := legality.why_not_bet(stake, offer, chips)):
                    raise IllegalAction(reason)
            except _REFUSALS as refusal:
                self._screen.refuse(str(refusal))
            else:
                return stake
        return 0

    def _offer_bankroll(self, view: TableView, you: You, prompt: Prompt) -> None:
        scene = self._scene(view)
        text = f"{questions.bettor_has(scene, prompt.seat)}, too little to bet."
        offer = f"Take a fresh bankroll of {format_chips(view.format.fresh_bankroll)}, free?"
        ask = Ask(f"{text} {offer}", (FRESH,), (SIT_OUT,) if len(scene.people) > 1 else ())
        reply = self._ask(view, ask, None)
        if reply in (FRESH.word, "y", "yes"):
            self._apply(playing.fresh_bankroll, you.id)
        elif reply == SIT_OUT.word and ask.asides:
            self._sit_out(view, you, prompt)
        else:
            raise MalformedAction(f"To play on, take a {FRESH.word} bankroll ({FRESH.key}).")

    def _pass_over(self, view: TableView, you: You, prompt: Prompt) -> None:
        """Sit out a seat whose owner cannot make its bet, as long as someone else can."""
        least = view.rules.min_bet * CHIP
        short = questions.bettor_has(self._scene(view), prompt.seat)
        short += f", and the minimum bet is {view.rules.min_bet:,}."
        if not any(s.bet or s.chips >= least for s in view.occupants if not s.who.bot):
            raise UpcardError(f"{short} Choose a lower one, such as with --set min_bet=5.")
        self._screen.tell(f"{short} That seat sits out.")
        self._sit_out(view, you, prompt)

    def _sit_out(self, view: TableView, you: You, prompt: Prompt) -> None:
        self._show(view, you, self._apply(playing.sit_out, you.id, prompt.id))

    def _ask(self, view: TableView, ask: Ask, asked: Question | None) -> str:
        """The first reply that is not a request for help or advice."""
        extra = self._adviser.asides(view)
        ask = ask._replace(asides=(*ask.asides, *extra, HELP))
        if self._to_warm:
            self._to_warm = False
            Preloader(lambda: self._warm(view))
        while True:
            reply = self._screen.ask(ask)
            if reply == HELP.word:
                hand = view.round.hand if asked and view.round else None
                rule = explain.rule_at_hand(view.rules, asked, hand)
                self._screen.explain([*rule, *self._adviser.about(view)])
            elif reply in [choice.word for choice in extra]:
                self._adviser.respond(self._screen, view, reply)
            else:
                return reply

    def _show(self, before: TableView, you: You, update: Update) -> None:
        after = update.now.view(you.id)
        final = self._scene(after)
        if update.events:
            start = self._scene(before).leading_to(final.chips, update.events)
            self._screen.follow(start, update.events)
        self._screen.show(final)
        if Finished() in update.events:
            self._adviser.round_over(self._screen, after)

    def _scene(self, view: TableView) -> Scene:
        return Scene.of(view, casino=self._adviser.casino)

    def _warm(self, view: TableView) -> None:
        if _has_bots(view):
            self.table.bots.warm()
        advice.warm(view.rules)

    def _apply(self, command: Callable[..., None], *arguments: object) -> Update:
        if _has_bots(self.table.view()):
            wait_for_warming(self._screen)
            self.table.bots.warm()  # Here, Ctrl-C can still cut it short.
        with uninterrupted():
            return self.table.apply(command, *arguments)


def _has_bots(view: TableView) -> bool:
    return any(occupant.who.bot for occupant in view.occupants)


def _read_bet(reply: str, usual: Bet) -> Bet:
    """A bet typed as `10`, `bet 10`, `10 21+3 5`, `10 secret` or `secret 10`."""
    if reply == SECRET:
        return usual._replace(secret=True)
    if reply.startswith(f"{SECRET} "):
        reply = f"{reply.removeprefix(SECRET).strip()} {SECRET}"
    return parse_bet(f"{BET} {reply.removeprefix(BET + ' ')}", usual.seat, usual.player)
