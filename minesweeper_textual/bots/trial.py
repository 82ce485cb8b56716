"""Plays many boards with the solver, and perhaps a bot, on all cores.

A bot may hang or end its process, so each worker is watched, and replaced if need be.
"""

import math
import os
import random
import signal
import sys
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, suppress
from ctypes import c_double
from dataclasses import dataclass, replace
from functools import partial
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from typing import NamedTuple, TypeVar

from minesweeper_textual.bots.bot import Bot, play_out
from minesweeper_textual.bots.process_tree import ProcessTree, lead_a_tree
from minesweeper_textual.engine.board import Status
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.position import Position
from minesweeper_textual.engine.record import Record
from minesweeper_textual.solver.autoplay import nth_seed, solver_wins, start_of
from minesweeper_textual.solver.generator import lay_mines

T = TypeVar("T")
_CELLS_PER_BATCH = 4000
"""A bot is loaded afresh for each, so what it remembers never depends on the number of jobs."""
_MOST_JOBS = 61  # the most that Windows allows
_SECONDS_TO_LOAD = 60.0
_LOOK_SECONDS = 0.1


class TrialResult(NamedTuple):
    number: int
    solver_won: bool
    won: bool
    """The bot's result, or with no bot the solver's."""
    fault: InputError | None = None
    loss: Record | None = None


@dataclass(frozen=True)
class Trial:
    setup: Record
    seed: int
    bot: Bot | None = None
    move_seconds: float = math.inf

    def outcomes(self, games: int, jobs: int) -> Generator[TrialResult, None, None]:
        """Play the games, and yield each result as it comes, in any order."""
        step = max(_CELLS_PER_BATCH // self.setup.size.area, 1)
        batches = (range(first, min(first + step, games)) for first in range(0, games, step))
        with ExitStack() as stack:
            workers = []
            for _ in range(min(jobs, -(-games // step), _MOST_JOBS)):
                workers.append(worker := _Worker(self))
                stack.callback(worker.end)
            while busy := [
                each for each in workers if each.games or each.take(next(batches, range(0)))
            ]:
                wait([each.pipe for each in busy], _LOOK_SECONDS)
                for worker in busy:
                    yield from worker.news()

    def play(self, number: int, choose: Callable[[Position], Cell] | None) -> TrialResult:
        setup, start, seed = self.setup, start_of(self.setup), nth_seed(self.seed, number)
        layout = setup.layout or lay_mines(setup.size, setup.mode, start, seed)
        solver_won = solver_wins(layout, start)
        if choose is None:
            return TrialResult(number, solver_won, solver_won)
        random.seed(f"bot {seed}")
        try:
            played = play_out(choose, layout, start)
        except InputError as fault:
            return TrialResult(number, solver_won, False, fault)
        if played.status is Status.WON:
            return TrialResult(number, solver_won, True)
        moves = tuple(played.moves)
        loss = replace(setup, layout=layout, start=start, moves=moves, time_ms=moves[-1].time_ms)
        return TrialResult(number, solver_won, False, loss=loss)


class _Worker:
    def __init__(self, trial: Trial) -> None:
        self._trial, self.games = trial, range(0)
        self._start()

    def take(self, games: range) -> bool:
        self.games, self._has_loaded = games, False
        if games:
            with suppress(OSError):  # If the worker has died, ``news`` reports it.
                self.pipe.send(games)
        return bool(games)

    def news(self) -> Iterator[TrialResult]:
        try:
            while self.games and self.pipe.poll():
                if isinstance(message := self.pipe.recv(), InputError):
                    raise message
                self._has_loaded = True
                if message:
                    self.games = self.games[1:]
                    yield message
        except (EOFError, OSError):
            yield self._lose_game(InputError("The bot ended its process."))
        else:
            if self.games and time.monotonic() > self._deadline.value:
                limit = self._trial.move_seconds if self._has_loaded else _SECONDS_TO_LOAD
                yield self._lose_game(_too_slow(limit))

    def end(self) -> None:
        self._process.kill()  # The worker may not have started its process group yet.
        self._tree.kill()
        self._process.join()
        self.pipe.close()

    def _start(self) -> None:
        os.environ["PYTHONHASHSEED"] = "0"  # so that a bot's sets of strings keep one order
        context = get_context("spawn")
        self._deadline = context.RawValue(c_double, math.inf)
        self.pipe, far = context.Pipe()
        self._process = context.Process(target=_work, args=(self._trial, far, self._deadline))
        with far:
            self._process.start()
        assert self._process.pid is not None
        self._tree = ProcessTree(self._process.pid)

    def _lose_game(self, fault: InputError) -> TrialResult:
        if not self._trial.bot:
            raise OSError("A worker process was ended.")
        if not self._has_loaded:
            raise InputError("It cannot be loaded. {cause}", cause=fault)
        self.end()
        self._start()
        number = self.games[0]
        self.take(self.games[1:])
        return self._trial.play(number, None)._replace(won=False, fault=fault)


def _too_slow(seconds: float) -> InputError:
    return InputError("The bot took over {limit:g} s.", limit=seconds)


def _work(trial: Trial, pipe: Connection, deadline: c_double) -> None:
    def timed(seconds: float, function: Callable[..., T], *arguments: object) -> T:
        deadline.value = due = time.monotonic() + seconds
        try:
            result = function(*arguments)
        finally:
            deadline.value = math.inf
        if time.monotonic() > due:  # The parent checks the deadline only now and then.
            raise _too_slow(seconds)
        return result

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # what a bot prints must not spoil the results
    sys.stdout = sys.stderr
    lead_a_tree()
    with suppress(EOFError, OSError):
        try:
            while True:
                games, choose = pipe.recv(), None
                random.seed(f"bot {trial.seed}")
                if bot := trial.bot:
                    function = timed(_SECONDS_TO_LOAD, bot.load)
                    choose = partial(timed, trial.move_seconds, bot.ask, function)
                pipe.send(None)
                for number in games:
                    pipe.send(trial.play(number, choose))
        except InputError as error:
            pipe.send(error)
