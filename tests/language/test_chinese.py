import re
from pathlib import Path
from random import Random

import pytest
from rich.cells import cell_len
from textual.content import Content

from minesweeper_textual.coach.examples import example_of
from minesweeper_textual.coach.exercises import fresh_exercise
from minesweeper_textual.coach.explainer import Explainer
from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.language import steps
from minesweeper_textual.language.lessons import idea_of
from minesweeper_textual.language.translation import use_language
from minesweeper_textual.play.account import Account
from minesweeper_textual.ui.look.text import wrapped
from tests.support.commands import json_from, minesweeper
from tests.support.games import SMALL, lost, played_like_a_person, store, won
from tests.support.pilot import playing, playing_ranked
from tests.support.services import posix_only
from tests.support.terminal import Terminal

# Names of keys, measures and formats, and the way back for someone who reads no Chinese.
SAME_IN_CHINESE = re.compile(
    r"Ctrl|Shift|Esc|Tab|Home|End|PgUp|PgDn|Del|BV|EVF|MBF|ZiNi|IOE|UTC|--board|ms1-\S*|Language|English"
    r"|minesweeper( --race| serve --host)|\b[B-Z]{5}\b"
)


def english_in(text):
    return re.findall(r"[A-Za-z]{2,}", SAME_IN_CHINESE.sub("", text))


# Each step is some keys, or words to click, and then words that show that it has been painted.
TOUR = [
    ("", "任意翻开"),
    ("?", "数字表示"),
    ("escape 4 0", "宽度必须"),
    ("escape ctrl+p", "查找命令"),
    ("x x x", "没有匹配"),
    ("escape m", "其他雷区"),
    ("设置、语言", "问号标记"),
    ("修改按键", "全部重置"),
    ("enter", "请按下"),
    ("escape escape m", "其他雷区"),
    ("主题", "取消"),
    ("escape m", "其他雷区"),
    ("其他雷区", "分级无猜"),
    ("分级无猜", "不限难度"),
    ("escape m end up up enter", "分级无猜"),
    ("输入雷区代码", "请粘贴"),
    ("x enter", "开头"),
    ("escape c", "名字"),
    ("escape g 0 space p", "已暂停"),
    ("p i", "继续吗"),
    ("y", "请看标出"),
    ("i", "阴影格"),
    ("a", "从两边"),
    ("n", "连续答对"),
    ("escape t", "已学会"),
    ("?", "每一课"),
    ("escape enter", "藏着雷"),
    ("escape escape z", "尚未作答"),
    ("n", "答错一题"),
    ("escape A", "还没有人冲刺"),
    ("escape X", "可以证明"),
    ("escape escape", "阴影格"),
    ("o G l", "概率 100%"),
    ("space", "本可以推出"),
    ("e", "ms1-"),
    ("escape v", "失误"),
    ("?", "时间轴"),
    ("escape s", "多余的点击"),
    ("?", "停顿指"),
    ("escape escape r", "可以证明"),
    ("?", "供学习的局面"),
    ("escape i . . . .", "列安全"),
    ("escape escape b", "效率"),
    ("x", "永久删除"),
    ("n ?", "上榜条件"),
    ("escape 3", "还没有上榜"),
    ("escape y", "效率"),
    ("?", "你结束"),
    ("escape s 4", "败因"),
    ("?", "选一个点"),
    ("escape 3", "还没有对局"),
    ("tab 5", "还没有人"),
    ("D", "最长连胜"),
    ("?", "过去的雷区"),
    ("escape y", "效率"),
    ("V down V", "不相上下"),
    ("?", "共用一个时钟"),
    ("escape escape escape m", "其他雷区"),
    ("比赛", "同时进行"),
    ("enter", "轮数"),
    ("enter", "1 位玩家"),
    ("?", "每胜过一名"),
    ("escape E", "目前的排名"),
    ("n", "大厅"),
    ("n", "秒后开始"),
    ("?", "没有提示"),
    ("escape", "共 1 人"),
    ("escape", "放弃本轮"),
    ("y", "轮后的排名"),
    ("escape", "错过"),
    ("y", "你输了"),
    ("d", "第一次挑战"),
    ("U", "动态"),
    ("?", "俱乐部一览"),
    ("escape z", "冲刺"),
    ("Y", "下一步"),
    ("escape n", "可以证明"),
]


@pytest.mark.slow
async def test_every_screen_is_in_chinese_and_fits_80x24(database):
    for record in (won(), lost()):
        store(database, record, "小明")
    use_language("zh")
    async with playing_ranked(database, SMALL, name="小明") as player:
        for step, words in TOUR:
            player.wait()
            await (player.press(*step.split()) if step.isascii() else player.click_on(step))
            await player.sees(words)
            assert english_in(player.text.replace("xxx", "")) == [], player.text
            assert {cell_len(line) for line in player.lines} == {80}
            # The help and the palette may scroll.
            may_scroll = set(player.app.screen.query(".page, _List"))
            boxes = set(player.app.screen.query("VerticalScroll")) - may_scroll
            cut = [each for each in boxes if each.region and each.max_scroll_y]
            assert cut == [], player.text


@pytest.mark.parametrize("pattern", Pattern)
def test_lessons_and_their_steps_are_in_chinese_and_fit_three_lines(pattern):
    use_language("zh")
    exercise = fresh_exercise(pattern, Random(0))
    for explanation in (example_of(pattern)[1], Explainer(exercise.position).next_move(0)):
        assert english_in(" ".join([idea_of(pattern), *steps.in_lines(explanation)])) == []
        for index in range(len(explanation.steps)):
            words = steps.sentence(explanation, index) + steps.headline(explanation)
            assert cell_len(words) < 3 * 70


async def test_the_language_changes_without_a_restart_and_is_kept(database):
    async with playing(database, name="小明") as player:
        for words in ("Menu", "Settings/language", "Language"):
            await player.click_on(words)
        await player.sees("问号标记")
        await player.press("escape")
        await player.sees("任意翻开")
        assert english_in(player.text) == []
    assert Account.at_terminal(database, "小明").preferences.language == "zh"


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
    assert "Expert, clear start" in english[0]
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
    assert ("相关数字" in out, "踩雷了" in out, english_in(out)) == (True, True, [])


@pytest.mark.parametrize(
    ("width", "lines"),
    [
        (21, ["胜利！用时 6.247 秒。", "请留下名字（可改）"]),
        (19, ["胜利！用时 6.247", "秒。请留下名字（可", "改）"]),
        (16, ["胜利！用时 6.247", "秒。请留下名字", "（可改）"]),
    ],
)
def test_chinese_fills_each_line_and_keeps_numbers_and_punctuation_whole(width, lines):
    text = Content("胜利！用时 6.247 秒。请留下名字（可改）")
    assert [line.plain for line in wrapped(text, width)] == lines
