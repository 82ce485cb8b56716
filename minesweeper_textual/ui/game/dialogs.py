"""The dialogs that the game screen's commands open. Each is imported when it is first wanted."""

from collections.abc import Callable
from typing import Any

from textual.screen import Screen

from minesweeper_textual.ui.board.game_panel import GamePanel

COMMANDS = (
    *("menu", "boards", "coach"),
    *("settings", "theme", "remap", "link_device", "download_games"),
)


def dialog_for(command: str, panel: GamePanel, redraw: Callable[[], None]) -> Screen[Any]:
    """It may close with a further command."""
    match command:
        case "settings":
            from minesweeper_textual.ui.settings.preferences import SettingsDialog

            return SettingsDialog(panel, redraw)
        case "theme":
            from minesweeper_textual.ui.settings.theme import ThemeDialog

            return ThemeDialog()
        case "remap":
            from minesweeper_textual.ui.settings.remap import RemapDialog

            return RemapDialog()
        case "link_device":
            from minesweeper_textual.ui.settings.link_device import LinkDeviceDialog

            return LinkDeviceDialog()
        case "download_games":
            from minesweeper_textual.ui.settings.download_games import DownloadGamesDialog

            return DownloadGamesDialog()
        case _:
            from minesweeper_textual.ui.game.menu import MenuDialog

            return MenuDialog(command)
