"""Posting to an address that a player chose, without reaching the host's own network."""

import asyncio
import socket
import ssl
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from ipaddress import ip_address
from itertools import zip_longest
from typing import Any, Final, NamedTuple
from urllib.parse import urlsplit

import httpcore

from domain.campaign.errors import Refusal, require
from infra.errors import HostError
from infra.webhooks.addresses import is_public

TIMEOUT_SECONDS: Final = 10
_DIALLING_SECONDS: Final = 6
_LEAST_FOR_AN_ADDRESS: Final = 1
# Its own threads, since a name that a player chose can take any time to look up.
_LOOKUPS: Final = ThreadPoolExecutor(8, "lookups")


class Undelivered(Exception):
    """The message is for the seat whose webhook it is."""


class Reply(NamedTuple):
    status: int
    retry_after: str = ""


async def resolve(host: str) -> list[str]:
    look_up = partial(socket.getaddrinfo, host, None, type=socket.SOCK_STREAM)
    found = await asyncio.get_running_loop().run_in_executor(_LOOKUPS, look_up)
    return list(dict.fromkeys(str(each[4][0]) for each in found))


def _families_in_turn(addresses: list[str]) -> list[str]:
    """So that a machine with no route for IPv6, or for IPv4, soon tries the other."""
    like_first = [each for each in addresses if (":" in each) == (":" in addresses[0])]
    others = [each for each in addresses if each not in like_first]
    return [each for pair in zip_longest(like_first, others) for each in pair if each]


@cache
def _tls() -> ssl.SSLContext:
    return httpcore.default_ssl_context()


@dataclass
class SafeHttpClient(httpcore.AsyncNetworkBackend):
    """It connects to the addresses that it has checked, so a name cannot change between the two."""

    allow_private: bool = False
    resolver: Callable[[str], Awaitable[list[str]]] = resolve
    network: httpcore.AsyncNetworkBackend = field(default_factory=httpcore.AnyIOBackend)

    async def _addresses(self, host: str) -> list[str]:
        try:
            addresses = [str(ip_address(host))]
        except ValueError:
            addresses = await self.resolver(host)
        require(
            self.allow_private or all(map(is_public, addresses)),
            HostError.BAD_WEBHOOK,
            "That is a private, loopback or link-local address, which this server does not call.",
        )
        return addresses

    async def check(self, url: str) -> None:
        """A name that does not resolve yet is let through, and checked at each delivery."""
        try:
            parts = urlsplit(url)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        require(
            usable
            and url.isascii()
            and url.isprintable()
            and " " not in url
            and "@" not in parts.netloc,
            HostError.BAD_WEBHOOK,
            "A webhook is an http or https URL, in ASCII, with no user name or password.",
        )
        with suppress(OSError, UnicodeError):
            await asyncio.wait_for(self._addresses(parts.hostname or ""), TIMEOUT_SECONDS)

    async def connect_tcp(
        self, host: str, port: int, *_: Any, **__: Any
    ) -> httpcore.AsyncNetworkStream:
        failure = httpcore.ConnectError()
        addresses = _families_in_turn(await self._addresses(host))
        seconds = max(_LEAST_FOR_AN_ADDRESS, _DIALLING_SECONDS / max(1, len(addresses)))
        for address in addresses:
            try:
                return await self.network.connect_tcp(address, port, seconds)
            except (httpcore.ConnectError, httpcore.ConnectTimeout) as error:
                failure = httpcore.ConnectError(error)
        raise failure

    async def post(self, url: str, headers: Mapping[str, str], body: bytes) -> Reply:
        """A redirect is a reply like any other, and the reply's body is never read."""
        host = {"Host": urlsplit(url).netloc}
        try:
            async with (
                asyncio.timeout(TIMEOUT_SECONDS),
                httpcore.AsyncConnectionPool(_tls(), network_backend=self) as pool,
                pool.stream(
                    "POST", url, headers=[*host.items(), *headers.items()], content=body
                ) as reply,
            ):
                named = {name.lower(): value for name, value in reply.headers}
                return Reply(reply.status, named.get(b"retry-after", b"").decode("latin-1"))
        except Refusal as refusal:
            raise Undelivered(refusal.detail) from None
        except (TimeoutError, httpcore.TimeoutException):
            raise Undelivered("The address did not answer in time.") from None
        except (OSError, UnicodeError, httpcore.NetworkError, httpcore.ProtocolError):
            raise Undelivered("The address could not be reached.") from None
