"""Help for the game in hand: hints, the odds, undo, the solver's play and a loss's verdict."""

from collections.abc import Callable

from textual import getters
from textual.geometry import clamp
from textual.message import Message
from textual.reactive import var
from textual.timer import Timer
from textual.widget import Widget

from minesweeper_textual.analysis.verdicts import Judgement
from minesweeper_textual.art.look import Mark
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.coach.steps import Explanation
from minesweeper_textual.engine.board import Status
from minesweeper_textual.engine.moves import Action, Device
from minesweeper_textual.engine.position import COVERED, FLAG
from minesweeper_textual.language import steps
from minesweeper_textual.language.notices import opening_advice
from minesweeper_textual.language.translation import gettext_noop, sentences, tr
from minesweeper_textual.play import events
from minesweeper_textual.play.live_game import LiveGame, Unstored
from minesweeper_textual.solver.autoplay import start_of
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.board.game_panel import GamePanel
from minesweeper_textual.ui.board.panel import BoardPanel
from minesweeper_textual.ui.board.walkthrough import Walkthrough
from minesweeper_textual.ui.input.commands import Actions
from minesweeper_textual.ui.input.messages import Say
from minesweeper_textual.ui.widgets.background import BackgroundJob

PACES = (4.0, 2.0, 1.0, 0.3, 0.03)  # seconds between the solver's moves
_QUESTIONS = {
    Action.HINT: gettext_noop("A hint makes this game practice, so it will not be ranked. Go on?"),
    Action.ODDS: gettext_noop(
        "Seeing the odds makes this game practice, so it will not be ranked. Go on?"
    ),
    Action.UNDO: gettext_noop("Undo makes this game practice, so it will not be ranked. Go on?"),
    Action.WATCH: gettext_noop(
        "Watching the solver makes this game practice, so it will not be ranked. Go on?"
    ),
}


class Coach(Widget):
    """It has no place of its own: it draws on the board, and its words go under that."""

    app = getters.app(MinesweeperApp)
    is_watching = var(False, init=False)
    shows_odds = var(False, init=False)

    class Declined(Message):
        """The player would rather keep the game ranked."""

    def __init__(self, panel: GamePanel) -> None:
        super().__init__()
        self.loss: Judgement | None = None
        self.missed: Pattern | None = None
        """The pattern that would have saved a lost game."""
        self.costliest: Pattern | None = None
        """After a loss or a slow win, the pattern that has cost the most lately."""
        self._advising = BackgroundJob(self, lambda _: None)  # The result says what is at fault.
        self._panel, self._view, self._session = panel, panel.view, panel.session
        self._next_move: Timer | None = None

    def commands(self) -> Actions:
        return {
            "hint": self._hint,
            "lesson": lambda: self._panel.open_lesson(self.missed),
            "odds": self._toggle_odds,
            "watch": self._toggle_watching,
            "undo": self._undo,
            "faster": lambda: self._change_pace(1),
            "slower": lambda: self._change_pace(-1),
        }

    def follow(self, event: events.Event) -> None:
        match event:
            case events.Moved(game, changed=changed) if changed and not game.board.is_over:
                self._look_again()
            case events.GameOpened(game) | events.GameEnded(game):
                self.shows_odds = self.is_watching = False
                self.loss = self.missed = self.costliest = None
                self._advising.cancel()
                if game.board.status is Status.LOST:
                    judge = self._panel.thinking.run
                    judge(lambda: (game.loss, game.missed_pattern), self._show_loss)
            case events.ResultStored(game) if game is self._session.game and game.board.is_over:
                self._find_costliest(game)

    def keys(self) -> dict[str, str]:
        """The key bar during a hint or while the solver plays, and otherwise nothing."""
        if self.is_watching:
            faster = tr("Faster ({pace} of {paces})", pace=self._pace + 1, paces=len(PACES))
            keys = {"watch": tr("Stop watching"), "slower": tr("Slower"), "faster": faster}
        elif walkthrough := self._panel.walkthrough:
            keys = walkthrough.keys() | {"open": tr("Open"), "flag": tr("Flag")}
        else:
            return {}
        return keys | {"menu": tr("Menu")}

    def _hint(self) -> None:
        """The first press marks where to look, and each one after it takes a step."""

        def advance() -> None:
            if self._panel.walkthrough:
                self._panel.turn_step()
            else:
                self._think()

        if self._can_help():
            self.is_watching = False
            self._with_consent(Action.HINT, advance)

    def _toggle_odds(self) -> None:
        if self.shows_odds:
            self.shows_odds = False
        elif self._can_help():
            self._with_consent(Action.ODDS, lambda: setattr(self, "shows_odds", True))

    def _toggle_watching(self) -> None:
        if self.is_watching:
            self.is_watching = False
        elif self._view.board.status is Status.READY or self._can_help():
            self._with_consent(Action.WATCH, lambda: setattr(self, "is_watching", True))

    def _undo(self) -> None:
        if not self._view.board.can_undo:
            self.post_message(Say(tr("There is no move to undo.")))
        elif self._view.board.status is Status.LOST:
            self._panel.play(Action.UNDO)
        else:
            self.is_watching = False
            self._with_consent(Action.UNDO, lambda: None)

    def _change_pace(self, step: int) -> None:
        self.app.account.prefer(solver_pace=clamp(self._pace + step, 0, len(PACES) - 1))
        self._wait_for_next_step()

    def watch_is_watching(self) -> None:
        self._panel.clear_coaching()
        self._panel.mark_start()
        self._look_again()
        self.post_message(BoardPanel.Changed())

    watch_shows_odds = watch_is_watching

    @property
    def _pace(self) -> int:
        return clamp(self._session.preferences.solver_pace, 0, len(PACES) - 1)

    def _can_help(self) -> bool:
        game = self._session.game
        if game.board.is_over:
            press = self.app.press("review")
            self.post_message(Say(tr("This game is over. {press} to review it.", press=press)))
        elif game.board.status is Status.READY:
            nothing = tr("There is nothing to work out yet.")
            self.post_message(Say(sentences(nothing, opening_advice(game.record))))
        return game.is_under_way

    def _with_consent(self, assist: Action, then: Callable[[], None]) -> None:
        """Log the help and give it, after asking if it would cost the game its ranking."""
        from minesweeper_textual.ui.screens.confirm import ConfirmDialog

        def answered(agreed: bool | None) -> None:
            if not agreed:
                self.post_message(self.Declined())
            elif self._session.game is game and not game.board.is_over:
                logged = len(game.board.moves)
                self._panel.play(assist)
                if len(game.board.moves) > logged:  # another window may hold the game
                    then()

        game = self._session.game
        if game.rules.may_be_ranked:
            self.app.push_screen(ConfirmDialog(tr("Practice"), tr(_QUESTIONS[assist])), answered)
        else:
            answered(True)

    def _look_again(self) -> None:
        if self.is_watching:
            self._think()
        elif self.shows_odds and self._session.game.is_under_way:
            self._panel.count_odds()

    def _think(self) -> None:
        from minesweeper_textual.coach.explainer import Explainer, first_click

        position, near = self._view.board.position, self._view.aim
        if self._view.board.status is Status.READY:
            self._explain(first_click(position, start_of(self._session.game.record)))
        else:
            self._panel.thinking.run(lambda: Explainer(position).next_move(near), self._explain)

    def _explain(self, explanation: Explanation) -> None:
        prelude = ""
        if not (self.is_watching or explanation.steps[0].guess):
            press = self.app.press("next_step" if self.app.client.is_touch else "hint")
            prelude = steps.nudge(explanation) + "\n" + tr("{press} for each step.", press=press)
        self._panel.walkthrough = Walkthrough(explanation, prelude=prelude)
        self._wait_for_next_step()

    def _wait_for_next_step(self) -> None:
        if self._next_move:
            self._next_move.stop()
        if self.is_watching and (walkthrough := self._panel.walkthrough):
            self._next_move = self.set_timer(PACES[self._pace], lambda: self._go_on(walkthrough))
            self.post_message(BoardPanel.Changed())

    def _go_on(self, walkthrough: Walkthrough) -> None:
        """The solver takes the next step, or after the last one makes its move."""
        if walkthrough is not self._panel.walkthrough or not self.is_watching:
            return
        if not walkthrough.is_at_end:
            self._panel.turn_step()
            self._wait_for_next_step()
            return
        explanation, cells = walkthrough.explanation, self._view.board.cells
        self._view.move_cursor(cell := explanation.cell)
        for mine, is_mine in explanation.known_before(len(explanation.steps)).items():
            if is_mine and cells[mine] != FLAG:
                self._panel.play(Action.FLAG, mine, Device.SOLVER)
        self._panel.play(Action.FLAG if cells[cell] == FLAG else Action.OPEN, cell, Device.SOLVER)

    def _find_costliest(self, game: LiveGame) -> None:
        def find() -> Pattern | None:
            if isinstance(standing := game.standing, Unstored):
                return None
            advise = self.app.club.training.advice_after
            return advise(standing.game_id, lambda: game is self._session.game)

        def keep(pattern: Pattern | None) -> None:
            self.costliest = pattern
            self.post_message(BoardPanel.Changed())

        self._advising.run(find, keep)

    def _show_loss(self, found: tuple[Judgement, Pattern | None]) -> None:
        (self.loss, self.missed), view = found, self._view
        # A fatal chord may itself have opened the safe cells.
        if covered := [cell for cell in found[0].safe_cells if view.board.cells[cell] >= COVERED]:
            safe = min(covered, key=lambda cell: not view.viewport.region_of(cell))
            view.set_marks({safe: Mark.SAFE})
            if not view.viewport.region_of(safe):
                view.bring_into_view(safe)
        self.post_message(BoardPanel.Changed())
