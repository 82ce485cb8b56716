"""The mine counter, the face and the timer."""

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.strip import Strip
from textual.timer import Timer as Alarm

from minesweeper_textual.engine.game import Status
from minesweeper_textual.play.live_game import LiveGame
from minesweeper_textual.ui.widgets.action_bar import Chosen
from minesweeper_textual.ui.widgets.line import Line

_FACES = {Status.WON: ("😎", "B)"), Status.LOST: ("💥", "X(")}


class Control(Line):
    """Text that runs an action when it is clicked."""

    def __init__(self, action: str) -> None:
        super().__init__()
        self._action = action

    def on_click(self, event: events.Click) -> None:
        if event.button == 1:
            self.post_message(Chosen(self._action))


class MineCounter(Control):
    def show_count(self, mines_left: int) -> None:
        self.show(f"⚑ {mines_left:03}")

    def render_line(self, y: int) -> Strip:
        """It changes with every flag, so it skips Textual's text layout."""
        width = self.size.width
        return Strip([Segment(self.text.plain.center(width), self.rich_style)]).crop(0, width)


class FlagMode(Control):
    def show_mode(self, is_on: bool) -> None:
        self.show(Content.styled(" Flag: on ", "bold reverse $accent") if is_on else " Flag: off")


class Face(Control):
    def show_status(self, status: Status, *, ascii_only: bool) -> None:
        self.show(_FACES.get(status, ("🙂", ":)"))[ascii_only])


class Timer(Control):
    """Wakes once a second while the clock runs, and not at all otherwise."""

    _alarm: Alarm | None = None

    def follow(self, game: LiveGame) -> None:
        self._game = game
        time_ms = game.time_ms()
        fraction = f".{time_ms % 1000:03}" if game.board.is_over else ""
        self.show(f"{time_ms // 1000:03}{fraction}")
        if game.is_running and self._alarm is None:
            self._alarm = self.set_timer((1002 - time_ms % 1000) / 1000, self._tick)

    def _tick(self) -> None:
        self._alarm = None
        self.follow(self._game)


class Hud(Horizontal):
    def __init__(self) -> None:
        super().__init__()
        self.counter = MineCounter("flag_mode")
        self.flag_mode = FlagMode("flag_mode")
        self.face = Face("new_game")
        self.tag = Line(name="tag")
        self.timer = Timer("pause")

    def compose(self) -> ComposeResult:
        yield from (self.counter, self.flag_mode, self.face, self.tag, self.timer)
