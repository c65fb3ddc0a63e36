"""From the bytes that a site sent to a page: its text, links and metadata."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from crawler.extraction.formats import Format, format_of, read_format
from crawler.extraction.isolation import read_isolated
from crawler.limits import MAX_LINKS
from crawler.store.records import Page
from namesakes.language import language_of_blocks

# Parsing HTML is quadratic, at worst, in its tags and in the attributes of one tag. Within these
# bounds the worst page takes under a second. Nineteen real pages in twenty are within them.
_LIGHT_BYTES = 150_000
_LIGHT_TAGS = 8000

# Each thread waits on one process, so this bounds the memory that heavy pages take together.
_waiters = ThreadPoolExecutor(max_workers=2, thread_name_prefix="heavy-page")


def readable(content_type: str, first_bytes: bytes) -> bool:
    """Whether a response that begins like this is worth downloading. Give it 1 KB if there is."""
    return format_of(content_type, first_bytes) is not None


def read_page(url: str, body: bytes, content_type: str, *, max_links: int = MAX_LINKS) -> Page:
    """The page in a response, read in bounded time and memory. No content makes this raise.

    A meta refresh sets `redirect`, and leaves the content for a caller that cannot follow it.
    """
    kind = format_of(content_type, body)
    if kind and _is_heavy(kind, body):
        return _with_language(read_isolated(kind, url, body, content_type, max_links))
    return _with_language(read_format(kind, url, body, content_type, max_links))


async def read_page_async(
    url: str, body: bytes, content_type: str, *, max_links: int = MAX_LINKS
) -> Page:
    """`read_page`, leaving the event loop free while a PDF or a large page is read."""
    # Here, since it would be half the start-up of a process that reads heavy pages.
    import asyncio

    kind = format_of(content_type, body)
    if kind and _is_heavy(kind, body):
        page = await asyncio.get_running_loop().run_in_executor(
            _waiters, read_isolated, kind, url, body, content_type, max_links
        )
        return _with_language(page)
    return _with_language(read_format(kind, url, body, content_type, max_links))


def _with_language(page: Page) -> Page:
    """Told here, so that no process that reads heavy pages has to load the model."""
    content = (text for at, text in enumerate(page.blocks) if at not in page.frame_blocks)
    return replace(page, language=language_of_blocks([page.title, page.description, *content]))


def _is_heavy(kind: Format, body: bytes) -> bool:
    return kind is Format.PDF or len(body) > _LIGHT_BYTES or body.count(b"<") > _LIGHT_TAGS
