"""The analysis board in a real pty: the odds after a change, and input while the solver works."""

import time
from functools import partial

import pyte

from minesweeper_textual.coach.findings import Findings
from minesweeper_textual.engine.geometry import distance
from minesweeper_textual.engine.sketch import Sketch
from minesweeper_textual.formats.position_code import position_code_of
from tests.benchmarks.report import figure, p99
from tests.benchmarks.terminal import game
from tests.support.games import EXPERT
from tests.support.oracle import stuck_positions
from tests.support.terminal import DOWN, LEFT, RIGHT, UNKNOWN_TO_PYTE, UP

POSITIONS = 100
QUIET_SECONDS = 0.1


class Watcher:
    """It emulates the terminal only once that is quiet, so that emulating is not timed."""

    def __init__(self, terminal):
        self.terminal, self.screen = terminal, pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)

    def until(self, keys, holds):
        """Milliseconds from some keys to the output after which something holds of the screen."""
        start, elapsed = time.perf_counter(), None
        self.terminal.send(keys)
        while elapsed is None:
            assert time.perf_counter() - start < 20, "\n".join(self.screen.display)
            chunks = []
            while chunk := self.terminal.read(QUIET_SECONDS):
                chunks.append((time.perf_counter(), chunk))
            for arrival, chunk in chunks:
                self.stream.feed(UNKNOWN_TO_PYTE.sub(b"", chunk))
                if elapsed is None and holds(" ".join(self.screen.display)):
                    elapsed = 1000 * (arrival - start)
        self.terminal.output = b""
        return elapsed


def beside_the_best_guess(found):
    """The nearest other cell in doubt, and the keys that go there from the guess."""
    guess, size = found.best_move().cell, found.position.size
    others = [cell for cell, risk in found.risks.items() if risk < 1 and cell != guess]
    cell = min(others, key=partial(distance, size, guess))
    down, across = cell // size.width - guess // size.width, cell % size.width - guess % size.width
    return cell, DOWN * down + UP * -down + RIGHT * across + LEFT * -across


def tells_a_risk(text):
    return "This cell:" in text


def has_odds_but_tells_no_risk(text):
    return "✹ 100%" in text or "Point at a covered" in text


def run():
    """Each position has no safe cell. One cell gets its likeliest number, which is then undone.

    The line under the answer changes with that cell, and is painted in the same frame as the odds.
    """
    odds, inputs = [], []
    with game("analyse") as terminal:
        watcher = Watcher(terminal)
        watcher.until("", lambda text: "next move" in text)
        for sketch in map(Sketch.of, stuck_positions(EXPERT, POSITIONS)):
            cell, arrows = beside_the_best_guess(found := Findings(sketch))
            chances = found.numbers_under(cell)
            number = str(max(chances, key=chances.get))
            paste = f"\x1b[200~{position_code_of(sketch)}\x1b[201~"
            watcher.until(paste, lambda text: "Guess row" in text)
            watcher.until(arrows, tells_a_risk)
            odds.append(watcher.until(number, has_odds_but_tells_no_risk))
            odds.append(watcher.until("u", tells_a_risk))
            watcher.until(number, has_odds_but_tells_no_risk)
            terminal.send("u")
            time.sleep(0.01)  # The solver is now at work on the best guess.
            inputs.append(watcher.until("n", lambda text: "next move" in text))
    figure(f"odds after a change, p99 of {len(odds)}", p99(odds), "ms", 100)
    figure(f"a key while the solver works, p99 of {len(inputs)}", p99(inputs), "ms", 100)
