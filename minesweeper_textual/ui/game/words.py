"""The message under the board, and the keys below that."""

from textual.content import Content

from minesweeper_textual.analysis.verdicts import Judgement
from minesweeper_textual.engine.board import Status
from minesweeper_textual.language.faults import not_recorded
from minesweeper_textual.language.labels import practice_name, seconds
from minesweeper_textual.language.lessons import missed
from minesweeper_textual.language.notices import explains_daily, opening_advice
from minesweeper_textual.language.results import figures, standing_of_win, what_changed
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.language.verdicts import verdict
from minesweeper_textual.play.live_game import Custody
from minesweeper_textual.play.session import Session
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.board.game_panel import GamePanel
from minesweeper_textual.ui.game.coach import Coach
from minesweeper_textual.ui.game.rivals import Rivals
from minesweeper_textual.ui.look.text import led_by


def game_message(panel: GamePanel, coach: Coach, rivals: Rivals, notice: str) -> Content:
    """The news, a storage problem if there is one, and then details."""
    session, app = panel.session, panel.app
    headline = Content.styled(notice, "bold") if notice else _headline(session, app, coach.loss)
    problem = not_recorded(session.account.writer.error, for_visitor=session.account.is_visitor)
    details = [panel.timing_note, _lesson_of_loss(panel, coach), *_details(session, app, rivals)]
    lines = [headline, Content.styled(problem, "$error")]
    lines += [] if session.game.is_paused else [rivals.ghost_line]
    lines += [Content.styled(line, "$text-muted") for line in details]
    return Content("\n").join(filter(None, lines))


def game_keys(session: Session, coach: Coach, rivals: Rivals) -> dict[str, str]:
    """The commands most likely to be wanted now, with their labels."""
    status, is_touch = session.game.board.status, coach.app.client.is_touch
    if status is Status.WON:
        label = tr("Change name") if is_touch else tr("Name")
        naming = {} if session.account.name else {"rename": label}
        more = {"review": tr("Review"), "retry": tr("Same board"), "share": tr("Share")}
        keys = {"new_game": tr("New game"), "best_times": tr("Best times"), **naming, **more}
    elif status is Status.LOST:
        keys = {"new_game": tr("New game"), "review": tr("Review"), "undo": tr("Undo")}
        keys |= {"lesson": tr("Its lesson")} if coach.missed else {}
        keys |= {"retry": tr("Same board"), "best_times": tr("Best times")}
    elif is_touch:
        first = (
            {"learn": tr("Learn")} if _offers_tutorial(session, rivals) else {"hint": tr("Hint")}
        )
        keys = first | {"pause": tr("Pause"), "best_times": tr("Best times"), "help": tr("Help")}
    else:
        keys = {"open": tr("Open"), "flag": tr("Flag"), "hint": tr("Hint"), "pause": tr("Pause")}
        keys |= {"new_game": tr("New"), "best_times": tr("Best times"), "help": tr("Help")}
    if session.game.board.is_over and session.game.record.day:
        keys = {"new_game": "", "copy_result": tr("Copy result"), "calendar": tr("Calendar")} | keys
    return keys | {"quit": tr("Quit")}


def _headline(session: Session, app: MinesweeperApp, loss: Judgement | None) -> Content:
    game = session.game
    match game.board.status:
        case Status.WON:
            won = tr("You won in {time}.", time=seconds(game.time_ms()))
            waiting = "" if session.account.writer.error else tr("Recording it…")
            return led_by(won, "bold $success", standing_of_win(game) or waiting)
        case Status.LOST:
            return led_by(tr("You lost."), "bold $error", verdict(loss) if loss else "")
        case Status.READY:
            return Content(opening_advice(game.record))
    if game.custody is Custody.ELSEWHERE:
        return Content.styled(tr("This game was opened in another window."), "bold")
    if game.is_paused and app.client.is_touch:
        return Content(tr("Tap the board to continue."))
    if game.is_paused:
        return Content(tr("Press {key} or click to continue.", key=app.control_for("pause")))
    return Content()


def _details(session: Session, app: MinesweeperApp, rivals: Rivals) -> list[str]:
    game, account, lines = session.game, session.account, []
    is_unnamed = session.preferences.has_unnamed_win and not (
        account.name or session.account.writer.error
    )
    if is_unnamed and game.board.status in (Status.READY, Status.WON):
        press = app.press("rename")
        lines.append(tr("Your win is listed as Anonymous. {press} to name it.", press=press))
    if not _is_first_visit(session):
        lines.append(rivals.news_line)
    is_explained = any(map(explains_daily, session.notices))
    if (day := game.record.day) and day != account.today and not is_explained:
        lines.append(tr("This is the daily board of {day}.", day=day))
    if game.board.is_over:
        parts, each_line = figures(game.statistics), 2 if app.client.is_touch else 4
        shown = (" · ".join(parts[at : at + each_line]) for at in range(0, len(parts), each_line))
        return [*lines, what_changed(game), *shown]
    if game.custody is Custody.ELSEWHERE:
        lines.append(tr("{press} to continue it here.", press=app.press("pause")))
    elif game.is_paused and game.rules.may_be_ranked:
        lines.append(
            tr(
                "Stops left in this ranked game: {count}. Each 30 s of play earns another.",
                count=game.stops_left,
            )
        )
    if (reason := game.rules.practice_reason) and not is_explained:
        why = practice_name(reason, game.record)
        in_full = tr("Practice ({reason}): this game is not ranked.", reason=why)
        lines.append(tr("Practice ({reason}).", reason=why) if app.client.is_touch else in_full)
    if _is_first_visit(session):
        lines.append(how_to_play(app))
    if _offers_tutorial(session, rivals) and not app.client.is_touch:
        lines.append(
            tr("New to this? {press} for a two-minute tutorial.", press=app.press("learn"))
        )
    return lines


def _offers_tutorial(session: Session, rivals: Rivals) -> bool:
    """Someone with nothing stored need not wait for the database to say so."""
    is_needed = rivals.news.needs_tutorial if rivals.news else not session.account.id
    return is_needed and _is_first_visit(session)


def _is_first_visit(session: Session) -> bool:
    has_played = session.preferences.has_ended_a_game or session.account.saved_games
    return session.game.board.status is Status.READY and not has_played


def _lesson_of_loss(panel: GamePanel, coach: Coach) -> str:
    marked = tr("A safe cell is marked ✓.") if coach.loss and panel.view.marks else ""
    if not coach.missed:
        return marked
    if panel.app.client.is_touch:  # it has little room, and the key is just below
        return missed(coach.missed)
    offer = tr("{press} to learn it.", press=panel.app.press("lesson"))
    return sentences(missed(coach.missed), offer, marked)


def how_to_play(app: MinesweeperApp) -> str:
    keys = {"open": app.control_for("open"), "flag": app.control_for("flag")}
    if app.client.is_touch and app.account.preferences.tap_flags:
        return tr("Hold to open. Tap to flag a mine.")
    if app.client.is_touch:
        return tr("Tap to open. Hold to flag a mine.")
    if app.client.is_stock_page:  # it keeps the right button for itself
        return tr(
            "Click to open. To flag, point and press {flag}, or first click the counter ⚑.", **keys
        )
    return tr("Click to open, right-click to flag. Or use the arrows, {open} and {flag}.", **keys)
