"""Pages saved by a browser or by wget, as the results of one case."""

import mimetypes
import os
import re
from collections.abc import Callable, Container
from pathlib import Path
from urllib.parse import quote

from crawler.extraction.formats import Format, format_of
from crawler.extraction.text import unescape
from crawler.importing.bodies import ImportLimits, modified_at, read_capture, read_file
from crawler.seeds.saved_html import noted_date, noted_url, unpack_mhtml
from crawler.seeds.typed_urls import is_host
from crawler.store.records import Capture, Page
from crawler.urls import canonical
from namesakes.decoding import decode
from namesakes.problems import Problem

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
_CLAIMED = re.compile(
    r"""<(?:link|meta)(?=[^<>]{0,2000}=\s*["']?(?:canonical|og:url|savepage-url)["'\s>])"""
    r"""[^<>]{0,200}?\s(?:href|content)\s*=\s*["']?([^"'\s<>]+)""",
    re.IGNORECASE,
)

#: The page that the store has read at a URL, if any.
StoredPage = Callable[[str], Page | None]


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
    file: Path, root: Path, taken: Container[str], stored: StoredPage, limits: ImportLimits
) -> Page | Problem:
    """A file's page, at the first of its possible URLs that no other has taken."""
    capture = Capture(read_file(file, limits), _TYPES.get(file.suffix.lower(), ""))
    if not capture.body:
        return Problem(f"{file} is empty")
    location, dated = "", None
    if capture.content_type == "multipart/related" and (part := unpack_mhtml(capture.body)):
        capture, location, dated = Capture(part.body, part.content_type), part.url, part.saved_at
    start = decode(capture.body[:200_000])
    # A file's own date is that of its last copying, so the browser's word comes first.
    saved_at = min(filter(None, [dated or noted_date(start), modified_at(file)]))
    for url in map(canonical, [location, noted_url(start), _mirrored_url(file.relative_to(root))]):
        if url and url not in taken:
            return read_capture(url, capture, saved_at, limits)
    # Many sites give all their pages one canonical link, which a stranger's page may hold already.
    claimed = _CLAIMED.search(start)
    if claimed and (url := canonical(unescape(claimed[1]))) and url not in taken:
        page, held = read_capture(url, capture, saved_at, limits), stored(url)
        if not held or (held.title, held.blocks) == (page.title, page.blocks):
            return page
    return read_capture(file.resolve().as_uri(), capture, saved_at, limits)


def _mirrored_url(relative: Path) -> str:
    """The URL of a file in a wget mirror, whose first folder is the host."""
    if len(relative.parts) < 2 or not is_host(relative.parts[0]):
        return ""
    return "http://" + quote(relative.as_posix(), safe="/?=&%:,").removesuffix("index.html")


def _is_left_out(folder: str, pages_beside: set[str]) -> bool:
    companion = _COMPANION.fullmatch(folder)
    return folder.startswith((".", "__MACOSX")) or bool(companion and companion[1] in pages_beside)


def _natural(file: Path) -> tuple[str, str]:
    padded = re.sub("[0-9]+", lambda digits: digits[0].zfill(20), file.as_posix().casefold())
    return padded, str(file)
