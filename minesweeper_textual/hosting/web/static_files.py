"""Scripts, styles and fonts, each at an address that follows its content.

They are read once, so that an upgrade on disk cannot change what a running server's addresses give.
"""

import re
from hashlib import sha256
from pathlib import Path

import textual_serve
from aiohttp import web

_BORROWED = ("js/textual.js", "css/xterm.css", "fonts/RobotoMono-VariableFont_wght.ttf")
# The system's own table is not used, since Windows may give scripts a type that browsers refuse.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf"}
_NAME_IN_A_STYLE = re.compile(r'(?<=url\(")[\w.-]+(?="\))')


def fingerprint(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]


class StaticFiles:
    def __init__(self) -> None:
        self.paths: dict[str, str] = {}
        """By each file's name, its path below ``/assets``."""
        self._contents: dict[str, bytes] = {}
        files = [Path(textual_serve.__file__).with_name("static") / name for name in _BORROWED]
        files += [f for f in Path(__file__).with_name("assets").iterdir() if f.suffix in _TYPES]
        for file in sorted(files, key=lambda file: file.suffix == ".css"):  # styles name others
            content = file.read_bytes()
            if file.suffix == ".css":
                style = _NAME_IN_A_STYLE.sub(lambda m: f"../{self.paths[m[0]]}", content.decode())
                content = style.encode()
            self.paths[file.name] = path = f"{fingerprint(content)}/{file.name}"
            self._contents[path] = content

    async def serve(self, request: web.Request) -> web.Response:
        if (path := request.match_info["path"]) not in self._contents:
            raise web.HTTPNotFound
        return web.Response(
            body=self._contents[path],
            content_type=_TYPES[Path(path).suffix],
            headers={"Cache-Control": "max-age=31536000, immutable"},
        )
