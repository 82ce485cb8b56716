"""Every command. Keys, help, menus, the palette and remapping all come from this one table."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, auto

from minesweeper_textual.language.translation import gettext_noop

Actions = dict[str, Callable[[], object]]
"""What each command does, by its id."""


class Scope(Flag):
    """The screens on which a command works."""

    GAME = auto()
    PUZZLE = auto()
    REVIEW = auto()
    LEADERBOARD = auto()
    HISTORY = auto()
    PROGRESS = auto()
    COURSE = auto()
    PUZZLES_HOME = auto()
    SPRINT = auto()
    SPRINT_RESULT = auto()
    BEST_SPRINTS = auto()
    SPEED = auto()
    ANALYSIS = auto()
    RACE = auto()
    ROUND = auto()
    OVERALL = auto()
    DAILY = auto()
    PLAYER = auto()
    COMPARE = auto()
    CLUB = auto()


CONTESTS = Scope.ROUND | Scope.SPRINT
"""The screens that close the analysis board for as long as they are open."""
_HINTED = Scope.GAME | Scope.PUZZLE
_BOARDS = _HINTED | Scope.ROUND | Scope.SPRINT | Scope.ANALYSIS
_GAMES = Scope.LEADERBOARD | Scope.HISTORY | Scope.PLAYER
_PLAYERS = Scope.LEADERBOARD | Scope.OVERALL | Scope.DAILY | Scope.BEST_SPRINTS
_LISTS = _GAMES | _PLAYERS
_RECORDS = _LISTS | Scope.PROGRESS
_TABBED = Scope.LEADERBOARD | Scope.OVERALL | Scope.PROGRESS
_PUZZLES = Scope.PUZZLES_HOME | Scope.SPRINT_RESULT
_SCROLLED = _BOARDS | _LISTS | Scope.COURSE | Scope.RACE | Scope.CLUB | _PUZZLES
_REPLAYS = Scope.REVIEW | Scope.COMPARE
_COACHED = _HINTED | Scope.REVIEW | Scope.ANALYSIS
_SHARED = Scope.GAME | Scope.REVIEW | Scope.DAILY | Scope.ANALYSIS
_ALL = ~Scope(0)
_FRAMED = _ALL & ~(Scope.RACE | Scope.ROUND)
"""The screens that have the top bar."""


@dataclass(frozen=True)
class Command:
    id: str
    """Stored with remapped keys. Each screen's ``commands`` says what it does there."""
    label: str
    keys: str = ""
    scope: Scope = Scope.GAME


COMMANDS = {
    command.id: command
    for command in (
        Command("open", gettext_noop("Open, or chord"), "space enter", _BOARDS),
        Command("flag", gettext_noop("Flag"), "f", _BOARDS),
        Command("flag_mode", gettext_noop("Flag mode"), "F", Scope.GAME | Scope.ROUND),
        Command("up", gettext_noop("Up"), "up k", _SCROLLED),
        Command("down", gettext_noop("Down"), "down j", _SCROLLED),
        Command("left", gettext_noop("Left"), "left h", _BOARDS | Scope.DAILY),
        Command("right", gettext_noop("Right"), "right l", _BOARDS | Scope.DAILY),
        Command("jump_up", gettext_noop("Five up"), "K shift+up", _BOARDS),
        Command("jump_down", gettext_noop("Five down"), "J shift+down", _BOARDS),
        Command("jump_left", gettext_noop("Five left"), "H shift+left", _BOARDS),
        Command("jump_right", gettext_noop("Five right"), "L shift+right", _BOARDS),
        Command("top_edge", gettext_noop("Top edge"), "pageup g", _BOARDS),
        Command("bottom_edge", gettext_noop("Bottom edge"), "pagedown G", _BOARDS),
        Command("left_edge", gettext_noop("Left edge"), "home 0", _BOARDS & ~Scope.ANALYSIS),
        Command("right_edge", gettext_noop("Right edge"), "end $", _BOARDS & ~Scope.ANALYSIS),
        Command("next_number", gettext_noop("Next unfinished number"), "tab", _BOARDS),
        Command(
            "previous_number", gettext_noop("Previous unfinished number"), "shift+tab", _BOARDS
        ),
        Command("new_game", gettext_noop("New game"), "n f2"),
        Command("retry", gettext_noop("Same board again"), "r"),
        Command("pause", gettext_noop("Pause, continue"), "p"),
        Command("beginner", gettext_noop("Beginner"), "1", Scope.GAME | _TABBED),
        Command("intermediate", gettext_noop("Intermediate"), "2", Scope.GAME | _TABBED),
        Command("expert", gettext_noop("Expert"), "3", Scope.GAME | _TABBED),
        Command("custom", gettext_noop("Custom size"), "4", Scope.GAME | _TABBED),
        Command("daily", gettext_noop("Daily board"), "d", Scope.GAME | Scope.CLUB | _TABBED),
        Command("mode", gettext_noop("Change mode"), "M", Scope.GAME | _TABBED),
        Command("modes", gettext_noop("Choose a mode…")),
        Command("mode_classic", gettext_noop("Classic mode")),
        Command("mode_opening", gettext_noop("Clear start mode")),
        Command("mode_no_guess", gettext_noop("No-guess mode")),
        Command("larger", gettext_noop("Larger cells"), ">", Scope.GAME | Scope.ROUND),
        Command("smaller", gettext_noop("Smaller cells"), "<", Scope.GAME | Scope.ROUND),
        Command("hint", gettext_noop("Hint"), "i", _HINTED | Scope.ANALYSIS),
        Command("previous_step", gettext_noop("Previous step"), ",", _COACHED),
        Command("next_step", gettext_noop("Next step"), ".", _COACHED),
        Command("lesson", gettext_noop("Learn this pattern"), "a", _COACHED),
        Command("learn", gettext_noop("Learn"), "t", _FRAMED),
        Command("puzzles", gettext_noop("Puzzles"), "z", _FRAMED),
        Command("sprint", gettext_noop("Run a Sprint"), "n", _PUZZLES | Scope.BEST_SPRINTS),
        Command("train", gettext_noop("Train my weak patterns"), "X", Scope.GAME | _PUZZLES),
        Command("explain", gettext_noop("Explain this position"), "enter", Scope.SPRINT_RESULT),
        Command("best_sprints", gettext_noop("Best Sprints"), "A", _PUZZLES),
        Command("same_puzzles", gettext_noop("Try the same puzzles"), "r", Scope.BEST_SPRINTS),
        Command("today", gettext_noop("Today"), "", Scope.BEST_SPRINTS),
        Command("all_time", gettext_noop("All time"), "", Scope.BEST_SPRINTS),
        Command("logic", gettext_noop("No-guess by grade")),
        Command("odds", gettext_noop("Odds"), "o", Scope.GAME | Scope.REVIEW | Scope.ANALYSIS),
        Command("undo", gettext_noop("Undo"), "u", Scope.GAME | Scope.ANALYSIS),
        Command("redo", gettext_noop("Redo"), "ctrl+y", Scope.ANALYSIS),
        Command(
            "analyse", gettext_noop("Analyse"), "Y", _HINTED | Scope.REVIEW | Scope.PUZZLES_HOME
        ),
        Command("what_if", gettext_noop("What if…"), "Q", Scope.ANALYSIS),
        Command("board_size", gettext_noop("Size and mines…"), "%", Scope.ANALYSIS),
        Command("whole_board", gettext_noop("Whole board"), "!", Scope.ANALYSIS),
        Command("all_alike", gettext_noop("All alike"), "*", Scope.ANALYSIS),
        Command("picture", gettext_noop("Show or hide the picture"), "@", Scope.ANALYSIS),
        Command("open_file", gettext_noop("Open a file or a code…"), "ctrl+o", Scope.ANALYSIS),
        Command("enter_position", gettext_noop("Paste a position…"), "", Scope.ANALYSIS),
        Command("new_position", gettext_noop("Cover every cell"), "n", Scope.ANALYSIS),
        Command("watch", gettext_noop("Watch the solver"), "w"),
        Command("play", gettext_noop("Play, pause"), "space p", _REPLAYS),
        Command("step_forward", gettext_noop("Next move"), "right l", _REPLAYS),
        Command("step_back", gettext_noop("Previous move"), "left h", _REPLAYS),
        Command("next_mark", gettext_noop("Next mark"), "] tab", _REPLAYS),
        Command("previous_mark", gettext_noop("Previous mark"), "[ shift+tab", _REPLAYS),
        Command("to_start", gettext_noop("To the start"), "home", _REPLAYS),
        Command("to_end", gettext_noop("To the end"), "end", _REPLAYS),
        Command("try_again", gettext_noop("Try this move again"), "r", Scope.REVIEW),
        Command("speed", gettext_noop("Where the time went"), "s", Scope.REVIEW),
        Command("drill_pauses", gettext_noop("Drill the pauses"), "T", Scope.REVIEW | Scope.SPEED),
        Command("faster", gettext_noop("Faster"), "+ =", Scope.GAME | _REPLAYS),
        Command("slower", gettext_noop("Slower"), "-", Scope.GAME | _REPLAYS),
        Command("practise", gettext_noop("Practise"), "enter space", Scope.COURSE),
        Command("next_puzzle", gettext_noop("Next position"), "n", Scope.PUZZLE),
        Command("next_lesson", gettext_noop("Next lesson"), "]", Scope.PUZZLE),
        Command(
            "review", gettext_noop("Review"), "v", Scope.GAME | _GAMES | Scope.PROGRESS | Scope.RACE
        ),
        Command(
            "copy_result", gettext_noop("Copy the result"), "C", Scope.GAME | Scope.SPRINT_RESULT
        ),
        Command("copy_standings", gettext_noop("Copy the standings"), "C", _PLAYERS | Scope.RACE),
        Command("watch_game", gettext_noop("Watch this game"), "w", _GAMES),
        Command("chase", gettext_noop("Race it as a ghost"), "r", _GAMES),
        Command("compare", gettext_noop("Compare two games"), "V", _GAMES),
        Command("player", gettext_noop("This player"), "P", _PLAYERS),
        Command("overall", gettext_noop("Overall"), "5", Scope.LEADERBOARD | Scope.OVERALL),
        Command("all_levels", gettext_noop("All levels"), "5", Scope.PROGRESS),
        Command("open_day", gettext_noop("Open this day"), "enter", Scope.DAILY),
        Command("day_times", gettext_noop("This day's times"), "A", Scope.DAILY),
        Command(
            "play_board",
            gettext_noop("Play this board"),
            "p",
            _RECORDS & ~(Scope.DAILY | Scope.BEST_SPRINTS),
        ),
        Command("play_day", gettext_noop("Play this day"), "p", Scope.DAILY),
        Command("previous_month", gettext_noop("Previous month"), ", pageup", Scope.DAILY),
        Command("next_month", gettext_noop("Next month"), ". pagedown", Scope.DAILY),
        Command("measure", gettext_noop("Other chart"), "S", Scope.PROGRESS),
        Command("previous_win", gettext_noop("Previous win"), ", [", Scope.PROGRESS),
        Command("next_win", gettext_noop("Next win"), ". ]", Scope.PROGRESS),
        Command("next_tab", gettext_noop("Next tab"), "tab", _RECORDS),
        Command("previous_tab", gettext_noop("Previous tab"), "shift+tab", _RECORDS),
        Command("share", gettext_noop("Share, export"), "e", _SHARED),
        Command("next_board", gettext_noop("Next board"), "right l", _TABBED | Scope.BEST_SPRINTS),
        Command(
            "previous_board", gettext_noop("Previous board"), "left h", _TABBED | Scope.BEST_SPRINTS
        ),
        Command("sort", gettext_noop("Sort by time or 3BV/s"), "S", Scope.LEADERBOARD),
        Command("filters", gettext_noop("Filter"), "/", Scope.LEADERBOARD | Scope.HISTORY),
        Command(
            "clear_filters",
            gettext_noop("Clear the filters"),
            "",
            Scope.LEADERBOARD | Scope.HISTORY,
        ),
        Command("only_mine", gettext_noop("Only my games"), "I", Scope.LEADERBOARD),
        Command("best_per_player", gettext_noop("Best per player"), "B", Scope.LEADERBOARD),
        Command("no_flag", gettext_noop("No-flag games"), "N", Scope.LEADERBOARD),
        Command(
            "this_week", gettext_noop("This week"), "W", Scope.LEADERBOARD | Scope.BEST_SPRINTS
        ),
        Command("filter_board", gettext_noop("Filter by board"), "Z", Scope.HISTORY),
        Command("filter_result", gettext_noop("Filter by result"), "R", Scope.HISTORY),
        Command("filter_origin", gettext_noop("Filter by kind of game"), "O", Scope.HISTORY),
        Command("order", gettext_noop("Sort by date, time or 3BV/s"), "S", Scope.HISTORY),
        Command("next_page", gettext_noop("Next page"), "]", _LISTS),
        Command("previous_page", gettext_noop("Previous page"), "[", _LISTS),
        Command("delete", gettext_noop("Delete my game"), "x delete", _GAMES),
        Command("rename", gettext_noop("Change name"), "c", _FRAMED | Scope.RACE),
        Command("home", gettext_noop("Play"), "", _FRAMED & ~Scope.GAME),
        Command("best_times", gettext_noop("Records"), "b", _FRAMED),
        Command("club", gettext_noop("Club"), "U", _FRAMED),
        Command("join", gettext_noop("Join"), "enter", Scope.CLUB),
        Command("new_race", gettext_noop("New race or cup"), "n", Scope.CLUB),
        Command("copy_news", gettext_noop("Copy the news"), "C", Scope.CLUB),
        Command("invite", gettext_noop("Invite someone"), "e", Scope.CLUB),
        Command("calendar", gettext_noop("Daily calendar"), "D", _FRAMED),
        Command("history", gettext_noop("History"), "y", Scope.GAME | _RECORDS),
        Command("progress", gettext_noop("Progress"), "s", Scope.GAME | _RECORDS),
        Command("boards", gettext_noop("Other boards…")),
        Command("coach", gettext_noop("Hint, odds, undo…")),
        Command("enter_code", gettext_noop("Play a board code")),
        Command("race", gettext_noop("Race")),
        Command("start_round", gettext_noop("Start the round"), "n", Scope.RACE),
        Command("sit_out", gettext_noop("Sit out, take part"), "p", Scope.RACE),
        Command("remove_player", gettext_noop("Remove a player"), "x", Scope.RACE),
        Command("end_race", gettext_noop("End the race"), "E", Scope.RACE),
        Command("copy", gettext_noop("Copy the link"), "e", Scope.RACE),
        Command("link_device", gettext_noop("Link a device")),
        Command("download_games", gettext_noop("Download my games")),
        Command("drill", gettext_noop("Drill my mistakes"), "T", Scope.GAME | Scope.COURSE),
        Command("theme", gettext_noop("Theme")),
        Command("settings", gettext_noop("Settings/language")),
        Command("remap", gettext_noop("Change keys")),
        Command("palette", gettext_noop("Find a command"), "ctrl+p", _ALL),
        Command("menu", gettext_noop("Menu"), "m escape"),
        Command("back", gettext_noop("Back"), "escape", _ALL & ~Scope.GAME),
        Command("help", gettext_noop("Help"), "? f1", _ALL),
        Command("quit", gettext_noop("Quit"), "q", _ALL & ~Scope.ROUND),
        Command("suspend", gettext_noop("Suspend"), "ctrl+z", _ALL),
    )
}


def commands_on(scope: Scope) -> list[str]:
    return [command.id for command in COMMANDS.values() if scope in command.scope]
