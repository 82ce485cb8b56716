"""The lines of text on the review screen."""

from textual.content import Content

from minesweeper_textual.analysis.playback import Step
from minesweeper_textual.analysis.review import Review
from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.analysis.verdicts import GUESSES, MISTAKES, Verdict
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.engine.position import FLAG
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.language.labels import percent, player_name
from minesweeper_textual.language.results import figures, outcome
from minesweeper_textual.language.translation import later, sentences, tr, trn
from minesweeper_textual.language.verdicts import verdict
from minesweeper_textual.ui.text import led_by

_ENDINGS = {
    Result.WON: later("The game was won."),
    Result.LOST: later("The game was lost."),
    Result.ABANDONED: later("The game was abandoned."),
}


def summary_lines(replay: Replay, review: Review) -> Content:
    statistics = review.statistics
    clicks = trn("{n:,} click", "{n:,} clicks", statistics.clicks)
    return Content.assemble(
        (outcome(replay.record.size, statistics), "bold"),
        *(f" · {part}" for part in (_luck(review), player_name(replay.player)) if part),
        "\n",
        (" · ".join([*figures(statistics), clicks]), "$text-muted"),
    )


def move_line(review: Review, index: int) -> Content:
    """What the step at ``index`` was, or after the last one, how the game ended."""
    steps = review.steps
    if index == len(steps):
        last = review.judgements.get(index - 1)
        loss = verdict(last) if last and steps[-1].exploded else ""
        return led_by(tr(_ENDINGS[review.statistics.result]), "bold", loss)
    step, judgement = steps[index], review.judgements.get(index)
    time = tr("{time:.1f}s", time=step.move.time_ms / 1000)
    words = verdict(judgement) if judgement else _unjudged(step)
    if index in review.long_thinks and (judgement is None or judgement.verdict is Verdict.SAFE):
        words = sentences(
            words, tr("It took {time:.1f} s to find.", time=review.long_thinks[index] / 1000)
        )
    is_mistake = judgement and judgement.verdict in MISTAKES
    place = (f"{index + 1}/{len(steps)} {time}  ", "$text-muted")
    return Content.assemble(place, (words, "bold $error" if is_mistake else "bold"))


def _luck(review: Review) -> str:
    if not review.is_analysed:
        return tr("analysing…")
    if not (guesses := len(review.steps_judged(GUESSES))):
        return tr("no guesses")
    return trn(
        "{chance} chance to survive {n} guess",
        "{chance} chance to survive {n} guesses",
        guesses,
        chance=percent(review.survival_chance),
    )


def _unjudged(step: Step) -> str:
    if step.move.action is Action.UNDO:
        return tr("Undo.")
    if step.targets:
        return tr("Judging…")
    return tr("Flag placed.") if step.after[0] == FLAG else tr("Flag removed.")
