"""Playing and stepping through a replay, with no board and a clock that the test moves."""

import pytest

from minesweeper_textual.play import clock
from minesweeper_textual.ui.review.timeline import MISTAKE, Timeline


class Controls(Timeline):
    """Twenty moves, a second apart. A frame passes only when the test calls ``tick``."""

    def __init__(self):
        super().__init__(range(1000, 21_000, 1000), lambda: None)

    def set_interval(self, seconds, callback):
        self.tick = callback
        return self

    def stop(self):
        del self.tick

    def press(self, *commands):
        for command in commands:
            self.commands()[command]()


@pytest.mark.parametrize(
    ("commands", "reached"),
    [([], 4), (["faster"], 8), (["slower"], 2), (["slower"] * 9, 1), (["faster"] * 9, 20)],
)
def test_how_far_four_seconds_go_at_each_speed(monkeypatch, commands, reached):
    monkeypatch.setattr(clock, "now", lambda: 100)
    (controls := Controls()).press("play", *commands)
    monkeypatch.setattr(clock, "now", lambda: 104)
    controls.tick()
    assert (controls.index, controls.is_playing) == (reached, reached < 20)


@pytest.mark.parametrize(
    ("command", "stops"), [("next_mark", [5, 12, 20]), ("previous_mark", [12, 5, 0])]
)
def test_from_the_end_each_press_goes_on_to_another_mark(command, stops):
    controls = Controls()
    controls.marks = {5: MISTAKE, 12: MISTAKE}
    controls.press("to_end")
    assert [controls.press(command) or controls.index for _ in stops] == stops
