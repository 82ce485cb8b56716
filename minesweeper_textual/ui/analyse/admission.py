"""Whether the analysis board may open. It is help, even when it opens blank."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from minesweeper_textual.language.translation import tr, trn
from minesweeper_textual.play.shelf import Shelf
from minesweeper_textual.storage.errors import StorageError
from minesweeper_textual.ui.input.commands import CONTESTS
from minesweeper_textual.ui.screens.base import NO_ANALYSIS, BaseScreen
from minesweeper_textual.ui.screens.confirm import ConfirmDialog
from minesweeper_textual.ui.widgets.background import BackgroundJob

_GAMES_REMEMBERED = 100


class _Elsewhere(NamedTuple):
    """What the database knows of this player's other windows."""

    is_in_contest: bool
    ranked_games: list[str]


class AnalysisAdmission:
    """It refuses during a contest. Otherwise it asks to make every ranked game practice."""

    def __init__(
        self, screen: BaseScreen, admit: Callable[[], object], shut: Callable[[str], object]
    ) -> None:
        """``shut`` is given the refusal, or nothing while the player is being asked."""
        self._screen, self._app, self._admit, self._shut = screen, screen.app, admit, shut
        self.is_granted = False
        self._refusal = ""
        self._kept_ranked: set[str] = set()
        """The games that the player has refused to make practice."""
        self._practice_games: set[str] = set()
        """They need not be read again, since no game goes back to being ranked."""
        self._watching = BackgroundJob(screen)

    def check(self) -> None:
        """Input waits for the answer, so that none is lost."""

        def answer(elsewhere: _Elsewhere) -> None:
            self._decide(elsewhere)
            self._app.call_later(self._app.input_line.release)

        self._watching.cancel()
        self._app.input_line.hold()
        BackgroundJob(self._app).run(self._look_elsewhere, answer)

    def watch(self) -> None:
        """A game or a round may begin or end in another window while this one stays open."""
        is_decided = self.is_granted or self._refusal
        if is_decided and self._screen.is_active and not self._watching.is_busy:
            self._watching.run(self._look_elsewhere, self._decide)

    def _look_elsewhere(self) -> _Elsewhere:
        app, is_in_contest, saved = self._app, False, self._app.account.saved_games
        skipped = self._practice_games.union(app.account.preferences.analysed_games)
        with suppress(StorageError):  # No round can be played without the database.
            is_in_contest = bool(app.club.races.awaiting()) or app.club.sprints.is_on_elsewhere()
            saved = app.club.games.unfinished(skipped)
        unknown = {uid: data for uid, data in saved if uid not in skipped}
        ranked = Shelf(unknown.items()).ranked()
        self._practice_games.update(unknown.keys() - ranked)
        return _Elsewhere(is_in_contest, ranked)

    def _decide(self, elsewhere: _Elsewhere) -> None:
        if not self._screen.is_active:
            return
        screens = (each for each in self._app.screen_stack if isinstance(each, BaseScreen))
        last_refusal, was_granted = self._refusal, self.is_granted
        is_in_contest = elsewhere.is_in_contest or any(each.SCOPE in CONTESTS for each in screens)
        ranked = self._ranked_games(elsewhere)
        self._refusal = tr(NO_ANALYSIS) * is_in_contest
        if ranked and not is_in_contest and self._kept_ranked.issuperset(ranked):
            self._refusal = tr("The position stays hidden until your ranked game has ended.")
        self.is_granted = not (is_in_contest or ranked)
        if self.is_granted and not was_granted:
            self._admit()
        elif self._refusal and self._refusal != last_refusal:
            self._shut(self._refusal)
        elif ranked and not self._refusal:
            self._shut("")
            self._ask(ranked)

    def _ranked_games(self, elsewhere: _Elsewhere) -> list[str]:
        uids = set(elsewhere.ranked_games)
        if session := self._app.session:  # It knows its own game better than the last save does.
            uids = (uids - {session.game.uid}).union(session.ranked_games())
        return sorted(uids.difference(self._app.account.preferences.analysed_games))

    def _ask(self, ranked: list[str]) -> None:
        def answered(agreed: bool | None) -> None:
            """After a yes, the screen's return to the top has it checked again."""
            if not agreed:
                self._kept_ranked.update(ranked)
                self._screen.go_back()
                return
            analysed = [*account.preferences.analysed_games, *ranked]
            account.prefer(analysed_games=analysed[-_GAMES_REMEMBERED:])
            if self._app.session:
                self._app.session.note_analysis()

        account = self._app.account
        question = trn(
            "The analysis board is help, so your unfinished game becomes practice, and will not be"
            " ranked. Go on?",
            "The analysis board is help, so your {n} unfinished games become practice, and will not"
            " be ranked. Go on?",
            len(ranked),
        )
        self._app.push_screen(ConfirmDialog(tr("Practice"), question), answered)
