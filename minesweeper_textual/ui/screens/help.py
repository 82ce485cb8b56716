"""Help: the rules in a few lines, and the keys as they are bound now."""

from collections.abc import Iterable
from itertools import zip_longest

from rich.cells import cell_len
from textual import events
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from minesweeper_textual.language.translation import gettext_noop, sentences, tr
from minesweeper_textual.ui.input.commands import COMMANDS, Scope, commands_on
from minesweeper_textual.ui.input.keymap import key_name, key_of
from minesweeper_textual.ui.look.text import padded
from minesweeper_textual.ui.screens.dialog import Dialog, text

_INTRODUCTIONS = {
    Scope.GAME: gettext_noop(
        "Open every cell that is not a mine. A number counts the mines around it. Flag those you"
        " find. A chord is a click on a number with all its flags: it opens the rest around it."
    ),
    Scope.PUZZLE: gettext_noop("A position to learn from. Do as the line under the board asks."),
    Scope.REVIEW: gettext_noop(
        "The board shows what the player could see, with the cursor on the move they made next."
        " On the timeline, ! is a mistake, ? a forced guess and ~ a long pause. Drag it to seek."
        " Efficiency is 3BV per click, which other programs call IOE."
    ),
    Scope.LEADERBOARD: gettext_noop(
        "Ranked games are wins on a fresh random board, with no help, and not by the first click"
        " alone. 3BV is the fewest left clicks that clear a board, and efficiency is 3BV per click,"
        " which other programs call IOE."
    ),
    Scope.HISTORY: gettext_noop(
        "Every game that you have ended or imported. Choose one to review it."
    ),
    Scope.PROGRESS: gettext_noop(
        "Your games on one board, with your imports but no practice. Click a point to review it."
        " Mastery is the most wins in any 100 games in a row."
    ),
    Scope.OVERALL: gettext_noop("The sum of each player's best Beginner, Intermediate and Expert."),
    Scope.DAILY: gettext_noop(
        "A streak is a run of UTC days with a ranked daily win. ✓ is a win, with its place, and ✗"
        " an attempt that was not. A past day can be played as practice."
    ),
    Scope.PLAYER: gettext_noop("A player's best on each board, and then their latest wins."),
    Scope.COMPARE: gettext_noop(
        "Two games against one clock. On the timeline, + begins a tenth of the board on which A"
        " gained time, and - one on which it lost time."
    ),
    Scope.COURSE: gettext_noop(
        "Each lesson shows an idea, and then gives fresh positions that need it. Its accuracy and"
        " median time are of your last 20 answers."
    ),
    Scope.RACE: gettext_noop(
        "In each round, winners are placed by time and the rest by how much they solved. You get"
        " 1 point, and 1 more for each player that you beat. Ties go to the lower total time,"
        " in which a round that you did not win counts as its limit."
    ),
    Scope.ROUND: gettext_noop(
        "A mine ends your round. There is no help, and your clock is running now."
    ),
    Scope.SPEED: gettext_noop(
        "A pause is a wait of at least 2.5 times your median move. The digits on the plot are"
        " the worst ones. A wasted click changed nothing, or placed a flag that no chord used."
        " Efficiency is what other programs call IOE."
    ),
}
_GROUPS = {
    gettext_noop("Open, or chord"): ("open",),
    gettext_noop("Move"): ("left", "down", "up", "right"),
    gettext_noop("Move five cells"): ("jump_left", "jump_down", "jump_up", "jump_right"),
    gettext_noop("Go to an edge"): ("left_edge", "bottom_edge", "top_edge", "right_edge"),
    gettext_noop("Unfinished numbers"): ("next_number", "previous_number"),
    gettext_noop("Levels, custom size"): ("beginner", "intermediate", "expert", "custom"),
    gettext_noop("Steps of a hint"): ("previous_step", "next_step"),
}
_KEY_STYLE = "bold $accent"
_GROUP_LABEL_WIDTH = 22


class HelpDialog(Dialog[None]):
    def __init__(self, scope: Scope) -> None:
        super().__init__(tr("Help"), close=tr("Close"))
        self._scope = scope

    def body(self) -> Iterable[Widget]:
        parts = [tr(_INTRODUCTIONS[self._scope])]
        if self._scope in COMMANDS["open"].scope or self.app.client.is_touch:
            parts.append(self._gestures())
        introduction = text(
            ("\n\n" if self.app.client.is_touch else "\n").join(parts), "introduction"
        )
        yield VerticalScroll(introduction, *([] if self.app.client.is_touch else [self._keys()]))

    def _gestures(self) -> str:
        if not self.app.client.is_touch:
            return tr(
                "Left click opens, or chords a number. Right click or Ctrl+click flags, as does any"
                " click in flag mode. Middle, or left and right together, chords. In a browser,"
                " so does Shift+click."
            )
        if self._scope in COMMANDS["open"].scope:
            board = tr(
                "Tap a cell to open it, or a number to chord it. Press and hold to flag. With the"
                " switch on Flag, a tap flags and a hold opens. Drag to pan, and pinch to zoom."
            )
            status = tr("The face starts a new game, and the clock pauses.")
            return sentences(board, status) if self._scope is Scope.GAME else board
        return tr("Tap to choose, and drag to scroll.")

    def _keys(self) -> Static:
        commands = [
            name
            for name in commands_on(self._scope)
            if self.app.keymap.keys(name) and self.app.offers(name)
        ]
        groups = {label: group for label, group in _GROUPS.items() if set(group) <= set(commands)}
        listed = {"help", *(name for group in groups.values() for name in group)}
        singles = [name for name in commands if name not in listed]
        lines = [self._group_line(label, group) for label, group in groups.items()]
        lines += self._in_columns(singles)
        return Static(Content("\n").join(lines))

    def _group_line(self, label: str, group: tuple[str, ...]) -> Content:
        """Each command's first key, then each one's second."""
        sets = zip_longest(*map(self.app.keymap.keys, group))
        keys = (" ".join(map(key_name, filter(None, keys))) for keys in sets)
        return Content(padded(tr(label), _GROUP_LABEL_WIDTH)) + Content(tr(" or ")).join(
            Content.styled(each, _KEY_STYLE) for each in keys
        )

    def _in_columns(self, commands: list[str]) -> list[Content]:
        keys = {name: self.app.keymap.names(name) for name in commands}
        key_width = max(map(cell_len, keys.values()))
        entries = [
            Content.assemble(
                (padded(keys[name], key_width), _KEY_STYLE), " ", tr(COMMANDS[name].label)
            )
            for name in commands
        ]
        width = max(entry.cell_length for entry in entries) + 2
        rows = -(-len(entries) // max((min(self.app.size.width, 80) - 4) // width, 1))
        return [
            Content().join(entry.truncate(width, pad=True) for entry in entries[row::rows])
            for row in range(rows)
        ]

    def on_key(self, event: events.Key) -> None:
        if key_of(event) in ("enter", *self.app.keymap.keys("help")):
            event.stop()
            self.action_close()
