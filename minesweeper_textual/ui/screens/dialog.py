"""The frame that dialogs share, and the two simplest ones."""

from collections.abc import Callable, Iterable
from typing import ClassVar, TypeVar

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Input, Static

from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.background import Background
from minesweeper_textual.ui.keymap import key_of, latin_key

T = TypeVar("T")


def text(content: str = "", classes: str = "") -> Static:
    return Static(content, markup=False, classes=classes)


class Dialog(ModalScreen[T | None]):
    """Esc closes it with None. A button runs the action that it names."""

    app = getters.app(MinesweeperApp)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,right", "app.focus_next", show=False),
        Binding("up,left", "app.focus_previous", show=False),
    ]

    def __init__(self, title: str, **buttons: str) -> None:
        super().__init__()
        self.frame = VerticalScroll(classes="frame", can_focus=False)
        self.frame.border_title = title
        self.fault = text(classes="fault")
        self._buttons = buttons

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with self.frame:
            yield from self.body()
            with HorizontalGroup(classes="buttons"):
                for action, label in self._buttons.items():
                    button = Button(label, action=f"screen.{action}", compact=True)
                    button.active_effect_duration = 0
                    yield button

    def take_input(self, event: events.InputEvent) -> bool:
        if isinstance(event, events.Key):
            return self.take_key(key_of(event))
        return isinstance(event, events.MouseDown | events.MouseUp) and event.button != 1

    def take_key(self, key: str) -> bool:
        """Returns whether the key was used up."""
        if key == "escape":
            self.action_close()
        elif key == "space" and isinstance(self.focused, Button):
            self.focused.press()
        elif key == "ctrl+z":
            self.app.action_suspend()
        else:
            return False
        return True

    def on_click(self, event: events.Click) -> None:
        """A click outside closes it, unless that would lose what is being typed."""
        if event.widget is self and not self.query(Input):
            self.action_close()

    def finish(self, result: T | None) -> None:
        if self.is_active:  # a double click must not close the screen beneath as well
            self.dismiss(result)

    def action_close(self) -> None:
        self.finish(None)

    def show_fault(self, error: Exception) -> None:
        self.fault.update(self.app.account.describe(error))


class ConfirmDialog(Dialog[bool]):
    def __init__(self, title: str, question: str, *, safe_to_accept: bool = True) -> None:
        super().__init__(title, accept="Yes (y)", close="No (n)")
        self._question = question
        self.AUTO_FOCUS = "Button" if safe_to_accept else "Button:last-child"  # type: ignore[misc]

    def body(self) -> Iterable[Widget]:
        yield text(self._question)

    def take_key(self, key: str) -> bool:
        if (answer := latin_key(key).lower()) in ("y", "n"):
            self.finish(answer == "y")
            return True
        return super().take_key(key)

    def action_accept(self) -> None:
        self.finish(True)


class PromptDialog(Dialog[T]):
    """Asks for one line. ``accept`` runs off the UI thread, and may refuse it with an error."""

    def __init__(self, title: str, prompt: str, accept: Callable[[str], T], value: str = ""):
        super().__init__(title, submit="OK", close="Cancel")
        self._prompt = prompt
        self._accept = accept
        self._input = Input(value, compact=True, max_length=20_000)
        self._input.cursor_blink = False
        self._background = Background(self, self.show_fault)

    def body(self) -> Iterable[Widget]:
        yield from (text(self._prompt), self._input, self.fault)

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        typed = self._input.value
        self._background.run(lambda: self._accept(typed), self.finish)


def name_dialog(app: MinesweeperApp, prompt: str = "Your name on the leaderboard:") -> Dialog[None]:
    return PromptDialog("Name", prompt, app.account.rename, app.account.name or "")
