from random import Random

import pytest

from minesweeper_textual.analysis.verdicts import Verdict, judge_loss
from minesweeper_textual.club.club import Club
from minesweeper_textual.coach.exercises import Exercise, Puzzle, fresh_exercise
from minesweeper_textual.coach.explainer import Explainer
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.language import steps
from minesweeper_textual.language.records import losses
from minesweeper_textual.language.verdicts import verdict
from minesweeper_textual.play.account import Account
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.solver.generator import lay_mines
from minesweeper_textual.solver.playout import Playout
from tests.support.games import GUESSING, INTERMEDIATE, record_of, store


@pytest.mark.parametrize("pattern", Pattern)
def test_following_the_hint_is_right_in_every_lesson(pattern):
    for seed in range(150 if pattern is Pattern.GUESS else 25):
        puzzle = Puzzle.of(fresh_exercise(pattern, Random(seed)))
        assert puzzle.explainer.next_move(seed % 63).cell in puzzle.answers


def test_following_the_hint_is_right_wherever_a_real_game_sticks():
    for seed in range(40):
        layout = lay_mines(INTERMEDIATE, Mode.CLASSIC, 0, seed)
        playout = Playout(layout.size, sum(1 << 8 * cell for cell in layout.mines), 0)
        if playout.follow_logic():
            puzzle = Puzzle.of(Exercise(playout.position))
            assert puzzle.explainer.next_move(0).cell in puzzle.answers


def test_a_forced_guess_far_riskier_than_the_best_is_not_bad_luck(database):
    poor, fair = (record_of(GUESSING, script) for script in ("o0 o1", "o0 o15"))
    assert [(each.verdict, each.is_poor) for each in map(judge_loss, (poor, fair))] == [
        (Verdict.FORCED_GUESS, True),
        (Verdict.FORCED_GUESS, False),
    ]
    assert "a poor one: 33.3% risk; the safest on offer was 8.3%" in verdict(judge_loss(poor))
    for record in (poor, fair):
        store(database, record)
    club = Club.of(Account.at_terminal(database, "Ada"))
    progress = club.progress.figures(club.viewer_id, Leaderboard.of(poor)).progress
    assert losses(progress) == "Losses: bad luck 1 (50%), poor guesses 1, mistakes 0"


def test_a_count_shows_each_subtraction():
    said = set()
    for seed in range(25):
        explanation = Explainer(fresh_exercise(Pattern.COUNTING, Random(seed)).position).next_move(
            0
        )
        for at, step in enumerate(explanation.steps):
            if step.sums and step.mines and not step.supposed:
                said.add(step.sums)
                assert f"{step.sums.left} less {step.sums.held} " in steps.sentence(explanation, at)
    assert said
