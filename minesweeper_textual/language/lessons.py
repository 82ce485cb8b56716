"""The words of the course: each pattern's name and idea, and the tutorial's script."""

from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.language.translation import gettext_noop, tr

_LESSONS = {
    Pattern.ONE_NUMBER: (
        gettext_noop("one number"),
        gettext_noop(
            "A number with no cell to spare shows mines. A number that has all its mines shows"
            " safe cells. Most of a game is these two, in turn."
        ),
    ),
    Pattern.CORNER: (
        gettext_noop("corner 1"),
        gettext_noop(
            "A 1 on the corner of a covered area touches only the corner cell, so that is a mine."
            " It is the first thing to look for."
        ),
    ),
    Pattern.ONE_ONE: (
        "1-1",
        gettext_noop(
            "Two 1s run along a wall, from its end. The first one's mine satisfies the second too,"
            " so the third cell is safe."
        ),
    ),
    Pattern.ONE_TWO: (
        "1-2",
        gettext_noop(
            "A 1 is beside a 2, along a wall. They can share only one mine, so the cell beyond"
            " the 2 is a mine, and the cell beyond the 1 is safe."
        ),
    ),
    Pattern.ONE_TWO_ONE: (
        "1-2-1",
        gettext_noop(
            "This is a 1-2 read from both sides. The mines face the two 1s, and every other cell"
            " beside them is safe."
        ),
    ),
    Pattern.ONE_TWO_TWO_ONE: (
        "1-2-2-1",
        gettext_noop(
            "This is a 1-2 at each end. The mines face the two 2s, and every other cell beside"
            " them is safe."
        ),
    ),
    Pattern.REDUCTION: (
        gettext_noop("reduction"),
        gettext_noop(
            "Take the known mines off each number, and look again. Here 2-3-2, less one flag"
            " each, is 1-2-1."
        ),
    ),
    Pattern.HOLE: (
        gettext_noop("hole"),
        gettext_noop(
            "A number in a gap in a wall shares both sides of the gap with the number in front of"
            " it. If they need the same, the cells behind the gap are safe."
        ),
    ),
    Pattern.TRIANGLE: (
        gettext_noop("triangle"),
        gettext_noop(
            "Round a corner, two numbers can share three cells. Compare what they need, just as"
            " you would along a wall."
        ),
    ),
    Pattern.PAIR: (
        gettext_noop("two numbers"),
        gettext_noop(
            "Any two numbers that share cells can be compared. If one needs more than the other"
            " lets it share, the rest are in its own cells."
        ),
    ),
    Pattern.SUPPOSITION: (
        gettext_noop("supposing"),
        gettext_noop(
            "When no two numbers are enough, suppose that a cell is a mine and play on in your"
            " head. If a number breaks, the cell is safe."
        ),
    ),
    Pattern.COUNTING: (
        gettext_noop("counting"),
        gettext_noop(
            "Near the end, read the counter. If numbers that share no cell need every mine that"
            " is left, all the other cells are safe."
        ),
    ),
    Pattern.FIFTY_FIFTY: (
        gettext_noop("50/50"),
        gettext_noop(
            "Two cells share one mine, and no number can ever tell them apart. Guess at once:"
            " waiting cannot help, and it saves time if you lose."
        ),
    ),
    Pattern.GUESS: (
        gettext_noop("guessing"),
        gettext_noop(
            "With nothing safe, compare risks. One mine in five cells beats one in two, and cells"
            " far from any number share the mines that are left."
        ),
    ),
}
TUTORIAL_SCRIPT = (
    gettext_noop("Mines are hidden under some of these cells. Open the marked cell."),
    gettext_noop(
        "Each number counts the mines in the eight cells around it. A is 1 and touches only one"
        " covered cell, so that is a mine. Flag it."
    ),
    gettext_noop(
        "A is 1 and already touches your flag, so its other cells are safe. Open the marked one."
    ),
    gettext_noop(
        "A is 1 and has its flag too. Open the number itself, and all its other cells open at"
        " once. That is a chord."
    ),
    gettext_noop(
        "Now finish the board: open every cell that is not a mine. Here a mistake costs nothing."
    ),
)


def pattern_name(pattern: Pattern) -> str:
    return tr(_LESSONS[pattern][0])


def idea_of(pattern: Pattern) -> str:
    return tr(_LESSONS[pattern][1])


def missed(pattern: Pattern) -> str:
    return tr("The pattern missed: {pattern}.", pattern=pattern_name(pattern))
