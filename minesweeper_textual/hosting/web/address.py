"""Where the server listens, and which requests are really meant for it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from ipaddress import ip_address
from operator import itemgetter

import ifaddr
from yarl import URL

from minesweeper_textual.engine.errors import InputError

_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|u?tun|tap|wg)"  # by name, on Linux and macOS
    r"|virtual|hyper-v|vmware|vpn|tunnel|wireguard|tailscale|zerotier|loopback",  # on Windows
    re.IGNORECASE,
)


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
        return self._url(self.host)

    def _url(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}/"

    def is_for_others(self, ssh_host: str | None = None) -> bool:
        hosts = (self.host, self.for_ssh(ssh_host).host)
        return self._public is not None or not all(map(_is_loopback, hosts))

    def for_ssh(self, host: str | None) -> "Address":
        """The public name leads to SSH too, unless that listens at one address of its own."""
        if host is not None and not host.strip():
            raise InputError("--ssh-host cannot be empty. Use 0.0.0.0 to listen on every address.")
        has_same_name = host is None or _is_everywhere(host)
        return Address(host or self.host, self.port, self.public_url if has_same_name else None)

    @cached_property
    def reachable(self) -> list[str]:
        """Addresses to give to others, the likeliest first. Ask only once the port is bound."""
        if self._public:
            return [str(self._public).rstrip("/") + "/"]
        if not _is_everywhere(self.host):
            return [str(self)]
        return list(map(self._url, _own_addresses(ip_address(self.host).version)))

    def site_for(self, host: str) -> str:
        """For a visitor to pass on: the address that worked for them, if it can for others."""
        name = URL(f"http://{host}").host or ""
        is_private = _is_loopback(name) or _is_everywhere(name)
        is_plain = re.fullmatch(r"[\w.:\[\]-]{1,100}", host)
        return (
            f"http://{host}/"
            if is_plain and not (self._public or is_private)
            else self.reachable[0]
        )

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


def _is_everywhere(host: str) -> bool:
    try:
        return ip_address(host).is_unspecified
    except ValueError:
        return False


def _own_addresses(version: int) -> list[str]:
    """Real adapters come before those of containers and tunnels. With none, loopback is all."""
    found = [
        (bool(_VIRTUAL_ADAPTER.search(adapter.nice_name)), address)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if (address := ip_address(each.ip if isinstance(each.ip, str) else each.ip[0]))
        if address.version == version and not (address.is_loopback or address.is_link_local)
    ]
    return [str(address) for _, address in sorted(found, key=itemgetter(0))] or ["localhost"]


def _parse_public_url(text: str) -> URL:
    with suppress(ValueError):
        url = URL(text)
        has_extras = url.user or url.query_string or url.fragment
        is_plain = not has_extras and re.fullmatch(r"(/[\w.~-]+)*/?", url.raw_path)
        if url.scheme in ("http", "https") and url.host and is_plain:
            return url
    raise InputError("--public-url must look like https://example.org or https://example.org/mines")
