"""The message under the board."""

from textual.content import Content

from minesweeper_textual.analysis.statistics import seconds
from minesweeper_textual.analysis.verdicts import Judgement
from minesweeper_textual.engine.game import Status
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.play.announce import figures, standing_of_win
from minesweeper_textual.play.live_game import Custody, LiveGame
from minesweeper_textual.ui.keymap import Keymap

_PROMISES = {
    Mode.CLASSIC: "Open any cell. The first is always safe.",
    Mode.OPENING: "Open any cell. The first always clears an area.",
    Mode.NO_GUESS: "Open any cell. From there, logic alone wins.",
}


def game_message(
    game: LiveGame,
    keymap: Keymap,
    *,
    notice: str,
    problem: str,
    loss: Judgement | None,
    marks_safe_cell: bool,
    is_unnamed: bool,
) -> Content:
    """At most three lines: the news, a storage problem if there is one, and then details."""
    headline: Content | None = Content.styled(notice, "bold") if notice else None
    details: list[str] = []
    if game.board.is_over:
        outcome, details = _ending(game, loss), [" · ".join(figures(game.statistics))]
        if marks_safe_cell:
            details.insert(0, "A safe cell is marked ✓.")
        if is_unnamed and game.statistics.ranked and not problem:
            details.insert(
                0, f"It is listed as Anonymous. Press {keymap.name('rename')} to name it."
            )
        headline = headline or outcome
    elif game.custody is Custody.ELSEWHERE:
        details = [f"Press {keymap.name('pause')} or click to continue it here."]
        headline = headline or Content.styled("This game was opened in another window.", "bold")
    elif game.is_paused:
        headline = headline or Content(f"Press {keymap.name('pause')} or click to continue.")
    elif game.board.status is Status.READY:
        headline = headline or Content(opening_advice(game.record))
    if not game.board.is_over and game.practice_reason:
        details.append(f"Practice ({game.practice_reason}): this game is not ranked.")
    lines = [headline] if headline else []
    if problem:
        lines.append(Content.styled(problem, "$error"))
    return Content("\n").join(lines + [Content.styled(line, "$text-muted") for line in details])


def opening_advice(record: Record) -> str:
    if record.layout is None:
        return _PROMISES[record.mode]
    if record.start is None:
        return "Open any cell. The mines are already laid, so it may be one."
    if record.origin is Origin.DAILY:
        return "Start at the marked cell. Only your first attempt today is ranked."
    return "Start at the marked cell."


def _ending(game: LiveGame, loss: Judgement | None) -> Content:
    if game.board.status is Status.WON:
        won = (f"You won in {seconds(game.time_ms())}. ", "bold $success")
        return Content.assemble(won, standing_of_win(game) or "Recording it…")
    return Content.assemble(("You lost. ", "bold $error"), str(loss or ""))
