"""Drops the second half of a double click, or a double press, that would land on something new."""

from collections.abc import Hashable

from textual import events

from minesweeper_textual.ui.input.keymap import latin_key

DOUBLE_SECONDS = 0.5
SECONDS_TO_FIRST_REPEAT = 0.7
_NEAR_CELLS = 2
_ANSWER_KEYS = ("enter", "space", "y", "n")


class SlipGuard:
    """A scene is whatever tells apart the things that one place on screen can stand for."""

    def __init__(self) -> None:
        self._last_press: tuple[events.MouseDown, Hashable] | None = None
        self._last_release_time = 0.0
        self._dropped_buttons: set[int] = set()
        self._last_key: tuple[events.Key, Hashable] | None = None
        self._deaf_until = 0.0

    def surprise(self, moment: float, seconds: float = DOUBLE_SECONDS) -> None:
        """Something has appeared unasked, so clicks on their way were not meant for it."""
        self._deaf_until = moment + seconds

    def drops_mouse(self, event: events.MouseEvent, scene: Hashable) -> bool:
        if isinstance(event, events.MouseDown):
            self._last_key = None
            if self._is_second_click(event, scene) or event.time < self._deaf_until:
                self._dropped_buttons.add(event.button)
                return True
            self._dropped_buttons.discard(event.button)
            self._last_press = (event, scene)
        elif isinstance(event, events.MouseUp):
            self._last_release_time = event.time
            return event.button in self._dropped_buttons
        return False

    def drops_key(self, event: events.Key, dialog: Hashable) -> bool:
        """``dialog`` is the one on top, or None. A key that answered one is not taken twice.

        Nor does a Y that asked a question say yes to it.
        """
        self._last_press, key = None, latin_key(event.key).lower()
        if self._last_key and key in _ANSWER_KEYS:
            earlier, answered = self._last_key
            if (
                answered != dialog
                and (answered is not None or key == "y")
                and earlier.key == event.key
                and event.time - earlier.time < SECONDS_TO_FIRST_REPEAT
            ):
                self._last_key = (event, answered)  # for as long as it is held down
                return True
        self._last_key = (event, dialog)
        return False

    def _is_second_click(self, event: events.MouseDown, scene: Hashable) -> bool:
        if self._last_press is None:
            return False
        earlier, earlier_scene = self._last_press
        is_near = earlier.screen_offset.get_distance_to(event.screen_offset) <= _NEAR_CELLS
        is_soon = _is_soon(max(earlier.time, self._last_release_time), event)
        return is_near and is_soon and scene != earlier_scene


def _is_soon(since: float, event: events.InputEvent) -> bool:
    return event.time - since < DOUBLE_SECONDS
