"""A seeded state machine over two browsers, line play, a link, locks and kills."""

import os
import random
from collections import Counter
from contextlib import ExitStack, closing, suppress

import pytest
from sqlalchemy import select

from minesweeper_textual.engine import InputError
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.play import saver, writer
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.live_game import Custody
from minesweeper_textual.play.session import Session
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.errors import StorageError
from minesweeper_textual.storage.models import StoredGame
from tests.support.commands import minesweeper
from tests.support.games import SMALL
from tests.support.sessions import kill, locked

pytestmark = pytest.mark.slow

SEATS = ("laptop", "laptop again", "phone", "line play")
STEP_SECONDS = 2


class Club:
    """Each public method is something that may happen at a seat."""

    def __init__(self, database, dice, wait):
        self._database, self._dice, self._wait = database, dice, wait
        self._windows, self._lock, self._is_linked = {}, None, False
        self._printed = set()
        """Games whose boards line play has printed. Those stay in sight."""
        self.sight_ms, self.shown = Counter(), {}
        Account.of_visitor(database, "laptop").rename("Ada")

    def start(self, seat):
        if seat not in self._windows:
            is_text = seat == "line play"
            account = (
                Account.at_terminal(self._database, "Ada")
                if is_text
                else Account.of_visitor(self._database, seat.split()[0])
            )
            self._windows[seat] = Session(account, GameRequest(SMALL.size), hides_board=not is_text)
            self.settle()
        return self._windows[seat]

    def click(self, seat):
        session = self.start(seat)
        if session.game.ended_at:
            session.new_game()
        game = session.game
        if game.is_paused:
            session.resume()
            return
        game.board.layout = SMALL
        cell = next(cell for cell in (0, 15, 17, 19) if game.board.cells[cell] == COVERED)
        session.play(Action.OPEN, 16 if cell and self._dice.random() < 0.1 else cell)
        if game.board.is_over:
            self.shown.setdefault(game.uid, set()).add(game.board.status.value)

    def pause(self, seat):
        self.start(seat).pause()

    def give_up(self, seat):
        session = self.start(seat)
        if session.game.is_under_way and session.game.custody is Custody.HELD:
            self.shown.setdefault(session.game.uid, set()).add("abandoned")
        session.new_game()

    def quit(self, seat):
        if seat in self._windows:
            self._windows.pop(seat).close(5)

    def crash(self, seat):
        if seat in self._windows:
            kill(self._windows.pop(seat))

    def lock_or_unlock(self, _):
        if self._lock:
            self._lock = self._lock.close()
        else:
            self._lock = ExitStack()
            self._lock.enter_context(locked(self._database.file))

    def link(self, _):
        if not self._is_linked:
            with suppress(StorageError):
                code = Account.of_visitor(self._database, "laptop").offer_link_code()
                self.start("phone").account.link(code)
                self._is_linked = True

    def think(self, _):
        games = [(seat, session.game) for seat, session in self._windows.items()]
        running = {game.uid for _, game in games if game.is_running}
        for uid in (running | self._printed) - self.shown.keys():
            self.sight_ms[uid] += 1000 * STEP_SECONDS
        self._wait(STEP_SECONDS)

    def settle(self):
        """What the windows' own threads would do within a moment."""
        if (text := self._windows.get("line play")) and text.game.is_running:
            self._printed.add(text.game.uid)
        for session in [*self._windows.values()] * 2:
            for heartbeat in session.account.writer.heartbeats:
                heartbeat()
            session.flush(5)

    def go_home(self):
        for seat in SEATS:
            self._dice.choice([self.quit, self.crash])(seat)
        if self._lock:
            self.lock_or_unlock(None)


@pytest.mark.parametrize("seed", [14, 88, *range(int(os.environ.get("TEST_CLUBS", "1")))])
def test_each_result_is_stored_once_and_no_ranked_time_is_too_short(
    seed, database_file, wait, monkeypatch
):
    monkeypatch.setattr(writer, "HEARTBEAT_SECONDS", 999)
    monkeypatch.setattr(saver, "HANDOVER_SECONDS", 0)
    dice = random.Random(seed)
    with closing(Database(f"sqlite:///{database_file}", busy_seconds=0.002)) as database:
        club, seat = Club(database, dice, wait), SEATS[0]
        weights = {club.click: 14, club.think: 8, club.pause: 2, club.give_up: 1, club.quit: 2}
        weights |= {club.crash: 2, club.lock_or_unlock: 1, club.link: 0.3}
        for step in dice.choices(list(weights), weights.values(), k=150):
            seat = dice.choice(SEATS) if dice.random() < 0.3 else seat
            with suppress(InputError):  # such as a click on a game that is open elsewhere
                step(seat)
            club.settle()
        club.go_home()
        minesweeper("history")
        columns = (StoredGame.uid, StoredGame.result, StoredGame.ranked, StoredGame.time_ms)
        stored = database.read(lambda session: session.execute(select(*columns)).all())
    assert sorted(uid for uid, *_ in stored) == sorted(club.shown)
    assert any(ranked for _, _, ranked, _ in stored)
    for uid, result, ranked, time_ms in stored:
        assert result in club.shown[uid]
        assert not ranked or time_ms >= club.sight_ms[uid]
