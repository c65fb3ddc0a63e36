"""Quoting evidence from the two pages that it was found on."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from html import unescape
from itertools import islice

from clusterer.findings import Evidence, Quote
from clusterer.text.names import NameFinder
from crawler.store.records import Case, Result
from namesakes.naming import UNSPACED

Span = tuple[int, int]

#: Characters quoted on each side of the evidence.
_CONTEXT = 90
#: The most that are looked at of a spelling's occurrences, and of the name's.
_OCCURRENCES, _MENTIONS = 12, 20
#: The most details of one kind that are shown, and the most kinds that are quoted, facts aside.
_DETAILS, _QUOTED_KINDS = 8, 3
_PAGES_KEPT = 128
_JOINED_LETTERS = re.compile(rf"[^\W_{UNSPACED}]{{2}}")
_ADDRESS = re.compile(r"\w@\w|://|\bwww\.|[a-z\d]\.[a-z]{2}")
_LONGEST_ADDRESS = 100


class PageText:
    """All that a result says, in which to find and quote words."""

    def __init__(self, result: Result, finder: NameFinder) -> None:
        page = result.page
        # The page's own text comes first, and so is quoted rather than a search engine's.
        parts = (page.title, page.description, unescape(result.title), unescape(result.snippet))
        lines = "\n".join((*page.blocks, *parts, page.metadata))
        self._rank, self._lines, self._finder = result.rank, lines, finder.for_page(page)
        self._text = lines.replace("\n", " ")
        self._lower = _lower(self._text)

    def find(self, words: str) -> str | None:
        """The words as the page writes them, if it has them in any letter case."""
        return next((self._text[start:end] for start, end in self._occurrences(words)), None)

    def says(self, words: str) -> bool:
        """It has them as more than a piece of an e-mail or web address."""
        return not all(map(self._splits_address, islice(self._occurrences(words), _OCCURRENCES)))

    def quote(self, spellings: Sequence[str]) -> Quote | None:
        """The passage around the first of the spellings that the page has, with all of them marked.

        Of several such passages, it is the one with most of the other spellings and the name.
        """
        for spelling in spellings:
            if spans := list(islice(self._occurrences(spelling), _OCCURRENCES)):
                break
        else:
            return None
        lowered = list(map(_lower, spellings))

        def worth(window: Span) -> tuple[int, int]:
            start, end = window
            named = bisect_left(self._mentions, start) < bisect_left(self._mentions, end)
            shared = sum(self._lower.find(words, start, end) >= 0 for words in lowered)
            return shared + 2 * named, min(end - start, _CONTEXT)

        start, end = max(map(self._window, spans), key=worth)
        found = (span for words in spellings for span in self._occurrences(words, start, end))
        return Quote(
            self._rank,
            self._text[start:end],
            tuple((first - start, last - start) for first, last in _merged(sorted(found))),
            cut_before=self._lines[start - 1 : start] not in ("", "\n"),
            cut_after=self._lines[end : end + 1] not in ("", "\n"),
        )

    @cached_property
    def _mentions(self) -> list[int]:
        return [mention.start for mention in self._finder.find(self._lines, _MENTIONS)]

    def _occurrences(self, words: str, start: int = 0, end: int | None = None) -> Iterator[Span]:
        """As whole words. In another letter case only if the page never has them as given."""
        words = " ".join(words.split())
        for text, sought in ((self._text, words), (self._lower, _lower(words))):
            found, at = False, start - 1
            while sought and (at := text.find(sought, at + 1, end)) >= 0:
                if not (self._splits_word(at) or self._splits_word(at + len(sought))):
                    found = True
                    yield at, at + len(sought)
            if found:
                return

    def _splits_word(self, at: int) -> bool:
        return at > 0 and bool(_JOINED_LETTERS.match(self._text, at - 1))

    def _splits_address(self, span: Span) -> bool:
        start, end = span
        before = self._text[max(start - _LONGEST_ADDRESS, 0) : start].rpartition(" ")[2]
        after = self._text[end : end + _LONGEST_ADDRESS].partition(" ")[0]
        whole = f"{before}{self._text[start:end]}{after}"
        return any(map(str.isalnum, before + after)) and bool(_ADDRESS.search(whole))

    def _window(self, span: Span) -> Span:
        """The span with its context, within its paragraph and between words."""
        first, last = span
        start, end = max(first - _CONTEXT, 0), min(last + _CONTEXT, len(self._text))
        if (line := self._lines.rfind("\n", start, first)) >= 0:
            start = line + 1
        elif start:
            start = self._text.find(" ", start, first) + 1 or start
        if (line := self._lines.find("\n", last, end)) >= 0:
            end = line
        elif end < len(self._text) and (space := self._text.rfind(" ", last, end)) >= 0:
            end = space
        return start, end


class Quoter:
    """Checks a method's evidence against the pages of a case, and adds their passages."""

    def __init__(self, case: Case) -> None:
        finder = NameFinder(case.name, case.aliases)
        self._page = lru_cache(_PAGES_KEPT)(lambda at: PageText(case.results[at], finder))

    def quoted(self, low: int, high: int, evidence: Sequence[Evidence]) -> tuple[Evidence, ...]:
        """The evidence for the results at two positions, facts first."""
        pages = self._page(low), self._page(high)
        pieces: list[Evidence] = []
        room = _QUOTED_KINDS
        for piece in sorted(evidence, key=lambda piece: not piece.fact):
            piece = replace(piece, weight=round(float(piece.weight), 4))
            # Links and subject fields have no spellings, and are shown whether quoted or not.
            spellings = piece.spellings or tuple((detail, detail) for detail in piece.details)
            if not piece.fact:
                spellings = _on_both(pages, spellings)[:_DETAILS]
                if piece.spellings:
                    details = tuple(dict.fromkeys(first for first, _ in spellings))
                    piece = replace(piece, details=details, spellings=spellings)
                spellings = _unquoted_first(spellings, pieces) if room else ()
            if spellings:
                room -= not piece.fact
                quotes = map(PageText.quote, pages, zip(*spellings, strict=True))
                piece = replace(piece, quotes=tuple(filter(None, quotes)))
            pieces.append(piece)
        return tuple(pieces)


def _on_both(
    pages: tuple[PageText, PageText], spellings: Sequence[tuple[str, str]]
) -> tuple[tuple[str, str], ...]:
    """As each page writes them. Pieces of an address are kept only if there is nothing else."""
    found = [
        (first, second)
        for one, other in spellings
        if (first := pages[0].find(one)) and (second := pages[1].find(other))
    ]
    return tuple([pair for pair in found if all(map(PageText.says, pages, pair))] or found)


def _unquoted_first(
    spellings: tuple[tuple[str, str], ...], earlier: Sequence[Evidence]
) -> tuple[tuple[str, str], ...]:
    """Kinds of evidence overlap, and a passage is worth showing only for something new."""
    shown = _lower(" ".join(quote.text for piece in earlier for quote in piece.quotes))
    new = [pair for pair in spellings if _lower(pair[0]) not in shown]
    return tuple(dict.fromkeys((*new, *spellings))) if new else ()


def _lower(text: str) -> str:
    """In lower case, with every character where it was."""
    return text.replace("İ", "I").lower().replace("ς", "σ")


def _merged(spans: Sequence[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in spans:
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
