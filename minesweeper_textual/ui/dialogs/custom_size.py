"""Asks for a board size, and checks it as it is typed."""

from collections.abc import Iterable

from textual.containers import HorizontalGroup
from textual.widget import Widget
from textual.widgets import Button, Input

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.language.notices import describe_notices
from minesweeper_textual.language.translation import later, tr
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.preferences import Preferences
from minesweeper_textual.ui.dialogs.base import Dialog, text

_STEPS = (-10, -1, 1, 10)
_FIELDS = {
    "width": (later("Width"), later("The width must be a whole number.")),
    "height": (later("Height"), later("The height must be a whole number.")),
    "mines": (later("Mines"), later("The mines must be a whole number.")),
}


class CustomSizeDialog(Dialog[BoardSize]):
    def __init__(self, size: BoardSize, preferences: Preferences) -> None:
        super().__init__(tr("Custom size"), submit=tr("Play"), close=tr("Cancel"))
        if self.app.is_touch:  # the steppers need no keyboard
            self.AUTO_FOCUS = ".buttons Button"  # type: ignore[misc]
        self._preferences = preferences
        self._inputs = {
            name: Input(str(value), compact=True, max_length=6)
            for name, value in vars(size).items()
        }

    def body(self) -> Iterable[Widget]:
        for name, field in self._inputs.items():
            steps = [
                Button(f"{step:+}", action=f"screen.step('{name}', {step})", compact=True)
                for step in _STEPS
            ]
            for button in steps:
                button.can_focus, button.active_effect_duration = False, 0
            yield HorizontalGroup(text(tr(_FIELDS[name][0])), field, *steps, classes="field")
        yield self.fault

    def on_input_changed(self) -> None:
        self._checked_size()

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_step(self, name: str, step: int) -> None:
        field = self._inputs[name]
        field.value = str(max((int(field.value) if field.value.isdecimal() else 0) + step, 0))

    def action_submit(self) -> None:
        if size := self._checked_size():
            self.finish(size)

    def _checked_size(self) -> BoardSize | None:
        try:
            size = BoardSize(*map(self._number, self._inputs))
            _, notices = GameRequest(size).resolve(self._preferences)
        except InputError as error:
            self.show_fault(error)
            return None
        density = tr(
            "{share:.0%} of the cells are mines. Expert has 21%.", share=size.mines / size.area
        )
        self.show_news(describe_notices(notices) or density)
        return size

    def _number(self, name: str) -> int:
        typed = self._inputs[name].value.strip()
        if not typed.isdecimal():
            raise InputError(_FIELDS[name][1])
        return int(typed)
