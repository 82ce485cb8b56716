"""What each of the club's pages says, in the current language. Links are relative to its root."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import NamedTuple
from urllib.parse import quote

from minesweeper_textual.club.dailies import DailyTable
from minesweeper_textual.club.games import Win
from minesweeper_textual.club.players import PlayerCard
from minesweeper_textual.engine.geometry import LEVELS
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.language import labels, records, results
from minesweeper_textual.language.translation import tr
from minesweeper_textual.names import GUEST_MARK
from minesweeper_textual.play import clock
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.ranking import Leaderboard


class Link(NamedTuple):
    text: str
    link: str | None = None
    is_on: bool = False


class Table(NamedTuple):
    """Columns after the fourth are left out on a phone."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Link]]
    why_empty: str = ""


@dataclass
class View:
    title: str
    summary: str
    choices: list[list[Link]] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    replay_link: str = ""


def navigation() -> list[Link]:
    return [Link(tr("Best times"), "scores"), Link(tr("Daily"), "daily"), Link(tr("Play"), "")]


def scores(leaderboard: Leaderboard, wins: list[Entry]) -> View:
    def choice(label: str, other: Leaderboard) -> Link:
        return Link(label, _link_to(other), other == leaderboard)

    name = labels.leaderboard_name(leaderboard)
    levels = [choice(labels.size_name(s), replace(leaderboard, size=s)) for s in LEVELS.values()]
    modes = [choice(labels.mode_name(mode), replace(leaderboard, mode=mode)) for mode in Mode]
    title = tr("Best times: {leaderboard}", leaderboard=name)
    return View(title, _leader(wins), [levels, modes], [_ranking(wins)])


def daily(table: DailyTable) -> View:
    day, wins, others, schedule = table
    is_open = day == schedule.day_at(clock.utc_now())
    earlier = [Link("◀ " + tr("Earlier"), f"daily/{day - timedelta(1)}")] if day > date.min else []
    later = [] if is_open else [Link(tr("Later") + " ▶", f"daily/{day + timedelta(1)}")]
    summary = " · ".join(filter(None, [_leader(wins), records.next_board(schedule) * is_open]))
    title = labels.leaderboard_name(Leaderboard.daily(day))
    rows = [
        [Link(""), Link(labels.player_name(each.player)), Link(records.attempt_name(each))]
        for each in others
    ]
    also = Table(tr("Also began it"), ("", tr("Player"), tr("Result")), rows)
    return View(title, summary, [earlier + later], [_ranking(wins), *[also] * bool(rows)])


def player(card: PlayerCard) -> View:
    def table(title: str, wins: list[Entry]) -> Table:
        rows = [
            [Link(""), _board(win), _time(win), *map(Link, (cells[6], cells[3]))]
            for win in wins
            if (cells := results.score_cells(win))
        ]
        return Table(title, ("", tr("Board"), tr("Time"), tr("Date"), "3BV/s"), rows)

    tables = [table(tr("Best times"), card.bests), table(tr("Recent wins"), card.recent_wins)]
    name = labels.player_name(card.name)
    return View(name, records.daily_streak(card.streak), [], [each for each in tables if each.rows])


def game(win: Win) -> View:
    entry, link = win.entry, f"game/{win.entry.id}"
    *_, device, day = results.score_cells(entry)
    title = f"{labels.player_name(entry.player)}: {results.outcome(entry.leaderboard.size, entry)}"
    summary = " · ".join([*results.figures(entry), device, day])
    onward = [each for each in (_player(entry.player), _board(entry)) if each.link]
    if win.record is None:
        closed = Table("", (), (), tr("This board is shown once its day is over."))
        return View(title, summary, [onward], [closed])
    offers = [
        Link(tr("Play this board"), f"{link}/play", is_on=True),
        Link(tr("Download the replay"), f"{link}/replay.evf"),
    ]
    return View(title, summary, [offers, onward], replay_link=link)


def _ranking(wins: list[Entry]) -> Table:
    columns = (tr("Rank"), tr("Player"), tr("Time"), "3BV/s", "3BV", tr("Eff."), tr("Date"))
    rows = [
        [
            Link(str(place)),
            _player(win.player),
            _time(win),
            *(Link(cells[at]) for at in (3, 2, 4, 6)),
        ]
        for place, win in enumerate(wins, 1)
        if (cells := results.score_cells(win))
    ]
    return Table("", columns, rows, tr("No ranked wins to list."))


def _leader(wins: list[Entry]) -> str:
    if not wins:
        return ""
    name, time = labels.player_name(wins[0].player), labels.seconds(wins[0].time_ms)
    return tr("{name} leads with {time}", name=name, time=time)


def _player(name: str | None) -> Link:
    """A browser would take a name of dots for a step up the path, but for a space after it."""
    if name is None or name.startswith(GUEST_MARK):  # Several may go by it, so it has no page.
        return Link(labels.player_name(name))
    padding = "" if name.strip(".") else " "
    return Link(labels.player_name(name), f"player/{quote(name + padding, safe='')}")


def _time(win: Entry) -> Link:
    return Link(labels.time_figure(win.time_ms), f"game/{win.id}")


def _board(win: Entry) -> Link:
    return Link(labels.leaderboard_name(win.leaderboard), _link_to(win.leaderboard))


def _link_to(leaderboard: Leaderboard) -> str | None:
    if leaderboard.day:
        return f"daily/{leaderboard.day}"
    level = next((name for name, size in LEVELS.items() if size == leaderboard.size), None)
    return level and f"scores?level={level}&mode={leaderboard.mode}"
