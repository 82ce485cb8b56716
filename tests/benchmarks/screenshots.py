"""Reading screenshots: the time beside ``solve`` on text, and the share read in unseen skins.

The skins need the DejaVu and Noto CJK fonts.
"""

import random
import subprocess
from collections import Counter
from pathlib import Path
from statistics import median

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.formats.screenshot.reader import read_screenshot
from tests.benchmarks.report import figure, ratio, timed
from tests.support.games import EXPERT
from tests.support.screenshots import TUNED, UNSEEN, desktop, played, saved, screenshot, window
from tests.support.services import COMMAND


def solve(file):
    subprocess.run([*COMMAND, "solve", file, "--mines", "99"], check=True, capture_output=True)


def outcomes(skins, count):
    found, skins = Counter(), list(skins.values())
    for seed in range(count):
        position, data = screenshot(skins[seed % len(skins)], 10_000 + seed)
        try:
            reading = read_screenshot(data)
        except InputError:
            continue
        if not reading.doubtful:
            is_right = (reading.size[0], reading.cells) == (position.size.width, position.cells)
            found["right" if is_right else "wrong"] += 1
    return found


def run():
    position = played(EXPERT, rng := random.Random(3))
    picture = desktop((1920, 1080), rng)
    picture.paste(window(position, TUNED["grey"], 32), (400, 200))
    Path("desktop.png").write_bytes(saved(picture))
    Path("grid.txt").write_text(str(position))
    times = [[timed(solve, file)[0] for file in ("desktop.png", "grid.txt")] for _ in range(9)]
    ratio("solve, 1920x1080 / as text", *map(median, zip(*times, strict=True)), at_most=5)
    found = outcomes(UNSEEN, 500)
    figure("unseen skins, wholly right and sure", found["right"] / 5, "%", at_least=95)
    figure("unseen skins, accepted wrong", found["wrong"], "of 500", at_most=0)
