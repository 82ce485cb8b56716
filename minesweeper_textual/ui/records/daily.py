"""The daily boards: the player's streak, a calendar, and the month's season."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta

from textual.containers import Container, Vertical
from textual.widget import Widget

from minesweeper_textual.club.dailies import DailyMonth
from minesweeper_textual.club.pages import STANDINGS_PAGE, Page
from minesweeper_textual.language import records as words
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.seasons import Month, SeasonRow
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.records.calendar import Calendar
from minesweeper_textual.ui.records.lists import ListScreen
from minesweeper_textual.ui.records.table import Column
from minesweeper_textual.ui.review.share import copy_result
from minesweeper_textual.ui.routes import BestTimes, DailyCalendar, Play
from minesweeper_textual.ui.widgets.line import Line

_TICK_SECONDS = 1.0


class DailyScreen(ListScreen[DailyCalendar, SeasonRow]):
    SCOPE, TAB = Scope.DAILY, "calendar"
    SECTION = "calendar"

    def __init__(self, place: DailyCalendar) -> None:
        super().__init__(place)
        day = min(place.day or self.leaderboard.day or date.max, self.app.account.today)
        self.place = replace(place, day=day)
        self._months: dict[Month, DailyMonth] = {}
        self._calendar, self._verdict = Calendar(self._day), Line(name="verdict")
        self._month_title, self._season_title = (
            Line(name="heading"),
            Line(name="heading", grows=True),
        )

    def columns(self) -> Sequence[Column]:
        return (
            self.rank_column(),
            self.player_column(),
            Column(tr("Points"), lambda row: self.lit_if_own(row, str(row.points)), is_number=True),
            Column(tr("Days"), lambda row: str(len(row.places)), is_number=True, priority=1),
        )

    def body(self) -> Iterable[Widget]:
        month = Vertical(self._month_title, self._calendar, self._verdict, classes="month")
        season = Vertical(self._season_title, self.table, self.empty, classes="list")
        return self.heading, Container(month, season, classes="halves"), self.footer

    def keys(self) -> dict[str, str]:
        is_today = self._day == self.app.account.today
        keys = {"open_day": tr("Times"), "play_day": tr("Play") if is_today else tr("Practise")}
        keys |= {"copy_result": tr("Copy")} if self._game_id else {}
        return (
            keys | {"previous_month": tr("Earlier"), "next_month": tr("Later")} | self.page_keys()
        )

    def on_mount(self) -> None:
        self.set_interval(_TICK_SECONDS, self._show)

    def on_paged_table_shown(self) -> None:
        self._show()

    def on_calendar_pointed(self, message: Calendar.Pointed) -> None:
        if message.day == self._day:
            self._open_day()
        self._go(message.day)

    def commands(self) -> Actions:
        day, month = self._day, Month.of(self._day)
        return super().commands() | {
            "left": lambda: self._go(day - timedelta(1)),
            "right": lambda: self._go(day + timedelta(1)),
            "up": lambda: self._go(day - timedelta(7)),
            "down": lambda: self._go(day + timedelta(7)),
            "next_month": lambda: self._go(month.after(1).days[: day.day][-1]),
            "previous_month": lambda: self._go(month.after(-1).days[: day.day][-1]),
            "open_day": self._open_day,
            "play_day": lambda: self.app.navigator.open(Play(Leaderboard.daily(day))),
            "copy_result": self._copy_result,
        }

    def _open_day(self) -> None:
        self.app.navigator.open(BestTimes(Leaderboard.daily(self._day), self.place.compare))

    def _copy_result(self) -> None:
        if self._game_id:
            self.with_game(self._game_id, lambda game: copy_result(self, game.replay))
        else:
            self.say(tr("You have no result on that day."))

    def why_empty(self) -> str:
        return tr("No daily board was won in {month}.", month=Month.of(self._day))

    def footer_words(self) -> str:
        return sentences(
            self.own_place(self._found.season if self._found else ()), words.season_rule()
        )

    @property
    def _day(self) -> date:
        assert self.place.day
        return self.place.day

    @property
    def _found(self) -> DailyMonth | None:
        return self._months.get(Month.of(self._day))

    @property
    def _game_id(self) -> int | None:
        attempt = self._found and self._found.attempts.get(self._day)
        return attempt.game_id if attempt else None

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
        day, found, schedule = self._day, self._found, self.app.account.schedule
        self._month_title.show(str(month := Month.of(day)))
        self._season_title.show(words.season_title(month, found.season if found else (), schedule))
        self._calendar.show(day, found)
        self._verdict.show(words.day_verdict(day, found, self.app.account.today) if found else "")
        if found:
            self.heading.show(f"{words.daily_streak(found.streak)} · {words.next_board(schedule)}")
        self.update_keys()
