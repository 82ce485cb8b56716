"""Who may see whom. Every query that can show a player or a game takes its condition from here."""

from typing import Any

from sqlalchemy import ColumnElement, SQLColumnExpression, select, true

from minesweeper_textual.storage.models import Player
from minesweeper_textual.storage.values import EVERYONE, HOST, Viewer

_HIDDEN = select(Player.id).where(Player.is_hidden).correlate(None)


def is_shown(player_id: SQLColumnExpression[Any], viewer: Viewer = EVERYONE) -> ColumnElement[bool]:
    """A hidden player is seen only by themselves and by the host. Rankings are for everyone."""
    if viewer is HOST:
        return true()
    is_listed = player_id.not_in(_HIDDEN)
    return is_listed if viewer == EVERYONE else is_listed | (player_id == viewer)
