"""The preview beside a list, the daily's page, the comparison and the charts' axes."""

import threading
from datetime import UTC, date, datetime, timedelta

import pytest

from minesweeper_textual.club.games import Games
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.storage import players, results
from minesweeper_textual.ui.widgets.plot import in_dates, in_seconds
from tests.support.games import (
    BEGINNER,
    SMALL,
    lost,
    played_like_a_person,
    player_id,
    record_of,
    store,
    store_daily,
    won,
)
from tests.support.pilot import playing

TODAY = date(2026, 3, 4)


@pytest.fixture(autouse=True)
def in_march(monkeypatch):
    monkeypatch.setattr(clock, "utc_now", lambda: datetime(2026, 3, 4, 18, tzinfo=UTC))


def previewed(player):
    """The layout of the board that the preview shows, if it shows one."""
    preview = player.app.screen.preview
    view = preview.query_one("BoardView")
    return view.board.layout if preview.display and view.display else None


async def test_the_preview_follows_the_list_and_watch_plays_from_the_start(database):
    games = sorted((played_like_a_person(BEGINNER, s) for s in (1, 2)), key=lambda g: g.time_ms)
    for game, name in zip(games, ("Bo", "Ada"), strict=True):
        store(database, game, name)
    async with playing(database, trail=["/records/best"]) as player:
        await player.sees(lambda: previewed(player) == games[0].layout)
        assert "★ 1 Bo ─" in player.text
        assert "★ 2 Ada" in player.prose
        await player.press("down")
        await player.sees(lambda: previewed(player) == games[1].layout)
        await player.click_on("Watch")
        assert player.app.screen.is_active_by_itself
        assert player.app.screen.index < len(games[1].moves) // 2


async def test_the_preview_keeps_back_a_daily_until_your_own_attempt_has_ended(database):
    store_daily(database, TODAY - timedelta(1), "Bo")
    store_daily(database, TODAY, "Bo")
    trail = [f"/records/best?board={TODAY}"]
    async with playing(database, trail=trail, terminal=(120, 36)) as player:
        await player.sees("Replays of this daily board open")
        assert (previewed(player), player.app.screen.query_one("Sparkline").data) == (None, [])
        await player.press("d")
        await player.sees(lambda: previewed(player))
        await player.press("1", "d")
        await player.sees("Replays of this daily board open")
        assert previewed(player) is None
        store_daily(database, TODAY, clicks=2)
        player.app.screen.table.refresh_page()
        await player.sees(lambda: previewed(player))


async def test_the_preview_lets_go_of_a_hidden_player(database):
    store(database, won(), "Rude")
    async with playing(database, size=SMALL.size, trail=["/records/best"]) as player:
        await player.sees(lambda: previewed(player) == SMALL)
        database.write(players.set_hidden, "Rude", is_hidden=True)
        player.app.screen.table.refresh_page()
        await player.sees("Play a game")
        assert (previewed(player), "Rude" in player.text) == (None, False)


async def test_a_visitor_is_shown_no_other_players_loss(database):
    store(database, won(), "Bo")
    loss = store(database, lost(), "Bo").game_id
    entry = Games(database, Account.at_terminal(database, "Bo")).get(loss).entry
    account = Account.of_visitor(database, "key")
    async with playing(database, account=account, size=SMALL.size) as player:
        await player.press("b")
        await player.sees(lambda: previewed(player))
        player.app.screen.preview.follow(entry)
        await player.sees(f"There is no game {loss}.")
        assert previewed(player) is None


async def test_the_list_moves_while_the_database_keeps_the_preview_waiting(database, monkeypatch):
    for time_ms in (3000, 4000, 5000):
        store(database, won(time_ms))
    async with playing(database, size=SMALL.size, trail=["/records/best"]) as player:
        await player.sees(lambda: previewed(player))
        released, get = threading.Event(), Games.get
        monkeypatch.setattr(Games, "get", lambda *given: released.wait(30) and get(*given))
        try:
            for title in ("Ada · 4.000 s", "Ada · 5.000 s"):
                player.post_key("down")
                for _ in range(500):
                    if title in player.text and not previewed(player):
                        break
                    await player.pilot.pause(0.02)
                assert (title in player.text, previewed(player)) == (True, None)
        finally:
            released.set()
        await player.sees(lambda: previewed(player))


async def test_abandoned_games_are_listed_only_when_asked_for(database):
    for record in (won(), lost(), record_of(SMALL, "o0 o15")):
        store(database, record)
    async with playing(database, trail=["/records/history"]) as player:
        await player.sees("Games 1 to 2")
        assert ("✓ won" in player.text, "✗ lost" in player.text) == (True, True)
        await player.press("R", "end", "enter")
        await player.sees("- abandoned")
        assert "result=all" in player.app.navigator.addresses[-1]


async def test_alone_a_daily_is_set_against_the_usual_time_and_opens_its_result(database):
    for days, time_ms in enumerate((37_500, 40_000, 44_000)):
        standing = store_daily(database, TODAY - timedelta(days), time_ms=time_ms)
    async with playing(database, terminal=(120, 36)) as player:
        await player.press("D")
        await player.sees("Won, 4.5 s faster than your usual daily.")
        assert "44.0 40.0 37.5" in player.prose
        assert ("Days won 3" in player.prose, "★" in player.text) == (True, False)
        await player.press("A")
        await player.sees("- Ada 37.500")
        await player.press("escape", "left", "left", "enter")
        await player.sees(lambda: len(player.app.screen_stack) == 1)
        assert player.game.standing.game_id == standing.game_id


async def test_on_a_phone_the_daily_and_the_records_lead_to_one_another(database):
    options = {"terminal": (44, 46), "is_touch": True, "trail": ["/records/best"]}
    async with playing(database, **options) as player:
        for tab, path in (("Daily", "daily"), ("Progress", "progress"), ("History", "history")):
            await player.click_on(tab)
            assert player.app.navigator.addresses[-1].startswith(f"/records/{path}")


async def test_a_game_deleted_elsewhere_is_let_go_from_a_comparison(database):
    ids = [store(database, won(3000 + day), days=day).game_id for day in range(3)]
    async with playing(database, trail=[f"/records/history?compare={ids[0]}"]) as player:
        database.write(results.delete_games, player_id(database, "Ada"), ids[:1])
        await player.press("V")
        assert player.app.screen.place.compare == ids[2]


@pytest.mark.parametrize("width", [80, 121])
async def test_a_comparisons_timeline_lines_up_with_its_chart(database, width):
    for seed in (1, 2):
        store(database, played_like_a_person(BEGINNER, seed))
    async with playing(database, trail=["/compare/1/2"], terminal=(width, 30)) as player:
        for key in ("home", "right", "right", "right", "end"):
            await player.press(key)
            timeline = player.app.screen.query_one("Timeline")
            head = timeline.content_region.x + timeline._column(timeline.index)
            assert player.find("◆")[0] == head


def test_the_marks_along_a_chart_are_round():
    assert list(in_seconds(0, 47_118, 5).values()) == ["0 s", "10 s", "20 s", "30 s", "40 s"]
    first = datetime(2026, 3, 4, 21, 7).timestamp()  # noqa: DTZ001 - The marks are in local time.
    assert list(in_dates(first, first + 4 * 3600, 4).values()) == [
        "22:00",
        "23:00",
        "03-05",
        "01:00",
    ]
    assert list(in_dates(first, first + 3 * 86_400, 4).values()) == ["03-05", "03-06", "03-07"]
    assert list(in_dates(first, first, 4).values()) == ["03-04"]
