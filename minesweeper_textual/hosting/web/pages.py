"""Fills in the HTML templates, in the visitor's language."""

from contextlib import suppress
from functools import cache
from pathlib import Path

import jinja2
from aiohttp import web

from minesweeper_textual import __version__
from minesweeper_textual.art.look import Look
from minesweeper_textual.art.palettes import PALETTES
from minesweeper_textual.art.skins import SKINS
from minesweeper_textual.art.surfaces import document, png_of
from minesweeper_textual.art.tiles import tile
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.position import FLAG
from minesweeper_textual.formats.position_code import decode_position_code
from minesweeper_textual.hosting.web.address import Address
from minesweeper_textual.hosting.web.static_files import StaticFiles, fingerprint
from minesweeper_textual.language.page import page_words
from minesweeper_textual.language.translation import LANGUAGES, first_known_language, speaking
from minesweeper_textual.settings import language_setting


class Pages:
    def __init__(self, address: Address) -> None:
        self._address = address
        self._language = (chosen := language_setting()) and first_known_language([chosen])
        self._words = {}
        for language in LANGUAGES:
            with speaking(language):
                self._words[language] = page_words()
        self.files = StaticFiles()
        # They are read now, since an upgrade on disk would not match this server's files.
        templates = sorted(Path(__file__).with_name("templates").glob("*.html"))
        sources = {file.name: file.read_text("utf-8") for file in templates}
        self._templates = jinja2.Environment(loader=jinja2.DictLoader(sources), autoescape=True)
        parts = (__version__, sources, sorted(self.files.paths.values()))
        self.version = fingerprint(repr(parts).encode())
        """Changes with the release, and with anything that a page is made of."""

    def language_for(self, request: web.Request) -> str:
        return self._language or browser_language(request)

    def render(
        self, request: web.Request, name: str, status: int = 200, **values: object
    ) -> web.Response:
        text = self._templates.get_template(f"{name}.html").render(
            prefix=self._address.prefix,
            asset=lambda name: f"{self._address.prefix}/assets/{self.files.paths[name]}",
            version=self.version,
            words=self._words,
            language=self.language_for(request),
            preview=self.position_preview(request),
            **values,
        )
        headers = {"Cache-Control": "no-store", "Minesweeper-Version": self.version}
        return web.Response(text=text, status=status, content_type="text/html", headers=headers)

    def position_preview(self, request: web.Request) -> str | None:
        """The address of the picture, if the page is that of a position."""
        with suppress(KeyError, InputError):
            decode_position_code(code := request.match_info["position"])
            return f"{self._address.site_for(request.host)}position/{code}/picture.png"
        return None

    async def manifest(self, request: web.Request) -> web.Response:
        """So that it opens full screen from a phone's home screen."""
        name, colour = self._words[self.language_for(request)]["title"], PALETTES["dark"].background
        icons = [
            {"src": f"icon-{side}.png", "sizes": f"{side}x{side}", "type": "image/png"}
            for side in (192, 512)
        ]
        fields = {
            "name": name,
            "short_name": name,
            "start_url": "./",
            "scope": "./",
            "icons": icons,
        }
        fields |= {"display": "fullscreen", "background_color": colour, "theme_color": colour}
        return web.json_response(fields, content_type="application/manifest+json")


async def icon(request: web.Request) -> web.Response:
    return web.Response(body=_icon_png(int(request.match_info["side"])), content_type="image/png")


@cache
def _icon_png(side: int) -> bytes:
    return png_of(document(tile(Look(FLAG), SKINS["dark"], side, side), side, side))


def browser_language(request: web.Request) -> str:
    """Browsers list their languages best first."""
    return first_known_language(request.headers.get("Accept-Language", "").split(","))
