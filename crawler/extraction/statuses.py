"""What an HTTP status says of a page."""

from http.client import responses

from crawler.store.records import Page, Status

# LinkedIn answers robots with 999.
_STATUSES = {
    **dict.fromkeys([401, 402, 403, 451, 999], Status.BLOCKED),
    **dict.fromkeys([404, 410], Status.GONE),
}


def refusal(url: str, code: int) -> Page | None:
    """The page for a final response that carries none, or None if it does."""
    if 200 <= code < 300:
        return None
    return Page(
        url,
        _STATUSES.get(code, Status.FAILED),
        f"HTTP {code} {responses.get(code, '')}".rstrip(),
        transient=code in (408, 425, 429) or 500 <= code < 600,
    )
