"""Gives the app public names for the private parts of Textual's that it needs."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from rich.color import ColorSystem
from rich.console import RenderableType
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.screen import Screen
from textual.strip import Strip

Rows = Iterator[tuple[int, list[tuple[int, Strip]]]]
"""Each changed row's number, and its new strips with the column at which each starts."""


class PatchedApp(App[None]):
    crash: Exception | None = None
    """The error that ended the app, if one did."""

    def encode_frame(self, rows: Rows, size: Size) -> str:
        """What to send to the terminal for one frame."""
        raise NotImplementedError

    def after_frame(self) -> None:
        raise NotImplementedError

    @property
    def driver(self) -> Driver | None:
        """Textual has no public way to write an escape code or a packet."""
        return self._driver

    @property
    def colours(self) -> ColorSystem | None:
        """Rich chooses the colour system once, and knows too few terminals."""
        return self.console._color_system

    @colours.setter
    def colours(self, system: ColorSystem | None) -> None:
        self.console._color_system = system

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Textual has no hook on a frame's way out, where ours are cut down and get pictures."""
        if isinstance(update := renderable, LayoutUpdate | ChopsUpdate):
            # It is encoded only if Textual goes on to send it, since it then counts as on screen.
            frame: Any = CompositorUpdate()
            frame.render_segments = lambda _: self.encode_frame(_rows_of(update), screen.outer_size)
            renderable = frame
        super()._display(screen, renderable)
        if renderable and self.screen_stack:
            self.after_frame()

    @property
    def _background_screens(self) -> list[Screen[Any]]:
        """Textual would repaint all of an opaque screen whenever the one beneath it changed."""
        return super()._background_screens if self.screen_stack and self.screen.is_modal else []

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print a traceback with every local variable, a player's key among them."""
        self.crash = self.crash or getattr(error, "error", error)
        super()._handle_exception(error)
        self._exit_renderables.clear()


def _rows_of(update: LayoutUpdate | ChopsUpdate) -> Rows:
    if isinstance(update, LayoutUpdate):
        for y, line in enumerate(update.strips, update.region.y):
            yield y, [(update.region.x, Strip.join(line))]
        return
    for y, spans in groupby(update.spans, key=lambda span: span[0]):
        chops = list(zip(update.chops[y].items(), update.chop_ends[y], strict=False))
        dirty = [(start, end) for _, start, end in spans]
        yield (
            y,
            [
                (x, strip)
                for (x, strip), stop in chops
                if strip is not None and any(x < end and stop > start for start, end in dirty)
            ],
        )
