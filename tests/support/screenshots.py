"""Draws screenshots of games in many skins, on cluttered desktops, as a chat would pass them on."""

import random
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageColor, ImageDraw, ImageFont

from minesweeper_textual.art.look import EXPLODED, MINE, Focus, Look
from minesweeper_textual.art.skins import SKINS
from minesweeper_textual.art.surfaces import document, png_of
from minesweeper_textual.art.tiles import tile
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.geometry import LEVELS, BoardSize, neighbours
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.moves import Action, Move
from minesweeper_textual.engine.position import COVERED, FLAG, QUESTION, Position
from minesweeper_textual.solver.generator import lay_mines

SIDE = 96  # Tiles are drawn at this size, and then reduced.
SIZES = (*LEVELS.values(), BoardSize(8, 8, 10), BoardSize(10, 8, 10), BoardSize(18, 14, 48))
CLASSIC = "#0000ff #008000 #ff0000 #000080 #800000 #008080 #000000 #808080"
PASTEL = "#7cc7ff #66c266 #ff7788 #ee88ff #ddaa22 #66cccc #eeeeee #aab0b8"
MATERIAL = "#1976d2 #388e3c #d32f2f #7b1fa2 #e07000 #0097a7 #424242 #757575"

# A flag's cloth and its pole, in hundredths of a tile.
FLAGS = {
    "stand": ((56, 18, 56, 52, 24, 35), (50, 50, 56, 50, 56, 68, 76, 80, 26, 80, 50, 68)),
    "pennant": ((36, 20, 76, 38, 36, 56), (30, 20, 37, 20, 37, 82, 30, 82)),
    "banner": ((34, 22, 74, 22, 74, 54, 34, 54), (28, 20, 35, 20, 35, 82, 28, 82)),
    "swallow": ((34, 22, 78, 22, 64, 38, 78, 54, 34, 54), (28, 18, 34, 18, 34, 80, 28, 80)),
    "leaning": ((36, 20, 78, 28, 44, 56), (30, 21, 36, 20, 50, 80, 44, 81)),
}


@cache
def font(name, size):
    """Aileron comes with Pillow, and Roboto Mono with textual-serve. The rest are the system's."""
    if name == "Aileron":
        return ImageFont.load_default(size)
    if name == "Roboto Mono":
        name = str(files("textual_serve") / "static/fonts/RobotoMono-VariableFont_wght.ttf")
    return ImageFont.truetype(name, size)


def shade(colour, change):
    return tuple(min(max(part + change, 0), 255) for part in ImageColor.getrgb(colour))


@dataclass(frozen=True)
class Skin:
    """Each colour field may hold several colours: two for a chequer, or one for each number."""

    style: str
    covered: str
    floor: str
    line: str
    window: str
    inks: str
    font: str
    height: float = 0.8
    bolder: int = 0
    flag: str = "pennant"
    flag_colours: str = "#e02020 #202020"
    number_floors: str = ""

    def tile(self, shown, is_odd):
        is_closed = shown in (COVERED, FLAG, QUESTION)
        colours = (self.covered if is_closed else self.floor).split()
        colour = "#ff2010" if shown == EXPLODED else colours[is_odd % len(colours)]
        if self.number_floors and 0 < shown < COVERED:
            colour = self.number_floors.split()[shown - 1]
        picture = Image.new("RGB", (SIDE, SIDE), self.line)
        self._ground(draw := ImageDraw.Draw(picture), colour, is_closed)
        if shown == FLAG:
            for points, fill in zip(FLAGS[self.flag], self.flag_colours.split(), strict=True):
                draw.polygon([each * SIDE / 100 for each in points], fill)
        elif shown in (MINE, EXPLODED):
            ink = "black" if sum(ImageColor.getrgb(colour)) > 280 else "white"
            draw.ellipse((26, 26, 70, 70), ink)
            for ends in ((48, 16, 48, 80), (16, 48, 80, 48), (26, 26, 70, 70), (26, 70, 70, 26)):
                draw.line(ends, ink, 5)
        elif shown not in (0, COVERED):
            inks = self.inks.split()
            ink = self.flag_colours.split()[1] if is_closed else inks[(shown - 1) % len(inks)]
            text, face = "?" if is_closed else str(shown), font(self.font, int(SIDE * self.height))
            _, top, _, bottom = face.getbbox(text, anchor="ms")
            place = (SIDE / 2, (SIDE - top - bottom) / 2)
            draw.text(place, text, ink, face, "ms", stroke_width=self.bolder)
        return picture

    def _ground(self, draw, colour, is_closed):
        if self.style == "bevel" and is_closed:
            draw.rectangle((0, 0, SIDE, SIDE), shade(colour, -64))
            draw.polygon((0, 0, SIDE, 0, 0, SIDE), shade(colour, 63))
            draw.rectangle((11, 11, SIDE - 12, SIDE - 12), colour)
        elif self.style == "glossy" and is_closed:
            for y in range(4, SIDE - 3):
                draw.line((4, y, SIDE - 4, y), shade(colour, 30 - y * 60 // SIDE))
        elif self.style == "rounded":
            draw.rounded_rectangle((6, 6, SIDE - 7, SIDE - 7), 12, colour)
        else:
            line = 0 if self.style == "flat" else 5
            draw.rectangle((line, line, SIDE, SIDE), colour)


@dataclass(frozen=True)
class Theme:
    """One of the game's own."""

    name: str

    @property
    def window(self):
        return SKINS[self.name].case

    def tile(self, shown, is_odd, focus=None):
        body = tile(Look(shown, focus=focus), SKINS[self.name], SIDE, SIDE)
        return Image.open(BytesIO(png_of(document(body, SIDE, SIDE)))).convert("RGB")


# The reader was tuned on these.
TUNED = {
    **{name: Theme(name) for name in SKINS},
    "grey": Skin(
        *("bevel", "#c0c0c0", "#c0c0c0", "#808080", "#c0c0c0", CLASSIC, "DejaVuSans-Bold.ttf"),
        flag="stand",
    ),
    "pale": Skin(
        *("bevel", "#e6e6e6", "#dadada", "#999999", "#e6e6e6", CLASSIC, "Aileron"),
        *(0.85, 2, "stand"),
    ),
    "pebbles": Skin(
        *("rounded", "#babdb6", "#dededc", "#f6f5f4", "#f6f5f4", "#2e3436", "DejaVuSans-Bold.ttf"),
        *(0.58, 0, "pennant", "#2e3436 #2e3436"),
        "#ddfac3 #ecedbf #eddab4 #edc38a #f7a1a2 #fea785 #ff7d60 #ff323c",
    ),
    "lawn": Skin(
        *("flat", "#aad751 #a2d149", "#e5c29f #d7b899", "#000000", "#4a752c", MATERIAL, "Aileron"),
        *(0.8, 2, "pennant", "#f23607 #f23607"),
    ),
    "ink": Skin(
        *("ruled", "#9a9a9a", "#ffffff", "#555555", "#ffffff", "#000000", "DejaVuSerif.ttf"),
        flag="banner",
    ),
    "glass": Skin(
        *("glossy", "#4f74d8", "#ccd8ec", "#303850", "#dfe6f2", CLASSIC, "DejaVuSansMono.ttf"),
        flag_colours="#f02020 #ffffff",
    ),
    "night": Skin(
        *("ruled", "#4c545c", "#22262b", "#181a1e", "#22262b", PASTEL, "DejaVuSans.ttf"),
        *(0.7, 0, "banner", "#f75050 #d8e0e8"),
    ),
    "slate": Skin(
        *("bevel", "#4c545c", "#384048", "#1e262e", "#464e56", PASTEL, "NotoSansCJK-Bold.ttc"),
        *(0.8, 1, "stand", "#f75656 #d8e0e8"),
    ),
    "sand": Skin(
        *("bevel", "#d2b98c", "#eadfc4", "#a89468", "#6b5637", CLASSIC, "NotoSerifCJK-Bold.ttc"),
        flag="swallow",
    ),
    "ocean": Skin(
        *("flat", "#4aa3df #3f97d3", "#f2ead3 #e8dfc5", "#000000", "#1d4e73", MATERIAL),
        *("Roboto Mono", 0.75, 2, "leaning"),
    ),
    "candy": Skin(
        *("rounded", "#f08fb4", "#fdf1f5", "#ffffff", "#ffffff", MATERIAL, "NotoSansCJK-Bold.ttc"),
        *(0.7, 0, "swallow", "#ffffff #6a1b3a"),
    ),
    "amber": Skin(
        *("ruled", "#7a5200", "#140d00", "#3d2900", "#000000", "#ffb000", "Roboto Mono"),
        *(0.8, 1, "banner", "#ffe0a0 #ffe0a0"),
    ),
    "jade": Skin(
        *("glossy", "#2f9e6e", "#e4efe6", "#5d7a68", "#f0f0f0", CLASSIC, "NotoSansCJK-Regular.ttc"),
        *(0.8, 1, "leaning", "#ffe14d #10301f"),
    ),
    "charcoal": Skin(
        *("rounded", "#e8a33d", "#33363b", "#212326", "#212326", "#f2f2f2"),
        *("NotoSansCJK-Regular.ttc", 0.7, 1, "pennant", "#212326 #212326"),
    ),
    "paper": Skin(
        *("ruled", "#c9d3e0", "#fbfbf8", "#9aa5b5", "#eef1f5", MATERIAL, "NotoSerifCJK-Bold.ttc"),
        *(0.75, 0, "leaning"),
    ),
}

# These are only for measuring. A skin whose failures have been studied belongs above.
UNSEEN = {
    "plum": Skin(
        *("bevel", "#7d5ba6", "#2a2035", "#120d18", "#3b2d4d", PASTEL, "DejaVuSansMono-Bold.ttf"),
        *(0.75, 0, "swallow", "#ffd23f #ffffff"),
    ),
    "steel": Skin(
        *("bevel", "#a9b4c0", "#c8d0d8", "#76808c", "#e8e8e8", CLASSIC, "Roboto Mono"),
        *(0.85, 3, "leaning"),
    ),
    "wheat": Skin(
        *("flat", "#d9a441 #cc9633", "#f7f3e8 #e9e3d2", "#000000", "#5b3d12", CLASSIC),
        *("NotoSansCJK-Bold.ttc", 0.75, 0, "stand"),
    ),
    "mint": Skin(
        *("rounded", "#4fc3a1", "#eef3f1", "#cfd8d4", "#cfd8d4", "#20302b"),
        *("DejaVuSansCondensed-Bold.ttf", 0.65, 0, "banner", "#ffffff #20302b"),
    ),
    "navy": Skin(
        *("rounded", "#3d5a99", "#18213a", "#0a0e1a", "#0a0e1a", PASTEL, "NotoSansCJK-Regular.ttc"),
        *(0.75, 2, "leaning", "#ff9f1c #ffffff"),
    ),
    "copper": Skin(
        *("glossy", "#b8693d", "#f3e4d4", "#4a2a18", "#2b2b2b", MATERIAL),
        *("DejaVuSerifCondensed-Bold.ttf", 0.75, 0, "pennant", "#ffffff #201008"),
    ),
    "phosphor": Skin(
        *(
            "ruled",
            "#1f7a33",
            "#031005",
            "#0f3d1a",
            "#101010",
            "#55ff77",
            "DejaVuSansCondensed.ttf",
        ),
        *(0.8, 1, "swallow", "#eaffea #eaffea"),
    ),
    "ledger": Skin(
        *("ruled", "#b7c4a8", "#fffdf2", "#6f7a63", "#d8d8d8", CLASSIC, "NotoSerifCJK-Regular.ttc"),
        *(0.8, 2, "stand"),
    ),
}


def played(size, rng, *, is_lost=False):
    """A game some way in, with none, some or all of the mines beside its numbers flagged."""
    layout = lay_mines(size, Mode.OPENING, start := rng.randrange(size.area), rng.getrandbits(32))
    board, around = Board(size, layout), neighbours(size)

    def frontier():
        closed = (cell for cell in range(size.area) if board.cells[cell] == COVERED)
        return [cell for cell in closed if any(board.cells[n] < COVERED for n in around[cell])]

    board.apply(Move(Action.OPEN, start, 0))
    for _ in range(rng.randrange(6)):
        for cell in frontier():
            is_left = board.cells[cell] == COVERED and not board.is_over
            if is_left and cell not in layout.mines and rng.random() < 0.6:
                board.apply(Move(Action.OPEN, cell, 0))
    if board.is_over:
        return played(size, rng, is_lost=is_lost)
    cells, keenness = bytearray(board.cells), rng.choice((0, 0.5, 1))
    for cell in (mines := [cell for cell in frontier() if cell in layout.mines]):
        if rng.random() < keenness:
            cells[cell] = FLAG
    if is_lost:
        for cell in layout.mines:
            cells[cell] = FLAG if cells[cell] == FLAG else MINE
        cells[mines[0]] = EXPLODED
    return Position(size, bytes(cells))


@cache
def _tile(skin, shown, is_odd, side, *focus):
    return skin.tile(shown, is_odd, *focus).resize((side, side), Image.Resampling.BOX)


def window(position, skin, side, cursor=None):
    """The board under a title and two counters."""
    width, margin = position.size.width, side * 3 // 4
    size = (width * side + 2 * margin, (position.size.height + 3) * side + margin)
    draw = ImageDraw.Draw(picture := Image.new("RGB", size, skin.window))
    draw.rectangle((0, 0, size[0], side), "#dcdad5")
    draw.text((margin, 1), "Game  Options  Help", "black", font("Aileron", side * 3 // 4))
    for left, text in ((margin, "038"), (size[0] - margin - 2 * side, "124")):
        draw.rectangle((left, side * 1.3, left + 2 * side, side * 2.6), "black")
        draw.text((left + 2, side * 1.3), text, "red", font("Aileron", side))
    for cell, shown in enumerate(position.cells):
        row, col = divmod(cell, width)
        each = _tile(skin, shown, (row + col) % 2, side, *[Focus.CURSOR] * (cell == cursor))
        picture.paste(each, (margin + col * side, (row + 3) * side))
    return picture


def desktop(size, rng):
    """A wallpaper, with windows of text and ruled tables."""
    wallpaper = Image.frombytes("RGB", (12, 8), rng.randbytes(288))
    draw = ImageDraw.Draw(picture := wallpaper.resize(size, Image.Resampling.BILINEAR))
    for _ in range(3):
        left, top = rng.randrange(size[0]) - 100, rng.randrange(size[1]) - 100
        line, column = rng.randint(15, 26), rng.choice((0, rng.randint(40, 90)))
        paper, ink = rng.choice((("white", "black"), ("#1e1e1e", "#d0d0d0")))
        draw.rectangle((left, top, left + 420, top + 14 * line), paper, "grey")
        for y in range(top, top + 14 * line, line):
            words = "".join(rng.choices("etaoin shrdlu 0123456789", k=58))
            draw.text((left + 4, y + 1), words, ink, font("Aileron", 12))
            if column:
                draw.line((left, y, left + 420, y), "grey")
        for x in range(left, left + 420, column) if column else ():
            draw.line((x, top, x, top + 14 * line), "grey")
    return picture


def saved(picture, quality=None):
    """As a PNG, or as a JPEG of that quality."""
    options = {"format": "JPEG", "quality": quality} if quality else {"format": "PNG"}
    picture.save(file := BytesIO(), compress_level=1, **options)
    return file.getvalue()


def screenshot(skin, seed, *, is_lost=False):
    """A position and its picture, whose cells are from 14 to 48 pixels wide."""
    rng = random.Random(seed)
    position = played(rng.choice(SIZES), rng, is_lost=is_lost)
    pitch = 14 * (48 / 14) ** rng.random() ** 1.5
    side = round(pitch * rng.choice((1, rng.uniform(1, 1.8))))
    has_cursor = isinstance(skin, Theme) and rng.random() < 0.5
    picture = window(
        position, skin, side, rng.randrange(position.size.area) if has_cursor else None
    )
    if rng.random() < 0.6:
        spare = rng.randint(50, 900), rng.randint(50, 500)
        behind = desktop((picture.width + spare[0], picture.height + spare[1]), rng)
        behind.paste(picture, (rng.randrange(spare[0]), rng.randrange(spare[1])))
        picture = behind
    if side != round(pitch):
        method = rng.choice(("BILINEAR", "BICUBIC", "LANCZOS"))
        size = [round(each * pitch / side) for each in picture.size]
        picture = picture.resize(size, Image.Resampling[method])
    return position, saved(picture, rng.choice((None, rng.randint(60, 90), rng.randint(70, 90))))
