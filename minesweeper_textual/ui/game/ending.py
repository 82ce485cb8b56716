"""What happens on the board when a game ends: a ripple, and after a loss, where was safe."""

from collections.abc import Callable

from minesweeper_textual.analysis.verdicts import Judgement
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.engine.board import Status
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.play.session import Session
from minesweeper_textual.ui.board.look import Mark
from minesweeper_textual.ui.board.view import BoardView
from minesweeper_textual.ui.widgets.background import BackgroundJob


class Ending:
    def __init__(
        self,
        view: BoardView,
        session: Session,
        *,
        on_judged: Callable[[], None],
        on_error: Callable[[Exception], None],
    ) -> None:
        self.loss: Judgement | None = None
        self.missed: Pattern | None = None
        self._view, self._session, self._on_judged = view, session, on_judged
        self._judging = BackgroundJob(view, on_error)

    @property
    def marks_safe_cell(self) -> bool:
        return bool(self.loss and self._view.marks)

    def forget(self) -> None:
        self._judging.cancel()
        self.loss = self.missed = None

    def show(self) -> None:
        game, palette = self._session.game, self._view.painter.palette
        is_lost = game.board.status is Status.LOST
        self._ripple(palette.mine if is_lost else palette.safe)
        if is_lost:
            self._judging.run(lambda: (game.loss, game.missed_pattern), self._show_loss)

    def show_standing(self) -> None:
        if self._session.game.is_personal_best:
            self._ripple(self._view.painter.palette.guess, rings=2)

    def _ripple(self, colour: str, rings: int = 1) -> None:
        if self._session.preferences.motion:
            self._view.start_ripple(self._view.board.moves[-1].cell, colour, rings)

    def _show_loss(self, found: tuple[Judgement, Pattern | None]) -> None:
        (loss, self.missed), view = found, self._view
        self.loss = loss
        # A fatal chord may itself have opened the safe cells.
        if covered := [cell for cell in loss.safe_cells if view.board.cells[cell] >= COVERED]:
            safe = min(covered, key=lambda cell: not view.viewport.region_of(cell))
            view.set_marks({safe: Mark.SAFE})
            if not view.viewport.region_of(safe):
                view.bring_into_view(safe)
        self._on_judged()
