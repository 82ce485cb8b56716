"""The race screen's panels, beside its list of players."""

from collections.abc import Mapping

from textual.containers import HorizontalGroup
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Static

from minesweeper_textual.formats.qr import qr_lines
from minesweeper_textual.language import races as words
from minesweeper_textual.language.translation import tr
from minesweeper_textual.rules.races import RaceState
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.panel import CommandButton, Facts, Figure, Panel


class NextStep(Panel):
    """What is going on, with buttons for what the player is likeliest to do about it."""

    def __init__(self) -> None:
        self._advice = Line(name="advice", grows=True)
        self.offered: list[str] = []
        self._buttons = {
            command: CommandButton(command, "", is_primary=command == "start_round")
            for command in ("start_round", "review", "copy", "copy_standings")
        }
        super().__init__(
            "", self._advice, HorizontalGroup(*self._buttons.values(), classes="buttons")
        )

    def show(self, advice: str, keys: Mapping[str, str]) -> None:
        self._advice.show(advice)
        self.offered = [command for command in self._buttons if command in keys][:2]
        for command, button in self._buttons.items():
            button.display = command in self.offered
            button.label = Content(keys.get(command, ""))


class OwnResults(Panel):
    """The player's place, and how each of their rounds went. Until one has, it gives the rules."""

    def __init__(self) -> None:
        self._place, self._rounds = Figure(), Facts()
        self._rule = Line(name="rule", grows=True)
        super().__init__("", self._place, self._rounds, self._rule)
        self.display = False

    def show(self, state: RaceState, own_id: int, *, has_room_for_rules: bool) -> None:
        ranked = [each for each in state.standings if each.rank]
        own = next((each for each in ranked if each.player_id == own_id), None)
        self.display, self._place.display = bool(own) or has_room_for_rules, bool(own)
        points = tr("You get 1 point a round, and 1 more for each player that you beat.")
        if own is None:
            board = tr("Everyone gets the same board. It needs no guess.")
            alone = tr("A race has no pause, no help and no second try.")
            self.show_title(tr("Rules"))
            self._rounds.show({})
            self._rule.show(f"{board}\n\n{alone}\n\n{points}")
            return
        self._rule.show(points)
        place = tr("{number} of {count}", number=own.rank, count=len(ranked))
        self.show_title(tr("Your place"), f"{place} · {words.score(own.points)}")
        self._place.update(str(own.rank))
        self._rounds.show(
            {
                words.round_name(state.plan, number): (
                    f"{words.run_figure(each.run)} {f'+{each.points}':>4}" if each else "-"
                )
                for number, each in enumerate(own.rounds, 1)
            }
        )


class QrCode(Static):
    """It is black on white, whatever the theme."""

    def show(self, link: str | None, room: Size) -> None:
        """It is hidden with no link, or where it would be cut."""
        lines = qr_lines(link) if link else ()
        self.display = bool(lines) and len(lines[0]) <= room.width and len(lines) <= room.height
        if (code := Content.styled("\n".join(lines), "#ffffff on #000000")) != self.content:
            self.update(code)
