"""PDF, through PDFium."""

import ctypes
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from crawler.extraction.links import mail_addresses, resolve_links, written_urls
from crawler.extraction.text import one_line, paragraphs
from crawler.store.records import Page, Status

MAX_SHEETS = 500


def read_pdf(url: str, body: bytes, max_links: int) -> Page:
    """A page with the document's text, and its links: both clickable and written out."""
    import pypdfium2

    blocks: list[str] = []
    addresses: list[str] = []
    try:
        document = pypdfium2.PdfDocument(body)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            return Page(url, Status.BLOCKED, "the PDF needs a password")
        return Page(url, Status.FAILED, "the PDF is damaged")
    with closing(document):
        sheets = len(document)
        read = 0
        for number in range(min(sheets, MAX_SHEETS)):
            try:
                with closing(document[number]) as sheet:
                    text = sheet.get_textpage().get_text_range()
                    addresses += [*_link_targets(document, sheet), *written_urls(text)]
            except pypdfium2.PdfiumError:
                continue
            blocks += paragraphs(text)
            read += 1
        title, subject = (_property(document, key) for key in ("Title", "Subject"))
    detail = "" if blocks else "the PDF holds no text; it may be a scan"
    if read < sheets:
        detail = f"{read:,} of the PDF's {sheets:,} pages were read"
    return Page(
        url,
        Status.OK,
        detail,
        title=title,
        description=subject,
        blocks=tuple(blocks),
        links=tuple(resolve_links(addresses, url=url, base=url, limit=max_links)),
        emails=mail_addresses(addresses),
    )


def _property(document: Any, key: str) -> str:
    try:
        return one_line(document.get_metadata_value(key)[:1000])
    except UnicodeDecodeError:
        return ""


def _link_targets(document: Any, sheet: Any) -> Iterator[str]:
    from pypdfium2 import raw

    position, link = ctypes.c_int(0), raw.FPDF_LINK()
    while raw.FPDFLink_Enumerate(sheet, ctypes.byref(position), ctypes.byref(link)):
        action = raw.FPDFLink_GetAction(link)
        if size := raw.FPDFAction_GetURIPath(document, action, None, 0):
            target = ctypes.create_string_buffer(size)
            raw.FPDFAction_GetURIPath(document, action, target, size)
            yield target.value.decode(errors="replace")
