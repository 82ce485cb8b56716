"""Where a review puts its words."""

from tests.support.games import INTERMEDIATE, played_like_a_person, store
from tests.support.pilot import playing


async def test_a_reviews_words_go_beside_the_board_if_its_tiles_can_then_be_larger(database):
    store(database, played_like_a_person(INTERMEDIATE, 2))
    async with playing(database, terminal=(120, 36), trail=["/review/1?move=1"]) as player:
        while not player.app.screen.panel.walkthrough:
            await player.press("right")
        words = player.app.screen.panel.walkthrough.words().plain
        assert (player.view.size.height, words in player.prose) == (32, True)
        await player.pilot.resize_terminal(120, 30)
        await player.sees(lambda: player.view.size.height == 16)
        await player.sees(words)
        await player.click_on("Odds")
        assert player.view.risks
