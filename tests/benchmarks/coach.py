"""Hints, exercises, graded boards and ZiNi."""

from contextlib import suppress
from random import Random

from minesweeper_textual.analysis.zini import zini
from minesweeper_textual.coach.exercises import fresh_exercise
from minesweeper_textual.coach.explainer import Explainer
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.coach.steps import MOST_NUMBERS
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.layout import Grade, Mode
from minesweeper_textual.formats.exchange import load_replay
from minesweeper_textual.solver.component import cached_component
from minesweeper_textual.solver.generator import lay_mines
from tests.benchmarks.report import figure, p99, timed
from tests.support.games import EXPERT
from tests.support.hints import hints_to_the_end
from tests.support.oracle import oracle_zini, stuck_positions
from tests.support.services import ROOT

START = 93


def time_hint(position, near=START):
    cached_component.cache_clear()
    return timed(lambda: Explainer(position).next_move(near))[0]


def run():
    layouts = [lay_mines(EXPERT, Mode.NO_GUESS, START, seed) for seed in range(40)]
    hints = [hint for layout in layouts for hint in hints_to_the_end(layout, START)]
    steps = [step for hint in hints for step in hint.steps]
    few = sum(len(step.numbers) <= MOST_NUMBERS for step in steps)
    figure(
        f"steps with at most four numbers, of {len(steps):,}", 100 * few / len(steps), "%", None, 95
    )
    times = [time_hint(hint.position, hint.cell) for hint in hints]
    figure(f"a hint, p99 of {len(times):,}", p99(times), "ms", 100)
    figure(
        "a hint to guess, p99", p99(list(map(time_hint, stuck_positions(EXPERT, 1000)))), "ms", 100
    )
    random = Random(0)
    slowest = max(
        p99([timed(fresh_exercise, pattern, random)[0] for _ in range(500)]) for pattern in Pattern
    )
    figure("a new exercise, p99 of the slowest lesson", slowest, "ms", 100)
    for grade in Grade:
        arguments = (
            (EXPERT, Mode.NO_GUESS, START, seed, lambda: True, grade) for seed in range(100)
        )
        times = sorted(timed(lay_mines, *each)[0] for each in arguments)
        figure(f"an Expert board, {grade}, p90", times[90], "ms", 1000)
    for path in sorted(ROOT.parent.glob("shared/replays/*.*")):
        with suppress(InputError):
            layouts.append(load_replay(str(path)).record.layout)
    equal = sum(zini(layout) == oracle_zini(layout) for layout in layouts)
    figure("ZiNi equal to ms-toollib's", equal, f"of {len(layouts)}", at_least=len(layouts))
