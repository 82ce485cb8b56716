import pytest

from minesweeper_textual.engine import InputError
from minesweeper_textual.names import checked_name, name_key
from minesweeper_textual.play.account import Account
from tests.support.pilot import playing


def tags(text):
    return "".join(chr(0xE0000 + ord(each)) for each in text)


def flag(region):
    return "🏴" + tags(f"{region}\x7f")


REAL_NAMES = [
    f"Siân {flag('gbwls')}",
    f"{flag('gbeng')}{flag('gbsct')} " + "x" * 21,
    "Ann 👍🏽",
    "राहुल शर्मा",
    "王小明",
    "Nguyễn Thị",
    "สมศักดิ์",
    "علی\u200cرضا",
    "👩\u200d🚀",
    "Jo ❤️",
]


@pytest.mark.parametrize("name", REAL_NAMES)
def test_real_names_are_kept_as_typed(name):
    assert checked_name(f" {name} ") == name


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((blank, "empty") for blank in (" ", "\u3164", "\u2800", "\ufe0f", "\u200d \u034f")),
        *((nobody, "given none") for nobody in ("Anonymous", "ANONYMOUS\ufe0f\u3164")),
        *((f"Bob{hidden}", "control") for hidden in (tags("gbeng\x7f"), flag("ustx"))),
        (flag("gbeng")[:-1], "control"),
        (flag("gbeng") + tags("x"), "control"),
        ("a\x1b[2J", "control"),
        ("a\u202e", "control"),
        ("\u0301a", "accent"),
        ("a" + "\u0316" * 9, "accent"),
        ("x" * 25, "24"),
    ],
)
def test_bad_names(name, cause):
    with pytest.raises(InputError, match=cause):
        checked_name(name)


def test_flags_that_a_terminal_draws_alike_do_not_tell_names_apart():
    assert len({name_key(f"Bob {each}") for each in ("🏴", flag("gbeng"), flag("gbsct"))}) == 1


async def test_a_flag_can_be_typed_at_a_terminal(database):
    name = REAL_NAMES[0]
    async with playing(database) as player:
        await player.press("c")
        await player.press(*name, "enter")
        assert player.app.account.name == name


@pytest.mark.parametrize(
    "disguise",
    ["bob", "\uff22ob", "Bob\ufe0f", "B\u200dob", "Bob\u3164", "Bob \u2800", "B\u034fob"],
)
def test_no_name_passes_for_another(disguise, any_database):
    Account.of_visitor(any_database, "first").rename("Bob")
    with pytest.raises(InputError, match="taken"):
        Account.of_visitor(any_database, "second").rename(disguise)
