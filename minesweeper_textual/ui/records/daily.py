"""The daily boards: the chosen day, a calendar, and the month's season."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta

from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.widget import Widget

from minesweeper_textual.club.dailies import DailyMonth
from minesweeper_textual.club.pages import STANDINGS_PAGE, Page
from minesweeper_textual.language import records as words
from minesweeper_textual.language.labels import days, seconds
from minesweeper_textual.language.races import score
from minesweeper_textual.language.translation import tr
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.seasons import Attempt, AttemptState, Month, SeasonRow
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.records.calendar import Calendar
from minesweeper_textual.ui.records.lists import ListScreen
from minesweeper_textual.ui.records.table import Column
from minesweeper_textual.ui.review.share import copy_result
from minesweeper_textual.ui.routes import BestTimes, DailyCalendar, GameReview, Play
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.panel import CommandButton, Facts, Figure, Panel

_TICK_SECONDS = 1.0


class DailyScreen(ListScreen[DailyCalendar, SeasonRow]):
    SCOPE, TAB = Scope.DAILY, "calendar"
    SECTION = "calendar"

    def __init__(self, place: DailyCalendar) -> None:
        super().__init__(place)
        day = min(place.day or self.leaderboard.day or date.max, self.app.account.today)
        self.place = replace(place, day=day)
        self._months: dict[Month, DailyMonth] = {}
        self._calendar = Calendar(self._day)
        self._month_panel = Panel("", self._calendar, classes="month")
        self._time, self._verdict, self._facts = Figure(), Line(name="prose", grows=True), Facts()
        self._open_button = CommandButton("open_day", "", is_primary=True)
        buttons = HorizontalGroup(
            self._open_button, CommandButton("day_times", tr("Times")), classes="buttons"
        )
        self._day_panel = Panel("", self._time, self._verdict, self._facts, buttons, classes="day")
        self._own_season = Facts()
        self._own_panel = Panel("", self._own_season)
        self._own_panel.display = False

    def columns(self) -> Sequence[Column]:
        return (
            replace(self.rank_column(), title=""),
            self.player_column(),
            Column(tr("Pts"), lambda row: self.lit_if_own(row, str(row.points)), is_number=True),
            Column(tr("Days"), lambda row: str(len(row.places)), is_number=True, priority=1),
        )

    def body(self) -> Iterable[Widget]:
        season = Vertical(self.list_panel, self._own_panel, classes="season")
        return self._day_panel, self._month_panel, season

    def keys(self) -> dict[str, str]:
        keys = (
            {}
            if self.app.client.is_touch
            else {"open_day": self._opening, "day_times": tr("Times")}
        )
        if self._game_id:
            keys |= {"play_day": tr("Practise")} if self._day != self.app.account.today else {}
            keys |= {"share": tr("Share")}
        months = {"previous_month": tr("Earlier"), "next_month": tr("Later")}
        return keys | self.copy_key() | months | self.page_keys()

    def title_to_copy(self) -> str:
        season = self._found.season if self._found else []
        return words.season_title(Month.of(self._day), season, self.app.account.schedule)

    def figures_to_copy(self, row: SeasonRow) -> Sequence[str]:
        return [score(row.points), days(len(row.places))]

    def on_mount(self) -> None:
        self.set_interval(_TICK_SECONDS, self._show)

    def on_paged_table_shown(self) -> None:
        self._show()

    def on_calendar_pointed(self, message: Calendar.Pointed) -> None:
        if message.day == self._day:
            self._open_day()
        self._go(message.day)

    def commands(self) -> Actions:
        day, month, board = self._day, Month.of(self._day), Leaderboard.daily(self._day)
        return super().commands() | {
            "left": lambda: self._go(day - timedelta(1)),
            "right": lambda: self._go(day + timedelta(1)),
            "up": lambda: self._go(day - timedelta(7)),
            "down": lambda: self._go(day + timedelta(7)),
            "next_month": lambda: self._go(month.after(1).days[: day.day][-1]),
            "previous_month": lambda: self._go(month.after(-1).days[: day.day][-1]),
            "open_day": self._open_day,
            "play_day": self._open_day if day == self.app.account.today else self._play_day,
            "day_times": lambda: self.app.navigator.open(BestTimes(board, self.place.compare)),
            "share": self._copy_result,
        }

    def _open_day(self) -> None:
        """The review stands in if the day was given up, or the game screen has a game under way."""
        is_free = self.app.session and not self.app.session.game.is_under_way
        if not (attempt := self._attempt) or not attempt.game_id:
            self._play_day()
        elif attempt.state is AttemptState.GIVEN_UP or not is_free:
            self.app.navigator.open(GameReview(attempt.game_id))
        else:
            self.app.navigator.open(Play(result=attempt.game_id))

    def _play_day(self) -> None:
        self.app.navigator.open(Play(Leaderboard.daily(self._day)))

    @property
    def _opening(self) -> str:
        """What opening the chosen day will do."""
        if self._game_id:
            return tr("Result")
        if self._attempt and self._attempt.state is AttemptState.UNFINISHED:
            return tr("Continue")
        is_fresh = self._day == self.app.account.today and not self._attempt
        return tr("Play") if is_fresh else tr("Practise")

    def _copy_result(self) -> None:
        if self._game_id:
            self.with_game(self._game_id, lambda game: copy_result(self, game.replay))
        else:
            self.say(tr("You have no result on that day."))

    def why_empty(self) -> tuple[str, str]:
        return tr("No daily board was won in {month}.", month=Month.of(self._day)), ""

    def note_words(self) -> str:
        return words.season_rule() * (self.size.height >= 30)

    @property
    def _day(self) -> date:
        assert self.place.day
        return self.place.day

    @property
    def _found(self) -> DailyMonth | None:
        return self._months.get(Month.of(self._day))

    @property
    def _attempt(self) -> Attempt | None:
        return self._found.attempts.get(self._day) if self._found else None

    @property
    def _game_id(self) -> int | None:
        return self._attempt.game_id if self._attempt else None

    def _go(self, day: date) -> None:
        month = Month.of(self._day)
        self.place = replace(self.place, day=min(day, self.app.account.today))
        (self._show if month == Month.of(self._day) else self.load)()

    def load(self) -> None:
        def read(number: int) -> Page[SeasonRow]:
            self._months[month] = found = self.app.club.dailies.month(month)
            return Page.of(found.season, number, STANDINGS_PAGE)

        month = Month.of(self._day)
        self.table.list_rows(read)
        self._show()

    def _show(self) -> None:
        day, found, account = self._day, self._found, self.app.account
        self._calendar.show(day, found)
        self._month_panel.show_title(str(Month.of(day)), words.next_board(account.schedule))
        self._day_panel.show_title(tr("Today's board") if day == account.today else str(day))
        self._open_button.label = Content(self._opening)
        if found:
            self._show_day(found)
            self._show_season(found)
        self.update_keys()

    def _show_day(self, found: DailyMonth) -> None:
        time_ms = found.times_ms.get(self._day)
        self._time.update(f"{self._day:%m-%d}" if time_ms is None else f"{time_ms // 100 / 10:.1f}")
        self._time.set_classes("date" if time_ms is None else "won")
        self._verdict.show(words.day_verdict(self._day, found, self.app.account.today))
        current, best = map(days, found.streak)
        self._facts.show({tr("Streak"): current, tr("Best streak"): best})

    def _show_season(self, found: DailyMonth) -> None:
        """A player who is alone in it gets their own figures, in place of a table of one."""
        title = words.season_title(found.month, found.season, self.app.account.schedule)
        is_alone = len(found.season) == 1 and bool(found.places)
        self.list_panel.display, self._own_panel.display = not is_alone, is_alone
        self.list_panel.show_title(title, self.own_place(found.season))
        if is_alone:
            times = [found.times_ms[day] for day in found.places if day in found.times_ms]
            self._own_panel.show_title(title)
            self._own_season.show(
                {
                    tr("Days won"): str(len(found.places)),
                    tr("Best time"): seconds(min(times, default=0)),
                    tr("Usual time"): seconds(found.usual_ms() or 0),
                }
            )
