"""Commands that would cost the player something warn first, and go ahead on a second press."""

from minesweeper_textual.language.translation import gettext_noop
from minesweeper_textual.play import clock
from minesweeper_textual.play.live_game import LiveGame
from minesweeper_textual.play.session import Session
from minesweeper_textual.ui.input.slips import SECONDS_TO_FIRST_REPEAT

_GIVE_UP = ("new_game", "retry")
_LEAD_TO_ANY = ("menu", "boards", "coach", "palette")
_NEVER_WARN = (
    *("flag_mode", "next_step", "previous_step", "faster", "slower", "lesson", "review", "share"),
    "copy_result",
    *("quit", "suspend"),  # these stop the clock, but must always work at once
)
"""Every other command stops the clock, since it pauses, opens a dialog or leaves the board."""


class SecondPress:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._pressed_at = 0.0
        self.forget()

    def forget(self) -> None:
        self.awaited = ""
        """The command that goes ahead if it comes next."""
        self.has_just_declined = False
        """The key that answered "No" in a dialog is also the key for a new game."""

    def warning_for(self, command: str) -> str:
        """Untranslated, and empty if the command may go ahead."""
        now = clock.now()
        # Two quick presses may give up an ordinary game, but not a ranking.
        risks_rank = command not in _GIVE_UP or is_ranked_daily(self._session.game)
        is_double = risks_rank and now - self._pressed_at < SECONDS_TO_FIRST_REPEAT
        self._pressed_at = now
        warning = "" if command == self.awaited and not is_double else self._cost_of(command)
        if warning or command == self.awaited or command not in _LEAD_TO_ANY:
            self.awaited = command if warning else ""
        return warning

    def _cost_of(self, command: str) -> str:
        game = self._session.game
        if command in _GIVE_UP:
            is_slip = self._session.has_much_to_lose or (
                self.has_just_declined and game.is_under_way
            )
            # The daily asks in a dialog, unless that itself would be one stop too many.
            if game.would_stopping_unrank if is_ranked_daily(game) else is_slip:
                return gettext_noop("Give up this game? {press} once more.")
        elif game.would_stopping_unrank and command not in _NEVER_WARN:
            return gettext_noop(
                "No stops left: stopping the clock now makes this game practice. {press} once more."
            )
        return ""


def is_ranked_daily(game: LiveGame) -> bool:
    return game.is_under_way and bool(game.record.day) and game.rules.may_be_ranked
