"""A line of things to click: the menu above the board, tabs, and the keys below."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from textual import events, getters
from textual.content import Content
from textual.geometry import Region, Size
from textual.widget import Widget

from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.input.messages import Chosen
from minesweeper_textual.ui.look.text import padded

_LEAST_KEY_WIDTH = 6


@dataclass(frozen=True)
class Item:
    command: str
    label: str
    key: str = ""
    is_on: bool = False
    is_quiet: bool = False

    def content(self, *, hovered: bool, is_minor: bool = False) -> Content:
        key = f"{self.key} " if self.key and self.label else self.key
        if self.is_on and is_minor:
            return Content.assemble(" ", (key + self.label, "bold underline $accent"), " ")
        if self.is_on:
            return Content.styled(f" {key}{self.label} ", "bold reverse $accent")
        label = (
            self.label,
            "underline" if hovered else "$text-muted" * (self.is_quiet or is_minor),
        )
        return Content.assemble(" ", (key, "bold $accent"), label, " ")

    def key_cap(self, width: int) -> list[Content]:
        """Three rows, for a finger. Its last column and a sliver of its first row are the gap."""
        face, ink = ("$accent", "$background") if self.is_on else ("$key-face", "$foreground")
        rows = (("▔" * width, "$background"), (self.label, f"bold {ink}"), ("", ink))
        return [
            Content.styled(padded(text, width - 1, "centre"), f"{style} on {face}") + " "
            for text, style in rows
        ]


GAP = Item("", "")
"""What follows it is set against the right edge."""


class ActionBar(Widget):
    """On a touch screen every item is a large key, on as many lines as that takes.

    Elsewhere there is one line. If the items do not all fit, the last stays and those before it go.
    """

    app = getters.app(MinesweeperApp)

    def __init__(self, *, name: str = "") -> None:
        super().__init__(classes=name)
        self.least_lines = 1
        """For a touch screen, where a change in the number of lines would move the board."""
        self._items: Sequence[Item] = ()
        self._hovered: Item | None = None

    def show(self, items: Sequence[Item]) -> None:
        if items != self._items:
            self._items = items
            self.refresh(layout=self.app.client.is_touch)

    def label_of(self, command: str) -> str:
        return next((each.label.strip() for each in self._items if each.command == command), "")

    def region_of(self, command: str) -> Region | None:
        """Where on the screen a command's item is, if it is shown."""
        placed = (
            region for region, item in self._placed(self.size.width) if item.command == command
        )
        return next((region.translate(self.region.offset) for region in placed), None)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max((region.bottom for region, _ in self._placed(width)), default=1)

    def render(self) -> Content:
        lines = [Content()] * self.size.height
        for region, item in self._placed(self.size.width):
            hovered = item == self._hovered
            rows = (
                item.key_cap(region.width)
                if self.app.client.is_touch
                else [item.content(hovered=hovered, is_minor=self.has_class("levels"))]
            )
            for y, row in zip(range(region.y, len(lines)), rows, strict=False):
                lines[y] += Content(" " * (region.x - lines[y].cell_length)) + row
        return Content("\n").join(lines)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(self._item_at(event))

    def on_leave(self) -> None:
        self._hover(None)

    def on_click(self, event: events.Click) -> None:
        if event.button == 1 and (item := self._item_at(event)) and item.command:
            self.post_message(Chosen(item.command))

    def _hover(self, item: Item | None) -> None:
        if item != self._hovered:
            self._hovered = item
            self.refresh()

    def _item_at(self, event: events.MouseEvent) -> Item | None:
        placed = self._placed(self.size.width)
        return next((item for region, item in placed if region.contains_point(event.offset)), None)

    def _placed(self, width: int) -> list[tuple[Region, Item]]:
        return (
            _as_keys([each for each in self._items if each != GAP], width, self.least_lines)
            if self.app.client.is_touch
            else _in_one_line(self._items, width)
        )


def _in_one_line(items: Sequence[Item], width: int) -> list[tuple[Region, Item]]:
    sized = [(item.content(hovered=False).cell_length, item) for item in items]
    while (spare := width - sum(across for across, _ in sized)) < 0 and len(sized) > 1:
        del sized[-2]
    placed, x = [], 0
    for across, item in sized:
        placed.append((Region(x, 0, across, 1), item))
        x += across + max(spare, 0) * (item == GAP)
    return placed


def _in_lines(items: Sequence[Item], width: int) -> list[list[tuple[int, Item]]]:
    lines: list[list[tuple[int, Item]]] = []
    for item in items:
        needed = max(cell_len(item.label) + 1, _LEAST_KEY_WIDTH)
        if not lines or sum(across for across, _ in lines[-1]) + needed > width:
            lines.append([])
        lines[-1].append((needed, item))
    return lines


def _evened(line: list[tuple[int, Item]], width: int) -> list[tuple[int, Item]]:
    """Keys are all as wide as the widest, where that leaves it a margin."""
    widest = max(across for across, _ in line)
    has_room = (widest + 2) * len(line) <= width
    return [(widest, item) for _, item in line] if has_room else line


def _as_keys(items: Sequence[Item], width: int, least_lines: int) -> list[tuple[Region, Item]]:
    """On the fewest lines, shared out as evenly as they can be."""
    fewest = max(len(_in_lines(items, width)), least_lines)
    tries = (_in_lines(items, narrower) for narrower in range(width + 1))
    lines = next(lines for lines in tries if len(lines) <= fewest)
    placed = []
    for row, line in enumerate(_evened(each, width) for each in lines):
        spare, x = max(width - sum(across for across, _ in line), 0), 0
        for index, (needed, item) in enumerate(line):
            across = needed + (spare + index) // len(line)
            placed.append((Region(x, 3 * row, across, 3), item))
            x += across
    return placed
