"""A Sprint's result, and the explanation of each position that was missed or slow."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container, HorizontalGroup
from textual.content import Content
from textual.widgets import OptionList

from minesweeper_textual.art.look import Mark
from minesweeper_textual.club.sprints import SprintStanding
from minesweeper_textual.coach.explainer import Explainer
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.geometry import Cell, middle_of
from minesweeper_textual.language.labels import player_name
from minesweeper_textual.language.lessons import pattern_name
from minesweeper_textual.language.sprint import result_line
from minesweeper_textual.language.translation import gettext_noop, sentences, tr
from minesweeper_textual.rules.sprint import Judged, Period, SprintScore
from minesweeper_textual.ui import routes
from minesweeper_textual.ui.board.diagram import Diagram
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.learn.puzzle import why_not
from minesweeper_textual.ui.learn.teaching import TeachingPanel, TeachingScreen
from minesweeper_textual.ui.look.text import padded, target
from minesweeper_textual.ui.puzzles.bests import standing_facts
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.screens.copy import copy_and_show
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.panel import CommandButton, Facts, Figure, Panel

_NEW_BESTS = {
    Period.ALL: gettext_noop("Your best ever, by {count}!"),
    Period.WEEK: gettext_noop("Your best this week, by {count}."),
    Period.TODAY: gettext_noop("Your best today, by {count}."),
}


class SprintResultScreen(BaseScreen):
    SCOPE = Scope.SPRINT_RESULT
    SECTION = "puzzles"

    def __init__(
        self, route: routes.SprintResult, run: tuple[SprintScore, bool] | None = None
    ) -> None:
        """The ``run`` is a score and whether it is ranked. By default, it is read from storage."""
        super().__init__()
        self._route, self._run = route, run
        self._score, self._is_ranked, self._missed = SprintScore(0), False, list[Judged]()
        self._news, self._facts, self._bests = Line(name="words", grows=True), Facts(), Facts()
        self._list, self._figure = OptionList(compact=True), Figure()
        self._diagram, self._loading = Diagram(), BackgroundJob(self, self._show_fault)
        self._write_error = self.app.account.writer.error

    def compose(self) -> ComposeResult:
        again = CommandButton("sprint", tr("Again"), is_primary=True)
        buttons = HorizontalGroup(again, CommandButton("copy_result", tr("Copy result")))
        parts = (self._figure, self._news, self._facts, self._bests, buttons)
        result = Panel(tr("Solved"), *parts, classes="outcome")
        missed = Panel(tr("Missed or slow"), self._list, self._diagram, classes="missed")
        yield from (self.top_bar, Container(result, missed), self.key_bar)

    @property
    def route(self) -> routes.SprintResult:
        return self._route

    def commands(self) -> Actions:
        show = self.app.navigator.open
        return super().commands() | {
            "sprint": lambda: show(routes.Sprint(), replacing=True),
            "train": lambda: show(routes.Train()),
            "best_sprints": lambda: show(routes.BestSprints()),
            "copy_result": self._copy,
            "explain": self._explain,
            "up": self._list.action_cursor_up,
            "down": self._list.action_cursor_down,
        }

    def on_mount(self) -> None:
        self.app.account.writer.listeners.append(self._follow_writer)
        if self._run:
            self._show_run(self._run)
        else:
            read = partial(self.app.club.sprints.own_score, self._route.uid)
            BackgroundJob(self, self._show_fault).run(read, self._show_run)

    def _show_run(self, run: tuple[SprintScore, bool] | None) -> None:
        if run is None:
            self.call_after_refresh(self.app.navigator.open, routes.Nowhere())
            return
        self._run, (self._score, self._is_ranked), score = run, run, run[0]
        self._missed = score.worth_another_look(self._route.ended_ms)
        self._figure.update(str(score.solved))
        self.query_one(Panel).show_title(tr("Solved"), tr("seed {seed}", seed=score.seed))
        self._list.add_options(map(self._row, self._missed)).action_first()
        if not self._missed:
            nothing = Line(tr("None: every answer was right, and quick."), name="empty")
            self.mount(nothing, before=self._list)
            self._list.display = self._diagram.display = False
        self._facts.show(
            {
                tr("Best run"): str(score.best_streak),
                tr("Accuracy"): f"{score.accuracy:.0%}",
                tr("Hardest"): pattern_name(score.hardest.pattern) if score.hardest else "-",
            }
        )
        self.on_screen_resume()

    def on_unmount(self) -> None:
        self.app.account.writer.listeners.remove(self._follow_writer)

    def _follow_writer(self) -> None:
        if (error := self.app.account.writer.error) is not self._write_error:
            self._write_error = error
            self.follow_names()

    def on_screen_resume(self) -> None:
        account, is_touch = self.app.account, self.app.client.is_touch
        keys = {"sprint": tr("Again")}
        keys |= {"explain": tr("Explain")} if self._missed and not is_touch else {}
        keys |= {"copy_result": tr("Copy")} if is_touch else {"train": tr("Train")}
        keys |= {"best_sprints": tr("Leaderboard")} if account.name else {"rename": tr("Name")}
        self.show_keys(**keys, back=tr("Back"))
        self.follow_names()

    def follow_names(self) -> None:
        if self._run:
            self._loading.run(lambda: self.app.club.sprints.standings(self._route.uid), self._show)

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        judged = self._missed[message.option_index]
        marks = dict.fromkeys(judged.puzzle.safe, Mark.SAFE) | _own_mark(judged)
        self._diagram.show(judged.puzzle.position, marks)

    def on_option_list_option_selected(self) -> None:
        self.action_command("explain")

    def _row(self, judged: Judged) -> Content:
        verdict = "~ " + tr("slow") if judged.is_right else "✗ " + tr("wrong")
        words = "? " + tr("stuck") if judged.cell is None else verdict
        time = tr("{time:.1f} s", time=judged.time_ms / 1000) if judged.time_ms else ""
        name = padded(pattern_name(judged.puzzle.pattern), 13)
        row = Content(f"{judged.number:>3}  {name}{padded(words, 8)}{padded(time, 8, 'right')}")
        return target(row) if self.app.client.is_touch else row

    def _show(self, standings: dict[Period, SprintStanding]) -> None:
        solved = self._score.solved * self._is_ranked
        self._bests.show(standing_facts(standings, solved))
        if self._write_error:
            self._show_fault(self._write_error)
        elif not self._is_ranked:
            self._news.show(tr("Practice: a run from a given seed is not ranked."))
        else:
            self._news.show(_news_of(solved, standings))

    def _show_fault(self, error: Exception) -> None:
        waiting = tr("Not saved yet.") * bool(self._write_error)
        self._news.show(Content.styled(sentences(waiting, self.app.describe(error)), "$error"))

    def _explain(self) -> None:
        if self._missed:
            self.app.push_screen(MissedScreen(self._missed, self._list.highlighted or 0))

    def _copy(self) -> None:
        def copy(link: str) -> None:
            if self.is_active:
                line = result_line(self._score, link, is_ranked=self._is_ranked)
                copy_and_show(self.app, line)

        sprints, site = self.app.club.sprints, self.app.client.site
        job = BackgroundJob(self, lambda _: copy(""))
        job.run(lambda: sprints.link_to(self._score.seed, site), copy)


def _news_of(solved: int, standings: dict[Period, SprintStanding]) -> Content:
    """What it beat, and what there is to beat next."""
    best, rival, chase = standings[Period.ALL].best, standings[Period.TODAY].next_above, ""
    if rival:
        name = player_name(rival.player)
        chase = "\n" + tr("To pass {name} today: {count}.", name=name, count=rival.solved + 1)
    for period, words in _NEW_BESTS.items():
        if 0 < (before := standings[period].best) < solved:
            return Content.styled(tr(words, count=solved - before), "bold $success") + chase
    lead = tr("{count} short of your best.", count=best - solved)
    if solved >= best:
        lead = tr("That equals your best.") if best else tr("Your first score. Now beat it.")
    return Content.styled(lead * bool(solved or best), "bold") + chase


def _own_mark(judged: Judged) -> dict[Cell, Mark]:
    return {} if judged.cell is None or judged.is_right else {judged.cell: Mark.WRONG_FLAG}


class MissedScreen(TeachingScreen):
    SECTION = "puzzles"

    def __init__(self, missed: Sequence[Judged], index: int) -> None:
        super().__init__(TeachingPanel())
        self._missed, self._index = missed, index

    def commands(self) -> Actions:
        return super().commands() | {"next_puzzle": lambda: self._turn_to(self._index + 1)}

    def on_mount(self) -> None:
        self._turn_to(self._index)

    def on_board_panel_changed(self) -> None:
        judged, count = self._missed[self._index], len(self._missed)
        onward = {"next_puzzle": tr("Next position")} if count > 1 else {}
        place = tr("{number} of {count}", number=self._index + 1, count=count)
        title = f"{judged.number}: {pattern_name(judged.puzzle.pattern)}"
        self.show_notes(title, {tr("Missed or slow"): place}, **onward)
        self.show_keys(**self.panel.step_keys(), **onward, back=tr("Back"))

    def _turn_to(self, index: int) -> None:
        def explain(explainer: Explainer) -> None:
            own = _own_mark(judged)
            lead = why_not(explainer.odds.risk_of(near)) if own else None
            self.panel.explain(lambda: explainer.next_move(near), lead, own)

        self._index = index % len(self._missed)
        judged = self._missed[self._index]
        position = judged.puzzle.position
        near = middle_of(position.size) if judged.cell is None else judged.cell
        self.panel.show(Board.showing(position), near)
        self.panel.thinking.run(lambda: Explainer(position), explain)
        self.on_board_panel_changed()
