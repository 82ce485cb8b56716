"""What the pages of races and cups say, in the current language."""

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.hosting.web.news_views import ways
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

_PLAYERS_ON_A_PAGE = 50


def race_list(races: list[ListedRace]) -> View:
    titles, lines = words.list_table(races)
    rows = [
        [Link(title, f"race/{race.code}/results"), *map(Link, rest)]
        for race, (title, *rest) in zip(races, lines, strict=True)
    ]
    why_empty = tr("No races yet. Start one in the game's Club screen.")
    table = Table(tr("Newest first"), titles, rows, why_empty)
    return View(tr("Races and cups"), "", [ways("races")], [table], section="club", is_live=True)


def standings(state: RaceState, page: int) -> View:
    """It has figures alone, and so can show a cup that is still open. Pages count from 1."""
    link, is_open = f"race/{state.code}", state.phase is not Phase.FINISHED
    pages = range(1, max(-(-len(state.standings) // _PLAYERS_ON_A_PAGE), 1) + 1)
    if page not in pages:
        raise InputError("There is no such page.")
    shown = state.standings[(page - 1) * _PLAYERS_ON_A_PAGE : page * _PLAYERS_ON_A_PAGE]
    titles, lines = words.standings_table(state, shown)
    rows = [
        [
            Link(place_name(each.rank) if each.rank else ""),
            Link(name, link_to_player(state.names[each.player_id])),
            *map(Link, figures),
        ]
        for each, (_, name, *figures) in zip(shown, lines, strict=True)
    ]
    podium = [
        Figure(place.text, words.score(each.points), name.text, name.link or f"{link}/results")
        for each, (place, name, *_) in zip(shown[:3], rows, strict=False)
        if each.rank and page == 1
    ]
    offers = [Link(tr("Standings"), f"{link}/results", is_on=True)]
    offers += [Link(tr("Projector"), f"{link}/watch"), *[Link(tr("Join"), link)] * is_open]
    turns = [Link(str(each), f"{link}/results?page={each}", each == page) for each in pages]
    facts = [
        words.plan_summary(state.plan),
        words.local_time(state.ends_at) if state.ends_at else "",
    ]
    if not is_open:
        facts.append(sentences(words.first_place(state.winners), words.totals_note(state)))
    return View(
        words.race_title(state.code, state.plan),
        " · ".join(filter(None, facts)),
        [offers, turns] if turns[1:] else [offers],
        [Table(words.headline(state), titles, rows, tr("Nobody has played in it."))],
        podium,
        section="club" if page == 1 else None,
        is_live=is_open,
    )
