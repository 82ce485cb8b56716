"""Races set up, played and wound forward without a screen."""

from dataclasses import replace

from sqlalchemy import select, update

from minesweeper_textual.analysis.statistics import statistics_of
from minesweeper_textual.engine.moves import Action, Move
from minesweeper_textual.formats.stored import decode_record
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.races import Races
from minesweeper_textual.rules.races import COUNTDOWN_MS, RacePlan
from minesweeper_textual.storage import rounds
from minesweeper_textual.storage.models import RaceRound, RaceRun
from tests.support.games import BEGINNER, winning_clicks


def host_of(database):
    return Races(Account.at_terminal(database, "Host"))


def race_with(database, *names, size=BEGINNER, **plan):
    code = host_of(database).create(RacePlan(size, **plan))
    for name in names:
        Races(Account.at_terminal(database, name)).join(code)
    return code


def let_pass(database, time_ms):
    def wind(session):
        session.execute(update(RaceRound).values(opens_at_ms=RaceRound.opens_at_ms - time_ms))
        session.execute(update(RaceRun).values(began_at_ms=RaceRun.began_at_ms - time_ms))

    database.write(wind)


def open_round(database, code):
    host_of(database).start_round(code)
    let_pass(database, COUNTDOWN_MS)


def secret_board(database):
    """The latest round's, as only someone with the database can know it."""
    latest = select(RaceRun.data).order_by(RaceRun.id.desc()).limit(1)
    return decode_record(database.read(lambda session: session.scalar(latest)))


def safe_cells(record):
    """What is left to click after the opening. Each click opens something."""
    return winning_clicks(record.layout, record.start)[1:]


def hand_in(database, copy, clicks=None, time_ms=1000, *, then_mine=False):
    """Save a run after that many safe clicks, by default all of them."""
    record = copy.record
    cells = safe_cells(record)[:clicks] + [min(record.layout.mines)] * then_mine
    clicked = (Move(Action.OPEN, c, time_ms * n // len(cells)) for n, c in enumerate(cells, 1))
    moves = (*record.moves[:1], *clicked)
    record = replace(record, moves=moves, time_ms=time_ms)
    figures, is_over = statistics_of(record), record.replay().is_over
    database.write(rounds.save_run, replace(copy, record=record), figures, has_ended=is_over)


def run(database, code, name, *arguments, **options):
    copy = Races(Account.at_terminal(database, name)).take_run(code)
    hand_in(database, copy, *arguments, **options)
    return copy
