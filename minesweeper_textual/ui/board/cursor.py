"""Where each movement command takes the cursor."""

from textual.geometry import clamp

from minesweeper_textual.engine.geometry import MAX_SIDE, Cell
from minesweeper_textual.ui.board.view import BoardView

_JUMP = 5
_STEPS = {
    "up": (-1, 0),
    "down": (1, 0),
    "left": (0, -1),
    "right": (0, 1),
    "jump_up": (-_JUMP, 0),
    "jump_down": (_JUMP, 0),
    "jump_left": (0, -_JUMP),
    "jump_right": (0, _JUMP),
    "top_edge": (-MAX_SIDE, 0),
    "bottom_edge": (MAX_SIDE, 0),
    "left_edge": (0, -MAX_SIDE),
    "right_edge": (0, MAX_SIDE),
}
COMMANDS = frozenset({*_STEPS, "next_number", "previous_number"})


def destination(command: str, view: BoardView) -> Cell:
    size = view.board.size
    if command in _STEPS:
        (row, col), (down, right) = divmod(view.cursor, size.width), _STEPS[command]
        return clamp(row + down, 0, size.height - 1) * size.width + clamp(
            col + right, 0, size.width - 1
        )
    # Under a veil, the cursor could otherwise trace the board with the clock stopped.
    numbers = ([] if view.veil else view.board.position.unfinished_numbers()) or [view.cursor]
    if command == "next_number":
        return next((cell for cell in numbers if cell > view.aim), numbers[0])
    return next((cell for cell in reversed(numbers) if cell < view.aim), numbers[-1])
