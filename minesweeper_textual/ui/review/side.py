"""The panels beside a replay: its figures, its timeline's marks, and sometimes its words."""

from collections.abc import Sequence
from itertools import zip_longest

from textual import getters
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Size

from minesweeper_textual.analysis.review import Review
from minesweeper_textual.analysis.verdicts import GUESSES, MISTAKES
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.language.columns import facts
from minesweeper_textual.language.labels import percent, player_name, size_name, time_figure
from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.board.viewport import Shape, Viewport
from minesweeper_textual.ui.review.timeline import GUESS, MARK_STYLES, MISTAKE, THINK
from minesweeper_textual.ui.widgets.action_bar import ActionBar, Item
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.panel import Facts, Figure, Panel

_WIDTH, _WIDTH_WITH_WORDS = 28, 36
_LEAST_ROWS_FOR_WORDS = 32
_ROWS_AROUND_A_BOARD, _ROWS_OF_WORDS = 4, 4
_MOST_KEYS = 6


class MovePanel(Panel):
    """The verdict, the explanation and their keys, for when they are not under the board."""

    def __init__(self) -> None:
        self.verdict, self.words = Line(name="advice", grows=True), Line(name="advice", grows=True)
        self._keys = [ActionBar(name="filters") for _ in range(_MOST_KEYS)]
        prose = VerticalScroll(self.verdict, self.words, can_focus=False)
        super().__init__(tr("Review"), prose, *self._keys, classes="moves")

    def show_keys(self, items: Sequence[Item]) -> None:
        for bar, item in zip_longest(reversed(self._keys), reversed(items)):
            bar.show([item] if item else [])


class ReviewSide(Vertical):
    app = getters.app(MinesweeperApp)

    def __init__(self, replay: Replay, review: Review) -> None:
        self._review, score = review, review.statistics
        self._figures, self._marks = Facts(), Facts()
        time = Figure(time_figure(score.time_ms), classes=score.result)
        self._game = Panel(player_name(replay.player), time, self._figures)
        self._moves, self.move = Panel("", self._marks), MovePanel()
        super().__init__(self._game, self._moves, self.move)

    @property
    def has_words(self) -> bool:
        return self.display and self.move.display

    def fit(self, shapes: Sequence[Shape]) -> int:
        """It is shown only where the whole board, and a sentence, still fit beside it.

        It takes the words too if the board's tiles can then be larger. Returns the columns left.
        """
        (width, height), record = self.app.size, self._review.record
        needed = max(2 * record.size.width + 4, 52)
        self.display = not self.app.client.is_touch and width - _WIDTH >= needed
        rows = height - _ROWS_AROUND_A_BOARD
        beside, under = (
            Viewport.fitting(record.size, room, shapes).tile
            for room in (
                Size(width - _WIDTH_WITH_WORDS, rows),
                Size(width - _WIDTH, rows - _ROWS_OF_WORDS),
            )
        )
        self.move.display = height >= _LEAST_ROWS_FOR_WORDS and beside > under
        self._moves.set_class(not self.has_words, "moves")
        origin = f" · {tr('imported')}" * (record.origin is Origin.IMPORT)
        self._game.border_subtitle = Content((size_name(record.size) + origin) * self.has_words)
        self.styles.width = own = _WIDTH_WITH_WORDS if self.has_words else _WIDTH
        return width - own * self.display

    def update(self) -> None:
        review, score = self._review, self._review.statistics
        self._figures.show(facts(score) | {tr("Clicks"): str(score.clicks)})
        mistakes = set(review.steps_judged(MISTAKES))
        counts = {
            tr("Mistakes"): (MISTAKE, len(mistakes)),
            tr("Forced guesses"): (GUESS, len(set(review.steps_judged(GUESSES)) - mistakes)),
            tr("Long pauses"): (THINK, len(review.hesitations)),
        }
        marks: dict[str, str | Content] = {
            f"{mark} {label}": Content.styled(str(count), MARK_STYLES[mark] if count else "")
            for label, (mark, count) in counts.items()
        }
        if review.is_analysed and review.steps_judged(GUESSES):
            marks[tr("Chance to survive")] = percent(review.survival_chance)
        self._marks.show(marks)
        done = len(review.judgements) / max(review.moves_to_judge, 1)
        progress = "" if review.is_analysed else tr("analysing… {share:.0%}", share=done)
        self._moves.show_title(tr("On the timeline"), progress)
