"""The Puzzles section's first screen: what it offers, the player's bests, and their profile."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content
from textual.widgets import OptionList, Sparkline
from textual.widgets.option_list import Option

from minesweeper_textual.club.sprints import SprintStanding
from minesweeper_textual.language import sprint as words
from minesweeper_textual.language.translation import gettext_noop, tr
from minesweeper_textual.play import clock
from minesweeper_textual.rules.sprint import Period
from minesweeper_textual.rules.training import Profile, plan_session
from minesweeper_textual.ui import routes
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.look.text import wrapped
from minesweeper_textual.ui.puzzles.bests import standing_facts
from minesweeper_textual.ui.puzzles.profile import ProfileTable
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.panel import Facts, Panel

_LEAST_RUNS_IN_A_CHART = 5


class _Entry(NamedTuple):
    title: str
    about: str
    route: Callable[[], routes.Route]


_ENTRIES = {
    "sprint": _Entry(
        gettext_noop("Sprint"),
        gettext_noop("Three minutes. How many safe cells can you prove?"),
        routes.Sprint,
    ),
    "train": _Entry(
        gettext_noop("Train"),
        gettext_noop("Ten positions, on whatever is weak or due. No clock."),
        routes.Train,
    ),
    "analyse": _Entry(
        gettext_noop("Analyse"),
        gettext_noop("Draw, paste or screenshot a position, and see why."),
        routes.Analysis,
    ),
}
"""By the command that opens each."""


class PuzzlesScreen(BaseScreen):
    SCOPE = Scope.PUZZLES_HOME
    SECTION = "puzzles"

    def __init__(self) -> None:
        super().__init__()
        self._list = OptionList(*(Option("", command) for command in _ENTRIES), compact=True)
        self._bests, self._scores = Facts(), Sparkline()
        self._rival, self._plan = Line(name="words", grows=True), Line(name="words", grows=True)
        self._range = Line(name="words", grows=True)
        self._profile, self._advice = ProfileTable(), ""
        self._loading, self._studying = BackgroundJob(self), BackgroundJob(self)

    def compose(self) -> ComposeResult:
        entries = Panel(tr("Puzzles"), self._list, classes="entries")
        bests = Panel(tr("Your best Sprints"), self._bests, self._rival, self._scores, self._range)
        profile = Panel(tr("Your patterns"), self._profile, self._plan, classes="profile")
        body = Container(Vertical(entries, bests, classes="side"), profile)
        yield from (self.top_bar, body, self.key_bar)

    @property
    def route(self) -> routes.Puzzles:
        return routes.Puzzles()

    def commands(self) -> Actions:
        show = self.app.navigator.open
        return {
            **super().commands(),
            **{command: partial(show, entry.route()) for command, entry in _ENTRIES.items()},
            "up": self._list.action_cursor_up,
            "down": self._list.action_cursor_down,
            "best_sprints": lambda: show(routes.BestSprints()),
        }

    def on_screen_resume(self) -> None:
        self._list.focus()
        titles = {command: tr(entry.title) for command, entry in _ENTRIES.items()}
        offered = {} if self.app.client.is_touch else titles
        self.show_keys(**offered, best_sprints=tr("Leaderboard"), help=tr("Help"), back=tr("Back"))
        self._load()
        study = partial(
            self.app.club.training.study_games, lambda: self in self.app.screen_stack[-1:]
        )
        self._studying.run(study, lambda has_news: self._load() if has_news else self._show_plan())

    def on_resize(self) -> None:
        self.call_after_refresh(self._word_entries)

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self.action_command(message.option_id)

    def follow_names(self) -> None:
        self._load()

    def _word_entries(self) -> None:
        for command, entry in _ENTRIES.items():
            about = wrapped(Content(tr(entry.about)), max(self._list.size.width - 4, 2))
            lines = [Content.styled(f"▶ {tr(entry.title)}", "bold"), *("  " + it for it in about)]
            self._list.replace_option_prompt(command, Content("\n").join(lines))

    def _load(self) -> None:
        club = self.app.club
        self._loading.run(
            lambda: (
                club.training.profile(),
                club.sprints.standings(),
                club.sprints.recent_scores(),
            ),
            lambda found: self._show(*found),
        )

    def _show_plan(self) -> None:
        """Games that are still to be read may change it."""
        is_reading = self._studying.is_busy or self._loading.is_busy
        self._plan.show(tr("Reading your games…") if is_reading else self._advice)

    def _show(
        self, profile: Profile, standings: dict[Period, SprintStanding], scores: list[int]
    ) -> None:
        self._profile.show(profile)
        plan = words.why_these(plan_session(profile, clock.utc_now()))
        is_empty = not any(skill.attempts for skill in profile.values())
        self._advice = tr("Run a Sprint or play a game, and this fills in.") if is_empty else plan
        self._show_plan()
        self._bests.show(standing_facts(standings))
        today = standings[Period.TODAY].rows
        leader = today and tr("Today, {leads}.", leads=words.leads(today[0]))
        self._rival.show(leader or words.no_sprints(Period.TODAY))
        self._scores.data = scores
        self._scores.display = self._range.display = (
            len(set(scores)) > 1 and len(scores) >= _LEAST_RUNS_IN_A_CHART
        )
        facts = {"count": len(scores), "least": min(scores or [0]), "most": max(scores or [0])}
        self._range.show(tr("Your last {count} runs: {least} to {most}", **facts))
