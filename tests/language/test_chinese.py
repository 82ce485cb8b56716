import re
from pathlib import Path

import pytest
from rich.cells import cell_len

from minesweeper_textual.coach.hints import Coach, HintKind
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.moves import Action, Move
from minesweeper_textual.language import hints
from minesweeper_textual.language.translation import use_language
from minesweeper_textual.play.account import Account
from minesweeper_textual.solver.generator import lay_mines
from tests.support.commands import json_from, minesweeper
from tests.support.games import EXPERT, SMALL, lost, played_like_a_person, store, won
from tests.support.pilot import playing, playing_ranked
from tests.support.services import posix_only
from tests.support.terminal import Terminal

# Names of keys, measures and formats, and the way back for someone who reads no Chinese.
SAME_IN_CHINESE = re.compile(
    r"Ctrl|Shift|Esc|Tab|Home|End|PgUp|PgDn|Del|BV|EVF|MBF|--board|ms1-\S*|Language|English"
)


def english_in(text):
    return re.findall(r"[A-Za-z]{2,}", SAME_IN_CHINESE.sub("", text))


# Each step is some keys, or words to click, and then words that show that it has been painted.
TOUR = [
    ("", "任意翻开"),
    ("?", "数字表示"),
    ("escape 4 0", "宽度必须"),
    ("escape ctrl+p", "查找命令"),
    ("z z", "没有匹配"),
    ("escape m", "错题练习"),
    ("修改按键", "全部重置"),
    ("enter", "请按下"),
    ("escape escape m", "错题练习"),
    ("设置、语言", "问号标记"),
    ("escape m", "错题练习"),
    ("主题", "取消"),
    ("escape m", "错题练习"),
    ("输入雷区代码", "请粘贴"),
    ("x enter", "开头"),
    ("escape c", "名字"),
    ("escape g 0 space p", "已暂停"),
    ("p i", "继续吗"),
    ("y", "请看标出"),
    ("i", "定式"),
    ("o G l", "概率 100%"),
    ("space", "失误"),
    ("e", "ms1-"),
    ("escape v", "是雷"),
    ("?", "时间轴"),
    ("escape t", "可以证明"),
    ("?", "失误前"),
    ("escape i", "是安全的"),
    ("escape escape b", "最长连胜"),
    ("x", "永久删除"),
    ("n ?", "上榜条件"),
    ("escape 3", "还没有上榜"),
    ("escape y", "最新的在前"),
    ("?", "你结束"),
    ("escape s", "败因"),
    ("?", "平均值"),
    ("escape 3", "还没有对局"),
    ("escape escape d", "第一次挑战"),
]


async def test_every_screen_is_in_chinese_and_fits_80x24(database):
    for record in (won(), lost()):
        store(database, record, "小明")
    use_language("zh")
    async with playing_ranked(database, SMALL, name="小明") as player:
        for step, words in TOUR:
            await (player.press(*step.split()) if step.isascii() else player.click_on(step))
            await player.sees(words)
            assert english_in(player.text.replace("zz", "")) == [], player.text
            assert {cell_len(line) for line in player.lines} == {80}
            cut = [each for each in player.app.screen.query("VerticalScroll") if each.max_scroll_y]
            assert cut == [], player.text


def test_hints_are_in_chinese_and_fit_three_lines():
    use_language("zh")
    rules = set()
    for seed in range(4):
        board, near = Board(EXPERT, lay_mines(EXPERT, Mode.NO_GUESS, 93, seed)), 93
        board.apply(Move(Action.OPEN, near))
        while not board.is_over:
            hint = Coach(board.position).hint(near)
            near = hint.cell
            rules.add(hint.rule)
            assert english_in(hints.nudge(hint) + hints.without_marks(hint)) == []
            assert cell_len(hints.headline(hint) + hints.reason(hint)) < 3 * 74
            board.apply(Move(Action.OPEN if hint.kind is HintKind.SAFE else Action.FLAG, near))
    assert len(rules) >= 4


async def test_the_language_changes_without_a_restart_and_is_kept(database):
    async with playing(database) as player:
        for words in ("Menu", "Settings, language", "Language"):
            await player.click_on(words)
        await player.sees("问号标记")
        await player.press("escape")
        await player.sees("任意翻开")
        assert english_in(player.text) == []
    assert Account.at_terminal(database, "Ada").preferences.language == "zh"


@posix_only
@pytest.mark.parametrize(
    ("env", "stored", "words"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "", "初级"),
        ({"LANG": "zh_CN.UTF-8"}, "en", "Beginner"),
        ({"MINESWEEPER_LANGUAGE": "zh"}, "en", "初级"),
        ({"MINESWEEPER_LANGUAGE": "xx"}, "zh", "Beginner"),
    ],
)
def test_the_setting_then_the_preference_then_the_locale(database, env, stored, words):
    account = Account.at_terminal(database, None)
    account.preferences = type(account.preferences)(language=stored)
    account.register()
    with Terminal("text", env=env) as game:
        game.wait_for("9 # #")
        assert words in game.text


def test_what_scripts_read_stays_english_unless_the_setting_says_otherwise(database, monkeypatch):
    store(database, played_like_a_person(seed=1))
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    english = [
        minesweeper("history").out,
        json_from("history"),
        minesweeper("history", "--format", "csv"),
    ]
    assert "Expert opening" in english[0]
    monkeypatch.setenv("MINESWEEPER_LANGUAGE", "zh")
    assert "高级" in minesweeper("history").out
    assert [json_from("history"), minesweeper("history", "--format", "csv")] == english[1:]
    assert minesweeper("text", "--width", 3).err.startswith("错误：自定义大小")


def test_line_play_in_chinese_takes_full_width_input(monkeypatch):
    monkeypatch.setenv("MINESWEEPER_LANGUAGE", "zh")
    Path("small.txt").write_text(str(SMALL))
    out = minesweeper(
        "text", "--board", "small.txt", stdin="ｏ　１，１\nｉ\n？\nｐ\nｐ\nＯ ４、２\nｏ ９\n"
    ).out
    assert ("1-2-1 定式" in out, "踩雷了" in out, english_in(out)) == (True, True, [])
