"""The lines of text on the review screen."""

from textual.content import Content

from minesweeper_textual.analysis.review import Review
from minesweeper_textual.analysis.statistics import seconds
from minesweeper_textual.analysis.verdicts import GUESSES, MISTAKES, Verdict
from minesweeper_textual.engine.geometry import size_name
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.engine.position import FLAG
from minesweeper_textual.formats.mouse_log import Replay
from minesweeper_textual.play.announce import figures
from minesweeper_textual.solver.phrases import count, percent


def summary_lines(replay: Replay, review: Review) -> Content:
    statistics = review.statistics
    title = f"{size_name(replay.record.size)} {statistics.result} in {seconds(statistics.time_ms)}"
    luck = "analysing…"
    if review.is_analysed:
        guesses = len(review.steps_judged(GUESSES))
        luck = f"{percent(review.survival_chance)} chance to survive {guesses} guess"
        luck = luck + "es" * (guesses > 1) if guesses else "no guesses"
    return Content.assemble(
        (title, "bold"),
        f" · {luck}",
        f" · {replay.player}" if replay.player else "",
        "\n",
        (" · ".join([*figures(statistics), count(statistics.clicks, "click")]), "$text-muted"),
    )


def move_line(review: Review, index: int) -> Content:
    """What the step at ``index`` was, or after the last one, how the game ended."""
    steps = review.steps
    if index == len(steps):
        last = review.judgements.get(index - 1)
        loss = f" {last}" if last and steps[-1].exploded else ""
        return Content.assemble((f"The game was {review.statistics.result}.", "bold"), loss)
    step = steps[index]
    place = (f"{index + 1}/{len(steps)} {step.move.time_ms / 1000:.1f}s  ", "$text-muted")
    judgement = review.judgements.get(index)
    if judgement is None:
        words = "Judging…" if step.targets else "Flag placed." if step.after[0] == FLAG else ""
        words = "Undo." if step.move.action is Action.UNDO else words or "Flag removed."
    else:
        words = str(judgement)
    if index in review.long_thinks and (judgement is None or judgement.verdict is Verdict.SAFE):
        words += f" It took {review.long_thinks[index] / 1000:.1f} s to find."
    is_mistake = judgement and judgement.verdict in MISTAKES
    return Content.assemble(place, (words, "bold $error" if is_mistake else "bold"))
