"""The public way for a script to play, in rows and columns."""

from minesweeper_textual.engine.board import Board, Status
from minesweeper_textual.engine.geometry import cell_at
from minesweeper_textual.engine.layout import Layout
from minesweeper_textual.engine.moves import Action, Move
from minesweeper_textual.engine.position import Position


class Game:
    """A game for scripts to play on a given layout. Rows and columns count from 0."""

    def __init__(self, layout: Layout) -> None:
        self._board = Board(layout.size, layout)

    @property
    def status(self) -> Status:
        return self._board.status

    @property
    def position(self) -> Position:
        """What a player would see now."""
        return self._board.position

    def open(self, row: int, col: int) -> None:
        """Open a cell. A flagged or open cell stays as it is."""
        self._play(Action.OPEN, row, col)

    def flag(self, row: int, col: int) -> None:
        """Place or remove a flag."""
        self._play(Action.FLAG, row, col)

    def chord(self, row: int, col: int) -> None:
        """Open the unflagged cells around a number, if its flags match it."""
        self._play(Action.CHORD, row, col)

    def _play(self, action: Action, row: int, col: int) -> None:
        self._board.apply(Move(action, cell_at(self._board.size, row, col)))
