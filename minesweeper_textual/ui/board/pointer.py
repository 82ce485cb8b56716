"""Turns a terminal's mouse events into clicks on cells."""

from textual import events
from textual.geometry import Offset
from textual.widget import Widget

from minesweeper_textual.engine.board import Status
from minesweeper_textual.engine.buttons import Button, Buttons, Click
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.moves import NO_CELL, Action
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.ui.board.view import BoardView
from minesweeper_textual.ui.input.slips import DOUBLE_SECONDS

_BUTTONS = {1: Button.LEFT, 2: Button.MIDDLE, 3: Button.RIGHT}
_CELLS_FOR_A_NOTCH = 3
_WHEEL = {
    events.MouseScrollUp: Offset(0, -1),
    events.MouseScrollDown: Offset(0, 1),
    events.MouseScrollLeft: Offset(-1, 0),
    events.MouseScrollRight: Offset(1, 0),
}


class Pointer:
    def __init__(self, view: BoardView) -> None:
        self._view = view
        self.flag_mode = self.usual_flag_mode
        self._buttons = Buttons()
        self._acts_as = dict(_BUTTONS)
        self._dragged, self._last_cell = Offset(0, 0), NO_CELL
        self._just_opened, self._just_opened_until = NO_CELL, 0.0

    @property
    def usual_flag_mode(self) -> bool:
        return self._view.app.client.is_touch and self._view.app.account.preferences.tap_flags

    def wants(self, event: events.MouseEvent, status: Widget | None) -> bool:
        """A drag that began on the board is followed anywhere. The status may lie on the frame."""
        point = event.screen_offset
        is_on_status = status is not None and status.region.contains_point(point)
        is_on_board = self._view.region.contains_point(point) and not is_on_status
        return bool(self._buttons.down) or is_on_board

    def release_all(self) -> None:
        self._buttons = Buttons()
        self._view.point_at(NO_CELL, set())

    def track(self, event: events.MouseEvent) -> Click | None:
        view, click = self._view, None
        if turn := _WHEEL.get(type(event)):
            self._scroll(
                Offset(*turn.transpose) if event.shift or event.ctrl else turn, is_drag=event.meta
            )
        cell = view.cell_as_seen(event.screen_offset)
        has_stayed, self._last_cell = cell == self._last_cell, cell
        if has_stayed and view.marks and view.hover == NO_CELL and type(event) is events.MouseMove:
            return None  # A tremor must not take the aim from the cell that a hint names.
        if isinstance(event, events.MouseDown) and event.button in _BUTTONS:
            if cell == NO_CELL and not self._buttons.down:
                self._scroll_towards(event.screen_offset - view.region.offset)
            else:
                click = self._buttons.press(self._pressed_button(event, cell), view.board, cell)
        elif isinstance(event, events.MouseUp) and event.button in _BUTTONS:
            click = self._buttons.release(self._acts_as[event.button], cell)
        if isinstance(event, events.MouseDown) and event.time > self._just_opened_until:
            self._just_opened = NO_CELL
        chords = view.app.account.preferences.click_chords and cell != self._just_opened
        pressed = self._buttons.pressed_cells(view.board, cell, click_chords=chords)
        view.point_at(cell, set() if view.board.is_over else pressed)
        return None if click and self._is_second_half(click, event.time) else click

    def _is_second_half(self, click: Click, moment: float) -> bool:
        """A double click must not chord the number that its first half uncovered."""
        cell = click.cell if click.action is Action.OPEN else NO_CELL
        is_covered = cell != NO_CELL and self._view.board.cells[cell] >= COVERED
        is_second_half = cell == self._just_opened != NO_CELL and not is_covered
        self._just_opened = cell if is_covered or is_second_half else NO_CELL
        self._just_opened_until = moment + DOUBLE_SECONDS
        return is_second_half

    def _scroll(self, turn: Offset, *, is_drag: bool) -> None:
        """Our page sends a finger's drag as the wheel with Alt, a notch for each column or row."""
        if is_drag:
            (x, y), (width, height) = self._dragged + turn, self._view.viewport.tile
            across, down = int(x / width), int(y / height)
            self._dragged = Offset(x - across * width, y - down * height)
            self._view.scroll_cells(across, down)
        else:
            self._view.scroll_cells(*turn * _CELLS_FOR_A_NOTCH)

    def _pressed_button(self, event: events.MouseDown, cell: Cell) -> Button:
        button = _BUTTONS[event.button]
        if not self._buttons.down and self._view.board.cells[cell] >= COVERED:
            button = (
                Button.RIGHT if event.ctrl and button is Button.LEFT else self.on_covered[button]
            )
        elif button is Button.RIGHT and self._view.app.client.is_touch and not self._buttons.down:
            button = Button.LEFT  # A number cannot be flagged, so a hold on it is a slow tap.
        self._acts_as[event.button] = button
        return button

    @property
    def on_covered(self) -> dict[Button, Button]:
        """What each button acts as on a covered cell. For a finger, the right one is a hold."""
        app, is_fresh = self._view.app, self._view.board.status is Status.READY
        is_touch = app.client.is_touch
        # With nothing open yet there is nothing to flag, whatever the player usually does.
        flags = self.flag_mode and not (is_fresh and is_touch and app.account.preferences.tap_flags)
        return {
            Button.LEFT: Button.RIGHT if flags else Button.LEFT,
            Button.MIDDLE: Button.MIDDLE,
            Button.RIGHT: Button.LEFT if self.flag_mode and is_touch else Button.RIGHT,
        }

    def _scroll_towards(self, point: Offset) -> None:
        """A click on a side of the frame scrolls that way."""
        viewport = self._view.viewport
        across = (point.x >= viewport.size.width - viewport.side) - (point.x < viewport.side)
        down = (point.y == viewport.size.height - 1) - (point.y == 0)
        self._view.scroll_cells(across * -(-viewport.columns // 2), down * -(-viewport.rows // 2))
