"""Whether the analysis board may open. It is help, even when it opens blank."""

from collections.abc import Callable
from contextlib import suppress

from minesweeper_textual.language.translation import tr, trn
from minesweeper_textual.play.shelf import Shelf
from minesweeper_textual.storage.errors import StorageError
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.input.commands import CONTESTS
from minesweeper_textual.ui.screens.base import NO_ANALYSIS, BaseScreen
from minesweeper_textual.ui.screens.confirm import ConfirmDialog
from minesweeper_textual.ui.widgets.background import BackgroundJob

_GAMES_REMEMBERED = 100


def check_for_contest(screen: BaseScreen, then: Callable[[str], object]) -> None:
    """``then`` gets the refusal, or nothing. Input waits for it, so that none is lost."""

    def refusal() -> str:
        is_in_contest = any(each.SCOPE in CONTESTS for each in screens)
        with suppress(StorageError):  # No round can be played without the database.
            is_in_contest = is_in_contest or bool(races.awaiting())
        return tr(NO_ANALYSIS) * is_in_contest

    def answer(words: str) -> None:
        if screen.is_active:
            then(words)
        app.call_later(app.input_line.release)

    app, races = screen.app, screen.app.club.races
    screens = [each for each in app.screen_stack if isinstance(each, BaseScreen)]
    app.input_line.hold()
    BackgroundJob(app).run(refusal, answer)


def with_consent(app: MinesweeperApp, then: Callable[[bool], object]) -> None:
    """Every ranked game under way becomes practice, since any of them could be drawn in."""

    def answered(agreed: bool | None) -> None:
        if agreed:
            account.prefer(analysed_games=[*analysed, *ranked][-_GAMES_REMEMBERED:])
            if session:
                session.note_analysis()
        then(bool(agreed))

    account, session, analysed = app.account, app.session, app.account.preferences.analysed_games
    under_way = session.ranked_games() if session else Shelf(account.saved_games).ranked()
    if not (ranked := [uid for uid in under_way if uid not in analysed]):
        then(True)
        return
    question = trn(
        "The analysis board is help, so your {n} unfinished game becomes practice, and will not be"
        " ranked. Go on?",
        "The analysis board is help, so your {n} unfinished games become practice, and will not be"
        " ranked. Go on?",
        len(ranked),
    )
    if session and ranked == [session.game.uid]:
        question = tr("Analysing makes this game practice, so it will not be ranked. Go on?")
    app.push_screen(ConfirmDialog(tr("Practice"), question), answered)
