"""Options that more than one command shares."""

import pytest

from tests.support.commands import minesweeper
from tests.support.games import store, won


@pytest.mark.parametrize(("group", "command"), [("players", "list"), ("club", "show")])
def test_a_format_counts_before_a_commands_name_too(database, group, command):
    store(database, won())
    assert minesweeper(group, "--format", "json", command).out == (
        minesweeper(group, command, "--format", "json").out
    )
