"""The analysis board in a real pty: the odds after a change, and input while the solver works."""

import time

import pyte

from minesweeper_textual.coach.findings import Findings
from minesweeper_textual.engine.sketch import Sketch
from minesweeper_textual.formats.position_code import position_code_of
from tests.benchmarks.report import figure, p99
from tests.benchmarks.terminal import game
from tests.support.games import EXPERT
from tests.support.oracle import stuck_positions
from tests.support.terminal import UNKNOWN_TO_PYTE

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
            assert time.perf_counter() - start < 60, "\n".join(self.screen.display)
            chunks = []
            while chunk := self.terminal.read(QUIET_SECONDS):
                chunks.append((time.perf_counter(), chunk))
            for arrival, chunk in chunks:
                self.stream.feed(UNKNOWN_TO_PYTE.sub(b"", chunk))
                if elapsed is None and holds(" ".join(self.screen.display)):
                    elapsed = 1000 * (arrival - start)
        self.terminal.output = b""
        return elapsed


def run():
    """Each position has no safe cell. Its best guess gets its likeliest number, and is undone."""
    odds, inputs = [], []
    with game("analyse") as terminal:
        watcher = Watcher(terminal)
        watcher.until("", lambda text: "next move" in text)
        for sketch in map(Sketch.of, stuck_positions(EXPERT, POSITIONS)):
            found = Findings(sketch)
            chances = found.numbers_under(found.best_move().cell)
            paste = f"\x1b[200~{position_code_of(sketch)}\x1b[201~"
            watcher.until(paste, lambda text: "Guess row" in text)
            # The line about the cursor's cell is painted in the same frame as the odds.
            number = str(max(chances, key=chances.get))
            odds.append(watcher.until(number, lambda text: "Point at a covered" in text))
            odds.append(watcher.until("u", lambda text: "This cell:" in text))
            watcher.until(number, lambda text: "Point at a covered" in text)
            terminal.send("u")
            time.sleep(0.01)  # The solver is now at work on the best guess.
            inputs.append(watcher.until("n", lambda text: "next move" in text))
    figure(f"odds after a change, p99 of {len(odds)}", p99(odds), "ms", 100)
    figure(f"a key while the solver works, p99 of {len(inputs)}", p99(inputs), "ms", 100)
