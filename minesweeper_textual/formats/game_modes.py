"""The numbers by which EVF and RMV name a game's rules, and the refusals of other rules."""

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.layout import Mode

KNOWN_BOARD = 1
MODE_CODES = {Mode.CLASSIC: 0, Mode.OPENING: 4, Mode.NO_GUESS: 5}

_MODES = dict.fromkeys(range(4), Mode.CLASSIC) | {
    4: Mode.OPENING,
    5: Mode.NO_GUESS,
    6: Mode.NO_GUESS,
}
# The names are the specification's.
_WHERE_MINES_MOVE = {
    7: "Weak Solvable",
    8: "To Be Solvable",
    9: "Strong Guessable",
    10: "Weak Guessable",
}
_RECURSIVE = {
    11: "Chording Recursive",
    12: "Flag Recursive",
    13: "Chording Flag Recursive",
    14: "Solvable Chording Recursive",
    15: "Solvable Flag Recursive",
    16: "Solvable Chording Flag Recursive",
}


def mode_of(code: int) -> Mode:
    if code in _WHERE_MINES_MOVE:
        raise mines_move(_WHERE_MINES_MOVE[code])
    if code not in _MODES:
        raise other_rules(_RECURSIVE.get(code, code))
    return _MODES[code]


def mines_move(mode: str) -> InputError:
    return InputError(
        "It was played in a mode where mines move ({mode}), so it cannot be judged.", mode=mode
    )


def other_rules(mode: str | int) -> InputError:
    return InputError("It was played by other rules (game mode {mode}).", mode=mode)
