"""A club's news as sentences, and as a digest for a chat."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from minesweeper_textual.language import races
from minesweeper_textual.language.chat import escaped
from minesweeper_textual.language.labels import leaderboard_name, listed, player_name, seconds
from minesweeper_textual.language.records import season_title
from minesweeper_textual.language.translation import tr, trn
from minesweeper_textual.rules.news import Company, DailyWinner, NewBest, NewsItem, SeasonWinner
from minesweeper_textual.rules.races import ListedRace
from minesweeper_textual.rules.seasons import Month
from minesweeper_textual.rules.sprint import SprintEntry

if TYPE_CHECKING:
    from minesweeper_textual.club.bulletins import Bulletin

Naming = Callable[[str | None], str]
Podiums = Mapping[str, Sequence[tuple[int, str | None, int]]]
_SEASON_LEADERS = 5


def headline(item: NewsItem, name: Naming = player_name) -> str:
    match event := item.event:
        case NewBest():
            return _new_best(event, name(event.best.player))
        case DailyWinner(day, best, winners):
            return trn(
                "{name} won the daily of {day} in {time}.",
                "{name} won the daily of {day} in {time}, the fastest of {n}.",
                winners,
                name=name(best.player),
                day=day,
                time=seconds(best.time_ms),
            )
        case SeasonWinner(month, row):
            words = {"name": name(row.player), "month": month, "points": races.score(row.points)}
            return tr("{name} won the season of {month}, with {points}.", **words)
        case ListedRace(code=code, plan=plan, winners=names):
            race = races.race_title(code, plan)
            return tr("{names} won {race}.", names=listed(list(map(name, names))), race=race)
        case SprintEntry(player=player, solved=solved):
            return tr("{name} had their best Sprint: {n} solved.", name=name(player), n=solved)


def _new_best(new: NewBest, name: str) -> str:
    time_ms = new.best.time_ms
    words = {"name": name, "board": leaderboard_name(new.leaderboard), "time": seconds(time_ms)}
    if new.is_record:
        return tr("{name} set the record on {board}: {time}.", **words)
    if new.earlier_ms is None:
        return tr("{name} had a first win on {board}: {time}.", **words)
    gain = seconds(new.earlier_ms - time_ms)
    return tr("{name} cut {gain} from their best on {board}: {time}.", gain=gain, **words)


def who_is_here(company: Company) -> str:
    names, unnamed = listed([player_name(each) for each in company.names]), company.unnamed
    if names and unnamed:
        return tr("{names} and {count:,} more", names=names, count=unnamed)
    return names or (trn("{n} visitor", "{n} visitors", unnamed) if unnamed else tr("Nobody"))


def players(count: int) -> str:
    return trn("{n} player", "{n} players", count)


def open_race(race: ListedRace) -> str:
    title = races.race_title(race.code, race.plan)
    return " · ".join([title, players(race.entrants), races.stage_name(race)])


def digest(bulletin: "Bulletin", podiums: Podiums) -> str:
    """Slack shows its headings in bold, and Mattermost in italics."""

    def name(player: str | None) -> str:
        return escaped(player_name(player))

    def told(*kinds: type) -> list[str]:
        oldest_first = reversed(bulletin.news)
        return [headline(each, name) for each in oldest_first if isinstance(each.event, kinds)]

    def with_podium(line: str, race: ListedRace) -> str:
        places = (
            f"    {place} · {name(player)} · {races.score(points)}"
            for place, player, points in podiums[race.code]
        )
        page = [f"    {bulletin.site}race/{race.code}/results"] if bulletin.site else []
        return "\n".join([line, *places, *page])

    contests = [
        *(
            with_podium(headline(item, name), item.event)
            for item in reversed(bulletin.news)
            if isinstance(item.event, ListedRace)
        ),
        *(with_podium(open_race(race), race) for race in bulletin.open_races),
    ]
    today, wins, season = bulletin.daily.day, bulletin.daily.wins, bulletin.season
    so_far = (
        tr("{name} leads today, with {time}.", name=name(win.player), time=seconds(win.time_ms))
        for win in wins[:1]
    )
    leaders = (
        f"{place} · {name(row.player)} · {races.score(row.points)}"
        for place, row in enumerate(season[:_SEASON_LEADERS], 1)
    )
    sections: dict[str, Iterable[str]] = {
        tr("Daily boards"): [*told(DailyWinner, SeasonWinner), *so_far],
        season_title(Month.of(today), season, bulletin.daily.schedule): leaders,
        tr("Races and cups"): contests,
        tr("New bests"): told(NewBest, SprintEntry),
    }
    parts = [
        "\n".join([f"*{title}*", *bullets])
        for title, lines in sections.items()
        if (bullets := [f"• {line}" for line in lines])
    ]
    title = tr(
        "{club}, {first} to {last}",
        club=escaped(bulletin.name or tr("Minesweeper")),
        first=bulletin.first_day,
        last=today,
    )
    link = [f"{bulletin.site}club"] if bulletin.site else []
    return "\n\n".join([f"*{title}*", *(parts or [tr("No news.")]), *link])
