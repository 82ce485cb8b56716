"""Who a browser is: its cookie, or whoever a sign-in proxy says."""

import re
import secrets
from hashlib import sha256

from aiohttp import web

from minesweeper_textual.hosting.web.address import Address

COOKIE = "minesweeper_player"

_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_TOKEN = re.compile(r"[0-9a-f]{64}")


class Identities:
    def __init__(self, address: Address, auth_header: str | None) -> None:
        self._address, self._header = address, auth_header

    def admits(self, request: web.Request) -> bool:
        return not self._header or bool(self.user(request))

    def user(self, request: web.Request) -> str:
        """Of two such headers, one may be the visitor's own, so neither counts."""
        given = request.headers.getall(self._header, []) if self._header else []
        return given[0].strip() if len(given) == 1 else ""

    def key(self, request: web.Request) -> str:
        """Empty for a browser that is not known."""
        return key_of(f"user:{user}") if (user := self.user(request)) else cookie_key(request)

    def remember(self, request: web.Request, response: web.Response) -> web.Response:
        if not self._header:
            response.set_cookie(
                COOKIE,
                _token(request) or secrets.token_hex(32),
                max_age=_COOKIE_SECONDS,
                path=self._address.prefix or "/",
                httponly=True,
                samesite="Lax",
                secure=self._address.is_https,
            )
        return response

    def forget(self, response: web.Response) -> web.Response:
        """Once its games are a user's, the cookie must not lead the next user to them."""
        response.del_cookie(COOKIE, path=self._address.prefix or "/")
        return response


def cookie_key(request: web.Request) -> str:
    return (token := _token(request)) and key_of(token)


def key_of(token: str) -> str:
    """The database and the game's process get a hash, which cannot be used as the cookie."""
    return sha256(token.encode(errors="surrogateescape")).hexdigest()


def _token(request: web.Request) -> str:
    token = request.cookies.get(COOKIE, "")
    return token if _TOKEN.fullmatch(token) else ""
