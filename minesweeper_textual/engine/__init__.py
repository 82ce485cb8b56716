"""The rules of Minesweeper, free of screens, files and clocks. Rows and columns count from 0."""

from minesweeper_textual.engine.board import Status
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.game import Game
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.layout import Layout

__all__ = ["BoardSize", "Game", "InputError", "Layout", "Status"]
