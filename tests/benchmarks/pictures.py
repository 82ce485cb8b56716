"""Expert at 140x44 through each outlet, beside an empty Textual app."""

from collections import defaultdict
from statistics import median

from tests.benchmarks.report import figure, ratio
from tests.benchmarks.terminal import empty_app, first_frame, game, interleaved, respond
from tests.support.terminal import KITTY, LEFT, RIGHT, XTERM

OUTLETS = {"characters": {}, "kitty": KITTY, "sixel": XTERM}
LAST_DRAWN = {"characters": "Quit", "kitty": "\U0010eeee", "sixel": "\x1bP9"}
SIZE = (140, 44)


def start_up():
    times = defaultdict(list)
    for _ in range(9):
        with empty_app() as app:
            times["empty"].append(first_frame(app))
        for name, answers in OUTLETS.items():
            with game("--level", "expert", answers=answers, size=SIZE) as app:
                times[name].append(first_frame(app, LAST_DRAWN[name]))
                app.send("q")
                app.wait_for_exit()
    for name in OUTLETS:
        ratio(f"first frame, {name}", median(times[name]), median(times["empty"]), 2.2)


def large(name):
    """Scrolling by half a screen, and an opening that fills the screen."""
    board = ("--width", 255, "--height", 255, "--mines", 3000, "--seed", 1)
    openings = []
    for attempt in range(5):
        database = {"MINESWEEPER_DATABASE_URL": f"sqlite:///{name}{attempt}.db"}
        with game(*board, answers=OUTLETS[name], size=SIZE, env=database) as app:
            first_frame(app, LAST_DRAWN[name]), app.read(1.5)
            openings.append(respond(app, " ")[0])
            wheel = [f"\x1b[<{button};60;20M" for button in (64, 65) * 15]
            scrolls = [respond(app, notch)[0] for notch in wheel]
    return median(openings), median(scrolls)


def run():
    start_up()
    for name, answers in OUTLETS.items():
        with (
            empty_app() as empty,
            game("--level", "expert", "--seed", 1, answers=answers, size=SIZE) as app,
        ):
            first_frame(empty), first_frame(app, LAST_DRAWN[name])
            respond(app, " g0")
            floor, move = interleaved((empty, "x"), (app, [RIGHT] * 29 + [LEFT] * 29))
            flag_floor, flag = interleaved((empty, "x"), (app, "f"))
        figure(f"cursor move, {name}, output", move[1], "B", 8000 if name == "sixel" else 500)
        ratio(f"cursor move, {name}", move[0], floor[0], 1.5)
        ratio(f"flag, {name}", flag[0], flag_floor[0], 2)
    plain = large("characters")
    for name in ("kitty", "sixel"):
        for deed, time, floor in zip(("opening", "scrolling"), large(name), plain, strict=True):
            ratio(f"{deed} on 255x255, {name} against characters", time, floor, 2)
