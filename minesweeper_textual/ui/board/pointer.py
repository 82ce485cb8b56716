"""Turns a terminal's mouse events into clicks on cells."""

from textual import events
from textual.geometry import Offset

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
        self.flag_mode = False
        self._view = view
        self._buttons = Buttons()
        self._left_acts_as = Button.LEFT
        self._dragged_columns = 0
        self._just_opened, self._just_opened_until = NO_CELL, 0.0

    def wants(self, event: events.MouseEvent) -> bool:
        """A drag that began on the board is followed wherever it goes."""
        return bool(self._buttons.down) or self._view.region.contains_point(event.screen_offset)

    def release_all(self) -> None:
        self._buttons = Buttons()
        self._view.point_at(NO_CELL, set())

    def track(self, event: events.MouseEvent) -> Click | None:
        view, click = self._view, None
        if turn := _WHEEL.get(type(event)):
            self._scroll(
                Offset(*turn.transpose) if event.shift or event.ctrl else turn, is_drag=event.meta
            )
        cell = view.cell_at(event.screen_offset)
        if isinstance(event, events.MouseDown) and event.button in _BUTTONS:
            if cell == NO_CELL and not self._buttons.down:
                self._scroll_towards(event.screen_offset - view.region.offset)
            else:
                click = self._buttons.press(self._pressed_button(event, cell), view.board, cell)
        elif isinstance(event, events.MouseUp) and event.button in _BUTTONS:
            button = self._left_acts_as if event.button == 1 else _BUTTONS[event.button]
            click = self._buttons.release(button, cell)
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
            self._dragged_columns += turn.x
            across = int(self._dragged_columns / self._view.viewport.tile.width)
            self._dragged_columns -= across * self._view.viewport.tile.width
            self._view.scroll_cells(across, turn.y)
        else:
            self._view.scroll_cells(*turn * _CELLS_FOR_A_NOTCH)

    def _pressed_button(self, event: events.MouseDown, cell: Cell) -> Button:
        if event.button != 1:
            return _BUTTONS[event.button]
        flagging = (event.ctrl or self.flag_mode) and not self._buttons.down
        is_covered = self._view.board.cells[cell] >= COVERED
        self._left_acts_as = Button.RIGHT if flagging and is_covered else Button.LEFT
        return self._left_acts_as

    def _scroll_towards(self, point: Offset) -> None:
        """A click on a side of the frame scrolls that way."""
        viewport = self._view.viewport
        across = (point.x >= viewport.size.width - viewport.side) - (point.x < viewport.side)
        down = (point.y == viewport.size.height - 1) - (point.y == 0)
        self._view.scroll_cells(across * -(-viewport.columns // 2), down * -(-viewport.rows // 2))
