"""The way from the menu into a race: a new one, one by its code, or one that is still open."""

from minesweeper_textual.codes import race_code
from minesweeper_textual.language.races import plan_summary
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play.races import Races
from minesweeper_textual.play.session import Session
from minesweeper_textual.rules.races import RacePlan
from minesweeper_textual.ui.race.new_race import NewRaceDialog
from minesweeper_textual.ui.race.screen import RaceScreen
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.screens.choice import ChoiceDialog
from minesweeper_textual.ui.screens.prompt import PromptDialog
from minesweeper_textual.ui.widgets.background import BackgroundJob


def choose_race(screen: BaseScreen, session: Session) -> None:
    def offer(own: list[tuple[str, RacePlan]]) -> None:
        labels = {"new": tr("New race"), "join": tr("Join by code")}
        labels |= {code: f"{code} · {plan_summary(plan)}" for code, plan in own}
        introduction = tr("Everyone plays the same board at once, for points.")
        if screen.is_active:
            app.push_screen(ChoiceDialog(tr("Race"), labels, introduction), go)

    def go(choice: str | None) -> None:
        if choice == "new":
            app.push_screen(NewRaceDialog(session.game.board.size), go)
        elif choice == "join":
            app.push_screen(PromptDialog(tr("Race"), tr("The race's code or link:"), known), go)
        elif choice:
            app.push_screen(RaceScreen(session, choice))

    def known(typed: str) -> str:
        return races.state(race_code(typed)).code

    app, races = screen.app, Races(session.account)
    BackgroundJob(screen, lambda e: screen.say(app.describe(e))).run(races.open_races, offer)
