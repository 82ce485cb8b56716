"""Which tab each visitor opened last, for servers that share a database."""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from minesweeper_textual.storage.models import LatestTab


def arrive(session: Session, key: str, tab: str, *, may_take_over: bool) -> bool:
    """Returns whether this tab is now the visitor's."""
    latest = session.get(LatestTab, key, with_for_update=True)
    if latest and latest.tab != tab and not may_take_over:
        return False
    session.merge(LatestTab(token_hash=key, tab=tab))
    return True


def leave(session: Session, key: str, tab: str) -> None:
    session.execute(delete(LatestTab).where(LatestTab.token_hash == key, LatestTab.tab == tab))


def latest_tabs(session: Session) -> dict[str, str]:
    return dict(session.execute(select(LatestTab.token_hash, LatestTab.tab)).all())
