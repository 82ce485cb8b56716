"""A chart with axes: in pixels where the board has them, and otherwise in braille."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from itertools import chain, count, pairwise
from math import ceil, dist, floor
from operator import attrgetter
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events, getters
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from minesweeper_textual.art.charts import Marks, Point, chart_part
from minesweeper_textual.art.palettes import Palette
from minesweeper_textual.art.surfaces import Box
from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.look.artist import Artist

_PART_COLUMNS, _PART_ROWS = 12, 30
_MARGIN = 6
INSET = (0, 2, 0, _MARGIN + 1)
"""The padding that lines a widget up with the x axis of a plot above it."""
_LABEL_COLUMNS = 7
_DAY = 86_400
_CLOCK_STEPS = (60, 300, 900, 1800, 3600, 3 * 3600, 6 * 3600, 12 * 3600, _DAY, 2 * _DAY, 7 * _DAY)
Ticks = Callable[[float, float, int], dict[float, str]]
"""Gives the labels of round values between two ends, with at most that many steps."""
_BRAILLE_BITS = ((1, 2, 4, 64), (8, 16, 32, 128))


class Series(NamedTuple):
    label: str
    points: Sequence[Point]
    """From left to right."""
    colour: Callable[[Palette], str]
    is_joined: bool = True


accent, muted, good = map(attrgetter, ("accent", "muted", "good"))


def gold(palette: Palette) -> str:
    return palette.medals[0]


def _round_sizes(least_power: int) -> Iterator[float]:
    return (digit * 10.0**power for power in count(least_power) for digit in (1, 2, 5))


def _multiples(step: float, first: float, last: float) -> list[float]:
    return [step * at for at in range(ceil(first / step), floor(last / step) + 1)]


def in_seconds(first_ms: float, last_ms: float, most: int) -> dict[float, str]:
    step = next(each for each in _round_sizes(2) if last_ms - first_ms <= each * most)
    return {
        x: tr("{time} s", time=format(x / 1000, "g")) for x in _multiples(step, first_ms, last_ms)
    }


def in_dates(first: float, last: float, most: int) -> dict[float, str]:
    """For timestamps. The marks fall on whole minutes, hours or days of local time."""
    steps = chain(_CLOCK_STEPS, (_DAY * days for days in _round_sizes(1)))
    step = next(each for each in steps if last - first <= each * most)
    zone = datetime.fromtimestamp(last, UTC).astimezone().tzinfo
    offset = datetime.fromtimestamp(last, zone).utcoffset() or timedelta()
    shift = offset.total_seconds()
    xs = [x - shift for x in _multiples(step, first + shift, last + shift)] or [first]
    form = "%H:%M" if step < _DAY and xs[1:] else "%m-%d" if last - first < 300 * _DAY else "%Y-%m"
    moments = {x: datetime.fromtimestamp(x, zone) for x in xs}
    return {
        x: format(at, form if at.time() != time() or step >= _DAY else "%m-%d")
        for x, at in moments.items()
    }


def stepped(points: Sequence[Point]) -> list[Point]:
    """Each value holds until the next."""
    corners = (((x, before), (x, y)) for (_, before), (x, y) in pairwise(points))
    return [*points[:1], *(point for corner in corners for point in corner)]


@dataclass(frozen=True)
class _Axes:
    """Places are in columns and rows of the plotting area. Round values fall on whole rows."""

    columns: int
    rows: int
    span: Point
    low: float
    step: float
    steps: int

    @classmethod
    def around(cls, points: Sequence[Point], columns: int, rows: int) -> "_Axes":
        """Values that lie close together get an axis that reaches down a tenth of their size."""
        xs, ys = zip(*points, strict=True)
        high = max(ys) or 1
        low = min(*ys, 0.9 * high)
        sizes = _round_sizes(-2)
        most = max(min((rows - 1) // 2, 9), 2)
        step = next(each for each in sizes if ceil(high / each) - floor(low / each) <= most)
        first, last = floor(low / step), ceil(high / step)
        return cls(columns, rows, (min(xs), max(xs)), first * step, step, last - first)

    @property
    def rows_a_step(self) -> int:
        return (self.rows - 1) // self.steps

    def place(self, point: Point) -> Point:
        (first, last), (x, y) = self.span, point
        across = (x - first) / (last - first) if last > first else 0.5
        up = (y - self.low) / self.step * self.rows_a_step
        return 1.5 + across * (self.columns - 3), self.rows - 0.5 - up

    @property
    def levels(self) -> dict[int, str]:
        """By row, the label of each round value. None is wider than the margin."""
        return {
            self.rows - 1 - at * self.rows_a_step: _short(self.low + at * self.step)
            for at in range(self.steps + 1)
        }


def _short(value: float) -> str:
    """Three digits tell any two levels apart, since an axis spans a tenth of its top at least."""
    if value >= 10**6:
        return f"{value / 10**6:.3g}M"
    if value >= 10**4:
        return f"{value / 1000:.3g}k"
    return f"{value:.4g}"


class Plot(Widget):
    app = getters.app(MinesweeperApp)

    @dataclass
    class Pointed(Message):
        """A click, at the nearest of the points that may be chosen."""

        index: int

    def __init__(self) -> None:
        super().__init__()
        self._series: Sequence[Series] = ()
        self._ticks: Ticks = in_seconds
        self._choices: Sequence[Point] = ()
        self._chosen: Point | None = None
        self._notes: Sequence[tuple[float, str]] = ()
        self._axes: _Axes | None = None
        self._strips: tuple[object, list[Strip]] = (None, [])

    def show(
        self,
        series: Sequence[Series],
        ticks: Ticks,
        *,
        choices: Sequence[Point] = (),
        notes: Sequence[tuple[float, str]] = (),
    ) -> None:
        """``notes`` are single characters along the foot. Where two collide, the first stays."""
        self._series = [each for each in series if each.points]
        self._ticks, self._choices, self._notes = ticks, choices, notes
        self.choose(None)

    def choose(self, point: Point | None) -> None:
        self._chosen, self._strips = point, (None, [])
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        if (axes := self._axes) and self._choices:
            places = enumerate(map(axes.place, self._choices))
            click = (event.x - _MARGIN + 0.5, 2 * (event.y - 0.5))  # a row is twice a column
            _, nearest = min((dist(click, (x, 2 * y)), index) for index, (x, y) in places)
            self.post_message(self.Pointed(nearest))

    def render_line(self, y: int) -> Strip:
        if (key := (self.size, self.app.artist, self.app.palette)) != self._strips[0]:
            lines = (Strip(each).adjust_cell_length(self.size.width) for each in self._lines())
            self._strips = key, [each.apply_style(self.rich_style) for each in lines]
        strips = self._strips[1]
        return strips[y] if y < len(strips) else Strip.blank(self.size.width, self.rich_style)

    def _lines(self) -> Iterator[list[Segment]]:
        palette, artist = self.app.palette, self.app.artist
        has_legend = any(each.label for each in self._series)
        columns = self.size.width - _MARGIN - 1
        rows = self.size.height - 1 - has_legend - bool(self._notes)
        if not self._series or columns < 12 or rows < 3:
            self._axes = None
            yield [Segment(tr("Too small to plot.") * bool(self._series))]
            return
        points = [point for each in self._series for point in each.points]
        axes = self._axes = _Axes.around(points, columns, rows)
        faint, indent = Style(color=palette.muted), Segment(" " * _MARGIN)
        legend = [
            Segment(" " * (_MARGIN if columns > 50 else 1)),
            *(
                Segment(f"{'━' if joined else '•'} {label}  ", Style(color=colour(palette)))
                for label, _, colour, joined in self._series
                if label
            ),
        ]
        yield from [legend] * has_legend
        area = self._in_pixels(axes, artist) if artist else self._in_characters(axes, palette)
        for row, line in enumerate(area):
            yield [Segment(f"{axes.levels.get(row, ''):>{_MARGIN - 1}} ", faint), *line]
        if self._notes:
            notes = ((axes.place((x, 0))[0], text) for x, text in self._notes)
            yield [indent, Segment(_spaced(notes, columns), Style(bold=True))]
        ticks = self._ticks(*axes.span, max(columns // _LABEL_COLUMNS, 2))
        labels = ((axes.place((x, 0))[0], label) for x, label in ticks.items())
        yield [indent, Segment(_spaced(labels, columns), faint)]

    def _in_pixels(self, axes: _Axes, artist: Artist) -> Iterator[list[Segment]]:
        def pixel(point: Point) -> Point:
            x, y = axes.place(point)
            return round(x * across), round(y * down)

        (across, down), palette, marks = artist.gallery.cell, artist.skin.palette, []
        for _, points, colour, is_joined in self._series:
            seen = list(dict.fromkeys(map(pixel, points)))
            dot = down * (0.36 if len(seen) < 400 else 0.2)
            marks.append(Marks(seen, colour(palette), down * 0.13 if is_joined else dot, is_joined))
        for colour_of_ring, size in (
            (palette.text, 0.8),
            (palette.panel, 0.55),
            (palette.text, 0.3),
        ):
            chosen = [pixel(self._chosen)] if self._chosen else []
            marks.append(Marks(chosen, colour_of_ring, down * size, False))
        grid = [round((row + 0.5) * down) for row in axes.levels]
        for top in range(0, axes.rows, _PART_ROWS):
            rows, parts = min(axes.rows - top, _PART_ROWS), []
            for left in range(0, axes.columns, _PART_COLUMNS):
                columns = min(axes.columns - left, _PART_COLUMNS)
                box = Box(left * across, top * down, (left + columns) * across, (top + rows) * down)
                parts.append(artist.drawing(chart_part(box, grid, marks, palette), columns, rows))
            yield from map(list, zip(*parts, strict=True))

    def _in_characters(self, axes: _Axes, palette: Palette) -> Iterator[list[Segment]]:
        cells = {(0, y): Segment("┤" if y in axes.levels else "│") for y in range(axes.rows)}
        for _, points, colour, is_joined in self._series:
            style, bits = Style(color=colour(palette)), dict[tuple[int, int], int]()
            dots = [(int(2 * x), int(4 * y)) for x, y in map(axes.place, points)]
            for x, y in _joined(list(dict.fromkeys(dots))) if is_joined else dots:
                bits[x // 2, y // 4] = bits.get((x // 2, y // 4), 0) | _BRAILLE_BITS[x % 2][y % 4]
            for at, value in bits.items():
                if cells.get(at, Segment("")).text != "•":
                    cells[at] = Segment(chr(0x2800 + value) if is_joined else "•", style)
        if self._chosen:
            column, row = map(int, axes.place(self._chosen))
            cells[column, row] = Segment("◆", Style(bold=True))
        for row in range(axes.rows):
            yield [cells.get((column, row), Segment(" ")) for column in range(axes.columns)]


def _joined(dots: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    for (x, y), (to_x, to_y) in pairwise(dots):
        steps = max(abs(to_x - x), abs(to_y - y))
        for step in range(steps + 1):
            yield x + round((to_x - x) * step / steps), y + round((to_y - y) * step / steps)


def _spaced(labels: Iterator[tuple[float, str]], width: int) -> str:
    """Each is centred on its place, and left out if it would touch an earlier one."""
    cells = [" "] * width
    for x, label in labels:
        size = cell_len(label)
        start = max(min(int(x) - size // 2, width - size), 0)
        if set(cells[max(start - 1, 0) : start + size + 1]) == {" "}:
            cells[start : start + size] = [label, *[""] * (size - 1)]
    return "".join(cells)
