"""Why a table refused a command. After any of these, nothing has changed."""

from upcard.game.errors import UpcardError


class NoSuchTable(UpcardError):
    code = "no-such-table"

    def __init__(self) -> None:
        super().__init__("There is no such table. Check the link, or make a new table.")


class NoSuchChallenge(UpcardError):
    code = "no-such-challenge"

    def __init__(self) -> None:
        super().__init__("There is no such challenge. Check the link, or make a new challenge.")


class ClosedPrompt(UpcardError):
    """The prompt has been answered otherwise, has timed out, or is not this player's."""

    code = "closed-prompt"


class NotNow(UpcardError):
    """The table as it stands does not allow it: a taken seat, say."""

    code = "not-now"


class NotAllowed(UpcardError):
    """This player may not: only the host may, or only someone seated."""

    code = "not-allowed"
