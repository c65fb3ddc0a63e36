"""Bookmarks, in the HTML that every browser exports."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

from crawler.seeds.raw import RawSeed
from namesakes.naming import name_key
from namesakes.problems import Problem

_DOCTYPE = re.compile(r"<!DOCTYPE NETSCAPE-Bookmark-file|<DT>\s*<A [^<>]*ADD_DATE", re.IGNORECASE)
# A browser's own pages, saved searches and bookmarklets.
_NO_PAGE = ("javascript:", "place:", "about:", "chrome:", "edge:")


def is_bookmarks(text: str) -> bool:
    """Whether a file's text is an export of bookmarks."""
    return text.lstrip().startswith("<") and bool(_DOCTYPE.search(text, 0, 4000))


def read_bookmarks(text: str, person: str | None) -> Iterator[RawSeed | Problem]:
    """The bookmarks in the folder that is named after the person, or if there is none, all."""
    parser = _BookmarkParser()
    parser.feed(text)
    parser.close()
    bookmarks = [mark for mark in parser.bookmarks if not mark.url.startswith(_NO_PAGE)]
    theirs = [mark for mark in bookmarks if person and name_key(person) in mark.folders]
    if not theirs and len(folders := {mark.folders for mark in bookmarks}) > 1:
        yield Problem(
            f"the bookmarks of all {len(folders):,} folders are read:"
            " for those of one, name it after the person and give --person"
        )
    for mark in theirs or bookmarks:
        fields = {"url": mark.url, "title": "".join(mark.title), "snippet": "".join(mark.note)}
        yield RawSeed(f"line {mark.line}", fields)


@dataclass(frozen=True, slots=True)
class _Bookmark:
    url: str
    line: int
    folders: tuple[str, ...]
    title: list[str] = field(default_factory=list)
    note: list[str] = field(default_factory=list)


class _BookmarkParser(HTMLParser):
    """A folder is an <H3> and the <DL> after it. A bookmark is an <A>, and its note a <DD>."""

    def __init__(self) -> None:
        super().__init__()
        self.bookmarks: list[_Bookmark] = []
        self._folders: tuple[str, ...] = ()
        self._heading: list[str] = []
        self._note: list[str] = []
        #: Where the text that comes next belongs.
        self._text: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._text = []
        if tag == "h3":
            self._heading, self._note = self._text, []
        elif tag == "dl":
            self._folders = (*self._folders[-50:], name_key("".join(self._heading)))
            self._heading = []
        elif tag == "a":
            mark = _Bookmark(dict(attrs).get("href") or "", self.getpos()[0], self._folders)
            self.bookmarks.append(mark)
            self._text, self._note = mark.title, mark.note
        elif tag == "dd":
            self._text = self._note

    def handle_endtag(self, tag: str) -> None:
        self._text = []
        if tag == "dl":
            self._folders = self._folders[:-1]

    def handle_data(self, data: str) -> None:
        self._text.append(data)
