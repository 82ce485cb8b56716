"""Large games, each beside a small one."""

from dataclasses import replace
from statistics import median

from minesweeper_textual.analysis.review import Review
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.moves import Action, Move
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.engine.record import Record
from minesweeper_textual.play.account import Account
from minesweeper_textual.solver.component import cached_component
from minesweeper_textual.solver.generator import lay_mines
from minesweeper_textual.solver.knowledge import Knowledge
from minesweeper_textual.solver.odds import Odds
from minesweeper_textual.storage import saves
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.values import GameCopy
from tests.benchmarks.report import figure, ratio, timed
from tests.benchmarks.terminal import first_frame, game
from tests.support.games import EXPERT, winning_clicks

HUGE = BoardSize(255, 255, 11_000)


def won_by_logic(size, seed):
    """Where logic sticks, it guesses right."""
    layout = lay_mines(size, Mode.OPENING, 0, seed)
    board, safe = Board(size, layout), [0]
    while True:
        for cell in safe:
            if board.cells[cell] == COVERED:
                board.apply(Move(Action.OPEN, cell, 300 * len(board.moves)))
        if board.is_over:
            moves = tuple(board.moves)
            return Record(size, Mode.OPENING, layout=layout, moves=moves, time_ms=moves[-1].time_ms)
        knowledge = Knowledge.of(board.position)
        safe = knowledge.lanes.cells(knowledge.safe) or Odds(knowledge).safe_cells()
        safe = safe or [min(set(knowledge.lanes.cells(knowledge.unknown)) - layout.mines)]


def won_in_reading_order(size, seed):
    """By someone who knows the layout, so that many moves are guesses."""
    layout = lay_mines(size, Mode.OPENING, 0, seed)
    moves = tuple(Move(Action.OPEN, c, 300 * n) for n, c in enumerate(winning_clicks(layout, 0)))
    return Record(size, Mode.OPENING, layout=layout, moves=moves, time_ms=moves[-1].time_ms)


def review_ms_a_move(records):
    cached_component.cache_clear()
    total_ms = sum(timed(lambda each: Review.analysed(each).speed, record)[0] for record in records)
    return total_ms / sum(len(record.moves) for record in records)


def start_beside_parked_games(record):
    times = {"none": [], "five": []}
    for name in times:
        account = Account.at_terminal(database := Database(f"sqlite:///{name}.db"), "Ada")
        account.register()
        for number in range(5 * (name == "five")):
            parked = GameCopy("window", f"{number}", replace(record, moves=record.moves[:-1]))
            account.write(saves.save_game, parked)
        database.close()
    for name in [*times] * 9:
        with game(
            "--level", "beginner", env={"MINESWEEPER_DATABASE_URL": f"sqlite:///{name}.db"}
        ) as app:
            times[name].append(first_frame(app))
    ratio("start with five parked 255x255 games", median(times["five"]), median(times["none"]), 1.2)


def run():
    for name, play in (("by logic", won_by_logic), ("in reading order", won_in_reading_order)):
        huge, experts = play(HUGE, 1), [play(EXPERT, seed) for seed in range(40)]
        figure(f"moves in a 255x255 game won {name}", len(huge.moves), "")
        ratio(
            "reviewing one, against Expert", review_ms_a_move([huge]), review_ms_a_move(experts), 5
        )
    start_beside_parked_games(huge)
