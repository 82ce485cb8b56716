from datetime import UTC, datetime
from pathlib import Path

import pytest

from minesweeper_textual.analysis.statistics import statistics_of
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.formats.exchange import read_replay
from tests.support.commands import json_from, minesweeper
from tests.support.games import EXPERT, SMALL, played_like_a_person

WIN = "lc0 lr0 lc15 lr15 lc17 lr17 lc19 lr19"


def rawvf(script=WIN, layout=SMALL, pixels=16, **about):
    """From events such as ``"lc0 lr0 mt"``, each with its cell, half a second apart."""
    lines = [f"{name}: {value}" for name, value in ({"RawVF_Version": "Rev7"} | about).items()]
    lines += ["Board:", str(layout).replace(".", "0"), "Events:"]
    for number, word in enumerate(script.split(), -1):
        row, col = divmod(int(word[2:] or 0), layout.size.width)
        place = f"{col + 1} {row + 1} ({pixels * col + 9} {pixels * row + 9})"
        lines += [
            f"{number / 2:.3f} mv {place}",
            f"{number / 2:.3f} {word[:2]} {place}",
            "closed 1 1",
        ]
    return "\n".join(lines) + "\n"


def read(text):
    return read_replay(text.encode())


def actions(text):
    return " ".join(f"{move.action}{move.cell}" for move in read(text).record.moves)


def test_a_whole_game_with_left_click_chords_and_large_squares():
    ours = played_like_a_person(EXPERT, seed=3)
    kinds = ("r" if move.action is Action.FLAG else "l" for move in ours.moves)
    script = " ".join(f"{k}c{m.cell} {k}r{m.cell}" for k, m in zip(kinds, ours.moves, strict=True))
    text = rawvf(script, ours.layout, 64, SquareSize=64, SuperClick="On", Mode="Classic NG")
    record = read(text).record
    assert [move[:2] for move in record.moves] == [move[:2] for move in ours.moves]
    assert (Action.CHORD in [move.action for move in record.moves], record.mode) == (
        True,
        Mode.NO_GUESS,
    )


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", " \r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("gbk"),
        lambda text: text.replace("Events:\n", "").partition("\n")[2].encode(),
        lambda text: text.replace("1 1 (", "(").replace("00 ", "0 ").encode(),
    ],
)
def test_it_reads_the_same_however_it_was_saved(saved):
    text = rawvf(Level="Custom", Player="扫雷的王小明", Time="3.000", Status="won", BBBV=4)
    replay = read_replay(saved(text))
    assert replay == read(text)
    assert (replay.player, replay.record.time_ms) == ("扫雷的王小明", 3000)


@pytest.mark.parametrize(
    "stamp",
    ["2026-03-04T13:00:03+01:00", "1772625600", "1772625600000", "4.3.2026.12:00:00:0000"],
)
def test_dates(stamp):
    assert read(rawvf(Timestamp=stamp)).ended_at == datetime(2026, 3, 4, 12, 0, 3, tzinfo=UTC)


def test_shift_chords_and_question_marks_can_be_switched():
    assert actions(rawvf("lc0 lr0 rc16 rr16 sc10 lr10")) == "o0 f16 c10"
    twice = "rc16 rr16 rc16 rr16"
    assert actions(rawvf(f"lc0 lr0 {twice} mt {twice}")) == "o0 f16 f16 f16 q16"


def test_rules_that_are_not_stated_are_told_by_the_result():
    chorded = "lc0 lr0 rc16 rr16 lc11 lr11 lc19 lr19"
    assert actions(rawvf(chorded, Status="won")) == "o0 f16 c11 o19"
    assert actions(rawvf(chorded)) == "o0 f16 o11 o19"
    with pytest.raises(InputError, match="leave it unfinished"):
        read(rawvf(chorded, Status="won", SuperClick="Off"))


def test_an_opening_may_clear_a_wrong_flag():
    script = f"rc4 rr4 {WIN}"
    results = [read(rawvf(script, DestructiveOpenings=each)).record for each in ("On", "Off")]
    assert [statistics_of(each).result for each in results] == ["won", "abandoned"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (rawvf(Mode="Cheat (hinted)"), r"cheats \(Cheat \(hinted\)\)"),
        (rawvf(AutoFlag="On", Lives=3, SuperFlag="off"), r"cheats \(Autoflag, Lives: 3\)"),
        (rawvf(Mode="lucky"), r"mines move \(lucky\)"),
        (rawvf(Mode="PVP") + "reset 2 2", r"mines move \(PVP\)"),
        (rawvf() + "Board:\n*0000", "mines move"),
        (rawvf(Mode="Hexagons"), "other rules .*Hexagons"),
        (rawvf(Status="loss"), "not won, but its clicks win it"),
        (rawvf("lc0 lr0") + "won", "leave it unfinished"),
        (rawvf(BBBV=5), "3BV is 5"),
        (rawvf(Time="1.5"), "time is 1.500 s"),
        (rawvf(Width=6), "Width: 6, but its board gives 5"),
        (rawvf(SquareSize=0), "SquareSize cannot be '0'"),
        (rawvf(Time="soon"), "Time cannot be 'soon'"),
        (rawvf()[:-16], "Line 30 is not an event"),
        (rawvf()[:40], "cut short"),
        (rawvf(""), "never opens a cell"),
    ],
    ids=range(16),
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_it_is_reviewed_and_imported_and_a_cheat_costs_no_other_game():
    Path("games").mkdir()
    Path("games/one.rawvf").write_text(rawvf())
    several = (rawvf(), rawvf(Mode="cheat"), rawvf("lc0 lr0 lc16 lr16"))
    Path("games/duel.RAWVF").write_text("".join(f"Description:\n{each}" for each in several))
    assert '"won"' in minesweeper("review", "games/one.rawvf", "--format", "json").out
    _, out, err = minesweeper("import", "games")
    assert (out, "#2: It was played with cheats" in err) == (
        "2 imported, 1 already there, 1 refused.\n",
        True,
    )
    assert {row["result"] for row in json_from("history")} == {"won", "lost"}
