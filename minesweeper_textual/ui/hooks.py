"""What the app may ask of any screen or dialog."""

from textual import events

from minesweeper_textual.ui.routes import GameRoute, Route


class ScreenHooks:
    @property
    def route(self) -> Route | None:
        """The place that it now shows. A dialog, or a round of a race, is none."""
        return None

    @property
    def is_active_by_itself(self) -> bool:
        """Whether something goes on there without input, such as a clock."""
        return False

    @property
    def has_unfinished_work(self) -> bool:
        """Whether the player has begun something that its route would not bring back."""
        return not (self.route and self.route.address)

    @property
    def scene(self) -> object:
        """It changes whenever a spot on the screen comes to stand for something else."""
        return None

    @property
    def echo(self) -> object:
        """What a browser may draw for a press, ahead of the app."""
        return None

    @property
    def wants_any_key(self) -> bool:
        return False

    @property
    def is_free_for_news(self) -> bool:
        """Whether ``announce`` would now disturb nothing."""
        return False

    def announce(self, news: str) -> None:
        """Quietly tell something that the player did not ask about."""

    def label_of(self, command: str) -> str:
        """The words on the button that it now shows for a command, if it has one."""
        return ""

    def take_input(self, event: events.Event) -> bool:
        """It is offered each input before any widget is. Returns whether it was used up."""
        return False

    @property
    def file_button(self) -> list[int] | None:
        """The box of a button that our page covers with a real chooser of files."""
        return None

    def take_file(self, data: bytes) -> bool:
        """It is offered a file that our page was given. Returns whether it took it."""
        return False

    def may_leave(self) -> bool:
        """Called before the browser's Back or Forward leaves it. It may warn or ask instead."""
        return True

    async def go_to(self, route: GameRoute) -> None:
        """Only the game screen has other boards to go to."""

    def follow_names(self) -> None:
        """Called when any player has been renamed, hidden or shown."""

    def action_copy(self) -> None:
        """Ctrl+C calls this in a browser."""
