"""Takes each kind of write to its table. A round's games have a table of their own."""

from collections.abc import Callable
from dataclasses import replace
from zlib import crc32

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from minesweeper_textual.rules.daily_boards import without_its_day
from minesweeper_textual.rules.entries import Standing
from minesweeper_textual.storage import (
    daily,
    lessons,
    players,
    races,
    results,
    rounds,
    saves,
    sprints,
)
from minesweeper_textual.storage.values import (
    Answer,
    EndedGame,
    GameCopy,
    Hold,
    Holder,
    PreferenceChange,
    SeatChange,
    Sender,
    SprintRun,
    Write,
)

Reply = Hold | Standing | None


def store(session: Session, player_id: int, write: Write) -> Reply:
    _take_turns(session, player_id)
    if isinstance(write, GameCopy | EndedGame) and daily.is_misdealt(session, write.record):
        write = replace(write, record=without_its_day(write.record))
    match write:
        case GameCopy() | EndedGame() if write.run_id:
            return rounds.save_run(session, write)
        case GameCopy() if saves.save_again(session, write):
            return Hold(Holder.THIS_WINDOW)
        case GameCopy():
            results.check_win_against(session, write.uid, write.record)
            return saves.save_game(session, player_id, write)
        case EndedGame():
            results.check_win_against(session, write.uid, write.record)
            return results.record_game(session, player_id, write)
        case Answer():
            lessons.add_answer(session, player_id, write)
        case SprintRun():
            sprints.store_run(session, player_id, write)
        case PreferenceChange(changes):
            players.update_preferences(session, player_id, changes)
        case SeatChange(code, seat):
            races.change_seat(session, player_id, code, seat)
    return None


def store_for(session: Session, sender: Sender, write: Write, is_due: Callable[[], bool]) -> None:
    """For another process, which may have stored this write, and later ones, a moment ago."""
    _take_turns(session, player_id := players.id_of_sender(session, sender))
    if is_due():
        store(session, player_id, write)


def _take_turns(session: Session, player_id: int) -> None:
    """An advisory lock. Locking the player's row before a race's row could deadlock."""
    if session.get_bind().dialect.name == "postgresql":
        session.execute(select(func.pg_advisory_xact_lock(crc32(b"%d" % player_id))))
