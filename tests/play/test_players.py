from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import update

from minesweeper_textual.club.club import Club
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.moves import Action, Move
from minesweeper_textual.play.account import Account
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.streaks import Totals
from minesweeper_textual.solver.generator import daily_record
from minesweeper_textual.storage import lessons, links, players, rankings, results, saves
from minesweeper_textual.storage.models import LinkCode
from minesweeper_textual.storage.values import Answer, EndedGame, GameCopy, Listing, Ranking
from tests.support.commands import json_from, minesweeper
from tests.support.games import NOON, lost, store, store_daily, winning_clicks, won
from tests.support.races import host_of, open_round, race_with, run


def win(account, uid):
    account.write(results.record_game, EndedGame(uid, won(), NOON))


def test_a_hidden_player_leaves_every_list_and_comes_back_whole(any_url, any_database, monkeypatch):
    monkeypatch.setenv("MINESWEEPER_DATABASE_URL", any_url)
    store(any_database, won(3000), "Rude")
    code = race_with(any_database, "Rude", "Ada")
    assert minesweeper("players", "hide", "rude").status == 0
    assert store(any_database, won(4000), "Ada").rank == 1
    assert store(any_database, won(5000), "Rude").is_hidden
    assert [each["player"] for each in json_from("scores")] == ["Ada"]
    assert list(host_of(any_database).state(code).names.values()) == ["Ada"]
    assert {"player": "Rude", "kind": "terminal", "games": 2, "hidden": True} in json_from(
        "players"
    )
    assert "taken" in minesweeper("players", "rename", "Rude", "ADA").err
    minesweeper("players", "rename", "Rude", "Rudy")
    minesweeper("players", "show", "Rudy")
    assert [each["player"] for each in json_from("scores")] == ["Rudy", "Ada", "Rudy"]
    assert [line.split()[0] for line in minesweeper("players", "list").out.splitlines()] == [
        *("Player", "Ada", "Host", "Rudy")
    ]


def test_guests_can_be_hidden_too(database):
    guest = Account.of_visitor(database, None)
    guest.rename("Rude")
    win(guest, "a")
    assert [each["player"] for each in json_from("scores")] == ["(guest) Rude"]
    assert "write '(guest) Rude'" in minesweeper("players", "hide", "Rude").err
    minesweeper("players", "hide", "(Guest) rude")
    assert json_from("scores") == []


def test_a_guest_never_passes_for_a_player(database):
    guest, player = Account.of_visitor(database, None), Account.of_visitor(database, "key")
    for account, uid in ((guest, "a"), (player, "b")):
        account.rename("Ada")
        win(account, uid)
    assert len(Club(database).players.card_named("Ada").recent_wins) == 1
    for name in ("(guest) Bo", "（ＧＵＥＳＴ）Bo", "（访客）Bo"):
        with pytest.raises(InputError, match="guest"):
            player.rename(name)
    assert "cannot be recovered" in minesweeper("players", "recover", "(guest) Ada").err
    minesweeper("players", "hide", "Ada")
    assert [each["player"] for each in json_from("scores")] == ["(guest) Ada"]
    assert "is now (guest) Bo" in minesweeper("players", "rename", "(guest) Ada", "Bo").out


def test_no_read_shows_a_hidden_player_to_anyone_else(any_database):
    database, day = any_database, NOON.date()
    game_id = store(database, won(3000), "Rude").game_id
    store_daily(database, day, "Rude", clicks=2)
    store(database, won(4000), "Ada")
    rude, ada = (Account.at_terminal(database, name) for name in ("Rude", "Ada"))
    database.write(players.set_hidden, "Rude", is_hidden=True)
    board = Leaderboard.of(won())
    for whom in ("next", str(game_id)):
        assert Club.of(ada).games.ghost(board, whom).entry.player == "Ada"
    assert Club.of(ada).dailies.unranked_attempts(day) == []
    for read in (
        lambda: Club.of(ada).games.get(game_id),
        lambda: Club.of(ada).players.card(rude.id),
        lambda: Club(database).games.listed_win(game_id),
    ):
        with pytest.raises(InputError):
            read()
    assert Club.of(rude).games.get(game_id).entry.player == "Rude"


def test_showing_a_link_code_leaves_a_recovery_code_good(any_database):
    owner, phone, laptop = (Account.of_visitor(any_database, key) for key in "abc")
    owner.rename("Ada")
    recovery = any_database.write(links.recovery_code, "Ada")
    phone.link(owner.offer_link_code())
    laptop.link(recovery)
    assert (phone.name, laptop.name) == ("Ada", "Ada")


def test_linking_keeps_all_that_either_browser_stored(any_database):
    database = any_database
    laptop, phone, tablet = (
        Account.of_visitor(database, key) for key in ("laptop", "phone", "tab")
    )
    phone.rename("Ada")
    tablet.link(phone.offer_link_code())
    assert tablet.register() == phone.id
    code = race_with(database, rounds=1)
    Club.of(phone).races.join(code)
    open_round(database, code)
    run(database, code, "Ada")
    for account, uid, choices in (
        (laptop, "l", {"theme": "light"}),
        (phone, "p", {"motion": False}),
    ):
        win(account, uid)
        account.write(players.update_preferences, choices)
        account.write(lessons.add_answer, Answer(uid, True, 1))
        unfinished = replace(won(), moves=won().moves[:1])
        account.write(saves.save_game, GameCopy(uid, f"save {uid}", unfinished))

    phone.link(laptop.offer_link_code().lower())
    win(tablet, "from a window that was open all along")
    for key in ("laptop", "phone", "tab"):
        account = Account.of_visitor(database, key)
        assert (account.id, account.name, len(account.saved_games)) == (laptop.id, "Ada", 2)
        assert (account.preferences.theme, account.preferences.motion) == ("light", False)
        assert len(Club.of(account).games.page(Listing(), 0).entries) == 4
        assert len(account.read(lessons.answers)) == 2
        assert account.read(rankings.totals, Leaderboard.of(won())) == Totals(3, 3, 3, 3)
    assert [each.player_id for each in Club.of(laptop).races.state(code).standings] == [laptop.id]


def test_the_name_that_a_linked_browser_had_is_released(database):
    first, second, stranger = (Account.of_visitor(database, key) for key in "abc")
    first.rename("Ada")
    second.rename("Lovelace")
    second.link(first.offer_link_code())
    assert second.name == "Ada"
    assert "no player called" in minesweeper("players", "hide", "Lovelace").err
    stranger.rename("Lovelace")


@pytest.mark.parametrize("hidden", ["Ada", "Bo"])
def test_a_hidden_player_can_neither_link_nor_be_linked_to(database, hidden):
    first, second = (Account.of_visitor(database, key) for key in "ab")
    first.rename("Ada")
    second.rename("Bo")
    minesweeper("players", "hide", hidden)
    with pytest.raises(InputError, match="hidden"):
        second.link(first.offer_link_code())
    assert {each["player"]: each["hidden"] for each in json_from("players")} == {
        name: name == hidden for name in ("Ada", "Bo")
    }


def test_the_settings_of_the_device_that_showed_the_code_win(database):
    first, second = (Account.of_visitor(database, key) for key in "ab")
    first.write(players.update_preferences, {"theme": "light"})
    second.write(players.update_preferences, {"theme": "classic"})
    second.link(first.offer_link_code())
    assert second.preferences.theme == "light"


@pytest.mark.parametrize("earlier", [0, 1], ids=["kept first", "joining first"])
def test_of_two_devices_daily_wins_only_the_earlier_stays_ranked(any_database, earlier):
    devices = [Account.of_visitor(any_database, key) for key in "ab"]
    daily = daily_record(NOON.date())
    for index, device in enumerate(devices):
        clicks = winning_clicks(daily.layout, daily.start)
        step_ms = 200 if index == earlier else 100
        moves = tuple(Move(Action.OPEN, cell, at * step_ms) for at, cell in enumerate(clicks))
        record = replace(daily, moves=moves, time_ms=moves[-1].time_ms)
        ended_at = NOON + timedelta(hours=index != earlier)
        device.write(results.record_game, EndedGame(str(index), record, ended_at))
    devices[1].link(devices[0].offer_link_code())
    ranked = Club.of(devices[0]).rankings.wins(Ranking(Leaderboard.of(daily)), 9)
    assert [each.ended_at for each in ranked] == [NOON]
    assert devices[0].read(rankings.totals, Leaderboard.of(daily)) == Totals(1, 1, 1, 1)


def test_streaks_are_recounted_from_the_merged_games(database):
    first, second = (Account.of_visitor(database, key) for key in "ab")
    games = [(first, won()), (first, won()), (second, lost()), (first, won())]
    for hour, (device, record) in enumerate(games):
        device.write(
            results.record_game, EndedGame(str(hour), record, NOON + timedelta(hours=hour))
        )
    second.link(first.offer_link_code())
    assert first.read(rankings.totals, Leaderboard.of(won())) == Totals(4, 3, 1, 2)


def test_a_code_works_once_and_briefly_and_guesses_are_limited(database, monkeypatch):
    first, second, third, fourth = (Account.of_visitor(database, key) for key in "abcd")
    with pytest.raises(InputError, match="your own code"):
        first.link(used := first.offer_link_code())
    second.link(used)
    stale = fourth.offer_link_code()
    database.write(lambda session: session.execute(update(LinkCode).values(expires_at_ms=0)))
    for wrong in (used, stale, "B" * 8, "C" * 8, "D" * 8):
        with pytest.raises(InputError, match="wrong, used or out of date"):
            third.link(wrong)
    with pytest.raises(InputError, match="Too many"):
        third.link(first.offer_link_code())
    monkeypatch.setattr(links, "_MOST_WRONG_GUESSES_BY_ALL", 5)
    with pytest.raises(InputError, match="Too many"):
        fourth.link(first.offer_link_code())


def test_two_rivals_in_an_open_race_cannot_become_one(database):
    first, second = (Account.of_visitor(database, key) for key in "ab")
    code = race_with(database)
    for account in (first, second):
        Club.of(account).races.join(code)
    with pytest.raises(InputError, match=f"in race {code}"):
        second.link(first.offer_link_code())
    host_of(database).finish(code)
    first.rename("Ada")
    second.link(first.offer_link_code())
    minesweeper("players", "hide", "Ada")
    assert host_of(database).state(code).names == {}
