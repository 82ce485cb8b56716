"""Encodes a picture as sixel, in the 16 colours that every such terminal has."""

import re
from io import BytesIO

from PIL import Image

_COLOURS = 16
_CLEAR = 255
_REPEATS = re.compile(r"(.)\1{3,}")
_AS_TEXT = bytes((63 + bits) % 256 for bits in range(256))

_Colour = tuple[int, ...]


def encode_part(
    png: bytes, part: tuple[float, float, float, float], ground: _Colour | None = None
) -> tuple[str, bool]:
    """``part`` is a box, in shares of the whole. Also returns whether it is opaque.

    It is flattened onto any ``ground``, since some terminals have no transparency.
    """
    whole = Image.open(BytesIO(png)).convert("RGBA")
    left, top, right, bottom = (round(a * b) for a, b in zip(part, whole.size * 2, strict=True))
    image = whole.crop((left, top, right, bottom))
    if ground:
        image = Image.alpha_composite(Image.new("RGBA", image.size, ground), image)
    palette, chart = _most_needed(rgb := image.convert("RGB")), Image.new("P", (1, 1))
    chart.putpalette([channel for colour in palette for channel in colour])
    indexed = rgb.quantize(palette=chart, dither=Image.Dither.NONE)
    indexed.paste(_CLEAR, mask=image.getchannel("A").point(lambda alpha: 255 * (alpha < 128)))
    data, (width, height) = indexed.tobytes(), image.size
    registers = "".join(
        f"#{at};2;" + ";".join(str(round(channel / 2.55)) for channel in colour)
        for at, colour in enumerate(palette)
    )
    bands = (_band(data[y * width : (y + 6) * width], width) for y in range(0, height, 6))
    sixel = f'\x1bP9;1q"1;1;{width};{height}{registers}{"-".join(bands)}\x1b\\'
    return sixel, _CLEAR not in data


def _most_needed(image: Image.Image) -> list[_Colour]:
    """Picks real colours and never averages, so that a flat one is the same in every strip."""
    found = image.getcolors(image.width * image.height) or []
    counts = {tuple(colour): count for count, colour in found}  # type: ignore[arg-type]
    errors, chosen = dict.fromkeys(counts, 10**6), list[_Colour]()
    while errors and len(chosen) < _COLOURS:
        chosen.append(best := max(errors, key=lambda each: counts[each] * errors[each]))
        del errors[best]
        for (red, green, blue), error in errors.items():
            distance = (red - best[0]) ** 2 + (green - best[1]) ** 2 + (blue - best[2]) ** 2
            errors[red, green, blue] = min(error, distance)
    return chosen


def _band(pixels: bytes, width: int) -> str:
    """Six rows. Each colour is one pass over them, with a bit for each row."""
    passes = []
    for colour in sorted(set(pixels) - {_CLEAR}):
        marked = pixels.translate(bytes(colour) + b"\1" + bytes(255 - colour))
        rows = (marked[at : at + width] for at in range(0, len(marked), width))
        bits = sum(int.from_bytes(row) << down for down, row in enumerate(rows))
        text = bits.to_bytes(width).translate(_AS_TEXT).decode().rstrip("?")
        passes.append(f"#{colour}" + _REPEATS.sub(lambda run: f"!{len(run[0])}{run[1]}", text))
    return "$".join(passes)
