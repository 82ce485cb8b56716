"""The private names of Textual, Rich and textual-serve, which any release of theirs may change."""

import ast
import asyncio
import inspect
import re
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
from rich.color import ColorSystem
from textual import events
from textual.drivers.headless_driver import HeadlessDriver
from textual.geometry import Region
from textual.screen import ModalScreen, Screen
from textual.widgets import Static

import minesweeper_textual
from minesweeper_textual.ui.internals.app import PatchedApp
from minesweeper_textual.ui.internals.compositor import SparingCompositor, draw_sparingly
from minesweeper_textual.ui.internals.parser import XTermParser
from tests.support.pilot import PATIENCE_SECONDS
from tests.support.services import posix_only

SOURCE = Path(minesweeper_textual.__file__).parent
LIBRARIES = ("textual", "rich", "textual_serve")
OF_PYTHON = {"_asdict", "_exit", "_fields", "_make", "_replace"}
USED = {
    "internals/app.py": {
        *("_background_screens", "_color_system", "_compositor", "_display", "_driver"),
        *("_exit_renderables", "_handle_exception"),
    },
    "internals/compositor.py": {
        *("_compositor", "_dirty_regions", "_get_renders", "_render_chops", "_toast"),
    },
    "internals/parser.py": {"_xterm_parser"},
}
"""By file in ``ui``. Each name needs a test below, which shows that it still has its effect."""


@cache
def names_of(cls):
    """With those that its methods give to each instance."""
    methods = (each for each in vars(cls).values() if inspect.isfunction(each))
    return {*vars(cls), *(name for each in methods for name in each.__code__.co_names)}


def names_in(node):
    """Every attribute that is used under a node, and whatever a class's body defines."""
    for each in ast.walk(node):
        match each:
            case ast.Attribute(attr=name) | ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                yield name
            case ast.ClassDef(body=body):
                fields = (line for line in body if isinstance(line, ast.Assign | ast.AnnAssign))
                yield from (
                    n.id for line in fields for n in ast.walk(line) if isinstance(n, ast.Name)
                )


def private_names_used_by(path):
    """Those that it imports, inherits or overrides, or takes from an object other than itself."""
    found = set()
    for node in ast.walk(tree := ast.parse(path.read_text(encoding="utf-8"))):
        match node:
            case ast.Import(names) | ast.ImportFrom(names=names):
                paths = (f"{getattr(node, 'module', '')}.{each.name}" for each in names)
                for package, *parts in (each.strip(".").split(".") for each in paths):
                    found.update(parts if package in LIBRARIES else ())
            case ast.Attribute(owner, name) if name.startswith("_"):
                found.update(() if ast.unparse(owner) in ("self", "cls", "super()") else [name])
    for node in (each for each in tree.body if isinstance(each, ast.ClassDef)):
        module = import_module(".".join(path.relative_to(SOURCE.parent).with_suffix("").parts))
        for base in getattr(module, node.name).__mro__:
            if base.__module__.partition(".")[0] in LIBRARIES:
                found |= names_of(base).intersection(names_in(node))
    return {name for name in found - OF_PYTHON if re.match("_[^_]", name)}


@posix_only
def test_the_source_uses_these_private_names_and_only_in_these_files():
    """The other packages deal in no object of these libraries."""
    paths = [*SOURCE.glob("ui/**/*.py"), *SOURCE.glob("hosting/**/*.py")]
    found = {
        path.relative_to(SOURCE).as_posix().removeprefix("ui/"): private_names_used_by(path)
        for path in paths
    }
    assert {file: names for file, names in found.items() if names} == USED


class Recorder(HeadlessDriver):
    """Textual sends no frames to a driver that says it is headless."""

    is_headless, written = False, ""

    def write(self, data):
        self.written += data


class Label(Static):
    times_drawn = 0

    def render_lines(self, crop):
        self.times_drawn += 1
        return super().render_lines(crop)


class Probe(PatchedApp):
    """Three words in a row, on a screen that draws sparingly."""

    CSS = "Screen { layout: horizontal } Label { width: 5; height: 1 }"
    frames = 0

    def __init__(self):
        super().__init__(driver_class=Recorder)

    def get_default_screen(self):
        draw_sparingly(screen := Screen())
        return screen

    def compose(self):
        return map(Label, ("one", "two", "six"))

    def encode_frame(self, rows, size):
        parts = ((y, x, strip.text.strip()) for y, strips in rows for x, strip in strips)
        return "".join(f"<{y},{x}:{text}>" for y, x, text in parts if text)

    def after_frame(self):
        self.frames += 1


async def sent(pilot, words):
    """All that the driver has been given, once that includes these words."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while words not in pilot.app.driver.written:
            await pilot.pause(0.01)
    await pilot.pause(0.05)
    written, pilot.app.driver.written = pilot.app.driver.written, ""
    return written


async def test_whole_and_partial_frames_reach_the_driver_as_the_app_encodes_them():
    async with Probe().run_test(headless=False) as pilot:
        assert "<0,0:one  two  six>" in await sent(pilot, "six")
        frames = pilot.app.frames
        pilot.app.query(Label)[1].update("ten", layout=False)
        assert re.findall("<.*?>", await sent(pilot, "ten")) == ["<0,5:ten>"]
        assert pilot.app.frames > frames


@pytest.mark.parametrize(
    ("changes", "times_drawn"),
    [
        pytest.param([Region(0, 0, 5, 1), Region(10, 0, 5, 1)], [1, 0, 1], id="either side of one"),
        pytest.param([Region(3, 0, 4, 1)], [1, 1, 0], id="across two"),
    ],
)
async def test_just_the_widgets_in_which_a_change_shows_are_drawn(changes, times_drawn):
    async with Probe().run_test() as pilot:
        await pilot.pause(0)
        compositor, labels = pilot.app.screen._compositor, pilot.app.query(Label)
        compositor.render_full_update()
        for label in labels:
            label.times_drawn = 0
        compositor._dirty_regions.update(changes)
        compositor.render_update()
        assert [label.times_drawn for label in labels] == times_drawn


@pytest.mark.parametrize(("kind", "is_drawn"), [(Screen, False), (ModalScreen, True)])
async def test_only_a_dialog_keeps_the_screen_beneath_it_current(kind, is_drawn):
    async with Probe().run_test() as pilot:
        beneath, above = pilot.app.screen, kind()
        above.styles.background = "black 50%"
        await pilot.app.push_screen(above)
        assert beneath.is_current == is_drawn


@pytest.mark.parametrize("by_worker", [False, True])
async def test_a_crash_is_kept_and_prints_no_local_variable(capsys, by_worker):
    async def fail():
        raise LookupError

    async def crash(pilot):
        (app.run_worker if by_worker else app.call_later)(fail)

    await (app := Probe()).run_async(auto_pilot=crash)
    assert (type(app.crash), app.return_code) == (LookupError, 1)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("system", "name"), [(ColorSystem.STANDARD, "standard"), (ColorSystem.EIGHT_BIT, "256")]
)
def test_rich_takes_the_colour_system_that_it_is_given(system, name):
    (app := Probe()).colours = system
    assert (app.colours, app.console.color_system) == (system, name)


def test_the_parser_names_keys():
    keys = [each.key for each in XTermParser().feed("\x1b[Aa") if isinstance(each, events.Key)]
    assert keys == ["up", "a"]


@pytest.mark.parametrize(
    ("ours", "name"),
    [
        (PatchedApp, "_display"),
        (PatchedApp, "_handle_exception"),
        (SparingCompositor, "_get_renders"),
        (SparingCompositor, "_render_chops"),
        (SparingCompositor, "render_partial_update"),
    ],
)
def test_an_override_has_the_parameters_of_what_it_replaces(ours, name):
    own, theirs = (inspect.signature(getattr(each, name)) for each in (ours, ours.__base__))
    assert list(own.parameters) == list(theirs.parameters)


@pytest.mark.parametrize("indent", ["", "x"])
async def test_a_toast_keeps_wide_letters_that_lie_over_the_edges_of_widgets(indent):
    class Striped(Probe):
        CSS = "Screen { layout: horizontal } Label { width: 5; height: 100% }"

        def compose(self):
            return map(Label, "abcdefghijklmnop")

    async with Striped().run_test(headless=False, notifications=True) as pilot:
        pilot.app.notify(words := f"{indent}先作答然后才能分析这个局面")
        assert words in await sent(pilot, "先")
