"""Who may come in, by a browser or by SSH alike."""

import asyncio
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from time import monotonic

from minesweeper_textual.club.club import Club
from minesweeper_textual.codes import LINK_CODE_LENGTH, door_code
from minesweeper_textual.engine.errors import InputError, excerpt
from minesweeper_textual.hosting.log import log
from minesweeper_textual.storage.errors import Fault, LimitError, StorageError

WRONG_CODE_MINUTES = 5
MOST_WRONG_CODES = 50
MOST_WRONG_LINK_CODES = 500
"""From all addresses together, since a link code is shorter than the invitation."""
_IPV6_HOUSEHOLD = 64
_TRIES_FOR_THE_LOCK = 6


class Policy(Enum):
    OPEN = auto()
    INVITATION = auto()
    SIGN_IN = auto()


class Proxy:
    """The machines that are believed when they say who a visitor is, and where from."""

    def __init__(self, trusted: Sequence[str] = (), auth_header: str | None = None) -> None:
        self.auth_header = auth_header
        self._networks = list(map(_network, trusted))

    def is_trusted(self, host: str) -> bool:
        address = _parsed(host)
        return address is not None and any(address in each for each in self._networks)

    def visitor(self, peer: str, forwarded_for: Sequence[str]) -> str:
        """Each proxy adds whom it heard from. All before the first stranger may be made up."""
        for hop in reversed(",".join(forwarded_for).split(",")):
            if not (self.is_trusted(peer) and _parsed(hop.strip())):
                break
            peer = hop.strip()
        return peer


class Admission:
    def __init__(
        self, club: Club, proxy: Proxy, *, is_for_others: bool = False, is_open: bool = False
    ) -> None:
        self.proxy = proxy
        self.policy = Policy.INVITATION if is_for_others and not is_open else Policy.OPEN
        if proxy.auth_header:
            self.policy = Policy.SIGN_IN
        self.invitation: str | None = None
        """The code as it was at the start, if newcomers need it."""
        self._club, self._members, self._is_for_others = club, club.members, is_for_others
        self._known: set[str] = set()
        """Members stay members, so they go on being let in while the database is away."""
        self._wrong_codes = _Tries(MOST_WRONG_CODES)
        self._wrong_link_codes = _Tries(MOST_WRONG_LINK_CODES)

    def prepare(self) -> None:
        """It waits for the database. Until it has succeeded once, there may be no invitation."""
        if is_by_invitation := self.policy is Policy.INVITATION:
            self.invitation = self._members.invitation().code
        if self._is_for_others:
            self._members.serve_to_others(is_by_invitation=is_by_invitation)

    def limited_address(self, host: str) -> str | None:
        """What a visitor's limits are counted by. On loopback alone there are none."""
        return _household(host) if self._is_for_others else None

    async def club_name(self) -> str | None:
        """It is all that a stranger is told."""
        return (await asyncio.to_thread(self._club.settings)).name

    async def admits(self, key: str) -> bool:
        return self.policy is Policy.OPEN or await self._is_member(key)

    async def enter(self, key: str, host: str, typed: str, *, is_guest: bool = False) -> None:
        """Make a member of whoever has the invitation or a link code, or raise with the cause."""
        address = _household(host)
        self._wrong_codes.begin(address, typed)
        code = door_code(typed)
        if len(code) == LINK_CODE_LENGTH:
            await self._link(key, code, is_guest=is_guest)
        elif self.policy is Policy.SIGN_IN:
            raise InputError("That is not a code from Link a device.")
        elif not await asyncio.to_thread(self._members.is_invitation, code):
            raise InputError("That code is wrong, or the club has a new one.")
        self._wrong_codes.forgive(address, typed)
        await _written(partial(self._members.enrol, key, address))

    async def has_room_for(self, key: str, host: str) -> bool:
        """With no invitation to show, a newcomer is counted when they first take a seat."""
        try:
            is_counted = self._is_for_others and self.policy is Policy.OPEN
            if is_counted and not await self._is_member(key):
                await _written(partial(self._members.enrol, key, _household(host)))
        except LimitError:
            log.warning("too many new players from %s", host)
            return False
        except StorageError:  # The game then says what is wrong.
            pass
        return True

    async def _is_member(self, key: str) -> bool:
        if key and key not in self._known:
            is_strict = self.policy is Policy.SIGN_IN
            if await asyncio.to_thread(self._members.includes, key, needs_sign_in=is_strict):
                self._known.add(key)
        return key in self._known

    async def _link(self, key: str, code: str, *, is_guest: bool) -> None:
        if is_guest:
            raise InputError("Only an SSH key can be linked. Make one with ssh-keygen.")
        self._wrong_link_codes.begin("", code)
        is_strict = self.policy is Policy.SIGN_IN
        await _written(partial(self._members.enrol_by_link, key, code, needs_sign_in=is_strict))
        self._wrong_link_codes.forgive("", code)


class _Tries:
    """A try counts as wrong until it is found right, so that many at once cannot pass the limit.

    A code counts once however often it is tried, since a whole class may open one stale link.
    """

    def __init__(self, most: int) -> None:
        self._most = most
        self._tries: dict[str, dict[int, float]] = {}
        """By address and by a hash of the code, when each is forgotten. The latest are last."""

    def begin(self, address: str, code: str) -> None:
        now = monotonic()
        while self._tries and max(next(iter(self._tries.values())).values(), default=0) < now:
            del self._tries[next(iter(self._tries))]
        tried = {each: end for each, end in self._tries.pop(address, {}).items() if end >= now}
        self._tries[address] = tried
        if len(tried) >= self._most:
            raise LimitError(
                "Too many wrong codes. Try again in {count} minutes.", count=WRONG_CODE_MINUTES
            )
        tried[hash(code)] = now + 60 * WRONG_CODE_MINUTES

    def forgive(self, address: str, code: str) -> None:
        self._tries.get(address, {}).pop(hash(code), None)


async def _written(write: Callable[[], None]) -> None:
    """SQLite keeps no queue of writers, so in a rush a newcomer may be passed over."""
    for tries_left in reversed(range(_TRIES_FOR_THE_LOCK)):
        try:
            await asyncio.to_thread(write)
            break
        except StorageError as error:
            if error.fault is not Fault.LOCKED or not tries_left:
                raise


def _household(host: str) -> str:
    """One IPv6 subscriber has a whole network of addresses."""
    if isinstance(address := _parsed(host), IPv6Address):
        return str(IPv6Network((int(address), _IPV6_HOUSEHOLD), strict=False))
    return str(address or "unknown")


def _parsed(host: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(host)
    except ValueError:
        return None
    return (address.ipv4_mapped if isinstance(address, IPv6Address) else None) or address


def _network(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text.strip(), strict=False)
    except ValueError:
        raise InputError(
            "--trusted-proxy takes an address or a network, such as 10.0.0.0/24, not {text}.",
            text=excerpt(text, 40),
        ) from None
