"""The players: their cards, the host's tools, and signing in through a proxy."""

from contextlib import suppress
from typing import NamedTuple

from minesweeper_textual import storage
from minesweeper_textual.club.access import Access
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.names import MAX_NAME_LENGTH, checked_name
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.seasons import DailyStreak
from minesweeper_textual.storage.values import Identity, ListedPlayer, Ranking, Sender

_RECENT_WINS = 30


class PlayerCard(NamedTuple):
    name: str | None
    streak: DailyStreak
    bests: list[Entry]
    recent_wins: list[Entry]


class Players(Access):
    def card(self, player_id: int) -> PlayerCard:
        name = self._read(storage.players.shown_name, self.viewer_id, player_id)
        wins = self._read(storage.history.recent_wins, player_id, _RECENT_WINS)
        if self._is_visitor and not wins and player_id != self.viewer_id:  # Ids can be guessed.
            raise InputError("That player has no ranked win yet.")
        boards = self._read(storage.rankings.leaderboards_played, player_id)
        rankings = (Ranking(each, player_id=player_id) for each in boards)
        return PlayerCard(
            name,
            self._read(storage.daily.streak, player_id, self.today),
            [win for each in rankings for win in self._read(storage.rankings.ranked_wins, each, 1)],
            wins,
        )

    def card_named(self, name: str) -> PlayerCard:
        """One answer for the unknown, the hidden and those with no win, so none is told apart."""
        with suppress(InputError):
            profile = self._read(storage.players.find, Identity(checked_name(name)))
            if profile and (card := self.card(profile.id)).recent_wins:
                return card
        raise InputError("Nobody of that name is on the leaderboards.")

    def named(self, name: str) -> tuple[int, str | None]:
        """A player's id, and their name as they spell it."""
        profile = self._read(storage.players.named, name)
        return profile.id, profile.name

    def listed(self) -> list[ListedPlayer]:
        return self._read(storage.players.listed)

    def rename(self, old: str, new: str) -> str:
        return self._write(storage.players.rename_as_host, old, checked_name(new))

    def set_hidden(self, name: str, *, is_hidden: bool) -> None:
        self._write(storage.players.set_hidden, name, is_hidden=is_hidden)

    def recovery_code(self, name: str) -> str:
        return self._write(storage.links.recovery_code, name)

    def sign_in(self, user: str, key: str) -> int:
        """Returns the id of a user whom a proxy has named. A new one gets their login, if free."""
        identity, name = Identity(token_hash=key), None
        profile = self._read(storage.players.find, identity)
        if profile and self._read(storage.members.is_member, key, needs_sign_in=True):
            return profile.id
        with suppress(InputError):
            name = checked_name(user.partition("@")[0][:MAX_NAME_LENGTH])
        player_id = self._write(storage.players.id_of_sender, Sender(identity, name, None))
        self._write(storage.members.note_sign_in, key)
        return player_id

    def has_games(self, cookie_key: str) -> bool:
        return self._read(storage.links.has_own_games, cookie_key)

    def bring_games(self, player_id: int, cookie_key: str) -> None:
        self._write(storage.links.adopt, player_id, cookie_key)
