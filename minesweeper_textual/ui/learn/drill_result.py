"""How a drill or a training session went: its score, its patterns and its misses."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import median

from textual.containers import Container, HorizontalGroup
from textual.content import Content

from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.language.lessons import pattern_name
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.rules.training import RECENT_ANSWERS, Attempt, Profile, Skill
from minesweeper_textual.ui.learn.puzzle import FirstTry
from minesweeper_textual.ui.look.text import led_by, ticks
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.panel import CommandButton, Facts, Figure, Panel


class DrillResult(Container):
    def __init__(self, title: str) -> None:
        self._figure, self._words = Figure(), Line(name="words", grows=True)
        self._patterns, self._missed = Facts(), Facts()
        self._explain = CommandButton("hint", tr("Explain"))
        again = CommandButton("next_puzzle", tr("Again"), is_primary=True)
        parts = (self._figure, self._words, self._patterns, HorizontalGroup(again, self._explain))
        missed = Panel(tr("Missed"), self._missed, classes="missed")
        super().__init__(Panel(title, *parts, classes="outcome"), missed)

    def show(self, answers: Sequence[FirstTry], before: Profile) -> None:
        """The profile from ``before`` is empty if these answers do not count towards it."""
        by_pattern, missed = defaultdict[Pattern, list[Attempt]](list), {}
        for number, each in enumerate(answers, 1):
            exercise = each.exercise
            if pattern := exercise.missed.pattern if exercise.missed else exercise.pattern:
                by_pattern[pattern].append(Attempt(None, each.is_right, each.time_ms))
            if not each.is_right:
                name = f"{number:>2}  {pattern_name(pattern) if pattern else tr('Position')}"
                missed[name] = tr("{time:.1f} s", time=each.time_ms / 1000)
        self._figure.update(str(len(answers) - len(missed)))
        self._words.show(_score(answers))
        self._patterns.show(
            {pattern_name(it): _progress(before.get(it), new) for it, new in by_pattern.items()}
        )
        self._missed.show(missed or {tr("None: every answer was right."): ""})
        self._explain.display = bool(missed)


def _progress(before: Skill | None, new: list[Attempt]) -> Content:
    """The answers, and what they did to the share that is right."""
    marks = ticks(each.is_right for each in new)
    if before is None:
        return marks
    now = Skill([*before.attempts, *new][-RECENT_ANSWERS:])
    shares = (f"{it.accuracy:.0%}" for it in (before, now) if it.accuracy is not None)
    return marks + f"{' → '.join(dict.fromkeys(shares)):>12}"


def _score(answers: Sequence[FirstTry]) -> Content:
    right, details = [each for each in answers if each.is_right], ""
    if right:
        typical = median(each.time_ms for each in right) / 1000
        details = tr("Median time: {time:.1f} s.", time=typical)
    if answers[0].exercise.time_to_beat_ms:
        faster = sum(each.time_ms < (each.exercise.time_to_beat_ms or 0) for each in right)
        details = sentences(details, tr("Faster than in the game: {count}.", count=faster))
    count = len(answers)
    score = tr("Score: {right} of {count} right at the first try.", right=len(right), count=count)
    return led_by(score, "bold", details)
