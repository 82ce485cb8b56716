"""Someone's own Python function, playing a game. It is given the position and nothing else."""

import operator
import os
import reprlib
import runpy
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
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
_MS_A_MOVE = 300  # This paces a bot's game when it is watched in the review.


@dataclass(frozen=True)
class Bot:
    file: str
    function: str

    @classmethod
    def named(cls, text: str) -> Self:
        """From ``FILE`` or ``FILE:FUNCTION``. A file's own name may have a colon in it."""
        file, colon, function = text.rpartition(":")
        is_split = colon and function.isidentifier() and not os.path.isfile(text)  # noqa: PTH113
        return cls(file, function) if is_split else cls(text, "move")

    def load(self) -> Function:
        with naming(self.file):
            read_bytes(self.file, _MOST_BYTES)  # This gives our usual error if it is unreadable.
            if (folder := str(Path(self.file).resolve().parent)) not in sys.path:
                sys.path.insert(0, folder)
            try:
                function: Function | None = runpy.run_path(self.file).get(self.function)
            except BaseException as error:
                raise InputError("It cannot be loaded. {cause}", cause=self._told(error)) from None
            if not callable(function):
                raise InputError("It has no function called {name}.", name=self.function)
        return function

    def ask(self, function: Function, position: Position) -> Cell:
        """The bot's move, or its fault as an ``InputError``.

        Reading an answer can run the bot's code, as with a generator, so that is part of the move.
        """
        try:
            answer = function(position)
            if (cell := _covered_cell(answer, position)) is not None:
                return cell
            shown = printable(reprlib.repr(answer))
        except BaseException as error:
            raise InputError("The bot raised {cause}", cause=self._told(error)) from None
        raise InputError(
            "The bot returned {answer}, which is not the row and column of a covered cell.",
            answer=shown,
        )

    def _told(self, error: BaseException) -> str:
        own = [at for at in traceback.extract_tb(error.__traceback__) if at.filename == self.file]
        where = f" ({Path(self.file).name}:{own[-1].lineno})" if own else ""
        return printable(f"{type(error).__name__}: {str(error)[:200]}{where}")


def play_out(choose: Callable[[Position], Cell], layout: Layout, start: Cell) -> Board:
    board = Board(layout.size, layout)
    board.apply(Move(Action.OPEN, start))
    while not board.is_over:
        board.apply(Move(Action.OPEN, choose(board.position), _MS_A_MOVE * len(board.moves)))
    return board


def _covered_cell(answer: Any, position: Position) -> Cell | None:
    parts = list(islice(answer, 3)) if isinstance(answer, Iterable) else answer
    with suppress(TypeError, ValueError):
        row, col = map(operator.index, parts)
        if position[row, col] is None:
            return row * position.size.width + col
    return None
