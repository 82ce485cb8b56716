"""The words of the help: the rules by example, the gestures, and the game's terms."""

from minesweeper_textual.language.translation import gettext_noop

EXAMPLE = (
    gettext_noop("A is 1 and touches only one covered cell, so that is a mine. It has a flag."),
    gettext_noop("B is 1 and touches that flag, so its other covered cell is safe to open."),
)
MOUSE = {
    gettext_noop("Click"): gettext_noop("Opens a covered cell."),
    gettext_noop("Right-click"): gettext_noop("Places a flag, or takes it away."),
    gettext_noop("Click a number"): gettext_noop(
        "Chords: if it has all its flags, the other cells around it open."
    ),
    gettext_noop("Middle click"): gettext_noop(
        "Chords too, as do left and right together, and Shift+click in a browser."
    ),
    gettext_noop("Ctrl+click"): gettext_noop("Flags, as does any click in flag mode."),
    gettext_noop("Wheel"): gettext_noop(
        "Scrolls a large board or a list. With Ctrl or Shift, a board scrolls sideways."
    ),
}
TOUCH = {
    gettext_noop("Tap"): gettext_noop("Opens a covered cell."),
    gettext_noop("Press and hold"): gettext_noop("Places a flag, or takes it away."),
    gettext_noop("Tap a number"): gettext_noop(
        "Chords: if it has all its flags, the other cells around it open."
    ),
    gettext_noop("Drag"): gettext_noop("Moves a large board, or scrolls a list."),
    gettext_noop("Pinch"): gettext_noop("Zooms the board in or out."),
}
SWITCH = {
    gettext_noop("The switch"): gettext_noop("With it on Flag, a tap flags and a hold opens."),
}
STATUS = {
    gettext_noop("The face"): gettext_noop("Starts a new game."),
    gettext_noop("The clock"): gettext_noop("Pauses the game."),
}
TERMS = {
    gettext_noop("Chord"): gettext_noop(
        "To open all the cells around a number that has its flags, in one click."
    ),
    gettext_noop("Opening"): gettext_noop(
        "An area with no mine beside it, which opens all at once with the numbers at its edge."
    ),
    "3BV": gettext_noop("The fewest clicks that clear a board without chords. More is harder."),
    "3BV/s": gettext_noop("3BV cleared per second: your speed, whatever the board."),
    gettext_noop("Efficiency"): gettext_noop(
        "3BV per click. Good chords take it over 100%. Other programs call it IOE."
    ),
    gettext_noop("Ghost"): gettext_noop(
        "An earlier win that you race against. It tells you nothing about your mines."
    ),
    gettext_noop("Ranked"): gettext_noop(
        "A win on a fresh random board or a first try at the daily, with no help, and not by the"
        " first click alone. It goes on the leaderboard."
    ),
    gettext_noop("Practice"): gettext_noop(
        "A game that cannot be ranked, such as one with a hint or an undo, or on a known board."
    ),
    gettext_noop("Classic"): gettext_noop(
        "The mode in which only the first cell is sure to be safe."
    ),
    gettext_noop("Clear start"): gettext_noop("The mode in which the first cell is an opening."),
    gettext_noop("No-guess"): gettext_noop("The mode in which logic alone can clear the board."),
}
