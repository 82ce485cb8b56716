"""Every command. Keys, help, menus, the palette and remapping all come from this one table."""

from dataclasses import dataclass
from enum import Flag, auto

from minesweeper_textual.language.translation import later


class Scope(Flag):
    """The screens on which a command works."""

    GAME = auto()
    PUZZLE = auto()
    REVIEW = auto()
    LEADERBOARD = auto()
    HISTORY = auto()
    PROGRESS = auto()
    COURSE = auto()
    SPEED = auto()
    RACE = auto()
    ROUND = auto()
    OVERALL = auto()
    DAILY = auto()
    PLAYER = auto()
    COMPARE = auto()


_HINTED = Scope.GAME | Scope.PUZZLE
_BOARDS = _HINTED | Scope.ROUND
_GAMES = Scope.LEADERBOARD | Scope.HISTORY | Scope.PLAYER
_PLAYERS = Scope.LEADERBOARD | Scope.OVERALL | Scope.DAILY
_LISTS = _GAMES | _PLAYERS
_RECORDS = _LISTS | Scope.PROGRESS
_TABBED = Scope.LEADERBOARD | Scope.OVERALL | Scope.PROGRESS
_SCROLLED = _BOARDS | _LISTS | Scope.COURSE | Scope.RACE
_REPLAYS = Scope.REVIEW | Scope.COMPARE
_COACHED = _HINTED | Scope.REVIEW
_ALL = ~Scope(0)


@dataclass(frozen=True)
class Command:
    id: str
    """Stored with remapped keys. It is also the name of the action that runs it."""
    label: str
    keys: str = ""
    scope: Scope = Scope.GAME


COMMANDS = {
    command.id: command
    for command in (
        Command("open", later("Open, or chord"), "space enter", _BOARDS),
        Command("flag", later("Flag"), "f", _BOARDS),
        Command("flag_mode", later("Flag mode"), "F", Scope.GAME | Scope.ROUND),
        Command("up", later("Up"), "up k", _SCROLLED),
        Command("down", later("Down"), "down j", _SCROLLED),
        Command("left", later("Left"), "left h", _BOARDS | Scope.DAILY),
        Command("right", later("Right"), "right l", _BOARDS | Scope.DAILY),
        Command("jump_up", later("Five up"), "K shift+up", _BOARDS),
        Command("jump_down", later("Five down"), "J shift+down", _BOARDS),
        Command("jump_left", later("Five left"), "H shift+left", _BOARDS),
        Command("jump_right", later("Five right"), "L shift+right", _BOARDS),
        Command("top_edge", later("Top edge"), "pageup g", _BOARDS),
        Command("bottom_edge", later("Bottom edge"), "pagedown G", _BOARDS),
        Command("left_edge", later("Left edge"), "home 0", _BOARDS),
        Command("right_edge", later("Right edge"), "end $", _BOARDS),
        Command("next_number", later("Next unfinished number"), "tab", _BOARDS),
        Command("previous_number", later("Previous unfinished number"), "shift+tab", _BOARDS),
        Command("new_game", later("New game"), "n f2"),
        Command("retry", later("Same board again"), "r"),
        Command("pause", later("Pause, continue"), "p"),
        Command("beginner", later("Beginner"), "1", Scope.GAME | _TABBED),
        Command("intermediate", later("Intermediate"), "2", Scope.GAME | _TABBED),
        Command("expert", later("Expert"), "3", Scope.GAME | _TABBED),
        Command("custom", later("Custom size"), "4", Scope.GAME | _TABBED),
        Command("daily", later("Daily board"), "d", Scope.GAME | _TABBED),
        Command("mode", later("Change mode"), "M", Scope.GAME | _TABBED),
        Command("hint", later("Hint"), "i", _HINTED),
        Command("previous_step", later("Previous step"), ",", _COACHED),
        Command("next_step", later("Next step"), ".", _COACHED),
        Command("lesson", later("Its lesson"), "a", _COACHED),
        Command("learn", later("Learn"), "t"),
        Command("logic", later("No-guess by grade")),
        Command("odds", later("Odds"), "o", Scope.GAME | Scope.REVIEW),
        Command("undo", later("Undo"), "u"),
        Command("watch", later("Watch the solver"), "w"),
        Command("play", later("Play, pause"), "space p", _REPLAYS),
        Command("step_forward", later("Next move"), "right l", _REPLAYS),
        Command("step_back", later("Previous move"), "left h", _REPLAYS),
        Command("next_mark", later("Next mark"), "] tab", _REPLAYS),
        Command("previous_mark", later("Previous mark"), "[ shift+tab", _REPLAYS),
        Command("to_start", later("To the start"), "home", _REPLAYS),
        Command("to_end", later("To the end"), "end", _REPLAYS),
        Command("try_again", later("Try this move again"), "t", Scope.REVIEW),
        Command("speed", later("Where the time went"), "s", Scope.REVIEW),
        Command("drill_pauses", later("Drill the pauses"), "d", Scope.REVIEW | Scope.SPEED),
        Command("faster", later("Faster"), "+ =", Scope.GAME | _REPLAYS),
        Command("slower", later("Slower"), "-", Scope.GAME | _REPLAYS),
        Command("next_puzzle", later("Next position"), "n", Scope.PUZZLE),
        Command("next_lesson", later("Next lesson"), "]", Scope.PUZZLE),
        Command("review", later("Review"), "v", Scope.GAME | _GAMES | Scope.PROGRESS | Scope.RACE),
        Command("copy_result", later("Copy the result"), "x", Scope.GAME | Scope.DAILY),
        Command("chase", later("Race it as a ghost"), "g", _GAMES),
        Command("compare", later("Compare two games"), "a", _GAMES),
        Command("player", later("This player"), "i", _PLAYERS),
        Command("overall", later("Overall"), "o", Scope.LEADERBOARD | Scope.OVERALL),
        Command("open_day", later("This day's times"), "enter", Scope.DAILY),
        Command("play_day", later("Play this day"), "p", Scope.DAILY),
        Command("previous_month", later("Previous month"), ", pageup", Scope.DAILY),
        Command("next_month", later("Next month"), ". pagedown", Scope.DAILY),
        Command("measure", later("Other chart"), "m", Scope.PROGRESS),
        Command("previous_win", later("Previous win"), ", [", Scope.PROGRESS),
        Command("next_win", later("Next win"), ". ]", Scope.PROGRESS),
        Command("next_tab", later("Next tab"), "tab", _RECORDS),
        Command("previous_tab", later("Previous tab"), "shift+tab", _RECORDS),
        Command("share", later("Share, export"), "e", Scope.GAME | Scope.REVIEW),
        Command("next_board", later("Next board"), "right l", _TABBED),
        Command("previous_board", later("Previous board"), "left h", _TABBED),
        Command("sort", later("Sort by time or 3BV/s"), "s", Scope.LEADERBOARD),
        Command("only_mine", later("Only mine"), "m", Scope.LEADERBOARD),
        Command("best_per_player", later("Best per player"), "p", Scope.LEADERBOARD),
        Command("no_flag", later("No-flag games"), "f", Scope.LEADERBOARD),
        Command("this_week", later("This week"), "w", Scope.LEADERBOARD),
        Command("filter_board", later("Filter by board"), "1", Scope.HISTORY),
        Command("filter_result", later("Filter by result"), "2", Scope.HISTORY),
        Command("filter_origin", later("Filter by origin"), "3", Scope.HISTORY),
        Command("order", later("Sort by date, time or 3BV/s"), "4", Scope.HISTORY),
        Command("next_page", later("Next page"), "]", _LISTS),
        Command("previous_page", later("Previous page"), "[", _LISTS),
        Command("delete", later("Delete my game"), "x delete", _GAMES),
        Command("rename", later("Change name"), "c", Scope.GAME | Scope.LEADERBOARD | Scope.RACE),
        Command("best_times", later("Best times"), "b"),
        Command("calendar", later("Daily calendar"), "D"),
        Command("history", later("History"), "y", Scope.GAME | _RECORDS),
        Command("progress", later("Progress"), "s", Scope.GAME | _RECORDS & ~Scope.LEADERBOARD),
        Command("boards", later("Other boards…")),
        Command("coach", later("Hint, odds, undo…")),
        Command("enter_code", later("Play a board code")),
        Command("race", later("Race")),
        Command("start_round", later("Start the round"), "s", Scope.RACE),
        Command("sit_out", later("Sit out, take part"), "o", Scope.RACE),
        Command("remove_player", later("Remove a player"), "x", Scope.RACE),
        Command("end_race", later("End the race"), "e", Scope.RACE),
        Command("copy", later("Copy the link"), "y", Scope.RACE),
        Command("link_device", later("Link a device")),
        Command("drill", later("Drill my mistakes"), "", Scope.GAME | Scope.COURSE),
        Command("theme", later("Theme")),
        Command("settings", later("Settings/language")),
        Command("remap", later("Change keys")),
        Command("palette", later("Find a command"), "ctrl+p", _ALL),
        Command("menu", later("Menu"), "m escape"),
        Command("back", later("Back"), "escape b", _ALL & ~Scope.GAME),
        Command("help", later("Help"), "? f1", _ALL),
        Command("quit", later("Quit"), "q", _ALL & ~Scope.ROUND),
        Command("suspend", later("Suspend"), "ctrl+z", _ALL),
    )
}


_BOARD_CHOICES = ("beginner", "intermediate", "expert", "custom", "daily", "mode")
SHARED_ACTIONS = {
    **dict.fromkeys((*_BOARD_CHOICES, "next_board", "previous_board"), "choose"),
    **dict.fromkeys(("only_mine", "best_per_player", "no_flag", "this_week"), "filter"),
    **dict.fromkeys(("best_times", "calendar", "history", "progress"), "records"),
    **dict.fromkeys(("drill", "learn", "theme", "remap", "link_device"), "go"),
    **dict.fromkeys(("menu", "boards", "coach"), "list"),
    **dict.fromkeys(("chase", "compare"), "pick"),
}
"""These commands may be served by one action, which is given the command's id."""


def commands_on(scope: Scope) -> list[str]:
    return [command.id for command in COMMANDS.values() if scope in command.scope]
