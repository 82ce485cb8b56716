"""Lays the mines for each mode, including boards that logic alone can win."""

from collections import Counter
from collections.abc import Callable
from datetime import date
from functools import lru_cache
from itertools import count
from time import monotonic

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import LEVELS, BoardSize, Cell
from minesweeper_textual.engine.lanes import LaneSet, lanes_for
from minesweeper_textual.engine.layout import Grade, Layout, Mode, cells_open_to_mines
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.engine.seeded_random import SeededRandom
from minesweeper_textual.solver.playout import Playout

GIVE_UP_SECONDS = 4.0
_CELLS_PER_SWAP = 5
_HIDDEN_TRIES = 12
DAILY_SIZE = LEVELS["intermediate"]


class NoLayoutError(InputError):
    """No board that logic alone can win was found in time."""


def lay_mines(
    size: BoardSize,
    mode: Mode,
    start: Cell,
    seed: int,
    is_wanted: Callable[[], bool] = lambda: True,
    logic: Grade | None = None,
) -> Layout:
    if mode is not Mode.NO_GUESS:
        opening = mode is Mode.OPENING
        return Layout.random(size, divmod(start, size.width), seed=seed, opening=opening)
    # The clock only ever decides when to give up, so a seed gives one board or none.
    deadline = monotonic() + GIVE_UP_SECONDS

    def check_time() -> None:
        if monotonic() <= deadline and is_wanted():
            return
        if logic:
            raise NoLayoutError(
                "No board of {size} of that grade was found from that cell in {seconds:g} s."
                " Try another grade, or another number of mines.",
                size=size,
                seconds=GIVE_UP_SECONDS,
            )
        raise NoLayoutError(
            "No no-guess board of {size} was found from that cell in {seconds:g} s."
            " Use fewer mines, a smaller board or another mode.",
            size=size,
            seconds=GIVE_UP_SECONDS,
        )

    generator = _NoGuessGenerator(size, start, SeededRandom(seed), check_time)
    if logic:
        return generator.graded(logic, _fair_attempts(size))
    return generator.draw_until_solvable(_fair_attempts(size)) or generator.repair()


@lru_cache(maxsize=8)
def daily_record(day: date, seed: int | None = None) -> Record:
    """The day's game, before its first move. For a database's own, ask its ``DailyBoards``.

    With no ``seed``, it is that of the whole world. Its layout is the first solvable draw, which
    is a fact about the board and not about this solver.
    """
    random = SeededRandom(day.toordinal() if seed is None else seed)
    start = random.choose(range(DAILY_SIZE.area))
    generator = _NoGuessGenerator(DAILY_SIZE, start, random, lambda: None)
    while (layout := generator.draw_until_solvable(1)) is None:
        continue
    return Record(DAILY_SIZE, Mode.NO_GUESS, Origin.DAILY, layout, start=start, day=day)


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
        self, size: BoardSize, start: Cell, random: SeededRandom, check_time: Callable[[], None]
    ) -> None:
        self._size = size
        self._start = start
        self._random = random
        self._check_time = check_time
        self._lanes = lanes_for(size)
        self._allowed = cells_open_to_mines(size, start, opening=True)

    def draw_until_solvable(self, attempts: int) -> Layout | None:
        """Rejection sampling: every solvable layout is equally likely."""
        for _ in range(attempts):
            self._check_time()
            mines = self._draw()
            if not self._coin_tosses(mines) and not self._playout(mines).follow_logic():
                return self._layout(mines)
        return None

    def graded(self, grade: Grade, attempts: int) -> Layout:
        """Try unbiased draws first. Repair uses no hard logic, so it seldom makes a hard board."""
        follow = (
            Playout.follow_single_numbers if grade is Grade.EASY else Playout.follow_simple_rules
        )
        for attempt in count():
            self._check_time()
            if attempt < attempts or (grade is Grade.HARD and attempts):
                mines = self._draw()
            else:
                mines = self._lanes.set_of(self.repair(follow).mines)
            if not self._coin_tosses(mines) and self._has_grade(mines, grade):
                break
        return self._layout(mines)

    def _has_grade(self, mines: LaneSet, grade: Grade) -> bool:
        playout = self._playout(mines)
        playout.follow_single_numbers()
        return playout.is_won if grade is Grade.EASY else playout.grade() is grade

    def repair(self, follow: Callable[[Playout], None] = Playout.follow_simple_rules) -> Layout:
        """Move mines wherever logic sticks, until a pass from the start needs no change."""
        allowed = self._lanes.set_of(self._allowed)
        mines = self._draw()
        while True:
            playout = self._playout(mines)
            repairs: Counter[int] = Counter()  # by the number of cells open at the time
            while self._is_stuck(playout, follow):
                progress = playout.knowledge.open.bit_count()
                repairs[progress] += 1
                if repairs[progress] > _HIDDEN_TRIES or not self._swap_with_hidden(playout):
                    self._swap_with_settled(playout, allowed)
            if not repairs:
                return self._layout(mines)
            mines = playout.mines

    def _is_stuck(self, playout: Playout, follow: Callable[[Playout], None]) -> bool:
        self._check_time()
        follow(playout)
        return not playout.is_won and playout.knowledge.mines_left > 0

    def _swap_with_hidden(self, playout: Playout) -> bool:
        """Trade frontier cells for ones that touch no number."""
        lanes, knowledge, mines = self._lanes, playout.knowledge, playout.mines
        frontier = knowledge.unknown & lanes.spread(knowledge.open)
        hidden = knowledge.unknown ^ frontier
        stuck = lanes.cells(frontier)
        chosen = lanes.set_of(self._random.sample(stuck, -(-len(stuck) // _CELLS_PER_SWAP)))
        swapped = 0
        for mine, partners in (
            (chosen & mines, hidden & ~mines),
            (chosen & ~mines, hidden & mines),
        ):
            if pairs := min(mine.bit_count(), partners.bit_count()):
                swapped |= lanes.set_of(
                    lanes.cells(mine)[:pairs] + self._random.sample(lanes.cells(partners), pairs)
                )
        playout.move_mines(mines ^ swapped)
        return bool(swapped)

    def _swap_with_settled(self, playout: Playout, allowed: LaneSet) -> None:
        """With nothing hidden to trade, disturb the solved part. The next pass checks it."""
        lanes, knowledge, mines = self._lanes, playout.knowledge, playout.mines
        if frontier := knowledge.unknown & lanes.spread(knowledge.open):
            source = self._pick(frontier & mines)
            target = self._pick(allowed & knowledge.open or allowed & ~mines)
        else:  # mines wall off the rest, so breach the wall
            source = self._pick(knowledge.mines & lanes.spread(knowledge.unknown))
            target = self._pick(knowledge.unknown & ~mines)
        knowledge.forget(source | target)
        playout.move_mines(mines ^ source ^ target)
        knowledge.learn(safe=source, mines=target)

    def _pick(self, cells: LaneSet) -> LaneSet:
        return self._lanes.set_of([self._random.choose(self._lanes.cells(cells))])

    def _coin_tosses(self, mines: LaneSet) -> LaneSet:
        """Pairs of a mine and a safe cell that no number could tell apart: a quick rejection."""
        safe, tosses = self._lanes.everywhere ^ mines, 0
        for ahead, back, side, other_side in self._lanes.axes:
            witnesses = safe | side(safe) | other_side(safe)
            unequal = safe & back(mines) | mines & back(safe)
            tosses |= unequal & ~(ahead(witnesses) | back(back(witnesses)))
        return tosses

    def _playout(self, mines: LaneSet) -> Playout:
        return Playout(self._size, mines, self._start)

    def _draw(self) -> LaneSet:
        return self._lanes.set_of(self._random.sample(self._allowed, self._size.mines))

    def _layout(self, mines: LaneSet) -> Layout:
        return Layout(self._size, frozenset(self._lanes.cells(mines)))
