"""Draws only the widgets that a frame touches. Textual's own draws all of their siblings too."""

from collections.abc import Iterator

from textual._compositor import Compositor
from textual.geometry import Region
from textual.strip import Strip


class SparingCompositor(Compositor):
    def _get_renders(
        self, crop: Region | None = None
    ) -> Iterator[tuple[Region, Region, list[Strip]]]:
        for widget, (region, clip) in list(self.visible_widgets.items()):
            shown = region.intersection(clip)
            if shown and (not crop or crop.overlaps(shown)):
                yield region, clip, widget.render_lines(shown.translate(-region.offset))
