"""Windows without a screen."""

import sqlite3
import time
from contextlib import closing, contextmanager

from minesweeper_textual.engine.moves import Action
from minesweeper_textual.language.faults import not_recorded
from minesweeper_textual.language.notices import describe_notices
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.live_game import Custody, Unstored
from minesweeper_textual.storage import history
from tests.support.games import SMALL


def begin(session):
    """Start a ranked game on SMALL."""
    session.switch(GameRequest(SMALL.size))
    session.game.board.layout = SMALL
    session.play(Action.OPEN, 0)
    return session


def problem(session):
    hear(session)
    return not_recorded(session.account.writer.error)


def notice(session):
    return describe_notices(session.notices)


def is_stored(session):
    hear(session)
    return not isinstance(session.game.standing, Unstored)


def loses_hold(session):
    wait_until(lambda: hear(session) or session.game.custody is Custody.ELSEWHERE)


def finish(session):
    for cell in (15, 17, 19):
        session.play(Action.OPEN, cell)
    assert session.flush(5)


def results(database):
    return [(e.result, e.ranked) for e in reversed(database.read(history.ended_games, None, 99))]


def wait_until(holds):
    deadline = time.monotonic() + 20
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def hear(session):
    session.account.writer.run_callbacks()


def kill(session):
    """It says no more, to the database or to the disk."""
    session.account.writer.heartbeats[:] = []
    session.leave = lambda: None
    session.account.writer.close(0)


@contextmanager
def locked(database_file):
    with closing(sqlite3.connect(database_file, isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        yield
