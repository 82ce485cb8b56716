"""Gets a player's games into the database without ever holding up play."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import partial
from time import monotonic, sleep
from typing import Any

from minesweeper_textual.engine.game import Status
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.formats.stored import UnreadableRecordError, decode_record
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.live_game import LiveGame
from minesweeper_textual.play.writer import Writer
from minesweeper_textual.storage import players, rankings, results, saves
from minesweeper_textual.storage.errors import StorageError

_RETRY_AT_CLOSE_SECONDS = 0.1


class Keeper:
    def __init__(self, account: Account) -> None:
        self.on_news: Callable[[], None] = lambda: None
        """Called from another thread when a result is stored, or ``problem`` changes."""
        self.days_attempted: set[date] = set()
        self.unreadable: dict[str, str] = {}
        """Why each saved game that cannot be resumed cannot be, by its uid."""
        self._account = account
        self._database = account.database
        self._unstored_results: set[str] = set()
        self._watched: LiveGame | None = None
        self._writer = Writer(self._save_running_game, lambda: self.on_news())
        self._writer.error = account.load_error
        if not account.is_visitor:
            self._writer.submit(account.remember_as_last_name)

    @property
    def problem(self) -> str:
        """Why games are not being recorded, or nothing."""
        error = self._writer.error
        return f"Not recorded. {self._account.describe(error)}" if error else ""

    def load_unfinished(self) -> list[LiveGame]:
        """Oldest first. A damaged save is left in the database as it is."""
        if not self._account.is_stored:
            return []
        try:
            stored = self._database.read(saves.saved_games, self._account.id)
            played = self._database.read(rankings.leaderboards_played, self._account.id)
        except StorageError as error:
            self._writer.error = error
            return []
        self.days_attempted = {leaderboard.day for leaderboard in played if leaderboard.day}
        games = []
        for uid, data in stored:
            try:
                games.append(LiveGame(decode_record(data), uid))
            except UnreadableRecordError as error:
                self.unreadable[uid] = f"An unfinished game cannot be resumed. {error}"
        for game in games:
            if game.board.is_over:  # saved in the instant between its last move and its result
                self.finish(game)
        return [game for game in games if game.is_under_way]

    def watch(self, game: LiveGame) -> None:
        """Keep saving this game as it is played. The first save finds out if it ended elsewhere."""
        self._watched = game
        self.save(game)
        if game.is_paused and not self._account.identity.is_guest:
            self._writer.submit(partial(self._look_for_later_copy, game))

    def save(self, game: LiveGame) -> None:
        if game.is_under_way and not self._account.identity.is_guest:
            self._writer.submit(partial(self._store_unfinished, game), ("save", game.uid))

    def finish(self, game: LiveGame) -> None:
        record = game.record
        if record.origin is Origin.DAILY and record.day:
            self.days_attempted.add(record.day)
        ended = results.EndedGame(game.uid, record, game.statistics, datetime.now(UTC))
        self._unstored_results.add(game.uid)
        self._writer.submit(partial(self._store_result, game, ended))
        if game.board.status is Status.LOST:
            self._writer.submit(partial(self._store_verdict, game))

    def store_preferences(self, changes: dict[str, Any]) -> None:
        def store() -> None:
            self._database.write(players.update_preferences, self._account.stored_id(), changes)

        if not self._account.identity.is_guest:
            self._writer.submit(store)

    def start(self) -> None:
        """Begin writing. It is a step of its own so that it never delays the first frame."""
        self._writer.start()

    def flush(self, seconds: float) -> bool:
        return self._writer.flush(seconds)

    def close(self, seconds: float) -> bool:
        """An unstored result is worth waiting out a lock or an outage for, up to a point."""
        writer, deadline = self._writer, monotonic() + seconds
        while not (written := self.flush(deadline - monotonic())):
            may_pass = writer.error and writer.error.may_soon_pass and not writer.is_stopped
            if not (self._unstored_results and may_pass) or monotonic() > deadline:
                break
            sleep(_RETRY_AT_CLOSE_SECONDS)
        writer.stop()
        return written

    def _save_running_game(self) -> None:
        if self._watched and self._watched.is_running:
            self.save(self._watched)

    def _store_unfinished(self, game: LiveGame) -> None:
        player_id = self._account.stored_id()
        still_open = self._database.write(saves.save_game, player_id, game.uid, game.record)
        if not still_open and game.standing is None and not game.ended_elsewhere:
            game.ended_elsewhere = True
            self.on_news()

    def _look_for_later_copy(self, game: LiveGame) -> None:
        if data := self._database.read(saves.further_on, game.uid, game.record):
            with suppress(UnreadableRecordError):
                game.later_copy = decode_record(data)
                self.on_news()

    def _store_result(self, game: LiveGame, ended: results.EndedGame) -> None:
        game.standing = self._database.write(results.record_game, self._account.stored_id(), ended)
        game.ended_elsewhere = game.standing is None
        self._unstored_results.discard(game.uid)
        self.on_news()

    def _store_verdict(self, game: LiveGame) -> None:
        if game.standing:
            self._database.write(results.set_loss_verdict, game.uid, game.loss.verdict)
