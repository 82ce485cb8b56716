"""The boards that the course teaches on: one small example of each pattern, and the tutorial."""

from minesweeper_textual.coach.explainer import Explainer
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.coach.steps import Explanation
from minesweeper_textual.engine.layout import Layout
from minesweeper_textual.engine.moves import Action, Move
from minesweeper_textual.engine.position import Position

# Rows, with "?" on the cell to explain, and the number of mines.
_EXAMPLES = {
    Pattern.ONE_NUMBER: ("#####/232?#/..1##/..1##", 5),
    Pattern.CORNER: ("..1?##/..1###/..1121/......", 3),
    Pattern.ONE_ONE: ("#####/##?##/1122#/...1#", 5),
    Pattern.ONE_TWO: ("#######/####?##/1112221/.......", 6),
    Pattern.ONE_TWO_ONE: ("###/#?#/121/...", 3),
    Pattern.ONE_TWO_TWO_ONE: ("####/?###/1221/....", 3),
    Pattern.REDUCTION: ("###/#?#/232/1F1/111", 4),
    Pattern.HOLE: ("######/##?###/##1###/11112#", 6),
    Pattern.TRIANGLE: ("#####/#?###/##1##/##11#", 4),
    Pattern.PAIR: ("######/##14?#/######/######", 7),
    Pattern.SUPPOSITION: ("######/######/#####2/###22F/###111", 6),
    Pattern.COUNTING: ("...1##/..12##/..1F2#/1112##/F1.1##", 4),
    Pattern.FIFTY_FIFTY: ("....1#/.1123#/.1F2FF/.11222", 4),
    Pattern.GUESS: ("1###/####/####/###2", 5),
}

TUTORIAL_LAYOUT = Layout.parse("""
    ....*..
    .......
    .......
    ...*..*
    *......
    ...*...
""")
TUTORIAL_MOVES = (
    (Move(Action.OPEN, 0), None),
    (Move(Action.FLAG, 24), 16),
    (Move(Action.OPEN, 18), 17),
    (Move(Action.CHORD, 23), None),
)
"""Each move that the tutorial asks for, with the number that shows why."""


def example_of(pattern: Pattern) -> tuple[Explainer, Explanation]:
    rows, mines = _EXAMPLES[pattern]
    explainer = Explainer(Position.parse(rows.replace("/", "\n").replace("?", "#"), mines))
    cell = rows.replace("/", "").find("?")
    return explainer, explainer.of(cell) if cell >= 0 else explainer.next_move(near=0)
