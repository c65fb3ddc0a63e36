"""The decision alone: nothing here opens a connection."""

from ipaddress import IPv6Address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawler.download.addresses import is_private

PRIVATE = """
    localhost localhost. app.localhost 0.0.0.0 127.9.9.9 10.1.2.3 172.16.0.1 192.168.1.1
    169.254.169.254 100.64.0.1 198.18.0.1 224.0.0.1 255.255.255.255
    [::] [::1] [fe80::1] fe80::1%eth0 [fd00::1] [fec0::1] [ff02::1] [64:ff9b:1::1]
"""
PUBLIC = "example.org localhost.example.org notlocalhost n7 8.8.8.8 172.32.0.1 [2606:4700::1111]"


@pytest.mark.parametrize("host", PRIVATE.split() + PUBLIC.split())
def test_only_the_public_internet_is_public(host):
    assert is_private(host) == (host in PRIVATE.split())


@given(st.ip_addresses(v=4))
def test_wrapping_an_address_in_ipv6_changes_nothing(address):
    six_to_four = IPv6Address(b"\x20\x02" + address.packed + bytes(10))
    for wrapped in (f"::ffff:{address}", f"::{address}", f"64:ff9b::{address}", six_to_four):
        assert is_private(f"[{wrapped}]") == is_private(str(address))
