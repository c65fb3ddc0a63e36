"""Finding a name in a script without spaces, where nothing marks its ends."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from clusterer.text.names.mention import Form, Mention

if TYPE_CHECKING:
    from opencc import OpenCC

_HAN = re.compile("[\u3400-\u9fff]")


class UnspacedSearch:
    """Seeks the name's characters, each in its simplified, traditional or Japanese form."""

    def __init__(self, name: str) -> None:
        classes = [f"[{re.escape(_variants(character))}]" for character in name]
        self._name = re.compile(r"[\s・·•]?".join(classes))
        # Text without spaces is cut into pairs of characters, which may straddle the name's ends.
        self._part = re.compile("|".join(classes))

    def mentions(self, text: str) -> Iterator[Mention]:
        return (Mention(*hit.span(), hit[0], Form.FULL) for hit in self._name.finditer(text))

    def is_name_word(self, word: str) -> bool:
        return bool(self._name.fullmatch(word) or (len(word) <= 2 and self._part.search(word)))


@cache
def _variants(character: str) -> str:
    if not _HAN.match(character):
        return character
    traditional = {character, *(_converter(way).convert(character) for way in ("s2t", "jp2t"))}
    others = {_converter(way).convert(form) for way in ("t2s", "t2jp") for form in traditional}
    return "".join(sorted(traditional | others))


@cache
def _converter(way: str) -> "OpenCC":
    from opencc import OpenCC

    return OpenCC(way)
