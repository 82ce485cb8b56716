"""Boards and finished games for tests."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import repeat
from uuid import uuid4

from minesweeper_textual.analysis.statistics import statistics_of
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.geometry import LEVELS, neighbours
from minesweeper_textual.engine.layout import Layout, Mode
from minesweeper_textual.engine.moves import Action, Device, Move
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.engine.record import Record
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.rules.ranking import is_ranked
from minesweeper_textual.solver.autoplay import best_start
from minesweeper_textual.solver.generator import daily_record, lay_mines
from minesweeper_textual.solver.guessing import choose_guess
from minesweeper_textual.solver.odds import Odds
from minesweeper_textual.storage import results, values
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.outbox import ready

BEGINNER, INTERMEDIATE, EXPERT = LEVELS.values()
NOON = datetime(2026, 3, 4, 12, tzinfo=UTC)

# Opening its top left corner leaves a 1-2-1 facing the bottom row.
SMALL = Layout.parse("""
    .....
    .....
    .....
    .*.*.
""")

# Its top left corner shows a 1, and leaves a choice between 33% and 8%.
GUESSING = Layout.parse(".*..\n....\n....\n...*")


def record_of(layout, script, **fields):
    """A game from moves such as ``"o0 f16 c10 u"``, a second apart."""
    moves = tuple(
        Move(Action(word[0]), int(word[1:] or -1), 1000 * index)
        for index, word in enumerate(script.split())
    )
    start = next(move.cell for move in moves if move.action is Action.OPEN)
    record = Record(layout.size, Mode.OPENING, layout=layout, moves=moves, start=start)
    return replace(record, **{"time_ms": moves[-1].time_ms} | fields)


def won(time_ms=3000, **fields):
    return record_of(SMALL, "o0 o15 o17 o19", time_ms=time_ms, **fields)


def lost(**fields):
    return record_of(SMALL, "o0 o16", **fields)


def ranks(record):
    return is_ranked(record, statistics_of(record))


def winning_clicks(layout, start):
    """The cells to open, in reading order after ``start``, with no click wasted."""
    board, safe = Board(layout.size, layout), sorted(set(range(layout.size.area)) - layout.mines)
    return [c for c in [start, *safe] if not board.is_over and board.apply(Move(Action.OPEN, c))]


def played_like_a_person(size=EXPERT, seed=0, mode=Mode.OPENING, blunder=0.0):
    """A whole game with flags, chords and uneven timing, and a chance of blind clicks."""
    dice, start = random.Random(seed), best_start(size, mode)
    layout = lay_mines(size, mode, start, seed)
    board, around, clock = Board(size, layout), neighbours(size), 0
    device = dice.choice([Device.MOUSE, Device.KEYBOARD])

    def play(action, cell):
        nonlocal clock
        if not board.is_over:
            clock += dice.randint(90, 700) if board.moves else 0
            board.apply(Move(action, cell, clock, device))

    play(Action.OPEN, start)
    while not board.is_over:
        odds = Odds.of(board.position)
        if dice.random() < blunder:
            play(Action.OPEN, dice.choice(list(odds.risks())))
            continue
        if not (safe := odds.safe_cells()):
            clock += 4000
            safe = [choose_guess(odds)]
        for mine in odds.mine_cells():
            if board.cells[mine] == COVERED and dice.random() < 0.3:
                play(Action.FLAG, mine)
        for cell in safe:
            if board.cells[cell] == COVERED:
                chords = [n for n in around[cell] if cell in board.targets(Action.CHORD, n)]
                play(*((Action.CHORD, chords[0]) if chords else (Action.OPEN, cell)))
    return Record(size, mode, layout=layout, moves=tuple(board.moves), time_ms=clock, start=start)


def player_id(database, name):
    return Account.at_terminal(database, name).register()


def store(database, record, name="Ada", *, days=0, uid=None, ended_at=NOON):
    """Record an ended game, ``days`` after ``ended_at``, and return its standing."""
    uid = uid or uuid4().hex
    ended = values.EndedGame(uid, record, ended_at + timedelta(days))
    return database.write(results.record_game, player_id(database, name), ready(ended))


def record_in_each(urls, barrier, name):
    """One of several processes: stores three games in each database, one of them twice."""
    for url in urls:
        database = Database(url, busy_seconds=30)
        barrier.wait(60)
        for uid in (None, None, f"twice {name}", f"twice {name}"):
            store(database, won(), name, uid=uid)
        database.close()


def log_in_as(database, name):
    account = Account.at_terminal(database, name)
    account.remember_as_last_name()
    assert account.writer.close(5)


def on_layout(setup, time_ms, clicks=None):
    """A game of even clicks on a given board: a win, or a loss after that many clicks."""
    cells = winning_clicks(setup.layout, setup.start)
    cells = cells if clicks is None else [*cells[:clicks], min(setup.layout.mines)]
    times = (time_ms * at // (len(cells) - 1) for at in range(len(cells)))
    moves = tuple(map(Move, repeat(Action.OPEN), cells, times))
    return replace(setup, moves=moves, time_ms=time_ms)


def store_daily(database, day, name="Ada", time_ms=40_000, clicks=None):
    record = on_layout(daily_record(day), time_ms, clicks)
    return store(database, record, name, ended_at=datetime.combine(day, NOON.timetz()))


def store_level(database, size, name="Ada", time_ms=40_000, clicks=None, **when):
    start = best_start(size, Mode.OPENING)
    layout = lay_mines(size, Mode.OPENING, start, 1)
    setup = Record(size, Mode.OPENING, layout=layout, start=start)
    return store(database, on_layout(setup, time_ms, clicks), name, **when)


def today():
    """The tests' databases are in UTC."""
    return clock.utc_now().date()
