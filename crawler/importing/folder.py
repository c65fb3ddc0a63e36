"""Pages saved by a browser or by wget, as the results of one case."""

import email
import mimetypes
import os
import re
from collections.abc import Callable, Container, Iterator
from pathlib import Path
from urllib.parse import quote

from crawler.extraction.formats import Format, format_of
from crawler.extraction.text import unescape
from crawler.importing.saved import Limits, read_body, read_file
from crawler.seeds.typed_urls import is_host
from crawler.store.records import Page
from crawler.urls import canonical
from namesakes.decoding import decode

_TYPES = {
    **dict.fromkeys([".html", ".htm", ".xhtml", ".shtml"], "text/html"),
    **dict.fromkeys([".mhtml", ".mht"], "multipart/related"),
    ".txt": "text/plain",
    ".pdf": "application/pdf",
}
# Python's own table, which is the same on every machine.
_KNOWN_SUFFIXES = mimetypes.MimeTypes().types_map[True]
# What a browser puts beside Page.html: Page_files, or in German Page-Dateien.
_COMPANION = re.compile(
    r"(.+)[_.-](?:files?|filer|Dateien|bestanden|fichiers|archivos|arquivos|ficheiros|fitxers"
    r"|pliki|soubory|elemei|datoteke|dosyalar|tiedostot|failid|fails|bylos|fajlovi|fitxategiak)"
)
# Where a page was saved from, by the word of Chrome, Edge and SingleFile.
_NOTED = re.compile(r"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(\S+)")
_CLAIMED = re.compile(
    r"""<(?:link|meta)(?=[^<>]{0,2000}=\s*["']?(?:canonical|og:url|savepage-url)["'\s>])"""
    r"""[^<>]{0,200}?\s(?:href|content)\s*=\s*["']?([^"'\s<>]+)""",
    re.IGNORECASE,
)

#: The page that the store has read at a URL, if any.
Stored = Callable[[str], Page | None]


def find_files(path: Path) -> list[Path]:
    """The files at or under a path, in the order of a file manager: 2.html before 10.html."""
    if not path.is_dir():
        return [path]
    found = []
    for folder, folders, names in os.walk(path):
        stems = {Path(name).stem for name in names}
        folders[:] = [name for name in folders if not _is_left_out(name, stems)]
        found += [Path(folder, name) for name in names if not name.startswith(".")]
    return sorted(filter(Path.is_file, found), key=_natural)


def is_page(file: Path) -> bool:
    """Whether a file is a saved page, by its suffix or, where that says nothing, by its start."""
    suffix = file.suffix.lower()
    if suffix in _TYPES or suffix in _KNOWN_SUFFIXES:
        return suffix in _TYPES and file.name != "robots.txt"
    with file.open("rb") as opened:
        return format_of("", opened.read(1024)) in (Format.HTML, Format.PDF)


def read_saved_page(
    file: Path, root: Path, taken: Container[str], stored: Stored, limits: Limits
) -> Page:
    """A file's page, at the first of its possible URLs that no other has taken."""
    body, saved_at = read_file(file, limits)
    content_type, location = _TYPES.get(file.suffix.lower(), ""), ""
    if content_type == "multipart/related":
        for part in email.message_from_bytes(body).walk():
            payload = part.get_payload(decode=True)
            if part.get_content_type() == "text/html" and isinstance(payload, bytes):
                body, content_type = payload, str(part["Content-Type"])
                location = "".join(str(part["Content-Location"]).split())
                break
    start = decode(body[:200_000])
    for url in map(canonical, [location, *_addresses(start, file.relative_to(root))]):
        if url and url not in taken:
            return read_body(url, body, content_type, saved_at, limits)
    # Many sites give all their pages one canonical link, which a stranger's page may hold already.
    claimed = _CLAIMED.search(start)
    if claimed and (url := canonical(unescape(claimed[1]))) and url not in taken:
        page, held = read_body(url, body, content_type, saved_at, limits), stored(url)
        if not held or (held.title, held.blocks) == (page.title, page.blocks):
            return page
    return read_body(file.resolve().as_uri(), body, content_type, saved_at, limits)


def _addresses(start: str, relative: Path) -> Iterator[str]:
    if noted := _NOTED.search(start):
        yield unescape(noted[1].removesuffix("-->"))
    if len(relative.parts) > 1 and is_host(relative.parts[0]):
        yield "http://" + quote(relative.as_posix(), safe="/?=&%:,").removesuffix("index.html")


def _is_left_out(folder: str, pages_beside: set[str]) -> bool:
    companion = _COMPANION.fullmatch(folder)
    return folder.startswith((".", "__MACOSX")) or bool(companion and companion[1] in pages_beside)


def _natural(file: Path) -> tuple[str, str]:
    padded = re.sub("[0-9]+", lambda digits: digits[0].zfill(20), file.as_posix().casefold())
    return padded, str(file)
