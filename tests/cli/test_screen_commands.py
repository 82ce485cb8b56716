"""Each command that opens a screen reaches it in a real terminal."""

import pytest

from tests.support.games import BEGINNER, store_level
from tests.support.terminal import Terminal


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "words"),
    [("sprint", "Sprint"), ("analyse", "Safe cells"), ("review 1", "Beginner won")],
)
def test_the_screen_opens(database, command, words):
    store_level(database, BEGINNER)
    with Terminal(*command.split()) as screen:
        screen.wait_for(words)
