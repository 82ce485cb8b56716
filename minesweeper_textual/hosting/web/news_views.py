"""What the club's own page and the seasons' pages say, in the current language."""

from datetime import date

from minesweeper_textual.club.bulletins import Bulletin
from minesweeper_textual.hosting.web.views import (
    Figure,
    Link,
    Table,
    View,
    link_to_player,
    place_name,
)
from minesweeper_textual.language import news, races, records
from minesweeper_textual.language.columns import how_long_ago
from minesweeper_textual.language.labels import player_name, time_figure
from minesweeper_textual.language.translation import tr
from minesweeper_textual.rules.news import DailyWinner, NewBest, NewsItem, SeasonWinner
from minesweeper_textual.rules.races import ListedRace
from minesweeper_textual.rules.schedule import Schedule
from minesweeper_textual.rules.seasons import Month, SeasonRow
from minesweeper_textual.rules.sprint import SprintEntry

_EARLIEST = Month.of(date.min)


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
        [Link(""), Link(news.headline(item), _link_to(item)), Link(how_long_ago(item.at))]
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
    return View(title, "", [ways("club")], tables, [daily, *leaders, here], "club", is_live=True)


def season(month: Month, rows: list[SeasonRow], schedule: Schedule, this_month: Month) -> View:
    turns = [Link("◀ " + tr("Earlier"), f"season/{month.after(-1)}")] * (month > _EARLIEST)
    turns += [Link(tr("Later") + " ▶", f"season/{month.after(1)}")] * (month < this_month)
    podium = [
        Figure(
            place_name(place),
            races.score(row.points),
            player_name(row.player),
            link_to_player(row.player) or "",
        )
        for place, row in enumerate(rows[:3], 1)
    ]
    table = _season_table(tr("Standings"), rows)
    table = table._replace(why_empty=tr("No daily board was won in {month}.", month=month))
    title, choices = records.season_title(month, rows, schedule), [ways("season"), turns]
    return View(title, records.season_rule(), choices, [table], podium, "club")


def ways(shown: str) -> list[Link]:
    titles = {"club": tr("News"), "races": tr("Races and cups"), "season": tr("Seasons")}
    return [Link(title, link, link == shown) for link, title in titles.items()]


def _season_table(title: str, rows: list[SeasonRow]) -> Table:
    lines = [
        [
            Link(place_name(place)),
            Link(player_name(row.player), link_to_player(row.player)),
            *(Link(str(each)) for each in (row.points, len(row.places))),
        ]
        for place, row in enumerate(rows, 1)
    ]
    return Table(title, (tr("Rank"), tr("Player"), tr("Pts"), tr("Days")), lines)


def _link_to(item: NewsItem) -> str:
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
