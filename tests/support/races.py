"""Races set up, played and wound forward without a screen."""

from dataclasses import replace
from uuid import uuid4

from sqlalchemy import select, update

from minesweeper_textual.club.club import Club
from minesweeper_textual.engine.moves import Action, Move
from minesweeper_textual.formats.stored import decode_record
from minesweeper_textual.play.account import Account
from minesweeper_textual.rules.races import COUNTDOWN_MS, RacePlan, Turn
from minesweeper_textual.storage import races, rounds
from minesweeper_textual.storage.models import Player, Race, RaceRound, RaceRun
from minesweeper_textual.storage.values import EndedGame, GameCopy
from tests.support.games import BEGINNER, NOON, winning_clicks


def host_of(database):
    return Club.of(Account.at_terminal(database, "Host")).races


def race_with(database, *names, size=BEGINNER, **plan):
    code = host_of(database).create(RacePlan(size, **plan))
    for name in names:
        Club.of(Account.at_terminal(database, name)).races.join(code)
    return code


def let_pass(database, time_ms):
    def wind(session):
        session.execute(update(RaceRound).values(opens_at_ms=RaceRound.opens_at_ms - time_ms))
        session.execute(update(RaceRun).values(began_at_ms=RaceRun.began_at_ms - time_ms))
        made, ends = Race.made_at_ms - time_ms, Race.ends_at_ms - time_ms
        session.execute(update(Race).values(made_at_ms=made, ends_at_ms=ends))

    database.write(wind)


def open_round(database, code):
    host_of(database).start_round(code)
    let_pass(database, COUNTDOWN_MS)


def secret_board(database, name=None):
    """The latest round's, as only someone with the database can know it."""
    latest = select(RaceRun.data).order_by(RaceRun.id.desc()).limit(1)
    latest = latest.join(Player).where(Player.name == name) if name else latest
    return decode_record(database.read(lambda session: session.scalar(latest)))


def safe_cells(record):
    """What is left to click after the opening. Each click opens something."""
    return winning_clicks(record.layout, record.start)[1:]


def save_run(database, copy, clicks=None, time_ms=1000, *, then_mine=False):
    """Save a run after that many safe clicks, by default all of them."""
    record = copy.record
    cells = safe_cells(record)[:clicks] + [min(record.layout.mines)] * then_mine
    clicked = (Move(Action.OPEN, c, time_ms * n // len(cells)) for n, c in enumerate(cells, 1))
    moves = (*record.moves[:1], *clicked)
    record = replace(record, moves=moves, time_ms=time_ms)
    game = replace(copy, record=record)
    if record.replay().is_over:
        game = EndedGame(copy.uid, record, NOON, window=copy.window, run_id=copy.run_id)
    database.write(rounds.save_run, game)


def take_run(database, code, name, number=None):
    """As a new window would. None if that player has no run to play."""
    window = uuid4().hex
    account = name if isinstance(name, Account) else Account.at_terminal(database, name)
    state = database.read(races.state, code)
    turn = state.turn_of(account.id) or Turn(code, max(state.round_number, 1))
    hold = account.write(rounds.take_run, Turn(code, number or turn.number), window)
    saved = hold.saved
    return saved and GameCopy(window, saved[0], decode_record(saved[1]), run_id=hold.run_id)


def run(database, code, name, *arguments, **options):
    copy = take_run(database, code, name)
    save_run(database, copy, *arguments, **options)
    return copy
