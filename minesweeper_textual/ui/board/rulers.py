"""Row and column numbers beside the board, for when words name a cell."""

from textual.content import Content
from textual.widget import Widget

from minesweeper_textual.art.skins import Skin
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.ui.board.view import BoardView

_NAMED_STYLE = "bold reverse $accent"


class Ruler(Widget):
    def __init__(self, view: BoardView) -> None:
        super().__init__()
        self._view = view
        self._named: Cell | None = None
        self.visible = False

    def point_out(self, cell: Cell | None) -> None:
        """It shows only while a cell is named."""
        if cell != self._named:
            self._named, self.visible = cell, cell is not None
            self.refresh()

    @property
    def _named_place(self) -> tuple[int, int]:
        return divmod(self._named or 0, self._view.board.size.width)


class RowRuler(Ruler):
    def render(self) -> Content:
        view, lines = self._view.viewport, []
        for row in range(view.top, view.top + view.rows):
            style = _NAMED_STYLE if row == self._named_place[0] else ""
            tile = [Content()] * view.tile.height
            tile[(view.tile.height - 1) // 2] = Content.styled(
                str(row + view.board_size.origin[0]).rjust(self.size.width), style
            )
            lines += tile
        return Content("\n").join(lines)


class ColumnRuler(Ruler):
    def lie_on(self, frame: Skin | None) -> None:
        """Take the colours of the drawn frame that it covers, if there is one."""
        self.styles.background = frame.case if frame else None
        self.styles.color = frame.lettering if frame else None

    def render(self) -> Content:
        """Numbers that would touch are left out. The named one comes first, then the round ones."""
        view, named = self._view.viewport, self._named_place[1]
        line, lit = " " * (view.columns * view.tile.width), (0, 0)
        columns = range(view.left, view.left + view.columns)
        first = view.board_size.origin[1]
        for col in sorted(columns, key=lambda col: (col != named, (col + first) % 5 > 0)):
            label = str(col + first)
            start = (col - view.left) * view.tile.width + max(
                (view.tile.width - len(label)) // 2, 0
            )
            start = min(start, len(line) - len(label))
            end = start + len(label)
            if line[max(start - 1, 0) : end + 1].isspace():
                line = line[:start] + label + line[end:]
                lit = (start, end) if col == named else lit
        return Content(line).stylize(_NAMED_STYLE, *lit)
