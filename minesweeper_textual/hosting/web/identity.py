"""Who a browser is: its cookie, or whoever a sign-in proxy says."""

import re
import secrets
from hashlib import sha256

from aiohttp import web

from minesweeper_textual.hosting.admission import Proxy
from minesweeper_textual.hosting.web.address import Address

COOKIE = "minesweeper_player"

_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_GIVEN = web.RequestKey("given_token", str)
_TOKEN = re.compile(r"[0-9a-f]{64}")


class Identities:
    def __init__(self, address: Address, proxy: Proxy) -> None:
        self._address, self._proxy, self._header = address, proxy, proxy.auth_header

    def host(self, request: web.Request) -> str:
        """The visitor's own network address, even behind a proxy."""
        forwarded_for = request.headers.getall("X-Forwarded-For", [])
        return self._proxy.visitor(request.remote or "", forwarded_for)

    def user(self, request: web.Request) -> str:
        """Of two such headers, one may be the visitor's own, so neither counts."""
        if not (self._header and self._proxy.is_trusted(request.remote or "")):
            return ""
        given = request.headers.getall(self._header, [])
        return given[0].strip() if len(given) == 1 else ""

    def key(self, request: web.Request) -> str:
        """Empty for a browser that is not known."""
        return key_of(f"user:{user}") if (user := self.user(request)) else cookie_key(request)

    def give_key(self, request: web.Request) -> str:
        """Whatever answers this request will set the browser's cookie, or renew it."""
        if not self._header:
            request[_GIVEN] = _token(request) or secrets.token_hex(32)
        return self.key(request)

    def remember(self, request: web.Request, response: web.StreamResponse) -> None:
        if _GIVEN in request:
            response.set_cookie(
                COOKIE,
                request[_GIVEN],
                max_age=_COOKIE_SECONDS,
                path=self._address.prefix or "/",
                httponly=True,
                samesite="Lax",
                secure=self._address.is_https,
            )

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
    token: str = request.get(_GIVEN) or request.cookies.get(COOKIE, "")
    return token if _TOKEN.fullmatch(token) else ""
