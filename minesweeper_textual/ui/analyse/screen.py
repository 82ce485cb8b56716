"""The analysis board: any position, with its odds and its next move."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Container

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import LEVELS, BoardSize, Cell
from minesweeper_textual.engine.moves import Action, Device
from minesweeper_textual.engine.position import COVERED, FLAG, QUESTION
from minesweeper_textual.engine.sketch import Edges, Sketch
from minesweeper_textual.formats.position_code import position_code_of
from minesweeper_textual.formats.positions import GivenPosition
from minesweeper_textual.language.translation import sentences, tr, trc, trn
from minesweeper_textual.protocol import Packet
from minesweeper_textual.ui import routes
from minesweeper_textual.ui.analyse import dialogs, words
from minesweeper_textual.ui.analyse.admission import AnalysisAdmission
from minesweeper_textual.ui.analyse.editor import Editor
from minesweeper_textual.ui.analyse.panel import AnalysisPanel
from minesweeper_textual.ui.analyse.picture import PictureView
from minesweeper_textual.ui.analyse.side import AnalysisSide
from minesweeper_textual.ui.analyse.size import SizeDialog
from minesweeper_textual.ui.analyse.sources import read_source
from minesweeper_textual.ui.board.arrangement import Surroundings
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.input.keymap import key_of, latin_key
from minesweeper_textual.ui.screens.base import SECTIONS, BaseScreen
from minesweeper_textual.ui.screens.confirm import confirm
from minesweeper_textual.ui.widgets.action_bar import GAP, ActionBar, Item
from minesweeper_textual.ui.widgets.background import BackgroundJob

_TYPED = {str(number): number for number in range(COVERED)}
_TYPED |= dict.fromkeys(("#", "backspace", "delete"), COVERED)
_PENS = {"pen why": None, **{f"pen {shown}": shown for shown in (COVERED, FLAG, *range(COVERED))}}
"""By the command of its button. The first explains a cell, and the others draw."""
_ACCEPT = "accept reading"
_CHANGES_WORTH_A_QUESTION = 5
_LEAST_PICTURE_COLUMNS = 28
_SECONDS_BETWEEN_CHECKS = 1.0


class AnalysisScreen(BaseScreen):
    """It shows nothing, even in its address, that was not there before the player was let in."""

    SCOPE = Scope.ANALYSIS
    SECTION = "puzzles"
    panel: AnalysisPanel

    def __init__(self, route: routes.Analysis | routes.AnalysisOf) -> None:
        super().__init__()
        self._waiting = (
            route.source if isinstance(route, routes.AnalysisOf) else route.code.encode()
        )
        """What is to be opened once the player is let in."""
        self._given_code = route.code if isinstance(route, routes.Analysis) else ""
        self._editor = Editor(Sketch.blank(LEVELS["beginner"]))
        self._admission = AnalysisAdmission(self, self._admit, self._shut)
        self._shows_picture, self._is_drawing = True, False
        self._pen: int | None = 1
        self._pen_bar, self._side = ActionBar(name="filters"), AnalysisSide()
        self._picture, is_touch = PictureView(), self.app.client.is_touch
        self.key_bar.least_lines = 2
        bars = [self._pen_bar, self.key_bar] * is_touch
        around = Surroundings(aside=self._side, message_rows=5 if is_touch else 3, bottom=bars)
        self.panel = AnalysisPanel(self._editor, around)
        self.panel.view.set_veil(tr("Opening…"))
        self._reading = BackgroundJob(self, self.panel.show_error)

    @property
    def route(self) -> routes.Analysis:
        """A code cannot say what is in doubt or supposed, so it holds only settled facts."""
        if self._waiting:
            return routes.Analysis(self._given_code)
        sketch, is_settled = self._editor.facts, not self._editor.draft.doubts
        code = position_code_of(sketch) if is_settled and min(sketch.cells) < COVERED else ""
        return routes.Analysis(code if len(code) <= dialogs.LONGEST_CODE_IN_A_LINK else "")

    @property
    def has_unfinished_work(self) -> bool:
        return bool(self._editor.changes or self._editor.draft.reading)

    @property
    def file_button(self) -> list[int] | None:
        region = self.key_bar.region_of("open_file")
        return list(region) if region else None

    def compose(self) -> ComposeResult:
        yield from (self.top_bar, Container(self._picture, self.panel))
        if not self.app.client.is_touch:  # There, the board's panel finds a place for them.
            yield from (self._pen_bar, self.key_bar)

    def commands(self) -> Actions:
        if not self._admission.is_granted:
            return super().commands()
        editor, panel, follow = self._editor, self.panel, self.panel.follow_editor
        return super().commands() | {
            "hint": lambda: panel.turn_step() if panel.walkthrough else self._hint(),
            "odds": panel.show_overview,
            "undo": lambda: follow("" if editor.undo() else tr("There is nothing to undo.")),
            "redo": lambda: follow("" if editor.redo() else tr("There is nothing to redo.")),
            "what_if": self._ask_what_if,
            "board_size": lambda: self._ask_size(is_fragment=editor.sketch.is_fragment),
            "whole_board": self._take_as_whole,
            "all_alike": self._correct_all_alike,
            "picture": self._toggle_picture,
            "open_file": self._choose_file,
            "enter_position": self._ask_for_position,
            "new_position": self._cover_all,
            "share": self._share,
        }

    def run_command(self, command: str) -> None:
        aim = self.panel.view.aim
        if command == _ACCEPT:
            self._put(aim, self.panel.view.board.cells[aim])
        elif command in (*SECTIONS, "quit") and self.offers(command):
            self._leave(self.commands()[command], would_quit=command == "quit")
        elif command not in _PENS:
            super().run_command(command)
        elif (shown := _PENS[command]) is not None and aim in self._editor.doubts:
            self._put(aim, shown)
        else:
            self._pen = shown
            self._show_bars()

    def take_input(self, event: events.Event) -> bool:
        if self._admission.is_granted and isinstance(event, events.Paste):
            self._read(event.text)
            return True
        if self._admission.is_granted and isinstance(event, events.Key):
            key = latin_key(key_of(event))
            if key in _TYPED and not self.app.keymap.command(self.SCOPE, key):
                self._put(self.panel.view.aim, _TYPED[key])
                return True
        return super().take_input(event)

    def take_file(self, data: bytes) -> bool:
        self.app.call_later(self.close_screens_above)
        if self._admission.is_granted:
            self._read(data)
        else:
            self._waiting = data
        return True

    def say(self, notice: str) -> None:
        self.panel.say(notice)

    def go_back(self) -> None:
        if self.panel.walkthrough:
            self.panel.show_overview()
        else:
            self._leave(super().go_back, would_quit=len(self.app.screen_stack) == 1)

    def _leave(self, how: Callable[[], object], *, would_quit: bool) -> None:
        if self._editor.changes >= (1 if would_quit else _CHANGES_WORTH_A_QUESTION):
            question = tr("Leave this position? It is not kept, unless you share its code.")
            confirm(self.app, tr("Analyse"), question, how)
        else:
            how()

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_CHECKS, self._admission.watch)

    def on_screen_resume(self) -> None:
        self._admission.check()

    def on_resize(self) -> None:
        self.panel.post_message(AnalysisPanel.Changed())

    def on_board_panel_changed(self) -> None:
        self._show_bars()
        self._place_picture()
        self.call_after_refresh(lambda: self._side.show(self.panel.findings, self.panel.view.aim))

    def on_analysis_panel_dragged(self, message: AnalysisPanel.Dragged) -> None:
        """A whole stroke is one change to undo."""
        self._is_drawing &= not message.is_start
        if (
            self._may_touch(message.cell)
            and self._pen is not None
            and not self._editor.draft.doubts
        ):
            before = self._editor.draft
            self._put(message.cell, self._pen, joins_last=self._is_drawing)
            self._is_drawing |= self._editor.draft is not before

    def on_board_panel_clicked(self, message: AnalysisPanel.Clicked) -> None:
        view, cell = self.panel.view, message.click.cell
        if not self._may_touch(cell):
            return
        if self.app.client.is_touch:
            view.move_cursor(cell)
        if message.click.action is Action.FLAG:
            self._put(cell, COVERED if view.board.cells[cell] == FLAG else FLAG)
        elif cell in self._editor.doubts and message.device is Device.KEYBOARD:
            self._put(cell, view.board.cells[cell])
        elif self._pen is not None:
            self._put(cell, self._pen)
        elif self.panel.findings:
            self.panel.explain_cell(cell)
        else:
            self.say("")

    def _may_touch(self, cell: Cell) -> bool:
        """A smaller position may have arrived since the click."""
        return self._admission.is_granted and cell in range(self.panel.view.board.size.area)

    def _shut(self, refusal: str) -> None:
        self._reading.cancel()
        self.panel.shut(refusal)

    def _admit(self) -> None:
        source, self._waiting = self._waiting, b""
        self.panel.view.set_veil("")
        if isinstance(source, GivenPosition):
            self._open((source, []), is_first=True)
        else:
            self.panel.follow_editor()
            if source:
                self._read(source, is_first=not self._editor.changes)

    def _read(self, source: str | bytes, *, is_first: bool = False) -> None:
        self.say(tr("Reading…"))
        work = partial(read_source, source, self.app.client)
        self._reading.run(work, partial(self._open, is_first=is_first))

    def _open(
        self, read: tuple[GivenPosition, list[InputError]] | None, *, is_first: bool = False
    ) -> None:
        if read:
            given, remarks = read
            self._editor.load(given, is_first=is_first)
            self._pen, self._shows_picture = 1 if min(given.sketch.cells) >= COVERED else None, True
            self.panel.view.cursor = given.sketch.places[0]
            total = words.about_the_total(self.app, self._editor.draft)
            notice = sentences(*map(self.app.describe, remarks), total)
            self.panel.follow_editor(notice, goes_to_answer=True)
            self._place_picture()  # Now, so that no frame has the board where the picture goes.

    def _put(self, cell: Cell, shown: int, *, joins_last: bool = False) -> None:
        editor, before = self._editor, self._editor.draft
        if self.panel.view.board.cells[cell] == QUESTION:
            self.say(words.beyond_the_edge())
            return
        editor.put(cell, shown, joins_last=joins_last)
        if editor.draft is not before:
            notice = words.about_the_total(self.app, editor.draft) if before.doubts else ""
            if count := len(editor.draft.alike):
                notice = trn(
                    "{press} to correct the {n} other tile that looks the same.",
                    "{press} to correct the {n} other tiles that look the same.",
                    count,
                    press=self.app.press("all_alike"),
                )
            self.panel.follow_editor(notice, goes_to_answer=bool(before.doubts))

    def _hint(self) -> None:
        panel = self.panel
        if panel.findings and panel.findings.risks.get(panel.view.aim) in (0, 1):
            panel.explain_cell(panel.view.aim)
        else:
            panel.turn_step()

    def _ask_what_if(self) -> None:
        def suppose(number: int | None) -> None:
            if number is not None and self.panel.findings is findings:
                self._editor.suppose(cell, number)
                self.panel.follow_editor()

        findings, cell = self.panel.findings, self.panel.view.aim
        dialogs.ask_what_if(self, findings, cell, suppose)

    def _correct_all_alike(self) -> None:
        if count := len(self._editor.draft.alike):
            self._editor.correct_all_alike()
            notice = trn("Corrected {n} more cell.", "Corrected {n} more cells.", count)
            self.panel.follow_editor(notice)
        else:
            self.say(tr("First correct one cell that was read from a picture."))

    def _cover_all(self) -> None:
        sketch = self._editor.sketch
        self._open((GivenPosition(replace(sketch, cells=Sketch.blank(sketch.size).cells)), []))

    def _ask_size(self, *, is_fragment: bool) -> None:
        self.app.push_screen(SizeDialog(self._editor.sketch, is_fragment=is_fragment), self._resize)

    def _take_as_whole(self) -> None:
        sketch = self._editor.sketch
        if sketch.is_fragment and (mines := words.likely_total(self._editor.draft)):
            self._resize((replace(sketch.size, mines=mines), None))
        else:
            self._ask_size(is_fragment=False)

    def _resize(self, chosen: tuple[BoardSize, Edges | None] | None) -> None:
        if chosen:
            self._editor.resize(*chosen)
            self.panel.follow_editor(goes_to_answer=True)

    def _choose_file(self) -> None:
        if self.app.page.has_stamps:
            self.app.page.tell_server(Packet.PAGE, choose=True)
        else:
            self._ask_for_position()

    def _ask_for_position(self) -> None:
        prompt = tr("The name of a screenshot or a grid's file, or a position code:")
        if self.app.client.is_served:
            prompt = tr("Paste a grid, a position code or its link:")
        read = partial(read_source, client=self.app.client)
        self.app.push_screen(dialogs.PositionPrompt(prompt, read), self._open)

    def _share(self) -> None:
        if self._editor.draft.doubts:
            self.say(tr("Check the marked cells first."))
        else:
            dialogs.offer_to_share(self, self._editor.sketch)

    def _toggle_picture(self) -> None:
        self._shows_picture = not self._shows_picture
        self.panel.post_message(AnalysisPanel.Changed())

    def _place_picture(self) -> None:
        """Beside the board if the whole of that still fits, and otherwise above it."""
        editor, aim, (width, height) = self._editor, self.panel.view.aim, self.size
        answer, places = self.panel.answer, editor.sketch.places
        cell = aim if aim in editor.doubts else answer and answer.cell
        ringed = places.index(cell) if cell is not None and cell in places else None
        self._picture.show(editor.draft.reading, ringed)
        self._picture.display = bool(self._has_picture and self._shows_picture)
        spare = width - 2 * self.panel.view.board.size.width - 8
        is_beside = spare >= _LEAST_PICTURE_COLUMNS or width > 3 * height
        self.set_class(is_beside, "beside")
        columns = min(max(spare, _LEAST_PICTURE_COLUMNS), width * 2 // 5)
        self._picture.styles.width = columns if is_beside else "100%"

    @property
    def _has_picture(self) -> bool:
        return bool(self._admission.is_granted and self.app.artist and self._editor.draft.reading)

    @property
    def _has_pens(self) -> bool:
        """On a phone they would take the board's room, so there they wait to be asked for."""
        return not self.app.client.is_touch or self._pen is not None or bool(self._editor.doubts)

    def _show_bars(self) -> None:
        back = self.item("back", tr("Back"))
        self._pen_bar.show(self._pens() if self._admission.is_granted else [])
        if self._pen_bar.display != self._has_pens:
            self._pen_bar.display = self._has_pens
            self.panel.rearrange()
        self.key_bar.show([*self._keys(), back] if self._admission.is_granted else [back])

    def _pens(self) -> list[Item]:
        pens = [
            Item(command, tr("Why?") if it is None else words.value_name(it), is_on=it == self._pen)
            for command, it in _PENS.items()
        ]
        return [*pens, GAP, self.item("board_size", words.size_label(self._editor.sketch))]

    def _keys(self) -> list[Item]:
        """The most wanted come first, since those that do not fit are left out."""
        panel, draft, client = self.panel, self._editor.draft, self.app.client
        if panel.walkthrough:
            keys = panel.walkthrough.keys() | {"odds": tr("Odds")}
            return [self.item(*each) for each in keys.items()]
        keys, is_blank = {}, min(draft.sketch.cells) >= COVERED
        if draft.alike:
            keys["all_alike"] = tr("All alike")
        if not (draft.doubts or is_blank):
            keys |= {"next_step": tr("Steps"), "what_if": tr("What if")}
            if draft.sketch.is_fragment:
                keys["whole_board"] = tr("Whole board")
        if self._editor.changes:
            keys["undo"] = tr("Undo")
        keys["open_file"] = tr("Screenshot") if client.is_own_page else trc("a file", "Open")
        if is_blank and client.is_touch:
            keys["enter_position"] = tr("Paste")
        if not (draft.doubts or is_blank):
            keys["share"] = tr("Share")
            if self._has_pens:
                keys["new_position"] = tr("Clear")
        if self._has_picture:
            keys["picture"] = tr("Picture")
        items = [self.item(*each) for each in keys.items()]
        if not self._has_pens:
            items.append(Item("pen 1", tr("Edit")))
        accept = Item(_ACCEPT, tr("Accept"), self.app.keymap.name("open"))
        return [accept, *items] if panel.view.aim in self._editor.doubts else items
