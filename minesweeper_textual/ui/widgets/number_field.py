"""A whole number that can be typed, or stepped without a keyboard."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Button, Input, Static

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.language.translation import gettext_noop, tr

_SIZE_STEPS = (-10, -1, 1, 10)
_SIZE_FIELDS = {
    "width": (gettext_noop("Width"), gettext_noop("The width must be a whole number.")),
    "height": (gettext_noop("Height"), gettext_noop("The height must be a whole number.")),
    "mines": (gettext_noop("Mines"), gettext_noop("The mines must be a whole number.")),
}


class NumberField(HorizontalGroup):
    def __init__(self, label: str, value: int, steps: Sequence[int], complaint: str) -> None:
        """The ``complaint`` is the untranslated error for anything but a number."""
        super().__init__(classes="field")
        self._label, self._steps, self._complaint = label, steps, complaint
        self._input = Input(str(value), compact=True, max_length=6)

    @property
    def number(self) -> int:
        if not (typed := self._input.value.strip()).isdecimal():
            raise InputError(self._complaint)
        return int(typed)

    def compose(self) -> ComposeResult:
        yield from (Static(self._label, markup=False), self._input)
        for step in self._steps:
            button = Button(f"{step:+}", name=str(step), compact=True)
            button.can_focus, button.active_effect_duration = False, 0
            yield button

    def on_button_pressed(self, event: Button.Pressed) -> None:
        typed, step = self._input.value.strip(), int(event.button.name or 0)
        self._input.value = str(max((int(typed) if typed.isdecimal() else 0) + step, 0))


def size_fields(size: BoardSize) -> list[NumberField]:
    """The width, the height and the mines."""
    return [
        NumberField(tr(label), getattr(size, name), _SIZE_STEPS, complaint)
        for name, (label, complaint) in _SIZE_FIELDS.items()
    ]
