"""Other programs' notations for a board: lists of rows, Metasweeper's .board, and Tatham's IDs."""

import ast
import re
import warnings
from contextlib import suppress

from minesweeper_textual.engine.errors import InputError, excerpt
from minesweeper_textual.engine.grid_frame import Reading, skip_as_title
from minesweeper_textual.engine.grid_lines import EMOJI, TextLine, without_fence

_LIST = re.compile(r"""(?m)(?:^|(?<=\r))[ \t]*(?:\w+ *= *)?(?=\[\s*[\[("'])""")
_NUMPY_GAP = re.compile(r"(?<=[\d.])\s+(?=[-\d])(?=[-\d.\s]*])|(?<=[]'])\s+(?=[\['])")
# A blank is an empty cell. The numbers are Metasweeper's, where 14 to 16 appear after a loss.
_LIST_CELLS = {"": ".", "-1": "*", "10": "#", "11": "F", "12": "#"}
_LIST_CELLS |= dict.fromkeys(("14", "15", "16"), "💥")
_BOARD_FIELD = re.compile(r"(rows|columns|mines) *: *(\d{1,6})")
_TATHAM_ID = re.compile(r"(?:\S+\.html#)?\d+x\d+(?:n\d+)?a?(?:X\d+Y\d+)?(?::|#|%23)[\w,]+")


def lost_game() -> InputError:
    return InputError("This is the view of a lost game. Copy the board before the last move.")


def refuse_tatham_id(text: str) -> None:
    if _TATHAM_ID.fullmatch(text.strip()):
        raise InputError("This is a game ID from Simon Tatham's Mines, which is not read.")


def list_of_rows(text: str, lines: list[TextLine]) -> Reading | None:
    """A JSON or Python list, with a line for each of its rows, which are strings or lists."""
    if not (start := _LIST.search(text := without_fence(text))):
        return None
    listed = text[start.end() :].strip()
    rows = _literal(listed if "," in listed else _NUMPY_GAP.sub(",", listed))
    if not isinstance(rows, list) or not all(isinstance(row, str | list | tuple) for row in rows):
        raise InputError("The list of rows is not valid JSON or Python. Is it whole?")
    for line in lines[: sum(bool(each.strip()) for each in text[: start.start()].splitlines())]:
        skip_as_title(line)
    texts = (
        row if isinstance(row, str) else "".join(_cell(each, number) for each in row)
        for number, row in enumerate(rows, 1)
    )
    return Reading([TextLine(at + 1, at, each.translate(EMOJI)) for at, each in enumerate(texts)])


def _literal(text: str) -> object:
    import json  # Loading json with the engine would slow every start.

    for load in (json.loads, ast.literal_eval):
        faults = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)
        with suppress(*faults), warnings.catch_warnings(action="ignore"):
            return load(text)
    return None


def _cell(value: object, row: int) -> str:
    text = str(value).translate(EMOJI).strip().removesuffix(".0")
    if len(cell := _LIST_CELLS.get(text, text)) != 1:
        raise InputError("Row {row}: {text} is not a cell.", row=row, text=excerpt(str(value)))
    return cell


def board_section(lines: list[TextLine], name: str) -> Reading | None:
    """The ``real`` or ``view`` grid of a .board file."""
    texts = [line.text.strip(" ,;\t") for line in lines]
    starts = [at for at, text in enumerate(texts) if text in ("[real]", "[view]")]
    if not starts and not texts[0].startswith("# MINESWEEPER-BOARD"):
        return None
    bounds = zip(starts, [*starts[1:], None], strict=False)
    grids = [lines[at + 1 : end] for at, end in bounds if texts[at] == f"[{name}]"]
    if len(grids) != 1 or not grids[0]:
        raise InputError("This .board file needs one [{name}] grid.", name=name)
    if name == "view" and any(set(line.cells) & set("X@#*") for line in grids[0]):
        raise lost_game()
    fields = {each[1]: int(each[2]) for each in map(_BOARD_FIELD.fullmatch, texts) if each}
    if len(fields) < 3:
        raise InputError("This .board file needs a number after each of rows:, columns: and mines:")
    return Reading(grids[0], stated_size=(fields["columns"], fields["rows"], fields["mines"]))
