"""The club at a glance: who is here, today's board, the season, open races, and the news."""

from datetime import timedelta
from itertools import groupby

from textual.app import ComposeResult
from textual.containers import Container, HorizontalGroup, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from minesweeper_textual.club.bulletins import Bulletin
from minesweeper_textual.language import news, races, records
from minesweeper_textual.language.columns import how_long_ago
from minesweeper_textual.language.door import with_invitation
from minesweeper_textual.language.labels import size_name, time_figure
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play import clock
from minesweeper_textual.rules.news import NewsItem
from minesweeper_textual.rules.races import ListedRace
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.seasons import Month
from minesweeper_textual.ui import routes
from minesweeper_textual.ui.club.leaders import Leader, Leaders
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.look.text import wrapped
from minesweeper_textual.ui.race.entry import choose_race
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.screens.copy import copy_and_show
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.panel import CommandButton, Panel

_REFRESH_SECONDS = 5.0


class ClubScreen(BaseScreen):
    SCOPE = Scope.CLUB
    SECTION = "club"

    def __init__(self) -> None:
        super().__init__()
        self._bulletin: Bulletin | None = None
        self._race_rows: dict[str, Content] = {}
        self._loading = BackgroundJob(self, self._show_fault)
        self._company, self._news = Line(name="words", grows=True), Line(name="words", grows=True)
        self._daily, self._season, self._races = Leaders(), Leaders(), OptionList(compact=True)
        self._no_races = Line(tr("None is open just now."), name="words quiet")
        self._races.display = False
        self._play = CommandButton("daily", tr("Play"), is_primary=True)
        self._scroller = VerticalScroll(self._news, can_focus=False)
        self._here_panel = Panel(tr("Club"), self._company, classes="here")
        self._daily_panel = Panel(
            tr("Today's board"),
            self._daily,
            HorizontalGroup(self._play, classes="buttons"),
            classes="today",
        )
        self._season_panel = Panel("", self._season)

    def compose(self) -> ComposeResult:
        buttons = HorizontalGroup(
            CommandButton("new_race", tr("New race or cup")), classes="buttons"
        )
        contests = Panel(
            tr("Races and cups"), self._races, self._no_races, buttons, classes="races"
        )
        side = Vertical(self._here_panel, self._daily_panel, self._season_panel, classes="side")
        main = Vertical(contests, Panel(tr("News"), self._scroller, classes="news"), classes="main")
        yield from (self.top_bar, Container(side, main), self.key_bar)

    @property
    def route(self) -> routes.Clubhouse:
        return routes.Clubhouse()

    def commands(self) -> Actions:
        has_choice = len(self._race_rows) > 1
        return super().commands() | {
            "up": self._races.action_cursor_up if has_choice else self._scroller.scroll_up,
            "down": self._races.action_cursor_down if has_choice else self._scroller.scroll_down,
            "join": self._races.action_select,
            "daily": self._open_daily,
            "new_race": self._make_race,
            "copy_news": self._copy_news,
            "invite": self._invite,
        }

    def on_mount(self) -> None:
        self.set_interval(_REFRESH_SECONDS, lambda: self._load() if self.is_active else None)

    def on_screen_resume(self) -> None:
        self._show_keys()
        self._load()

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_news)

    def follow_names(self) -> None:
        self._load()

    def announce(self, news: str) -> None:
        """The race is about to be listed here anyway."""
        self._load()

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        if self.is_active:
            self.app.navigator.open(routes.Race(message.option_id or ""))

    def _open_daily(self) -> None:
        self.app.navigator.open(routes.Play(Leaderboard.daily(self.app.account.daily_on_offer)))

    def _make_race(self) -> None:
        choose_race(self.app, self.app.account.preferences.size)

    def _copy_news(self) -> None:
        if bulletin := self._bulletin:
            BackgroundJob(self).run(
                lambda: self.app.club.bulletins.podiums(bulletin),
                lambda podiums: copy_and_show(self.app, news.digest(bulletin, podiums)),
            )

    def _invite(self) -> None:
        """Any member may pass the link on, as they can a race's."""
        site = self.app.client.site or (self._bulletin and self._bulletin.site)
        if not site:
            self.say(tr("For a link, run: minesweeper serve --host 0.0.0.0"))
            return
        BackgroundJob(self).run(
            self.app.club.members.needed_code,
            lambda code: copy_and_show(self.app, with_invitation(site, code)),
        )

    def _load(self) -> None:
        if not self._loading.is_busy:
            self._loading.run(self.app.club.bulletins.latest, self._show)

    def _show_fault(self, error: Exception) -> None:
        self._news.show(Content.styled(self.app.describe(error), "$error"))

    def _show(self, bulletin: Bulletin) -> None:
        self._bulletin, today, own_id = bulletin, bulletin.daily, self.app.account.id
        self._here_panel.show_title(bulletin.name or tr("Club"))
        self._company.show(self._company_words(bulletin))
        wins = [
            Leader(each.player_id, each.player, time_figure(each.time_ms)) for each in today.wins
        ]
        self._daily.list_players(wins, tr("Nobody has won it yet."))
        began = [each.player_id for each in today.others] + [each.player_id for each in wins]
        self._play.label = Content(tr("Your attempt") if own_id in began else tr("Play"))
        won = tr("{number} of {count}", number=len(wins), count=len(began))
        self._daily_panel.show_title(tr("Today's board"), f"{tr('Won')}: {won}" * bool(began))
        month = Month.of(today.day)
        self._season_panel.show_title(records.season_title(month, bulletin.season, today.schedule))
        points = [Leader(row.player_id, row.player, str(row.points)) for row in bulletin.season]
        self._season.list_players(points, tr("Each daily win earns points."))
        self._show_races(bulletin.open_races, bulletin.joined)
        self._show_news()
        self._show_keys()

    def _show_news(self) -> None:
        if self._bulletin:
            width = self._scroller.size.width - 1  # The scroll bar may take a column.
            nothing = Content.styled(
                tr("No news yet. New best times and each day's winner will be here."), "$text-muted"
            )
            self._news.show(_by_day(self._bulletin.news, width) or nothing)

    def _company_words(self, bulletin: Bulletin) -> Content:
        if not (bulletin.site or self.app.client.is_served or bulletin.company.names[1:]):
            alone = tr("To play with others, run: minesweeper serve --host 0.0.0.0")
            return Content.styled(alone, "$text-muted")
        lead = Content.styled("● " + tr("Here now") + "  ", "$success")
        return lead + Content(news.who_is_here(bulletin.company))

    def _show_races(self, open_races: list[ListedRace], joined: set[str]) -> None:
        """The cursor stays on its race, so that a new one cannot take a press that was meant."""
        rows = {race.code: _race_row(race, race.code in joined) for race in open_races}
        if rows != self._race_rows:
            chosen, codes, self._race_rows = self._races.highlighted_option, list(rows), rows
            self._races.set_options(Option(row, code) for code, row in rows.items())
            self._races.highlighted = codes.index(chosen.id) if chosen and chosen.id in codes else 0
        self._races.display, self._no_races.display = bool(open_races), not open_races

    def _show_keys(self) -> None:
        keys = {"join": tr("Join")} if self._race_rows else {}
        keys |= {"daily": tr("Daily"), "new_race": tr("New race")}
        self.show_keys(
            **({} if self.app.client.is_touch else keys),
            invite=tr("Invite"),
            copy_news=tr("Copy the news"),
            back=tr("Back"),
        )


def _race_row(race: ListedRace, is_joined: bool) -> Content:
    left_ms = race.ends_at and (race.ends_at - clock.utc_now()) // timedelta(milliseconds=1)
    stage = tr("{time} left", time=races.time_span(left_ms)) if left_ms else races.stage_name(race)
    title = f"▶ {races.race_title(race.code, race.plan)} · {stage}"
    about = f"  {size_name(race.plan.size)} x{race.plan.rounds} · {news.players(race.entrants)}"
    joined = " · ✓ " + tr("joined") if is_joined else ""
    return Content.assemble((title, "bold"), "\n", about, joined)


def _by_day(items: list[NewsItem], width: int) -> Content:
    lines = []
    for when, of_one_day in groupby(items, lambda item: how_long_ago(item.at)):
        lines += [Content(), Content.styled(when.capitalize(), "bold $accent")]
        for item in of_one_day:
            mark = Content.styled(*(("★ ", "$gold") if item.is_a_win else ("▲ ", "$success")))
            first, *rest = wrapped(Content(news.headline(item)), max(width - 2, 2))
            lines += [mark + first, *("  " + each for each in rest)]
    return Content("\n").join(line.rstrip() for line in lines[1:])
