import pytest

from namesakes.logins import without_login


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("HTTP://alice:s3cret@A.test/x?y#z", "HTTP://A.test/x?y#z"),
        ("https://token@a.test/", "https://a.test/"),
        ("http://alice:s3 c@ret@a.test/@ann", "http://a.test/@ann"),
        ("http://alice:s3#c/ret@a.test/", "http://a.test/"),
        ("ftp://alice:s3cret@a.test/", "ftp://a.test/"),
        ("alice:s3cret@a.test/x", "a.test/x"),
        ("http://a.test:8080/@ann?to=b:c@d.test", None),
        ("https://archive.test/web/2020/http://a.test/@ann", None),
        ("mailto:ann@a.test", None),
        ("file:///home/ann@a.test.html", None),
    ],
)
def test_a_login_is_dropped_and_nothing_else(given, kept):
    assert without_login(given) == (kept or given)
