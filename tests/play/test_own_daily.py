"""A database that is served to others deals its own daily boards, from a secret."""

from datetime import date, timedelta

import pytest

from minesweeper_textual import storage
from minesweeper_textual.club.club import Club
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.formats.stored import layout_key
from minesweeper_textual.language.door import whose_daily
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.session import Session
from minesweeper_textual.rules.daily_boards import DailyBoards
from minesweeper_textual.solver.generator import daily_record
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.values import Identity
from tests.support.games import on_layout, today, winning_clicks
from tests.support.sessions import hear, notice, wait_until

DAY = timedelta(1)


def serve(database, days_ago):
    database.write(
        storage.club.serve_to_others, clock.utc_now() - days_ago * DAY, is_by_invitation=True
    )


def board(database, day):
    return database.read(storage.daily.board_of, day)


@pytest.fixture
def window():
    def window(account, request=None):
        opened.append(Session(account, request or GameRequest(daily=True)))
        return opened[-1]

    opened = []
    yield window
    for session in opened:
        session.close(5)


def win(session):
    for cell in winning_clicks(session.game.record.layout, session.game.record.start):
        if not session.game.board.is_over:
            session.play(Action.OPEN, cell)
    assert session.flush(5)


def test_it_begins_the_day_after_and_never_changes(any_database, tmp_path):
    days = [today() + at * DAY for at in range(-1, 3)]
    assert [board(any_database, day) for day in days] == list(map(daily_record, days))
    serve(any_database, 0)
    boards = [board(any_database, day) for day in days]
    assert [each == daily_record(each.day) for each in boards] == [True, True, False, False]
    assert boards[2].layout != boards[3].layout
    serve(any_database, -1)
    assert [board(any_database, day) for day in days] == boards
    serve(other := Database(f"sqlite:///{tmp_path}/other.db"), 0)
    assert board(other, days[2]).layout != boards[2].layout
    other.close()


def test_a_secret_gives_the_same_board_in_every_release_and_is_never_printed():
    boards = DailyBoards("5ecre7", date(2027, 1, 1))
    assert layout_key(boards.record_for(date(2027, 1, 1))) == "2282ddd1714a61e625fc8f29"
    assert "5ecre7" not in repr(boards)


def test_the_first_frame_has_it_and_a_win_on_it_ranks(database, window):
    serve(database, 1)
    quick = storage.quick_start.read_start(database.file, Identity("Ada"), None)
    assert quick.club == database.read(storage.club.settings)
    win(session := window(Account.at_terminal(database, "Ada")))
    assert session.game.setup == board(database, today()) != daily_record(today())
    assert session.game.standing.rank == 1
    assert Club(database).games.listed_win(session.game.standing.game_id).record is None


def test_a_past_day_is_practice_on_its_own_board_and_a_future_one_is_refused(database, window):
    serve(database, 5)
    session = window(Account.at_terminal(database, "Ada"))
    session.switch(GameRequest(daily=True, day=(day := today() - 2 * DAY)))
    assert session.game.record.layout == board(database, day).layout
    with pytest.raises(InputError, match="not out yet"):
        session.switch(GameRequest(daily=True, day=today() + DAY))


def test_only_the_clubs_layout_is_guarded_as_todays(database):
    serve(database, 1)
    account = Account.at_terminal(database, "Ada")
    for daily, is_ours in ((board(database, today()), True), (daily_record(today()), False)):
        request = GameRequest(layout=daily.layout).recognised(account.todays_daily)
        record, _ = request.resolve(account.preferences)
        assert request.is_todays_daily == is_ours
        assert database.read(storage.daily.would_spoil, 0, record, clock.utc_now()) == is_ours


def test_the_worlds_board_from_a_window_that_could_not_know_is_practice(any_database, window):
    account = Account.at_terminal(any_database, "Ada")
    account.writer.heartbeats.clear()  # It never hears of the secret.
    serve(any_database, 1)
    win(offline := window(account))
    assert offline.game.record.layout == daily_record(today()).layout
    assert (offline.game.standing.rank, offline.game.standing.practice_reason) == (
        None,
        Origin.LAYOUT,
    )
    assert Club(any_database).dailies.table()[1:3] == ([], [])
    win(session := window(Account.at_terminal(any_database, "Ada")))
    assert session.game.standing.rank == 1


@pytest.mark.parametrize("has_begun", [False, True])
def test_such_a_window_says_so_once_it_knows(database, window, has_begun):
    account = Account.at_terminal(database, "Ada")
    serve(database, 1)
    session, world = window(account), daily_record(today())
    if has_begun:
        session.play(Action.OPEN, world.start)
    account.writer.start()
    wait_until(lambda: hear(session) or account.daily_boards.is_own(today()))
    session.play(
        Action.FLAG if has_begun else Action.OPEN,
        min(world.layout.mines) if has_begun else world.start,
    )
    assert ("it is practice" if has_begun else "This is it") in notice(session)
    assert session.game.rules.may_be_ranked != has_begun
    session.switch(GameRequest(daily=True))
    assert session.flush(5)
    assert session.game.setup == board(database, today())


def test_a_pasted_result_says_whose_board_it_was(database):
    serve(database, 1)
    Club(database).change_settings("@Acme", None)
    foreign = DailyBoards("other", today()).record_for(today())
    played = [
        on_layout(each, 9000) for each in (daily_record(today()), board(database, today()), foreign)
    ]
    said = [whose_daily(each, Club(database).settings()) for each in played]
    assert said == ["world board", "club board (＠Acme)", "another club's board"]
