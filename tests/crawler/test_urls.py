import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawler.urls import canonical, host, site


@pytest.mark.parametrize(
    ("written", "url"),
    [
        ("HTTP://A.TEST:80/x/../y#top", "http://a.test/y"),
        ("https://me:secret@a.test/@x?utm_source=x&b=1&fbclid=2", "https://a.test/@x?b=1"),
        ("http://bücher.test/a b?", "http://xn--bcher-kva.test/a%20b"),
        ("http://my_blog.a.test/?my_utm_x=1", "http://my_blog.a.test/?my_utm_x=1"),
        ("http://0x7f.1/", "http://127.0.0.1/"),
        ("///a.test/x", "http://a.test/x"),
        ("http://[oops/", None),
        ("blob:http://a.test/x", None),
    ],
)
def test_a_url_has_one_canonical_form(written, url):
    assert canonical(written, "http://base.test/") == url


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("http://www.news.example.co.uk:8080/", "example.co.uk"),
        ("http://www.example.com./", "example.com"),
        ("http://ada.github.io/", "ada.github.io"),
        ("http://n7.test/", "n7.test"),
        ("http://[::1]:81/", "[::1]"),
        ("file:///saved/1.html", "file:///saved/1.html"),
    ],
)
def test_a_site_is_a_registrable_domain_or_else_stands_alone(url, expected):
    assert site(url) == expected


PIECES = [*"/:@?#&%.[]\\ \t\0=", "http://", "a.test", "utm_x=1", "ü", "xn--", "::1", "80", "\ud800"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), min_size=3).map("".join))
def test_the_canonical_form_is_stable_and_has_a_site(written):
    for url in filter(None, [canonical(f"http://{written}"), canonical(written, "http://a.test/")]):
        assert canonical(url) == url
        assert url.isascii()
        assert "@" not in host(url)
        assert site(url) in host(url)
