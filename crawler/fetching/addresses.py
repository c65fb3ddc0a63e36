"""Keeping requests off this machine and its network, whatever a page links or redirects to."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from aiohttp import DefaultResolver
from aiohttp.abc import AbstractResolver, ResolveResult

from crawler.fetching.failures import FetchError
from crawler.store.records import Status

# IPv6 forms whose last four bytes are an IPv4 address: mapped, compatible and NAT64.
_WRAPPERS = tuple(map(ip_network, ["::ffff:0:0/96", "::/96", "64:ff9b::/96"]))


def is_private(host: str) -> bool:
    """Whether a canonical host is `localhost`, or an address that is not on the public internet."""
    name = host.rstrip(".").strip("[]")
    if ":" not in name and not name[-1:].isdigit():
        return name.rpartition(".")[2] == "localhost"
    try:
        address = ip_address(name)
    except ValueError:
        return False
    if isinstance(address, IPv6Address):
        if any(address in wrapper for wrapper in _WRAPPERS):
            address = IPv4Address(address.packed[-4:])
        elif address.is_site_local:
            return True
        else:
            address = address.sixtofour or address
    return not address.is_global or address.is_multicast or address.is_reserved


def private_error(host: str) -> FetchError:
    # Transient, as the next crawl may allow it and asking again costs no request.
    detail = f"{host} is a private address: --allow-private crawls an intranet"
    return FetchError(Status.PRIVATE, detail, transient=True)


class PublicResolver(AbstractResolver):
    """Gives a connection only a name's public addresses, so no second look-up can differ."""

    def __init__(self) -> None:
        self._resolver = DefaultResolver()

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        found = await self._resolver.resolve(host, port, family)
        if public := [address for address in found if not is_private(address["host"])]:
            return public
        raise private_error(host)

    async def close(self) -> None:
        await self._resolver.close()
