"""The places in the app, as values. Each has an address, and ``destinations`` makes its screen.

A field that ``PATH`` does not name goes in the address's query, unless it has its default value.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import KW_ONLY, MISSING, dataclass, fields
from datetime import date
from typing import TYPE_CHECKING, Any, ClassVar, NewType, dataclass_transform, get_args
from urllib.parse import parse_qsl, urlencode

from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.engine.geometry import LEVELS, BoardSize
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.seeded_random import MAX_SEED
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.storage.values import Order

if TYPE_CHECKING:
    from minesweeper_textual.formats.positions import GivenPosition

Game = int | Replay
"""A stored game's id. The navigator puts the game in its place before the screen is made."""

Seed = NewType("Seed", int)

_KINDS: list[type["Route"]] = []


@dataclass_transform()
@dataclass(eq=False, repr=False)
class Route:
    """Each subclass is made a dataclass. They share one ``__eq__``, which shortens start-up."""

    PATH: ClassVar[str] = ""

    def __init_subclass__(cls) -> None:
        if cls.__annotations__:
            dataclass(eq=False, repr=False)(cls)
        if cls.PATH:
            _KINDS.append(cls)

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"

    @property
    def address(self) -> str:
        """It is empty if the place shows a game that is not stored."""
        values = {each: getattr(self, each.name) for each in fields(self)}
        texts = {each.name: _written(it) for each, it in values.items() if it != each.default}
        query = urlencode({k: text for k, text in texts.items() if f"{{{k}}}" not in self.PATH})
        return (self.PATH.format(**texts) + f"?{query}" * bool(query)) * all(texts.values())


class GameRoute(Route):
    """A board on the game screen, which lies under all the others."""


class Nowhere(GameRoute):
    """An address that names no place. The game screen says so."""


class BadSeed(Nowhere):
    """A Sprint's link with a seed that cannot be read. To leave that out would rank the run."""


class GivenBoard(GameRoute):
    """``b`` and ``m`` are the size and the mines, as a board link has them."""

    PATH = "/"
    _: KW_ONLY
    mode: Mode | None = None
    start: int | None = None
    b: str
    m: str


class Play(GameRoute):
    """With neither field, it is whichever game is in hand."""

    PATH = "/"
    board: Leaderboard | None = None
    result: int | None = None
    """The id of a game of the player's that has ended."""


class SharedWin(GameRoute):
    """The board of someone's win, with that win as the ghost."""

    PATH = "/game/{win}/play"
    win: int


class Race(Route):
    PATH = "/race/{code}"
    code: str


class Records(Route):
    board: Leaderboard | None = None
    """It is carried from tab to tab. By default, it is the board of the game in hand."""
    compare: int | None = None
    """The game that has been chosen as the first of two to compare."""


class BestTimes(Records):
    PATH = "/records/best"
    by_rate: bool = False
    only_mine: bool = False
    best_per_player: bool = False
    no_flag: bool = False
    this_week: bool = False


class OverallRanking(Records):
    PATH = "/records/overall"


class BestSprints(Records):
    PATH = "/records/sprint"
    period: str = "today"


class DailyCalendar(Records):
    PATH = "/records/daily"
    day: date | None = None


class History(Records):
    PATH = "/records/history"
    size: BoardSize | None = None
    result: str = ""
    origin: str = ""
    order: Order = Order.DATE


class ProgressChart(Records):
    PATH = "/records/progress"
    chart: int = 0
    single: bool = False
    """Whether ``board`` is shown alone, and not all the levels."""


class PlayerPage(Records):
    PATH = "/records/player/{player}"
    _: KW_ONLY
    player: int


class AboutGame(Route):
    game: Game


class GameReview(AboutGame):
    PATH = "/review/{game}"
    move: int | None = None
    autoplay: bool = False


class Speed(AboutGame):
    PATH = "/review/{game}/speed"


class PauseDrill(AboutGame):
    PATH = "/review/{game}/pauses"


class TryAgain(AboutGame):
    PATH = "/review/{game}/try/{move}"
    move: int


class Comparison(AboutGame):
    PATH = "/compare/{game}/{other}"
    other: Game
    tenths: int = 0
    """The moment on the shared clock, in tenths of a second."""


class Puzzles(Route):
    PATH = "/puzzles"


class Sprint(Route):
    PATH = "/puzzles/sprint"
    seed: Seed | None = None


class SprintResult(Route):
    PATH = "/puzzles/sprint/{uid}"
    uid: str
    ended_ms: int = 0


class Train(Route):
    PATH = "/puzzles/train"
    pattern: Pattern | None = None
    """By default, whatever is weak or due."""


class Analysis(Route):
    """With no position's code, the board is blank."""

    PATH = "/analyse"
    code: str = ""


class AnalysisOf(Route):
    """A position, or a file that is still to be read. Its screen's address is an ``Analysis``."""

    source: "GivenPosition | bytes"


class FindTheSafeCell(Route):
    PATH = "/position/{code}"
    code: str


class Clubhouse(Route):
    PATH = "/clubhouse"


class Course(Route):
    PATH = "/learn"


class Tutorial(Route):
    PATH = "/learn/tutorial"


class MistakeDrill(Route):
    PATH = "/learn/drill"


class Lesson(Route):
    PATH = "/learn/{pattern}"
    pattern: Pattern


def route_at(address: str) -> Route:
    """The address may be anything. A value in its query that makes no sense is left out."""
    path, _, query = address.partition("?")
    for kind in _KINDS:
        pattern = re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", kind.PATH.rstrip("/"))
        if found := re.fullmatch(pattern + "/?", path):
            texts, values = dict(parse_qsl(query)) | found.groupdict(), {}
            for field in fields(kind):
                with suppress(KeyError, ValueError, TypeError):
                    value_type: Any = next(iter(get_args(field.type)), field.type)
                    values[field.name] = _READERS.get(value_type, value_type)(texts[field.name])
            if kind is Sprint and "seed" in texts.keys() - values.keys():
                return BadSeed()
            if all(each.name in values for each in fields(kind) if each.default is MISSING):
                return kind(**values)
    return Nowhere()


def replay_of(game: Game) -> Replay:
    """For a screen, which is made only once the navigator has read its games."""
    assert isinstance(game, Replay)
    return game


def _written(value: object) -> str:
    match value:
        case Replay(game_id=game_id):
            return str(game_id or "")
        case Leaderboard(size, mode, day):
            return str(day or f"{_written(size)}-{mode}")
        case BoardSize():
            level = (name for name, size in LEVELS.items() if size == value)
            return next(level, str(value).replace("/", "x"))
    return "1" if value is True else str(value)


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise ValueError(text)
    return int(text)


def _seed(text: str) -> int:
    if not (re.fullmatch("[0-9]{1,20}", text) and int(text) <= MAX_SEED):
        raise ValueError(text)
    return int(text)


def _day(text: str) -> date:
    """No earlier than a calendar can turn back from, nor later than it can turn on."""
    return min(max(date.fromisoformat(text), date(1000, 1, 1)), date(9000, 1, 1))


def _size(text: str) -> BoardSize:
    return LEVELS.get(text) or BoardSize(*map(_number, text.split("x")))


def _leaderboard(text: str) -> Leaderboard:
    size, _, mode = text.partition("-")
    return (
        Leaderboard.daily(_day(text))
        if size.isdecimal()
        else Leaderboard(_size(size), Mode(mode or Mode.OPENING))
    )


_READERS: dict[object, Callable[[str], object]] = {
    int: _number,
    Seed: _seed,
    bool: "1".__eq__,
    date: _day,
    BoardSize: _size,
    Leaderboard: _leaderboard,
}
