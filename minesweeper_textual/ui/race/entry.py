"""The way from the menu into a race: a new one, one by its code, or one that is still open."""

from collections.abc import Iterable

from textual.widget import Widget

from minesweeper_textual.codes import race_code
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.language.races import plan_summary, race_title
from minesweeper_textual.language.translation import tr
from minesweeper_textual.rules.races import RacePlan
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.race.new_race import NewRaceDialog
from minesweeper_textual.ui.routes import Race
from minesweeper_textual.ui.screens.choice import ChoiceDialog
from minesweeper_textual.ui.screens.prompt import PromptDialog
from minesweeper_textual.ui.widgets.background import BackgroundJob

_NEWEST_OFFERED = 5


class RaceChoiceDialog(ChoiceDialog[str]):
    def __init__(self) -> None:
        labels = {"new": tr("New race"), "cup": tr("New cup"), "join": tr("Join by code")}
        about = tr(
            "Everyone plays the same boards, for points: at once in a race, and in a cup when"
            " they like."
        )
        super().__init__(tr("Race"), labels, about)

    def body(self) -> Iterable[Widget]:
        yield from (*super().body(), self.fault)

    def on_mount(self) -> None:
        BackgroundJob(self).run(self._read_open_races, self._offer_races)

    def _read_open_races(self) -> dict[str, RacePlan]:
        """The player's own come first, however old they are."""
        races = self.app.club.races
        newest = races.listed(_NEWEST_OFFERED, only_open=True)
        return dict(races.open_races()) | {each.code: each.plan for each in newest if each.maker}

    def _offer_races(self, plans: dict[str, RacePlan]) -> None:
        self.offer(
            {
                code: f"{race_title(code, plan)} · {plan_summary(plan)}"
                for code, plan in plans.items()
            }
        )


def choose_race(app: MinesweeperApp, size_in_hand: BoardSize) -> None:
    def go(choice: str | None) -> None:
        if choice in ("new", "cup"):
            app.push_screen(NewRaceDialog(size_in_hand, is_cup=choice == "cup"), go)
        elif choice == "join":
            app.push_screen(PromptDialog(tr("Race"), tr("The race's code or link:"), known), go)
        elif choice:
            app.navigator.open(Race(choice))

    def known(typed: str) -> str:
        return app.club.races.state(race_code(typed)).code

    app.push_screen(RaceChoiceDialog(), go)
