import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest

from minesweeper_textual.club.club import Club
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.play.account import Account
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.solver.generator import daily_record
from minesweeper_textual.storage import merging, rankings, results, saves, transfer
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.values import EndedGame, GameCopy
from tests.support.commands import json_from, minesweeper
from tests.support.games import NOON, log_in_as, lost, on_layout, player_id, store, store_daily, won
from tests.support.races import host_of, open_round, race_with, run
from tests.support.replays import as_evf

DUMPS = sorted(Path(__file__).parents[1].glob("storage/dumps/*.sql"))
DAY = date(2026, 3, 4)


@pytest.fixture
def laptop():
    Path("laptop").mkdir()
    with closing(Database("sqlite:///laptop/games.db")) as database:
        yield database


def merge(*options, file="laptop/games.db"):
    return minesweeper("import", file, *options)


def games(*options):
    rows = json_from("history", *options)
    return [(row["player"], row["result"], row["ranked"]) for row in reversed(rows)]


def totals(database, name="Ada"):
    return database.read(rankings.totals, player_id(database, name), Leaderboard.of(won()))


def execute(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


def contents(folder):
    return {each.name: each.read_bytes() for each in Path(folder).iterdir()}


def visitor(database, key, name=None, *records, is_guest=False):
    account = Account.of_visitor(database, key, is_guest=is_guest)
    if name:
        account.rename(name)
    for number, record in enumerate(records):
        ended = EndedGame(f"{key} {number}", record, NOON + timedelta(number))
        account.write(results.record_game, ended)
    return account


@pytest.mark.parametrize("dump", DUMPS, ids=lambda path: path.stem)
def test_every_released_format_is_merged_once_and_left_as_it_was(dump, monkeypatch):
    Path("old").mkdir()
    execute("old/games.db", dump.read_text(encoding="utf-8"))
    before = contents("old")
    Path("old/games.db").chmod(0o444)
    assert merge(file="old/games.db")[:2] == (0, "5 imported, 0 already there, 0 refused.\n")
    assert merge(file="old/games.db").out.startswith("0 imported, 5 already there")
    assert contents("old") == before

    def facts():
        return [row | {"id": 0} for row in json_from("history")]

    merged = facts(), json_from("stats", "--player", "Ada")
    Path("old/games.db").chmod(0o644)
    monkeypatch.setenv("MINESWEEPER_DATABASE_URL", "sqlite:///old/games.db")
    assert merged == (facts(), json_from("stats", "--player", "Ada"))


def test_streaks_are_counted_across_both_histories(any_url, any_database, laptop, monkeypatch):
    monkeypatch.setenv("MINESWEEPER_DATABASE_URL", any_url)
    for days in (0, 2, 4, 6):
        store(any_database, won(), days=days)
    store(laptop, lost(), "ADA", days=1)
    store(laptop, won(), "ADA", days=3)
    store_daily(laptop, DAY, "ADA")
    deleted = store(laptop, lost(), "ADA", days=5).game_id
    laptop.write(results.delete_games, player_id(laptop, "ADA"), [deleted])
    assert merge().out.startswith("3 imported")
    assert totals(any_database) == (6, 5, 1, 3)
    assert {name for name, *_ in games()} == {"Ada"}


def test_a_merge_that_was_killed_is_finished_by_the_next(database, laptop, monkeypatch):
    store(database, won(), days=1)
    store(laptop, lost())
    with monkeypatch.context() as patch:
        patch.setattr(merging, "stale_tallies", lambda *_: {})
        merge()
    assert totals(database).streak == 0
    assert merge().out.startswith("0 imported")
    assert totals(database) == (2, 1, 1, 1)


def test_games_in_the_log_are_taken_whether_or_not_the_file_is_open(laptop):
    store(laptop, won())
    Path("copied").mkdir()
    for name in ("games.db", "games.db-wal"):
        shutil.copy(f"laptop/{name}", "copied")
    before = contents("copied")
    assert merge(file="copied/games.db").out.startswith("1 imported")
    store(laptop, lost())
    assert merge().out.startswith("1 imported, 1 already there")
    assert contents("copied") == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.write_bytes(file.read_bytes()[:9000]), "damaged"),
        (lambda file: file.write_text("words"), "damaged"),
        (lambda file: file.write_text(""), "not a backup of this game"),
        (lambda file: execute(file, "DROP TABLE tallies"), "not a backup of this game"),
        (lambda file: execute(file, "DROP TABLE deleted_games"), "damaged"),
        (lambda file: execute(file, "UPDATE alembic_version SET version_num = '9'"), "newer"),
        (lambda file: (file.unlink(), os.link("games.db", file)), "the database itself"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(spoil, cause, database, laptop):
    store(database, won())
    store(laptop, won(), "Bo")
    laptop.close()
    spoil(laptop.file)
    status, _, err = merge()
    assert (status, cause in err, "laptop/games.db: " in err) == (2, True, True)
    assert (len(games()), "Bo" in str(json_from("players"))) == (1, False)


def test_figures_come_from_the_records_and_a_damaged_game_costs_no_other(laptop):
    for days, record in enumerate((lost(), won(), won(), won())):
        store(laptop, record, days=days)
    laptop.close()
    execute(
        laptop.file,
        """UPDATE games SET result = 'won', ranked = 1, time_ms = 1;
        UPDATE tallies SET wins = 99;
        UPDATE game_records SET data = x'0300' WHERE game_id = 2;
        UPDATE games SET ended_at = 'never' WHERE id = 3""",
    )
    status, out, err = merge()
    assert (status, out) == (2, "2 imported, 0 already there, 2 refused.\n")
    assert "games.db #2: Its record is damaged" in err
    assert games() == [("Ada", "lost", False), ("Ada", "won", True)]
    assert [row["time_ms"] for row in json_from("scores")] == [3000]


def test_its_own_backup_brings_back_no_deleted_game_and_no_old_name(database):
    game_id = store(database, lost()).game_id
    store(database, won(), days=1)
    minesweeper("backup", "monday.bak")
    minesweeper("delete", str(game_id), "--player", "Ada", "--yes")
    minesweeper("players", "rename", "Ada", "Bea")
    assert merge(file="monday.bak").out == (
        "0 imported, 1 already there, 0 refused. 1 game that was deleted here stays deleted.\n"
    )
    assert games() == [("Bea", "won", True)]


def test_guests_the_nameless_and_the_hidden_stay_so_and_bring_no_key(database, laptop):
    store(database, won(), "Ada", days=-1)
    visitor(laptop, "guest", "Ada", won(), is_guest=True)
    nameless = visitor(laptop, "nameless", None, won())
    visitor(laptop, "hidden", "Cheat", won(1))
    Club(laptop).players.set_hidden("Cheat", is_hidden=True)
    merge()
    nameless.write(results.record_game, EndedGame("later", won(), NOON))
    assert merge().out.startswith("1 imported, 3 already there")
    listed = [row["player"] for row in json_from("scores")]
    assert listed == ["Ada", "(guest) Ada", "Anonymous", "Anonymous"]
    assert len(database.read(rankings.bests, Leaderboard.of(won()))) == 3
    assert Account.of_visitor(database, "nameless").id == 0


def test_a_name_can_be_claimed_or_disowned(laptop):
    store(laptop, won(), "Ada")
    store(laptop, lost(), "hostlogin", days=1)
    outcome = merge("--me", "ada", "--not-me", "hostlogin")
    assert games() == [("hostlogin", "won", True), ("hostlogin (2)", "lost", False)]
    assert "Warning" not in outcome.err


def test_what_a_visitor_brings_is_not_ranked_but_the_clubs_backup_is(database, laptop):
    visitor(database, "cookie", "Ada")
    store(laptop, won(1), "Ada", days=-1)
    store_daily(laptop, DAY - timedelta(2), "Ada")
    assert "is a visitor here or is hidden in the file: 'Ada'" in merge().err
    assert (len(games()), json_from("scores")) == (2, [])
    assert Club(database).dailies.table(DAY - timedelta(2))[1:3] == ([], [])
    with closing(Database("sqlite:///backup.db")) as backup:
        visitor(backup, "cookie", "Old name", won())
    merge(file="backup.db")
    assert games()[-1] == ("Ada", "won", True)


def test_another_clubs_daily_is_history_only(database, laptop):
    other_board = replace(daily_record(DAY + timedelta(9)), day=DAY)
    store(laptop, on_layout(other_board, 20_000))
    store_daily(laptop, DAY + timedelta(1))
    merge()
    dailies = Club(database).dailies
    assert games() == [("Ada", "won", False), ("Ada", "won", True)]
    assert dailies.table(DAY)[1:3] == ([], [])
    assert dailies.streak(player_id(database, "Ada"), DAY + timedelta(1)).current == 1
    assert store_daily(database, DAY).rank == 1


@pytest.mark.parametrize("hours", [-1, 1])
def test_of_two_attempts_at_a_daily_the_first_counts(hours, database, laptop):
    store(database, on_layout(daily_record(DAY), 50_000))
    store(laptop, on_layout(daily_record(DAY), 20_000), ended_at=NOON + timedelta(hours=hours))
    merge()
    wins = Club(database).dailies.table(DAY).wins
    assert ([win.time_ms for win in wins], len(games())) == ([20_000 if hours < 0 else 50_000], 2)


def test_a_game_that_was_lost_elsewhere_is_not_resumed(database, laptop):
    copy = GameCopy("window", "same", replace(lost(), moves=lost().moves[:1]))
    database.write(saves.save_game, player_id(database, "Ada"), copy)
    store(laptop, lost(), uid="same")
    merge()
    assert Account.at_terminal(database, "Ada").saved_games == ()


def test_a_round_is_merged_once_it_has_ended_and_only_once(laptop):
    code = race_with(laptop, "Ada", "Bo")
    open_round(laptop, code)
    run(laptop, code, "Ada")
    outcome = merge()
    assert (outcome.out[:10], "Unfinished games" in outcome.err) == ("0 imported", True)
    with closing(sqlite3.connect(laptop.file)) as source, closing(sqlite3.connect("2.db")) as copy:
        source.backup(copy)
    with closing(Database("sqlite:///2.db")) as second:
        for each in (laptop, second):
            host_of(each).finish(code)
    assert merge("2.db").out.startswith("1 imported, 1 already there")


def test_an_imported_replay_is_known_under_another_players_id(database, laptop, monkeypatch):
    Path("a.evf").write_bytes(as_evf(won()))
    for name in ("Bo", "Cy"):
        minesweeper("import", "a.evf", "--player", name)
    with monkeypatch.context() as patch:
        patch.setenv("MINESWEEPER_DATABASE_URL", "sqlite:///laptop/games.db")
        for name in ("Ada", "Bo"):
            minesweeper("import", "a.evf", "--player", name)
    assert merge().out.startswith("1 imported, 1 already there")
    assert [len(games("--player", name)) for name in ("Ada", "Bo", "Cy")] == [1, 1, 1]


def test_a_download_has_one_players_ended_games_and_nothing_else(any_database, monkeypatch):
    ada = visitor(any_database, "ada-cookie", "Ada", won(), lost())
    visitor(any_database, "bo-cookie", "Bobby", won())
    Club(any_database).change_settings("Secret Society", "Asia/Tokyo")
    ada.write(saves.save_game, GameCopy("window", "in hand", replace(won(), moves=won().moves[:1])))
    data = Club.of(ada).downloads.own_file()
    assert [each for each in (b"Bobby", b"bo-c", b"Secret", b"Tokyo") if each in data] == []
    Path("mine.db").write_bytes(data)
    with closing(sqlite3.connect("mine.db")) as file:
        tables = [n for (n,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        filled = {each for each in tables if file.execute(f"SELECT * FROM {each}").fetchone()}
        assert file.execute("SELECT name, token_hash FROM players").fetchall() == [("Ada", None)]
    wanted = {"players", "games", "game_records", "tallies"}
    assert filled == wanted | {"alembic_version", "club", "sqlite_sequence"}
    monkeypatch.setenv("MINESWEEPER_DATABASE_URL", "sqlite:///home.db")
    merge(file="mine.db")
    assert games() == [("Ada", "won", True), ("Ada", "lost", False)]


def test_a_link_lasts_ten_minutes_or_until_the_next(any_database, monkeypatch):
    ada = visitor(any_database, "cookie", "Ada", won())
    replaced, token = (ada.write(transfer.offer_download) for _ in range(2))
    assert any_database.read(transfer.downloader, token) == ada.id
    with pytest.raises(InputError, match="out of date"):
        any_database.read(transfer.downloader, replaced)
    later_ms = any_database.read(transfer.now_ms) + 600_000
    monkeypatch.setattr(transfer, "now_ms", lambda _: later_ms)
    with pytest.raises(InputError, match="out of date"):
        any_database.read(transfer.downloader, token)


def test_games_that_went_to_a_new_player_can_be_claimed_later(database, laptop):
    store(laptop, won(), "Xan")
    store(laptop, lost(), "Bo")
    log_in_as(database, "Bo")
    merge("--player", "Ada")
    assert games() == [("Xan", "won", True), ("Bo", "lost", False)]
    merge("--player", "Ada", "--me", "Xan", "--me", "Bo")  # Bo plays here, and so stays Bo.
    assert games() == [("Ada", "won", True), ("Bo", "lost", False)]
    assert totals(database).wins == 1
