"""The invitation, and who has come in by it."""

import secrets

from minesweeper_textual import storage
from minesweeper_textual.club.access import Access
from minesweeper_textual.play import clock
from minesweeper_textual.storage.values import Invitation


class Members(Access):
    def serve_to_others(self, *, is_by_invitation: bool) -> None:
        """From tomorrow on, the daily board is the club's own."""
        now = clock.utc_now()
        self._write(storage.club.serve_to_others, now, is_by_invitation=is_by_invitation)

    def announce_site(self, url: str, ssh_host: str | None, ssh_port: int | None) -> None:
        self._write(storage.races.announce_site, url, ssh_host, ssh_port)

    def invitation(self, *, is_new: bool = False) -> Invitation:
        return self._write(storage.members.invitation, is_new=is_new)

    def needed_code(self, key: str | None = None) -> str | None:
        """For the visitor with that key, or else for the viewer, to pass on."""
        return self._read(storage.members.needed_code, key or self._visitor_key)

    def is_invitation(self, code: str) -> bool:
        current = self._read(storage.members.invitation_code)
        return current is not None and secrets.compare_digest(code, current)

    def includes(self, key: str, *, needs_sign_in: bool) -> bool:
        return self._read(storage.members.is_member, key, needs_sign_in=needs_sign_in)

    def enrol(self, key: str, address: str) -> None:
        self._write(storage.members.enrol, key, address, clock.utc_now())

    def enrol_by_link(self, key: str, code: str, *, needs_sign_in: bool) -> None:
        now = clock.utc_now()
        self._write(storage.members.enrol_by_link, key, code, now, needs_sign_in=needs_sign_in)
