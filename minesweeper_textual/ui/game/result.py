"""An ended game's result: one large figure, what it beat, its facts, and the way on."""

from functools import partial

from rich.cells import cell_len
from textual import getters
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Region, Size
from textual.layout import Layout
from textual.renderables.digits import Digits
from textual.widget import Widget

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.analysis.verdicts import GUESSES, MISTAKES
from minesweeper_textual.engine.record import Record
from minesweeper_textual.language.labels import seconds, time_figure
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play.live_game import LiveGame, Unstored
from minesweeper_textual.rules.entries import PersonalBest
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.look.text import wrapped
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.panel import CommandButton, Facts, Figure
from minesweeper_textual.ui.widgets.placed import PlacedLayout

_FIGURE_WIDTH, _FIGURE_ROWS, _BUTTON_WIDTH = 21, 3, 10
_LEAST_ROWS_FOR_A_LIST, _LEAST_STRIP_WIDTH = 13, 60
_LEAST_VERDICT_ROWS = 2
_LEAST_NEWS_ROWS = 3
"""Two lines and a gap, so that short news from the database does not move the buttons."""


class ResultPanel(Widget):
    """It is a tall box beside the board, or a strip below it."""

    app = getters.app(MinesweeperApp)

    def __init__(self) -> None:
        super().__init__()
        self._game: LiveGame | None = None
        self._guesses, self._news = "…", Content()
        self._counting = BackgroundJob(self)
        self._title, self._figure, self._words = Line(name="outcome"), Figure(), Line(name="news")
        self._facts, self._fact_line = Facts(), Line(name="facts")
        self._again = CommandButton("new_game", "", is_primary=True)
        self._review = CommandButton("review", "")
        self._placement = PlacedLayout(self._regions_in)

    @property
    def layout(self) -> Layout:
        return self._placement

    def compose(self) -> ComposeResult:
        yield from (self._title, self._figure, self._words, self._facts, self._fact_line)
        yield from (self._again, self._review)

    def show(self, game: LiveGame, words: Content) -> None:
        if game is not self._game:
            self._game, self._guesses = game, "…"
            self._counting.cancel()
            # After the frame, which would otherwise share the interpreter with the solver.
            self.call_after_refresh(self._count_guesses, game)
        score = game.statistics
        is_won = score.result is Result.WON
        self._title.show(tr("You won") if is_won else tr("You lost"))
        share = f"{100 * score.solved_bbbv // score.bbbv}%"
        solved = tr("{share} done", share=share)
        self._figure.update(time_figure(score.time_ms) if is_won else solved)
        if not words.is_same(self._news):
            self._news = words
            self._words.refresh(layout=True)
        self._again.label, self._review.label = tr("Again"), tr("Review")
        self._show_facts(game)

    @property
    def outcome(self) -> Content:
        return self._title.text

    def rows_in_column(self, width: int) -> int:
        news = max(len(wrapped(self._news, max(width, 2))) + 1, _LEAST_NEWS_ROWS)
        return _FIGURE_ROWS + news + self._facts.row_count + 2

    def _count_guesses(self, game: LiveGame) -> None:
        if game is self._game:
            self._counting.run(partial(_guesses_in, game.record), self._keep_guesses)

    def _keep_guesses(self, count: int) -> None:
        self._guesses = str(count)
        if self._game:
            self._show_facts(self._game)

    def _show_facts(self, game: LiveGame) -> None:
        def noted(value: str, kind: PersonalBest) -> Content:
            best = Content.styled(tr("best") + " ", "bold $success") if kind in bests else Content()
            return best + Content.styled(value, "bold")

        def starred(value: str, kind: PersonalBest) -> str:
            return "★" * (kind in bests) + value

        score = game.statistics
        bests = () if isinstance(game.standing, Unstored) else game.standing.other_bests
        bbbv = (
            str(score.bbbv) if score.result is Result.WON else f"{score.solved_bbbv}/{score.bbbv}"
        )
        rate, efficiency = f"{score.bbbv_per_second:.2f}", f"{score.efficiency:.0%}"
        self._facts.show(
            {
                "3BV": bbbv,
                **({} if score.result is Result.WON else {tr("Time"): seconds(score.time_ms)}),
                "3BV/s": noted(rate, PersonalBest.RATE),
                tr("Efficiency"): noted(efficiency, PersonalBest.EFFICIENCY),
                tr("Clicks"): str(score.clicks),
                tr("Guesses"): self._guesses,
            }
        )
        line = Content(
            tr(
                "3BV {bbbv} · {rate}/s · eff. {share} · clicks {clicks} · guesses {guesses}",
                bbbv=bbbv,
                rate=starred(rate, PersonalBest.RATE),
                share=starred(efficiency, PersonalBest.EFFICIENCY),
                guesses=self._guesses,
                clicks=score.clicks,
            )
        )
        self._fact_line.show(line.highlight_regex(r"★\S+", style="bold $success"))

    def _regions_in(self, size: Size) -> dict[Widget, Region]:
        regions, rest = dict[Widget, Region](), size.region
        is_boxed = bool(self.parent and self.parent.has_class("boxed"))
        is_strip = not is_boxed and size.width >= _LEAST_STRIP_WIDTH
        if is_strip and size.height <= _FIGURE_ROWS and not self.app.client.is_touch:
            return self._regions_in_three_rows(size)
        if is_strip:
            lead, rest = rest.split_vertical(_FIGURE_WIDTH)
            regions[self._title], regions[self._figure] = lead.split_horizontal(1)
        else:
            regions[self._figure], rest = rest.split_horizontal(min(_FIGURE_ROWS, rest.height))
            if not is_boxed:
                title, regions[self._figure] = regions[self._figure].split_vertical(12)
                regions[self._title] = title.shrink((1, 0, 1, 0))
        if not self.app.client.is_touch:  # A phone has both among its large keys.
            rest, row = rest.split_horizontal(max(rest.height - 1, 0))
            regions[self._again] = row.crop_size((_BUTTON_WIDTH, 1))
            regions[self._review] = regions[self._again].translate((_BUTTON_WIDTH + 2, 0))
        if size.height >= _LEAST_ROWS_FOR_A_LIST:
            rest, regions[self._facts] = rest.split_horizontal(-self._facts.row_count - 1)
        elif rest.height >= (rows := 1 if rest.width >= 56 else 2) + _LEAST_VERDICT_ROWS:
            rest, regions[self._fact_line] = rest.split_horizontal(-rows)
        self._fit_news(rest.size)
        return regions | {self._words: rest}

    def _regions_in_three_rows(self, size: Size) -> dict[Widget, Region]:
        """Under Expert at 80x24. The buttons are stacked, and the words say who won."""
        text = self._figure.value
        wide_letters = cell_len(text) - len(text)
        figure_width = min(Digits.get_width(text) + wide_letters + 2, _FIGURE_WIDTH)
        figure, rest = size.region.split_vertical(figure_width)
        rest, facts = rest.split_horizontal(-1)
        words, buttons = rest.split_vertical(-_BUTTON_WIDTH)
        again, review = buttons.split_horizontal(1)
        self._fit_news(words.shrink((0, 1, 0, 0)).size, has_title=False)
        return {
            self._figure: figure,
            self._words: words.shrink((0, 1, 0, 0)),
            self._fact_line: facts,
            self._again: again,
            self._review: review,
        }

    def _fit_news(self, room: Size, *, has_title: bool = True) -> None:
        """With little room its lines run on, and with less the last ones are left out."""
        news = self._news
        if not has_title:
            title = tr("{outcome}.", outcome=self._title.text.plain)
            news = Content.assemble((title, "bold"), " ", news)
        lines = news.split()
        ways = [news, Content("\n").join([*lines[:1], Content(" ").join(lines[1:])])]
        ways += [Content(" ").join(lines[:count]) for count in range(len(lines), 0, -1)]
        fitting = (each for each in ways if len(wrapped(each, max(room.width, 2))) <= room.height)
        self._words.show(next(fitting, ways[-1]))


def _guesses_in(record: Record) -> int:
    """Every move that was not proved safe, whether or not a safe one was on offer."""
    from minesweeper_textual.analysis.review import Review

    return len(Review.analysed(record).steps_judged(GUESSES | MISTAKES))
