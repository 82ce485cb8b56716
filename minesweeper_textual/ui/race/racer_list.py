"""A race's players, a line each: place, name, a bar, and a time or points."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from textual import getters
from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive
from textual.widget import Widget

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.language.races import RacerLine, run_figure
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.look.text import padded, place_mark
from minesweeper_textual.ui.look.widths import room_for

_PLACE_WIDTH, _FIGURE_WIDTH = 4, 8
_LEAST_BAR_WIDTH, _LEAST_NAME_WIDTH = 5, 10
_WIDTH_WITHOUT_ROUNDS = 48
_BAR_COLOURS = {None: "$accent", Result.WON: "$success", Result.LOST: "$error"}


class RacerList(Widget):
    """With too few rows for everyone, the last goes to this player."""

    app = getters.app(MinesweeperApp)
    lines: reactive[Sequence[RacerLine]] = reactive(())

    def watch_lines(self, before: Sequence[RacerLine], lines: Sequence[RacerLine]) -> None:
        shapes = [(len(each), each[:1] and len(each[0].rounds)) for each in (before, lines)]
        self.refresh(layout=shapes[0] != shapes[1])

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines) + bool(self._rounds_shown(width))

    def _rounds_shown(self, width: int) -> int:
        """A wide list has a column for each round, under a row of their numbers."""
        count = len(self.lines[0].rounds) if self.lines else 0
        return count if count > 1 and width >= _WIDTH_WITHOUT_ROUNDS + count * _FIGURE_WIDTH else 0

    def render(self) -> Content:
        count = self._rounds_shown(self.size.width)
        height = self.size.height - bool(count)
        shown, rest = list(self.lines[:height]), self.lines[height:]
        shown[-1:] = [line for line in rest if self._is_own(line)] or shown[-1:]
        shown = _with_points_lined_up(shown)
        names = max((room_for(line.name) for line in shown), default=0)
        points = max((cell_len(line.points) for line in shown), default=0)
        width = self.size.width - count * _FIGURE_WIDTH
        rows = [
            self._line(line, width, names, points and points + 2)
            + _columns(run_figure(each.run) if each else "-" for each in line.rounds[:count])
            for line in shown
        ]
        numbers = Content(" " * width) + _columns(map(str, range(1, count + 1)))
        return Content("\n").join([numbers] * bool(count) + rows)

    def _is_own(self, line: RacerLine) -> bool:
        return line.player_id == self.app.account.id

    def _line(self, line: RacerLine, width: int, longest_name: int, points_width: int) -> Content:
        style = "bold $accent" if self._is_own(line) else ""
        mark = Content.styled("●".rjust(_PLACE_WIDTH), "$success")
        points = padded(f"  {line.points}", points_width)
        room = max(width - _PLACE_WIDTH - cell_len(points) - 2, 0)
        fits = not points or room - _FIGURE_WIDTH >= min(longest_name, _LEAST_NAME_WIDTH)
        has_figure = fits and bool(line.figure)
        room = max(room - _FIGURE_WIDTH * has_figure, 0)
        # In a round the bars matter most, and in the standings the names.
        is_racing = line.place is not None and not points
        name_width = min(longest_name, max(room - _LEAST_BAR_WIDTH * is_racing, 1))
        name = Content(line.name).truncate(name_width, ellipsis=True).plain
        return Content.assemble(
            place_mark(line.place, _PLACE_WIDTH) if line.place else mark,
            " ",
            (padded(name, name_width), style),
            " ",
            _bar(line, room - name_width),
            (padded(line.figure, _FIGURE_WIDTH * has_figure, "right"), style),
            (points, "bold"),
        )


def _with_points_lined_up(lines: list[RacerLine]) -> list[RacerLine]:
    """By their numbers, since a tie adds a total time after some."""
    digits = [len(line.points.partition(" ")[0]) for line in lines]
    return [
        line._replace(points=" " * (max(digits) - count) + line.points)
        for line, count in zip(lines, digits, strict=True)
    ]


def _columns(figures: Iterable[str]) -> Content:
    return Content.styled(
        "".join(padded(each, _FIGURE_WIDTH, "right") for each in figures), "$text-muted"
    )


def _bar(line: RacerLine, width: int) -> Content:
    if width < _LEAST_BAR_WIDTH or not (line.figure and line.place):
        return Content(" " * width)
    filled, colour = int(width * line.progress), _BAR_COLOURS.get(line.result, "$text-muted")
    return Content.assemble(("━" * filled, colour), ("·" * (width - filled), "$text-muted"))
