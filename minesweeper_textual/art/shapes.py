"""Symbols, as SVG in a box of 100 by 100. Letters and digits are strokes, and need no font."""

from math import cos, radians, sin

from minesweeper_textual.art.palettes import BLACK, WHITE, mixed

_ROUND = {
    "0": "M50 24c-12 0-16 11-16 26s4 26 16 26 16-11 16-26-4-26-16-26z",
    "1": "M37 35l15-11v52M37 76h28",
    "2": "M34 37c1-8 7-13 16-13s15 6 15 14c0 13-17 22-30 38h32",
    "3": "M35 32c3-5 8-8 15-8 8 0 14 5 14 12s-6 12-16 12c11 0 18 5 18 14s-7 14-17 14"
    "c-7 0-13-3-16-9",
    "4": "M59 76V24h-3L30 62h40",
    "5": "M64 24H39l-3 24c4-3 8-5 14-5 10 0 16 7 16 16s-7 17-17 17c-7 0-12-3-15-8",
    "6": "M62 28c-3-3-7-4-11-4-11 0-17 11-17 28 0 16 6 24 16 24s16-7 16-16-6-16-15-16"
    "c-8 0-15 5-17 13",
    "7": "M33 24h34c-10 14-18 32-21 52",
    "8": "M50 48c-9 0-14-5-14-12s6-12 14-12 14 5 14 12-5 12-14 12-16 5-16 14 7 14 16 14"
    " 16-5 16-14-6-14-16-14z",
    "9": "M38 72c3 3 7 4 11 4 11 0 17-11 17-28 0-16-6-24-16-24s-16 7-16 16 6 16 15 16"
    "c8 0 15-5 17-13",
    "A": "M31 76l19-52 19 52M39 60h22",
    "B": "M36 24v52h16c9 0 14-6 14-14s-6-14-15-14H36h13c8 0 13-5 13-12s-5-12-13-12z",
    "C": "M66 32c-3-5-8-8-14-8-12 0-19 11-19 26s7 26 19 26c6 0 11-3 14-8",
    "D": "M35 24v52h11c14 0 21-10 21-26s-7-26-21-26z",
    "?": "M35 35c1-8 7-12 15-12s15 5 15 12c0 11-15 11-15 22M50 78v.1",
    "-": "M37 52h26",
    "✓": "M28 52l15 16 29-35",
    "✗": "M27 27l46 46M73 27L27 73",
    "‖": "M39 30v40M61 30v40",
    "▶": "M40 32v36l28-18z",
    "<": "M58 30L38 50l20 20",
}
_SQUARE = {
    "1": "M38 35l11-9h3v48M35 75h32",
    "2": "M28 32l7-7h29l8 7v9L28 68v7h44",
    "3": "M28 25h36l8 7v10l-8 8H46h18l8 8v10l-8 7H28",
    "4": "M40 25L28 50h46M64 25v50",
    "5": "M72 25H28v24h36l8 8v11l-8 7H28",
    "6": "M66 25H36l-8 7v36l8 7h28l8-7V57l-8-8H30",
    "7": "M28 25h44v9L52 75",
    "8": "M36 25h28l8 7v10l-8 8 8 8v10l-8 7H36l-8-7V58l8-8-8-8V32zM36 50h28",
}
_SEGMENTS = {
    "a": "M27 6h46L61 19H39z",
    "b": "M76 8v40l-13-7V22z",
    "c": "M76 52v40L63 78V59z",
    "d": "M27 94h46L61 81H39z",
    "e": "M24 52v40l13-14V59z",
    "f": "M24 8v40l13-7V22z",
    "g": "M27 50l11-6h24l11 6-11 6H38z",
}
_LIT = {"0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg", "5": "acdfg"}
_LIT |= {"6": "acdefg", "7": "abc", "8": "abcdefg", "9": "abcdfg", "-": "g"}
_INK, _YELLOW = "#3a2a00", "#ffd43b"
_SMILE = "M33 60q17 18 34 0"


def placed(shape: str, x: float, y: float, side: float) -> str:
    """With its box that wide, and centred on a point."""
    move = f"translate({x - side / 2:.1f} {y - side / 2:.1f}) scale({side / 100:.3f})"
    return f'<g transform="{move}">{shape}</g>'


def stroke(path: str, colour: str, width: float) -> str:
    ends = 'stroke-linecap="round" stroke-linejoin="round"'
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" {ends}/>'


def fill(path: str, colour: str) -> str:
    return f'<path d="{path}" fill="{colour}"/>'


def disc(x: float, y: float, radius: float, colour: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>'


def glyph(character: str, colour: str, *, is_square: bool = False) -> str:
    if is_square and character in _SQUARE:
        return (
            stroke(_SQUARE[character], colour, 14)
            .replace("round", "square", 1)
            .replace("round", "bevel")
        )
    return stroke(_ROUND[character], colour, 13)


def lit_segments(character: str, colour: str) -> str:
    dark = mixed(colour, BLACK, 0.84)
    return "".join(
        fill(_SEGMENTS[at], colour if at in _LIT[character] else dark) for at in _SEGMENTS
    )


def flag(cloth: str, pole: str, *, is_square: bool = False) -> str:
    if is_square:
        return fill("M50 46h7v20h11v7h9v9H25v-9h11v-7h14z", pole) + fill("M57 17v36L23 35z", cloth)
    return (
        fill("M38 17c14 1 24 9 41 17-15 7-27 15-41 19z", cloth)
        + fill("M38 38c14 1 27-2 41-4-15 7-27 15-41 19z", mixed(cloth, BLACK, 0.16))
        + stroke("M37 19v56", pole, 7)
        + stroke("M27 78h26", pole, 8)
    )


def mine(colour: str = "#14171c", shine: str = WHITE) -> str:
    spikes = "".join(
        f"M{50 - reach * cos(turn):.0f} {50 - reach * sin(turn):.0f}"
        f"L{50 + reach * cos(turn):.0f} {50 + reach * sin(turn):.0f}"
        for turn, reach in zip(map(radians, range(0, 180, 45)), (33, 30) * 2, strict=True)
    )
    return stroke(spikes, colour, 7) + disc(50, 50, 24, colour) + disc(42, 42, 6, shine)


def burst(colour: str) -> str:
    points = ((radians(turn), 30 if turn % 45 else 47) for turn in (22.5 * n for n in range(16)))
    corners = (
        f"{50 + reach * cos(turn + 0.39):.0f} {50 + reach * sin(turn + 0.39):.0f}"
        for turn, reach in points
    )
    return fill(f"M{'L'.join(corners)}z", colour)


def target(colour: str) -> str:
    ring = f'<circle cx="50" cy="50" r="24" fill="none" stroke="{colour}" stroke-width="9"/>'
    return ring + disc(50, 50, 10, colour)


def face(mood: str) -> str:
    """``calm``, ``anxious``, ``won`` or ``lost``."""
    features = {
        "calm": disc(37, 41, 5.5, _INK) + disc(63, 41, 5.5, _INK) + stroke(_SMILE, _INK, 5.5),
        "anxious": disc(36, 39, 7, _INK) + disc(64, 39, 7, _INK) + disc(50, 67, 10, _INK),
        "won": fill(
            "M13 34h74v6h-4c0 11-5 16-14 16s-15-5-16-15h-6c-1 10-7 15-16 15s-14-5-14-16h-4z", BLACK
        )
        + stroke("M35 66q16 13 31-2", _INK, 5.5),
        "lost": stroke(
            "M30 34l13 13m0-13L30 47m27-13l13 13m0-13L57 47M35 72q15-15 30 0", _INK, 5.5
        ),
    }
    return disc(50, 50, 44, _INK) + disc(50, 50, 41, _YELLOW) + features[mood]
