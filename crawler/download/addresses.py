"""Keeping requests off this machine and its network, whatever a page links or redirects to."""

import asyncio
import socket
import threading
from concurrent.futures import Future
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

from aiohttp.abc import AbstractResolver, ResolveResult

from crawler.download.errors import RefusedError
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


def private_error(host: str) -> RefusedError:
    # Transient, as the next crawl may allow it and asking again costs no request.
    detail = f"{host} is a private address: --allow-private crawls an intranet"
    return RefusedError(Status.PRIVATE, detail, transient=True)


class SystemResolver(AbstractResolver):
    """Looks names up as every other program on the machine does, so that a VPN's DNS is used.

    Unless private addresses are allowed, a connection is given only a name's public ones. No second
    look-up can then lead it elsewhere.
    """

    def __init__(self, *, allow_private: bool) -> None:
        self._allow_private = allow_private

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        found = [
            ResolveResult(
                hostname=host,
                host=address[0],
                port=address[1],
                family=kind,
                proto=protocol,
                flags=socket.AI_NUMERICHOST | socket.AI_NUMERICSERV,
            )
            for kind, _, protocol, _, address in await _look_up(host, port, family)
        ]
        if usable := [one for one in found if self._allow_private or not is_private(one["host"])]:
            return usable
        raise private_error(host)

    async def close(self) -> None:
        pass


async def _look_up(host: str, port: int, family: int) -> list[Any]:
    """In a thread of its own. Dead names would fill asyncio's small pool, and hold up an exit."""
    answer: Future[list[Any]] = Future()

    def ask() -> None:
        if answer.set_running_or_notify_cancel():
            try:
                answer.set_result(socket.getaddrinfo(host, port, family, socket.SOCK_STREAM))
            except (OSError, UnicodeError) as error:
                answer.set_exception(error)

    threading.Thread(target=ask, daemon=True).start()
    return await asyncio.wrap_future(answer)
