import csv
import json
import random
import struct
import subprocess
import sys
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_textual.analysis.statistics import statistics_of
from minesweeper_textual.engine import InputError
from minesweeper_textual.formats.bitmap import layout_to_bits
from minesweeper_textual.formats.board_code import board_code_of, decode_board_code
from minesweeper_textual.formats.exchange import load_layout, load_replay, read_replay
from minesweeper_textual.formats.files import decode_name
from minesweeper_textual.formats.mbf import read_mbf, write_mbf
from minesweeper_textual.formats.stored import VERSION, decode_record, encode_record
from tests.support.games import BEGINNER, NOON, SMALL, played_like_a_person, ranks, record_of, won
from tests.support.replays import REPLAYS, as_evf, needs_replays
from tests.support.strategies import layouts

# ms-toollib aborts the process on input that it dislikes.
ORACLE = """
import json, sys, ms_toollib
for path in sys.argv[1:]:
    video = ms_toollib.EvfVideo(path); video.parse(); video.analyse(); video.current_time = 1e8
    print(json.dumps([video.is_completed, video.rtime_ms, video.bbbv, video.bbbv_solved]))
"""


def evf_v4(mode=0):
    """A win on SMALL in 1.5 s, with one event of each other kind along the way."""
    data = struct.pack(">BBBBBHBHH", 4, 0x80, 0x80, 4, 5, 2, 16, mode, 4)
    data += bytes(22) + b"test\0Ada\0\0\0" + b"\0\2id" + layout_to_bits(SMALL) + b"\0\1key\0"
    for wait, x, y in [(0, 8, 8), (200, 0, 48), (200, 32, 0), (100, 32, 0)]:
        if wait == 100:
            data += b"\xff" + (1000).to_bytes(2) + b"\x65\0\0\0" + b"\xc9\0\x27\x10text\0"
        data += struct.pack(">BBhhBBhh", 2, wait, x, y, 3, 0, 0, 0)
    return data + b"\x52\0" + b"\0" + b"\0\2ok"


@needs_replays
def test_real_replays_give_their_known_figures():
    with (REPLAYS / "expected.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert rows
    for row in rows:
        record = load_replay(str(REPLAYS / row["file"])).record
        ours = {
            name: str(v) for name, v in (vars(statistics_of(record)) | vars(record.size)).items()
        }
        expected = {name: value for name, value in row.items() if name not in ("file", "source")}
        assert {name: ours[name] for name in expected} == expected, row["file"]
    assert load_replay(str(REPLAYS / "gbk-name.avf")).player == "无名氏"
    assert load_replay(str(REPLAYS / "v1-gbk-name.rmv")).player == "无名氏"
    with pytest.raises(InputError, match="mines move"):
        load_replay(str(REPLAYS / "v4-mines-move.evf"))


def test_ms_toollib_reads_our_exports_alike(tmp_path):
    records = [played_like_a_person(seed=seed, blunder=0.02) for seed in range(8)]
    records += [
        record_of(SMALL, "o0 f15 q15 f15 o-1 f16 c10 o17 o19"),
        record_of(SMALL, "o0 o16 u h f15 u o15 o17 o19"),
        record_of(SMALL, "o0 f15 c11"),
    ]
    paths = [tmp_path / f"{index}.evf" for index in range(len(records))]
    for path, record in zip(paths, records, strict=True):
        path.write_bytes(as_evf(record))
    lines = subprocess.check_output([sys.executable, "-c", ORACLE, *paths], text=True).splitlines()
    for line, ours in zip(lines, map(statistics_of, records), strict=True):
        completed, time_ms, bbbv, solved = json.loads(line)
        assert (completed, time_ms, bbbv) == (ours.result == "won", ours.time_ms, ours.bbbv)
        assert solved == ours.solved_bbbv or not completed
    assert not any(path.read_bytes()[1] & 0x40 for path in paths)  # the "official" bit


def test_evf_round_trips():
    record = played_like_a_person(seed=3)
    replay = read_replay(as_evf(record))
    assert (replay.player, replay.ended_at, replay.record.layout) == ("无名氏", NOON, record.layout)
    assert [move[:3] for move in replay.record.moves] == [move[:3] for move in record.moves]
    assert not ranks(replay.record)


def test_evf_version_4():
    replay = read_replay(evf_v4())
    assert (replay.player, replay.record.time_ms) == ("Ada", 1500)
    assert statistics_of(replay.record).result == "won"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(50), "not an EVF, RMV, AVF or RAWVF"),
        (b"\x05" + bytes(50), "EVF version 5 is not supported"),
        (b"\x11\x4d\x35" + bytes(50), "MVF replays are not read. Metasweeper can convert"),
        (b"\xef\xbb\xbfRawVF_Version: Rev5", "RAWVF"),
        (b"*rmv\0\x09" + bytes(50), "RMV version 9 is not supported"),
        (evf_v4(mode=10), "mines move"),
        (evf_v4(mode=11), "Chording Recursive"),
    ],
    ids=range(8),
)
def test_a_bad_replay_names_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_replay(data, ".evf")


def samples():
    yield pytest.param(as_evf(played_like_a_person(BEGINNER)), ".evf", id="evf3")
    yield pytest.param(evf_v4(), ".evf", id="evf4")
    for name in ("beginner.avf", "v1-beginner.rmv", "v2-preflags.rmv"):
        data = (REPLAYS / name).read_bytes() if REPLAYS.is_dir() else b""
        yield pytest.param(data, name[-4:], id=name, marks=needs_replays)


@pytest.mark.filterwarnings("ignore:The file says that its time")
@pytest.mark.parametrize(("data", "suffix"), list(samples()))
def test_cut_replays_are_refused_and_mangled_ones_never_crash(data, suffix):
    dice = random.Random(1)
    for length in [*range(60), *dice.choices(range(len(data) - 3), k=100), len(data) - 3]:
        with pytest.raises(InputError):
            read_replay(data[:length], suffix)
    for _ in range(400):
        mangled = bytearray(data)
        for _ in range(dice.randint(1, 4)):
            mangled[dice.randrange(dice.choice([30, 110, len(data)]))] = dice.randrange(256)
        with suppress(InputError):
            record = read_replay(bytes(mangled), suffix).record
            assert decode_record(encode_record(record)) == record


@given(st.binary(max_size=30))
def test_other_readers_refuse_noise_cleanly(noise):
    for read in (read_mbf, decode_record, lambda data: decode_board_code("ms1-" + data.hex())):
        with suppress(InputError):
            assert read(noise)


@given(layouts(side=12, most_mines=143))
def test_layouts_round_trip_through_mbf_and_codes(layout):
    start = layout.size.area // 2
    record = replace(won(), size=layout.size, layout=layout, start=start)
    assert read_mbf(write_mbf(layout)) == layout
    assert decode_board_code(board_code_of(record)) == (layout, record.start)


def test_mbf_puts_the_column_first():
    Path("small.mbf").write_bytes(bytes([5, 4, 0, 2, 1, 3, 3, 3]))
    assert load_layout("small.mbf") == (SMALL, None)


def test_an_expert_code_fits_a_line_and_a_slip_is_caught():
    record = played_like_a_person()
    code = board_code_of(record)
    assert len(code) <= 76
    assert decode_board_code(f" {code[:30]}\n{code[30:]} ") == (record.layout, record.start)
    for bad in (code[:-3], code[:20] + code[20].swapcase() + "x" + code[22:], "ms1-é"):
        with pytest.raises(InputError, match="mistyped"):
            decode_board_code(bad)


@pytest.mark.parametrize(
    ("raw", "name"),
    [
        *((name.encode("gbk"), name) for name in ("无名氏", "王", "陳偉", "Wang Wei(王伟)")),
        *((name.encode("latin-1"), name) for name in ("Müller", "Zé", "Gößmann", "Conceição")),
        *((name.encode(), name) for name in ("王", "Zoë")),
        (b"a\x1b[2J", "a[2J"),
    ],
)
def test_old_names(raw, name):
    assert decode_name(raw) == name


def test_a_stored_record_is_checked_move_by_move():
    fields = json.loads(zlib.decompress(encode_record(won())[1:]))
    fields["cells"][1] = 16  # a mine, yet play goes on
    with pytest.raises(InputError, match="damaged"):
        decode_record(b"\1" + zlib.compress(json.dumps(fields).encode()))
    with pytest.raises(InputError, match="newer release"):
        decode_record(bytes([VERSION + 1]) + encode_record(won())[1:])
