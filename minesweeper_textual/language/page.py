"""What the web page says for itself, when no game is there to say it."""

from minesweeper_textual.language.translation import sentences, tr


def page_words() -> dict[str, str]:
    full = tr("Sorry, the game is full: every place is taken just now.")
    return {
        "title": tr("Minesweeper"),
        "starting": tr("Starting…"),
        "play": tr("Play"),
        "no_script": tr("The game needs JavaScript."),
        "waiting": sentences(full, tr("This page will try again shortly.")),
        "no_race": tr("There is no race with that code. Check the link."),
        "spectators_full": sentences(
            tr("Too many are watching just now."), tr("This page will try again shortly.")
        ),
        "race": tr("Race"),
        "scan": tr("Scan to join"),
        "quit": tr("Thanks for playing."),
        "idle": tr("The tab was idle for a long time, so its place was freed."),
        "replaced": tr("The game is now open in another tab."),
        "stopped": tr("The server has stopped."),
        "saved": tr("Your game is saved."),
        "not_saved": tr("Your latest play could not be saved."),
        "kept": tr("Your latest play is kept, and will be recorded when the database is back."),
        "crashed": tr("The game ended unexpectedly."),
        "reconnecting": tr("The connection was lost. Reconnecting…"),
        "refused": tr(
            "The server answers, but will not start the game. It needs cookies and websockets."
        ),
        "two_sentences": sentences("{first}", "{second}"),
        "copied": tr("Copied."),
        "not_copied": tr("This browser would not copy it. Press Ctrl+C to copy it from here:"),
    }
