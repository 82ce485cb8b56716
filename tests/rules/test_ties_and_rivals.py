"""Who comes first in a season, and whom a player is told to catch."""

from datetime import date

import pytest

from minesweeper_textual.rules.rivals import Best, next_above
from minesweeper_textual.rules.seasons import season_of
from tests.support.games import NOON


def best(name, seconds):
    return Best(1000 * seconds, NOON, 0, ord(name), name)


def season(*days):
    """Each day gives its winners' seconds by name, fastest first."""
    wins = {
        date(2026, 3, day): [best(*win) for win in times.items()]
        for day, times in enumerate(days, 1)
    }
    return [(row.player, row.points) for row in season_of(wins)]


def test_a_tie_in_a_season_goes_to_more_days_even_if_they_took_longer():
    others = dict.fromkeys("VWXYZ", 20)
    table = season({"A": 10}, others | {"B": 90}, others | {"B": 90})
    assert table[-2:] == [("B", 10), ("A", 10)]


@pytest.mark.parametrize(("seconds", "order"), [(49, "BA"), (51, "AB")])
def test_with_as_many_days_it_goes_to_less_time(seconds, order):
    assert season({"A": 50}, {"B": seconds}) == [(name, 10) for name in order]


@pytest.mark.parametrize(
    ("names", "own", "above"),
    [
        ("ABC", "A", None),
        ("ABC", "B", "A"),
        ("ABC", "C", "B"),
        ("ABC", "D", "C"),
        ("A", "A", None),
        ("", "A", None),
    ],
)
def test_the_next_above_is_one_place_up_and_the_leader_has_none(names, own, above):
    found = next_above([best(name, at) for at, name in enumerate(names, 1)], ord(own))
    assert (found and found.player) == above
