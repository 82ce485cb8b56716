"""The screens that open from the game. Each is imported on first use, to keep start-up short."""

from typing import Any

from textual.screen import Screen

from minesweeper_textual.play.session import Session


def screen_for(destination: str, session: Session) -> Screen[Any]:
    match destination:
        case "theme":
            from minesweeper_textual.ui.settings.theme import ThemeDialog

            return ThemeDialog()
        case "remap":
            from minesweeper_textual.ui.settings.remap import RemapDialog

            return RemapDialog()
        case "link_device":
            from minesweeper_textual.ui.settings.link_device import LinkDeviceDialog

            return LinkDeviceDialog()
        case "drill":
            from minesweeper_textual.ui.learn.drill import mistakes_drill

            return mistakes_drill(session.account)
        case "learn":
            from minesweeper_textual.ui.learn.course import CourseScreen

            return CourseScreen()
    raise ValueError(destination)
