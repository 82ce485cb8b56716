"""What the server and its page say for themselves, when no game is there to say it."""

from minesweeper_textual.language.door import ask_for_invitation
from minesweeper_textual.language.translation import sentences, tr


def page_words() -> dict[str, str]:
    """The keys include the notices, and the reasons for which a visit ends."""
    return {
        "title": tr("Minesweeper"),
        "starting": tr("Starting…"),
        "play": tr("Play"),
        "no_script": tr("The game needs JavaScript."),
        "full": tr("Sorry, the game is full: every place is taken just now."),
        "waiting": tr(
            "The game is full. You are number {place} in line, and will be let in by turn."
        ),
        "waiting_for_own_network": tr(
            "Your network has all the places that one network may take. You are number {place} in"
            " line."
        ),
        "crowded": tr("Too many tabs and terminals are open from your network just now."),
        "too_many_players": tr("Your network has reached its limit of new players for a day."),
        "by_invitation": ask_for_invitation(),
        "invitation_code": tr("Invitation code"),
        "come_in": tr("Come in"),
        "already_a_member": tr(
            "A member on another device? Type the code from Menu, Settings, Link a device, or a"
            " recovery code from the host, to keep your name and games."
        ),
        "resting": tr(
            "The game is resting while you are away. Press any key, or click, to continue."
        ),
        "wake": tr("Continue"),
        "has_games": tr("This browser has games from before you signed in."),
        "bring_games": tr("They are mine"),
        "leave_games": tr("Not mine"),
        "spectators_full": sentences(
            tr("Too many are watching just now."), tr("This page will try again shortly.")
        ),
        "play_or_pause": tr("Play or pause"),
        "replay": tr("Replay"),
        "time": tr("Time"),
        "race": tr("Race"),
        "scan": tr("Scan to join"),
        "quit": tr("Thanks for playing."),
        "idle": tr("You were idle for a long time, so your place was freed."),
        "replaced": tr("The game is now open in another tab or terminal."),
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
        "find_safe_cell": tr("Find the safe cell"),
        "about_position": tr("A Minesweeper position. Where is the next move, and why?"),
        "choose_picture": tr("Choose a screenshot"),
        "sending": tr("Sending the file: {share}"),
        "too_large": tr("The file is larger than the limit of {most} MB."),
        "copied": tr("Copied."),
        "not_copied": tr("This browser would not copy it. Press Ctrl+C to copy it from here:"),
    }


def farewell(reason: str, departure: str) -> str:
    words = page_words()
    why = words.get(reason, "" if departure == "crashed" else words["quit"])
    return sentences(why, words.get(departure, ""))
