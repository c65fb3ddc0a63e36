"""Finding the user's words, such as "fraud", anywhere in a result's text."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from clusterer.findings import Sentence
from clusterer.people.subjects.records import FlaggedWord
from clusterer.text.names import fold
from crawler.store.records import Page, Result
from namesakes.errors import BadInputError
from namesakes.naming import UNSPACED

#: A shorter word starts too many others, as "art" does "article".
_SHORTEST_STEM = 5
_LONGEST_WORD = 200
#: In characters: what is quoted on each side of the word.
_CONTEXT = 90
_SPACED_LETTER = rf"[^\W_{UNSPACED}]"


class WordFlagger:
    """Seeks words and phrases, whatever their letter case, accents or ending."""

    def __init__(self, words: str | Iterable[str]) -> None:
        given = [words] if isinstance(words, str) else words
        self.words = tuple(dict.fromkeys(" ".join(word.split()) for word in given))
        self._patterns = [_compile(word) for word in self.words]

    def find(self, result: Result, versions: Sequence[Page] = ()) -> tuple[FlaggedWord, ...]:
        """Each word that the result has, or that one of the `versions` of its page had."""
        if not self.words:
            return ()
        texts = [[*_lines(result.page), result.title, result.snippet]]
        texts += (list(_lines(page)) for page in versions if page != result.page)
        found: dict[str, FlaggedWord] = {}
        for earlier, lines in enumerate(texts):
            text = "\n".join(lines)
            folded = _folded(text)
            for word, sought in zip(self.words, self._patterns, strict=True):
                if word not in found and (hit := sought.search(folded)):
                    found[word] = FlaggedWord(word, _passage(text, hit), bool(earlier))
        return tuple(found[word] for word in self.words if word in found)


def _folded(text: str) -> str:
    """A soft hyphen or a zero-width space may stand unseen in the middle of a word."""
    return fold(text).replace("\xad", "").replace("\u200b", "")


def _compile(word: str) -> re.Pattern[str]:
    if not any(map(str.isalnum, word)) or len(word) > _LONGEST_WORD:
        raise BadInputError(f'cannot flag "{word[:60]}": give a word or a phrase, such as fraud')
    spelled = r"[ \-‐]+".join(map(re.escape, re.split(r"[ \-‐]+", _folded(word).strip("-* "))))
    if re.search(f"[{UNSPACED}]", word):
        return re.compile(spelled)
    ending = r"\w*" if len(word) >= _SHORTEST_STEM else rf"(?:e?[sd]|ing)?(?!{_SPACED_LETTER})"
    return re.compile(rf"(?<!{_SPACED_LETTER}){spelled}{ending}")


def _lines(page: Page) -> Iterator[str]:
    """All that a page says. Its frame is last, so that a menu is quoted only if nothing else is."""
    yield from page.content
    yield from (page.title, page.description, page.metadata)
    yield from (page.blocks[at] for at in sorted(page.frame_blocks))


def _passage(text: str, hit: re.Match[str]) -> Sentence:
    """The words around a hit in the folded text, as the page writes them."""
    folded = hit.string
    line = text.split("\n")[folded.count("\n", 0, hit.start())]
    offset = folded.rfind("\n", 0, hit.start()) + 1
    ends = list(accumulate(len(_folded(character)) for character in line))
    start, end = (bisect_right(ends, at - offset) for at in hit.span())
    before, after = line[max(0, start - _CONTEXT) : start], line[end : end + _CONTEXT]
    if start > _CONTEXT:
        before = f"…{before.split(' ', 1)[-1]}"
    if end + _CONTEXT < len(line):
        after = f"{after.rsplit(' ', 1)[0]}…"
    return Sentence(before, line[start:end], after)
