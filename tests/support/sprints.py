"""Sprints with known answers, and a check of their puzzles that shares no code with the solver."""

from collections import defaultdict
from itertools import permutations
from uuid import uuid4

from minesweeper_textual.coach.series import SERIES, puzzle_at
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.storage import writes
from minesweeper_textual.storage.values import SprintRun

SEED = 1


def wrong_cell(puzzle):
    cells = enumerate(puzzle.position.cells)
    return next(cell for cell, shown in cells if shown == COVERED and cell not in puzzle.safe)


def answers_for(marks, seed=SEED, gap_ms=2000):
    """From marks such as ``"++-"``."""
    puzzles = (puzzle_at(seed, index) for index in range(len(marks)))
    return [
        (puzzle.safe[0] if mark == "+" else wrong_cell(puzzle), gap_ms * index)
        for index, (mark, puzzle) in enumerate(zip(marks, puzzles, strict=True))
    ]


def run_of(marks, *, is_ranked=True, ended_at=None, uid=None):
    when = ended_at or clock.utc_now()
    return SprintRun(uid or uuid4().hex, SERIES, SEED, is_ranked, answers_for(marks), when)


def store_sprint(database, marks, name="Ada", **fields):
    Account.at_terminal(database, name).write(writes.store, run_of(marks, **fields))


def clues_of(rows, mines=frozenset(), safe=frozenset()):
    """For each number: what it shows, what it still needs, and its unsettled cells."""
    closed = {(r, c) for r, row in enumerate(rows) for c, it in enumerate(row) if it in "#F"}
    clues = []
    for r, row in enumerate(rows):
        for c, symbol in enumerate(row):
            near = {(r + down, c + across) for down in (-1, 0, 1) for across in (-1, 0, 1)} & closed
            if symbol.isdigit() and near - mines - safe:
                clues.append((int(symbol), int(symbol) - len(near & mines), near - mines - safe))
    return closed, clues


def safe_by_brute_force(rows, total=None):
    """Tries every layout beside the numbers. It takes no flag on trust."""
    closed, clues = clues_of(rows)
    order = list(dict.fromkeys(cell for *_, cells in clues for cell in sorted(cells)))
    touching, far = defaultdict(list), closed - set(order)
    for index, (*_, cells) in enumerate(clues):
        for cell in cells:
            touching[cell].append(index)
    needs, room = [need for _, need, _ in clues], [len(cells) for *_, cells in clues]
    ever_mined, laid = set(), []

    def lay(depth):
        if depth == len(order):
            if total is None or 0 <= total - len(laid) <= len(far):
                ever_mined.update(laid, far if total != len(laid) else ())
            return
        numbers = touching[order[depth]]
        for mine in (0, 1):
            if all(0 <= needs[at] - mine < room[at] for at in numbers):
                for at in numbers:
                    needs[at], room[at] = needs[at] - mine, room[at] - 1
                laid.extend(order[depth : depth + mine])
                lay(depth + 1)
                del laid[len(laid) - mine :]
                for at in numbers:
                    needs[at], room[at] = needs[at] + mine, room[at] + 1

    lay(0)
    return closed - ever_mined


def is_solved_by(rows, level):
    """By single numbers (1), also pairs as they stand (2), or any pairs (3), trusting the flags."""
    mines = {(r, c) for r, row in enumerate(rows) for c, it in enumerate(row) if it == "F"}
    while True:
        clues, found = clues_of(rows, mines)[1], set()
        for _, need, cells in clues:
            if need == 0:
                return True
            found |= cells if need == len(cells) else set()
        usable = [each for each in clues if level == 3 or (level == 2 and each[0] == each[1])]
        for (_, more, own), (_, fewer, other) in permutations(usable, 2):
            if own & other and more - fewer == len(own - other):
                if other - own:
                    return True
                found |= own - other
        if not found:
            return False
        mines |= found
