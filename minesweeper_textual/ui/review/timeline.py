"""A replay's timeline, which can be dragged."""

from collections.abc import Mapping

from textual import events, getters
from textual.content import Content
from textual.geometry import Size, clamp
from textual.message import Message
from textual.reactive import reactive, var
from textual.widget import Widget

from minesweeper_textual.ui.app import MinesweeperApp

# Weakest first: where several fall on one column, the last shows.
THINK, GUESS, MISTAKE = "~", "?", "!"
GAIN, LOSS = "+", "-"
MARK_STYLES = {THINK: "bold $foreground", GUESS: "bold $accent", MISTAKE: "bold $error"}
MARK_STYLES |= {GAIN: "bold $success", LOSS: "bold $error"}


class Timeline(Widget):
    app = getters.app(MinesweeperApp)
    index = var(0, init=False)
    marks: reactive[Mapping[int, str]] = reactive(dict)

    class Sought(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def __init__(self, end: int) -> None:
        super().__init__()
        self.end = max(end, 1)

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

    def _seek(self, event: events.MouseEvent) -> None:
        x = event.screen_x - self.content_region.x
        index = clamp(round(x * self.end / max(self.size.width - 1, 1)), 0, self.end)
        self.post_message(self.Sought(self._marked_columns().get(x, index)))

    def _marked_columns(self) -> dict[int, int]:
        strength = list(MARK_STYLES).index
        weakest_first = sorted(self.marks, key=lambda index: strength(self.marks[index]))
        return {self._column(index): index for index in weakest_first}

    def _column(self, index: int) -> int:
        return round(index * max(self.size.width - 1, 0) / self.end)
