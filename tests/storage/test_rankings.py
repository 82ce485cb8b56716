"""These run on SQLite and on PostgreSQL."""

import random
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import product

import pytest

from minesweeper_textual.engine import InputError
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.streaks import Totals
from minesweeper_textual.solver.generator import daily_record
from minesweeper_textual.storage import history, rankings, results, saves, values
from minesweeper_textual.storage.values import Ranking
from tests.support.games import (
    BEGINNER,
    NOON,
    SMALL,
    lost,
    played_like_a_person,
    player_id,
    record_of,
    store,
    winning_clicks,
    won,
)

BOARD = Leaderboard(SMALL.size, Mode.OPENING)
DAY = date(2026, 3, 4)


@pytest.fixture
def database(any_database):
    return any_database


def listed(database, board=BOARD, **filters):
    entries = database.read(rankings.ranked_wins, Ranking(board, **filters), 100)
    return [(entry.player, entry.time_ms) for entry in entries]


def save(database, uid, record, name="Ada"):
    copy = values.GameCopy("window", uid, record)
    return database.write(saves.save_game, player_id(database, name), copy).holder


def daily(day=DAY, *, is_won=True, **fields):
    fresh = daily_record(day)
    cells = winning_clicks(fresh.layout, fresh.start) if is_won else [fresh.start]
    played = record_of(fresh.layout, " ".join(f"o{cell}" for cell in cells))
    return replace(fresh, moves=played.moves, time_ms=played.time_ms, **fields)


def test_order_filters_and_ties(database):
    store(database, won(5000), "Bo", days=2)
    store(database, won(5000), "Ada", days=1)
    store(database, won(7000), "Ada", days=9)
    store(database, record_of(SMALL, "o0 f16 c10 o17 o19", time_ms=4000), "Bo", days=3)
    store(database, won(3000, mode=Mode.CLASSIC), "Cy")
    store(database, won(3000, origin=Origin.SEED), "Cy")
    store(database, lost(), "Cy")
    everything = [("Bo", 4000), ("Ada", 5000), ("Bo", 5000), ("Ada", 7000)]
    assert listed(database) == everything
    assert listed(database, player_id=player_id(database, "Ada")) == everything[1::2]
    assert listed(database, best_per_player=True) == everything[:2]
    assert listed(database, no_flag=True) == everything[1:]
    assert listed(database, no_flag=True, best_per_player=True) == everything[1:3]
    assert listed(database, since=NOON + timedelta(5)) == everything[3:]
    assert listed(database, Leaderboard(SMALL.size, Mode.CLASSIC)) == [("Cy", 3000)]


@pytest.mark.parametrize("few", [0, 2000])
def test_every_sort_and_filter_together(database, few, monkeypatch):
    monkeypatch.setattr(rankings, "_FEW_GAMES", few)
    dice, board = random.Random(1), Leaderboard(BEGINNER, Mode.OPENING)
    for seed in range(40):
        record = played_like_a_person(BEGINNER, seed)
        if seed % 3 == 0:
            clicks = " ".join(f"o{c}" for c in winning_clicks(record.layout, record.start))
            record = record_of(record.layout, clicks, time_ms=dice.randrange(90_000, 99_000))
        store(database, record, dice.choice("ABCDE"), days=dice.uniform(0, 9))
    wins = [each for each in database.read(history.ended_games, None, 99) if each.ranked]
    for by_rate, own, best, no_flag, recent in product((False, True), repeat=5):
        since = NOON + timedelta(5) if recent else None
        player = wins[0].player_id if own else None
        expected = [
            each
            for each in sorted(wins, key=lambda e: -e.bbbv_per_second if by_rate else e.time_ms)
            if player in (None, each.player_id) and each.no_flag >= no_flag
            if each.ended_at >= (since or NOON)
        ]
        if best:
            firsts = {each.player: each for each in reversed(expected)}.values()
            expected = [each for each in expected if each in firsts]
        ranking = Ranking(board, None, by_rate, player, best, no_flag, since)
        assert database.read(rankings.ranked_wins, ranking, 99) == expected


def test_a_rank_counts_only_ranked_wins_on_its_own_board(database):
    for faster in (won(mode=Mode.CLASSIC), won(origin=Origin.SEED), lost()):
        store(database, faster)
    standing = store(database, won(9000))
    assert (standing.rank, standing.previous_best_ms) == (1, None)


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
    database.write(results.delete_games, ada, [standings[0].game_id])
    assert database.read(rankings.totals, ada, BOARD) == Totals(5, 4, 1, 2)


def test_a_game_is_recorded_once_even_after_deletion(database):
    first = store(database, won(), uid="same")
    assert store(database, won(), uid="same") == first  # the same write, tried again
    assert store(database, won(), uid="same", days=1) is None
    with pytest.raises(InputError, match="only your own"):
        database.write(results.delete_games, player_id(database, "Bo"), [first.game_id])
    database.write(results.delete_games, player_id(database, "Ada"), [first.game_id])
    assert store(database, won(), uid="same") is None
    assert save(database, "same", record_of(SMALL, "o0")) is values.Holder.NOBODY
    assert listed(database) == []


GIVEN = {"origin": Origin.LAYOUT, "mode": Mode.CLASSIC}


@pytest.mark.parametrize("keep", [save, lambda database, uid, record: store(database, record)])
def test_a_daily_board_that_was_played_as_a_given_layout_is_not_ranked(database, keep):
    keep(database, "rehearsal", replace(daily(is_won=False), day=None, **GIVEN))
    assert store(database, daily()).rank is None
    assert store(database, daily(), "Bo").rank == 1


def test_only_the_first_daily_attempt_is_ranked_even_after_deletion(database):
    first = store(database, daily())
    database.write(results.delete_games, player_id(database, "Ada"), [first.game_id])
    assert (first.rank, store(database, daily()).rank) == (1, None)


@pytest.mark.parametrize("theirs", [daily(), replace(daily(), day=None, **GIVEN)])
def test_no_replay_shows_a_daily_board_while_the_viewer_could_rank_on_it(database, theirs):
    game_id, ada = store(database, theirs, "Bo").game_id, player_id(database, "Ada")

    def is_shown(days_later):
        try:
            database.read(
                history.past_game,
                ada,
                game_id,
                datetime.combine(DAY + timedelta(days_later), NOON.timetz()),
            )
        except InputError as error:
            return "once your own attempt has ended" not in str(error)
        return True

    assert (is_shown(0), is_shown(1)) == (False, True)
    save(database, "attempt", daily(is_won=False))
    assert (is_shown(0), is_shown(1)) == (False, True)
    store(database, daily(is_won=False), uid="attempt")
    assert (is_shown(0), is_shown(1)) == (True, True)


def test_names_stay_text(database):
    for name in ("'; DROP TABLE games; --", "无名氏", "Ada"):
        store(database, won(), name)
    assert [name for name, _ in listed(database)] == ["'; DROP TABLE games; --", "无名氏", "Ada"]
