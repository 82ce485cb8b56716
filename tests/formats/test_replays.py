"""Other programs' replays are read as the game that was played, or not at all."""

import subprocess
import sys
from pathlib import Path

import pytest

from minesweeper_textual.analysis.statistics import statistics_of
from minesweeper_textual.engine import InputError
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.formats.exchange import load_replay, load_replays, read_replay
from tests.support.commands import minesweeper
from tests.support.games import BEGINNER, played_like_a_person, won
from tests.support.replays import REPLAYS, as_evf, needs_replays

# ms-toollib aborts the process on input that it dislikes.
CONVERT = """
import time, ms_toollib
from pathlib import Path
run = ms_toollib.Evfs()
for name in "ab":
    video = ms_toollib.EvfVideo(f"{name}.evf"); video.parse(); video.analyse()
    run.push(open(f"{name}.evf", "rb").read(), name, bytes(32))
run.generate_evfs_v0_raw_data(); run.save_evfs_file("run")
for version in (0, 2):
    getattr(video, f"generate_evf_v{version}_raw_data")(); video.save_to_evf_file(f"v{version}")
for file in map(Path, ("run.evfs", "v0.evf", "v2.evf")):
    while not (file.exists() and file.stat().st_size):  # it saves on another thread
        time.sleep(0.01)
"""


def figures(replay):
    ours = statistics_of(replay.record)
    return ours.result, ours.time_ms, ours.bbbv


def changed(name, old, new):
    data = (REPLAYS / name).read_bytes()
    assert old in data
    return data.replace(old, new)


@needs_replays
@pytest.mark.parametrize(
    ("name", "expected"),
    [("starts-on-the-right.avf", ("won", 47_210, 212)), ("converted-win.evf", ("won", 14_520, 24))],
)
def test_files_that_were_misread(name, expected):
    assert figures(load_replay(str(REPLAYS.with_name("cases") / name))) == expected


@needs_replays
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("v1-intermediate.rmv", b"NICK:anony", b"NICK:a:#:#"),
        ("v1-intermediate.rmv", b"NAME:anonymous___", b"NAME:#3BV:1#NF:1#"),
        ("beginner.avf", b"\xd3\xd3\xd6\r", b"\xd3[[|"),
    ],
)
def test_odd_bytes_in_a_header_change_nothing(name, old, new):
    assert read_replay(changed(name, old, new)).record == load_replay(str(REPLAYS / name)).record


@needs_replays
@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("beginner.avf", b"B28T", b"B29T", "3BV is 29, but its mines give 28"),
        ("wasted-clicks-lost.avf", b"|B180", b"|HS|B180", "its clicks hit a mine"),
        ("v1-intermediate.rmv", b"3BV:33", b"3BV:34", "3BV is 34"),
        ("v1-intermediate.rmv", b"\x10\x00\x23\x76", b"\x0f\x00\x23\x76", "its clicks win it"),
    ],
)
def test_a_file_that_disagrees_with_its_clicks_is_refused(name, old, new, words):
    with pytest.raises(InputError, match=words):
        read_replay(changed(name, old, new))


def test_an_evf_is_held_to_its_header():
    data = as_evf(won())
    with pytest.raises(InputError, match="was won, but its clicks leave it unfinished"):
        read_replay(data[:-17] + data[-1:])
    with pytest.warns(UserWarning, match=r"time is 9\.000 s"):
        assert read_replay(data[:12] + (9000).to_bytes(3) + data[15:]).record.time_ms == 3000


@needs_replays
@pytest.mark.parametrize("command", [("review", "--format", "json"), ("import",)])
def test_a_win_whose_stated_time_is_wrong_is_read_with_a_warning(command):
    outcome = minesweeper(*command, REPLAYS.parent / "cases" / "stated-time-is-wrong.avf")
    assert (outcome.status, "wrong.avf: The file says that its time" in outcome.err) == (0, True)


def test_an_evfs_is_refused_at_its_first_bad_entry_and_past_its_limit():
    entry = b"\0" + (15).to_bytes(4) + bytes(15)
    for body, words in ((bytes(1000), "Entry 1 "), (entry * 100_001 + b"\xff", "100,000 games")):
        Path("run.evfs").write_bytes(bytes(3) + body)
        with pytest.raises(InputError, match=words):
            load_replay("run.evfs")


@needs_replays
def test_the_modes_of_rmv_2():
    def in_mode(code):
        return changed(
            "v2-preflags.rmv", b"\0\0\x10\0\x10\0\0", bytes([code]) + b"\0\x10\0\x10\0\0"
        )

    assert [read_replay(in_mode(code)).record.mode for code in (4, 5)] == [
        Mode.OPENING,
        Mode.NO_GUESS,
    ]
    with pytest.raises(InputError, match="Flag Recursive"):
        read_replay(in_mode(12))


def test_old_evf_and_evfs_as_ms_toollib_writes_them():
    for seed, name in enumerate("ab"):
        Path(f"{name}.evf").write_bytes(as_evf(played_like_a_person(BEGINNER, seed)))
    subprocess.run([sys.executable, "-c", CONVERT], check=True, timeout=60)
    first, second = (load_replay(f"{name}.evf") for name in "ab")
    for label, written in ((0, "v0.evf"), (1, "v0.evf"), (0, "v2.evf"), (2, "v2.evf")):
        assert read_replay(bytes([label]) + Path(written).read_bytes()[1:]).record == second.record
    assert list(load_replays("run.evfs")) == [first, second]
    with pytest.raises(InputError, match="holds 2 games"):
        load_replay("run.evfs")
