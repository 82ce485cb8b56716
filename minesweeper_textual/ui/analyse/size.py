"""Asks for a sketch's size, and for its mine total or else its open edges."""

from collections.abc import Iterable

from textual.containers import HorizontalGroup
from textual.widget import Widget

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize, usual_mines
from minesweeper_textual.engine.sketch import Edges, Sketch
from minesweeper_textual.language.translation import gettext_noop, tr
from minesweeper_textual.ui.screens.dialog import Dialog
from minesweeper_textual.ui.widgets.number_field import size_fields

_EDGES = {
    Edges.TOP: gettext_noop("Top: {kind}"),
    Edges.BOTTOM: gettext_noop("Bottom: {kind}"),
    Edges.LEFT: gettext_noop("Left: {kind}"),
    Edges.RIGHT: gettext_noop("Right: {kind}"),
}
_USUAL_CELLS_FOR_A_MINE = 6


class SizeDialog(Dialog[tuple[BoardSize, Edges | None]]):
    def __init__(self, sketch: Sketch, *, is_fragment: bool) -> None:
        super().__init__(tr("Size and mines"), submit=tr("OK"), close=tr("Cancel"))
        size = sketch.size
        if sketch.is_fragment:
            usual = usual_mines(size.width, size.height) or size.area // _USUAL_CELLS_FOR_A_MINE
            size = BoardSize(size.width, size.height, usual)
        self._sketch, self._is_fragment, self._fields = sketch, is_fragment, size_fields(size)
        self._open_edges = Edges.ALL if sketch.open_edges is None else sketch.open_edges
        self._kind = self.button("switch_kind", "")
        self._edges = {edge: self.button(f"switch_edge({edge.value})", "") for edge in _EDGES}
        self._edge_row = HorizontalGroup(*self._edges.values(), classes="edges")

    def body(self) -> Iterable[Widget]:
        yield from (*self._fields, self._edge_row, self._kind, self.fault)

    def on_mount(self) -> None:
        is_for_the_total = self._sketch.is_fragment and not self._is_fragment
        if self.app.client.is_touch:  # The steppers need no keyboard.
            self.query_one("Button.-primary").focus()
        elif is_for_the_total:
            self._fields[-1].query_one("Input").focus()
        self._redraw()

    def on_input_changed(self) -> None:
        self._redraw()

    def action_switch_kind(self) -> None:
        self._is_fragment = not self._is_fragment
        self._redraw()

    def action_switch_edge(self, value: int) -> None:
        self._open_edges ^= Edges(value)
        self._redraw()

    def action_submit(self) -> None:
        if sketch := self._checked():
            self.finish((sketch.size, sketch.open_edges))

    def _redraw(self) -> None:
        is_fragment = self._is_fragment
        self._fields[-1].display, self._edge_row.display = not is_fragment, is_fragment
        self._kind.label = tr("Give a mine total") if is_fragment else tr("It is only a fragment")
        for edge, button in self._edges.items():
            kind = tr("open") if edge in self._open_edges else tr("wall")
            button.label = tr(_EDGES[edge], kind=kind)
        if self._checked():
            about = tr("An open edge may have more of the board beyond it. A wall has none.")
            self.show_news(about if is_fragment else tr("The total counts flagged mines too."))

    def _checked(self) -> Sketch | None:
        width, height, mines = self._fields
        try:
            size = BoardSize(width.number, height.number, 0 if self._is_fragment else mines.number)
            return self._sketch.resized(size, self._open_edges if self._is_fragment else None)
        except InputError as error:
            self.show_fault(error)
            return None
