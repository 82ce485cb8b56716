"""Every setting, with its words and its effect. Its name is its field in ``Preferences``."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from minesweeper_textual.client import Client
from minesweeper_textual.language.translation import LANGUAGES, current_language, gettext_noop
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.board.cues import send_cue
from minesweeper_textual.ui.board.game_panel import GamePanel
from minesweeper_textual.ui.board.viewport import CELL_SIZES

_ON_OR_OFF = {True: gettext_noop("on"), False: gettext_noop("off")}


@dataclass(frozen=True)
class Setting:
    name: str
    label: str
    choices: Mapping[Any, str]
    effect: Callable[[GamePanel, Any], object] = lambda panel, value: None
    """Most settings need none, since they are read each time that they are used."""
    in_force: Callable[[MinesweeperApp, Any], Any] = lambda app, stored: stored
    """An option or the environment may have overruled what is stored."""
    other: str = ""
    """The words for a value that is not among the choices."""


def settings_for(client: Client) -> list[Setting]:
    protocols = {} if client.is_browser else {"kitty": "kitty", "sixel": "sixel"}
    for_a_finger = [
        Setting(
            "tap_flags", gettext_noop("Tap flags, hold opens"), _ON_OR_OFF, GamePanel.set_flag_mode
        ),
        Setting(
            "hold_ms",
            gettext_noop("Length of a hold"),
            {each: f"{each} ms" for each in (200, 350, 500, 800)},
        ),
    ]
    cell_size = Setting(
        "cell_size",
        gettext_noop("Size of cells"),
        {0: gettext_noop("largest that fits"), **{each: str(each) for each in CELL_SIZES}},
        effect=lambda panel, value: panel.rearrange(),
    )
    return [
        Setting(
            "language",
            gettext_noop("Language (语言)"),
            {"": gettext_noop("automatic"), **dict(reversed(LANGUAGES.items()))},
            effect=lambda panel, value: panel.app.use_language(value),
            in_force=lambda app, stored: stored and current_language(),
        ),
        Setting(
            "graphics",
            gettext_noop("Board as pictures"),
            {"auto": gettext_noop("automatic"), "off": gettext_noop("off"), **protocols},
            effect=lambda panel, value: panel.app.use_graphics(value),
            in_force=lambda app, stored: app.graphics,
        ),
        Setting("click_chords", gettext_noop("Opening a number chords it"), _ON_OR_OFF),
        *(for_a_finger if client.is_touch else [cell_size]),
        Setting(
            "ghost",
            gettext_noop("Ghost to chase"),
            {
                "best": gettext_noop("your best"),
                "next": gettext_noop("next player"),
                "off": gettext_noop("off"),
            },
            other=gettext_noop("a chosen game"),
        ),
        Setting("shows_clock", gettext_noop("Show the clock"), _ON_OR_OFF),
        Setting("question_marks", gettext_noop("Question marks"), _ON_OR_OFF),
        Setting("motion", gettext_noop("Motion when a game ends"), _ON_OR_OFF),
        Setting("confirm_giving_up", gettext_noop("Giving up after 20 s asks twice"), _ON_OR_OFF),
        *[Setting("sounds", gettext_noop("Sounds"), _ON_OR_OFF, _give_sample)] * client.is_own_page,
        *[Setting("buzz", gettext_noop("Buzz for a flag"), _ON_OR_OFF, _give_sample)]
        * (client.is_own_page and client.is_touch),
    ]


def _give_sample(panel: GamePanel, is_on: bool) -> None:
    if is_on:
        send_cue(panel.app, "flag")
