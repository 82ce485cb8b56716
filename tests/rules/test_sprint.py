"""A Sprint's clock and score, a pattern's figures, and what is trained."""

from datetime import UTC, date, datetime, timedelta
from random import Random
from statistics import fmean

from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.engine.geometry import neighbours
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.rules.recall import first_memory
from minesweeper_textual.rules.schedule import Schedule, ZonePeriod
from minesweeper_textual.rules.sprint import Period, SprintScore
from minesweeper_textual.rules.training import Attempt, Reason, Skill, mastered_in, plan_session
from tests.support.games import NOON
from tests.support.sprints import SEED, answers_for


def score_of(marks, **options):
    return SprintScore(SEED, answers_for(marks, **options))


def skill_of(marks, time_ms=2000, **fields):
    return Skill([Attempt(NOON, mark == "+", time_ms) for mark in marks], **fields)


def test_five_in_a_row_earn_time_and_a_wrong_answer_costs_time():
    limits = [score_of(marks).limit_ms for marks in ("++++", "+++++", "++++-+", "+" * 10)]
    assert limits == [180_000, 185_000, 170_000, 190_000]
    score = score_of("+++++++-++")
    assert (score.solved, score.best_streak, score.accuracy, score.hardest.level) == (9, 7, 0.9, 2)


def test_an_answer_counts_only_while_its_position_is_on_show():
    score = score_of("+-")
    right = score.puzzle.safe[0]
    assert [score.answer(right, at) for at in (3499, 170_000)] == [None, None]
    assert score.answer(right, 169_999).time_ms == 169_999 - 3500


def test_the_missed_the_slow_and_the_last_if_stuck_are_worth_another_look():
    score = score_of("++-++")
    score.answer(score.puzzle.safe[0], 20_000)
    assert [each.number for each in score.worth_another_look(21_000)] == [3, 6]
    assert [each.cell for each in score.worth_another_look(40_000)][2:] == [None]


def test_clicking_at_once_on_any_cell_beside_a_number_scores_badly():
    def blind_run(dice):
        score = SprintScore(SEED)
        while True:
            position = score.puzzle.position
            cells, around = position.cells, neighbours(position.size)
            beside = [at for at in range(64) if any(cells[it] < COVERED for it in around[at])]
            cell = dice.choice([at for at in beside if cells[at] == COVERED])
            if not score.answer(cell, score.shown_ms + 100):
                return score.solved

    assert fmean(blind_run(Random(seed)) for seed in range(50)) < 5


def test_days_and_weeks_change_in_the_clubs_time_zone():
    tokyo = Schedule((ZonePeriod(date.min, "Asia/Tokyo"),))
    starts = [period.start(tokyo, NOON + timedelta(hours=4)) for period in Period]
    assert starts == [*(datetime(2026, 3, day, 15, tzinfo=UTC) for day in (4, 1)), None]


def test_a_pattern_has_figures_only_with_enough_answers():
    few, enough = skill_of("++++"), skill_of("+++-+")
    assert (few.accuracy, few.time_ms, enough.trend) == (None, None, None)
    assert (enough.accuracy, enough.time_ms) == (0.8, 2000)
    assert [skill_of(it).trend for it in ("--++++++++", "++++++++--", "+" * 10)] == [1, -1, 0]
    assert Skill([*skill_of("+" * 5, 4000).attempts, *skill_of("+" * 5).attempts]).trend == 1


def test_ten_positions_go_to_what_is_weak_or_due():
    profile = dict.fromkeys(Pattern, skill_of("+" * 10))
    assert {each.reason for each in plan_session(profile, NOON)} == {Reason.UPKEEP}
    profile[Pattern.HOLE] = skill_of("+-" * 5)
    profile[Pattern.ONE_TWO] = skill_of("+" * 10, due_at=NOON)
    profile[Pattern.ONE_ONE] = skill_of("+" * 10, due_at=NOON + timedelta(1))
    profile[Pattern.PAIR] = Skill()
    assert plan_session(profile, NOON) == [
        (Pattern.HOLE, Reason.WEAK, 6),
        (Pattern.ONE_TWO, Reason.DUE, 3),
        (Pattern.PAIR, Reason.UNTRIED, 1),
    ]


def test_a_lesson_comes_due_at_growing_intervals_and_sooner_after_a_lapse():
    memory, gaps = first_memory(NOON), []
    assert memory.after(is_right=True, moment=NOON + timedelta(1)) == memory
    for is_right in (True, True, True, False):
        gaps.append((memory.due_at - memory.reviewed_at).days)
        memory = memory.after(is_right=is_right, moment=memory.due_at)
    assert 0 < gaps[0] < gaps[1] < gaps[2] < gaps[3]
    assert (memory.due_at - memory.reviewed_at).days < gaps[1]


def test_a_good_sprint_masters_the_easy_patterns_that_it_never_missed():
    assert mastered_in(score_of("+" * 14)) == set()
    mastered = mastered_in(score_of("+++-" + "+" * 18))
    assert {Pattern.ONE_NUMBER, Pattern.ONE_TWO_ONE, Pattern.HOLE} <= mastered
    assert mastered.isdisjoint({Pattern.CORNER, Pattern.REDUCTION})
