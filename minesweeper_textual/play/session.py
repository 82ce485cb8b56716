"""One player at one window: the game in hand, and the games set aside."""

from dataclasses import replace
from typing import Any

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.game import Status
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.moves import ASSISTS, NO_CELL, Action, Device
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.play.account import Account, utc_today
from minesweeper_textual.play.boards import BoardRequest, can_be_laid, daily_record
from minesweeper_textual.play.keeper import Keeper
from minesweeper_textual.play.live_game import LiveGame
from minesweeper_textual.play.preferences import Preferences


class Session:
    """Once it is made, no method waits for the database, except ``close``."""

    game: LiveGame

    def __init__(self, account: Account, request: BoardRequest, *, scripted: bool = False) -> None:
        self.account = account
        self.notice = ""
        """What the player must be told before the game in hand begins."""
        self._scripted = scripted
        self._preferences = Preferences() if scripted else account.preferences
        self.keeper = Keeper(account)
        self._parked = self.keeper.load_unfinished()
        special = [game for game in self._parked if game.uid == self._preferences.special_game]
        if special and request == BoardRequest():
            self._take_up(special[0])
        elif request.daily:
            self._open_daily()
        else:
            self._open(request)
        if news := self.keeper.unreadable.keys() - self._preferences.reported_damage:
            self.notice = f"{self.keeper.unreadable[min(news)]} {self.notice}".strip()
            self.prefer(reported_damage=sorted(self.keeper.unreadable))

    @property
    def preferences(self) -> Preferences:
        return self._preferences

    def prefer(self, **changes: Any) -> None:
        before, self._preferences = self._preferences, replace(self._preferences, **changes)
        if not self._scripted and (changed := self._preferences.changes_since(before)):
            self.keeper.store_preferences(changed)

    def switch(self, request: BoardRequest) -> None:
        """Park the game in hand, and take up the one that was asked for."""
        request.resolve(self._preferences)  # a refusal must leave the game in hand
        self._park()
        self._open(request)

    def new_game(self, request: BoardRequest | None = None) -> None:
        """Give up the game in hand for a new one, by default of the same size."""
        record = self.game.record
        if request is None:
            keeps_size = not record.day and can_be_laid(record.size, self._preferences.mode)
            request = BoardRequest(record.size if keeps_size else None)
        self._abandon(self.game)
        self._open(request)
        if self.game.is_paused:
            self.notice = "You are back at an unfinished game that you had set aside."

    def retry(self) -> None:
        record = self.game.record
        if self.game.board.status is Status.READY:
            raise InputError("This board has not been played yet.")
        self._abandon(self.game)
        again = replace(record, origin=Origin.RETRY, moves=(), time_ms=0)
        self._take_up(LiveGame(self._labelled(again)))

    def catch_up(self) -> bool:
        """Follow what another window did with the game in hand. Returns whether it changed."""
        game = self.game
        if game.ended_elsewhere and game.is_under_way:
            self.new_game()
            self.notice = "That game had already ended in another window."
        elif game.later_copy and game.is_paused:
            self._take_up(LiveGame(game.later_copy, game.uid))
        return self.game is not game

    def play_daily(self) -> None:
        self._park()
        self._open_daily()

    def play(
        self,
        action: Action,
        cell: int = NO_CELL,
        device: Device = Device.KEYBOARD,
        moment: float | None = None,
    ) -> list[int]:
        """Make a move in the game in hand, and return the cells that changed."""
        if action is Action.UNDO and self.game.board.status is Status.LOST:
            return self._undo_loss()
        first_help = action in ASSISTS and not self.game.practice_reason
        was_ready = self.game.board.status is Status.READY
        changed = self.game.play(action, cell, device, moment)
        if self.game.board.is_over:
            self.keeper.finish(self.game)
        elif first_help or was_ready:
            self.keeper.save(self.game)
        return changed

    def pause(self, moment: float | None = None) -> None:
        if self.game.is_running:
            self.game.pause(moment)
            self.keeper.save(self.game)

    def close(self, seconds: float) -> bool:
        """Save the game in hand. Returns whether everything reached the database in time."""
        self.pause()
        return self.keeper.close(seconds)

    def _undo_loss(self) -> list[int]:
        """The loss is already recorded, so play goes on as a new game that shares its past."""
        continued = LiveGame(replace(self.game.record, origin=Origin.UNDONE_LOSS))
        changed = continued.play(Action.UNDO)
        self._take_up(continued)
        return changed

    def _open(self, request: BoardRequest) -> None:
        record, notice = request.resolve(self._preferences)
        if not request.layout:
            self.prefer(size=record.size, mode=request.mode or self._preferences.mode)
        self._resume_or_begin(self._labelled(record), notice)

    def _open_daily(self) -> None:
        today = utc_today()
        record, notice = daily_record(today), ""
        if today in self.keeper.days_attempted:
            record = replace(record, origin=Origin.RETRY)
            notice = "You have had today's ranked attempt, so this one is practice."
        self._resume_or_begin(record, notice)

    def _resume_or_begin(self, wanted: Record, notice: str) -> None:
        shelved = [game for game in self._parked if _shelf(game.record) == _shelf(wanted)]
        if resumable := [game for game in shelved if _answers(game.record, wanted)]:
            self._take_up(resumable[-1])
            return
        for game in shelved:  # a new seed or layout replaces the last, but never an ordinary game
            if game.record.origin is not Origin.RANDOM:
                self._abandon(game)
        self._take_up(LiveGame(wanted), notice)

    def _take_up(self, game: LiveGame, notice: str = "") -> None:
        if game in self._parked:
            self._parked.remove(game)
        self.game, self.notice = game, notice
        self.keeper.watch(game)
        usual = (self._preferences.size, self._preferences.mode, False, False)
        self.prefer(special_game="" if _shelf(game.record) == usual else game.uid)

    def _park(self) -> None:
        self.pause()
        if self.game.is_under_way and not self.game.ended_elsewhere:
            self._parked.append(self.game)

    def _abandon(self, game: LiveGame) -> None:
        if game in self._parked:
            self._parked.remove(game)
        if game.is_under_way:
            game.pause()
            self.keeper.finish(game)

    def _labelled(self, record: Record) -> Record:
        return replace(record, origin=Origin.SCRIPT) if self._scripted else record


def _shelf(record: Record) -> tuple[BoardSize, Mode, bool, bool]:
    """Unfinished games are kept by size and mode, with daily boards and scripts' games apart."""
    return record.size, record.mode, record.day is not None, record.origin is Origin.SCRIPT


def _answers(saved: Record, wanted: Record) -> bool:
    """Whether a saved game on the same shelf is the one that was asked for."""
    if wanted.layout is None and wanted.seed is None:
        return True
    if saved.origin in (Origin.SCRIPT, Origin.RANDOM):  # a script must always start alike
        return False
    return saved.layout == wanted.layout if wanted.layout else saved.seed == wanted.seed
