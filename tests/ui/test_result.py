"""The result of a game, and this sitting."""

from dataclasses import replace
from datetime import timedelta

import pytest

from minesweeper_textual.club.club import Club
from minesweeper_textual.engine.geometry import LEVELS
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.rules.entries import PersonalBest
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.sitting import Sitting
from minesweeper_textual.solver.generator import lay_mines
from tests.support.games import (
    SMALL,
    lost,
    record_of,
    store,
    store_daily,
    store_level,
    today,
    won,
)
from tests.support.pilot import playing, playing_ranked

RATE, EFFICIENCY, NO_FLAG = PersonalBest
WASTEFUL, FLAGGED = "o0 o0 o15 o17 o19", "o0 f16 o15 o17 o19"


@pytest.mark.parametrize(
    ("earlier", "bests"),
    [
        ([], ()),
        ([won(3000)], ()),
        ([won(3001)], (RATE, NO_FLAG)),
        ([record_of(SMALL, WASTEFUL, time_ms=4000)], (RATE, EFFICIENCY, NO_FLAG)),
        ([record_of(SMALL, FLAGGED, time_ms=4000), won(2999)], ()),
        ([won(9000), won(1000, origin=Origin.SEED)], (RATE, NO_FLAG)),
    ],
)
def test_each_kind_of_best_is_noticed_and_a_tie_is_none(database, earlier, bests):
    store(database, won(1), "Another")
    for record in earlier:
        store(database, record)
    assert store(database, won(3000), days=1).other_bests == bests


def test_a_streak_is_news_from_three_wins_and_only_while_none_was_longer(database):
    games = [won(), won(), won(), won(), lost(), won(), won(), won(), won()]
    streaks = [store(database, each, days=day).longest_streak for day, each in enumerate(games)]
    assert streaks == [0, 0, 3, 4, 0, 0, 0, 0, 4]


async def test_a_win_shows_what_it_beat_and_its_figures(database):
    store(database, record_of(SMALL, WASTEFUL, time_ms=9000))
    async with playing_ranked(database, SMALL) as player:
        await player.win()
        await player.sees("New best time, by")
        await player.sees("New best: time without flags!")
        for fact in ("3BV 4", "Efficiency best 100%", "Clicks 4", "Guesses 0"):
            await player.sees(fact)
        await player.click_on("Again")
        await player.sees("Won 1 of 1")
        assert "You won" not in player.text


async def test_a_first_win_is_noticed_and_a_loss_says_how_far_it_got(database):
    async with playing_ranked(database, SMALL, ascii_only=True) as player:
        await player.click(0)
        await player.click(16)
        await player.sees("25%")
        await player.sees("3BV 1/4")
        await player.press("n")
        player.game.board.layout = SMALL
        await player.win()
        await player.sees("Your first win on 5x4/2, clear start!")


@pytest.mark.parametrize("has_rival", [False, True])
async def test_a_finished_daily_opens_on_its_result_and_a_lone_player_has_no_rank(
    database, has_rival
):
    store_level(database, LEVELS["intermediate"], time_ms=400_000)
    store_daily(database, today())
    if has_rival:
        store_daily(database, today(), "Grace", 50_000)
    async with playing(database) as player:
        await player.press("d")
        await player.sees("faster than your usual pace")
        assert ("You won" in player.text, "Rank 1" in player.prose) == (True, has_rival)


def test_a_sitting_ends_at_a_long_break_and_leaves_out_practice_and_other_boards(database):
    games = {95: won(9000), 60: won(8000), 35: lost(), 30: won(4000), 10: won(2000)}
    games |= {20: replace(lost(), origin=Origin.SEED)}
    for minutes_ago, record in games.items():
        store(database, record, ended_at=clock.utc_now() - timedelta(minutes=minutes_ago))
    store_level(database, LEVELS["beginner"], ended_at=clock.utc_now())
    sitting = Club.of(Account.at_terminal(database, "Ada")).games.sitting(Leaderboard.of(won()))
    assert sitting == Sitting(played=4, streak=2, times_ms=(8000, 4000, 2000))
    assert Sitting(times_ms=(99, 1, 2, 3, 4, 5)).recent_mean_ms == 3


async def test_news_that_arrives_while_the_app_is_ending_mounts_nothing(database):
    async with playing_ranked(database, SMALL) as player:
        await player.click(0)
        screen = player.app.screen
        player.app.exit()
        player.session.play(Action.OPEN, 16)
        screen._redraw_all()
        assert (player.app.crash, list(screen.query("ResultPanel"))) == (None, [])


async def test_a_board_with_no_room_beside_it_has_the_best_time_and_the_sitting_under_it(database):
    store_level(database, LEVELS["expert"], time_ms=99_000, ended_at=clock.utc_now())
    async with playing(database) as player:
        await player.press("3", "space")
        await player.sees("Your best: 99.000 s · Won 1 of 1 this sitting · streak 1")


async def test_at_80x24_beginner_stands_clear_of_the_levels_and_a_hint_stays_in_its_box(database):
    async with playing(database) as player:
        await player.sees("mines")
        assert player.view.region.y == player.find("Intermediate")[1] + 2
        player.game.board.layout = lay_mines(LEVELS["beginner"], Mode.OPENING, 40, 1)
        await player.press("space", "i", "y")
        for _ in range(3):
            await player.sees("─ Why ─")
            await player.press("i")
