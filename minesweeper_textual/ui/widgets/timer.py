"""The game's clock on screen. A click pauses it."""

from textual.timer import Timer as Alarm

from minesweeper_textual.play.live_game import LiveGame
from minesweeper_textual.ui.widgets.readout import Reading, Readout


class Timer(Readout):
    """Wakes once a second while the clock runs, and not at all otherwise."""

    def __init__(self) -> None:
        super().__init__("pause")
        self._alarm: Alarm | None = None

    def follow(self, game: LiveGame) -> None:
        self._game = game
        time_ms = game.time_ms()
        is_shown = self.app.account.preferences.shows_clock or not game.is_under_way
        minutes, seconds = divmod(time_ms // 1000, 60)
        reading = Reading(f"{minutes}:{seconds:02}", f"{time_ms // 1000:03}")
        self.show_reading(reading if is_shown else Reading("-:--", "---"))
        if game.is_running and self._alarm is None:
            self._alarm = self.set_timer((1002 - time_ms % 1000) / 1000, self._tick)

    def _tick(self) -> None:
        self._alarm = None
        self.follow(self._game)
