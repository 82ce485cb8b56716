from dataclasses import replace

import ms_toollib
import pytest
from hypothesis import given

from minesweeper_textual.analysis.follower import Follower
from minesweeper_textual.analysis.playback import Playback, steps_of
from minesweeper_textual.analysis.progress import Outcome, Progress
from minesweeper_textual.analysis.review import Review
from minesweeper_textual.analysis.statistics import statistics_of
from minesweeper_textual.analysis.verdicts import judge, judge_loss
from minesweeper_textual.engine import Layout
from minesweeper_textual.engine.moves import Action, Move
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.language import verdicts as language
from minesweeper_textual.solver.knowledge import Knowledge
from tests.support.games import NOON, SMALL, played_like_a_person, ranks, record_of, won
from tests.support.oracle import as_grid
from tests.support.strategies import layouts

TOSS = Layout.parse("..*\n...")


@given(layouts(side=9))
def test_3bv_matches_ms_toollib(layout):
    size = layout.size
    start = min(set(range(size.area)) - layout.mines)
    values = [-1 if cell in layout.mines else layout.numbers[cell] for cell in range(size.area)]
    theirs = ms_toollib.cal_bbbv(as_grid(values, size.width))
    assert statistics_of(record_of(layout, f"o{start}")).bbbv == theirs


def test_figures_of_a_lost_game():
    figures = statistics_of(record_of(SMALL, "o0 o0 f18 c14 o16"))
    assert (figures.bbbv, figures.solved_bbbv, figures.openings, figures.islands) == (4, 2, 1, 3)
    assert (figures.left, figures.right, figures.chord, figures.no_flag) == (3, 1, 1, False)
    assert (figures.bbbv_per_second, figures.efficiency) == (0.5, 0.4)
    assert figures.estimated_time_ms == 8000


def test_what_is_ranked():
    assert ranks(won())
    assert ranks(won(origin=Origin.DAILY))
    for origin in set(Origin) - {Origin.RANDOM, Origin.DAILY}:
        assert not ranks(won(origin=origin))
    for assist in ("h", "d", "w", "s", "e", "f16 u"):
        assert not ranks(record_of(SMALL, f"o0 {assist} o15 o17 o19"))
    assert not ranks(record_of(Layout.parse("..*"), "f2 o0"))


@pytest.mark.parametrize(
    ("layout", "script", "verdict", "risk", "words"),
    [
        (TOSS, "o0 o2", "forced-guess", 0.5, "50% risk; the safest on offer was 50%"),
        (TOSS, "o0 f5 c1", "forced-guess", 0.5, "by a chord"),
        (SMALL, "o0 o16", "known-mine", 1, "could have proved"),
        (SMALL, "o0 f15 c10", "known-mine", 1, "chord on a wrong flag"),
        (Layout.parse("*..."), "o1 o0", "needless-guess", 0.5, "while a cell was safe"),
        (Layout.parse("*..."), "o0", "first", 0.25, "First click"),
    ],
)
def test_the_verdict_on_a_loss(layout, script, verdict, risk, words):
    judgement = judge_loss(record_of(layout, script))
    assert (judgement.verdict, judgement.risk) == (verdict, risk)
    assert words in language.verdict(judgement)
    assert len(f"You lost. {language.verdict(judgement)}") <= 78


def test_a_forced_guess_names_the_safest_risk_and_not_its_own():
    judgement = judge_loss(record_of(Layout.parse("*.......*"), "o1 o0"))
    assert (judgement.risk, judgement.lowest_risk) == (0.5, pytest.approx(1 / 6))
    assert "50% risk; the safest on offer was 16.7%" in language.verdict(judgement)


def test_a_lucky_guess_is_judged_like_an_unlucky_one():
    review = Review.analysed(record_of(Layout.parse("*..."), "o1 o2"))
    assert [each.verdict for each in review.judgements.values()] == [
        "first",
        "needless-guess",
    ]
    assert (review.judgements[1].safe_cell, review.survival_chance) == (3, 0.5)


def test_playback_reaches_the_same_positions_both_ways():
    record = played_like_a_person(seed=1)
    steps = steps_of(record)
    playback = Playback(record, steps)
    forwards = [playback.position_at(index) for index in range(len(steps) + 1)]
    assert forwards[-1] == record.replay().position
    assert [playback.position_at(i) for i in range(len(steps), -1, -1)] == forwards[::-1]


@pytest.mark.parametrize("games", [0, 1, 100_000])
def test_progress_counts_wins_and_the_causes_of_losses(games):
    outcomes = [
        Outcome(game, NOON, "lost", False, 1, 0, "known-mine" if game % 4 == 1 else "forced-guess")
        if game % 2
        else Outcome(game, NOON, "won", True, 200_000 - game, 1.5, None)
        for game in range(games)
    ]
    progress = Progress(outcomes)
    assert (len(progress.timed_wins), progress.games) == ((games + 1) // 2, games)
    assert progress.unlucky_losses == progress.mistaken_losses == games // 4
    assert progress.best_time_ms == {0: None, 1: 200_000, 100_000: 100_002}[games]


@pytest.mark.parametrize("seed", range(6))
def test_following_a_game_gives_the_verdicts_of_judging_each_position_afresh(seed):
    record = played_like_a_person(seed=seed, blunder=0.1 * (seed % 2))
    *moves, last = record.moves
    undone = (*[Move(Action.UNDO)] * 3, *moves[-3:]) if len(moves) > 4 else ()
    review = Review.analysed(replace(record, moves=(*moves, *undone, last)))
    playback, follower = Playback(record, review.steps), Follower(record, review.steps)
    for index, judgement in review.judgements.items():
        position = playback.position_at(index)
        follower.advance_to(index)
        assert vars(follower.knowledge) == vars(Knowledge.of(position))
        assert judgement == judge(position, review.steps[index])
