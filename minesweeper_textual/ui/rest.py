"""Lets an idle visitor's process end, and a later one go on from the very same screen.

A screen or widget takes part through any of these attributes:

- ``opener``, on a screen: the command that opens it from the one beneath, or a picklable maker;
- ``KEPT``: the dotted names of what it shows that a new one would not work out again;
- ``show_kept()``: repaints, once those have been put back;
- ``keeps_awake``, on a screen: something there goes on by itself.
"""

import asyncio
import pickle
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any, NamedTuple, Self

from textual.app import App
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input, OptionList

from minesweeper_textual.play.live_game import LiveGame
from minesweeper_textual.play.preferences import Preferences
from minesweeper_textual.ui.input.in_order import has_messages
from minesweeper_textual.ui.terminal.abilities import Abilities

Opener = str | Callable[[], Screen[Any]] | None

_MOST_CHARACTERS = 100_000  # it travels in the environment
_SECONDS_TO_SETTLE = 2.0
_KEPT_BY_KIND = {Input: ("value", "selection"), OptionList: ("highlighted", "scroll_y")}


class Leaf(NamedTuple):
    """One screen of the stack."""

    opener: Opener
    identity: tuple[str, object]
    kept: list[dict[str, object]]
    focus: int | None


@dataclass(frozen=True)
class Bookmark:
    """Only our own processes make and read one. It never reaches a visitor."""

    abilities: Abilities = field(default_factory=Abilities)
    next_picture: int = 0
    guest: tuple[str | None, Preferences] | None = None
    game: LiveGame | None = None
    leaves: tuple[Leaf, ...] = ()

    @classmethod
    def unpacked(cls, packed: str) -> Self:
        return pickle.loads(zlib.decompress(b64decode(packed))) if packed else cls()

    def packed(self, *, may_lose_screen: bool) -> str:
        """Empty if it cannot bring back the screen, unless that is allowed."""
        packed = b64encode(zlib.compress(pickle.dumps(self))).decode()
        if len(packed) <= _MOST_CHARACTERS and all(leaf.opener for leaf in self.leaves[1:]):
            return packed
        if not may_lose_screen:
            return ""
        lost = (Leaf(None, ("", None), [], None),)
        game = self.game if len(packed) <= _MOST_CHARACTERS else None
        return replace(self, game=game, leaves=lost).packed(may_lose_screen=False)


def leaves_of(app: App[Any]) -> tuple[Leaf, ...]:
    return tuple(
        Leaf(
            getattr(screen, "opener", None),
            _identity(screen),
            [
                {name: reduce(getattr, name.split("."), node) for name in _kept_names(node)}
                for node in _keepers(screen)
            ],
            next(
                (at for at, each in enumerate(screen.focus_chain) if each is screen.focused), None
            ),
        )
        for screen in app.screen_stack
    )


def is_busy(app: App[Any]) -> bool:
    return _is_working(app) or any(getattr(each, "keeps_awake", 0) for each in app.screen_stack)


async def reopen(app: App[Any], leaves: tuple[Leaf, ...]) -> bool:
    """Returns whether the screen is as it was, and so whether input meant for that is safe."""
    for depth, leaf in enumerate(leaves):
        if depth and isinstance(leaf.opener, str):
            app.screen.run_command(leaf.opener)  # type: ignore[attr-defined]
        elif depth and callable(leaf.opener):
            app.push_screen(leaf.opener())
        await _settled(app, waits_for_workers=bool(depth))
        if _identity(screen := app.screen) != leaf.identity:
            return False
        for at, values in enumerate(leaf.kept):  # one may bring the next into being
            keepers = _keepers(screen)
            if at >= len(keepers) or _kept_names(keepers[at]) != tuple(values):
                return False
            _put_back(keepers[at], values)
            if depth:
                await _settled(app, waits_for_workers=True)
        if leaf.focus is not None and leaf.focus < len(screen.focus_chain):
            if isinstance(focused := screen.focus_chain[leaf.focus], Input):
                focused.select_on_focus = False  # or the next key would replace its text
            screen.set_focus(focused)
    return True


def _identity(screen: Screen[Any]) -> tuple[str, object]:
    return type(screen).__name__, getattr(screen, "question", None)


def _kept_names(node: Widget) -> tuple[str, ...]:
    by_kind = (names for kind, names in _KEPT_BY_KIND.items() if isinstance(node, kind))
    return getattr(node, "KEPT", None) or next(by_kind, ())


def _keepers(screen: Screen[Any]) -> list[Widget]:
    return [node for node in screen.walk_children(Widget, with_self=True) if _kept_names(node)]


def _put_back(node: Widget, values: dict[str, object]) -> None:
    for name, value in values.items():
        *path, last = name.split(".")
        setattr(reduce(getattr, path, node), last, value)
    getattr(node, "show_kept", node.refresh)()


def _is_working(app: App[Any]) -> bool:
    return any(not worker.is_finished for worker in app.workers)


async def _settled(app: App[Any], *, waits_for_workers: bool) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(_SECONDS_TO_SETTLE):
            while True:
                app.call_after_refresh((painted := asyncio.Event()).set)
                await painted.wait()
                if not (has_messages(app.screen_stack) or (waits_for_workers and _is_working(app))):
                    return
                await asyncio.sleep(0.005)
