"""Someone's own Python function, playing a game. It is given the position and nothing else."""

import operator
import reprlib
import runpy
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.layout import Layout
from minesweeper_textual.engine.moves import Action, Move
from minesweeper_textual.engine.position import Position
from minesweeper_textual.formats.files import naming, printable, read_bytes

Function = Callable[[Position], Any]

_MOST_BYTES = 100_000_000
_MS_A_MOVE = 300  # for watching it in the review


@dataclass(frozen=True)
class Bot:
    file: str
    function: str

    @classmethod
    def named(cls, text: str) -> Self:
        """From ``FILE`` or ``FILE:FUNCTION``. A file's own name may have a colon in it."""
        file, colon, function = text.rpartition(":")
        is_split = colon and function.isidentifier() and not Path(text).is_file()
        return cls(file, function) if is_split else cls(text, "move")

    def load(self) -> Function:
        with naming(self.file):
            read_bytes(self.file, _MOST_BYTES)  # for the usual words, if it cannot be read
            if (folder := str(Path(self.file).resolve().parent)) not in sys.path:
                sys.path.insert(0, folder)
            try:
                function: Function | None = runpy.run_path(self.file).get(self.function)
            except (Exception, SystemExit) as error:
                raise InputError("It cannot be loaded. {cause}", cause=self._told(error)) from None
            if not callable(function):
                raise InputError("It has no function called {name}.", name=self.function)
        return function

    def play(self, function: Function, layout: Layout, start: Cell) -> Board:
        """To the end. A fault of the bot's is an ``InputError``."""
        board = Board(layout.size, layout)
        board.apply(Move(Action.OPEN, start))
        while not board.is_over:
            try:
                answer = function(position := board.position)
            except (Exception, SystemExit) as error:
                raise InputError("The bot raised {cause}", cause=self._told(error)) from None
            cell = _covered_cell(answer, position)
            board.apply(Move(Action.OPEN, cell, _MS_A_MOVE * len(board.moves)))
        return board

    def _told(self, error: BaseException) -> str:
        own = [at for at in traceback.extract_tb(error.__traceback__) if at.filename == self.file]
        where = f" ({Path(self.file).name}:{own[-1].lineno})" if own else ""
        return printable(f"{type(error).__name__}: {str(error)[:200]}{where}")


def _covered_cell(answer: Any, position: Position) -> Cell:
    try:
        row, col = map(operator.index, answer)
        if position[row, col] is None:
            return row * position.size.width + col
    except (TypeError, ValueError):
        pass
    raise InputError(
        "The bot returned {answer}, which is not the row and column of a covered cell.",
        answer=printable(reprlib.repr(answer)),
    )
