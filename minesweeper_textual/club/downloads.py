"""A player's own games, as a database to take away."""

from contextlib import AbstractContextManager
from pathlib import Path

from minesweeper_textual import storage
from minesweeper_textual.club.access import Access
from minesweeper_textual.club.races import Races

FILE_NAME = "minesweeper-games.db"
LINK_PATH = "my-games/{token}.db"


class Downloads(Access):
    def count(self) -> int:
        self._complete_history(own_id := self.viewer_id or self._account.register())
        return self._read(storage.transfer.count_games, own_id)

    def own_file(self) -> bytes:
        with self._file_of(self.viewer_id or self._account.register()) as file:
            return file.read_bytes()

    def offer_link(self, site: str) -> str:
        return site + LINK_PATH.format(token=self._account.write(storage.transfer.offer_download))

    def file_behind(self, token: str) -> AbstractContextManager[Path]:
        """Raises at once for a wrong token. The file is made when the result is entered."""
        return self._file_of(self._read(storage.transfer.downloader, token))

    def _file_of(self, player_id: int) -> AbstractContextManager[Path]:
        self._complete_history(player_id)
        return storage.transfer.file_of_games(self._database, player_id)

    def _complete_history(self, player_id: int) -> None:
        Races(self._database, self._viewer).complete_history(player_id)
