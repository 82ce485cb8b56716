"""Help for the game in hand: hints, the odds, undo and the solver's own play."""

from collections.abc import Callable

from textual.content import Content
from textual.geometry import clamp
from textual.message import Message
from textual.timer import Timer

from minesweeper_textual.coach.hints import Coach, Hint, HintKind
from minesweeper_textual.engine.board import Status
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.moves import NO_CELL, Action, Device
from minesweeper_textual.engine.position import FLAG
from minesweeper_textual.language import hints
from minesweeper_textual.language.notices import opening_advice
from minesweeper_textual.language.translation import later, sentences, tr
from minesweeper_textual.language.verdicts import risk_of_cell
from minesweeper_textual.play.session import Session
from minesweeper_textual.solver.autoplay import start_of
from minesweeper_textual.solver.odds import Odds
from minesweeper_textual.ui.background import BackgroundJob
from minesweeper_textual.ui.text import led_by
from minesweeper_textual.ui.widgets.board.panel import BoardPanel
from minesweeper_textual.ui.widgets.board.view import marks_for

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
        self._hint: Hint | None = None
        self._presses = 0
        self._explained_mines: set[Cell] = set()
        self._shows_odds = False
        self._odds_are_exact = True
        self._next_move: Timer | None = None

    @property
    def has_hint(self) -> bool:
        return self._presses > 0

    @property
    def named_cell(self) -> Cell | None:
        """The cell that its words give by row and column."""
        return self._hint.cell if self._hint and self._presses >= 2 else None

    def reset(self) -> None:
        self._shows_odds = self.is_watching = False
        self._explained_mines.clear()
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
            self._think(presses=2)

    def ask_for_hint(self) -> None:
        if self._can_help():
            self.set_watching(False)
            self._with_consent(Action.HINT, self._advance_hint)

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
            self._show_hint(self._hint)

    def words(self) -> Content | None:
        """What to show under the board, or None if it has nothing to say."""
        hint, view = self._hint, self._view
        if hint and self._presses >= 2:
            return led_by(hints.headline(hint), "bold", hints.reason(hint))
        if hint:
            again = tr("Press {key} again for the answer.", key=self._panel.app.control_for("hint"))
            return Content.assemble((hints.nudge(hint), "bold"), "\n", (again, "$text-muted"))
        if self._shows_odds and view.risks:
            return Content.styled(
                risk_of_cell(view.risks.get(view.aim), exact=self._odds_are_exact), "bold"
            )
        return Content("") if self._presses or self._shows_odds else None

    def keys(self) -> dict[str, str]:
        """The key bar while the solver plays, and otherwise nothing."""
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
        from minesweeper_textual.ui.dialogs.confirm import ConfirmDialog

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
        """The first press marks where to look, and the second gives the answer.

        After a mine, a third press takes that mine as known and finds the next step.
        """
        if self._hint and self._presses >= 2 and self._hint.kind is HintKind.MINE:
            self._explained_mines.add(self._hint.cell)
            self._drop_hint()
        if self._presses:
            self._presses += 1
            self._show_hint(self._hint)
        else:
            self._think(presses=1)

    def _think(self, presses: int) -> None:
        board, near = self._view.board, self._view.aim
        position, explained, self._presses = board.position, set(self._explained_mines), presses
        if board.status is Status.READY:
            self._show_hint(
                Hint(HintKind.SAFE, start_of(self._session.game.record), position, None)
            )
        else:
            self._hinting.run(lambda: Coach(position, explained).hint(near), self._show_hint)

    def _show_hint(self, hint: Hint | None) -> None:
        self._hint = hint
        if hint is None:
            return
        self._view.set_marks(marks_for(hint, with_answer=self._presses >= 2))
        if self.is_watching:
            self._stop_timer()
            self._next_move = self._panel.set_timer(PACES[self._pace], lambda: self._act_on(hint))
        self._view.bring_into_view(hint.cell)
        self._announce()

    def _act_on(self, hint: Hint) -> None:
        if hint is not self._hint or not self.is_watching:
            return
        cells = self._view.board.cells
        self._view.move_cursor(hint.cell)
        for mine in sorted(hint.derived):
            if cells[mine] != FLAG:
                self._play(Action.FLAG, mine, Device.SOLVER)
        needs_flag_change = hint.kind is HintKind.MINE or cells[hint.cell] == FLAG
        self._play(Action.FLAG if needs_flag_change else Action.OPEN, hint.cell, Device.SOLVER)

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
        self._hint, self._presses = None, 0
        self._view.set_marks({})

    def _stop_timer(self) -> None:
        if self._next_move:
            self._next_move.stop()
            self._next_move = None
