"""Help, in tabs: how to play, the mouse or touch, the keys as they are bound now, and terms."""

from collections.abc import Collection, Iterable, Mapping
from itertools import zip_longest
from typing import ClassVar

from rich.cells import cell_len
from textual import events
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Tab, Tabs

from minesweeper_textual.language import help as words
from minesweeper_textual.language.translation import gettext_noop, tr
from minesweeper_textual.ui.board.diagram import Diagram
from minesweeper_textual.ui.board.walkthrough import with_letters
from minesweeper_textual.ui.input.commands import COMMANDS, Scope, commands_on
from minesweeper_textual.ui.input.keymap import key_name, key_of
from minesweeper_textual.ui.look.text import padded, wrapped
from minesweeper_textual.ui.screens.dialog import Dialog, text

_INTRODUCTIONS = {
    Scope.PUZZLE: gettext_noop(
        "A position to learn from. Do as the words beside or under the board ask. Nothing here"
        " counts towards your records."
    ),
    Scope.REVIEW: gettext_noop(
        "The board shows what the player could see, with the cursor on the move they made next."
        " On the timeline, ! is a mistake, ? a forced guess and ~ a long pause. Drag it to seek."
        " Efficiency is 3BV per click, which other programs call IOE."
    ),
    Scope.ANALYSIS: gettext_noop(
        "Paste a grid or a position code, open a screenshot, or draw. Type 0 to 8 to set a cell,"
        " and Backspace to cover it, or choose a value under the board and click cells. With"
        " “Why?” chosen, a click explains a cell. With no mine total the position is a"
        " fragment: the question marks around it are what may lie out of sight."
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
        "Your games on one board, with your imports but no practice. Choose a point to review it."
        " Mastery is the most wins in any 100 games in a row."
    ),
    Scope.OVERALL: gettext_noop("The sum of each player's best Beginner, Intermediate and Expert."),
    Scope.DAILY: gettext_noop(
        "A streak is a run of days with a ranked daily win. A day that you won shows your time, and"
        " ✗ is an attempt that you did not win. A past day can be played as practice."
    ),
    Scope.PLAYER: gettext_noop("A player's best on each board, and then their latest wins."),
    Scope.COMPARE: gettext_noop(
        "Two games against one clock. On the timeline, + begins a tenth of the board on which A"
        " gained time, and - one on which it lost time."
    ),
    Scope.COURSE: gettext_noop(
        "Each lesson shows an idea, and then gives fresh positions that need it. Its dots count"
        " your right answers in a row, and its figures are of your last 20 answers."
    ),
    Scope.CLUB: gettext_noop(
        "The club at a glance. Choose a race or a cup to join it. The news is of the last week, and"
        " can be copied for a chat."
    ),
    Scope.PUZZLES_HOME: gettext_noop(
        "Each pattern's figures are of its last 40 answers in lessons, training and Sprints. A"
        " game counts as one answer for each pattern that it called for. A learnt lesson comes"
        " due again at growing intervals."
    ),
    Scope.SPRINT: gettext_noop(
        "Open one cell that the numbers prove safe. A cell that is not proved is wrong, even if it"
        " held no mine. The flags on show are right, and the count of mines is given when you need"
        " it. There is no pause: the clock runs while you read this."
    ),
    Scope.SPRINT_RESULT: gettext_noop(
        "The best run is the most right answers in a row. Choose a missed or slow position for its"
        " explanation and its lesson."
    ),
    Scope.BEST_SPRINTS: gettext_noop(
        "Each player's best Sprint. Ties go to fewer wrong answers, and then to the earlier run."
    ),
    Scope.RACE: gettext_noop(
        "In each round, winners are placed by time and the rest by how much they solved. You get"
        " 1 point, and 1 more for each player that you beat. Ties go to the lower total time,"
        " in which a round that you did not win counts as its limit. In a cup, you take each"
        " board once, whenever you like before it closes."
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
    gettext_noop("Flag"): ("flag",),
    gettext_noop("Move"): ("left", "down", "up", "right"),
    gettext_noop("Move five cells"): ("jump_left", "jump_down", "jump_up", "jump_right"),
    gettext_noop("Go to an edge"): ("left_edge", "bottom_edge", "top_edge", "right_edge"),
    gettext_noop("Unfinished numbers"): ("next_number", "previous_number"),
    gettext_noop("Levels, custom size"): ("beginner", "intermediate", "expert", "custom"),
    gettext_noop("Steps of a hint"): ("previous_step", "next_step"),
}
_TERM_STYLE = "bold $accent"
_LEAST_MEANING_WIDTH = 30


class _Glossary(Widget):
    """Each term has its meaning beside it, or under it where there is little room."""

    def __init__(self, meanings: Mapping[str, str]) -> None:
        super().__init__()
        self._meanings = {tr(term): Content(tr(meaning)) for term, meaning in meanings.items()}

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        return Content("\n").join(self._lines(self.size.width))

    def _lines(self, width: int) -> list[Content]:
        indent, lines = max(map(cell_len, self._meanings)) + 2, list[Content]()
        for term, meaning in self._meanings.items():
            if width - indent < _LEAST_MEANING_WIDTH:
                lines += [Content.styled(term, _TERM_STYLE), *wrapped(meaning, max(width, 2))]
            else:
                for left, right in zip_longest([term], wrapped(meaning, width - indent)):
                    lines.append(Content.styled(padded(left or "", indent), _TERM_STYLE) + right)
            lines.append(Content())
        return lines[:-1]


class HelpDialog(Dialog[None]):
    AUTO_FOCUS = ".page"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,l,tab", "turn(1)", priority=True),
        Binding("left,h,shift+tab", "turn(-1)", priority=True),
    ]

    def __init__(self, scope: Scope, barred: Collection[str] = ()) -> None:
        super().__init__(tr("Help"), close=tr("Close"))
        self._scope, self._barred, is_touch = scope, barred, self.app.client.is_touch
        titles = {"screen": tr("This screen")} if scope in _INTRODUCTIONS else {}
        titles["rules"] = tr("Rules") if titles and is_touch else tr("How to play")
        titles |= {"touch": tr("Touch")} if is_touch else {"mouse": tr("Mouse"), "keys": tr("Keys")}
        titles["terms"] = tr("Terms")
        self._tabs = Tabs(*(Tab(title, id=name) for name, title in titles.items()))
        self._tabs.can_focus = False
        self._page = VerticalScroll(classes="page")
        if not is_touch:
            self.frame.border_subtitle = Content(tr("Left, Right: other tabs"))

    def body(self) -> Iterable[Widget]:
        yield from (self._tabs, self._page)

    def action_turn(self, step: int) -> None:
        (self._tabs.action_next_tab if step > 0 else self._tabs.action_previous_tab)()

    async def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        async with self._page.batch():
            await self._page.remove_children()
            await self._page.mount_all(self._contents(str(event.tab.id)))
        self._page.scroll_home(animate=False, immediate=True)  # Later, it could undo a key.

    def _contents(self, tab: str) -> list[Widget]:
        is_game, is_touch = self._scope is Scope.GAME, self.app.client.is_touch
        has_switch = self._scope in COMMANDS["flag_mode"].scope
        match tab:
            case "screen":
                keys = [] if is_touch else [self._keys()]
                return [text(tr(_INTRODUCTIONS[self._scope]), "introduction"), *keys]
            case "rules":
                return self._rules()
            case "mouse":
                return [_Glossary(words.MOUSE | (words.STATUS if is_game else {}))]
            case "touch":
                buttons = (words.SWITCH if has_switch else {}) | (words.STATUS if is_game else {})
                return [_Glossary(words.TOUCH | buttons)]
            case "keys":
                return [self._keys()]
        return [_Glossary(words.TERMS)]

    def _rules(self) -> list[Widget]:
        goal = Content.styled(tr("Open every cell that is not a mine."), "bold")
        numbers = tr("A number counts the mines in the eight cells around it.")
        steps = Content("\n\n").join(with_letters(Content(tr(each))) for each in words.EXAMPLE)
        if self.app.client.is_touch:
            how = tr("Tap a cell to open it. Press and hold to flag it.")
        else:
            how = tr(
                "Click a cell to open it, and right-click to flag it. Or move with the arrows,"
                " and press {open} or {flag}.",
                open=self.app.keymap.name("open"),
                flag=self.app.keymap.name("flag"),
            )
        example = Container(Diagram(), text(steps), classes="example")
        return [text(goal + "\n" + numbers, "introduction"), example, text(how)]

    def _keys(self) -> Widget:
        commands = [
            name
            for name in commands_on(self._scope)
            if self.app.keymap.keys(name) and self.app.offers(name) and name not in self._barred
        ]
        groups = {label: group for label, group in _GROUPS.items() if set(group) <= set(commands)}
        listed = {"help", *(name for group in groups.values() for name in group)}
        lines = [self._group_line(label, group) for label, group in groups.items()]
        lines += [Content()] * bool(lines)
        lines += self._in_columns([name for name in commands if name not in listed])
        return text(Content("\n").join(lines))

    def _group_line(self, label: str, group: tuple[str, ...]) -> Content:
        """Each command's first key, then each one's second."""
        if self._scope is Scope.ANALYSIS and group == ("open",):
            label = gettext_noop("Explain, or draw")
        sets = zip_longest(*map(self.app.keymap.keys, group))
        keys = (" ".join(map(key_name, filter(None, keys))) for keys in sets)
        width = max(cell_len(tr(each)) for each in _GROUPS) + 1
        return Content(padded(tr(label), width)) + Content(tr(" or ")).join(
            Content.styled(each, _TERM_STYLE) for each in keys
        )

    def _in_columns(self, commands: list[str]) -> list[Content]:
        """There are two columns if they fit."""

        def column(names: list[str]) -> list[Content]:
            keys = {name: self.app.keymap.names(name) for name in names}
            width = max(map(cell_len, keys.values()), default=0) + 2
            return [
                Content.styled(padded(keys[name], width), _TERM_STYLE) + tr(COMMANDS[name].label)
                for name in names
            ]

        half = (len(commands) + 1) // 2
        left, right = column(commands[:half]), column(commands[half:])
        across, more = (max((it.cell_length for it in each), default=0) for each in (left, right))
        if across + 2 + more > min(self.app.size.width, 80) - 7:
            return column(commands)
        rows = zip_longest(left, right, fillvalue=Content())
        return [first.truncate(across + 2, pad=True) + second for first, second in rows]

    def on_key(self, event: events.Key) -> None:
        if key_of(event) in ("enter", "space", *self.app.keymap.keys("help")):
            event.stop()
            self.action_close()
