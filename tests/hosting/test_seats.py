"""The room and its seats, with a stand-in for each game's process and a clock that a test moves."""

import asyncio
import json
from types import SimpleNamespace

import pytest

from minesweeper_textual import protocol
from minesweeper_textual.client import Client
from minesweeper_textual.hosting.launcher import Child
from minesweeper_textual.hosting.room import Room
from minesweeper_textual.hosting.seat import Seat
from minesweeper_textual.hosting.visit import Visit
from minesweeper_textual.protocol import Departure, Packet
from tests.support.services import posix_only

pytestmark = posix_only
STAMP = b"\x1b]7701;0;5000;20\x07"


async def settle():
    """Nothing here waits for the system, so a few turns of the loop finish all that is due."""
    for _ in range(40):
        await asyncio.sleep(0)


class Game:
    """It keeps what it is sent, and says only what the test tells it to."""

    def __init__(self, environment):
        self.client = Client(**json.loads(environment["_MINESWEEPER_CLIENT"]))
        self.language, self.keys, self.packets = environment["LANGUAGE"], b"", []
        self.output, self.exit_status = asyncio.StreamReader(), asyncio.Future()
        self.output.feed_data(protocol.GREETING)

    def write(self, packet):
        payload = packet[protocol.HEADER_BYTES :]
        if packet.startswith(protocol.TERMINAL_DATA):
            self.keys += payload
        else:
            self.packets.append(json.loads(payload))

    async def drain(self):
        pass

    def close(self):
        self.output.feed_eof()

    def end(self, signal):
        self.exit_status.set_result(Departure.SAVED)

    async def answer(self, trail=("/",), language="en", kind=Packet.REST):
        self.output.feed_data(protocol.packet({"type": kind, "trail": trail, "language": language}))
        await settle()


class Host:
    """It is also the room's launcher."""

    def __init__(self):
        self.now, self.room = 1000.0, Room(self, 1)
        self.games, self.screens, self.visits = [], {}, []

    @property
    def playing(self):
        return [game.client.visitor_key for game in self.games if not game.exit_status.done()]

    async def start(self, environment):
        self.games.append(game := Game(environment))
        return Child(game, game.output, game, game.exit_status)  # No real process has that id.

    async def arrive(self, key, address=None):
        async def show(output):
            self.screens[key] = output.decode()

        seat = Seat(Visit(Client(visitor_key=key, address=address), (80, 24), "", "en", {}), show)
        self.visits.append(asyncio.create_task(self.room.receive(seat, "a test")))
        await settle()
        return seat

    async def wait(self, seconds):
        self.now += seconds
        self.room.arrange()
        await settle()

    async def resting(self, key, **answer):
        seat = await self.arrive(key)
        await self.wait(121)
        await self.games[-1].answer(**answer)
        assert self.playing == []
        return seat


@pytest.fixture
async def host(monkeypatch):
    host, hosting = Host(), "minesweeper_textual.hosting"
    monkeypatch.setattr(f"{hosting}.game_process.os", SimpleNamespace(kill=Game.end))
    for module in ("room", "seat"):
        monkeypatch.setattr(f"{hosting}.{module}.monotonic", lambda: host.now)
    yield host
    await host.room.close()
    await asyncio.gather(*host.visits)


async def test_the_line_is_let_in_by_order_of_arrival(host):
    seats = {key: await host.arrive(key) for key in "abcd"}
    for key, seat in seats.items():
        assert host.playing == [key]
        seat.dismiss()
        await settle()


async def test_one_address_cannot_take_every_place_and_only_its_own_give_way_to_it(host):
    host.room = Room(host, 3)
    *_, waiting = [await host.arrive(key, "school") for key in "abc"]
    await host.wait(1)
    waiting.woken.set()
    await host.arrive("d", "home")
    assert host.playing == ["a", "b", "d"]
    assert "that one network may take" in host.screens["c"]
    await host.wait(3)
    for key in "ab":
        await host.room.seats[key].type(b"x")
    await host.wait(0.1)
    await host.games[0].answer(trail=())
    await host.wait(3)  # By now d has been idle longest.
    await host.games[0].answer()
    assert host.playing == ["b", "d", "c"]


async def test_nor_every_connection(host):
    host.room.capacity = host.room.capacity._replace(visitors=3)
    seats = [await host.arrive(key, "school") for key in "abc"] + [await host.arrive("d", "home")]
    assert [seat.reason for seat in seats] == ["", "", "crowded", ""]


async def test_those_who_wait_are_told_their_place_counting_from_one(host):
    _, *waiting = [await host.arrive(key) for key in "abc"]
    await host.wait(1)
    for seat in waiting:
        seat.woken.set()  # This saves waiting a real second for the seat to look again.
    await settle()
    assert "number 1 in line" in host.screens.get("b", "")
    assert "number 2 in line" in host.screens.get("c", "")


@pytest.mark.parametrize(("seconds_away", "playing"), [(2.9, ["a"]), (3.1, ["b"])])
async def test_a_slot_is_kept_for_as_long_as_a_reload_takes(host, seconds_away, playing):
    first, _ = await host.arrive("a"), await host.arrive("b")
    first.dismiss("gone")
    await settle()
    await host.wait(seconds_away)
    await host.arrive("a")
    assert host.playing == playing


async def test_the_longest_idle_gives_way_and_if_it_refuses_the_next_does(host):
    host.room = Room(host, 3)
    first, _, _ = [await host.arrive(key) for key in "abc"]
    for seat in (host.room.seats["c"], first):
        await host.wait(5)
        await seat.type(b"l")
    await host.wait(5)
    await host.arrive("d")
    await host.wait(0.5)
    asked = [{"type": "rest", "is_urgent": True}]
    assert [game.packets for game in host.games] == [[], asked, []]
    await host.games[1].answer(trail=[])
    assert [game.packets for game in host.games] == [[], asked, asked]
    await host.games[2].answer()
    assert host.playing == ["a", "b", "d"]


@pytest.mark.parametrize(("keys", "playing"), [(b"l", ["a"]), (STAMP + b"l", ["a"]), (STAMP, [])])
async def test_input_that_crosses_a_request_to_rest_keeps_the_process(host, keys, playing):
    seat = await host.arrive("a")
    await host.wait(121)
    [game] = host.games
    assert game.packets == [{"type": "rest", "is_urgent": False}]
    await host.wait(0.01)
    await seat.type(keys)
    await game.answer()
    assert (host.playing, game.keys) == (playing, keys)


async def test_a_game_wakes_at_its_trail_and_in_its_language(host):
    seat = await host.resting("a", trail=["/", "/records/history"], language="zh")
    await seat.type(b"l")
    await settle()
    game = host.games[-1]
    assert (host.playing, game.language) == (["a"], "zh")
    assert game.client.trail == ["/", "/records/history"]


async def test_neither_the_key_that_wakes_a_game_nor_its_repeats_are_played(host):
    seat = await host.resting("a")
    assert "The game is resting" in host.screens["a"]
    for seconds in (0.66, *[0.04] * 30):  # A keyboard pauses before its first repeat.
        await seat.type(b"y")
        await host.wait(seconds)
    await host.wait(1)
    await seat.type(b"l")
    assert [game.keys for game in host.games] == [b"", b"l"]


@pytest.mark.parametrize(
    ("keys", "wakes"),
    [
        pytest.param(b"\x1b", True, id="escape"),
        pytest.param(b"\x1b[A", True, id="arrow"),
        pytest.param(b"\x1b[<0;5;5M", True, id="press"),
        pytest.param(b"\x1b[<0;5;5m", False, id="release"),
        pytest.param(b"\x1b[<35;5;5M", False, id="passing mouse"),
        pytest.param(b"\x1b[O\x1b[I", False, id="focus"),
        pytest.param(b"\x1b[?62;4c\x1b[6;20;10t", False, id="reports"),
        pytest.param(STAMP, False, id="stamp"),
    ],
)
async def test_only_a_key_or_a_press_wakes_a_game(host, keys, wakes):
    seat = await host.resting("a")
    await seat.type(keys)
    await settle()
    assert host.playing == ["a"] * wakes
