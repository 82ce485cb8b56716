"""The frame that dialogs share."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, TypeVar

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.filter import LineFilter
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Input

from minesweeper_textual.language.translation import tr
from minesweeper_textual.names import JOINERS
from minesweeper_textual.ui.app import SCREENS_CSS, MinesweeperApp
from minesweeper_textual.ui.hooks import ScreenHooks
from minesweeper_textual.ui.input.messages import Say
from minesweeper_textual.ui.look.text import target
from minesweeper_textual.ui.widgets.line import Line

T = TypeVar("T")


def text(content: str | Content = "", classes: str = "") -> Line:
    return Line(content, name=f"paragraph {classes}", grows=True)


class Dialog(ModalScreen[T | None], ScreenHooks):
    """Esc closes it with None. A button runs the action that it names, and the first is primary."""

    app = getters.app(MinesweeperApp)
    CSS_PATH = SCREENS_CSS
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close"),
        Binding("space", "press"),
        Binding("down,right", "app.focus_next"),
        Binding("up,left", "app.focus_previous"),
        Binding("ctrl+z", "app.suspend"),
    ]

    def __init__(self, title: str, **buttons: str) -> None:
        super().__init__()
        self.frame = VerticalScroll(classes="frame", can_focus=False)
        self.frame.border_title = title
        self.fault = text(classes="fault")
        self._buttons = buttons
        self.primary = next(iter(buttons), "")

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with self.frame:
            yield from self.body()
            with HorizontalGroup(classes="buttons answers"):
                yield from (self.button(*each) for each in self._buttons.items())

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self.app.backdrop_filters()

    def button(self, action: str, label: str) -> Button:
        button = Button(Content(label), action=f"screen.{action}", compact=True)
        button.variant = "primary" if action == self.primary else "default"
        button.active_effect_duration = 0
        return button

    def take_input(self, event: events.Event) -> bool:
        """Textual's buttons and lists would answer to any mouse button."""
        if isinstance(event, events.Paste):
            self._fit_paste(event)
        self.app.treat_hold_as_tap(event)
        is_joiner = isinstance(event, events.Key) and (event.character or " ") in JOINERS
        if is_joiner and isinstance(field := self.focused, Input):  # which takes only printables
            field.insert_text_at_cursor(event.character)  # type: ignore[attr-defined]
        return isinstance(event, events.MouseDown | events.MouseUp) and event.button != 1

    def _fit_paste(self, paste: events.Paste) -> None:
        """Cut it to the field's room, as a browser does. Textual would drop all of it unsaid."""
        if isinstance(field := self.focused, Input) and field.max_length:
            room = field.max_length - len(field.value) + len(field.selected_text)
            paste.text = paste.text[:room]

    def on_click(self, event: events.Click) -> None:
        """A click outside closes it, unless that would lose what is being typed."""
        if event.widget is self and not self.query(Input):
            self.action_close()

    async def on_input_submitted(self) -> None:
        await self.run_action("submit")

    def for_a_finger(self, row: Content, *more: Content) -> Content:
        return target(row, *more) if self.app.client.is_touch else row

    def action_press(self) -> None:
        if isinstance(self.focused, Button):
            self.focused.press()

    def action_close(self) -> None:
        self.finish(None)

    def finish(self, result: T | None) -> None:
        if self.is_active:  # a second answer must not close the screen beneath as well
            self.dismiss(result)

    def show_fault(self, error: Exception) -> None:
        self.on_say(Say(self.app.describe(error)))

    def on_say(self, message: Say) -> None:
        self.fault.remove_class("fine").show(message.notice)
        if len(fields := self.query(Input)) == 1:  # what is typed next is the correction
            fields.first().focus()

    def show_news(self, news: str) -> None:
        self.fault.add_class("fine").show(news)

    def download(self, name: str, data: bytes) -> None:
        self.app.page.download(name, data)
        self.show_news(tr("Downloading {file}", file=name))
