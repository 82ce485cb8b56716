"""Sentences on where a game's time went. They claim only what its record shows."""

from minesweeper_textual.analysis.speed import Hesitation, Speed, Waste
from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.language.labels import listed
from minesweeper_textual.language.translation import gettext_noop, sentences, tr, trn

_WORTH_SAYING_MS = 300
_WASTES = {
    Waste.UNUSED_FLAG: gettext_noop("flags that no chord used: {count}"),
    Waste.CHORD: gettext_noop("idle chords: {count}"),
    Waste.LEFT: gettext_noop("idle left clicks: {count}"),
    Waste.RIGHT: gettext_noop("idle right clicks: {count}"),
}


def clicks_and_zini(speed: Speed, result: Result) -> str:
    if result is Result.WON:
        message = gettext_noop(
            "Clicks: {clicks}, beside a ZiNi of {zini} (what a good flagger needs)"
        )
    else:
        message = gettext_noop("Clicks: {clicks}. The whole board has a ZiNi of {zini}")
    return tr(message, clicks=speed.clicks, zini=speed.zini)


def waste(speed: Speed) -> str:
    if not speed.wasted:
        return tr("Wasted clicks: none")
    kinds = [tr(words, count=n) for kind, words in _WASTES.items() if (n := speed.wasted[kind])]
    return tr("Wasted clicks: {count} ({kinds})", count=speed.wasted.total(), kinds=listed(kinds))


def hesitation(each: Hesitation, place: int) -> str:
    return tr(
        "Pause {place}: {length:.1f} s, {lost:.1f} s over your pace.",
        place=place,
        length=each.length_ms / 1000,
        lost=each.lost_ms / 1000,
    )


def advice(speed: Speed) -> str:
    """What would save the most, and then what would save the next most."""
    stakes = [(speed.hesitated_ms, _on_pauses(speed)), (speed.wasted_ms, _on_clicks(speed))]
    told = [words for stake, words in sorted(stakes, reverse=True) if stake >= _WORTH_SAYING_MS]
    return sentences(*told) or tr("No pause or wasted click cost you much: the pace was even.")


def _on_pauses(speed: Speed) -> str:
    count, figures = len(speed.hesitations), {"lost": speed.hesitated_ms / 1000}
    if 2 * speed.easy_hesitations <= count:
        return trn(
            "Cut out {n} pause to save {lost:.1f} s.",
            "Cut out {n} pauses to save {lost:.1f} s.",
            count,
            **figures,
        )
    return trn(
        "Cut out {n} pause to save {lost:.1f} s; it came before a move that single numbers prove.",
        "Cut out {n} pauses to save {lost:.1f} s; {easy} came before moves that single numbers"
        " prove.",
        count,
        easy=speed.easy_hesitations,
        **figures,
    )


def _on_clicks(speed: Speed) -> str:
    return trn(
        "Drop {n} wasted click to save about {lost:.1f} s.",
        "Drop {n} wasted clicks to save about {lost:.1f} s.",
        speed.wasted.total(),
        lost=speed.wasted_ms / 1000,
    )
