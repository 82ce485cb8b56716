"""Tells our page when to play a sound or buzz. Each cue is sent once, as its move is made."""

from minesweeper_textual.engine.board import Status
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.play import events
from minesweeper_textual.play.preferences import Preferences
from minesweeper_textual.protocol import Packet
from minesweeper_textual.ui.app import MinesweeperApp

_OF_MOVES = {
    Action.OPEN: "open",
    Action.CHORD: "open",
    Action.FLAG: "flag",
    Action.QUESTION: "flag",
}
_OF_ENDINGS = {Status.WON: "win", Status.LOST: "loss"}


def cue_event(app: MinesweeperApp, event: events.Event) -> None:
    if isinstance(event, events.Moved) and event.changed:
        name = _OF_ENDINGS.get(event.game.board.status) or _OF_MOVES.get(event.move.action)
        if name:
            send_cue(app, name)


def send_cue(app: MinesweeperApp, name: str) -> None:
    wanted = wanted_cues(app.account.preferences)
    if app.client.is_own_page and any(wanted.values()):
        app.page.tell_server(Packet.PAGE, cue={"name": name, **wanted})


def wanted_cues(preferences: Preferences) -> dict[str, bool]:
    return {"sounds": preferences.sounds, "buzz": preferences.buzz}
