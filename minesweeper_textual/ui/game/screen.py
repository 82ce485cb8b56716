"""The game screen. What the first frame does not need is imported when it is first wanted."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.events import Event, Key

from minesweeper_textual.engine.board import Status
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.language.labels import seconds
from minesweeper_textual.language.notices import describe_notices
from minesweeper_textual.language.translation import gettext_noop, tr
from minesweeper_textual.play import clock, events
from minesweeper_textual.play.live_game import Custody, LiveGame, Unstored
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.ui import routes
from minesweeper_textual.ui.board.arrangement import Surroundings
from minesweeper_textual.ui.board.game_panel import GamePanel
from minesweeper_textual.ui.board.panel import BOARD_COMMANDS
from minesweeper_textual.ui.game import dialogs, places
from minesweeper_textual.ui.game.board_menu import BoardMenu
from minesweeper_textual.ui.game.coach import Coach
from minesweeper_textual.ui.game.result_box import ResultBox
from minesweeper_textual.ui.game.rivals import Rivals
from minesweeper_textual.ui.game.second_press import SecondPress, is_ranked_daily
from minesweeper_textual.ui.game.words import game_keys, game_message
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.input.keymap import key_of
from minesweeper_textual.ui.input.messages import Say
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.widgets.background import BackgroundJob

if TYPE_CHECKING:
    from minesweeper_textual.ui.game.side import SidePanels
    from minesweeper_textual.ui.game.top_times import TopTimes

_SECONDS_TO_SAVE = 2.0
_DOUBLE_CLICK_SECONDS = 0.3
_NAVIGATION_SECONDS = 0.02
_NEWS_SECONDS = 300
_CAPS_LOCK_NOTES = {
    "flag_mode": gettext_noop(
        "Capital {key} switches flag mode. If you did not mean it, check Caps Lock."
    ),
}


class GameScreen(BaseScreen):
    CSS_PATH = None
    SCOPE = Scope.GAME
    panel: GamePanel

    def __init__(self) -> None:
        super().__init__()
        assert self.app.session
        self.session = session = self.app.session
        self._menu = BoardMenu(session)
        self._side_place, self._result = Container(), ResultBox()
        around = Surroundings(
            [self.top_bar, self._menu],
            aside=self._side_place,
            result=self._result,
            message_rows=4,
            bottom=[self.key_bar],
        )
        self.panel = GamePanel(session, self.SCOPE, around)
        self._coach = Coach(self.panel)
        self._rivals = Rivals(session)
        self._heard_race_id = session.account.newest_race_id
        self._second_press = SecondPress(session)
        self._notice = self._last_key = self._news = ""
        self._interrupted: LiveGame | None = None
        """The game whose clock a dialog stopped. It goes on when the dialog closes."""

    @property
    def game(self) -> LiveGame:
        return self.session.game

    @property
    def route(self) -> routes.GameRoute:
        return places.route_of(self.game, self._rivals.shared_id)

    @property
    def is_active_by_itself(self) -> bool:
        return self.game.is_running

    @property
    def is_free_for_news(self) -> bool:
        return not self.game.is_under_way

    def announce(self, news: str) -> None:
        """It goes under the other words, and so hides no result."""

        def forget() -> None:
            if self._news == news:
                self._news = ""
                self._redraw()

        self._news = news
        self._redraw()
        self.set_timer(_NEWS_SECONDS, forget)

    async def go_to(self, route: routes.GameRoute) -> None:
        await places.go_to(route, self.session, self._menu, self._rivals)

    def may_leave(self) -> bool:
        if warning := self._second_press.warning_for("best_times"):
            self.say(tr(warning, press=tr("Do that")))
        return not warning

    def commands(self) -> Actions:
        show = self.app.navigator.open
        return {
            **super().commands(),
            **self._menu.commands(),
            **self._coach.commands(),
            **{each: partial(self._open_dialog, each) for each in dialogs.COMMANDS},
            "pause": self._toggle_pause,
            "new_game": lambda: self._give_up_for(self.session.new_game),
            "retry": lambda: self._give_up_for(self.session.retry),
            "review": self._review,
            "share": self._share,
            "copy_result": self._copy_result,
            "best_times": lambda: show(routes.BestTimes(self._leaderboard)),
            "calendar": lambda: show(routes.DailyCalendar(self._leaderboard)),
            "history": lambda: show(routes.History(self._leaderboard)),
            "progress": lambda: show(routes.ProgressChart(self._leaderboard)),
            "puzzles": lambda: show(routes.Puzzles()),
            "train": lambda: show(routes.Train(self._coach.costliest)),
            "learn": lambda: show(routes.Course()),
            "analyse": self.analyse,
            "drill": lambda: show(routes.MistakeDrill()),
            "race": self._choose_race,
        }

    @cached_property
    def _side(self) -> "SidePanels":
        """It has nothing to show until the database is reached, so the first frame goes without."""
        from minesweeper_textual.ui.game.side import SidePanels

        self.app.parse_other_styles()
        self._side_place.mount(side := SidePanels())
        return side

    def compose(self) -> ComposeResult:
        yield from (self.panel, self._coach, self._rivals)

    def on_mount(self) -> None:
        self.session.subscribe(self._follow)
        self.app.app_suspend_signal.subscribe(self, self._save_before_suspending, immediate=True)
        self._redraw_all()
        self.app.after_first_frame(self._reach_database)

    def on_unmount(self) -> None:
        self.session.unsubscribe(self._follow)

    def on_screen_suspend(self) -> None:
        if not self.is_active:
            self._interrupted = self.game if self.game.is_running else self._interrupted
            self._pause()

    def on_screen_resume(self) -> None:
        # Behind any command that the dialog chose, so that going on to another costs one stop.
        self.app.call_later(self.call_later, self._go_on)

    def on_board_panel_clicked(self) -> None:
        self._coach.is_watching = False

    def on_board_panel_changed(self) -> None:
        self._redraw()

    def on_top_times_pointed(self, message: "TopTimes.Pointed") -> None:
        if self.may_leave():
            player = message.entry.player_id
            self.app.navigator.open(routes.PlayerPage(self._leaderboard, player=player))

    def on_coach_declined(self) -> None:
        self._second_press.has_just_declined = True

    def on_say(self, message: Say) -> None:
        self._coach.is_watching = False

    def follow_names(self) -> None:
        self.session.refresh_standing()
        self._rivals.follow_names()
        self._redraw_all()

    def say(self, notice: str) -> None:
        self._notice, self.session.notices = notice, []
        self._redraw()

    def take_input(self, event: Event) -> bool:
        self._last_key = key_of(event) if isinstance(event, Key) else ""
        if self._last_key and self._second_press.awaited:
            command = self.app.keymap.command(self.SCOPE, self._last_key)
            if command is None or command in BOARD_COMMANDS:
                self._second_press.awaited = ""
                self.say("")
        return super().take_input(event)

    def run_command(self, command: str) -> None:
        key, was_awaiting = self._last_key, self._second_press.awaited
        if warning := self._second_press.warning_for(command):
            self.app.slips.surprise(clock.now(), _DOUBLE_CLICK_SECONDS)
            self._warn(warning, command)
            return
        if was_awaiting or command == "flag_mode":
            self.say("")
        super().run_command(command)
        if key.isupper() and command in _CAPS_LOCK_NOTES and not self.session.notices:
            self.say(tr(_CAPS_LOCK_NOTES[command], key=key))

    def _warn(self, warning: str, command: str) -> None:
        """A command that came from the menu or a click may have no key or button to name."""
        if self.app.client.is_touch:
            self.say(tr(warning, press=tr("Tap it")))
        else:
            has_key = self.app.keymap.keys(command)
            self.say(tr(warning, press=self.app.press(command) if has_key else tr("Choose it")))

    def _toggle_pause(self) -> None:
        if self.game.is_running or self._interrupted is self.game:
            self._interrupted = None
            self._pause()
        else:
            self.session.resume()
        self.say("")

    @property
    def _leaderboard(self) -> Leaderboard:
        return Leaderboard.beside(self.game.record)

    def _open_dialog(self, command: str) -> None:
        if command == "settings":
            self._notice = ""  # It was worded in a language that may now change.
        dialog = dialogs.dialog_for(command, self.panel, self._redraw_all)
        self.app.push_screen(dialog, self.action_command)

    def _copy_result(self) -> None:
        from minesweeper_textual.ui.review.share import copy_result

        if replay := self._ended_game():
            copy_result(self, replay)

    def _choose_race(self) -> None:
        from minesweeper_textual.ui.race.entry import choose_race

        self._news = ""
        choose_race(self.app, self.game.board.size)

    def _review(self) -> None:
        if replay := self._ended_game():
            self.app.navigator.open(routes.GameReview(replay))

    def _share(self) -> None:
        from minesweeper_textual.ui.review.share import ShareDialog

        if replay := self._ended_game():
            self.app.push_screen(ShareDialog(replay))

    def _ended_game(self) -> Replay | None:
        if (game := self.game).board.is_over:
            game_id = None if isinstance(game.standing, Unstored) else game.standing.game_id
            return Replay(game.record, self.app.account.name, game.ended_at, game_id)
        press = self.app.press("best_times")
        self.say(tr("This game has not ended yet. {press} for past games.", press=press))
        return None

    def _give_up_for(self, change: Callable[[], None]) -> None:
        from minesweeper_textual.ui.screens.confirm import confirm

        def give_up() -> None:
            try:
                change()
            except InputError as error:
                self.say(self.app.describe(error))

        if is_ranked_daily(self.game) and not self.game.would_stopping_unrank:
            question = tr("Give up? This is your only ranked attempt at the daily board.")
            confirm(self.app, tr("Daily board"), question, give_up)
        else:
            give_up()

    def _reach_database(self) -> None:
        from minesweeper_textual.ui.race.news import RaceNews

        self.app.account.writer.start()
        self.app.account.writer.listeners.append(RaceNews(self.app, self._heard_race_id).follow)
        self._redraw_all()
        self._rivals.load()
        if self.is_active and not self.app.input_line.is_held:
            awaiting = self.app.club.races.awaiting
            BackgroundJob(self, self._rivals.show_fault).run(awaiting, self._open_race)

    def _open_race(self, code: str | None) -> None:
        if code and self.is_active:
            self.app.navigator.open(routes.Race(code))

    def _pause(self) -> None:
        self._coach.is_watching = False
        self.session.pause()
        self._redraw()

    def _go_on(self) -> None:
        if self.app.input_line.is_held:  # Another screen may be about to open.
            self.set_timer(_NAVIGATION_SECONDS, self._go_on)
        elif self.is_active:
            interrupted, self._interrupted = self._interrupted, None
            is_staying = interrupted is self.game and not self._menu.making_daily.is_busy
            if is_staying and self.game.custody is Custody.HELD:
                self.session.resume()
            self.session.refresh_standing()
            self._rivals.load()
            self._redraw_all()

    def _save_before_suspending(self, _: object) -> None:
        self._pause()
        self.session.flush(_SECONDS_TO_SAVE)

    def _follow(self, event: events.Event) -> None:
        self._coach.follow(event)
        self._rivals.follow(event)
        if isinstance(event, events.GameOpened | events.Moved):
            self._notice = ""
            self._second_press.forget()
            self.on_screen_suspend()  # a dialog may have opened while the mines were being laid
        if isinstance(event, events.GameEnded) and event.game.board.is_over:
            self.app.account.prefer(has_ended_a_game=True)
            self._ask_winner_for_name(event.game)
        is_news = isinstance(event, events.GameOpened | events.ResultStored)
        (self._redraw_all if is_news else self._redraw)()

    def _ask_winner_for_name(self, game: LiveGame) -> None:
        account, time = self.app.account, seconds(game.time_ms())
        if not (account.name or account.writer.error) and game.is_ranked:
            self.app.slips.surprise(clock.now())
            account.prefer(has_unnamed_win=True)
            self.ask_name(tr("You won in {time}. Your name for the leaderboard:", time=time))

    @property
    def _is_ending(self) -> bool:
        """The database's news may come after a quit, when no panel can be mounted any more."""
        return self.app.return_code is not None

    def _redraw_all(self) -> None:
        if self._is_ending:
            return
        if self.app.account.writer.has_started:
            self._side.show(self._leaderboard)
        self.top_bar.update()
        self._menu.show_board(self._leaderboard)
        self.panel.show_status()
        self._redraw()

    def _redraw(self) -> None:
        """Bring the words and the keys up to date. Whatever is unchanged is not repainted."""
        if self._is_ending:
            return
        game, panel = self.game, self.panel
        notice = self._notice or describe_notices(self.session.notices)
        walkthrough = None if notice or game.is_paused else panel.walkthrough
        named = walkthrough.named_cell if walkthrough else None
        if notice and game.board.status is Status.READY:
            named = game.record.start  # the one cell that a notice can name at this point
        keys = self._coach.keys() or game_keys(self.session, self._coach, self._rivals)
        if self._news and game.board.is_over and not self.app.client.is_touch:
            keys = keys | {"race": tr("A race is open")}  # A result may leave no room for the news.
        self.show_keys(**keys)
        if game.board.is_over:
            self._result.show(game, self._words(notice))
            panel.tell("")
            panel.rearrange()  # The result is as tall as its words.
        else:
            self._result.hide()
            in_full = bool(notice or walkthrough or panel.odds or not game.is_running)
            panel.tell(self._words(notice), naming=named, in_full=in_full)

    def _words(self, notice: str) -> Content:
        panel, coach = self.panel, self._coach
        if self.app.screen_stack[1:] and not self.game.board.is_over:
            return Content()  # The keys that they name would go to a dialog.
        if panel.laying.is_busy:
            notice = tr("Making a board that needs no guess…")
        is_coached = panel.walkthrough or coach.shows_odds or coach.is_watching
        if is_coached and not (self.game.is_paused or notice):
            return panel.coaching or Content()
        has_summary = self.app.account.writer.has_started and not panel.has_column
        summary = self._side.summary if has_summary else ""
        message = game_message(panel, coach, self._rivals, notice, summary)
        news = Content.styled(self._news * self.is_free_for_news, "$accent")
        if news and not self.game.board.is_over:  # It takes the place of the lesser lines.
            message = message.split()[0]
        return Content("\n").join(filter(None, [message, news]))
