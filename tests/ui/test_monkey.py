"""Random keys, clicks and resizes raise nothing."""

import asyncio
import os
import random
from datetime import timedelta

import pytest
from textual import events

from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.solver import generator
from minesweeper_textual.storage import rounds
from minesweeper_textual.ui.input.commands import COMMANDS
from minesweeper_textual.ui.input.keymap import Keymap
from minesweeper_textual.ui.race import screen as race
from tests.support.games import BEGINNER, EXPERT, played_like_a_person, store, store_daily, today
from tests.support.pilot import playing
from tests.support.races import host_of, race_with

pytestmark = pytest.mark.slow
KEYS = sorted({key for command in COMMANDS.values() for key in command.keys.split()})
KEYS += ["escape", "enter", "space", "down", "y"] * 4 + ["backspace", "9", "é"]
MOUSE = [events.MouseMove, events.MouseDown, events.MouseUp, events.MouseScrollDown]
# Each burst of chaos starts from one of these, so that every screen gets its share.
ROUTES = {
    "GameScreen": "1 n n space",
    "LeaderboardScreen": "1 b",
    "OverallScreen": "b 5",
    "PlayerScreen": "1 b P",
    "DailyScreen": "D",
    "HistoryScreen": "y",
    "ProgressScreen": "1 s",
    "CompareScreen": "y V down V",
    "ReviewScreen": "y enter",
    "ShareDialog": "y enter e",
    "DrillScreen": "t ctrl+p d r i l l enter",
    "SpeedScreen": "y enter s",
    "PuzzlesScreen": "z",
    "SprintScreen": "z n",
    "BestSprintsScreen": "z A",
    "AnalysisScreen": "z Y y 1",
    "ClubScreen": "U",
    "CourseScreen": "t",
    "TutorialScreen": "t home enter",
    "LessonScreen": "t end enter",
    "ChoiceDialog": "m end up up enter right down enter",
    "NewRaceDialog": "m end up enter enter",
    "MenuDialog": "m",
    "HelpDialog": "?",
    "CustomSizeDialog": "4",
    "ThemeDialog": "m right down down down enter",
    "SettingsDialog": "m right end up up enter",
    "RemapDialog": "m right end up up enter end enter",
    "PromptDialog": "b c",
    "_Palette": "ctrl+p",
    "ConfirmDialog": "y x",
}
EVENTS_EACH = 1250
RUNS = int(os.environ.get("TEST_MONKEY_RUNS", "1"))


async def misbehave(player, dice):
    roll, (width, height) = dice.random(), player.app.size
    x, y = dice.randrange(width), dice.choice([0, height - 1, *dice.choices(range(height), k=6)])
    if roll < 0.02:
        sizes = [(20, 8), (250, 70), (dice.randint(20, 250), dice.randint(8, 70)), (80, 24)]
        await player.pilot.resize_terminal(*dice.choice(sizes))
    elif roll < 0.3:
        button = dice.choice([1, 1, 1, 2, 3])
        player.post_mouse(events.MouseDown, x, y, button)
        player.post_mouse(events.MouseUp, x, y, button)
    elif roll < 0.45:
        player.post_mouse(dice.choice(MOUSE), x, y, dice.randint(0, 3), ctrl=roll < 0.33)
    else:
        player.post_key(dice.choice(KEYS))
    player.wait(dice.choice([0, 0, 0, 1]))
    await asyncio.sleep(0.002)


async def go_to(player, screen):
    await player.settle()
    while len(player.app.screen_stack) > 1:
        await player.app.navigator.close_above(1)
        await player.settle()
    player.app.use_keymap(Keymap({}))
    player.session.pause()  # or with no stops left, a key would only warn
    await player.pilot.resize_terminal(80, 24)
    if screen == "PlayerScreen":  # which needs a leaderboard with a name on it
        player.session.switch(GameRequest(BEGINNER, Mode.OPENING))
    for key in ROUTES[screen].split():
        player.wait()
        await player.press(key)
        await player.sees(lambda: getattr(getattr(shown(player), "table", None), "page", True))
    print("Going to", screen)  # A failure then says which.
    await player.sees(lambda: type(shown(player)).__name__ == screen)


def shown(player):
    return getattr(player.app.screen, "tab", player.app.screen)


@pytest.mark.timeout(600)
@pytest.mark.parametrize("seed", range(RUNS))
async def test_monkey(database, monkeypatch, seed):
    monkeypatch.setattr(generator, "GIVE_UP_SECONDS", 0.2)
    dice = random.Random(seed)
    for game in range(8):
        store(database, played_like_a_person(BEGINNER, game, blunder=0.2), days=game)
    store(database, played_like_a_person(BEGINNER), "Bo")
    store_daily(database, today() - timedelta(1))
    async with playing(database, ascii_only=seed == 3) as player:
        with monkeypatch.context() as patch:
            patch.setattr(player.app, "exit", lambda *args, **kwargs: None)
            for screen in ROUTES:
                await go_to(player, screen)
                for _ in range(-(-EVENTS_EACH // len(ROUTES))):
                    await misbehave(player, dice)
        await go_to(player, "GameScreen")
        assert player.app._exception is None


@pytest.mark.parametrize("seed", range(RUNS))
async def test_monkey_in_a_race(database, monkeypatch, seed):
    monkeypatch.setattr(rounds, "COUNTDOWN_MS", 100)
    monkeypatch.setattr(race, "_LOOK_SECONDS", 0.1)
    dice = random.Random(seed)
    async with playing(database, name="Host") as player:
        with monkeypatch.context() as patch:
            patch.setattr(player.app, "exit", lambda *args, **kwargs: None)
            for burst in range(6):
                await go_to(player, "GameScreen")
                code = race_with(database, "Bo", size=EXPERT)
                await player.app.push_screen(race.RaceScreen(code))
                await player.sees("2 players in the lobby")
                if burst % 2:
                    host_of(database).start_round(code)
                    await player.sees("Place 1 of 2")
                for _ in range(120):
                    await misbehave(player, dice)
        await go_to(player, "GameScreen")
        assert player.app._exception is None
