"""Hints, the odds overlay and the solver's own play, for the game in hand."""

from collections.abc import Callable

from textual.content import Content
from textual.geometry import clamp
from textual.timer import Timer

from minesweeper_textual.engine.game import Status
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.engine.position import FLAG
from minesweeper_textual.play.session import Session
from minesweeper_textual.solver.autoplay import start_of
from minesweeper_textual.solver.hints import Coach, Hint, HintKind
from minesweeper_textual.solver.odds import Odds
from minesweeper_textual.ui.background import Background
from minesweeper_textual.ui.screens.board_screen import BoardScreen
from minesweeper_textual.ui.widgets.board import marks_for

PACES = (4.0, 2.0, 1.0, 0.3, 0.03)  # seconds between the solver's moves
_NUDGES = {
    HintKind.SAFE: "A cell is safe.",
    HintKind.MINE: "A mine can be found.",
    HintKind.WRONG_FLAG: "One of your flags is wrong.",
}


class Assistant:
    def __init__(
        self,
        screen: BoardScreen,
        session: Session,
        *,
        play: Callable[[Action, int], None],
        redraw: Callable[[], None],
        on_error: Callable[[Exception], None],
    ) -> None:
        self.shows_odds = False
        self.is_watching = False
        self._screen, self._view, self._session = screen, screen.view, session
        self._play, self._redraw = play, redraw
        self._hinting = Background(screen, on_error)
        self._counting = Background(screen, on_error)
        self._hint: Hint | None = None
        self._presses = 0
        self._explained_mines: set[int] = set()
        self._odds_are_exact = True
        self._next_move: Timer | None = None

    @property
    def pace(self) -> int:
        return clamp(self._session.preferences.solver_pace, 0, len(PACES) - 1)

    @property
    def has_hint(self) -> bool:
        return self._presses > 0

    def reset(self) -> None:
        self.shows_odds = self.is_watching = False
        self._explained_mines.clear()
        self.position_changed()

    def position_changed(self) -> None:
        """Drop all that was said about the last position, before anything is drawn again."""
        board = self._view.board
        self._drop_hint()
        self._counting.cancel()
        self._view.set_risks({})
        if board.is_over:
            self.shows_odds = self.is_watching = False
        if self.shows_odds:
            position = board.position
            self._counting.run(lambda: Odds.of(position), self._show_odds)
        if self.is_watching:
            self._think(presses=2)

    def press_hint(self) -> None:
        """Look here; then the answer. A further press builds on a mine that was just shown."""
        if self._hint and self._presses >= 2 and self._hint.kind is HintKind.MINE:
            self._explained_mines.add(self._hint.cell)
            self._drop_hint()
        if self._presses:
            self._presses += 1
            self._show_hint(self._hint)
        else:
            self._think(presses=1)

    def toggle_odds(self) -> None:
        self.shows_odds = not self.shows_odds
        self.position_changed()

    def set_watching(self, is_watching: bool) -> None:
        if is_watching != self.is_watching:
            self.is_watching = is_watching
            self.position_changed()

    def change_pace(self, step: int) -> None:
        self._session.prefer(solver_pace=clamp(self.pace + step, 0, len(PACES) - 1))
        if self.is_watching:
            self._show_hint(self._hint)

    def words(self) -> Content | None:
        hint = self._hint
        if hint and self._presses >= 2:
            headline = hint.headline(self._view.board.position)
            return Content.assemble((headline, "bold"), " ", hint.reason)
        if hint:
            again = f"Press {self._screen.app.keymap.name('hint')} again for the answer."
            return Content.assemble((_nudge(hint), "bold"), "\n", (again, "$text-muted"))
        if self.shows_odds and self._view.risks:
            risk = self._screen.risk_in_words(exact=self._odds_are_exact)
            return Content.styled(risk, "bold")
        return Content("") if self._presses or self.shows_odds else None

    def _think(self, presses: int) -> None:
        board, near = self._view.board, self._view.aim
        self._presses = presses
        if board.status is Status.READY:
            start = start_of(self._session.game.record)
            self._show_hint(Hint(HintKind.SAFE, start, "It is the first click."))
            return
        position, explained = board.position, set(self._explained_mines)
        self._hinting.run(lambda: Coach(position, explained).hint(near), self._show_hint)

    def _show_hint(self, hint: Hint | None) -> None:
        self._hint = hint
        if hint is None:
            return
        answered = self._presses >= 2
        self._view.set_marks(marks_for(hint, with_answer=answered))
        if self.is_watching:
            self._stop_timer()
            self._next_move = self._screen.set_timer(PACES[self.pace], lambda: self._act_on(hint))
        self._redraw()
        self._view.bring_into_view(hint.cell)

    def _act_on(self, hint: Hint) -> None:
        if hint is not self._hint or not self.is_watching:
            return
        cells = self._view.board.cells
        self._view.move_cursor(hint.cell)
        for mine in sorted(hint.derived):
            if cells[mine] != FLAG:
                self._play(Action.FLAG, mine)
        needs_flag_change = hint.kind is HintKind.MINE or cells[hint.cell] == FLAG
        self._play(Action.FLAG if needs_flag_change else Action.OPEN, hint.cell)

    def _show_odds(self, odds: Odds) -> None:
        self._odds_are_exact = odds.exact
        self._view.set_risks(odds.risks())
        self._redraw()

    def _drop_hint(self) -> None:
        self._hinting.cancel()
        self._stop_timer()
        self._hint, self._presses = None, 0
        self._view.set_marks({})

    def _stop_timer(self) -> None:
        if self._next_move:
            self._next_move.stop()
            self._next_move = None


def _nudge(hint: Hint) -> str:
    if hint.kind is HintKind.GUESS:
        return hint.reason.partition(". ")[0] + "."
    places = ["the mine counter"] * hint.uses_counter
    if hint.numbers:
        places.append("the marked number" + "s" * (len(hint.numbers) > 1))
    return f"{_NUDGES[hint.kind]} Look at {' and '.join(places)}."
