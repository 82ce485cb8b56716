"""What the lists of games say about one game."""

from dataclasses import replace
from datetime import timedelta, timezone

import pytest

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.analysis.verdicts import Verdict
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.moves import Device
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.language import columns
from minesweeper_textual.language.columns import how_long_ago
from minesweeper_textual.play import clock
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.ranking import Leaderboard
from tests.support.games import BEGINNER, NOON

GAME = Entry(
    result=Result.LOST,
    time_ms=3000,
    bbbv=4,
    solved_bbbv=2,
    clicks=3,
    id=1,
    player_id=1,
    player="Ada",
    leaderboard=Leaderboard(BEGINNER, Mode.OPENING),
    origin=Origin.RANDOM,
    ranked=False,
    is_practice=False,
    no_flag=True,
    device=Device.MOUSE,
    loss_verdict=None,
    is_poor_guess=False,
    ended_at=NOON,
)


@pytest.mark.parametrize(
    ("fields", "note"),
    [
        ({"loss_verdict": Verdict.KNOWN_MINE}, "mistake"),
        ({"loss_verdict": Verdict.NEEDLESS_GUESS}, "mistake"),
        ({"loss_verdict": Verdict.FORCED_GUESS}, "bad luck"),
        ({"loss_verdict": Verdict.FORCED_GUESS, "is_poor_guess": True}, "poor guess"),
        ({"loss_verdict": Verdict.KNOWN_MINE, "is_practice": True}, "practice"),
        ({"origin": Origin.RACE, "is_practice": True}, "race"),
        ({"origin": Origin.IMPORT, "is_practice": True}, "imported"),
        ({"result": Result.WON, "ranked": True}, "ranked"),
        ({"result": Result.WON}, "one click"),
        ({"result": Result.ABANDONED}, ""),
    ],
)
def test_the_note(fields, note):
    assert columns.NOTE.cell(replace(GAME, **fields)) == note


def test_dates_are_the_readers_own():
    """The moment is given in a zone where it is still the day before."""
    local = NOON.astimezone().replace(day=4, hour=0, minute=30)
    game = replace(
        GAME, ended_at=local.astimezone(timezone(local.utcoffset() - timedelta(hours=1)))
    )
    assert (columns.DATE.cell(game), columns.ENDED.cell(game)) == ("2026-03-04", "2026-03-04 00:30")


@pytest.mark.parametrize(
    ("days", "words"),
    [
        (13, "13 days ago"),
        (14, "2 weeks ago"),
        (60, "8 weeks ago"),
        (61, "2 months ago"),
        (729, "23 months ago"),
        (730, "2 years ago"),
    ],
)
def test_every_past_day_is_told_in_one_style(days, words):
    noon = clock.utc_now().astimezone().replace(hour=12)
    assert how_long_ago(noon - timedelta(days)) == words
