"""A line of things to click: the menu above the board, tabs, and the keys below."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget


@dataclass(frozen=True)
class Item:
    command: str
    label: str
    key: str = ""
    is_on: bool = False

    def content(self, *, hovered: bool) -> Content:
        key = f"{self.key} " if self.key else ""
        if self.is_on:
            return Content.styled(f" {key}{self.label} ", "bold reverse $accent")
        label = (self.label, "underline" if hovered else "")
        return Content.assemble(" ", (key, "bold $accent"), label, " ")


class Chosen(Message):
    """Asks the screen to run a command."""

    def __init__(self, command: str) -> None:
        super().__init__()
        self.command = command


class ActionBar(Widget):
    """When the items do not all fit, the last one stays and those before it go."""

    ALLOW_SELECT = False

    def __init__(self, *, name: str = "") -> None:
        super().__init__(classes=name)
        self._items: Sequence[Item] = ()
        self._hovered: Item | None = None

    def show(self, items: Sequence[Item]) -> None:
        if items != self._items:
            self._items = items
            self.refresh()

    def render(self) -> Content:
        placed = self._placed()
        indent = Content(" " * placed[0][0].start if placed else "")
        return indent + Content().join(
            item.content(hovered=item == self._hovered) for _, item in placed
        )

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(self._item_at(event.x))

    def on_leave(self) -> None:
        self._hover(None)

    def on_click(self, event: events.Click) -> None:
        if event.button == 1 and (item := self._item_at(event.x)):
            self.post_message(Chosen(item.command))

    def _hover(self, item: Item | None) -> None:
        if item != self._hovered:
            self._hovered = item
            self.refresh()

    def _item_at(self, x: int) -> Item | None:
        return next((item for span, item in self._placed() if x in span), None)

    def _placed(self) -> list[tuple[range, Item]]:
        sized = [(item.content(hovered=False).cell_length, item) for item in self._items]
        while (spare := self.size.width - sum(width for width, _ in sized)) < 0 and len(sized) > 1:
            del sized[-2]
        placed, x = [], max(spare // 2, 0)
        for width, item in sized:
            placed.append((range(x, x + width), item))
            x += width
        return placed
