"""The lines of text on the review screen."""

from textual.content import Content

from minesweeper_textual.analysis.playback import Step
from minesweeper_textual.analysis.review import Review
from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.analysis.verdicts import GUESSES, MISTAKES, Verdict
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.engine.position import FLAG, Position
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.language.labels import percent, player_name
from minesweeper_textual.language.results import outcome
from minesweeper_textual.language.speed import hesitation
from minesweeper_textual.language.translation import gettext_noop, sentences, tr, trn
from minesweeper_textual.language.verdicts import verdict
from minesweeper_textual.ui.look.text import counter_of, led_by

_ENDINGS = {
    Result.WON: gettext_noop("The game was won."),
    Result.LOST: gettext_noop("The game was lost."),
    Result.ABANDONED: gettext_noop("The game was abandoned."),
}


def summary_line(replay: Replay, review: Review, width: int, *, is_brief: bool) -> Content:
    """As much as fits in one row. It ``is_brief`` when the figures have a panel of their own."""
    statistics, luck, name = review.statistics, _luck(review), player_name(replay.player)
    rate = f"{statistics.bbbv_per_second:.2f} 3BV/s"
    origin = tr("imported") if replay.record.origin is Origin.IMPORT else ""
    result = (outcome(replay.record.size, statistics), "bold")
    forms = ((rate, luck, name, origin), (luck, name, origin), (luck, origin), (luck,))
    for parts in ((name, origin), ()) if is_brief else forms:
        line = Content.assemble(result, *(f" · {part}" for part in parts if part))
        if line.cell_length <= width:
            break
    return line


def move_line(review: Review, index: int, position: Position, width: int) -> Content:
    """What the step at ``index`` was, or after the last one, how the game ended."""
    steps = review.steps
    if index == len(steps):
        last = review.judgements.get(index - 1)
        loss = verdict(last) if last and steps[-1].exploded else ""
        return led_by(tr(_ENDINGS[review.statistics.result]), "bold", loss)
    step, judgement = steps[index], review.judgements.get(index)
    time = tr("{time:.1f}s", time=step.move.time_ms / 1000)
    words = verdict(judgement) if judgement else _unjudged(step)
    if index in review.hesitations and (judgement is None or judgement.verdict is Verdict.SAFE):
        place = list(review.hesitations).index(index) + 1
        words = sentences(hesitation(review.hesitations[index], place), words)
    is_mistake = judgement and judgement.verdict in MISTAKES
    when = (f"{index + 1}/{len(steps)} {time} {counter_of(position)}  ", "$text-muted")
    said = Content.styled(words, "bold $error" if is_mistake else "bold")
    whole = Content.assemble(when, said)
    return whole if whole.cell_length <= width else said


def _luck(review: Review) -> str:
    if not review.is_analysed:
        return tr("analysing… {share:.0%}", share=len(review.judgements) / review.moves_to_judge)
    if not (guesses := len(review.steps_judged(GUESSES))):
        return tr("never had to guess") * (review.statistics.result is Result.WON)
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
