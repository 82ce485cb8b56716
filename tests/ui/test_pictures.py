"""The real program, in terminals whose answers are scripted."""

import os
import re
import signal
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

from minesweeper_textual.art import tiles
from minesweeper_textual.art.look import Focus, Look, Mark
from minesweeper_textual.art.skins import SKINS
from minesweeper_textual.art.surfaces import document, png_of
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.ui.terminal.abilities import ANSWER, Abilities
from minesweeper_textual.ui.terminal.sixel import encode_part
from tests.support.commands import minesweeper
from tests.support.games import store, won
from tests.support.services import posix_only
from tests.support.terminal import KITTY, RIGHT, XTERM, Terminal, answers_of

pytestmark = [posix_only, pytest.mark.slow]
PLACEHOLDER, SIXEL = "\U0010eeee".encode(), b"\x1bP9;1q"


def quiet(game):
    """What it sends until it has nothing more to say."""
    start = len(game.output)
    game.read(10)
    while game.read(0.25):
        continue
    return game.output[start:]


def picture_of(look, theme="dark", side=40):
    svg = document(tiles.tile(look, SKINS[theme], side, side), side, side)
    return png_of(svg)


@pytest.mark.parametrize(
    ("answers", "wanted", "outlet"),
    [
        (KITTY, "auto", "Kitty"),
        (answers_of("ghostty 1.1.3", has_kitty=True), "auto", "Kitty"),
        (answers_of("kitty(0.26.5)", has_kitty=True), "auto", "NoneType"),
        (answers_of("WezTerm 20240203", "65;4;6", has_kitty=True), "auto", "NoneType"),
        (answers_of("foot(1.13.1)", "62;4;22"), "auto", "Sixel"),
        (answers_of("XTerm(379)"), "auto", "NoneType"),
        (answers_of("XTerm(379)", "63;4", cell=""), "auto", "NoneType"),
        (answers_of("Konsole 22.12.3", "62;1;4", "17;8"), "auto", "NoneType"),
        (answers_of("Konsole 22.12.3", "62;1;4", "17;8"), "sixel", "Sixel"),
        (answers_of("Zellij(4301)", "62;4"), "auto", "NoneType"),
        (answers_of("xterm.js(6.0.0)", "62;4;9;22"), "auto", "NoneType"),
        (answers_of("iTerm2 3.6.0", "64;4"), "auto", "NoneType"),
        (answers_of(attributes="61;4;6;7"), "auto", "NoneType"),  # Windows Terminal
        ({"own": "\x1bP>|Zellij(4301)\x1b\\"} | XTERM, "auto", "NoneType"),
        ({"own": "\x1bP>|tmux 3.4\x1b\\"} | KITTY, "auto", "NoneType"),
        (answers_of("tmux 3.4"), "kitty", "Kitty"),
        (XTERM, "auto", "Sixel"),
        (answers_of(attributes="62;4", cell=""), "auto", "NoneType"),
        (answers_of(attributes="4;6;44"), "auto", "NoneType"),
        (answers_of("tmux 3.4", "1;2;4"), "auto", "NoneType"),
        (KITTY, "off", "NoneType"),
        (KITTY, "sixel", "Sixel"),
        ({}, "kitty", "Kitty"),
        ({}, "auto", "NoneType"),
    ],
)
def test_the_choice_of_outlet(answers, wanted, outlet):
    abilities = Abilities()
    for reply in filter(None, answers.values()):
        abilities.hear(ANSWER.fullmatch(reply))
    assert type(abilities.outlet(wanted, is_browser=False)).__name__ == outlet


@pytest.mark.parametrize(
    ("answers", "arguments", "env", "sent"),
    [
        (XTERM, [], {}, [SIXEL]),
        (KITTY, ["--ascii", "--graphics", "kitty"], {}, []),
        (KITTY, [], {"NO_COLOR": "1"}, []),
        (KITTY, [], {"MINESWEEPER_GRAPHICS": "Off"}, []),
        ({}, ["--graphics", "sixel"], {"MINESWEEPER_GRAPHICS": "off"}, [SIXEL]),
        ({}, [], {"TERM": "xterm-kitty"}, []),
        (XTERM, [], {"STY": "1.pts-0"}, []),
        (KITTY, [], {"TERM": "tmux-256color"}, []),
    ],
)
def test_what_overrides_the_answers(answers, arguments, env, sent):
    with Terminal(*arguments, answers=answers, env=env) as game:
        game.wait_for(lambda: "q Quit" in game.text and all(each in game.output for each in sent))
        game.send("?")
        game.wait_for("Open every cell")
    assert [each for each in (PLACEHOLDER, SIXEL) if each in game.output] == sent


def test_a_bad_value_is_named(monkeypatch):
    assert minesweeper("--graphics", "vga").status == 2
    monkeypatch.setenv("MINESWEEPER_GRAPHICS", "vga")
    outcome = minesweeper("learn")
    assert (outcome.status, "MINESWEEPER_GRAPHICS must be" in outcome.err) == (2, True)
    assert minesweeper("scores").status == 0


def test_kitty_gets_little_for_a_move_new_pictures_for_a_font_and_none_at_the_end():
    def sizes(output):
        uploads = re.findall(rb"\x1b_Ga=T,[^;]*c=4,r=2,[^;]*m=0;([^\x1b]*)", output)
        return {Image.open(BytesIO(b64decode(each))).size for each in uploads}

    with Terminal("--level", "expert", answers=KITTY, size=(140, 44)) as game:
        game.wait_for(lambda: PLACEHOLDER in game.output and Path("games.db").exists())
        game.send(RIGHT)
        quiet(game)
        game.send(RIGHT)
        assert 0 < len(quiet(game)) < 500
        assert sizes(game.output) == {(40, 40)}
        game._answers["\x1b[16t"] = "\x1b[6;30;15t"
        game.process.send_signal(signal.SIGWINCH)
        game.wait_for(lambda: (60, 60) in sizes(game.output))
        game.send("q")
        game.wait_for_exit()
    made, freed = (
        re.findall(rb"a=%b,[^;\x1b]*i=(\d+)" % kind, game.output) for kind in (b"T", b"d")
    )
    assert sorted(made) == sorted(freed)


@pytest.mark.parametrize("sign", ["focus", "resize"])
def test_in_tmux_kitty_gets_every_picture_again_when_the_window_comes_back(sign):
    def uploaded(output):
        return {int(each) for each in re.findall(rb"tmux;\x1b\x1b_Ga=T,[^;]*i=(\d+)", output)}

    def shown(output):
        colours = re.findall(rb"38;2;(\d+);(\d+);(\d+)m" + PLACEHOLDER, output)
        return {int.from_bytes(bytes(map(int, each))) for each in colours}

    with Terminal("--graphics", "kitty", answers=answers_of("tmux 3.3a")) as game:
        game.wait_for(lambda: uploaded(game.output) and Path("games.db").exists())
        game.send(RIGHT)
        quiet(game)
        if sign == "focus":
            game.send("\x1b[O\x1b[I")
        else:
            game.process.send_signal(signal.SIGWINCH)
        again = quiet(game)
        assert len(shown(again)) > 5
        assert shown(again) == uploaded(again)


@pytest.mark.parametrize("colorterm", ["truecolor", ""])
def test_no_sixel_has_a_transparent_pixel(colorterm):
    with Terminal(answers=XTERM, env={"COLORTERM": colorterm}) as game:
        game.wait_for(lambda: SIXEL in game.output)
        game.send(RIGHT)
        quiet(game)
    strips = set(re.findall(r"\x1bP9;1q[^\x1b]*\x1b\\", game.output.decode()))
    assert {decoded(each)[0].getchannel("A").getextrema() for each in strips} == {(255, 255)}


def test_a_late_answer_brings_pictures_and_plays_no_move():
    with Terminal() as game:
        game.wait_for("q Quit")
        game.send("".join(XTERM.values()))
        game.wait_for(lambda: SIXEL in game.output)
        game.wait_for("Open any cell")


def tile_strips(output):
    """The place and the sixel of each strip of a tile, in the frames that have arrived whole."""
    whole_frames = re.match(rb"(?s)(.*\x1b\[0m\x1b\[\d+;\d+H)?", output)[0]
    return re.findall(rb'\[(\d+;\d+)H\x1b\[[\d;]*m\x1bP9;1q"1;1;60;20([^\x1b]*)', whole_frames)


def test_nothing_that_is_sent_depends_on_the_hidden_mines():
    def play(bottom, database_name):
        Path("board.txt").write_text(f".....\n.....\n.....\n{bottom}")
        environment = {"MINESWEEPER_DATABASE_URL": f"sqlite:///{database_name}"}
        with Terminal("--board", "board.txt", answers=XTERM, env=environment) as game:
            boards = [{}]
            # Each key waits for its frame, since a busy game draws several keys in one.
            for key in ("", *"g0 Gflf"):
                game.send(key)
                game.wait_for(lambda: dict(tile_strips(game.output)) != boards[-1])
                boards.append(dict(tile_strips(game.output)))
            game.send("?")
            game.wait_for("Open every cell")
        return boards, set(tile_strips(game.output))

    assert play(".*.*.\n*....", "first.db") == play(".*.*.\n...*.", "second.db")


def test_after_any_screens_what_was_dropped_was_really_unchanged(database):
    store(database, won(), "王小明 👍🏽 Anna")
    with Terminal("--seed", 1, "--width", 5, "--height", 4, "--mines", 2) as game:
        game.wait_for("Anna")
        for keys, words in (
            ("m", "Back to the game"),
            ("b", "Efficiency"),
            ("\x1b", "This sitting"),
            ("?", "Open every cell"),
            ("?", lambda: "Open every cell" not in game.text),
        ):
            game.send(keys)
            game.wait_for(words)
            while game.read(0.8):
                continue
            before = game.lines
            game.screen.reset()
            os.kill(game.process.pid, signal.SIGCONT)  # which repaints everything
            quiet(game)
            assert game.lines == before


@pytest.mark.parametrize("name", ["👍🏽 Anna", "👩\u200d💻 Alice", "राहुल शर्मा Rai"])
def test_a_name_that_terminals_make_wider_keeps_its_end(database, name):
    store(database, won(), name)
    with Terminal("--width", 5, "--height", 4, "--mines", 2) as game:
        for keys, words in (("", "3.000"), ("b", "3BV/s")):
            game.send(keys)
            game.wait_for(lambda words=words: words in game.text and "3.000" in game.text)
            last_write = game.output.decode().rpartition(name)[2].split("\x1b[0m")[0]
            [row] = [y for y, line in enumerate(game.lines, 1) if "3.000" in line]
            assert name.encode() in game.output
            assert f"\x1b[{row};" not in last_write


def decoded(sixel):
    width, height, body = re.fullmatch(r'\x1bP9;1q"1;1;(\d+);(\d+)(.*)\x1b\\', sixel).groups()
    image, palette = Image.new("RGBA", (int(width), int(height))), {}
    for number, *colour in re.findall(r"#(\d+);2;(\d+);(\d+);(\d+)", body):
        palette[number] = tuple(round(2.55 * int(each)) for each in colour)
    for band, passes in enumerate(re.sub(r"#\d+;2;\d+;\d+;\d+", "", body).split("-")):
        for number, text in re.findall(r"#(\d+)([^$]*)", passes):
            for x, bits in enumerate(re.sub(r"!(\d+)(.)", lambda run: run[2] * int(run[1]), text)):
                for down in (down for down in range(6) if (ord(bits) - 63) >> down & 1):
                    image.putpixel((x, 6 * band + down), palette[number])
    return image, len(palette)


@pytest.mark.parametrize("shown", [3, COVERED + 1])
def test_a_sixel_is_its_picture_in_16_colours(shown):
    png = picture_of(Look(shown), side=38)
    image, colours = decoded(encode_part(png, (0, 0.5, 1, 1))[0])
    wanted = Image.open(BytesIO(png)).convert("RGB").crop((0, 19, 38, 38))
    assert colours <= 16
    assert max(ImageStat.Stat(ImageChops.difference(image.convert("RGB"), wanted)).mean) < 4


@pytest.mark.parametrize("theme", SKINS)
def test_every_state_has_a_picture_of_its_own_even_in_grey(theme):
    on_numbers = (Mark.NUMBER, Mark.CONFLICT)
    looks = [Look(shown) for shown in range(15)] + [Look(COVERED, percent=risk) for risk in (7, 8)]
    looks += [Look(COVERED, focus=focus) for focus in (Focus.CURSOR, Focus.HOVER)]
    looks += [Look(COVERED, mark=mark) for mark in Mark if mark not in on_numbers]
    looks += [Look(3, mark=Mark.CONFLICT, tag="✗")]
    looks += [Look(3, mark=Mark.NUMBER, tag=letter) for letter in "ABCD"]
    greys = {Image.open(BytesIO(picture_of(look, theme))).convert("L").tobytes() for look in looks}
    assert len(greys) == len(looks)
