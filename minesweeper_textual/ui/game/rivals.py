"""What other games mean for this one: the news at the start, and a ghost to chase."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual import getters
from textual.content import Content
from textual.widget import Widget

from minesweeper_textual.engine.board import Status
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.language.labels import days, player_name, seconds
from minesweeper_textual.language.results import passed_by
from minesweeper_textual.language.translation import gettext_noop, sentences, tr
from minesweeper_textual.play import clock, events
from minesweeper_textual.play.session import Session
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.board.panel import BoardPanel
from minesweeper_textual.ui.widgets.background import BackgroundJob

if TYPE_CHECKING:  # The first frame needs neither.
    from minesweeper_textual.analysis.pace import Ghost
    from minesweeper_textual.club.progress import News

_TICK_SECONDS = 0.5
_TRACK_WIDTH = 20
_LEAST_SHARE, _LEAST_MS = 0.2, 3000
"""Until then a lead is only the luck of the first click, so the ghost is quiet."""
_SHARES = gettext_noop("{own} open · {who} was at {other}")
_BEHIND_A_WIN = gettext_noop("{own} open · {who} had finished")
_LEADS = {
    1: ("▲", "$success", gettext_noop("{gap:.1f} s ahead of {whom}")),
    0: ("●", "$foreground", gettext_noop("Level with {whom}")),
    -1: ("▼", "$error", gettext_noop("{gap:.1f} s behind {whom}")),
}


class Rivals(Widget):
    """It has nothing of its own to show. The screen puts its lines under the board."""

    app = getters.app(MinesweeperApp)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.news: News | None = None
        """None until it has been read."""
        self.is_newcomer = not session.account.id
        self.ghost_line = Content()
        self.shared: Replay | None = None
        """The win that a link has led to. It is the ghost while its board is in hand."""
        self._fault = ""
        self._session = session
        self._chased: tuple[Entry, Ghost] | None = None
        self._is_news_stale = False
        self._reading = BackgroundJob(self, self.show_fault)
        self._finding = BackgroundJob(self, self.show_fault)

    def on_mount(self) -> None:
        self._ticker = self.set_interval(_TICK_SECONDS, self._measure, pause=True)

    def follow(self, event: events.Event) -> None:
        self._is_news_stale |= isinstance(event, events.Moved)
        if isinstance(event, events.GameOpened):
            self._is_news_stale = True
            self._keep_ghost(None)
            self.load()
        elif isinstance(event, events.GameEnded):
            self._measure()
        (self._ticker.resume if self._session.game.is_running else self._ticker.pause)()

    def follow_names(self) -> None:
        """Nothing that names a player is kept, since that player may now be hidden."""
        self.news = self.news and self.news._replace(passed_on=None)
        if self._session.game.ended_at:
            self._keep_ghost(None)
        self.load()

    def load(self) -> None:
        def find() -> tuple[Entry, Ghost] | None:
            from minesweeper_textual.analysis.pace import Ghost

            game = whom != "off" and self.app.club.games.ghost(leaderboard, whom)
            return (game.entry, Ghost(game.record)) if game else None

        if not self.app.account.writer.has_started:
            return
        leaderboard, whom = Leaderboard.of(self._session.game.record), self._whom
        if not self._session.game.ended_at:
            self._finding.run(find, self._keep_ghost)
        if self.news is None or self.news.needs_tutorial:
            self._reading.run(self.app.club.progress.news, self._keep_news)

    def show_fault(self, error: Exception) -> None:
        self._fault = self.app.describe(error)
        self.post_message(BoardPanel.Changed())

    @property
    def shared_id(self) -> int | None:
        layout = self._session.game.board.layout
        return self.shared.game_id if self.shared and self.shared.record.layout == layout else None

    @property
    def _whom(self) -> str:
        return str(self.shared_id or self._session.preferences.ghost)

    @property
    def news_line(self) -> str:
        if self._fault and not (self.app.account.writer.error or self._session.game.is_running):
            return self._fault
        if self._is_news_stale or not (news := self.news):
            return ""
        if news.passed_on:
            return passed_by(*news.passed_on)
        if not news.is_daily_waiting or self._session.game.record.day:
            return ""
        streak = tr("Streak: {days}.", days=days(news.streak)) * bool(news.streak)
        key = self.app.keymap.name("daily") * (not self.app.client.is_touch)
        waiting = tr("Today's board is waiting ({key}).", key=key or tr("Menu"))
        return sentences(waiting, streak)

    def _keep_news(self, news: News) -> None:
        self.news = news._replace(passed_on=news.passed_on or (self.news and self.news.passed_on))
        if news.passed_on and not self._is_news_stale:
            self.app.account.prefer(news_read_at=int(clock.utc_now().timestamp()) + 1)
        self.post_message(BoardPanel.Changed())

    def _keep_ghost(self, chased: tuple[Entry, Ghost] | None) -> None:
        self._chased, self._fault = chased, ""
        self._measure()

    def _measure(self) -> None:
        """Twice a second, and never as part of a move."""
        line = self._line(*self._chased) if self._chased else Content()
        if not line.is_same(self.ghost_line):
            self.ghost_line = line
            self.post_message(BoardPanel.Changed())

    def _line(self, entry: Entry, ghost: Ghost) -> Content:
        game, account = self._session.game, self.app.account
        is_picked, name = self._whom == str(entry.id), player_name(entry.player)
        if entry.player_id == account.id and not is_picked:
            name = ""
        elif entry.player_id == account.id and entry.origin is not Origin.IMPORT:
            name = tr("your game")
        whom = name or tr("your best")
        if not (game.is_under_way or (is_picked and game.board.status is Status.READY)):
            return Content()
        if game.board.status is Status.READY:
            timed = f"{whom} ({seconds(ghost.time_ms)})"
            return Content(tr("Ghost: {whom}", whom=timed))
        share, ghost_share, lead_ms = ghost.compared_with(game.record, game.board)
        if not is_picked and (share < _LEAST_SHARE or game.time_ms() < _LEAST_MS):
            return Content()
        if lead_ms is None:
            own, other = (f"{int(100 * each)}%" for each in (share, ghost_share))
            words = _BEHIND_A_WIN if ghost_share >= 1 else _SHARES
            line = Content(tr(words, own=own, who=whom, other=other))
        else:
            lead = round(lead_ms / 1000, 1)
            sign, colour, words = _LEADS[(lead > 0) - (lead < 0)]
            line = Content.styled(f"{sign} {tr(words, gap=abs(lead), whom=whom)}", colour)
        if self.app.size.width < 100:
            return line
        track = list(("━" * round(share * _TRACK_WIDTH)).ljust(_TRACK_WIDTH, "·"))
        track[round(ghost_share * (_TRACK_WIDTH - 1))] = "◆"
        # Padded, so that the track stays where it is as the words change.
        line = line.pad_right(max(cell_len(whom) + 23 - line.cell_length, 0))
        return Content.assemble(("".join(track), "$accent"), "  ", line)
