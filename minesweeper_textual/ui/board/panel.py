"""A board with a message and whatever else a screen wants around it. It takes its own input."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from textual import events, getters
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Offset, Region, Size, clamp
from textual.layout import Layout
from textual.message import Message
from textual.reactive import reactive, var
from textual.widget import Widget

from minesweeper_textual.art.look import Mark
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.coach.steps import Explanation
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.buttons import Click
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.moves import NO_CELL, Action, Device
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.language.verdicts import risk_of_cell
from minesweeper_textual.solver.odds import Odds
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.board import cursor
from minesweeper_textual.ui.board.arrangement import (
    MESSAGE_WIDTH,
    Arranger,
    Need,
    Surroundings,
)
from minesweeper_textual.ui.board.pictures import PicturePainter
from minesweeper_textual.ui.board.pointer import Pointer
from minesweeper_textual.ui.board.rulers import ColumnRuler, RowRuler
from minesweeper_textual.ui.board.view import BoardView
from minesweeper_textual.ui.board.viewport import MOST_ZOOM, USUAL_ZOOM, zoom_of
from minesweeper_textual.ui.board.walkthrough import Walkthrough
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.input.keymap import key_of
from minesweeper_textual.ui.look.text import wrapped
from minesweeper_textual.ui.routes import Lesson
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.placed import PlacedLayout

BOARD_COMMANDS = frozenset({"open", "flag", *cursor.COMMANDS})


class _Message(Line):
    is_beside = reactive(False)

    def render(self) -> Content:
        """In a narrow column, its lines need a gap between them."""
        text = self.text
        return self.broken(
            Content("\n\n").join(text.split("\n"))
            if self.is_beside and not self.app.has_class("touch")
            else text
        )


class BoardPanel(Widget):
    app = getters.app(MinesweeperApp)

    AIMS_AT_ANSWER = False
    """Whether the cursor goes to the cell that a hint ends on, for the key that opens it."""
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
        self._need = Need()
        self._room = Size(0, 0)
        self._placement = PlacedLayout(self._regions_in)

    @property
    def layout(self) -> Layout:
        return self._placement

    @property
    def scene(self) -> object:
        """Changes whenever a place on the board comes to stand for something else."""
        return self.view.board, self.view.veil

    def compose(self) -> ComposeResult:
        yield from (*self._around.widgets, self.view, self._message)
        yield from (self._row_ruler, self._column_ruler)

    def on_mount(self) -> None:
        self.app.screen_change_signal.subscribe(self, lambda _: self.pointer.release_all())
        self.app.theme_changed_signal.subscribe(self, self._follow_theme)
        self._follow_theme()

    @property
    def echo(self) -> dict[str, object] | None:
        """What our page may draw ahead of the app. Only a game in play has any."""
        return None

    def show(self, board: Board, cursor_cell: Cell) -> None:
        is_same_size = board.size == self.view.board.size
        self.clear_coaching()
        self.view.show(board, cursor_cell)
        if not is_same_size:
            self._rearrange()

    def tell(
        self, words: str | Content, *, naming: Cell | None = None, in_full: bool = True
    ) -> None:
        """Words ``naming`` a cell bring out the rulers. Those ``in_full`` may shrink the board."""
        self._message.show(words)
        self._row_ruler.point_out(naming)
        self._column_ruler.point_out(naming)
        width = max(min(self._room.width, MESSAGE_WIDTH) - 2, 2)
        rows = len(wrapped(self._message.text, width)) if words and self._room else 0
        wanted = Need(rows * (rows > 1), in_full and rows > 1, has_rulers=naming is not None)
        if wanted != self._need:
            self._need = wanted
            self._rearrange()

    def commands(self) -> Actions:
        return {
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
        return Content.styled(risk_of_cell(risk, exact=self.odds.exact, is_touch=is_touch), "bold")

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
        is_wanted = self.pointer.wants(event) and not self.app.mouse_captured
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
        """Our page sends a pinch as the wheel with Ctrl and Alt. Tiny cells take a tap as one."""
        view, point = self.view, event.screen_offset
        is_tiny = view.viewport.tile.width == 1 and view.cell_at(point) != NO_CELL
        step = {events.MouseScrollUp: 1, events.MouseScrollDown: -1}.get(type(event), 0)
        if is_tiny and isinstance(event, events.MouseDown):
            level = USUAL_ZOOM
        elif step and event.ctrl and event.meta and self.app.client.is_touch:
            level = clamp(zoom_of(view.viewport.tile) + step, 0, MOST_ZOOM)
        else:
            return False
        inner = view.region.shrink((view.viewport.frame, view.viewport.side) * 2)
        point = Offset(
            clamp(point.x, inner.x, inner.right - 1), clamp(point.y, inner.y, inner.bottom - 1)
        )
        cell = view.cell_at(point)
        self.app.account.prefer(zoom=level)
        self._rearrange()
        view.put_at(cell, point - self.region.offset - self._regions_in(self._room)[view].offset)
        return True

    def _only_points(self, click: Click) -> bool:
        """A finger cannot hover, so with the odds on show it takes a second tap to open a cell."""
        is_new = click.cell in self.view.risks and click.cell != self.view.cursor
        return self.app.client.is_touch and is_new and click.action is Action.OPEN

    def _aim_moved(self) -> None:
        if self.odds:
            self._tell_coaching()

    def _tell_coaching(self) -> None:
        steps = self.walkthrough
        self.tell(
            self.coaching or "", naming=steps.named_cell if steps else None, in_full=bool(steps)
        )
        self.post_message(self.Changed())

    def _follow_theme(self, _: object = None) -> None:
        self.view.follow_theme()
        self._rearrange()

    def _rearrange(self) -> None:
        if self._room:
            self._regions_in(self._room)  # now, for any click that comes before the next frame
        self._message.refresh(layout=True)

    def _regions_in(self, room: Size) -> dict[Widget, Region]:
        self._room, size = room, self.view.board.size
        painter, is_touch = self.view.painter, self.app.client.is_touch
        zoom = clamp(self.app.account.preferences.zoom, 0, MOST_ZOOM)
        shapes = painter.shapes_for_a_finger(zoom) if is_touch else painter.shapes
        is_drawn = isinstance(painter, PicturePainter)
        placed = Arranger(size, self._around, room, shapes, is_touch, is_drawn).place(self._need)
        viewport, status = placed.viewport, self._around.status
        if isinstance(painter, PicturePainter) and status:
            if painter.has_panel != placed.is_case_whole:
                self.view.refresh()
            status.is_framed = painter.has_panel = placed.is_case_whole
        self.view.look_through(viewport)
        skin = self.app.artist.skin if self.app.artist and viewport.frame else None
        self._column_ruler.lie_on(skin)
        self._message.is_beside = placed.message.y < placed.board.bottom
        # The rulers take no room of their own, so the board never moves when they appear.
        tiles = placed.board.shrink((viewport.frame, viewport.side) * 2)
        digits = len(str(size.height))
        ruler_x = max(placed.board.x - digits, 0)
        ruler_y = tiles.y - 1 if tiles.y else tiles.bottom
        return placed.regions | {
            self.view: placed.board,
            self._message: placed.message,
            self._row_ruler: Region(ruler_x, tiles.y, digits, tiles.height),
            self._column_ruler: Region(tiles.x, ruler_y, tiles.width, 1),
        }
