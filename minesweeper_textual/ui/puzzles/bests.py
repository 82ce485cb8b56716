"""A player's best Sprints and places, as the first screen and a result both show them."""

from textual.content import Content

from minesweeper_textual.club.sprints import SprintStanding
from minesweeper_textual.language.sprint import period_name
from minesweeper_textual.rules.sprint import Period
from minesweeper_textual.ui.look.text import place_mark


def standing_facts(standings: dict[Period, SprintStanding], solved: int = 0) -> dict[str, Content]:
    """``solved`` is the score of a run that the bests leave out. A lone player has no place."""
    facts = {}
    for period, (best, place, rows) in standings.items():
        mark = place_mark(place) if place and rows[1:] else Content()
        facts[period_name(period)] = mark + Content.styled(f"{max(best, solved) or '-':>5}", "bold")
    return facts
