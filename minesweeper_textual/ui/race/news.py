"""Tells the player that a race has opened, once that would not disturb them."""

from minesweeper_textual.language.races import announcement
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.rules.races import ListedRace
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.widgets.background import BackgroundJob

_WAIT_SECONDS = 1.0
_NEWEST_LOOKED_AT = 5


class RaceNews:
    """It asks the database nothing until a race has been made and the player is free."""

    def __init__(self, app: MinesweeperApp, heard_id: int) -> None:
        self._app, self._heard_id = app, heard_id
        self._reading = BackgroundJob(app, lambda _: None)  # The next turn tries again.
        self._waiting = app.set_interval(_WAIT_SECONDS, self._look, pause=True)

    def follow(self) -> None:
        if self._app.account.newest_race_id > self._heard_id:
            self._waiting.resume()

    def _look(self) -> None:
        if (newest_id := self._app.account.newest_race_id) <= self._heard_id:
            self._waiting.pause()
        elif self._app.top.is_free_for_news and not self._reading.is_busy:
            self._reading.run(self._read, lambda race: self._tell(race, newest_id))

    def _read(self) -> ListedRace | None:
        """A race that they made or joined is no news, nor is one that has finished meanwhile."""
        races = self._app.club.races
        own = dict(races.open_races())
        new = (
            each
            for each in races.listed(_NEWEST_LOOKED_AT, only_open=True)
            if each.id > self._heard_id
        )
        return next((each for each in new if each.maker and each.code not in own), None)

    def _tell(self, race: ListedRace | None, newest_id: int) -> None:
        if self._app.top.is_free_for_news:
            self._heard_id = max(newest_id, race.id if race else 0)
            if race:
                self._app.top.announce(sentences(announcement(race), self._way_to_join()))

    def _way_to_join(self) -> str:
        if self._app.client.is_touch:
            return tr("It is under Menu, Club.")
        return tr("{press} to see it.", press=self._app.press("club"))
