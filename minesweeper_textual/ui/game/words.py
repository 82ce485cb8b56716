"""The message under the board, and the keys below that."""

from textual.content import Content

from minesweeper_textual.analysis.verdicts import Judgement
from minesweeper_textual.engine.board import Status
from minesweeper_textual.language.faults import not_recorded
from minesweeper_textual.language.labels import practice_name
from minesweeper_textual.language.lessons import missed, pattern_name
from minesweeper_textual.language.notices import explains_daily, opening_advice
from minesweeper_textual.language.results import standing_of_win
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.language.verdicts import verdict
from minesweeper_textual.play.live_game import Custody, LiveGame, Unstored
from minesweeper_textual.play.session import Session
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.board.game_panel import GamePanel
from minesweeper_textual.ui.game.coach import Coach
from minesweeper_textual.ui.game.rivals import Rivals

_MOST_DETAILS = 2
"""With the headline, they fill the rows under Expert at 80x24."""


def game_message(
    panel: GamePanel, coach: Coach, rivals: Rivals, notice: str, summary: str
) -> Content:
    """A storage problem if there is one, the news, and then details.

    The ``summary`` of the side's panels is given where they have no room.
    """
    session, app, game = panel.session, panel.app, panel.session.game
    problem = not_recorded(session.account.writer.error, for_visitor=session.account.is_visitor)
    headline = Content.styled(notice, "bold") if notice else _headline(session, app, coach.loss)
    details = [panel.timing_note, _lesson_of_loss(panel, coach), *_details(session, app, rivals)]
    if coach.costliest:
        details.append(tr("Costliest lately: {pattern}.", pattern=pattern_name(coach.costliest)))
    has_room = sum(map(bool, details)) < _MOST_DETAILS
    if has_room and not (game.board.is_over or game.is_paused or notice):
        details.append(summary)
    muted = [Content.styled(line, "$text-muted") for line in details]
    if game.board.is_over:
        return Content("\n").join(
            filter(None, [Content.styled(problem, "$error"), headline, *muted])
        )
    ghost = [] if game.is_paused else [rivals.ghost_line]
    return Content("\n").join(
        filter(None, [headline, Content.styled(problem, "$error"), *ghost, *muted])
    )


def game_keys(session: Session, coach: Coach, rivals: Rivals) -> dict[str, str]:
    """The commands most likely to be wanted now, with their labels."""
    game, is_touch = session.game, coach.app.client.is_touch
    if game.board.is_over:
        keys = {"new_game": tr("Again") if is_touch else tr("New game"), "review": tr("Review")}
        if game.record.day:
            keys["copy_result"] = tr("Copy result")
        elif game.board.status is Status.WON:
            keys["share"] = tr("Share")
        else:
            keys["undo"] = tr("Undo")
        keys |= {"lesson": tr("Learn it")} if coach.missed else {"best_times": tr("Records")}
        if coach.costliest:
            named = tr("Train {pattern}", pattern=pattern_name(coach.costliest))
            keys["train"] = tr("Train") if is_touch else named
    elif is_touch:
        keys = {"learn": tr("Learn")} if _offers_tutorial(session, rivals) else {"hint": tr("Hint")}
        keys |= {"pause": tr("Pause"), "best_times": tr("Records"), "help": tr("Help")}
    else:
        keys = {"open": tr("Open"), "flag": tr("Flag"), "hint": tr("Hint"), "pause": tr("Pause")}
        keys |= {"new_game": tr("New")}
    if _has_unnamed_win(session):
        keys = dict(list(keys.items())[: 3 if is_touch else 4]) | {"rename": tr("Name")}
    return keys if is_touch else keys | {"menu": tr("Menu"), "help": tr("Help"), "quit": tr("Quit")}


def _has_unnamed_win(session: Session) -> bool:
    account, status = session.account, session.game.board.status
    is_unnamed = account.preferences.has_unnamed_win and not (account.name or account.writer.error)
    return is_unnamed and status in (Status.READY, Status.WON)


def _headline(session: Session, app: MinesweeperApp, loss: Judgement | None) -> Content:
    game = session.game
    match game.board.status:
        case Status.WON:
            waiting = "" if session.account.writer.error else tr("Recording it…")
            first, *rest = standing_of_win(game, is_brief=True) or [waiting]
            lead = Content.styled(first, "bold $success" if _is_any_best(game) else "bold")
            return Content("\n").join([lead, *map(Content, rest)])
        case Status.LOST:
            return Content.styled(verdict(loss) if loss else "", "bold")
        case Status.READY:
            return Content(opening_advice(game.record))
    if game.custody is Custody.ELSEWHERE:
        return Content.styled(tr("This game was opened in another window."), "bold")
    if game.is_paused and app.client.is_touch:
        return Content(tr("Tap the board to continue."))
    if game.is_paused:
        return Content(tr("Press {key} or click to continue.", key=app.control_for("pause")))
    return Content()


def _is_any_best(game: LiveGame) -> bool:
    if isinstance(standing := game.standing, Unstored):
        return False
    return bool(game.is_personal_best or standing.other_bests or standing.longest_streak)


def _details(session: Session, app: MinesweeperApp, rivals: Rivals) -> list[str]:
    game, account, lines = session.game, session.account, []
    if _has_unnamed_win(session):
        press = app.press("rename")
        lines.append(tr("Your win is listed as Anonymous. {press} to name it.", press=press))
    if not (_is_first_visit(session) or game.board.is_over):
        lines.append(rivals.news_line)
    is_explained = any(map(explains_daily, session.notices))
    if (day := game.record.day) and day != account.today and not is_explained:
        lines.append(tr("This is the daily board of {day}.", day=day))
    reason = game.rules.practice_reason
    why = practice_name(reason, game.record) if reason else ""
    if why and game.board.status is Status.LOST:
        lines.append(tr("Practice ({reason}).", reason=why))
    if game.board.is_over:
        return lines
    if game.custody is Custody.ELSEWHERE:
        lines.append(tr("{press} to continue it here.", press=app.press("pause")))
    elif game.is_paused and game.rules.may_be_ranked:
        lines.append(
            tr(
                "Stops left in this ranked game: {count}. Each 30 s of play earns another.",
                count=game.stops_left,
            )
        )
    if why and not is_explained:
        in_full = tr("Practice ({reason}): this game is not ranked.", reason=why)
        lines.append(tr("Practice ({reason}).", reason=why) if app.client.is_touch else in_full)
    if _is_first_visit(session):
        lines.append(how_to_play(app))
    if _offers_tutorial(session, rivals) and not app.client.is_touch:
        lines.append(tr("New to this? {press} for a tutorial.", press=app.press("learn")))
    return lines


def _offers_tutorial(session: Session, rivals: Rivals) -> bool:
    """Someone with nothing stored need not wait for the database to say so."""
    is_needed = rivals.news.needs_tutorial if rivals.news else rivals.is_newcomer
    return is_needed and _is_first_visit(session)


def _is_first_visit(session: Session) -> bool:
    has_played = session.preferences.has_ended_a_game or session.account.saved_games
    return session.game.board.status is Status.READY and not has_played


def _lesson_of_loss(panel: GamePanel, coach: Coach) -> str:
    marked = tr("A safe cell is marked ✓.") if coach.loss and panel.view.marks else ""
    if not coach.missed:
        return marked
    return sentences(missed(coach.missed), marked)


def how_to_play(app: MinesweeperApp) -> str:
    if app.client.is_touch and app.account.preferences.tap_flags:
        return tr("Hold to open. Tap to flag a mine.")
    if app.client.is_touch:
        return tr("Tap to open. Hold to flag a mine.")
    if app.client.is_stock_page:  # it keeps the right button for itself
        return tr("Click to open. To flag, point and press {flag}.", flag=app.control_for("flag"))
    return tr("Click to open, right-click to flag.")
