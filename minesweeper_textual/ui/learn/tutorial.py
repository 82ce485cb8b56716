"""A first game, led by the hand: open, read a number, flag, chord, and then finish alone."""

from textual.content import Content

from minesweeper_textual.art.look import Mark
from minesweeper_textual.club.course import TUTORIAL
from minesweeper_textual.coach.examples import TUTORIAL_LAYOUT, TUTORIAL_MOVES
from minesweeper_textual.coach.explainer import Explainer
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.engine.board import Board, Status
from minesweeper_textual.engine.buttons import refine
from minesweeper_textual.engine.moves import NO_CELL, Action, Move
from minesweeper_textual.language.lessons import TUTORIAL_SCRIPT
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play import clock
from minesweeper_textual.storage.values import Answer
from minesweeper_textual.ui.board.panel import BoardPanel
from minesweeper_textual.ui.board.walkthrough import with_letters
from minesweeper_textual.ui.input.commands import Actions
from minesweeper_textual.ui.learn.teaching import TeachingPanel, TeachingScreen
from minesweeper_textual.ui.look.text import led_by
from minesweeper_textual.ui.routes import Lesson, Tutorial


class TutorialScreen(TeachingScreen):
    def __init__(self) -> None:
        super().__init__(TeachingPanel())
        self.panel.pointer.flag_mode = False  # its words describe the usual taps
        self._board = Board(TUTORIAL_LAYOUT.size, TUTORIAL_LAYOUT)
        self._stage = 0
        self._began = clock.now()

    @property
    def route(self) -> Tutorial:
        return Tutorial()

    @property
    def has_unfinished_work(self) -> bool:
        return self._board.status is Status.PLAYING

    def commands(self) -> Actions:
        first = Lesson(Pattern.ONE_NUMBER)
        return super().commands() | {
            "hint": self._hint,
            "next_lesson": lambda: self.app.navigator.open(first, replacing=True),
        }

    def on_mount(self) -> None:
        self.panel.show(self._board, 0)
        self._instruct()

    def on_board_panel_clicked(self, message: BoardPanel.Clicked) -> None:
        (action, cell), board = message.click, self._board
        if cell == NO_CELL or board.is_over:
            return
        move = Move(refine(action, board, cell, click_chords=True, question_marks=False), cell)
        if self._is_led and move != TUTORIAL_MOVES[self._stage][0]:
            self._instruct(tr("Not quite."))
        elif mines := TUTORIAL_LAYOUT.mines.intersection(board.targets(move.action, cell)):
            lead = Content.styled(tr("That would have hit a mine."), "bold $error")
            position = board.position
            self.panel.explain(lambda: Explainer(position).of_move(min(mines)), lead)
        else:
            self.panel.view.repaint(board.apply(move))
            self._stage += self._is_led
            if board.status is Status.WON:
                self._congratulate()
            else:
                self._instruct()

    def _hint(self) -> None:
        position, near = self._board.position, self.panel.view.aim
        if self.panel.walkthrough:
            self.panel.turn_step()
        elif not (self._is_led or self._board.is_over):
            self.panel.explain(lambda: Explainer(position).next_move(near))

    def on_board_panel_changed(self) -> None:
        stage = tr("{number} of {count}", number=self._stage + 1, count=len(TUTORIAL_SCRIPT))
        onward = {"next_lesson": tr("Next lesson")} if self._board.is_over else {}
        self.show_notes(tr("Tutorial"), {tr("Step"): stage}, **onward)
        keys = {"open": tr("Open"), "flag": tr("Flag")}
        if self._board.is_over:
            keys = onward
        elif self.panel.walkthrough:
            keys = self.panel.step_keys()
        elif not self._is_led:
            keys["hint"] = tr("Hint")
        self.show_keys(**keys, back=tr("Back"))

    @property
    def _is_led(self) -> bool:
        return self._stage < len(TUTORIAL_MOVES)

    def _instruct(self, correction: str = "") -> None:
        self.panel.clear_coaching()
        words = with_letters(led_by(correction, "bold $error", tr(TUTORIAL_SCRIPT[self._stage])))
        if self._is_led:
            move, number = TUTORIAL_MOVES[self._stage]
            number = move.cell if move.action is Action.CHORD else number
            lettered = {} if number is None else {number: "A"}
            marks = {move.cell: Mark.MINE if move.action is Action.FLAG else Mark.SAFE}
            self.panel.view.set_marks(marks | dict.fromkeys(lettered, Mark.NUMBER), lettered)
            words += Content.styled("\n\n" + self._how_to(move.action), "$text-muted")
        self.panel.tell(words)

    def _how_to(self, action: Action) -> str:
        if self.app.client.is_touch:
            return tr("Press and hold it.") if action is Action.FLAG else tr("Tap it.")
        if action is Action.FLAG:
            key = self.app.control_for("flag")
            return tr("Right-click it, or go there with the arrows and press {key}.", key=key)
        key = self.app.control_for("open")
        return tr("Click it, or go there with the arrows and press {key}.", key=key)

    def _congratulate(self) -> None:
        self.panel.clear_coaching()
        more = tr(
            "That is the whole game. The lessons teach what to do when one number is not enough."
        )
        self.panel.tell(led_by(tr("You won!"), "bold $success", more))
        self.app.account.send(Answer(TUTORIAL, True, round(1000 * (clock.now() - self._began))))
