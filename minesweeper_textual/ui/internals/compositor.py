"""Draws only the widgets in which a change shows. Textual's own draws all that are near it too."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, cast

from textual._compositor import ChopsUpdate, Compositor
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widgets._toast import Toast


class SparingCompositor(Compositor):
    _changes: tuple[Region, ...] = ()

    def render_partial_update(self) -> ChopsUpdate | None:
        self._changes = tuple(self._dirty_regions)
        return super().render_partial_update()

    def _render_chops(
        self, crop: Region, is_rendered_line: Callable[[int], bool]
    ) -> Sequence[Mapping[int, Strip]]:
        """Textual cuts a toast at the edges of what it covers, and loses any wide letter there."""
        chops = cast("list[dict[int, Strip]]", super()._render_chops(crop, is_rendered_line))
        for widget, (region, clip) in self.visible_widgets.items():
            if isinstance(widget, Toast) and (shown := region.intersection(clip)):
                strips = widget.render_lines(shown.translate(-region.offset))
                for y, strip in zip(shown.line_range, strips, strict=True):
                    covered = [x for x in chops[y] if x in shown.column_range]
                    if is_rendered_line(y):
                        chops[y] |= dict.fromkeys(covered, Strip([])) | {shown.x: strip}
        return chops

    def _get_renders(
        self, crop: Region | None = None
    ) -> Iterator[tuple[Region, Region, list[Strip]]]:
        """From front to back, until each change is wholly behind a widget that has been drawn."""
        undrawn, self._changes = self._changes or (crop or self.size.region,), ()
        for widget, (region, clip) in list(self.visible_widgets.items()):
            shown = region.intersection(clip)
            if shown and any(map(shown.overlaps, undrawn)):
                yield region, clip, widget.render_lines(shown.translate(-region.offset))
                undrawn = tuple(each for each in undrawn if not shown.contains_region(each))


def draw_sparingly(screen: Screen[Any]) -> None:
    """A screen has no public way to be given another compositor."""
    screen._compositor = SparingCompositor()
