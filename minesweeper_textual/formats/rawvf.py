"""RAWVF, the text replays that LlamaSweeper exports and that minesweeper.online is recorded in."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import product, takewhile

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.engine.buttons import Button
from minesweeper_textual.engine.errors import InputError, excerpt
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.layout import Layout, Mode
from minesweeper_textual.engine.moves import NO_CELL
from minesweeper_textual.formats.avf import arbiter_end
from minesweeper_textual.formats.byte_reader import cut_short
from minesweeper_textual.formats.claims import Claims, fitting_record
from minesweeper_textual.formats.files import decode_name, decode_text, printable
from minesweeper_textual.formats.game_modes import mines_move, other_rules
from minesweeper_textual.formats.mouse_log import Gesture, MouseEvent, MouseRules, cell_under
from minesweeper_textual.formats.replay import Replay

_Line = tuple[int, str]

_MARK = re.compile(rb"(?i)rawvf_version\s*:|[\r\n][ \t]*board\s*:\s*[*0]")
_CONTROL_CODE = re.compile(rb"[\x01-\x08]")
_MARK_WITHIN_BYTES = 8000
_PLAYER = re.compile(rb"(?i)[\r\n]player:([^\r\n\0]+)[\r\n]")
_OPENING_LINE = re.compile(r"(?i)\s*(description|rawvf_version)\s*:")
_BOARD_LINE = re.compile(r"(?i)\s*board\s*:\s*")
_GRID_ROW = re.compile(r"[^A-Za-z]+")
_SECONDS = r"-?\d{1,7}(?:[.,]\d+)?"
_PIXELS = r"(-?\d{1,7})(?:\.\d+)?"
_EVENT = re.compile(rf"(?:({_SECONDS})\s+)?([a-z]\w*)\s*(.*)")
_PLACE = re.compile(rf"(?:-?\d+\s+-?\d+\s*)?\(\s*{_PIXELS}[\s,]+{_PIXELS}\s*\)\s*(?:\([lrm]*\))?")
_GESTURES = {
    "lc": (Gesture.PRESS, Button.LEFT),
    "lr": (Gesture.RELEASE, Button.LEFT),
    "rc": (Gesture.PRESS, Button.RIGHT),
    "rr": (Gesture.RELEASE, Button.RIGHT),
    "mc": (Gesture.PRESS, Button.MIDDLE),
    "mr": (Gesture.RELEASE, Button.MIDDLE),
    "sc": (Gesture.SHIFTED_PRESS, Button.LEFT),
}
_ENDINGS = {
    **dict.fromkeys(("won", "win"), Result.WON),
    **dict.fromkeys(("lost", "loss", "boom", "blast"), Result.LOST),
    **dict.fromkeys(("nonstandard", "defeat"), Result.ABANDONED),
}
_MODES = {
    **dict.fromkeys(("", "classic", "density", "upk", "eff boards", "pvp"), Mode.CLASSIC),
    **dict.fromkeys(("ng", "no guess", "classic ng"), Mode.NO_GUESS),
}
# The specification lists SuperClick with these. It is only a left click that chords, as ours does.
_CHEATS = ("Autoflag", "Lawnmower", "ElmarTechnique", "NonoMouse", "SuperFlag")
_SWITCHES = {
    **dict.fromkeys(("on", "true", "yes", "1"), True),
    **dict.fromkeys(("off", "false", "no", "0"), False),
}
_DIGITS_IN_UNIX_SECONDS = 10


class _Description:
    """The lines of ``Name: value`` above the board. Any of them may be missing or empty."""

    def __init__(self, lines: list[_Line]) -> None:
        pairs = (line.partition(":") for _, line in lines)
        self._values = {name.strip().lower(): value.strip() for name, _, value in pairs}

    def text(self, name: str) -> str:
        return self._values.get(name.lower(), "")

    def switch(self, name: str) -> bool | None:
        if (text := self.text(name)) and text.lower() not in _SWITCHES:
            raise self.unreadable(name)
        return _SWITCHES.get(text.lower())

    def number(self, name: str) -> int | None:
        if (text := self.text(name)) and not re.fullmatch(r"\d{1,7}", text):
            raise self.unreadable(name)
        return int(text) if text else None

    def time_ms(self, name: str) -> int:
        if (text := self.text(name)) and not re.fullmatch(_SECONDS, text):
            raise self.unreadable(name)
        return _milliseconds(text or "0")

    def unreadable(self, name: str) -> InputError:
        return InputError("Its {name} cannot be {text}.", name=name, text=excerpt(self.text(name)))


def is_rawvf(data: bytes) -> bool:
    """The binary formats may hold any words in a name, but have control codes before it."""
    head = _CONTROL_CODE.split(data[:_MARK_WITHIN_BYTES].replace(b"\0", b""), 1)[0]
    return bool(_MARK.search(b"\n" + head))


def games_in_rawvf(data: bytes) -> list[bytes]:
    """A description that follows a board begins another game."""
    games: list[list[str]] = [[]]
    has_board = False
    for line in decode_text(data).splitlines():
        if has_board and _OPENING_LINE.match(line):
            games.append([])
            has_board = False
        has_board = has_board or bool(_BOARD_LINE.fullmatch(line))
        games[-1].append(line)
    return ["\n".join(each).encode() for each in games] if len(games) > 1 else [data]


def read_rawvf(data: bytes) -> Replay:
    numbered = enumerate(map(str.strip, decode_text(data).splitlines()), 1)
    lines = [(number, line) for number, line in numbered if line]
    above = list(takewhile(lambda each: not _BOARD_LINE.fullmatch(each[1]), lines))
    about, below = _Description(above), lines[len(above) + 1 :]
    mode = _mode(about)
    if not below:
        raise InputError("The RAWVF replay has no board, or it is cut short.")
    rows = [row for _, row in takewhile(lambda each: _GRID_ROW.fullmatch(each[1]), below)]
    if len(rows) == len(below):
        raise cut_short()
    layout, events, ending = _layout(rows, about), [], _ENDINGS.get(about.text("Status").lower())
    for event in _events(below[len(rows) :], layout.size, about):
        if isinstance(event, MouseEvent):
            events.append(event)
        else:
            ending = ending or event
    bbbv = about.number("BBBV") or about.number("3BV") or 0
    record = fitting_record(
        layout,
        mode,
        events,
        Claims({ending} if ending else set(Result), about.time_ms("Time"), bbbv),
        question_marks=bool(about.switch("Marks") or about.switch("QuestionMarks")),
        rules=_possible_rules(about, is_checkable=ending in (Result.WON, Result.LOST)),
    )
    # A converter copies the name's bytes from the file that it read, in whatever encoding.
    name = decode_name(raw[1]) if (raw := _PLAYER.search(data)) else printable(about.text("Player"))
    return Replay(record, name, _ended_at(about.text("Timestamp"), record.time_ms))


def _mode(about: _Description) -> Mode:
    name = about.text("Mode")
    key = " ".join(re.split(r"[\s_-]+", name.lower()))
    cheats = [each for each in _CHEATS if about.switch(each)]
    cheats += [f"Lives: {lives}"] if (lives := about.number("Lives") or 0) > 1 else []
    cheats += [printable(name)[:40]] if "cheat" in key else []
    if cheats:
        raise InputError("It was played with cheats ({names}).", names=", ".join(cheats))
    if key == "lucky":
        raise mines_move(name)
    if key not in _MODES:
        raise other_rules(excerpt(name))
    return _MODES[key]


def _layout(rows: list[str], about: _Description) -> Layout:
    layout = Layout.parse("\n".join(rows))
    for name, found in vars(layout.size).items():
        if (stated := about.number(name.title())) not in (None, found):
            raise InputError(
                "The file says {name}: {stated}, but its board gives {found}.",
                name=name.title(),
                stated=stated,
                found=found,
            )
    return layout


def _events(
    lines: list[_Line], size: BoardSize, about: _Description
) -> Iterator[MouseEvent | Result]:
    """Cells are found from pixels, since some writers count columns from 0 and others from 1."""
    if (pixels := about.number("SquareSize")) == 0:
        raise about.unreadable("SquareSize")
    for number, line in lines:
        if not (event := _EVENT.fullmatch(line.lower())):
            raise _not_an_event(number, line)
        seconds, kind, rest = event.groups()
        if kind in _GESTURES:
            if not (seconds and (place := _PLACE.fullmatch(rest))):
                raise _not_an_event(number, line)
            cell = cell_under(size, int(place[1]), int(place[2]), pixels or 16)
            yield MouseEvent(*_GESTURES[kind], cell, _milliseconds(seconds))
        elif kind == "mt":
            yield MouseEvent(Gesture.SWITCH_MARKS, Button.RIGHT, NO_CELL, 0)
        elif kind in ("reset", "local_blast", "board"):
            raise mines_move(printable(about.text("Mode"))[:40] or kind)
        elif kind in _ENDINGS and not rest:
            yield _ENDINGS[kind]


def _not_an_event(number: int, line: str) -> InputError:
    return InputError("Line {line} is not an event: {text}", line=number, text=excerpt(line, 40))


def _possible_rules(about: _Description, *, is_checkable: bool) -> list[MouseRules]:
    """Programs leave out rules that they follow. Where the result can tell, both are tried."""
    stated = (about.switch("SuperClick"), about.switch("DestructiveOpenings"))
    choices = ([False, True] if on is None and is_checkable else [bool(on)] for on in stated)
    return [MouseRules(*each) for each in product(*choices)]


def _milliseconds(seconds: str) -> int:
    return round(1000 * float(seconds.replace(",", ".")))


def _ended_at(stamp: str, time_ms: int) -> datetime | None:
    """Converters give the start, in Unix time or Arbiter's form. Sites give the end, in ISO's."""
    with suppress(ValueError, OverflowError):
        if stamp.isdecimal() and int(stamp):  # It may count milliseconds or microseconds.
            began = datetime.fromtimestamp(int(stamp[:_DIGITS_IN_UNIX_SECONDS]), UTC)
            return began + timedelta(milliseconds=time_ms)
        end = datetime.fromisoformat(stamp)
        end = end.replace(tzinfo=end.tzinfo or UTC).astimezone(UTC)
        return end if 1970 < end.year < 9999 else None
    return arbiter_end(stamp.encode(), time_ms)
