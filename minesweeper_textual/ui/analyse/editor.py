"""A sketch that is being changed, with its undo and what is still in doubt from a picture."""

from collections import deque
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from minesweeper_textual.engine.geometry import BoardSize, Cell
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.engine.sketch import Edges, Sketch
from minesweeper_textual.formats.positions import GivenPosition

if TYPE_CHECKING:
    from minesweeper_textual.formats.screenshot.reader import Reading


_MOST_UNDOS = 500


class Draft(NamedTuple):
    """Its cells are the sketch's own, which do not count any margin."""

    sketch: Sketch
    reading: "Reading | None" = None
    doubts: frozenset[Cell] = frozenset()
    alike: frozenset[Cell] = frozenset()
    """The cells that looked like the one last corrected, and are still as they were read."""
    correction: int = 0
    supposed: frozenset[Cell] = frozenset()
    """The cells whose numbers are only a "what if"."""

    @property
    def assumed_mines(self) -> int | None:
        """The total that was guessed for a picture. A fragment has one only if that did not fit."""
        return self.reading.assumed_mines if self.reading else None


class Editor:
    """The cells that it takes and gives are those of ``sketch.position``, as on the screen."""

    def __init__(self, sketch: Sketch) -> None:
        self.draft = Draft(sketch)
        self._undone = deque[Draft]()
        self._earlier = deque[Draft](maxlen=_MOST_UNDOS)

    @property
    def sketch(self) -> Sketch:
        return self.draft.sketch

    @property
    def facts(self) -> Sketch:
        """The sketch, with nothing supposed."""
        return self.sketch.with_cells(self.supposed, COVERED)

    @property
    def supposed(self) -> list[Cell]:
        return sorted(self.sketch.places[cell] for cell in self.draft.supposed)

    @property
    def has_just_supposed(self) -> bool:
        return bool(self._earlier and self.draft.supposed - self._earlier[-1].supposed)

    @property
    def changes(self) -> int:
        return len(self._earlier)

    @property
    def doubts(self) -> list[Cell]:
        return sorted(self.sketch.places[cell] for cell in self.draft.doubts)

    def load(self, given: GivenPosition, *, is_first: bool = False) -> None:
        doubts = frozenset(given.reading.doubtful if given.reading else ())
        self._change(Draft(*given, doubts), joins_last=is_first)
        if given.reading:  # Only the latest picture is held.
            pictureless = (each._replace(reading=None) for each in self._earlier)
            self._earlier = deque(pictureless, _MOST_UNDOS)

    def resize(self, size: BoardSize, open_edges: Edges | None) -> None:
        old, sketch = self.sketch.size, self.sketch.resized(size, open_edges)
        if (size.width, size.height) == (old.width, old.height):
            reading = self.draft.reading and replace(self.draft.reading, assumed_mines=None)
            self._change(self.draft._replace(sketch=sketch, reading=reading))
            return
        places = (divmod(cell, old.width) for cell in self.draft.doubts)
        kept = (y * size.width + x for y, x in places if y < size.height and x < size.width)
        self._change(Draft(self.facts.resized(size, open_edges), doubts=frozenset(kept)))

    def drop_total(self) -> None:
        """It is undone together with the change that made the total impossible."""
        self.draft = self.draft._replace(sketch=self.sketch.without_total(Edges.NONE))

    def put(self, cell: Cell, shown: int, *, joins_last: bool = False) -> None:
        """To set a doubtful cell also sets, and settles, the doubtful ones that look like it."""
        sketch, reading, doubts, *_ = self.draft
        own = sketch.places.index(cell)
        if sketch.cells[own] == shown and own not in doubts:
            return
        # A number on a cell that was surely covered is the player's next move, and no correction.
        is_move = sketch.cells[own] == COVERED and 0 < shown < COVERED and own not in doubts
        alike = {own}
        if reading and sketch.cells[own] == reading.cells[own] and not is_move:
            alike = {
                other
                for other, group in enumerate(reading.groups)
                if group == reading.groups[own] and sketch.cells[other] == sketch.cells[own]
            }
        changed = alike & doubts if own in doubts else {own}
        others = frozenset(alike - changed if sketch.cells[own] != shown else ())
        sketch = sketch.with_cells([sketch.places[each] for each in changed], shown)
        supposed = self.draft.supposed - changed
        self._change(
            Draft(sketch, reading, doubts - changed, others, shown, supposed), joins_last=joins_last
        )

    def suppose(self, cell: Cell, number: int) -> None:
        """It corrects no reading, so it has no bearing on the tiles that look alike."""
        sketch = self.sketch.with_cells([cell], number)
        supposed = self.draft.supposed | {sketch.places.index(cell)}
        self._change(Draft(sketch, self.draft.reading, supposed=supposed))

    def correct_all_alike(self) -> None:
        sketch, reading, doubts, alike, shown, supposed = self.draft
        sketch = sketch.with_cells([sketch.places[each] for each in alike], shown)
        self._change(Draft(sketch, reading, doubts - alike, supposed=supposed))

    def undo(self) -> bool:
        """Returns whether there was anything to undo."""
        return self._move(self._earlier, self._undone)

    def redo(self) -> bool:
        return self._move(self._undone, self._earlier)

    def _move(self, source: deque[Draft], destination: deque[Draft]) -> bool:
        if not source:
            return False
        destination.append(self.draft)
        self.draft = source.pop()
        return True

    def _change(self, draft: Draft, *, joins_last: bool = False) -> None:
        if not joins_last:
            self._earlier.append(self.draft)
        self.draft = draft
        self._undone.clear()
