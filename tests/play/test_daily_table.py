"""What the day's table, the history and the game's messages say of a daily that is practice."""

from dataclasses import replace
from datetime import timedelta

import pytest

from minesweeper_textual.club.club import Club
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.hosting.web import views
from minesweeper_textual.language.records import attempt_name, day_verdict
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.notices import Happening
from minesweeper_textual.rules.schedule import Schedule
from minesweeper_textual.rules.seasons import Month
from minesweeper_textual.solver.generator import daily_record
from tests.support.commands import minesweeper
from tests.support.games import on_layout, store, store_daily, today, winning_clicks
from tests.support.pilot import playing
from tests.support.sessions import hear, locked, notice, wait_until


def begin(session):
    session.play(Action.OPEN, session.game.record.start)
    assert session.flush(5)
    return session


def end(session, how="won, not ranked"):
    """Leaves the game in the state that the day's table calls ``how``."""
    record = session.game.record
    session.resume()
    if how == "abandoned":
        session.give_up()
    elif how == "lost":
        session.play(Action.OPEN, min(record.layout.mines))
    elif how != "unfinished":
        for cell in winning_clicks(record.layout, record.start):
            session.play(Action.OPEN, cell)
    assert session.flush(5)
    if how == "withdrawn":
        Club.of(session.account).games.delete([session.game.standing.game_id])
    return session


def from_its_code():
    board = daily_record(today())
    return GameRequest(layout=board.layout).recognised(lambda: board)


def listed(database, day=None):
    table = Club(database).dailies.table(day)
    wins = [(each.player, "ranked") for each in table.wins]
    return wins + [(each.player, attempt_name(each)) for each in table.others]


def pass_midnight(monkeypatch, minutes):
    moment = Schedule().end_of(today()) + timedelta(minutes=minutes)
    monkeypatch.setattr(clock, "utc_now", lambda: moment)


@pytest.mark.parametrize("how", ["won, not ranked", "lost", "abandoned", "unfinished", "withdrawn"])
@pytest.mark.parametrize("is_begun_first", [True, False], ids=["daily first", "code first"])
def test_an_attempt_on_a_layout_that_was_seen_stays_in_the_table(
    any_database, window, is_begun_first, how
):
    day, session = today(), window("Fay", on=any_database, daily=True)
    if is_begun_first:
        begin(session)
    session.switch(from_its_code())
    begin(session).close(5)
    assert bool(listed(any_database)) == is_begun_first
    session = window("Fay", on=any_database, daily=True)
    end(session if is_begun_first else begin(session), how)
    assert session.game.record.origin is Origin.RETRY
    assert listed(any_database) == [("Fay", how)]
    club = Club.of(session.account)
    month = club.dailies.month(Month.of(day))
    assert day_verdict(day, month, day) == f"Your attempt: {how}."
    assert (month.season, month.streak.best) == ([], 0)
    assert not club.progress.news().is_daily_waiting


def test_an_attempt_stays_in_the_table_after_the_winners_replay_is_imported(database, window):
    begin(window("Bob", daily=True)).close(5)
    game_id = end(begin(window("Ada", daily=True))).game.standing.game_id
    assert minesweeper("export", game_id, "win.evf").status == 0
    assert minesweeper("import", "win.evf", "--player", "Bob").status == 0
    end(window("Bob", daily=True))
    assert listed(database) == [("Ada", "ranked"), ("Bob", "won, not ranked")]


def test_a_win_that_only_the_database_knew_for_a_repeat_is_in_the_table(database):
    record = on_layout(daily_record(today()), 9000)
    store(database, replace(record, origin=Origin.LAYOUT, day=None), ended_at=clock.utc_now())
    store(database, record, ended_at=clock.utc_now())
    assert listed(database) == [("Ada", "won, not ranked")]


@pytest.mark.parametrize("how", ["lost", "withdrawn"])
def test_playing_the_board_again_does_not_replace_the_attempt(database, window, how):
    session = end(begin(window(daily=True)), how)
    session.retry()
    begin(session)
    assert listed(database) == [("Ada", how)]
    end(session)
    assert listed(database) == [("Ada", how)]


@pytest.mark.parametrize("how", ["won, not ranked", "unfinished", "withdrawn"])
def test_practice_on_a_past_day_has_its_date_in_the_history_and_is_in_no_table(
    database, window, how
):
    day = today() - timedelta(2)
    session = end(begin(window(daily=True, day=day)))
    session.retry()
    end(begin(session), how)
    history = minesweeper("history").out
    assert history.count(f"Daily {day}") == history.count("practice") > 0
    assert listed(database, day) == []
    month = Club.of(session.account).dailies.month(Month.of(day))
    assert (month.attempts, month.season, month.streak.best) == ({}, [], 0)


@pytest.mark.parametrize("winner_shows_the_code", [True, False])
@pytest.mark.parametrize(
    ("first", "shown"), [("unfinished", "won, not ranked"), ("lost", "lost")], ids=str
)
def test_a_win_that_linking_made_practice_is_not_withdrawn(
    any_database, window, first, shown, winner_shows_the_code
):
    cy, di = (Account.of_visitor(any_database, key) for key in "ab")
    cy.rename("Cy")
    di.rename("Di")
    end(begin(window(account=cy, daily=True)), first).pause()
    assert end(begin(window(account=di, daily=True))).game.standing.rank == 1
    typist, shower = (cy, di) if winner_shows_the_code else (di, cy)
    typist.link(shower.offer_link_code())
    assert listed(any_database) == [(shower.name, shown)]
    assert Club.of(shower).dailies.streak(shower.id).best == 0


async def test_the_link_dialog_says_that_linking_can_cost_a_rank(database):
    async with playing(database, account=Account.of_visitor(database, "a")) as player:
        player.app.screen.commands()["link_device"]()
        await player.sees("daily win")
        assert "type the other device's code" in player.prose


@pytest.mark.parametrize("minutes", [1, 11])
async def test_yesterdays_attempt_is_named_once(database, window, monkeypatch, minutes):
    day = today()
    begin(window(daily=True)).close(5)
    pass_midnight(monkeypatch, minutes)
    async with playing(database) as player:
        await player.sees(f"daily board of {day}")
        assert player.app.screen.query_one(".message").text.plain.count(f"board of {day}") == 1
        assert "Practice (" not in player.prose


def test_just_after_midnight_nothing_says_that_the_board_has_closed(database, window, monkeypatch):
    game_id, session = store_daily(database, today(), "Bo").game_id, window(daily=True)
    pass_midnight(monkeypatch, 1)
    win, when = Club(database).games.listed_win(game_id), "10 minutes after its day"
    assert when in str(views.game(win, "win/1", is_for_a_member=True))
    with pytest.raises(InputError, match=when):
        _ = win.replay
    assert when in minesweeper("export", game_id, "win.evf").err
    assert "closed to new attempts" in notice(begin(session))


@pytest.mark.parametrize("way", ["as a guest", "from its code", "after its code"])
async def test_a_newcomers_practice_daily_fits_80_by_24(database, window, way):
    options = {"daily": True}
    if way == "as a guest":
        options["account"] = Account.of_visitor(database, None)
    elif way == "from its code":
        options = vars(from_its_code())
    else:
        store(database, replace(on_layout(daily_record(today()), 9000), origin=Origin.LAYOUT))
    async with playing(database, **options) as player:
        await player.sees("practice")
        assert player.view.viewport.is_whole, player.text
        assert "Practice (" not in player.prose
        assert "for a tutorial" in player.prose


@pytest.mark.parametrize("is_first_stored", [True, False])
def test_a_locked_database_does_not_offer_a_second_attempt(
    database, database_file, window, is_first_stored
):
    first = begin(window(daily=True))
    if is_first_stored:
        end(first, "lost")
    with locked(database_file):
        first.give_up()
        second = window(daily=True)
        wait_until(lambda: hear(second) or not second.game.rules.may_be_ranked)
        assert Happening.DAILY_IS_REPEAT in second.notices
