"""Tells the database who is connected, so that every process and server can say who is here."""

import secrets
from collections.abc import Set
from datetime import timedelta
from time import monotonic

from minesweeper_textual.club.bulletins import Bulletins

_LIFE = timedelta(seconds=90)
_RENEWED_AFTER_SECONDS = 30


class Attendance:
    def __init__(self, bulletins: Bulletins) -> None:
        self._bulletins, self._server = bulletins, secrets.token_hex(8)
        self._noted: Set[str] = frozenset()
        self._noted_at = monotonic()

    def note(self, keys: Set[str]) -> None:
        """It writes only what has changed, or is about to run out."""
        is_due = keys and monotonic() - self._noted_at > _RENEWED_AFTER_SECONDS
        if keys != self._noted or is_due:
            self._bulletins.note_visitors(self._server, keys, _LIFE)
            self._noted, self._noted_at = keys, monotonic()
