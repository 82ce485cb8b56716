"""What each of the club's pages says, in the current language. Links are relative to its root."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import NamedTuple
from urllib.parse import quote

from minesweeper_textual.club.bulletins import Bulletin
from minesweeper_textual.club.dailies import DailyTable
from minesweeper_textual.club.games import Win
from minesweeper_textual.club.players import PlayerCard
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import LEVELS
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.language import columns, labels, news, races, records, results, sprint
from minesweeper_textual.language.labels import player_name, time_figure
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.names import GUEST_MARK
from minesweeper_textual.play import clock
from minesweeper_textual.rules.entries import Entry
from minesweeper_textual.rules.news import DailyWinner, NewBest, NewsItem, SeasonWinner
from minesweeper_textual.rules.races import ListedRace, Phase, RaceState
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.schedule import GRACE_MINUTES, Schedule
from minesweeper_textual.rules.seasons import Month, SeasonRow
from minesweeper_textual.rules.sprint import Period, SprintEntry

_MEDALS = 3
_PLAYERS_ON_A_PAGE = 50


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
    remedy: str = ""
    """The link that would fill it. By default, the game."""


class Figure(NamedTuple):
    """One large number, in a panel of its own."""

    title: str
    value: str
    note: str = ""
    link: str = ""


@dataclass
class View:
    title: str
    summary: str
    choices: list[list[Link]] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    section: str | None = None
    """The link in the top bar that leads to it."""
    facts: list[tuple[str, Link]] = field(default_factory=list)
    """Only a win's page has these. They stand beside its replay, above the ``offers``."""
    offers: list[Link] = field(default_factory=list)
    share: Link | None = None
    replay_link: str = ""
    why_no_replay: str = ""
    stands_alone: bool = False
    """Whether the top bar has no links, because its reader is not in the club."""
    is_live: bool = False
    """Whether it keeps itself up to date, for a leaderboard on a wall."""


def navigation() -> list[Link]:
    return [
        Link(tr("Play"), ""),
        Link(tr("Daily"), "daily"),
        Link(tr("Puzzles"), "puzzles"),
        Link(tr("Records"), "scores"),
        Link(tr("Club"), "club"),
    ]


def scores(leaderboard: Leaderboard, wins: list[Entry]) -> View:
    def choice(label: str, other: Leaderboard) -> Link:
        return Link(label, _link_to_board(other), other == leaderboard)

    name = labels.leaderboard_name(leaderboard)
    levels = [choice(labels.size_name(s), replace(leaderboard, size=s)) for s in LEVELS.values()]
    modes = [choice(labels.mode_name(mode), replace(leaderboard, mode=mode)) for mode in Mode]
    title = tr("Best times: {leaderboard}", leaderboard=name)
    tables = [_ranking(name, wins)]
    levels.append(Link(tr("Sprint"), "scores/sprint"))
    return View(
        title, _leader(wins), [levels, modes], tables, _podium(wins), "scores", is_live=True
    )


def sprints(period: Period, entries: list[SprintEntry]) -> View:
    boards = [Link(labels.size_name(size), f"scores?level={name}") for name, size in LEVELS.items()]
    boards.append(Link(tr("Sprint"), "scores/sprint", is_on=True))
    periods = [
        Link(sprint.period_name(it), f"scores/sprint?period={it}", it is period) for it in Period
    ]
    podium = [
        Figure(_place_name(place), str(it.solved), player_name(it.player), "puzzles/sprint")
        for place, it in enumerate(entries[:_MEDALS], 1)
    ]
    titles, title = [tr("Rank"), tr("Player"), *sprint.entry_titles()], sprint.sprint_title(period)
    rows = [_row(place, it.player, *sprint.entry_cells(it)) for place, it in enumerate(entries, 1)]
    table = Table(title, titles, rows, sprint.no_sprints(period), "puzzles/sprint")
    summary = sprint.leads(entries[0]) if entries else ""
    return View(title, summary, [boards, periods], [table], podium, "scores", is_live=True)


def daily(table: DailyTable) -> View:
    day, wins, others, schedule = table
    is_open = day == schedule.day_at(clock.utc_now())
    earlier = [Link("◀ " + tr("Earlier"), f"daily/{day - timedelta(1)}")] if day > date.min else []
    later = [] if is_open else [Link(tr("Later") + " ▶", f"daily/{day + timedelta(1)}")]
    summary = " · ".join(filter(None, [_leader(wins), records.next_board(schedule) * is_open]))
    title = labels.leaderboard_name(Leaderboard.daily(day))
    rows = [
        [Link(""), Link(player_name(each.player)), Link(records.attempt_name(each))]
        for each in others
    ]
    also = Table(tr("Also began it"), ("", tr("Player"), tr("Result")), rows)
    tables = [_ranking(tr("Best times"), wins), *[also] * bool(rows)]
    return View(title, summary, [earlier + later], tables, _podium(wins), "daily", is_live=True)


def player(card: PlayerCard) -> View:
    def table(title: str, wins: list[Entry]) -> Table:
        shown = (columns.BOARD, columns.TIME, columns.DATE, columns.RATE)
        rows = [[Link(""), *(_cell(each, win) for each in shown)] for win in wins]
        return Table(title, ["", *(each.title for each in shown)], rows)

    tables = [table(tr("Best times"), card.bests), table(tr("Recent wins"), card.recent_wins)]
    fastest = sorted(card.bests, key=lambda win: win.time_ms)
    figures = [
        _time_of(win, labels.size_name(size), labels.mode_name(win.leaderboard.mode))
        for size in LEVELS.values()
        if (win := next((each for each in fastest if each.leaderboard.size == size), None))
    ]
    name, streak = player_name(card.name), records.daily_streak(card.streak)
    return View(name, streak, [], [each for each in tables if each.rows], figures)


def game(win: Win, link: str, *, is_for_a_member: bool) -> View:
    """``link`` is the one to share. For anyone but a member, nothing leads on into the club."""
    entry = win.entry
    title = f"{player_name(entry.player)}: {results.outcome(entry.leaderboard.size, entry)}"
    summary = " · ".join(
        [*results.figures(entry), columns.INPUT.cell(entry), columns.DATE.cell(entry)]
    )
    shown = (columns.PLAYER, columns.BOARD, *columns.LEADERBOARD)
    facts = [
        (each.title, _cell(each, entry) if is_for_a_member else Link(each.cell(entry)))
        for each in shown
    ]
    view = View(title, summary, figures=[_time_of(entry, tr("Time"))], facts=facts)
    view.share = Link(tr("Link to share"), link) if is_for_a_member else None
    view.stands_alone = not is_for_a_member
    if win.record is None:
        when = tr("This board is shown {count} minutes after its day ends.", count=GRACE_MINUTES)
        return replace(view, why_no_replay=when)
    play = [Link(tr("Play this board"), f"game/{entry.id}/play", is_on=True)] * is_for_a_member
    offers = [*play, Link(tr("Download the replay"), f"{link}/replay.evf")]
    return replace(view, offers=offers, replay_link=link)


def club(bulletin: Bulletin) -> View:
    today, company, month = bulletin.daily, bulletin.company, Month.of(bulletin.daily.day)
    daily = Figure(tr("Today's board"), "-", tr("Nobody has won it yet."), f"?board={today.day}")
    for win in today.wins[:1]:
        daily = Figure(daily.title, time_figure(win.time_ms), player_name(win.player), "daily")
    here = Figure(
        tr("Here now"),
        str(len(company.names) + company.unnamed),
        news.who_is_here(company),
        "clubhouse",
    )
    open_races = [
        [Link(""), Link(news.open_race(race)), Link(tr("Join"), f"race/{race.code}")]
        for race in bulletin.open_races
    ]
    items = [
        [
            Link(""),
            Link(news.headline(item), _link_to_news(item)),
            Link(columns.how_long_ago(item.at)),
        ]
        for item in bulletin.news
    ]
    season_title = records.season_title(month, bulletin.season, today.schedule)
    leaders = [
        Figure(season_title, races.score(row.points), player_name(row.player), "season")
        for row in bulletin.season[:1]
    ]
    tables = [
        *[Table(tr("Races and cups"), (), open_races)] * bool(open_races),
        Table(
            tr("News"),
            (),
            items,
            tr("No news yet. New best times and each day's winner will be here."),
        ),
    ]
    title = bulletin.name or tr("Club")
    return View(
        title, "", [_club_tabs("club")], tables, [daily, *leaders, here], "club", is_live=True
    )


def season(month: Month, rows: list[SeasonRow], schedule: Schedule, this_month: Month) -> View:
    turns = [Link("◀ " + tr("Earlier"), f"season/{month.after(-1)}")] * (month > Month.of(date.min))
    turns += [Link(tr("Later") + " ▶", f"season/{month.after(1)}")] * (month < this_month)
    lines = [_row(place, it.player, it.points, len(it.places)) for place, it in enumerate(rows, 1)]
    podium = [
        Figure(place.text, races.score(row.points), name.text, name.link or "")
        for row, (place, name, *_) in zip(rows[:_MEDALS], lines, strict=False)
    ]
    titles = (tr("Rank"), tr("Player"), tr("Pts"), tr("Days"))
    why_empty = tr("No daily board was won in {month}.", month=month)
    tables = [Table(tr("Standings"), titles, lines, why_empty)]
    title, choices = records.season_title(month, rows, schedule), [_club_tabs("season"), turns]
    return View(title, records.season_rule(), choices, tables, podium, "club")


def race_list(listed: list[ListedRace]) -> View:
    titles, lines = races.list_table(listed)
    rows = [
        [Link(title, f"race/{race.code}/results"), *map(Link, rest)]
        for race, (title, *rest) in zip(listed, lines, strict=True)
    ]
    why_empty = tr("No races yet. Start one in the game's Club screen.")
    table = Table(tr("Newest first"), titles, rows, why_empty)
    return View(
        tr("Races and cups"), "", [_club_tabs("races")], [table], section="club", is_live=True
    )


def standings(state: RaceState, page: int) -> View:
    """It has figures alone, and so can show a cup that is still open. Pages count from 1."""
    link, is_open = f"race/{state.code}", state.phase is not Phase.FINISHED
    pages = range(1, max(-(-len(state.standings) // _PLAYERS_ON_A_PAGE), 1) + 1)
    if page not in pages:
        raise InputError("There is no such page.")
    shown = state.standings[(page - 1) * _PLAYERS_ON_A_PAGE : page * _PLAYERS_ON_A_PAGE]
    titles, lines = races.standings_table(state, shown)
    rows = [
        _row(each.rank, state.names[each.player_id], *figures)
        for each, (_, _, *figures) in zip(shown, lines, strict=True)
    ]
    podium = [
        Figure(place.text, races.score(each.points), name.text, name.link or f"{link}/results")
        for each, (place, name, *_) in zip(shown[:_MEDALS], rows, strict=False)
        if each.rank and page == 1
    ]
    offers = [Link(tr("Standings"), f"{link}/results", is_on=True)]
    offers += [Link(tr("Projector"), f"{link}/watch"), *[Link(tr("Join"), link)] * is_open]
    turns = [Link(str(each), f"{link}/results?page={each}", each == page) for each in pages]
    facts = [
        races.plan_summary(state.plan),
        races.local_time(state.ends_at) if state.ends_at else "",
    ]
    if not is_open:
        facts.append(sentences(races.first_place(state.winners), races.totals_note(state)))
    return View(
        races.race_title(state.code, state.plan),
        " · ".join(filter(None, facts)),
        [offers, turns] if turns[1:] else [offers],
        [Table(races.headline(state), titles, rows, tr("Nobody has played in it."))],
        podium,
        section="club" if page == 1 else None,
        is_live=is_open,
    )


def _club_tabs(shown: str) -> list[Link]:
    titles = {"club": tr("News"), "races": tr("Races and cups"), "season": tr("Seasons")}
    return [Link(title, link, link == shown) for link, title in titles.items()]


def _row(place: int | None, name: str | None, *figures: object) -> list[Link]:
    who = Link(player_name(name), _link_to_player(name))
    return [Link(_place_name(place) if place else ""), who, *(Link(str(each)) for each in figures)]


def _podium(wins: list[Entry]) -> list[Figure]:
    return [
        _time_of(win, _place_name(place), player_name(win.player))
        for place, win in enumerate(wins[:_MEDALS], 1)
    ]


def _place_name(place: int) -> str:
    return f"★ {place}" if place <= _MEDALS else str(place)


def _time_of(win: Entry, title: str, note: str = "") -> Figure:
    return Figure(title, columns.TIME.cell(win), note, f"game/{win.id}")


def _ranking(title: str, wins: list[Entry]) -> Table:
    figures = sorted(columns.LEADERBOARD, key=lambda each: each.priority)
    shown = (columns.PLAYER, columns.TIME, *figures)
    rows = [
        [Link(_place_name(place)), *(_cell(each, win) for each in shown)]
        for place, win in enumerate(wins, 1)
    ]
    titles = [tr("Rank"), *(each.title for each in shown)]
    return Table(title, titles, rows, tr("No ranked wins to list."))


def _leader(wins: list[Entry]) -> str:
    if not wins:
        return ""
    name, time = player_name(wins[0].player), labels.seconds(wins[0].time_ms)
    return tr("{name} leads with {time}", name=name, time=time)


def _cell(column: columns.GameColumn, win: Entry) -> Link:
    links = {
        columns.PLAYER: _link_to_player(win.player),
        columns.TIME: f"game/{win.id}",
        columns.BOARD: _link_to_board(win.leaderboard),
    }
    return Link(column.cell(win), links.get(column))


def _link_to_player(name: str | None) -> str | None:
    """A browser would take a name of dots for a step up the path, but for a space after it."""
    if name is None or name.startswith(GUEST_MARK):  # Several may go by it, so it has no page.
        return None
    return "player/" + quote(name if name.strip(".") else f"{name} ", safe="")


def _link_to_board(leaderboard: Leaderboard) -> str | None:
    if leaderboard.day:
        return f"daily/{leaderboard.day}"
    level = next((name for name, size in LEVELS.items() if size == leaderboard.size), None)
    return level and f"scores?level={level}&mode={leaderboard.mode}"


def _link_to_news(item: NewsItem) -> str:
    match item.event:
        case NewBest(best=best):
            return f"game/{best.game_id}"
        case DailyWinner(day):
            return f"daily/{day}"
        case SeasonWinner(month):
            return f"season/{month}"
        case ListedRace(code=code):
            return f"race/{code}/results"
        case SprintEntry():
            return "scores/sprint?period=all"
