"""The parts that every screen is built from: a titled panel, a figure, facts and a button."""

from collections.abc import Mapping

from rich.cells import cell_len
from textual import getters
from textual.app import RenderResult
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Button, Digits

from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.input.messages import Chosen
from minesweeper_textual.ui.look.text import padded


class Panel(Vertical):
    """A round border with a title, and room inside."""

    def __init__(self, title: str, *children: Widget, classes: str = "") -> None:
        super().__init__(*children, classes=classes)
        self.show_title(title)

    def show_title(self, title: str, subtitle: str = "") -> None:
        """Neither is read as markup, so a player's name is safe there."""
        self.border_title, self.border_subtitle = Content(title), Content(subtitle)


class Figure(Digits):
    """A number three rows high. In ASCII it is plain, on the middle row."""

    app = getters.app(MinesweeperApp)

    def update(self, value: str) -> None:
        """An ordinary space would be as wide as a digit."""
        super().update(value if self.app.client.ascii_only else value.replace(" ", "\N{NBSP}"))

    def render(self) -> RenderResult:
        return Content(f"\n{self.value}") if self.app.client.ascii_only else super().render()


class Facts(Widget):
    """A row for each fact, with its label on the left and its value on the right."""

    def __init__(self) -> None:
        super().__init__()
        self._facts: Mapping[str, str | Content] = {}

    def show(self, facts: Mapping[str, str | Content]) -> None:
        if facts != self._facts:
            self.refresh(layout=len(facts) != len(self._facts))
            self._facts = facts

    @property
    def row_count(self) -> int:
        return len(self._facts)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.row_count

    def render(self) -> Content:
        rows = []
        for label, fact in self._facts.items():
            value = Content.styled(fact, "bold") if isinstance(fact, str) else fact
            room = max(self.size.width - cell_len(value.plain), 0)
            rows.append(Content.styled(padded(label, room), "$text-muted") + value)
        return Content("\n").join(rows)


class CommandButton(Button, can_focus=False):
    """It gives its screen a command, just as that command's key does."""

    def __init__(self, command: str, label: str, *, is_primary: bool = False) -> None:
        super().__init__(Content(label), "primary" if is_primary else "default", compact=True)
        self._command, self.active_effect_duration = command, 0

    def watch_label(self) -> None:
        self.refresh(layout=True)  # Textual would keep the last label's width.

    def on_button_pressed(self, message: Button.Pressed) -> None:
        message.stop()
        self.post_message(Chosen(self._command))
