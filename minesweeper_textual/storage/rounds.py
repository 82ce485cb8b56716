"""A race's rounds. Their games stay here, out of everyone's sight, until the round has ended."""

import secrets
from dataclasses import replace
from datetime import UTC, datetime

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from minesweeper_textual.analysis.statistics import Result, Statistics, statistics_of
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.record import Record
from minesweeper_textual.formats.stored import decode_record, encode_record
from minesweeper_textual.rules.races import (
    COUNTDOWN_MS,
    LATEST_START_MS,
    RaceState,
    RunCopy,
    Seat,
)
from minesweeper_textual.storage import races, results
from minesweeper_textual.storage.models import Race, RaceRound, RaceRun
from minesweeper_textual.storage.values import EndedGame


def start(session: Session, code: str, opened: Record) -> int:
    """Give everyone in the lobby the ``opened`` board. Returns the round's number."""
    state = settle(session, code)
    race = races.lock_unfinished(session, code)
    if state.is_live:
        raise InputError("Round {number} is still under way.", number=state.round_number)
    if not (seated := [each for each in state.names if state.seats[each] is Seat.IN]):
        raise InputError("Nobody is waiting to play yet.")
    statistics, opens_at_ms = statistics_of(opened), races.now_ms(session) + COUNTDOWN_MS
    session.add(new := RaceRound(race_id=race.id, bbbv=statistics.bbbv, opens_at_ms=opens_at_ms))
    session.flush()
    data, solved = encode_record(opened), statistics.solved_bbbv
    session.add_all(
        RaceRun(round_id=new.id, player_id=each, data=data, solved_bbbv=solved) for each in seated
    )
    return state.round_number + 1


def take_run(session: Session, player_id: int, code: str, window: str) -> RunCopy | None:
    """Start a player's clock, or take their game over with all the time that has passed on it."""
    live = _live_round(session, races.lock(session, code))
    if live is None or (now_ms := races.now_ms(session)) < live.opens_at_ms:
        return None
    own = (RaceRun.round_id == live.id, RaceRun.player_id == player_id, RaceRun.result.is_(None))
    if (run := session.scalar(select(RaceRun).where(*own).with_for_update())) is None:
        return None
    run.window = window
    run.began_at_ms = run.began_at_ms or min(now_ms, live.opens_at_ms + LATEST_START_MS)
    time_ms = max(now_ms - run.began_at_ms, run.time_ms)
    return RunCopy(run.id, window, replace(decode_record(run.data), time_ms=time_ms))


def save_run(session: Session, copy: RunCopy, statistics: Statistics, *, has_ended: bool) -> None:
    """Only the window that holds a run may go on with it, but a mine counts wherever it was hit."""
    is_wanted = [RaceRun.id == copy.run_id, RaceRun.result.is_(None)]
    if statistics.result is not Result.LOST:
        is_wanted.append(RaceRun.window == copy.window)
    session.connection().execute(
        update(RaceRun).where(*is_wanted),
        {
            "data": encode_record(copy.record),
            "time_ms": statistics.time_ms,
            "solved_bbbv": statistics.solved_bbbv,
            "result": statistics.result if has_ended else None,
        },
    )


def settle(session: Session, code: str) -> RaceState:
    """End the round if it is due. Whoever notices does this, so that nobody need be present."""
    race = races.lock(session, code)
    if not (state := races.state(session, code)).is_overdue:
        return state
    _end_round(session, race)
    race.is_finished = state.round_number == race.rounds
    return races.state(session, code)


def finish_race(session: Session, code: str) -> None:
    race = races.lock_unfinished(session, code)
    _end_round(session, race)
    race.is_finished = True


def races_under_way(session: Session) -> list[str]:
    return list(session.scalars(select(Race.code).join(RaceRound).where(~RaceRound.has_ended)))


def ended_record(session: Session, code: str, number: int, player_id: int) -> Record | None:
    """A player's game in a round that has ended."""
    ended = select(RaceRound.id).join(Race).where(Race.code == code, RaceRound.has_ended)
    round_id = ended.order_by(RaceRound.id).offset(number - 1).limit(1).scalar_subquery()
    own = (RaceRun.round_id == round_id, RaceRun.player_id == player_id)
    data = session.scalar(select(RaceRun.data).where(*own))
    return decode_record(data) if data else None


def _live_round(session: Session, race: Race) -> RaceRound | None:
    query = select(RaceRound).where(RaceRound.race_id == race.id, ~RaceRound.has_ended)
    return session.scalar(query)


def _end_round(session: Session, race: Race) -> None:
    """Its games go to the history. A round that nobody began leaves nothing there."""
    if (live := _live_round(session, race)) is None:
        return
    live.has_ended, now_ms = True, races.now_ms(session)
    in_round = RaceRun.round_id == live.id
    session.execute(delete(RaceRun).where(in_round, RaceRun.began_at_ms.is_(None)))
    runs = select(RaceRun).where(in_round).order_by(RaceRun.player_id).with_for_update()
    for run in session.scalars(runs).all():
        assert run.began_at_ms is not None
        if run.result is None:
            elapsed_ms = min(now_ms - run.began_at_ms, races.plan_of(race).limit_ms)
            run.result, run.time_ms = Result.ABANDONED, max(elapsed_ms, run.time_ms)
        record = replace(decode_record(run.data), time_ms=run.time_ms)
        ended_at = datetime.fromtimestamp((run.began_at_ms + run.time_ms) / 1000, UTC)
        ended = EndedGame(secrets.token_hex(16), record, statistics_of(record), ended_at)
        results.record_game(session, run.player_id, ended)
