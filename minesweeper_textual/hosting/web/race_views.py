"""What the pages of races and cups say, in the current language."""

from minesweeper_textual.hosting.web.views import (
    Figure,
    Link,
    Table,
    View,
    link_to_player,
    place_name,
)
from minesweeper_textual.language import races as words
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.rules.races import ListedRace, Phase, RaceState


def race_list(races: list[ListedRace]) -> View:
    titles, lines = words.list_table(races)
    rows = [
        [Link(""), Link(title, f"race/{race.code}/results"), *map(Link, rest)]
        for race, (title, *rest) in zip(races, lines, strict=True)
    ]
    why_empty = tr("No races yet. In the game, choose Menu, Race.")
    table = Table(tr("Newest first"), ["", *titles], rows, why_empty)
    return View(tr("Races and cups"), "", tables=[table], section="races", is_live=True)


def standings(state: RaceState) -> View:
    """It has figures alone, and so can show a cup that is still open."""
    titles, lines = words.standings_table(state)
    rows, link = [], f"race/{state.code}"
    podium: list[Figure] = []
    for each, (_, name, *figures) in zip(state.standings, lines, strict=True):
        place, page = (
            place_name(each.rank) if each.rank else "",
            link_to_player(state.names[each.player_id]),
        )
        rows.append([Link(place), Link(name, page), *map(Link, figures)])
        if each.rank and len(podium) < 3:
            podium.append(Figure(place, words.score(each.points), name, page or f"{link}/results"))
    is_open = state.phase is not Phase.FINISHED
    choices = [Link(tr("Standings"), f"{link}/results", is_on=True)]
    choices += [Link(tr("Projector"), f"{link}/watch"), *[Link(tr("Join"), link)] * is_open]
    when = words.local_time(state.ends_at) if state.ends_at else ""
    summary = " · ".join(filter(None, [words.plan_summary(state.plan), when]))
    if not is_open:
        summary = " · ".join(
            filter(
                None,
                [summary, sentences(words.first_place(state.winners), words.totals_note(state))],
            )
        )
    table = Table(words.headline(state), titles, rows, tr("Nobody has played in it."))
    title = words.race_title(state.code, state.plan)
    return View(title, summary, [choices], [table], podium, "races", is_live=is_open)
