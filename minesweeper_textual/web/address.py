"""Where the server listens, and which requests are really meant for it."""

from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from re import fullmatch

from yarl import URL

from minesweeper_textual.engine.errors import InputError


@dataclass
class Address:
    host: str
    port: int
    public_url: str | None = None

    def __post_init__(self) -> None:
        if not self.host.strip():
            raise InputError("--host cannot be empty. Use 0.0.0.0 to listen on every address.")
        self._public = None if self.public_url is None else _parse_public_url(self.public_url)

    def __str__(self) -> str:
        return f"http://{f'[{self.host}]' if ':' in self.host else self.host}:{self.port}/"

    @property
    def prefix(self) -> str:
        """The path under which a proxy serves the game, without its last slash."""
        return self._public.path.rstrip("/") if self._public else ""

    @property
    def is_https(self) -> bool:
        return bool(self._public and self._public.scheme == "https")

    def accepts(self, host: str, origin: str | None) -> bool:
        """Judge a request by its Host and Origin headers."""
        try:
            target = URL(f"http://{host}")
            source = None if origin is None else URL(origin)
            if source is not None and self._public and _site(source) == _site(self._public):
                return True
            if source is not None and _site(source) != _site(target):
                return False
        except ValueError:
            return False
        # A foreign name that resolves to loopback is how a web page reaches a private server.
        if _is_loopback(self.host) and not _is_loopback(target.host or ""):
            return self._public is not None and (source is None or target.host == self._public.host)
        return True


def _site(url: URL) -> tuple[str, str | None, int | None]:
    return url.scheme, url.host, url.port


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _parse_public_url(text: str) -> URL:
    with suppress(ValueError):
        url = URL(text)
        has_extras = url.user or url.query_string or url.fragment
        is_plain = not has_extras and fullmatch(r"(/[\w.~-]+)*/?", url.raw_path)
        if url.scheme in ("http", "https") and url.host and is_plain:
            return url
    raise InputError("--public-url must look like https://example.org or https://example.org/mines")
