"""Takes off what people post around a grid: a code fence, a title, a size, and numbered edges."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from minesweeper_textual.engine.errors import InputError, excerpt, remark

SEPARATORS = re.compile(r'[\s,;"\ufeff\u200b]+')
DELIMITER = re.compile(r"[,;\t]")

_ANY_GRID_SYMBOL = "#F*.?0123456789"
_LINE_END = re.compile(r"\r{0,3}\n|\r")
_FENCE = re.compile(r"(?m)(?:^|(?<=\r))[ \t]*(?:```+|~~~+)[\w+-]*[ \t]*(?=[\r\n]|$)")
_CROSSED_SIZE = re.compile(r"(\d{1,4})[X\u00d7](\d{1,4})(?:[X\u00d7/](\d{1,6}))?", re.ASCII)
_LETTERS_OF_A_WORD = 3
_EMOJI_STYLING = dict.fromkeys((0xFE0F, 0x20E3))  # which turn a digit into a keycap


@dataclass(frozen=True)
class Line:
    number: int
    text: str

    @cached_property
    def cells(self) -> str:
        return SEPARATORS.sub("", self.text).upper()

    @property
    def words(self) -> list[str]:
        return SEPARATORS.sub(" ", self.text).split()

    @property
    def is_delimited(self) -> bool:
        return bool(DELIMITER.search(self.text.strip(" ,;\t")))


def without_fence(text: str) -> str:
    """Its lines are left blank, so that the others keep their numbers. Words after it go too."""
    parts = _FENCE.split(text.lstrip("\ufeff"))
    return "".join(parts[:2] if len(parts) == 3 and _is_prose(Line(0, parts[2]), "XH") else parts)


def lines_of(text: str) -> list[Line]:
    plain = without_fence(text).translate(_EMOJI_STYLING)
    return [Line(*each) for each in enumerate(_LINE_END.split(plain), 1)]


def without_numbering(lines: list[Line], symbols: str) -> list[Line] | None:
    """The rows of a board as line play prints it, whose sentences may stand around it."""
    if not (columns := next((each for each in lines if not _is_prose(each, symbols)), None)):
        return None
    rows = [
        line
        for line in lines[lines.index(columns) + 1 :]
        if not _is_prose(line, symbols) or _cells_at_ends(line, symbols)[0] > len(columns.words)
    ]
    labels = [str(number) for number in range(1, max(len(columns.words), len(rows)) + 1)]
    is_numbered = columns.words == labels[: len(columns.words)] and all(
        row.words[0] == label and len(row.words) > len(columns.words)
        for row, label in zip(rows, labels, strict=False)
    )
    if not (rows and is_numbered):
        return None
    return [
        replace(row, text=row.text.replace(row.words[0], " " * len(row.words[0]), 1))
        for row in rows
    ]


def without_title(lines: list[Line], symbols: str) -> list[Line]:
    """A first row with a mistake or a note in it, or in other symbols, is no title."""
    if len(lines) < 2 or _CROSSED_SIZE.fullmatch((first := lines[0]).cells):
        return lines
    is_apart = lines[1].number > first.number + 1
    if not first.cells.strip(symbols) or (not is_apart and _could_be_a_row(lines, symbols)):
        return lines
    text = excerpt(first.text.strip(), 40)
    remark(InputError("Line {line} was skipped as a title: {text}", line=first.number, text=text))
    return without_title(lines[1:], symbols) if _is_prose(lines[1], symbols) else lines[1:]


def _could_be_a_row(lines: list[Line], symbols: str) -> bool:
    first, *others = lines
    plain = (line for line in others if not line.cells.strip(symbols))
    row = max(plain, key=lambda line: len(line.cells), default=others[-1])
    width, cell_like = len(row.cells), sum(cell in _ANY_GRID_SYMBOL for cell in first.cells)
    if abs(len(first.cells) - width) <= 1 and (
        2 * cell_like >= len(first.cells)
        or not (_is_prose(first, symbols) and any(map(str.isalpha, first.cells)))
    ):
        return True
    if first.is_delimited and len(first.words) == width and set(first.words) & set("#.?012345678"):
        return True
    lone_cells = sum(word.upper() in set(symbols) for word in first.words)
    is_mostly_cells = 2 * lone_cells >= max(len(first.words), width) and len(row.words) > 1
    return is_mostly_cells or sum(_cells_at_ends(first, symbols)) >= max(width - 1, 2)


def _cells_at_ends(line: Line, symbols: str) -> tuple[int, int]:
    """How many there are before its first foreign character, and after its last."""
    cells = line.cells
    return len(cells) - len(cells.lstrip(symbols)), len(cells) - len(cells.rstrip(symbols))


def stated_size(lines: list[Line], is_row: Callable[[list[Line]], bool]) -> list[int] | None:
    """The figures in a first line such as ``9x9x10`` or ``9 9``, unless it is rather a row."""
    if len(lines) < 2:
        return None
    first, *rows = lines
    is_as_wide = len(first.cells) == len(rows[-1].cells)
    if crossed := _CROSSED_SIZE.fullmatch(first.cells):
        figures = [int(each) for each in crossed.groups() if each]
        uses_crosses = any("X" in row.cells for row in rows)
        is_size = _fits(figures, rows) or not (is_as_wide and uses_crosses)
    elif len(first.words) in (2, 3) and re.fullmatch(r"[0-9]{2,12}", first.cells):
        figures = list(map(int, first.words))
        is_spaced_alike = any(len(row.words) > 1 for row in rows)
        is_size = _fits(figures, rows) and not (is_as_wide and is_spaced_alike and is_row(lines))
    else:
        return None
    return figures if is_size else None


def check_size(figures: list[int], width: int, height: int) -> None:
    """Programs differ on which side comes first."""
    if sorted(figures[:2]) != sorted([width, height]):
        stated, found = f"{figures[0]}x{figures[1]}", f"{width}x{height}"
        raise InputError(
            "The first line gives a size of {stated}, but the grid is {found}.",
            stated=stated,
            found=found,
        )


def _fits(figures: list[int], rows: list[Line]) -> bool:
    return sorted(figures[:2]) == sorted([max(len(row.cells) for row in rows), len(rows)])


def _is_prose(line: Line, symbols: str) -> bool:
    return len(set(line.cells) - set(symbols + _ANY_GRID_SYMBOL)) >= _LETTERS_OF_A_WORD
