"""A layout whose regions are worked out by its widget, in one pass."""

from collections.abc import Callable, Mapping

from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget


class PlacedLayout(Layout):
    """Nested containers could centre a board too, but each adds to the cost of every frame."""

    name = "placed"

    def __init__(self, regions_in: Callable[[Size], Mapping[Widget, Region]]) -> None:
        self._regions_in = regions_in

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        regions = self._regions_in(size)
        return [
            WidgetPlacement(regions[child], NULL_OFFSET, NULL_SPACING, child)
            for child in children
            if child in regions
        ]
