from hypothesis import given
from hypothesis import strategies as st

from crawler.redirects import follow_saved, http_redirect, with_refresh
from crawler.store.records import Page, Status

HOME = "http://a.test/"


@given(st.lists(st.none() | st.integers(0, 14), min_size=15, max_size=15))
def test_any_web_of_redirects_ends_where_a_browser_would(targets):
    pages = {
        f"{HOME}{n}": Page(f"{HOME}{n}", Status.OK)
        if to is None
        else http_redirect(f"{HOME}{n}", 302, b"/%d" % to)
        for n, to in enumerate(targets)
    }
    at = 0
    for _ in range(10):
        at = at if targets[at] is None else targets[at]
    stored = follow_saved(pages[f"{HOME}0"], pages.get)
    if targets[at] is None:
        assert (stored.status, stored.redirect or stored.url) == (Status.OK, f"{HOME}{at}")
    else:
        assert (stored.status, stored.redirect) == (Status.FAILED, None)


@given(st.binary(max_size=40), st.sampled_from([b"", b"0; url=", b"//", b"http://"]))
def test_no_header_raises_or_leads_to_another_scheme(tail, start):
    step = http_redirect(HOME, 302, start + tail)
    refreshed = with_refresh(Page(HOME, Status.OK), start + tail)
    for target in (step and step.redirect, refreshed.redirect):
        assert target is None or target.startswith(("http://", "https://"))


def test_a_refresh_counts_only_if_it_leads_elsewhere_and_soon():
    headers = [b"0; url=/x?a=1&b=2", b"3;URL='/caf\xe9'", b"5", b"60; url=/x", b"0; url=/"]
    targets = [with_refresh(Page(HOME, Status.OK), header).redirect for header in headers]
    assert targets == [f"{HOME}x?a=1&b=2", f"{HOME}caf%E9", None, None, None]
