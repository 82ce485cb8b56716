"""How a ranked win compares with the same player's others."""

from statistics import median

from sqlalchemy import ColumnElement, exists, select
from sqlalchemy.orm import Session

from minesweeper_textual.rules.entries import PersonalBest
from minesweeper_textual.storage.models import StoredGame, Tally

_LEAST_STREAK = 3
_WINS_FOR_A_PACE = 20
_GAMES_SEARCHED_FOR_A_PACE = 500


def set_by(session: Session, win: StoredGame) -> tuple[PersonalBest, ...]:
    """A first win sets none, since it has nothing to beat."""

    def has_other(*conditions: ColumnElement[bool]) -> bool:
        others = (*_on_the_same_board(win), StoredGame.ranked, StoredGame.id != win.id)
        return bool(session.scalar(select(exists().where(*others, *conditions))))

    as_good = {
        PersonalBest.RATE: StoredGame.bbbv_per_second >= win.bbbv_per_second,
        PersonalBest.EFFICIENCY: StoredGame.bbbv * win.clicks >= StoredGame.clicks * win.bbbv,
    }
    if win.no_flag:
        as_good[PersonalBest.NO_FLAG] = StoredGame.no_flag & (StoredGame.time_ms <= win.time_ms)
    return tuple(kind for kind in as_good if not has_other(as_good[kind])) if has_other() else ()


def longest_streak(session: Session, win: StoredGame) -> int:
    """It is 0 unless this is the player's latest game there, in a streak that none has beaten."""
    tally = session.get(Tally, (win.player_id, win.leaderboard))
    if not tally or tally.streak < max(tally.best_streak, _LEAST_STREAK):
        return 0
    later = exists().where(*_on_the_same_board(win), StoredGame.ended_at > win.ended_at)
    return 0 if session.scalar(select(later)) else tally.streak


def usual_time_ms(session: Session, win: StoredGame) -> int | None:
    """At the median 3BV/s of the player's last ranked wins on boards of that size."""
    earlier = select(StoredGame).where(
        StoredGame.player_id == win.player_id, StoredGame.ended_at < win.ended_at
    )
    games = session.scalars(
        earlier.order_by(StoredGame.ended_at.desc()).limit(_GAMES_SEARCHED_FOR_A_PACE)
    )
    size = (win.width, win.height, win.mines)
    rates = [g.bbbv_per_second for g in games if g.ranked and (g.width, g.height, g.mines) == size]
    pace = median(rates[:_WINS_FOR_A_PACE] or [0])
    return round(1000 * win.bbbv / pace) if pace else None


def _on_the_same_board(win: StoredGame) -> tuple[ColumnElement[bool], ...]:
    return StoredGame.player_id == win.player_id, StoredGame.leaderboard == win.leaderboard
