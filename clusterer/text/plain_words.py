"""Words and English stop words, as the methods of both papers read them."""

import re
import unicodedata
from importlib.resources import files

_WORD = re.compile(r"[^\W_]{2,}")
STOP_WORDS = frozenset(files(__package__).joinpath("stop_words.txt").read_text("utf-8").split())


def words(text: str) -> list[str]:
    """The runs of two or more letters and digits, in lower case."""
    return _WORD.findall(unicodedata.normalize("NFKC", text).lower())
