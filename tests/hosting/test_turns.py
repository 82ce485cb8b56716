"""Who is asked to give way, to rest or to leave."""

import pytest

from minesweeper_textual.hosting.turns import Occupant, Request, requests_for

REST, GIVE_WAY, LEAVE = Request.REST, Request.GIVE_WAY, Request.LEAVE
HOUR = 3600


@pytest.mark.parametrize(
    ("idle_seconds", "with_nobody_waiting", "with_one_waiting"),
    [
        (0, None, None),
        (2, None, None),
        (2.1, None, GIVE_WAY),
        (120, None, GIVE_WAY),
        (121, REST, GIVE_WAY),
        (1800, REST, GIVE_WAY),
        (1801, LEAVE, LEAVE),
    ],
)
def test_one_occupant(idle_seconds, with_nobody_waiting, with_one_waiting):
    asked = [requests_for([Occupant("a", idle_seconds)], wanted).get("a") for wanted in (0, 1)]
    assert asked == [with_nobody_waiting, with_one_waiting]


@pytest.mark.parametrize(
    ("wanted", "giving_way"), [(-1, ""), (0, ""), (1, "b"), (2, "bc"), (3, "bca"), (9, "bca")]
)
def test_the_longest_idle_give_way_and_no_more_than_are_needed(wanted, giving_way):
    occupants = [Occupant("a", 10), Occupant("b", 30), Occupant("c", 20), Occupant("d", 1)]
    assert requests_for(occupants, wanted) == dict.fromkeys(giving_way, GIVE_WAY)


@pytest.mark.parametrize(
    ("other", "wanted", "requests"),
    [
        (Occupant("b", 30, is_leaving=True), 1, {}),
        (Occupant("b", 0, is_leaving=True), 1, {}),
        (Occupant("b", 30, is_leaving=True), 2, {"a": GIVE_WAY}),
        (Occupant("b", 200, is_leaving=True), 0, {}),
        (Occupant("b", 30, has_refused=True), 1, {"a": GIVE_WAY}),
        (Occupant("b", 200, has_refused=True), 0, {}),
        (Occupant("b", 200), 1, {"b": GIVE_WAY}),
        (Occupant("b", HOUR), 1, {"b": LEAVE}),
        (Occupant("b", HOUR, has_refused=True), 1, {"b": LEAVE}),
        (Occupant("b", HOUR, is_leaving=True), 1, {"b": LEAVE}),
        (Occupant("b", HOUR, is_leaving=True), 2, {"a": GIVE_WAY, "b": LEAVE}),
    ],
    ids=str,
)
def test_one_who_leaves_frees_one_slot_and_one_who_refuses_frees_none(other, wanted, requests):
    assert requests_for([Occupant("a", 10), other], wanted) == requests
