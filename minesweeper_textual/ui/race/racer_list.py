"""A race's players, a line each: place, name, a bar, and a time or points."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual import getters
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.language.races import Lane
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.look.text import padded, place_mark

_PLACE_WIDTH, _FIGURE_WIDTH, _POINTS_WIDTH = 4, 8, 8
_LEAST_BAR_WIDTH = 5
_BAR_COLOURS = {None: "$accent", Result.WON: "$success", Result.LOST: "$error"}


class RaceLanes(Widget):
    """With too few rows for everyone, the last goes to this player."""

    ALLOW_SELECT = False
    app = getters.app(MinesweeperApp)
    _lanes: Sequence[Lane] = ()

    def show(self, lanes: Sequence[Lane]) -> None:
        before, self._lanes = self._lanes, lanes
        if lanes != before:
            self.refresh(layout=len(lanes) != len(before))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lanes)

    def render(self) -> Content:
        shown, rest = list(self._lanes[: self.size.height]), self._lanes[self.size.height :]
        shown[-1:] = [lane for lane in rest if self._is_own(lane)] or shown[-1:]
        longest = max((cell_len(lane.name) for lane in shown), default=0)
        return Content("\n").join(self._line(lane, longest) for lane in shown)

    def _is_own(self, lane: Lane) -> bool:
        return lane.player_id == self.app.account.id

    def _line(self, lane: Lane, longest_name: int) -> Content:
        style = "bold $accent" if self._is_own(lane) else ""
        if lane.place is None:
            return Content.assemble(("●".rjust(_PLACE_WIDTH), "$success"), " ", (lane.name, style))
        points = padded(lane.points, _POINTS_WIDTH * bool(lane.points), "right")
        room = max(self.size.width - _PLACE_WIDTH - _FIGURE_WIDTH - cell_len(points) - 2, 0)
        # In a round the bars matter most, and in the standings the names.
        name_width = min(longest_name, max(room - _LEAST_BAR_WIDTH * (not points), 1))
        name = (
            lane.name
            if cell_len(lane.name) <= name_width
            else padded(lane.name, name_width - 1) + "…"
        )
        return Content.assemble(
            place_mark(lane.place, _PLACE_WIDTH),
            " ",
            # In a style of its own, so that a name of doubtful width cannot shift the rest.
            (padded(name, name_width), f"{style} not italic"),
            " ",
            _bar(lane, room - name_width),
            (padded(lane.figure, _FIGURE_WIDTH, "right"), style),
            (points, "bold"),
        )


def _bar(lane: Lane, width: int) -> Content:
    if width < _LEAST_BAR_WIDTH or not lane.figure:
        return Content(" " * width)
    filled, colour = int(width * lane.progress), _BAR_COLOURS.get(lane.result, "$text-muted")
    return Content.assemble(("━" * filled, colour), ("·" * (width - filled), "$text-muted"))
