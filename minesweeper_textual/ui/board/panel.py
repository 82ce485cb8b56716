"""A board with a message and whatever else a screen wants around it. It takes its own input."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from textual import events, getters
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Region, Size, clamp
from textual.layout import Layout
from textual.message import Message
from textual.reactive import var
from textual.widget import Widget

from minesweeper_textual.art.look import Mark
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.coach.steps import Explanation
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.buttons import Click
from minesweeper_textual.engine.geometry import BoardSize, Cell
from minesweeper_textual.engine.moves import NO_CELL, Action, Device
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.language.translation import tr
from minesweeper_textual.language.verdicts import risk_of_cell
from minesweeper_textual.solver.odds import Odds
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.board import cursor
from minesweeper_textual.ui.board.arrangement import (
    COLUMN_WIDTH,
    MESSAGE_WIDTH,
    Arrangement,
    Arranger,
    Need,
    Surroundings,
)
from minesweeper_textual.ui.board.legend import odds_legend
from minesweeper_textual.ui.board.pictures import PicturePainter
from minesweeper_textual.ui.board.pointer import Pointer
from minesweeper_textual.ui.board.rulers import ColumnRuler, RowRuler
from minesweeper_textual.ui.board.view import BoardView
from minesweeper_textual.ui.board.viewport import CELL_SIZES, Shape
from minesweeper_textual.ui.board.walkthrough import Walkthrough
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.input.keymap import key_of
from minesweeper_textual.ui.look.text import wrapped
from minesweeper_textual.ui.routes import Lesson
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.placed import PlacedLayout

BOARD_COMMANDS = frozenset({"open", "flag", *cursor.COMMANDS})
_CARD_ROWS = 10
"""On a touch screen, a result with this many rows gets a border."""
_FINGER_ROWS = 3
"""On a touch screen, tiles grow past this height only by a pinch."""


class _Message(Line):
    def render(self) -> Content:
        """In a box with room to spare, a blank row parts its paragraphs."""
        if self.has_class("boxed"):
            spaced = Content("\n\n").join(self.text.split())
            if len(wrapped(spaced, max(self.size.width, 2))) <= self.size.height:
                return self.broken(spaced)
        return super().render()


class BoardPanel(Widget):
    app = getters.app(MinesweeperApp)

    AIMS_AT_ANSWER = False
    """Whether the cursor goes to the cell that a hint ends on, for the key that opens it."""
    FOLLOWS_ZOOM = True
    """Whether a touch screen's zoom may make the board too large to be seen whole."""
    KEEPS_WORDS_IN_PLACE = False
    """Whether a short message goes where the long ones do, as a walkthrough's steps always do."""
    walkthrough: var[Walkthrough | None] = var(None, init=False)
    is_pressed = var(False, init=False)
    odds: var[Odds | None] = var(None, init=False)

    @dataclass
    class Clicked(Message):
        """The player opened, flagged or chorded, by mouse or by key, at ``moment``."""

        click: Click
        device: Device
        moment: float

    class Changed(Message):
        """The words or the keys that go with the board may now be different."""

    def __init__(self, board: Board, scope: Scope, around: Surroundings) -> None:
        super().__init__()
        self.thinking = BackgroundJob(self, self.show_error)
        """For the solver's work on the position that is on show."""
        self.view = BoardView(board)
        self.view.shows_aim = not self.app.client.is_touch
        self.pointer = Pointer(self.view)
        self._scope, self._around = scope, around
        self._message = _Message(name="message")
        self._row_ruler, self._column_ruler = RowRuler(self.view), ColumnRuler(self.view)
        self.view.on_scroll = lambda: (self._row_ruler.refresh(), self._column_ruler.refresh())
        self._need, self._message_width = Need(), MESSAGE_WIDTH
        self._is_in_full = self._has_rulers = self.has_column = False
        self._room = Size(0, 0)
        self.part: Region | None = None
        self._placement = PlacedLayout(self._regions_in)

    @property
    def layout(self) -> Layout:
        return self._placement

    @property
    def scene(self) -> object:
        """Changes whenever a place on the board comes to stand for something else."""
        return self.view.board, self.view.veil

    def compose(self) -> ComposeResult:
        yield from (self.view, *self._around.widgets, self._message)
        yield from (self._row_ruler, self._column_ruler)

    def on_mount(self) -> None:
        self.app.screen_change_signal.subscribe(self, lambda _: self.pointer.release_all())
        self.app.theme_changed_signal.subscribe(self, self._follow_theme)
        self._follow_theme()

    @property
    def echo(self) -> dict[str, object] | None:
        """What our page may draw ahead of the app. Only a game in play has any."""
        return None

    def show(self, board: Board, cursor_cell: Cell, part: Region | None = None) -> None:
        """With a ``part``, in cells, the rest of the board is out of sight until it is scrolled."""
        is_same_size = self.view.has_shape_of(board) and not (part or self.part)
        self.part = part
        self.clear_coaching()
        self.view.show(board, cursor_cell, keeps_place=is_same_size)
        if not is_same_size:
            self.rearrange()

    def tell(
        self, words: str | Content, *, naming: Cell | None = None, in_full: bool = True
    ) -> None:
        """Words ``naming`` a cell bring out the rulers. Room is made for those ``in_full``."""
        self._message.show(words)
        title = tr("Why") if self.walkthrough else tr("Odds") if self.odds else tr("Note")
        if title != self._message.border_title:  # It shows only in a box.
            self._message.border_title = title
        self._row_ruler.point_out(naming)
        self._column_ruler.point_out(naming)
        before, self._is_in_full, self._has_rulers = self._need, in_full, naming is not None
        if self._need_now() != before:
            self.rearrange()

    def _need_now(self) -> Need:
        rows, in_column = (
            len(wrapped(self._message.text, max(width - 2, 2))) if self._is_in_full else 0
            for width in (self._message_width, COLUMN_WIDTH - 2)
        )
        stays = bool(
            rows and self._message.text and (self.walkthrough or self.KEEPS_WORDS_IN_PLACE)
        )
        return Need(rows * (rows > 1), in_column * (rows > 1), self._has_rulers, stays)

    def commands(self) -> Actions:
        return {
            "larger": lambda: self._resize_cells(1),
            "smaller": lambda: self._resize_cells(-1),
            "next_step": self.turn_step,
            "previous_step": lambda: self.turn_step(-1),
            "lesson": self.open_lesson,
        }

    def show_error(self, error: Exception) -> None:
        self.tell(Content.styled(self.app.describe(error), "$error"))

    @property
    def coaching(self) -> Content | None:
        """The words that go with the walkthrough, or with the odds."""
        if self.walkthrough:
            return self.walkthrough.words()
        if self.odds is None:
            return None
        risk, is_touch = self.view.risks.get(self.view.aim), self.app.client.is_touch
        words = risk_of_cell(risk, exact=self.odds.exact, is_touch=is_touch)
        return Content.assemble((words, "bold"), "\n", odds_legend(self.view.painter))

    def open_lesson(self, otherwise: Pattern | None = None) -> None:
        """The lesson on the pattern that is being explained."""
        if pattern := (self.walkthrough and self.walkthrough.explanation.pattern) or otherwise:
            self.app.navigator.open(Lesson(pattern))

    def explain(
        self,
        find: Callable[[], Explanation],
        lead: Content | None = None,
        chosen: Mapping[Cell, Mark] | None = None,
    ) -> None:
        """Find an explanation off the UI thread, and walk through it."""

        def show(explanation: Explanation) -> None:
            self.walkthrough = Walkthrough(explanation, lead=lead, chosen=chosen)

        self.thinking.run(find, show)

    def count_odds(self) -> None:
        position = self.view.board.position
        self.thinking.run(lambda: Odds.of(position), lambda odds: setattr(self, "odds", odds))

    def clear_coaching(self) -> None:
        self.thinking.cancel()
        self.walkthrough = self.odds = None
        self.view.set_marks({})

    def watch_walkthrough(self) -> None:
        if self.walkthrough:
            self.odds = None  # they would muddle the picture
            self.walkthrough.draw(self.view)
            if self.AIMS_AT_ANSWER and (cell := self.walkthrough.named_cell) is not None:
                self.view.move_cursor(cell)
            self._tell_coaching()

    def watch_odds(self) -> None:
        self.view.set_risks(self.odds.risks() if self.odds else {})
        self._aim_moved()

    def turn_step(self, pages: int = 1) -> None:
        if self.walkthrough:
            self.walkthrough.turn(pages)
            self.watch_walkthrough()

    def take_input(self, event: events.Event) -> bool:
        """The app calls this before Textual's own route, which would stamp a click again.

        Returns whether the event was used up.
        """
        if isinstance(event, events.Key | events.MouseDown):
            self.view.stop_ripple()
        if isinstance(event, events.Key):
            command = self.app.keymap.command(self._scope, key_of(event))
            return self.perform(command or "", event.time)
        return isinstance(event, events.MouseEvent) and self._take_mouse(event)

    def perform(self, command: str, moment: float) -> bool:
        """Returns whether the command is one of the board's."""
        view = self.view
        if command in cursor.COMMANDS:
            view.move_cursor(cursor.destination(command, view))
            self._aim_moved()
        elif command not in BOARD_COMMANDS:
            return False
        elif view.hover == NO_CELL and not (
            view.shows_aim and view.viewport.region_of(view.cursor)
        ):
            view.move_cursor(view.cursor)  # never act on a cell that is out of sight
        else:
            opening = Action.CHORD if view.board.cells[view.aim] < COVERED else Action.OPEN
            click = Click(Action.FLAG if command == "flag" else opening, view.aim)
            device = Device.KEYBOARD if view.hover == NO_CELL else Device.MOUSE
            self.post_message(self.Clicked(click, device, moment))
        return True

    def _take_mouse(self, event: events.MouseEvent) -> bool:
        view, aim = self.view, self.view.aim
        if self._zooms(event):
            return True
        was_on_board = view.hover != NO_CELL
        is_wanted = self.pointer.wants(event, self._around.status) and not self.app.mouse_captured
        if not is_wanted:
            view.point_at(NO_CELL, set())
        elif (click := self.pointer.track(event)) and self._only_points(click):
            view.move_cursor(click.cell)
            self._aim_moved()
        elif click:
            if click.cell != NO_CELL:
                view.cursor = click.cell
            self.post_message(self.Clicked(click, Device.MOUSE, event.time))
        self.is_pressed = bool(view.pressed)
        if view.aim != aim:
            self._aim_moved()
        # Textual still sees the move that enters the board, so that it can end other hovers.
        return is_wanted and (was_on_board or not isinstance(event, events.MouseMove))

    def _zooms(self, event: events.MouseEvent) -> bool:
        """Our page sends a pinch as the wheel with Ctrl and Alt."""
        step = {events.MouseScrollUp: 1, events.MouseScrollDown: -1}.get(type(event), 0)
        if not (
            step and event.ctrl and event.meta and self.app.client.is_touch and self.FOLLOWS_ZOOM
        ):
            return False
        view, zoom = self.view, clamp(self.view.viewport.tile.height + step, 1, CELL_SIZES[-1])
        if self._arranged(self._shapes_down_to(zoom), Need()).viewport.tile != view.viewport.tile:
            inner = view.region.shrink((view.viewport.frame, view.viewport.side) * 2)
            point = inner.offset + (event.screen_offset - inner.offset).clamp(*inner.size)
            cell = view.cell_at(point)
            self.app.account.prefer(zoom=zoom)
            self.rearrange()
            view.put_at(
                cell, point - self.region.offset - self._regions_in(self._room)[view].offset
            )
        return True

    @property
    def _cell_size(self) -> int:
        painter, tile = self.view.painter, self.view.viewport.tile
        return sum(painter.shapes_of(each)[0].tile.width <= tile.width for each in CELL_SIZES)

    def _resize_cells(self, step: int) -> None:
        self.app.account.prefer(cell_size=clamp(self._cell_size + step, 1, CELL_SIZES[-1]))
        self.rearrange()

    def _only_points(self, click: Click) -> bool:
        """A finger cannot hover, so with the odds on show it takes a second tap to open a cell."""
        is_new = click.cell in self.view.risks and click.cell != self.view.cursor
        return self.app.client.is_touch and is_new and click.action is Action.OPEN

    def _aim_moved(self) -> None:
        if self.odds:
            self._tell_coaching()

    def _tell_coaching(self) -> None:
        steps = self.walkthrough
        self.tell(self.coaching or "", naming=steps.named_cell if steps else None)
        self.post_message(self.Changed())

    def _follow_theme(self, _: object = None) -> None:
        self.view.follow_theme()
        self.rearrange()

    def rearrange(self) -> None:
        if self._room:
            self._regions_in(self._room)  # now, for any click that comes before the next frame
        self._message.refresh(layout=True)

    @property
    def _shapes(self) -> Sequence[Shape]:
        """A size that the player has fixed is for games, and not for lessons or reviews."""
        preferences, painter = self.app.account.preferences, self.view.painter
        if self.app.client.is_touch and self.FOLLOWS_ZOOM:
            return self._shapes_down_to(clamp(preferences.zoom, 1, CELL_SIZES[-1]))
        is_fixed = self._around.status and preferences.cell_size in CELL_SIZES
        return painter.shapes_of(preferences.cell_size) if is_fixed else painter.shapes

    def _shapes_down_to(self, zoom: int) -> list[Shape]:
        """A zoom is the fewest rows to a tile. A board that is too large for that pans."""
        shapes = self.view.painter.shapes_for_a_finger
        least = min(zoom, shapes[0].tile.height)
        return [each for each in shapes if least <= each.tile.height <= max(least, _FINGER_ROWS)]

    def _arranged(self, shapes: Sequence[Shape], need: Need) -> Arrangement:
        is_touch, is_drawn = self.app.client.is_touch, isinstance(self.view.painter, PicturePainter)
        size = self.view.board.size
        if part := self.part:  # Its frame says where the board goes on.
            size = BoardSize(part.width, part.height, 0)
            shapes = [each if each.frame else Shape(each.tile, 1, 1) for each in shapes]
        is_plain = is_touch or is_drawn or self.app.client.ascii_only
        likes_a_frame = bool(self._around.status) and not is_plain
        arranger = Arranger(
            size, self._around, self._room, shapes, is_touch, is_drawn, likes_a_frame
        )
        placed = arranger.place(need)
        if part:
            whole = self.view.board.size
            placed.viewport = replace(placed.viewport, board_size=whole, left=part.x, top=part.y)
        return placed

    def _regions_in(self, room: Size) -> dict[Widget, Region]:
        self._room, size, painter = room, self.view.board.size, self.view.painter
        self._message_width = self._arranged(self._shapes, Need()).message.width or MESSAGE_WIDTH
        self._need = self._need_now()
        placed = self._arranged(self._shapes, self._need)
        self.has_column = placed.has_column
        is_beside = placed.has_column and placed.message.x > placed.board.right
        self._message.set_class(is_beside, "boxed")
        for boxed in filter(None, (self._around.status, self._around.result)):
            is_panel = boxed is self._around.status and isinstance(painter, PicturePainter)
            is_card = boxed is self._around.result and self.app.client.is_touch
            has_room = boxed in placed.regions and placed.regions[boxed].height >= _CARD_ROWS
            boxed.set_class((placed.has_column and not is_panel) or (is_card and has_room), "boxed")
        viewport, status = placed.viewport, self._around.status
        if isinstance(painter, PicturePainter) and status:
            if painter.has_panel != placed.is_case_whole:
                self.view.refresh()
            status.is_framed = painter.has_panel = placed.is_case_whole
        elif status:
            status.is_framed = placed.regions.get(status, Region()).overlaps(placed.board)
            status.set_class(status.is_framed, "on-edge")
        self.view.look_through(viewport)
        skin = self.app.artist.skin if self.app.artist and viewport.frame else None
        self._column_ruler.lie_on(skin)
        # The rulers take no room of their own, so the board never moves when they appear.
        tiles = placed.board.shrink((viewport.frame, viewport.side) * 2)
        digits = len(str(size.height))
        ruler_x = max(placed.board.x - digits - (not viewport.frame), 0)
        ruler_y = placed.ruler_row or (tiles.y - 1 if tiles.y else tiles.bottom)
        return {
            self.view: placed.board,
            **placed.regions,
            self._message: placed.message,
            self._row_ruler: Region(ruler_x, tiles.y, digits, tiles.height),
            self._column_ruler: Region(tiles.x, ruler_y, tiles.width, 1),
        }
