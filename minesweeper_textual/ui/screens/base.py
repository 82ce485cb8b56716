"""What the full screens share: running commands, the key bar, help and the palette."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from textual import events, getters, on
from textual.app import ComposeResult
from textual.screen import Screen

from minesweeper_textual.language.translation import gettext_noop, tr
from minesweeper_textual.ui import routes
from minesweeper_textual.ui.app import SCREENS_CSS, MinesweeperApp
from minesweeper_textual.ui.board.panel import BoardPanel
from minesweeper_textual.ui.hooks import ScreenHooks
from minesweeper_textual.ui.input.commands import COMMANDS, CONTESTS, Actions, Scope
from minesweeper_textual.ui.input.keymap import bindings_on, is_foreign_letter, key_of, textual_key
from minesweeper_textual.ui.input.messages import Chosen, Say
from minesweeper_textual.ui.internals.compositor import draw_sparingly
from minesweeper_textual.ui.widgets.action_bar import ActionBar, Item
from minesweeper_textual.ui.widgets.top_bar import TopBar

SECTIONS = {
    "home": routes.Play(),
    "calendar": routes.DailyCalendar(),
    "puzzles": routes.Puzzles(),
    "learn": routes.Course(),
    "club": routes.Clubhouse(),
    "best_times": routes.BestTimes(),
}
"""Where each command of the top bar leads."""
NO_ANALYSIS = gettext_noop("Positions cannot be analysed during a round or a Sprint.")
_NOT_FOR_A_FINGER = {"open", "flag", "menu", "mode", "next_board", "quit"}
"""A touch screen has the board or the top bar for these, and little room for keys."""


class BaseScreen(Screen[None], ScreenHooks):
    """A key, a click, the menu and the palette all send it ``Chosen``.

    It then runs whatever ``commands`` gives for that command.
    """

    CSS_PATH: ClassVar[Path | None] = SCREENS_CSS
    SCOPE: Scope
    SECTION = "home"
    """The part of the app that is lit on the top bar."""
    panel: BoardPanel | None = None
    app = getters.app(MinesweeperApp)

    def __init_subclass__(cls) -> None:
        if "SCOPE" in vars(cls):
            cls.BINDINGS = bindings_on(cls.SCOPE)
        super().__init_subclass__()

    def __init__(self) -> None:
        super().__init__()
        draw_sparingly(self)
        self.top_bar, self.key_bar = TopBar(self.SECTION), ActionBar(name="keys")
        self._keys_shown: object = None
        self._has_been_shown = False
        self._set_size_classes()

    def _set_size_classes(self) -> None:
        """Textual sets them only after the first layout, and then styles and lays out all again."""
        breakpoints = (self.app.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS)
        for length, steps in zip(self.app.size, breakpoints, strict=True):
            reached = [name for least, name in steps or () if least <= length]
            self.add_class(*reached[-1:], update=False)

    def compose(self) -> ComposeResult:
        yield from filter(None, [self.top_bar, self.panel])

    def commands(self) -> Actions:
        follow = self.app.navigator.follow
        sections: Actions = {name: partial(follow, [route]) for name, route in SECTIONS.items()}
        return {
            **(sections if self.app.session else {}),
            "palette": self._open_palette,
            "help": self._open_help,
            "rename": self.ask_name,
            "back": self.go_back,
            "suspend": lambda: self.app.call_later(self.app.action_suspend),
            "quit": self.app.exit,
            **(self.panel.commands() if self.panel else {}),
        }

    @property
    def scene(self) -> object:
        return self.panel and self.panel.scene

    @property
    def echo(self) -> object:
        return self.panel and self.panel.echo

    @property
    def is_free_for_news(self) -> bool:
        return not (self.panel or self.is_active_by_itself or self.has_unfinished_work)

    def announce(self, news: str) -> None:
        self.say(news)

    def label_of(self, command: str) -> str:
        return self.key_bar.label_of(command)

    def take_input(self, event: events.Event) -> bool:
        if self.panel is not None and self.panel.take_input(event):
            return True
        self.app.treat_hold_as_tap(event)
        if isinstance(event, events.Key):
            key = self.app.keymap.meant(self.SCOPE, key_of(event))
            if self.app.keymap.command(self.SCOPE, key):
                event.key = textual_key(key)
            elif self.SCOPE in CONTESTS and self.app.keymap.command(Scope.GAME, key) == "analyse":
                self.say(tr(NO_ANALYSIS))
            elif is_foreign_letter(key):
                self.say(
                    tr("The keys are Latin letters: switch your keyboard's layout or input method.")
                )
        return False

    def take_file(self, data: bytes) -> bool:
        if self.SCOPE in CONTESTS:
            self.say(tr(NO_ANALYSIS))
        return self.SCOPE in CONTESTS

    def action_command(self, command: str | None) -> None:
        """For a key's binding, or a dialog's answer."""
        if command:
            self.post_message(Chosen(command))

    def on_chosen(self, message: Chosen) -> None:
        if self.is_active and not (
            self.panel and self.panel.perform(message.command, message.time)
        ):
            self.run_command(message.command)

    def run_command(self, command: str) -> None:
        if command in self.barred:
            self.say(self.barred[command])
        elif self.offers(command):
            self.commands()[command]()

    def offers(self, command: str) -> bool:
        is_here = self.SCOPE in COMMANDS[command].scope and command in self.commands()
        return is_here and self.app.offers(command) and command not in self.barred

    @property
    def barred(self) -> dict[str, str]:
        """The commands that it refuses for now, each with the reason."""
        return {}

    @on(events.ScreenResume)
    def _follow_return(self, event: events.ScreenResume) -> None:
        event.refresh_styles &= (
            self._has_been_shown
        )  # The first time, it has only just been styled.
        self._has_been_shown = True
        self.top_bar.update()  # A dialog may have changed the name or the language.

    def on_say(self, message: Say) -> None:
        self.say(message.notice)

    def say(self, notice: str) -> None:
        self.app.clear_notifications()
        self.notify(notice, markup=False)

    def show_keys(self, **labels: str) -> None:
        if self._keys_shown != (labels, self.app.keymap):
            self._keys_shown = (labels, self.app.keymap)
            left_out = _NOT_FOR_A_FINGER if self.app.client.is_touch else ()
            self.key_bar.show(
                [self.item(*each) for each in labels.items() if each[0] not in left_out]
            )

    def item(self, command: str, label: str, *, is_on: bool = False) -> Item:
        return Item(command, label, self.app.keymap.name(command), is_on)

    async def close_screens_above(self) -> None:
        """The app must call this, since a screen cannot wait for its own return to the top."""
        while self in self.app.screen_stack[:-1]:
            await self.app.pop_screen()

    def analyse(self) -> None:
        """Open the analysis board on the position that is on show."""
        from minesweeper_textual.engine.sketch import Sketch
        from minesweeper_textual.formats.positions import GivenPosition

        assert self.panel
        given = GivenPosition(Sketch.of(self.panel.view.board.position))
        self.app.navigator.open(routes.AnalysisOf(given))

    def ask_name(self, prompt: str = "") -> None:
        from minesweeper_textual.ui.screens.prompt import name_dialog

        self.app.push_screen(name_dialog(self.app.account, prompt))

    def go_back(self) -> None:
        if len(self.app.screen_stack) > 1:
            self.dismiss()
        else:
            self.app.exit()

    def _open_palette(self) -> None:
        from minesweeper_textual.ui.screens.palette import command_palette

        listed = (name for name in COMMANDS if name not in ("palette", "up", "down"))
        self.app.push_screen(command_palette(filter(self.offers, listed), self.action_command))

    def _open_help(self) -> None:
        from minesweeper_textual.ui.screens.help import HelpDialog

        self.app.push_screen(HelpDialog(self.SCOPE, self.barred))
