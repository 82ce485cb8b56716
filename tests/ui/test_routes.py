"""Every place has an address, and its address brings it back."""

from datetime import date
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.formats.board_link import board_link_of
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.play.account import Account
from minesweeper_textual.protocol import PAGE_PATHS
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.storage.values import Order
from minesweeper_textual.ui import routes
from minesweeper_textual.ui.hooks import ScreenHooks
from minesweeper_textual.ui.input.commands import Scope, commands_on
from minesweeper_textual.ui.routes import route_at
from minesweeper_textual.ui.screens.base import BaseScreen
from tests.support.commands import minesweeper
from tests.support.games import BEGINNER, SMALL, lost, played_like_a_person, store, store_level, won
from tests.support.pilot import playing, playing_ranked

pytestmark = pytest.mark.slow

CUSTOM = Leaderboard(BoardSize(10, 8, 7), Mode.NO_GUESS)
POSITION = "mp1-BQQABP_j5AQBLiBmZGRiZGQAAQDqbQ"
OVER_THE_GAME = {
    "/records/best?board=10x8x7-no-guess&by_rate=1&no_flag=1": routes.BestTimes(
        CUSTOM, by_rate=True, no_flag=True
    ),
    "/records/best?board=2026-03-04": routes.BestTimes(Leaderboard.daily(date(2026, 3, 4))),
    "/records/overall?compare=2": routes.OverallRanking(compare=2),
    "/records/sprint?period=week": routes.BestSprints(period="week"),
    "/records/daily?day=2026-03-04": routes.DailyCalendar(day=date(2026, 3, 4)),
    "/records/history?size=beginner&result=won&origin=daily&order=time": routes.History(
        size=BEGINNER, result=Result.WON, origin="daily", order=Order.TIME
    ),
    "/records/progress?chart=2&single=1": routes.ProgressChart(chart=2, single=True),
    "/records/player/1": routes.PlayerPage(player=1),
    "/review/1?move=3": routes.GameReview(1, 3),
    "/review/1/speed": routes.Speed(1),
    "/review/1/pauses": routes.PauseDrill(1),
    "/review/1/try/2": routes.TryAgain(1, 2),
    "/compare/1/2": routes.Comparison(1, 2),
    "/puzzles": routes.Puzzles(),
    f"/puzzles/sprint?seed={2**64 - 1}": routes.Sprint(2**64 - 1),
    "/puzzles/train?pattern=1-1": routes.Train(Pattern.ONE_ONE),
    f"/analyse?code={POSITION}": routes.Analysis(POSITION),
    f"/position/{POSITION}": routes.FindTheSafeCell(POSITION),
    "/clubhouse": routes.Clubhouse(),
    "/learn": routes.Course(),
    "/learn/tutorial": routes.Tutorial(),
    "/learn/drill": routes.MistakeDrill(),
    f"/learn/{Pattern.ONE_NUMBER}": routes.Lesson(Pattern.ONE_NUMBER),
}


@pytest.mark.parametrize(("address", "route"), OVER_THE_GAME.items())
def test_an_address_is_read_as_it_is_written_and_served_by_the_games_page(address, route):
    assert (route_at(address), route.address) == (route, address)
    assert address.split("?")[0].split("/")[1] in (*PAGE_PATHS, "position")


@given(
    st.sampled_from([each.split("?")[0] for each in ("/", *OVER_THE_GAME)]),
    st.sampled_from(
        ["board", "size", "day", "move", "result", "order", "chart", "mode", "b", "seed"]
    ),
    st.text() | st.from_regex(r"[0-9x-]{1,14}(-opening)?", fullmatch=True),
)
def test_a_query_that_makes_no_sense_is_left_out(path, name, value):
    kinds = (type(route_at(path)), routes.GivenBoard, routes.BadSeed)
    assert type(route_at(f"{path}?{name}={value}")) in kinds


async def test_every_place_opens_at_its_address_and_has_an_action_for_each_key(database):
    for seed in (2, 3):
        store(database, played_like_a_person(BEGINNER, seed))
    lacking = {}
    async with playing(database) as player:
        for address, route in {"/": routes.Play(), **OVER_THE_GAME}.items():
            player.app.navigator.follow([route])
            await player.settle()
            assert player.app.navigator.addresses[-1] == address
            screen = player.app.screen
            assert isinstance(screen, BaseScreen)
            missing = set(commands_on(screen.SCOPE)) - set(screen.commands())
            lacking[screen.SCOPE] = lacking.get(screen.SCOPE, missing) & missing
            for command in filter(screen.commands().__contains__, ("up", "next_step")):
                screen.run_command(command)
        board_keys = {c for c in commands_on(Scope.ROUND) if player.app.screen.panel.perform(c, 0)}
    assert set().union(*lacking.values()) - board_keys == set()


async def test_the_app_may_turn_to_a_screen_that_is_still_being_opened(database, monkeypatch):
    def show_and_interrupt(route, *, replacing):
        opening = show(route, replacing=replacing)
        assert not app.screen.is_mounted
        for name, hook in vars(ScreenHooks).items():
            if isinstance(hook, property):
                getattr(app.top, name)
        app.top.announce("News.")
        app.top.label_of("help")
        monkeypatch.setattr(Account, "club_names_version", next(versions))
        app.account.writer.tell(lambda: None)
        app.account.writer.run_callbacks()
        return opening

    for seed in (2, 3):
        store(database, played_like_a_person(BEGINNER, seed))
    async with playing(database, terminal=(120, 36)) as player:
        app, versions = player.app, count(100)
        show = app.navigator._show
        monkeypatch.setattr(app.navigator, "_show", show_and_interrupt)
        for route in OVER_THE_GAME.values():
            app.navigator.follow([route])
            await player.sees(lambda route=route: type(app.top.route) is type(route))


async def test_going_back_closes_only_the_screens_above(database):
    store_level(database, BEGINNER)
    async with playing(database) as player:
        await player.press("b", "N")
        listing, trail = player.app.screen, player.app.navigator.addresses
        assert trail == ["/", "/records/best?board=beginner-opening&no_flag=1"]
        await player.press("P")
        await player.press("v")
        assert len(player.app.screen_stack) == 4
        player.app.navigator.follow(list(map(route_at, trail)))
        await player.settle()
        assert player.app.screen is listing


async def test_an_ended_game_comes_back_with_its_rank(database):
    async with playing_ranked(database, SMALL) as player:
        await player.win()
        await player.sees("Rank 1")
        trail, cells = player.app.navigator.addresses, list(player.game.board.cells)
    async with playing(database, trail=trail) as player:
        await player.sees("Rank 1")
        assert list(player.game.board.cells) == cells
    assert minesweeper("history").out.count("won") == 1


async def test_a_result_sets_aside_a_game_under_way(database):
    game_id = store(database, lost()).game_id
    async with playing(database, size=BEGINNER) as player:
        await player.click(0)
        uid = player.game.uid
        player.app.navigator.open(routes.Play(result=game_id))
        await player.sees("You lost")
        await player.press("1")
        assert (player.game.uid, player.game.is_paused) == (uid, True)


async def test_a_given_board_keeps_its_address_and_mode_until_its_first_click(database):
    address = f"/?mode=classic&start=0&{board_link_of(SMALL)}"
    async with playing(database, trail=[address]) as player:
        assert (player.game.board.layout, player.game.record.mode) == (SMALL, Mode.CLASSIC)
        assert player.app.navigator.addresses == [address]
        await player.click(0)
        assert player.app.navigator.addresses == ["/"]


@pytest.mark.parametrize(
    ("address", "refusal"),
    [
        ("/records/bset", "There is no such page."),
        ("/?board=2999-01-01", "The daily board of 2999-01-01 is not out yet."),
        ("/review/1", "There is no game 1."),
        ("/compare/2/1", "There is no game 1."),
        ("/?result=2", "There is no game 2."),
        ("/records/player/1", "That player has no ranked win yet."),
        ("/review/2/try/999", "Step to a move after the first"),
    ],
)
async def test_a_visitor_cannot_guess_their_way_to_what_no_list_shows(database, address, refusal):
    store(database, lost(), "Private")
    store(database, won(), "Grace")
    account = Account.of_visitor(database, "key")
    async with playing(database, account=account, trail=[address]) as player:
        await player.sees(refusal)
        assert "Private" not in player.text


@pytest.mark.parametrize(
    ("keys", "when_idle", "when_full"),
    [
        ("b", True, True),
        ("c", False, True),
        ("3 ", False, False),
        ("3 p", True, True),
    ],
)
async def test_who_may_rest(database, keys, when_idle, when_full):
    async with playing(database) as player:
        await player.press(*(key.strip() or "space" for key in keys))
        answers = [player.app.may_rest(is_urgent=each) for each in (False, True)]
        assert answers == [when_idle, when_full]


def test_a_game_that_is_not_stored_has_no_address():
    assert routes.GameReview(Replay(won(), "Ada", None), 3).address == ""


def test_a_query_cannot_overrule_the_path():
    assert route_at("/review/1?game=2") == routes.GameReview(1)


def test_a_seed_that_cannot_be_read_does_not_start_a_ranked_sprint():
    assert route_at("/puzzles/sprint?seed=x") == routes.BadSeed()


async def test_input_waits_while_a_stored_game_is_being_opened(database):
    store(database, won())
    async with playing(database) as player:
        player.app.navigator.open(routes.GameReview(1))
        assert player.app.input_line.is_held
        await player.sees("3BV")
