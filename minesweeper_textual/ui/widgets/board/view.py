"""The board: one widget that draws lines, and repaints only the cells that change."""

from asyncio import get_running_loop
from collections.abc import Collection, Iterable, Mapping

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Size
from textual.strip import Strip
from textual.widget import Widget

from minesweeper_textual.coach.hints import Hint, HintKind
from minesweeper_textual.engine.board import Board, Status
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.moves import NO_CELL
from minesweeper_textual.engine.position import COVERED, FLAG
from minesweeper_textual.language.labels import whole_percent
from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.text import padded
from minesweeper_textual.ui.widgets.board.tiles import (
    EXPLODED,
    MINE,
    WRONG_FLAG,
    Focus,
    Look,
    Mark,
    TilePainter,
)
from minesweeper_textual.ui.widgets.board.viewport import Viewport

_MOST_CELLS_REPAINTED_SINGLY = 60
_HINT_MARKS = {
    HintKind.SAFE: Mark.SAFE,
    HintKind.MINE: Mark.MINE,
    HintKind.WRONG_FLAG: Mark.WRONG_FLAG,
    HintKind.GUESS: Mark.GUESS,
}


def marks_for(hint: Hint, *, with_answer: bool = True) -> dict[Cell, Mark]:
    marks = dict.fromkeys(hint.numbers, Mark.NUMBER)
    if with_answer:
        marks |= dict.fromkeys(hint.derived, Mark.MINE) | {hint.cell: _HINT_MARKS[hint.kind]}
    return marks


class BoardView(Widget):
    ALLOW_SELECT = False

    def __init__(self, board: Board, painter: TilePainter) -> None:
        super().__init__()
        self.board = board
        self.painter = painter
        self.viewport = Viewport.fitting(board.size, Size(80, 18))
        self.cursor = 0
        self.hover = NO_CELL
        """The cell under the mouse, if the mouse moved last. It then stands in for the cursor."""
        self.marks: Mapping[Cell, Mark] = {}
        self.risks: Mapping[Cell, float] = {}
        self._pressed: set[Cell] = set()
        self.veil = ""
        self._drawn_as_over = board.is_over

    @property
    def aim(self) -> Cell:
        """The cell that a key acts on."""
        return self.cursor if self.hover == NO_CELL else self.hover

    def fit(self, room: Size) -> None:
        self.viewport = Viewport.fitting(self.board.size, room, small_cells=self.painter.ascii_only)
        self.viewport.follow(self.cursor)
        self.hover = NO_CELL
        self.refresh()

    def show(self, board: Board, cursor: Cell) -> None:
        """Take another board. Call ``fit`` next if its size differs."""
        self.board, self.cursor = board, cursor
        self.marks, self.risks, self._pressed = {}, {}, set()
        self._drawn_as_over = board.is_over
        self.refresh()

    def use(self, painter: TilePainter) -> None:
        if painter is not self.painter:
            self.painter = painter
            self.refresh()

    def repaint(self, cells: Collection[Cell]) -> None:
        was_over, self._drawn_as_over = self._drawn_as_over, self.board.is_over
        if len(cells) > _MOST_CELLS_REPAINTED_SINGLY or was_over != self.board.is_over:
            self.refresh()
        elif regions := [region for cell in cells if (region := self.viewport.region_of(cell))]:
            self.refresh(*regions)

    def move_cursor(self, cell: Cell) -> None:
        before = self.aim
        self.cursor, self.hover = cell, NO_CELL
        self.bring_into_view(cell)
        self.repaint({before, cell})

    def bring_into_view(self, cell: Cell) -> None:
        if self.viewport.follow(cell):
            self.refresh()

    def point_at(self, cell: Cell, pressed: set[Cell]) -> None:
        changed, aim, hover = pressed ^ self._pressed, self.aim, self.hover
        self.hover, self._pressed = cell, pressed
        if changed := changed if cell == hover else changed | {aim, self.aim}:
            # A turn later, so that a click's move is made first and one frame shows both.
            get_running_loop().call_soon(self.repaint, changed)

    def scroll_cells(self, columns: int, rows: int) -> None:
        if self.viewport.scroll(columns, rows):
            self.refresh()

    def set_marks(self, marks: Mapping[Cell, Mark]) -> None:
        before, self.marks = self.marks, marks
        if marks != before:
            self.repaint({*before, *marks})

    def set_risks(self, risks: Mapping[Cell, float]) -> None:
        if risks or self.risks:
            self.risks = risks
            self.refresh()

    def set_veil(self, text: str) -> None:
        """Hide the board behind a few words, or show it again with none."""
        if text != self.veil:
            self.veil = text
            self.refresh()

    def cell_at(self, screen_point: Offset) -> Cell:
        return self.viewport.cell_at(screen_point - self.region.offset)

    def render_line(self, y: int) -> Strip:
        view = self.viewport
        row, line = divmod(y - view.frame, view.tile.height)
        frame = Style(
            color=self.painter.palette.covered_dot, bgcolor=self.painter.palette.background
        )
        if not 0 <= row < view.rows:
            return Strip([Segment(self._frame_line(top=row < 0), frame)], view.size.width)
        if self.veil:
            segments = [self._hidden_line(y - view.frame)]
        else:
            lines = self.painter.lines
            segments = [lines(look, view.tile)[line] for look in self._looks(view.top + row)]
        if view.frame:
            arrows = row % 4 == view.rows // 2 % 4
            left = "◀" if arrows and view.left else "│"
            right = "▶" if arrows and view.left + view.columns < view.board_size.width else "│"
            segments = [Segment(left, frame), *segments, Segment(right, frame)]
        return Strip(segments, view.size.width)

    def _looks(self, row: int) -> Iterable[Look]:
        view, aim = self.viewport, self.aim
        first = row * view.board_size.width + view.left
        cells = range(first, first + view.columns)
        shown = map(
            self._after_the_end if self.board.is_over else self.board.cells.__getitem__, cells
        )
        for parity, (cell, value) in enumerate(zip(cells, shown, strict=True), row + view.left):
            focus = Focus.PRESSED if cell in self._pressed else None
            if cell == aim and not focus:
                focus = Focus.CURSOR if self.hover == NO_CELL else Focus.HOVER
            risk = self.risks.get(cell)
            percent = None if risk is None else whole_percent(risk)
            yield Look(value, bool(parity & 1), self.marks.get(cell), percent, focus)

    def _after_the_end(self, cell: Cell) -> int:
        board = self.board
        shown = board.cells[cell]
        if shown < COVERED or board.layout is None:
            return shown
        if cell not in board.layout.mines:
            return WRONG_FLAG if shown == FLAG else shown
        if cell in board.exploded:
            return EXPLODED
        return FLAG if shown == FLAG or board.status is Status.WON else MINE

    def _frame_line(self, *, top: bool) -> str:
        view = self.viewport
        hidden = view.top if top else view.board_size.height - view.top - view.rows
        width = view.size.width - 2
        more = tr("{count} more", count=hidden)
        label = f" {'▲' if top else '▼'} {more} " if hidden else ""
        if cell_len(label) > width:
            label = label[1]
        left, right = "╭╮" if top else "╰╯"
        return (
            left
            + ("─" * ((spare := width - cell_len(label)) // 2) + label)
            + "─" * (spare - spare // 2)
            + right
        )

    def _hidden_line(self, y: int) -> Segment:
        view, palette = self.viewport, self.painter.palette
        width = view.columns * view.tile.width
        text = self.veil if y == (view.rows * view.tile.height - 1) // 2 else ""
        style = Style(color=palette.text, bgcolor=palette.panel, bold=True)
        return Segment(padded(text, width, "centre"), style)
