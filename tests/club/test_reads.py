"""Which games a visitor may open, and which page of a leaderboard shows a game."""

import pytest

from minesweeper_textual.club.club import Club
from minesweeper_textual.club.pages import Page
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.play.account import Account
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.storage import players, results
from minesweeper_textual.storage.outbox import ready
from minesweeper_textual.storage.values import EndedGame, Ranking
from tests.support.games import NOON, lost, store, won


def test_a_visitor_opens_their_own_loss_and_anothers_win_but_not_anothers_loss(database):
    visitor = Account.of_visitor(database, "key")
    own = visitor.write(results.record_game, ready(EndedGame("own", lost(), NOON))).game_id
    win, loss = (store(database, record, "Bo").game_id for record in (won(), lost()))
    games = Club.of(visitor).games
    assert [games.get(each).entry.id for each in (own, win)] == [own, win]
    with pytest.raises(InputError):
        games.get(loss)


def test_a_leaderboard_opens_on_the_page_of_a_game_even_at_the_pages_edge(database, monkeypatch):
    monkeypatch.setattr("minesweeper_textual.club.rankings.PAGE_SIZE", 2)
    for at, uid in enumerate("abcd"):
        store(database, won(3000 + at), uid=uid)
    rankings, ranking = Club(database).rankings, Ranking(Leaderboard.of(won()))
    pages = [rankings.page(ranking, 0, showing_uid=uid) for uid in "abcd"]
    assert [(page.number, page.has_more) for page in pages] == [(0, True)] * 2 + [(1, False)] * 2
    assert {page.leaders[0].time_ms for page in pages} == {3000}


@pytest.mark.parametrize(("count", "has_more"), [(6, False), (7, True)])
def test_a_last_page_that_is_full_offers_no_more(count, has_more):
    assert Page.of(list(range(count)), 1, 3).has_more is has_more


def test_the_host_sees_a_hidden_players_game(database):
    game_id = store(database, won(), "Bo").game_id
    database.write(players.set_hidden, "Bo", is_hidden=True)
    assert [each.player for each in Club(database).games.entries([game_id], print)] == ["Bo"]


def test_a_read_waits_for_the_viewers_own_writes(database, monkeypatch):
    monkeypatch.setattr("minesweeper_textual.play.account._CATCH_UP_SECONDS", 30)
    account = Account.at_terminal(database, "Ada")
    account.prefer(theme="light")  # This is what makes the player's row.
    assert Club.of(account).games.viewer_id == 1
    assert account.writer.close(5)
