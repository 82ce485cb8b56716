"""A key that is held down answers one question, and not the one that follows it."""

from minesweeper_textual.ui.screens.confirm import confirm
from tests.support.games import SMALL
from tests.support.pilot import playing


async def test_a_held_key_leaves_the_next_question_open_until_it_is_pressed_again(database):
    def ask_again():
        confirm(player.app, "Second", "And this too?", lambda: done.append("second"))

    async with playing(database, size=SMALL.size) as player:
        done = []
        confirm(player.app, "First", "Do this?", ask_again)
        await player.sees("Do this?")
        for _ in range(5):
            await player.press("y")
            player.wait(0.66)  # A keyboard may pause that long before it repeats.
        assert ("And this too?" in player.text, done) == (True, [])
        player.wait(1)
        await player.press("y")
        assert done == ["second"]
