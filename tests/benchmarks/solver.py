"""The solver, the generator and the review, beside ms-toollib."""

from statistics import fmean, median

import ms_toollib

from minesweeper_textual.analysis.playback import Playback
from minesweeper_textual.analysis.review import Review
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.layout import Layout, Mode
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.solver import Position, best_move, mine_probabilities
from minesweeper_textual.solver.component import cached_component
from minesweeper_textual.solver.generator import lay_mines
from tests.benchmarks.report import figure, p99, ratio, timed
from tests.support.games import EXPERT, played_like_a_person
from tests.support.oracle import oracle_grid, oracle_layout, oracle_solves, stuck_positions

START = (3, 3)
START_CELL = 3 * 30 + 3


def odds_times(positions):
    ours, theirs = [], []
    ms_toollib.cal_probability_onboard(oracle_grid(positions[0]), positions[0].size.mines)
    for position in positions:
        cached_component.cache_clear()
        ours.append(timed(mine_probabilities, position)[0])
        grid = oracle_grid(position)
        theirs.append(timed(ms_toollib.cal_probability_onboard, grid, position.size.mines)[0])
    return ours, theirs


def odds():
    positions = stuck_positions(EXPERT, 3000)
    ours, theirs = odds_times(positions)
    ratio("odds, Expert, median", median(ours), median(theirs), 0.75)
    ratio("odds, Expert, p99", p99(ours), p99(theirs), 0.5)
    guesses = []
    for position in positions:
        cached_component.cache_clear()
        guesses.append(timed(best_move, position)[0])
    figure("choosing a guess, Expert, p99", p99(guesses), "ms", 100)
    ours, theirs = odds_times(stuck_positions(BoardSize(100, 100, 2000), 40))
    ratio("odds, 100x100/2000, median", median(ours), median(theirs), 0.1)
    slowest = max(timed(mine_probabilities, position)[0] for position in hard_positions())
    figure("odds past the work limit, slowest", slowest, "ms", 2000)


def hard_positions():
    """Scattered numbers, which real play never leaves, on boards up to the largest."""
    for side in (30, 100, 255):
        size = BoardSize(side, side, side * side // 4)
        layout = Layout.random(size, (0, 0), seed=1)
        for share in (0.05, 0.15, 0.25, 0.4, 0.6):
            sampled = Layout.random(BoardSize(side, side, int(size.area * share)), (0, 0), seed=2)
            shown = sampled.mines - layout.mines
            cells = (layout.numbers[c] if c in shown else COVERED for c in range(size.area))
            yield Position(size, bytes(cells))


def generation(size, boards, their_generator):
    ours, theirs = [], []
    for seed in range(boards):
        ours.append(timed(lay_mines, size, Mode.NO_GUESS, START_CELL, seed))
        theirs.append(timed(their_generator, size.height, size.width, size.mines, *START))
    (our_times, layouts), (their_times, results) = (
        zip(*ours, strict=True),
        zip(*theirs, strict=True),
    )
    return fmean(our_times), fmean(their_times), layouts, [grid for grid, _ in results]


def bbbv(layout):
    return ms_toollib.cal_bbbv(oracle_layout(layout))


def generator():
    ours, theirs, layouts, grids = generation(EXPERT, 2000, ms_toollib.laymine_solvable)
    ratio("no-guess Expert, mean", ours, theirs, 1)
    our_bbbv, their_bbbv = fmean(map(bbbv, layouts)), fmean(map(ms_toollib.cal_bbbv, grids))
    ratio("no-guess Expert, mean 3BV", our_bbbv, their_bbbv, unit="")
    figure("no-guess Expert, 3BV apart", 100 * abs(our_bbbv / their_bbbv - 1), "%", 2)
    dense = BoardSize(30, 16, 170)
    ours, theirs, layouts, _ = generation(dense, 1000, ms_toollib.laymine_solvable_adjust)
    ratio("no-guess 30x16/170, mean", ours, theirs, 1.5)
    solvable = sum(oracle_solves(layout, START_CELL) for layout in layouts)
    figure("no-guess 30x16/170, solvable", solvable, "of 1,000", at_least=1000)
    large = BoardSize(100, 100, 2000)
    times = [timed(lay_mines, large, Mode.NO_GUESS, 5050, seed)[0] for seed in range(20)]
    figure("no-guess 100x100/2000, mean", fmean(times), "ms")


def review():
    def analysed(record):
        result = Review.analysed(record)
        return result, list(result.judgements)

    ours, theirs = [], []
    for seed in range(20):
        record = played_like_a_person(seed=seed, blunder=0.02)
        cached_component.cache_clear()
        elapsed, (result, indexes) = timed(analysed, record)
        playback = Playback(record, result.steps)
        grids = [oracle_grid(playback.position_at(index)) for index in indexes]
        ours.append(elapsed)
        theirs.append(sum(timed(ms_toollib.cal_probability_onboard, grid, 99)[0] for grid in grids))
    ratio("reviewing an Expert game, mean", fmean(ours), fmean(theirs), 1)


def run():
    odds()
    generator()
    review()
