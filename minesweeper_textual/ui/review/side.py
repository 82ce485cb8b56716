"""The panels beside a replay: the game's figures, and what its timeline's marks mean."""

from textual import getters
from textual.containers import Vertical
from textual.content import Content

from minesweeper_textual.analysis.review import Review
from minesweeper_textual.analysis.verdicts import GUESSES, MISTAKES
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.language.columns import facts
from minesweeper_textual.language.labels import percent, player_name, time_figure
from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.review.timeline import GUESS, MARK_STYLES, MISTAKE, THINK
from minesweeper_textual.ui.widgets.panel import Facts, Figure, Panel

SIDE_WIDTH = 28


class ReviewSide(Vertical):
    app = getters.app(MinesweeperApp)

    def __init__(self, replay: Replay, review: Review) -> None:
        self._review, score = review, review.statistics
        self._figures, self._marks = Facts(), Facts()
        time = Figure(time_figure(score.time_ms), classes=score.result)
        self._moves = Panel("", self._marks, classes="moves")
        super().__init__(Panel(player_name(replay.player), time, self._figures), self._moves)
        self.styles.width = SIDE_WIDTH
        self.fit(self.app.size.width)

    def fit(self, width: int) -> None:
        """It is shown only where the whole board, and a sentence, still fit beside it."""
        needed = max(2 * self._review.record.size.width + 4, 52)
        self.display = not self.app.client.is_touch and width - SIDE_WIDTH >= needed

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
