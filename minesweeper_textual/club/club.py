"""The one way in to what is stored, for screens, pages and commands alike."""

from typing import Self

from minesweeper_textual import storage
from minesweeper_textual.club.access import Access
from minesweeper_textual.club.bulletins import Bulletins
from minesweeper_textual.club.course import Course
from minesweeper_textual.club.dailies import Dailies
from minesweeper_textual.club.downloads import Downloads
from minesweeper_textual.club.games import Games
from minesweeper_textual.club.members import Members
from minesweeper_textual.club.players import Players
from minesweeper_textual.club.progress import ProgressReports
from minesweeper_textual.club.races import Races
from minesweeper_textual.club.rankings import Rankings
from minesweeper_textual.club.sprints import Sprints
from minesweeper_textual.club.training import Training
from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.values import ClubSettings


class Club(Access):
    """A database as one viewer sees it. Each subject has a part, as in ``club.games.get(1)``."""

    def __init__(self, database: Database, account: Account | None = None) -> None:
        super().__init__(database, account)
        self.games = Games(database, account)
        self.downloads = Downloads(database, account)
        self.rankings = Rankings(database, account)
        self.dailies = Dailies(database, account)
        self.progress = ProgressReports(database, account)
        self.players = Players(database, account)
        self.members = Members(database, account)
        self.races = Races(database, account)
        self.bulletins = Bulletins(database, account)
        self.course = Course(database, account)
        self.sprints = Sprints(database, account)
        self.training = Training(database, account)

    @classmethod
    def of(cls, account: Account) -> Self:
        return cls(account.database, account)

    def settings(self) -> ClubSettings:
        return self._read(storage.club.settings)

    def change_settings(self, name: str | None, zone: str | None) -> None:
        self._write(storage.club.change, name, zone, clock.utc_now())
