"""The daily boards: the player's streak, a calendar, and the month's season."""

from datetime import date, timedelta

from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content

from minesweeper_textual.club.dailies import DailyMonth
from minesweeper_textual.club.pages import STANDINGS_PAGE, Page
from minesweeper_textual.language import records as words
from minesweeper_textual.language.labels import player_name
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.seasons import Month, SeasonRow
from minesweeper_textual.ui.input.commands import Scope
from minesweeper_textual.ui.look.text import place_mark
from minesweeper_textual.ui.records.calendar import Calendar
from minesweeper_textual.ui.records.tab import TableTab
from minesweeper_textual.ui.records.table import Column
from minesweeper_textual.ui.widgets.line import Line

_TICK_SECONDS = 1.0


class DailyTab(TableTab[SeasonRow]):
    SCOPE, COMMAND = Scope.DAILY, "calendar"
    KEPT = ("_day",)

    def __init__(self, leaderboard: Leaderboard) -> None:
        columns = (
            Column(tr("Rank"), is_number=True),
            Column(tr("Player"), is_flexible=True, is_player=True),
            Column(tr("Points"), is_number=True),
            Column(tr("Days"), is_number=True, priority=1),
        )
        super().__init__(leaderboard, columns)
        self._day = min(leaderboard.day or date.max, self.app.account.today)
        self._months: dict[Month, DailyMonth] = {}
        self._calendar, self._verdict = Calendar(self._day), Line(name="verdict")
        self._month_title, self._season_title = (
            Line(name="heading"),
            Line(name="heading", grows=True),
        )

    def compose(self) -> ComposeResult:
        yield self.heading
        with Container(classes="halves"):
            yield Vertical(self._month_title, self._calendar, self._verdict, classes="month")
            yield Vertical(self._season_title, self.table, self.empty, classes="list")
        yield self.footer

    def keys(self) -> dict[str, str]:
        is_today = self._day == self.app.account.today
        keys = {"open_day": tr("Times"), "play_day": tr("Play") if is_today else tr("Practise")}
        keys |= {"copy_result": tr("Copy")} if self._game_id else {}
        return (
            keys | {"previous_month": tr("Earlier"), "next_month": tr("Later")} | self.page_keys()
        )

    def on_mount(self) -> None:
        self.set_interval(_TICK_SECONDS, self._show)
        self._load()

    def show_kept(self) -> None:
        self._load()

    def on_paged_table_shown(self) -> None:
        self._show()

    def on_calendar_pointed(self, message: Calendar.Pointed) -> None:
        if message.day == self._day:
            self.action_open_day()
        self._go(message.day)

    def action_left(self) -> None:
        self._go(self._day - timedelta(1))

    def action_right(self) -> None:
        self._go(self._day + timedelta(1))

    def action_up(self) -> None:
        self._go(self._day - timedelta(7))

    def action_down(self) -> None:
        self._go(self._day + timedelta(7))

    def action_next_month(self, months: int = 1) -> None:
        self._go(Month.of(self._day).after(months).days[: self._day.day][-1])

    def action_previous_month(self) -> None:
        self.action_next_month(-1)

    def action_open_day(self) -> None:
        self.post_message(self.Led(Leaderboard.daily(self._day)))

    def action_play_day(self) -> None:
        day = self._day if self._day < self.app.account.today else None
        self.post_message(self.Requested(GameRequest(daily=True, day=day)))

    def action_copy_result(self) -> None:
        if self._game_id:
            self.pick("copy_result", self._game_id)
        else:
            self.footer.show(tr("You have no result on that day."))

    def cells_of(self, row: SeasonRow, place: int) -> list[str | Content]:
        lit = self.lit_if_own(row, player_name(row.player), str(row.points))
        return [place_mark(place), *lit, str(len(row.places))]

    def why_empty(self) -> str:
        return tr("No daily board was won in {month}.", month=Month.of(self._day))

    def footer_words(self) -> str:
        return sentences(
            self.own_place(self._found.season if self._found else ()), words.season_rule()
        )

    @property
    def _found(self) -> DailyMonth | None:
        return self._months.get(Month.of(self._day))

    @property
    def _game_id(self) -> int | None:
        attempt = self._found and self._found.attempts.get(self._day)
        return attempt.game_id if attempt else None

    def _go(self, day: date) -> None:
        month, self._day = Month.of(self._day), min(day, self.app.account.today)
        (self._show if month == Month.of(self._day) else self._load)()

    def _load(self) -> None:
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
        self.post_message(self.Changed())
