"""Help for the game in hand: hints, the odds, undo and the solver's own play."""

from collections.abc import Callable

from textual.content import Content
from textual.geometry import clamp
from textual.message import Message
from textual.timer import Timer

from minesweeper_textual.coach.steps import Explanation
from minesweeper_textual.engine.board import Status
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.moves import NO_CELL, Action, Device
from minesweeper_textual.engine.position import FLAG
from minesweeper_textual.language import steps
from minesweeper_textual.language.notices import opening_advice
from minesweeper_textual.language.translation import later, sentences, tr
from minesweeper_textual.language.verdicts import risk_of_cell
from minesweeper_textual.play.session import Session
from minesweeper_textual.solver.autoplay import start_of
from minesweeper_textual.solver.odds import Odds
from minesweeper_textual.ui.board.panel import BoardPanel
from minesweeper_textual.ui.board.walkthrough import Walkthrough
from minesweeper_textual.ui.widgets.background import BackgroundJob

PACES = (4.0, 2.0, 1.0, 0.3, 0.03)  # seconds between the solver's moves
_QUESTIONS = {
    Action.HINT: later("A hint makes this game practice, so it will not be ranked. Go on?"),
    Action.ODDS: later(
        "Seeing the odds makes this game practice, so it will not be ranked. Go on?"
    ),
    Action.UNDO: later("Undo makes this game practice, so it will not be ranked. Go on?"),
    Action.WATCH: later(
        "Watching the solver makes this game practice, so it will not be ranked. Go on?"
    ),
}


class Assistant:
    class Changed(Message, namespace="assistant"):
        """It has other words to show."""

    def __init__(
        self,
        panel: BoardPanel,
        session: Session,
        *,
        play: Callable[[Action, Cell, Device], None],
        say: Callable[[str], None],
        on_refusal: Callable[[], None],
    ) -> None:
        self.is_watching = False
        self._panel, self._view, self._session = panel, panel.view, session
        self._play, self._say, self._on_refusal = play, say, on_refusal
        self._hinting = BackgroundJob(panel, self._show_error)
        self._counting = BackgroundJob(panel, self._show_error)
        self.walkthrough: Walkthrough | None = None
        self._shows_odds = False
        self._odds_are_exact = True
        self._next_move: Timer | None = None

    def reset(self) -> None:
        self._shows_odds = self.is_watching = False
        self.position_changed()

    def position_changed(self) -> None:
        """Drop all that was said about the last position, before anything is drawn again."""
        board = self._view.board
        self._drop_hint()
        self._counting.cancel()
        self._view.set_risks({})
        if board.is_over:
            self._shows_odds = self.is_watching = False
        if self._shows_odds:
            position = board.position
            self._counting.run(lambda: Odds.of(position), self._show_odds)
        if self.is_watching:
            self._think()

    def ask_for_hint(self) -> None:
        if self._can_help():
            self.set_watching(False)
            self._with_consent(Action.HINT, self._advance_hint)

    def turn(self, pages: int) -> None:
        if self.walkthrough:
            self.walkthrough.turn(pages)
            self._show_page()

    def toggle_odds(self) -> None:
        def toggle() -> None:
            self._shows_odds = not self._shows_odds
            self.position_changed()
            self._announce()

        if self._shows_odds:
            toggle()
        elif self._can_help():
            self._with_consent(Action.ODDS, toggle)

    def toggle_watching(self) -> None:
        if self.is_watching:
            self.set_watching(False)
        elif self._view.board.status is Status.READY or self._can_help():
            self._with_consent(Action.WATCH, lambda: self.set_watching(True))

    def set_watching(self, is_watching: bool) -> None:
        if is_watching != self.is_watching:
            self.is_watching = is_watching
            self.position_changed()
            self._announce()

    def undo(self) -> None:
        if not self._view.board.can_undo:
            self._say(tr("There is no move to undo."))
        elif self._view.board.status is Status.LOST:
            self._play(Action.UNDO, NO_CELL, Device.KEYBOARD)
        else:
            self.set_watching(False)
            self._with_consent(Action.UNDO, lambda: None)

    def change_pace(self, step: int) -> None:
        self._session.prefer(solver_pace=clamp(self._pace + step, 0, len(PACES) - 1))
        if self.is_watching:
            self._show_page()

    def words(self) -> Content | None:
        """What to show under the board, or None if it has nothing to say."""
        view = self._view
        if self.walkthrough:
            return self.walkthrough.words()
        if self._shows_odds and view.risks:
            risk, is_touch = view.risks.get(view.aim), self._panel.app.is_touch
            words = risk_of_cell(risk, exact=self._odds_are_exact, is_touch=is_touch)
            return Content.styled(words, "bold")
        return Content("") if self._hinting.is_busy or self._shows_odds else None

    def keys(self) -> dict[str, str]:
        """The key bar during a hint or while the solver plays, and otherwise nothing."""
        if self.walkthrough and not self.is_watching:
            more = {"open": tr("Open"), "flag": tr("Flag"), "menu": tr("Menu")}
            return self.walkthrough.keys() | ({} if self._panel.app.is_touch else more)
        if not self.is_watching:
            return {}
        faster = tr("Faster ({pace} of {paces})", pace=self._pace + 1, paces=len(PACES))
        return {
            "watch": tr("Stop watching"),
            "slower": tr("Slower"),
            "faster": faster,
            "menu": tr("Menu"),
        }

    @property
    def _pace(self) -> int:
        return clamp(self._session.preferences.solver_pace, 0, len(PACES) - 1)

    def _can_help(self) -> bool:
        game = self._session.game
        if game.board.is_over:
            key = self._panel.app.control_for("review")
            self._say(tr("This game is over. Press {key} to review it.", key=key))
        elif game.board.status is Status.READY:
            self._say(
                sentences(tr("There is nothing to work out yet."), opening_advice(game.record))
            )
        return game.is_under_way

    def _with_consent(self, assist: Action, then: Callable[[], None]) -> None:
        """Log the help and give it, after asking if it would cost the game its ranking."""
        from minesweeper_textual.ui.screens.confirm import ConfirmDialog

        def answered(agreed: bool | None) -> None:
            if not agreed:
                self._on_refusal()
            elif self._session.game is game and not game.board.is_over:
                logged = len(game.board.moves)
                self._play(assist, NO_CELL, Device.KEYBOARD)
                if len(game.board.moves) > logged:  # another window may hold the game
                    then()

        game = self._session.game
        if game.rules.may_be_ranked:
            self._panel.app.push_screen(
                ConfirmDialog(tr("Practice"), tr(_QUESTIONS[assist])), answered
            )
        else:
            answered(True)

    def _advance_hint(self) -> None:
        """The first press marks where to look, and each one after it takes a step."""
        if self.walkthrough:
            self.turn(1)
        elif not self._hinting.is_busy:
            self._think()

    def _think(self) -> None:
        from minesweeper_textual.coach.explainer import Explainer, first_click

        position, near = self._view.board.position, self._view.aim
        if self._view.board.status is Status.READY:
            self._explain(first_click(position, start_of(self._session.game.record)))
        else:
            self._hinting.run(lambda: Explainer(position).next_move(near), self._explain)

    def _explain(self, explanation: Explanation) -> None:
        prelude = ""
        if not (self.is_watching or explanation.steps[0].guess):
            app = self._panel.app
            key = app.control_for("next_step" if app.is_touch else "hint")
            prelude = steps.nudge(explanation) + "\n" + tr("Press {key} for each step.", key=key)
        self.walkthrough = Walkthrough(explanation, prelude=prelude)
        self._counting.cancel()  # the odds would muddle the picture; they return at the next move
        self._view.set_risks({})
        self._show_page()

    def _show_page(self) -> None:
        if walkthrough := self.walkthrough:
            walkthrough.draw(self._view)
            if self.is_watching:
                self._stop_timer()
                pace = PACES[self._pace]
                self._next_move = self._panel.set_timer(pace, lambda: self._go_on(walkthrough))
            self._announce()

    def _go_on(self, walkthrough: Walkthrough) -> None:
        """The solver takes the next step, or after the last one makes its move."""
        if walkthrough is not self.walkthrough or not self.is_watching:
            return
        if not walkthrough.is_at_end:
            self.turn(1)
            return
        explanation, cells = walkthrough.explanation, self._view.board.cells
        self._view.move_cursor(cell := explanation.cell)
        for mine, is_mine in explanation.known_before(len(explanation.steps)).items():
            if is_mine and cells[mine] != FLAG:
                self._play(Action.FLAG, mine, Device.SOLVER)
        self._play(Action.FLAG if cells[cell] == FLAG else Action.OPEN, cell, Device.SOLVER)

    def _show_odds(self, odds: Odds) -> None:
        self._odds_are_exact = odds.exact
        self._view.set_risks(odds.risks())
        self._announce()

    def _show_error(self, error: Exception) -> None:
        self.set_watching(False)
        self._say(self._panel.app.describe(error))

    def _announce(self) -> None:
        self._panel.post_message(self.Changed())

    def _drop_hint(self) -> None:
        self._hinting.cancel()
        self._stop_timer()
        self.walkthrough = None
        self._view.set_marks({})

    def _stop_timer(self) -> None:
        if self._next_move:
            self._next_move.stop()
            self._next_move = None
