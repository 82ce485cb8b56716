"""The words of the course: each pattern's name and idea, and the tutorial's script."""

from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.language.translation import later, tr

_LESSONS = {
    Pattern.ONE_NUMBER: (
        later("one number"),
        later(
            "A number with no cell to spare shows mines. A number that has all its mines shows"
            " safe cells. Most of a game is these two, in turn."
        ),
    ),
    Pattern.CORNER: (
        later("corner 1"),
        later(
            "A 1 on the corner of a covered area touches only the corner cell, so that is a mine."
            " It is the first thing to look for."
        ),
    ),
    Pattern.ONE_ONE: (
        "1-1",
        later(
            "Two 1s run along a wall, from its end. The first one's mine satisfies the second too,"
            " so the third cell is safe."
        ),
    ),
    Pattern.ONE_TWO: (
        "1-2",
        later(
            "A 1 is beside a 2, along a wall. They can share only one mine, so the cell beyond"
            " the 2 is a mine, and the cell beyond the 1 is safe."
        ),
    ),
    Pattern.ONE_TWO_ONE: (
        "1-2-1",
        later(
            "This is a 1-2 read from both sides. The mines face the two 1s, and every other cell"
            " beside them is safe."
        ),
    ),
    Pattern.ONE_TWO_TWO_ONE: (
        "1-2-2-1",
        later(
            "This is a 1-2 at each end. The mines face the two 2s, and every other cell beside"
            " them is safe."
        ),
    ),
    Pattern.REDUCTION: (
        later("reduction"),
        later(
            "Take the known mines off each number, and look again. Here 2-3-2, less one flag"
            " each, is 1-2-1."
        ),
    ),
    Pattern.HOLE: (
        later("hole"),
        later(
            "A number in a gap in a wall shares both sides of the gap with the number in front of"
            " it. If they need the same, the cells behind the gap are safe."
        ),
    ),
    Pattern.TRIANGLE: (
        later("triangle"),
        later(
            "Round a corner, two numbers can share three cells. Compare what they need, just as"
            " you would along a wall."
        ),
    ),
    Pattern.PAIR: (
        later("two numbers"),
        later(
            "Any two numbers that share cells can be compared. If one needs more than the other"
            " lets it share, the rest are in its own cells."
        ),
    ),
    Pattern.SUPPOSITION: (
        later("supposing"),
        later(
            "When no two numbers are enough, suppose that a cell is a mine and play on in your"
            " head. If a number breaks, the cell is safe."
        ),
    ),
    Pattern.COUNTING: (
        later("counting"),
        later(
            "Near the end, read the counter. If numbers that share no cell need every mine that"
            " is left, all the other cells are safe."
        ),
    ),
    Pattern.FIFTY_FIFTY: (
        later("50/50"),
        later(
            "Two cells share one mine, and no number can ever tell them apart. Guess at once:"
            " waiting cannot help, and it saves time if you lose."
        ),
    ),
    Pattern.GUESS: (
        later("guessing"),
        later(
            "With nothing safe, compare risks. One mine in five cells beats one in two, and cells"
            " far from any number share the mines that are left."
        ),
    ),
}
TUTORIAL_SCRIPT = (
    later("Mines are hidden under some of these cells. Open the marked cell."),
    later(
        "Each number counts the mines in the eight cells around it. A is 1 and touches only one"
        " covered cell, so that is a mine. Flag it."
    ),
    later(
        "A is 1 and already touches your flag, so its other cells are safe. Open the marked one."
    ),
    later(
        "A is 1 and has its flag too. Open the number itself, and all its other cells open at"
        " once. That is a chord."
    ),
    later(
        "Now finish the board: open every cell that is not a mine. Here a mistake costs nothing."
    ),
)


def pattern_name(pattern: Pattern) -> str:
    return tr(_LESSONS[pattern][0])


def idea_of(pattern: Pattern) -> str:
    return tr(_LESSONS[pattern][1])


def missed(pattern: Pattern) -> str:
    return tr("The pattern missed: {pattern}.", pattern=pattern_name(pattern))
