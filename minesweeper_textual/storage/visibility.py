"""Who may see whom. Every query that can show a player or a game takes its condition from here."""

from typing import Any

from sqlalchemy import ColumnElement, SQLColumnExpression, bindparam, exists, func, select, true
from sqlalchemy.orm import aliased

from minesweeper_textual.storage.models import Player, StoredClub
from minesweeper_textual.storage.values import EVERYONE, HOST, Viewer

_HIDDEN = select(Player.id).where(Player.is_hidden).correlate(None)
_VISITOR = aliased(Player)
_IS_VISITOR_HIDDEN = exists().where(
    _VISITOR.token_hash == bindparam("visitor_key"),
    func.coalesce(_VISITOR.same_as, _VISITOR.id).in_(_HIDDEN),
)
NEEDED_INVITATION = select(StoredClub.invitation).where(
    StoredClub.is_by_invitation, ~_IS_VISITOR_HIDDEN
)
"""The code, if a newcomer needs one. A hidden visitor must not learn a new one, and gets none."""


def is_shown(player_id: SQLColumnExpression[Any], viewer: Viewer = EVERYONE) -> ColumnElement[bool]:
    """A hidden player is seen only by themselves and by the host. Rankings are for everyone."""
    if viewer is HOST:
        return true()
    is_listed = player_id.not_in(_HIDDEN)
    return is_listed if viewer == EVERYONE else is_listed | (player_id == viewer)
