import pytest

from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.session import Session


@pytest.fixture
def window(database):
    sessions = []

    def open_window(name="Ada", on=database, hides_board=True, account=None, **request):
        account = account or Account.at_terminal(on, name)
        sessions.append(Session(account, GameRequest(**request), hides_board=hides_board))
        if not account.is_visitor:
            account.remember_as_last_name()
        sessions[-1].flush(10)
        return sessions[-1]

    yield open_window
    for session in sessions:
        session.close(5)


@pytest.fixture
def wait(monkeypatch):
    """Stops the clock, and gives the function that moves it on."""
    moment = [100.0]
    monkeypatch.setattr(clock, "now", lambda: moment[0])
    return lambda seconds: moment.insert(0, moment[0] + seconds)
