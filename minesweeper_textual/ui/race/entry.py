"""The way from the menu into a race: a new one, one by its code, or one that is still open."""

from collections.abc import Iterable

from textual.widget import Widget

from minesweeper_textual.codes import race_code
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.language.races import plan_summary
from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.race.new_race import NewRaceDialog
from minesweeper_textual.ui.routes import Race
from minesweeper_textual.ui.screens.choice import ChoiceDialog
from minesweeper_textual.ui.screens.prompt import PromptDialog
from minesweeper_textual.ui.widgets.background import BackgroundJob


class RaceChoiceDialog(ChoiceDialog[str]):
    def __init__(self) -> None:
        labels = {"new": tr("New race"), "join": tr("Join by code")}
        super().__init__(
            tr("Race"), labels, tr("Everyone plays the same board at once, for points.")
        )

    def body(self) -> Iterable[Widget]:
        yield from (*super().body(), self.fault)

    def on_mount(self) -> None:
        BackgroundJob(self).run(
            self.app.club.races.open_races,
            lambda own: self.offer({code: f"{code} · {plan_summary(plan)}" for code, plan in own}),
        )


def choose_race(app: MinesweeperApp, size_in_hand: BoardSize) -> None:
    def go(choice: str | None) -> None:
        if choice == "new":
            app.push_screen(NewRaceDialog(size_in_hand), go)
        elif choice == "join":
            app.push_screen(PromptDialog(tr("Race"), tr("The race's code or link:"), known), go)
        elif choice:
            app.navigator.open(Race(choice))

    def known(typed: str) -> str:
        return app.club.races.state(race_code(typed)).code

    app.push_screen(RaceChoiceDialog(), go)
