"""Lays the mines for each mode, including boards that logic alone can win."""

from collections.abc import Callable
from datetime import date
from time import monotonic

from minesweeper_textual.engine.dice import Dice
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import LEVELS, BoardSize
from minesweeper_textual.engine.lanes import lanes_for
from minesweeper_textual.engine.layout import Layout, Mode, cells_open_to_mines
from minesweeper_textual.solver.playout import Playout

GIVE_UP_SECONDS = 4.0
DAILY_SIZE = LEVELS["intermediate"]


class NoBoardError(InputError):
    """No board that logic alone can win was found in time."""


def lay_mines(size: BoardSize, mode: Mode, start: int, seed: int) -> Layout:
    if mode is not Mode.NO_GUESS:
        opening = mode is Mode.OPENING
        return Layout.random(size, divmod(start, size.width), seed=seed, opening=opening)
    # The clock only ever decides when to give up, so a seed gives one board or none.
    deadline = monotonic() + GIVE_UP_SECONDS

    def check_time() -> None:
        if monotonic() > deadline:
            raise NoBoardError(
                f"No no-guess board of {size} was found from that cell in {GIVE_UP_SECONDS:g} s."
                " Use fewer mines, a smaller board or another mode."
            )

    generator = _NoGuessGenerator(size, start, Dice(seed), check_time)
    return generator.draw_until_solvable(_fair_attempts(size)) or generator.repair()


def daily_board(day: date) -> tuple[Layout, int]:
    """The day's layout and start cell.

    It is the first solvable draw, which is a fact about the board and not about this solver.
    """
    dice = Dice(day.toordinal())
    start = dice.choose(range(DAILY_SIZE.area))
    generator = _NoGuessGenerator(DAILY_SIZE, start, dice, lambda: None)
    while (layout := generator.draw_until_solvable(1)) is None:
        continue
    return layout, start


def _fair_attempts(size: BoardSize) -> int:
    """How many unbiased draws to try. Dense and large boards almost never pass by chance."""
    density = size.mines / size.area
    if size.area <= 100:
        return 300
    if size.area <= 1000:
        return 400 if density <= 0.24 else 0
    return 20_000 // size.area + 1 if density <= 0.17 else 0


class _NoGuessGenerator:
    def __init__(
        self, size: BoardSize, start: int, dice: Dice, check_time: Callable[[], None]
    ) -> None:
        self._size = size
        self._start = start
        self._dice = dice
        self._check_time = check_time
        self._lanes = lanes_for(size)
        self._allowed = cells_open_to_mines(size, start, opening=True)

    def draw_until_solvable(self, attempts: int) -> Layout | None:
        """Rejection sampling: every solvable layout is equally likely."""
        for _ in range(attempts):
            self._check_time()
            playout = Playout(self._size, self._draw(), self._start)
            if playout.follow_logic() is None:
                return self._layout(playout.mines)
        return None

    def repair(self) -> Layout:
        """Move mines wherever logic sticks, until a pass from the start needs no change."""
        allowed = self._lanes.set_of(self._allowed)
        mines = self._draw()
        while True:
            playout = Playout(self._size, mines, self._start)
            self._play_through(playout, allowed)
            if playout.mines == mines and playout.is_won:
                return self._layout(mines)
            mines = playout.mines

    def _play_through(self, playout: Playout, allowed: int) -> None:
        knowledge = playout.knowledge
        while True:
            self._check_time()
            playout.follow_single_numbers()
            if playout.is_won:
                return
            if not knowledge.mines_left:
                knowledge.learn(safe=knowledge.unknown)
            elif not playout.follow_components() and not self._swap_frontier_cells(playout):
                self._swap_with_settled_cell(playout, allowed)
                return

    def _swap_frontier_cells(self, playout: Playout) -> bool:
        """Trade stuck cells for hidden ones of the other kind, which keeps earlier steps true."""
        lanes, knowledge = self._lanes, playout.knowledge
        frontier = knowledge.unknown & lanes.spread(knowledge.open)
        hidden = knowledge.unknown ^ frontier
        swapped = 0
        for _ in range(frontier.bit_count() // 24 + 1):
            if stuck := lanes.cells(frontier & ~swapped):
                cell = self._dice.choose(stuck)
                other_kind = ~playout.mines if playout.is_mine(cell) else playout.mines
                if partners := lanes.cells(hidden & other_kind & ~swapped):
                    swapped |= lanes.set_of([cell, self._dice.choose(partners)])
        playout.move_mines(playout.mines ^ swapped)
        return bool(swapped)

    def _swap_with_settled_cell(self, playout: Playout, allowed: int) -> None:
        """With nothing hidden to trade, disturb the solved part. The pass must start again."""
        lanes, knowledge = self._lanes, playout.knowledge
        cell = self._dice.choose(lanes.cells(knowledge.unknown))
        partners = allowed & (~playout.mines if playout.is_mine(cell) else playout.mines)
        nearby = partners & lanes.spread(knowledge.unknown)
        partner = self._dice.choose(lanes.cells(nearby or partners))
        playout.mines ^= lanes.set_of([cell, partner])

    def _draw(self) -> int:
        return self._lanes.set_of(self._dice.sample(self._allowed, self._size.mines))

    def _layout(self, mines: int) -> Layout:
        return Layout(self._size, frozenset(self._lanes.cells(mines)))
