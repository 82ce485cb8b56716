"""The short questions that the analysis board asks."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from textual import events

from minesweeper_textual.coach.findings import Findings
from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.position import COVERED, FLAG
from minesweeper_textual.engine.sketch import Edges, Sketch
from minesweeper_textual.formats.position_code import position_code_of
from minesweeper_textual.language.labels import cell_name
from minesweeper_textual.language.translation import sentences, tr, trn
from minesweeper_textual.solver.knowledge import ContradictionError
from minesweeper_textual.storage.errors import StorageError
from minesweeper_textual.ui.analyse import words
from minesweeper_textual.ui.look.text import padded
from minesweeper_textual.ui.routes import FindTheSafeCell
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.screens.choice import ChoiceDialog
from minesweeper_textual.ui.screens.copy import copy_and_show
from minesweeper_textual.ui.screens.prompt import PromptDialog
from minesweeper_textual.ui.widgets.background import BackgroundJob

T = TypeVar("T")
LONGEST_CODE_IN_A_LINK = 3000
"""Servers and proxies refuse a much longer address."""


class PositionPrompt(PromptDialog[T]):
    def __init__(self, prompt: str, read: Callable[[str], T]) -> None:
        super().__init__(tr("Open a position"), prompt, read)

    def take_input(self, event: events.Event) -> bool:
        """A grid has several lines, of which the field would keep only the first."""
        if isinstance(event, events.Paste) and len(event.text.strip().splitlines()) > 1:
            self._accepting.run(lambda: self._accept(event.text), self.accepted)
            return True
        return super().take_input(event)


def ask_what_if(
    screen: BaseScreen,
    findings: Findings | None,
    cell: Cell,
    suppose: Callable[[int | None], None],
) -> None:
    """Each number that a cell could show, with its chance and what it would then prove."""
    if not findings or findings.position.cells[cell] not in (COVERED, FLAG):
        screen.say(tr("Go to a covered cell of a possible position, and then ask what if."))
        return

    def row(number: int, chance: float | None) -> str:
        gain = 0
        with suppress(ContradictionError):  # Past the work limit, a number may only seem possible.
            after = Findings(findings.sketch.with_cells([cell], number))
            gain = len(set(after.safe).difference(findings.safe))
        then = trn("{n} more safe cell", "{n} more safe cells", gain)
        return f"{number} {padded(words.chance_of(chance), 11, 'right')}   {then}"

    def ask(rows: dict[int, str]) -> None:
        about = words.about_cell(findings, cell, is_touch=False)
        if not rows:
            screen.say(about)
        elif screen.is_active:
            place = cell_name(findings.position.size, cell)
            question = sentences(about, tr("What if {cell} shows this number?", cell=place))
            screen.app.push_screen(ChoiceDialog(tr("What if"), rows, question), suppose)

    numbers = findings.numbers_under
    BackgroundJob(screen).run(lambda: {it[0]: row(*it) for it in numbers(cell).items()}, ask)


def offer_to_share(screen: BaseScreen, sketch: Sketch) -> None:
    def find_site() -> str | None:
        with suppress(StorageError):
            return app.client.site or app.club.games.site()
        return None

    def offer(site: str | None) -> None:
        code, size, texts = position_code_of(sketch), sketch.size, {}
        if site and len(code) <= LONGEST_CODE_IN_A_LINK:
            link = site + FindTheSafeCell(code).address.removeprefix("/")
            texts[link] = tr("Copy a link to “Find the safe cell”")
        header = "" if sketch.is_fragment else f"{size.width}x{size.height}x{size.mines}\n"
        has_walls = sketch.open_edges not in (None, Edges.ALL)
        as_grid = tr("Copy the grid, without its walls") if has_walls else tr("Copy the grid")
        texts |= {code: tr("Copy the position code"), f"{header}{sketch}": as_grid}
        if screen.is_active:
            about = tr("Each holds only what a player can see.")
            dialog = ChoiceDialog(tr("Share"), texts, about)
            app.push_screen(dialog, lambda text: copy_and_show(app, text) if text else None)

    app = screen.app
    BackgroundJob(screen).run(find_site, offer)
