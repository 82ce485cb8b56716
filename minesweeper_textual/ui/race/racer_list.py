"""A race's players, a line each: place, name, a bar, and a time or points."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual import getters
from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive
from textual.widget import Widget

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.language.races import RacerLine
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.look.text import padded, place_mark
from minesweeper_textual.ui.look.widths import room_for

_PLACE_WIDTH, _FIGURE_WIDTH = 4, 8
_LEAST_BAR_WIDTH, _LEAST_NAME_WIDTH = 5, 10
_BAR_COLOURS = {None: "$accent", Result.WON: "$success", Result.LOST: "$error"}


class RacerList(Widget):
    """With too few rows for everyone, the last goes to this player."""

    app = getters.app(MinesweeperApp)
    lines: reactive[Sequence[RacerLine]] = reactive(())

    def watch_lines(self, before: Sequence[RacerLine], lines: Sequence[RacerLine]) -> None:
        self.refresh(layout=len(lines) != len(before))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines)

    def render(self) -> Content:
        shown, rest = list(self.lines[: self.size.height]), self.lines[self.size.height :]
        shown[-1:] = [line for line in rest if self._is_own(line)] or shown[-1:]
        names = max((room_for(line.name) for line in shown), default=0)
        points = max((cell_len(line.points) for line in shown), default=0)
        return Content("\n").join(self._line(line, names, points and points + 2) for line in shown)

    def _is_own(self, line: RacerLine) -> bool:
        return line.player_id == self.app.account.id

    def _line(self, line: RacerLine, longest_name: int, points_width: int) -> Content:
        style = "bold $accent" if self._is_own(line) else ""
        if line.place is None:
            name = padded(line.name, longest_name) if line.figure else line.name
            mark = ("●".rjust(_PLACE_WIDTH), "$success")
            return Content.assemble(mark, " ", (name, style), "  ", (line.figure, "$text-muted"))
        points = padded(line.points, points_width, "right")
        room = max(self.size.width - _PLACE_WIDTH - cell_len(points) - 2, 0)
        has_figure = not points or room - _FIGURE_WIDTH >= min(longest_name, _LEAST_NAME_WIDTH)
        room = max(room - _FIGURE_WIDTH * has_figure, 0)
        # In a round the bars matter most, and in the standings the names.
        name_width = min(longest_name, max(room - _LEAST_BAR_WIDTH * (not points), 1))
        name = Content(line.name).truncate(name_width, ellipsis=True).plain
        return Content.assemble(
            place_mark(line.place, _PLACE_WIDTH),
            " ",
            (padded(name, name_width), style),
            " ",
            _bar(line, room - name_width),
            (padded(line.figure, _FIGURE_WIDTH * has_figure, "right"), style),
            (points, "bold"),
        )


def _bar(line: RacerLine, width: int) -> Content:
    if width < _LEAST_BAR_WIDTH or not line.figure:
        return Content(" " * width)
    filled, colour = int(width * line.progress), _BAR_COLOURS.get(line.result, "$text-muted")
    return Content.assemble(("━" * filled, colour), ("·" * (width - filled), "$text-muted"))
