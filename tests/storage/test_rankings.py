"""These run on SQLite and on PostgreSQL."""

from datetime import date, timedelta

import pytest

from minesweeper_textual.engine import InputError
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.storage import history, players, rankings, results, saves
from minesweeper_textual.storage.entries import Leaderboard
from minesweeper_textual.storage.players import Identity
from minesweeper_textual.storage.rankings import Ranking, Totals
from tests.support.games import NOON, SMALL, lost, player_id, record_of, store, won

BOARD = Leaderboard(SMALL.size, Mode.OPENING)
DAY = date(2026, 3, 4)


@pytest.fixture
def database(any_database):
    return any_database


def listed(database, board=BOARD, **filters):
    entries = database.read(rankings.ranked_wins, Ranking(board, **filters), 100)
    return [(entry.player, entry.time_ms) for entry in entries]


def test_order_filters_and_ties(database):
    store(database, won(5000), "Bo", days=2)
    store(database, won(5000), "Ada", days=1)
    store(database, won(7000), "Ada", days=9)
    store(database, record_of(SMALL, "o0 f16 c10 o17 o19", time_ms=4000), "Bo", days=3)
    store(database, won(3000, mode=Mode.CLASSIC), "Cy")
    store(database, won(3000, origin=Origin.SEED), "Cy")
    store(database, lost(), "Cy")
    everything = [("Bo", 4000), ("Ada", 5000), ("Bo", 5000), ("Ada", 7000)]
    assert listed(database) == listed(database, by_rate=True) == everything
    assert listed(database, player_id=player_id(database, "Ada")) == everything[1::2]
    assert listed(database, best_per_player=True) == everything[:2]
    assert listed(database, no_flag=True) == everything[1:]
    assert listed(database, no_flag=True, best_per_player=True) == everything[1:3]
    assert listed(database, since=NOON + timedelta(5)) == everything[3:]
    assert listed(database, Leaderboard(SMALL.size, Mode.CLASSIC)) == [("Cy", 3000)]


def test_a_standing_gives_the_rank_and_the_earlier_best(database):
    standings = [
        store(database, won(ms), name) for name, ms in [("Ada", 5000), ("Bo", 5000), ("Ada", 4000)]
    ]
    assert [(s.rank, s.previous_best_ms) for s in standings] == [(1, None), (2, None), (1, 5000)]


def test_totals_and_streaks(database):
    assisted = record_of(SMALL, "o0 h o15 o17 o19")
    games = [won(), won(), won(origin=Origin.RETRY), won(), lost(), won(), assisted, won()]
    standings = [store(database, record) for record in games]
    ada = player_id(database, "Ada")
    assert database.read(rankings.totals, ada, BOARD) == Totals(6, 5, 1, 3)
    database.write(results.delete_game, ada, standings[0].game_id)
    assert database.read(rankings.totals, ada, BOARD) == Totals(5, 4, 1, 2)


def test_a_game_is_recorded_once_even_after_deletion(database):
    first = store(database, won(), uid="same")
    assert store(database, won(), uid="same") == first  # the same write, tried again
    assert store(database, won(), uid="same", days=1) is None
    with pytest.raises(InputError, match="only your own"):
        database.write(results.delete_game, player_id(database, "Bo"), first.game_id)
    database.write(results.delete_game, player_id(database, "Ada"), first.game_id)
    assert store(database, won(), uid="same") is None
    assert not database.write(saves.save_game, 1, "same", record_of(SMALL, "o0"))
    assert listed(database) == []


def test_a_hint_in_another_window_makes_the_win_practice(database):
    ada = player_id(database, "Ada")
    database.write(saves.save_game, ada, "game", record_of(SMALL, "o0 h"))
    database.write(saves.save_game, ada, "game", record_of(SMALL, "o0 o15 o17"))
    assert store(database, won(), uid="game").rank is None


@pytest.mark.parametrize(
    ("saved", "rank"),
    [
        (["o0 p o15"], 1),
        (["o0 o15", "o0"], 1),
        (["o0 o19"], None),
        (["o0 o19", "o0 o15 o17"], None),
    ],
)
def test_a_game_played_differently_in_another_window_is_not_ranked(database, saved, rank):
    for script in saved:
        database.write(
            saves.save_game, player_id(database, "Ada"), "game", record_of(SMALL, script)
        )
    assert store(database, won(), uid="game").rank == rank


def test_the_daily_cannot_be_rehearsed_in_another_window(database):
    daily = {"origin": Origin.DAILY, "day": DAY}
    database.write(
        saves.save_game, player_id(database, "Ada"), "real", record_of(SMALL, "o0", **daily)
    )
    store(database, lost(**daily), uid="rehearsal")
    assert store(database, won(**daily), uid="real").rank is None


def test_only_the_first_daily_attempt_is_ranked_and_it_unlocks_replays(database):
    daily = {"origin": Origin.DAILY, "day": DAY}
    theirs = store(database, won(**daily), "Bo")
    ada = player_id(database, "Ada")
    with pytest.raises(InputError, match="once your own attempt has ended"):
        database.read(history.past_game, theirs.game_id, ada, DAY)
    assert database.read(history.past_game, theirs.game_id, ada, DAY + timedelta(1))
    store(database, lost(**daily))
    assert store(database, won(**daily)).rank is None
    assert database.read(history.past_game, theirs.game_id, ada, DAY).entry.player == "Bo"
    assert listed(database, Leaderboard.daily(DAY)) == [("Bo", 3000)]


def test_names_stay_text_and_cannot_be_taken(database):
    for name in ("'; DROP TABLE games; --", "无名氏", "Ada"):
        store(database, won(), name)
    visitor = database.write(players.find_or_create, Identity(token_hash="abc"))
    for taken in ("ada", "\uff21da", "Anonymous"):
        with pytest.raises(InputError, match="taken"):
            database.write(players.rename, visitor, taken, is_guest=False)
    assert [name for name, _ in listed(database)] == ["'; DROP TABLE games; --", "无名氏", "Ada"]
