import re
from pathlib import Path

from minesweeper_textual.solver import Position, mine_probabilities
from tests.support.commands import minesweeper
from tests.support.games import SMALL
from tests.support.services import posix_only
from tests.support.terminal import Terminal

SYMBOLS = {"blank": ".", "covered": "#", "flagged": "F"}


def spoken(*lines):
    Path("small.txt").write_text(str(SMALL))
    typed = "".join(f"{line}\n" for line in lines)
    return minesweeper("text", "--speech", "--board", "small.txt", stdin=typed).out.splitlines()[4:]


def test_it_says_only_what_changed():
    assert spoken("o 1 1", "f 4 2", "o 4 1", "o 4 1", "c 3 2", "f 4 2", "o 4 4")[:7] == [
        "Opened 15 cells.",
        "Row 4, column 2 is flagged. 1 mine left.",
        "Row 4, column 1 is a 1.",
        "That changed nothing. Row 4, column 1 is a 1.",
        "Row 4, column 3 is a 2.",
        "Row 4, column 2 is covered. 2 mines left.",
        "Row 4, column 4 is a mine.",
    ]


def test_after_a_loss_it_tells_where_the_mines_were():
    row = spoken("o 1 1", "o 4 2", "row 4")[-1]
    assert row.endswith("1 is covered; 2 is mined; 3 is covered; 4 is mined; 5 is covered.")


def test_it_answers_questions_but_not_while_paused():
    _, look, row, col, first, second, status, bad, _, refused = spoken(
        *("o 1 1", "look 4 1", "row 3", "col 2", "next", "next", "status", "row 9", "p", "board")
    )
    assert look == "Row 4, column 1 is covered. Around it: above 1, above right 1, right covered."
    assert row == "Row 3, by column: 1 to 2 are 1; 3 is 2; 4 to 5 are 1."
    assert col == "Column 2, by row: 1 to 2 are blank; 3 is 1; 4 is covered."
    assert [first[:15], second[:15]] == ["Row 3, column 1", "Row 3, column 2"]
    assert status.endswith("2 mines left. 5 cells covered.")
    assert (bad[:22], refused[:19]) == ("The row must be from 1", "The game is paused.")


@posix_only
def test_a_ranked_intermediate_game_is_won_from_its_words_alone():
    def ask(line, ending):
        start = len(game.output)
        game.send(f"{line}\n")
        game.wait_for(lambda: re.search(ending, game.output[start:].decode()))
        return game.output[start:].decode()

    def cells_in(sentence):
        runs = re.findall(r"(\d+)(?: to (\d+) are| is) (\w+)", sentence)
        return "".join(
            SYMBOLS.get(w, w) * (int(last or first) - int(first) + 1) for first, last, w in runs
        )

    options = ("--speech", "--level", "intermediate", "--mode", "no-guess")
    with Terminal("text", *options, emulate=False) as game:
        game.wait_for(lambda: b"256 cells covered" in game.output)
        said, safe = "", [(7, 7)]
        while "You won" not in said:
            said = ask(
                "\n".join([*(f"o {r + 1} {c + 1}" for r, c in safe), "board"]), r"Row 16, by.*\n"
            )
            rows = map(cells_in, re.findall(r"by column: (.*)", said))
            odds = mine_probabilities(Position.parse("\n".join(rows), 40))
            safe = [cell for cell, risk in odds.items() if risk == 0]
        assert "Your first win on Intermediate, no-guess!" in said
        assert "1. hostlogin" in ask("best", "Your best is")
        assert b"#" not in game.output
