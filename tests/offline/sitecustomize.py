"""Keeps a test from asking the machine's resolver, should a request get past the test's proxy.

Python imports this by itself in every process that has this folder on its `PYTHONPATH`.
"""

import ipaddress
import socket


def loopback_only(look_up):
    def guarded(host, *rest, **named):
        name = host.decode() if isinstance(host, bytes) else host
        try:
            if name and name != "localhost":
                ipaddress.ip_address(name)
        except ValueError:
            raise socket.gaierror(socket.EAI_NONAME, f"a test may not look up {name}") from None
        return look_up(host, *rest, **named)

    return guarded


socket.getaddrinfo = loopback_only(socket.getaddrinfo)
socket.gethostbyname = loopback_only(socket.gethostbyname)
