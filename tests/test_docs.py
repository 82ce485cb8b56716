import doctest
import re

from minesweeper_textual import engine, solver
from minesweeper_textual.cli import minesweeper
from tests.support.services import ROOT

DOCS = ROOT / "docs"


def test_the_api_examples_run():
    results = doctest.testfile(str(DOCS / "api.md"), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 0) == (0, True)


def test_every_public_name_command_and_option_is_documented():
    api, commands = ((DOCS / name).read_text("utf-8") for name in ("api.md", "commands.md"))
    assert [name for name in engine.__all__ + solver.__all__ if f"| `{name}" not in api] == []
    for name, command in minesweeper.commands.items():
        assert f"`minesweeper {name} " in commands
        options = [option for parameter in command.params for option in parameter.opts]
        assert [option for option in options if option[0] == "-" and option not in commands] == []


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *DOCS.glob("*.md")]:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
