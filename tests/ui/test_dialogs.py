from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from textual.widgets import Button, Input, OptionList

from minesweeper_textual.art.look import Mark
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.solver.odds import Odds
from minesweeper_textual.ui.board.diagram import RULES, RULES_MARKS
from minesweeper_textual.ui.game.custom_size import CustomSizeDialog
from minesweeper_textual.ui.game.menu import MenuDialog
from minesweeper_textual.ui.input.commands import Scope
from minesweeper_textual.ui.input.keymap import Keymap
from minesweeper_textual.ui.race.entry import RaceChoiceDialog
from minesweeper_textual.ui.race.new_race import NewRaceDialog
from minesweeper_textual.ui.review.share import ShareDialog
from minesweeper_textual.ui.routes import route_at
from minesweeper_textual.ui.screens.confirm import ConfirmDialog
from minesweeper_textual.ui.screens.copy import CopyDialog
from minesweeper_textual.ui.screens.help import HelpDialog
from minesweeper_textual.ui.screens.prompt import name_dialog
from minesweeper_textual.ui.settings.link_device import LinkDeviceDialog
from minesweeper_textual.ui.settings.preferences import SettingsDialog
from minesweeper_textual.ui.settings.remap import RemapDialog
from minesweeper_textual.ui.settings.theme import ThemeDialog
from tests.support.games import BEGINNER, EXPERT, played_like_a_person, won
from tests.support.pilot import playing

PHONE, PHONE_ON_ITS_SIDE = (43, 46), (93, 21)
SITE = "https://club.example/"


def every_dialog(app):
    yield from (MenuDialog("menu"), HelpDialog(Scope.GAME), ThemeDialog(), RemapDialog())
    yield from (
        CustomSizeDialog(BEGINNER),
        NewRaceDialog(BEGINNER, is_cup=True),
        RaceChoiceDialog(),
    )
    yield from (name_dialog(app.account), LinkDeviceDialog(), CopyDialog("x" * 3000))
    yield SettingsDialog(app.screen.panel, lambda: None)
    yield ShareDialog(Replay(won(), None, None))
    yield ConfirmDialog("Delete", "Really?")


@pytest.mark.slow
@pytest.mark.parametrize("size", [(80, 24), PHONE, PHONE_ON_ITS_SIDE])
async def test_every_dialog_has_its_buttons_in_view_and_one_primary(database, size):
    async with playing(database, terminal=size, is_touch=size != (80, 24)) as player:
        app = player.app
        app.client = replace(app.client, site=SITE)
        for dialog in every_dialog(app):
            await app.push_screen(dialog)
            await player.settle()
            for button in dialog.query(Button):
                corners = button.region.offset, button.region.bottom_right_inclusive
                assert [dialog.get_widget_at(*each)[0] for each in corners] == [button] * 2, dialog
            [primary] = dialog.query("Button.-primary")
            is_page = isinstance(dialog, HelpDialog)
            assert (
                is_page or dialog.focused is primary or type(dialog.focused) in (Input, OptionList)
            )
            await app.pop_screen()


async def test_the_menu_and_the_palette_show_the_keys_as_they_are_bound(database):
    async with playing(database) as player:
        player.app.use_keymap(Keymap({}).with_key("retry", "f7"))
        await player.press("ctrl+p")
        await player.sees("Same board again F7")
        await player.press(*"same")
        await player.sees(lambda: "Flag mode" not in player.text)
        await player.sees("Same board again F7")
        await player.press("escape", "m")
        for words in ("Same board again F7", "Quit Ctrl+Q"):
            await player.sees(words)
        await player.press("ctrl+q")
        assert player.app.return_code == 0


async def test_a_command_that_loses_its_only_key_is_named(database):
    async with playing(database) as player:
        await player.app.push_screen(RemapDialog())
        await player.click_on("Flag  ")
        await player.press("i")
        await player.sees("i is now “Flag”. “Hint” has no key left.")


async def test_help_opens_on_how_to_play_or_else_on_its_screen(database):
    async with playing(database) as player:
        await player.press("?")
        for words in ("Open every cell", "Right-click", "Move five cells", "Chord", "Open every"):
            await player.sees(words)
            await player.press("right")
        await player.press("left", "left")
        await player.sees("Chord To open")
        await player.press("end")
        await player.sees("No-guess The mode")
        await player.press("escape", "t", "?")
        await player.sees("Each lesson shows an idea")
        assert "T Drill my mistakes" in player.prose


async def test_help_for_a_finger_names_only_what_is_on_its_screen(database):
    async with playing(database, is_touch=True, terminal=PHONE) as player:
        for keys, has_switch in ((["?"], True), (["escape", "t", "?"], False)):
            await player.press(*keys)
            await player.click_on("Touch")
            await player.sees("Press and hold")
            assert ("The switch" in player.text) == ("The face" in player.text) == has_switch
            assert "Keys" not in player.text
            assert "click" not in player.text.lower()


def test_the_picture_of_the_rules_is_true():
    risks = Odds.of(RULES).risks()
    assert [risks[cell] for cell, mark in RULES_MARKS.items() if mark is Mark.SAFE] == [0]


async def test_share_leads_with_an_address_of_the_same_board_and_start(database):
    record = played_like_a_person(EXPERT, 1)
    async with playing(database) as player:
        player.app.client = replace(player.app.client, site=SITE)
        await player.app.push_screen(ShareDialog(Replay(record, None, None)))
        await player.sees("ms1-")
        rows = [player.find(words)[1] for words in (SITE, "ms1-", "EVF replay")]
        assert rows == sorted(rows)
        await player.press("enter")
        link = player.app.clipboard
        assert link.startswith(SITE)
        assert link in "".join(player.text.split())  # It is whole, to be selected.
        route = route_at(f"/?{urlsplit(link).query}")
        player.app.navigator.open(route)
        await player.sees(lambda: player.game.board.layout == record.layout)
        assert (player.game.record.start, player.game.record.mode) == (record.start, record.mode)


async def test_with_no_site_share_leads_with_the_code_and_says_why(database):
    async with playing(database) as player:
        await player.app.push_screen(ShareDialog(Replay(won(), None, None)))
        await player.sees("it has no link")
        assert "Copy link" not in player.text
        await player.press("enter")
        assert player.app.clipboard.startswith("ms1-")
