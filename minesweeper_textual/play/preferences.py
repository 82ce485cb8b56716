"""A player's stored choices."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.buttons import Click, refine
from minesweeper_textual.engine.geometry import LEVELS, BoardSize
from minesweeper_textual.engine.layout import Grade, Mode
from minesweeper_textual.engine.moves import Action


@dataclass(frozen=True)
class Preferences:
    size: BoardSize = LEVELS["beginner"]
    mode: Mode = Mode.OPENING
    logic: str = ""
    """The grade of no-guess boards, or nothing for any."""
    special_game: str = ""
    """The game last on screen, if size and mode would not find it: a daily or given board."""
    reported_damage: list[str] = field(default_factory=list)
    """The unreadable saves that the player has been told about."""
    analysed_games: list[str] = field(default_factory=list)
    """The games that were under way when the analysis board opened. Each is now practice."""
    motion: bool = True
    has_ended_a_game: bool = False
    has_unnamed_win: bool = False
    theme: str = "dark"
    graphics: str = "auto"
    language: str = ""
    """Empty to follow the system or the browser."""
    click_chords: bool = True
    question_marks: bool = False
    confirm_giving_up: bool = True
    hold_ms: int = 350
    tap_flags: bool = False
    zoom: int = 2
    cell_size: int = 0
    """From 1, the smallest, to 4. With 0, cells are the largest that fit."""
    ghost: str = "best"
    """Whom to chase: ``best``, ``next``, ``off``, or the id of a win."""
    shows_clock: bool = True
    own_names: list[str] = field(default_factory=list)
    """This player's names in the files that they import."""
    other_names: list[str] = field(default_factory=list)
    """The names in those files that they have said are not theirs."""
    flag_switch_game: str = ""
    """The game in which the flag switch was last seen away from its usual side."""
    news_read_at: int = 0
    """In seconds since 1970. Whoever passed them before that is no longer news."""
    solver_pace: int = 2
    keys: dict[str, list[str]] = field(default_factory=dict)
    sounds: bool = False
    buzz: bool = False

    @classmethod
    def from_json(cls, stored: Any) -> Self:
        """Keeps every value that makes sense, and takes the default for the rest."""
        kept = {}
        for name, default in vars(cls()).items():
            with suppress(KeyError, TypeError, ValueError):
                value = stored[name]
                if name == "size":
                    value = BoardSize(**value)
                elif name == "mode":
                    value = Mode(value)
                if type(value) is type(default):
                    kept[name] = value
        return cls(**kept)

    @property
    def grade(self) -> Grade | None:
        return next((each for each in Grade if each == self.logic), None)

    def refine(self, click: Click, board: Board) -> Action:
        """What a click means to this player."""
        return refine(
            click.action,
            board,
            click.cell,
            click_chords=self.click_chords,
            question_marks=self.question_marks,
        )

    def changes_since(self, earlier: Self) -> dict[str, Any]:
        before = asdict(earlier)
        return {name: value for name, value in asdict(self).items() if value != before[name]}
