"""A replay's timeline: it plays, steps and can be dragged. Reviews and comparisons share it."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence

from rich.cells import cell_len
from textual import events, getters
from textual.content import Content
from textual.geometry import Size, clamp
from textual.reactive import reactive, var
from textual.timer import Timer
from textual.widget import Widget

from minesweeper_textual.language.translation import tr, trc
from minesweeper_textual.play import clock
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.input.commands import Actions
from minesweeper_textual.ui.look.text import padded
from minesweeper_textual.ui.widgets.action_bar import Item

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_FRAME_SECONDS = 1 / 30
# Weakest first: where several fall on one column, the last shows.
THINK, GUESS, MISTAKE = "~", "?", "!"
GAIN, LOSS = "+", "-"
MARK_STYLES = {THINK: "bold $foreground", GUESS: "bold $accent", MISTAKE: "bold $error"}
MARK_STYLES |= {GAIN: "bold $success", LOSS: "bold $error"}


class Timeline(Widget):
    app = getters.app(MinesweeperApp)
    index = var(0, init=False)
    marks: reactive[Mapping[int, str]] = reactive(dict)

    def __init__(self, times_ms: Sequence[int], show: Callable[[], None], stride: int = 1) -> None:
        """``index`` counts the times that have passed, and a key moves it by ``stride``.

        ``show`` is called whenever that, or the playing, has changed.
        """
        super().__init__()
        self.end = max(len(times_ms), 1)
        self._times_ms, self._show, self._stride = times_ms, show, stride
        self._speed = _SPEEDS.index(1)
        self._ticker: Timer | None = None

    @property
    def is_playing(self) -> bool:
        return self._ticker is not None

    def commands(self) -> Actions:
        return {
            "play": self._toggle_playing,
            "step_forward": lambda: self.go(self.index + self._stride),
            "step_back": lambda: self.go(self.index - self._stride),
            "to_start": lambda: self.go(0),
            "to_end": lambda: self.go(self.end),
            "next_mark": self._next_mark,
            "previous_mark": lambda: self.go(max(filter(self.index.__gt__, self.marks), default=0)),
            "faster": lambda: self._change_speed(1),
            "slower": lambda: self._change_speed(-1),
        }

    def keys(self) -> list[Item]:
        """A finger gets them all, and they never move. Elsewhere, only those that matter now."""
        play = padded(trc("a replay", "Play"), cell_len(tr("Pause")))
        labels, speed = (
            {"play": tr("Pause") if self._ticker else play},
            f"{_SPEEDS[self._speed]:g}x",
        )
        if self.app.client.is_touch:
            labels |= {"step_back": "◀", "step_forward": "▶", "slower": "-", "faster": f"+ {speed}"}
        elif self._ticker:
            labels |= {"slower": tr("Slower"), "faster": f"{tr('Faster')} ({speed})"}
        else:
            labels |= {"step_back": tr("Earlier"), "step_forward": tr("Later")}
        labels["next_mark"] = tr("Mark") if self.app.client.is_touch else tr("Next mark")
        return [Item(name, label, self.app.keymap.name(name)) for name, label in labels.items()]

    def go(self, index: int, *, plays: bool = False) -> None:
        def advance() -> None:
            """Times are measured from one fixed moment, so that delays do not add up."""
            now_ms = began_ms + (clock.now() - began) * 1000 * _SPEEDS[self._speed]
            if (reached := bisect_right(self._times_ms, now_ms)) == self.end:
                self.go(reached)
            elif reached > self.index:
                self.index = reached
                self._show()

        if self._ticker:
            self._ticker.stop()
        self.index = clamp(index, 0, self.end)
        began, began_ms = clock.now(), self._times_ms[self.index - 1] if self.index else 0
        self._ticker = self.set_interval(_FRAME_SECONDS, advance) if plays else None
        self._show()

    def pause(self) -> None:
        if self._ticker:
            self.go(self.index)

    def watch_index(self, before: int, now: int) -> None:
        if self._column(before) != self._column(now):
            self.refresh()

    def render(self) -> Content:
        head = self._column(self.index)
        text = list(("━" * head + "●").ljust(self.size.width, "─"))
        marked = self._marked_columns()
        for column, index in marked.items():
            text[column] = self.marks[index]
        line = Content("".join(text)).stylize("$text-muted").stylize("$accent", 0, head + 1)
        for column in marked:
            style = MARK_STYLES[text[column]] + " reverse" * (column == head)
            line = line.stylize(style, column, column + 1)
        return Content("\n" * (self.size.height // 2)) + line

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.capture_mouse()
        self._seek(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            self._seek(event)

    def on_mouse_scroll_left(self, event: events.MouseEvent) -> None:
        """A finger's drag arrives as scrolling."""
        if self.app.client.is_touch:
            self._seek(event)

    on_mouse_scroll_right = on_mouse_scroll_left

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 3 if self.app.client.is_touch else 1

    def on_mouse_up(self) -> None:
        self.release_mouse()

    def _toggle_playing(self) -> None:
        starts_again = not self._ticker and self.index >= self.end - 1
        self.go(0 if starts_again else self.index, plays=not self._ticker)

    def _next_mark(self) -> None:
        """From the end, where the review of a win opens, it goes round to the first."""
        later = (index for index in self.marks if index > self.index or self.index == self.end)
        self.go(min(later, default=self.end))

    def _change_speed(self, step: int) -> None:
        self._speed = clamp(self._speed + step, 0, len(_SPEEDS) - 1)
        self.go(self.index, plays=self.is_playing)

    def _seek(self, event: events.MouseEvent) -> None:
        x = event.screen_x - self.content_region.x
        index = clamp(round(x * self.end / max(self.size.width - 1, 1)), 0, self.end)
        self.go(self._marked_columns().get(x, index))

    def _marked_columns(self) -> dict[int, int]:
        strength = list(MARK_STYLES).index
        weakest_first = sorted(self.marks, key=lambda index: strength(self.marks[index]))
        return {self._column(index): index for index in weakest_first}

    def _column(self, index: int) -> int:
        return round(index * max(self.size.width - 1, 0) / self.end)
