"""The board: one widget that draws lines, and repaints only the cells that change."""

from asyncio import get_running_loop
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import lru_cache
from typing import Self

from rich.segment import Segment
from textual import getters
from textual.geometry import Offset, Region, Size
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from minesweeper_textual.art.look import EXPLODED, MINE, UNSEEN, WRONG_FLAG, Focus, Glow, Look, Mark
from minesweeper_textual.engine.board import Board, Status
from minesweeper_textual.engine.geometry import Cell, neighbours
from minesweeper_textual.engine.moves import NO_CELL
from minesweeper_textual.engine.position import COVERED, FLAG, QUESTION
from minesweeper_textual.engine.sketch import SizeWithMargin
from minesweeper_textual.language.labels import whole_percent
from minesweeper_textual.play import clock
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.board import ripple
from minesweeper_textual.ui.board.characters import CharacterPainter
from minesweeper_textual.ui.board.pictures import PicturePainter
from minesweeper_textual.ui.board.viewport import Viewport

_MOST_CELLS_REPAINTED_SINGLY = 60
_shared_painter = lru_cache(maxsize=1)(CharacterPainter)


class BoardView(Widget):
    app = getters.app(MinesweeperApp)

    def __init__(self, board: Board) -> None:
        self._drawn_rows: dict[int, list[Strip]] = {}
        super().__init__()
        self.board = board
        self.painter = self._painter_for_theme()
        self.viewport = Viewport.fitting(board.size, Size(80, 18), self.painter.shapes)
        self.cursor = 0
        self.hover = NO_CELL
        """The cell under the mouse, if the mouse moved last. It then stands in for the cursor."""
        self.shows_aim = True
        self.draws_pointer = True
        """False where the page draws the hovered and the pressed cells itself."""
        self.hides_mines = False
        """Even after the end, but for the one that was hit."""
        self.marks: Mapping[Cell, Mark] = {}
        self.tags: Mapping[Cell, str] = {}
        self.risks: Mapping[Cell, float] = {}
        self.veil = ""
        self.on_scroll: Callable[[], object] = lambda: None
        self.pressed: set[Cell] = set()
        self._glows: Mapping[Cell, Glow] = {}
        self._rippling: Timer | None = None
        self._drawn_as_over = board.is_over
        self._drawn_edges: dict[Cell, bool] = {}
        self._is_placed = False

    @property
    def aim(self) -> Cell:
        """The cell that a key acts on."""
        return self.cursor if self.hover == NO_CELL else self.hover

    def stand_alone_in(self, room: Size) -> None:
        """Take the largest size that fits, for a board with no panel around it."""
        self.follow_theme()
        self.look_through(Viewport.fitting(self.board.size, room, self.painter.shapes))
        self.styles.width, self.styles.height = self.viewport.size

    def look_through(self, viewport: Viewport) -> None:
        """A board that is already on screen keeps its scroll position, and its cursor in view."""
        if self._is_placed:
            viewport.scroll(self.viewport.left, self.viewport.top)
        is_lost = self.viewport.region_of(self.cursor) and not viewport.region_of(self.cursor)
        if is_lost or not self._is_placed:
            viewport.follow(self.cursor)
        if viewport != self.viewport:
            self.viewport, self.hover = viewport, NO_CELL
            self._scrolled()
        self._is_placed = True

    def has_shape_of(self, board: Board) -> bool:
        own, other = self.board.size, board.size
        return (own.width, own.height) == (other.width, other.height)

    def show(self, board: Board, cursor: Cell, *, keeps_place: bool = True) -> None:
        """Take another board. If its shape differs, it needs a new viewport next."""
        self.stop_ripple()
        self._is_placed &= keeps_place and self.has_shape_of(board)
        self.board, self.cursor = board, cursor
        self.marks, self.tags, self.risks, self.pressed = {}, {}, {}, set()
        self._drawn_as_over = board.is_over
        if self._is_placed:
            self.viewport.follow(cursor)
        else:
            self.viewport = Viewport.fitting(board.size, self.viewport.size, self.painter.shapes)
            self.hover = NO_CELL
        self._scrolled()

    def follow_theme(self) -> None:
        """Its tiles may now have other sizes, so it needs a new viewport next."""
        self.painter = self._painter_for_theme()
        self.refresh()

    def _painter_for_theme(self) -> CharacterPainter | PicturePainter:
        app = self.app
        if app.artist:
            return PicturePainter(app.artist, app.palette)
        return _shared_painter(
            app.palette, ascii_only=app.client.ascii_only, no_colour=app.no_color
        )

    def repaint(self, cells: Collection[Cell]) -> None:
        was_over, self._drawn_as_over = self._drawn_as_over, self.board.is_over
        if len(cells) > _MOST_CELLS_REPAINTED_SINGLY or was_over != self.board.is_over:
            self.refresh()
            return
        # A cell that opens or closes moves the lower edge of the covered area.
        edges, width = self._drawn_edges, self.board.size.width
        above = (cell - width for cell in cells if cell - width in edges)
        cells = [*cells, *(cell for cell in above if edges[cell] != self._has_lower_edge(cell))]
        if regions := [region for cell in cells if (region := self.viewport.region_of(cell))]:
            self.refresh(*regions)

    def move_cursor(self, cell: Cell) -> None:
        before = self.aim
        self.cursor, self.hover, self.shows_aim = cell, NO_CELL, True
        self.bring_into_view(cell)
        self.repaint({before, cell})

    def bring_into_view(self, cell: Cell) -> None:
        if self.viewport.follow(cell):
            self._scrolled()

    def point_at(self, cell: Cell, pressed: set[Cell]) -> None:
        changed, aim, hover = pressed ^ self.pressed, self.aim, self.hover
        self.hover, self.pressed = cell, pressed
        if changed := changed if cell == hover else changed | {aim, self.aim}:
            # A turn later, so that a click's move is made first and one frame shows both.
            get_running_loop().call_soon(self.repaint, changed)

    def put_at(self, cell: Cell, point: Offset) -> None:
        """Scroll a cell as near as it will go to a point of this widget."""
        view, (row, col) = self.viewport, divmod(cell, self.board.size.width)
        left = col - (point.x - view.side) // view.tile.width
        self.scroll_cells(
            left - view.left, row - (point.y - view.frame) // view.tile.height - view.top
        )

    def scroll_cells(self, columns: int, rows: int) -> None:
        if self.viewport.scroll(columns, rows):
            self._scrolled()

    def set_marks(self, marks: Mapping[Cell, Mark], tags: Mapping[Cell, str] | None = None) -> None:
        before = (self.marks, self.tags)
        self.marks, self.tags = marks, tags or {}
        if (self.marks, self.tags) != before:
            self.repaint({*before[0], *marks})

    def set_risks(self, risks: Mapping[Cell, float]) -> None:
        if risks or self.risks:
            self.risks = risks
            self.refresh()

    def set_veil(self, text: str) -> None:
        """Hide the board behind a few words, or show it again with none."""
        if text != self.veil:
            self.veil = text
            self.refresh()

    def start_ripple(self, origin: Cell, colour: str, rings: int = 1) -> None:
        def advance() -> None:
            if (now := clock.now()) - wave.began < ripple.SECONDS:
                self._set_glows(wave.glows(self.viewport, now))
            else:
                self.stop_ripple()

        self.stop_ripple()
        if self.app.artist and not self.app.artist.is_animated:
            return
        wave = ripple.Ripple(origin, colour, clock.now(), rings)
        self._rippling = self.set_interval(ripple.FRAME_SECONDS, advance)

    def stop_ripple(self) -> None:
        if self._rippling:
            self._rippling.stop()
            self._rippling = None
            self._set_glows({})

    def cell_at(self, screen_point: Offset) -> Cell:
        return self.viewport.cell_at(screen_point - self.region.offset)

    def cell_as_seen(self, point: Offset) -> Cell:
        """A far page may not yet show the latest pan or zoom. Its player meant what it did show."""
        cell, seen = self.cell_at(point), self.app.page.first_tile
        if cell == NO_CELL or not seen:
            return cell
        col, row = (point.x - seen.x) // seen.width, (point.y - seen.y) // seen.height
        size = self.board.size
        return (
            row * size.width + col if 0 <= col < size.width and 0 <= row < size.height else NO_CELL
        )

    def refresh(self, *regions: Region, **options: bool) -> Self:
        """Forgets the drawing of each row that is to be repainted."""
        for region in regions:
            self._drawn_rows.pop(
                (region.y - self.viewport.frame) // self.viewport.tile.height, None
            )
        if not regions:
            self._drawn_rows.clear()
            self._drawn_edges.clear()
        return super().refresh(*regions, **options)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks for the whole board in every frame, however little has changed."""
        view, strips = self.viewport, []
        for y in crop.line_range:
            row, line = divmod(y - view.frame, view.tile.height)
            if row not in self._drawn_rows:
                self._drawn_rows[row] = self._draw_row(row)
            strips.append(self._drawn_rows[row][line].crop(crop.x, crop.right))
        return strips

    def _draw_row(self, row: int) -> list[Strip]:
        view, painter, height = self.viewport, self.painter, self.viewport.tile.height
        if not 0 <= row < view.rows:
            return [self._strip(painter.edge(view, is_top=row < 0))] * height
        tiles = [] if self.veil else [painter.lines(look, view.tile) for look in self._looks(row)]
        strips = []
        for line, y in enumerate(range(row * height, (row + 1) * height)):
            segments = [each for tile in tiles for each in tile[line]]
            if self.veil:
                segments = painter.veiled(view, y, self.veil)
            if view.frame:
                left, right = painter.sides(view, y)
                segments = [left, *segments, right]
            strips.append(self._strip(segments))
        return strips

    def _strip(self, segments: list[Segment]) -> Strip:
        for line_filter in self.app.plainness_filters:
            segments = line_filter.apply(segments, self.styles.background)
        return Strip(segments, self.viewport.size.width)

    def _scrolled(self) -> None:
        self.refresh()
        self.on_scroll()

    def _set_glows(self, glows: Mapping[Cell, Glow]) -> None:
        before, self._glows = self._glows, glows
        self.repaint({cell for cell, _ in before.items() ^ glows.items()})

    def _looks(self, row: int) -> Iterator[Look]:
        view, aim = self.viewport, self.aim if self.shows_aim or self.risks else NO_CELL
        shown = self._after_the_end if self.board.is_over else self.board.cells.__getitem__
        if isinstance(self.board.size, SizeWithMargin):
            shown = self._in_a_fragment
        has_edges = view.tile.height > 1 and isinstance(self.painter, CharacterPainter)
        for col in range(view.columns):
            cell = (view.top + row) * view.board_size.width + view.left + col
            focus = Focus.PRESSED if cell in self.pressed else None
            if cell == aim and not focus:
                focus = Focus.CURSOR if self.hover == NO_CELL else Focus.HOVER
            if focus is not Focus.CURSOR and not self.draws_pointer:
                focus = None
            is_odd = bool((view.top + row + view.left + col) & 1)
            percent = self._percent(cell) if cell in self.risks else None
            mark, glow, tag = self.marks.get(cell), self._glows.get(cell), self.tags.get(cell, "")
            has_edge = False
            if has_edges:
                has_edge = self._drawn_edges[cell] = self._has_lower_edge(cell)
            yield Look(shown(cell), is_odd, mark, percent, focus, glow, tag, has_edge)

    def _has_lower_edge(self, cell: Cell) -> bool:
        cells, below = self.board.cells, cell + self.board.size.width
        return cells[cell] >= COVERED and (below >= len(cells) or cells[below] < COVERED)

    def _percent(self, cell: Cell) -> int | None:
        """Cells away from every number share one risk, and are left plain so the rest stand out."""
        cells, risk = self.board.cells, self.risks[cell]
        is_frontier = any(cells[other] < COVERED for other in neighbours(self.board.size)[cell])
        return whole_percent(risk) if is_frontier or risk in (0, 1) else None

    def _in_a_fragment(self, cell: Cell) -> int:
        return UNSEEN if (shown := self.board.cells[cell]) == QUESTION else shown

    def _after_the_end(self, cell: Cell) -> int:
        board = self.board
        shown = board.cells[cell]
        if shown < COVERED or board.layout is None:
            return shown
        if self.hides_mines and cell not in board.exploded:
            return shown
        if cell not in board.layout.mines:
            return WRONG_FLAG if shown == FLAG else shown
        if cell in board.exploded:
            return EXPLODED
        return FLAG if shown == FLAG or board.status is Status.WON else MINE
