"""A race's rounds. Their games stay here, out of everyone's sight, until the round has ended."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from sqlalchemy import delete, select, true, update
from sqlalchemy.orm import Session

from minesweeper_textual.analysis.statistics import Result, statistics_of
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.formats.stored import (
    decode_record,
    decode_setup,
    encode_record,
    layout_key,
)
from minesweeper_textual.rules.races import COUNTDOWN_MS, LATEST_START_MS, RacePlan, Turn
from minesweeper_textual.storage import players, races, results
from minesweeper_textual.storage.models import Race, RaceRound, RaceRun, StoredGame
from minesweeper_textual.storage.values import EndedGame, GameCopy, Hold, Holder


def create_race(
    session: Session, player_id: int, plan: RacePlan, boards: Sequence[Record], *, is_limited: bool
) -> str:
    """A cup is given all of its opened ``boards`` at once. Returns the code."""
    code = races.create(session, player_id, plan, is_limited=is_limited)
    for opened in boards if plan.is_cup else ():
        _add_round(session, races.lock(session, code), opened, races.now_ms(session))
    return code


def start(session: Session, code: str, opened: Record) -> int:
    """Give everyone in the lobby the ``opened`` board. Returns the round's number."""
    settle(session, code)
    race, state = races.lock_unfinished(session, code), races.state(session, code)
    seated = state.next_runners()
    new = _add_round(session, race, opened, races.now_ms(session) + COUNTDOWN_MS)
    _deal(session, new, seated)
    return state.round_number + 1


def take_run(session: Session, player_id: int, turn: Turn, window: str) -> Hold:
    """Start a player's clock, or take their game over with all the time that has passed on it."""
    race, now_ms = races.lock(session, turn.code), races.now_ms(session)
    in_order = select(RaceRound).where(RaceRound.race_id == race.id).order_by(RaceRound.id)
    live = session.scalar(in_order.offset(turn.number - 1).limit(1))
    if live is None or live.has_ended or races.has_finished(race, now_ms):
        return Hold(Holder.NOBODY)
    plan, opens_at_ms = races.plan_of(race), live.opens_at_ms
    if plan.is_cup:
        state, opens_at_ms = races.state(session, turn.code), now_ms
        if state.turn_of(player_id) != turn:
            return Hold(Holder.NOBODY)
        if player_id not in state.started:
            _deal(session, live, [player_id])
    if now_ms < opens_at_ms:
        return Hold(Holder.ANOTHER_WINDOW)  # the countdown, after which the window asks again
    own = (RaceRun.round_id == live.id, RaceRun.player_id == player_id, RaceRun.result.is_(None))
    if (run := session.scalar(select(RaceRun).where(*own).with_for_update())) is None:
        return Hold(Holder.NOBODY)
    if not run.began_at_ms and now_ms > opens_at_ms + plan.limit_ms:
        return Hold(Holder.NOBODY)  # a board that was never seen is not scored
    run.window = window
    run.began_at_ms = run.began_at_ms or min(now_ms, opens_at_ms + LATEST_START_MS)
    record = replace(decode_record(run.data), time_ms=max(now_ms - run.began_at_ms, run.time_ms))
    saved = (f"{turn.code} {run.id}", encode_record(record))
    return Hold(Holder.THIS_WINDOW, saved, run_id=run.id)


def holder_of(session: Session, window: str, run_id: int) -> Holder:
    query = select(RaceRun.window).where(RaceRun.id == run_id, RaceRun.result.is_(None))
    holders = {None: Holder.NOBODY, window: Holder.THIS_WINDOW}
    return holders.get(session.scalar(query), Holder.ANOTHER_WINDOW)


def save_run(session: Session, game: GameCopy | EndedGame) -> Hold:
    """Only the window that holds a run may go on with it, but a mine counts wherever it was hit.

    A run that the round's end cut off is put right by whatever its window could not write in time.
    """
    run = session.get(RaceRun, game.run_id, with_for_update=True)
    if run is None or run.result not in (None, Result.ABANDONED):
        return Hold(Holder.NOBODY)
    if decode_setup(run.data).layout != game.record.layout:  # a restored database reuses ids
        return Hold(Holder.NOBODY)
    figures = statistics_of(game.record)
    if run.window != game.window and figures.result is not Result.LOST:
        return Hold(Holder.ANOTHER_WINDOW)
    closing = select(Race.ends_at_ms).join(RaceRound).where(Race.days.is_not(None))
    closes_at_ms = session.scalar(closing.where(RaceRound.id == run.round_id))
    if closes_at_ms and (run.began_at_ms or 0) + figures.time_ms > closes_at_ms:
        return Hold(Holder.NOBODY)  # The cup's layouts were open by then.
    was_cut_off = run.result is not None
    run.data, run.solved_bbbv = encode_record(game.record), figures.solved_bbbv
    if isinstance(game, EndedGame):
        run.result, run.time_ms = figures.result, figures.time_ms
    else:
        run.time_ms = max(run.time_ms, figures.time_ms)
    if was_cut_off:
        _correct_history(session, run)
    return Hold(Holder.NOBODY if run.result else Holder.THIS_WINDOW)


def settle(session: Session, code: str) -> None:
    """End the round if it is due. Whoever notices does this, so that nobody need be present."""
    race = races.lock(session, code)
    if not (state := races.state(session, code)).is_overdue:
        return
    _end_rounds(session, race)
    if state.round_number == race.rounds:
        # A round that everyone walked away from ended at its limit, however late that is noticed.
        too_late_ms = max(state.since_opening_ms - LATEST_START_MS - state.plan.limit_ms, 0)
        _finish(race, races.now_ms(session) - too_late_ms)


def finish_race(session: Session, code: str) -> None:
    """A round that is under way leaves its games in the history, and is not scored.

    A cup just closes early.
    """
    race = races.lock_unfinished(session, code)
    settle(session, code)
    if races.state(session, code).is_live and (live := _live_round(session, race)):
        _end_rounds(session, race)
        session.execute(delete(RaceRun).where(RaceRun.round_id == live.id))
        session.delete(live)
    _finish(race, races.now_ms(session))


def races_under_way(session: Session) -> list[str]:
    """Those with a round that may be due to end, which an open cup has not."""
    may_be_due = Race.days.is_(None) | ~races.is_unfinished(races.now_ms(session))
    query = select(Race.code).distinct().join(RaceRound).where(~RaceRound.has_ended, may_be_due)
    return list(session.scalars(query))


def owed_run_ids(session: Session, player_id: int | None) -> list[int]:
    """One player's, or everyone's."""
    query = select(RaceRun.id).where(RaceRun.is_owed == true()).order_by(RaceRun.id)
    return list(
        session.scalars(query if player_id is None else query.where(RaceRun.player_id == player_id))
    )


def add_to_history(session: Session, run_id: int) -> None:
    if (run := session.get(RaceRun, run_id, with_for_update=True)) and run.is_owed:
        run.is_owed = False
        results.record_game(session, players.current_id(session, run.player_id), _as_ended(run))


def ended_record(session: Session, code: str, number: int, player_id: int) -> Record | None:
    """A player's game in a round that has ended."""
    ended = select(RaceRound.id).join(Race).where(Race.code == code, RaceRound.has_ended)
    round_id = ended.order_by(RaceRound.id).offset(number - 1).limit(1).scalar_subquery()
    own = (RaceRun.round_id == round_id, RaceRun.player_id == player_id)
    data = session.scalar(select(RaceRun.data).where(*own))
    return decode_record(data) if data else None


def _add_round(session: Session, race: Race, opened: Record, opens_at_ms: int) -> RaceRound:
    new = RaceRound(race_id=race.id, bbbv=statistics_of(opened).bbbv, opens_at_ms=opens_at_ms)
    new.data = encode_record(opened)
    session.add(new)
    session.flush()
    return new


def _deal(session: Session, live: RaceRound, player_ids: Sequence[int]) -> None:
    assert live.data is not None
    solved = statistics_of(decode_record(live.data)).solved_bbbv
    session.add_all(
        RaceRun(round_id=live.id, player_id=each, data=live.data, solved_bbbv=solved)
        for each in player_ids
    )


def _finish(race: Race, at_ms: int) -> None:
    race.is_finished, race.ends_at_ms = True, min(race.ends_at_ms or at_ms, at_ms)


def _live_round(session: Session, race: Race) -> RaceRound | None:
    query = select(RaceRound).where(RaceRound.race_id == race.id, ~RaceRound.has_ended)
    return session.scalar(query)


def _end_rounds(session: Session, race: Race) -> None:
    """A race's games go to the history now, and a board that nobody began leaves nothing there.

    A cup may have thousands, which would hold up everyone. Each waits until a history is read.
    """
    unended = (RaceRound.race_id == race.id, ~RaceRound.has_ended)
    in_them = RaceRun.round_id.in_(select(RaceRound.id).where(*unended))
    session.execute(delete(RaceRun).where(in_them, RaceRun.began_at_ms.is_(None)))
    query = select(RaceRun).where(in_them).order_by(RaceRun.player_id).with_for_update()
    runs, now_ms = session.scalars(query).all(), races.now_ms(session)
    session.execute(update(RaceRound).where(*unended).values(has_ended=True))
    for run in runs:
        assert run.began_at_ms is not None
        run.is_owed = True
        if run.result is None:
            elapsed_ms = races.time_allowed_ms(race, run.began_at_ms, now_ms)
            run.result, run.time_ms = Result.ABANDONED, max(elapsed_ms, run.time_ms)
    session.flush()
    for run in () if race.days else runs:
        add_to_history(session, run.id)


def _correct_history(session: Session, run: RaceRun) -> None:
    ended = _as_ended(run)
    own = (StoredGame.player_id == run.player_id, StoredGame.origin == Origin.RACE)
    query = select(StoredGame).where(*own, StoredGame.layout_key == layout_key(ended.record))
    if game := session.scalar(query):
        results.correct_game(session, game, ended.record, ended.ended_at)


def _as_ended(run: RaceRun) -> EndedGame:
    assert run.began_at_ms is not None
    record = replace(decode_record(run.data), time_ms=run.time_ms)
    ended_at = datetime.fromtimestamp((run.began_at_ms + run.time_ms) / 1000, UTC)
    return EndedGame(secrets.token_hex(16), record, ended_at)
